"""The log as the players may read it: by the names that they know, and without the secrets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.encounter import Encounter
from tracker.model.log import Entry, Log, PublicText, latest_first
from tracker.storage import changes
from tracker.storage.skimming import places_that_may_hold, skimmed
from tracker.views.disguises import Disguises

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")

Secrets = defaultdict[int, set[str]]  # The names of conditions, by the id of their bearer.


class PublicEntry(NamedTuple):
    entry: Entry
    text: str
    account: str  # Without turn changes and bookkeeping.


def entries(
    encounter: Encounter, log: Log, disguises: Disguises | None = None
) -> Iterator[PublicEntry]:
    """Latest first. `disguises` learns of those who have left, as their leaving is passed."""
    hidden, disguises = encounter.hidden_ids, disguises or Disguises(encounter)
    secrets: Secrets = defaultdict(set)
    for who in encounter.combatants:
        secrets[who.id] = {held.name for held in who.conditions if held.secret}
    for entry in latest_first(log):
        if not entry.happened:
            continue
        _learn_from(entry, disguises, secrets)
        if entry.public and not hidden.intersection(entry.about):
            their_secrets = {who: secrets[who] for who in entry.about if secrets[who]}
            account = entry.public if entry.public_account is None else entry.public_account
            if text := _with_names(entry.public, disguises, their_secrets):
                yield PublicEntry(entry, text, _with_names(account, disguises, their_secrets))


def needed_of(log: Log) -> list[Entry]:
    """All of a log, read only as far as `entries` needs it, with the round and time of each."""
    needed = skimmed(log, ["round", "time", "public", "public_account", "about"])
    for place in places_that_may_hold(log, 'secret = true|at = "combatants/[0-9]+"'):
        needed[place] = log[place]  # `_learn_from` wants its changes.
    return needed


def _learn_from(entry: Entry, disguises: Disguises, secrets: Secrets) -> None:
    """Who left in this entry, and which conditions ended while they were still secret."""
    for change in entry.changes:
        who, path = changes.combatant_of(change) or (0, None)
        before, after = change.was, change.now
        if path == "" and isinstance(before, dict):
            name, sheet = str(before.get("name", "")), before.get("sheet")
            name = disguises.covering_a_heading(name) if before.get("marker") else name
            disguises.meet(who, name, sheet if isinstance(sheet, dict) else {})
            before = before.get("conditions")
        elif path != "conditions":
            continue
        were_secret = {str(each.get("name")) for each in _tables_in(before) if each.get("secret")}
        still_held = {str(each.get("name")) for each in _tables_in(after)}
        secrets[who] |= were_secret - still_held


def _tables_in(value: object) -> list[dict[str, object]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _with_names(text: PublicText, disguises: Disguises, secrets: dict[int, set[str]]) -> str:
    if secrets:
        told = (each for each in _sentences(text) if not _gives_away(each, secrets))
        text = tuple(part for sentence in told for part in (*sentence, " "))
    parts = (disguises.covering(x) if isinstance(x, str) else disguises.name_of(x) for x in text)
    return " ".join("".join(parts).split())


def _sentences(text: PublicText) -> Iterator[list[str | int]]:
    sentence: list[str | int] = []
    for part in text:
        *ends, rest = _SENTENCE_END.split(part) if isinstance(part, str) else [part]
        for end in ends:
            yield [*sentence, end]
            sentence = []
        sentence.append(rest)
    yield sentence


def _gives_away(sentence: list[str | int], secrets: dict[int, set[str]]) -> bool:
    """It has the name of a secret, and is about its bearer or about nobody in particular.

    Any rule may word a sentence about a condition, and a condition may become secret afterwards,
    so this goes by the word and errs on the side of hiding.
    """
    named = {part for part in sentence if isinstance(part, int)}
    words = " ".join(part for part in sentence if isinstance(part, str)).casefold()
    return any(
        re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", words)
        for who, held in secrets.items()
        if who in named or not named
        for name in held
    )
