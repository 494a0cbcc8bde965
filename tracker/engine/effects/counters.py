"""Spending counters, and their coming back."""

from collections.abc import Collection

from tracker.dice.notation import Dice, amount, parse
from tracker.engine.game.sheet_figures import counter_of, counters_of
from tracker.engine.run.events import Event, RoundEnded, TurnStarted
from tracker.engine.run.narration import Written, party_only
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import BuilderLine
from tracker.errors import Refused
from tracker.model import counters
from tracker.model.encounter import Combatant, Counter
from tracker.model.wording import Purpose
from tracker.text import key_of, listed

REACTION = counters.REACTION
_STACK = "counter"


def _set(resolution: Resolution, who: Combatant, counter: Counter, now: int) -> Counter:
    """One that only the pack gives is not stored while it is full, so it follows the sheet."""
    changed = counter._replace(now=max(0, min(now, counter.most)))
    rest = counters.without(resolution.now(who), counter.name)
    as_given = changed in counters_of(resolution.game.pack, rest)
    resolution.put(rest if as_given else counters.put(resolution.now(who), changed))
    return changed


def change(resolution: Resolution, who: Combatant, counter: Counter, by: int) -> None:
    """It stops at 0 and at its most. Spending more than there is draws a warning."""
    after = _set(resolution, who, counter, counter.now + by)
    words = party_only(
        who,
        "{who} {verb} {count} {name} ({now}/{most}).",
        who=who,
        verb="spends" if by < 0 else "regains",
        count=abs(after.now - counter.now),
        name=Written(_one_of(counter.name) if abs(after.now - counter.now) == 1 else counter.name),
        now=after.now,
        most=after.most,
    )
    if after.now != counter.now:
        resolution.say_phrase(words, purpose=Purpose.UPKEEP)
    if counter.now + by < 0:
        resolution.hint(_overspent(who, counter, -by))


def _one_of(name: str) -> str:
    """`arrow` for `arrows`. A name that is no plain plural stays as it is."""
    is_plain = len(name) > 3 and name.endswith("s")
    unsure = ("ss", "us", "os", "is", "ies", "ves", "hes", "xes", "sses")
    return name[:-1] if is_plain and not name.endswith(unsure) else name


def _shortage(who: Combatant, counter: Counter) -> str:
    how_many = f"only {counter.now}" if counter.now else "no"
    return f"{who.name} has {how_many} {counter.name} left"


def _overspent(who: Combatant, before: Counter, cost: int) -> str:
    """A shortage, as it is told once the counter has been spent."""
    if not before.now:
        return f"{_shortage(who, before)}."
    return f"That takes {cost}, and {who.name} had only {before.now} {before.name} left."


def spend_for(resolution: Resolution, who: Combatant, uses: Collection[str]) -> list[Counter]:
    """Give a line to each counter that is for one of these `uses`, such as a weapon's name.

    Returns how each stands before it is spent. Call `spend_as_shown` once the action is done.
    """
    wanted = set(map(key_of, uses))
    held = counters_of(resolution.game.pack, resolution.now(who))
    spent = [counter for counter in held if wanted.intersection(map(key_of, counter.spent_by))]
    for counter in spent:
        _show(resolution, who, counter)
    return spent


def spend_as_shown(resolution: Resolution, who: Combatant, shown: Collection[Counter]) -> None:
    if not shown:
        return
    names = {counter.name for counter in shown}
    for counter in counters_of(resolution.game.pack, resolution.now(who)):
        if counter.name in names:
            change(resolution, who, counter, -_cost(resolution, who, counter)[1])


def find(resolution: Resolution, who: Combatant, name: str) -> Counter | None:
    return counter_of(resolution.game.pack, resolution.now(who), name)


def give(resolution: Resolution, who: Combatant, counter: Counter) -> None:
    """Add a counter in the place of any of its name, with no sentence."""
    resolution.put(counters.put(resolution.now(who), counter))


def take_away(resolution: Resolution, who: Combatant, name: str) -> None:
    """Remove a counter, with no sentence."""
    resolution.put(counters.without(resolution.now(who), name))


def pay(
    resolution: Resolution, who: Combatant, name: str, usual: int, stand_in: bool = False
) -> None:
    """A cost that a game's rules set, if it has this counter. It gets a line, and no sentence."""
    if counter := find(resolution, who, name):
        cost = _show(resolution, who, counter, usual, stand_in)
        _set(resolution, who, counter, counter.now - cost)
        if cost > counter.now:
            resolution.hint(_overspent(who, counter, cost))


def _show(
    resolution: Resolution, who: Combatant, counter: Counter, usual: int = 1, stand_in: bool = False
) -> int:
    key, cost = _cost(resolution, who, counter, usual)
    whose = f"{who.name}'s " if "." in key else ""
    line = BuilderLine(
        key, whose + counter.name, f"{counters.gauge(counter)} left", Dice(bonus=-cost)
    )
    overridden = key in resolution.draft.overrides
    line = line._replace(stack=_STACK, overridden=overridden, stand_in=stand_in and not overridden)
    resolution.steps.spend(line._replace(source=_STACK))
    if cost > counter.now:
        if whose:
            resolution.warn(_shortage(who, counter))
        else:
            resolution.object_to(_shortage(who, counter))
    return cost


def _cost(
    resolution: Resolution, who: Combatant, counter: Counter, usual: int = 1
) -> tuple[str, int]:
    """The key of its line, and the cost. The GM may type over that, with or without a sign."""
    is_actors = resolution.actor is not None and resolution.actor.id == who.id
    key = f"spend_{key_of(counter.name)}" + ("" if is_actors else f".{who.id}")
    cost = amount(resolution.draft.overrides.get(key, usual))
    if cost.terms or not isinstance(cost.bonus, int):
        raise Refused(f"{counter.name}: how many are spent is a whole number")
    return key, abs(cost.bonus)


def refill(resolution: Resolution, who: Combatant, resets: Collection[str]) -> list[Counter]:
    """Those with one of these resets. Returns the ones that were not full."""
    due = [c for c in resolution.now(who).counters if c.reset in resets and c.now < c.most]
    return [_set(resolution, who, counter, counter.most) for counter in due]


def on_event(resolution: Resolution, event: Event) -> None:
    if isinstance(event, RoundEnded):
        for who in resolution.encounter.combatants:
            refill(resolution, who, ["round"])
    elif isinstance(event, TurnStarted):
        who = resolution.encounter.by_id[event.who]
        refill(resolution, who, ["turn"])
        for counter in resolution.now(who).counters:
            if counter.recharge and counter.now < counter.most:
                _try_to_recharge(resolution, who, counter)


def _try_to_recharge(resolution: Resolution, who: Combatant, counter: Counter) -> None:
    label = f"{{who}}'s {counter.name}"
    shown = resolution.roll(label, parse("1d6"), who=who, by=who, at_once=True).total
    if back := resolution.outcome("recharged", shown >= counter.recharge, of=counter.name):
        _set(resolution, who, counter, counter.most)
    resolution.decide("back" if back else "not back", counter.recharge)
    words = party_only(
        who,
        "{who}'s {name} {verdict} ({shown} against {needed}).",
        who=who,
        name=Written(counter.name),
        verdict="is back" if back else "is not back yet",
        shown=shown,
        needed=counter.recharge,
    )
    resolution.say_phrase(words, purpose=Purpose.UPKEEP)


def names_of(some: Collection[Counter]) -> str:
    return listed([counter.name for counter in some])
