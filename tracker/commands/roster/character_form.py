"""A game's sheet as a form to fill in. Only the name is needed."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from tracker.errors import Refused
from tracker.model.encounter import PARTY
from tracker.model.request import Request
from tracker.packs.fields import Field
from tracker.packs.pack import Pack
from tracker.text import is_number, read_name


class Blank(NamedTuple):
    """One thing to type. A record has one for its name, and one for each column."""

    key: str
    label: str
    hint: str


@frozen
class CharacterForm:
    pack: Pack
    values: Mapping[str, str] = Factory(lambda: {"side": PARTY})  # By the key of the blank.

    def _fields(self) -> list[Field]:
        """Hit points come first, and weapons before any other records."""
        pack = self.pack
        kept_by_play = (f"max_{pack.health}", f"temp_{pack.health}")
        usual = (x for x in pack.sheet.values() if x.in_the_form or not (x.passing or x.rare))
        fields = (field for field in usual if field.name not in kept_by_play)
        return sorted(
            fields, key=lambda f: (f.kind == "records", f.name not in (pack.health, pack.gear))
        )

    def blanks(self) -> list[Blank]:
        found = [
            Blank("name", "Name", "all else is optional"),
            Blank("side", "Side", "party, or foes"),
        ]
        for field in self._fields():
            if field.kind == "records":
                found += self._blanks_of_records(field)
            else:
                found.append(Blank(field.name, field.title, _hint(field)))
        return [*found, Blank("notes", "Notes", "for you alone")]

    def _blanks_of_records(self, field: Field) -> Iterator[Blank]:
        """Those that have a name, and then a blank for one more."""
        known = self.pack.tables[field.table].names if field.table else ()
        such_as = f", such as {', '.join(known[:3])}" if known else ""
        for number in count(1):
            key = f"{field.name} {number}"
            hint = f"{'its' if number == 1 else 'another'} name{such_as}; or none"
            yield Blank(key, f"{field.title} {number}", hint)
            if not self.values.get(key):
                return
            for column in (each for each in field.columns if not each.rare):
                yield Blank(f"{key} {column.name}", f"  {column.title}", _hint(column))

    def filled(self, key: str, text: str) -> "CharacterForm":
        if " " in key and ("," in text or ";" in text):
            raise Refused("this takes no comma or semicolon: each part has a field of its own")
        if key == "side" and is_number(text):
            raise Refused("this is the side, party or foes: Enter keeps it, and figures come next")
        return evolve(self, values={**self.values, key: text})

    def request(self) -> Request:
        texts = {key: self.values.get(key, "") for key in ("side", "notes")}
        for field in self._fields():
            typed = self.values.get(field.name, "")
            texts[field.name] = self._records(field) if field.kind == "records" else typed
        creature = {"name": read_name(self.values.get("name", ""))}
        fields = [[key, text] for key, text in texts.items() if text]
        return Request("add", {"creature": creature, "fields": fields})

    def _records(self, field: Field) -> str:
        records = []
        for number in count(1):
            key = f"{field.name} {number}"
            if not self.values.get(key):
                break
            columns = (self.values.get(f"{key} {column.name}", "") for column in field.columns)
            records.append(", ".join([self.values[key], *columns]))
        return "; ".join(records)


def _hint(field: Field) -> str:
    usual = "" if field.default is None else f"; usually {field.show(field.default)}"
    return field.wants + usual
