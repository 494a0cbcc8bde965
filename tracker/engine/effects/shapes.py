"""Another creature's stat block, lent for a while. The combatant's own sheet is set aside whole."""

from attrs import evolve

from tracker.engine.effects import conditions
from tracker.engine.game.score import Score
from tracker.engine.run.events import Harm
from tracker.engine.run.narration import party_only
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.model.effects import Condition
from tracker.model.encounter import SHOWN_AS, Combatant, TrueForm
from tracker.text import key_of


def condition_for(creature: str) -> str:
    return f"shaped as {creature}"


def take(resolution: Resolution, who: Combatant, creature: Combatant, effect: Condition) -> None:
    """`effect` says how it ends. It keeps its own counters, and has the creature's besides."""
    if who.marker or resolution.game.score.down(who):
        raise Refused(
            f"{who.name} is {'no creature' if who.marker else 'down'}, and takes no shape"
        )
    drop(resolution, who)
    who = resolution.now(who)
    own = {key_of(each.name) for each in who.counters}
    lent = tuple(each for each in creature.counters if key_of(each.name) not in own)
    disguise = {SHOWN_AS: who.shown_as} if who.shown_as else {}
    resolution.change(
        who,
        sheet=creature.sheet | disguise,
        counters=(*who.counters, *lent),
        true_form=TrueForm(who.sheet, tuple(each.name for each in lent)),
    )
    shape = effect._replace(name=condition_for(creature.name), keeps="shape")
    conditions.afflict_and_announce(resolution, who, shape, "replace")


def drop(resolution: Resolution, who: Combatant) -> None:
    """A disguise that was put on or taken off meanwhile stays so."""
    if (who := resolution.now(who)).true_form:
        resolution.put(who.as_itself)
        if who.as_itself.shown_as != who.shown_as:
            resolution.write(who, **{SHOWN_AS: who.shown_as or None})
        resolution.say("{who} is back in its own shape.", who=who)


def has_ended(score: Score, who: Combatant) -> bool:
    return score.down(who) or not any(held.keeps == "shape" for held in who.conditions)


def carry_over(resolution: Resolution, who: Combatant, harm: Harm) -> Harm | None:
    """If this takes all of a shape's hit points, the shape ends. Returns what is left to take."""
    score = resolution.game.score
    points = score.hit_points(who) if who.true_form and score.takes_points else None
    if points is None or points.now is None or harm.amount < points.now + points.temporary:
        return harm
    taken = points.now + points.temporary
    amount = party_only(who, "{points} ", points=taken)
    resolution.say("{who}'s shape takes {amount}damage, and falls.", who=who, amount=amount)
    drop(resolution, who)
    return evolve(harm, amount=harm.amount - taken) if harm.amount > taken else None
