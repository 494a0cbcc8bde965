"""Attacks, throws and morale in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import (
    YES,
    Act,
    Combatant,
    Encounter,
    Number,
    Resolution,
    Stop,
    Tactic,
    Tactics,
)
from tracker.games.utaemia import morale, turn


class WithFumblesAndMorale(Tactics):
    knows_death = True

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each fumble that a low die offers (~) is rolled on the chart."
        yield "The GM's creatures check morale whenever one of their side falls."

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        weapons = (x for x in self.pack.value(who, "weapons") or [] if x.get("throw"))
        throws = (
            Tactic(x["name"], (Act("hurl", (("weapon", x["name"]),)),), is_limited=True)
            for x in weapons
        )
        return [*super().of(encounter, who), *throws]

    def goes_again(self, who: Combatant, tactic: Tactic, actions: int) -> bool:
        return turn.attacks_left(self.pack, who) > 0

    def checks_due(self, encounter: Encounter) -> list[tuple[Act, list[Combatant]]]:
        is_due = morale.is_offered(encounter) and (shaken := morale.shaken(self.score, encounter))
        return [(Act(morale.ACTION), shaken)] if is_due else []

    def own_speed(self, who: Combatant) -> Number | None:
        return turn.move_of(self.pack, who)

    def speed(self, who: Combatant, runs: bool) -> Number:
        """The game has no running."""
        return super().speed(who, runs and self.own_speed(who) is None)

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        return YES if stop.key.startswith("fumble") else super().answer(resolution, stop)
