"""What all bursts share: numbered notes, and a log that leads to the saved state."""

import re
from collections import Counter
from random import Random

from tracker.model.encounter import Encounter
from tracker.session.session import Session
from tracker.storage import changes

# The size of the fight, before a burst prepares it.
COMBATANTS, ENTRIES = 30, 550


class Loss(AssertionError):
    """What is on disk is less than the screen showed, or is not whole."""


class Burst:
    """Keys to type, and what to look for afterwards. One is made for each kill.

    `drawn` is all the text that the app wrote to the terminal. A check raises `Loss`, or else
    returns how many of each thing it looked at.
    """

    longest_piece = 0.15  # Seconds: about the most that the app takes over one piece of the keys.

    def __init__(self, random: Random) -> None:
        self.random = random

    @staticmethod
    def prepare(session: Session) -> None:
        """Add to the fight what the keys need. Every kill starts from a copy of the result."""

    def keys(self) -> list[str]:
        """In the pieces that are sent at once. Their notes are numbered from 2, with no gap."""
        raise NotImplementedError

    def check(self, session: Session, drawn: str) -> Counter[str]:
        return Counter()


def note(number: int) -> str:
    """The keys that write it."""
    return f"Nmark{number}.\r"


def numbers_in(drawn: str, pattern: str) -> set[int]:
    return {int(number) for number in re.findall(pattern, drawn)}


def notes_shown(drawn: str) -> set[int]:
    """In the log pane a note follows its round. In the prompt it is only being typed."""
    return numbers_in(drawn, r"│ [0-9]+ *mark([0-9]+)\.")


def check_notes(session: Session, drawn: str) -> Counter[str]:
    texts = [session.log[index].text for index in session.log.search("mark")]
    saved = [int(text.removeprefix("mark").removesuffix(".")) for text in texts]
    if saved != list(range(1, len(saved) + 1)):
        raise Loss(f"the saved notes have a gap: {saved}")
    shown = max(notes_shown(drawn))
    if shown > len(saved):
        raise Loss(f"note {shown} was shown, and the save ends at note {len(saved)}")
    return Counter({"notes shown": shown})


def check_replay(session: Session) -> Counter[str]:
    """From an empty fight, each entry must find what it changed as it says that it was."""
    saved = session.encounter
    replayed = Encounter(saved.title, saved.rules)
    for entry in session.log:
        if not entry.happened:
            continue
        if any(changes.value_at(replayed, each.path) != each.was for each in entry.changes):
            raise Loss(f"entry {entry.id} of {saved.title} does not follow from those before it")
        replayed = changes.apply(replayed, entry.changes)
    if differences := changes.between(replayed, saved):
        raise Loss(f"the log of {saved.title} does not lead to its state: {differences}")
    return Counter({"logs replayed": 1})
