"""A wound from an Impact Damage (ID) of any source, such as a fall, with no roll to hit."""

from math import floor

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Outlook,
    Stack,
    forecast,
    outlook,
    ready,
)
from tracker.games.rhand import hit


def wound(context: ActionContext) -> None:
    """With no target, the one who is named takes it."""
    resolution, victims = context.resolution, context.targets or [context.actor]
    stack = Stack(context, "damage", "Impact Damage", dice=True)
    stack.setting("id")
    stack.extras(luck_alone=True)
    dice = stack.close("impact")

    def count(trial: ActionContext, who: Combatant) -> Outlook:
        return hit.outlook_for(trial, who, list(outlook.totals(dice)))

    if context.in_own_game:
        forecast.show(context, count, others=lambda: victims)
    ready(context)

    resolution.show_verdict("Struck")
    for victim in victims:
        hit.strike(context, resolution.now(victim), floor(resolution.roll("ID", dice).total))
