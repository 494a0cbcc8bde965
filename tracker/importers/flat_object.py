"""A JSON object of no program's format, which is read like a row of a table."""

from tracker.importers import size_limits
from tracker.importers.headings import HeadingMatcher, heading_key
from tracker.importers.json_values import JsonObject, objects_in, value_at
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.size_limits import clipped

# These show a creature in any game, even in one whose sheet has no field for them.
_USUAL_FIGURES = {"hp", "hitpoints", "maxhp", "health", "ac", "init", "initiative"}
_ITEMS_HAVE_THESE_TOO = ("count", "group", "hidden", "level", "notes")


def recognises(item: JsonObject, headings: HeadingMatcher) -> bool:
    """A name with a figure, or a name alone. A spell or a piece of gear has other keys."""
    size_limits.check_fields(len(item))
    others = {key: value for key, value in item.items() if heading_key(key) != "name"}
    if any(_is_a_figure(key, value, headings) for key, value in others.items()):
        return True
    fields = (headings.target(key).field for key in others)
    return len(others) < len(item) and all(field and not field.rare for field in fields)


def _is_a_figure(key: str, value: object, headings: HeadingMatcher) -> bool:
    field = headings.target(key).field
    if isinstance(value, dict):
        return False
    if field is None:
        return heading_key(key) in _USUAL_FIGURES
    if field.rare or field.name in _ITEMS_HAVE_THESE_TOO:
        return False
    return field.name == "side" or field.kind in ("int", "number", "code")


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    given_values = []
    for key, value in item.items():
        nested = bool(objects_in(value))
        if nested and not builder.headings.target(key).field:
            builder.note("left out, as nested", clipped(key))
        elif key.strip().casefold() != "name":
            given_values.append(GivenValue(key, value))
    builder.add(where, value_at(item, "name"), given_values)
