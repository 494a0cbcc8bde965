"""Reading the keys of an action: from what the GM gave, from the sheets, or by asking."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.game.game import Game
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import BuilderLine, Option, Setting, setting_of
from tracker.engine.stacks.sheet_access import Sheets
from tracker.errors import Refused, unknown
from tracker.model.encounter import Combatant, Record
from tracker.model.request import Pace
from tracker.packs.fields import Field
from tracker.packs.pack import Action
from tracker.text import in_units, is_number, read_choice


class Stat(NamedTuple):
    """A figure of a combatant's, and where it came from."""

    value: Any
    source: str
    stand_in: bool = False


class ActionKeys:
    """The part of an `ActionContext` that gives each key its value and its line."""

    def __init__(
        self, resolution: Resolution, game: Game, action: Action, actor: Combatant | None
    ) -> None:
        self.resolution, self.game, self.action = resolution, game, action
        self.pack = game.pack
        self.sheets = Sheets(resolution, game.pack)
        self.keys = dict(action.keys)  # A procedure may narrow one to what the sheets allow.
        self._actor = actor
        self._record_in_use: dict[str, str] = {}  # By the name of its field.

    @property
    def actor(self) -> Combatant:
        if self._actor is None:
            raise Refused("nobody is acting")
        return self.resolution.now(self._actor)

    # What the GM gives

    def given(self, key: str) -> Any:
        """What the GM gave for this key, or None."""
        text = self.resolution.draft.values.get(key, "")
        try:
            return self.keys[key].read(text) if text else None
        except Refused as why:
            raise Refused(f"{key}: {why}") from None

    def is_overridden(self, key: str) -> bool:
        return key in self.resolution.draft.overrides

    def setting(self, key: str, default: Any = None, source: str = "") -> Any:
        """The value of a key, which gets a line of its own."""
        line, value = self.line_for(key, default, source)
        self.resolution.show(line)
        return value

    def line_for(self, key: str, default: Any = None, source: str = "") -> tuple[BuilderLine, Any]:
        """As `setting`, but the caller places the line. `source` is where `default` came from."""
        field, value = self.keys[key], self.given(key)
        assumed = value is None and (default is None or not source)
        if value is not None:
            source = ""
        elif default is not None:
            value = default
        else:
            value, source = field.default, ""
        text = "" if value is None else field.show(value)
        detail = field.zero if field.zero and value == 0 else _with_its_unit(text, field.unit)
        assumed, setting = assumed and value is not None, setting_of(field, text)
        line = BuilderLine(
            key, field.title, detail, source=source, assumed=assumed, setting=setting
        )
        return line, value

    def question(
        self, key: str, default: Any = None, *, must: bool = False, assuming: str = ""
    ) -> Any:
        """A key that is asked for when the procedure comes to it."""
        field = self.keys[key]
        usual = field.default if default is None else default
        return self.resolution.ask(field, usual, must=must, assuming=assuming)

    def gear(
        self,
        key: str,
        suits: Callable[[Record], bool] | None = None,
        others: Sequence[Option] = (),
        or_another: bool = True,
    ) -> Record:
        """The record that the actor uses, such as a weapon. Empty where it has none.

        Unless the GM names one, it is the first in hand that `suits` the action, `or_another`.
        Its line also offers `others`, which the caller must know when one is picked.
        """
        field, actor = self.keys[key], self.actor
        records = {r["name"]: r for r in self.sheets.records(actor, field.field, with_common=True)}
        if typed := self.resolution.draft.values.get(key):
            if not records:
                raise Refused(unknown(f"{field.title} of {actor.name}", typed, records))
            record = records[read_choice(field.title, typed, records)]
        else:
            own = (
                r for r in self.sheets.records(actor, field.field) if not actor.has_lost(r["name"])
            )
            suited = next(filter(suits, own), None) if suits else None
            record = suited or (self.sheets.in_hand(actor, field.field) if or_another else {})
        chosen = self._record_in_use[field.field] = record.get("name", "")
        options = [Option(n, n, note="lost" if actor.has_lost(n) else "") for n in records]
        if records:
            self.show_weapon(key, field.title, chosen, [*options, *others])
        for item in (held.lost_item for held in actor.conditions if held.lost_item):
            if not chosen or item.casefold() == chosen.casefold():
                lost = f"{actor.name} has lost the {item}, and has not picked it up"
                self.resolution.object_to(lost)
                if chosen:  # A typed line shows no warnings.
                    self.resolution.hint(f"{lost}.")
        return record

    def use_record(self, field: str, name: str) -> None:
        """As `gear` does, where the procedure has picked it."""
        self._record_in_use[field] = name

    def show_weapon(self, key: str, label: str, chosen: str, options: Sequence[Option]) -> None:
        """The line for what the actor uses, which may be a spell or an ability too."""
        self.resolution.using = self.resolution.using or chosen
        setting = Setting("choice", chosen, tuple(options))
        self.resolution.show(BuilderLine(key, label, chosen or "–", setting=setting))

    # Figures from the sheets

    def known(self, key: str, who: Combatant | None) -> Stat | None:
        """A key that a sheet fills, if the GM gave it or the sheet has it."""
        field = self.keys[key]
        held = self.sheets.get(who, field.field, self._record_of(field, who)) if who else None
        if (given := self.given(key)) is not None:
            if who and held is None:
                self._write_down(field, who, given)
            return Stat(given, source="" if held is None else "typed")
        if held is not None:
            return Stat(held, source="sheet")
        declared = self.sheets.field(field.field)
        if declared.default is None:
            return None
        return Stat(declared.default, source="default", stand_in=declared.stand_in)

    def lacks(self, key: str, who: Combatant) -> bool:
        """Whether `stat` would have to ask."""
        field = self.keys[key]
        held = self.sheets.get(who, field.field, self._record_of(field, who))
        answered = f"{key}.{who.id}" in self.resolution.draft.values
        usual = self.sheets.field(field.field).default
        return held is None and usual is None and self.given(key) is None and not answered

    def stat(self, key: str, who: Combatant | None) -> Stat:
        """As `known`, but what the sheet lacks is asked for, once, and kept."""
        if found := self.known(key, who):
            return found
        field = self.keys[key]
        if self.resolution.pace is not Pace.UNATTENDED:
            return Stat(self._ask_once(field, who), source="asked")
        if field.default is None:
            lack = f"{who.name} has no {field.title}" if who else f"{field.title} is missing"
            raise Refused(f"{lack}: give {key}=… ({field.wants})")
        return Stat(field.default, source="not on the sheet")

    def _ask_once(self, field: Field, who: Combatant | None) -> Any:
        label = f"{who.name}'s {field.title}" if who else field.title
        if who is None:
            label += ", with no target to take it from"
        asked = evolve(field, name=f"{field.name}.{who.id if who else 0}", label=label)
        value = self.resolution.ask_for_sheet(asked, is_kept=who is not None)
        if who:
            self._write_down(field, who, value)
        return value

    def _record_of(self, field: Field, who: Combatant) -> str:
        is_actor = self._actor is not None and who.id == self._actor.id
        return self._record_in_use.get(field.field.partition(".")[0], "") if is_actor else ""

    def _write_down(self, field: Field, who: Combatant, value: Any) -> None:
        declared = self.sheets.field(field.field)
        # A plain number where dice belong is what the table rolled this once.
        once = declared.kind in ("dice", "code") and is_number(str(value))
        if declared.fits(value) and not once:
            self.sheets.put(who, field.field, value, self._record_of(field, who))


def _with_its_unit(text: str, unit: str) -> str:
    if not text:
        return "–"
    return in_units(1, unit) if text == "1" else f"{text} {unit}".strip()
