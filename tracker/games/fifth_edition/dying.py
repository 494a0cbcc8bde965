"""One of the party at 0 hit points: death saves, further damage, and coming round."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Resolution,
    conditions,
    shapes,
    state,
)
from tracker.games.fifth_edition import in_force, saves
from tracker.games.fifth_edition.reading.clauses import Rule

DYING, STABLE, DEAD = "dying", "stable", "dead"
_SUCCESSES, _FAILURES = TALLIES = "death saves made", "death saves failed"
_NEEDS, _ENOUGH = 10, 3


def saves_so_far(who: Combatant) -> str:
    return f"{who.tallies.get(_SUCCESSES, 0)} saved, {who.tallies.get(_FAILURES, 0)} failed"


def is_companion(who: Combatant) -> bool:
    """One of the party with a challenge rating and no level, or whom it has summoned."""
    sheet = who.as_itself.sheet
    return who.in_party and (who.summoned or ("cr" in sheet and "level" not in sheet))


def is_a_character(who: Combatant) -> bool:
    return who.in_party and not is_companion(who)


def makes_death_saves(who: Combatant) -> bool:
    """A foe or a companion does once the GM has made it dying or stable."""
    if who.true_form:
        return False
    return (is_a_character(who) or who.has(DYING) or who.has(STABLE)) and not who.has(DEAD)


def _become(resolution: Resolution, who: Combatant, *names: str, without: tuple[str, ...]) -> None:
    """With the count of death saves started afresh."""
    key = resolution.game.pack.condition_key
    kept = (held for held in resolution.now(who).conditions if key(held.name) not in without)
    resolution.change(who, conditions=tuple(kept))
    for name in names:
        conditions.afflict(resolution, who, Condition(name), if_held="replace")
    for tally in (_SUCCESSES, _FAILURES):
        resolution.tally(who, tally, None)


def fall(resolution: Resolution, who: Combatant) -> None:
    _become(resolution, who, "unconscious", "prone", DYING, without=(STABLE,))
    resolution.say("{who} is unconscious and dying.", state("unconscious", DYING), who=who)


def die(resolution: Resolution, who: Combatant, how: str = "") -> None:
    _become(resolution, who, DEAD, without=(DYING, STABLE, "unconscious", "prone"))
    resolution.say("{who} dies{how}.", who=who, how=how)


def stabilise(resolution: Resolution, who: Combatant) -> None:
    _become(resolution, who, STABLE, without=(DYING,))


def stabilise_and_announce(resolution: Resolution, who: Combatant) -> None:
    if not who.has(DEAD):
        stabilise(resolution, who)
        resolution.say("{who} is {stable}.", who=who, stable=state(STABLE))


def uses_its_ward(resolution: Resolution, who: Combatant) -> bool:
    """Whether a Death Ward saves it, which then ends."""
    if ward := in_force.first(resolution.game.pack, who, Rule.DEATH_WARD):
        resolution.say_twist("{who}'s {ward} holds.", who=who, ward=state(ward.name, words="ward"))
        conditions.end(resolution, who, ward.held)
    return ward is not None


def slay(resolution: Resolution, who: Combatant, how: str = "") -> None:
    """Outright, with no damage."""
    if who.has(DEAD) or uses_its_ward(resolution, who):
        return
    shapes.drop(resolution, who)
    if resolution.game.score.hit_points(resolution.now(who)).now is not None:
        resolution.write(who, hp=0)
    die(resolution, who, how)


def revive(resolution: Resolution, who: Combatant) -> None:
    _become(resolution, who, "prone", without=(DEAD, DYING, STABLE, "unconscious"))
    resolution.write(who, hp=1)
    resolution.say("{who} is alive again, with 1 hit point.", who=who)


def come_round(resolution: Resolution, who: Combatant) -> None:
    _become(resolution, who, without=(DYING, STABLE, "unconscious"))
    resolution.say("{who} comes round.", who=who)


def _count(resolution: Resolution, who: Combatant, tally: str, more: int) -> None:
    count = resolution.now(who).tallies.get(tally, 0) + more
    resolution.tally(who, tally, count)
    if count < _ENOUGH:
        resolution.say_detail(
            "{who} is at {score}.", who=who, score=saves_so_far(resolution.now(who))
        )
    elif tally == _FAILURES:
        die(resolution, who)
    else:
        stabilise_and_announce(resolution, who)


def hurt_while_down(resolution: Resolution, who: Combatant, critical: bool) -> None:
    if not resolution.game.pack.held(who, DYING):
        fall(resolution, who)
    _count(resolution, who, _FAILURES, 2 if critical else 1)


def death_save(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    outcome = saves.asked_by_the_rules(context, "", _NEEDS)
    if outcome.natural == 20:
        resolution.write(who, hp=1)
        resolution.say("A natural 20: {who} regains 1 hit point.", who=who)
        come_round(resolution, who)
    elif outcome.natural == 1:
        _count(resolution, who, _FAILURES, 2)
    else:
        _count(resolution, who, _SUCCESSES if outcome.saved else _FAILURES, 1)
