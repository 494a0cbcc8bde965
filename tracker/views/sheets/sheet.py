"""One combatant's sheet, in its pack's layout. The same blocks are read, and typed into."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from attrs import evolve

from tracker.engine.game.game import Game
from tracker.engine.game.score import DAMAGE_TAKEN
from tracker.model.encounter import SHOWN_AS, Combatant, Record
from tracker.packs import layout
from tracker.packs.fields import Field, show_value
from tracker.text import capitalised, key_of, marked
from tracker.views.sheets import anatomy
from tracker.views.sheets.blocks import Actions, Block, Body, Cell, Figures, Limb, Table, TableLine

NAME = "name"  # The last part of the key of a record's name.
_USES = ("use", "action")  # A column that says which action a weapon is for.
_USE = Field("action", "text", "use")
_MOST_PIPS = 5


class Purpose(Enum):
    READ = auto()  # What is empty or idle is left out.
    MAKE = auto()  # What only a fight fills in is left out.
    EDIT = auto()


def key_in_a_record(field: str, record: str, column: str) -> str:
    return f"{field}.{record}.{column}"


class Sheet:
    """Made for one look at one combatant. `wanted` names rare fields that a form must show too."""

    def __init__(
        self,
        game: Game,
        who: Combatant,
        purpose: Purpose = Purpose.READ,
        wanted: Collection[str] = (),
        digits: Mapping[str, str] | None = None,
    ) -> None:
        """`digits` has the key that uses each weapon, by its name."""
        self._game, self._pack, self._who = game, game.pack, who
        self._purpose, self._wanted, self._digits = purpose, wanted, digits or {}
        self._is_read = purpose is Purpose.READ
        self._spelt = {key_of(key): key for key in who.sheet if key not in game.pack.sheet}

    def blocks(self, *parts: Sequence[layout.Placed]) -> list[Block]:
        """Of these parts of the layout."""
        found: list[Block] = []
        for placed in (placed for part in parts for placed in part):
            if (block := self._block(placed)) is not None and block not in found:
                found.append(block)
        return found

    def other_blocks(self) -> list[Block]:
        """Whatever the sheet holds that the layout knows nothing of."""
        others = [*self._misfit_cells(), *self._other_cells()]
        return [Figures(others)] if others else []

    def all_blocks(self) -> list[Block]:
        """In the order of a printed sheet."""
        parts = self._pack.layout
        return [*self.blocks(parts.figures, parts.defence, parts.offence), *self.other_blocks()]

    def cells(self, names: Iterable[str]) -> list[Cell]:
        """Those of these fields that suit the purpose."""
        return [self._cell(name) for name in names if self._is_shown(name)]

    def _block(self, placed: layout.Placed) -> Block | None:
        if isinstance(placed, layout.SideBySide):
            return Figures(cells) if (cells := self.cells(placed.fields)) else None
        if isinstance(placed, layout.Grid):
            return self._grid(placed)
        field = self._pack.sheet[placed.field]
        if self._is_read and field.name in self._game.sheets.shown_apart:
            return Actions()
        if self._is_a_misfit(field):
            return Figures([self._cell(field.name)])
        if isinstance(placed, layout.Body):
            return self._body(field)
        return self._table(field, placed.columns) if self._is_shown(field.name) else None

    # Single fields

    def _field(self, name: str) -> tuple[str, Field]:
        """With its key on this sheet, which has its own spelling of a free field."""
        if name in self._pack.sheet:
            return name, self._pack.sheet[name]
        return self._spelt.get(key_of(name), name), self._pack.layout.free[name]

    def _is_a_misfit(self, field: Field) -> bool:
        return field.name in self._who.sheet and not field.fits(self._who.sheet[field.name])

    def _is_shown(self, name: str) -> bool:
        key, field = self._field(name)
        held = self._who.sheet.get(key)
        is_idle = held is None or held == [] or held == field.default
        if not self._is_read:
            is_of_the_fight = field.passing or (
                name.startswith("max_") and name in self._pack.headline
            )
            is_unusual = field.rare or (is_of_the_fight and self._purpose is Purpose.MAKE)
            return field.in_the_form or not (is_unusual and is_idle) or name in self._wanted
        if self._who.marker or field.passing or (field.rare and field.default is not None):
            return not is_idle
        return not is_idle or held == field.default is not None or bool(self._implied(name))

    def _implied(self, name: str) -> str:
        return self._game.sheets.implied(self._who, name) if name in self._pack.sheet else ""

    def _cell(self, name: str) -> Cell:
        key, field = self._field(name)
        if (held := self._who.sheet.get(key)) is None:
            return Cell(key, field, implied=self._implied(name))
        return Cell(key, field, self._text(field, held))

    def _text(self, field: Field, value: Any) -> str:
        if not field.fits(value):
            return show_value(value)
        if self._is_read and value is False and field.default is None:
            return ""
        if self._is_read and field.pips and value in range(_MOST_PIPS + 1):
            return field.pips * int(value)
        return field.show(value)

    def _grid(self, grid: layout.Grid) -> Table | None:
        lines = [
            TableLine(Cell("", Field(label, "text"), label), [self._cell(name) for name in names])
            for label, names in grid.rows.items()
        ]
        if self._is_read:
            lines = [line for line in lines if any(cell.shown for cell in line.cells)]
        return Table("", grid.headings, lines) if lines else None

    def _other_cells(self) -> Iterator[Cell]:
        """The GM's own fields, and those of borrowed actions."""
        placed = {key_of(name) for name in self._pack.layout.free}
        shown_elsewhere = (DAMAGE_TAKEN,) if self._is_read else (SHOWN_AS,)
        for key in dict.fromkeys([*self._who.sheet, *self._wanted]):
            if key not in (*self._pack.sheet, *shown_elsewhere) and key_of(key) not in placed:
                value = self._who.sheet.get(key, "")
                yield _free_cell(key, value)

    def _misfit_cells(self) -> Iterator[Cell]:
        """Those that a sheet has no other place for while it is read."""
        for name in self._pack.headline if self._is_read else ():
            if self._is_a_misfit(self._pack.sheet[name]):
                yield self._cell(name)

    # Records

    def _table(self, field: Field, columns: Sequence[layout.Column]) -> Table | None:
        if not self._is_read:
            columns = [layout.Column((name,)) for column in columns for name in column.names]
        lines = [
            self._line(field, record, columns) for record in self._who.sheet.get(field.name, [])
        ]
        headings = [x.heading or _heading(_column(field, x.names[0])) for x in columns]
        if not self._is_read:
            lines.append(TableLine(_name_cell(field, "")))
            return Table(field.title, headings, lines)
        used = [n for n in range(len(columns)) if any(line.cells[n].shown for line in lines)]
        lines = [line._replace(cells=[line.cells[n] for n in used]) for line in lines]
        if not lines:
            return None
        return Table(field.title, [headings[n] for n in used], lines)

    def _line(self, field: Field, record: Record, columns: Sequence[layout.Column]) -> TableLine:
        name, filled = record[NAME], self._filled(field, record)
        cells = []
        for column in columns:
            first, *others = (self._record_cell(field, record, filled, x) for x in column.names)
            joined = "/".join(each.shown for each in (first, *others) if each.shown)
            cells.append(first._replace(text=joined) if others else first)
        is_gear = self._is_read and field.name == self._pack.gear
        sign = self._digits.get(name, "") if is_gear else ""
        return TableLine(_name_cell(field, name), cells, sign, is_gear and self._who.has_lost(name))

    def _filled(self, field: Field, record: Record) -> Record:
        usable = field.usable([record])[0]
        filled = self._game.sheets.filled_in(field.name, usable)
        if field.name != self._pack.gear or not self._pack.actions:
            return filled
        return dict.fromkeys(_USES, self._game.choices.action_for_gear(self._who, usable)) | filled

    def _record_cell(self, field: Field, record: Record, filled: Record, name: str) -> Cell:
        column = _column(field, name)
        key = "" if column is _USE else key_in_a_record(field.name, record[NAME], name)
        cell = Cell(key, column, label=f"{record[NAME]}: {column.title}")
        if name in record:
            return cell._replace(text=self._text(column, record[name]))
        if not column.applies_to(filled) or (column.passing and self._purpose is Purpose.MAKE):
            return Cell("", column)
        if name in filled:
            stand_in = bool(filled.get("stand_in")) and name not in _USES
            return cell._replace(implied=marked(self._text(column, filled[name]), stand_in))
        if column.default is None or (self._is_read and not column.stand_in):
            return cell
        return cell._replace(implied=marked(column.show(column.default), column.stand_in))

    def _body(self, field: Field) -> Body | None:
        held = {record[NAME]: record for record in self._who.sheet.get(field.name, [])}
        limbs = []
        for part in () if self._who.marker else self._game.sheets.body(self._who):
            record = held.get(part.name, {NAME: part.name})
            filled, columns = self._filled(field, record), () if self._is_read else field.columns
            cells = (self._record_cell(field, record, filled, each.name) for each in columns)
            limbs.append(Limb(*part, [cell for cell in cells if cell.key]))
        is_wanted = self._is_read or self._is_shown(field.name)
        return Body(anatomy.levels_of(limbs)) if limbs and is_wanted else None


def _free_cell(key: str, value: Any) -> Cell:
    """Records that no field of this game describes are only shown."""
    field, records = Field(key, "text"), Field(key, "records")
    if not (value and records.fits(value)):
        return Cell(key, field, show_value(value))
    names = dict.fromkeys(name for record in value for name in record if name != NAME)
    return Cell(
        "", field, evolve(records, columns=tuple(Field(x, "text") for x in names)).show(value)
    )


def _column(field: Field, name: str) -> Field:
    return next((column for column in field.columns if column.name == name), _USE)


def _heading(column: Field) -> str:
    return column.heading or capitalised(column.title)


def _name_cell(field: Field, name: str) -> Cell:
    of_a_name = Field(NAME, "text", field.title, means=field.means)
    return Cell(key_in_a_record(field.name, name, NAME), of_a_name, name)
