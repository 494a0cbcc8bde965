"""A resolution that nobody will read: it plays the rules, and makes no sentence."""

from collections.abc import Sequence

from tracker.engine.run.narration import Part, Phrase
from tracker.engine.run.narrator import About
from tracker.engine.run.resolution import Resolution
from tracker.model.wording import Purpose


class Unworded(Resolution):
    """What the odds to the end and a simulated fight have in common."""

    is_a_trial, wants_chances = True, False

    def say(self, template: str, /, *about: About, **parts: Part) -> None:
        pass

    say_detail = say_twist = say

    def say_upkeep(self, template: str, /, **parts: Part) -> None:
        pass

    say_to_gm = say_upkeep

    def hint(self, text: str) -> None:
        pass

    def say_phrase(
        self, words: Phrase, about: Sequence[About] = (), purpose: Purpose = Purpose.STORY
    ) -> None:
        pass

    def show_verdict(self, word: str, success: bool | None = None, sums: str = "") -> None:
        pass

    def show_other_chance(self, of: str, chance: object) -> None:
        pass
