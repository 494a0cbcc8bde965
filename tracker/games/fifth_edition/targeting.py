"""Whom an ability can affect, among those at whom it is aimed."""

import re
from typing import NamedTuple

from tracker.engine.facade import ActionContext, Combatant, counted, gm
from tracker.games.fifth_edition import creature_kinds, in_force, states
from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.srd import spells

AFFECTED = "affected"  # The ruling by which the GM has it work all the same.
_FOR_THE_GRAPPLED = re.compile(
    r"(?:One|[Ee]ach|slams) creatures? grappled by (?:it|the)|(?:target|creature) it is grappling"
)
_ALL_MAGIC = 9  # A ward against spells of this level stops those from within too.


class Targets(NamedTuple):
    open_to_it: list[Combatant]
    spared: list[tuple[Combatant, str]]  # Each with why, such as `is undead`.


def immunity_tally(context: ActionContext, ability: Ability) -> str:
    """The name of a tally, on those who are immune to it from now on. It holds the DC."""
    is_for_all = ability.save and ability.save.immune_to_its_like
    return f"has faced {'any' if is_for_all else context.actor.id}'s {ability.name}"


def has_faced(context: ActionContext, ability: Ability, who: Combatant) -> bool:
    least = ability.save.needs if ability.save and ability.save.immune_to_its_like else 1
    return who.tallies.get(immunity_tally(context, ability), 0) >= least


def lacks_its_grapple(context: ActionContext, ability: Ability, who: Combatant) -> bool:
    needs_one = _FOR_THE_GRAPPLED.search(ability.text.partition("Hit:")[0])
    return bool(needs_one) and not states.grapples(context.actor, who)


def why_beyond_reach(context: ActionContext, ability: Ability, who: Combatant) -> str:
    pack, actor = context.pack, context.actor
    if who.id != actor.id and (apart := in_force.first(pack, who, Rule.OUT_OF_REACH)):
        return f"is {apart.name}"
    if ability.is_spell:
        for ward in in_force.of(pack, who, Rule.SPELL_WARD):
            is_within = any(held.zone == ward.held.zone for held in actor.conditions if held.zone)
            stops_it = spells.level_of(pack, ability.name) <= ward.clause.needs
            if stops_it and (ward.clause.needs >= _ALL_MAGIC or not is_within):
                return f"is in {ward.name}" if ward.held.zone else f"is {ward.name}"
    return ""


def why_spared(context: ActionContext, ability: Ability, who: Combatant) -> str:
    """Empty for one whom it can affect."""
    if has_faced(context, ability, who):
        return "has faced this already, and is immune"
    if lacks_its_grapple(context, ability, who):
        return f"is not grappled by {context.actor.name}"
    unfit = creature_kinds.why_unfit(context.fight_game, who, ability.fitness, context.actor)
    return unfit or why_beyond_reach(context, ability, who)


def is_ruled_out(context: ActionContext, who: Combatant, why: str) -> bool:
    """With its warning and its line, if there is a reason."""
    if not why or context.resolution.outcome(AFFECTED, False, of=who.name):
        return False
    context.warn(f"{who.name} {why}")
    return True


def of(context: ActionContext, ability: Ability) -> Targets:
    """What helps is for the actor, where nobody is named."""
    is_its_own = ability.is_for_itself or (ability.helps and not context.targets)
    aimed_at, found = [context.actor] if is_its_own else context.targets, Targets([], [])
    if 0 < ability.most_targets < len(aimed_at):
        most = counted(ability.most_targets, "target")
        context.point_out(f"{ability.name} is for {most}, not {len(aimed_at)}")
    for who in aimed_at:
        if is_ruled_out(context, who, why := why_spared(context, ability, who)):
            found.spared.append((who, why))
        else:
            found.open_to_it.append(who)
    if found.spared and not found.open_to_it:
        context.resolution.is_in_vain()
    return found


def say_who_is_spared(context: ActionContext, targets: Targets) -> None:
    """The players do not learn why."""
    resolution = context.resolution
    if targets.spared and not targets.open_to_it:
        resolution.show_verdict("No effect", False)
    for who, why in targets.spared:
        reason = gm(", who {why}", why=why)
        resolution.say("It does nothing to {who}{reason}.", context.actor, who=who, reason=reason)
        resolution.show_effect(f"{who.name} {why}")
