"""Commands that reach other files: the library, imports, exports, packs and further saves."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from tracker.commands import roster, turn_order
from tracker.commands.call import Call, Done
from tracker.commands.session import Job, Session, World, check_sheets
from tracker.commands.words import everyone
from tracker.errors import Refused
from tracker.fight import changes, log, names
from tracker.fight.model import FOES, Combatant, Encounter
from tracker.files import disk, export, places
from tracker.files.library import Library
from tracker.files.store import read
from tracker.games import DEFAULT
from tracker.rules.game import Game
from tracker.rules.play import Play
from tracker.text import counted, listed, read_choice, read_flag, read_name

if TYPE_CHECKING:
    from tracker.files.importing import Roster


def _creature(game: Game, who: Combatant, name: str) -> dict[str, Any]:
    own = {"side": who.side if who.side != FOES else "", "notes": who.notes}
    return {"name": name, **{key: value for key, value in own.items() if value}, **game.rested(who)}


def keep(call: Call) -> Done:
    session, called = call.session, call.args.keys.get("as")
    chosen = everyone(session.encounter, call.args.words)
    kept = {who.name if who.in_party else names.split_number(who.name)[0]: who for who in chosen}
    if called and len(kept) == 1:
        kept = {read_name(called): chosen[0]}
    for name, who in kept.items():
        path = session.library.keep(_creature(session.game, who, name))
    said = f"Kept {listed(list(kept))} in the library"
    if called and len(kept) > 1:
        if read_name(called).casefold() in map(str.casefold, kept):
            raise Refused(f"{said}, but a party needs a name of its own")
        session.library.keep({"name": read_name(called), "members": list(kept)})
        said += f", as the party {called}"
    return Done(f"{said} ({path.parent}).")


def _take_progress_back(session: Session) -> str:
    updated = []
    for who in session.encounter.party:
        item, now = session.library.get(who.name), _creature(session.game, who, who.name)
        if item and item.path and item.members is None and item.data != now:
            session.library.keep(now)
            updated.append(who.name)
    return f"The library is up to date with {listed(updated)}." if updated else ""


def end(call: Call) -> Job:
    return Job(
        call.name,
        lambda play: turn_order.end(play, call),
        afterwards=lambda: _take_progress_back(call.session),
    )


def _elsewhere(session: Session, encounter: Encounter, name: str) -> Session:
    """A new save with an empty log: under `name`, or else beside this one."""
    if session.store and session.store.problem:
        raise Refused("this fight is not saved, and would be lost: use saveas first")
    world, here = session.world, session.store.path if session.store else None
    if name:
        path, title = places.new_save(world.saves, name), places.title_of(name)
    else:
        stem, number = names.split_number(encounter.title)
        title = f"{stem} {(number or 1) + 1}"
        path = disk.unused(here.parent if here else world.saves, disk.file_stem(title))
    return Session(world, evolve(encounter, title=title)).keep_as(path)


def again(call: Call) -> Done:
    old = call.session.encounter
    if not old.party:
        raise Refused("nobody is on the party's side: set NAME side=party")
    party = (
        Combatant(
            *(number, who.name, who.side),
            tie=number,
            notes=who.notes,
            hidden=who.hidden,
            sheet=who.sheet,
            conditions=tuple(c._replace(at=None) for c in who.conditions if c.ends is None),
        )
        for number, who in enumerate(old.party, 1)
    )
    start = Encounter(old.title, old.rules, old.base, next_id=len(old.party) + 1, stacks=old.stacks)
    progress = _take_progress_back(call.session)
    new = _elsewhere(call.session, start.put(*party), call.args.text)
    who = listed([member.name for member in old.party])
    return Done(f"A new fight for {who}: {new.store and new.store.path}. {progress}".strip(), new)


def as_prepared(session: Session, name: str) -> Session:
    """A copy of the encounter as it stood before its first round."""
    encounter = session.encounter
    for _, entry in log.latest_first(session.log):
        if not encounter.round and not encounter.over:
            break
        if not entry.undone:
            encounter = changes.apply(encounter, entry.changes, backwards=True)
    return _elsewhere(session, encounter, name)


def copy(call: Call) -> Done:
    new = as_prepared(call.session, call.args.text)
    return Done(f"A copy, as it was before round 1: {new.store and new.store.path}.", new)


def save_as(call: Call) -> Done:
    session = call.session
    path = places.new_save(session.world.saves, call.args.text)
    if session.batch:
        session.save()
    session.keep_as(path)
    return Done(f"Saving to {path} from now on.")


def reload(call: Call) -> Done:
    session, store = call.session, call.session.store
    if store is None or not store.changed_outside:
        raise Refused("the file has not changed from outside")
    check_sheets(session.world, read(store.path)[0], f"{store.path}: ")
    aside = store.set_aside(session.encounter, session.log, "before-reload")
    encounter, session.log = store.reread()
    session.become(encounter, save=False)
    return Done(f"Read the file afresh. What was on screen is kept as {aside.name}.")


def rules(play: Play, call: Call) -> None:
    packs = call.session.world.packs
    pack = packs.game(read_choice("pack", call.args.text, packs.names()), afresh=True).pack
    old = play.game.pack.base

    def refitted(sheet: Mapping[str, Any]) -> dict[str, Any]:
        # What means something else in the new game stays, under the old game's name.
        own = {key.removeprefix(f"{pack.base}:"): value for key, value in sheet.items()}
        clashes = {key for key in own if key in pack.sheet and not pack.sheet[key].fits(own[key])}
        kept = {f"{old}:{k}": v for k, v in sheet.items() if f"{pack.base}:{k}" in sheet}
        return kept | {f"{old}:{key}" if key in clashes else key: v for key, v in own.items()}

    refit = (evolve(who, sheet=refitted(who.sheet)) for who in play.encounter.combatants)
    play.encounter = play.encounter.put(*refit)
    play.update(rules=pack.name, base="" if pack.base == pack.name else pack.base)
    play.confide(f"The rules are now {pack.title}.")


def read_roster(path: Path, game: Game, library: Library, init_is_result: bool) -> "Roster":
    from tracker.files import importing  # Most evenings import nothing.

    def known(name: str) -> Mapping[str, Any] | None:
        item = library.get(name)
        return item.data if item and item.members is None else None

    return importing.read_roster(path, list(game.pack.sheet.values()), known, init_is_result)


def best_reading(
    world: World, path: Path, rules: str | None, init_is_result: bool
) -> tuple[Game, "Roster"]:
    """As `rules`, or else as the game whose sheet the file fills best."""

    def reading(name: str) -> tuple[Game, "Roster"]:
        game = world.packs.game(name)
        return game, read_roster(path, game, Library(world.home, game.pack), init_is_result)

    # The default game's sheet asks the least, so what it refuses is the file's own fault.
    readings = [reading(rules or DEFAULT)]
    for name in () if rules or readings[0][1].matched > 3 else world.packs.bundled:
        with suppress(Refused):
            readings.append(reading(name))
    return max(readings, key=lambda each: each[1].matched)


def report(found: "Roster", where: str) -> str:
    called = listed([creature["name"] for creature in found.creatures])
    came = f"{counted(len(found.creatures), 'creature')} from {found.format} {where}: {called}."
    return " ".join([came, *(f"{note.rstrip('.')}." for note in found.notes)])


def into_library(library: Library, found: "Roster", source: Path) -> str:
    passing = ("count", "initiative")
    creatures = [{k: v for k, v in each.items() if k not in passing} for each in found.creatures]
    twins = len(creatures) - len({each["name"].casefold() for each in creatures})
    path = library.add_all(source.stem, creatures)
    note = f" {twins} repeat a name; the last of each name is the one found." if twins else ""
    return report(found, f"into the {library.pack.title} library ({path})") + note


def bring(call: Call) -> Job | Done:
    session, keys = call.session, call.args.keys
    if not call.args.words:
        raise Refused("name the file, as in: import party.csv")
    path = places.path_of(call.args.text)
    as_result = read_choice("init", keys.get("init", "bonus"), ("bonus", "result")) == "result"
    found = read_roster(path, session.game, session.library, as_result)
    if read_choice("to", keys.get("to", "fight"), ("fight", "library")) == "library":
        return Done(into_library(session.library, found, path))

    def procedure(play: Play) -> None:
        play.confide(f"Imported {report(found, f'in {path.name}')}")
        roster.bring_in(play, found.creatures)

    return Job(call.name, procedure)


def write_out(call: Call) -> Done:
    session, keys = call.session, call.args.keys
    if not call.args.words:
        raise Refused("name the file, as in: export notes.md")
    path = places.path_of(call.args.text)
    form = keys.get("format") or path.suffix[1:].casefold() or "md"
    form = read_choice("format", form, export.FORMATS)
    with suppress(ValueError):
        if os.path.lexists(path):
            raise Refused(f"{path} exists already: choose another name")
    players = read_flag(keys.get("players", "no"))
    text = export.export(session.encounter, session.log, form, players)
    # Spreadsheets read a file as UTF-8 only if it opens with a BOM.
    disk.write_text(path, "\ufeff" * (form == "csv") + text)
    return Done(f"The log is in {path}.")


def undo(call: Call) -> Done:
    return Done(f"Undone: {call.session.undo().text}")


def redo(call: Call) -> Done:
    return Done(f"Redone: {call.session.redo().text}")
