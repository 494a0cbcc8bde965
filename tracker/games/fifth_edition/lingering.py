"""What a condition's clauses do by themselves: at a turn's edges, at harm, and as it ends."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Harm,
    Resolution,
    Rested,
    Timer,
    conditions,
    outside_any_action,
    parse,
    party_only,
    state,
    timers,
)
from tracker.games.fifth_edition import in_force, repeated_saves, saves, states
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.clauses import Rule

_SHARED = "shared"  # As a kind of damage, so that it is not shared again.
_LENT = "temporary hit points from a spell"  # A tally: how many it was given.
_WORN_OUT, _VANISHES_FROM = "worn out", 11


def give_temporary(resolution: Resolution, who: Combatant, points: int) -> None:
    """They do not add to those that it has."""
    if points > resolution.game.score.hit_points(resolution.now(who)).temporary:
        resolution.write(who, temp_hp=points)
        resolution.tally(who, _LENT, points)
        many = party_only(who, "{points} ", points=points)
        resolution.say("{who} has {many}temporary hit points.", who=who, many=many)


def start_turn(context: ActionContext) -> None:
    resolution, pack, who = context.resolution, context.pack, context.actor
    for each in in_force.of(pack, who, Rule.TEMPORARY_EACH_TURN):
        give_temporary(resolution, who, each.clause.needs)
    if in_force.first(pack, who, Rule.GROVELS) and not who.has(states.PRONE):
        conditions.afflict_and_announce(resolution, who, Condition(states.PRONE))
    for each in in_force.of(pack, who, Rule.MAY_LOSE_ITS_ACTION):
        score, needs = each.clause.which[0], each.clause.needs
        if not saves.asked_by_the_rules(context, score, needs, "", True, each.name).saved:
            ends = Timer(resolution.encounter.round, "end", who.id)
            idle = Condition("idle", ends, source=each.held.source, rules=(Rule.NO_ACTION.value,))
            conditions.afflict_and_announce(resolution, who, idle)
    for other in resolution.encounter.combatants:
        if any(held.save and "source" in held.save.when for held in other.conditions):
            repeated_saves.make(
                outside_any_action(resolution, context.harm_rules, other), "source", who.id
            )


def end_turn(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    repeated_saves.make(context, "end")
    if (blink := in_force.first(context.pack, who, Rule.BLINKS)) is None:
        return
    shown = resolution.roll("{who}'s blink", parse("d20"), who=who, by=who, at_once=True).total
    vanishes = resolution.outcome("vanishes", shown >= _VANISHES_FROM, of=who.name)
    resolution.decide("vanishes" if vanishes else "stays", _VANISHES_FROM)
    if vanishes:
        ends = timers.timer(resolution.encounter, 1, who, "start")
        gone = Condition("ethereal", ends, source=blink.held.source, part_of=blink.name)
        gone = gone._replace(immune=("all",), rules=(Rule.OUT_OF_REACH.value,))
        conditions.afflict_and_announce(resolution, who, gone)


def after_damage(context: ActionContext, harm: Harm) -> None:
    resolution, pack, who = context.resolution, context.pack, context.actor
    if not (harm.amount and who.conditions):
        return
    repeated_saves.make(context, "harm")
    if doom := in_force.first(pack, who, Rule.STUNNED_WHEN_HURT):
        ends = timers.timer(resolution.encounter, 1, who, "end")
        conditions.afflict_and_announce(
            resolution, who, Condition("stunned", ends, source=doom.held.source)
        )
    if harm.kind != _SHARED:
        for bond in in_force.of(pack, who, Rule.SHARES_DAMAGE):
            source = conditions.source_of(resolution, bond.held)
            if source and source.id != who.id:
                resolution.say("{bond}:", who, source, bond=state(bond.name, words="The bond"))
                step = resolution.steps.play("Bond", source)
                step.total = harm.amount
                shared = Harm(harm.amount, _SHARED, source=harm.source)
                step.change = context.harm_rules.take_damage(resolution, source, shared)


def settle(resolution: Resolution) -> None:
    """What follows from an effect that has just ended. A bond ends once its source is down."""
    first = resolution.start.by_id
    for who in resolution.encounter.combatants:
        for held in who.conditions:
            if clauses.has(held, Rule.SHARES_DAMAGE) and _has_lost_its_source(resolution, held):
                conditions.end(resolution, who, held)
        if (was := first.get(who.id, who)) is not who:
            for held in (each for each in was.conditions if each.rules and not who.has(each.name)):
                _after_the_end(resolution, resolution.now(who), held)
            _take_back(resolution, was, resolution.now(who))


def _has_lost_its_source(resolution: Resolution, held: Condition) -> bool:
    source = conditions.source_of(resolution, held)
    return source is None or resolution.game.score.down(source)


def _after_the_end(resolution: Resolution, who: Combatant, held: Condition) -> None:
    encounter, score = resolution.encounter, resolution.game.score
    if clauses.has(held, Rule.TEMPORARY_ENDS) and _LENT in who.tallies:
        if score.hit_points(who).temporary <= who.tallies[_LENT]:
            resolution.write(who, temp_hp=None)
        resolution.tally(who, _LENT, None)
    has_rested = any(isinstance(event, Rested) for event in resolution.events)
    is_in_time = encounter.acting and not (has_rested or who.has(_WORN_OUT) or score.down(who))
    if clauses.has(held, Rule.SPENT_AFTERWARDS) and is_in_time:
        is_just_up = encounter.turn == who.id != resolution.start.turn
        ends = (
            Timer(encounter.round, "end", who.id)
            if is_just_up
            else timers.timer(encounter, 1, who, "end")
        )
        worn_out = Condition(_WORN_OUT, ends, source=held.source, rules=(Rule.NO_ACTION.value,))
        conditions.afflict_and_announce(resolution, who, worn_out)


def _take_back(resolution: Resolution, was: Combatant, who: Combatant) -> None:
    """Going back a turn has restored the effect whose end had worn it out."""
    back = {
        x.source
        for x in who.conditions
        if clauses.has(x, Rule.SPENT_AFTERWARDS) and not was.has(x.name)
    }
    for held in (x for x in who.conditions if x.name == _WORN_OUT and x.source in back):
        conditions.end(resolution, who, held)
