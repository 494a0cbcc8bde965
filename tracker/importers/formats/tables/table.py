"""Rows under a header, from a text file or a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.cells import clean, find_decimal_mark, is_blank
from tracker.importers.d20.class_values import names_classes
from tracker.importers.formats.tables import d20_columns
from tracker.importers.formats.tables.challenge_dates import challenge_from_date
from tracker.importers.headings import ANY_NAME_HEADINGS, HeadingMatcher, english_key, heading_key
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.size_limits import clipped
from tracker.text import is_number

HEADER_SEARCH_ROWS = 30  # The header must be among this many filled rows at the top.
_NEAR_THE_TOP = 5  # Lines, which leave room for a title.
_CODE = re.compile(r"\b[0-9]+D\b", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=:+ ]*")
_UNTICKED = ("false", "no", "0")
_SKILL = re.compile(
    r"(?P<name>[^\W\d][^,;\n]{0,60}?):? (?P<code>[0-9]{1,2}D(?: ?\+ ?[12])?)\.?", re.I
)


class Row(NamedTuple):
    number: int  # Its line in a text file, or its row in a sheet.
    cells: Sequence[object]
    hidden: bool = False
    fault: str = ""  # Why its cells could not be read.


class Header(NamedTuple):
    """A row that could be a table's header. `find_header` picks one for `read` to use."""

    row_number: int
    name_column: int
    has_name_heading: bool  # False if the first column stands in for a Name column.
    known_columns: int  # The columns that match a field, and one that is headed Name.
    width: int

    @property
    def certain(self) -> bool:
        return self.has_name_heading and self.known_columns > 1

    @property
    def is_plain_to_see(self) -> bool:
        """It stands at the top and has several known columns, whatever heads the names."""
        return self.row_number <= _NEAR_THE_TOP and self.known_columns > 2

    @property
    def rank(self) -> tuple[int, bool, int]:
        """A sort key that is greater for the likelier header."""
        return self.known_columns, self.has_name_heading, self.width


def filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that hold something, with their cells cleaned and trailing empty ones removed."""
    for row in rows:
        if row.fault:
            yield row
        elif any(row.cells):
            cells = [clean(cell) if isinstance(cell, str) else cell for cell in row.cells]
            while cells and cells[-1] == "":
                cells.pop()
            if len(cells) > limits.COLUMNS:
                raise Refused(f"too large: a table has at most {limits.COLUMNS:,} columns")
            if cells:
                yield row._replace(cells=cells)


def find_header(rows: Iterable[Row], headings: HeadingMatcher) -> Header | None:
    found = (_as_header(row, headings) for row in islice(rows, HEADER_SEARCH_ROWS))
    return max(filter(None, found), key=lambda header: header.rank, default=None)


def _as_header(row: Row, headings: HeadingMatcher) -> Header | None:
    texts = {column: str(cell) for column, cell in enumerate(row.cells) if cell != ""}
    if any(_CODE.search(text[:200]) for text in texts.values()):
        return None
    known = {column for column, text in texts.items() if headings.column_target(text).field}
    name_column = _name_column(texts)
    has_name_heading = name_column is not None
    if name_column is not None:
        known.add(name_column)
    elif known and min(texts) not in known and not any(map(is_number, texts.values())):
        name_column = min(texts)
    else:
        return None
    return Header(row.number, name_column, has_name_heading, len(known), width=len(texts))


def _name_column(texts: dict[int, str]) -> int | None:
    first_column_of = {heading_key(text): column for column, text in reversed(texts.items())}
    return next((first_column_of[key] for key in ANY_NAME_HEADINGS if key in first_column_of), None)


def read(
    rows: Iterable[Row],
    header: Header,
    builder: RosterBuilder,
    *,
    row_word: str,
    usual_decimal_mark: str = "",
) -> None:
    """Add a creature for each row. Messages call a row `row_word`, such as "line"."""
    from_header = (row for row in rows if row.number >= header.row_number)
    header_row = next(from_header)
    if header_row.fault:
        raise Refused(f"{row_word} {header.row_number}: {header_row.fault}")
    titles = [" ".join(str(cell).split()) for cell in header_row.cells]
    body: list[Row] = []
    for row in from_header:
        body.append(row)
        size_limits.check_roster(len(builder.creatures) + len(body))
    numbers = (is_number(str(cell_at(row, header.name_column))) for row in body)
    if not header.has_name_heading and 2 * sum(numbers) > len(body):
        raise Refused(f"{row_word} {header.row_number}: no column is headed Name")
    mark = find_decimal_mark(chain.from_iterable(row.cells for row in body))
    builder.decimal_mark = usual_decimal_mark if mark is None else mark

    reader = _RowReader(header, titles, body, builder)
    reader.note_headings()
    for row in body:
        reader.read(row, where=f"{row_word} {row.number}")


class _RowReader:
    """Knows what each column of one table means, while `read` goes through its rows."""

    def __init__(
        self, header: Header, titles: list[str], body: list[Row], builder: RosterBuilder
    ) -> None:
        self.header = header
        self.titles = titles
        self.builder = builder
        columns = {column: title for column, title in enumerate(titles) if title}
        columns.pop(header.name_column, None)
        targets = builder.headings.targets(list(columns.values()), titles[header.name_column])
        self.targets = dict(zip(columns, targets, strict=True))
        for column, title in columns.items():
            if _is_mistranslated(title, column, body, builder.headings):
                self.targets[column] = builder.headings.target(title)
        self.player_columns = [x for x in columns if heading_key(titles[x]) in ("player", "pc")]
        self.challenge_columns = {
            column
            for column, target in self.targets.items()
            if target.key == "cr" or english_key(titles[column]) in d20_columns.CHALLENGE_HEADINGS
        }
        self.d20 = None
        if d20_columns.suits(builder):
            dexterities = [x for x in columns if d20_columns.is_dexterity(titles[x])]
            cells = [cell_at(row, dexterities[0]) for row in body] if dexterities else []
            has_modifiers = d20_columns.are_modifiers(cells)
            self.d20 = d20_columns.D20Columns(list(self.targets.values()), has_modifiers, builder)

    def note_headings(self) -> None:
        """Tell the GM of each heading that was taken to mean something else."""
        name_title = self.titles[self.header.name_column]
        if heading_key(name_title) != "name":
            self.builder.note(f"{clipped(name_title)} → name")
        for column, target in self.targets.items():
            title = self.titles[column]
            if target.remark:
                self.builder.note(f"{clipped(title)} → {target.key} ({target.remark})")
            elif target.field and title.casefold() != target.key:
                self.builder.note(f"{clipped(title)} → {target.key}")

    def read(self, row: Row, where: str) -> None:
        name = cell_at(row, self.header.name_column)
        if row.hidden:
            self.builder.note("hidden rows left out", clipped(name) or where)
        elif row.fault:
            self.builder.add_fault(where, row.fault)
        elif is_no_creature(row.cells, name, self.titles):
            self.builder.note("left out, as no creature", where)
        elif len(row.cells) > len(self.titles):
            self.builder.add_fault(
                where,
                f"{quoted(row.cells[-1])} is past the last column: "
                "give it a heading, or put quotes around a cell that holds a separator",
            )
        elif not self.header.has_name_heading and is_number(str(name)):
            self.builder.add_fault(
                where, f"{quoted(name)} is a number, and no column is headed Name"
            )
        else:
            with self.builder.collecting_faults(where):
                self._add_creature(row, where, name)

    def _add_creature(self, row: Row, where: str, name: object) -> None:
        given_values = []
        for column, cell in enumerate(row.cells):
            rating = column in self.challenge_columns and challenge_from_date(str(cell))
            if rating:
                self.builder.note("a challenge that had become a date", f"{clipped(name)} {rating}")
                cell = rating
            if target := self.targets.get(column):
                given_values.append(GivenValue(self.titles[column], cell, target=target))
            elif column != self.header.name_column and cell != "":
                self.builder.note("left out, with no heading", f"column {column + 1}")
        if self.d20:
            given_values = self.d20.fitted(clipped(name), given_values)
        elif any(field.kind == "code" for field in self.builder.headings.fields):
            given_values = _with_d6_skills_apart(given_values)
        base = None
        if self.player_columns and _marks_a_player(cell_at(row, self.player_columns[0])):
            base = {"side": "party"}
        self.builder.add(where, name, given_values, base)
        filled_cells = len(row.cells) - row.cells.count("")
        if len(self.titles) > 1 and filled_cells == 1:
            self.builder.note("only a name, with no figures", quoted(name))


def _is_mistranslated(title: str, column: int, body: list[Row], headings: HeadingMatcher) -> bool:
    """Translated headings are mostly of figures, so a `Nombre` that holds words is no count."""
    if names_classes(title):
        return False
    if headings.target(title).field or not headings.column_target(title).field:
        return False
    cells = [str(cell) for row in body if not is_blank(cell := cell_at(row, column))]
    return bool(cells) and not any(re.search(r"[0-9]", cell) for cell in cells)


def cell_at(row: Row, column: int) -> object:
    return row.cells[column] if column < len(row.cells) else ""


def _marks_a_player(cell: object) -> bool:
    return not is_blank(cell) and str(cell).casefold() not in (*_UNTICKED, "n", "gm", "dm", "npc")


def is_no_creature(cells: Sequence[object], name: object, titles: list[str]) -> bool:
    """A comment, a ruled line, a sum, the header again, or a spare row of a template."""
    texts = [str(cell) for cell in cells]
    return (
        texts[:2] == titles[:2]
        or texts[0].startswith(("# ", "// "))
        or str(name).casefold().rstrip(":") in ("total", "totals", "sum", "grand total")
        or all(map(_RULED_LINE.fullmatch, texts))
        or (name == "" and all(is_blank(text) or text.casefold() in _UNTICKED for text in texts))
    )


def _with_d6_skills_apart(given_values: list[GivenValue]) -> list[GivenValue]:
    """Each of `blaster 4D+2, dodge 3D` becomes a value. What is no skill stays in the column."""
    found = []
    for given in given_values:
        is_of_skills = heading_key(given.heading) in ("skills", "skill")
        if not is_of_skills or not isinstance(given.value, str):
            found.append(given)
            continue
        parts = [part.strip() for part in re.split(r"[,;\n]", given.value)]
        skills = [skill for part in parts if (skill := _SKILL.fullmatch(part))]
        others = ", ".join(part for part in parts if not _SKILL.fullmatch(part))
        found += [GivenValue(each["name"], each["code"], lenient=True) for each in skills]
        found.append(given._replace(value=others) if skills else given)
    return found
