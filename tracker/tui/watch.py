"""The players' view: it follows a save, and writes nothing."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult

from tracker.commands.keys.keymap import ALWAYS_QUITS
from tracker.commands.scope import Environment
from tracker.session.following import Follower
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes import battle_map, chrome
from tracker.tui.panes.health import name_style
from tracker.tui.widgets import layout
from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.stage import Stage
from tracker.views.for_players.players import PlayersView, PublicCombatant

_LEAST_MAP = 7  # Rows, with its frame.


class Watch(Stage):
    """What `tracker watch` shows. It reads the save again whenever that has changed."""

    tick_every: ClassVar[float] = 0.15

    def __init__(self, environment: Environment, path: Path, theme: str) -> None:
        super().__init__()
        self._follower, self.wanted_theme = Follower(environment, path), theme
        self._header, self._footer = layout.Bar("header"), layout.Bar("footer")
        self._order, self._story = PaneWidget("initiative"), PaneWidget("story")
        self._map = PaneWidget("map")

    def compose(self) -> ComposeResult:
        yield from (self._header, self._order, layout.Row(self._story, self._map), self._footer)

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def press(self, key: str) -> None:
        self.finished = key in ("q", *ALWAYS_QUITS)

    def tick(self) -> None:
        if self._follower.read_again():
            self._show()

    def _show(self) -> None:
        view, (width, height) = self._follower.view, self.app.size
        heading = ((f" {view.title}", "title"), (f" · {view.stage}", ""))
        self._header.show([cells.fit(heading, width, "band")])
        self._footer.show([chrome.footer([("q", "quit")], width)])
        listed = len(view.combatants) + len(view.fuses) + 2
        self._order.styles.height = for_the_list = min(listed, (height - 2) * 3 // 4)
        self._order.show(partial(_order, view))
        self._story.show(partial(_story, view))
        has_room = height - 2 - for_the_list >= _LEAST_MAP
        shows_map = has_room and bool(view.scene.tokens)
        self._map.show(partial(battle_map.players_pane, view.scene) if shows_map else None)


def _order(seen: PlayersView, view: Viewport) -> Pane:
    names = min(max((cell_len(who.name) for who in seen.combatants), default=0), view.width // 3)
    rows = [_row(who, 3 if seen.scene.tokens else 0, names, view.width) for who in seen.combatants]
    rows += [cells.text(f"       ✹ {fuse}", "bad bold") for fuse in seen.fuses]
    now = next((n for n, who in enumerate(seen.combatants) if who.acting), 0)
    return cells.scrolled("Initiative", rows, cells.following(view, len(rows), now, now + 2))


def _story(seen: PlayersView, view: Viewport) -> Pane:
    rows = [row for line in seen.story for row in cells.wrapped(line, view.width)]
    return cells.scrolled("What has happened", rows, cells.following(view, len(rows), len(rows)))


def _row(who: PublicCombatant, label_width: int, name_width: int, room: int) -> Row:
    turn = ("  next " if who.next else " " * 7, "dim")
    if who.acting:
        turn = ("▶ now  ", "key")
    label = (cells.pad(who.label, label_width), "dim")
    name = (cells.name(who.name, name_width) + "   ", name_style(who.down, who.party))
    health = (cells.pad(who.health, 18), "bad" if who.down else "")
    row = (turn, label, name, health, (who.tags, "warn"))
    return cells.fit(row, room, "selected" if who.acting else "")
