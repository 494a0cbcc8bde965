"""Putting conditions on, taking them off, and picking up what was lost."""

from collections.abc import Sequence
from typing import Any, get_args

from tracker import limits
from tracker.commands import effect_keys
from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.base import Suggestion
from tracker.commands.parameters.effects import ConditionName, SignedModifier
from tracker.commands.parameters.values import (
    SIGNS,
    Choice,
    Text,
)
from tracker.commands.parameters.who import One, Several, Who
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.engine.effects import conditions
from tracker.engine.run.narration import party_only, state, weapon_name
from tracker.engine.stacks import gear
from tracker.errors import Refused
from tracker.model import timers
from tracker.model.effects import READIED, Condition, Moment
from tracker.model.encounter import Combatant
from tracker.text import listed, one_line, read_choice, read_whole

_ALL = "all"


@command(
    "condition",
    Section.COMBATANTS,
    "add a condition, perhaps timed, perhaps with a modifier",
    Who("who"),
    ConditionName("name", hint="a name, rounds or a time, a modifier: bl 2, or dazed 10m -2"),
    effect_keys.LENGTH,
    SignedModifier("modifier", label="-2", optional=True),
    *effect_keys.OF_ITS_END,
    *effect_keys.OF_ITS_SOURCE,
    Text("level", key="level", label="N"),
    *effect_keys.OF_WHAT_IT_CHANGES,
    Choice("when", lambda scope: get_args(Moment), key="when", listed=False),
    takes=Takes.ROLLS,
    example="condition g1 blinded 2",
)
def condition(
    context: CommandContext,
    who: list[Combatant],
    name: str,
    level: str = "",
    secret: bool | None = None,
    **keys: Any,
) -> None:
    held = effect_keys.read(context, name, keys)
    ongoing, markers = held.ongoing, [each for each in who if each.marker]
    if ongoing and (ongoing.hurts or ongoing.heals) and markers:
        raise Refused(f"{markers[0].name} is no creature, so it cannot be hurt or healed")
    for bearer in who:
        _give(context, context.now(bearer), held, level, secret)


@command(
    "readied",
    Section.ACTIONS,
    "hold an action for a trigger, until its next turn",
    One("who", selection=Selection.ACTOR),
    Text("trigger", label="TRIGGER…", hint="what it waits for, such as: shoots if the door opens"),
    example="readied Ana shoots if the door opens",
)
def readied(context: CommandContext, who: Combatant, trigger: str) -> None:
    ends = timers.timer(context.encounter, 1, who, "start")
    held = Condition(READIED, ends, note=one_line(trigger), until=("reaction",))
    conditions.afflict(context, who, held, if_held="replace")
    words = party_only(who, ": {trigger}", trigger=state(READIED, words=held.note))
    context.say(
        "{who} has {readied} an action{words}.", who=who, readied=state(READIED), words=words
    )


def _give(
    context: CommandContext, bearer: Combatant, new: Condition, level: str, secret: bool | None
) -> None:
    """Where only its level or its secrecy changes, its timer stays."""
    name, is_bare = new.name, new == Condition(new.name)
    only_secrecy = is_bare and secret is not None and context.game.pack.held(bearer, name)
    if level and is_bare:
        _set_level(context, bearer, name, level)
    elif not only_secrecy:
        level_now = _level(context, bearer, name, level) if level else 0
        given = conditions.afflict(context, bearer, new._replace(level=level_now))
        conditions.announce(context, bearer, given._replace(secret=secret or given.secret))
    if secret is not None and (held := context.game.pack.held(context.now(bearer), name)):
        all_held = context.now(bearer).conditions
        changed = held._replace(secret=secret)
        context.change(bearer, conditions=tuple(changed if x is held else x for x in all_held))
        if only_secrecy:
            conditions.announce(context, bearer, changed)


def _level(context: CommandContext, bearer: Combatant, name: str, text: str) -> int:
    """`2`, or `+1` for one more than it has."""
    level = read_whole(text) + (context.game.pack.level_of(bearer, name) if text[0] in SIGNS else 0)
    if (most := context.game.pack.condition(name).max_level or limits.DICE) < level:
        raise Refused(f"{name} goes up to level {most}, not {level}")
    return max(level, 0)


def _set_level(context: CommandContext, bearer: Combatant, name: str, text: str) -> None:
    level, held = _level(context, bearer, name, text), context.game.pack.held(bearer, name)
    if level == (held.level if held else 0):
        context.say_to_gm(
            "{who} is at level {level} of {name} already.", who=bearer, level=level, name=name
        )
    conditions.set_level(context, bearer, name, level)


def _held_by(who: Sequence[Combatant]) -> list[str]:
    held = list(dict.fromkeys(condition.name for each in who for condition in each.conditions))
    if not held:
        raise Refused(f"there is no condition on {listed([each.name for each in who])}")
    return held


class _HeldCondition(Text):
    def options(self, scope: Scope) -> list[str]:
        return [*_held_by(scope.subjects or scope.encounter.combatants), _ALL]

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        return self.completions_as_suggestions(text, scope)


@command(
    "clear",
    Section.COMBATANTS,
    "take a condition off, or all",
    Who("who"),
    _HeldCondition("name", optional=True, asked=True, hint="a condition"),
)
def clear(context: CommandContext, who: list[Combatant], name: str = _ALL) -> None:
    key = context.game.pack.condition_key
    held = {key(each): each for each in _held_by(who)}
    if name != _ALL and key(name) not in held:
        name = read_choice("condition", name, held.values())
    for bearer in who:
        gone = [c for c in bearer.conditions if name == _ALL or key(c.name) == key(name)]
        _take_off(context, bearer, gone)


@command("pickup", Section.COMBATANTS, "pick up a lost weapon", Several("who"))
def pickup(context: CommandContext, who: list[Combatant]) -> None:
    if not any(held.lost_item for each in who for held in each.conditions):
        raise Refused(f"nothing has been lost by {listed([each.name for each in who])}")
    for bearer in who:
        _take_off(context, bearer, [held for held in bearer.conditions if held.lost_item])


def _take_off(context: CommandContext, who: Combatant, gone: list[Condition]) -> None:
    context.change(who, conditions=tuple(held for held in who.conditions if held not in gone))
    for held in gone:
        if holder := context.encounter.by_id.get(held.item_holder or 0):
            gear.hand_back(context, held.lost_item, holder, who)
        if held.lost_item:
            context.say(
                "{who} picks up the {item}.", who=who, item=weapon_name(who, held.lost_item)
            )
        else:
            conditions.say_it_has_ended(context, who, held)
