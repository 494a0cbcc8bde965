"""An entry of format 2 as a record of steps."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tracker.errors import Refused
from tracker.model.log import Entry, summed_up
from tracker.model.steps import Affected, Verdict
from tracker.storage import codec
from tracker.storage.migrations import steps_from_2, wording_from_2
from tracker.storage.migrations.plain_data import Table, list_in, table_in
from tracker.storage.migrations.wording_from_2 import Known

_DOWN = "down"


def read(old: Any, known: Known, where: str) -> Entry:
    """This is strict, since what it does not understand would be lost."""
    if not isinstance(old, dict):
        return codec.from_plain(Entry, old, where)
    if "text" not in old:
        raise Refused(f"{where}: the key 'text' is missing")
    steps = steps_from_2.taken_from(old, where)
    sentences = wording_from_2.taken_from(old, known, where)
    versions = codec.read(
        tuple[Table, ...], old.pop("other_versions", []), f"{where}.other_versions"
    )
    if isinstance(old.get("changes"), list):
        old["changes"] = [each for change in list_in(old, "changes") for each in _by_pair(change)]
    entry = evolve(
        codec.from_plain(Entry, old, where),
        steps=steps,
        sentences=tuple(sentences),
        other_versions=tuple(read(each, known, f"{where}.other_versions") for each in versions),
    )
    if entry.verdict is None or entry.request is None:  # Format 1 did not say what it did to whom.
        return entry
    ids = dict(zip(entry.target_names, entry.targets, strict=False))
    ids |= {} if entry.actor is None else {entry.actor_name: entry.actor}
    verdict = _with_the_affected(entry.verdict, ids)
    fallen = tuple(each.id for each in verdict.affected if each.down)
    entry = evolve(entry, verdict=verdict, fallen=fallen)
    knows_each_victim = {x.victim for x in entry.blows} <= {x.id for x in verdict.affected}
    return (
        summed_up(entry, bool(entry.forecasts))
        if knows_each_victim and "row" not in entry.outcome
        else entry
    )


def _by_pair(change: Any) -> Iterator[Any]:
    """All the ranges were one value. Now that between each two changes by itself."""
    if not (isinstance(change, dict) and change.get("at") == "ranges"):
        yield change
        return
    was, now = table_in(change, "was"), table_in(change, "now")
    for key in (key for key in was | now if was.get(key) != now.get(key)):
        sides = {side: held[key] for side, held in (("was", was), ("now", now)) if key in held}
        yield {"at": f"ranges/{key}", **sides}


def _with_the_affected(verdict: Verdict, ids: Mapping[str, int]) -> Verdict:
    """They were among its effects, as `Mara takes 11: 28/28 → 17/28, prone`."""
    found = {effect: _affected(effect, ids) for effect in verdict.effects}
    others = tuple(effect for effect, affected in found.items() if affected is None)
    return verdict._replace(affected=tuple(filter(None, found.values())), effects=others)


def _affected(effect: str, ids: Mapping[str, int]) -> Affected | None:
    found = re.fullmatch(r"(.+?)(?: takes ([0-9]{1,9}))?: (?:(.+?) → ([^,]+)(?:, )?)?(.*)", effect)
    if found is None or found[1] not in ids:
        return None
    name, took, was, now, rest = found.groups("")
    facts = rest.split(", ") if rest else []
    gained = tuple(fact for fact in facts if fact != _DOWN)
    return Affected(ids[name], name, int(took or 0), was, now, gained, _DOWN in (now, *facts))
