"""A scene as the plain data that the players' page draws: in cells, from the top left."""

from math import dist
from typing import Any, NamedTuple

from tracker.model.scale import HEX_ROW, Body, Scale
from tracker.text import in_units
from tracker.views.map import frames
from tracker.views.map.frames import EdgeMark, Frame
from tracker.views.map.scene import Scene, Tint, Token

Data = dict[str, Any]
_MOST_ORIGINS = 24
_WIDER_BY_A_RING = 1.3  # So that a round token stays within its hexes.


class _Room(NamedTuple):
    """For a map on one kind of screen, in cells. At the most, a label can still be read."""

    least: tuple[int, int]
    most: tuple[int, int]
    mark: int  # The width of one at the edge.


_ROOMS = {"wide": _Room((15, 9), (38, 22), 3), "narrow": _Room((10, 8), (15, 17), 3)}


def maps(scene: Scene) -> Data | None:
    """One for a television, and one for a phone."""
    if not scene.tokens:
        return None
    scale = scene.scale
    cell = f"A {'hex' if scale.grid == 'hexes' else 'square'} is {_in_known_units(scale)}"
    drawn = {name: _map(scene, room) for name, room in _ROOMS.items()}
    return {"hexes": scale.grid == "hexes", "cell": cell, **drawn}


def _in_known_units(scale: Scale) -> str:
    is_in_cells = scale.unit in ("hexes", "squares", "spaces")
    return (
        in_units(round(scale.metres, 1), "m") if is_in_cells else in_units(scale.step, scale.unit)
    )


def _map(scene: Scene, room: _Room) -> Data:
    block = frames.the_action(scene, *room.most, edge=(room.mark, 1))
    wide, tall = frames.size_of(block)
    frame = _frame(block, room, wide + 2, tall + 2)
    if frames.in_view(scene, frame)[1]:
        frame = _frame(block, room, wide + 2 * room.mark, tall + 4)
    seen, unseen = frames.in_view(scene, frame)
    marks = frames.edge_marks(scene.scale, frame, seen, unseen, room.mark)
    return {
        "columns": frame.columns,
        "rows": frame.rows,
        "odd": frame.north % 2,  # Whether the top row of hexes lies half a hex east.
        "tints": [
            each for each in (_tint(scene.scale, frame, x) for x in scene.tints) if each["cells"]
        ],
        "tokens": [_token(scene.scale, frame, each) for each in seen],
        "far": [_mark(scene, seen, each, room.mark) for each in marks],
        "more": len(unseen) - len(marks),
    }


def _frame(block: frames.Block, room: _Room, columns: int, rows: int) -> Frame:
    columns = min(max(columns, room.least[0]), room.most[0])
    return frames.around(block, columns, min(max(rows, room.least[1]), room.most[1]))


def _middle(scale: Scale, frame: Frame, body: Body) -> list[float]:
    """As it is drawn, in the middle of its cells."""
    middle = scale.middle_of(body if body.across > 1 else Body(scale.snapped(body.position)))
    top = frame.north * (HEX_ROW if scale.grid == "hexes" else 1)
    east, south = middle.x / scale.step - frame.west, top - middle.y / scale.step
    return [round(east + 0.5, 2), round(south + 0.5, 2)]


def _looks(token: Token) -> Data:
    looks = {
        "party": token.party,
        "acting": token.acting,
        "down": token.down,
        "thing": not token.id,
    }
    return {"label": token.label, "name": token.name, "looks": [x for x in looks if looks[x]]}


def _token(scale: Scale, frame: Frame, token: Token) -> Data:
    across = token.drawn.across
    rings = across // 2  # Of hexes around its own.
    return _looks(token) | {
        "at": _middle(scale, frame, token.drawn),
        "across": 1 + rings * _WIDER_BY_A_RING if scale.grid == "hexes" else across,
        "really_at": _middle(scale, frame, token.body) if token.is_displaced else None,
        "heading": scale.heading(token.facing) if scale.facing and token.id else None,
    }


def _tint(scale: Scale, frame: Frame, tint: Tint) -> Data:
    cells = [frame.place_of(cell) for cell in frames.covered(scale, tint.area, frame)]
    return {"kind": tint.kind, "name": tint.name, "number": tint.number, "cells": cells}


def _mark(scene: Scene, seen: list[Token], mark: EdgeMark, width: int) -> Data:
    """It has its distance from each whom a page may measure from, and from the nearest in view."""
    scale, body = scene.scale, mark.token.body

    def away(other: Token) -> str:
        return in_units(round(scale.between(other.body, body)), scale.unit)

    nearest = min(
        seen, key=lambda x: (not x.id, dist(x.body.position, body.position)), default=mark.token
    )
    origins = [x for x in scene.tokens if (x.party or x.acting) and x is not mark.token]
    column, row = mark.place
    return _looks(mark.token) | {
        "at": [column + width / 2, row * (HEX_ROW if scale.grid == "hexes" else 1) + 0.5],
        "across": width,
        "arrow": mark.arrow,
        "away": away(nearest),
        "away_from": [[each.name, away(each)] for each in origins[:_MOST_ORIGINS]],
    }
