"""Kinds of damage: what a combatant resists, is immune to, or is vulnerable to.

A sheet's `resist`, `immune` and `vulnerable` are free fields, since a GM may have used those names
for anything. Only the words in them that name a kind, or a condition, count. One may name several
kinds, and the qualities that get past it: `piercing/slashing unless magical or silvered`.
Or it may hold only against a quality: `all if spell`.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tracker.dice.notation import Dice, amount
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stages import stage
from tracker.engine.run.steps import OpenStep
from tracker.engine.run.stops import BuilderLine
from tracker.errors import Refused, unknown
from tracker.model.encounter import Combatant
from tracker.packs.pack import Pack
from tracker.packs.reading.check_effects import ALL_KINDS
from tracker.text import key_of


class _Guard(NamedTuple):
    verb: str
    effect: str
    halves: int  # What is left, in halves.


# By the name of the sheet's field, in the order that they apply.
GUARDS = {
    "immune": _Guard("is immune to", "none", halves=0),
    "resist": _Guard("resists", "half", halves=1),
    "vulnerable": _Guard("is vulnerable to", "double", halves=4),
}
CRITICAL = "critical"  # If a pack has this quality, it makes the harm that of a critical hit.
_LEAST_OF_A_QUALITY = 3
_DAMAGE, TAKES = "Damage", "Takes"  # The names of steps.
_STACK = "dealt"
_OF_NO_KIND = "all damage"


def words_in(value: object) -> list[str]:
    if not value:
        return []
    items = value if isinstance(value, list) else re.split("[,;]", str(value))
    return [word.strip() for word in items if isinstance(word, str) and word.strip()]


def quality_meant_by(pack: Pack, word: str) -> str:
    """Three letters of one are enough. Empty for any other word."""
    meant = (each for each in pack.qualities if each.startswith(word.casefold()))
    return next(meant, "") if len(word) >= _LEAST_OF_A_QUALITY else ""


class _Entry(NamedTuple):
    kinds: list[str]
    qualities: list[str]
    needs_one: bool  # Of the qualities. If not, any of them gets past it.


def _taken_apart(word: str) -> _Entry:
    named, joint, qualities = word.partition(" if " if " if " in word else " unless ")
    return _Entry(named.split("/"), qualities.split(" or ") if qualities else [], joint == " if ")


def _covers(word: str, kind: str, qualities: Collection[str]) -> bool:
    entry = _taken_apart(word)
    has_one = not set(map(key_of, entry.qualities)).isdisjoint(map(key_of, qualities))
    is_named = any(key_of(each) in (key_of(kind), ALL_KINDS) for each in entry.kinds if each)
    return is_named and has_one == entry.needs_one


def _holders(pack: Pack, who: Combatant, field: str) -> Iterator[tuple[str, list[str]]]:
    """The sheet and each condition, with the words that it has for this field."""
    yield "sheet", words_in(who.sheet.get(field))
    for held in who.conditions:
        yield held.name, [*getattr(held, field), *getattr(pack.condition(held.name), field)]


def _sources(
    pack: Pack, who: Combatant, kind: str, qualities: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each field that applies to this kind, with where it comes from. `all` covers no kind too."""
    for field in GUARDS:
        for source, words in _holders(pack, who, field):
            counts = kind or pack.kinds or source != "sheet"
            if counts and any(_covers(word, kind, qualities) for word in words):
                yield field, source
                break


def _guard_words(pack: Pack, who: Combatant) -> Iterator[str]:
    """All that it resists, is immune to or is vulnerable to."""
    for field in GUARDS:
        for _, words in _holders(pack, who, field):
            yield from words


def has_any(pack: Pack, who: Combatant) -> bool:
    known = {ALL_KINDS, *map(key_of, pack.kinds)}
    held = _guard_words(pack, who)
    return any(known.intersection(map(key_of, _taken_apart(word).kinds)) for word in held)


def qualities_that_matter(pack: Pack, who: Combatant) -> set[str]:
    held = _guard_words(pack, who)
    return {key_of(quality) for word in held for quality in _taken_apart(word).qualities}


def immunities(pack: Pack, who: Combatant) -> list[str]:
    """To kinds and to conditions alike."""
    return [word for _, words in _holders(pack, who, "immune") for word in words]


def doubts_about(pack: Pack, field: str, value: object) -> list[str]:
    """For a field that has just been set: each word of it that will do nothing."""
    if field not in GUARDS or field in pack.sheet or not words_in(value):
        return []
    if not pack.kinds:
        return [f"{field}: {pack.title} has no kinds of damage, so that is only a note"]
    known = [*pack.kinds, ALL_KINDS, *(pack.conditions if field == "immune" else ())]
    doubts = []
    for named, excepted, _ in map(_taken_apart, words_in(value)):
        stray = (word for word in named if key_of(word) not in map(key_of, known))
        doubts += [unknown("kind of damage", word, known) for word in stray]
        stray = (word for word in excepted if key_of(word) not in map(key_of, pack.qualities))
        doubts += [unknown("quality", word, pack.qualities) for word in stray]
    return [f"{field}: {doubt}" for doubt in doubts]


def describe(pack: Pack, who: Combatant, kind: str, qualities: Collection[str] = ()) -> str:
    """Such as `resists fire`. Empty where the kind makes no difference."""
    return _in_words(_sources(pack, who, kind, qualities), kind)


def _in_words(guards: Iterable[tuple[str, str]], kind: str) -> str:
    return " and ".join(f"{GUARDS[field].verb} {kind or _OF_NO_KIND}" for field, _ in guards)


@stage
def guards_against(
    resolution: Resolution, who: Combatant, kind: str, qualities: Collection[str] = ()
) -> list[tuple[str, str]]:
    """Each field that applies to this kind as things stand, with where it comes from."""
    return list(_sources(resolution.game.pack, resolution.now(who), kind, qualities))


def preview(
    resolution: Resolution, who: Combatant, kind: str, qualities: Collection[str] = ()
) -> None:
    """Lines for the builder, before there is any damage to work on."""
    for field, source in _sources(resolution.game.pack, who, kind, qualities):
        line = _line(resolution, who, kind, field, source)
        typed = resolution.draft.overrides.get(line.key)
        resolution.show(line._replace(detail=typed or line.detail))


def _lines_for(
    resolution: Resolution, who: Combatant, points: int, kind: str, guards: list[tuple[str, str]]
) -> list[BuilderLine]:
    """What each guard adds to these points. The GM may type over it, with 0 to ignore it."""
    lines = []
    for field, source in guards:
        line = _line(resolution, who, kind, field, source)
        change = amount(resolution.draft.overrides.get(line.key, 0))
        if not line.overridden:
            change = Dice(bonus=points * GUARDS[field].halves // 2 - points)
        if change.terms:
            raise Refused(f"{line.label} takes a number, not dice")
        points += int(change.bonus)
        lines.append(line._replace(value=change))
    return lines


def _line(
    resolution: Resolution, who: Combatant, kind: str, field: str, source: str
) -> BuilderLine:
    """With several victims, an override is for them all."""
    label = f"{who.name} {GUARDS[field].verb} {kind or _OF_NO_KIND}"
    overridden = field in resolution.draft.overrides
    return BuilderLine(
        field, label, GUARDS[field].effect, stack=_STACK, source=source, overridden=overridden
    )


def _points_after(points: int, lines: list[BuilderLine]) -> int:
    return max(0, points + sum(int(line.value.bonus) for line in lines if line.value))


def _taken_by(resolution: Resolution, who: Combatant) -> OpenStep:
    """The step between the damage as rolled and the sheet. One blow has one."""
    step = resolution.steps.in_hand
    is_under_way = step.name == TAKES and step.who and step.who.id == who.id and not step.change
    return step if is_under_way else resolution.steps.play(TAKES, who)


def show_doubled(resolution: Resolution, dice: Dice) -> None:
    """The dice that a critical hit adds to these, in the step of its damage."""
    if step := next((x for x in reversed(resolution.steps.begun) if x.name == _DAMAGE), None):
        step.lines.append(BuilderLine("", "critical hit", value=dice.bare, stack="damage"))
        if (total := step.sum) and total.value == dice:
            step.lines[step.lines.index(total)] = total._replace(value=dice.doubled())


def show_rolled(resolution: Resolution, who: Combatant, kind: str, points: int) -> None:
    """Damage, before anything is done to it."""
    line = BuilderLine("", f"{kind} damage" if kind else "rolled", value=Dice(bonus=points))
    show_on_the_way(resolution, who, [line])


def show_on_the_way(resolution: Resolution, who: Combatant, lines: list[BuilderLine]) -> None:
    """Lines that add to the damage, or take from it."""
    step = _taken_by(resolution, who)
    step.lines += [line._replace(stack=_STACK) for line in lines]
    step.total = _points_after(0, step.lines)


def step_of_harm(resolution: Resolution, who: Combatant, points: int) -> OpenStep:
    """The step in which these points reach it: the damage roll, if that is all for this one."""
    step = resolution.steps.latest(lambda step: step.name in (_DAMAGE, TAKES))
    aimed_at = [each.id for each in ([step.at] if step.at else resolution.targets)]
    is_the_roll = step.name == _DAMAGE and step.total == points and not step.change
    if not (is_the_roll and aimed_at == [who.id]):
        step = _taken_by(resolution, who)
        step.total = points
    return step


def share_of(
    resolution: Resolution, who: Combatant, points: int, kind: str, qualities: Collection[str]
) -> int:
    """As `let_through`, with nothing shown or said."""
    guards = guards_against(resolution, who, kind, qualities)
    return _points_after(points, _lines_for(resolution, who, points, kind, guards))


def let_through(
    resolution: Resolution,
    who: Combatant,
    points: int,
    kind: str,
    qualities: Collection[str] = (),
    is_shown: bool = False,
) -> int:
    """The points that reach it, with the sum shown. `is_shown` says that these points are in it."""
    if not (guards := guards_against(resolution, who, kind, qualities)):
        return points
    lines = _lines_for(resolution, who, points, kind, guards)
    left = _points_after(points, lines)
    if not is_shown:
        show_rolled(resolution, who, kind, points)
    show_on_the_way(resolution, who, lines)
    if sources := {source for _, source in guards} - {"sheet"}:
        for held in (x for x in resolution.now(who).conditions if x.name in sources):
            resolution.steps.in_hand.count_on(who, held)
    if left != points:
        resolution.say_upkeep(
            "{who} {guard}: {points} becomes {left}.",
            who=who,
            guard=_in_words(guards, kind),
            points=points,
            left=left,
        )
    return left
