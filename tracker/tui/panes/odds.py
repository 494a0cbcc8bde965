"""The odds of an action under way: its totals, its chance, and what it may do to whom."""

from rich.cells import cell_len

from tracker.engine.run.forecasts import Forecast, Outlook
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import AND_THEN, BuilderLine
from tracker.text import marked, percent
from tracker.tui import cells
from tracker.tui.cells import Row

# For each fate: its word, and the character and style of its part of the bar.
_FATES = (("unharmed", "░", "dim"), ("hurt", "▒", "warn"), ("down", "█", "bad"))
_MOST_LISTED = 4


def rows(resolution: Resolution, width: int, with_others: bool) -> list[Row]:
    """Before the roll that decides it."""
    made = _totals(resolution, width)
    caption, chance = resolution.chance
    if chance is not None:
        made.append(_meter(caption, chance, width))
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


def forecast_rows(resolution: Resolution, width: int) -> list[Row]:
    """None once a roll has made the latest forecast a thing of the past."""
    if resolution.finished or not resolution.forecasts:
        return []
    latest = resolution.forecasts[-1]
    if latest.rolls_made != len(resolution.rolls) or not latest.for_each:
        return []
    if len(latest.for_each) > 1:
        return _of_several(latest.for_each, latest.assuming, width)
    who, outlook, why_not = latest.for_each[0]
    if outlook is None:
        return cells.wrapped(f"No odds for {who}: {why_not}", width, "dim")[:2]
    assuming = f", {latest.assuming}" if latest.assuming else ""
    legend = (
        ((f"{glyph} ", style), (f"{word} ", ""), (percent(share), "bold"))
        for (word, glyph, style), share in zip(_FATES, outlook, strict=True)
    )
    caption = cells.wrapped(f"{who} ends up{assuming}", width, "dim")[:2]
    return [*caption, _bar(outlook, width), *cells.flow(legend, width)]


def _bar(outlook: Outlook, length: int) -> Row:
    """Any chance at all shows."""
    sizes = [max(round(share * length), 1) if share else 0 for share in outlook]
    sizes[sizes.index(max(sizes))] += length - sum(sizes)
    return tuple((glyph * n, style) for (_, glyph, style), n in zip(_FATES, sizes, strict=True))


def _of_several(forecasts: list[Forecast], assuming: str, width: int) -> list[Row]:
    """Those whose odds are the same share a row."""
    alike: dict[tuple[Outlook | None, str], list[str]] = {}
    for who, outlook, why_not in forecasts:
        alike.setdefault((outlook, why_not), []).append(who)
    heads = tuple((word.rjust(max(len(word), 4) + 1), style) for word, _, style in _FATES)
    made = [cells.spread(cells.text("Ends up", "dim"), heads, width)]
    for (outlook, why_not), names in list(alike.items())[:_MOST_LISTED]:
        figures = cells.text(cells.cut(f" {why_not}", width * 2 // 3), "dim")
        if outlook:
            pairs = zip(outlook, heads, strict=True)
            figures = tuple((percent(x).rjust(cell_len(head)), "bold") for x, (head, _) in pairs)
        made.append(cells.spread(cells.text(cells.copies(names)), figures, width))
    more = sum(len(names) for names in list(alike.values())[_MOST_LISTED:])
    notes = ", ".join(filter(None, (f"and {more} more" if more else "", assuming)))
    return made + (cells.wrapped(notes, width, "dim") if notes else [])
