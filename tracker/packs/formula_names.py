"""What the names in a pack's formulas stand for."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.packs.fields import Field, FieldKind

Side = Literal["actor", "target"]

# The kinds of field that can be rolled, or added to a roll.
FIGURE_KINDS: tuple[FieldKind, ...] = ("int", "number", "dice", "code")
# Figures that the tracker supplies. A key or a field of the same name comes first.
OF_A_RESULT = ("margin", "raises")
EARLIER = "earlier"  # How often the actor has done this action in this turn.
NEEDED = "needed"
HARM = "harm"
LOST = "health.lost"
LEVEL = "condition.level"
COUNTER = "counter."


class Source(NamedTuple):
    """A name's key in the builder, and whose sheet fills that."""

    key: Field
    side: Side


class Names(NamedTuple):
    """The keys and fields that formulas can read."""

    sheet: Mapping[str, Field]
    gear: str
    keys: Mapping[str, Field]

    def source(self, name: str, usual: Side, prefixed: bool = False) -> Source | None:
        """A bare name is of the `usual` side. With `prefixed`, its key says so: `target_dodge`."""
        side, _, rest = name.partition(".")
        if name in self.keys:
            return Source(self.keys[name], usual)
        if name in self.sheet:
            return self._implied(f"{usual}_{name}" if prefixed else name, name, usual)
        if side in ("actor", "target"):
            whose: Side = "actor" if side == "actor" else "target"
            return self._implied(f"{side}_{rest}", rest, whose) if rest in self.sheet else None
        if side == "weapon" and rest in self._columns:
            return self._implied(f"weapon_{rest}", f"{self.gear}.{rest}", "actor")
        return None

    @property
    def _columns(self) -> dict[str, Field]:
        return {c.name: c for c in self.sheet[self.gear].columns} if self.gear in self.sheet else {}

    def _implied(self, key: str, path: str, side: Side) -> Source:
        """A sheet's field becomes a key, so that the GM can type over it."""
        if key in self.keys:
            return Source(self.keys[key], side)
        field = self.sheet[path] if path in self.sheet else self._columns[path.partition(".")[2]]
        return Source(evolve(field, name=key, label=field.title, field=path, default=None), side)

    def usable(self, also: Collection[str] = ()) -> list[str]:
        """Every name that stands for a figure."""

        def figures(fields: Mapping[str, Field], prefix: str = "") -> Iterator[str]:
            return (prefix + name for name, field in fields.items() if field.kind in FIGURE_KINDS)

        return [
            *figures({**self.sheet, **self.keys}),
            *figures(self.sheet, "actor."),
            *figures(self.sheet, "target."),
            *figures(self._columns, "weapon."),
            *also,
        ]
