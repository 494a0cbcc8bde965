"""A combatant as the fields of a library entry, and those fields as a file spells them.

"Fields" here are always in one spelling: by the sheet's own names, rested, with dice left as dice.
That is what lets an entry, the combatant that came from it, and the entry as it is now be compared.
"""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from tracker.commands.scope import Scope
from tracker.commands.sheet_edits import CORE, SheetEdit, counter_named, field_for
from tracker.engine.game.game import Game, Games
from tracker.engine.play.play import play_of
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.model import counters
from tracker.model.encounter import Combatant, Encounter, Origin
from tracker.packs.fields import Field, find_field, show_value
from tracker.storage.library.index import LibraryEntry

Fields = dict[str, Any]


def _scratch(scope: Scope, game: Game | None = None) -> Resolution:
    """For trying an entry out, with the fight and its dice left alone."""
    games = Games(game, (), scope.environment.packs.game) if game else scope.games
    return Resolution(Encounter("", games.own.pack.name), games, play_of(games.own), Random(0))


def _as_added(scope: Scope, data: Mapping[str, Any], game: Game | None = None) -> SheetEdit:
    pairs = [(key, value) for key, value in data.items() if key not in ("name", "count")]
    return SheetEdit(_scratch(scope, game), Combatant(0, str(data.get("name", ""))), pairs)


def check_entry(scope: Scope, data: Mapping[str, Any], game: Game | None = None) -> None:
    """Refuses what `add` would, and what it would keep only as text."""
    if misfits := _as_added(scope, data, game).misfits:
        raise Refused(misfits[0])


def _is_accepted(scope: Scope, data: Mapping[str, Any], game: Game) -> bool:
    with suppress(Refused):
        return not _as_added(scope, data, game).misfits
    return False


def _is_borrowed_harm(scope: Scope, key: str) -> bool:
    pack, colon, name = key.partition(":")
    with suppress(Refused, KeyError):
        return bool(colon) and scope.games.named(pack).pack.sheet[name].passing
    return False


def _rested(scope: Scope, who: Combatant) -> Fields:
    sheet = scope.game.sheets.rested(who)
    fields = {key: value for key, value in sheet.items() if not _is_borrowed_harm(scope, key)}
    notes = {"notes": who.notes} if who.notes else {}
    rested = scope.game.sheets.rested_counters(who)
    counted = {f"{counters.FIELD}.{each.name}": counters.spelt(each) for each in rested}
    return {"side": who.side, **notes, **fields, **counted}


def of_entry(scope: Scope, data: Mapping[str, Any]) -> Fields:
    edit = _as_added(scope, data)
    fields = _rested(scope, edit.who)
    return fields | {k: dice for k, dice in edit.dice.items() if fields[k] == edit.who.sheet[k]}


def of_combatant(scope: Scope, who: Combatant) -> Fields:
    """Points that were rolled as it joined, and have not been changed, are their dice again."""
    fields, origin = _rested(scope, who.as_itself), who.origin
    if origin:
        rolled = (key for key, points in origin.rolled.items() if fields.get(key) == points)
        fields |= {key: origin.held[key] for key in rolled if key in origin.held}
    return fields


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Fields:
    """What `new` has in place of `old`. An empty text stands for a field that is gone."""
    return {key: new.get(key, "") for key in {**old, **new} if old.get(key) != new.get(key)}


def origin_of(scope: Scope, entry: LibraryEntry, edit: SheetEdit) -> Origin | None:
    """For a combatant that `edit` has just made from a library entry."""
    try:
        held = of_entry(scope, entry.data)
    except Refused:
        return None  # The line has made up for a mistake in the entry.
    fields = _rested(scope, edit.who)
    rolled = {key: fields[key] for key, dice in edit.dice.items() if held.get(key) == dice}
    given = {key: value for key, value in differences(held, fields).items() if key not in rolled}
    file, rules = scope.library.file_of(entry), scope.game.pack.base
    return Origin(entry.name, rules, file, entry.path is None, held, given, rolled)


def storable(scope: Scope, fields: Fields) -> tuple[Fields, list[str]]:
    """Fields that `add` will take back, and the names of those that had to be left out.

    After a switch of rules, a sheet can hold what this game would refuse, or take for another
    field. That goes under the name of a game that has it, as `GAME:skill`.
    """
    kept: Fields = {}
    left_out = []
    packs = scope.environment.packs
    for key, value in fields.items():
        owners = (name for name in packs.bundled if key in packs.game(name).pack.sheet)
        if _comes_back(scope, key, value):
            kept[key] = value
        elif owner := next(
            (o for o in (*owners, "other") if _comes_back(scope, f"{o}:{key}", value)), None
        ):
            kept[f"{owner}:{key}"] = value
        else:
            left_out.append(key)
    return kept, left_out


def _comes_back(scope: Scope, key: str, value: Any) -> bool:
    with suppress(Refused):
        check_entry(scope, {key: value})
        return key in of_entry(scope, {key: value})
    return False


def described(scope: Scope, key: str, value: Any) -> str:
    field = scope.game.pack.sheet.get(key)
    if value in (None, ""):
        return "none"
    return field.show(value) if field and field.fits(value) else show_value(value)


def title(scope: Scope, key: str) -> str:
    field = scope.game.pack.sheet.get(key)
    return field.title if field else key


def respelled(scope: Scope, entry: LibraryEntry, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The entry's data with these changes, each under the key and in the form that it has now."""
    data = dict(entry.data)
    for key, value in changes.items():
        if value != "" and _troubles_another_game(scope, entry, key, value):
            data[f"{scope.game.pack.base}:{key}"] = value
        else:
            _respell(scope, data, key, value)
    _as_added(scope, data)  # What `add` would refuse is never written.
    return data


def _troubles_another_game(scope: Scope, entry: LibraryEntry, key: str, value: Any) -> bool:
    """In a file that serves every game, one game's `armour = "1D"` is a mistake to another."""
    if entry.path is None or not scope.library.serves_every_game(entry.path):
        return False
    packs = scope.environment.packs
    return key in scope.game.pack.sheet and any(
        _is_accepted(scope, entry.data, game) and not _is_accepted(scope, {key: value}, game)
        for game in map(packs.game, packs.bundled)
    )


def _spellings(scope: Scope, data: Mapping[str, Any], key: str) -> list[str]:
    """The entry's keys that set this field: `HP`, `"hit points"`, `"attacks.Sword"`."""
    resolution = _scratch(scope)

    def meant(spelled: str) -> str:
        if name := counter_named(scope.game.pack, spelled):
            return f"{counters.FIELD}.{name}"
        core = find_field(CORE, spelled)
        return core.name if core else field_for(resolution, spelled.partition(".")[0])[0]

    return [spelled for spelled in data if meant(spelled) == key]


def _respell(scope: Scope, data: dict[str, Any], key: str, value: Any) -> None:
    spellings = _spellings(scope, data, key)
    if key == scope.game.pack.health and (most := _spellings(scope, data, f"max_{key}")):
        # The entry gives its maximum apart. Its present points follow only if they were full.
        full = [each for each in spellings if value == "" or data[each] == data[most[-1]]]
        for spelled in (*most, *full):
            data[spelled] = value
            if value == "":
                del data[spelled]
        return
    own = next((each for each in reversed(spellings) if each.count(".") == key.count(".")), key)
    old = data.get(own)
    for spelled in spellings:
        if spelled != own or value == "":
            del data[spelled]
    if value != "":
        data[own] = _in_the_form_of(old, value, scope.game.pack.sheet.get(key))


def _in_the_form_of(old: Any, value: Any, field: Field | None) -> Any:
    if field and field.rolled and isinstance(old, str) and "/" in old and isinstance(value, int):
        now, _, most = (part.strip() for part in old.partition("/"))
        return f"{value if now == most else now}/{value}"
    if not field or field.kind != "records" or not field.fits(value):
        return value
    if isinstance(old, str):
        text = field.as_typed(value).replace("−", "-")
        return text if field.accepts(text) and field.read(text) == value else value
    spelt = {field.record(each)["name"]: each for each in old} if isinstance(old, list) else {}
    return [_as_spelt(field, spelt.get(record["name"]), record) for record in value]


def _as_spelt(field: Field, old: Any, record: dict[str, Any]) -> Any:
    """The columns that have not changed stay as the GM wrote them."""
    was = field.record(old) if old is not None else {}
    if was == record:
        return old
    if not isinstance(old, dict) or old.keys() != was.keys():
        return record
    return {key: old[key] if was.get(key) == value else value for key, value in record.items()}
