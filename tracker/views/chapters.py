"""The fights of an evening, put in order, and each made ready to be told."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.sheet_rules import SheetRules
from tracker.model.encounter import Encounter, is_party
from tracker.model.log import Entry, Log, latest_first
from tracker.storage import changes
from tracker.views import export
from tracker.views.disguises import Disguises
from tracker.views.export import Told

# Kinds of entry that may tell of a single fight, but are no part of the evening's story.
_BOOKKEEPING = (
    *("title", "initiative", "start", "group", "ungroup", "sides", "scene", "unpin", "place"),
    *("stack", "roll", "marker", "spend"),
)
_SETTING_UP = ("add", "import", "hide", "remove")  # Before round 1, one line stands for them all.


class Fight(NamedTuple):
    """One save, as it was read."""

    encounter: Encounter
    game: SheetRules
    log: Log


class Person(NamedTuple):
    name: str
    in_party: bool


class Chapter(NamedTuple):
    """One fight as its reader may know it. `of_fights` makes it, for one account."""

    title: str
    fight: Fight
    story: list[Told]
    people: dict[int, Person]  # By id. For the players, only those whom they know of.


class _Beginning(NamedTuple):
    """What two saves of the same fight have in common. These sort by when round 1 began."""

    time: str
    text: str
    time_prepared: str
    title: str


def of_fights(fights: Iterable[Fight], players: bool) -> list[Chapter]:
    """For the fights that have begun, in the order that they did."""
    in_order = _each_after_its_source(_begun(fights))
    return [_chapter(fight, players) for fight in in_order]


def _begun(fights: Iterable[Fight]) -> list[Fight]:
    """`saveas` leaves two files that begin alike, of which the longer has the whole fight."""
    longest: dict[_Beginning, Fight] = {}
    for fight in fights:
        beginning = _beginning_of(fight)
        if beginning is None:
            continue
        if beginning not in longest or len(fight.log) > len(longest[beginning].log):
            longest[beginning] = fight
    return [longest[beginning] for beginning in sorted(longest)]


def _beginning_of(fight: Fight) -> _Beginning | None:
    for index in range(len(fight.log)):
        entry = fight.log[index]
        if entry.round and entry.happened:
            return _Beginning(entry.time, entry.text, fight.log[0].time, fight.encounter.title)
    return None


def _each_after_its_source(fights: list[Fight]) -> list[Fight]:
    """A fight follows the one that its party came from, whatever their times say.

    The clock counts only seconds, and may have been set back.
    """
    ordered: list[Fight] = []
    for fight in fights:
        sources = [placed.encounter.party_from for placed in ordered]
        if fight.encounter.title in sources:
            ordered.insert(sources.index(fight.encounter.title), fight)
        else:
            ordered.append(fight)
    return ordered


def _chapter(fight: Fight, players: bool) -> Chapter:
    encounter = fight.encounter
    disguises = Disguises(encounter)
    story = [
        told._replace(account="") if _is_bookkeeping(told.entry) else told
        for told in export.told(encounter, fight.log, disguises if players else None)
    ]
    people = _people_in(fight)
    if not players:
        return Chapter(encounter.title, fight, story, people)
    known = {
        combatant_id: person._replace(name=disguises.name_of(combatant_id))
        for combatant_id, person in people.items()
        if combatant_id not in encounter.hidden_ids
    }
    return Chapter(disguises.title, fight, story, known)


def _people_in(fight: Fight) -> dict[int, Person]:
    """Those who are there now, and those who were removed after it had begun."""
    people = {who.id: Person(who.name, who.in_party) for who in fight.encounter.creatures}
    for entry in latest_first(fight.log):
        if entry.happened and entry.round:
            for combatant_id, saved in changes.departures(entry.changes).items():
                name, side = str(saved.get("name", "")), str(saved.get("side", ""))
                people.setdefault(combatant_id, Person(name, is_party(side)))
    return people


def _is_bookkeeping(entry: Entry) -> bool:
    return entry.kind in _BOOKKEEPING or (entry.kind in _SETTING_UP and not entry.round)
