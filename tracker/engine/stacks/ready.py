"""The stop between building the stacks of an action and rolling its dice."""

from tracker.engine.run.stops import STACK_IS_OPEN
from tracker.engine.stacks import defences, reactions
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack


def ready(context: ActionContext) -> None:
    """The stacks are complete. The GM has them until going on to the dice."""
    for role, title in context.action.stacks.items():
        if role not in context.filled_stacks:
            Stack(context, role, title.removeprefix("the "), dice=True).preview()
    resolution = context.resolution
    context.show_costs()
    if context.is_hostile and context.fight_game.pack.reactions:
        for who in context.targets:
            reactions.show_line(resolution, who, reactions.of(resolution, who))
    if context.obstacle or "roll" in context.lacking:
        resolution.show_chance(None)
        resolution.other_chances = []
    if context.obstacle:
        raise context.obstacle
    resolution.pause(STACK_IS_OPEN)
    defences.ask(context)
