"""Setting a combatant's fields from `key=value`, a library entry or an imported row."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from attrs import evolve

from tracker.dice.notation import parse
from tracker.errors import Refused, nearest, shown
from tracker.fight import space
from tracker.fight.model import FOES, Combatant, Point
from tracker.rules.fields import Field, find_field, free_value, show_value
from tracker.rules.pack import Pack
from tracker.rules.play import Play
from tracker.rules.reading import RESERVED
from tracker.rules.sheets import with_record
from tracker.text import is_number, key_of, read_choice, read_name, read_number

_SHORT_COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
CORE = (
    Field("name", "text", "Name"),
    Field("init", "number", "Initiative", aliases=("initiative",)),
    Field("side", "text", "Side"),
    Field("group", "text", "Group"),
    Field("hidden", "flag", "Hidden"),
    Field("notes", "text", "Notes", aliases=("note",)),
    Field("at", "text", "Position"),
    Field("facing", "text", "Facing"),
)


def read_point(text: str) -> Point:
    parts = text.replace(",", " ").split()
    if len(parts) != 2:
        raise Refused(f"a position is east and north, as in 10,-5, not {shown(text)}")
    return Point(*map(read_number, parts))


def read_direction(text: str) -> int:
    if text.casefold() in _SHORT_COMPASS:
        return _SHORT_COMPASS.index(text.casefold())
    return space.COMPASS.index(read_choice("direction", text, space.COMPASS))


def core_value(who: Combatant, name: str) -> str:
    """As `set` takes it back."""
    value = {
        "init": who.initiative,
        "at": who.at and f"{who.at.x},{who.at.y}",
        "facing": space.COMPASS[who.facing],
    }.get(name, getattr(who, name, None))
    return "" if value is None else show_value(value)


def sheet_fields(pack: Pack, who: Combatant) -> list[Field]:
    """The game's fields, and then whatever else is on this sheet."""
    return [
        *pack.sheet.values(),
        *(Field(name, "text") for name in who.sheet if name not in pack.sheet),
    ]


def field_for(play: Play, key: str) -> tuple[str, Field | None]:
    """A key's name on the sheet, and its declaration: the game's own, or as `pack:field`."""
    pack, colon, name = key.partition(":")
    if not colon:
        field = find_field(play.game.pack.sheet.values(), key)
        return (field.name, field) if field else (key, None)
    with suppress(Refused):
        if field := find_field(play.games(pack).pack.sheet.values(), name):
            return f"{pack}:{field.name}", field
    return key, None


class Edit:
    """One combatant's new self, and the words for what changed."""

    def __init__(self, play: Play, who: Combatant, pairs: Iterable[tuple[str, Any]]) -> None:
        self.play, self.who = play, who
        self.sheet = dict(who.sheet)
        self.given: dict[str, Any] = {}
        self.said: list[str] = []
        self.new_fields: list[str] = []
        for key, value in pairs:
            try:
                if core := find_field(CORE, key):
                    self._core(core, value)
                else:
                    self._sheet(key, value)
            except Refused as why:
                raise Refused(f"{key}: {why}") from None
        self.who = evolve(self.who, sheet=play.game.settled(self.sheet, self.given))

    def _core(self, field: Field, given: Any) -> None:
        value = None if given == "" else field.read(given)
        match field.name:
            case "name":
                self.who = evolve(self.who, name=read_name(value or ""))
            case "init":
                self.who = evolve(self.who, initiative=value)
            case "side":
                self.who = evolve(self.who, side=read_name(value or FOES))
            case "group":
                self.who = evolve(self.who, group=read_name(value) if value else "")
            case "hidden":
                self.who = evolve(self.who, hidden=bool(value))
            case "notes":
                self.who = evolve(self.who, notes=value or "")
            case "at":
                self.who = evolve(self.who, at=read_point(value) if value else None)
            case _:
                self.who = evolve(self.who, facing=read_direction(value or "north"))
        self.said.append(f"{field.title.lower()} {core_value(self.who, field.name) or 'cleared'}")

    def _sheet(self, key: str, given: Any) -> None:
        head, _, path = key.partition(".")
        name, field = field_for(self.play, head)
        if path and not (field and field.kind == "records"):
            raise Refused(f"{shown(head)} is not a list of records, such as weapons")
        if field is None:
            self._free(key, given)
        elif path:
            self._put(name, field, self._record(name, field, path, given) or None)
        elif given == "":
            self._put(name, field, None)
        elif field.rolled and isinstance(given, str) and not is_number(given):
            self._points(name, field, given)
        else:
            self._put(name, field, field.read(given))

    def _points(self, name: str, field: Field, text: str) -> None:
        """Hit points may be `12/20`, or dice."""
        now, slash, most = text.partition("/")
        if slash:
            self._sheet(f"max_{name}", most)
            self._put(name, field, field.read(now))
        elif "d" in text.casefold():
            label = f"{self.who.name}'s {field.title}"
            self._put(
                name, field, max(1, int(self.play.roll(label, parse(text), at_once=True).total))
            )
        else:
            field.read(text)

    def _record(self, name: str, field: Field, path: str, given: str) -> list[dict[str, Any]]:
        """`gear.axe="+4 1d8"` sets one, `gear.axe.bonus=5` a column; no value removes it."""
        records = self.sheet[name] if field.fits(self.sheet.get(name)) else []
        called, dot, column = path.partition(".")
        same = (r["name"] for r in records if key_of(r["name"]) == key_of(called))
        called = next(same, None) or read_name(called)
        if dot:
            spec = field.column(column)
            changed = with_record(
                records, called, **{spec.name: spec.read(given) if given else None}
            )
            return [{k: v for k, v in record.items() if v is not None} for record in changed]
        if not given:
            return [record for record in records if record["name"] != called]
        columns = field.record(f"x{',' if ',' in given else ' '}{given}")
        if columns["name"] != "x":
            raise Refused(f"{shown(given)} does not fit the columns: {field.wants}")
        return with_record(records, called, **{k: v for k, v in columns.items() if k != "name"})

    def _free(self, key: str, given: Any) -> None:
        name = next((held for held in self.sheet if key_of(held) == key_of(key)), read_name(key))
        if key_of(name) in RESERVED:
            raise Refused("the tracker keeps this for itself: choose another name")
        if name not in self.sheet and given != "":
            close = nearest(name, [*self.play.game.pack.sheet, *(field.name for field in CORE)])
            self.new_fields += [f"{name} is a new field: did you mean {close}?"] * bool(close)
        value = free_value(given) if isinstance(given, str) else given
        self._put(name, Field(name, "text"), None if given == "" else value)

    def _put(self, name: str, field: Field, value: Any) -> None:
        self.given[name] = value
        if value is None:
            self.sheet.pop(name, None)
        else:
            self.sheet[name] = value
        self.said.append(f"{field.title} {'cleared' if value is None else field.show(value)}")
