"""Trying more or fewer of the foes, before any of that is in the fight."""

from copy import copy
from random import Random
from typing import NamedTuple

from tracker.commands.handlers.more_or_fewer import MORE_OR_FEWER
from tracker.commands.scope import Environment, Scope
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Encounter, side_key
from tracker.model.request import Pace, Request
from tracker.session import running


class Foes(NamedTuple):
    """The copies of one creature, on one side and in one wave."""

    name: str
    copies: list[Combatant]  # The first to be taken away is last.
    standing: int  # How many of them are in the fight, or are yet to come.


class WhatIf:
    """How many of each foe the GM has added or taken away, and the encounter as it would be.

    It lasts for as long as the panel is open, and changes nothing itself.
    """

    def __init__(self, scope: Scope) -> None:
        # With dice of its own, since a removal may pass the turn on.
        self._scope = scope._replace(environment=_with_other_dice(scope.environment))
        self.kinds = _kinds_of_foe(scope)
        self.changes = [0] * len(self.kinds)
        self.encounter = scope.encounter  # As it would be.

    def change(self, place: int, by: int) -> None:
        foes, changes = self.kinds[place], list(self.changes)
        changes[place] += by
        if foes.standing + changes[place] < 0:
            raise Refused(f"{foes.name}: there is none left to take away")
        self.encounter, self.changes = self._tried(changes), changes

    def _tried(self, changes: list[int]) -> Encounter:
        if not any(changes):
            return self._scope.encounter
        self._scope.environment.random.seed(0)
        context = running.run(self._request(changes), self._scope, Pace.UNATTENDED)
        if context.refusal:
            raise context.refusal
        return context.encounter

    @property
    def request(self) -> Request | None:
        """The one that makes it so."""
        return self._request(self.changes) if any(self.changes) else None

    def _request(self, changes: list[int]) -> Request:
        like, without = list[int](), list[int]()
        for foes, change in zip(self.kinds, changes, strict=True):
            like += [foes.copies[-1].id] * change
            without += (who.id for who in foes.copies[len(foes.copies) + min(change, 0) :])
        return Request(MORE_OR_FEWER, {"like": like, "without": without})


def _with_other_dice(environment: Environment) -> Environment:
    other = copy(environment)
    other.random = Random()
    return other


def _kinds_of_foe(scope: Scope) -> list[Foes]:
    encounter, score = scope.encounter, scope.game.score
    alike: dict[tuple[str, str, int], list[Combatant]] = {}
    for who in sorted(encounter.combatants, key=lambda each: each.seniority):
        if not (who.in_party or who.marker or who.summoned):
            kind = names.split_number(who.name)[0], side_key(who.side), who.arrives
            alike.setdefault(kind, []).append(who)

    def stands(who: Combatant) -> bool:
        return bool(who.arrives) or score.fights_on(who)

    def rank(who: Combatant) -> tuple[bool, bool, float]:
        return stands(who), who.id != encounter.turn, score.health(who) or 0

    found = []
    for (name, side, wave), copies in alike.items():
        is_on_two_sides = any(other[0] == name and other[1] != side for other in alike)
        said = [name, copies[0].side if is_on_two_sides else "", f"round {wave}" if wave else ""]
        title = ", ".join(filter(None, said))
        found.append(Foes(title, sorted(copies, key=rank), sum(map(stands, copies))))
    return found
