"""Putting conditions on, taking them off, and picking up what was lost."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from tracker import limits
from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.base import Parameter, Suggestion, Trailing
from tracker.commands.parameters.values import (
    SIGNS,
    Choice,
    Flag,
    LastNumber,
    Text,
    looks_like_an_amount,
)
from tracker.commands.parameters.who import One, OneOrRound, Several, Who
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote
from tracker.engine.effects import conditions
from tracker.engine.run.narration import state, weapon_name
from tracker.engine.stacks import gear
from tracker.engine.stacks.own_lines import read_amount
from tracker.errors import Refused, nearest, quoted, unknown
from tracker.model import timers
from tracker.model.encounter import (
    Advantage,
    Combatant,
    Condition,
    Edge,
    Modifier,
    Moment,
    Ongoing,
    Timer,
)
from tracker.packs.formula_names import COUNTER, HARM, LEVEL, Names
from tracker.packs.pack import Pack
from tracker.packs.reading.load_conditions import EDGES
from tracker.packs.reading.shapes import formula_of
from tracker.text import is_number, listed, read_choice, read_name, read_whole, spelling_key

_TIME_OR_FIGURE = re.compile(r"|(r|rds?|rounds?|turns?|phases?|min\w*|sec\w*|d?[0-9]).*", re.I)
_FIRST_WORD = re.compile(r"([^\s0-9]*)\s*(.*)", re.DOTALL)
_LAST_WORD_SECRET = re.compile(r"(?<=\S) secret$", re.IGNORECASE)
_ALL = "all"
_OF_ONGOING = ("hurts", "heals", "remind", "kind", "when")


class _ConditionName(Parameter):
    def read(self, words: Sequence[Word], scope: Scope) -> str:
        if is_number(words[0].text) and not words[0].quoted:
            raise Refused("name the condition, as in: condition g1 blinded 2")
        name = read_name(joined(words))
        if name.casefold() not in map(str.casefold, self.options(scope)):
            _refuse_a_bare_secret(words)
        _refuse_stray_figures(words, scope)
        pack = scope.game.pack
        is_alias = spelling_key(name) in map(spelling_key, pack.condition(name).aliases)
        return pack.condition_key(name) if is_alias or name.casefold() in pack.conditions else name

    def options(self, scope: Scope) -> list[str]:
        everyone = scope.encounter.combatants
        in_play = (held.name for who in everyone for held in who.conditions if not held.lost_item)
        return list(dict.fromkeys([*scope.game.pack.conditions, *in_play]))

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        """`bl2` is blinded for two rounds. The last suggestion is the word as it was typed.

        `blinded secret` is taken for `secret=yes`, since a slip there would tell the players.
        """
        text = text.strip()
        if text.casefold() not in map(str.casefold, self.options(scope)):
            text = _LAST_WORD_SECRET.sub(" secret=yes", text)
        found = _FIRST_WORD.fullmatch(text)
        word, rest = found.groups() if found else ("", "")
        of_several_words = rest[:1].isalpha() and "=" not in rest.split()[0]
        names = [] if of_several_words else self.complete(word, scope)
        names.sort(key=lambda name: name.casefold() != word.casefold())
        meaning = scope.game.pack.condition
        suggestions = [
            Suggestion(name, rest or meaning(name).means, f"{quote(name)} {rest}") for name in names
        ]
        if word and word.casefold() not in map(str.casefold, names):
            suggestions.append(Suggestion(text, "as typed", f"{word} {rest}"))
        return suggestions


def _refuse_a_bare_secret(words: Sequence[Word]) -> None:
    """As part of the name, the word would tell the players what it was meant to keep from them."""
    bare = (word.text for word in words if not word.quoted)
    if len(words) > 1 and any(nearest(text, ["secret"], alike=0.8) for text in bare):
        raise Refused("to keep it from the players write secret=yes; for that name, use quotes")


def _refuse_stray_figures(words: Sequence[Word], scope: Scope) -> None:
    """`burning 3 1d6` and `blinded 2 rounds` are not names, while `level 2 exhaustion` is."""
    pack = scope.game.pack
    for place, word in enumerate(words):
        if not place or not looks_like_an_amount(word):
            continue
        follows_a_condition = pack.condition_key(joined(words[:place])) in pack.conditions
        a_length = _TIME_OR_FIGURE.fullmatch(joined(words[place + 1 :]))
        if follows_a_condition or a_length or not word.text.isdigit():
            raise Refused(
                f"{quoted(joined(words[place:]))} is not understood: after the name come the "
                "rounds and a signed modifier, as in dazed 3 -2. A name with figures needs quotes"
            )


class _SignedModifier(Trailing):
    def fits(self, word: Word) -> bool:
        return not word.quoted and word.text.startswith(SIGNS)


class _Rounds(LastNumber):
    def fits(self, word: Word) -> bool:
        return super().fits(word) and not word.text.startswith(SIGNS)


@command(
    "condition",
    Section.COMBATANTS,
    "add a condition, perhaps timed, perhaps with a modifier",
    Who("who"),
    _ConditionName("name", hint="a name, rounds, a modifier: bl 2, or dazed 3 -2 secret"),
    _Rounds("rounds", optional=True, whole=True),
    _SignedModifier("modifier", label="-2", optional=True),
    OneOrRound("start", key="start"),
    OneOrRound("end", key="end"),
    Text("roll", key="roll", label="N", listed=False),
    Text("mod", key="mod", label="N", listed=False),
    Text("damage", key="damage", label="N", listed=False),
    Text("defence", key="defence", label="N", listed=False),
    Text("note", key="note", label="TEXT", listed=False),
    One("held_by", key="held_by", listed=False),
    Flag("secret", key="secret"),
    Text("level", key="level", label="N"),
    Text("hurts", key="hurts", label="DICE"),
    Text("heals", key="heals", label="DICE", listed=False),
    Text("remind", key="remind", label="TEXT"),
    Choice("kind", lambda scope: scope.game.pack.kinds, key="kind", listed=False),
    Choice("when", lambda scope: get_args(Moment), key="when", listed=False),
    Choice("edge", lambda scope: EDGES, key="edge", listed=False),
    Choice("edge_against", lambda scope: EDGES, key="edge_against", listed=False),
    takes=Takes.ROLLS,
    example="condition g1 blinded 2",
)
def condition(
    context: CommandContext,
    who: list[Combatant],
    name: str,
    rounds: int | None = None,
    start: Combatant | str | None = None,
    end: Combatant | str | None = None,
    note: str = "",
    level: str = "",
    edge: Advantage = "",
    edge_against: Advantage = "",
    held_by: Combatant | None = None,
    secret: bool | None = None,
    **others: Any,
) -> None:
    """`others` say what goes on, or are modifiers: `damage`, `defence`, or one for rolls."""
    amounts = {key: text for key, text in others.items() if key not in _OF_ONGOING}
    given = {key: text for key, text in others.items() if key in _OF_ONGOING}
    ongoing = _read_ongoing(context.game.pack, name, given)
    if ongoing and (ongoing.hurts or ongoing.heals) and (markers := [x for x in who if x.marker]):
        raise Refused(f"{markers[0].name} is no creature, so it cannot be hurt or healed")
    by_stack = {key if key in ("damage", "defence") else "roll": v for key, v in amounts.items()}
    if len(by_stack) < len(amounts):
        raise Refused("a condition has one modifier for rolls, not several")
    modifiers = (
        Modifier(name, read_amount(text, stack), stack) for stack, text in by_stack.items()
    )
    ends = _timer(context, rounds, start, end)
    held = Condition(name, ends=ends, modifiers=tuple(modifiers), note=note)
    held = held._replace(edge=edge, edge_against=edge_against, ongoing=ongoing)
    if held_by:
        context.play.concentrate(context, held_by, name)
        held = held._replace(held_by=held_by.id)
    for bearer in who:
        _give(context, bearer, held, level, secret)


def _read_ongoing(pack: Pack, name: str, given: Mapping[str, Any]) -> Ongoing | None:
    """What is not given comes from the pack's rule for the condition."""
    if not given:
        return None
    rule = pack.condition(name)
    ongoing = Ongoing(**{"when": rule.when, "kind": rule.kind, **given})
    if not (ongoing.hurts or ongoing.heals or ongoing.remind):
        raise Refused("`kind` and `when` go with hurts=, heals= or remind=")
    dice, _, last = ongoing.hurts.rpartition(" ")
    if pack.kinds and last.isalpha() and dice[-1:].isalnum():  # As in `1d6 fire`.
        ongoing = ongoing._replace(hurts=dice, kind=read_choice("kind of damage", last, pack.kinds))
    for key, text in (("hurts", ongoing.hurts), ("heals", ongoing.heals)):
        if text:
            _check_formula(pack, key, text, ongoing.when)
    return ongoing if ongoing.hurts else ongoing._replace(kind="")


def _check_formula(pack: Pack, key: str, text: str, when: Moment) -> None:
    usable = Names(pack.sheet, "", {}).usable([LEVEL, HARM] if when == "harm" else [LEVEL])
    try:
        formula = formula_of(text)
        for name in formula.names():
            if name not in usable and not name.startswith(COUNTER):
                raise Refused(unknown("field", name, usable))
        formula.check_fixed_parts()
    except Refused as why:
        raise Refused(f"{key}: {why}") from None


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


def _timer(
    context: CommandContext,
    rounds: int | None,
    start: Combatant | str | None,
    end: Combatant | str | None,
) -> Timer | None:
    if rounds is not None and rounds < 1:
        raise Refused(f"a condition lasts 1 round or more, not {rounds}")
    if start and end:
        raise Refused("a condition ends at the start or the end of a turn, not both")
    if (anchor := start or end) is None:
        return None if rounds is None else conditions.for_rounds(context, rounds)
    edge: Edge = "start" if start else "end"
    whose = anchor if isinstance(anchor, Combatant) else None
    return timers.timer(context.encounter, rounds or 1, whose, edge)


def _held_by(who: Sequence[Combatant]) -> list[str]:
    held = list(dict.fromkeys(condition.name for each in who for condition in each.conditions))
    if not held:
        raise Refused(f"there is no condition on {listed([each.name for each in who])}")
    return held


class _HeldCondition(Text):
    def options(self, scope: Scope) -> list[str]:
        return [*_held_by(scope.subjects or scope.encounter.combatants), _ALL]

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        return [Suggestion(name, "", quote(name)) for name in self.complete(text.strip(), scope)]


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
            context.say("{who} is no longer {condition}.", who=who, condition=state(held.name))
