"""The odds of an action under way: its totals, and the chance of its roll."""

from tracker.engine.run import parts
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import AND_THEN, BuilderLine
from tracker.text import marked, percent
from tracker.tui import cells
from tracker.tui.cells import Row

_MOST_ROWS = 3  # Of chances by name.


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
    return [
        line
        for step in resolution.steps.begun
        for line in step.as_shown
        if line.kind == "total" and not line.is_interim
        if "." not in line.key and not (step.who and parts.is_of_a_part(line.key))
    ][:3]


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
    return _by_name(cells.text(f"{caption}:", "dim"), shares, width)


def _by_name(caption: Row, shares: dict[str, str], width: int) -> list[Row]:
    """Where they are too many, those with one chance go together, and the rest are counted."""

    def laid_out(groups: list[tuple[str, list[str]]], left_out: int = 0) -> list[Row]:
        items: list[Row] = [
            ((f"{cells.some_of(names, width - len(share) - 1)} ", ""), (share, "bold"))
            for share, names in groups
        ]
        more = [cells.text(f"and {left_out} more", "dim")] if left_out else []
        return cells.flow([caption, *items, *more], width)

    apart = laid_out([(share, [name]) for name, share in shares.items()])
    if len(apart) <= _MOST_ROWS:
        return apart
    alike: dict[str, list[str]] = {}
    for name, share in shares.items():
        alike.setdefault(share, []).append(name)
    groups, left_out = list(alike.items()), 0
    while len(made := laid_out(groups, left_out)) > _MOST_ROWS:
        left_out += len(groups.pop()[1])
    return made
