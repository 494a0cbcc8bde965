"""The traits that work by themselves: Regeneration, and Undead Fortitude.

The players read what a foe's trait does, but not its name, which would give a disguise away.
"""

import re

from tracker.engine.facade import ActionContext, Combatant, Harm, Pack, party_only
from tracker.games.fifth_edition import dying, saves
from tracker.games.fifth_edition.reading import stat_block, trait_prose
from tracker.games.fifth_edition.reading.trait_prose import Regeneration

_STOPPED = "regeneration is stopped"
_FORTITUDE = 5  # The save is against this, and the damage.


def regeneration(pack: Pack, who: Combatant) -> Regeneration | None:
    traits = stat_block.of(pack, who).sections["traits"]
    named_so = (each for each in traits if re.search(r"\bregeneration\b", each.name, re.IGNORECASE))
    return next(filter(None, map(trait_prose.regeneration, named_so)), None)


def may_rise(pack: Pack, who: Combatant) -> bool:
    rule = regeneration(pack, who)
    return rule is not None and rule.even_at_zero and not who.has(dying.DEAD)


def will_rise(pack: Pack, who: Combatant) -> bool:
    return may_rise(pack, who) and _STOPPED not in who.tallies


def after_damage(context: ActionContext, harm: Harm) -> None:
    resolution, who = context.resolution, context.actor
    rule = regeneration(context.pack, who)
    if rule is None:
        return
    if harm.amount and rule.stopped_by.includes(harm):
        resolution.tally(who, _STOPPED, 1)
    if will_rise(context.pack, context.actor) and context.fight_game.score.down(who):
        unless = f", unless it takes {rule.stopped_by.words}" if rule.stopped_by.words else ""
        resolution.remind(who, f"it will rise at its turn{unless}")


def regenerate(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    rule, points = regeneration(context.pack, who), context.fight_game.score.hit_points(who)
    if rule is None or who.has(dying.DEAD) or not (points.now or rule.even_at_zero):
        return
    resolution.tally(who, _STOPPED, None)
    if points.now is None or points.now >= points.most:
        return
    step = resolution.steps.play("Regeneration", who)
    regenerates = resolution.outcome("regenerates", _STOPPED not in who.tallies, of=who.name)
    step.decide("heals" if regenerates else "stopped")
    if not regenerates:
        resolution.say_phrase(party_only(who, "{who} does not regenerate.", who=who))
        if not points.now:
            dying.die(resolution, who)
        return
    resolution.say_phrase(party_only(who, "Regeneration:"), about=[who])
    context.harm_rules.heal(resolution, who, min(rule.points, points.most - points.now))
    if rule.provisos:
        resolution.remind(who, f"it has regenerated, {'; '.join(rule.provisos)}")


def fortitude_needs(pack: Pack, who: Combatant, harm: Harm) -> int | None:
    """For harm that would drop it to 0. None where there is no such save."""
    trait = stat_block.of(pack, who).trait("Undead Fortitude")
    excepted = trait_prose.past_fortitude(trait) if trait else None
    return None if excepted is None or excepted.includes(harm) else _FORTITUDE + harm.amount


def holds_on(context: ActionContext, harm: Harm) -> bool:
    needs = fortitude_needs(context.pack, context.actor, harm)
    purpose = party_only(context.actor, " for Undead Fortitude")
    if needs is None:
        return False
    return saves.asked_by_the_rules(context, "con", needs, purpose, why="Undead Fortitude").saved
