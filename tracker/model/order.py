"""Turn order: who comes next, ties, and shared turns."""

from collections.abc import Callable, Iterable

from attrs import evolve

from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import Place

Slot = list[Combatant]
Skip = Callable[[Combatant], bool]


def slots(encounter: Encounter) -> list[Slot]:
    """The turns of a round, each with those who share it."""
    found: list[Slot] = []
    for combatant in encounter.combatants:
        if found and combatant.group and found[-1][0].group == combatant.group:
            found[-1].append(combatant)
        else:
            found.append([combatant])
    return found


def _slot_of(turns: list[Slot], who: int | None) -> int | None:
    return next((n for n, slot in enumerate(turns) for c in slot if c.id == who), None)


def first(turns: Iterable[Slot], skip: Skip) -> Combatant | None:
    return next((c for slot in turns for c in slot if not skip(c)), None)


def following(encounter: Encounter, skip: Skip) -> Combatant | None:
    """Who is next in this round."""
    turns = slots(encounter)
    now = _slot_of(turns, encounter.turn)
    return first(turns[0 if now is None else now + 1 :], skip)


def preceding(encounter: Encounter, skip: Skip) -> Combatant | None:
    turns = slots(encounter)
    return first(reversed(turns[: _slot_of(turns, encounter.turn) or 0]), skip)


def up_next(encounter: Encounter, skip: Skip) -> Combatant | None:
    return following(encounter, skip) or first(slots(encounter), skip)


def moved(encounter: Encounter, who: Combatant, place: Place) -> Encounter:
    """With a combatant, and all who share its turn, at another place."""
    return encounter.put(*(mate.placed(place) for mate in encounter.mates(who)))


def swapped(encounter: Encounter, who: Combatant, step: int) -> tuple[Encounter, Combatant]:
    """With a tie reordered: `who` one turn earlier (−1) or later (+1), and whom it passed."""
    turns = slots(encounter)
    index = (_slot_of(turns, who.id) or 0) + step
    if not 0 <= index < len(turns):
        raise Refused(f"{who.name} is already {'first' if step < 0 else 'last'}")
    other = turns[index][0]
    if (other.precedence, other.initiative) != (who.precedence, who.initiative):
        raise Refused(f"{who.name} is not tied with {other.name}: set its initiative instead")
    if other.tie == who.tie:  # Swapping would change nothing, so it takes a small step past.
        return moved(encounter, who, who.place._replace(tie=who.tie + step / 64)), other
    return moved(moved(encounter, who, other.place), other, who.place), other


def just_before(encounter: Encounter, who: Combatant) -> Place:
    """A free place between a combatant's turn and the one before it."""
    ties = (c.tie for c in encounter.combatants if c.tie < who.tie)
    return who.place._replace(tie=(max(ties, default=who.tie - 1) + who.tie) / 2)


def grouped(encounter: Encounter, members: list[Combatant], name: str) -> Encounter:
    """They share one turn: that of whoever is acting, if among them, or else the earliest."""
    ids = {member.id for member in members}
    everyone = [c for c in encounter.combatants if c.id in ids or c.group == name]
    leader = next((c for c in everyone if c.id == encounter.turn), everyone[0])
    return encounter.put(*(evolve(c.placed(leader.place), group=name) for c in everyone))


def regrouped(encounter: Encounter) -> Encounter:
    """With each group together again, at the place of its earliest member."""
    places: dict[str, Place] = {}
    strays = []
    for who in encounter.combatants:
        if who.group and who.place != (place := places.setdefault(who.group, who.place)):
            strays.append(who.placed(place))
    return encounter.put(*strays) if strays else encounter


def ungrouped(encounter: Encounter, members: list[Combatant]) -> Encounter:
    """Each gets a tie of its own, close enough to the group's that it passes nobody else."""
    return encounter.put(*(evolve(c, group="", tie=c.tie + c.seniority / 2**20) for c in members))
