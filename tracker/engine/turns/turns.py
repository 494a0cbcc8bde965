"""The turn within a round: handing it over, going back, and stepping in."""

from collections.abc import Collection

from tracker.engine.effects import conditions, endings, zones
from tracker.engine.run.events import TurnEnded, TurnResumed, TurnStarted
from tracker.engine.run.narration import phrase, state
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.model import order, timers
from tracker.model.encounter import Combatant, Encounter
from tracker.model.wording import Purpose

# When the GM goes back from someone's turn, that one gets this tally, and for each condition that
# it has another with the condition's name after it. They tell what is new as the turn comes again.
LEFT = "left its turn "


def need_someone(encounter: Encounter) -> None:
    if not encounter.combatants:
        raise Refused("nobody is in the fight yet: add someone first")


def need_a_running_fight(encounter: Encounter) -> None:
    if encounter.over:
        raise Refused("the fight is over: `again` starts the next one, and undo reopens this")
    need_someone(encounter)


def opener(resolution: Resolution, leaving: Collection[int] = ()) -> Combatant | None:
    """Who opens a round. With everyone down, the order is kept all the same."""
    slots = order.slots(resolution.encounter)
    standing = order.first(
        slots, lambda who: who.id in leaving or resolution.game.score.skipped(who)
    )
    return standing or order.first(slots, lambda who: who.id in leaving)


def hand_to(resolution: Resolution, who: Combatant | None, leaving: Collection[int] = ()) -> None:
    """`leaving` are the ids of those who are about to be removed."""
    _move_on_to(resolution, who)
    if who:
        acting = _take_up(resolution, who, leaving)
        if not all(map(resolution.game.score.loses_its_turn, acting)):
            resolution.say_phrase(phrase("{who}'s turn.", who=acting), purpose=Purpose.NEW_TURN)
        for mate in acting:
            start_turn(resolution, resolution.now(mate))


def was_taken_early(resolution: Resolution, who: Combatant) -> bool:
    """Whether all who have this turn have acted already, in a horde."""
    number, skipped = resolution.encounter.round, resolution.game.score.skipped
    mates = (mate for mate in resolution.encounter.mates(who) if not skipped(mate))
    return all(mate.is_done_early(number) and not mate.delayed for mate in mates)


def pass_through(resolution: Resolution, who: Combatant) -> None:
    """A turn that was taken early ends in its own place, with no stop."""
    _move_on_to(resolution, who)
    for mate in resolution.encounter.mates(who):
        end_turn(resolution, resolution.now(mate))


def _move_on_to(resolution: Resolution, who: Combatant | None) -> None:
    resolution.update(turn=who.id if who else None)
    resolution.encounter, lapsed = timers.expire(resolution.encounter)
    pack = resolution.game.pack
    for gone in lapsed:
        bearer, held = resolution.encounter.by_id.get(gone.bearer), gone.condition
        if gone.zone:
            zones.say_it_has_ended(resolution, gone.zone)
        elif bearer and not (
            held.zone or pack.held(bearer, held.name) or pack.condition(held.name).loses_turn
        ):
            conditions.say_it_has_ended(resolution, bearer, held, Purpose.UPKEEP)
    endings.follow(resolution)  # What has ended must not act as the turn starts.


def _take_up(
    resolution: Resolution, who: Combatant, leaving: Collection[int] = ()
) -> list[Combatant]:
    """Those who act in this turn. None of them is waiting any more."""
    mates = [mate for mate in resolution.encounter.mates(who) if mate.id not in leaving]
    for mate in mates:
        if mate.delayed:
            resolution.change(mate, delayed=False)
    return [mate for mate in mates if not resolution.game.score.skipped(mate)] or mates


def start_turn(resolution: Resolution, who: Combatant) -> None:
    """Once in each round, however often the turn comes back to it."""
    if who.turn_started < resolution.encounter.round:
        end_turn(resolution, who)  # It may have delayed, and never stepped back in.
        resolution.change(who, turn_started=resolution.encounter.round)
        if LEFT in who.tallies:
            _note_what_it_had(resolution, resolution.now(who), {})
        resolution.fire(TurnStarted(who.id))
    elif LEFT in who.tallies:
        gained = tuple(x.name for x in who.conditions if LEFT + x.name not in who.tallies)
        _note_what_it_had(resolution, who, {})
        if gained:
            resolution.fire(TurnResumed(who.id, gained))


def _note_what_it_had(resolution: Resolution, who: Combatant, notes: dict[str, int]) -> None:
    others = {name: count for name, count in who.tallies.items() if not name.startswith(LEFT)}
    resolution.change(who, tallies=others | notes)


def end_turn(resolution: Resolution, who: Combatant) -> None:
    """Once for each turn that has started. Going back to an earlier round ends no later turn."""
    if who.turn_ended < who.turn_started <= resolution.encounter.round:
        resolution.change(who, turn_ended=who.turn_started)
        resolution.fire(TurnEnded(who.id))


def say_who_is_back(resolution: Resolution) -> None:
    """It comes before whatever has been restored."""
    if (who := resolution.encounter.acting) is None:
        return
    words = phrase(
        "Back to {who}'s turn, in round {round}.",
        who=_take_up(resolution, who),
        round=str(resolution.encounter.round),
    )
    resolution.say_phrase(words, purpose=Purpose.NEW_TURN)
    resolution.sentences.insert(0, resolution.sentences.pop())


def hand_back_to(resolution: Resolution, who: Combatant) -> None:
    acting = resolution.encounter.acting
    for mate in resolution.encounter.mates(acting) if acting else ():
        names = ("", *(held.name for held in mate.conditions))
        _note_what_it_had(resolution, mate, {LEFT + name: 1 for name in names})
    resolution.update(turn=who.id)
    resolution.encounter, restored = timers.restore(resolution.encounter)
    pack = resolution.game.pack
    for gone in restored:
        bearer, name = resolution.encounter.by_id.get(gone.bearer), gone.condition.name
        if gone.zone:
            zones.say_it_is_back(resolution, gone.zone)
        elif bearer and not (gone.condition.zone or pack.condition(name).loses_turn):
            resolution.say_detail("{who} is {name} again.", who=bearer, name=state(name))


def step_in(resolution: Resolution, who: Combatant) -> None:
    """It acts now, ahead of whoever was about to, and keeps that place."""
    encounter = resolution.encounter
    need_a_running_fight(encounter)
    if not who.delayed or encounter.acting is None:
        raise Refused(f"{who.name} is not delaying")
    resolution.encounter = order.moved(
        encounter, who, order.just_before(encounter, encounter.acting)
    )
    resolution.say("{who} steps back in.", who=who)
    hand_to(resolution, resolution.now(who))
