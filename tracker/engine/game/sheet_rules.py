"""What follows from a sheet: how it is kept whole, shown, and kept for the next fight."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, NamedTuple

from tracker.engine.game import locations
from tracker.engine.game.score import DAMAGE_TAKEN, whole_or_none
from tracker.model import counters
from tracker.model.encounter import Combatant, Counter, Record
from tracker.packs.pack import Pack
from tracker.text import marked


class BodyPart(NamedTuple):
    name: str
    score: str  # Such as `6/8`.
    share_left: float
    worn: tuple[str, ...] = ()  # Such as `armour 2`.


class SheetRules:
    """The role of a game that knows its sheets beyond what the pack declares. Its Game makes it."""

    # Records that are shown as the actions of `Choices`.
    shown_apart: ClassVar[Collection[str]] = ()
    # Tallies that go with one of the party into its next fight, by how their names begin.
    lasting_tallies: ClassVar[tuple[str, ...]] = ()

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def settled(self, sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """A sheet made consistent, once the fields in `given` are set on it."""
        for name in (self.pack.health, *self.pack.pools):
            sheet = self._settled_points(sheet, given, name)
        return sheet

    def after_edit(self, old: Combatant, new: Combatant, typed: Collection[str] = ()) -> Combatant:
        """With whatever else its changed sheet brings, such as counters. `typed` are fields."""
        return new

    def doubts(self, who: Combatant, given: Collection[str]) -> list[str]:
        """Sentences for the GM, about these fields that have just been set."""
        return []

    def _settled_points(
        self, sheet: dict[str, Any], given: Mapping[str, Any], now_key: str
    ) -> dict[str, Any]:
        most_key = f"max_{now_key}"
        now, most = whole_or_none(sheet.get(now_key)), whole_or_none(sheet.get(most_key))
        full = now if most is None else most
        has_text = any(whole_or_none(sheet.get(key, 0)) is None for key in (now_key, most_key))
        if not now_key or full is None or has_text:
            return sheet
        if now is not None and now > full and most_key not in given:
            full = now
        left = full if now is None else min(now, full)
        taken = whole_or_none(sheet.get(DAMAGE_TAKEN)) if now_key == self.pack.health else None
        if taken is not None and (now_key in given or most_key in given):
            sheet = {key: value for key, value in sheet.items() if key != DAMAGE_TAKEN}
            if not given.keys() >= {now_key, most_key}:  # With both, the GM has counted it.
                left = max(0, left - taken)
        return sheet | {now_key: left, most_key: full}

    def rested_counters(self, who: Combatant) -> list[Counter]:
        """As they would be by the next session."""
        return [counters.rested(each) for each in who.counters]

    def rested(self, who: Combatant) -> dict[str, Any]:
        """Its sheet without the harm of a fight, as the library keeps it."""
        passing = {DAMAGE_TAKEN, *(f.name for f in self.pack.sheet.values() if f.passing)}
        sheet = {key: value for key, value in who.sheet.items() if key not in passing}
        if (most := sheet.pop(f"max_{self.pack.health}", None)) is not None:
            sheet[self.pack.health] = most
        for pool in self.pack.pools:  # What is lost from one stays lost.
            if sheet.get(pool) == sheet.get(f"max_{pool}"):
                sheet.pop(f"max_{pool}", None)
        return sheet

    def at_its_best(self, who: Combatant) -> Combatant:
        """One like it, unhurt and with all its counters full. It has no id, and no place."""
        own, sheet = who.as_itself, self.settled(self.rested(who.as_itself), {})
        full = tuple(each._replace(now=each.most) for each in own.counters)
        return Combatant(0, who.name, who.side, sheet=sheet, counters=full, marker=who.marker)

    def as_it_counts(self, who: Combatant, field: str) -> Any:
        """A field that sums it up, such as its armour class."""
        return self.pack.value(who, field)

    def size_of(self, who: Combatant) -> str:
        """As the pack's `map.sizes` would name it."""
        return str(who.sheet.get("size", "")).casefold()

    def belongings_of(self, who: Combatant) -> list[str]:
        """The names of its weapons and actions, those of other games and those it has lost."""
        own = (self.pack.gear, *self.shown_apart)
        lists = (value for key, value in who.sheet.items() if key in own or ":" in key)
        records = (each for value in lists if isinstance(value, list) for each in value)
        names = [str(each.get("name", "")) for each in records if isinstance(each, dict)]
        without_remarks = (name.partition(" (")[0] for name in names)
        lost = (held.lost_item for held in who.conditions)
        return list(filter(None, (*names, *without_remarks, *lost)))

    # What a sheet shows besides its own values

    def filled_in(self, field: str, record: Record) -> Record:
        """With whatever the game's list says of it, and its own cells do not."""
        table = self.pack.tables.get(self.pack.sheet[field].table)
        rows = (row for row in (table.rows if table else ()) if row.name == record["name"])
        return next(({**row.data, "stand_in": row.stand_in} for row in rows), {}) | record

    def known_records(self, who: Combatant, field: str) -> list[Record]:
        """Those that the game has a list of, as they would go onto this sheet."""
        table = self.pack.tables.get(self.pack.sheet[field].table)
        return [{"name": name} for name in (table.names if table else ())]

    def implied(self, who: Combatant, field: str) -> str:
        """What counts for a field that the sheet lacks, such as a save that follows a score."""
        declared = self.pack.sheet[field]
        if declared.default is None:
            return ""
        return marked(declared.show(declared.default), declared.stand_in)

    def body(self, who: Combatant) -> list[BodyPart]:
        parts = locations.of(self.pack, who)
        return [BodyPart(x.name, f"{x.left}/{x.most}", x.left / x.most) for x in parts]

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        """The label and value of each figure that follows from its sheet, and is no field."""
        return []

    def caption(self, who: Combatant) -> str:
        """What it is, in a few words beside its name."""
        return ""
