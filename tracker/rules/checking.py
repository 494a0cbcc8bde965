"""Reading a pack's TOML tables key by key, noting every mistake instead of stopping at one."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from tracker import limits
from tracker.dice.notation import amount, parse
from tracker.errors import Refused, shown, unknown


def _number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= limits.NUMBER


def _list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _text(value: Any) -> bool:
    return isinstance(value, str)


def _whole(value: Any) -> bool:
    return _number(value) and type(value) is int


SHAPES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "text": ("text in quotes", _text),
    "int": ("a whole number", _whole),
    "count": ("a whole number above 0", lambda v: _whole(v) and v > 0),
    "number": ("a number", _number),
    "positive": ("a number above 0", lambda v: _number(v) and v > 0),
    "flag": ("true or false", lambda v: type(v) is bool),
    "dice": ('dice, such as "2d6+1"', lambda v: (_text(v) or _whole(v)) and bool(parse(str(v)))),
    "amount": ("a number or dice", lambda v: (_text(v) or _number(v)) and bool(amount(v))),
    "words": ("a list of texts", _list_of(_text)),
    "ints": ("a list of whole numbers", lambda v: bool(v) and _list_of(_whole)(v)),
    "numbers": ("a list of numbers", lambda v: bool(v) and _list_of(_number)(v)),
    "codes": (
        'a list of dice codes, such as ["5D", "4D"]',
        lambda v: bool(v) and _list_of(lambda code: _text(code) and parse(code).pool > 0)(v),
    ),
    "table": ("a table", lambda v: isinstance(v, dict)),
    "rows": ("a list of tables", lambda v: bool(v) and _list_of(lambda r: isinstance(r, dict))(v)),
    "any": ("a value", lambda v: True),
}


class BrokenPack(Refused):
    def __init__(self, where: str, mistakes: list[str]) -> None:
        self.mistakes = mistakes
        many = f"{len(mistakes)} mistakes:\n  " if len(mistakes) > 1 else ""
        super().__init__(f"{where}: {many}" + "\n  ".join(mistakes))


class Checker:
    def __init__(self) -> None:
        self.mistakes: list[str] = []

    def wrong(self, where: str, why: object) -> None:
        self.mistakes.append(f"{where}: {why}" if where else str(why))

    def read(self, data: object, where: str, shapes: Mapping[str, str]) -> dict[str, Any]:
        """The keys of `data` that are right. A shape that ends in `!` is required."""
        if not isinstance(data, dict):
            self.wrong(where, f"expected a table, not {shown(data)}")
            return {}
        right = {}
        for key, value in data.items():
            place = f"{where}.{key}" if where else key
            if key not in shapes:
                self.wrong(place, unknown("key", key, shapes))
            elif self.fits(value, place, shapes[key].rstrip("!")):
                right[key] = value
        for key, shape in shapes.items():
            if shape.endswith("!") and key not in data:
                self.wrong(where, f"the key '{key}' is missing")
        return right

    def fits(self, value: object, where: str, shape: str) -> bool:
        wanted, test = SHAPES[shape]
        try:
            if test(value):
                return True
            self.wrong(where, f"expected {wanted}, not {shown(value)}")
        except Refused as why:
            self.wrong(where, why)
        return False

    def among(self, name: str, where: str, what: str, known: Collection[str]) -> bool:
        if name not in known:
            self.wrong(where, unknown(what, name, known))
        return name in known

    def each(self, data: Mapping[str, Any], where: str) -> Iterator[tuple[str, Any, str]]:
        """The entries of a section, whose names must be usable at the prompt."""
        for name, value in data.items():
            if not name or not name.isprintable() or set(name) & set(" .:=,/\"'"):
                self.wrong(where, f"the name {shown(name)} must be one word, as in two_words")
            else:
                yield name, value, f"{where}.{name}"
