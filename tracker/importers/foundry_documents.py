"""What Foundry's actors have in common, whatever the game: items, and descriptions in HTML."""

import html
import re
from typing import NamedTuple

from tracker.importers.d20.book_wording import joined
from tracker.importers.json_paths import members_at, text_at
from tracker.importers.json_values import JsonObject

# Parts of the patterns for enrichers, the markup that Foundry turns into links and rolls.
BRACKETED = r"(?:[^\[\]]++|\[[^\[\]]*+\])*+"
LABEL = r"(?:\{(?P<label>[^{}]*+)\})?"

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*+)[^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_SPACE_BEFORE_A_STOP = re.compile(r" (?=[.,](?!\S))")
_LINE_TAGS = {"p", "br", "hr", "li", "tr", "div", "section", "dt", "h1", "h2", "h3", "h4", "h5"}
_CELL_TAGS = {"td", "th", "dd"}


class Item(NamedTuple):
    """Something that an actor owns. In Foundry, features, spells and classes are items too."""

    id: str
    name: str
    type: str
    system: JsonObject
    document: JsonObject


def system_of(document: JsonObject) -> JsonObject:
    """The part that belongs to the game. Before Foundry 10 it was called `data`."""
    system = document.get("system", document.get("data"))
    return system if isinstance(system, dict) else {}


def items_of(actor: JsonObject) -> list[Item]:
    return [
        Item(
            id=text_at(item, "_id"),
            name=text_at(item, "name") or "Unnamed",
            type=text_at(item, "type"),
            system=system_of(item),
            document=item,
        )
        for item in members_at(actor, "items")
    ]


def is_of_another_system(actor: JsonObject, system_id: str) -> bool:
    return text_at(actor, "_stats.systemId", "flags.exportSource.system") not in ("", system_id)


def name_and_quantity(item: Item) -> str:
    quantity = text_at(item.system, "quantity", "quantity.value")
    return item.name if quantity in ("", "1") else f"{item.name} ({quantity})"


def without_html(markup: str) -> str:
    """Plain text, with one line for each paragraph."""
    text = _TAG.sub(_space_for, markup)
    return tidy_lines(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def tidy_lines(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return _SPACE_BEFORE_A_STOP.sub("", joined(lines, "\n"))


def _space_for(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in _LINE_TAGS:
        return "\n"
    return " " if name in _CELL_TAGS else ""
