"""`tracker check`: tell what kind of file this is, and report every mistake in it."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker import games
from tracker.commands import filing, roster
from tracker.commands.keymap import Keymap
from tracker.commands.session import Job, World, check_sheets, fresh
from tracker.errors import Refused
from tracker.files import disk, library, places, settings, store
from tracker.rules.steps import Pace
from tracker.text import counted

_SAVE = re.compile(r"^\s*(format\s*=|\[\[(log|combatants)\]\])", re.MULTILINE)
_TOML = re.compile(r"\A(\s*#.*\n|\s*\n)*\s*(\[\[?[a-z][\w.]*\]\]?\s*(#.*)?\n|[\w-]+\s*=)")


def check(world: World, name: str, rules: str | None) -> str:
    path = places.path_of(name)
    if not path.exists():
        known = name in world.packs.names()
        path = world.packs.path(name) if known else places.find_save(world.saves, name)
    data, text = disk.read_bytes(path), ""
    with suppress(Refused):
        text = disk.decode(data)
    if _SAVE.search(text):
        encounter, entries = store.read(path, data)
        check_sheets(world, encounter, f"{path}: ")
        held = counted(len(encounter.combatants), "combatant")
        return f"{path}: a sound save, with {held} and {counted(len(entries), 'entry', 'entries')}."
    if path.suffix.casefold() != ".toml" and not _TOML.match(text):
        game, found = filing.best_reading(world, path, rules, False)
        return f"{path}: a sound roster: {filing.report(found, f'for {game.pack.title}')}"
    table = disk.read_toml(path)
    if not table and path.name != settings.FILE:
        raise Refused(f"{path}: the file is empty")
    if path.name == settings.FILE or table.keys() <= settings.SHAPES.keys():
        return _settings(path)
    if table.keys() & {"creature", "party"}:
        return _library(world, path)
    bundled = path.stem in world.packs.bundled
    if bundled and path.parent == world.packs.folder:
        raise Refused(f"{path}: a bundled pack has this name: rename the file")
    pack = world.packs.read(path, _pack_name(world, path)).pack
    return (
        f"{path}: a sound pack, {pack.title}, with the actions {', '.join(pack.actions) or 'none'}."
    )


def _pack_name(world: World, path: Path) -> str:
    bundled = (name for name in world.packs.bundled if world.packs.path(name) == path.resolve())
    return next(bundled, f"{path.stem}.toml" if path.stem in world.packs.bundled else path.stem)


def _settings(path: Path) -> str:
    chosen = settings.load(path)
    mistakes = chosen.mistakes + [f"{path}: {each}" for each in Keymap(chosen.keys).mistakes]
    if mistakes:
        raise Refused("\n".join(mistakes))
    return f"{path}: sound settings."


def _library(world: World, path: Path) -> str:
    data = library.read_file(path)
    try:
        session = fresh(world, "check", data.get("rules", games.DEFAULT))
    except Refused as why:
        raise Refused(f"{path}: rules: {why}") from None
    mistakes = []
    creatures = data.get("creature", [])
    for creature in creatures:
        job = Job("add", partial(roster.bring_in, creatures=[creature]))
        if refusal := session.attempt(job, Pace.ALONE).refusal:
            mistakes.append(f"{path}: {creature['name']}: {refusal}")
    known = {creature["name"].casefold() for creature in creatures}
    for party in data.get("party", []):
        for member in party["members"]:
            if member.casefold() not in known and not session.library.get(member):
                mistakes.append(
                    f"{path}: {party['name']}: the member {member} is not in the library"
                )
    if mistakes:
        raise Refused("\n".join(mistakes))
    return f"{path}: a sound library file, with {counted(len(creatures), 'creature')}."
