"""Damage and healing, for one combatant or many."""

from collections.abc import Sequence

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.harm import HarmAmount, read_destination, without_qualities
from tracker.commands.parameters.values import Amount, Text
from tracker.commands.parameters.who import OneOrNobody, Several, Who
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.dice.notation import Dice
from tracker.engine.effects import harm_rules, kinds
from tracker.engine.play.play import play_of
from tracker.engine.run.events import Harm
from tracker.engine.run.narration import party_only
from tracker.errors import Refused
from tracker.model.encounter import Combatant

_WHO = Several("who")
_HALF = Who("half", key="half", selection=Selection.HALF_MARKED)


def _what_healing_is(scope: Scope) -> str:
    wounds = scope.game.pack.wounds
    return f"how many levels of {wounds}" if wounds else play_of(scope.game).harm.healing_is


def _shares(
    context: CommandContext, who: Sequence[Combatant], amount: Dice, half: Sequence[Combatant]
) -> list[tuple[Combatant, int]]:
    """One roll serves them all. Those who take half need not be among `who`."""
    total = context.roll(context.kind, context.game.free_dice(amount), at_once=True).total
    points = int(max(0, total))
    if amount.terms:
        context.say_upkeep("{dice} gives {points}.", dice=amount, points=points)
    shares = {each.id: (each, points) for each in who}
    return list((shares | {each.id: (each, points // 2) for each in half}).values())


@command(
    "damage",
    Section.COMBATANTS,
    "deal damage",
    _WHO,
    HarmAmount("amount", lambda scope: play_of(scope.game).harm.damage_is, with_kinds=True),
    Text("part", label="KIND] [PART", optional=True),
    _HALF,
    OneOrNobody("by", key="by", selection=Selection.HARMER),
    takes=Takes.ROLLS,
    example="damage g1 7",
)
def damage(
    context: CommandContext,
    who: list[Combatant],
    amount: Dice,
    part: str = "",
    half: Sequence[Combatant] = (),
    by: Combatant | None = None,
) -> None:
    """`part` is all the words after the amount."""
    part, qualities = without_qualities(context.game, part)
    kind, pool, part = read_destination(context.game, part, with_kinds=True)
    shares = _shares(context, who, amount, half)
    if by:
        context.actor, context.targets = by, tuple(victim for victim, _ in shares)
        context.say("{by} harms {victims}.", by=by, victims=context.targets)
    source, critical = by.id if by else None, kinds.CRITICAL in qualities
    for victim, points in shares:
        if kind or not pool:
            points = kinds.let_through(context, victim, points, kind, qualities)
        harm = Harm(points, kind, part, source=source, critical=critical, pool=pool)
        context.play.harm.take_damage(context, victim, harm)


@command(
    "heal",
    Section.COMBATANTS,
    "heal",
    _WHO,
    HarmAmount("amount", _what_healing_is),
    Text("part", optional=True),
    _HALF,
    OneOrNobody("by", key="by", selection=Selection.HEALER),
    takes=Takes.ROLLS,
    example="heal g1 7",
)
def heal(
    context: CommandContext,
    who: list[Combatant],
    amount: Dice,
    part: str = "",
    half: Sequence[Combatant] = (),
    by: Combatant | None = None,
) -> None:
    pool = ""
    if part:
        _, pool, part = read_destination(context.game, part, with_kinds=False)
    shares = _shares(context, who, amount, half)
    if by:
        context.actor, context.targets = by, tuple(patient for patient, _ in shares)
        context.say("{by} tends to {patients}.", by=by, patients=context.targets)
    for patient, points in shares:
        if pool:
            harm_rules.change_pool(context, patient, pool, points)
        else:
            context.play.harm.heal(context, patient, points, part)


@command(
    "temp",
    Section.COMBATANTS,
    "give temporary hit points",
    _WHO,
    Amount("amount", lambda scope: "temporary points"),
    _HALF,
    takes=Takes.ROLLS,
    example="temp g1 7",
)
def temp(
    context: CommandContext, who: list[Combatant], amount: Dice, half: Sequence[Combatant] = ()
) -> None:
    pack = context.game.pack
    if not pack.health:
        raise Refused(f"{pack.title} has no temporary hit points")
    for each, points in _shares(context, who, amount, half):
        if (held := context.game.score.hit_points(each).temporary) >= points:
            context.say_to_gm(
                "{who} keeps {held} temporary points, rather than {points}.",
                who=each,
                held=held,
                points=points,
            )
        else:
            context.write(each, **{f"temp_{pack.health}": points})
            gained = party_only(each, "{points} ", points=points)
            context.say("{who} gains {gained}temporary points.", who=each, gained=gained)
