"""An object in JSON or YAML of no program's format, which is read like a row of a table."""

from tracker.importers import size_limits
from tracker.importers.cells import is_blank
from tracker.importers.d20 import class_text, class_values, placing
from tracker.importers.d20.abilities import ABILITIES
from tracker.importers.d20.book_wording import ranges_as_text
from tracker.importers.d20.monster import SECTIONS
from tracker.importers.formats.obsidian import statblock
from tracker.importers.formats.tables import d20_columns
from tracker.importers.headings import HeadingMatcher, heading_key
from tracker.importers.json_values import (
    JsonObject,
    as_list,
    as_text,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.size_limits import clipped

# These show a creature in any game, even in one whose sheet has no field for them.
_USUAL_FIGURES = {"hp", "hitpoints", "maxhp", "health", "ac", "init", "initiative"}
# What follows an ability's name in its field.
_TABLES_OF_ABILITIES = {"saves": "_save", "savingthrows": "_save", "abilities": "", "stats": ""}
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


def hold_modifiers(items: list[JsonObject]) -> bool:
    """Whether these objects of one file give modifiers in place of scores."""
    return d20_columns.are_modifiers(first_value(each, "dex", "dexterity") for each in items)


def read(item: JsonObject, where: str, builder: RosterBuilder, has_modifiers: bool) -> None:
    name = value_at(item, "name")
    if _is_a_stat_block(item):
        monster = statblock.monster_of(as_text(name), statblock.normalised(item), builder)
        placing.add(monster, where, builder)
        return
    values = {}
    for key, value in _with_abilities_apart(item).items():
        if class_values.names_classes(key):
            values[key] = class_text.flattened(value)
        elif objects_in(value) and not builder.headings.target(key).field:
            builder.note("left out, as nested", key)
        elif isinstance(value, dict) and heading_key(key) in ("speed", "senses"):
            values[key] = ranges_as_text(value)
        elif key.strip().casefold() != "name" and not is_blank(value):
            values[key] = value
    # Only a key of figures can be of another language: `for` with words is just English.
    translated = builder.headings.targets(list(values))
    targets = [
        target if any(map(str.isdigit, str(value))) else builder.headings.target(key)
        for (key, value), target in zip(values.items(), translated, strict=True)
    ]
    given_values = []
    for (key, value), target in zip(values.items(), targets, strict=True):
        given_values.append(GivenValue(key, value, target=target))
        if target.remark:
            builder.note(f"{clipped(key)} → {target.key} ({target.remark})")
    if d20_columns.suits(builder):
        columns = d20_columns.D20Columns(targets, has_modifiers, builder)
        given_values = columns.fitted(clipped(name), given_values)
    builder.add(where, name, given_values)


def _with_abilities_apart(item: JsonObject) -> JsonObject:
    """`saves: {con: 5}` as `con_save: 5`, and likewise a table of scores."""
    flat: JsonObject = {}
    for key, value in item.items():
        ending = _TABLES_OF_ABILITIES.get(heading_key(key))
        table = {str(x)[:3].casefold(): value[x] for x in value} if isinstance(value, dict) else {}
        if ending is not None and table and table.keys() <= {name[:3] for name in ABILITIES}:
            flat |= {ability + ending: figure for ability, figure in table.items()}
        else:
            flat[key] = value
    return flat


def _is_a_stat_block(item: JsonObject) -> bool:
    """With the keys that it would have in a note's `statblock` fence."""
    paragraphs = (each for key in SECTIONS for each in objects_in(value_at(item, key)))
    stats = as_list(value_at(item, "stats"))
    has_scores = len(stats) == len(ABILITIES) and not objects_in(stats)
    return has_scores or any(
        first_value(each, "desc", "description") or not value_at(each, "name")
        for each in paragraphs
    )
