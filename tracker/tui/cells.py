"""Rows of styled text, measured in terminal cells. Text is never parsed as markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.model.names import in_short, split_number
from tracker.text import one_line

Span = tuple[str, str]  # Text, and the names of its styles.
Row = tuple[Span, ...]
Click = Callable[[], None]  # What a click does. The router runs it, as it does a key.


class Viewport(NamedTuple):
    """The room within a pane's border, and how far it is scrolled."""

    width: int
    height: int
    top: int = 0
    follows_keys: bool = True  # Whether to bring the cursor into sight. Not after the wheel.


class Pane(NamedTuple):
    """What a pane shows at one size."""

    title: str
    rows: Sequence[Row]  # Those in sight.
    note: str = ""  # On the lower border.
    top: int = 0
    last_top: int = 0  # As far as it can scroll.
    caption: str = ""  # On the upper border, if the title leaves room.
    clicks: Mapping[int, Click] = {}  # By row.
    click_elsewhere: Click | None = None


class ListedRow(NamedTuple):
    """A row of a list whose items may take several."""

    place: int  # Of its item.
    row: Row


View = Callable[[Viewport], Pane]


def scrolled(
    title: str, rows: Sequence[Row], view: Viewport, clicks: Mapping[int, Click] | None = None
) -> Pane:
    """A pane of all these rows, of which some are in sight."""
    last_top = max(len(rows) - view.height, 0)
    top = max(min(view.top, last_top), 0)
    in_sight = {row - top: click for row, click in (clicks or {}).items()}
    shown = rows[top : top + view.height]
    return Pane(title, shown, top=top, last_top=last_top, clicks=in_sight)


def explaining_stand_ins(pane: Pane) -> Pane:
    """Wherever the sign is in sight, the border says what it means."""
    if not any("~" in words for row in pane.rows for words, _ in row):
        return pane
    return pane._replace(note=" · ".join(filter(None, ("~ not the book's", pane.note))))


def plain(row: Row) -> str:
    return "".join(words for words, _ in row)


def text(words: str, style: str = "") -> Row:
    return ((words, style),)


def width(row: Row) -> int:
    return sum(cell_len(words) for words, _ in row)


def cut(words: str, cells: int) -> str:
    if cell_len(words) <= cells:
        return words
    return set_cell_size(words, cells - 1) + "…" if cells > 0 else ""


def cut_within(words: str, cells: int) -> str:
    """For a label that begins with a name, and ends with what it is about."""
    if cell_len(words) <= cells:
        return words
    kept = cells // 2
    end = set_cell_size(words[::-1], kept)[::-1].lstrip()
    return cut(words, cells - cell_len(end)) + end


def name(words: str, cells: int) -> str:
    """Padded to this width. A copy's number is the last thing to be cut."""
    stem, number = split_number(words)
    if number is not None and cell_len(words) > cells:
        words = f"{cut(stem, cells - len(str(number)))}{number}"
    return pad(words, cells)


def copies(names: Sequence[str]) -> str:
    return ", ".join(in_short(names))


def some_of(names: Sequence[str], cells: int) -> str:
    """As many as fit, such as `Ana, Bo +3`."""
    words = ""
    for count in range(min(len(names), max(cells // 3, 1)), 0, -1):  # Each takes three or more.
        rest = f" +{len(names) - count}" if count < len(names) else ""
        if cell_len(words := copies(names[:count]) + rest) <= cells:
            break
    return words


def pad(words: str, cells: int) -> str:
    return set_cell_size(cut(one_line(words), cells), max(cells, 0))


@lru_cache(maxsize=256)
def fit(row: Row, cells: int, base: str = "") -> Row:
    """Exactly so wide, and safe to print. Where words are left out, it ends with `…`."""
    spans, left = [], cells
    for place, (given, style) in enumerate(row):
        words = one_line(given)
        size = cell_len(words)
        if size >= left > 0:
            is_cut = cell_len(words.rstrip()) > left or plain(row[place + 1 :]).strip()
            words = set_cell_size(words, left - 1) + "…" if is_cut else set_cell_size(words, left)
        if words and left > 0:
            spans.append((words, f"{base} {style}" if base else style))
        left -= size
    return (*spans, (" " * left, base)) if left > 0 else tuple(spans)


def spread(left: Row, right: Row, cells: int, base: str = "") -> Row:
    """`right` at the right edge, and `left` in what room that leaves."""
    room = min(width(right), cells)
    if 0 < room < cells < width(left) + room and not plain(right).startswith(" "):
        right, room = ((" ", ""), *right), room + 1  # What is cut does not run into it.
    return fit(left, cells - room, base) + fit(right, room, base)


@lru_cache(maxsize=128)
def wrap(words: str, cells: int) -> tuple[str, ...]:
    lines: list[str] = []
    cells = max(cells, 2)
    for paragraph in words.split("\n"):
        line, used = "", 0
        for word in one_line(paragraph).split(" "):
            size = cell_len(word)
            if used and used + 1 + size > cells:
                lines.append(line)
                line, used = "", 0
            if size > cells:
                *whole, word = chop_cells(word, cells)
                lines += whole
                size = cell_len(word)
            line, used = (f"{line} {word}", used + 1 + size) if used else (word, size)
        lines.append(line)
    return tuple(lines)


def wrapped(words: str, cells: int, style: str = "", indent: int = 0) -> list[Row]:
    return [text(" " * indent + line, style) for line in wrap(words, cells - indent)]


def wrapped_to(words: str, cells: int, most: int, style: str = "", indent: int = 0) -> list[Row]:
    """On at most so many rows, with a sign if there is more."""
    lines = list(wrap(words, cells - indent))
    if len(lines) > most:
        lines[most - 1 :] = [cut(" ".join(lines[most - 1 :]), cells - indent)]
    return [text(" " * indent + line, style) for line in lines]


def flow(items: Iterable[Row], cells: int, gap: int = 2) -> list[Row]:
    """Items side by side, on as many rows as they need."""
    rows: list[Row] = []
    for item in items:
        if rows and width(rows[-1]) + gap + width(item) <= cells:
            rows[-1] += ((" " * gap, ""), *item)
        else:
            rows.append(item)
    return rows


def bar(share: float, cells: int, style: str, full: str = "━", empty: str = "┄") -> Row:
    least = 1 if share > 0 else 0  # Any share at all shows.
    filled = min(cells, max(least, round(share * cells)))
    return (full * filled, style), (empty * (cells - filled), "faint")


def following(view: Viewport, count: int, first: int, last: int | None = None) -> Viewport:
    """Scrolled to the rows `first` to `last`, unless the wheel has moved it since the last key."""
    if view.follows_keys:
        return view._replace(top=window(count, view.height, first, last, view.top))
    return view._replace(top=max(min(view.top, count - view.height), 0))


def window(count: int, height: int, first: int, last: int | None = None, top: int = 0) -> int:
    """Where a view of `height` rows starts: near `top`, with the rows `first` to `last` in it."""
    top = max(top, (first if last is None else last) - height + 1)
    return max(0, min(top, first, count - height))


def cursor_row(row: Row, cells: int, under_cursor: bool) -> Row:
    """A row of a list, with room before it for the cursor."""
    if under_cursor:
        return fit((("› ", "key"), *row), cells, "selected")
    return fit((("  ", "key"), *row), cells)
