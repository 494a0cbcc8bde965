"""Formulas over sheets as they stand, where nobody can be asked for what is missing."""

from collections.abc import Mapping
from contextlib import suppress

from tracker.dice.formula import Formula, Lookup
from tracker.dice.notation import Dice, amount
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Counter
from tracker.packs.formula_names import COUNTER
from tracker.packs.pack import Pack
from tracker.text import Number, key_of


class Lacking(Exception):
    """A sheet has no such figure, so the rule that wants it does not apply."""


def lookup(
    pack: Pack,
    who: Combatant,
    other: Combatant | None = None,
    supplied: Mapping[str, Number] | None = None,
) -> Lookup:
    """Bare names and `actor.` are of `who`, and `target.` is of the `other`."""

    def value(name: str) -> Dice:
        if name.startswith(COUNTER):
            return Dice(bonus=left_of(pack, who, name.removeprefix(COUNTER)))
        if supplied and name in supplied and name not in pack.sheet:
            return Dice(bonus=supplied[name])
        side, _, field = name.rpartition(".")
        owner = other if side == "target" else who
        if owner is None or (held := pack.value(owner, field)) is None:
            raise Lacking
        return amount(held)

    return value


def figure(pack: Pack, who: Combatant, formula: Formula) -> Number | None:
    """None where the sheet lacks what it needs, or holds what it cannot work with."""
    with suppress(Lacking, Refused):
        return formula.worked_out(lookup(pack, who)).bonus
    return None


def counters_of(pack: Pack, who: Combatant) -> list[Counter]:
    """Its own, and then those that the pack gives to everyone."""
    found = {key_of(counter.name): counter for counter in who.counters}
    for rule in () if who.marker else pack.counters:
        if key_of(rule.counter.name) not in found:
            most = int(figure(pack, who, rule.most) or 0)
            if most > 0:
                found[key_of(rule.counter.name)] = rule.counter._replace(now=most, most=most)
    return list(found.values())


def counter_of(pack: Pack, who: Combatant, name: str) -> Counter | None:
    return next((x for x in counters_of(pack, who) if key_of(x.name) == key_of(name)), None)


def left_of(pack: Pack, who: Combatant, name: str) -> int:
    """A counter that it does not have is empty."""
    return counter.now if (counter := counter_of(pack, who, name)) else 0
