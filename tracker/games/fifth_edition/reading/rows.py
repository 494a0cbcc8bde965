"""A spell or a feature as data: a row of the pack's table, or a record on a sheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.facade import Dice, Refused, Table, Term, key_of, parse, quoted, unknown

_NAMED_FIGURE = re.compile(r"\{(\w+)\}")
_MOST_REMEMBERED = 512
# Those that may stand within another key's table, which the pack's `columns` do not reach.
_KEYS = frozenset(
    """
    name takes helps self only spares targets more_targets harder_on eased willing
    most_damage_to says rolls attack save dc half dice damage per_slot kinds times push contest
    resisted_by heals temporary cures ends_one does n n_per_slot duration concentration cost
    restores uses reset condition also rules note until lasts repeats repeats_with repeats_at
    best_of worsens_to to_rolls to_defence speed resist immune vulnerable max_hp ongoing count
    others if_saved on_caster options creature creatures keeps gives text rest area range
    """.split()  # noqa: SIM905
)


class Row:
    """Its keys as they are written. Each is checked as it is read, since a GM may have written it.

    It never changes, and is known by its identity, so that what is made of it can be kept.
    """

    def __init__(self, keys: Mapping[str, Any]) -> None:
        self.keys = keys

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    @property
    def name(self) -> str:
        return self.text("name")

    def under(self, other: "Row") -> "Row":
        """With the other's keys in place of its own, but for its name."""
        return Row({**self.keys, **other.keys, "name": self.name})

    def _wrong(self, key: str, expected: str) -> Refused:
        return Refused(f"{key}: expected {expected}, not {quoted(self.keys[key])}")

    def text(self, key: str, default: str = "") -> str:
        if type(value := self.keys.get(key, default)) not in (str, int):
            raise self._wrong(key, "text")
        return str(value)

    def whole(self, key: str, default: int = 0) -> int:
        if type(value := self.keys.get(key, default)) is not int:
            raise self._wrong(key, "a whole number")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        if not isinstance(value := self.keys.get(key, default), bool):
            raise self._wrong(key, "true or false")
        return value

    def words(self, key: str, separators: str = ",;") -> tuple[str, ...]:
        """A list, or one text with separators between."""
        value = self.keys.get(key, [])
        items = re.split(f"[{separators}]", value) if isinstance(value, str) else value
        if not (isinstance(items, list) and all(isinstance(each, str) for each in items)):
            raise self._wrong(key, "a list of texts")
        return tuple(filter(None, map(str.strip, items)))

    def row(self, key: str) -> "Row":
        return self._inner(key, self.keys.get(key, {}))

    def rows(self, key: str) -> list["Row"]:
        if not isinstance(value := self.keys.get(key, []), list):
            raise self._wrong(key, "a list of tables")
        return [self._inner(key, each) for each in value]

    def by_level(self, key: str) -> dict[int, "Row"]:
        value = self.keys.get(key, {})
        if not (isinstance(value, dict) and all(level.isdecimal() for level in value)):
            raise self._wrong(key, "a table for each level")
        return {int(level): self._inner(key, each) for level, each in value.items()}

    def _inner(self, key: str, value: object) -> "Row":
        if not isinstance(value, dict):
            raise self._wrong(key, "a table")
        if strays := sorted(value.keys() - _KEYS):
            raise Refused(f"{key}: {unknown('key', strays[0], sorted(_KEYS))}")
        return Row(value)


# Tables and a sheet's lists never change in place, so they are known by their ids.
_remembered: dict[int, tuple[object, dict[str, Row]]] = {}


def by_name(source: Table | Sequence[Mapping[str, Any]]) -> dict[str, Row]:
    """The rows of a table, or of a sheet's records, by `key_of` their names."""
    if (found := _remembered.get(id(source))) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        written = [row.data for row in source.rows] if isinstance(source, Table) else source
        rows = {key_of(str(each.get("name", ""))): Row(each) for each in written}
        found = _remembered[id(source)] = source, rows
    return found[1]


class Figures(NamedTuple):
    """What the names in a row's braces stand for. None is a figure that the sheet lacks."""

    dc: int | None = None
    attack: int | None = None
    mod: int | None = None  # Of the score that it goes by.
    level: int = 0  # In the class, or as a caster.
    slot: int = 0
    above: int = 0  # By how much the slot passes the spell's level.
    rounds: int = 0  # For how many of its caster's turns the spell has lasted.
    others: tuple[tuple[str, str], ...] = ()


def merged(dice: Dice) -> Dice:
    """`3d8+1d8` as `4d8`."""
    if not all(term.is_plain for term in dice.terms):
        return dice
    numbers: Counter[Term] = Counter()
    for term in dice.terms:
        numbers[term._replace(number=1)] += term.number
    return Dice(tuple(one._replace(number=number) for one, number in numbers.items()), dice.bonus)


class Filling:
    """Puts figures into the texts of one row, and notes those that are not known."""

    def __init__(self, row: Row, figures: Figures) -> None:
        number = row.whole("n") + row.whole("n_per_slot") * figures.above
        own = {"dc": row.whole("dc")} if "dc" in row else {}
        fivefold = {"five_a_mod": figures.mod and 5 * figures.mod}
        self._figures = {
            **figures._asdict(),
            **dict(figures.others),
            "n": number,
            **fivefold,
            **own,
        }
        self.wants: set[str] = set()

    def figure(self, name: str) -> str:
        if name not in self._figures or name == "others":
            raise Refused(unknown("figure", name, self._figures.keys() - {"others"}))
        if self._figures[name] is None:
            self.wants.add(name)
        return str(self._figures[name] or 0)

    def text(self, written: str) -> str:
        return _NAMED_FIGURE.sub(lambda found: self.figure(found[1]), written)

    def texts(self, written: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.text, written))

    def dice(self, written: str) -> Dice:
        """A count of no dice, as in `0d6`, adds nothing."""
        text = re.sub(r"\b0d[0-9]+", "0", self.text(written).replace(" ", "").replace("+-", "-"))
        return merged(parse(text))

    def whole(self, written: str) -> int:
        if (dice := self.dice(written or "0")).terms:
            raise Refused(f"expected a whole number, not {quoted(written)}")
        return int(dice.bonus)
