"""A blow: the attacker's roll against the defender's, whose reaction decides what it adds."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Option,
    Pack,
    Record,
    Stack,
    checks,
    defences,
    marked,
    odds,
    phrase,
    reach,
    ready,
    signed,
    stage,
    with_the_weapon,
)
from tracker.games.age_of_magic import action_points, damage, pain, rolls, shoot, throw, uses

_ADVANCING, _FROM_THE_REAR = 0.5, 2
_REAR_BEGINS = 120  # Degrees from the way that the defender faces.
_NO_REACTION, _SIDE_STEP, _CHEST = "none", "side-step", "chest"
_WITH_A_WEAPON = ("block", "parry")


class _Blow(NamedTuple):
    """All that is known before the rolls."""

    item: Record
    part: str
    attack: Dice
    reaction: str
    defence: Dice


def melee(context: ActionContext) -> None:
    resolution, target = context.resolution, context.target
    item = context.gear("with", suits=lambda item: uses.of(item) == "melee")
    part = context.setting("at", _CHEST)
    if part != _CHEST and not resolution.draft.own_lines:
        context.warn(f"the book's penalty for the {part} is not here: add a line for it")
    basic, attack = rolls.close(context, _attack(context, item))
    reaction, defence = _defence(context, target)
    rolls.show_chances(context, basic, attack, lambda dice: odds.beats(dice, defence))
    reach.mind(context)
    action_points.pay_for_attack(context, item)
    if target and reaction != _NO_REACTION:
        action_points.pay(context, target, _act_of(reaction))
    resolution.not_to_repeat |= {"advance", "rear", "parry_bonus", "defence_dice"}
    ready(context)
    _strike(context, _Blow(item, part, attack, reaction, defence))


@stage
def _strike(context: ActionContext, blow: _Blow) -> None:
    resolution, target = context.resolution, context.target
    item, part, attack, reaction, defence = blow
    with resolution.by_margin([attack], [defence], alike=lambda margin: max(margin, -1)):
        total = rolls.total_of(context, "attack", attack)
        label = "{who}'s defence" if target else "defence"
        needed = resolution.roll(label, defence, who=target, by=target).total
    does = phrase(
        "{attacker} strikes{aim}{item}{reaction}",
        attacker=context.actor,
        aim=throw.aimed_at(target, None if part == _CHEST else part),
        item=with_the_weapon(context.actor, item.get("name", "")),
        reaction="" if reaction == _NO_REACTION else f", against a {reaction}",
    )
    hit = checks.judge_and_say(context, does, total, needed)
    shoot.stop_aiming(resolution, context.actor)
    if hit:
        cause = pain.cause_of(context.pack, item, part)
        damage.follow_hit(context, item, cause, margin=max(0, total - needed))
    elif target and reaction == _SIDE_STEP:
        context.say_twist("{who} may attack at once.", who=target)
        resolution.show_effect(f"{target.name} may attack at once")
        resolution.remind(target, "may attack at once: select it, then ! and r")


def _attack(context: ActionContext, item: Record) -> Stack:
    stack = rolls.with_skill(context, "Attack", item)
    stack.setting("bonus", item.get("bonus"), "sheet")
    line, advancing = context.line_for("advance")
    stack.put(line, _ADVANCING if advancing else 0)
    line, from_the_rear = context.line_for("rear", _is_behind(context), "map")
    stack.put(line._replace(by_the_gm=True), _FROM_THE_REAR if from_the_rear else 0)
    return stack


def _is_behind(context: ActionContext) -> bool | None:
    """None unless the map says."""
    ground, target = context.fight_game.ground, context.target
    here, there = ground.body(context.actor), target and ground.body(target)
    if not (target and here and there) or here.position == there.position:
        return None
    turned = round(ground.scale.bearing(there, here) - ground.scale.heading(target.facing)) % 360
    return _REAR_BEGINS <= turned <= 360 - _REAR_BEGINS


def _defence(context: ActionContext, target: Combatant | None) -> tuple[str, Dice]:
    """The reaction, and the dice that the defender rolls."""
    stack = Stack(context, "reaction", "Defence", dice=True, by=target)
    is_down = target and context.fight_game.score.down(target)
    if target and (is_down or target.has(shoot.AIMING)):
        why = "down" if is_down else shoot.AIMING
        stack.add("helpless", "defends with 0", 0, detail=f"{target.name} is {why}", explains=True)
        stack.extras(target=1)
        return _NO_REACTION, stack.close("defence")
    defences.take_the_declared(context, "reaction", _options(context))
    line, reaction = context.line_for("reaction", _usual_reaction(context, target), "sheet")
    table = context.pack.tables["melee_reactions"]
    can_pay = target is not None and action_points.left(context.resolution, target) != 0
    line = defences.line(context, line, _options(context), is_free=can_pay)
    line = line._replace(explains=reaction != _NO_REACTION)
    stack.put(line, table.named(reaction).data["bonus"])
    if reaction in _WITH_A_WEAPON:
        _add_weapon(context, stack, target)
    else:
        stack.stat("combat", target)
    stack.stat("target_co", target)
    if target:
        state = Stack(context, "reaction", "", dice=True, of=target)
        state.extras(roll=1, defence=1)
        stack.total += state.total
    stack.extras(target=1)
    line, risked = context.line_for("defence_dice")
    stack.put(line, rolls.risking(risked, Dice()))
    return reaction, stack.close("defence")


def lacks_combat_to_defend(pack: Pack, who: Combatant) -> bool:
    """With its usual reaction."""
    needs_none = who.has(shoot.AIMING) or pack.value(who, "reaction") in _WITH_A_WEAPON
    return not (needs_none or rolls.has_figures(pack, who, "combat"))


def _usual_reaction(context: ActionContext, target: Combatant | None) -> str | None:
    """That on its sheet, for as long as it has a point to pay with."""
    if target is None or not context.in_own_game:
        return None
    can_pay = action_points.left(context.resolution, target) != 0
    return context.pack.value(target, "reaction") if can_pay else None


def _options(context: ActionContext) -> list[Option]:
    """Each says what it rolls, adds and costs."""
    options = []
    for row in context.pack.tables["melee_reactions"].rows:
        said = [f"{row.means} {signed(row.data['bonus'])}" if row.data["bonus"] else row.means]
        if row.name != _NO_REACTION:
            cost, stand_in = action_points.cost_of(context.pack, _act_of(row.name))
            said.append(f"{marked(str(cost), stand_in)} AP")
        options.append(Option(row.name, row.name, ", ".join(said)))
    return options


def _act_of(reaction: str) -> str:
    return reaction if reaction in _WITH_A_WEAPON else "dodge"


def _add_weapon(context: ActionContext, stack: Stack, target: Combatant | None) -> None:
    """The defender uses whichever of its melee weapons parries best."""
    held = context.game.choices.in_hand(target) if target and context.in_own_game else []
    weapons = [item for item in held if uses.of(item) == "melee"]
    weapon = max(weapons, key=lambda item: item.get("parry") or 0, default={})
    stack.stat("target_skill", target)
    if weapon.get("specialism"):
        stack.add("target_specialism", "specialism", weapon["specialism"], detail=weapon["name"])
    stack.setting("parry_bonus", weapon.get("parry"), "sheet")
