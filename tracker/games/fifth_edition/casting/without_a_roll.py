"""What needs no attack and no save: healing, a cure, a condition, sure damage, or only text."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Stack,
    amount,
    conditions,
    counters,
    ready,
    stage,
)
from tracker.games.fifth_edition import (
    ability_choice,
    damage,
    dying,
    effects,
    figures,
    given_conditions,
    in_force,
    lingering,
    targeting,
    told,
)
from tracker.games.fifth_edition.attacks import wards
from tracker.games.fifth_edition.casting import beginning
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.abilities import Ability, Damage, Mechanic
from tracker.games.fifth_edition.reading.clauses import Rule

_HEALING = "healing"


def play(context: ActionContext, ability: Ability) -> None:
    resolution, targets = context.resolution, targeting.of(context, ability)
    context.filled_stacks.add("target")  # There is no armour class or DC to add to.
    needs_someone = ability.inflicted or ability.damage or ability.push
    if needs_someone and not (targets.open_to_it or targets.spared):
        context.block("there is nobody to aim at: mark or name someone")
    whom = targets.open_to_it
    if ability.restores:
        for who in whom:
            if (
                own := counters.find(resolution, who, ability.restores)
            ) is None or own.now >= own.most:
                context.block(f"{who.name} has spent no {ability.restores}", give="option")
    ability = _with_its_cure(context, ability, whom)
    healing = _healing(context, ability.healing) if ability.healing else Dice()
    parts = _damage(context, ability) if ability.damage else []
    sanctuary = wards.against_a_spell(context, ability, whom)
    resolution.could_harm = bool(parts)
    ready(context)
    if not beginning.begin(context, ability):
        return
    if whom and not wards.is_turned_away(context, sanctuary):
        _bring_about(context, ability, healing, parts, whom)
    targeting.say_who_is_spared(context, targets)
    if targets.spared and not whom:
        beginning.drop_concentration(context, ability)
    if ability.says:
        resolution.say_to_gm("{text}", text=ability.says)
    if ability.unread:
        resolution.say_upkeep("For the GM to apply: {text}", text=effects.gist_of_unread(ability))


def _with_its_cure(context: ActionContext, ability: Ability, whom: list[Combatant]) -> Ability:
    """Of several that it could end, the GM picks one."""
    held = [name for name in ability.ends_one for x in whom if given_conditions.curable(x, (name,))]
    if ability.ends_one and not (held or ability.inflicted):
        context.warn(f"there is nothing that {ability.name} could end")
    if len(held) > 1 and not ability.options:
        held = [ability_choice.one_of(context, "option", held)]
    return ability._replace(cures=(*ability.cures, *held[:1]))


def _healing(context: ActionContext, own: Dice) -> Dice:
    stack = Stack(context, "damage", _HEALING, dice=True)
    if (given := context.given("damage")) is not None:
        stack.add("damage", _HEALING, amount(given), source="typed")
    else:
        stack.add("damage", _HEALING, own, source="sheet")
    stack.extras(luck_alone=True)
    return stack.close("damage_dice")


def _damage(context: ActionContext, ability: Ability) -> list[Damage]:
    parts = ability.damage
    if Mechanic.FOR_EACH_SQUARE in ability.does:
        line, squares = context.line_for("count", 1)
        context.resolution.show(line._replace(label="squares of 5 ft"))
        parts = tuple(Damage(each.dice.times(squares), each.kind) for each in parts)
    return damage.with_lines(context, parts, "sheet")


@stage
def _bring_about(
    context: ActionContext,
    ability: Ability,
    healing: Dice,
    parts: list[Damage],
    whom: list[Combatant],
) -> None:
    resolution, qualities = context.resolution, (damage.MAGICAL, damage.SPELL)
    points = _rolled_healing(context, ability, healing)
    rolled = damage.roll(context, parts, [(who, qualities) for who in whom])
    for who in whom:
        given_conditions.cure(resolution, who, ability.cures)
        if ability.restores and (own := counters.find(resolution, who, ability.restores)):
            counters.change(resolution, who, own, 1)
        if Mechanic.REVIVES in ability.does:
            dying.revive(resolution, who)
        if Mechanic.WAKES in ability.does:
            _wake(context, resolution.now(who))
        if rolled:
            effects.harm(context, ability, who, rolled, qualities)
        given_conditions.give(context, who, ability, ability.inflicted)
        if ability.temporary:
            more = resolution.roll("temporary hit points", ability.temporary).total
            lingering.give_temporary(resolution, who, int(more))
        if ability.healing:
            points -= _heal(context, ability, resolution.now(who), points, healing)
        effects.push(context, who, ability.push)


def _rolled_healing(context: ActionContext, ability: Ability, dice: Dice) -> int:
    """A player tells the total, where the sheet lacks its modifier."""
    resolution, total = context.resolution, None
    if ability.healing and "mod" in ability.wants and context.given("damage") is None:
        total, _ = told.total(resolution, context.actor, _HEALING, _HEALING)
    return int(max(0, resolution.roll(_HEALING, dice).total if total is None else total))


def _heal(context: ActionContext, ability: Ability, who: Combatant, points: int, dice: Dice) -> int:
    """Returns the points that this uses up, of healing that is shared out."""
    is_shared = Mechanic.SHARES_OUT in ability.does
    if is_shared:
        points = min(points, context.fight_game.score.points_lost(who))
    elif in_force.first(context.pack, who, Rule.BEST_HEALING):
        points = max(points, figures.highest_total(dice))
    context.harm_rules.heal(context.resolution, who, points)
    return points if is_shared else 0


def _wake(context: ActionContext, who: Combatant) -> None:
    """A stat block's sleep is one that harm ends."""
    asleep = [
        held
        for held in who.conditions
        if clauses.has(held, Rule.WAKES) or (held.name == "unconscious" and "harm" in held.until)
    ]
    for held in asleep:
        conditions.end(context.resolution, who, held)
    if not asleep:
        context.resolution.hint(f"{who.name} is in no sleep or trance that a shake would end.")
