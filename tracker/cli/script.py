"""The commands that change a save without the screen: `do` and `import`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from tracker import limits
from tracker.cli.output import say, warn
from tracker.commands.roster import imports
from tracker.commands.scope import Environment
from tracker.errors import Refused, quoted
from tracker.model.request import Request
from tracker.session.session import Session
from tracker.storage import places
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.library.index import Library


@contextmanager
def _editing(environment: Environment, name: str) -> Iterator[tuple[Session, list[str]]]:
    """A session, and a list for its messages. They are printed at the end, once it is saved."""
    session = Session.open(environment, places.find_save(environment.saves, name))
    session.defers_saving = True
    warn(session.notice)
    said: list[str] = []
    try:
        yield session, said
    finally:
        if said:
            session.save()
        session.close()
        if said and session.store and session.store.problem:
            raise Refused(f"{session.path}: not saved: {session.store.problem}")
        say(*said)
        warn(session.store.notice if session.store else "", *session.library.mistakes)


def do(environment: Environment, args: Namespace) -> None:
    """It stops at the first bad line, and keeps those before it."""
    script = [line for x in args.lines for line in (_standard_input() if x == "-" else [x])]
    rolls = list(filter(str.strip, (args.rolls or "").split(",")))
    with _editing(environment, args.save) as (session, said):
        for number, line in enumerate(script, 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            try:
                said.append(session.submit(session.read_line(line), spare_rolls=rolls).message)
            except Refused as why:
                raise Refused(f"line {number}, {quoted(line.strip())}: {why}") from None
    if rolls:
        warn(f"not needed: the rolls {', '.join(rolls)}")


def _standard_input() -> list[str]:
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"standard input is too large: {disk.TOO_LARGE}")
    try:
        return decode(data).split("\n")
    except Refused as why:
        raise Refused(f"standard input: {why}") from None


def import_file(environment: Environment, args: Namespace) -> None:
    if args.library == bool(args.save):
        raise Refused("give either SAVE or --library, as in: tracker import SAVE FILE")
    if args.save and args.rules:
        raise Refused("--rules goes with --library: a save has its own game")
    if args.save:
        arguments = {
            "file": args.file,
            "init": "result" if args.init_is_result else "bonus",
            "bad": "skip" if args.skip_bad else "refuse",
        }
        with _editing(environment, args.save) as (session, said):
            said += session.do(Request("import", arguments)).split("\n")
    else:
        path = places.path_of(args.file)
        options = imports.Options(args.init_is_result, args.skip_bad)
        game, roster = imports.best_reading(environment, path, args.rules, options)
        library = Library(environment.home, game.pack)
        say(*imports.into_library(library, roster, path.stem).split("\n"))
