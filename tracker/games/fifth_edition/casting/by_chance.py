"""Spells whose dice say whom they affect, or how: Sleep, Color Spray and Prismatic Spray."""

from collections.abc import Iterator

from tracker.engine.facade import ActionContext, Combatant, Dice, Stack, parse, ready
from tracker.games.fifth_edition import effects, given_conditions, targeting
from tracker.games.fifth_edition.casting import beginning
from tracker.games.fifth_edition.reading.abilities import Ability

_POOL = "hit points"


def _need_targets(context: ActionContext) -> None:
    if not context.targets:
        context.block("nobody is in its way: mark or name those who are")


def by_hit_points(context: ActionContext, spell: Ability) -> None:
    """The weakest come first, for as long as the roll lasts."""
    resolution, score = context.resolution, context.fight_game.score
    _need_targets(context)
    targets, stack = targeting.of(context, spell), Stack(context, "damage", _POOL, dice=True)
    stack.add("damage", _POOL, sum((each.dice for each in spell.damage), Dice()), source="sheet")
    stack.extras(luck_alone=True)
    dice = stack.close("damage_dice")
    beginning.ready_with_no_harm(context)
    if not beginning.begin(context, spell):
        return
    left = pool = resolution.roll(_POOL, dice).total
    standing = [who for who in targets.open_to_it if score.hit_points(who).now]
    affected = []
    for who in sorted(standing, key=lambda each: score.hit_points(each).now or 0):
        if (left := left - (score.hit_points(who).now or 0)) >= 0:
            affected.append(who.name)
            given_conditions.give(context, who, spell, spell.inflicted)
    for who in (each for each in targets.open_to_it if score.hit_points(each).now is None):
        resolution.hint(f"{who.name} has no hit points on its sheet, and was left out.")
    context.result(affected=affected)
    sums = f"of {len(context.targets)}, with {pool} hit points"
    resolution.show_verdict(f"{len(affected)} affected", bool(affected), sums)
    targeting.say_who_is_spared(context, targets)


def rays(context: ActionContext, spell: Ability) -> None:
    """Each target has its own ray, its own damage and its own save."""
    resolution = context.resolution
    _need_targets(context)
    targets = targeting.of(context, spell)
    save = spell.save and effects.with_lines(context, spell.save._replace(damage=()), "sheet")
    context.filled_stacks.update(context.action.stacks)
    ready(context)
    if save is None or not beginning.begin(context, spell):
        return
    resolution.show_verdict(f"{len(targets.open_to_it)} struck", sums=f"Dex {save.needs}")
    for who in targets.open_to_it:
        for ray in _rays_at(context, spell, who):
            resolution.say("The {ray} ray strikes {who}.", ray=ray.text, who=who)
            own = (ray.save or save)._replace(needs=save.needs, is_magic=True, is_spell=True)
            ray = ray._replace(is_spell=True)
            effects.resolve(
                context, ray, own, [effects.plan(context, ray, own, resolution.now(who))]
            )
    targeting.say_who_is_spared(context, targets)


def _rays_at(context: ActionContext, spell: Ability, who: Combatant) -> Iterator[Ability]:
    """The die has one face more than there are rays, which stands for two of them."""
    resolution, count = context.resolution, len(spell.rays)

    def rolled(sides: int) -> int:
        shown = resolution.roll("ray at {who}", parse(f"d{sides}"), who=who, at_once=True).total
        return min(max(int(shown), 1), sides)

    first = rolled(count + 1)
    for number in [first] if first <= count else [rolled(count), rolled(count)]:
        yield spell.rays[number - 1]
