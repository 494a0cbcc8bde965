"""Classes as people write them: `Wizard 5 / Cleric 1`, `5th-level bard (Lore)`, `Magicien 3`."""

import re
import unicodedata
from typing import NamedTuple

from tracker.games.fifth_edition.for_importers import HIGHEST_LEVEL, SRD_CLASSES
from tracker.importers import translations
from tracker.importers.d20.book_wording import joined, with_remarks
from tracker.importers.d20.classes import ClassLevels
from tracker.importers.json_values import as_list, as_text, first_value
from tracker.importers.translations import unaccented

_LONGEST = 200  # Characters. Anything longer is prose.
_TOKEN = re.compile(
    r"[(\[](?P<bracket>[^()\[\]]*+)[)\]]"
    r"|(?P<number>[0-9]++)(?:\.0\b|(?:st|nd|rd|th|er|e)\b)?"
    r"|(?P<parting>[/,;+&|\n]|\b(?:and|et|und|y|e)\b)"
    r"|(?P<word>blood hunter|[^\W\d_]++(?:['’-](?!level)[^\W\d_]++)*+)",
    re.IGNORECASE,
)
_LEVEL_WORD = r"level|lvl|lv|l|niveau|niv|n[ií]vel|stufe|livello|liv|de|di|der"
_LEVEL_IN_BRACKETS = re.compile(rf"[(\[] ?(?:{_LEVEL_WORD})?\.? ?([0-9]++) ?[)\]]", re.IGNORECASE)
_KNOWN = {unaccented(name): name for name in (*SRD_CLASSES, "artificer", "blood hunter")}
# Beside a class, other words are as likely to be a race, so only these are taken for a subclass.
_SUBCLASS = re.compile(
    r"(?:college|circle|oath|path|school|way) of .+|.+ domain|(?:the )?(?:berserker|lore|life|land"
    r"|champion|open hand|devotion|hunter|thief|draconic|fiend|evocation"
    r"|eldritch knight|arcane trickster)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    classes: list[ClassLevels]  # Empty if the text names none, or their levels cannot be told.
    says_more: bool = False  # It has words that are in none of the classes, such as a race.


class _Part(NamedTuple):
    """What stands between two marks such as `/`."""

    classes: list[ClassLevels]
    numbers: list[int]
    words: list[str]  # Those that name no known class.
    brackets: list[str]  # Those that follow no known class.


def read(text: str, level: str = "", *, known_only: bool = False) -> Reading:
    """`level` counts where the text has no numbers, and may be such as `3/2`.

    With `known_only`, the text is about anything, and other words than known classes are no class.
    """
    if len(text) > _LONGEST:
        return Reading([])
    parts = _parts(_LEVEL_IN_BRACKETS.sub(r" \1 ", unicodedata.normalize("NFC", text)))
    has_known = any(part.classes for part in parts)
    classes: list[ClassLevels] = []
    numbers: list[int] = []
    says_more = False
    for part in parts:
        words = " ".join(part.words)
        if part.classes:
            first, *others = part.classes
            if not first.subclass and _SUBCLASS.fullmatch(words):
                first, words = first._replace(subclass=words), ""
            classes += [first, *others]
        elif words and not known_only and (part.numbers or not has_known):
            classes.append(ClassLevels(words, subclass=" ".join(part.brackets)))
        elif words:
            says_more = True
            continue
        numbers += part.numbers
        says_more |= bool(part.classes and (words or part.brackets))
    numbers = numbers or [int(each) for each in re.findall(r"(?<![.,0-9])[0-9]+", level[:_LONGEST])]
    return Reading(_with_levels(classes, numbers), says_more)


def _parts(text: str) -> list[_Part]:
    parts = [_Part([], [], [], [])]
    for token in _TOKEN.finditer(text):
        part, word = parts[-1], token["word"]
        if token["parting"]:
            parts.append(_Part([], [], [], []))
        elif token["number"]:
            part.numbers.append(int(token["number"]))
        elif word and (name := _KNOWN.get(unaccented(word)) or translations.class_in_english(word)):
            part.classes.append(ClassLevels(name))
        elif word and not re.fullmatch(_LEVEL_WORD, word, re.IGNORECASE):
            part.words.append(word)
        elif token["bracket"] and part.classes and not part.classes[-1].subclass:
            part.classes[-1] = part.classes[-1]._replace(subclass=token["bracket"])
        elif token["bracket"]:
            part.brackets.append(token["bracket"])
    return parts


def _with_levels(classes: list[ClassLevels], numbers: list[int]) -> list[ClassLevels]:
    if len(classes) == 1 and not numbers:
        return classes
    if len(numbers) == len(classes) + 1 and numbers[0] == sum(numbers[1:]):
        numbers = numbers[1:]  # As in `Level 6 Fighter 4 / Wizard 2`.
    if len(numbers) != len(classes) or 0 in numbers or sum(numbers) > HIGHEST_LEVEL:
        return []
    return [each._replace(levels=levels) for each, levels in zip(classes, numbers, strict=True)]


def flattened(value: object) -> str:
    """JSON's or YAML's `[{name: Bard, level: 6, subclass: Lore}]` or `{bard: 6}`, as text."""
    return joined(map(_flattened_one, as_list(value)))


def _flattened_one(value: object) -> str:
    if not isinstance(value, dict):
        return as_text(value)
    if name := as_text(first_value(value, "name", "class")):
        levels = as_text(first_value(value, "level", "levels", "lvl"))
        return with_remarks(joined([name, levels], " "), as_text(first_value(value, "subclass")))
    return joined(f"{name} {as_text(levels)}" for name, levels in value.items())
