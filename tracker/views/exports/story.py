"""A fight as a story in Markdown: round by round, and then what turned it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from tracker.model import names
from tracker.model.log import Entry
from tracker.model.wording import Purpose, Sentence
from tracker.text import listed
from tracker.views import clashes
from tracker.views.exports import markdown
from tracker.views.exports.chapters import Chapter, is_bookkeeping

_TOLD = (Purpose.STORY, Purpose.CLASH, Purpose.TWIST)
_LONG_ODDS = 1 / 3
_LEAST_BLOWS = 4  # A shorter fight has no turning point that its story has not just told.


def of_chapter(chapter: Chapter, level: int) -> list[str]:
    """Its lines, under a heading of this level."""
    lines = [f"{'#' * level} {markdown.escaped(chapter.title)}"]
    if cast := _who_fought(chapter):
        lines += ["", markdown.escaped(cast)]
    for heading, items in (*_rounds(chapter), *_turning_points(chapter)):
        listed_items = map(markdown.item, items) if items else ["Nothing of note happens."]
        lines += ["", f"{'#' * (level + 1)} {heading}", "", *listed_items]
    return lines


def told(*entries: Entry) -> str:
    """One entry, or attacks that are told as one. Empty where the story leaves it out."""
    sentences = [sentence for entry in entries for sentence in entry.sentences]
    if clashes.is_a_clash(entries[0]):
        return clashes.told(entries, _worded(sentences, Purpose.TWIST))
    if is_bookkeeping(entries[0]):
        return ""
    return " ".join(_worded(_without_bare_headings(sentences), *_TOLD))


def _without_bare_headings(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A cause such as `Web:` goes, where the story leaves out all that it led to."""

    def is_bare(place: int) -> bool:
        under_it = list(takewhile(lambda each: not _is_a_heading(each), sentences[place + 1 :]))
        return bool(under_it) and not _worded(under_it, *_TOLD)

    return [x for place, x in enumerate(sentences) if not (_is_a_heading(x) and is_bare(place))]


def _is_a_heading(sentence: Sentence) -> bool:
    return sentence.text.endswith(":")


def _worded(sentences: Sequence[Sentence], *purposes: Purpose) -> list[str]:
    wanted = (each.pieces for each in sentences if each.purpose in purposes)
    return list(filter(None, ("".join(x.text for x in each if not x.aside) for each in wanted)))


def _who_fought(chapter: Chapter) -> str:
    people = dict.fromkeys(person for _, person in sorted(chapter.people.items()))
    party = names.listed_in_short([person.name for person in people if person.in_party])
    others = names.listed_in_short([person.name for person in people if not person.in_party])
    return ", against ".join(filter(None, (party, others))) + "." if people else ""


def _rounds(chapter: Chapter) -> Iterator[tuple[str, list[str]]]:
    party = _party_of(chapter)
    for number, of_round in groupby(chapter.story, key=lambda entry: entry.round):
        items = [told(*group) for group in _grouped(list(of_round), party)]
        if items or number:
            yield f"Round {number}" if number else "Before the fight", items


def _party_of(chapter: Chapter) -> set[int]:
    return {who for who, person in chapter.people.items() if person.in_party}


def _grouped(entries: list[Entry], party: set[int]) -> list[list[Entry]]:
    """Attacks by a creature's copies go together, past only other attacks that fell nobody."""
    groups: list[list[Entry]] = []
    still_open: dict[tuple[str, bool], list[Entry]] = {}
    for entry in entries:
        kind = names.split_number(entry.actor_name)[0]
        key = kind, entry.actor in party
        is_on_its_like = any(names.split_number(x)[0] == kind for x in entry.target_names)
        is_plain = clashes.is_an_attack(entry) and not _worded(entry.sentences, Purpose.TWIST)
        if is_on_its_like or not is_plain:
            if told(entry):
                groups.append([entry])
                still_open.clear()
            continue
        if entry.fallen:
            still_open = {key: groups[-1]} if groups and still_open.get(key) is groups[-1] else {}
        if key not in still_open:
            groups.append(still_open.setdefault(key, []))
        still_open[key].append(entry)
    return groups


def _turning_points(chapter: Chapter) -> Iterator[tuple[str, list[str]]]:
    story = [entry for entry in chapter.story if entry.round]
    if sum(bool(entry.blows) for entry in story) < _LEAST_BLOWS:
        return
    points: dict[int, tuple[Entry, list[str]]] = {}
    for title, entry in (
        ("a side loses its deadliest", _fall_of_the_deadliest(story, _party_of(chapter))),
        ("the heaviest blow", _heaviest(story)),
        ("against the odds", _least_likely(story)),
    ):
        if entry and told(entry):
            points.setdefault(entry.id, (entry, []))[1].append(title)
    in_order = (points[entry_id] for entry_id in sorted(points))
    if items := [f"Round {x.round}, {listed(titles)}. {told(x)}" for x, titles in in_order]:
        yield "What turned it", items


def _fall_of_the_deadliest(story: list[Entry], party: set[int]) -> Entry | None:
    """The fall of one who did the most harm of all on its side, in more than one blow.

    It does not count if the fallen got up and struck again.
    """
    harm: Counter[int] = Counter()
    blows: Counter[int] = Counter()
    last_struck: dict[int, int] = {}  # In the entry with this id.
    for entry in story:
        for blow in entry.blows:
            if blow.source is not None:
                harm[blow.source] += blow.points
                blows[blow.source] += 1
                last_struck[blow.source] = entry.id

    def is_the_deadliest(who: int) -> bool:
        allies = (x for x in harm if (x in party) == (who in party))
        return blows[who] > 1 and all(harm[ally] <= harm[who] for ally in allies)

    falls = [
        (harm[who], entry)
        for entry in story
        for who in entry.fallen
        if is_the_deadliest(who) and last_struck[who] <= entry.id
    ]
    return max(falls, key=lambda fall: fall[0])[1] if falls else None


def _heaviest(story: list[Entry]) -> Entry | None:
    """The clash that did the most harm in all."""
    harmful = (entry for entry in story if entry.blows and clashes.is_a_clash(entry))
    return max(harmful, key=lambda entry: sum(blow.points for blow in entry.blows), default=None)


def _least_likely(story: list[Entry]) -> Entry | None:
    hits = (x for x in story if x.blows and x.outcome.get("hit") is True and not x.is_overruled)
    unlikely = [entry for entry in hits if entry.chance and entry.chance < _LONG_ODDS]
    return min(unlikely, key=lambda entry: entry.chance or 0, default=None)
