"""A field of a sheet, or a key of an action: what it holds, and how it is typed and shown."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, get_args

from attrs import frozen

from tracker.dice.formula import Formula
from tracker.dice.notation import Term, parse
from tracker.errors import Refused, quoted, unknown
from tracker.text import (
    Number,
    figure,
    is_number,
    key_of,
    printable,
    read_choice,
    read_flag,
    read_name,
    read_number,
    read_whole,
    signed,
)

FieldKind = Literal["int", "number", "dice", "code", "text", "flag", "choice", "list", "records"]
KINDS: tuple[FieldKind, ...] = get_args(FieldKind)


@frozen
class Field:
    """The description of one value: its kind, its limits, and how it is typed and shown.

    It never holds the value itself. The pack loader makes one for each field of the sheet and each
    key of an action, and those live as long as their Pack. Other code makes its own to read a
    value that no pack declares.
    """

    name: str
    kind: FieldKind = "int"
    label: str = ""
    default: Any = None
    choices: tuple[str, ...] = ()
    min: Number | None = None
    max: Number | None = None
    aliases: tuple[str, ...] = ()
    columns: tuple["Field", ...] = ()  # For records: what each holds besides its name.
    signed: bool = False  # Shown with a sign, as in +2.
    rolled: bool = False  # A new combatant may have dice here, which are rolled for each copy.
    passing: bool = False  # Lasts for one fight, and is not written back to the library.
    stand_in: bool = False  # The default is a placeholder, not a figure from the game's book.
    rare: bool = False  # The form for a character leaves it out, and so does a sheet that lacks it.
    in_the_form: bool = False  # The form asks for it, though it is rare.
    of_damage: bool = False  # It holds a kind of damage, so its choices are the pack's kinds.
    table: str = ""  # The table whose rows are the choices, or the records open to everyone.
    letter: str = ""  # An action's key: its letter in the builder.
    field: str = ""  # An action's key: the sheet field that fills it.
    formula: Formula | None = None  # An action's key: what it is, unless the GM gives it.
    unit: str = ""
    plus: str = ""  # A word that may stand before a dice code, as in `STR+1D`. Its game reads it.
    zero: str = ""  # A word that stands for 0, such as "contact" for a fuse.
    heading: str = ""  # For a column: a shorter label, to stand above it.
    means: str = ""  # What it is, in a few words.
    notes: tuple[tuple[str, str], ...] = ()  # What some of its choices are worth, and mean.
    only: tuple[tuple[str, tuple[Any, ...]], ...] = ()  # For a column: what other cells must hold.
    pips: str = ""  # A small number is shown as so many of these, such as stars.

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ")

    def read(self, value: object) -> Any:
        """The stored form of something typed, or of a value from a file."""
        if self.kind == "records":
            return self._read_records(value)
        if self.kind == "list":
            return self._read_list(value)
        return self._read_single(value)

    def _read_records(self, value: object) -> list[dict[str, Any]]:
        """Where two records have the same name, the later one replaces the earlier."""
        items = value if isinstance(value, list) else str(value).split(";")
        records = [self.record(item) for item in items if item not in ("", " ")]
        by_name = {record["name"].casefold(): record for record in records}
        return list(by_name.values())

    def _read_list(self, value: object) -> list[str]:
        items = value if isinstance(value, list) else str(value).replace(";", ",").split(",")
        words = [_as_text(item) for item in items if str(item).strip()]
        if self.choices:
            return [read_choice(self.title, word.strip(), self.choices) for word in words]
        return [read_name(word) for word in words]

    def _read_single(self, value: object) -> Any:
        text = _as_text(value).strip()
        if self.zero and text.casefold() == self.zero:
            text = "0"
        match self.kind:
            case "int":
                return self._within_bounds(read_whole(text))
            case "number":
                return self._within_bounds(read_number(text))
            case "dice":
                return str(parse(text).plain)
            case "code":
                return self._read_code(text)
            case "flag":
                return read_flag(text)
            case "choice":
                return read_choice(self.title, text, self.choices)
        return printable(text)

    def _read_code(self, text: str) -> str:
        head, _, rest = text.partition("+")
        if not self.plus or head.strip().casefold() != self.plus.casefold():
            return _read_dice_code(text)
        return f"{self.plus}+{_read_dice_code(rest)}" if "+" in text else self.plus

    def record(self, item: object) -> dict[str, Any]:
        """One record: a table, `Scimitar +4 1d6+2`, or `Great axe, +5, 1d12`."""
        if not isinstance(item, dict):
            item = self._split_record(_as_text(item))
        if "name" not in item:
            raise Refused(f"each of {self.title} needs a name")
        record: dict[str, Any] = {"name": read_name(_as_text(item["name"]))}
        for key, value in item.items():
            if key != "name" and value != "":
                column = self.column(key)
                record[column.name] = column.read(value)
        return record

    def column(self, name: str) -> "Field":
        if column := find_field(self.columns, name):
            return column
        raise Refused(unknown(f"column of {self.title}", name, (c.name for c in self.columns)))

    @property
    def _record_keys(self) -> list[str]:
        return ["name", *(column.name for column in self.columns)]

    def _split_record(self, text: str) -> dict[str, str]:
        """The text of each column in a typed record."""
        if "," not in text:
            return self._split_at_spaces(text)
        return self._match_in_order(text, [part.strip() for part in text.split(",")])

    def _split_at_spaces(self, text: str) -> dict[str, str]:
        """The name takes one word after another, until the rest can be read as columns."""
        words = text.split()
        while len(words) > 1:
            name, next_word, *later_words = words
            columns = self._match_by_kind([next_word, *later_words])
            if columns is not None:
                return {"name": name, **columns}
            if next_word[0] in "+-−0123456789":
                break  # This is a mistyped figure. Reading it as a column will say what is wrong.
            words = [f"{name} {next_word}", *later_words]
        return self._match_in_order(text, words)

    def _match_in_order(self, text: str, parts: list[str]) -> dict[str, str]:
        keys = self._record_keys
        if len(parts) > len(keys):
            raise Refused(f"{quoted(text)} has more parts than {', '.join(keys)}")
        return dict(zip(keys, parts, strict=False))

    def _match_by_kind(self, words: list[str]) -> dict[str, str] | None:
        """Put each word in the next column that takes it. None if a word is left over."""
        matched: dict[str, str] = {}
        remaining_columns = iter(self.columns)
        for word in words:
            for column in remaining_columns:
                if (column.kind == "text" or column.rare) and not matched:
                    continue  # Free text straight after the name is part of the name.
                if column._takes_word(word):
                    matched[column.name] = word
                    break
            else:
                return None
        return matched

    def _takes_word(self, word: str) -> bool:
        if self.choices:
            return word in self.choices
        is_a_stray_bonus = bool(self.unit) and word.startswith("+")  # No length has a sign.
        return self.accepts(word) and not is_a_stray_bonus

    def accepts(self, value: object) -> bool:
        """Whether `read` would take it."""
        try:
            self.read(value)
        except Refused:
            return False
        return True

    def fits(self, value: object) -> bool:
        """Whether a stored value is of this field's kind. It may be outside min and max."""
        match self.kind:
            case "int":
                return type(value) is int
            case "number":
                return type(value) in (int, float)
            case "flag":
                return type(value) is bool
            case "choice":
                return value in self.choices
            case "dice" | "code":
                return type(value) in (str, int) and _are_dice(
                    self.kind, self.plus, self.zero, value
                )
            case "list" if isinstance(value, str):  # As it was typed, before a pack declared it.
                return self.accepts(value)
            case "list":
                return isinstance(value, list) and all(isinstance(item, str) for item in value)
            case "records":
                return isinstance(value, list) and all(map(_is_a_record, value))
        return isinstance(value, str)

    def misfit_columns(self, record: Mapping[str, Any]) -> list["Field"]:
        return [c for c in self.columns if c.name in record and not c.fits(record[c.name])]

    def usable(self, value: Any) -> Any:
        """A stored value for rules to read. None if it does not fit; a misfit cell is left out."""
        if value is None or not self.fits(value):
            return None
        if self.kind == "list" and isinstance(value, str):
            return self._read_list(value)
        if self.kind != "records" or not any(map(self.misfit_columns, value)):
            return value
        unfit = [{column.name for column in self.misfit_columns(record)} for record in value]
        return [
            {key: cell for key, cell in record.items() if key not in names}
            for record, names in zip(value, unfit, strict=True)
        ]

    @property
    def wants(self) -> str:
        """What belongs here, for a message or a hint."""
        return {
            "int": "a whole number",
            "number": "a number",
            "dice": "dice, such as 2d6+1",
            "code": "a dice code, such as 4D+2",
            "flag": "yes or no",
            "choice": "one of " + ", ".join(self.choices),
            "list": "a list, with commas between",
            "records": ", ".join(self._record_keys) + "; the next one …",
        }.get(self.kind, "text")

    def show(self, value: object) -> str:
        """A stored value as text, to be read."""
        if self.kind == "records" and self.fits(value) and isinstance(value, list):
            return "; ".join(map(self.show_record, value))
        if self.signed and isinstance(value, int | float):
            return signed(value) if value else "+0"
        if self.kind == "code" and str(value) in ("1", "2"):  # Pips alone would be read as dice.
            return f"+{value}"
        return show_value(value)

    def as_typed(self, value: object) -> str:
        """A stored value in a form that `read` accepts, for a file that has it so."""
        if not (self.kind == "records" and self.fits(value) and isinstance(value, list)):
            return self.show(value)
        rows = ([x["name"], *(c.show(x.get(c.name, "")) for c in self.columns)] for x in value)
        return "; ".join(", ".join(row).rstrip(", ") for row in rows)

    def show_record(self, record: Mapping[str, Any]) -> str:
        gist = self.gist(record)
        return f"{record['name']} ({gist})" if gist else str(record["name"])

    def gist(self, record: Mapping[str, Any]) -> str:
        """A record's cells in a line, with a label before each that does not explain itself."""
        said = []
        for column in (column for column in self.columns if column.name in record):
            value = record[column.name]
            if column.kind == "flag":
                said.append(column.title if value else "")
            elif column.kind == "choice":
                said.append(column.show(value))
            else:
                said.append(f"{column.title} {column.show(value)}")
        return ", ".join(filter(None, said))

    def applies_to(self, record: Mapping[str, Any]) -> bool:
        """Whether this column means anything there, as a parry bonus does not for a bow."""
        return all(name not in record or record[name] in values for name, values in self.only)

    def _within_bounds(self, value: Number) -> Number:
        if self.min is not None and value < self.min:
            raise Refused(f"{self.title} is at least {figure(self.min)}, not {figure(value)}")
        if self.max is not None and value > self.max:
            raise Refused(f"{self.title} is at most {figure(self.max)}, not {figure(value)}")
        return value


def find_field(fields: Iterable[Field], name: str) -> Field | None:
    """The field that has this name, label or alias, in any spelling."""
    key = key_of(name)
    candidates = list(fields)
    for field in candidates:
        if key_of(field.name) == key:
            return field
    for field in candidates:
        if key in map(key_of, (field.title, *field.aliases)):
            return field
    return None


def free_value(text: str) -> str | Number:
    """The value of a field that no pack declares. Text such as `007` must not become 7."""
    if is_number(text) and len(text) < 10:
        number = read_number(text)
        if str(number) == text.lstrip("+"):
            return number
    return printable(text)


def show_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return figure(value)
    if isinstance(value, list):
        is_nested = any(isinstance(item, dict | list) for item in value)
        separator = "; " if is_nested else ", "
        return separator.join(map(show_value, value))
    if isinstance(value, dict):
        return " ".join(map(show_value, value.values()))
    return str(value)


def _is_a_record(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("name"), str)


def _as_text(value: object) -> str:
    if isinstance(value, list | dict):
        raise Refused(f"expected one value, not {quoted(value)}")
    if isinstance(value, str):
        return value
    return show_value(value).replace("−", "-")


def _read_dice_code(text: str) -> str:
    dice = parse(text)
    count = sum(term.number * term.sign for term in dice.terms)
    if count < 0 or not all(map(_is_ordinary_d6, dice.terms)):
        raise Refused(f"{quoted(text)} is not a dice code, such as 4D+2")
    return str((parse(f"{count}D") + dice.bonus).plain)


def _is_ordinary_d6(term: Term) -> bool:
    return term.sides == 6 and term.is_plain


@lru_cache(maxsize=256)  # The same few dice are checked whenever a sheet is shown.
def _are_dice(kind: FieldKind, plus: str, zero: str, value: object) -> bool:
    return Field("", kind, plus=plus, zero=zero).accepts(value)
