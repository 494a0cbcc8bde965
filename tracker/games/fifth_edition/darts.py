"""Darts that never miss, as of Magic Missile."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    counted,
    reactions,
    stage,
)
from tracker.games.fifth_edition import (
    damage,
    reacting,
    targeting,
)
from tracker.games.fifth_edition.reading.abilities import (
    Ability,
    Damage,
)


@stage
def land(
    context: ActionContext, ability: Ability, aimed_at: list[Combatant], parts: list[Damage]
) -> None:
    resolution, qualities = context.resolution, (damage.MAGICAL, damage.SPELL)
    with resolution.entitled(f"{context.actor.name}: one dart, and it counts for each"):
        rolled = damage.roll(context, parts, [(who, qualities) for who in aimed_at])
    resolution.show_verdict("Hit", True, f"{len(aimed_at)} darts")
    with resolution.one_by_one(list({who.id: who for who in aimed_at}.values())) as victims:
        for who in victims:
            darts = sum(1 for each in aimed_at if each.id == who.id)
            is_beyond_reach = targeting.why_beyond_reach(context, ability, who)
            if is_beyond_reach or _is_shielded(context, who, darts):
                resolution.say("The darts do nothing to {who}.", who=who)
            else:
                damage.deal(context, who, rolled * darts, qualities)


def _is_shielded(context: ActionContext, who: Combatant, darts: int) -> bool:
    """Against Magic Missile, which Shield stops."""
    resolution, who = context.resolution, context.resolution.now(who)
    if resolution.using != "Magic Missile":
        return False
    shields = (x for x in reactions.of(resolution, who) if x.name == reacting.SHIELD)
    would = dict.fromkeys(shields, "would stop it")
    situation = f"{counted(darts, 'dart')} at {who.name}"
    return who.has(reacting.SHIELDED) or bool(reactions.offer(resolution, who, situation, would))
