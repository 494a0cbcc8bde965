"""A character as the Fight Club 5 app exports it, which stores choices and hardly any sums."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tracker.errors import Refused
from tracker.games.fifth_edition.for_importers import proficiency_bonus
from tracker.importers import size_limits
from tracker.importers.d20.abilities import ABILITIES, modifier_of_score
from tracker.importers.d20.book_wording import joined
from tracker.importers.d20.classes import ClassLevels, class_line
from tracker.importers.d20.monster import Monster
from tracker.importers.json_values import as_whole
from tracker.importers.roster_builder import IN_THE_PARTY, GivenValue, RosterBuilder

_ORIGINS = ("race", "background", "class")
_SUBCLASS = re.compile(
    r"(?:\w+ (?:Archetype|Tradition|Subclass|Specialist)|Primal Path|Bard College|Divine Domain"
    r"|Druid Circle|Sacred Oath|Sorcerous Origin|Otherworldly Patron): (.+)"
)
_RAISES_A_SCORE = 1  # The category of such a <mod>. Its type is the place of the ability.


def read(character: Element, builder: RosterBuilder) -> Monster:
    size_limits.check_fields(len(character))
    classes = character.findall("class")
    level = sum(_whole(each, "level", default=1) for each in classes)
    scores = _scores(character)
    name, most = character.findtext("name"), character.findtext("hpMax")
    builder.note(
        "a character's export has no armour class or attack bonuses, so set those yourself; "
        "its features and gear come by name, and its skills and spells are left out",
        name or "",
    )
    return Monster(
        name=name,
        hp=character.findtext("hpCurrent", "0") if most else None,  # The app leaves a 0 out.
        scores=dict(zip(ABILITIES, scores, strict=True)),
        saves=_saves(classes[0], level, scores) if classes else {},
        facts={
            "level": level or None,
            "race": character.findtext("race/name"),
            "background": character.findtext("background/name"),
            "class": class_line(map(_class_levels, classes)),
            "speed": f"{_whole(character, 'race/speed', default=30)} ft.",
            "features": _names([x for x in _what_it_has_gained(character) if x.tag == "feat"]),
            "equipment": _names(character.findall("item")),
        },
        given_values=[IN_THE_PARTY, GivenValue("max_hp", most)],
    )


def _whole(element: Element, path: str, default: int = 0) -> int:
    """The app leaves out a figure that has its usual value."""
    return as_whole(element.findtext(path) or default, f"<{path}>")


def _class_levels(element: Element) -> ClassLevels:
    """A subclass shows only in the name of a feature, such as `Martial Archetype: Champion`."""
    features = (each.findtext("name", "").strip() for each in element.findall("feat"))
    subclass = next((found[1] for x in features if (found := _SUBCLASS.fullmatch(x))), "")
    return ClassLevels(element.findtext("name", ""), _whole(element, "level", default=1), subclass)


def _names(elements: list[Element]) -> str:
    size_limits.check_fields(len(elements))
    return joined(dict.fromkeys(each.findtext("name", "").strip() for each in elements))


def _what_it_has_gained(character: Element) -> Iterator[Element]:
    """Its origins and its features. A class lists those of later levels further down."""
    for part in (character, *(each for each in character if each.tag in _ORIGINS)):
        yield part
        yield from part.findall("feat")


def _scores(character: Element) -> list[int]:
    written = character.findtext("abilities", "").split(",")[: len(ABILITIES)]
    scores = [as_whole(text, "<abilities>") for text in written if text.strip()]
    if len(scores) < len(ABILITIES):
        raise Refused("<abilities>: expected six scores")
    for mod in (mod for part in _what_it_has_gained(character) for mod in part.findall("mod")):
        ability = _whole(mod, "type")
        if _whole(mod, "category") == _RAISES_A_SCORE and ability in range(len(scores)):
            scores[ability] += _whole(mod, "value")
    return scores


def _saves(first_class: Element, level: int, scores: list[int]) -> dict[str, object]:
    """A <proficiency> is the place of an ability, or from 100 on that of a skill."""
    trained = {as_whole(x.text, "<proficiency>") for x in first_class.findall("proficiency")}
    return {
        ability: modifier_of_score(scores[place]) + proficiency_bonus(level)
        for place, ability in enumerate(ABILITIES)
        if place in trained
    }
