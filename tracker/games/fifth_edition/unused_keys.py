"""Which of an action's keys mean nothing for the ability in use."""

import re

from tracker.engine.facade import (
    ActionContext,
)
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic

_OF_AN_ATTACK = ("ac", "near", "magical", "silvered", "adamantine", "follows", "spell_attack")
_AIMS = re.compile("at[0-9]+")
_PICK_AN_OPTION = {Mechanic.DISPELS, Mechanic.ESCAPES}
_TAKE_A_COUNT = {Mechanic.SUMMONS, Mechanic.FOR_EACH_SQUARE, Mechanic.FROM_ITS_COUNTER}
_HAVE_A_CHECK = {Mechanic.COUNTERS, Mechanic.DISPELS, Mechanic.ESCAPES, Mechanic.HIDES}


def point_out(context: ActionContext, ability: Ability) -> None:
    """One action serves for many abilities, so some of its keys are not for the one in use."""
    name, attack, save = ability.name or "this", ability.attack, ability.save

    def unless(has_a_use: object, *keys: str, lacks: str) -> None:
        if not has_a_use:
            context.point_out_unused(*keys, because=f"{name} has no {lacks}")

    does = set(ability.does)
    has_a_check = ability.check or ability.contest or does & _HAVE_A_CHECK
    unless(ability.is_spell, "slot", lacks="slot")
    unless(ability.routines, "routine", lacks="routines")
    unless(ability.options or ability.ends_one or does & _PICK_AN_OPTION, "option", lacks="options")
    unless(does & {Mechanic.SUMMONS, Mechanic.SHAPES}, "creature", lacks="creature")
    unless(does & _TAKE_A_COUNT, "count", lacks="count")
    unless(Mechanic.COUNTERS in does, "meets", lacks="spell to counter")
    if ability.routines:
        context.point_out_unused("weapon", because="`routine` picks the attacks")
        return
    unless(attack, *_OF_AN_ATTACK, "plus", lacks="attack roll")
    unless(attack or has_a_check or context.action.name == "save", "bonus", lacks="attack roll")
    unless(ability.may_grapple, "grapple", lacks="grapple to choose")
    unless(attack and attack.other_damage, "other", lacks="other damage")
    unless(save or ability.is_spell or ability.is_a_feature or attack, "spell_dc", lacks="DC")
    unless(save or _has_a_dc_in_its_effect(ability), "dc", lacks="saving throw")
    unless(save, "legendary", lacks="saving throw")
    unless(attack or save or has_a_check, "edge", "cover", lacks="d20 to roll")
    unless(attack or save or ability.damage or ability.healing, "damage", lacks="dice")
    harms = attack or ability.damage or (save and (save.damage or context.given("damage")))
    unless(harms, "kind", "half", lacks="damage")
    unless(save and save.inflicted, "rounds", "repeat", lacks="condition")
    aimed = {f"at{n}" for n in range(1, ability.times + 1)} if ability.times > 1 else set()
    beyond = (key for key in context.keys if _AIMS.fullmatch(key) and key not in aimed)
    context.point_out_unused(*beyond, because=f"{name} has no such attack")


def _has_a_dc_in_its_effect(ability: Ability) -> bool:
    changes = [each.changes for each in ability.inflicted]
    return any(x.save or "against" in " ".join(x.rules) for x in changes) or bool(ability.zone)
