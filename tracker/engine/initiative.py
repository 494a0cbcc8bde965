"""Rolling initiative: one roll for each turn, whether a combatant's or a group's."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from tracker.engine import deck
from tracker.engine.resolution import Resolution
from tracker.engine.steps import Thrower
from tracker.model import order
from tracker.model.encounter import Combatant
from tracker.text import Number, listed, read_number

_PURPOSE = "{who}'s initiative"


class Roller(NamedTuple):
    """A combatant, a group or a side that makes one initiative roll."""

    name: str
    members: list[Combatant]


def party_first(combatants: list[Combatant]) -> list[Combatant]:
    """And otherwise in the order of joining."""
    return sorted(combatants, key=lambda who: (not who.in_party, who.seniority))


def one_for_each_turn(combatants: list[Combatant]) -> list[Roller]:
    rollers: dict[str | int, Roller] = {}
    for who in party_first(combatants):
        roller = rollers.setdefault(who.group or who.id, Roller(who.group or who.name, []))
        roller.members.append(who)
    return list(rollers.values())


def roll(resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]) -> None:
    """`typed` holds final results, by the roller's name. The tracker rolls the others."""
    pack = resolution.game.pack
    deck.take_out_typed(resolution, typed.values())
    totals = [typed[r.name] if r.name in typed else _rolled(resolution, r) for r in rollers]
    results = list(zip(rollers, totals, strict=True))
    changed = (
        evolve(resolution.now(who), initiative=total)
        for roller, total in results
        for who in roller.members
    )
    resolution.encounter = order.regrouped(resolution.encounter.put(*changed))
    stand_in, told = pack.initiative.stand_in, []
    for roller, total in sorted(results, key=lambda result: result[1], reverse=True):
        mark = "~" if stand_in and roller.name not in typed else ""
        told.append(f"{roller.name} ({mark}{deck.shown(pack, total)})")
    if told:
        resolution.jot("Initiative: {results}.", results=listed(told))
    deck.give_jokers_their_due(resolution, [who for roller in rollers for who in roller.members])


def _rolled(resolution: Resolution, roller: Roller) -> Number:
    """A group rolls with the best bonus among its members."""
    first = roller.members[0]
    if resolution.game.pack.initiative.cards:
        return deck.draw(resolution, first, first.group)
    dice = max(map(resolution.game.initiative_dice, roller.members), key=lambda each: each.bonus)
    by = None if all(map(resolution.game.down, roller.members)) else first  # Nobody asks the down.
    if first.group:
        return resolution.roll(f"{roller.name}'s initiative", dice, by=by, at_once=True).total
    if by and by.in_party and not resolution.game.has_initiative_figures(by):
        key = f"total_initiative.{by.id}"
        thrower = Thrower(by.id, _PURPOSE, by.id)
        if told := resolution.players_total(key, f"{by.name}'s initiative", thrower):
            return read_number(told.removeprefix("="))
        by = None if key in resolution.draft.values else by  # They were asked, and gave none.
    return resolution.roll(_PURPOSE, dice, who=first, by=by, at_once=True).total
