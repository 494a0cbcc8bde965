"""Hit points by location, for a pack whose table of `locations` gives its rows `points`."""

from math import ceil
from typing import Any, NamedTuple

from tracker.engine.game import sheet_figures
from tracker.model.encounter import Combatant
from tracker.packs.pack import LOCATIONS, Pack


class Location(NamedTuple):
    name: str
    most: int
    taken: int
    is_vital: bool  # With no points left here, the combatant is down.

    @property
    def left(self) -> int:
        return max(self.most - self.taken, 0)


def have_points(pack: Pack) -> bool:
    return bool(pack.locations) and any(row.points for row in pack.tables[pack.locations].rows)


def of(pack: Pack, who: Combatant) -> list[Location]:
    """Those whose points its sheet has the figures for."""
    if not have_points(pack):
        return []
    taken = {each["name"]: each.get("taken", 0) for each in pack.value(who, LOCATIONS) or []}
    found = {}
    for row in pack.tables[pack.locations].rows:
        most = sheet_figures.figure(pack, who, row.points) if row.points else None
        if most is not None and most > 0:
            is_vital = row.data.get("down", False)
            found[row.name] = Location(row.name, ceil(most), taken.get(row.name, 0), is_vital)
    return list(found.values())


def harmed(parts: list[Location], name: str, points: int) -> list[Location]:
    return [p._replace(taken=min(p.taken + points, p.most)) if p.name == name else p for p in parts]


def healed(parts: list[Location], name: str, points: int) -> list[Location]:
    """The named one, or else the worst hurt first, for as far as the points go."""
    after = {}
    for part in sorted(parts, key=lambda part: part.left / part.most):
        mended = min(points, part.taken) if name in ("", part.name) else 0
        after[part.name], points = part._replace(taken=part.taken - mended), points - mended
    return [after[part.name] for part in parts]


def as_field(parts: list[Location]) -> dict[str, Any]:
    return {LOCATIONS: [{"name": p.name, "taken": p.taken} for p in parts if p.taken] or None}
