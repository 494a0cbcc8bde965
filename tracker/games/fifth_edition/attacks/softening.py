"""Reactions that make less of an attack: Cutting Words, Deflect Missiles and Uncanny Dodge."""

from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Number,
    Reaction,
    figure,
    hindrance,
    reactions,
)
from tracker.games.fifth_edition import (
    creature_kinds,
    figures,
    reacting,
    states,
    told,
)
from tracker.games.fifth_edition.characters import features
from tracker.games.fifth_edition.damage import Rolled
from tracker.games.fifth_edition.reading.abilities import Mechanic

Cutter = tuple[Combatant, Reaction]
_HEARD_WITHIN = 60  # Feet.


def cutters(context: ActionContext) -> tuple[Cutter, ...]:
    """Those who could cut a roll of the actor's now."""
    resolution, game, actor = context.resolution, context.fight_game, context.actor
    found = []
    for bard in resolution.start.combatants:
        feature = features.of(context.pack, bard).that_does(Mechanic.CUTS)
        if feature is None or bard.allied(actor):
            continue
        bard = resolution.now(bard)
        reaction = reacting.of_a_feature(game.score, bard, Mechanic.CUTS)
        if reaction is None:
            continue
        reactions.know_of(resolution, reaction.name, reaction.hindrance)
        is_near = (context.distance(bard) or 0) <= _HEARD_WITHIN and states.sees(game, bard, actor)
        is_deaf_to_it = creature_kinds.why_unfit(game, actor, feature.fitness, bard)
        if is_near and not (reaction.hindrance or is_deaf_to_it):
            found.append((bard, reaction))
    return tuple(found)


def cut(context: ActionContext, among: Sequence[Cutter], situation: str, least: Number) -> Number:
    """What one of them takes off. It is offered where that could be at `least` so much."""
    resolution, before = context.resolution, context.resolution.steps.in_hand
    for bard, reaction in (x for x in among if figures.highest_total(x[1].less) >= least):
        would = {reaction: f"by {bard.name} would take {reaction.less} off it"}
        if reactions.offer(resolution, bard, situation, would, "{who} has rolled"):
            less = _rolled(context, bard, reaction)
            resolution.steps.in_hand = before
            return less
    return 0


def _rolled(context: ActionContext, who: Combatant, reaction: Reaction) -> int:
    resolution, step = context.resolution, context.resolution.steps.in_hand
    feature, less = features.of(context.pack, who).that_does(Mechanic(reaction.moment)), None
    if feature and feature.wants:
        step.is_played = False  # So that a total which is told is this step's.
        less, _ = told.total(resolution, who, "reaction", reaction.name)
        step.is_played = True
    if less is None:
        label = f"{{who}}'s {reaction.name}"
        less = resolution.roll(label, reaction.less, who=who, by=who, step=step).total
    step.decide(f"takes {figure(less)} off")
    return int(max(less, 0))


def of_a_blow(
    context: ActionContext,
    who: Combatant,
    rolled: list[Rolled],
    own: Sequence[Reaction],
    others: Sequence[Cutter],
) -> tuple[list[Rolled], str]:
    """What is left of it, and what halves that, if anything does."""
    resolution, points = context.resolution, sum(each.points for each in rolled)
    before, less, halved_by = resolution.steps.in_hand, 0, ""
    would = {
        each: f"would take {each.less} off it"
        if each.less.terms
        else f"would make it {points // 2}"
        for each in own
        if points and not hindrance(context.fight_game.score, resolution.now(who), each.name)
    }
    if taken := reactions.offer(resolution, who, f"{points} damage to {who.name}", would):
        if taken.less.terms:
            less = _rolled(context, who, taken)
        else:
            halved_by = taken.name
            resolution.decide("halves it")
    elif others:
        less = int(_cut_the_damage(context, who, points))
    resolution.steps.in_hand = before
    return _less(rolled, less), halved_by


def _cut_the_damage(context: ActionContext, who: Combatant, points: int) -> Number:
    """Unless it is named ahead, it is offered only against a blow that would drop its target."""
    health = context.fight_game.score.hit_points(context.resolution.now(who))
    to_spare = points - (health.now or 0) - health.temporary + 1
    if reactions.declared(context.resolution):
        to_spare = 1
    situation = f"{points} damage would drop {who.name}"
    return cut(context, cutters(context), situation, to_spare) if to_spare > 0 else 0


def _less(rolled: list[Rolled], less: int) -> list[Rolled]:
    """It comes off the first kind, and then off the next."""
    left = []
    for points, kind in rolled:
        left.append(Rolled(max(points - less, 0), kind))
        less = max(less - points, 0)
    return left
