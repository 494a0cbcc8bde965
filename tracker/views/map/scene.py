"""What is on the map: tokens that never cover each other, tints below them, and things."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tracker.engine.game.game import Game
from tracker.model import zones
from tracker.model.areas import Area, Blast
from tracker.model.encounter import Combatant, Encounter, Fuse
from tracker.model.picture import Ring
from tracker.model.places import Point
from tracker.model.scale import Body, Cell, Scale
from tracker.views.map import labels

FUSE, LOST = "✹", "†"
PATTERNS = 5  # For zones, in the terminal and on the page.


class Token(NamedTuple):
    """A combatant or a thing. One whose place is taken is drawn in the nearest that is free."""

    id: int  # 0 for a thing.
    label: str
    name: str
    body: Body
    drawn: Body
    party: bool = False
    down: bool = False
    acting: bool = False
    facing: int = 0
    hidden: bool = False

    @property
    def is_displaced(self) -> bool:
        return self.drawn != self.body


class Tint(NamedTuple):
    kind: Literal["zone", "blast", "fuse"]
    name: str
    area: Area
    rings: tuple[Ring, ...] = ()
    number: int = 0  # Of a zone's pattern.


class Scene(NamedTuple):
    """One is made for each drawing, from the fight or from the players' part of it."""

    scale: Scale = Scale()
    tokens: tuple[Token, ...] = ()
    tints: tuple[Tint, ...] = ()  # The topmost last.

    def token_of(self, who: int | None) -> Token | None:
        return next((each for each in self.tokens if each.id == who), None) if who else None


def thing(glyph: str, name: str, position: Point) -> Token:
    return Token(0, glyph, name, Body(position), Body(position))


def of_zones(these: Iterable[tuple[str, Area]]) -> list[Tint]:
    """A pattern goes by the name, so that it stays as others come and go."""
    tints: list[Tint] = []
    for name, area in these:
        usual = sum(map(ord, name))
        numbers = [(usual + further) % PATTERNS for further in range(PATTERNS)]
        free = (each for each in numbers if all(each != tint.number for tint in tints))
        tints.append(Tint("zone", name, area, number=next(free, numbers[0])))
    return tints


def of_a_blast(blast: Blast) -> Tint:
    return Tint("blast", blast.name, blast.area, blast.rings)


def of_a_fuse(fuse: Fuse) -> Tint:
    return Tint("fuse", fuse.name, Area("circle", fuse.radius, fuse.position))


def labelled(named: Sequence[tuple[Combatant, str]]) -> dict[int, str]:
    """By id, for each under this name. The hidden come last, so that the players' are the same."""
    in_order = sorted(named, key=lambda each: (each[0].hidden, each[0].seniority))
    found = labels.for_names(tuple(name for _, name in in_order))
    return {who.id: label for (who, _), label in zip(in_order, found, strict=True)}


def laid_out(scale: Scale, tokens: Sequence[Token], tints: Sequence[Tint], first: int = 0) -> Scene:
    """Of those who share a place, the standing keep it, and then the larger, and then `first`."""
    in_order = sorted(tokens, key=lambda x: (not x.id, x.down, -x.body.across, x.id != first, x.id))
    places = _places(scale, tuple(each.body for each in in_order))
    moved = (
        each._replace(drawn=place) if place != each.drawn else each
        for each, place in zip(in_order, places, strict=True)
    )
    return Scene(scale, tuple(moved), tuple(tints))


@lru_cache(maxsize=4)  # Most keys move nobody.
def _places(scale: Scale, bodies: tuple[Body, ...]) -> tuple[Body, ...]:
    """Nobody who has room where it stands is moved for one who has none."""
    taken: set[Cell] = set()
    places = list(bodies)
    crowded_out = []
    for number, body in enumerate(bodies):
        if scale.has_room(body, taken):
            taken.update(scale.cells_of(body))
        else:
            crowded_out.append(number)
    for number in crowded_out:
        places[number] = Body(scale.room_near(bodies[number], taken), bodies[number].across)
        taken.update(scale.cells_of(places[number]))
    return tuple(places)


def for_the_gm(encounter: Encounter, game: Game, first: int = 0) -> Scene:
    ground, acting = game.ground, encounter.acting
    everyone = [who for who in encounter.combatants if who.position or not who.marker]
    label_of = labelled([(who, who.name) for who in everyone])
    tokens = [
        Token(
            *(who.id, label_of[who.id], who.name, body, body, who.in_party),
            down=game.score.down(who),
            acting=acting is not None and who.shares_turn(acting),
            facing=who.facing,
            hidden=who.hidden,
        )
        for who in everyone
        if (body := ground.body(who))
    ]
    fuses = [fuse for fuse in encounter.fuses if fuse.on_map]
    tokens += [thing(FUSE, fuse.name, fuse.position) for fuse in fuses]
    for held in (held for who in encounter.combatants for held in who.conditions):
        tokens += [thing(LOST, held.lost_item, held.item_position)] if held.item_position else []
    tints = of_zones(
        (zones.title(encounter, zone), area)
        for zone in encounter.zones
        if (area := zones.area_of(encounter, zone, ground.body))
    )
    tints += [of_a_fuse(fuse) for fuse in fuses if fuse.radius]
    tints += [of_a_blast(encounter.blast)] if encounter.blast else []
    return laid_out(ground.scale, tokens, tints, first)
