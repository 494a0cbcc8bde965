"""The conditions and the zone that a row gives."""

import re
from collections.abc import Iterator
from typing import TypeVar, get_args

from tracker.engine.facade import (
    Condition,
    Modifier,
    Ongoing,
    Refused,
    RepeatedSave,
    SaveMoment,
    Until,
    ZoneMoment,
    amount,
    quoted,
    read_choice,
    speeds,
)
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.abilities import (
    ROUNDS_IN,
    SCORES,
    Fitness,
    PlannedCondition,
    PlannedZone,
    TurnEdge,
)
from tracker.games.fifth_edition.reading.rows import Filling, Row

_Word = TypeVar("_Word", bound=str)
_NO_END = "until it is ended"
# These conditions do not end with what has brought them about.
AT_ONCE = ("prone", "dead", "stable", "sent away")


def one_of(what: str, text: str, choices: tuple[_Word, ...]) -> _Word:
    return choices[choices.index(read_choice(what, text, choices))]


def rounds_in(duration: str) -> int:
    """0 for one that has no length, such as `Until dispelled`."""
    found = re.search(r"([0-9]{1,4}) (round|minute|hour|day)", duration)
    return int(found[1]) * ROUNDS_IN[found[2]] if found else 0


def fitness(row: Row, filling: Filling) -> Fitness:
    return Fitness(filling.texts(row.words("only")), filling.texts(row.words("spares")))


def changes(row: Row, filling: Filling) -> Condition:
    """All that an effect does to its bearer, with no name and no end."""
    rules = filling.texts(row.words("rules", separators=";"))
    if strays := [each for each in rules if not clauses.read(each)]:
        raise Refused(f"rules: {quoted(strays[0])} is no rule that the game knows")
    return Condition(
        "",
        note=filling.text(row.text("note")),
        level=row.whole("count"),
        resist=row.words("resist"),
        immune=row.words("immune"),
        vulnerable=row.words("vulnerable"),
        max_hp=filling.whole(row.text("max_hp")),
        speed=speeds.read(row.text("speed")) if row.text("speed") else "",
        rules=rules,
    )


def planned(row: Row, filling: Filling) -> Iterator[tuple[PlannedCondition, bool]]:
    """Each with whether it is for the caster."""
    yield from ((each, False) for each in _with_its_parts(row, row, filling))
    for other in row.rows("others"):
        whom = fitness(other, filling)
        for each in _with_its_parts(other, row, filling):
            given = each._replace(fitness=whom, if_saved=other.flag("if_saved"))
            yield given, other.flag("on_caster")


def _with_its_parts(effect: Row, row: Row, filling: Filling) -> Iterator[PlannedCondition]:
    if not (name := effect.text("condition")):
        return
    stacks = {"to_rolls": "roll", "to_defence": "defence"}
    added = ((amount(effect.text(key)), stack) for key, stack in stacks.items() if key in effect)
    own = changes(effect, filling)._replace(save=_repeated(effect, row, filling))
    if hurts := effect.text("ongoing"):
        ongoing = Ongoing("end", str(filling.dice(hurts)), next(iter(row.words("kinds")), ""))
        own = own._replace(ongoing=ongoing)
    is_the_zones = (
        "zone" in row
        and not effect.flag("on_caster")
        and "lasts" not in effect
        and name not in AT_ONCE
    )
    whole = PlannedCondition(
        name,
        note=own.note,
        repeats=own.save is not None,
        modifiers=tuple(Modifier(name, dice.plain, stack) for dice, stack in added),
        ends_at=tuple(one_of("until", each, get_args(Until)) for each in effect.words("until")),
        part_of=row.name if is_the_zones else "",
        ongoing=own.ongoing,
        worsens_to=effect.text("worsens_to"),
        changes=own,
    )
    yield whole if name in AT_ONCE else _timed(whole, filling.text(effect.text("lasts")), row)
    for part in effect.words("also"):
        yield PlannedCondition(part, part_of="" if part in AT_ONCE else name)


def _repeated(effect: Row, row: Row, filling: Filling) -> RepeatedSave | None:
    if not effect.flag("repeats"):
        return None
    score = one_of("repeats_with", effect.text("repeats_with", row.text("save")), SCORES)
    moments = effect.words("repeats_at") or ("end",)
    when = tuple(one_of("repeats_at", each, get_args(SaveMoment)) for each in moments)
    needs = int(filling.figure("dc"))
    return RepeatedSave(score, needs, when=when, times=effect.whole("best_of", 1))


def _timed(given: PlannedCondition, lasts: str, row: Row) -> PlannedCondition:
    """One round is until its source's next turn, in whatever turn it is given."""
    edges: tuple[TurnEdge, ...] = get_args(TurnEdge)
    if lasts and lasts != _NO_END and not rounds_in(lasts):
        return given._replace(until=one_of("lasts", lasts, edges[1:]))
    rounds = rounds_in(lasts or row.text("duration"))
    return given._replace(until="source start") if rounds == 1 else given._replace(rounds=rounds)


def zone(row: Row, filling: Filling) -> PlannedZone | None:
    if "zone" not in row:
        return None
    moments, inside = row.words("zone"), row.row("inside")
    side = one_of("side", row.text("side", "all"), ("all", "foes", "allies"))
    return PlannedZone(
        when=tuple(one_of("zone", x, get_args(ZoneMoment)) for x in moments if x != "cast"),
        radius=filling.whole(row.text("around")),
        follows="around" in row,
        spares_allies=side == "foes",
        spares_foes=side == "allies",
        strikes_at_once="cast" in moments,
        inside=changes(inside, filling),
        gives=inside.words("gives"),
        most_damage=row.whole("most_damage"),
    )
