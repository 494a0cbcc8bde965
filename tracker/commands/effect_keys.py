"""The keys that say what an effect changes and how it ends, and reading them into a condition.

`condition` and `zone` take them all. `summon` and `become` take those of its end.
"""

from collections.abc import Mapping
from typing import Any, get_args

from tracker.commands.context import CommandContext
from tracker.commands.parameters.effects import DiceOfAKind, Length
from tracker.commands.parameters.values import SIGNS, Choice, Flag, SeveralChoices, Text
from tracker.commands.parameters.who import One, OneOrRound
from tracker.dice.notation import amount
from tracker.engine.effects import conditions, kinds
from tracker.engine.game.game import Game
from tracker.engine.stacks.own_lines import read_amount
from tracker.errors import Refused, quoted, unknown
from tracker.model import speeds, timers
from tracker.model.effects import Condition, Edge, Modifier, Moment, Ongoing, Source, Timer, Until
from tracker.model.encounter import Combatant
from tracker.packs.formula_names import COUNTER, HARM, LEVEL, Names
from tracker.packs.pack import Pack
from tracker.packs.reading.check_effects import ALL_KINDS
from tracker.packs.reading.load_conditions import EDGES
from tracker.packs.reading.shapes import formula_of
from tracker.text import read_choice

LENGTH = Length("rounds", label="ROUNDS|10m", optional=True)
OF_ITS_LAST_TURN = (
    OneOrRound("start", key="start", listed=False),
    OneOrRound("end", key="end", listed=False),
)
OF_ITS_END = (
    *OF_ITS_LAST_TURN,
    SeveralChoices("until", lambda scope: get_args(Until), key="until", label="harm"),
)
OF_ITS_SOURCE = (
    One("held_by", key="held_by", listed=False),
    One("by", key="by", listed=False),
    Text("using", key="with", label="TEXT", listed=False),
)
OF_WHAT_IT_CHANGES = (
    *(Text(key, key=key, label="N", listed=False) for key in ("roll", "mod", "damage", "defence")),
    Text("note", key="note", label="TEXT", listed=False),
    Flag("secret", key="secret"),
    DiceOfAKind("hurts", key="hurts", label="DICE"),
    Text("heals", key="heals", label="DICE", listed=False),
    Text("remind", key="remind", label="TEXT", listed=False),
    Choice("kind", lambda scope: scope.game.pack.kinds, key="kind", listed=False),
    Choice("edge", lambda scope: EDGES, key="edge", listed=False),
    Choice("edge_against", lambda scope: EDGES, key="edge_against", listed=False),
    *(Text(key, key=key, label="KIND", listed=key == "resist") for key in kinds.GUARDS),
    *(Text(key, key=key, listed=False) for key in ("max_hp", "speed", "save")),
)
_OF_ONGOING = ("hurts", "heals", "remind", "kind", "when")
_OF_MODIFIERS = ("modifier", "roll", "mod", "damage", "defence")


def read(context: CommandContext, name: str, given: Mapping[str, Any]) -> Condition:
    """The condition that these parameters' values describe.

    With `held_by`, the holder begins to concentrate on it.
    """
    pack, holder = context.game.pack, given.get("held_by")
    giver = given.get("by") or holder
    if "using" in given and giver is None:
        raise Refused("`with` goes with `by`: say whose it is")
    effect = Condition(
        name,
        ends=_timer(context, given.get("rounds"), given.get("start"), given.get("end")),
        modifiers=_modifiers(name, given),
        note=given.get("note", ""),
        edge=given.get("edge", ""),
        edge_against=given.get("edge_against", ""),
        ongoing=_read_ongoing(pack, name, {k: v for k, v in given.items() if k in _OF_ONGOING}),
        held_by=holder.id if holder else None,
        save=context.play.read_save(given["save"]) if "save" in given else None,
        source=Source(giver.id, given.get("using", "")) if giver else None,
        until=tuple(given.get("until", ())),
        resist=_guards(context.game, "resist", given),
        immune=_guards(context.game, "immune", given),
        vulnerable=_guards(context.game, "vulnerable", given),
        max_hp=_change_of_maximum(context, given["max_hp"]) if "max_hp" in given else 0,
        speed=speeds.read(given["speed"]) if "speed" in given else "",
    )
    if holder:
        if context.game.score.is_helpless(holder):
            raise Refused(f"{holder.name} is helpless or gone, and holds nothing")
        context.play.concentrate(context, holder, effect)
    return effect


def _modifiers(name: str, given: Mapping[str, Any]) -> tuple[Modifier, ...]:
    amounts = {key: text for key, text in given.items() if key in _OF_MODIFIERS}
    by_stack = {key if key in ("damage", "defence") else "roll": v for key, v in amounts.items()}
    if len(by_stack) < len(amounts):
        raise Refused("a condition has one modifier for rolls, not several")
    return tuple(
        Modifier(name, read_amount(text, stack), stack) for stack, text in by_stack.items()
    )


def _guards(game: Game, field: str, given: Mapping[str, Any]) -> tuple[str, ...]:
    """The words of `resist`, `immune` or `vulnerable`. One that would do nothing is refused."""
    pack, words = game.pack, kinds.words_in(given.get(field))
    states = pack.conditions if field == "immune" else ()
    known = [*pack.kinds, *([ALL_KINDS] if game.score.takes_points else []), *states]
    if words and not known:
        raise Refused(f"{pack.title} has no kinds of damage: leave out {field}=")
    found = []
    for word in words:
        is_plain = not any(joint in word for joint in ("/", " if ", " unless "))
        if not is_plain and (doubts := kinds.doubts_about(pack, field, word)):
            raise Refused(doubts[0])
        found.append(read_choice("kind of damage", word, known) if is_plain else word)
    return tuple(found)


def _change_of_maximum(context: CommandContext, text: str) -> int:
    pack = context.game.pack
    if not (pack.health and context.game.score.takes_points):
        raise Refused(f"{pack.title} has no hit points: leave out max_hp=")
    if not text.startswith(SIGNS):
        raise Refused(
            f"max_hp takes a sign, as in max_hp=-{text}: it changes the maximum by so much"
        )
    return int(context.roll("maximum", amount(text), at_once=True).total)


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


def _timer(
    context: CommandContext,
    rounds: int | str | None,
    start: Combatant | str | None,
    end: Combatant | str | None,
) -> Timer | None:
    if isinstance(rounds, str):
        if start or end:
            raise Refused("a time takes no start= or end=: give rounds for that")
        if not (seconds := timers.read_time(rounds)):
            raise Refused(f"a time is above 0, as in 10m or 8h, not {quoted(rounds)}")
        return conditions.for_time(context, seconds)
    if rounds is not None and rounds < 1:
        raise Refused(f"a condition lasts 1 round or more, not {rounds}")
    if start and end:
        raise Refused("a condition ends at the start or the end of a turn, not both")
    if (anchor := start or end) is None:
        return None if rounds is None else conditions.for_rounds(context, rounds)
    edge: Edge = "start" if start else "end"
    whose = anchor if isinstance(anchor, Combatant) else None
    return timers.timer(context.encounter, rounds or 1, whose, edge)
