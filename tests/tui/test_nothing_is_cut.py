"""Every screen and panel lies within the terminal, and says so where it has more to show."""

import re
from itertools import combinations

import pytest
from textual import events

from bench import tour
from tests.support import gm_screen_for, ready_made, showing
from tracker import games
from tracker.model.places import Point
from tracker.tui import cells, frame
from tracker.tui.cells import Pane, Viewport
from tracker.tui.panes.plot import Plot
from tracker.tui.watch import Watch
from tracker.tui.widgets.layout import Bar
from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.prompt_line import PromptLine

SIGN_OF_MORE = re.compile(r"\bmore\b|…|: open|V: ")
QUICK = {("d6", (80, 24)), ("irongaard", (120, 36))}
EVERY_CASE = [
    pytest.param(
        rules,
        size,
        id=f"{rules}-{size[0]}x{size[1]}",
        marks=() if (rules, size) in QUICK else pytest.mark.exhaustive,
    )
    for rules in games.names()
    for size in tour.SIZES
]


def words_of(pane):
    return set(re.findall(r"[^\W\d_]{3,}", " ".join(map(cells.plain, pane.rows))))


def hidden_with_no_sign(view, width, height, top=0):
    """The words that it shows only in a far taller pane, unless it says that there are more."""
    pane = view(Viewport(width, height, top))
    if len(pane.rows) > height:
        return {cells.plain(row) for row in pane.rows[height:]}
    said = " ".join([pane.note, *map(cells.plain, pane.rows)])
    if pane.last_top or SIGN_OF_MORE.search(said):
        return set()
    return words_of(view(Viewport(width, 300))) - words_of(pane)


def faults_of(screen):
    stage = screen.app.stage
    shown = [
        each
        for each in stage.query("*")
        if isinstance(each, PaneWidget | Bar | PromptLine) and each.display and each.region.area
    ]
    for each in shown:
        if not stage.size.region.contains_region(each.region):
            yield f"#{each.id} lies outside the terminal"
    for one, other in combinations(shown, 2):
        if one.region.overlaps(other.region):
            yield f"#{one.id} lies over #{other.id}"
    for pane in (each for each in stage.query(PaneWidget) if each.display):
        width, height = pane.region.width - 2 * frame.SIDE, pane.region.height - frame.ENDS
        if width < 1 or height < 1:
            yield f"#{pane.id} has no room"
        elif hidden := hidden_with_no_sign(pane._view, width, height, pane.pane.top):
            yield f"#{pane.id} hides {sorted(hidden)[:6]}"
    for line in stage.query(PromptLine):
        row = line._row
        said = "".join(cells.plain(part) for part in (row.label, row.hint)).split()
        on_show = screen.text.split("\n")[line.region.y]
        if said and said[-1] not in on_show and "…" not in on_show:
            yield f"the prompt is cut: {on_show}"


@pytest.mark.sweep
@pytest.mark.parametrize(("rules", "size"), EVERY_CASE)
async def test_every_screen_and_panel(environment, rules, size):
    session = tour.crowded(ready_made(environment, rules))
    assert sum(not who.marker for who in session.encounter.combatants) == tour.COMBATANTS
    stage, faults, seen = gm_screen_for(environment, session), [], set()
    async with showing(stage, size) as screen:
        screen.waits_for_odds = False

        async def press(keys):
            for key in keys:
                screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await screen.settle()

        async for name in tour.walk(stage.state, press):
            seen.add(screen.text)
            faults += [f"{name}: {fault}" for fault in faults_of(screen)]
    async with showing(Watch(environment, session.path, ""), size) as screen:
        faults += [f"the players' view: {fault}" for fault in faults_of(screen)]
    assert not faults, "\n".join(faults)
    assert len(seen) > 60


def test_the_check_finds_rows_that_are_dropped_silently():
    rows = [cells.text(word) for word in ("sword", "bow", "axe")]
    assert hidden_with_no_sign(lambda view: Pane("", rows[: view.height]), 20, 2) == {"axe"}
    assert hidden_with_no_sign(lambda view: Pane("", rows), 20, 2) == {"axe"}
    assert not hidden_with_no_sign(lambda view: cells.scrolled("", rows, view), 20, 2)


@pytest.mark.parametrize("width", range(1, 12))
def test_a_row_that_is_too_wide_ends_with_a_sign_wherever_it_is_cut(width):
    row = (("sword", "bold"), ("  ", ""), ("d8+3", "dim"), ("   ", ""))
    assert cells.plain(cells.fit(row, width)).endswith("…") == (width < 11)


def test_a_long_label_keeps_its_end():
    assert (
        cells.cut_within("Lady Seraphina Montgomery's Dexterity", 24) == "Lady Seraph…'s Dexterity"
    )


def test_tokens_that_would_touch_keep_their_true_order():
    west, north, east = Point(0, 0), Point(1, 1), Point(2, 0)
    plot = Plot([west, Point(100, 0)], 40, 5, finest=1)
    for point, label in ((west, "WW"), (north, "NN"), (east, "EE")):
        plot.label(point, label, "")
    above, middle = (cells.plain(row).split() for row in plot.rows()[1:3])
    assert (above, middle) == (["NN"], ["WW", "EE"])
