"""A walk through every screen and panel of a game, in a fight with long names and a crowd."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import NamedTuple

from tracker.commands import action_requests
from tracker.session import demos
from tracker.session.session import Session
from tracker.tui.mode import Place
from tracker.tui.state import ScreenState

SIZES = ((80, 24), (120, 36), (200, 50))
COMBATANTS = 20
_HERO = "Lady Seraphina Montgomery-Whitlock of the Northern Marches"
_VILLAIN = "The Thrice-Cursed Warden of the Drowned Bell Tower"
_CROWD = "Ill-tempered veteran of the siege of Karn"
_MOST_STEPS = 6  # Of one action.

# Each begins between actions. A screen is looked at after each of its parts.
_PANELS = {
    "at rest": ["", "j", "k k"],
    "marks": ["j space j space j space", "d", "1 enter"],
    "new character": ["A", "B o enter enter", "/"],
    "new foe": ["a", "Z z y z x space x 3", "enter"],
    "library": ["a r"],
    "edit": ["e", "pagedown", "pagedown pagedown pagedown", "?"],
    "edit a foe": ["k e"],
    "whole sheet": ["v"],
    "condition": ["c", "s l o w space 2 enter", "C"],
    "heal": ["h"],
    "counter": ["#"],
    "spend": ["$"],
    "rest": ["z"],
    "keep": ["K"],
    "initiative": ["i"],
    "wave": ["@"],
    "cue": ["Q"],
    "marker": ["M"],
    "find": ["/"],
    "map": ["m"],
    "dice": ["D", "3 d 6 enter"],
    "scene": ["s"],
    "note": ["N"],
    "lookup": ["L", "enter"],
    "log": ["l", "enter"],
    "tables": ["t", "enter", "e"],
    "weapons": ["0"],
    "actions": ["R"],
    "builder": ["r", "t", "+", "escape ?"],
    "horde": ["k *", "tab", "V"],
    "interruption": ["r !", "enter", "enter"],
    "readied": ["y", "i f space i t space m o v e s enter n"],
    "zones": ["Z", "s m o k e space 3 space - 2 enter", "Z", "1"],
    "fumble": ["f", "tab", "V"],
    "prompt": [":", "d a m"],
    "palette": ["P"],
    "help": ["?"],
    "settings": [": s e t t i n g s enter"],
    "theme": [": t h e m e enter"],
    "end": ["E", "1"],
    "onward": ["J"],
    "encounters": ["O"],
}
Press = Callable[[list[str]], Awaitable[None]]


class Scene(NamedTuple):
    name: str
    parts: list[list[str]]
    is_an_action: bool = False  # Then Enter takes it through its steps.


def crowded(demo: Session) -> Session:
    """That fight, saved, with a hero and a foe of long names, and copies up to twenty."""
    session = demos.saved(demo)
    everyone = [who for who in session.encounter.combatants if not who.marker]
    hero = next(who for who in everyone if who.in_party)
    foe = next(who for who in everyone if not who.in_party)
    lacking = COMBATANTS - len(everyone)
    for line in (
        f'keep "{foe.name}" as="{_CROWD}"',
        f'add "{_CROWD}" x6 init=2 group=veterans',
        f'add "{_CROWD}" x{lacking - 6}',
        f'set "{hero.name}" name="{_HERO}"',
        f'set "{foe.name}" name="{_VILLAIN}"',
        f'condition "{_HERO}" "haunted by the tolling of a distant bell" 3',
    ):
        session.run_line(line)
    return session


def scenes(session: Session) -> Iterator[Scene]:
    for name, parts in _PANELS.items():
        yield Scene(name, [part.split() for part in parts])
    for place, each in enumerate(action_requests.own(session.scope)):
        yield Scene(each.action.label, [["R", *["down"] * place, "enter"]], is_an_action=True)


async def walk(state: ScreenState, press: Press) -> AsyncIterator[str]:
    """Stops at each screen, and gives its name. Each scene is taken back before the next."""
    session = state.session
    at_first = session.encounter
    for scene in scenes(session):
        for number, keys in enumerate(scene.parts, 1):
            await press(keys)
            yield f"{scene.name} {number}"
        for number in range(2, _MOST_STEPS + 2):
            if not scene.is_an_action or state.mode.place is not Place.BUILDER:
                break
            await press(_a_step_on(state))
            yield f"{scene.name} {number}"
        await press(["escape"] * 4)
        while session.encounter != at_first:
            session.run_line("undo")


def _a_step_on(state: ScreenState) -> list[str]:
    """A figure that a sheet lacks has no default."""
    under_way = state.mode.resolution()
    stop = under_way and under_way.pending
    return ["3", "enter"] if stop and stop.kind == "sheet" else ["enter"]
