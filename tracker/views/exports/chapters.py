"""The fights of an evening, put in order, and each made ready to be told."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from tracker.engine.game.game import Game
from tracker.model.encounter import Encounter, is_party
from tracker.model.log import Entry, latest_first
from tracker.model.wording import Purpose, Sentence
from tracker.storage import changes
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves_folder.latest_fight import earlier_titles, last_play
from tracker.views.for_players import public_log
from tracker.views.for_players.disguises import Disguises

# Kinds of entry that are no part of the story.
_BOOKKEEPING = (
    *("title", "initiative", "move", "group", "ungroup", "sides", "scene", "unpin", "place"),
    *("stack", "roll", "marker", "spend"),
)
_SETTING_UP = ("add", "import", "hide", "remove")  # Before round 1, one line stands for them all.
# An export reads changes only to learn of waves, sides, secrets, and of those who have left.
_CHANGES_THAT_MATTER = re.compile(rb'/arrives"|/side"|secret=|"combatants/[0-9]+"')


class Fight(NamedTuple):
    """One save, as it was read."""

    encounter: Encounter
    game: Game
    log: SavedLog


class Person(NamedTuple):
    name: str
    in_party: bool


class Chapter(NamedTuple):
    """One fight as its reader may know it. `of_fight` makes it, for one export."""

    title: str
    encounter: Encounter
    story: list[Entry]  # Those that happened, as the reader gets them.
    people: dict[int, Person]  # By id. For the players, only those whom they know of.
    in_points: bool = False  # Whether its game keeps score in points, which a campaign adds up.


class _Beginning(NamedTuple):
    """What two saves of the same fight have in common, whatever was done to either afterwards."""

    time: str  # That at which round 1 first began.
    time_prepared: str
    title: str  # As it was then.


def of_fights(fights: Iterable[Fight], players: bool) -> list[Chapter]:
    """For the fights that have begun, in the order that they did."""
    return [
        of_fight(x.encounter, x.log, players)._replace(in_points=x.game.score.takes_points)
        for x in _each_after_its_source(_begun(fights))
    ]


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
    story = (x for x in latest_first(fight.log) if x.happened and not is_bookkeeping(x))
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


def of_fight(encounter: Encounter, log: SavedLog, players: bool) -> Chapter:
    """What was undone or erased is left out."""
    story = _without_the_joining_of_waves([*log.skimmed(_CHANGES_THAT_MATTER)])
    people = _people_in(encounter, story)
    if not players:
        return Chapter(encounter.title, encounter, [x for x in story if x.story], people)
    disguises = Disguises(encounter)
    story = [*public_log.entries(encounter, reversed(story), disguises)][::-1]
    known = {
        combatant_id: person._replace(name=disguises.name_of(combatant_id))
        for combatant_id, person in people.items()
        if combatant_id not in disguises.unknown
    }
    return Chapter(disguises.title, encounter, story, known)


def _without_the_joining_of_waves(entries: list[Entry]) -> list[Entry]:
    """The story, and all that the players read, tell of a later wave's arrival instead."""
    changed = (changes.combatant_of(change) for entry in entries for change in entry.changes)
    in_waves = {who for who, path in filter(None, changed) if path == "arrives"}

    def kept_back(entry: Entry) -> Entry:
        if entry.kind not in ("add", "import") or not (entry.about and entry.about <= in_waves):
            return entry
        return evolve(entry, sentences=(Sentence.for_the_gm(entry.story, Purpose.UPKEEP),))

    return list(map(kept_back, entries))


def _people_in(encounter: Encounter, story: list[Entry]) -> dict[int, Person]:
    """Those who are there now, and those who were removed after it had begun."""
    people = {who.id: Person(who.usual_name, who.in_party) for who in encounter.creatures}
    for entry in (each for each in reversed(story) if each.round):
        for combatant_id, saved in changes.departures(entry.changes).items():
            name, side = str(saved.get("name", "")), str(saved.get("side", ""))
            people.setdefault(combatant_id, Person(name, is_party(side)))
    return people


def is_bookkeeping(entry: Entry) -> bool:
    if entry.blows or entry.fallen:  # A move may lead through a zone that hurts.
        return False
    return entry.kind in _BOOKKEEPING or (entry.kind in _SETTING_UP and not entry.round)
