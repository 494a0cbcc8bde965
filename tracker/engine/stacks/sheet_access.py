"""A game's fields on the sheets of an encounter, which may be of another game.

Two games can mean different things by `armour`, so a borrowed action keeps what it asks for under
its own game's name: `pack:armour`. A figure that means the same in both is read where it stands.
"""

from typing import Any

from tracker.engine.run.resolution import Resolution
from tracker.model.encounter import Combatant, Record
from tracker.packs.fields import Field
from tracker.packs.pack import Pack


def with_record(records: list[Record], name: str, /, **columns: Any) -> list[Record]:
    """With these columns set in the named record, which is added if it is not there."""
    if any(record["name"] == name for record in records):
        return [record | columns if record["name"] == name else record for record in records]
    return [*records, {"name": name, **columns}]


class Sheets:
    """Reads and writes the fields of `pack`. A path is a field's name, or `records.column`."""

    def __init__(self, resolution: Resolution, pack: Pack) -> None:
        self._resolution, self._fight_game, self._pack = resolution, resolution.game, pack
        self.in_own_game = pack.base == self._fight_game.pack.base  # If not, it is borrowed.

    def key(self, name: str) -> str:
        """Where a field of this pack stands on a sheet."""
        return name if self.in_own_game else f"{self._pack.base}:{name}"

    def field(self, path: str) -> Field:
        name, _, column = path.partition(".")
        return self._pack.sheet[name].column(column) if column else self._pack.sheet[name]

    def get(self, who: Combatant, path: str, record: str = "") -> Any:
        """None if the sheet lacks it. A column is of the named record, or else the one in hand."""
        name, _, column = path.partition(".")
        if column and record:
            named = (r for r in self.records(who, name, with_common=True) if r["name"] == record)
            return next(named, {}).get(column)
        if column:
            return self.in_hand(who, name).get(column)
        sheet = self._resolution.now(who).sheet
        value = sheet.get(self.key(name))
        if value is None and not self._means_something_else(name, sheet.get(name)):
            value = sheet.get(name)
        return self._pack.sheet[name].usable(value)

    def _means_something_else(self, name: str, value: object) -> bool:
        """Whether the encounter's game has a field of this name, and means something else by it."""
        theirs = self._fight_game.pack.sheet.get(name)
        return theirs is not None and theirs.fits(value) and not self._means_the_same(name)

    def _means_the_same(self, name: str) -> bool:
        """A number that both games call the same, where a point is worth as much in each."""
        ours, theirs = self._pack.sheet[name], self._fight_game.pack.sheet[name]
        is_alike = ours.kind == theirs.kind == "int" and ours.title == theirs.title
        return is_alike and self._pack.point == self._fight_game.pack.point

    def put(self, who: Combatant, path: str, value: Any, record: str = "") -> None:
        name, _, column = path.partition(".")
        if column:
            record = record or self.in_hand(who, name).get("name") or name.removesuffix("s")
            stored = self._resolution.now(who).sheet.get(self.key(name))  # With any misfit cells.
            records = stored if self._pack.sheet[name].fits(stored) else self.get(who, name)
            value = with_record(records or [], record, **{column: value})
        self._resolution.write(who, **{self.key(name): value})

    def records(self, who: Combatant, name: str, with_common: bool = False) -> list[Record]:
        """Its own, filled in from the pack's table of them. `with_common` adds the others."""
        field = self._pack.sheet[name]
        rows = self._pack.tables[field.table].rows if field.table else ()
        common = {row.name: dict(row.data) for row in rows}
        own: dict[str, Record] = {}
        for record in [*self._gear_in_the_fights_game(who, field), *(self.get(who, name) or [])]:
            called = record["name"]
            own[called] = common.get(called, {}) | own.get(called, {}) | record
        rest = [r for called, r in common.items() if called not in own] if with_common else []
        return [*own.values(), *rest]

    def in_hand(self, who: Combatant, name: str) -> Record:
        """The first of its records that it has not lost, or else the first."""
        records, now = self.records(who, name), self._resolution.now(who)
        held = [record for record in records if not now.has_lost(record["name"])]
        return next(iter(held or records), {})

    def _gear_in_the_fights_game(self, who: Combatant, field: Field) -> list[Record]:
        """A borrowed action knows the names of a combatant's weapons, and their damage."""
        theirs = self._fight_game.pack
        if self.in_own_game or field.name != self._pack.gear or not theirs.gear:
            return []
        both_count_points = self._fight_game.score.takes_points and bool(self._pack.health)
        damage = next((column for column in field.columns if column.name == "damage"), None)
        gear = []
        for record in theirs.value(self._resolution.now(who), theirs.gear) or []:
            usable = both_count_points and damage is not None and damage.fits(record.get("damage"))
            gear.append({key: record[key] for key in (("name", "damage") if usable else ("name",))})
        return gear
