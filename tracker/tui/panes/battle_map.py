"""The map's panes: beside the sheets, on the whole screen, and on the players' screen."""

from collections.abc import Sequence
from heapq import nsmallest
from math import dist

from attrs import evolve

from tracker.model import space
from tracker.model.encounter import Encounter
from tracker.model.places import ZERO_POINT
from tracker.model.scale import Body, Scale
from tracker.text import figure, in_units
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes import map_grid
from tracker.tui.panes.map_grid import MARK_WIDTH, Lit
from tracker.tui.state import ScreenState
from tracker.views.map import frames, scene
from tracker.views.map.frames import Frame
from tracker.views.map.scene import Scene, Token

_MOST_IN_A_LEGEND, _LONGEST_NAME = 10, 16
_NARROWEST_KEY, _WIDEST_KEY = 24, 34  # Columns beside the map, on the whole screen.
_EDGE = (MARK_WIDTH, 1)


def small_pane(state: ScreenState, encounter: Encounter, view: Viewport) -> Pane:
    """`encounter` may be as an action under way would leave it."""
    under_way, selected = state.mode.resolution(), state.selected
    caught, wanted = list[int](), list[Body]()
    if under_way and under_way.aiming and under_way.aiming.area and (blast := encounter.blast):
        encounter = evolve(encounter, blast=blast._replace(name=under_way.using or blast.name))
        caught, wanted = [who.id for who in under_way.targets], [Body(blast.area.position)]
    shown = scene.for_the_gm(encounter, state.session.game)
    made = _with_a_legend(shown, Lit(selected.id if selected else None, caught), view, wanted)
    return made._replace(click_elsewhere=state.click("map"))


def players_pane(shown: Scene, view: Viewport) -> Pane:
    acting = next((token.id for token in shown.tokens if token.acting), None)
    return _with_a_legend(shown, Lit(acting), view)


def _with_a_legend(shown: Scene, lit: Lit, view: Viewport, wanted: Sequence[Body] = ()) -> Pane:
    legend_rows = 3 if view.height > 14 else 2 if view.height > 6 else 1
    columns, rows = map_grid.columns_in(shown.scale, view.width), max(view.height - legend_rows, 1)
    frame = frames.around(frames.the_action(shown, columns, rows, wanted, _EDGE), columns, rows)
    origin = shown.token_of(lit.selected)
    items = [
        *_key_to_the_tints(shown),
        *(_item(shown.scale, x, origin, lit) for x in _nearest(shown, origin, _MOST_IN_A_LEGEND)),
    ]
    items, more = items[:_MOST_IN_A_LEGEND], list[Row]()
    while len(below := cells.flow([*items, *more], view.width)) > legend_rows and items:
        items, more = items[:-1], [cells.text("…", "dim")]
    caption = f"from {origin.name}" if origin else ""
    drawn = [*map_grid.rows(shown, frame, lit), *below[:legend_rows]]
    return Pane("Map", drawn, note=_a_cell(shown.scale), caption=caption)


def _a_cell(scale: Scale) -> str:
    if scale.unit in (scale.grid, "spaces") and scale.step == 1:
        return scale.unit
    return f"{scale.grid} of {in_units(scale.step, scale.unit)}"


def _key_to_the_tints(shown: Scene) -> list[Row]:
    """The topmost first."""
    return [((x.pattern, x.ink), (f" {x.words}", "")) for x in reversed(map_grid.shades(shown))]


def _nearest(shown: Scene, origin: Token | None, most: int) -> list[Token]:
    """Things come first, and the fallen last. Only the likeliest of very many are measured."""
    here = origin.body if origin else Body(ZERO_POINT)

    def remoteness(token: Token) -> tuple[bool, bool, float]:
        return bool(token.id), token.down, shown.scale.between(here, token.body) if origin else 0

    others = (each for each in shown.tokens if each is not origin)
    near = nsmallest(
        3 * most, others, key=lambda x: (bool(x.id), x.down, dist(here.position, x.body.position))
    )
    return sorted(near, key=remoteness)[:most]


def _item(scale: Scale, token: Token, origin: Token | None, lit: Lit) -> Row:
    name = cells.name(token.name, _LONGEST_NAME).rstrip()
    away = f" {figure(scale.between(origin.body, token.body))}" if origin else ""
    return (token.label, map_grid.style_of(token, lit)), (f" {name}", "dim"), (away, "bold")


class WholeMap:
    """The map on the whole screen, with its key. A mode keeps one, so that the view is steady."""

    def __init__(self) -> None:
        self._frame: Frame | None = None

    def pane(
        self, shown: Scene, lit: Lit, wanted: Sequence[Body], above: Sequence[Row], view: Viewport
    ) -> Pane:
        """The first of `wanted` stays in view. The key begins with the rows `above`."""
        scale, key_width = shown.scale, self.key_width(view)
        columns, rows = map_grid.columns_in(scale, view.width - key_width - 1), view.height
        if self._frame is None or self._frame[2:] != (columns, rows):
            block = frames.the_action(shown, columns, rows, wanted, _EDGE)
            self._frame = frames.around(block, columns, rows)
        self._frame = self._frame.moved_to_hold(scale.corners(wanted[0]), margin=min(1, rows // 4))
        key = [*above, *self._key(shown, lit, key_width, rows - len(above))]
        key += [()] * (rows - len(key))
        drawn = [
            (*cells.fit(ground, view.width - key_width), *beside)
            for ground, beside in zip(map_grid.rows(shown, self._frame, lit), key, strict=False)
        ]
        return Pane("Map", drawn, note=_a_cell(scale))

    @staticmethod
    def key_width(view: Viewport) -> int:
        return min(max(view.width // 4, _NARROWEST_KEY), _WIDEST_KEY, view.width // 2)

    @staticmethod
    def _key(shown: Scene, lit: Lit, width: int, height: int) -> list[Row]:
        scale, origin = shown.scale, shown.token_of(lit.selected)
        rows = _key_to_the_tints(shown)
        rows += [()] if rows else []
        listed = [x for x in _nearest(shown, origin, len(shown.tokens)) if x.id not in lit.caught]
        if origin:
            rows.append(row_of(scale, origin, lit, "", width))
        if origin and listed:
            heading = cells.cut(f"{scale.unit} from {origin.name}", width)
            rows.append(cells.spread((), cells.text(heading, "dim"), width))
        room = max(height - len(rows), 1)
        in_sight = listed if len(listed) <= room else listed[: room - 1]
        rows += [row_of(scale, x, lit, _how_far(scale, origin, x), width) for x in in_sight]
        if left_out := len(listed) - len(in_sight):
            rows.append(cells.text(f"   and {left_out} more", "dim"))
        return rows


def those_off_the_map(encounter: Encounter, width: int) -> list[Row]:
    """For the top of the key."""
    absent = [who.name for who in encounter.creatures if not (who.position or who.has_fled)]
    said = f"Off the map: {cells.copies(absent)}"
    return [*cells.wrapped_to(said, width, 2, "warn"), ()] if absent else []


def _how_far(scale: Scale, origin: Token | None, token: Token) -> str:
    return figure(scale.between(origin.body, token.body)) if origin else ""


def row_of(scale: Scale, token: Token, lit: Lit, at_the_right: str, width: int) -> Row:
    """A token's row in the key. It says in words what the map says by its style."""
    facing = space.ARROWS[token.facing] if token.id and scale.facing else ""
    states = {"down": token.down, "hidden": token.hidden, "shares": token.is_displaced}
    notes = [facing, *(word for word, holds in states.items() if holds)]
    right = f" {' '.join(filter(None, notes))}".rstrip(), f" {at_the_right}"
    name = cells.name(token.name, max(width - 3 - len("".join(right)), 4)).rstrip()
    left = (
        (cells.pad(token.label, 2), map_grid.style_of(token, lit)),
        (f" {name}", ""),
        (right[0], "dim"),
    )
    return cells.spread(left, cells.text(right[1], "bold"), width)
