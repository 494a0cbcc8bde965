"""Reading one value as people and spreadsheets write it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker import limits
from tracker.dice.notation import parse
from tracker.errors import Refused, quoted
from tracker.importers import records, remarks
from tracker.packs.fields import Field, free_value, show_value
from tracker.text import MINUSES, is_number, printable, read_name, read_number, read_whole

_BLANKS = {"", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "null", "\\n", "-", "--", "?"}
_PARTY = {"party", "pc", "pcs", "player", "players", "player character"}
_TICKS = {"x", "✓", "✔", "☑", "wahr", "vrai", "verdadero", "t"}
_CROSSES = {"☐", "falsch", "faux", "falso", "f"}
_INVISIBLE = {0xA0: " ", 0x202F: " ", 0x2009: " ", 0x200B: None, 0xFEFF: None}
# Turns full-width characters, such as ７, and every kind of minus into ASCII.
_TO_ASCII = MINUSES | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}

# 1,234 and 1.234 may each be a whole number or a fraction.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}")
_FRACTION = re.compile(r"[+-]?[0-9]*(?P<mark>[.,])[0-9]+")
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9][0-9]{0,2}(?P<separator>[ '’.,])[0-9]{3}(?:(?P=separator)[0-9]{3})*)"
    r"(?:(?!(?P=separator))[.,](?P<decimals>[0-9]+))?"
)
_EXPONENT = re.compile(r"[+-]?[0-9]([.,][0-9]+)?e[+-]0?[0-9]", re.IGNORECASE)
_DICE = re.compile(r"[0-9]\s?d|d[0-9%]", re.IGNORECASE)
_CURRENT_OF_MAXIMUM = re.compile(r"(?P<current>[0-9]+) ?/ ?(?P<maximum>[0-9]+)")
_ESCAPED_STARTS = tuple(f"'{character}" for character in "+-=@0123456789")


class CellValue(NamedTuple):
    """What one cell says about a creature."""

    value: Any
    implied: dict[str, Any]  # Values for other fields, such as the hit dice in `7 (2d6)`.


def clean(text: str) -> str:
    """Remove padding, and the `="…"` or `'` that makes a spreadsheet treat a value as text."""
    if not text.isascii():
        text = text.translate(_INVISIBLE)
    text = text.strip()
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1].strip()
    return text[1:] if text.startswith(_ESCAPED_STARTS) else text


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return len(value) < 5 and value.casefold().translate(MINUSES) in _BLANKS
    return value is None or value == []


def find_decimal_mark(cells: Iterable[object]) -> str | None:
    """The mark that a table's plain fractions use: None if there are none, "" if they differ."""
    marks = set()
    for cell in cells:
        if isinstance(cell, str) and len(cell) < 20 and ("." in cell or "," in cell):
            text = cell.translate(MINUSES)
            fraction = _FRACTION.fullmatch(text)
            if fraction and not _AMBIGUOUS.fullmatch(text):
                marks.add(fraction["mark"])
    if not marks:
        return None
    return marks.pop() if len(marks) == 1 else ""


def _plain_number(text: str, decimal_mark: str) -> str:
    """`1 200,5` as `1200.5`. Text that is not a number is returned for the caller to refuse."""
    number = text.translate(_TO_ASCII)
    if found := _AMBIGUOUS.fullmatch(number):
        whole = number.replace(found["mark"], "")
        if not decimal_mark:
            raise Refused(
                f"{quoted(text)} could be {whole} or a fraction: "
                f"write {whole}, or {number}0 for the fraction"
            )
        return number.replace(decimal_mark, ".") if found["mark"] == decimal_mark else whole
    if found := _GROUPED.fullmatch(number):
        whole = found["whole"].replace(found["separator"], "")
        return f"{whole}.{found['decimals']}" if found["decimals"] else whole
    if _EXPONENT.fullmatch(number):
        return f"{float(number.replace(',', '.')):f}"
    return number.replace(",", ".") if _FRACTION.fullmatch(number) else number


def is_dice(value: object) -> bool:
    if not isinstance(value, str) or len(value) > limits.LINE:
        return False
    return bool(_DICE.search(value)) and Field(name="", kind="dice").accepts(value)


def read_dice(text: str) -> str:
    """Check dice that will be rolled later, and keep them close to how they were written."""
    parse(text)
    return "".join(text.translate(MINUSES).lower().split())


def read_free(value: object, decimal_mark: str) -> Any:
    """The value for a free field, which the sheet does not declare: a flag, a number or text."""
    if isinstance(value, bool):
        return value
    if isinstance(value, list):
        return printable(_list_as_text(value))
    text = _cell_text(value)
    if len(text) > 16 or not text[-1:].isdigit():
        return printable(text)
    try:
        number = _plain_number(text, decimal_mark if isinstance(value, str) else ".")
        if decimal_mark != "," and "," in text and "." not in text and "." in number:
            return text  # Unless the file has decimal commas, 1,2 is a list.
        if is_number(number) and not re.match(r"[+-]?0[0-9]", number):
            return read_number(number)
    except Refused:
        return printable(text)
    return free_value(text)


def read_cell(field: Field, value: object, decimal_mark: str) -> CellValue:
    if isinstance(value, list) and field.kind == "text":
        return CellValue(read_free(value, decimal_mark), implied={})
    if isinstance(value, list | dict):
        return CellValue(field.read(value), implied={})
    text = _cell_text(value)
    if field.kind != "text" and len(text) > limits.LINE:
        raise Refused(f"{quoted(text)} is longer than {limits.LINE:,} characters")
    if field.name == "count":
        return _read_remarked_count(text)
    if field.name == "side" and text.casefold() in _PARTY:
        return CellValue("party", implied={})
    if field.name in ("side", "group"):
        return CellValue(read_name(text), implied={})
    if field.kind in ("int", "number"):
        return _read_numeric(field, text, decimal_mark if isinstance(value, str) else ".")
    return CellValue(_read_non_numeric(field, text), implied={})


def _cell_text(value: object) -> str:
    if isinstance(value, float) and abs(value) <= limits.NUMBER:
        return show_value(value).translate(MINUSES)
    return show_value(value) if isinstance(value, bool) else str(value)


def _read_non_numeric(field: Field, text: str) -> Any:
    if field.kind in ("dice", "code"):
        text = text.translate(_TO_ASCII)
    match field.kind:
        case "code" if text.isdigit() and text not in ("0", "1", "2"):
            raise Refused(f"{quoted(text)} is not {field.wants}")
        case "dice" if (found := remarks.split_brackets(text)) and is_number(found.figure):
            text = found.remark
        case "flag" if text.casefold() in _TICKS | _CROSSES:
            return text.casefold() in _TICKS
        case "list":
            text = text.replace("\n", ";")
        case "records":
            return records.read(field, text)
    return field.read(text)


def _read_numeric(field: Field, text: str, decimal_mark: str) -> CellValue:
    """Read a figure. Words after it, as in `16, touch 12`, are kept as its remark."""
    text = text.translate(_TO_ASCII)
    try:
        return _read_figure(field, text, decimal_mark)
    except Refused:
        found = remarks.split(text, may_be_dice=field.rolled)
        # In a field of metres, the words of `30 ft` change what the figure means.
        if not found or (field.unit and _names_another_unit(found.remark, field.unit)):
            raise
    cell = _read_figure(field, found.figure, decimal_mark)
    remark = found.remark
    if bracket := remarks.leading_bracket(remark):
        if field.rolled and is_dice(bracket.figure):
            cell.implied["hit_dice"] = read_dice(bracket.figure)
            remark = bracket.remark
        elif not bracket.remark:
            remark = bracket.figure
    if remark:
        cell.implied[f"{field.name}_note"] = remark
    return cell


def _names_another_unit(remark: str, unit: str) -> bool:
    word = re.match(r"[^\W\d]+", remark)
    return word is not None and word.group() != unit


def _read_figure(field: Field, text: str, decimal_mark: str) -> CellValue:
    """Read `15 (leather)` or `30 m`, and for a rolled field also `7 (2d6)`, `2d6` or `5/12`."""
    implied: dict[str, Any] = {}
    if bracketed := remarks.split_brackets(text):
        text, remark = bracketed
        if field.rolled and _DICE.search(text) and is_number(remark):
            text, remark = remark, text
        if field.rolled and is_dice(remark):
            implied["hit_dice"] = read_dice(remark)
        else:
            implied[f"{field.name}_note"] = remark
    if field.rolled and _DICE.search(text):
        return CellValue(read_dice(text), implied)
    if field.rolled and (found := _CURRENT_OF_MAXIMUM.fullmatch(text)):
        text = found["current"]
        implied[f"max_{field.name}"] = read_whole(found["maximum"])
    text = re.sub(r"^([+−-]) ", r"\1", text)
    for unit in filter(None, ("%", field.unit)):
        text = text.removesuffix(unit).rstrip() or text
    return CellValue(field.read(_plain_number(text, decimal_mark)), implied)


def _read_remarked_count(text: str) -> CellValue:
    try:
        return CellValue(_read_count(text), implied={})
    except Refused:
        text = text.translate(_TO_ASCII)
        found = remarks.split_brackets(text) or remarks.split(text, may_be_dice=True)
        if not found:
            raise
    return CellValue(_read_count(found.figure), implied={"count_note": found.remark})


def _read_count(text: str) -> int | str:
    text = text.translate(_TO_ASCII).strip("xX× ") or text
    if _DICE.search(text):
        return read_dice(text)
    count = read_whole(re.sub(r",(0{1,2})$", r".\1", text))
    if not 0 <= count <= limits.COMBATANTS:
        raise Refused(f"a count is 0 to {limits.COMBATANTS:,}, not {count}")
    return count


def _list_as_text(items: list[Any]) -> str:
    """Records or a list, for a sheet that has no field for them."""
    if any(isinstance(item, dict) for item in items):
        rows = (item.values() if isinstance(item, dict) else [item] for item in items)
        return "; ".join(", ".join(map(show_value, row)) for row in rows)
    return show_value(items)
