"""A saving throw as the GM describes or changes it, by the keys of `save`."""

from typing import Any

from tracker.engine.facade import (
    ActionContext,
    Dice,
)
from tracker.games.fifth_edition.reading.abilities import (
    Damage,
    PlannedCondition,
    Save,
)


def described(context: ActionContext) -> Save:
    found = Save(context.setting("ability"), 0, is_magic=context.setting("magic"))
    if context.setting("damage") is not None:
        parts = (Damage(Dice(), context.setting("kind") or ""),)
        found = found._replace(damage=parts, half=context.setting("half"))
    if name := context.setting("condition"):
        rounds, repeats = context.setting("rounds") or 0, context.setting("repeat")
        planned = PlannedCondition(_condition_meant(context, name), rounds, repeats=repeats)
        found = found._replace(inflicted=(planned,))
    return found


def _condition_meant(context: ActionContext, name: str) -> str:
    known = context.fight_game.pack.conditions
    return next((each for each in known if each.startswith(name.casefold())), name)


def as_changed(context: ActionContext, save: Save) -> Save:
    """An ability's own save, with whatever the GM has given in place of its figures."""

    def given_or(key: str, own: Any) -> Any:
        return own if context.given(key) is None else context.setting(key)

    inflicted = save.inflicted
    if name := given_or("condition", ""):
        inflicted = (PlannedCondition(_condition_meant(context, name)),)
    rounds, repeats = given_or("rounds", 0), given_or("repeat", None)
    if rounds:
        inflicted = tuple(each._replace(rounds=rounds, until="") for each in inflicted)
    if repeats is not None:
        inflicted = tuple(each._replace(repeats=repeats) for each in inflicted)
    return save._replace(
        score=given_or("ability", save.score),
        half=given_or("half", save.half),
        is_magic=given_or("magic", save.is_magic),
        inflicted=inflicted,
    )
