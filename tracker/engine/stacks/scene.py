"""The scene: lines that are pinned, and so count in everyone's stacks."""

from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.own_lines import own_line_key, scene_line_key


def take_pins(context: ActionContext) -> None:
    """Put into the scene, or take out of it, what the GM pinned while building the action."""
    resolution, draft = context.resolution, context.resolution.draft
    options = dict(resolution.encounter.scene)
    for line in resolution.steps.unsorted_lines():
        if line.setting and line.key in draft.pins and line.pinned is not None:
            group, key = context.pack.tables[line.key], context.sheets.key(line.key)
            usual = group.scene and line.setting.current == (group.default or group.rows[0].name)
            if line.pinned and not usual:
                options[key] = line.setting.current
            else:
                options.pop(key, None)
    old_lines, own_lines = resolution.encounter.scene_lines, draft.own_lines
    kept = [m for n, m in enumerate(old_lines, 1) if draft.pins.get(scene_line_key(n), True)]
    added = [m for n, m in enumerate(own_lines, 1) if draft.pins.get(own_line_key(n))]
    resolution.update(scene=options, scene_lines=(*kept, *added))
