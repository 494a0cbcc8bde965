"""What a resolution tells: its sentences, its chances and its verdict.

`narration.py` explains the templates of sentences, and their parts.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from tracker.engine.run.narration import Part, Phrase, Written, gm, phrase, sentence_of
from tracker.model.encounter import Combatant
from tracker.model.steps import Verdict
from tracker.model.wording import Purpose, Sentence, text_of

About = Combatant | Written | None  # Someone, or a `state(…)`, that a sentence need not name.


class Chance(NamedTuple):
    of: str  # Such as `hits`.
    value: float | None  # None where counting it would take too long.


class Narrator:
    """The part of a `Resolution` that gathers what is to be read. It changes no combatant."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self._causes: list[str] = []  # The conditions whose doing is being played.
        self.verdict: Verdict | None = None
        self.chance = Chance("", None)
        self.other_chances: list[Chance] = []
        self.other_chances_caption = ""
        self.other_chances_key = ""  # Of the line that they help to set, if there is one.

    def is_hidden(self, combatant_id: int) -> bool:
        raise NotImplementedError

    def owners(self, concerned: Iterable[int]) -> Mapping[str, int]:
        raise NotImplementedError

    # Sentences

    @property
    def text(self) -> str:
        return text_of(self.sentences)

    def say(self, template: str, /, *about: About, **parts: Part) -> None:
        """The players get this unless it names someone hidden, or is `about` one or a secret."""
        self.say_phrase(phrase(template, **parts), about)

    def say_detail(self, template: str, /, *about: About, **parts: Part) -> None:
        """As `say`, but the story leaves it out: a save, or a timer."""
        self.say_phrase(phrase(template, **parts), about, Purpose.UPKEEP)

    def say_twist(self, template: str, /, *about: About, **parts: Part) -> None:
        """As `say`, and the story has it word for word, even within an attack: a fumble."""
        self.say_phrase(phrase(template, **parts), about, Purpose.TWIST)

    def say_to_gm(self, template: str, /, **parts: Part) -> None:
        """For the GM alone."""
        self.say_phrase(gm(template, **parts))

    def say_upkeep(self, template: str, /, **parts: Part) -> None:
        """For the GM alone, and left out of the story."""
        self.say_phrase(gm(template, **parts), purpose=Purpose.UPKEEP)

    def hint(self, text: str) -> None:
        """A word of help for the GM, which is no part of the story."""
        self.say_phrase(gm("{text}", text=text), purpose=Purpose.HINT)

    def say_phrase(
        self,
        words: Phrase,
        about: Sequence[About] = (),
        purpose: Purpose = Purpose.STORY,
    ) -> None:
        ids = [each.id for each in about if isinstance(each, Combatant)]
        named = (name for each in about if isinstance(each, Written) for name in each.conditions)
        self.sentences.append(sentence_of(words, purpose, self, ids, [*self._causes, *named]))

    @contextmanager
    def because_of(self, condition: str) -> Iterator[None]:
        """All that is said meanwhile is as secret as this condition is. It may be empty."""
        before, self._causes = self._causes, [*self._causes, *filter(None, [condition])]
        try:
            yield
        finally:
            self._causes = before

    # Chances, and the verdict

    def show_chance(self, chance: Fraction | float | None, of: str = "hits") -> None:
        self.chance = Chance(of, None if chance is None else float(chance))

    def show_verdict(self, word: str, success: bool | None = None, sums: str = "") -> None:
        """A later verdict takes the place of an earlier one, and keeps its sums if it has none."""
        earlier = self.verdict or Verdict("")
        self.verdict = Verdict(word, success, sums or earlier.sums, effects=earlier.effects)

    def show_effect(self, text: str) -> None:
        """For the verdict: something that has happened, and that no sheet shows."""
        if self.verdict:
            self.verdict = self.verdict._replace(effects=(*self.verdict.effects, text))

    def show_other_chance(self, of: str, chance: Fraction | float | None) -> None:
        self.other_chances.append(Chance(of, None if chance is None else float(chance)))
