"""The line of a group: a pack's table of options, such as cover or range, of which one counts."""

from tracker.dice.notation import Dice, amount
from tracker.engine.run.stops import BuilderLine, Option, Setting
from tracker.engine.stacks import edges, ranges
from tracker.engine.stacks.action_context import ActionContext
from tracker.errors import Refused
from tracker.packs.tables import Table, TableRow
from tracker.text import Number, in_units, is_number, marked, read_number


def line_for(
    context: ActionContext, group: str, default: str | Number | None, source: str, sign: int
) -> tuple[BuilderLine, TableRow]:
    """With the row that counts: the GM's pick, or the scene's, or `default`, or the group's own."""
    table, draft = context.pack.tables[group], context.resolution.draft
    context.placed_groups.add(group)
    in_scene = pinned_option(context, table)
    pinned = draft.pins.get(group, in_scene is not None and group not in draft.values)
    assumed = False
    if draft.values.get(group):
        text, source = draft.values[group], ""
    elif in_scene is not None and pinned:
        text = in_scene
    elif default is not None:
        text = str(default)
    else:
        text, source, assumed = table.default or table.rows[0].name, "", True
    row, detail = _row(context, table, text)
    offered = () if context.resolution.is_a_trial else table.rows
    setting = Setting(
        kind="number" if table.measured else "choice",
        current=text if table.measured and is_number(text) else row.name,
        options=tuple(Option(r.name, r.name, _option_note(table, r, sign)) for r in offered),
        wants=table.unit,
        of_the_scene=table.scene,
    )
    at = read_number(text) if table.measured and is_number(text) else None
    is_an_edge = bool(source and edges.is_group_for_them(table))
    changes_the_dice = "dice" in row.data and not assumed
    line = BuilderLine(
        group,
        table.title,
        detail,
        source=source,
        stand_in=row.stand_in,
        assumed=assumed,
        explains=is_an_edge or changes_the_dice,
        by_the_gm=True,
        pinned=pinned,
        setting=setting,
        figure=table.figure(row, "value", at, sign) if at is None or row.covers(at) else None,
    )
    must_be_given = assumed and is_range(table) and not table.default
    if must_be_given and ranges.ask_for(context, group, table.title):
        line = line._replace(detail="", unknown=True, setting=setting._replace(current=""))
    return line, row


def pinned_option(context: ActionContext, table: Table) -> str | None:
    """The scene's. One pinned under other rules, which this table lacks, does not count."""
    text = context.resolution.encounter.scene.get(context.sheets.key(table.name))
    return text if text is not None and (is_number(text) or text in table.names) else None


def _row(context: ActionContext, table: Table, text: str) -> tuple[TableRow, str]:
    """The row that an option or a measure picks, and how its line describes that."""
    if not (table.measured and is_number(text)):
        row = table.named(text)
        return row, row.data.get("name") or table.reach(row) or row.name
    measure = read_number(text)
    said = in_units(measure, table.unit)
    if measure < 0:
        raise Refused(f"{table.title} cannot be below 0")
    if found := table.band(measure):
        return found, f"{said}, {found.name}" if "name" in found.data else said
    nearest = table.rows[0] if table.rows[-1].low is not None else table.rows[-1]
    if not context.is_overridden(table.name):
        reason = f"{table.title} {said} is out of range ({table.reach(nearest)})"
        context.block(reason, override=table.name)
    return nearest, f"{said}, out of range"


def is_range(table: Table) -> bool:
    return table.measured and table.name in ranges.KEYS


def signed_value(row: TableRow, sign: int) -> Dice:
    return amount(row.value) if sign > 0 else -amount(row.value)


def _option_note(table: Table, row: TableRow, sign: int) -> str:
    value = marked(signed_value(row, sign).signed(), row.stand_in)
    parts = (table.reach(row), row.means, row.data.get("dice", value))
    return ", ".join(str(part) for part in parts if part)
