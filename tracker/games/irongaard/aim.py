"""The two actions. Each is general aim, then a square that says what is struck, then the blow.

For a group, the centre of the square hits them all, and any other cell strays.
"""

from collections.abc import Iterator, Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Field,
    Number,
    TableRow,
    gm,
    names,
    ready,
    stage,
    thrown,
)
from tracker.games.irongaard import blows, defence, focused_aim, general_aim, one_action
from tracker.games.irongaard.focused_aim import ALWAYS_MISSES, D10, FACES, NONE, TORSO
from tracker.games.irongaard.general_aim import GeneralAim

_CENTRE = 6


def aim(context: ActionContext) -> None:
    general = general_aim.build(context)
    part = None
    if focused_aim.is_needed(context, general):
        part = focused_aim.choose_part(context, general)
        focused_aim.draw(context, part)
    _get_ready(context, general)
    _aim_at_one(context, general, part)


@stage
def _aim_at_one(context: ActionContext, general: GeneralAim, part: TableRow | None) -> None:
    if _hits(context, general):
        struck = _focus(context, part) if part else TORSO
        if struck != NONE and context.target and not general.lifeless:
            blows.strike(context, general.is_spell, [(context.target, struck)])
    if general.leaves_the_hand:
        thrown(context, general.weapon)


def _get_ready(context: ActionContext, general: GeneralAim) -> None:
    context.resolution.could_harm = not general.lifeless
    defence.check_keys(context)
    if not general.lifeless:
        defence.show_line(context)
    one_action.spend(context, context.actor)
    ready(context)


def _hits(context: ActionContext, general: GeneralAim) -> bool:
    hit = general_aim.roll(context, general)
    if not hit:
        context.resolution.picture = None
    return hit


def _focus(context: ActionContext, part: TableRow) -> str:
    struck = focused_aim.roll(context, part)
    context.result(struck=struck.part)
    mark = "~" if struck.stand_in else ""
    if struck.part == NONE:
        context.say("It goes wide of the {mark}{part}.", mark=mark, part=part.name)
        context.resolution.show_verdict("Wide", False, f"of the {mark}{part.name}")
        context.result(hits=0, attacks=1)
        context.resolution.show_effect("the general aim hit, and the focused aim missed")
    else:
        context.say("It strikes the {mark}{part}.", mark=mark, part=struck.part)
    return struck.part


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
    _draw_group(context)
    _get_ready(context, general)
    _aim_at_several(context, general, part, locate)


@stage
def _aim_at_several(
    context: ActionContext, general: GeneralAim, part: TableRow | None, locate: str
) -> None:
    if _hits(context, general):
        victims = _roll_for_victims(context)
        if victims and not general.lifeless:
            for_all = focused_aim.roll(context, part).part if part and locate == "once" else TORSO
            with context.resolution.one_by_one(victims) as followed:
                struck = _located(context, followed, part, locate, for_all)
                blows.strike(context, general.is_spell, struck)
    if general.leaves_the_hand:
        thrown(context, general.weapon)


def _result_of(face: Number) -> str:
    if face == ALWAYS_MISSES:
        return NONE
    return "all" if face == _CENTRE else "behind"


def _draw_group(context: ActionContext, rolled: int | None = None) -> None:
    focused_aim.draw_square(context, "The group", [_result_of(face) for face in FACES], rolled)


def _roll_for_victims(context: ActionContext) -> list[Combatant]:
    resolution = context.resolution
    face = int(resolution.roll("the group's square", D10, step="Square", alike=_result_of).total)
    _draw_group(context, face)
    field = Field("group", "choice", choices=("all", "behind", NONE))
    result = resolution.rule(field, _result_of(face))
    resolution.decide({"all": "hits them all", "behind": "strays"}.get(result, "misses"))
    context.result(group=result)
    if result == "all":
        context.say("It hits them all.")
        return context.targets
    resolution.show_verdict("Strays", False)
    context.result(hits=0, attacks=1)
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
        assuming="if nobody stands behind",
    )
    return names.find_many(context.resolution.encounter, text) if text else []


def _located(
    context: ActionContext,
    victims: Sequence[Combatant],
    part: TableRow | None,
    locate: str,
    for_all: str,
) -> Iterator[tuple[Combatant, str]]:
    """Those who are struck, and where: on the part `for_all`, unless each has a roll."""
    resolution, struck = context.resolution, for_all
    for victim in victims:
        if part and locate == "each":
            struck = focused_aim.roll(context, part, victim).part
        if struck == NONE:
            resolution.say("It goes wide of {victim}.", victim=victim)
            continue
        if part and part.stand_in and struck == part.name:
            resolution.say("It strikes {victim}'s ~{part}.", victim=victim, part=struck)
        yield victim, struck
