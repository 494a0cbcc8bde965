"""Setting a combatant's fields from `key=value`, a library entry or an imported row."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from attrs import evolve

from tracker.commands import record_edits, slips
from tracker.dice.notation import amount, parse
from tracker.engine.effects import kinds
from tracker.engine.game.score import DAMAGE_TAKEN, whole_or_none
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused, nearest, quoted
from tracker.model import counters, names, space
from tracker.model.encounter import FOES, SHOWN_AS, Combatant
from tracker.packs.fields import Field, find_field, free_value, show_value
from tracker.packs.pack import Pack
from tracker.packs.reading.load_fields import RESERVED
from tracker.text import MINUSES, is_number, key_of, read_name

CORE = (
    Field("name", "text", "Name"),
    Field("init", "number", "Initiative", aliases=("initiative",)),
    Field("side", "text", "Side"),
    Field("group", "text", "Group", means="those of one group share a turn"),
    Field("hidden", "flag", "Hidden", means="from the players"),
    Field("notes", "text", "Notes", means="for you alone", aliases=("note",)),
    Field("at", "text", "Position", means="east and north, as in 10,-5"),
    Field("facing", "text", "Facing", means="such as north, or se"),
)


def core_value(who: Combatant, name: str) -> str:
    """As `set` takes it back."""
    value = {
        "init": who.initiative,
        "at": f"{who.position.x},{who.position.y}" if who.position else None,
        "facing": space.COMPASS[who.facing],
    }.get(name, getattr(who, name, None))
    return "" if value is None else show_value(value)


def field_for(resolution: Resolution, key: str) -> tuple[str, Field | None]:
    """A key's name on the sheet, and its declaration: the game's own, or as `pack:field`."""
    pack, colon, name = key.partition(":")
    if not colon:
        field = find_field(resolution.game.pack.sheet.values(), key)
        return (field.name, field) if field else (key, None)
    with suppress(Refused):
        if field := find_field(resolution.games.named(pack).pack.sheet.values(), name):
            own = pack == resolution.game.pack.base
            return field.name if own else f"{pack}:{field.name}", field
    return key, None


def counter_named(pack: Pack, key: str) -> str:
    """The `arrows` of `counter.arrows`. Empty for any other key, or if the pack has that field."""
    head, _, name = key.partition(".")
    if key_of(head) != counters.FIELD or find_field(pack.sheet.values(), head):
        return ""
    return name


def _same_key(one: str, other: str) -> bool:
    return key_of(one) == key_of(other) and one.endswith("-") == other.endswith("-")


@contextmanager
def _refusals_prefixed(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as why:
        raise Refused(f"{where}: {why}") from None


class SheetEdit:
    """One combatant with some fields set. `add` and `set` make one for each combatant.

    Making it does all the work. Afterwards `who` is the changed combatant, `said` has the words for
    each change, and `doubts` has hints such as a likely misspelling.
    """

    def __init__(
        self,
        resolution: Resolution,
        who: Combatant,
        stored: Iterable[tuple[str, Any]] = (),
        typed: Sequence[tuple[str, str]] = (),
        source: str = "",
    ) -> None:
        """`stored` pairs come from the file that `source` names, and `typed` ones go on top."""
        self.resolution, self.who = resolution, who
        self.sheet = dict(who.sheet)
        self.given: dict[str, Any] = {}
        self.dice: dict[str, str] = {}  # The fields that were given as dice, and rolled.
        self.said: list[str] = []
        self.doubts: list[str] = []
        self.misfits: list[str] = []  # Why each stored value that is kept as text does not fit.
        for key, value in stored:
            with _refusals_prefixed(f"{source}{key}"):
                self._set_stored(key, value)
        settled = resolution.game.sheets.settled(self.sheet, self.given)
        if self.given and any(key[-1] in "+-−" for key, _ in typed):
            self.sheet = settled  # A sum may start from a maximum that the file only implies.
        self.given, self.doubts = {}, self._doubts_about_secrets(who)
        self.doubts += [f"{source}{why}. It is kept as text." for why in self.misfits]
        for key, value in typed:
            with _refusals_prefixed(key):
                key, value = self._worked_out(key, value)
                if self._is_a_new_field(key) and value != "":
                    slips.refuse_if_any(key, value)
                self._set(key, value)
        self.typed = list(self.given)  # The sheet's fields that the line set.
        changed = [key for key, value in self.sheet.items() if value != who.sheet.get(key)]
        self._settle()
        self.who = resolution.game.sheets.after_edit(who, self.who, self.typed)
        self.doubts += resolution.game.sheets.doubts(self.who, changed)

    def _is_a_new_field(self, key: str) -> bool:
        head = key.partition(".")[0]
        is_known = find_field(CORE, key) or field_for(self.resolution, head)[1]
        is_held = any(_same_key(held, key) for held in (*self.sheet, SHOWN_AS))
        is_a_counter = counter_named(self.resolution.game.pack, key)
        return not (is_known or is_held or is_a_counter)

    def _doubts_about_secrets(self, old: Combatant) -> list[str]:
        """For fields from a file, which is taken as it is."""
        stored = (key for key in self.sheet if key not in (*old.sheet, SHOWN_AS))
        own = (key for key in stored if key not in self.resolution.game.pack.sheet)
        meant = {key: slips.secrecy_meant(key, show_value(self.sheet[key])) for key in own}
        return [f"{key} hides nothing: did you mean {x}?" for key, x in meant.items() if x]

    def _lent_points(self) -> dict[str, Any]:
        """Points above the sheet's maximum do not raise it, where an effect allows for them."""
        score, key = self.resolution.game.score, self.resolution.game.pack.health
        now, most = (whole_or_none(self.sheet.get(each)) for each in (key, f"max_{key}"))
        is_lent = now and most and most < now <= most + score.change_of_maximum(self.who)
        return {key: now, f"max_{key}": most} if is_lent else {}

    def _settle(self) -> None:
        """Say what followed from the fields that were set, such as a new maximum."""
        pack = self.resolution.game.pack
        sheet = self.resolution.game.sheets.settled(self.sheet, self.given) | self._lent_points()
        for name, value in sheet.items():
            if name in pack.sheet and name in self.sheet and value != self.sheet[name]:
                self.said.append(f"so {pack.sheet[name].title} {pack.sheet[name].show(value)}")
        if DAMAGE_TAKEN in self.sheet and DAMAGE_TAKEN not in sheet:
            self.said.append(f"{sheet.get(pack.health)} left after the damage taken so far")
        self.who = evolve(self.who, sheet=sheet)

    def _set_stored(self, key: str, value: Any) -> None:
        """A file's value that does not fit its field is kept, where a typed one is refused."""
        try:
            self._set(key, value)
        except Refused as why:
            name, field = field_for(self.resolution, key)
            if field is None or find_field(CORE, key):
                raise
            self.misfits.append(f"{key}: {why}")
            # One of the right kind, but out of bounds, becomes text so that no rule reads it.
            would_be_read = field.kind != "records" and field.fits(value)
            self._put(name, field, show_value(value) if would_be_read else value)

    def _set(self, key: str, value: Any) -> None:
        if core := find_field(CORE, key):
            self._set_core(core, value)
        elif name := counter_named(self.resolution.game.pack, key):
            self._set_counter(name, show_value(value))
        else:
            self._set_on_sheet(key, value)

    def _worked_out(self, key: str, text: str) -> tuple[str, str]:
        """`arrows-=1` as `arrows=19`. Any other pair stays as it is."""
        name, sign = key[:-1], key[-1].translate(MINUSES)
        if sign not in "+-" or not name or slips.has_a_stray_sign(name):
            return key, text
        now = self._present_value(name)
        if now is None and self._present_value(key) is not None:
            return key, text  # A field of the GM's whose name ends in a sign.
        if now is None and (sign == "-" or field_for(self.resolution, name)[1]):
            raise Refused(f"{self.who.name} has no {name} yet: set it with =")
        try:
            start = amount(now or 0)
        except (Refused, TypeError):
            raise Refused(f"{name} is {quoted(now)}, not a number or dice") from None
        change = amount(text)
        if change.terms and not start.terms and not change.pool:
            change = amount(self.resolution.roll(f"{name} {sign}", change, at_once=True).total)
        return name, str((start + (change if sign == "+" else -change)).plain)

    def _present_value(self, key: str) -> Any:
        """The value that `key` has now, or its default."""
        if core := find_field(CORE, key):
            return core_value(self.who, core.name) or None
        head, _, path = key.partition(".")
        name, field = field_for(self.resolution, head)
        if field is None:
            return next((v for held, v in self.sheet.items() if _same_key(held, key)), None)
        if not path or field.kind != "records":
            is_a_list = isinstance(self.sheet.get(name), list)
            return None if is_a_list else self.sheet.get(name, field.default)
        called, _, column = path.partition(".")
        records = self._records(name, field)
        named = [record for record in records if key_of(record["name"]) == key_of(called)]
        return named[0].get(field.column(column).name) if named and column else None

    def _records(self, name: str, field: Field) -> list[dict[str, Any]]:
        """Those that the sheet has in this field. A misfit counts as none."""
        return self.sheet[name] if field.fits(self.sheet.get(name)) else []

    def _set_core(self, field: Field, given: Any) -> None:
        value = None if given == "" else field.read(given)
        match field.name:
            case "name":
                self.who = evolve(self.who, name=read_name(value or ""))
            case "init":
                self.who = evolve(self.who, initiative=value)
            case "side":
                self.who = evolve(self.who, side=read_name(value or FOES))
            case "group":
                group = value and names.group_called(self.resolution.encounter, read_name(value))
                self.who = evolve(self.who, group=group or "")
            case "hidden":
                self.who = evolve(self.who, hidden=bool(value))
            case "notes":
                self.who = evolve(self.who, notes=value or "")
            case "at":
                self.who = evolve(self.who, position=space.read_point(value) if value else None)
            case _:
                self.who = evolve(self.who, facing=space.read_direction(value or "north"))
        self.said.append(f"{field.title.lower()} {core_value(self.who, field.name) or 'cleared'}")

    def _set_counter(self, name: str, text: str) -> None:
        if not text:
            self.who = counters.without(self.who, name)
            self.said.append(f"{name} no longer counted")
            return
        counter = counters.read(name, text)
        self.who = counters.put(self.who, counter)
        self.said.append(counters.described(counter))

    def _set_on_sheet(self, key: str, given: Any) -> None:
        head, _, path = key.partition(".")
        name, field = field_for(self.resolution, head)
        if path and not (field and field.kind == "records"):
            raise Refused(f"{quoted(head)} is not a list of records, such as weapons")
        if field is None:
            self._set_free_field(key, given)
        elif path:
            held = self._records(name, field)
            records, said = record_edits.changed(field, held, path, given)
            self._put(name, field, records or None)
            self.said[-1] = said
        elif given == "":
            self._put(name, field, None)
        elif field.rolled and isinstance(given, str) and not is_number(given):
            self._set_points(name, field, given)
        else:
            self._put(name, field, field.read(given))

    def _set_points(self, name: str, field: Field, text: str) -> None:
        """Hit points may be `12/20`, or dice."""
        now, slash, most = text.partition("/")
        if slash:
            self._set_on_sheet(f"max_{name}", most)
            self._put(name, field, field.read(now))
        elif "d" in text.casefold():
            thrown = self.resolution.roll(
                "{who}'s " + field.title, parse(text), who=self.who, at_once=True
            )
            self._put(name, field, max(1, int(thrown.total)))
            self.dice[name] = text
        else:
            field.read(text)  # It is no number, so this refuses it in the field's own words.

    def _set_free_field(self, key: str, given: Any) -> None:
        name = next((held for held in self.sheet if _same_key(held, key)), read_name(key))
        if key_of(name) in RESERVED:
            raise Refused("the tracker keeps this for itself: choose another name")
        offered = self.resolution.game.pack.layout.free
        if name not in (*self.sheet, *offered, *kinds.GUARDS, SHOWN_AS) and given != "":
            known = [*self.resolution.game.pack.sheet, *(field.name for field in CORE), SHOWN_AS]
            close = nearest(name, known)
            if close and close != name:
                self.doubts.append(f"{name} is a new field: did you mean {close}?")
        self.doubts += kinds.doubts_about(self.resolution.game.pack, name, given)
        value = free_value(given) if isinstance(given, str) else given
        self._put(name, Field(name, "text"), None if given == "" else value)

    def _put(self, name: str, field: Field, value: Any) -> None:
        self.given[name] = value
        self.dice.pop(name, None)
        if value is None:
            self.sheet.pop(name, None)
        else:
            self.sheet[name] = value
        if value is None and name == SHOWN_AS:
            self.said.append("shown by its own name")
        else:
            self.said.append(f"{field.title} {'cleared' if value is None else field.show(value)}")
