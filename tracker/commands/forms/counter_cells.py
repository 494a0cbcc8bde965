"""A combatant's counters, as a table of a form."""

from tracker.model import counters
from tracker.model.encounter import Combatant, Counter
from tracker.packs.fields import Field
from tracker.text import read_name
from tracker.views.sheets.blocks import Cell, Table, TableLine
from tracker.views.sheets.sheet import NAME, key_in_a_record

_NAME = Field(NAME, "text", "Counters", means="something that is spent, such as arrows")
_AMOUNT = Field("amount", "text", "how many", means="such as 20, or 17/20")
_SPENT_BY = Field("for", "text", "spent by", means="the weapon or action that uses one")
_RESET = Field(
    "reset",
    "choice",
    "comes back",
    choices=counters.RESETS,
    notes=tuple((reset, counters.habits(Counter("", 1, 1, reset))) for reset in counters.RESETS),
)
_COLUMNS = (_AMOUNT, _SPENT_BY, _RESET)


def table(who: Combatant) -> Table:
    lines = [*map(_line, who.counters), TableLine(_cell("", _NAME, ""))]
    return Table(_NAME.title, [column.title.capitalize() for column in _COLUMNS], lines)


def _line(counter: Counter) -> TableLine:
    texts = counters.spelt(counter).split()[0], ", ".join(counter.spent_by), counter.reset
    cells = [_cell(counter.name, *each) for each in zip(_COLUMNS, texts, strict=True)]
    return TableLine(_cell(counter.name, _NAME, counter.name), cells)


def _cell(name: str, column: Field, text: str) -> Cell:
    label = "" if column is _NAME else f"{name}: {column.title}"
    return Cell(key_in_a_record(counters.FIELD, name, column.name), column, text, label=label)


def has_cell(cell: Cell) -> bool:
    """Whether this cell is of the table of counters."""
    return any(cell.field is each for each in (_NAME, *_COLUMNS))


def pairs_for(who: Combatant, cell: Cell, text: str) -> list[list[str]]:
    """What `set` takes, for this text in that cell."""
    name = cell.key.partition(".")[2].rpartition(".")[0]
    held = who.counter(name) or Counter(name, 1, 1)
    if cell.field is _NAME:
        gone = [[f"{counters.FIELD}.{name}", ""]] if name else []
        return [*gone, _pair(held._replace(name=read_name(text)))] if text else gone
    if cell.field is _AMOUNT:
        now, most = counters.read_amount(text)
        return [_pair(held._replace(now=now, most=most))]
    return [_pair(counters.with_setting(held, cell.field.name, text))]


def _pair(counter: Counter) -> list[str]:
    return [f"{counters.FIELD}.{counter.name}", counters.spelt(counter)]
