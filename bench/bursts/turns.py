"""The keys that are pressed most: next turn, damage and undo."""

from bench.bursts.base import Burst, note

EVERYDAY_KEYS = ("n", "d1\r", "nu")


class Turns(Burst):
    """The note after each action stands for it, so this needs no check of its own."""

    def keys(self) -> list[str]:
        return [self.random.choice(EVERYDAY_KEYS) + note(number) for number in range(2, 20)]
