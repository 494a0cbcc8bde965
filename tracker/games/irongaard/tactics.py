"""What the one action of a round goes on, in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import Encounter, Resolution, Stop, Tactics


class AlwaysAttacking(Tactics):
    SAID_ALREADY = ("with no defence",)

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each keeps its one action for an attack at the torso, so nobody defends."

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        return None if stop.key.startswith("defence") else super().answer(resolution, stop)
