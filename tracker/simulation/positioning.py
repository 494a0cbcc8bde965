"""The map, for a simulated combatant: where a move ends, and where to put an area."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tracker.engine.game.aiming import AN_ALLY_WEIGHS, AimPoint
from tracker.engine.game.choices import Coverage
from tracker.engine.game.game import Game
from tracker.model import areas, space
from tracker.model.areas import Template
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import Point
from tracker.model.request import Request
from tracker.model.scale import Body, Scale
from tracker.text import Number

_MOST_REMEMBERED = 50_000


class Placing(NamedTuple):
    worth: float
    aim: AimPoint


@lru_cache(maxsize=_MOST_REMEMBERED)
def _between(scale: Scale, one: Body, other: Body) -> Number:
    return scale.between(one, other)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _catches(scale: Scale, template: Template, actor: Body, point: Point, other: Body) -> bool:
    return areas.aimed(scale, template, actor, point, None).catches(scale, other)


class Positioning:
    """Finds moves and aims on the map, and remembers them.

    It lasts for one simulation, in which the same few positions come up again and again.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._ground, self._scale = game, game.ground, game.ground.scale
        self._approaches: dict[Hashable, Point | None] = {}

    def distance(self, one: Combatant, other: Combatant) -> Number | None:
        if not (one.position and other.position):
            return None
        return _between(self._scale, self._body(one), self._body(other))

    def _body(self, who: Combatant) -> Body:
        assert who.position, "only for one who is on the map"
        return Body(who.position, self._ground.across(who))

    def toward(
        self, encounter: Encounter, who: Combatant, other: Combatant, most: Number
    ) -> Request | None:
        """None where it can get no nearer."""
        is_down = self._game.score.down
        everyone = frozenset(
            (x.id, x.position, is_down(x), x.is_away) for x in encounter.combatants
        )
        key = who.id, other.id, most, everyone, self._body(who), self._body(other)
        if key not in self._approaches:
            if len(self._approaches) >= _MOST_REMEMBERED:
                self._approaches.clear()
            self._approaches[key] = self._ground.approach(encounter, who, other, most=most)
        end = self._approaches[key]
        return end and self._move(who, end, self._body(other))

    def to_a_point(
        self, encounter: Encounter, who: Combatant, point: Point, most: Number
    ) -> tuple[Request, bool]:
        """The move towards it, and whether that gets there."""
        scale, start = self._scale, self._body(who)
        arrives = scale.distance(start.position, point) <= most + scale.step
        ahead = scale.ahead(start.position, scale.bearing(start, Body(point)), most)
        wanted = point if arrives else Point(*map(space.tenths, ahead))
        end = self._ground.gathered(encounter, [who], wanted)[who.id]
        return self._move(who, end, Body(point)), arrives

    def _move(self, who: Combatant, end: Point, faces: Body) -> Request:
        angle = self._scale.bearing(Body(end, self._ground.across(who)), faces)
        facing = round(angle / 45) % len(space.COMPASS)
        return Request("place", {"who": [who.id], "position": list(end), "facing": facing})

    def best_placing(
        self,
        actor: Combatant,
        coverage: Coverage,
        others: Sequence[Combatant],
        worth_against: Callable[[Combatant], float],
    ) -> Placing | None:
        """On a foe, or just beyond one. `others` are all who stand on the map, and the actor."""
        if (template := coverage.template) is None:
            return None
        body, at_risk = self._body(actor), []
        for who in others:
            is_spared = who.allied(actor) and coverage.picks == "foes"
            if not (is_spared or (who.id == actor.id and template.starts_at_the_actor)):
                weight = -AN_ALLY_WEIGHS if who.allied(actor) else 1
                at_risk.append((self._body(who), who, weight))
        foes = [there for there, _, weight in at_risk if weight > 0]
        found = []
        for point in self._points(body, coverage, template, foes):
            caught = (x for x in at_risk if _catches(self._scale, template, body, point, x[0]))
            worth = sum(weight * worth_against(who) for _, who, weight in caught)
            found.append(Placing(worth, AimPoint(point)))
        return max(found, key=lambda each: each.worth, default=None)

    def _points(
        self, actor: Body, coverage: Coverage, template: Template, foes: list[Body]
    ) -> Iterator[Point]:
        scale = self._scale
        if template.shape == "around":
            yield actor.position
            return
        points = [foe.position for foe in foes if foe.position != actor.position]
        if template.shape == "circle" and not coverage.is_fixed:
            for foe, far in product(foes, (template.size - scale.step, template.size)):
                beyond = scale.ahead(foe.position, scale.bearing(actor, foe), far)
                points.append(scale.snapped(beyond))
        limit = 0 if template.starts_at_the_actor else coverage.range
        yield from (x for x in points if not 0 < limit < _between(scale, actor, Body(x)))
