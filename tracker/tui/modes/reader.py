"""Pages to read: the game's tables, a whole sheet, the end of a fight."""

from collections.abc import Callable, Iterable

from tracker.engine.game.bestiary import Article
from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys, Mode, Place, does_nothing, moved
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Choice, picker
from tracker.tui.panes import result
from tracker.tui.panes.sheets import sheet
from tracker.tui.state import ScreenState
from tracker.views import articles
from tracker.views.fight import PageLine

Page = Callable[[int], list[Row]]  # Its rows, for a width.

_WIDEST = 76  # Of an entry's sums, whose figures stand at the right.
_STYLES = {"text": "", "heading": "title", "stand-in": "warn"}


class Reader(ClosingMode):
    place = Place.PAGE

    def __init__(
        self, state: ScreenState, title: str, page: Page, back: Mode | None = None
    ) -> None:
        super().__init__(state, back)
        self._title, self._rows_for_width = title, page
        self._rows: list[Row] = []
        self._top, self._width, self._height = 0, 0, 1

    def key(self, key: str) -> None:
        top = moved(key, self._top, len(self._rows) - self._height + 1, page=self._height - 1)
        if key in ("escape", "q", "enter", "?"):
            self.close()
        elif top is None:
            raise does_nothing(key, "on this page: Esc closes it")
        else:
            self._top = top

    def pane(self, view: Viewport) -> Pane:
        if view.width != self._width:
            self._rows = self._rows_for_width(view.width)
        self._width, self._height = view.width, view.height
        top = self._top if view.follows_keys else view.top
        made = cells.scrolled(self._title, self._rows, view._replace(top=top))
        self._top = made.top
        return made

    def footer(self) -> FooterKeys:
        return [("j k", "scroll"), ("Space PgUp", "page"), ("Esc", "close")]


def page_rows(lines: Iterable[PageLine]) -> Page:
    page = list(lines)
    return lambda width: [row for line in page for row in _hanging(line, width)]


def _hanging(line: PageLine, width: int) -> list[Row]:
    style = _STYLES[line.kind]
    if len(line.text) <= width:
        return [cells.text(line.text, style)]
    indent = " " * (len(line.text) - len(line.text.lstrip()))
    first, *rest = cells.wrap(line.text.strip(), width - 4)
    return [cells.text(indent + first, style), *(cells.text(f"    {x}", style) for x in rest)]


@on_key("sheet")
def open_sheet(state: ScreenState) -> None:
    encounter, game, who = state.session.encounter, state.session.game, state.someone()
    state.mode = Reader(state, who.name, lambda width: sheet.whole(encounter, game, who, width))


@on_key("result")
def open_result(state: ScreenState) -> None:
    if (entry := result.last_entry(state.session.log)) is None:
        key = state.keymap.key("log")
        raise Refused(f"nothing has been rolled lately: {key} has the whole log")
    open_entry(state, entry, result.title_of(entry))


def open_entry(state: ScreenState, entry: Entry, title: str, back: Mode | None = None) -> None:
    state.mode = Reader(
        state, title, lambda width: result.whole(state, entry, min(width, _WIDEST)), back
    )


@on_key("lookup")
def look_up(state: ScreenState) -> None:
    """What is on the screen comes first: the selected's sheet, and the actor's."""
    session, selected = state.session, state.selected
    in_view = [selected, state.actor()] if selected else []
    found = articles.to_look_up(session.encounter, session.game, in_view)
    if not found:
        raise Refused(articles.nothing_in(session.game))
    state.mode = picker(state, "look up", list(map(_choice_of, found)), lambda choice: None)


def _choice_of(article: Article) -> Choice:
    return Choice(article.title, article=lambda: article)
