"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime, time
from functools import cached_property
from typing import Any, NamedTuple
from xml.parsers import expat

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.formats.tables import table, table_signs
from tracker.importers.roster_builder import NoCreatures, RosterBuilder
from tracker.text import figure

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_ROW = 2**20
_SAVE_AS = "save it as .xlsx or CSV"
_NO_RESULT = "a formula with no saved result: open the file in a spreadsheet and save it"
# The parts of a number format that are shown as they are written.
_LITERAL = re.compile(r'"[^"]*+"|[\\_*].')


def recognises(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read(data: bytes, builder: RosterBuilder) -> str:
    if data.startswith(_OLD_OFFICE):
        raise Refused(f"an old .xls file, or one with a password: {_SAVE_AS}, without one")
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _SheetLoader(_unpacked(data)).visible_sheets()
    except Refused:
        raise
    except Exception:  # openpyxl can raise any kind of error for a damaged part.
        raise Refused(f"a damaged workbook: open it and {_SAVE_AS}") from None

    headers = {
        title: header
        for title, rows in sheets.items()
        if (header := table.find_header(rows, builder.headings))
        and table_signs.is_of_creatures(rows, header)
    }
    if not headers:
        raise NoCreatures("no sheet has a header with a Name column, above creatures")
    # A list of spells or loot has names too, but none of the game's fields.
    chosen = [title for title, header in headers.items() if header.certain]
    chosen = chosen or [max(headers, key=lambda title: headers[title].rank[:2])]
    for title, rows in sheets.items():
        if title in chosen:
            table.read(rows, headers[title], builder, row_word=f"sheet {quoted(title)}, row")
        if len(sheets) > 1:
            builder.note("sheets read" if title in chosen else "sheets left out", title)
    return "Excel workbook"


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive uncompressed, so that no part can outgrow the size that it declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = source.infolist()
        if not any(part.filename.startswith("xl/") for part in parts):
            raise Refused(f"an archive, but no Excel workbook: {_SAVE_AS}")
        if sum(part.file_size for part in parts) > limits.UNPACKED_XLSX_BYTES:
            most = limits.UNPACKED_XLSX_BYTES // 2**20
            raise Refused(f"too large: a workbook unpacks to at most {most} MB")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with source.open(part) as file:
                content = file.read(part.file_size)
            if b"<!ENTITY" in content.replace(b"\0", b"") and "/media/" not in part.filename:
                raise Refused(f"the workbook declares XML entities: {_SAVE_AS}")
            if part.filename.endswith(".xml"):
                size_limits.check_values(content.count(b"<") - content.count(b"</"))
            target.writestr(part.filename, content)
    return copy


class _Merge(NamedTuple):
    """The leftmost column of some merged cells, whose value is in `first_row`."""

    column: int  # From 0.
    first_row: int
    last_row: int


def _hidden_rows_and_merges(sheet_xml: bytes) -> tuple[set[int], list[_Merge]]:
    """openpyxl's fast reader leaves these out."""
    from openpyxl.utils import range_boundaries

    hidden_rows: set[int] = set()
    merges: list[_Merge] = []
    row_number = 0

    def take_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row_number
        name = tag.rpartition(":")[2]
        if name == "row":
            row_number = int(float(attributes.get("r", row_number + 1)))
            if attributes.get("hidden") in ("1", "true"):
                hidden_rows.add(row_number)
        elif name == "mergeCell":
            left, top, _, bottom = range_boundaries(attributes["ref"])
            if left and top and bottom:
                merges.append(_Merge(column=left - 1, first_row=top, last_row=bottom))

    if b"hidden" in sheet_xml or b"mergeCell" in sheet_xml:
        parser = expat.ParserCreate()
        parser.StartElementHandler = take_element
        parser.Parse(sheet_xml, True)
    return hidden_rows, merges


class _SheetLoader:
    """Loads the cells of one workbook, and counts them against the limit for the whole file."""

    def __init__(self, archive: io.BytesIO) -> None:
        self._archive = archive
        self._cell_count = 0

    def visible_sheets(self) -> dict[str, list[table.Row]]:
        """The rows of each visible sheet that holds something, by its title."""
        sheets = {}
        for sheet in self._open(data_only=False).worksheets:
            if sheet.sheet_state == "visible" and (rows := self._filled_rows(sheet)):
                sheets[sheet.title] = rows
        return sheets

    def _open(self, data_only: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(self._archive, read_only=True, data_only=data_only, keep_links=False)

    def _filled_rows(self, sheet: Any) -> list[table.Row]:
        values: dict[int, list[object]] = {}
        formula_columns: dict[int, list[int]] = {}
        for number, cells in _rows(sheet):
            self._cell_count += len(cells) + 1
            size_limits.check_values(self._cell_count)
            if any(cell.value is not None for cell in cells):
                values[number] = [_value(cell) for cell in cells]
                size_limits.check_roster(len(values) - table.HEADER_SEARCH_ROWS)
                columns = [column for column, cell in enumerate(cells) if cell.data_type == "f"]
                if columns:
                    formula_columns[number] = columns
        faults: dict[int, str] = {}
        if formula_columns:
            for number, cells in _rows(self._results[sheet.title]):
                for column in formula_columns.get(number, ()):
                    cell = cells[column]
                    values[number][column] = _value(cell)
                    if cell.value is None and cell.data_type == "n":
                        faults.setdefault(number, f"cell {cell.coordinate}: {_NO_RESULT}")
        with sheet._get_source() as source:  # openpyxl has no public way to a sheet's XML.
            hidden_rows, merges = _hidden_rows_and_merges(source.read())
        self._fill_merged(values, merges)
        rows = (
            table.Row(number, cells, hidden=number in hidden_rows, fault=faults.get(number, ""))
            for number, cells in values.items()
        )
        return list(table.filled_rows(rows))

    def _fill_merged(self, values: dict[int, list[object]], merges: list[_Merge]) -> None:
        """Copy a merged cell's value down to each row that holds something of its own."""
        numbers = list(values)
        for merge in merges:
            top = values.get(merge.first_row, [])
            if merge.column >= len(top):
                continue
            start = bisect_right(numbers, merge.first_row)
            for number in numbers[start : bisect_right(numbers, merge.last_row)]:
                cells = values[number]
                missing = max(merge.column + 1 - len(cells), 0)
                self._cell_count += missing + 1
                size_limits.check_values(self._cell_count)
                cells.extend([""] * missing)
                cells[merge.column] = top[merge.column]

    @cached_property
    def _results(self) -> Any:
        # openpyxl gives either formulas or their results. Both are needed, since a formula with
        # no saved result looks like an empty cell.
        return self._open(data_only=True)


def _rows(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # Some programs declare them wrongly.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise Refused(f"too large: a sheet has at most {_LAST_ROW:,} rows")
        yield number, cells


def _percentage(value: float, number_format: str) -> str:
    """The format `0%` shows 0.45 as 45%, while `0"%"` only puts the sign after the number."""
    if "%" in _LITERAL.sub("", number_format[:255]):
        value *= 100
    return f"{figure(round(value, 6))}%"


def _value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if type(value) in (int, float):
        return _percentage(value, cell.number_format) if "%" in cell.number_format else value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"  # As the same sheet saved as CSV has it.
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n")
