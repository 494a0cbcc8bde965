"""The log as the players may read it: by the names that they know, and without the secrets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve

from tracker.model.encounter import Encounter, is_party
from tracker.model.log import Entry
from tracker.model.steps import NO_HARM, Affected, Attempt, Verdict
from tracker.model.wording import Belonging, Piece, Sentence
from tracker.storage import changes
from tracker.text import spelling_key
from tracker.views.for_players.disguises import Disguises

Secrets = defaultdict[int, set[str]]  # The names of conditions, by the id of their bearer.
_RESULTS_THEY_SEE = ("hit", "critical", "hits", "attacks", "saved", "row")


def entries(
    encounter: Encounter, latest_first: Iterable[Entry], disguises: Disguises
) -> Iterator[Entry]:
    """Their version of each, latest first. `disguises` learns of those who have left on the way."""
    secrets: Secrets = defaultdict(set)
    for who in encounter.combatants:
        secrets[who.id] = {held.name for held in who.conditions if held.secret}
    party = {who.id for who in encounter.party}
    zones = {zone.name for zone in encounter.zones if zone.effect.secret}
    for entry in (each for each in latest_first if each.happened):
        _learn_from(entry, disguises, secrets, party)
        zones.update(_zones_ended_in_secret(entry))
        known = [each for each in entry.sentences if each.is_public]
        if disguises.unknown:
            known = [each for each in known if not disguises.unknown & each.concerns]
        if not known:
            continue
        untold = {spelling_key(name) for who in entry.about for name in secrets[who]}
        untold.update(map(spelling_key, zones))
        if told := [each for each in known if not (untold and untold & _conditions_in(each))]:
            theirs = _their_version(entry, told, disguises, party)
            yield theirs if told == known else _in_its_sentences_alone(theirs)


def _in_its_sentences_alone(entry: Entry) -> Entry:
    """Where a secret had a part, the harm and the falls that are summed up may be its doing."""
    return evolve(entry, verdict=None, fallen=())


def _learn_from(entry: Entry, disguises: Disguises, secrets: Secrets, party: set[int]) -> None:
    """Who left in this entry, who was of the party before it, and which secret conditions ended."""
    for change in entry.changes:
        who, path = changes.combatant_of(change) or (0, None)
        before, after = change.was, change.now
        if path == "" and isinstance(before, dict):
            disguises.meet(who, before)
            _put_on_its_side(who, before.get("side"), party)
            secrets[who] |= _ended_in_secret(before.get("conditions"), after)
        elif path == "side":
            _put_on_its_side(who, before, party)
        elif path == "conditions":
            secrets[who] |= _ended_in_secret(before, after)


def _put_on_its_side(who: int, side: object, party: set[int]) -> None:
    if is_party(str(side)):
        party.add(who)
    else:
        party.discard(who)


def _ended_in_secret(before: object, after: object) -> set[str]:
    were_secret = {str(each.get("name")) for each in _tables_in(before) if each.get("secret")}
    return were_secret - {str(each.get("name")) for each in _tables_in(after)}


def _zones_ended_in_secret(entry: Entry) -> Iterator[str]:
    for change in entry.changes:
        if change.path.startswith("zones/") and isinstance(change.was, dict):
            yield from _ended_in_secret([change.was.get("effect")], None)


def _tables_in(value: object) -> list[dict[str, object]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _conditions_in(sentence: Sentence) -> set[str]:
    """A spell counts too, since its condition may have its name."""
    spells = (x.words.strip(" ()") for _, x, _ in sentence.pieces if isinstance(x, Belonging))
    return set(map(spelling_key, (*sentence.conditions, *spells)))


def _their_version(
    entry: Entry, told: list[Sentence], disguises: Disguises, party: set[int]
) -> Entry:
    """It is built anew, so that it holds nothing but what is named here."""
    named = {who for sentence in told for who in sentence.named}
    targets = tuple(who for who in entry.targets if who in named)
    # The number of attacks would tell of a target that they do not know of.
    is_whole = targets == entry.targets
    horde = entry.verdict.attempts if entry.verdict else ()
    is_whole = is_whole and all(each.id in named for each in horde)
    tells_too_much = "attacks" in entry.outcome and not is_whole
    actor = entry.actor if entry.actor in named and not tells_too_much else None
    is_open = actor is not None and not disguises.is_disguised(actor)
    conditions = {name for sentence in told for name in sentence.conditions} if is_open else set()

    def seen(each: Affected) -> Affected:
        gained = () if disguises.is_disguised(each.id) else each.gained
        return Affected(
            each.id,
            disguises.name_of(each.id),
            took=each.took if each.id in party else 0,
            now=each.now if each.id in party else "",
            gained=tuple(disguises.covering(name) for name in gained if name in conditions),
            down=each.down,
        )

    verdict = entry.verdict
    affected = tuple(seen(x) for x in verdict.affected if x.id in named) if verdict else ()
    no_harm = (NO_HARM,) if verdict and NO_HARM in verdict.effects and is_whole else ()
    seen_results = () if horde and tells_too_much else _RESULTS_THEY_SEE
    attempts = tuple(Attempt(x.id, disguises.name_of(x.id)) for x in horde if is_whole)
    return Entry(
        id=entry.id,
        round=entry.round,
        time=entry.time,
        kind=entry.kind,
        sentences=tuple(_as_they_read_it(each, disguises) for each in told),
        actor=actor,
        targets=targets,
        actor_name="" if actor is None else disguises.name_of(actor),
        target_names=tuple(map(disguises.name_of, targets)),
        using=disguises.covering(entry.using) if is_open and _names_its_weapon(told) else "",
        chance=None if entry.is_overruled else entry.chance,
        verdict=verdict and Verdict("", verdict.success, "", affected, no_harm, attempts),
        outcome={key: entry.outcome[key] for key in seen_results if key in entry.outcome},
        blows=tuple(blow for blow in entry.blows if blow.victim in named),
        fallen=tuple(who for who in entry.fallen if who in named),
    )


def _names_its_weapon(told: list[Sentence]) -> bool:
    return any(isinstance(x, Belonging) for sentence in told for _, x, _ in sentence.pieces)


def _as_they_read_it(sentence: Sentence, disguises: Disguises) -> Sentence:
    """What the GM has typed, such as a condition's name, may hold a true name. That is covered."""
    pieces: list[Piece] = []
    for _, theirs, aside in sentence.pieces:
        if isinstance(theirs, int):
            text = disguises.name_of(theirs)
        elif isinstance(theirs, Belonging):
            is_covered = disguises.is_disguised(theirs.owner)
            text = theirs.otherwise if is_covered else theirs.words
        else:
            text = disguises.covering(theirs)
        if not pieces or pieces[-1].text.endswith(" "):  # A figure may have gone from between.
            text = text.lstrip(" ")
        if text:
            pieces.append(_for_everyone(text, aside))
    return Sentence(tuple(pieces), sentence.purpose)


@lru_cache(maxsize=1024)  # Most pieces recur.
def _for_everyone(text: str, aside: bool) -> Piece:
    return Piece(text, text, aside)
