"""The log as the players may read it: by the names that they know, and without the secrets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.model.encounter import Encounter
from tracker.model.log import Belonging, Entry, Log, PublicSentence, latest_first
from tracker.storage import changes
from tracker.storage.saves.skimming import places_that_may_hold, skimmed
from tracker.views.for_players import name_search
from tracker.views.for_players.disguises import Disguises

Secrets = defaultdict[int, set[str]]  # The names of conditions, by the id of their bearer.


class Told(NamedTuple):
    """An entry in the words that its reader gets."""

    entry: Entry
    text: str
    account: str  # Without the starts of rounds, and bookkeeping.


def entries(encounter: Encounter, log: Log, disguises: Disguises | None = None) -> Iterator[Told]:
    """Latest first. `disguises` learns of those who have left, as their leaving is passed."""
    disguises = disguises or Disguises(encounter)
    secrets: Secrets = defaultdict(set)
    for who in encounter.combatants:
        secrets[who.id] = {held.name for held in who.conditions if held.secret}
    for entry in latest_first(log):
        if not entry.happened:
            continue
        _learn_from(entry, disguises, secrets)
        untold = {name for who in entry.about for name in secrets[who]}
        told = [
            (sentence, _with_names(sentence, disguises))
            for sentence in entry.public
            if disguises.unknown.isdisjoint(sentence.concerns) and not _names_any(sentence, untold)
        ]
        if text := " ".join(words for _, words in told).strip():
            account = " ".join(words for sentence, words in told if not sentence.upkeep)
            yield Told(_with_only_told_blows(entry, [x for x, _ in told]), text, account)


def _with_only_told_blows(entry: Entry, told: list[PublicSentence]) -> Entry:
    """A count of blows would tell of a hidden victim, or of what a secret condition does."""
    named = {part for sentence in told for part in sentence.parts if isinstance(part, int)}
    blows = tuple(blow for blow in entry.blows if blow.victim in named)
    return entry if blows == entry.blows else evolve(entry, blows=blows)


def needed_of(log: Log) -> list[Entry]:
    """All of a log, read only as far as `entries` needs it, with the round and time of each."""
    needed = skimmed(log, ["round", "time", "public"])
    for place in places_that_may_hold(log, 'secret = true|at = "combatants/[0-9]+"'):
        needed[place] = log[place]  # `_learn_from` wants its changes.
    return needed


def _learn_from(entry: Entry, disguises: Disguises, secrets: Secrets) -> None:
    """Who left in this entry, and which conditions ended while they were still secret."""
    for change in entry.changes:
        who, path = changes.combatant_of(change) or (0, None)
        before, after = change.was, change.now
        if path == "" and isinstance(before, dict):
            disguises.meet(who, before)
            before = before.get("conditions")
        elif path != "conditions":
            continue
        were_secret = {str(each.get("name")) for each in _tables_in(before) if each.get("secret")}
        still_held = {str(each.get("name")) for each in _tables_in(after)}
        secrets[who] |= were_secret - still_held


def _tables_in(value: object) -> list[dict[str, object]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _with_names(sentence: PublicSentence, disguises: Disguises) -> str:
    def worded(part: str | int | Belonging) -> str:
        if isinstance(part, Belonging):
            return part.otherwise if disguises.is_disguised(part.owner) else part.words
        return disguises.name_of(part) if isinstance(part, int) else disguises.covering(part)

    return " ".join("".join(map(worded, sentence.parts)).split())


def _names_any(sentence: PublicSentence, conditions: set[str]) -> bool:
    """Any rule may word a sentence about a condition, and one may become secret afterwards.

    So this goes by the word, and errs on the side of hiding.
    """
    if not conditions:
        return False
    words = " ".join(part for part in sentence.parts if isinstance(part, str))
    return bool(name_search.exactly(map(_plain, conditions)).search(_plain(words)))


def _plain(text: str) -> str:
    """Without letter case or punctuation, which a sentence may have changed."""
    return " ".join(re.sub(r"[_.,:;!?]", " ", text.casefold()).split())
