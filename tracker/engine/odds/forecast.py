"""The odds to the end of an action: whether each one at risk ends up unharmed, hurt or down."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from attrs import evolve

from tracker.dice.chances import TooLong
from tracker.engine.odds.count import Count, Entangled
from tracker.engine.odds.query import Query
from tracker.engine.odds.states import Snapshot
from tracker.engine.odds.trial import Trial
from tracker.engine.play import horde, perform, rounds
from tracker.engine.run.stages import stage
from tracker.engine.run.stops import Pending
from tracker.engine.run.undertaking import GoingOff
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.model.log import Entry, Forecast

_UNHARMED, _HURT, _DOWN = "unharmed", "hurt", "down"
_NOBODY = 0  # No combatant has this id.
_LEFT_TO_GM = "the harm is left to you"
_PLACES, _PLACES_OF_A_GUESS = 10, 3  # That a chance is rounded to.
# An action that is too long to count is played as often as this much work allows.
_WORK_OF_PLAYING, _FEWEST_PLAYS, _MOST_PLAYS = 50_000, 400, 2_500
_PLAYS_IF_HARMLESS = 50

Shares = Mapping[str, float]  # By fate.


class Unknown(NamedTuple):
    """One who is at risk, and has no forecast."""

    who: str
    why: str


class Odds(NamedTuple):
    """The forecasts of one action, the targets first. One that can harm nobody has none."""

    for_each: tuple[Forecast | Unknown, ...] = ()
    assuming: tuple[str, ...] = ()

    @property
    def forecasts(self) -> tuple[Forecast, ...]:
        return tuple(each for each in self.for_each if isinstance(each, Forecast))

    def logged_in(self, entry: Entry) -> Entry:
        assuming = ", ".join(self.assuming) if self.forecasts else ""
        return evolve(entry, forecasts=self.forecasts, assuming=assuming)


def odds_for(query: Query, between_plays: Callable[[], None] = lambda: None) -> Odds:
    """`between_plays` is called every millisecond or so. It may wait, or raise to end the work."""
    trial: Trial
    trial = count = Count(query, between_plays)
    try:
        try:
            found = _counted_apart(count)
        except Entangled:
            found = _counted(count, watched=None)
    except TooLong:
        trial = Trial(query, between_plays)
        trial.findings.has_harmed = count.findings.has_harmed
        found = _played(trial)
    return _in_words(trial, found, about=not isinstance(trial, Count))


def _play(trial: Trial) -> None:
    """The action, and then any fuse that it has set or moved."""
    if isinstance(undertaking := trial.query.undertaking, GoingOff):
        rounds.go_off(trial, undertaking.fuse)
    elif undertaking.horde:
        horde.play_for_the_odds(trial, undertaking)
    else:
        perform.play_procedure(trial, undertaking)
    _see_it_out(trial)


@stage
def _see_it_out(trial: Trial) -> None:
    trial.settle()
    for fuse in trial.encounter.fuses:
        if fuse not in trial.start.fuses:
            trial.assume("if nobody moves")
            with trial.outside_the_action():
                rounds.go_off(trial, fuse)
                _settle(trial)


@stage
def _settle(trial: Trial) -> None:
    trial.settle()


def _counted_apart(count: Count) -> dict[int, Shares | str]:
    """Where there are several victims, it is counted once for each."""
    first = next(iter(count.query.targets), _NOBODY)
    found = _counted(count, first)
    done = {first}
    while due := [victim for victim in count.findings.victims if victim not in done]:
        done.add(due[0])
        found[due[0]] = _counted(count, due[0]).get(due[0], {})
    return found


def _counted(count: Count, watched: int | None) -> dict[int, Shares | str]:
    try:
        states = count.end_states(partial(_play, count), watched).chances
    except (Pending, Refused) as why:
        return _unknown(count, why)
    return _shares(count, ((state.snapshot, chance) for state, chance in states.items()))


def _played(trial: Trial) -> dict[int, Shares | str]:
    ends: list[Snapshot] = []
    while not _is_enough(trial, len(ends)):
        trial.start_afresh()
        try:
            _play(trial)
        except (Pending, Refused) as why:
            return _unknown(trial, why)
        ends.append(Snapshot(trial.encounter, trial.encounter, trial.harmed))
    return _shares(trial, ((end, 1 / len(ends)) for end in ends))


def _is_enough(trial: Trial, plays: int) -> bool:
    if not trial.may_harm:
        return plays >= _PLAYS_IF_HARMLESS
    return plays >= _MOST_PLAYS or (plays >= _FEWEST_PLAYS and trial.work >= _WORK_OF_PLAYING)


def _unknown(trial: Trial, stopped_by: Pending | Refused) -> dict[int, Shares | str]:
    why = f"needs {stopped_by.stop.label}" if isinstance(stopped_by, Pending) else str(stopped_by)
    return dict.fromkeys([*trial.query.targets, *trial.findings.victims], why)


def _shares(trial: Trial, ends: Iterable[tuple[Snapshot, float]]) -> dict[int, Shares | str]:
    """For each one, the chances of the fates other than the one that it starts with."""
    first, is_down = trial.start.by_id, trial.game.score.down
    shares: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (encounter, _, harmed), chance in ends:
        for who in encounter.combatants:
            before = first.get(who.id, who)
            if who is before and who.id not in harmed:
                continue
            if is_down(who):
                fate = _DOWN
            elif who.id in harmed and not _is_shrugged_off(trial, before, who):
                fate = _HURT
            else:
                fate = _UNHARMED
            if fate != _fate_at_first(trial, before):
                shares[who.id][fate] += chance
                trial.findings.has_harmed |= fate == _DOWN
    return dict(shares)


def _fate_at_first(trial: Trial, who: Combatant) -> str:
    return _DOWN if trial.game.score.down(who) else _UNHARMED


def _is_shrugged_off(trial: Trial, before: Combatant, after: Combatant) -> bool:
    """Where wounds are conditions, harm that brings none does nothing."""
    return bool(trial.game.pack.wounds) and after.conditions == before.conditions


def _in_words(trial: Trial, found: Mapping[int, Shares | str], about: bool) -> Odds:
    findings, by_id = trial.findings, trial.start.by_id
    if not trial.may_harm:
        return Odds()
    at_risk = (who for who in by_id if found.get(who) or who in findings.left_to_gm)
    for_each: list[Forecast | Unknown] = []
    for who in (by_id[each] for each in dict.fromkeys([*trial.query.targets, *at_risk])):
        shares = _LEFT_TO_GM if who.id in findings.left_to_gm else found.get(who.id, {})
        if isinstance(shares, str):
            for_each.append(Unknown(who.name, shares))
        else:
            for_each.append(_forecast(trial, who, shares, about))
    return Odds(tuple(for_each), tuple(findings.assumed))


def _forecast(trial: Trial, who: Combatant, shares: Shares, about: bool) -> Forecast:
    whole = {**shares, _fate_at_first(trial, who): max(0.0, 1 - sum(shares.values()))}
    places = _PLACES_OF_A_GUESS if about else _PLACES
    unharmed, hurt, down = (
        round(float(whole.get(x, 0)), places) for x in (_UNHARMED, _HURT, _DOWN)
    )
    return Forecast(who.name, unharmed, hurt, down, about)
