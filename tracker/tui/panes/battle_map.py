"""The map: who stands where, with live fuses and lost weapons."""

from collections.abc import Callable
from functools import lru_cache
from heapq import nsmallest
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from tracker.engine.game.game import Game
from tracker.model import space
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import ZERO_POINT, Point
from tracker.packs.pack import Scale
from tracker.text import figure, in_units, one_line
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes.plot import Plot
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.views.for_players.players import PlayersView


_MOST_DISTANCES, _LONGEST_NAME = 8, 20


_Token = tuple[Point, str]  # With its label.


class _Thing(NamedTuple):
    position: Point
    glyph: str
    name: str


def small_pane(state: ScreenState, view: Viewport) -> Pane:
    session = state.session
    made = pane(session.encounter, session.game, state.selected, view)
    return made._replace(click_elsewhere=state.click("map"))


def pane(encounter: Encounter, game: Game, selected: Combatant | None, view: Viewport) -> Pane:
    things, selected_id = _things(encounter), selected.id if selected else None
    placed = [(who, who.position) for who in encounter.combatants if who.position]
    tokens = tuple((at, _tag(who.name) + space.ARROWS[who.facing]) for who, at in placed)

    def style_of(place: int) -> str:
        who = placed[place][0]
        return "reverse" if who.id == selected_id else _style(game.score.down(who), who.in_party)

    notes: list[Row] = []
    if selected and selected.position:
        notes.append(cells.text(f"From {_tag(selected.name)}:", "dim"))
        notes += _distances(selected.position, [(w, p) for w, p in placed if w.id != selected_id])
    legend_rows = 3 if view.height > 12 else 2
    return _drawn(tokens, style_of, things, notes, legend_rows, game.pack.scale, view)


def players_pane(seen: "PlayersView", view: Viewport) -> Pane:
    tokens = tuple((Point(*who.at), f"{_tag(who.name)} ") for who in seen.combatants if who.at)
    styles = ["reverse" if x.acting else _style(x.down, x.party) for x in seen.combatants if x.at]
    things = [_Thing(Point(*fuse.at), "✹", fuse.name) for fuse in seen.fuses if fuse.at]
    scale = Scale(seen.unit, seen.step)
    return _drawn(tokens, styles.__getitem__, things, [], 1 if things else 0, scale, view)


@lru_cache(maxsize=4)  # Most keys move nobody.
def _ground(
    tokens: tuple[_Token, ...], things: tuple[_Thing, ...], width: int, height: int, step: float
) -> tuple[list[Row], float]:
    """The rows, in which a token's style is its place among them; and the spacing of the dots."""
    points = [*(position for position, _ in tokens), *(thing.position for thing in things)]
    plot = Plot(points or [ZERO_POINT], width, height, finest=step / 2)
    spacing = _draw_grid(plot, step)
    for place, (position, label) in sorted(enumerate(tokens), key=lambda each: each[1][0].x):
        plot.label(position, label, str(place))
    for thing in things:
        plot.label(thing.position, thing.glyph, "bad bold")
    return plot.rows(), spacing


def _drawn(
    tokens: tuple[_Token, ...],
    style_of: Callable[[int], str],
    things: list[_Thing],
    notes: list[Row],
    legend_rows: int,
    scale: Scale,
    view: Viewport,
) -> Pane:
    """The legend, below the ground, names the things and then has the notes."""
    height = view.height - legend_rows
    ground, spacing = _ground(tokens, tuple(things), view.width, height, scale.step)
    rows: list[Row] = [
        tuple((text, f"{style_of(int(x))} bold" if x.isdigit() else x) for text, x in row)
        for row in ground
    ]
    legend: list[Row] = [((t.glyph, "bad bold"), (f" {t.name}", "dim")) for t in things]
    items, more = [*legend, *notes], list[Row]()
    while len(below := cells.flow([*items, *more], view.width)) > legend_rows and items:
        items, more = items[:-1], [cells.text("…", "dim")]
    rows += below[:legend_rows]
    grid = in_units(round(spacing, 2), scale.unit)
    return Pane("Map", rows, note=f"grid of {grid}")


def _things(encounter: Encounter) -> list[_Thing]:
    things = [_Thing(fuse.position, "✹", fuse.name) for fuse in encounter.fuses if fuse.on_map]
    for held in (held for who in encounter.combatants for held in who.conditions):
        if held.item_position:
            things.append(_Thing(held.item_position, "†", held.lost_item))
    return things


def _draw_grid(plot: Plot, step: float) -> float:
    """Dots at whole steps, as fine as there is room for. Returns how far apart they are."""
    spacing = step
    while spacing < 2 * plot.scale - 1e-9:
        spacing *= 2
    plot.scale = spacing / 2
    middle_x, middle_y = round(plot.centre.x / spacing), round(plot.centre.y / spacing)
    across, down = plot.width // 8 + 1, plot.height // 4 + 2
    for x in range(middle_x - across, middle_x + across + 1):
        for y in range(middle_y - down, middle_y + down + 1):
            plot.ground[plot.cell(Point(x * spacing, y * spacing))] = ("·", "faint")
    return spacing


def _distances(origin: Point, others: list[tuple[Combatant, Point]]) -> list[Row]:
    nearest = nsmallest(_MOST_DISTANCES, ((dist(origin, at), x.name) for x, at in others))
    named = ((cells.name(name, _LONGEST_NAME).rstrip(), far) for far, name in nearest)
    return [((f"{name}: ", "dim"), (figure(space.tenths(far)), "bold")) for name, far in named]


def _style(is_down: bool, in_party: bool) -> str:
    if is_down:
        return "dim struck"
    return "party" if in_party else "warn"


@lru_cache(maxsize=1024)
def _tag(name: str) -> str:
    """`G2` for Goblin 2, and `Ma` for Mara."""
    words = ["".join(filter(str.isalnum, word)) for word in one_line(name).split()]
    initials = "".join(word if word.isdigit() else word[:1] for word in words)
    tag = initials if len(initials) > 1 else "".join(words)[:2]
    return "".join(character for character in tag if cell_len(character) == 1)[:3] or "?"
