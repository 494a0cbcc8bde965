"""One action serves for many abilities, so some of its keys mean nothing for the one in use."""

import re

from tracker.engine.facade import ActionContext
from tracker.games.fifth_edition.reading.abilities import Ability

_OF_AN_ATTACK = ("ac", "near", "magical", "silvered", "adamantine", "follows", "spell_attack")
_AIMS = re.compile("at[0-9]+")


def point_out(context: ActionContext, ability: Ability) -> None:
    name, attack, save = ability.name or "this", ability.attack, ability.save

    def unless(has_a_use: object, *keys: str, lacks: str) -> None:
        if not has_a_use:
            context.point_out_unused(*keys, because=f"{name} has no {lacks}")

    unless(ability.slot, "slot", lacks="slot")
    unless(ability.routines, "routine", lacks="routines")
    if ability.routines:
        context.point_out_unused("weapon", because="`routine` picks the attacks")
        return
    unless(attack, *_OF_AN_ATTACK, lacks="attack roll")
    unless(attack or context.action.name == "save", "bonus", lacks="attack roll")
    unless(attack and attack.other_damage, "other", lacks="other damage")
    unless(save, "dc", "spell_dc", "legendary", lacks="saving throw")
    unless(attack or save, "edge", "cover", lacks="d20 to roll")
    unless(attack or save or ability.damage or ability.healing, "damage", lacks="dice")
    harms = attack or ability.damage or (save and (save.damage or context.given("damage")))
    unless(harms, "kind", "half", lacks="damage")
    unless(save and save.inflicted, "rounds", "repeat", lacks="condition")
    aimed = {f"at{n}" for n in range(1, ability.times + 1)} if ability.times > 1 else set()
    beyond = (key for key in context.keys if _AIMS.fullmatch(key) and key not in aimed)
    context.point_out_unused(*beyond, because=f"{name} has no such attack")
