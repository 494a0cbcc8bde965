"""A pack's tables, sheet and actions, as a page to read."""

from collections.abc import Iterator

from tracker.packs.fields import show_value
from tracker.packs.pack import Pack
from tracker.packs.tables import FROM_THE_BOOK, Table, TableRow
from tracker.text import marked
from tracker.views.fight import PageLine

_IN_COLUMNS = ("name", "roll", "up_to", "from", "stand_in", "means", "value", FROM_THE_BOOK)


def page(pack: Pack) -> Iterator[PageLine]:
    yield from _introduction(pack)
    for table in pack.tables.values():
        yield from _heading(f"{table.title} ({table.dice})" if table.dice else table.title)
        yield from _table(table)
    if explained := {name: rule.means for name, rule in pack.conditions.items() if rule.means}:
        yield from _heading("conditions")
        yield from (PageLine(f"  {name}: {means}") for name, means in explained.items())
    if pack.kinds:
        yield from _heading("kinds of damage")
        yield PageLine(f"  {', '.join(pack.kinds)}")
    yield from _heading("sheet")
    for field in pack.sheet.values():
        default = "" if field.default is None else f" (default {field.show(field.default)})"
        yield PageLine(f"  {field.name}: {field.wants}{default}")
    for action in pack.actions.values():
        yield from _heading(f"{pack.name}.{action.name}")
        if action.summary:
            yield PageLine(f"  {action.summary}")
        groups = [group.name for group in pack.groups(action.name)]
        if keys := dict.fromkeys([*groups, *action.keys]):
            yield PageLine(f"  keys: {' '.join(keys)}")


def _heading(text: str) -> list[PageLine]:
    return [PageLine(), PageLine(text, "heading")]


def _introduction(pack: Pack) -> Iterator[PageLine]:
    yield PageLine(pack.title, "heading")
    if pack.source:
        yield PageLine(pack.source)
    rule = pack.initiative
    if rule.cards:
        dice = "a card"
    else:
        dice = " + ".join([str(rule.dice), *rule.add] if rule.dice.terms else rule.add)
    when = ", each round" if rule.each_round else ""
    yield PageLine(f"Initiative: {marked(dice, rule.stand_in)}{when}.")
    yield PageLine("~ marks a stand-in: the tracker's figure, not the game's.", "stand-in")
    for name, value in pack.options.items():
        yield PageLine(f"Option {name}: {show_value(value)}")


def _table(table: Table) -> Iterator[PageLine]:
    cells = [_aligned_cells(table, row) for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row, own in zip(table.rows, cells, strict=True):
        padded = [cell.ljust(width) for cell, width in zip(own, widths, strict=True) if width]
        text = "  ".join([*padded, _remarks(row)]).rstrip()
        yield PageLine(f"~ {text}", "stand-in") if row.stand_in else PageLine(f"  {text}")


def _aligned_cells(table: Table, row: TableRow) -> list[str]:
    value = show_value(row.value) if "value" in row.data else ""
    return [table.reach(row), row.data.get("name", ""), value]


def _remarks(row: TableRow) -> str:
    others = (
        f"{key.replace('_', ' ')} {show_value(value)}"
        for key, value in row.data.items()
        if key not in _IN_COLUMNS
    )
    return "; ".join(filter(None, [row.means, *others]))
