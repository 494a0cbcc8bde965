"""Features that are added to a hit: Sneak Attack, Divine Smite, Stunning Strike and their like.

One that costs nothing and surely holds is added by itself. Any other is offered after the hit,
unless `plus` names it ahead.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Option,
    Refused,
    Setting,
    counters,
    listed,
    reactions,
    unknown,
    weapon_name,
)
from tracker.games.fifth_edition import ability_choice, advantage, creature_kinds, states
from tracker.games.fifth_edition.characters import casters, features, weapons
from tracker.games.fifth_edition.damage import Extra
from tracker.games.fifth_edition.once_in_a_turn import this_turn
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes

PLUS = "plus"
_HIGHEST_SLOT = 4  # That adds to a smite.


class Addition(NamedTuple):
    """One way to use such a feature."""

    name: str  # With its slot, if it takes one.
    feature: Ability
    extra: Extra | None
    counter: str
    is_sure: bool

    def in_a_told_damage(self, critical: bool) -> str:
        """Empty where it adds no dice."""
        if (extra := self.extra) is None:
            return ""
        return f"{extra.dice.doubled() if critical else extra.dice} {extra.kind or extra.name}"

    def gist(self, critical: bool = False) -> str:
        save, extra = self.feature.save, self.extra
        dice = extra and (extra.dice.doubled() if critical else extra.dice)
        said = [f"adds {dice} {extra.kind}".strip()] if extra else []
        said += [f"{save.score.capitalize()} save"] if save else []
        said += (each.name for each in self.feature.conditions_given if not each.part_of)
        return ", ".join(said)


def open_to(
    context: ActionContext, weapon: Ability, nature: Collection[str], d20: Dice, is_told: bool
) -> tuple[Addition, ...]:
    """With their line. A player who tells the damage is not asked about what is only dice."""
    own = features.of(context.pack, context.actor).that_take(Takes.A_HIT)
    named = [x for x in reactions.declared(context.resolution, PLUS) if x != reactions.NONE]
    found = [
        addition
        for feature in own
        if context.target and set(feature.with_attacks) <= set(nature)
        for addition in _ways(context, feature, context.target, weapon, d20)
    ]
    found = [x for x in found if x.is_sure or not (is_told and _is_only_dice(x))]
    slots = [f"{each.name}, slot {n}" for each in own for n in range(1, 10)]
    for word in (x for x in named if not any(reactions.is_meant(x, name) for name in slots)):
        raise Refused(
            unknown(f"feature of {context.actor.name} for a hit", word, [x.name for x in own])
        )
    if found and PLUS in context.keys:
        _show_line(context, found)
    return tuple(found)


def _is_only_dice(addition: Addition) -> bool:
    return not (addition.counter or addition.feature.save or addition.feature.inflicted)


def _ways(
    context: ActionContext, feature: Ability, target: Combatant, weapon: Ability, d20: Dice
) -> Iterator[Addition]:
    resolution, actor, game = context.resolution, context.actor, context.fight_game
    is_named = reactions.is_declared(resolution, feature.name, PLUS)
    if creature_kinds.why_unfit(game, target, feature.fitness, actor):
        return
    if Mechanic.SPENDS_A_SLOT in feature.does:
        yield from _for_each_slot(context, feature, target)
    elif Mechanic.SNEAKS in feature.does:
        has_an_opening = True if is_named else _has_an_opening(context, target, weapon, d20)
        is_used = actor.tallies.get(feature.name) == this_turn(resolution.start)
        if has_an_opening is not False and not is_used:
            yield Addition(feature.name, feature, _extra(feature), "", bool(has_an_opening))
    elif (counter := counters.find(resolution, actor, feature.counter)) is None or counter.now:
        yield Addition(feature.name, feature, _extra(feature), feature.counter, is_named)


def _extra(feature: Ability) -> Extra | None:
    return Extra(feature.name, *feature.damage[0]) if feature.damage else None


def _for_each_slot(
    context: ActionContext, feature: Ability, target: Combatant
) -> Iterator[Addition]:
    """A target that it is harder on takes the dice of one slot more."""
    actor, own = context.actor, features.of(context.pack, context.actor).by_name[feature.name]
    more = (
        1 if creature_kinds.first_that_it_is(context.fight_game, target, feature.harder_on) else 0
    )
    slots = casters.slots_left(actor) if casters.slots(actor) else {1: ""}
    useful = [n for n in slots if n <= _HIGHEST_SLOT] or list(slots)[:1]
    names = {level: f"{feature.name}, slot {level}" for level in useful}
    meant = (n for n in useful if reactions.is_declared(context.resolution, names[n], PLUS))
    chosen = next(meant, None)
    for level in [chosen] if chosen else useful:
        figures = own.figures._replace(above=min(level, _HIGHEST_SLOT) - 1 + more)
        made = own._replace(figures=figures).ability()
        yield Addition(names[level], made, _extra(made), slots[level], is_sure=chosen is not None)


def _has_an_opening(
    context: ActionContext, target: Combatant, weapon: Ability, d20: Dice
) -> bool | None:
    """None where only the GM knows who stands beside the target."""
    if d20 == advantage.THE_WORSE_OF_TWO or not weapons.may_sneak_with(weapon):
        return False
    if d20 == advantage.THE_BETTER_OF_TWO:
        return True
    if target.position is None or context.actor.position is None:
        return None
    others = (x for x in context.resolution.encounter.creatures if x.id != context.actor.id)
    foes = (x for x in others if not x.allied(target) and states.can_act(context.fight_game, x))
    return any(context.fight_game.ground.are_neighbours(target, foe) for foe in foes)


def _show_line(context: ActionContext, found: Sequence[Addition]) -> None:
    resolution = context.resolution
    options = (
        Option(reactions.ASK, "offered on a hit"),
        *(Option(each.name, each.name, each.gist()) for each in found),
        Option(reactions.NONE, reactions.NONE),
    )
    typed = resolution.draft.values.get(PLUS, reactions.ASK)
    sure = [each.name for each in found if each.is_sure]
    unsure = listed(list(dict.fromkeys(x.feature.name for x in found if not x.is_sure)), "or")
    detail = listed(sure) if sure else f"{unsure}, if you say so"
    line = BuilderLine(PLUS, "on a hit", reactions.NONE if typed == reactions.NONE else detail)
    setting = Setting("choice", typed, options)
    resolution.show(line._replace(setting=setting, assumed=typed == reactions.ASK))
    resolution.not_to_repeat.add(PLUS)


def sure_of(context: ActionContext, additions: Sequence[Addition]) -> list[Addition]:
    is_declined = reactions.NONE in reactions.declared(context.resolution, PLUS)
    return [] if is_declined else [each for each in additions if each.is_sure]


def take(
    context: ActionContext, additions: Sequence[Addition], target: Combatant, critical: bool
) -> list[Addition]:
    """Those that are sure, and any that the GM picks now. Each is paid for."""
    resolution, actor = context.resolution, context.actor
    taken, left = sure_of(context, additions), [each for each in additions if not each.is_sure]
    situation = f"{'A critical hit' if critical else 'A hit'} on {target.name}"
    while left:
        would = {each.name: each.gist(critical) for each in left}
        if not (name := reactions.choose(resolution, actor, situation, would, "You hit", PLUS)):
            break
        taken.append(picked := next(each for each in left if each.name == name))
        left = [each for each in left if each.feature.name != picked.feature.name]
    step = resolution.steps.in_hand
    for each in taken:
        said = weapon_name(actor, each.feature.name, otherwise="something")
        context.say_twist("{who} adds {name}.", who=actor, name=said)
        counters.pay(resolution, actor, each.counter, each.feature.cost)
        if Mechanic.SNEAKS in each.feature.does:
            resolution.tally(actor, each.feature.name, this_turn(resolution.start) or None)
    resolution.steps.in_hand = step
    return [each._replace(feature=_with_its_figures(context, each.feature)) for each in taken]


def _with_its_figures(context: ActionContext, feature: Ability) -> Ability:
    if not feature.wants:
        return feature
    own = features.of(context.pack, context.actor).by_name[feature.name]
    return ability_choice.with_its_figures(context, own)
