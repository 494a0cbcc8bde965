"""`tracker check`: tell what kind of file this is, and report every mistake in it."""

import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tracker import games
from tracker.commands.keys.keymap import Keymap
from tracker.commands.library import fields as library_fields
from tracker.commands.roster import imports
from tracker.commands.scope import Environment
from tracker.errors import Refused, quoted
from tracker.model import names
from tracker.packs.reading import load
from tracker.packs.reading.checker import Checker
from tracker.session.session import Session
from tracker.storage import places, settings
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.library import schema as library
from tracker.storage.migrations.own_names import renamed_creature
from tracker.storage.saves import copies
from tracker.storage.saves_folder import campaigns
from tracker.text import counted, listed

_HEADING = re.compile(r"^[ \t]*+\[", re.MULTILINE)
_FORMAT = re.compile(r"^[ \t]*+format[ \t]*+=", re.MULTILINE)
_SAVE_TABLE = re.compile(r"^[ \t]*+\[\[(log|combatants)\]\]", re.MULTILINE)
# After any comments, a table's heading or a key. `sep=` is the first line of some CSV files.
_STARTS_AS_TOML = re.compile(
    r"(?:\s++|#.*+)*+(\[\[?[a-z][\w.]*+\]\]?[ \t]*+(#.*+)?\n|(?!sep=)[\w-]++[ \t]*+=)"
)
_LIBRARY_KEYS = {*library.SHAPES, "creatures", "parties"}


def check(environment: Environment, name: str, rules: str | None) -> str:
    """What to say of a sound file. One with mistakes is refused, with all of them."""
    path, text = _find(environment, name), ""
    data = b"" if os.path.isdir(path) else disk.read_bytes(path)
    with suppress(Refused):
        text = decode(data)
    top = _HEADING.split(text, maxsplit=1)[0]
    if _FORMAT.search(top) or _SAVE_TABLE.search(text) or _has_copies(path):
        return _check_save(environment, path)
    if path.suffix.casefold() != ".toml" and not _STARTS_AS_TOML.match(text):
        game, found = imports.best_reading(environment, path, rules, imports.Options())
        return f"{path}: a sound roster: {imports.report(found, f'for {game.pack.title}')}"
    _refuse_if_never_read(environment, path)
    keys = disk.read_toml(path).keys()
    of_pack = keys & load.SHAPES.keys()
    if path.name == settings.FILE or (keys & settings.SHAPES.keys() and not of_pack):
        return _check_settings(path)
    if not keys:
        raise Refused(f"{path}: the file is empty")
    if keys & {"creature", "party"} or (keys & _LIBRARY_KEYS and not of_pack):
        return _check_library(environment, path, rules)
    return _check_pack(environment, path)


def _find(environment: Environment, name: str) -> Path:
    path = places.path_of(name)
    if name in environment.packs.names() and not os.path.isfile(path):
        return environment.packs.path(name)
    if not os.path.exists(path):
        with suppress(Refused):
            return places.find_save(environment.saves, name)
    return path


def _refuse_if_never_read(environment: Environment, path: Path) -> None:
    """A file that lies where the tracker looks, under a name that it passes over."""
    path, home = Path(os.path.abspath(path)), Path(os.path.abspath(environment.home))
    shelves = (home, *campaigns.folders(environment.saves))
    libraries = [shelf / campaigns.LIBRARY for shelf in shelves]
    if path.is_relative_to(home / "packs") and path.parent != home / "packs":
        raise Refused(f"{path}: the tracker does not read it here: move it to {home / 'packs'}")
    is_looked_for = any(map(path.is_relative_to, (home / "packs", *libraries)))
    if is_looked_for and path not in disk.toml_files(path.parent):
        why = "a name must end in .toml, and not begin with a full stop"
        raise Refused(f"{path}: the tracker does not read it: {why}")
    is_like_settings = path.parent == home and path.name.casefold().startswith("settings.")
    if is_like_settings and not (home / settings.FILE).exists():
        raise Refused(f"{path}: the tracker does not read it: name it {settings.FILE}")


def _has_copies(path: Path) -> bool:
    """A save that is too damaged to look like one still has its earlier copies."""
    return os.path.exists(copies.beside(path, 1))


def _check_save(environment: Environment, path: Path) -> str:
    session = Session.read(environment, path)
    try:
        entries = counted(sum(1 for _ in session.log), "entry", "entries")
    except Refused as why:
        raise Refused(f"{path}: {why}") from None
    if twins := names.twins(session.encounter):
        raise Refused(f"{path}: combatants: several are called {listed(twins)}: rename all but one")
    held = counted(len(session.encounter.combatants), "combatant")
    verdict = f"{path}: a sound save, with {held} and {entries}. {session.notice}".strip()
    return "\n".join([verdict, *(each for each in session.misfits() if each not in verdict)])


def _check_pack(environment: Environment, path: Path) -> str:
    pack = environment.packs.read(path).pack
    if pack.doubts:
        raise Refused("\n".join(f"{path}: {doubt}" for doubt in pack.doubts))
    actions = f"the actions {', '.join(pack.actions)}" if pack.actions else "no actions"
    return " ".join([f"{path}: a sound pack, {pack.title}, with {actions}.", *pack.remarks])


def _check_settings(path: Path) -> str:
    chosen = settings.load(path)
    mistakes = chosen.mistakes + [f"{path}: {each}" for each in Keymap(chosen.keys).mistakes]
    from tracker.tui import themes  # Only this check needs Textual.

    _, of_themes = themes.own(chosen)
    mistakes += [f"{path}: {each}" for each in of_themes]
    if mistakes:
        raise Refused("\n".join(mistakes))
    return f"{path}: sound settings."


def _check_library(environment: Environment, path: Path, rules: str | None) -> str:
    data = library.read_file(path)
    try:
        session = Session.new(environment, "check", rules or data.get("rules", games.DEFAULT))
    except Refused as why:
        raise Refused(f"{path}: rules: {why}") from None
    check = Checker()
    creatures = [renamed_creature(each, session.game.pack) for each in data.get("creature", [])]
    for creature in creatures:
        try:
            library_fields.check_entry(session.scope, creature)
        except Refused as why:
            check.wrong(f"creature[{quoted(creature['name'])}]", why)
    entries = Counter(library.name_key(e["name"]) for e in [*creatures, *data.get("party", [])])
    for name in (name for name, count in entries.items() if count > 1):
        check.wrong(quoted(name), "several entries have this name, and only the last one counts")
    others = (item.name for item in session.library.items.values() if item.members is None)
    known = dict.fromkeys(map(str.casefold, [*(each["name"] for each in creatures), *others]))
    for party in data.get("party", []):
        where = f"party[{quoted(party['name'])}]"
        for member in library.members_of(party):
            check.among(member["name"].casefold(), where, "member", known)
            try:
                library_fields.check_entry(session.scope, member)
            except Refused as why:
                check.wrong(f"{where}.members[{quoted(member['name'])}]", why)
    if check.mistakes:
        raise Refused("\n".join(f"{path}: {mistake}" for mistake in check.mistakes))
    return f"{path}: a sound library file, with {counted(len(creatures), 'creature')}."
