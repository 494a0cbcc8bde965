"""The steps of a result: a row for each, or a table with a row for each target."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from rich.cells import cell_len

from tracker.model.steps import StackLine, Step
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.views import results
from tracker.views.results import StepRow, TargetTable

_WIDEST_TITLE = 13
_INDENT = 2


class Detail(IntEnum):
    """How much of the steps is shown, from the most to the least."""

    ALL = auto()
    BARE_LINES = auto()
    NO_LINES = auto()
    ONLY_ROLLS = auto()  # Nor a step that is only a number: what is against it says that too.
    NO_DICE = auto()


def rows(steps: Sequence[Step], only_target: str, width: int, detail: Detail) -> list[Row]:
    """A stack that has been shown already, as in a multiattack, is not shown again."""
    shown = [step for place, step in enumerate(steps) if _is_wanted(steps, place, detail)]
    aimed = [step.at for step in shown]
    shown = [x._replace(at="") if x.at in aimed[:n][-1:] else x for n, x in enumerate(shown)]
    heads = [results.row_of(step, only_target) for step in shown]
    if detail is Detail.NO_DICE:
        heads = [head._replace(dice="") for head in heads]
    titles = max((len(x.title) for x in heads if len(x.title) <= _WIDEST_TITLE), default=0)
    totals = max((len(x.total) for x in heads if len(x.total) <= len("~100")), default=0)
    made: list[Row] = []
    for place, (step, head) in enumerate(zip(shown, heads, strict=True)):
        is_repeated = any(step.lines == earlier.lines for earlier in shown[:place])
        lines = _lines(step, Detail.NO_LINES if is_repeated else detail)
        if detail is Detail.ALL and lines and (head.dice or head.outcome):
            made += [*of_step(head, [], width, titles, totals), *_hanging(lines, width, _INDENT)]
        else:
            made += of_step(head, lines, width, titles, totals)
    return made


def _is_wanted(steps: Sequence[Step], place: int, detail: Detail) -> bool:
    step = steps[place]
    if step.rolls or step.outcome or step.change or step.rulings:
        return True
    if step in steps[:place]:
        return False
    is_said_later = any(later.against == step.total for later in steps[place + 1 :])
    if is_said_later and results.says_it_again(step):
        return False
    is_overruled = step.overridden or any(line.overridden for line in step.lines)
    return detail < Detail.ONLY_ROLLS or is_overruled


def _lines(step: Step, detail: Detail) -> list[Row]:
    """What was overridden shows at any size, and so do the lines of a step that has no total."""
    is_named_alike = [line.label.casefold() for line in step.lines] == [step.name.casefold()]
    if (step.rolls or is_named_alike) and results.says_it_again(step):
        return []
    if is_named_alike and step.lines[0].value == step.total and not step.lines[0].overridden:
        return [cells.text(line.detail, _style(line)) for line in step.lines if line.detail]
    has_a_total = step.total is not None or bool(step.stack_total)
    wanted = (x for x in step.lines if detail < Detail.NO_LINES or x.overridden or not has_a_total)
    with_detail = detail is Detail.ALL
    return [cells.text(results.line_in_brief(x, with_detail, step.who), _style(x)) for x in wanted]


def _style(line: StackLine) -> str:
    return "warn" if line.stand_in or line.overridden else "dim"


def of_step(
    head: StepRow, lines: Iterable[Row], width: int, titles: int = 0, totals: int = 0
) -> list[Row]:
    """`titles` and `totals` are the widths of the first two columns."""
    title = head.title + " " * (titles - cell_len(head.title))
    first: Row = ((f"{title} ", "title"), (head.total.rjust(totals), _bold_or_marked(head.total)))
    said = [(head.dice, ""), (head.outcome, _bold_or_marked(head.outcome))]
    said += [(f"({head.by})" if head.by else "", "")]
    said += [(note, "warn") for note in head.notes]
    return _hanging([first, *((span,) for span in said if span[0]), *lines], width)


def _bold_or_marked(text: str) -> str:
    return "warn bold" if "~" in text else "bold"


def _hanging(items: list[Row], width: int, first_indent: int = 0) -> list[Row]:
    """Side by side, with further rows indented. Nothing is cut."""
    made: list[Row] = []
    for item in items:
        indent = _INDENT if made else first_indent
        if made and cells.width(made[-1]) + 2 + cells.width(item) <= width:
            made[-1] += (("  ", ""), *item)
        elif indent + cells.width(item) <= width:
            made.append(((" " * indent, ""), *item))
        else:
            made += cells.wrapped(cells.plain(item), width, item[0][1], indent)
    return made


def table_rows(table: TargetTable, width: int) -> list[Row]:
    """Where there is no room beside them, what has become of each stands under its figures."""
    columns = zip(["", *table.headings], *(row[:-1] for row in table.rows), strict=True)
    sizes = [max(map(cell_len, column)) for column in columns]

    def aligned(texts: Sequence[str], styles: Sequence[str]) -> Iterator[Row]:
        for text, size, style in zip(texts, sizes, styles, strict=True):
            yield cells.text(cells.pad(text, size), style)

    made = _hanging(list(aligned(["", *table.headings], ["title"] * len(sizes))), width)
    for *figures, fate in table.rows:
        styles = ["", *map(_bold_or_marked, figures[1:])]
        ending = [cells.text(fate, "bad bold" if fate.endswith("down") else "")] if fate else []
        made += _hanging([*aligned(figures, styles), *ending], width)
    return made
