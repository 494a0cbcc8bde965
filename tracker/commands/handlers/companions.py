"""Summoning creatures, and taking another's shape."""

from collections.abc import Sequence
from typing import Any

from tracker.commands import effect_keys
from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.creature import Copies, Creature, CreatureOrParty
from tracker.commands.parameters.values import Flag, Pairs
from tracker.commands.parameters.who import One
from tracker.commands.roster import arrivals
from tracker.commands.roster.arrivals import Arrival
from tracker.commands.selection import Selection
from tracker.engine.effects import shapes, summons
from tracker.errors import Refused, quoted
from tracker.model.encounter import Combatant

_WHO = One("who", selection=Selection.SELECTED)
_CREATURE = Creature("creature", label="CREATURE", hint="a creature of the library")
_HELD = Flag("held", key="held")
_FIELDS = Pairs("fields", lambda scope: {}, label="FIELD=VALUE…", optional=True, listed=False)


def _one_creature(
    context: CommandContext, creature: CreatureOrParty, fields: Sequence[tuple[str, str]]
) -> Arrival:
    """No party. A name that the library lacks is likely a slip, unless it comes with fields."""
    if creature.is_party:
        raise Refused(f"{quoted(creature.name)} is a party, and not one creature")
    if creature.arrivals[0].entry or fields:
        return creature.arrivals[0]
    try:
        return arrivals.from_the_library(context.scope, creature.name)
    except Refused as why:
        raise Refused(f"{why}. For one of your own, give its fields, as in `add`") from None


@command(
    "summon",
    Section.COMBATANTS,
    "add creatures on its side, who leave when the effect ends",
    _WHO,
    _CREATURE,
    Copies("copies", label="x2", optional=True),
    effect_keys.LENGTH,
    _HELD,
    *effect_keys.OF_ITS_LAST_TURN,
    _FIELDS,
    takes=Takes.ROLLS,
    example="summon Ana Wolf x2 held=yes",
)
def summon(
    context: CommandContext,
    who: Combatant,
    creature: CreatureOrParty,
    copies: str = "1",
    held: bool = False,
    fields: Sequence[tuple[str, str]] = (),
    **end: Any,
) -> None:
    arrival = _one_creature(context, creature, fields)
    source = {"by": who, "using": creature.name} | ({"held_by": who} if held else {})
    effect = effect_keys.read(context, creature.name, end | source)
    summons.bind(context, arrivals.summon(context, arrival, copies, who.side, fields), effect)


@command(
    "become",
    Section.COMBATANTS,
    "take a creature's shape, until that is cleared or falls",
    _WHO,
    _CREATURE,
    effect_keys.LENGTH,
    *effect_keys.OF_ITS_END,
    *effect_keys.OF_ITS_SOURCE,
    _FIELDS,
    takes=Takes.ROLLS,
    example="become Ana Wolf 1h",
)
def become(
    context: CommandContext,
    who: Combatant,
    creature: CreatureOrParty,
    fields: Sequence[tuple[str, str]] = (),
    **end: Any,
) -> None:
    shape = arrivals.as_a_shape(context, _one_creature(context, creature, fields), fields)
    held_as = {"using": "a change of shape"} if "held_by" in end else {}
    effect = effect_keys.read(context, shapes.condition_for(shape.name), held_as | end)
    shapes.take(context, who, shape, effect)
