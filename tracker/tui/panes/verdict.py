"""A verdict: the word in large letters, the two numbers, and what it did to whom."""

from tracker.model.steps import Verdict
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.panes import big_letters
from tracker.views import results

_STYLES = {True: "good", False: "bad", None: "warn"}
_LEAST_BESIDE = 26  # With less room than this beside the large word, the text goes below it.


def rows(verdict: Verdict, width: int) -> list[Row]:
    style, large = f"{_STYLES[verdict.success]} bold", _large(verdict.word, width)
    beside = width - len(large[0]) - 2 if large else 0
    if beside < _LEAST_BESIDE:
        return [*(cells.text(row, style) for row in large), *_text(verdict, width, style)]
    text = _text(verdict, beside, style)
    margin = [*large, *[" " * len(large[0])] * (len(text) - len(large))]
    text += [()] * (len(margin) - len(text))
    return [((f"{left}  ", style), *right) for left, right in zip(margin, text, strict=True)]


def _large(word: str, width: int) -> list[str]:
    """The last word of `Critical hit`, but the first of `12 damage` and of `No harm`."""
    first, *_, last = word.split() * 2 or ["", ""]
    large = big_letters.rows(
        last if last.casefold() in ("hit", "miss", "failure", "success") else first
    )
    return large if large and len(large[0]) <= width else []


def _text(verdict: Verdict, width: int, style: str) -> list[Row]:
    word, sums = cells.text(verdict.word.upper(), style), cells.wrapped(verdict.sums, width, "bold")
    effects = [cells.wrapped(effect, width) for effect in results.effects_of(verdict)]
    whole = (row for wrapped in effects for row in wrapped)
    return [*cells.flow([word, *sums], width), *cells.flow(whole, width, gap=4)]
