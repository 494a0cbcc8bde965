"""A stat block, pasted on the screen."""

import re
from pathlib import Path

from textual import events

from tests.support import Fight, on_screen

FILE = Path(__file__).parents[1] / "importers" / "fixtures" / "block-2024.txt"


async def paste(screen, text):
    screen.app.post_message(events.Paste(text))
    await screen.settle()


async def test_it_is_shown_as_read_and_enter_adds_it(environment):
    fight = Fight.new(environment, "5e", "add Ana side=party hp=30 ac=1")
    async with on_screen(fight) as screen:
        await paste(screen, FILE.read_text("utf-8").replace("\n", "\r"))
        assert re.search(r"Hook +\+4 d6\+2", screen.text)
        assert "kept as text: Slip Away" in screen.text
        assert fight.order == ["Ana"]
        await screen.type("2<enter>")
    assert fight.resume().order == ["Ana", "Reed Stalker 1", "Reed Stalker 2"]
    fight.do("attack #2 Ana weapon=hook rolls=10,3")
    assert fight["Ana"].sheet["hp"] == 25
    fight.do("attack #2 Ana weapon=hook edge=advantage rolls=10,3,4")
    assert fight["Ana"].sheet["hp"] == 16


async def test_at_the_add_prompt_into_the_library(environment):
    fight = Fight.new(environment, "5e")
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("a")
        await paste(screen, FILE.read_text("utf-8"))
        await screen.type("l<escape>")
        assert fight.order == []
    assert fight.do("add Reed Stalker")["Reed Stalker"].sheet["ac"] == 15


async def test_a_dropped_file_is_read_and_other_text_is_refused(environment):
    fight = Fight.new(environment)
    async with on_screen(fight) as screen:
        await paste(screen, "It was a dark\nand stormy night.")
        assert "cannot tell the format" in screen.text
        await paste(screen, str(FILE))
        await screen.type("<enter>")
    assert fight.order == ["Reed Stalker"]
