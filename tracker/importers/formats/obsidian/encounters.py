"""The creatures that an `encounter` fence lists, as the Initiative Tracker plugin writes them."""

import re
from typing import Any, NamedTuple

from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.cells import clean
from tracker.importers.d20 import placing
from tracker.importers.formats.obsidian import links, loose_yaml
from tracker.importers.formats.obsidian.bestiary import NO_FIGURES, Bestiary
from tracker.importers.formats.obsidian.fences import Passage
from tracker.importers.formats.obsidian.links import name_in
from tracker.importers.formats.obsidian.statblock import (
    ALLY,
    ALLY_WORDS,
    SOURCE_KEYS,
    monster_of,
    normalised,
)
from tracker.importers.json_values import JsonObject, as_list, as_text, first_value, value_at
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.yaml_loader import ListWithLines
from tracker.text import is_number

_COUNT = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+(?:d[0-9]+)?)*|[+-]?[0-9][0-9.]*"
_COUNTED = re.compile(rf"(?P<count>{_COUNT})(?: ?: ?| ?[x×] | )(?P<creature>.+)", re.I | re.S)
_FIGURES = ("hp", "ac", "init_bonus", "xp")
_FLAGS = {"hidden": GivenValue("hidden", True)} | dict.fromkeys(ALLY_WORDS, ALLY)
_NAME_KEYS = ("name", *SOURCE_KEYS)


class _Mention(NamedTuple):
    """A creature as an encounter lists it."""

    source: str  # The statblock or library creature that gives its figures.
    own_name: str  # Empty if it has none.
    given_values: list[GivenValue]


def read(passages: list[Passage], bestiary: Bestiary, builder: RosterBuilder) -> bool:
    """Add their creatures. Returns whether the note has an encounter, even a faulty one."""
    has_encounter = False
    for passage in passages:
        where = f"the encounter at line {passage.line}"
        # Not `collecting_faults`, which would drop all of its creatures for the fault of one.
        try:
            content = loose_yaml.load(passage._replace(text=links.encounter_yaml(passage.text)))
        except Refused as why:
            has_encounter = True
            builder.add_fault(where, why)
            continue
        if content and len(passages) > 1:
            title = as_text(value_at(content, "name")) or f"line {passage.line}"
            builder.note("several encounters, all brought in", title)
        has_encounter = has_encounter or bool(content)
        _add_creatures(content, passage.line, bestiary, builder)
    return has_encounter


def _add_creatures(
    encounter: JsonObject, line: int, bestiary: Bestiary, builder: RosterBuilder
) -> None:
    if isinstance(players := value_at(encounter, "players"), list):
        builder.note("players are not brought in", as_text(players)[:200])
    items = value_at(encounter, "creatures") or []
    if isinstance(items, dict) and not first_value(items, *_NAME_KEYS):
        items = [{count: creature} for count, creature in items.items()]
    items = as_list(items)
    size_limits.check_roster(len(items))
    lines = items.lines if isinstance(items, ListWithLines) else [line] * len(items)
    for line, item in zip(lines, items, strict=True):
        with builder.collecting_faults(f"line {line}"):
            if item:
                _add(f"line {line}", item, bestiary, builder)


def _add(where: str, item: Any, bestiary: Bestiary, builder: RosterBuilder) -> None:
    count, creature = _split_count(item, bestiary)
    mention = _read_mention(creature, bestiary, builder)
    if bestiary.has_fault(mention.source):
        return
    base = bestiary.find(mention.source)
    figures = [given.value for given in mention.given_values if given.heading in _FIGURES]
    if base is None and not any(figures):
        builder.note(NO_FIGURES, mention.source)
    name = mention.source
    if mention.own_name and mention.own_name != mention.source:
        name = mention.own_name
    elif base:
        name = base.get("name", name)
    builder.add(where, name, [GivenValue("count", count), *mention.given_values], base)


def _split_count(item: Any, bestiary: Bestiary) -> tuple[str | None, Any]:
    """The count, if any, and the creature of `3: Goblin` or `3 x Goblin`."""
    if isinstance(item, dict) and len(item) == 1 and not first_value(item, *_NAME_KEYS):
        [(count, creature)] = item.items()
        return count, creature
    if isinstance(item, str):
        found = _COUNTED.fullmatch(item[:1000])
        if found and not bestiary.has(item):  # A known name may begin with a number.
            return found["count"], item[found.start("creature") :]
    return None, item


def _read_mention(item: Any, bestiary: Bestiary, builder: RosterBuilder) -> _Mention:
    if isinstance(item, dict):
        source = name_in(first_value(item, "creature", "monster", "name"))
        monster = monster_of(source, normalised(item), builder)
        own_name = name_in(value_at(item, "name"))
        return _Mention(source, own_name, placing.given_values(monster, builder))
    if isinstance(item, str) and "," in item and bestiary.has(item):
        return _read_shorthand([item])  # The comma is part of a known name.
    return _read_shorthand(item)


def _read_shorthand(item: str | list[Any]) -> _Mention:
    """`Goblin, 7, 15, 2`, `[Goblin, Snik]` or `[[Goblin, Snik], 7, 15]`."""
    pieces = item.split(",") if isinstance(item, str) else item
    head, *rest = pieces or [""]
    names = as_list(head)
    if not all(isinstance(part, str) for part in names + rest) or len(names) > 2:
        raise Refused(f"expected a creature such as 'Goblin, 7, 15, 2', not {quoted(item)}")
    parts = [clean(part) for part in rest]
    given_values = [_FLAGS[part.casefold()] for part in parts if part.casefold() in _FLAGS]
    parts = [part for part in parts if part.casefold() not in _FLAGS]
    if isinstance(item, list) and len(names) == 1 and parts and _is_name(parts[0]):
        names = [*names, parts.pop(0)]
    if len(parts) > len(_FIGURES):
        raise Refused(f"{quoted(item)} has more parts than name, hp, ac, bonus and xp")
    given_values += [
        GivenValue(heading, part) for heading, part in zip(_FIGURES, parts, strict=False)
    ]
    return _Mention(
        source=name_in(names[0]) if names else "",
        own_name=name_in(names[1]) if len(names) == 2 else "",
        given_values=given_values,
    )


def _is_name(text: str) -> bool:
    return bool(text) and not is_number(text) and not re.fullmatch(_COUNT, text[:100])
