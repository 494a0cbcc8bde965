"""Whom the players know of, and what is remembered so that the others stay unknown."""

from collections.abc import Collection, Iterable

from attrs import evolve

from tracker.model.encounter import Combatant, Encounter, PastName


def is_hidden(encounter: Encounter, who: Combatant) -> bool:
    """By the GM. What happens to it meanwhile is never told, even once it is in view."""
    owner = encounter.by_id.get(who.owner or 0)
    return who.hidden or (owner.hidden if owner else who.owner in encounter.left_hidden)


def is_unknown(encounter: Encounter, who: Combatant) -> bool:
    """It is hidden, or the players have yet to meet it, as with any foe before round 1."""
    owner = encounter.by_id.get(who.owner or 0, who)
    is_unmet = not encounter.round or who.unrevealed or owner.unrevealed
    return is_hidden(encounter, who) or (is_unmet and not who.in_party)


def unknown_ids(encounter: Encounter) -> set[int]:
    """With those who have left so."""
    here = (who.id for who in encounter.combatants if is_unknown(encounter, who))
    return {*encounter.left_hidden, *here}


def is_a_secret(encounter: Encounter, who: Combatant) -> bool:
    """The players do not know what it is."""
    return bool(who.shown_as) or is_unknown(encounter, who)


def true_names(encounter: Encounter, who: Combatant) -> list[str]:
    """Its name, those that it has had, and that of its library entry."""
    past = (each.name for each in encounter.past_names if each.who == who.id)
    return [who.name, *past, *([who.origin.name] if who.origin else [])]


def names_of_the_gone(encounter: Encounter) -> list[str]:
    """The true names of those who left as secrets."""
    return [each.name for each in encounter.past_names if each.who not in encounter.by_id]


def with_past_names(encounter: Encounter, past: Iterable[PastName]) -> Encounter:
    return evolve(encounter, past_names=tuple(dict.fromkeys([*encounter.past_names, *past])))


def remembering(encounter: Encounter, leavers: Collection[int]) -> Encounter:
    """For those who are about to leave: each secret of theirs stays one."""
    gone = [who for who in encounter.combatants if who.id in leavers]
    unknown = [who.id for who in gone if is_unknown(encounter, who)]
    disguised = {who.name: who.shown_as for who in gone if who.shown_as and who.id not in unknown}
    secret = [who for who in gone if is_a_secret(encounter, who) and not who.marker]
    names = [PastName(who.id, name) for who in secret for name in true_names(encounter, who)]
    encounter = evolve(
        encounter,
        left_hidden=(*encounter.left_hidden, *unknown),
        left_disguised=encounter.left_disguised | disguised,
        past_names=tuple(each for each in encounter.past_names if each.who not in leavers),
    )
    return with_past_names(encounter, names)
