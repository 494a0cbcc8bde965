"""The actions that roll nothing: declaring several, and drawing, reloading or moving fast."""

from tracker.engine.facade import ActionContext, counters, public, ready, weapon_name
from tracker.games.d6 import pools, this_round, weapons


def declare(context: ActionContext) -> None:
    pools.need_own_rounds(context)
    resolution, who, count = context.resolution, context.actor, context.setting("actions")
    if this_round.actions_taken(resolution, who):
        context.warn(f"{who.name} has acted already, and those rolls stand")
    ready(context)
    resolution.tally(who, this_round.DECLARED, count)
    cost = public(": −{dice}D on each", dice=count - 1) if count > 1 else ""
    what = public("{count} actions", count=count) if count > 1 else "one action"
    context.say("{who} declares {what}{cost}.", who=who, what=what, cost=cost)


def act(context: ActionContext) -> None:
    resolution, who, what = context.resolution, context.actor, context.setting("what")
    weapon = context.gear("weapon") if what in ("draw", "reload") else {}
    context.costs = []  # The weapon is not used, so it spends nothing.
    ready(context)
    this_round.count_action(resolution, who)
    verbs = {"draw": "draws", "reload": "reloads", "move": "moves fast", "other": "takes an action"}
    whose = weapon_name(who, weapon.get("name", ""), " the ")
    context.say("{who} {does}{weapon}.", who=who, does=verbs[what], weapon=whose)
    if what == "reload":
        for magazine in weapons.magazines(who, weapon):
            counters.change(resolution, who, magazine, magazine.most)
