"""A fight to run prompt lines on, and the real screen to type at."""

import asyncio
import re
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

from rich.cells import cell_len
from textual import events

from tracker.engine.odds import query
from tracker.engine.odds.forecast import odds_for
from tracker.model import names
from tracker.model.request import Pace
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage import settings
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused
from tracker.tui.app import TrackerApp
from tracker.tui.gm_screen import GmScreen

FIGHTS = Path(__file__).parent / "fights"


def script_of(game):
    """The tests' own fight, so that a demo may change. A game with none here lends its demo."""
    path = FIGHTS / f"{game}.toml"
    return disk.read_toml(path) if path.exists() else demos.script_of(game)


def ready_made(environment, rules, on_map=True):
    """That fight, set up as a demo is, and not yet saved."""
    script = script_of(environment.packs.game(rules).pack.base)
    script["lines"] = [x for x in script["lines"] if on_map or not x.startswith("place ")]
    with patch.object(demos, "script_of", return_value=script):
        return demos.demo(environment, rules)


class Fight:
    """A session that is saved in the world's saves folder."""

    def __init__(self, environment, session):
        self.environment = environment
        self.session = session.save_as(unused(environment.saves, "fight"))

    @classmethod
    def new(cls, environment, rules="generic", *script):
        return cls(environment, Session.new(environment, "A fight", rules)).do(*script)

    @classmethod
    def demo(cls, environment, rules="generic", on_map=False):
        return cls(environment, ready_made(environment, rules, on_map))

    def do(self, *script):
        for line in script:
            self.said = self.session.run_line(line).message
        return self

    def counted(self):
        """With the odds in every entry."""
        self.session.log_odds(count=True)
        return self

    def resume(self):
        """Quit, and open the save again."""
        self.session.close()
        self.session = Session.open(self.environment, self.path)
        return self

    def __getitem__(self, name):
        return names.find(self.encounter, name)

    def conditions(self, name):
        return [held.name for held in self[name].conditions]

    @property
    def path(self):
        return self.session.store.path

    @property
    def encounter(self):
        return self.session.encounter

    @property
    def last(self):
        return self.session.log[-1]

    @property
    def order(self):
        return [who.name for who in self.encounter.combatants]

    @property
    def turn(self):
        return self.encounter.round, self.encounter.acting.name


def prepare(environment, name, *lines, rules="generic"):
    path = environment.saves / f"{name}.toml"
    with closing(Session.new(environment, path.stem, rules).save_as(path)) as session:
        for line in lines:
            session.run_line(line)
    return path


def opened(environment, path):
    fight = Fight.__new__(Fight)
    fight.environment, fight.session = environment, Session.open(environment, path)
    return fight


def request_of(session, line):
    """The request that would be logged for this line."""
    return session.read_replacement(line, session.scope)


def odds_in_the_builder(session, line):
    shown = session.rehearse(request_of(session, line), Pace.STEP_BY_STEP)
    return odds_for(query.from_here(shown))


def lines_in_the_builder(fight, line):
    return fight.session.rehearse(request_of(fight.session, line), Pace.STEP_BY_STEP).lines


def keys(script):
    """`d7<enter>` is the keys d, 7 and Enter."""
    return [key[1:-1] if len(key) > 1 else key for key in re.findall(r"<[a-z0-9+]{2,}>|.", script)]


def gm_screen_for(environment, session, demo=False):
    chosen = settings.load(environment.home / settings.FILE)
    return GmScreen(environment, session, chosen, demo)


class Screen:
    waits_for_odds = True

    def __init__(self, pilot):
        self.pilot, self.app, self.pressed = pilot, pilot.app, 0

    async def type(self, script):
        """All at once, with no pause for the app to catch up."""
        for key in keys(script):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            self.pressed += 1
        await self.settle()

    async def settle(self):
        """A new layout may lead to another, once the panes know their sizes."""
        for _ in range(3):
            await self.pilot.pause(0)
        if self.waits_for_odds:
            await self.odds()

    async def odds(self):
        """Until the builder and the log have theirs."""
        while self._is_counting():
            await asyncio.sleep(0.002)
            await self.pilot.pause(0)

    def _is_counting(self):
        stage = self.app.stage
        if not isinstance(stage, GmScreen) or stage.finished or stage.failure:
            return False
        return stage.state.session.uncounted or (stage.state.odds and stage.state.odds.is_busy)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        while self.app.screen.outer_size != (width, height):  # Textual waits for more resizing.
            await self.pilot.pause(0.01)
        await self.settle()

    def send_mouse(self, kind, x, y):
        """As the terminal would send it. The pilot's own clicks pass the app by."""
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    async def mouse(self, kind, x, y):
        self.send_mouse(kind, x, y)
        await self.settle()

    def find(self, words):
        """The column and the row at which these words first stand."""
        assert words in self.text, f"{words!r} is not in\n{self.text}"
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        return cell_len(line[: line.index(words)]), y

    async def click(self, words):
        where = self.find(words)
        await self.mouse(events.MouseDown, *where)
        await self.mouse(events.MouseUp, *where)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


@asynccontextmanager
async def showing(stage, size=(120, 36), own_themes=()):
    app = TrackerApp(stage, own_themes)
    async with app.run_test(size=size) as pilot:
        screen = Screen(pilot)
        await screen.settle()
        yield screen
    if app.stage.failure:
        raise app.stage.failure


def on_screen(fight, size=(120, 36)):
    return showing(gm_screen_for(fight.environment, fight.session), size)


def public_words(*entries):
    """What these hold for the players, without the names, and before any secret is counted."""
    sentences = (each for entry in entries for each in entry.sentences if each.is_public)
    parts = (x for each in sentences for x in (*(x for _, x, _ in each.pieces), " "))
    return "".join(getattr(part, "words", part) for part in parts if not isinstance(part, int))
