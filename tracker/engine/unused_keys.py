"""Keys that the GM has given, and that the rules have no use for in this case."""

from tracker.engine.action_context import ActionContext


def point_out(context: ActionContext, *keys: str, because: str) -> None:
    """In the builder, and in the entry too, since a typed line shows no warnings."""
    for key in keys:
        if context.resolution.draft.values.get(key):
            context.warn(f"{key} does not count: {because}")
            context.resolution.hint(f"`{key}` did not count: {because}.")
