"""What the one action of a round goes on, in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import Combatant, Encounter, Resolution, Stop, Tactic, Tactics


class AlwaysAttacking(Tactics):
    SAID_ALREADY = ("with no defence",)

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each keeps its one action for an attack at the torso, and none for a defence."

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        """An aim without a weapon has only a stand-in for its damage."""
        return super().of(encounter, who) if self.pack.value(who, "weapons") else []

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        return None if stop.key.startswith("defence") else super().answer(resolution, stop)
