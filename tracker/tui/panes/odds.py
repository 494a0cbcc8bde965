"""The odds of an action under way: its totals, and the chance of its roll."""

from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import AND_THEN, BuilderLine
from tracker.text import marked, percent
from tracker.tui import cells
from tracker.tui.cells import Row


def rows(resolution: Resolution, width: int, with_others: bool) -> list[Row]:
    """Before the roll that decides it."""
    made = _totals(resolution, width)
    caption, chance = resolution.chance
    if chance is not None:
        made.append(
            _meter(f"{caption}, before the dice" if resolution.rolls else caption, chance, width)
        )
    return made + _other_chances(resolution, width) if with_others else made


def totals_in_view(resolution: Resolution) -> list[BuilderLine]:
    """The actor's own."""
    return [line for line in resolution.lines if line.kind == "total" and "." not in line.key][:3]


def _totals(resolution: Resolution, width: int) -> list[Row]:
    sums = (((f"{x.label} ", "dim"), (_total(x), "bold")) for x in totals_in_view(resolution))
    return cells.flow(sums, width, gap=3)[:2]


def _total(line: BuilderLine) -> str:
    """With whatever is still to be added to it, such as a roll of the target's."""
    value = "?" if line.unknown else marked(str(line.value), line.stand_in)
    if line.detail.startswith(AND_THEN):
        return line.detail.removeprefix(AND_THEN) if value == "0" else f"{value} {line.detail}"
    return value


def _meter(caption: str, chance: float, width: int) -> Row:
    style = "good" if chance >= 0.6 else "warn"
    if chance < 0.3:
        style = "bad"
    said = ((percent(chance), f"{style} bold"), (f" {caption} ", ""))
    return (*said, *cells.bar(chance, max(width - cells.width(said), 0), style, "█", "░"))


def _other_chances(resolution: Resolution, width: int) -> list[Row]:
    caption = resolution.other_chances_caption
    shares = {x.of: "?" if x.value is None else percent(x.value) for x in resolution.other_chances}
    if not shares:
        return []
    if not caption:
        return cells.flow((((x, "bold"), (f" {of}", "")) for of, x in shares.items()), width)
    if all(of.isdigit() for of in shares):
        size = width // len(shares)
        heads, values = ("".join(x.rjust(size) for x in row) for row in (shares, shares.values()))
        return [cells.text(caption, "dim"), cells.text(heads, "dim"), cells.text(values)]
    items = (((f"{of} ", ""), (share, "bold")) for of, share in shares.items())
    return cells.flow([cells.text(f"{caption}:", "dim"), *items], width)[:3]
