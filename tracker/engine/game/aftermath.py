"""What a game does once a fight is over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.game.choices import Choices, Intent
from tracker.model.encounter import Combatant, Encounter


class NextStep(NamedTuple):
    title: str  # Such as `Shock`.
    text: str
    intent: Intent | None = None  # The action that does it, if there is one.


class Aftermath:
    """The role of a game that says what is due after a fight. Its Game makes it."""

    def __init__(self, choices: Choices) -> None:
        self.pack, self.score, self.choices = choices.pack, choices.score, choices

    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        """In the order of play. As it stands, that is a rest for those who are hurt."""
        if hurt := [who for who in encounter.party if self.choices.needs_care(who)]:
            said = ", ".join(f"{who.name} ({self.score.in_brief(who)})" for who in hurt)
            yield NextStep("Rest", f"for {said}")

    def intent(
        self, action: str, doer: Combatant, targets: Sequence[Combatant], **values: str
    ) -> Intent:
        what = self.choices.plain(doer, self.pack.actions[action])._replace(values=values)
        return Intent(what, doer, list(targets))
