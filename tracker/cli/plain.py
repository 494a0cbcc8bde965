"""The commands that print, and need no screen."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve
from rich.cells import cell_len

from tracker import limits
from tracker.cli import checking
from tracker.commands import demos, describe, filing, lines, scene
from tracker.commands.call import Done
from tracker.commands.session import Session, World, check_sheets
from tracker.commands.words import quote
from tracker.errors import Refused, shown
from tracker.files import disk, export, listing, pack_copy, places, store
from tracker.files.library import Library
from tracker.rules.steps import Pace
from tracker.text import figure, one_line


def say(*texts: str) -> None:
    for text in texts:
        print(one_line(text))


def columns(rows: Iterable[Sequence[str]]) -> None:
    table = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = zip(row, widths, strict=True)
        print("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in cells).rstrip())


def _read(world: World, name: str) -> Session:
    path = places.find_save(world.saves, name)
    encounter, entries = store.read(path)
    check_sheets(world, encounter, f"{path}: ")
    return _noticed(Session(world, encounter, entries))


def _noticed(session: Session) -> Session:
    if session.notice:
        print(f"tracker: {one_line(session.notice)}", file=sys.stderr)
    return session


def list_saves(world: World) -> None:
    saves = listing.saves(world.home, world.saves)
    columns(
        (str(s.path), s.title, s.rules or "unreadable", f"round {s.round}", s.party) for s in saves
    )
    if not saves:
        say("No saved encounters yet. Try `tracker demo`, or `tracker new SAVE`.")


def _run_lines(world: World, name: str, script: list[str], rolls: list[str]) -> None:
    """Stop at the first bad line. Nothing is printed until it is on disk."""
    session = _noticed(Session.open(world, places.find_save(world.saves, name)))
    said: list[str] = []
    try:
        for number, line in enumerate(script, 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            session.batch = True
            try:
                done = _run_line(session, line, rolls)
            except Refused as why:
                raise Refused(f"line {number}, {shown(line.strip())}: {why}") from None
            said.append(done.message)
            if done.session:
                session, old = done.session, session
                _flush(old, said)
    finally:
        _flush(session, said)


def _run_line(session: Session, line: str, rolls: list[str]) -> Done:
    job = lines.begin(session, line)
    if isinstance(job, Done):
        return job
    if job.draft.typed:
        return lines.finish(session, job, session.attempt(job, Pace.ALONE))
    play = session.attempt(job, Pace.ALONE, evolve(job.draft, typed=tuple(rolls)))
    rolls[:], play.unused = play.unused, []
    return lines.finish(session, job, play)


def _flush(session: Session, said: list[str]) -> None:
    if said:
        session.save()
    session.close()
    if said and session.store and session.store.problem:
        said.clear()
        raise Refused(f"{session.store.path}: not saved: {session.store.problem}")
    say(*said)
    said.clear()


def do(world: World, args: Namespace) -> None:
    script: list[str] = []
    for line in args.lines:
        if line != "-":
            script.append(line)
            continue
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Refused(f"standard input is too large: {disk.TOO_LARGE}")
        script += disk.decode(data).split("\n")
    _run_lines(world, args.save, script, args.rolls.split(",") if args.rolls else [])


def show(world: World, args: Namespace) -> None:
    session = _read(world, args.save)
    encounter, game = session.encounter, session.game
    if args.json:
        print(export.as_json(describe.encounter_data(encounter, game, session.log)))
        return
    pinned = ", ".join(scene.pinned(encounter, game.pack).values())
    heading = (encounter.title, game.pack.title, describe.stage(encounter), pinned)
    say(" · ".join(filter(None, heading)))
    columns(
        (
            "▶" if encounter.acting and who.shares_turn(encounter.acting) else " ",
            "–" if who.initiative is None else figure(who.initiative),
            who.name,
            describe.row_summary(game, who),
            ", ".join(
                [describe.condition_tag(encounter, held) for held in who.conditions]
                + ["down"] * game.down(who)
                + ["hidden"] * who.hidden
            ),
        )
        for who in encounter.combatants
    )
    say(*(f"  {fuse.name}: goes off at the end of round {fuse.round}" for fuse in encounter.fuses))
    latest = [session.log[index] for index in range(len(session.log))[-10:]]
    say(*[""] * bool(latest), *(f"{e.round} {'(undone) ' * e.undone}{e.text}" for e in latest))


def resolve(world: World, args: Namespace) -> None:
    pairs = [("rolls", args.rolls)] if args.rolls else []
    for word in args.keys:
        key, equals, value = one_line(word).partition("=")
        if not (key and equals):
            raise Refused(f"expected KEY=VALUE, not {shown(word)}")
        pairs.append((key, value))
    entry = demos.resolve(world, args.action, pairs)
    if args.json:
        print(export.as_json(describe.resolution_data(entry)))
    else:
        columns(describe.resolution(entry))
        say("", entry.text)


def bring(world: World, args: Namespace) -> None:
    if args.library == bool(args.save):
        raise Refused("give either SAVE or --library, as in: tracker import SAVE FILE")
    if args.save:
        line = f"import {quote(args.file)}{' init=result' * args.init_is_result}"
        session = Session.open(world, places.find_save(world.saves, args.save))
        session.batch, said = True, []
        try:
            said.append(lines.run(session, line).message)
        finally:
            _flush(session, said)
        return
    path = places.path_of(args.file)
    game, found = filing.best_reading(world, path, args.rules, args.init_is_result)
    say(filing.into_library(Library(world.home, game.pack), found, path))


def write_out(world: World, args: Namespace) -> None:
    session = _read(world, args.save)
    print(export.export(session.encounter, session.log, args.format, args.players), end="")


def copy(world: World, args: Namespace) -> None:
    new = filing.as_prepared(_read(world, args.save), args.new)
    new.close()
    say(f"Made {new.store and new.store.path}")


def restore(world: World, args: Namespace) -> None:
    path = places.find_save(world.saves, args.save)
    aside = store.Store(path).restore()
    say(f"{path} is the last good copy again. What was there is kept as {aside}")


def rules(world: World, args: Namespace) -> None:
    packs = world.packs
    match args.words:
        case []:
            columns(_pack_row(world, name) for name in packs.names())
            say("", f"House packs go in {packs.folder}; `tracker rules copy PACK` starts one.")
        case ["copy", parent, *name] if len(name) < 2:
            path = pack_copy.start(packs, parent, name[0] if name else None)
            say(str(path), f"Edit that file, then play it with --rules {path.stem}")
        case [name] if name != "copy":
            say(*(line.removeprefix("# ") for line in describe.rulebook(packs.game(name).pack)))
        case _:
            raise Refused("expected: tracker rules [PACK], or tracker rules copy PACK [NAME]")


def _pack_row(world: World, name: str) -> tuple[str, str, str]:
    try:
        pack = world.packs.game(name).pack
    except Refused:
        return name, "broken", f"see: tracker check {world.packs.path(name)}"
    return name, pack.title, ", ".join(pack.actions)


def check(world: World, args: Namespace) -> None:
    say(checking.check(world, args.file, args.rules))


COMMANDS: dict[str, Callable[[World, Namespace], None]] = {
    "do": do,
    "show": show,
    "resolve": resolve,
    "import": bring,
    "export": write_out,
    "copy": copy,
    "restore": restore,
    "rules": rules,
    "check": check,
}
