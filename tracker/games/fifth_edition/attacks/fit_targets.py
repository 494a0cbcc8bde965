"""Attacks that are only for some targets, as a stomp is for one who is prone."""

from tracker.engine.facade import ActionContext
from tracker.games.fifth_edition import creature_kinds, states, targeting
from tracker.games.fifth_edition.reading.abilities import Ability


def warn(context: ActionContext, ability: Ability) -> None:
    if (target := context.target) is None:
        return
    game, actor, whom = context.fight_game, context.actor, ability.text.partition("Hit:")[0]
    if targeting.lacks_its_grapple(context, ability, target):
        if not context.resolution.outcome(targeting.AFFECTED, False, of=target.name):
            reason = f"{actor.name} is not grappling {target.name}, as {ability.name} needs"
            context.block(reason, override=targeting.AFFECTED)
    elif why := creature_kinds.why_unfit(game, target, ability.fitness, actor):
        context.object_to(f"{target.name} {why}")
    elif "one prone creature" in whom and not states.first_of(game, target, states.PRONE):
        context.object_to(f"{ability.name} is for a prone target, and {target.name} is not")
    elif "not grappled by" in whom and states.grapples(actor, target):
        context.object_to(
            f"{ability.name} is not for {target.name}, whom {actor.name} is grappling"
        )
    elif "incapacitated, or restrained" in whom:
        is_held = states.grapples(actor, target) or states.first_of(game, target, "restrained")
        if not (is_held or game.score.is_helpless(target)):
            context.object_to(f"{ability.name} needs {target.name} willing, held or incapacitated")
