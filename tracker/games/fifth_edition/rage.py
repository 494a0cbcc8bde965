"""An effect that needs a fight, as a rage does: it lapses after a round with no attack or harm."""

from tracker.engine.facade import ActionContext, Combatant, Field, Harm, Resolution, conditions
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.clauses import Rule

_IDLE = "has not fought"  # A tally, since its last turn ended. The turn of its beginning has none.


def has_fought(resolution: Resolution, who: Combatant) -> None:
    if _IDLE in who.tallies:
        resolution.tally(who, _IDLE, None)


def after_damage(resolution: Resolution, who: Combatant, harm: Harm) -> None:
    """Damage that is entered with no attack counts for whoever dealt it, too."""
    dealer = resolution.encounter.by_id.get(harm.source or 0)
    for each in filter(None, (who if harm.amount else None, dealer)):
        has_fought(resolution, resolution.now(each))


def end_turn(context: ActionContext) -> None:
    """The GM is asked, since a player's miss may not have been entered."""
    resolution, who = context.resolution, context.actor
    for held in (x for x in who.conditions if clauses.has(x, Rule.NEEDS_A_FIGHT)):
        label = f"{who.name} has not attacked or been hurt for a round. Still {held.name}?"
        if _IDLE in who.tallies:
            said = resolution.ask(Field(f"still.{who.id}", "flag", label), default=False, must=True)
            if not resolution.outcome("goes_on", said, of=who.name):
                conditions.end(resolution, who, held)
    goes_on = clauses.any_has(context.actor, Rule.NEEDS_A_FIGHT)
    resolution.tally(who, _IDLE, 1 if goes_on else None)
