"""Moving the turn on or back, and all that falls due when that crosses the end of a round."""

from collections.abc import Collection

from attrs import evolve

from tracker.engine.effects import conditions, endings, summons
from tracker.engine.play.play import play_of
from tracker.engine.run.events import RoundEnded
from tracker.engine.run.narration import fuse_name, gm, public, state
from tracker.engine.run.resolution import Resolution
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.turns import turns
from tracker.errors import Refused
from tracker.model import names, order, secrets, timers
from tracker.model.effects import SURPRISED, Condition
from tracker.model.encounter import Combatant, Fuse
from tracker.model.wording import Purpose
from tracker.text import Number

FLED = Condition("fled", absent=True)
_LOSES_EVERY_TIE = 1_000_000


def roll_for_newcomers(resolution: Resolution) -> None:
    present = (who for who in resolution.encounter.combatants if not who.arrives)
    if lacking := [who for who in present if who.initiative is None]:
        _roll_initiative(resolution, lacking)


def _roll_initiative(resolution: Resolution, combatants: list[Combatant]) -> None:
    initiative = play_of(resolution.game).initiative
    initiative.roll(resolution, initiative.rollers(combatants), {})


def hold_back(resolution: Resolution, wave: list[Combatant], until: int) -> None:
    """They arrive as that round starts. Their lairs wait with them."""
    resolution.put(*(evolve(who, arrives=until, hidden=True, delayed=False) for who in wave))
    _keep_with_their_owners(resolution, wave)


def let_in(resolution: Resolution, wave: list[Combatant]) -> None:
    ids = {who.id for who in wave}
    if wave := [who for who in wave if who.owner not in ids]:
        resolution.put(*(evolve(resolution.now(who), arrives=0, hidden=False) for who in wave))
        _keep_with_their_owners(resolution, wave)
        resolution.say("{who} {verb}.", who=wave, verb="arrive" if len(wave) > 1 else "arrives")


def _keep_with_their_owners(resolution: Resolution, owners: list[Combatant]) -> None:
    for owner in owners:
        for owned in resolution.encounter.owned_by(owner):
            resolution.change(owned, arrives=resolution.now(owner).arrives)


def _let_in_those_due(resolution: Resolution, number: int) -> bool:
    """Whether anyone has arrived."""
    due = [who for who in resolution.encounter.combatants if 0 < who.arrives <= number]
    let_in(resolution, due)
    return bool(due)


def _give_cues(resolution: Resolution) -> None:
    """Each also stands at the top of the sheet during the round's first turn."""
    encounter = resolution.encounter
    for cue in (cue for cue in encounter.cues if cue.round == encounter.round):
        stop = "." if cue.text[-1:].isalnum() else ""
        resolution.say_to_gm("Cue: {text}{stop}", text=cue.text, stop=stop)
        if encounter.acting:
            resolution.remind(encounter.acting, cue.text)


def add_marker(
    resolution: Resolution, name: str, initiative: Number, owner: Combatant | None = None
) -> Combatant:
    """Something that has a turn but is no creature. It loses every tie."""
    resolution.encounter, (called,) = names.new_names(resolution.encounter, name, 1)
    blank = resolution.new_combatant(called)
    marker = evolve(blank, marker=True, initiative=initiative, tie=_LOSES_EVERY_TIE + blank.tie)
    if owner:
        marker = evolve(marker, owner=owner.id, side=owner.side, arrives=owner.arrives)
    resolution.put(marker)
    return marker


def start(resolution: Resolution) -> None:
    turns.need_a_running_fight(resolution.encounter)
    if resolution.encounter.round:
        raise Refused(f"the fight has started already: it is round {resolution.encounter.round}")
    _announce_round(resolution, 1)
    _let_in_those_due(resolution, 1)
    roll_for_newcomers(resolution)
    resolution.update(round=1, latest_round=1)
    turns.hand_to(resolution, turns.opener(resolution))
    _give_cues(resolution)
    _pass_over_lost_turns(resolution)


def surprise(resolution: Resolution, caught: list[Combatant]) -> None:
    """Until its next turn has ended. The pack says what that means."""
    encounter, pack = resolution.encounter, resolution.game.pack
    if SURPRISED not in pack.conditions:
        raise Refused(f"{pack.title} has no rule for surprise: give a condition of your own")
    turns.need_a_running_fight(encounter)
    for who in caught:
        is_its_turn = encounter.acting is not None and encounter.acting.shares_turn(who)
        ends = timers.timer(encounter, 1, who, "end")
        ends = ends._replace(round=encounter.round) if is_its_turn else ends
        conditions.afflict(resolution, who, Condition(SURPRISED, ends), if_held="replace")
    verb = "are" if len(caught) > 1 else "is"
    resolution.say("{who} {verb} {surprised}.", who=caught, verb=verb, surprised=state(SURPRISED))
    _pass_over_lost_turns(resolution)


def _who_lose_this_turn(resolution: Resolution) -> list[Combatant]:
    """Nobody, unless all who share it do."""
    encounter, score = resolution.encounter, resolution.game.score
    sharing = encounter.mates(encounter.acting) if encounter.acting else ()
    mates = [who for who in sharing if not score.skipped(who)]
    return mates if all(map(score.loses_its_turn, mates)) else []


def _pass_over_lost_turns(resolution: Resolution, leaving: Collection[int] = ()) -> None:
    """All that befalls them as their turns start and end still does."""
    last_round = resolution.encounter.round + 1
    passed: list[Combatant] = []
    place = len(resolution.sentences)
    while resolution.encounter.round <= last_round and (mates := _who_lose_this_turn(resolution)):
        passed += mates
        _move_on(resolution, leaving)
    if passed and not resolution.is_a_trial:
        loses = "lose their" if len(passed) > 1 else "loses its"
        resolution.say_detail("{who} {loses} turn.", who=passed, loses=loses)
        resolution.sentences.insert(place, resolution.sentences.pop())


def _announce_round(resolution: Resolution, number: int) -> None:
    resolution.say_phrase(public("Round {number}.", number=number), purpose=Purpose.UPKEEP)


def advance(resolution: Resolution, leaving: Collection[int] = ()) -> None:
    turns.need_a_running_fight(resolution.encounter)
    if not resolution.encounter.round:
        start(resolution)
        return
    _move_on(resolution, leaving)
    _pass_over_lost_turns(resolution, leaving)


def _move_on(resolution: Resolution, leaving: Collection[int]) -> None:
    if acting := resolution.encounter.acting:
        for mate in resolution.encounter.mates(acting):
            if not mate.delayed and mate.id not in leaving:
                turns.end_turn(resolution, mate)

    def is_passed_over(who: Combatant) -> bool:
        return who.id in leaving or resolution.game.score.skipped(who)

    while following := order.following(resolution.encounter, is_passed_over):
        if not turns.was_taken_early(resolution, following):
            break
        turns.pass_through(resolution, following)
    latest_round = resolution.encounter.latest_round
    if following is None:
        _new_round(resolution, leaving)
        following = turns.opener(resolution, leaving)
    turns.hand_to(resolution, following, leaving)
    if resolution.encounter.latest_round > latest_round:
        _give_cues(resolution)


def _new_round(resolution: Resolution, leaving: Collection[int]) -> None:
    ending, latest = resolution.encounter.round, resolution.encounter.latest_round
    resolution.title = f"End of round {ending}"
    for fuse in resolution.encounter.fuses:
        if fuse.round <= ending:
            with resolution.going_off(fuse):
                go_off(resolution, fuse)
    first_time = ending >= latest
    if first_time:
        resolution.fire(RoundEnded(ending))
    resolution.update(round=ending + 1, latest_round=max(ending + 1, latest))
    _announce_round(resolution, ending + 1)
    anyone_arrived = _let_in_those_due(resolution, ending + 1)
    if first_time and resolution.game.pack.initiative.each_round:
        resolution.put(*(evolve(c, other_place=c.place) for c in resolution.encounter.combatants))
        everyone = resolution.encounter.creatures
        if staying := [who for who in everyone if who.id not in leaving and not who.has_fled]:
            _roll_initiative(resolution, staying)
    elif ending + 1 >= latest:
        _swap_places(resolution)
    if anyone_arrived:
        roll_for_newcomers(resolution)


def go_off(resolution: Resolution, fuse: Fuse) -> None:
    resolution.update(fuses=tuple(f for f in resolution.encounter.fuses if f.id != fuse.id))
    pack, _, name = fuse.action.rpartition(".")
    try:
        game = resolution.games.named(pack)
        action = game.pack.actions[name]
    except (Refused, KeyError):
        how = gm(", for the GM to resolve: {pack} is missing", pack=pack)
        resolution.say("The {fuse} goes off{how}.", fuse=fuse_name(fuse), how=how)
    else:
        harm_rules = play_of(resolution.game).harm
        play_of(game).go_off(ActionContext(resolution, harm_rules, game, action), fuse)


def _swap_places(resolution: Resolution) -> None:
    """Crossing the start of the latest round again, either way, brings back that side's order."""
    swapped = (
        evolve(who.placed(who.other_place), other_place=who.place)
        for who in resolution.encounter.combatants
        if who.other_place
    )
    # A group may have formed since those places were taken.
    resolution.encounter = order.regrouped(resolution.encounter.put(*swapped))


def retreat(resolution: Resolution) -> None:
    """Past any turns that were lost, as going on has passed over them."""
    _step_back(resolution)
    while _who_lose_this_turn(resolution) and _has_an_earlier_turn(resolution):
        _step_back(resolution)
    if _who_lose_this_turn(resolution):
        raise Refused("this is the first turn that anyone has had")
    turns.say_who_is_back(resolution)


def _has_an_earlier_turn(resolution: Resolution) -> bool:
    encounter = resolution.encounter
    return encounter.round > 1 or bool(order.preceding(encounter, resolution.game.score.skipped))


def _step_back(resolution: Resolution) -> None:
    encounter = resolution.encounter
    turns.need_a_running_fight(encounter)
    who = order.preceding(encounter, resolution.game.score.skipped)
    if who is None:
        if not encounter.round:
            raise Refused("the fight has not started")
        if encounter.round == 1:
            raise Refused("this is the first turn")
        if encounter.round == encounter.latest_round:
            _swap_places(resolution)
        resolution.update(round=encounter.round - 1)
        slots = order.slots(resolution.encounter)
        who = order.first(reversed(slots), resolution.game.score.skipped) or slots[-1][0]
    turns.hand_back_to(resolution, who)


def delay(resolution: Resolution) -> None:
    turns.need_a_running_fight(resolution.encounter)
    if (acting := resolution.encounter.acting) is None:
        raise Refused("the fight has not started")
    for mate in resolution.encounter.mates(acting):
        resolution.change(mate, delayed=True)
        resolution.say("{who} delays.", who=mate)
    advance(resolution)


def remove(resolution: Resolution, leavers: list[Combatant]) -> None:
    owned = [each for who in leavers for each in resolution.encounter.owned_by(who)]
    leavers = [*leavers, *(each for each in owned if each not in leavers)]
    leaving = {who.id for who in leavers}
    for who in leavers:
        resolution.say("{who} leaves the fight.", who=who)
    if len(leaving) == len(resolution.encounter.combatants):
        resolution.update(turn=None)
    else:
        _take_the_turn_from(resolution, leaving)
    resolution.encounter = timers.without(
        secrets.remembering(resolution.encounter, leaving), leaving
    )


def dismiss_summons(resolution: Resolution) -> None:
    """Those whose effect has ended. It comes last, since until then a rule may need them."""
    while over := [who for who in resolution.encounter.combatants if summons.is_over(who)]:
        remove(resolution, over)
        endings.follow(resolution)


def flee(resolution: Resolution, runners: list[Combatant]) -> None:
    """They keep their sheets for the summary, but leave the map, their groups and the order."""
    if gone := [who.name for who in runners if who.has_fled]:
        raise Refused(f"{gone[0]} has fled already: clearing `{FLED.name}` brings it back")
    for who in runners:
        conditions.afflict(resolution, who, FLED, if_held="replace")
        resolution.change(who, position=None, delayed=False)
        resolution.say("{who} flees.", who=who)
    if not all(who.has_fled for who in resolution.encounter.combatants):
        _take_the_turn_from(resolution, {who.id for who in runners})
    grouped = [resolution.now(who) for who in runners if who.group]
    resolution.encounter = order.ungrouped(resolution.encounter, grouped)


def _take_the_turn_from(resolution: Resolution, leaving: Collection[int]) -> None:
    """If one of them is acting, the turn goes to the rest of its group, or else moves on."""
    acting = resolution.encounter.acting
    if acting and acting.id in leaving:
        if mates := [mate for mate in resolution.encounter.mates(acting) if mate.id not in leaving]:
            resolution.update(turn=mates[0].id)
        else:
            advance(resolution, leaving)
