"""Focused and multiple aim, the defence, and the blow."""

from typing import Any

from attrs import evolve

from tracker.dice.notation import Dice, parse
from tracker.fight import names
from tracker.fight.log import Picture
from tracker.fight.model import Combatant
from tracker.games.irongaard.general_aim import GeneralAim
from tracker.rules.act import Act
from tracker.rules.fields import Field
from tracker.rules.play import gm
from tracker.rules.stack import ready
from tracker.rules.steps import Step
from tracker.rules.tables import Row
from tracker.text import figure

D10 = parse("d10")
FACES = range(2, 11)
CENTRE = 6
NONE = "none"
TORSO = "torso"
_LEGS = ("right-leg", "left-leg")


def _strikes(part: Row, face: object) -> str:
    if face in part.data["faces"]:
        return part.name
    return TORSO if face in part.data.get("torso", ()) else NONE


def _square(act: Act, caption: str, cells: list[str], face: int | None = None) -> None:
    texts = tuple(f"{n}\n{cell.replace(NONE, '·')}" for n, cell in zip(FACES, cells, strict=True))
    lit = FACES.index(face) if face is not None and face in FACES else None
    caption += ": a 1 always misses" if face == 1 else ""
    act.play.picture = Picture(caption, cells=texts, lit=lit)


def _draw_focus(act: Act, part: Row, face: int | None = None) -> None:
    cells = [_strikes(part, each).rpartition("-")[2] for each in FACES]
    _square(act, f"Aimed at the {'~' * part.stand_in}{part.name}", cells, face)


def _part(act: Act, general: GeneralAim, share: float = 1) -> Row:
    """The part that is named, with the chance of striking it."""
    line, name = act.line_for("part")
    part = act.pack.tables["focus"].named(name)
    act.play.lines.append(line._replace(stand_in=part.stand_in))
    faces = sum(_strikes(part, face) == part.name for face in FACES)
    chance = float(general.chance * faces / 10) * share
    act.play.odds.append((f"strikes the {'~' * part.stand_in}{part.name}", chance))
    act.result(part_chance=chance)
    own = act.sheets.get(act.actor, "size") or "medium"
    if general.kind == "melee" and not _reaches(own, general.size, part.name):
        act.warn(f"a {own} attacker cannot reach the {part.name} of a {general.size} one")
    return part


def _reaches(attacker: str, defender: str, part: str) -> bool:
    if attacker == "small" and defender != "small":
        return part != "head" if defender == "medium" else part in _LEGS
    if defender == "small" and attacker != "small":
        return part not in _LEGS if attacker == "medium" else part in ("head", TORSO)
    return True


def _focus(act: Act, part: Row, whose: str = "") -> str:
    _draw_focus(act, part)
    face = int(act.play.roll(f"focused aim{f' at {whose}' if whose else ''}", D10).total)
    _draw_focus(act, part, face)
    field = Field("struck", "choice", choices=(NONE, *act.pack.tables["focus"].names))
    stand_in = part.stand_in and face != 1
    return str(act.play.rule(field, _strikes(part, face), stand_in=stand_in, of=whose))


def aim(act: Act) -> None:
    general = GeneralAim(act)
    part = _part(act, general) if general.focused() else None
    if part:
        _draw_focus(act, part)
    ready(act)
    if not general.roll():
        act.play.picture = None
        return
    struck = TORSO
    if part:
        struck = _focus(act, part)
        act.result(struck=struck)
        where = "goes wide of" if struck == NONE else "strikes"
        mark = "~" * act.play.lines[-1].stand_in
        act.say(f"It {where} the {mark}{part.name if struck == NONE else struck}.")
    if struck != NONE and act.target and not general.lifeless:
        _blow(act, general, act.target, struck)


def multi(act: Act) -> None:
    play, general = act.play, GeneralAim(act)
    locate = act.setting("locate")
    play.odds.append(("hits them all", float(general.chance / 10)))
    part = _part(act, general, share=0.1) if locate != TORSO else None
    if part is None and act.given("part") not in (None, TORSO):
        act.warn("all are struck on the torso, unless the hits are located once or each")
    cells = ["all" if face == CENTRE else "behind" for face in FACES]
    _square(act, "The group", cells)
    ready(act)
    if not general.roll():
        play.picture = None
        return
    face = int(play.roll("the group's square", D10).total)
    _square(act, "The group", cells, face)
    field = Field("group", "choice", choices=("all", "behind", NONE))
    group = play.rule(field, {1: NONE, CENTRE: "all"}.get(face, "behind"))
    act.result(group=group)
    victims = act.targets if group == "all" else _behind(act, face) if group == "behind" else []
    # Were the players told of a stray that struck nothing, silence would betray the hidden.
    nothing = "" if victims else gm(", and strikes nothing")
    act.say("It hits them all." if group == "all" else f"It strays{nothing}.")
    if general.lifeless:
        return
    once = _focus(act, part) if part and victims and locate == "once" else TORSO
    for victim in victims:
        struck = _focus(act, part, victim.name) if part and locate == "each" else once
        if struck == NONE:
            play.say(f"It goes wide of {victim.name}.", victim)
            continue
        if part and part.stand_in and struck == part.name:
            play.say(f"It strikes {victim.name}'s ~{struck}.", victim)
        _blow(act, general, victim, struck)


def _behind(act: Act, face: int) -> list[Combatant]:
    hint = "names, with commas between; or Enter for nothing"
    step = Step("ask", "behind", f"who is behind square {face}", Dice(), (), "", hint)
    text = act.play.answer(step, must=True).strip()
    return names.find_many(act.play.encounter, text) if text else []


def _ask(act: Act, key: str, question: str) -> Any:
    """A key on the line answers for every victim; an answer on the screen, for that one alone."""
    field = evolve(act.keys[key], label=question)
    given = None if key in act.play.draft.passed else act.given(key)
    return act.play.ask(field, field.default if given is None else given)


def _blow(act: Act, general: GeneralAim, victim: Combatant, part: str) -> None:
    play = act.play
    known = act.known("damage", act.actor)
    if general.spell != "no" and known and known.stand_in:
        return  # What a spell does is its own affair, unless it has damage on the sheet.
    defence = act.pack.tables["defence"].named(_ask(act, "defence", f"{victim.name}'s defence"))
    if not defence.data["share"]:
        play.say(f"{victim.name} avoids it.", victim)
        return
    dice, stand_in = general.damage
    points = int(max(0, play.roll("damage", dice).total))
    sums = [f"{'~' * stand_in}{points}"]
    if defence.data["share"] != 1:
        points = int(points * defence.data["share"])
        sums.append(f"{defence.means or defence.name}: {points}")
    body = {record["name"]: record for record in act.sheets.records(victim, "body")}.get(part, {})
    shield = body.get("shield", 0)
    if shield and not _ask(act, "shield", "the shield takes it"):
        shield = 0
    for name, stops in (("armour", body.get("armour", 0)), ("shield", shield)):
        if stops:
            points = max(0, points - stops)
            sums.append(f"less {name} {figure(stops)}")
    if len(sums) > 1 or stand_in:
        play.say(gm(f"Damage {', '.join(sums)}."), victim)
    act.hurt(victim, points, part)
