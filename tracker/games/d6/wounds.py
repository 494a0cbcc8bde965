"""The wound ladder: going down it, coming back up, and dying at its foot."""

from typing import NamedTuple

from tracker.engine.facade import (
    Combatant,
    Condition,
    Dice,
    Modifier,
    Pack,
    Resolution,
    Timer,
    amount,
    conditions,
    counted,
    gm,
    parse,
    pool,
    stage,
    state,
    timers,
)
from tracker.games.d6 import pools, this_round

NONE = "none"
DICE_LOST = {"wounded": 1, "wounded-twice": 2}
LADDER = (
    NONE,
    "stunned",
    "wounded",
    "wounded-twice",
    "incapacitated",
    "mortally-wounded",
    "killed",
)
# The wound that is held and a new result, where together they are worse than either.
_WORSENS = {
    ("wounded", "wounded"): "wounded-twice",
    ("wounded-twice", "wounded"): "incapacitated",
    ("incapacitated", "wounded"): "mortally-wounded",
    ("incapacitated", "incapacitated"): "mortally-wounded",
    ("mortally-wounded", "incapacitated"): "killed",
    ("mortally-wounded", "mortally-wounded"): "killed",
}
_PIPS_LOST = {"wounded": 1, "wounded-twice": 1, "incapacitated": 3}  # From armour. Worse takes all.
_CONDITIONS_TOLD_OF = {
    "stunned": ("stunned",),
    "stunned and falls unconscious": ("stunned", "unconscious"),
}
_ROUNDS_IN_A_MINUTE = 12
ROUNDS_DYING = "rounds_dying"
_LEAST_ON_TWO_DICE = 2


class Injury(NamedTuple):
    """A result from the table of wounds, on top of the wound that its victim had."""

    before: str
    result: str

    @property
    def after(self) -> str:
        return _WORSENS.get((self.before, self.result)) or max(self.before, self.result, key=rung)


def rung(wound: str) -> int:
    return LADDER.index(wound) if wound in LADDER else 0


def in_words(wound: str) -> str:
    return wound.replace("-", " ")


def suffer(
    resolution: Resolution, pack: Pack, who: Combatant, injury: Injury, strength: Dice, sums: str
) -> None:
    """Put an injury on the sheet. `sums` tells the GM how it came about."""
    wound = injury.after
    who = resolution.write(who, wound=None if wound == NONE else wound)
    if injury.result == NONE:
        words = "unharmed"
    elif wound == injury.before and rung(wound) >= rung("incapacitated"):
        words = "still dead" if wound == "killed" else f"still {in_words(wound)}"
    elif injury.result == "stunned":
        knocked_out = _stun(resolution, pack, who, strength)
        words = "stunned and falls unconscious" if knocked_out else "stunned"
    else:
        _knock_down(resolution, who, wound)
        words = in_words(wound)
    fate = state(*_CONDITIONS_TOLD_OF.get(words, ()), words=words)
    resolution.say("{who} is {fate}{sums}.", who=who, fate=fate, sums=gm(" ({sums})", sums=sums))
    # A third wound incapacitates, and costs the armour what that does.
    _damage_armour(resolution, pack, who, injury.result if wound == injury.before else wound)


def _damage_armour(resolution: Resolution, pack: Pack, who: Combatant, result: str) -> None:
    if not is_worse_than_a_stun(result):
        return
    for key in ("armour", "armour_energy"):
        dice = amount(pack.value(who, key) or 0)
        if (pips := int(pools.pips(dice))) > 0:
            left = max(0, pips - _PIPS_LOST.get(result, pips))
            now = str((pool(left // 3) + left % 3).plain)
            resolution.write(who, **{key: now})
            fate = f"down to {'+' if left < 3 else ''}{now}" if left else "ruined"
            title = pack.sheet[key].title.lower()
            resolution.say_upkeep("Its {armour} is {fate}.", armour=title, fate=fate)
            resolution.show_effect(f"{who.name}'s {title} is {fate}")


def is_worse_than_a_stun(result: str) -> bool:
    return rung(result) > rung("stunned")


@stage
def knock_out(resolution: Resolution, who: Combatant, sums: str) -> None:
    """By a weapon that is set for stun."""
    label = "minutes that {who} is out"
    minutes = int(resolution.roll(label, parse("2D"), who=who, step="Minutes out").total)
    ends = _end_of_round(resolution, max(minutes, 1) * _ROUNDS_IN_A_MINUTE)
    length = counted(minutes, "minute")
    conditions.afflict(resolution, who, Condition("unconscious", ends, note=length))
    told = gm(" for {length} ({sums})", length=length, sums=sums)
    resolution.say("{who} is knocked unconscious{sums}.", state("unconscious"), who=who, sums=told)


def _is_one_stun_too_many(pack: Pack, who: Combatant, strength: Dice) -> bool:
    """It takes as many stuns as it has dice of Strength."""
    return bool(pack.value(who, "stuns") + 1 >= strength.pool)


def _end_of_round(resolution: Resolution, rounds: int) -> Timer:
    return timers.timer(resolution.encounter, rounds, None, "round")


def _stun(resolution: Resolution, pack: Pack, who: Combatant, strength: Dice) -> bool:
    """Whether it falls unconscious."""
    resolution.write(who, stuns=pack.value(who, "stuns") + 1)
    stun = Condition("stunned", _end_of_round(resolution, 2), (Modifier("stunned", "-1D"),))
    conditions.afflict(resolution, who, stun, if_held="keep both")
    if not _is_one_stun_too_many(pack, who, strength):
        return False
    conditions.afflict(resolution, who, Condition("unconscious"))
    return True


def shake_off_stuns(resolution: Resolution, who: Combatant, wound: str) -> None:
    """At any rest. One who has only stuns also comes round."""
    if not (who.sheet.get("stuns") or wound == "stunned"):
        return
    resolution.write(who, stuns=None, **({"wound": None} if wound == "stunned" else {}))
    resolution.say("{who} shakes off the stuns.", who=who)
    if rung(wound) < rung("incapacitated"):
        conditions.take_off(resolution, who, "unconscious")


def _knock_down(resolution: Resolution, who: Combatant, wound: str) -> None:
    conditions.afflict(resolution, who, Condition("prone"))
    if wound in ("wounded", "wounded-twice"):
        out_of_actions = Condition(this_round.OUT_OF_ACTIONS, _end_of_round(resolution, 1))
        conditions.afflict(resolution, who, out_of_actions)


def heal(resolution: Resolution, who: Combatant, before: str, steps: int) -> None:
    wound = LADDER[max(0, rung(before) - steps)]
    resolution.tally(who, ROUNDS_DYING, None)
    if rung(wound) > rung("stunned"):
        resolution.write(who, wound=wound)
        resolution.say("{who} heals, and is now {wound}.", who=who, wound=in_words(wound))
        return
    resolution.write(who, wound=None, stuns=None)
    kept = (held for held in who.conditions if held.name not in ("stunned", "unconscious"))
    resolution.change(who, conditions=tuple(kept))
    resolution.say("{who} is healed.", who=who)


def cling_to_life(resolution: Resolution, who: Combatant) -> None:
    """It dies if 2D come to less than the rounds that it has been mortally wounded."""
    rounds = who.tallies.get(ROUNDS_DYING, 0) + 1
    resolution.tally(who, ROUNDS_DYING, rounds)
    spent = counted(rounds, "round")
    step = resolution.steps.play("Survival", who)
    if rounds > _LEAST_ON_TWO_DICE:
        label = "{who} clings to life"
        total = resolution.roll(label, parse("2D"), who=who, by=who, step=step).total
        dies, sums = total < rounds, gm(" ({total} against {spent})", total=total, spent=spent)
    else:
        dies, sums = False, gm(" ({spent}: no risk yet)", spent=spent)
    dies = resolution.outcome("dies", dies, of=who.name)
    step.decide("dies" if dies else "clings to life", rounds)
    if dies:
        resolution.write(who, wound="killed")
        resolution.say("{who} dies{sums}.", who=who, sums=sums)
    else:
        resolution.say_detail("{who} clings to life{sums}.", who=who, sums=sums)


def level_of(pack: Pack, who: Combatant) -> str:
    wound: str = pack.value(who, "wound")
    return wound if wound in LADDER else NONE
