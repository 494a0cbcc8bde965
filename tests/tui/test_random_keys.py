"""Random keys, clicks and sizes. TRACKER_FUZZ=50 plays fifty times as many fights, and longer."""

import os
from random import Random

import pytest
from rich.cells import cell_len
from textual import events

from tests.support import Fight, on_screen
from tracker import games
from tracker.storage.saves import savefile

STEPS = 40 if "TRACKER_FUZZ" in os.environ else 15
KEYS = [
    *'abcdefghijklmnoprstuvwxzACDGHKNPRSTUVWX0123456789 +-=*/&.,:%<>[]?"龍',
    *("enter", "tab", "backspace", "up", "down") * 6,
    *("escape", "left", "right", "delete", "pagedown", "home", "shift+tab", "ctrl+p", "f5") * 2,
]
PHRASES = (
    *("<escape><escape>r", "<escape>r<tab>", "<escape>f", "<escape>R<down><down>", "<escape>nnn"),
    *(
        "<escape>o=",
        "rr9f3<tab>",
        "<escape>Rgren<enter>r8",
        "<enter>3<enter>",
        "+2<enter>",
        "<escape>.",
    ),
    *("<escape>mkk<tab>l<enter>", "<escape>l<enter>", '<escape>:add "Orc [/]" x9 hp=9<enter>'),
)
WHEEL = (events.MouseScrollDown, events.MouseScrollUp)
SIZES = ((120, 36), (80, 24), (80, 24), (200, 60), (110, 29), (41, 12), (60, 15), (10, 3))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(int(os.environ.get("TRACKER_FUZZ", 1))))
@pytest.mark.parametrize("rules", games.names())
async def test_no_key_crashes_and_every_frame_fills_the_screen_exactly(environment, rules, seed):
    random = Random(f"{rules}{seed}")
    fight = Fight.demo(environment, rules, on_map=random.random() < 0.5)
    size, path, entries = SIZES[0], fight.path, len(fight.session.log)
    async with on_screen(fight, size) as screen:
        screen.app.stage.state.quit = lambda: None  # A click may fall on that key.
        for _ in range(STEPS):
            chance, where = random.random(), [random.randrange(extent) for extent in size]
            if chance < 0.15:
                size = random.choice(SIZES)
                await screen.resize(*size)
            elif chance < 0.4:
                await screen.mouse(events.MouseDown, *where)
                await screen.mouse(events.MouseUp, *where)
            elif chance < 0.55:
                await screen.mouse(random.choice(WHEEL), *where)
            elif chance < 0.6:
                screen.app.post_message(events.Paste("two\nlines\x1b[2J"))
            await screen.type("".join(some_keys(random) for _ in range(8)))
            assert not screen.app.stage.failure
            shown = screen.text
            assert [cell_len(line) for line in shown.split("\n")] == [size[0]] * size[1], shown
            assert "\x1b" not in shown
    _, log = savefile.load(path)  # The keys may have gone on to another fight.
    assert len(log) > entries


def some_keys(random):
    key = random.choice(PHRASES if random.random() < 0.15 else KEYS)
    return f"<{key}>" if key in KEYS and len(key) > 1 else key
