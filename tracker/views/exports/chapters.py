"""The fights of an evening, put in order, and each made ready to be told."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.game.game import Game
from tracker.model.encounter import Encounter, is_party
from tracker.model.log import Entry, Log, latest_first
from tracker.storage import changes
from tracker.storage.saves_folder.latest_fight import earlier_titles, last_play
from tracker.views.exports import export
from tracker.views.for_players.disguises import Disguises
from tracker.views.for_players.public_log import Told

# Kinds of entry that may tell of a single fight, but are no part of the evening's story.
_BOOKKEEPING = (
    *("title", "initiative", "start", "group", "ungroup", "sides", "scene", "unpin", "place"),
    *("stack", "roll", "marker", "spend"),
)
_SETTING_UP = ("add", "import", "hide", "remove")  # Before round 1, one line stands for them all.


class Fight(NamedTuple):
    """One save, as it was read."""

    encounter: Encounter
    game: Game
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
    """What two saves of the same fight have in common, whatever was done to either afterwards."""

    time: str  # That at which round 1 first began.
    time_prepared: str
    title: str  # As it was then.


def of_fights(fights: Iterable[Fight], players: bool) -> list[Chapter]:
    """For the fights that have begun, in the order that they did."""
    return [_chapter(fight, players) for fight in _each_after_its_source(_begun(fights))]


def _begun(fights: Iterable[Fight]) -> list[Fight]:
    """`saveas` leaves two files that begin alike. The one that was played further has it all."""
    saves: dict[_Beginning, list[Fight]] = defaultdict(list)
    for fight in fights:
        if fight.encounter.round and (beginning := _beginning_of(fight)):
            saves[beginning].append(fight)
    return [max(saves[beginning], key=_how_far_played) for beginning in sorted(saves)]


def _beginning_of(fight: Fight) -> _Beginning | None:
    for index in range(len(fight.log)):
        if (entry := fight.log[index]).round:
            title = next(iter(earlier_titles(fight.log, after=entry.id)), fight.encounter.title)
            return _Beginning(entry.time, fight.log[0].time, title)
    return None


def _how_far_played(fight: Fight) -> tuple[str, int, int]:
    time, _ = last_play(fight.encounter, fight.log) or ("", 0)
    story = (x for x in latest_first(fight.log) if x.happened and not _is_bookkeeping(x))
    return time, next((entry.id for entry in story), 0), len(fight.log)


def _each_after_its_source(fights: list[Fight]) -> list[Fight]:
    """A fight follows the one that its party came from, whatever their times say.

    The clock counts only seconds, and may have been set back.
    """
    ordered: list[Fight] = []
    for fight in fights:
        sources = [placed.encounter.party_from for placed in ordered]
        titles = {fight.encounter.title, *earlier_titles(fight.log)}
        sequels = (place for place, source in enumerate(sources) if source in titles)
        ordered.insert(next(sequels, len(ordered)), fight)
    return ordered


def _chapter(fight: Fight, players: bool) -> Chapter:
    encounter = fight.encounter
    disguises, whole = Disguises(encounter), [*latest_first(fight.log)][::-1]
    story = [
        told._replace(account="") if _is_bookkeeping(told.entry) else told
        for told in export.told(encounter, fight.log, whole, disguises if players else None)
    ]
    people = _people_in(fight)
    if not players:
        return Chapter(encounter.title, fight, story, people)
    known = {
        combatant_id: person._replace(name=disguises.name_of(combatant_id))
        for combatant_id, person in people.items()
        if combatant_id not in disguises.unknown
    }
    return Chapter(disguises.title, fight, story, known)


def _people_in(fight: Fight) -> dict[int, Person]:
    """Those who are there now, and those who were removed after it had begun."""
    people = {who.id: Person(who.usual_name, who.in_party) for who in fight.encounter.creatures}
    for entry in latest_first(fight.log):
        if entry.happened and entry.round:
            for combatant_id, saved in changes.departures(entry.changes).items():
                name, side = str(saved.get("name", "")), str(saved.get("side", ""))
                people.setdefault(combatant_id, Person(name, is_party(side)))
    return people


def _is_bookkeeping(entry: Entry) -> bool:
    return entry.kind in _BOOKKEEPING or (entry.kind in _SETTING_UP and not entry.round)
