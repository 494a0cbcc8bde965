"""The shapes that a value in a TOML file may be asked to have, such as "int" or "dice"."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tracker import limits
from tracker.dice import formula
from tracker.dice.formula import Formula
from tracker.dice.notation import amount, parse
from tracker.errors import Refused
from tracker.text import Number, read_name


class Shape(NamedTuple):
    description: str  # Follows "expected" in a message.
    test: Callable[[Any], bool]  # May raise Refused instead, to give a more exact reason.


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_name(value: Any) -> bool:
    return _is_text(value) and read_name(value) == value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= limits.NUMBER


def _is_whole(value: Any) -> bool:
    return _is_number(value) and type(value) is int


def _is_dice(value: Any) -> bool:
    return (_is_text(value) or _is_whole(value)) and bool(parse(str(value)))


def _is_amount(value: Any) -> bool:
    return (_is_text(value) or _is_number(value)) and bool(amount(value))


def formula_of(value: str | Number) -> Formula:
    """Plain dice, such as `2d6+3`, are one value, and so one line of a stack."""
    if not isinstance(value, str):
        return formula.of_number(value)
    with suppress(Refused):
        return Formula(value, value=parse(value))
    return formula.read(value)


def _is_formula(value: Any) -> bool:
    return (_is_text(value) or _is_number(value)) and bool(formula_of(value))


def _is_dice_code(value: Any) -> bool:
    return _is_text(value) and parse(value).pool > 0


def _is_table(value: Any) -> bool:
    return isinstance(value, dict)


def _is_plain_data(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_is_plain_data, value.values()))
    if isinstance(value, list):
        return all(map(_is_plain_data, value))
    return isinstance(value, str | bool) or _is_number(value)


def _list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _nonempty_list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and len(value) > 0 and all(map(test, value))


SHAPES = {
    "text": Shape("text in quotes", _is_text),
    "name": Shape("a name, on one line", _is_name),
    "int": Shape("a whole number", _is_whole),
    "count": Shape("a whole number above 0", lambda value: _is_whole(value) and value > 0),
    "number": Shape("a number", _is_number),
    "positive": Shape(
        "a number of 0.001 or more", lambda value: _is_number(value) and value >= 0.001
    ),
    "flag": Shape("true or false", lambda value: type(value) is bool),
    "dice": Shape('dice, such as "2d6+1"', _is_dice),
    "amount": Shape("a number or dice", _is_amount),
    "formula": Shape('a number, dice or a formula, such as "d6 + str / 2"', _is_formula),
    "words": Shape("a list of texts", _list_of(_is_text)),
    "ints": Shape("a list of whole numbers", _nonempty_list_of(_is_whole)),
    "numbers": Shape("a list of numbers", _nonempty_list_of(_is_number)),
    "codes": Shape('a list of dice codes, such as ["5D", "4D"]', _nonempty_list_of(_is_dice_code)),
    "table": Shape("a table", _is_table),
    "rows": Shape("a list of tables", _nonempty_list_of(_is_table)),
    "any": Shape("text, a number, true or false, or a list or table of those", _is_plain_data),
}


def is_list_of_tables(value: object) -> bool:
    """Unlike the shape "rows", this takes an empty list."""
    return isinstance(value, list) and all(map(_is_table, value))
