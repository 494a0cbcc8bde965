"""What a library file may hold."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize

import tomli_w

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.packs.reading.checker import Checker
from tracker.storage.codec import read
from tracker.storage.files import disk
from tracker.storage.files.toml_parsing import check_nesting

SHAPES = {"rules": "text", "creature": "rows", "party": "rows"}


class FaultyEntries(Refused):
    """A library file, with all of its mistakes."""

    def __init__(self, mistakes: list[str]) -> None:
        self.mistakes = mistakes
        super().__init__("\n".join(mistakes))


def name_key(name: str) -> str:
    """One spelling for a name, whatever its letter case, spacing or encoding of accents."""
    return " ".join(normalize("NFC", name.casefold()).split())


def members_of(party: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each member as a table: its name, and any fields that go on top of its own entry."""
    return [{"name": each} if isinstance(each, str) else each for each in party["members"]]


def read_file(path: Path) -> dict[str, Any]:
    return checked(disk.read_toml(path), path)


def checked(raw: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """The file's data, or a refusal that lists its mistakes."""
    check = Checker()
    data = check.read({key: value for key, value in raw.items() if value != []}, "", SHAPES)
    creatures = data.get("creature", [])
    if len(creatures) > limits.ROSTER:
        raise Refused(f"{path}: too large: a file holds at most {limits.ROSTER:,} creatures")
    for number, creature in enumerate(creatures, 1):
        _check_creature(check, creature, "creature", number)
    for number, party in enumerate(data.get("party", []), 1):
        _check_party(check, party, f"party[{number}]")
    if check.mistakes:
        raise FaultyEntries([f"{path}: {mistake}" for mistake in check.mistakes])
    return data


def _check_creature(check: Checker, creature: Mapping[str, Any], where: str, number: int) -> None:
    name = {key: value for key, value in creature.items() if key == "name"}
    check.read(name, f"{where}[{number}]", {"name": "text!"})
    try:
        check_nesting(creature, limits.FIELD_NESTING)
        read(Any, creature, "")
    except Refused as why:
        check.wrong(f"{where}[{quoted(creature.get('name', number))}]", why)


def _check_party(check: Checker, party: Mapping[str, Any], where: str) -> None:
    members = check.read(party, where, {"name": "text!", "members": "any!"}).get("members")
    where += ".members"
    if members is None:
        return
    if not isinstance(members, list) or not all(isinstance(m, str | dict) for m in members):
        check.wrong(where, f"expected a list of names, not {quoted(members)}")
    elif not members:
        check.wrong(where, "a party has at least one member")
    else:
        for number, member in enumerate(members_of(party), 1):
            _check_creature(check, member, where, number)


def heading(rules: str) -> str:
    """The first line of a new file."""
    return tomli_w.dumps({"rules": rules})


def entry_text(kind: str, entry: Mapping[str, Any]) -> str:
    """A creature or a party under a heading of its own, however short it is."""
    return f"\n[[{kind}]]" + tomli_w.dumps({kind: dict(entry)}).removeprefix(f"[{kind}]")
