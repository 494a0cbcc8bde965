"""Checking loaded tables for missing rows, gaps, overlaps and circles."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from itertools import accumulate, pairwise

from tracker import limits
from tracker.dice.notation import Dice
from tracker.dice.odds import spread
from tracker.errors import Refused, quoted
from tracker.packs.reading.checker import Checker, row_place
from tracker.packs.tables import Table, roll_table_names
from tracker.text import figure

_MOST_RANGES_SHOWN = 8


def check_names(check: Checker, table: Table, expected: list[str], where: str) -> None:
    """`expected` holds the row names that a game's code acts on. If empty, any name will do."""
    seen: set[str] = set()
    for number, row in enumerate(table.rows, 1):
        place = f"{row_place(where, number, row.data)}.name"
        if expected:
            check.among(row.name, place, "row", expected)
        if table.dice is None and row.name in seen:
            check.wrong(place, f"{quoted(row.name)} is there twice")
        seen.add(row.name)
    if table.dice is None:
        for name in expected:
            if name not in seen:
                check.wrong(f"{where}.rows", f"the row {quoted(name)} is missing")
    if table.default:
        check.among(table.default, f"{where}.default", "row", table.names)


def check_rolls(check: Checker, table: Table, dice: Dice, where: str) -> None:
    """Each total that the dice can roll must have exactly one row."""
    totals = _possible_totals(dice)
    if totals is None:
        most = f"{limits.TABLE_DICE} dice, with {limits.SIDES:,} sides in all"
        check.wrong(f"{where}.dice", f"a table is rolled with at most {most}")
        return
    for number, row in enumerate(table.rows, 1):
        if row.low is None:
            continue
        highest = row.low if row.high is None else row.high
        if row.low < totals[0] or highest > totals[-1]:
            place = f"{row_place(where, number, row.data)}.roll"
            check.wrong(place, f"{dice} cannot roll all of {table.reach(row)}")
    row_counts = _count_rows(table, totals)
    if gaps := [total for total in totals if row_counts[total] == 0]:
        check.wrong(f"{where}.rows", f"a gap: no row for {_show_ranges(gaps)} on {dice}")
    if overlaps := [total for total in totals if row_counts[total] > 1]:
        check.wrong(f"{where}.rows", f"an overlap: more than one row for {_show_ranges(overlaps)}")


def _possible_totals(dice: Dice) -> list[int] | None:
    """In rising order. None if there are too many to work out."""
    if sum(term.number for term in dice.terms) > limits.TABLE_DICE:
        return None
    if sum(term.number * term.sides for term in dice.terms) > limits.SIDES:
        return None
    odds = spread(dice.terms)
    if odds is None:
        return None
    return [int(total + dice.bonus) for total, _ in odds.totals()]


def _count_rows(table: Table, totals: list[int]) -> dict[int, int]:
    """How many rows cover each total. A running sum saves trying every row on every total."""
    changes = [0] * (len(totals) + 1)  # How many rows begin at each total, less those that end.
    for row in table.rows:
        if row.low is None or (row.high is not None and row.low > row.high):
            continue  # This row's roll has been reported as a mistake already.
        start = bisect_left(totals, row.low)
        end = len(totals) if row.high is None else bisect_right(totals, row.high)
        changes[start] += 1
        changes[end] -= 1
    return dict(zip(totals, accumulate(changes), strict=False))


def _show_ranges(numbers: list[int]) -> str:
    """`[1, 2, 3, 7]` as `1–3, 7`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    texts = [_show_run(run) for run in runs[:_MOST_RANGES_SHOWN]]
    if len(runs) > _MOST_RANGES_SHOWN:
        texts.append("…")
    return ", ".join(texts)


def _show_run(run: list[int]) -> str:
    if len(run) == 1:
        return figure(run[0])
    return f"{figure(run[0])}–{figure(run[-1])}"


def check_bands(check: Checker, table: Table, where: str, is_open: bool) -> None:
    """Bands must rise. Only the outermost may have no limit, and in an open table it has none."""
    uses_from = any(row.low is not None for row in table.rows)
    uses_up_to = any(row.high is not None for row in table.rows)
    if uses_from and uses_up_to:
        check.wrong(f"{where}.rows", "use either up_to or from in one table, not both")
    elif uses_from:
        _check_limits(check, table, where, is_open, key="from", outermost=1)
    elif uses_up_to:
        _check_limits(check, table, where, is_open, key="up_to", outermost=len(table.rows))


def _check_limits(
    check: Checker, table: Table, where: str, is_open: bool, key: str, outermost: int
) -> None:
    """`key` holds each row's limit, and `outermost` is the number of the row that may omit it."""
    for number, row in enumerate(table.rows, 1):
        if key not in row.data and number != outermost:
            check.wrong(row_place(where, number, row.data), f"the key '{key}' is missing")
    for earlier, later in pairwise(row.data[key] for row in table.rows if key in row.data):
        if later <= earlier:
            check.wrong(f"{where}.rows", f"an overlap: {key} = {later} comes after {earlier}")
    outermost_row = table.rows[outermost - 1]
    if is_open and key in outermost_row.data:
        place = row_place(where, outermost, outermost_row.data)
        check.wrong(place, f"a gap: leave out {key} on this row")


def check_links(check: Checker, tables: Mapping[str, Table]) -> None:
    """Each `then` must lead to a table with dice, and never back to where it came from."""
    roll_tables = dict.fromkeys(roll_table_names(tables))
    links = {name: _read_links(check, table, roll_tables) for name, table in tables.items()}
    depths: dict[str, int] = {}
    try:
        for name in tables:
            if name not in depths:
                _follow_links(check, [name], links, depths)
    except Refused as why:
        check.wrong("tables", why)


def _read_links(check: Checker, table: Table, roll_tables: Collection[str]) -> list[str]:
    """The names of the tables that this one's rows lead to."""
    linked = set()
    for number, row in enumerate(table.rows, 1):
        where = row_place(f"tables.{table.name}", number, row.data)
        then = row.data.get("then")
        if then is not None and check.among(str(then), f"{where}.then", "roll table", roll_tables):
            linked.add(str(then))
        if "on" in row.data:
            check.among(str(row.data["on"]), f"{where}.on", "combatant", ("actor", "target"))
    return sorted(linked)


def _follow_links(
    check: Checker, path: list[str], links: Mapping[str, list[str]], depths: dict[str, int]
) -> None:
    """Walk on from the last table of `path`, noting circles, and refusing too long a chain.

    `depths` gathers the length of the longest chain from each table that has been walked.
    """
    current = path[-1]
    _refuse_if_too_deep(len(path))
    for name in links[current]:
        if name in path:
            circle = " → ".join([*path[path.index(name) :], name])
            check.wrong(f"tables.{name}", f"these tables lead round in a circle: {circle}")
        elif name not in depths:
            _follow_links(check, [*path, name], links, depths)
    depths[current] = 1 + max((depths.get(name, 0) for name in links[current]), default=0)
    _refuse_if_too_deep(depths[current])


def _refuse_if_too_deep(depth: int) -> None:
    if depth > limits.NESTING:
        raise Refused(f"tables lead to further tables more than {limits.NESTING} deep")
