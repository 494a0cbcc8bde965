"""Tables in text, with commas, semicolons, tabs or bars between the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refused
from tracker.importers import markup, size_limits
from tracker.importers.formats.tables import table, table_signs
from tracker.importers.headings import HeadingMatcher
from tracker.importers.roster_builder import RosterBuilder

_FORMATS = {",": "CSV", ";": "CSV (semicolons)", "\t": "TSV", "|": "table (bars)"}
_SAMPLE_LENGTH = 2**17
_UNCLOSED_QUOTE = 'a quote (") is opened and not closed'
_MARKDOWN_RULE = re.compile(r"-[ :]?\|[ :]{0,2}-|\|[ :]{0,2}--")
_ESCAPED_BAR = "\0"  # Stands in for Markdown's `\|`. Decoded text never holds it.


class Layout(NamedTuple):
    """How a text divides into a table."""

    separator: str
    header: table.Header


def find_layout(text: str, headings: HeadingMatcher) -> Layout | None:
    """The separator that gives the likeliest header, or None if the text is no table."""
    top_rows = {separator: _top_rows(text, separator) for separator in _FORMATS}
    headers = {mark: table.find_header(rows, headings) for mark, rows in top_rows.items()}
    layouts = [Layout(separator, header) for separator, header in headers.items() if header]
    best = max(layouts, key=lambda layout: layout.header.rank, default=None)
    if best and table_signs.is_table(top_rows[best.separator], best.header, headings):
        return best
    return None


def read(text: str, layout: Layout, builder: RosterBuilder) -> str:
    size_limits.check_values(text.count(layout.separator) + text.count("\n"))
    rows = table.filled_rows(_rows(text, layout.separator))
    if _is_markdown(text, layout.separator):
        rows = _as_markdown_shows_them(rows, text, layout.header, builder)
    # A file with commas between its cells most likely has decimal points.
    usual_mark = "." if layout.separator == "," else ""
    table.read(rows, layout.header, builder, row_word="line", usual_decimal_mark=usual_mark)
    return _FORMATS[layout.separator]


def _is_markdown(text: str, separator: str) -> bool:
    return separator == "|" and _MARKDOWN_RULE.search(text) is not None


def _as_markdown_shows_them(
    rows: Iterator[table.Row], text: str, header: table.Header, builder: RosterBuilder
) -> Iterator[table.Row]:
    """Without links and emphasis, and without the prose below the table."""
    lines = text.split("\n")
    for row in rows:
        if "|" in lines[row.number - 1] or row.number <= header.row_number:
            cells = (markup.without_links(markup.with_line_breaks(str(cell))) for cell in row.cells)
            yield row._replace(cells=[markup.without_emphasis(cell) for cell in cells])
        else:
            builder.note("left out, as no creature", f"line {row.number}")


def _top_rows(text: str, separator: str) -> list[table.Row]:
    rows = table.filled_rows(_rows(text[:_SAMPLE_LENGTH], separator))
    top: list[table.Row] = []
    with suppress(Refused):  # The fault is reported later, when the whole file is read.
        top.extend(islice(rows, 2 * table.HEADER_SEARCH_ROWS))
    return top


def _rows(text: str, separator: str) -> Iterator[table.Row]:
    """Every row. After one with a stray quote, reading goes on from its second line."""
    if _is_markdown(text, separator):
        text = text.replace("\\|", _ESCAPED_BAR)
    lines = [f"{line}\n" for line in text.split("\n")]
    start = read_twice = 0
    while start < len(lines):
        rest = (lines[place] for place in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            cells, fault = [cell.replace(_ESCAPED_BAR, "|") for cell in next(reader)], ""
        except csv.Error:  # Every line ends in \n, so only an overlong cell stops a lenient reader.
            cells, fault = [""], f"a cell is too long, or {_UNCLOSED_QUOTE}"
        written = "".join(lines[start : start + reader.line_num])
        if "\n" in "".join(cells) and _has_stray_quote(written, separator):
            cells, fault = lines[start].strip().split(separator)[: limits.COLUMNS], _UNCLOSED_QUOTE
        yield table.Row(number=start + 1, cells=cells, fault=fault)
        read_twice += len(written) if fault else 0
        if read_twice > 2 * len(text) + _SAMPLE_LENGTH:
            raise Refused(f"line {start + 1}: {fault}")
        start += 1 if fault else reader.line_num


def _has_stray_quote(row_text: str, separator: str) -> bool:
    """A stray quote swallows the rows below it, which only a strict reader notices."""
    unpadded = re.sub(r'" +(?=[,;\t|\n])', '"', row_text)
    try:
        next(csv.reader([unpadded], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False
