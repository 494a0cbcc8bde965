"""Aiming an action on the map: the area that its keys give, and who is caught in that."""

import re
from collections.abc import Mapping, Sequence
from math import dist
from typing import NamedTuple

from tracker.engine.game.choices import Coverage
from tracker.engine.game.game import Game, GameAction
from tracker.errors import Refused
from tracker.model import areas, names, space
from tracker.model.areas import Area, Blast, Template
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import Point
from tracker.model.scale import Body, cells_around
from tracker.text import Number, figure, is_number

AIM, AREA, SPARE = "aim", "area", "spare"
KEYS = (AIM, AREA, SPARE)
_A_POINT = re.compile(r"([^\s,]+) ?, ?([^\s,]+)(?: +([a-z-]+))?", re.IGNORECASE)
_MOST_RINGS_TRIED = 4  # Of cells around a target, for the likeliest aim.
AN_ALLY_WEIGHS = 2  # Against one foe, in choosing where to put an area.


class AimPoint(NamedTuple):
    point: Point
    direction: int | None = None  # The way that a wall runs.

    def __str__(self) -> str:
        """As `aim=` takes it."""
        way = "" if self.direction is None else f" {space.COMPASS[self.direction]}"
        return f"{figure(self.point.x)},{figure(self.point.y)}{way}"


class Aiming(NamedTuple):
    """An action that has an area, as its keys stand, in the map's unit. Each run makes one."""

    coverage: Coverage
    aim: AimPoint | None = None
    area: Area | None = None
    distance: Number = 0  # From the actor to the aim point.
    caught: tuple[Combatant, ...] = ()
    spared: tuple[Combatant, ...] = ()  # By the GM's word.

    @property
    def is_out_of_range(self) -> bool:
        return 0 < self.coverage.range < self.distance

    def blast(self, name: str, actor: Combatant) -> Blast | None:
        return self.area and Blast(name, self.area, actor.id, self.coverage.rings)


def has_the_keys(chosen: GameAction) -> bool:
    """Whether it takes `aim`, `area` and `spare`. A pack may use those names for other keys."""
    groups = (group.name for group in chosen.game.pack.groups(chosen.action.name))
    return chosen.action.targets == "many" and {*chosen.action.keys, *groups}.isdisjoint(KEYS)


def of(
    game: Game,
    encounter: Encounter,
    chosen: GameAction,
    actor: Combatant,
    values: Mapping[str, str],
) -> Aiming | None:
    """None for what has no area, or for one who is not on the map."""
    if not has_the_keys(chosen):
        return None
    if (body := game.ground.body(actor)) is None:
        if values.get(AIM):
            raise Refused(f"{actor.name} is not on the map: name the targets, and leave out {AIM}=")
        return None
    if (coverage := _coverage(game, encounter, chosen, actor, values)) is None:
        return None
    if not values.get(AIM):
        return Aiming(coverage)
    if coverage.template is None:
        raise Refused(f'say what shape it has, as in {AREA}="circle 20"')
    aim, scale = read_aim(encounter, values[AIM]), game.ground.scale
    is_a_beam = coverage.template.shape in ("cone", "line")
    if is_a_beam and scale.cell_of(aim.point) in scale.cells_of(body):
        raise Refused(f"a {coverage.template.shape} is aimed away from {actor.name}")
    area = _area(game, coverage.template, body, aim)
    inside = [
        who for who in game.ground.within(encounter, area) if _picks(game, coverage, actor, who)
    ]
    named = names.find_many(encounter, values[SPARE]) if values.get(SPARE) else []
    spared = tuple(who for who in inside if who in named)
    caught = sorted((who for who in inside if who not in spared), key=actor.allied)
    is_put_down = not coverage.template.starts_at_the_actor
    distance = scale.between(body, Body(aim.point)) if is_put_down else 0
    return Aiming(coverage, aim, area, distance, tuple(caught), spared)


def _area(game: Game, template: Template, actor: Body, aim: AimPoint) -> Area:
    scale = game.ground.scale
    heading = None if aim.direction is None else scale.heading(aim.direction)
    return areas.aimed(scale, template, actor, aim.point, heading)


def _coverage(
    game: Game,
    encounter: Encounter,
    chosen: GameAction,
    actor: Combatant,
    values: Mapping[str, str],
) -> Coverage | None:
    own = chosen.game.choices.coverage_of(encounter, actor, chosen.action, values)
    own = own and _in_other_units(own, chosen.game.pack.scale.metres / game.pack.scale.metres)
    if own and own.is_fixed and (key := next(filter(values.get, (AREA, SPARE)), "")):
        raise Refused(f"its blast is its weapon's, and catches all within it: leave out {key}=")
    if not values.get(AREA):
        return own
    return (own or Coverage())._replace(template=areas.read_template(values[AREA]))


def _in_other_units(coverage: Coverage, times: float) -> Coverage:
    def converted(length: Number) -> Number:
        return space.tenths(length * times)

    if shape := coverage.template:
        shape = Template(shape.shape, converted(shape.size), converted(shape.width))
    rings = tuple(ring._replace(radius=converted(ring.radius)) for ring in coverage.rings)
    return coverage._replace(template=shape, range=converted(coverage.range), rings=rings)


def _picks(game: Game, coverage: Coverage, actor: Combatant, who: Combatant) -> bool:
    """What starts at the actor leaves it out, unless that is help."""
    if who.id == actor.id and coverage.template and coverage.template.starts_at_the_actor:
        return coverage.picks == "allies"
    is_on_the_side = coverage.picks == "all" or who.allied(actor) == (coverage.picks == "allies")
    return is_on_the_side and game.choices.is_exposed(who)


def read_aim(encounter: Encounter, text: str) -> AimPoint:
    """A position, perhaps with a direction after it; or someone's name."""
    found = _A_POINT.fullmatch(text.strip())
    if found and is_number(found[1]) and is_number(found[2]):
        way = space.read_direction(found[3]) if found[3] else None
        return AimPoint(space.read_point(f"{found[1]},{found[2]}"), way)
    who = names.find(encounter, text)
    if who.position is None:
        raise Refused(f"{who.name} is not on the map: aim at a position, as in {AIM}=10,-5")
    return AimPoint(who.position)


def _one_to_aim_at(
    game: Game, encounter: Encounter, actor: Combatant, helps: bool, targets: Sequence[Combatant]
) -> Combatant | None:
    """The first of these who is on the right side, or else the nearest who is."""
    standing = (who for who in encounter.creatures if game.score.fights_on(who))
    nearest = sorted(standing, key=lambda who: (who.hidden, game.ground.distance(actor, who) or 0))
    others = (who for who in (*targets, *nearest) if who.position and who.id != actor.id)
    return next((who for who in others if who.allied(actor) == helps), None)


def likeliest(
    game: Game,
    encounter: Encounter,
    actor: Combatant,
    coverage: Coverage,
    targets: Sequence[Combatant],
) -> AimPoint:
    """The point that catches a target, with as many of its side and as few others as can be."""
    scale, template, body = game.ground.scale, coverage.template, game.ground.body(actor)
    assert body and template, "only for an Aiming with a shape"
    if template.shape == "around":
        return AimPoint(body.position)
    target = _one_to_aim_at(game, encounter, actor, coverage.picks == "allies", targets)
    if target is None or target.position is None:
        steps = body.across + (0 if template.starts_at_the_actor else template.size // scale.step)
        ahead = scale.ahead(body.position, scale.heading(actor.facing), (steps + 1) * scale.step)
        return AimPoint(scale.snapped(ahead))
    middle, own_cells = target.position, scale.cells_of(body)
    origin = actor if template.starts_at_the_actor else target
    in_view = (
        who for who in encounter.creatures if who.position and not (who.hidden or who.is_away)
    )
    near = [
        (who, Body(who.position, game.ground.across(who)))
        for who in in_view
        if who.position and game.ground.is_within(2 * template.size, origin, who)
        if _picks(game, coverage, actor, who)
    ]

    def rank(point: Point) -> tuple[bool, bool, int, float]:
        area = _area(game, template, body, AimPoint(point))
        caught = [who for who, there in near if area.catches(scale, there)]
        worth = sum(
            1 if who.allied(actor) == target.allied(actor) else -AN_ALLY_WEIGHS for who in caught
        )
        is_too_far = 0 < coverage.range < scale.between(body, Body(point))
        return all(who.id != target.id for who in caught), is_too_far, -worth, dist(point, middle)

    rings = min(int(template.size // scale.step), _MOST_RINGS_TRIED)
    cells = () if coverage.is_fixed else cells_around(scale.cell_of(middle), rings)
    return AimPoint(
        min([middle, *(scale.position_of(x) for x in cells if x not in own_cells)], key=rank)
    )
