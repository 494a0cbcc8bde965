"""Finding a combatant by what the GM typed, and numbering copies."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from attrs import evolve

from tracker.errors import Refused, quoted, unknown
from tracker.model.encounter import Combatant, Encounter, side_key
from tracker.text import listed

_NUMBERED = re.compile(r"(.*\S) ([1-9][0-9]{0,8})")
_RUN = re.compile(r"(.*[^\s0-9])\s*([0-9]{1,9})[-–]([0-9]{1,9})")
_PLURALS = {"f": "ves", "fe": "ves", "y": "ies", "man": "men", "us": "i", "ouse": "ice"}
_SHORT = re.compile(r"(.*[^\s0-9])\s*([0-9]{1,9})")


@lru_cache(maxsize=2048)
def split_number(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def ids(combatants: Iterable[Combatant]) -> str:
    """These very combatants, as a word that `find_many` takes."""
    return ",".join(f"#{who.id}" for who in combatants)


def of(combatants: Iterable[Combatant]) -> str:
    return listed([who.name for who in combatants])


def added_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """It, and the copies that joined right before and after it for the same wave."""

    def kind(each: Combatant) -> tuple[str, int]:
        return split_number(each.name)[0], each.arrives

    in_order = sorted(encounter.combatants, key=lambda each: each.seniority)
    runs = (list(run) for _, run in groupby(in_order, key=kind))
    return next(run for run in runs if any(each.id == who.id for each in run))


def _fold(text: str) -> str:
    from unicodedata import combining, normalize

    text = " ".join(text.casefold().split())
    return (
        text if text.isascii() else "".join(c for c in normalize("NFKD", text) if not combining(c))
    )


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"\w+", name))


def matches(combatants: Sequence[Combatant], text: str) -> list[Combatant]:
    """Those whom `text` fits best: by id, whole name, stem and number, beginning, or initials."""
    word = _fold(text)
    short = _SHORT.fullmatch(word)

    def numbered(name: str, lone: int | None) -> bool:
        stem, number = split_number(name)
        if not short or (number or lone) != int(short[2]):
            return False
        return stem.startswith(short[1]) or _initials(stem) == short[1]

    tests: list[Callable[[Combatant], bool]] = [
        lambda c: text == f"#{c.id}",
        lambda c: c.name.casefold() == text.casefold(),
        lambda c: _fold(c.name) == word,
        lambda c: numbered(_fold(c.name), None),
        lambda c: _fold(c.name).startswith(word),
        lambda c: _initials(_fold(c.name)) == word,
        lambda c: f" {word}" in _fold(c.name) and not word.isdigit(),
        lambda c: numbered(_fold(c.name), 1),  # The first of a kind has no number, but is 1.
    ]
    for test in tests if word else ():
        if found := [combatant for combatant in combatants if test(combatant)]:
            return found
    return []


def find(encounter: Encounter, text: str) -> Combatant:
    found = matches(encounter.combatants, text)
    if len(found) > 1:
        raise Refused(f"{quoted(text)} could be {listed([c.name for c in found], 'or')}")
    if not encounter.combatants:
        raise Refused(f"unknown combatant {quoted(text)}: nobody is in the fight yet")
    if not found:
        raise Refused(unknown("combatant", text, (c.name for c in encounter.combatants)))
    return found[0]


@lru_cache(maxsize=2048)
def plurals_of(name: str) -> tuple[str, ...]:
    """The ways to say several of its kind, in lower case: `wolves` and `wolfs` for `Wolf 2`."""
    kind, of, rest = _fold(split_number(name)[0]).partition(" of ")
    forms = [kind + "s", kind + "es"]
    forms += (kind.removesuffix(x) + many for x, many in _PLURALS.items() if kind.endswith(x))
    return tuple(form + of + rest for form in forms)


def _copies(encounter: Encounter, text: str) -> list[Combatant]:
    """`goblins` are all of that kind, and `g2-4` is a run of them."""
    if (run := _RUN.fullmatch(text)) is None:
        word = _fold(text)
        return [who for who in encounter.creatures if word in plurals_of(who.name)]
    first, last = sorted((int(run[2]), int(run[3])))
    kinds = {split_number(who.name)[0].casefold() for who in matches(encounter.creatures, run[1])}
    kinds = {run[1].casefold()} & kinds or kinds
    numbered = ((split_number(who.name), who) for who in encounter.creatures)
    within = [
        (kind, who)
        for (kind, number), who in numbered
        if kind.casefold() in kinds and first <= (number or 0) <= last
    ]
    if len(meant := list(dict.fromkeys(kind for kind, _ in within))) > 1:
        raise Refused(f"{quoted(text)} could be copies of {listed(meant, 'or')}")
    return sorted((who for _, who in within), key=lambda who: split_number(who.name)[1] or 0)


def crowd(encounter: Encounter, text: str) -> list[Combatant]:
    """Those whom `all`, a side, a group, `goblins` or `g2-4` stands for."""
    word = text.casefold()
    if not word or any(c.name.casefold() == word for c in encounter.combatants):
        return []
    return [
        who
        for who in encounter.creatures
        if word in ("all", who.side.casefold(), side_key(who.side), who.group.casefold())
    ] or _copies(encounter, text)


def group_called(encounter: Encounter, name: str) -> str:
    """A group is the same in any letter case, and keeps the spelling that it has."""
    same = (c.group for c in encounter.combatants if c.group.casefold() == name.casefold())
    return next(same, name)


def find_many(encounter: Encounter, text: str) -> list[Combatant]:
    """One name, a crowd, or several of either with commas between."""
    whole = "," not in text or matches(encounter.combatants, text)
    parts = [text] if whole else [part.strip() for part in text.split(",") if part.strip()]
    found = (
        c for part in parts or [text] for c in crowd(encounter, part) or [find(encounter, part)]
    )
    return list({combatant.id: combatant for combatant in found}.values())


def new_names(encounter: Encounter, name: str, count: int) -> tuple[Encounter, list[str]]:
    """Names for copies, with numbers never used in this fight. A lone creature has none."""
    stem, own = split_number(name)
    taken = any(c.name.casefold() == name.casefold() for c in encounter.combatants)
    if count == 1 and not taken and (own or not _highest(encounter, stem)):
        return claimed(encounter, name), [name]
    if not taken:
        stem = name
    highest = _highest(encounter, stem)
    names = [f"{stem} {highest + n}" for n in range(1, count + 1)]
    return claimed(encounter, names[-1]), names


def of_a_character(encounter: Encounter, name: str) -> tuple[Encounter, list[str]]:
    """As `new_names`, but one who has left and comes back is no copy."""
    present = (each for c in encounter.combatants for each in (c.name, split_number(c.name)[0]))
    if name.casefold() in map(str.casefold, present):
        return new_names(encounter, name, 1)
    return claimed(encounter, name), [name]


def _highest(encounter: Encounter, stem: str) -> int:
    held = (split_number(c.name) for c in encounter.combatants)
    present = (number or 1 for name, number in held if name.casefold() == stem.casefold())
    return max(encounter.copy_numbers.get(stem.casefold(), 0), max(present, default=0))


def claimed(encounter: Encounter, name: str) -> Encounter:
    """With this name's number used up."""
    stem, number = split_number(name)
    key = stem.casefold()
    highest = max(encounter.copy_numbers.get(key, 0), number or 1)
    return evolve(encounter, copy_numbers=encounter.copy_numbers | {key: highest})


def twins(encounter: Encounter) -> list[str]:
    """Names that several combatants have, which only editing a save by hand can cause."""
    counts = Counter(who.name.casefold() for who in encounter.combatants)
    shared = {who.name.casefold(): who.name for who in encounter.combatants}
    return [name for key, name in shared.items() if counts[key] > 1]


def in_short(these: Sequence[str]) -> list[str]:
    """`Trooper 1`, `2` and `3`, rather than each name in full."""
    said, last_stem = [], None
    for each in these:
        stem, number = split_number(each)
        said.append(str(number) if number and stem == last_stem else each)
        last_stem = stem if number else None
    return said


def listed_in_short(these: Sequence[str]) -> str:
    """`Trooper 1 and 2, and Thug`, so that no bare number is joined to another's name."""
    kinds = [list(run) for _, run in groupby(these, key=lambda name: split_number(name)[0])]
    parts = [listed(in_short(run)) for run in kinds]
    if 1 < len(kinds) < len(these):
        parts[-2] += ","
    return listed(parts)


def in_a_word(these: Sequence[str]) -> str:
    """`Goblin ×12` for copies, and otherwise their names."""
    kinds = {split_number(name)[0] for name in these}
    return (
        f"{kinds.pop()} ×{len(these)}" if len(kinds) == 1 < len(these) else listed_in_short(these)
    )
