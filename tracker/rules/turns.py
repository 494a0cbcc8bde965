"""Moving the turn, and all that falls due on the way: timers, fuses and the end of a round."""

from collections.abc import Collection

from attrs import evolve

from tracker.errors import Refused
from tracker.fight import order, timers
from tracker.fight.model import Combatant, Encounter, Fuse
from tracker.rules.act import Act
from tracker.rules.play import Play, gm
from tracker.text import listed


def _running(play: Play) -> Encounter:
    if play.encounter.over:
        raise Refused("the fight is over: `again` starts the next one, and undo reopens this")
    need_someone(play)
    return play.encounter


def need_someone(play: Play) -> None:
    if not play.encounter.combatants:
        raise Refused("nobody is in the fight yet: add someone first")


def roll_for_newcomers(play: Play) -> None:
    lacking = [c for c in play.encounter.combatants if c.initiative is None]
    if lacking:
        play.game.roll_initiative(play, play.game.rollers(lacking), {})


def start(play: Play) -> None:
    if _running(play).round:
        raise Refused(f"the fight has started already: it is round {play.encounter.round}")
    play.say("Round 1.")
    roll_for_newcomers(play)
    play.update(round=1, reached=1)
    hand_to(play, top(play))


def top(play: Play, leaving: Collection[int] = ()) -> Combatant | None:
    """Who opens a round. With everyone down, the order is kept all the same."""
    turns = order.slots(play.encounter)
    standing = order.first(turns, lambda c: c.id in leaving or play.game.skipped(c))
    return standing or order.first(turns, lambda c: c.id in leaving)


def advance(play: Play, leaving: Collection[int] = ()) -> None:
    if not _running(play).round:
        start(play)
        return
    following = order.following(play.encounter, lambda c: c.id in leaving or play.game.skipped(c))
    if following is None:
        _new_round(play, leaving)
        following = top(play, leaving)
    hand_to(play, following, leaving)


def _new_round(play: Play, leaving: Collection[int]) -> None:
    ending, game = play.encounter.round, play.game
    play.title = f"End of round {ending}"
    for fuse in play.encounter.fuses:
        if fuse.round <= ending:
            _go_off(play, fuse)
    fresh = ending >= play.encounter.reached
    if fresh:
        game.round_ends(play)
    play.update(round=ending + 1, reached=max(ending + 1, play.encounter.reached))
    play.say(f"Round {ending + 1}.")
    if game.pack.initiative.each_round and fresh:
        everyone = play.encounter.combatants
        play.encounter = play.encounter.put(*(evolve(c, other_place=c.place) for c in everyone))
        staying = [c for c in play.encounter.combatants if c.id not in leaving]
        game.roll_initiative(play, game.rollers(staying), {})
    elif play.encounter.round == play.encounter.reached:
        _swap_places(play)


def _go_off(play: Play, fuse: Fuse) -> None:
    play.update(fuses=tuple(other for other in play.encounter.fuses if other.id != fuse.id))
    pack, _, name = fuse.action.rpartition(".")
    try:
        game = play.games(pack)
        action = game.pack.actions[name]
    except (Refused, KeyError):
        play.say(f"The {fuse.name} goes off{gm(f', for the GM to resolve: {pack} is missing')}.")
    else:
        game.go_off(Act(play, game, action, None), fuse)


def _swap_places(play: Play) -> None:
    """Crossing the start of the latest round again, either way, brings back that side's order."""
    swapped = (
        evolve(c.placed(c.other_place), other_place=c.place)
        for c in play.encounter.combatants
        if c.other_place
    )
    play.encounter = play.encounter.put(*swapped)
    play.encounter = order.regrouped(play.encounter)  # A group may have formed since.


def hand_to(play: Play, who: Combatant | None, leaving: Collection[int] = ()) -> None:
    play.update(turn=who.id if who else None)
    play.encounter, lapsed = timers.expire(play.encounter)
    for gone in lapsed:
        bearer = play.encounter.by_id[gone.who]
        play.say(f"{bearer.name} is no longer {gone.condition.name}.", bearer)
    if who:
        _announce(play, who, "{}'s turn.", leaving)


def _announce(play: Play, who: Combatant, sentence: str, leaving: Collection[int] = ()) -> None:
    mates = [c for c in play.encounter.mates(who) if c.id not in leaving]
    for mate in mates:
        if mate.delayed:
            play.change(mate, delayed=False)
    up = [c for c in mates if not play.game.skipped(c)] or mates
    seen = [c for c in up if not c.hidden] or up
    unseen = [c.name for c in up if c not in seen]
    names = listed([c.name for c in seen]) + (gm(f" (with {listed(unseen)})") if unseen else "")
    play.say(sentence.format(names), *seen)


def retreat(play: Play) -> None:
    encounter = _running(play)
    who = order.preceding(encounter, play.game.skipped)
    if who is None:
        if encounter.round <= 1:
            raise Refused(
                "this is the first turn" if encounter.round else "the fight has not started"
            )
        if encounter.round == encounter.reached:
            _swap_places(play)
        play.update(round=encounter.round - 1)
        turns = order.slots(play.encounter)
        who = order.first(reversed(turns), play.game.skipped) or turns[-1][0]
    play.update(turn=who.id)
    _announce(play, who, f"Back to {{}}'s turn, in round {play.encounter.round}.")
    play.encounter, restored = timers.restore(play.encounter)
    for gone in restored:
        bearer = play.encounter.by_id[gone.who]
        play.say(f"{bearer.name} is {gone.condition.name} again.", bearer)


def delay(play: Play) -> None:
    if (acting := _running(play).acting) is None:
        raise Refused("the fight has not started")
    for mate in play.encounter.mates(acting):
        play.change(mate, delayed=True)
        play.say(f"{mate.name} delays.", mate)
    advance(play)


def step_in(play: Play, who: Combatant) -> None:
    """It acts now, ahead of whoever was about to, and keeps that place."""
    acting = _running(play).acting
    if not who.delayed or acting is None:
        raise Refused(f"{who.name} is not delaying")
    play.encounter = order.moved(play.encounter, who, order.just_before(play.encounter, acting))
    play.say(f"{who.name} steps back in.", who)
    hand_to(play, play.now(who))


def remove(play: Play, leavers: list[Combatant]) -> None:
    leaving = {who.id for who in leavers}
    for who in leavers:
        play.say(f"{who.name} leaves the fight.", who)
    acting = play.encounter.acting
    if acting and acting.id in leaving:
        mates = [c for c in play.encounter.mates(acting) if c.id not in leaving]
        if mates:
            play.update(turn=mates[0].id)
        elif len(leaving) == len(play.encounter.combatants):
            play.update(turn=None)
        else:
            advance(play, leaving)
    play.encounter = timers.without(play.encounter, leaving)
