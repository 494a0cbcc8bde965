"""From format 1 to 2.

Format 1 kept an entry as sentences and changes alone. Its wording is fixed for good, so this is the
one place that reads a sentence to learn what it meant.
"""

import re
from typing import Any

from tracker.storage.migrations.plain_data import Table, tables_in
from tracker.text import pattern_for_any

_HINT = re.compile(
    r" ?(\S+ is a new field: did you mean \S+\?|Not needed: the rolls .*"
    r"|The winners go first; :last lets them go last\."
    r"|The turn stays with .*: go back for those who have moved above\.)"
)
_BOOKKEEPING = ("set", "earlier", "later", "stack", "rules", "place", "face", "back")
_COMBATANT = re.compile(r"combatants/([0-9]{1,10})(/name)?")
_FUSE = re.compile(r"(fuses/[0-9]+)(/spots|/data)?")


def upgrade(save: Table) -> None:
    log = list(tables_in(save, "log"))
    _find_origins(save, log)
    for fuse in tables_in(save, "fuses"):
        _upgrade_fuse(fuse)
    names = {
        who["id"]: str(who.get("name")) for who in tables_in(save, "combatants") if _has_id(who)
    }
    for number, entry in reversed(list(enumerate(log, 1))):
        entry["id"] = number
        names = _upgrade_entry(entry, names)


def _has_id(table: Table) -> bool:
    return type(table.get("id")) is int


def _upgrade_entry(entry: Table, names_after: dict[int, str]) -> dict[int, str]:
    """Returns everyone's name before the entry."""
    during, before = dict(names_after), dict(names_after)
    for change in tables_in(entry, "changes"):
        if found := _COMBATANT.fullmatch(str(change.get("at"))):
            for names, side in ((during, "was"), (during, "now"), (before, "was")):
                if name := _name_in(change.get(side)):
                    names[int(found[1])] = name
    _upgrade_texts(entry, during)
    _identify(entry, during)
    if isinstance(entry.get("changes"), list):
        entry["changes"] = [new for old in entry["changes"] for new in _upgraded_change(old)]
    if [change.get("at") for change in tables_in(entry, "changes")] == ["turn"]:
        entry["quiet"] = True
    if isinstance(picture := entry.get("picture"), dict) and "rings" in picture:
        picture["unit"] = "m"
    # These had no arguments, so where they also had no dice nothing of the request is lost.
    if entry.get("kind") in ("start", "next", "back") and not entry.keys() & {"rolls", "rulings"}:
        entry["request"] = {"command": entry["kind"], "unattended": True}
    return names_after if entry.get("undone") else before


def _name_in(value: object) -> str:
    return str((value.get("name") if isinstance(value, dict) else value) or "")


def _identify(entry: Table, names: dict[int, str]) -> None:
    ids = {name: who for who, name in sorted(names.items())}
    if (actor := ids.get(str(entry.get("who")))) is not None:
        entry["actor"] = actor
    if isinstance(entry.get("at"), list):
        entry["targets"] = [ids[str(name)] for name in entry["at"] if str(name) in ids]


def _upgrade_texts(entry: Table, names: dict[int, str]) -> None:
    text, public = entry.get("text"), entry.get("public")
    if isinstance(text, str):
        story = _HINT.sub("", text)
        if story != text:
            entry["without_hints"] = story = story.strip()
        if (account := _account(entry, story, names)) != story:
            entry["account"] = account
    if isinstance(public, str):
        about = entry["about"] if isinstance(entry.get("about"), list) else []
        ids = {name: who for who, name in names.items() if who in about}
        entry["public"] = _with_ids(public, ids)
        if (account := _account(entry, public, names)) != public:
            entry["public_account"] = _with_ids(account, ids)


def _account(entry: Table, text: str, names: dict[int, str]) -> str:
    if entry.get("kind") in _BOOKKEEPING:
        return ""
    if entry.get("kind") not in ("next", "start"):
        return text
    # A full stop within a name ends no sentence.
    dotted = [re.escape(name) for name in names.values() if "." in name]
    turn = rf"(?:^|(?<=\. ))(?:{'|'.join([*dotted, '[^.]'])})*+(?<='s turn)\.$"
    return " ".join(re.sub(turn, "", text.replace(f"Round {entry.get('round')}.", "")).split())


def _with_ids(text: str, ids: dict[str, int]) -> list[str | int]:
    parts = re.split(rf"(?<!\w)({pattern_for_any(ids)})(?!\w)", text)
    return [ids.get(part, part) for part in parts if part]


def _upgrade_fuse(fuse: Table) -> None:
    """Where people stand around it is its own game's affair, and it has an owner."""
    if isinstance(data := fuse.setdefault("data", {}), dict):
        if "spots" in fuse:
            data["spots"] = fuse.pop("spots")
        if type(data.get("thrower")) is int:
            fuse["owner"] = data["thrower"]


def _upgraded_change(change: Any) -> list[Any]:
    found = _FUSE.fullmatch(str(change.get("at"))) if isinstance(change, dict) else None
    if not found:
        return [change]
    fuse, part = found.groups()
    sides = {side: change[side] for side in ("was", "now") if isinstance(change.get(side), dict)}
    if part is None:
        for whole in sides.values():
            _upgrade_fuse(whole)
        return [change]
    if part == "/spots":
        return [change | {"at": f"{fuse}/data/spots"}]
    paths = [(f"{fuse}/data/{key}", key) for key in {k: 0 for data in sides.values() for k in data}]
    return [
        {"at": path, **{side: data[key] for side, data in sides.items() if key in data}}
        for path, key in [*paths, (f"{fuse}/owner", "thrower")]
    ]


def _find_origins(save: Table, log: list[Table]) -> None:
    """One that came from the library is taken to have found there what it joined with."""
    if any(change.get("at") == "rules" for entry in log for change in tables_in(entry, "changes")):
        return  # After a switch of rules, it is not known which game's library that was.
    origins: dict[str, Table] = {}
    for entry in log:
        from_library = entry.get("kind") == "add" and ", from the library" in str(entry.get("text"))
        for change in tables_in(entry, "changes"):
            path, joined, left = str(change.get("at")), change.get("now"), change.get("was")
            if from_library and _COMBATANT.fullmatch(path) and isinstance(joined, dict):
                origins[path] = joined["origin"] = _origin(save, joined)
            elif path in origins and isinstance(left, dict):
                left["origin"] = origins[path]
    for who in tables_in(save, "combatants"):
        if origin := origins.get(f"combatants/{who.get('id')}"):
            who["origin"] = origin


def _origin(save: Table, joined: Table) -> Table:
    sheet = dict(joined["sheet"]) if isinstance(joined.get("sheet"), dict) else {}
    for key in [key for key in sheet if key.startswith("max_") and key[4:] in sheet]:
        sheet[key[4:]] = sheet.pop(key)
    core = {key: joined[key] for key in ("side", "notes") if key in joined}
    return {
        "name": joined.get("name", ""),
        "rules": save.get("base") or save.get("rules", ""),
        "held": {"side": "foes", **core, **sheet},
    }
