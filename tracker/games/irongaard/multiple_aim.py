"""Aim at a group: the centre of the square hits them all, and any other cell strays."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Field,
    TableRow,
    gm,
    names,
    ready,
    thrown,
)
from tracker.games.irongaard import defence, focused_aim, general_aim, one_action
from tracker.games.irongaard.blows import Blows, show_forecast
from tracker.games.irongaard.focused_aim import ALWAYS_MISSES, D10, FACES, NONE, TORSO

_CENTRE = 6


def multi(context: ActionContext) -> None:
    general = general_aim.build(context)
    locate = context.setting("locate")
    context.resolution.show_other_chance("hits them all", general.chance / 10)
    part = None
    if locate != TORSO:
        part = focused_aim.choose_part(context, general, share=0.1)
    elif context.given("part") not in (None, TORSO):
        because = "all are struck on the torso, unless the hits are located once or each"
        context.point_out_unused("part", because=because)
    context.point_out_unused("focus", because="`locate` says how the hits are placed")
    _draw(context)
    if not general.lifeless:
        parts = focused_aim.chances_of_parts(part)
        show_forecast(context, general.is_spell, general.chance / 10, parts)
    defence.check_keys(context)
    one_action.spend(context, context.actor)
    ready(context)

    if general_aim.roll(context, general):
        victims = _roll_for_victims(context)
        if victims and not general.lifeless:
            _strike(context, Blows(context, general.is_spell), victims, part, locate)
    else:
        context.resolution.picture = None
    if general.leaves_the_hand:
        thrown(context, general.weapon)


def _result_of(face: int) -> str:
    if face == ALWAYS_MISSES:
        return NONE
    return "all" if face == _CENTRE else "behind"


def _draw(context: ActionContext, rolled: int | None = None) -> None:
    focused_aim.draw_square(context, "The group", [_result_of(face) for face in FACES], rolled)


def _roll_for_victims(context: ActionContext) -> list[Combatant]:
    resolution = context.resolution
    face = int(resolution.roll("the group's square", D10).total)
    _draw(context, face)
    field = Field("group", "choice", choices=("all", "behind", NONE))
    result = resolution.rule(field, _result_of(face))
    context.result(group=result)
    if result == "all":
        context.say("It hits them all.")
        return context.targets
    resolution.show_verdict("Strays", False)
    victims = _ask_who_is_behind(context, face) if result == "behind" else []
    # If the players were told that it struck nothing, silence would betray someone hidden.
    context.say("It strays{how}.", how="" if victims else gm(", and strikes nothing"))
    return victims


def _ask_who_is_behind(context: ActionContext, face: int) -> list[Combatant]:
    text = context.resolution.ask_text(
        "behind",
        f"who is behind square {face}",
        wants="names, with commas between",
        if_blank="nothing",
        must=True,
    )
    return names.find_many(context.resolution.encounter, text) if text else []


def _strike(
    context: ActionContext,
    blows: Blows,
    victims: list[Combatant],
    part: TableRow | None,
    locate: str,
) -> None:
    resolution, struck = context.resolution, TORSO
    if part and locate == "once":
        struck = focused_aim.roll(context, part).part
    for victim in victims:
        if part and locate == "each":
            struck = focused_aim.roll(context, part, victim).part
        if struck == NONE:
            resolution.say("It goes wide of {victim}.", victim=victim)
            continue
        if part and part.stand_in and struck == part.name:
            resolution.say("It strikes {victim}'s ~{part}.", victim=victim, part=struck)
        blows.strike(victim, struck)
