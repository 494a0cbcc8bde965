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
_HEADS = tuple((word.rjust(max(len(word), 4) + 1), style) for word, _, style in _FATES)
_MOST_ROWS = 5
_TO_COME = "…"


def rows(shown: Shown, width: int, room: int) -> list[Row]:
    """While they are counted, the rows keep their places, and no figure stands in them."""
    for_each, assuming = shown.odds.for_each, ", ".join(shown.odds.assuming)
    if len(for_each) != 1:
        return _of_several(shown, assuming, width, room) if for_each else []
    if isinstance(only := for_each[0], Unknown):
        why = _TO_COME if shown.is_counting else only.why
        return cells.wrapped_to(f"No odds for {only.who}: {why}", width, 2, "dim")
    about = "about " if only.about and not shown.is_counting else ""
    legend = (
        ((f"{glyph} ", style), (f"{word} {about}", ""), (share, "bold"))
        for (word, glyph, style), share in zip(_FATES, _figures(only, shown), strict=True)
    )
    caption = ", ".join(filter(None, (f"{only.who} ends up", assuming)))
    bar = cells.text("░" * width, "faint") if shown.is_counting else _bar(only, width)
    return [*cells.wrapped_to(caption, width, 2, "dim"), bar, *cells.flow(legend, width)]


def _figures(forecast: Forecast, shown: Shown) -> list[str]:
    figures = percents(forecast.chances.values())
    return [_TO_COME.ljust(len(each)) for each in figures] if shown.is_counting else figures


def _bar(forecast: Forecast, length: int) -> Row:
    """Any chance at all shows."""
    sizes = [max(round(share * length), 1) if share else 0 for share in forecast.chances.values()]
    sizes[sizes.index(max(sizes))] += length - sum(sizes)
    return tuple((glyph * n, style) for (_, glyph, style), n in zip(_FATES, sizes, strict=True))


def _risk(each: Forecast | Unknown) -> tuple[float, float]:
    return (each.down, each.hurt) if isinstance(each, Forecast) else (-1, -1)


def _of_several(shown: Shown, assuming: str, width: int, room: int) -> list[Row]:
    """Those most at risk come first, and those whose odds read the same share a row."""
    alike: dict[tuple[str, ...] | str, list[str]] = {}
    for each in sorted(shown.odds.for_each, key=_risk, reverse=True):
        reads = each.why if isinstance(each, Unknown) else tuple(percents(each.chances.values()))
        alike.setdefault(reads, []).append(each.who)
    about = any(each.about for each in shown.odds.forecasts) and not shown.is_counting
    title = cells.text("Ends up, about" if about else "Ends up", "dim")
    notes = cells.wrapped(assuming, width, "dim") if assuming else []
    table = [_row(names, reads, shown.is_counting, width) for reads, names in alike.items()]
    most = min(_MOST_ROWS, max(room - 1 - len(notes), 2))
    if len(table) > most:
        more = sum(map(len, list(alike.values())[most - 1 :]))
        table[most - 1 :] = [cells.text(f"and {more} more", "dim")]
    return [cells.spread(title, _HEADS, width), *table, *notes]


def _row(names: list[str], reads: tuple[str, ...] | str, is_counting: bool, width: int) -> Row:
    if is_counting:
        reads = (_TO_COME,) * len(_HEADS)
    if isinstance(reads, str):
        figures = cells.text(cells.cut(f" {reads}", width * 2 // 3), "dim")
    else:
        pairs = zip(reads, _HEADS, strict=True)
        figures = tuple((each.rjust(cell_len(head)), "bold") for each, (head, _) in pairs)
    room = width - len("".join(words for words, _ in figures).lstrip()) - 1
    named = cells.text(cells.some_of(names, room))
    return cells.spread(named, ((figures[0][0].lstrip(), figures[0][1]), *figures[1:]), width)
