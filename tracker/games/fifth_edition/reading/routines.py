"""Which actions a multiattack, or a legendary action, is made of."""

import re
from collections.abc import Sequence
from itertools import product

from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.reading.phrases import tidied

_MOST = 12  # Steps in a routine, and routines to choose from.
_MOST_PARTS = 4  # Of one routine, and weapons to choose from for one part.
_LONGEST_TEXT = 1000
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBERS |= {"once": 1, "twice": 2}
_COUNT = "|".join(_NUMBERS)
_MAKES = re.compile(r"[\w' -]+? (?:makes?|can make|attacks) (.+?)\.?")
_OTHERWISE = re.compile(rf",? or (?:it )?(?:makes )?(?=(?:{_COUNT}) )")
_TOTAL_FIRST = re.compile(r"\w+ (?:\w+ )?attacks ?[:,—-] ?+(?!using|or |and )")
_AND = re.compile(r",? and |, (?!using)")
# Each of these is one part of a routine: how many times, and with what.
_PARTS = (
    re.compile(rf"({_COUNT}) (?:\w+ )?(?:attacks? )?with (?:its|his|her|their) ([\w' -]+)"),
    re.compile(rf"({_COUNT}) (?:other )?attacks, using ([\w' -]+) in any combination"),
    re.compile(rf"(?:makes )?({_COUNT}) (?:([\w' -]+) )?attacks?"),
    re.compile(r"()(?:it )?(?:can use|uses) (?:its |either )?([\w' -]+?)(?: if available)?"),
)
_ONE_OF = re.compile(
    r"(?:makes )?(?:a|one) attack with its ([\w ]+)|(?:makes (?:a|one) )?([\w ]+?) attack"
    r"|(?:uses (?:its )?|makes one )([\w ]+)"
)

Routine = tuple[str, ...]


def _plain(name: str) -> str:
    return name.partition(" (")[0].casefold().strip().removesuffix("s")


def named(word: str, actions: Sequence[Ability]) -> Ability | None:
    """`claws` is the Claw, and `bite` the Bite (Wolf Form Only)."""
    return next((each for each in actions if _plain(each.name) == _plain(word)), None)


def from_column(written: str, actions: Sequence[Ability]) -> tuple[Routine, ...]:
    """From `Bite + 2 Claw | 3 Longbow`. A choice with an unknown action is left out."""
    found = []
    for choice in written.split("|"):
        parts = (re.fullmatch(r"\s*(?:([0-9]{1,2}) )?(.*?)\s*", x, re.S) for x in choice.split("+"))
        found.append(_routine([(int(x[1] or 1), x[2]) for x in parts if x], actions))
    return tuple(dict.fromkeys(filter(None, found)))


def from_prose(text: str, actions: Sequence[Ability]) -> tuple[tuple[Routine, ...], str]:
    """The routines of the sentence that says what it makes, and the other sentences."""
    sentences = re.split(r"(?<=\.) ", tidied(text)) if len(text) <= _LONGEST_TEXT else []
    for sentence in sentences:
        if makes := _MAKES.fullmatch(sentence):
            others = " ".join(each for each in sentences if each != sentence)
            return _choices(makes[1].casefold(), actions), others
    if bare := from_column(re.sub(r",? and |, ", "+", text.rstrip(". ")), actions):  # `2 claws.`
        return bare, ""
    return (), text


def _choices(words: str, actions: Sequence[Ability]) -> tuple[Routine, ...]:
    """None at all, unless every choice is understood."""
    total = _TOTAL_FIRST.match(words)
    choices = _OTHERWISE.split(words[total.end() :] if total else words)
    found = [_routines(choice, actions) for choice in choices]
    if not all(found):
        return ()
    routines = [routine for each in found for routine in each]
    # In "three attacks: two with its claws and one with its bite or one with its tail", the
    # choice is only of the last attack.
    if total and len(choices) > 1 and len(set(map(len, routines))) > 1:
        return ()
    return tuple(dict.fromkeys(routines))[:_MOST]


def _routines(words: str, actions: Sequence[Ability]) -> list[Routine]:
    """Several, where a part may be made with one weapon or another."""
    parts: list[list[tuple[int, str]]] = []
    for phrase in _AND.split(words):
        part = next(filter(None, (pattern.fullmatch(phrase) for pattern in _PARTS)), None)
        if part is None or len(parts) >= _MOST_PARTS:
            return []
        parts.append([(_NUMBERS.get(part[1], 1), name) for name in _meant(part[2], actions)])
    return list(filter(None, (_routine(each, actions) for each in product(*parts))))


def _meant(what: str | None, actions: Sequence[Ability]) -> list[str]:
    """The names that `melee`, or `Bite or Claw`, stands for."""
    what = (what or "weapon").removesuffix(" weapon")
    attacks = [(each.name, each.attack) for each in actions if each.attack]
    suited = [
        x for x, attack in attacks if what in ("weapon", "melee" if attack.melee else "ranged")
    ]
    return (suited or re.split(" or (?:its )?", what))[:_MOST_PARTS]


def _routine(parts: Sequence[tuple[int, str]], actions: Sequence[Ability]) -> Routine:
    steps: list[str] = []
    for count, word in parts:
        if (action := named(word, actions)) is None:
            return ()
        steps += [action.name] * count
    return tuple(steps) if len(steps) <= _MOST else ()


def stood_for(text: str, actions: Sequence[Ability]) -> list[Ability]:
    """For `The dragon makes a tail attack.` There are several where it offers a choice."""
    sentence = re.fullmatch(r"The [\w ]+? ((?:makes|uses) [\w ]+)\.?", tidied(text))
    choices = [_ONE_OF.fullmatch(x) for x in sentence[1].split(" or ")] if sentence else []
    found = [each and named(each[1] or each[2] or each[3], actions) for each in choices]
    return [each for each in found if each] if all(found) else []


def in_words(routine: Routine) -> str:
    counts = ((name, routine.count(name)) for name in dict.fromkeys(routine))
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in counts)
