"""Dodges and parries. One stands for the round, and a full one adds to the difficulty."""

from typing import NamedTuple

from tracker.engine.facade import (
    SURPRISED,
    ActionContext,
    Alike,
    Combatant,
    Dice,
    Number,
    Stack,
    amount,
    defences,
    gm,
    ready,
)
from tracker.games.d6 import points, pools, this_round, weapons, wild_die
from tracker.games.d6.this_round import DODGE, PARRIES_WITH, PARRY

PARRY_SKILLS = {"melee": "melee_parry", "brawling": "brawling_parry", "lightsaber": "lightsaber"}
_WAYS_TO_PARRY = tuple(PARRY_SKILLS)
VERBS = {DODGE: "dodges", PARRY: "parries"}  # Each is also the key that asks for one.


class Reaction(NamedTuple):
    """The target's answer to one attack."""

    kind: str  # DODGE or PARRY.
    who: Combatant
    standing: int | None = None  # Its total, if that was rolled earlier in the round.
    is_full: bool = False
    parries_with: str = ""

    @property
    def points_key(self) -> str:
        return f"{self.kind}_points"

    @property
    def replaces_the_difficulty(self) -> bool:
        return not self.is_full


def choose(context: ActionContext, kind: str) -> Reaction | None:
    """Gives the line that says whether there is one. Asking for one that stands rolls a new one."""
    who, flag = context.target, VERBS[kind]
    if who is None:
        return None
    is_full = this_round.full(kind) in who.tallies
    hindered = why_unable(context, who)
    standing = None if hindered else who.tallies.get(this_round.full(kind) if is_full else kind)
    options = defences.yes_or_no(kind, "an action; its roll is the difficulty")
    defences.take_the_declared(context, flag, options)
    if is_able := not (hindered or this_round.has_no_action(who)) and standing is None:
        defences.offer_in_a_simulation(context, flag, kind)
    is_asked_for = bool(context.given(flag)) or context.given(kind) is not None
    source = "" if standing is None else "stands this round"
    line, reacts = context.line_for(flag, is_asked_for or standing is not None, source)
    is_free = is_able and not is_asked_for
    context.resolution.show(defences.line(context, line, options, is_free))
    if not reacts:
        context.point_out_unused("parry_with", because="the target does not parry")
        return None
    if standing is not None and (is_full or not is_asked_for or context.resolution.follows_another):
        way = _standing_way_to_parry(who) if kind == PARRY else ""
        return Reaction(kind, who, standing, is_full, parries_with=way)
    if hindered:
        context.block(f"{who.name} is {hindered}, and cannot {kind} this attack")
    pools.warn_if_out_of_actions(context, who)
    context.resolution.not_to_repeat.update((kind, "parry_with"))
    return Reaction(kind, who, parries_with=_way_to_parry(context, who) if kind == PARRY else "")


def why_unable(context: ActionContext, who: Combatant) -> str:
    """What keeps it from any dodge or parry, even one that stands. Empty if nothing does."""
    if context.fight_game.score.down(who):
        return "down"
    return SURPRISED if who.has(SURPRISED) else ""


def _standing_way_to_parry(who: Combatant) -> str:
    """The tally is a place in the list of ways. A save that was edited may hold any number."""
    return _WAYS_TO_PARRY[who.tallies.get(PARRIES_WITH, 0) % len(_WAYS_TO_PARRY)]


def _way_to_parry(context: ActionContext, who: Combatant) -> str:
    skill = weapons.melee_weapon_of(context, who).get("skill", "")
    usual = skill if skill in _WAYS_TO_PARRY else "melee"
    return str(context.setting("parry_with", usual, "weapon"))


def add_if_standing(stack: Stack, reaction: Reaction | None) -> None:
    if reaction and reaction.standing is not None:
        label = this_round.full(reaction.kind) if reaction.is_full else reaction.kind
        whose = reaction.who.name
        stack.add("standing", label, reaction.standing, detail=whose, source="this round")


def dice_for(context: ActionContext, reaction: Reaction | None) -> Dice:
    """No dice, unless it is still to be rolled."""
    if reaction is None or reaction.standing is not None:
        return Dice()
    who = reaction.who
    if reaction.kind == DODGE:
        return pools.dodge(context, who)
    stack = Stack(context, "roll", "Parry", dice=True, of=who)
    _add_parry_skill(context, stack, who, reaction.parries_with)
    return pools.close_for_defender(context, stack, who, "parries")


def _add_parry_skill(context: ActionContext, stack: Stack, who: Combatant, way: str) -> None:
    name = PARRY_SKILLS[way]
    given, own = context.given("parry"), pools.skill_of(context, who, name)
    if given is None and own is None:
        stack.stat("dexterity", who)
    else:
        source = "" if given else "sheet"
        stack.add("parry", name.replace("_", " "), amount(given or own or 0), source=source)


def roll(
    context: ActionContext, reaction: Reaction, dice: Dice, to_beat: Number, alike: Alike | None
) -> Number:
    """A new one, which then stands. `to_beat` is what it must pass for the attack to miss."""
    resolution, who = context.resolution, reaction.who
    total = wild_die.roll_for(resolution, who, reaction.kind, dice, alike=alike)
    key = reaction.points_key
    total += points.top_up(context, who, key, points.MOST_ON_A_DEFENCE, needed=total <= to_beat)
    this_round.count_action(resolution, who)
    if resolution.encounter.round:
        _let_stand(context, reaction, reaction.kind, total)
    return total


def _let_stand(context: ActionContext, reaction: Reaction, name: str, total: Number) -> None:
    if context.in_own_game:  # Only this game's rounds clear it again.
        context.resolution.tally(reaction.who, name, int(total))
        if reaction.parries_with:
            way = _WAYS_TO_PARRY.index(reaction.parries_with)
            context.resolution.tally(reaction.who, PARRIES_WITH, way)


def full_dodge(context: ActionContext) -> None:
    stack = Stack(context, "roll", this_round.full(DODGE), dice=True)
    pools.add_skill_or_dexterity(context, stack, "dodge", context.actor)
    _go_all_out(context, Reaction(DODGE, context.actor), stack)


def full_parry(context: ActionContext) -> None:
    who, stack = context.actor, Stack(context, "roll", this_round.full(PARRY), dice=True)
    way = _way_to_parry(context, who)
    _add_parry_skill(context, stack, who, way)
    _go_all_out(context, Reaction(PARRY, who, parries_with=way), stack)


def _go_all_out(context: ActionContext, reaction: Reaction, stack: Stack) -> None:
    resolution, who, name = context.resolution, reaction.who, this_round.full(reaction.kind)
    pools.need_own_rounds(context)
    if this_round.actions_taken(resolution, who):
        context.warn(f"{who.name} has acted already, and a {name} is the round's only action")
    own = stack.total
    points.add_force(resolution, stack, who, own)
    stack.extras()
    pools.block_at_no_dice(context, stack, who, own, "rolls")
    dice = pools.close(context, stack, "rolls")
    ready(context)

    total = wild_die.roll_for_actor(context, name, dice)
    total += points.top_up(context, who, "points", points.MOST_ON_A_DEFENCE, needed=True)
    this_round.count_action(resolution, who)
    _let_stand(context, reaction, name, total)
    context.result(total=total)
    resolution.show_verdict(f"{total} {name}", sums="added to the difficulty, for the round")
    context.say(
        "{who} makes a {name}{sums}.", who=who, name=name, sums=gm(": {total}", total=total)
    )
