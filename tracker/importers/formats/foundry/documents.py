"""What Foundry's actors have in common, whatever the game: items, and descriptions in HTML."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.importers import markup
from tracker.importers.d20.book_wording import joined
from tracker.importers.json_paths import members_at, text_at
from tracker.importers.json_values import JsonObject

# Parts of the patterns for enrichers, the markup that Foundry turns into links and rolls.
BRACKETED = r"(?:[^\[\]]++|\[[^\[\]]*+\])*+"
LABEL = r"(?:\{(?P<label>[^{}]*+)\})?"

_SPACE_BEFORE_A_STOP = re.compile(r" (?=[.,](?!\S))")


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


def written_out(html: str, enricher: re.Pattern[str], words: Callable[[re.Match[str]], str]) -> str:
    """A description as plain text, with a line for each paragraph and `words` for each enricher."""
    return _tidy_lines(enricher.sub(words, _tidy_lines(markup.without_html(html))))


def _tidy_lines(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return _SPACE_BEFORE_A_STOP.sub("", joined(lines, "\n"))
