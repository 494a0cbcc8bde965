"""The phases that it takes to make a weapon ready."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Record,
    conditions,
    counted,
    ready,
    state,
    timers,
)


def make_ready(context: ActionContext) -> None:
    weapon = context.gear("weapon")
    phases = context.setting("phases", weapon.get("reload") or None, "sheet")
    ready(context)
    start(context, weapon, phases)


def _condition_name(weapon: Record) -> str:
    return f"readying {weapon.get('name', '')}".strip()


def is_under_way(who: Combatant, weapon: Record) -> bool:
    return who.has(_condition_name(weapon))


def start(context: ActionContext, weapon: Record, phases: int) -> None:
    resolution, who, name = context.resolution, context.actor, _condition_name(weapon)
    ends = timers.timer(resolution.encounter, phases, None, "round")
    conditions.afflict(resolution, who, Condition(name, ends), if_held="replace")
    length = counted(phases, "phase")
    resolution.say("{who} is {readying}: {length}.", who=who, readying=state(name), length=length)


def warn_if_unfinished(context: ActionContext, weapon: Record) -> None:
    for held in context.actor.conditions:
        if held.name == _condition_name(weapon) and held.ends:
            left = counted(timers.rounds_left(context.resolution.encounter, held.ends), "phase")
            context.object_to(f"{context.actor.name} is still {held.name}: {left} to go")
