"""The weapons, and other records, that a form can fill in from their names."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Record
from tracker.packs.fields import Field
from tracker.text import key_of

_AN_EXAMPLE = "an example, not the book's"


class Known(NamedTuple):
    record: Record
    note: str = ""  # Its figures, and where they come from.
    is_an_example: bool = False  # Of a bundled creature: only its whole name picks it.

    @property
    def name(self) -> str:
        return str(self.record["name"])


def for_a_sheet(scope: Scope, who: Combatant, field: Field) -> list[Known]:
    """The game's own list comes first. What the sheet has already is left out."""
    found = {key_of(each["name"]): None for each in scope.game.pack.value(who, field.name) or []}
    known = []
    for record, source in _records(scope, who, field):
        if key_of(record["name"]) not in found:
            found[key_of(record["name"])] = None
            gist = field.gist(scope.game.sheets.filled_in(field.name, record))
            known.append(
                Known(record, "; ".join(filter(None, (gist, source))), source == _AN_EXAMPLE)
            )
    return known


def _records(scope: Scope, who: Combatant, field: Field) -> Iterator[tuple[Record, str]]:
    pack = scope.game.pack
    yield from ((record, "") for record in scope.game.sheets.known_records(who, field.name))
    if field.name != pack.gear:
        return
    for other in scope.encounter.combatants:
        if not (other.origin and other.origin.bundled):
            yield from ((x, f"as {other.name} has it") for x in pack.value(other, field.name) or [])
    for entry in sorted(scope.library.items.values(), key=lambda entry: entry.path is None):
        source = f"as {entry.name} has it" if entry.path else _AN_EXAMPLE
        with suppress(Refused):
            yield from ((record, source) for record in field.read(entry.data.get(field.name, [])))
