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


def begin(desk: "Desk", found: Found) -> None:
    who = actor(desk)
    targets = pointed_at(desk, who) or actions.likely_target(desk.session, who)
    if found.action.targets == "one" and not desk.marks:
        targets = targets[:1]
    desk.start(actions.job(found, who, actions.aimed(found, Draft(), targets)))


def with_recipe(desk: "Desk", recipe: Recipe) -> None:
    who = actor(desk)
    targets = pointed_at(desk, who) or actions.last_targets(desk.session, who)
    desk.start(actions.from_recipe(desk.session, recipe, who, targets))


def resolve(desk: "Desk") -> None:
    own, default = actions.own(desk.session), desk.session.game.pack.default_action
    if not own:
        raise Refused(f"this game has no actions: {desk.keymap.key('actions')} borrows one")
    # With several marked, the game's action for several is meant.
    several = [found for found in own if found.action.targets == "many"] * (len(desk.marked) > 1)
    fitting = [found for found in several if found.action.name != "fumble"] or own
    begin(desk, next((found for found in fitting if found.action.name == default), fitting[0]))


def overrule(desk: "Desk") -> None:
    if desk.latest is None:
        raise Refused(
            f"there is no roll of this sitting to reopen: {desk.keymap.key('undo')} undoes"
        )
    desk.start(desk.latest)


STARTERS: dict[str, Callable[["Desk"], None]] = {
    "resolve": resolve,
    "repeat": lambda desk: with_recipe(desk, actions.last_recipe(actor(desk))),
    "fumble": lambda desk: begin(desk, actions.needed(desk.session, "fumble")),
    "overrule": overrule,
}
