"""Who dealt and took what, and the rolls that most defied their chance."""

from heapq import nlargest, nsmallest
from typing import NamedTuple

from attrs import define

from tracker.model.log import Entry
from tracker.views.exports import story
from tracker.views.exports.chapters import Chapter

_MOST_ROLLS = 3
_EVEN = 0.5


@define
class Standing:
    """One combatant's harm. Points count only in games that keep score in them.

    The names of its fields, and of those of a `DecidingRoll`, are the JSON export's.
    """

    name: str
    party: bool
    dealt: int = 0
    blows_dealt: int = 0
    taken: int = 0
    blows_taken: int = 0


class DecidingRoll(NamedTuple):
    """An action that succeeded or failed by its dice."""

    chance: float  # Of success.
    succeeded: bool
    fight: str
    round: int
    text: str


def of_chapters(chapters: list[Chapter], only_the_party: bool) -> list[Standing]:
    """The party first, and then by the harm that each has dealt."""
    standings: dict[tuple[int | None, str], Standing] = {}

    def standing_of(combatant_id: int | None, chapter_index: int) -> Standing | None:
        """One of the party is the same in every fight. A foe of the same name is another."""
        chapter = chapters[chapter_index]
        if combatant_id is None or (person := chapter.people.get(combatant_id)) is None:
            return None
        if person.in_party:
            only_in, name = None, person.name
        else:
            only_in, name = chapter_index, f"{person.name}, in {chapter.title}"
        return standings.setdefault((only_in, name.casefold()), Standing(name, person.in_party))

    for index, chapter in enumerate(chapters):
        for entry in chapter.story:
            for blow in entry.blows:
                points = blow.points if chapter.in_points else 0
                if victim := standing_of(blow.victim, index):
                    victim.taken += points
                    victim.blows_taken += 1
                if source := standing_of(blow.source, index):
                    source.dealt += points
                    source.blows_dealt += 1
    shown = (each for each in standings.values() if each.party or not only_the_party)
    return sorted(shown, key=lambda each: (not each.party, -each.dealt, -each.blows_dealt))


def luck(chapters: list[Chapter]) -> dict[str, list[DecidingRoll]]:
    """The luckiest rolls and the unluckiest, under those words."""
    rolls = [
        DecidingRoll(
            entry.chance, succeeded, chapter.title, entry.round, story.told(entry) or entry.story
        )
        for chapter in chapters
        for entry in chapter.story
        if entry.chance and (succeeded := _outcome_of(entry)) is not None
    ]
    lucky = (roll for roll in rolls if roll.succeeded and roll.chance < _EVEN)
    unlucky = (roll for roll in rolls if not roll.succeeded and roll.chance > _EVEN)
    return {
        "luckiest": nsmallest(_MOST_ROLLS, lucky, key=lambda roll: roll.chance),
        "unluckiest": nlargest(_MOST_ROLLS, unlucky, key=lambda roll: roll.chance),
    }


def _outcome_of(entry: Entry) -> bool | None:
    """None unless the dice alone decided it, and the entry's chance is that of this outcome."""
    if entry.chance is None or not 0 < entry.chance < 1 or entry.is_overruled:
        return None
    outcome = entry.outcome.get("saved" if entry.kind.endswith(".save") else "hit")
    return outcome if isinstance(outcome, bool) else None
