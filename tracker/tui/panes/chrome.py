"""The lines above and below the panes."""

from functools import lru_cache

from tracker.engine.game import descriptions
from tracker.model import names
from tracker.text import listed
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.mode import FooterKeys, PromptRow, key_named
from tracker.tui.state import ScreenState
from tracker.views import fight

_MOST_MESSAGE_ROWS = 6


def header(state: ScreenState, width: int) -> Row:
    session = state.session
    encounter, pack = session.encounter, session.game.pack
    shared = _who_watches(state)
    if not encounter.title:
        name = cells.text(" Combat tracker", "title")
        return cells.spread(name, cells.text(shared, "key"), width, "band")
    unsaved = session.store is not None and bool(session.store.problem)
    saved = ("not saved ", "bad bold") if unsaved else ("saved ", "good")
    title = (cells.cut(f" {encounter.title}", width // 3), "title")
    stage = (f" · {fight.stage(encounter)}", "bold")
    bestiary = session.game.bestiary
    if (
        bestiary
        and not (encounter.round or encounter.over)
        and (words := bestiary.about_the_fight(encounter))
    ):
        stage = (f"{stage[0]} · {words}", "bold")
    pinned = ", ".join(descriptions.of_the_scene(encounter, pack).values())
    pins = (f" · scene: {pinned}" if pinned else "", "warn")
    left: Row = (title, (f" · {pack.title}", "dim"), stage, pins)
    if cells.width(left) > width - len(f"{shared} not saved "):
        left = (title, stage, pins)
    return cells.spread(left, ((f"{shared} ", "key"), saved), width, "band")


def _who_watches(state: ScreenState) -> str:
    if state.sharing is None:
        return ""
    what = "" if state.sharing.in_play.is_open_in(state.session) else " the fight in play"
    return f" shared · {state.sharing.link.status.watching} watching{what} "


def alarm(trouble: str, width: int) -> list[Row]:
    rows = cells.wrapped_to(trouble, width - 1, 2, indent=1) if trouble else []
    return [cells.fit(row, width, "bad bold reverse") for row in rows]


def status(state: ScreenState, width: int) -> tuple[list[Row], PromptRow]:
    """The rows above the prompt's line, and that line. A message hides all but what is typed."""
    text, tone = state.message
    prompt = state.mode.prompt(width)
    if text:
        said = f"✗ {text}" if tone == "bad" else text
        rows = cells.wrapped_to(said, width - 1, _MOST_MESSAGE_ROWS, tone, indent=1)
    else:
        rows = state.mode.notice(width)
    if rows and not prompt.editor:
        prompt = PromptRow(rows.pop())
    return [cells.fit(row, width) for row in (*rows, *_from_the_phones(state, width))], prompt


def _from_the_phones(state: ScreenState, width: int) -> list[Row]:
    """Every offer that Enter would take is in sight."""
    if state.sharing is None:
        return []
    sent = ", ".join(
        f"{names.of(ask.of)} {ask.in_words(value)}" for ask, value in state.sharing.offers
    )
    rows = cells.wrapped(f"From their phones: {sent}.", width - 1, "good", 1) if sent else []
    for ask, problem in state.sharing.not_taken:
        rows.append(cells.text(f" Not taken from {names.of(ask.of)}: {problem}", "warn"))
    if waiting := state.sharing.waiting_for:
        rows.append(cells.text(f" Asked on their phones: {listed(waiting)}.", "dim"))
    return rows


@lru_cache(maxsize=16)
def _footer_items(keys: tuple[tuple[str, str], ...], width: int) -> list[Row]:
    """Where they do not all fit, the last two stay: they are the ways to help and out."""
    items: list[Row] = [((f" {key}", "key"), (f" {does} ", "dim")) for key, does in keys]
    while len(items) > 2 and sum(map(cells.width, items)) > width:
        del items[-3]
    return items


def footer(keys: FooterKeys, width: int) -> Row:
    items = _footer_items(tuple(keys), width)
    return cells.fit(tuple(span for item in items for span in item), width, "band")


def footer_key_at(keys: FooterKeys, width: int, column: int) -> str | None:
    for item in _footer_items(tuple(keys), width):
        column -= cells.width(item)
        if column < 0:
            (name, _), _ = item
            return key_named(name.strip())
    return None
