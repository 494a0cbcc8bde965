"""The traits that work by themselves: Regeneration, and Undead Fortitude.

The players read what a foe's trait does, but not its name, which would give a disguise away.
"""

import re
from typing import NamedTuple

from tracker.engine.facade import ActionContext, Combatant, Harm, Pack, party_only, reminders
from tracker.games.fifth_edition import dying, phrases, saves, stat_block

_STOPPED = "regeneration is stopped"
_FORTITUDE = 5  # The save is against this, and the damage.


class Regeneration(NamedTuple):
    points: int
    stopped_by: list[str]
    even_at_zero: bool
    unless: str  # Something that only the GM can know.


def regeneration(pack: Pack, who: Combatant) -> Regeneration | None:
    trait = stat_block.of(pack, who).trait("Regeneration")
    text = phrases.tidied(trait.text) if trait else ""
    if (found := re.search(r"regains ([0-9]{1,3}) hit points at the start", text)) is None:
        return None
    stopping = re.search(r"takes ([^.]*), this trait doesn't", text)
    kinds = re.findall(phrases.KINDS, stopping[1]) if stopping else []
    unless = re.search(r"isn't (in [^.]+)", text)
    return Regeneration(int(found[1]), kinds, "dies only if" in text, unless[1] if unless else "")


def may_rise(pack: Pack, who: Combatant) -> bool:
    rule = regeneration(pack, who)
    return rule is not None and rule.even_at_zero and not who.has(dying.DEAD)


def after_damage(context: ActionContext, harm: Harm) -> None:
    resolution, who = context.resolution, context.actor
    rule = regeneration(context.pack, who)
    if rule and harm.amount and set(rule.stopped_by) & set(harm.kinds):
        resolution.tally(who, _STOPPED, 1)
    if (
        context.home.down(who)
        and may_rise(context.pack, who)
        and _STOPPED not in context.actor.tallies
    ):
        kinds = " or ".join(rule.stopped_by if rule else ())
        reminders.post(resolution, who, f"it will rise at its turn, unless it takes {kinds} damage")


def regenerate(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    rule, points = regeneration(context.pack, who), context.home.hit_points(who)
    if rule is None or who.has(dying.DEAD) or not (points.now or rule.even_at_zero):
        return
    resolution.tally(who, _STOPPED, None)
    if points.now is None or points.now >= points.most:
        return
    if not resolution.outcome("regenerates", _STOPPED not in who.tallies, of=who.name):
        resolution.tell(party_only(who, "{who} does not regenerate.", who=who))
        if not points.now:
            dying.die(resolution, who)
        return
    resolution.tell(party_only(who, "Regeneration:"), about=[who])
    context.game.heal(resolution, who, min(rule.points, points.most - points.now))
    if rule.unless:
        reminders.post(resolution, who, f"it has regenerated, which it cannot {rule.unless}")


def fortitude_needs(pack: Pack, who: Combatant, harm: Harm) -> int | None:
    """For harm that would drop it to 0. None where there is no such save."""
    if harm.critical or "radiant" in harm.kinds:
        return None
    return _FORTITUDE + harm.amount if stat_block.of(pack, who).trait("Undead Fortitude") else None


def holds_on(context: ActionContext, harm: Harm) -> bool:
    needs = fortitude_needs(context.pack, context.actor, harm)
    purpose = party_only(context.actor, " for Undead Fortitude")
    return needs is not None and saves.asked_by_the_rules(context, "con", needs, purpose).saved
