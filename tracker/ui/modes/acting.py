"""Opening the builder: for whom, at whom, and with what already in it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.commands import actions
from tracker.commands.actions import Found
from tracker.errors import Refused
from tracker.fight.model import Combatant, Recipe
from tracker.rules.steps import Draft

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


def actor(desk: "Desk") -> Combatant:
    """Whoever is acting. In a shared turn, or before the fight, whoever is selected."""
    selected, acting = desk.someone(), desk.session.encounter.acting
    return selected if acting is None or selected.shares_turn(acting) else acting


def pointed_at(desk: "Desk", who: Combatant) -> list[Combatant]:
    selected = desk.someone()
    return desk.marked or [selected] * (not selected.shares_turn(who))


def targets_for(desk: "Desk", found: Found) -> list[Combatant]:
    who = actor(desk)
    targets = pointed_at(desk, who) or actions.likely_target(desk.session, who)
    most = {"none": 0, "one": len(desk.marks) or 1}.get(found.action.targets)
    return targets[:most]


def begin(desk: "Desk", found: Found) -> None:
    draft = actions.aimed(found, Draft(), targets_for(desk, found))
    desk.start(actions.job(found, actor(desk), draft))


def with_recipe(desk: "Desk", recipe: Recipe) -> None:
    who = actor(desk)
    targets = pointed_at(desk, who) or actions.last_targets(desk.session, who)
    desk.start(actions.from_recipe(desk.session, recipe, who, targets))


def resolve(desk: "Desk") -> None:
    if (found := actions.usual(desk.session, len(desk.marked))) is None:
        raise Refused(f"this game has no actions: {desk.keymap.key('actions')} borrows one")
    begin(desk, found)


def overrule(desk: "Desk") -> None:
    if desk.latest is None:
        raise Refused(
            f"there is no roll of this sitting to reopen: {desk.keymap.key('undo')} undoes"
        )
    desk.start(desk.latest)


STARTERS: dict[str, Callable[["Desk"], None]] = {
    "resolve": resolve,
    "repeat": lambda desk: with_recipe(desk, actions.last_recipe(actor(desk))),
    "fumble": lambda desk: begin(desk, actions.needed(desk.session, actions.FUMBLE)),
    "overrule": overrule,
}
