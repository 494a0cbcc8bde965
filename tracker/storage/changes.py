"""What an action changed, small enough to log, and enough to take it back or do it again."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from attrs import evolve

from tracker.errors import Refused, quoted
from tracker.model.copies import with_fields
from tracker.model.encounter import Combatant, Encounter, in_order
from tracker.model.log import Change
from tracker.storage.codec import SavedField, read, saved_fields, to_plain

# The saved keys of an encounter whose items change one by one.
_BY_ID = ("combatants", "fuses", "zones", "lapsed")
_BY_KEY = ("numbers", "scene", "stacks", "ranges")


def between(before: Encounter, after: Encounter) -> tuple[Change, ...]:
    changes: list[Change] = []
    for key, field in saved_fields(Encounter).items():
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old is new:
            continue
        if key in _BY_ID:
            changes += _of_items(key, {x.id: x for x in old}, {x.id: x for x in new})
        elif key in _BY_KEY:
            changes += _of_keys(key, old, new)
        elif old != new:
            changes.append(Change(key, to_plain(old), to_plain(new)))
    return tuple(changes)


def _of_items(path: str, old: Mapping[int, Any], new: Mapping[int, Any]) -> Iterator[Change]:
    for item_id in sorted(old.keys() | new.keys()):
        was, now = old.get(item_id), new.get(item_id)
        if was is None or now is None:
            yield Change(f"{path}/{item_id}", to_plain(was), to_plain(now))
        elif was is not now:
            yield from _of_fields(f"{path}/{item_id}", was, now)


def _of_fields(path: str, old: Any, new: Any) -> Iterator[Change]:
    kind: type = type(old)
    for key, field in saved_fields(kind).items():
        was, now = getattr(old, field.name), getattr(new, field.name)
        if key == "sheet" and was is not now:
            yield from _of_keys(f"{path}/sheet", was, now)
        elif key == "last" and was and now and was is not now:  # Mostly, only its target differs.
            yield from _of_keys(f"{path}/last", to_plain(was), to_plain(now))
        elif was is not now and was != now:
            yield Change(f"{path}/{key}", _unless_default(was, field), _unless_default(now, field))


def _unless_default(value: Any, field: SavedField) -> Any:
    return None if value == field.default else to_plain(value)


def _of_keys(path: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Change]:
    for key in {**old, **new}:
        was, now = old.get(key), new.get(key)
        if was != now or type(was) is not type(now):
            yield Change(f"{path}/{key}", to_plain(was), to_plain(now))


def apply(encounter: Encounter, changes: Iterable[Change], backwards: bool = False) -> Encounter:
    """Everything is read back as strictly as a file is, since a log may be mended by hand."""
    patch = _Patch(encounter)
    for change in changes:
        patch.set(change.path, change.was if backwards else change.now)
    changed = patch.result()
    if changed.turn is not None and changed.acting is None:
        # Whoever had that turn was deleted from the file by hand, so the turn stays where it is.
        return evolve(changed, turn=encounter.turn if encounter.turn in changed.by_id else None)
    return changed


class _Patch:
    """An encounter while values are being set in it."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._saved = encounter, saved_fields(Encounter)
        self._fields: dict[str, Any] = {}  # By the model's name.
        self._items: dict[str, dict[str, Any]] = {}  # By saved key, and then by id.

    def set(self, path: str, value: Any) -> None:
        key, _, rest = path.partition("/")
        if key not in self._saved or bool(rest) != (key in _BY_ID + _BY_KEY):
            raise Refused(f"the log holds a change to {quoted(path)}, which is not known")
        field = self._saved[key]
        if key in _BY_ID:
            if key not in self._items:
                self._items[key] = {str(x.id): x for x in getattr(self._encounter, field.name)}
            _set_in_item(self._items[key], rest, value)
        elif key in _BY_KEY:
            table = self._fields.setdefault(field.name, dict(getattr(self._encounter, field.name)))
            _set(table, rest, None if value is None else read(get_args(field.hint)[1], value, path))
        elif value is None and key in ("title", "rules"):
            raise Refused(f"the log holds a change to {key} with no value")
        else:
            self._fields[field.name] = (
                field.default if value is None else read(field.hint, value, key)
            )

    def result(self) -> Encounter:
        for key, by_id in self._items.items():
            kind = get_args(self._saved[key].hint)[0]
            items = [x if isinstance(x, kind) else read(kind, x, key) for x in by_id.values()]
            ordered = in_order(items) if key == "combatants" else sorted(items, key=lambda x: x.id)
            self._fields[self._saved[key].name] = tuple(ordered)
        return with_fields(self._encounter, **self._fields)


def _set_in_item(items: dict[str, Any], path: str, value: Any) -> None:
    item_id, _, inner = path.partition("/")
    if not inner:
        _set(items, item_id, value)
    elif item_id not in items:
        return  # It was deleted by hand, and there is nothing to change.
    elif isinstance(who := items[item_id], Combatant) and (changed := _with(who, inner, value)):
        items[item_id] = changed
    else:
        item = items[item_id] = to_plain(items[item_id])
        if not isinstance(item, dict):
            raise Refused("the log holds a change that cannot be made")
        key, _, within = inner.partition("/")
        if within and isinstance(table := item.setdefault(key, {}), dict):
            _set(table, within, value)
        else:
            _set(item, key, value)


def _with(who: Combatant, path: str, value: Any) -> Combatant | None:
    """The commonest changes, with no need to read all of it anew. None for any other."""
    key, _, within = path.partition("/")
    if key == "sheet" and within:
        sheet = dict(who.sheet)
        _set(sheet, within, None if value is None else read(Any, value, path))
        return with_fields(who, sheet=sheet)
    if within or value is None or (field := saved_fields(Combatant).get(key)) is None:
        return None
    return with_fields(who, **{field.name: read(field.hint, value, path)})


def _set(table: dict[str, Any], key: str, value: Any) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def value_at(encounter: Encounter, path: str) -> Any:
    """As a change would hold it: plain data, and None for what is absent or at its default."""
    key, _, rest = path.partition("/")
    if (field := saved_fields(Encounter).get(key)) is None:
        return None
    value = getattr(encounter, field.name)
    if key in _BY_KEY:
        return to_plain(value.get(rest))
    if key not in _BY_ID:
        return to_plain(value)
    item_id, *inner = rest.split("/", 2)
    found = to_plain(next((item for item in value if str(item.id) == item_id), None))
    for step in inner:
        found = found.get(step) if isinstance(found, dict) else None
    return found


def is_as_left_by(encounter: Encounter, changes: Iterable[Change]) -> bool:
    """Whether the encounter holds each value that these changes gave it."""
    return apply(encounter, changes) == encounter


def combatant_of(change: Change) -> tuple[int, str] | None:
    """The id of the combatant that a change is to, and the rest of its path."""
    key, _, rest = change.path.partition("/")
    item_id, _, inner = rest.partition("/")
    return (int(item_id), inner) if key == "combatants" and item_id.isdecimal() else None


def arrivals(changes: Iterable[Change]) -> dict[int, str]:
    """The names of those who joined, by id."""
    joined = _whole_combatants((change, change.now) for change in changes)
    return {combatant_id: str(who.get("name", "")) for combatant_id, who in joined.items()}


def departures(changes: Iterable[Change]) -> dict[int, dict[str, Any]]:
    """Those who left, by id, as a save spells them."""
    return _whole_combatants((change, change.was) for change in changes)


def _whole_combatants(values: Iterable[tuple[Change, Any]]) -> dict[int, dict[str, Any]]:
    found = {}
    for change, value in values:
        if isinstance(value, dict) and (place := combatant_of(change)):
            combatant_id, inner = place
            if not inner:
                found[combatant_id] = value
    return found
