"""Weeks of rest, in which wounds heal."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Refused,
    conditions,
    counted,
    listed,
    ready,
)
from tracker.games.age_of_magic import shock, wounds

_WEEKS_FOR_A_LEVEL = 2
_ODD_WEEK = "weeks of rest toward the next level"  # A tally.


def recuperate(context: ActionContext) -> None:
    if not context.in_own_game:
        raise Refused(f"{context.action.label} needs the wounds of {context.pack.title}")
    weeks = context.setting("weeks")
    ready(context)
    for who in context.targets or [context.actor]:
        _rest(context, who, weeks)


def _rest(context: ActionContext, who: Combatant, weeks: int) -> None:
    resolution, pack = context.resolution, context.pack
    held = [row.name for row in wounds.held_by(pack, who)]
    if wounds.FATAL in held:
        resolution.say("{who} is past healing.", who=who)
        return
    levels, odd = divmod(who.tallies.get(_ODD_WEEK, 0) + weeks, _WEEKS_FOR_A_LEVEL)
    lessened = (wounds.shifted(pack, wound, -levels) for wound in held)
    left = [wound for wound in lessened if wound != wounds.NONE]
    resolution.tally(who, _ODD_WEEK, odd if odd and left else None)
    resolution.write(who, wounds=left or None)
    shock.mark_as_past(resolution, who, left)
    resolution.say(
        "{who} rests for {time}. Wounds left: {left}.",
        who=who,
        time=counted(weeks, "week"),
        left=listed(left) or "none",
    )
    conditions.take_off(resolution, who, "unconscious")
