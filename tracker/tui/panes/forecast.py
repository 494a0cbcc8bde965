"""The odds to the end of an action under way: what it may do to whom."""

from rich.cells import cell_len

from tracker.engine.odds.forecast import Unknown
from tracker.model.log import Forecast
from tracker.text import percents
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.odds_thread import Shown

# For each fate: its word, and the character and style of its part of the bar.
_FATES = (("unharmed", "░", "dim"), ("hurt", "▒", "warn"), ("down", "█", "bad"))
_MOST_LISTED = 4
_TO_COME = "…"


def rows(shown: Shown, width: int) -> list[Row]:
    """While they are counted, the rows keep their places, and no figure stands in them."""
    for_each, assuming = shown.odds.for_each, ", ".join(shown.odds.assuming)
    if len(for_each) != 1:
        return _of_several(shown, assuming, width) if for_each else []
    if isinstance(only := for_each[0], Unknown):
        why = _TO_COME if shown.is_counting else only.why
        return cells.wrapped(f"No odds for {only.who}: {why}", width, "dim")[:2]
    about = "about " if only.about and not shown.is_counting else ""
    legend = (
        ((f"{glyph} ", style), (f"{word} {about}", ""), (share, "bold"))
        for (word, glyph, style), share in zip(_FATES, _figures(only, shown), strict=True)
    )
    caption = ", ".join(filter(None, (f"{only.who} ends up", assuming)))
    bar = cells.text("░" * width, "faint") if shown.is_counting else _bar(only, width)
    return [*cells.wrapped(caption, width, "dim")[:2], bar, *cells.flow(legend, width)]


def _figures(forecast: Forecast, shown: Shown) -> list[str]:
    figures = percents(forecast.chances.values())
    return [_TO_COME.ljust(len(each)) for each in figures] if shown.is_counting else figures


def _bar(forecast: Forecast, length: int) -> Row:
    """Any chance at all shows."""
    sizes = [max(round(share * length), 1) if share else 0 for share in forecast.chances.values()]
    sizes[sizes.index(max(sizes))] += length - sum(sizes)
    return tuple((glyph * n, style) for (_, glyph, style), n in zip(_FATES, sizes, strict=True))


def _of_several(shown: Shown, assuming: str, width: int) -> list[Row]:
    """Those whose odds read the same share a row."""
    alike: dict[tuple[str, ...] | str, list[str]] = {}
    for each in shown.odds.for_each:
        reads = each.why if isinstance(each, Unknown) else tuple(percents(each.chances.values()))
        alike.setdefault(reads, []).append(each.who)
    heads = tuple((word.rjust(max(len(word), 4) + 1), style) for word, _, style in _FATES)
    about = any(each.about for each in shown.odds.forecasts) and not shown.is_counting
    made = [cells.spread(cells.text("Ends up, about" if about else "Ends up", "dim"), heads, width)]
    for reads, names in list(alike.items())[:_MOST_LISTED]:
        if shown.is_counting:
            reads = (_TO_COME,) * len(heads)
        if isinstance(reads, str):
            figures = cells.text(cells.cut(f" {reads}", width * 2 // 3), "dim")
        else:
            pairs = zip(reads, heads, strict=True)
            figures = tuple((each.rjust(cell_len(head)), "bold") for each, (head, _) in pairs)
        made.append(cells.spread(cells.text(cells.copies(names)), figures, width))
    more = sum(len(names) for names in list(alike.values())[_MOST_LISTED:])
    notes = ", ".join(filter(None, (f"and {more} more" if more else "", assuming)))
    return made + (cells.wrapped(notes, width, "dim") if notes else [])
