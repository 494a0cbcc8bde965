"""The players' version of what a finished resolution has said."""

from collections.abc import Iterator

from tracker.engine.run.resolution import Resolution
from tracker.model import belongings
from tracker.model.log import PublicSentence

_KEYS_THAT_CHOOSE_A_BELONGING = ("weapon", "with")


def public_sentences(resolution: Resolution, all_is_upkeep: bool) -> tuple[PublicSentence, ...]:
    """Whatever could tell what someone is, is marked as theirs: they may be disguised later."""
    told = resolution.narration.for_the_players(all_is_upkeep)
    return tuple(_marked(resolution, each) for each in told)


def _marked(resolution: Resolution, sentence: PublicSentence) -> PublicSentence:
    owners: dict[str, int] = {}
    for name, owner in _belongings(resolution, sentence):
        owners.setdefault(name.lower(), owner)
    owners.pop("", None)
    parts = (belongings.marked(x, owners) if isinstance(x, str) else [x] for x in sentence.parts)
    return sentence._replace(parts=tuple(part for pieces in parts for part in pieces))


def _belongings(resolution: Resolution, sentence: PublicSentence) -> Iterator[tuple[str, int]]:
    """Each name with its owner's id. The actor's come first."""
    actors = [resolution.actor.id] if resolution.actor else []
    chosen = (x.detail for x in resolution.lines if x.key in _KEYS_THAT_CHOOSE_A_BELONGING)
    yield from ((name, actor) for name in chosen for actor in actors)
    for encounter in (resolution.start, resolution.encounter):
        for who in filter(None, map(encounter.by_id.get, [*actors, *sorted(sentence.concerns)])):
            yield from ((name, who.id) for name in resolution.game.sheets.belongings_of(who))
        yield from ((fuse.name, fuse.owner) for fuse in encounter.fuses if fuse.owner)
