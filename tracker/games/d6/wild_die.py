"""Rolling a dice code with the Wild Die, whose 1 is a complication."""

from tracker.engine.facade import (
    ActionContext,
    Alike,
    BuilderLine,
    Combatant,
    Dice,
    DiceResult,
    Number,
    Resolution,
    told_totals,
)


def in_mode(dice: Dice, mode: str) -> Dice:
    """`mode` is a value of the pack's `wild` option."""
    return dice.as_pool("" if mode == "off" else mode)


def for_action(context: ActionContext, dice: Dice) -> Dice:
    return in_mode(dice, context.given("wild") or context.pack.options["wild"])


def roll(
    resolution: Resolution,
    label: str,
    dice: Dice,
    who: Combatant | None = None,
    by: Combatant | None = None,
    at_once: bool = False,
    step: str = "",
    alike: Alike | None = None,
) -> DiceResult:
    """A complication gets a warning, and the caller tells of it."""
    thrown = resolution.roll(label, dice, who=who, by=by, at_once=at_once, step=step, alike=alike)
    if thrown.complication:
        resolution.results["complication"] = True
        resolution.show(BuilderLine("", "complication", "yes", explains=True))
        shown = label.replace("{who}", who.name) if who else label
        resolution.warn(f"{shown}: the Wild Die shows 1")
    return thrown


def roll_for_actor(context: ActionContext, what: str, dice: Dice) -> Number:
    """The action's own roll, whose label needs no name."""
    resolution = context.resolution
    if (told := told_totals.ask(context, "roll", what)) is not None:
        return told
    thrown = roll(resolution, what, dice)
    if thrown.complication and resolution.horde:
        _tell_whose_complication(resolution, context.actor, what)
    elif thrown.complication:
        resolution.say_detail("A complication on the Wild Die ({what}).", context.actor, what=what)
    return thrown.total


def roll_for(
    resolution: Resolution,
    who: Combatant,
    what: str,
    dice: Dice,
    at_once: bool = False,
    alike: Alike | None = None,
) -> Number:
    """A roll whose label says whose it is, such as a dodge."""
    thrown = roll(resolution, "{who}'s " + what, dice, who, by=who, at_once=at_once, alike=alike)
    if thrown.complication:
        _tell_whose_complication(resolution, who, what)
    return thrown.total


def _tell_whose_complication(resolution: Resolution, who: Combatant, what: str) -> None:
    resolution.say_detail("A complication on the Wild Die ({who}'s {what}).", who=who, what=what)
