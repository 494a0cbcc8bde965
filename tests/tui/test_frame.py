"""The border and the scrollbar, without a screen."""

from itertools import product

from tracker.tui import cells, frame
from tracker.tui.cells import Pane


def drawn(pane, width, height):
    rows = [cells.fit(row, width - 4) for row in [*pane.rows, *[()] * height][:height]]
    return [cells.plain(line) for line in frame.around(pane, rows, width, "border")]


def test_the_title_is_on_the_left_and_the_note_on_the_right():
    pane = Pane("Log", [cells.text("Mara hits.")], note="3 more", last_top=3)
    assert drawn(pane, 16, 3) == [
        "╭─ Log ────────╮",
        "│ Mara hits.  █│",
        "│              │",
        "│              │",
        "╰───── 3 more ─╯",
    ]


def test_every_line_is_as_wide_as_the_pane_whatever_the_title():
    for title, width in product(("", "Orc", "鬼の大将\n[/]" * 3), range(5, 30)):
        lines = drawn(Pane(title, [], note=title), width, 1)
        assert {cells.width(cells.text(line)) for line in lines} == {width}


def test_the_thumb_touches_an_end_only_at_that_end_and_can_be_dragged_to_both():
    for height, last_top in product(range(3, 12), (1, 2, 7, 300)):
        for top in range(last_top + 1):
            pane = Pane("", [], top=top, last_top=last_top)
            thumb = frame.thumb_of(pane, height)
            assert (0 in thumb, height - 1 in thumb) == (top == 0, top == last_top)
            assert frame.top_with_thumb_at(pane, height, -5) == 0
            assert frame.top_with_thumb_at(pane, height, height - len(thumb)) == last_top
