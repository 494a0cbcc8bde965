"""Focused aim: a d10 on a square of nine cells, which says what part of the body is struck."""

from functools import partial
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Field,
    Number,
    Picture,
    TableRow,
    marked,
    parse,
    stage,
)
from tracker.games.irongaard.general_aim import GeneralAim

D10 = parse("d10")
FACES = range(2, 11)  # The cells of the square, read in rows.
ALWAYS_MISSES = 1
NONE = "none"
TORSO = "torso"
_STEP = "Focused aim"
_LEGS = ("right-leg", "left-leg")


class Struck(NamedTuple):
    """The part that a focused aim strikes, which may be `NONE`."""

    part: str
    stand_in: bool


def is_needed(context: ActionContext, general: GeneralAim) -> bool:
    """A spell, or a thing with no body, needs it only if the GM says so or names a part."""
    if not general.is_spell and not general.lifeless and context.given("focus") is None:
        return True
    return bool(context.setting("focus", context.given("part") not in (None, TORSO)))


def choose_part(context: ActionContext, general: GeneralAim, share: float = 1) -> TableRow:
    """It also shows the chance of striking the part, if `share` of general hits get this far."""
    line, name = context.line_for("part")
    part = context.pack.tables["focus"].named(name)
    context.resolution.steps.begin(_STEP)
    context.resolution.show(line._replace(stand_in=part.stand_in))
    faces = [face for face in FACES if _strikes(part, face) == part.name]
    chance = float(general.chance * len(faces) / 10) * share
    context.resolution.show_other_chance(f"strikes the {_marked_name(part)}", chance)
    context.result(part_chance=chance)
    own_size = context.sheets.get(context.actor, "size") or "medium"
    their_size = general.target_size
    if general.kind == "melee" and not _reaches(own_size, their_size, part.name):
        context.warn(f"a {own_size} attacker cannot reach the {part.name} of a {their_size} one")
    return part


def _marked_name(part: TableRow) -> str:
    return marked(part.name, part.stand_in)


def _strikes(part: TableRow, face: Number) -> str:
    if face in part.data["faces"]:
        return part.name
    return TORSO if face in part.data.get("torso", ()) else NONE


def _reaches(attacker: str, defender: str, part: str) -> bool:
    """In melee, between these two sizes."""
    if attacker == "small" and defender != "small":
        return part != "head" if defender == "medium" else part in _LEGS
    if defender == "small" and attacker != "small":
        return part not in _LEGS if attacker == "medium" else part in ("head", TORSO)
    return True


def draw_square(
    context: ActionContext, caption: str, cells: list[str], rolled: int | None = None
) -> None:
    texts = (f"{face}\n{cell.replace(NONE, '·')}" for face, cell in zip(FACES, cells, strict=True))
    lit = FACES.index(rolled) if rolled is not None and rolled in FACES else None
    if rolled == ALWAYS_MISSES:
        caption += ": a 1 always misses"
    context.resolution.picture = Picture(caption, cells=tuple(texts), lit=lit)


def draw(context: ActionContext, part: TableRow, rolled: int | None = None) -> None:
    # A cell has room for `arm`, but not for `right-arm`.
    cells = [_strikes(part, face).rpartition("-")[2] for face in FACES]
    draw_square(context, f"Aimed at the {_marked_name(part)}", cells, rolled)


@stage
def roll(context: ActionContext, part: TableRow, victim: Combatant | None = None) -> Struck:
    """`victim` is given where each of several gets a roll."""
    resolution = context.resolution
    draw(context, part)
    label = "focused aim at {who}" if victim else "focused aim"
    face = int(
        resolution.roll(label, D10, who=victim, step=_STEP, alike=partial(_strikes, part)).total
    )
    draw(context, part, face)
    stand_in = part.stand_in and face != ALWAYS_MISSES
    struck = resolution.rule(
        Field("struck", "choice", choices=(NONE, *context.pack.tables["focus"].names)),
        _strikes(part, face),
        stand_in=stand_in,
        of=victim.name if victim else "",
    )
    stand_in = stand_in and not resolution.steps.in_hand.is_overruled
    resolution.decide(marked("wide" if struck == NONE else struck, stand_in))
    return Struck(struck, stand_in)
