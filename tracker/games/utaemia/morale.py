"""Morale: the more of a side that have fallen, the likelier each of the rest is to flee."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Encounter,
    Number,
    Refused,
    Resolution,
    Score,
    Stack,
    figure,
    flee,
    gm,
    listed,
    odds,
    parse,
    ready,
    side_key,
)

ACTION = "morale"
_D100 = parse("d100")
_OFFER = "morale is due"
_FELL, _FLED = "fell: ", "fled: "  # Before an id, as the name of a tally.


class Losses(NamedTuple):
    """Those of one side who are down, and all who have been on it."""

    fallen: int
    number: int

    @property
    def per_cent(self) -> int:
        return 100 * self.fallen // self.number


def _side_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    return [other for other in encounter.creatures if other.allied(who)]


def _losses(resolution: Resolution, who: Combatant) -> Losses:
    encounter = resolution.encounter
    side = _side_of(encounter, who)
    fell, fled = _removed(encounter, side, _FELL), _removed(encounter, side, _FLED)
    return Losses(sum(map(resolution.game.score.down, side)) + fell, len(side) + fell + fled)


def _removed(encounter: Encounter, side: list[Combatant], fate: str) -> int:
    """How many of a side met this fate, and are no longer on the list."""
    remembered = {name for who in side for name in who.tallies if name.startswith(fate)}
    return len(remembered - {f"{fate}{each}" for each in encounter.by_id})


def remember_the_removed(resolution: Resolution) -> None:
    """The fallen and the fled count toward their side's number, even once they are off the list."""
    before, now = resolution.start, resolution.encounter
    for gone in (who for who in before.creatures if who.id not in now.by_id):
        side = _side_of(now, gone)
        if gone.in_party or not (now.round and side):
            continue
        fates = [name for name in gone.tallies if name.startswith((_FELL, _FLED))]
        if resolution.game.score.down(gone):
            fates.append(f"{_FELL}{gone.id}")
        elif gone.has_fled:
            fates.append(f"{_FLED}{gone.id}")
        for name in fates:
            resolution.tally(side[-1], name, 1)


def shaken(score: Score, encounter: Encounter) -> list[Combatant]:
    """The GM's creatures who fight on, on a side that has lost someone."""
    found = []
    for side in encounter.sides().values():
        if any(map(score.down, side)) or _removed(encounter, side, _FELL):
            found += [who for who in side if score.fights_on(who) and not who.in_party]
    return found


def on_fall(resolution: Resolution, fallen: Combatant) -> None:
    if fallen.in_party or resolution.encounter.acting is None:
        return
    _withdraw_offer(resolution, fallen)
    if not any(map(resolution.game.score.fights_on, _side_of(resolution.encounter, fallen))):
        return
    losses = _losses(resolution, fallen)
    state = f"{losses.fallen} of {losses.number} down, {losses.per_cent}% to flee"
    resolution.remind(fallen, f"{_OFFER} (R morale): {state}")


def is_offered(encounter: Encounter) -> bool:
    return any(each.text.startswith(_OFFER) for each in encounter.standing_reminders)


def _withdraw_offer(resolution: Resolution, who: Combatant) -> None:
    side = {each.id for each in _side_of(resolution.encounter, who)}
    posted = resolution.encounter.reminders
    others = (each for each in posted if not (each.about in side and each.text.startswith(_OFFER)))
    resolution.update(reminders=tuple(others))


def morale(context: ActionContext) -> None:
    resolution, checkers = context.resolution, _checkers(context)
    one_of_each_side = {side_key(who.side): who for who in checkers}
    numbers = {side: _number_to_flee_on(context, who) for side, who in one_of_each_side.items()}
    if len(numbers) == 1:
        resolution.show_chance(odds.at_most(_D100, *numbers.values()), "flees")
    ready(context)

    runners = [who for who in checkers if _breaks(resolution, who, numbers[side_key(who.side)])]
    names = [who.name for who in runners]
    context.result(fled=names)
    resolution.show_verdict("Flee" if runners else "Stand", None, listed(names) if runners else "")
    for who in one_of_each_side.values():
        _withdraw_offer(resolution, who)
    if runners:
        flee(resolution, runners)


def _checkers(context: ActionContext) -> list[Combatant]:
    """Whoever is of the party, is down or has fled is passed over."""
    named = context.targets or [context.actor]
    creatures = [who for who in named if not who.in_party]
    if not creatures:
        raise Refused("morale is for the GM's creatures: the players say when the party flees")
    standing = [who for who in creatures if context.fight_game.score.fights_on(who)]
    if not standing:
        raise Refused("morale is for those who are still in the fight")
    return standing


def _number_to_flee_on(context: ActionContext, who: Combatant) -> Number:
    found = _losses(context.resolution, who)
    losses = Losses(
        fallen=context.setting("fallen", found.fallen, who.side),
        number=context.setting("number", found.number, who.side),
    )
    if losses.fallen > losses.number:
        context.block("more have fallen than the side began with", give="number")
    stack = Stack(context, "target", "Flees on")
    detail = f"100 × {losses.fallen} ÷ {losses.number}"
    stack.add("losses", "losses", losses.per_cent, detail=detail)
    stack.extras(luck_alone=True)
    needed = stack.close("flees_on", detail="or less").bonus
    context.result(target=needed)
    return needed


def _breaks(resolution: Resolution, who: Combatant, needed: Number) -> bool:
    note = f", flees at or under {figure(needed)}"
    total = resolution.roll("{who}'s morale", _D100, who=who, note=note).total
    flees = resolution.outcome("flees", total <= needed, of=who.name)
    resolution.decide("flees" if flees else "stands", f"{figure(needed)} or less")
    resolution.say(
        "{who}'s nerve breaks{sums}." if flees else "{who} stands firm{sums}.",
        who=who,
        sums=gm(" ({total}, fleeing on {needed} or less)", total=total, needed=needed),
    )
    return flees
