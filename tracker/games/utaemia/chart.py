"""The fumble chart: a function for each row, which follows it to its end."""

from collections.abc import Callable

from attrs import evolve, field, frozen

from tracker.engine.facade import (
    ActionContext,
    Alike,
    Combatant,
    Condition,
    Dice,
    Modifier,
    Number,
    Part,
    conditions,
    figure,
    gm,
    hand_over,
    stage,
    state,
    timers,
)
from tracker.games.utaemia import blows
from tracker.games.utaemia.fumble import Fumble
from tracker.games.utaemia.turn import NO_ATTACKS

_UP = "up"
_MOST_REROLLS = 20  # It is the GM who turns each roll down, so this is never reached in play.
# For the GM to read to the table. Each stops short of what the row's further rolls decide.
_SENTENCES = {
    "slip": "In mid-swing, {wielder}'s hand skids toward the wrong end of the {weapon}.",
    "off-balance": "{wielder} swings too hard, and staggers after the blow.",
    "drop": "{wielder}'s fingers fail, and the {weapon} tumbles to the ground.",
    "fling": "{wielder} swings with a will, and the {weapon} carries on alone.",
    "strike-ally": "{wielder}'s blow swerves wide, toward where a friend might stand.",
    "strike-self": "{wielder}'s blow glances off, and comes straight back.",
    "airborne": "With a jerk, the {weapon} leaps from {wielder}'s hand and into the air.",
    "lodged": "{wielder} drives the {weapon} deep into the scenery, and cannot tug it free.",
    "strike-other": "{wielder} lashes out blindly at whoever is closest.",
    "handed-over": "{wielder} lunges, and all but makes the foe a present of the {weapon}.",
    "battle-lock": "{wielder}'s {weapon} snags on the foe, and neither can pull away.",
    "low-throw": "{wielder} lets go too soon, and the {weapon} whirls low at the foe.",
    "juggle": "{wielder} loses the {weapon}, bats it about, and somehow catches it.",
    "miss": "{wielder} flails at empty air, and the moment is gone.",
}


@stage
def roll(context: ActionContext, fumble: Fumble) -> None:
    row = context.resolution.roll_on(fumble.tables["chart"], key="row")
    total = fumble.resolution.rolls[-1].total
    fumble.say("{wielder} fumbles{sums}.", sums=gm(" ({total})", total=total))
    fumble.resolution.show_verdict("Fumble", False, f"{figure(total)}: {row.means or row.name}")
    _follow(fumble, row.name)


def _follow(fumble: Fumble, row: str) -> None:
    fumble.context.result(row=row)
    _ROWS[row](fumble)


def _read_out(fumble: Fumble, row: str) -> None:
    """It stands under the verdict while the row is resolved, and goes into the log."""
    fumble.say(_SENTENCES[row])
    words = _SENTENCES[row].format(wielder=fumble.wielder.name, weapon=fumble.weapon)
    fumble.resolution.show_effect(f"“{words}”")


def _can_leave_the_hand(fumble: Fumble) -> bool:
    """Where the weapon cannot, the GM may have the wielder thrown off balance instead."""
    if fumble.grip == "held":
        return True
    fumble.say("The {weapon} is {grip}, and cannot leave the hand.", grip=fumble.grip)
    row = fumble.resolution.results["row"]
    fumble.resolution.say_to_gm("The row {row} says nothing of that.", row=row)
    if fumble.context.question("instead", must=True):
        _follow(fumble, "off-balance")
    return False


def _slip(fumble: Fumble) -> None:
    context, wielder, opponent = fumble.context, fumble.wielder, fumble.opponent
    if fumble.grip != "held":
        _follow(fumble, "off-balance")
        return
    _read_out(fumble, "slip")
    fumble.say("The grip on the {weapon} slides up.")
    if not opponent or not fumble.roll_to_hit(opponent):
        return
    dice = blows.damage_dice(context)
    half = None
    if dice != Dice():
        half = int(max(0, fumble.resolution.roll("damage", dice).total)) // 2
    _deal_half(fumble, opponent, half)
    if not fumble.blunt:
        _deal_half(fumble, wielder, half, "hand")
    elif not blows.avoids(context, wielder, success="keeps hold", failure="loses hold"):
        fumble.send_flying("falls", "north", 1)


def _deal_half(fumble: Fumble, victim: Combatant, points: int | None, part: str = "") -> None:
    """`points` is None where the weapon has no dice to roll."""
    context = fumble.context
    if points is None:
        where = f" to the {part}" if part else ""
        context.leave_to_gm(victim, f"half damage{where}, whose dice are not on the sheet")
    else:
        context.deal(victim, context.new_harm(points, part))


def _off_balance(fumble: Fumble) -> None:
    resolution = fumble.resolution
    _read_out(fumble, "off-balance")
    fumble.say("{wielder} is thrown off balance.", state("off-balance"))
    recovery = _roll_to_recover(fumble)
    sums = recovery.sums
    if resolution.outcome("steady", recovery.is_steady):
        fumble.say("{wielder} recovers in time{sums}.", sums=sums)
        return
    penalty = resolution.roll_on(fumble.tables["penalty"], key="penalty").value
    fumble.context.result(penalty=penalty)
    # As a share, so that a game with other dice can scale it.
    modifier = Modifier("off-balance", f"{penalty}%")
    ends = timers.timer(resolution.encounter, 2, None, "round")
    conditions.afflict(resolution, fumble.wielder, Condition("off-balance", ends, (modifier,)))
    cost = gm(": {penalty:+} to strike", penalty=penalty)
    fumble.say(
        "{wielder} is hampered for this turn and the next{cost}{sums}.", cost=cost, sums=sums
    )


@frozen
class _Recovery:
    is_steady: bool
    sums: Part = field(default="", eq=False)  # For the GM.


def _roll_to_recover(fumble: Fumble) -> _Recovery:
    """Whether the wielder wins initiative against all who are engaged."""
    targets = list(filter(fumble.resolution.game.score.fights_on, fumble.context.targets))
    others = [foe for foe in fumble.standing(allies=False) if foe not in targets]
    engaged = [*targets, *filter(fumble.is_adjacent, others)]
    return _win_initiative(fumble.context, engaged) if engaged else _Recovery(True)


@stage
def _win_initiative(context: ActionContext, engaged: list[Combatant]) -> _Recovery:
    own = _roll_initiative(context, context.actor, "coordination")
    theirs = [
        _roll_initiative(context, foe, "foe_coordination", lambda x: own > x) for foe in engaged
    ]
    totals = " against ".join(figure(total) for total in (own, *theirs))
    return _Recovery(own > max(theirs), gm(" (initiative {totals})", totals=totals))


def _roll_initiative(
    context: ActionContext, who: Combatant, key: str, alike: Alike | None = None
) -> Number:
    dice = blows.D100 + context.stat(key, who).value
    return context.resolution.roll("{who}'s initiative", dice, who=who, by=who, alike=alike).total


def _drop(fumble: Fumble) -> None:
    if _can_leave_the_hand(fumble):
        _read_out(fumble, "drop")
        fumble.send_flying("falls", fumble.roll_direction("direction_a"), 1)


def _fling(fumble: Fumble) -> None:
    if _can_leave_the_hand(fumble):
        _read_out(fumble, "fling")
        spaces = fumble.context.stat("throw", fumble.wielder).value
        fumble.send_flying("flies", fumble.roll_direction("direction_a"), spaces)


def _strike_ally(fumble: Fumble) -> None:
    _read_out(fumble, "strike-ally")
    if ally := fumble.pick_nearest("companion", allies=True):
        fumble.strike(ally, may_evade=blows.aware(fumble.context, ally))


def _strike_self(fumble: Fumble) -> None:
    context, resolution = fumble.context, fumble.resolution
    _read_out(fumble, "strike-self")
    area = resolution.roll_on(fumble.tables["area"], key="part")
    for _ in range(_MOST_REROLLS):
        if context.question("reachable"):
            break
        area = resolution.roll_on(fumble.tables["area"], key="part")
    context.result(part=area.name)
    mark = "~" if area.stand_in else ""
    fumble.say("The {weapon} strikes {wielder}'s own {mark}{part}.", mark=mark, part=area.name)
    blows.wound(context, fumble.wielder, area.name)


def _airborne(fumble: Fumble) -> None:
    if not _can_leave_the_hand(fumble):
        return
    _read_out(fumble, "airborne")
    direction = fumble.roll_direction("direction_b")
    if direction == _UP:
        _straight_up(fumble)
    else:
        fumble.send_flying("sails off", direction, spaces=None)


def _straight_up(fumble: Fumble) -> None:
    context, wielder = fumble.context, fumble.wielder
    falls = fumble.resolution.roll_on(fumble.tables["falling"], key="falling").name
    on_wielder = falls == "on the wielder"
    context.result(direction=_UP, falls_on_wielder=on_wielder)
    fumble.say("The {weapon} goes straight up, and comes down {falls}.", falls=falls)
    fumble.lose_weapon("at its feet", near=wielder)
    if not on_wielder:
        return
    dodged = blows.aware(context, wielder) and blows.avoids(
        context, wielder, success="dodges it", failure="fails to dodge it"
    )
    if not dodged:
        blows.wound(context, wielder)


def _lodged(fumble: Fumble) -> None:
    if not fumble.context.question("obstacle", must=True):
        _follow(fumble, "airborne")
    elif _can_leave_the_hand(fumble):
        _read_out(fumble, "lodged")
        fumble.say("The {weapon} sticks in an obstacle.")
        fumble.lose_weapon("lodged in an obstacle nearby", near=fumble.wielder)


def _strike_other(fumble: Fumble) -> None:
    _read_out(fumble, "strike-other")
    if other := fumble.pick_nearest("non-ally", allies=False):
        engaged = _is_attacking(fumble, other)
        fumble.strike(other, may_evade=engaged or blows.aware(fumble.context, other))


def _is_attacking(fumble: Fumble, other: Combatant) -> bool:
    """Whether `other` is attacking the wielder. The GM is asked."""
    context, wielder = fumble.context, fumble.wielder
    attacked_last = other.last_stack is not None and wielder.id in other.last_stack.targets
    question = evolve(context.keys["attacking"], label=f"{other.name} is attacking {wielder.name}")
    return bool(fumble.resolution.ask(question, attacked_last or other in context.targets))


def _handed_over(fumble: Fumble) -> None:
    resolution, opponent = fumble.resolution, fumble.opponent
    if opponent is None:
        _follow(fumble, "drop")
    elif fumble.grip == "strapped":
        _battle_lock(fumble, opponent)
    elif _can_leave_the_hand(fumble):
        _read_out(fumble, "handed-over")
        hand_over(resolution, fumble.weapon, fumble.wielder, opponent)
        weapon, where = fumble.weapon, f"in {opponent.name}'s hands"
        lost = Condition(f"lost {weapon}", note=where, lost_item=weapon, item_holder=opponent.id)
        conditions.afflict(resolution, fumble.wielder, lost)
        fumble.say("The {weapon} lands in {opponent}'s hands.", opponent=opponent)


def _battle_lock(fumble: Fumble, opponent: Combatant) -> None:
    fumble.context.result(row="battle-lock")
    _read_out(fumble, "battle-lock")
    for one, other in ((fumble.wielder, opponent), (opponent, fumble.wielder)):
        locked = Condition("battle-lock", note=f"with {other.name}")
        conditions.afflict(fumble.resolution, one, locked)
    fumble.say(
        "{wielder} and {opponent} are in battle-lock.", state("battle-lock"), opponent=opponent
    )


def _low_throw(fumble: Fumble) -> None:
    opponent = fumble.opponent
    if opponent is None:
        _follow(fumble, "drop")
    elif _can_leave_the_hand(fumble):
        _read_out(fumble, "low-throw")
        part = fumble.resolution.roll_on(fumble.tables["lower_body"], key="part").name
        fumble.context.result(part=part)
        fumble.say("The {weapon} flies at {opponent}'s {part}.", opponent=opponent, part=part)
        if fumble.roll_to_hit(opponent):
            blows.wound(fumble.context, opponent, part)
        fumble.lose_weapon(f"at the feet of {opponent.name}", near=opponent)


def _juggle(fumble: Fumble) -> None:
    ends = timers.timer(fumble.resolution.encounter, rounds=1, anchor=None, edge="round")
    conditions.afflict(fumble.resolution, fumble.wielder, Condition(NO_ATTACKS, ends))
    if fumble.grip == "held":
        _read_out(fumble, "juggle")
        fumble.say("The {weapon} spins and is caught again: no more attacks this turn.")
    else:
        fumble.context.result(row="miss")
        _read_out(fumble, "miss")
        fumble.say("It is a plain miss: no more attacks this turn.")


_ROWS: dict[str, Callable[[Fumble], None]] = {
    "slip": _slip,
    "off-balance": _off_balance,
    "drop": _drop,
    "fling": _fling,
    "strike-ally": _strike_ally,
    "strike-self": _strike_self,
    "airborne": _airborne,
    "lodged": _lodged,
    "strike-other": _strike_other,
    "handed-over": _handed_over,
    "low-throw": _low_throw,
    "juggle": _juggle,
}
