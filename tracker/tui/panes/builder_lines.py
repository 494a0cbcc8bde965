"""The builder's lines: those of the stacks, the rolls so far, and what it has stopped for."""

from functools import lru_cache

from tracker.dice.cards import A_CARD
from tracker.dice.notation import Dice
from tracker.engine.run.stops import LATER, TARGET, BuilderLine, Option, Setting, Stop
from tracker.model.steps import LoggedRoll
from tracker.text import figure, marked
from tracker.tui import cells
from tracker.tui.cells import Row

_LABEL_WIDTH = 13
_MOST_OPTIONS = 10
# Each kind of stop has its own word and colour, in the builder and at the prompt.
_BADGES = {
    "roll": ("ROLL", "key"),
    "total": ("TOTAL", "key"),
    "question": ("CHOOSE", "title"),
    "stand-in": ("~ STAND-IN", "warn bold"),
    "sheet": ("✎ SHEET", "good bold"),
}


def badge(stop: Stop, as_total: bool = False) -> Row:
    word, style = _BADGES["total" if as_total else stop.kind]
    if stop.kind == "question" and not stop.options:
        word = "ANSWER"
    return cells.text(f" {word} ", f"{style} reverse")


def can_fold(line: BuilderLine) -> bool:
    """Whether it adds nothing, and the GM has not touched it."""
    if line.kind != "line" or line.overridden or line.unknown or line.key == TARGET:
        return False
    if line.setting and not (line.assumed or line.source):
        return not line.setting.current
    return line.assumed if line.value is None else line.value == Dice()


def folded(line: BuilderLine, letter: str) -> Row:
    detail = f" {line.detail}" if line.assumed and 0 < len(line.detail) < 10 else ""
    return (f"{letter} ".lstrip(), "key"), (line.label, "dim"), (detail, "assumed")


def shows_when_folded(line: BuilderLine) -> bool:
    """Whatever can be set, and whatever counts that does not come from a sheet."""
    if line.kind != "line":
        return line.overridden
    is_idle = line.value == Dice() and bool(line.key) and not (line.explains or line.overridden)
    return line.setting is not None or not (is_idle or (line.source == "sheet" and line.value))


def in_a_fold(line: BuilderLine, letter: str) -> Row:
    detail, value = _detail_and_value(line)
    said = value if value and not line.setting else detail or value
    style = "warn" if line.overridden or line.stand_in else "dim"
    return (f"{letter} ".lstrip(), "key"), (f"{line.label} {said}".strip(), style)


def heading_without_a_total(title: str, width: int) -> Row:
    return cells.fit(cells.text(f" {title}", "title"), width, "band")


def stop_rows(stop: Stop, as_total: bool, width: int) -> list[Row]:
    label, hint = stop.label, stop.wants
    if stop.kind == "sheet":
        hint = f"Not a roll: type {stop.wants}, and the sheet keeps it."
        hint += " A plain number counts for this once." if stop.takes_dice else ""
    elif stop.kind == "stand-in":
        label = f"{stop.label}: ~{stop.default}"
        hint = "Not the game's figure: type the book's, or Enter to use ours."
        hint += " & after it keeps it for good." if stop.figure else ""
    elif stop.kind == "total":
        hint = (
            f"With all that adds to it. Enter alone asks for the sheet's {stop.wants}, and rolls."
        )
    elif stop.kind == "roll":
        label = f"{stop.label} {stop.part_of if as_total and stop.part_of else stop.dice}"
    first, *rest = cells.wrap(label, width - cells.width(badge(stop, as_total)) - 1)
    heading = [
        (*badge(stop, as_total), (f" {first}", "bold")),
        *(cells.text(f"  {x}", "bold") for x in rest),
    ]
    hints = cells.wrapped(hint, width, "dim", indent=2) if hint and not stop.options else []
    return [(), *heading, *hints]


def _roll_text(roll: LoggedRoll) -> str:
    if roll.dice == A_CARD:
        return f"{roll.faces}, {'typed' if roll.typed else 'dealt'}"
    faces = f" [{roll.faces}]" if roll.faces else ""
    total = f" → {figure(roll.total)}" if roll.total != roll.shown else ""
    return f"{figure(roll.shown)}{faces}{total}, {'typed' if roll.typed else 'rolled'}"


def _detail_and_value(line: BuilderLine) -> tuple[str, str]:
    if line.roll:
        return line.roll.dice, _roll_text(line.roll)
    if line.kind in ("ruling", "answer"):
        return "", marked(line.detail, line.stand_in)
    if line.unknown:
        return line.detail, "?"
    if line.value is None:
        return marked(line.detail, line.stand_in), ""
    value = marked(str(line.value) if line.kind == "total" else line.value.signed(), line.stand_in)
    return line.detail, value


def _source(line: BuilderLine) -> str:
    if line.overridden:
        return "(overridden)"
    if line.pinned:
        return "(scene)"
    if line.assumed and line.kind == "line":
        return "(assumed)"
    return "" if line.source in ("", LATER) else f"({line.source})"


def _value_style(line: BuilderLine, value: str) -> str:
    if line.stand_in or line.unknown:
        return "warn bold"
    if line.kind == "total":
        return "title"
    if line.assumed:
        return "assumed"
    return "dim" if value == "0" else "bold"


def _detail_style(line: BuilderLine) -> str:
    if line.assumed:
        return "assumed"
    return "bold" if line.setting and not line.source else ""


@lru_cache(maxsize=128)  # A key changes few lines.
def line_rows(line: BuilderLine, letter: str, under_cursor: bool, width: int) -> list[Row]:
    (detail, value), source, is_total = _detail_and_value(line), _source(line), line.kind == "total"
    sign = ("›" if under_cursor else " ", "bold")
    label = cells.cut_within(line.label, max(width - len(value) - 4, width // 2))
    head: Row = (sign, (f"{letter} ", "key"), (f"{label:<{_LABEL_WIDTH}} ", ""))
    if is_total:
        head = (sign, (f"{label:<{_LABEL_WIDTH + 2}} ", "title"))
    notes: Row = (
        (f"{detail} " if detail else "", _detail_style(line)),
        (source, "warn" if line.overridden or line.pinned else "dim"),
    )
    right, base = cells.text(value, _value_style(line, value)), "band" if is_total else ""
    base = "selected" if under_cursor else base
    if cells.width(head + notes + right) + bool(source and value) <= width:
        return [cells.spread(head + notes, right, width, base)]
    if cells.width(head + right) > width and line.kind != "line":
        below = cells.spread(cells.text(f"     {detail}", "dim"), right, width, base)
        return [cells.fit(head, width, base), below]
    said = f"{detail} {source}".strip()
    style = "assumed" if line.assumed else "dim"
    rest = cells.wrapped(said, width, style, indent=5) if said else []
    return [cells.spread(head, right, width, base), *(cells.fit(row, width, base) for row in rest)]


def setting_rows(setting: Setting, width: int) -> list[tuple[Row, Option | None]]:
    values = [option.value for option in setting.options]
    picked = values.index(setting.current) if setting.current in values else None
    if setting.kind != "choice" and len(values) > _MOST_OPTIONS:
        return []
    return option_rows(setting.options, picked, setting.kind == "choice", width)


def option_rows(
    options: tuple[Option, ...], picked: int | None, numbered: bool, width: int
) -> list[tuple[Row, Option | None]]:
    """Each row, with the option that a click on it picks."""
    top = cells.window(len(options), _MOST_OPTIONS, picked or 0)
    rows: list[tuple[Row, Option | None]] = []
    for place, option in enumerate(options[top : top + _MOST_OPTIONS], top):
        digit = str((place + 1) % 10) if numbered and place < _MOST_OPTIONS else " "
        digit = option.letter or (" " if any(each.letter for each in options) else digit)
        left = (
            (f"    {digit}", "key"),
            (" • " if place == picked else "   ", "bold"),
            (f"{cells.name(option.label, width - 9).rstrip()} ", "bold" if place == picked else ""),
        )
        if cells.width(left) + len(option.note) <= width:
            rows.append((cells.spread(left, cells.text(option.note, "dim"), width), option))
        else:
            below = cells.wrapped_to(option.note, width, 2, "dim", indent=10) if option.note else []
            rows += ((row, option) for row in (left, *below))
    if (hidden := len(options) - _MOST_OPTIONS) > 0:
        rows.append((cells.text(f"        {hidden} more: ← →, or / and a name", "dim"), None))
    return rows
