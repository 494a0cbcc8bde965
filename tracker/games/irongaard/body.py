"""A body whose every part has hit points of its own."""

from typing import NamedTuple

from tracker.engine.facade import Combatant, Pack, Record, Resolution, marked, with_record

VITAL = ("head", "torso")


class Part(NamedTuple):
    """One part as it stands, from the sheet and the pack's table together."""

    name: str
    full: int
    taken: int
    stand_in: bool  # Whether `full` is one.
    record: Record  # What the sheet itself has for it.

    @property
    def left(self) -> int:
        return max(0, self.full - self.taken)

    @property
    def share_left(self) -> float:
        return self.left / self.full

    @property
    def score(self) -> str:
        return f"{self.left}/{marked(str(self.full), self.stand_in)}"

    @property
    def worn(self) -> tuple[str, ...]:
        return tuple(f"{x} {self.record[x]}" for x in ("armour", "shield") if self.record.get(x))


def parts_of(pack: Pack, who: Combatant) -> dict[str, Part]:
    on_sheet = {record["name"]: record for record in pack.value(who, "body") or []}
    parts = {}
    for row in pack.tables["body"].rows:
        record = on_sheet.get(row.name, {})
        full, taken = max(1, record.get("hp", row.data["hp"])), record.get("taken", 0)
        stand_in = row.stand_in and "hp" not in record
        parts[row.name] = Part(row.name, full, taken, stand_in, record)
    return parts


def set_taken(resolution: Resolution, pack: Pack, who: Combatant, name: str, taken: int) -> Part:
    """Returns the part as it then stands."""
    records = pack.value(resolution.now(who), "body") or []
    who = resolution.write(who, body=with_record(records, name, taken=taken))
    return parts_of(pack, who)[name]
