"""Fitting what a table or a note says of a creature's class to fifth edition's sheet."""

from tracker.importers.cells import is_blank
from tracker.importers.d20 import class_text
from tracker.importers.d20.classes import UNPLAYED_CLASS, class_line
from tracker.importers.headings import english_key
from tracker.importers.json_values import as_text
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.size_limits import clipped

_CLASS_HEADINGS = (
    *("class", "classes", "characterclass", "playerclass"),
    *("classlevel", "classlevels", "classandlevel", "classeslevels", "classlvl", "levelclass"),
)


def names_classes(heading: str) -> bool:
    return english_key(heading) in _CLASS_HEADINGS


def fitted(
    name: str, given_values: list[GivenValue], builder: RosterBuilder, is_of_fifth_edition: bool
) -> list[GivenValue]:
    """The same values, with `class` in the form that the game reads, and `level` to go with it."""
    filled = [given for given in given_values if not is_blank(given.value)]
    written = next((given for given in filled if names_classes(given.heading)), None)
    if written is None or str(written.value).casefold() == "none":
        return [given for given in given_values if given is not written]
    level = next((x for x in filled if english_key(x.heading) in ("level", "lvl")), None)
    subclass = next((x for x in filled if english_key(x.heading) == "subclass"), None)
    others = [given for given in given_values if given is not written]
    text, level_text = as_text(written.value), as_text(level.value) if level else ""
    if not is_of_fifth_edition:
        builder.note(f"another game's class is not played, and is kept as {UNPLAYED_CLASS}", name)
        return [*others, GivenValue(UNPLAYED_CLASS, text)]
    classes, says_more = class_text.read(text, level_text)
    if not classes:
        line = f"a class that does not read like 'fighter 3, wizard 2' is kept as {UNPLAYED_CLASS}"
        builder.note(line, f"{name} ({clipped(text)})")
        return [*others, GivenValue(UNPLAYED_CLASS, text)]
    if subclass and len(classes) == 1 and not classes[0].subclass:
        classes = [classes[0]._replace(subclass=as_text(subclass.value))]
        others.remove(subclass)
    if total := sum(each.levels for each in classes):
        if level_text.isdecimal() and level_text != str(total):
            builder.note("the level is the sum of its classes', and not the one given", name)
        others = [given for given in others if given is not level]
        others.append(GivenValue("level", total))
    if says_more:
        others.append(GivenValue("class_note", text))
    return [*others, GivenValue("class", class_line(classes))]


def mentioned_in(text: str, level: object) -> str:
    """The classes in a description of a player's character, such as `Hill dwarf cleric 5`."""
    return class_line(class_text.read(text, as_text(level), known_only=True).classes)
