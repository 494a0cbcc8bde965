"""Reading the table of general aim: a column for movement, and the rank's row after its shifts."""

from collections.abc import Sequence
from math import ceil, floor, log2
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Number,
    Option,
    Refused,
    Setting,
    Stack,
    TableRow,
    counted,
    figure,
    is_number,
    ranges,
    read_choice,
)

IMPOSSIBLE = 100
_CLOSE_FEET = 50
_COLUMNS = 6
_FLY = "fly"  # A heading, which a house pack may have renamed.


class Cell(NamedTuple):
    """The number that the table asks for, and where in the table it was found."""

    needs: Number
    where: str
    stand_in: bool  # It lies past rookie, where the book's table ends.


def choose_column(context: ActionContext) -> tuple[int, BuilderLine]:
    """Counted from 1. The GM gives its number, or its heading where the pack has headings."""
    numbers = [str(number) for number in range(1, _COLUMNS + 1)]
    headings = {number: number for number in numbers}
    headings.update(zip(numbers, context.pack.options["columns"], strict=False))
    is_flying = context.target is not None and context.target.has("flying")
    usual = _FLY if is_flying and _FLY in headings.values() else None
    line, chosen = context.line_for("column", usual, "condition")
    if chosen not in numbers:
        if is_number(chosen):
            raise Refused(f"column is 1 to {_COLUMNS}, not {chosen}")
        heading = read_choice("column", chosen, headings.values())
        chosen = next(number for number in numbers if headings[number] == heading)
    options = tuple(Option(number, heading) for number, heading in headings.items())
    detail = f"column {chosen}" if headings[chosen] == chosen else headings[chosen]
    setting = Setting("choice", current=chosen, options=options)
    return int(chosen), line._replace(detail=detail, setting=setting)


def with_needs(
    context: ActionContext, line: BuilderLine, kind: str, rank: str, shifted: Number, points: Number
) -> BuilderLine:
    """Beside each movement stands what it would need, with the `points` of the other lines."""
    widest = min(len(row.data["needs"]) for row in context.pack.tables[kind].rows)

    def with_its_number(option: Option) -> Option:
        if int(option.value) > widest:
            return option
        cell = look_up(context, kind, rank, int(option.value), shifted)
        mark = "~" if cell.stand_in else ""
        if cell.needs >= IMPOSSIBLE:
            return option._replace(note=f"{mark}impossible")
        return option._replace(note=f"needs {mark}{figure(cell.needs + points)}")

    assert line.setting
    options = tuple(map(with_its_number, line.setting.options))
    return line._replace(setting=line.setting._replace(options=options))


def shift(context: ActionContext, distance_counts: bool) -> tuple[Number, str]:
    """How many rows toward rookie, and the target's size. A fraction lies between two rows."""
    stack = Stack(context, "rows", "Size and distance")
    larger_is_easier = context.given("larger_is_easier")
    if larger_is_easier is None:
        larger_is_easier = context.pack.options["larger_is_easier"]
    on_sheet = context.sheets.get(context.target, "size") if context.target else None
    size = stack.pick("size", on_sheet, "sheet", sign=-1 if larger_is_easier else 1)
    if distance_counts:
        line, feet = context.line_for("distance", *ranges.usual(context, "distance"))
        if feet is None and ranges.ask_for(context, "distance"):
            line = line._replace(detail="", unknown=True)
        elif not feet:
            line = line._replace(detail=f"{_CLOSE_FEET} ft or less")
        stack.put(line, _doublings(feet or 0))
    stack.extras()
    ranks = round(stack.total.bonus, 2)
    way = f"as if {counted(abs(ranks), 'rank')} {'lower' if ranks > 0 else 'higher'}"
    return stack.close("rows", detail=way if ranks else "", is_interim=True).bonus, size.name


def _doublings(feet: Number) -> Number:
    """One row for each doubling of close range, and a share of one for the way to the next."""
    if feet <= _CLOSE_FEET:
        return 0
    whole = floor(log2(feet / _CLOSE_FEET))
    last_doubling: int = _CLOSE_FEET * 2**whole
    return whole + feet / last_doubling - 1


def look_up(context: ActionContext, kind: str, rank: str, column: int, shifted: Number) -> Cell:
    """Between two rows, the number lies in proportion between theirs."""
    table = context.pack.tables[kind]
    wanted = table.names.index(rank) - shifted
    place = min(wanted, len(table.rows) - 1)
    high, low = _needs(table.rows, floor(place), column), _needs(table.rows, ceil(place), column)
    where = f"{_name_of(table.names, place)}, column {column}"
    if place != wanted:
        where = f"stops at {where}"
    if max(high, low) >= IMPOSSIBLE:
        return Cell(IMPOSSIBLE, where, stand_in=place < 0)
    needs = ceil(round(low + (high - low) * (ceil(place) - place), 4))
    return Cell(needs, where, stand_in=place < 0)


def _needs(rows: Sequence[TableRow], place: int, column: int) -> int:
    """Each row past rookie, at a place below 0, adds what lies between trainee and rookie."""
    if place < 0:
        rookie, trainee = _needs(rows, 0, column), _needs(rows, 1, column)
        return rookie + (rookie - trainee) * -place
    cells: list[int] = rows[place].data["needs"]
    if column > len(cells):
        raise Refused(f"the table's row {rows[place].name} has no column {column}")
    return cells[column - 1]


def _name_of(ranks: Sequence[str], place: Number) -> str:
    if place < 0:
        return f"{figure(round(-place, 2))} past {ranks[0]}"
    harder, easier = ranks[floor(place)], ranks[ceil(place)]
    return easier if easier == harder else f"{easier} to {harder}"
