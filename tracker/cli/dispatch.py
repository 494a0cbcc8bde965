"""From parsed arguments to the command that they name."""

import gc
import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from tracker import games
from tracker.cli.output import say, warn
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage import places, settings
from tracker.storage.saves import store
from tracker.storage.saves_folder import campaigns
from tracker.storage.settings import Settings

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_MAY_RUN_LONG = ("do", "simulate", "resolve", "import", "check")


def run(args: Namespace) -> int:
    home = places.home()
    chosen = settings.load(home / settings.FILE)
    saves = places.saves_folder(getattr(args, "saves", None), chosen.saves)
    environment = Environment(home, saves, Random(getattr(args, "seed", None)))
    if args.command == "new" and args.no_open:
        warn(*chosen.mistakes)
        _new(environment, args).close()
        say(f"Made {_new_path(environment, args)}")
    elif args.command == "watch" and args.web:
        from tracker.cli import web_watch

        path = _readable_save(environment, args)
        warn(*chosen.mistakes)
        return web_watch.serve(environment, chosen, path, args)
    elif args.command in (None, "open", "demo", "new", "watch"):
        return _screen(environment, chosen, args)
    else:
        from tracker.cli import subcommands

        if args.command in _MAY_RUN_LONG:  # Reading a log makes many objects, and no garbage.
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            gc.enable()
        if args.command != "check":  # It may be about to report the same mistakes.
            warn(*chosen.mistakes)
        subcommands.SUBCOMMANDS[args.command](environment, args)
    return 0


def _new_path(environment: Environment, args: Namespace) -> Path:
    saves = environment.saves
    folder = saves if args.campaign is None else campaigns.folder_named(saves, args.campaign)
    return places.new_save(folder, args.save)


def _new(environment: Environment, args: Namespace) -> Session:
    path, title = _new_path(environment, args), places.title_of(args.save)
    return Session.new(environment, title, args.rules or games.DEFAULT).save_as(path)


def _find_save(environment: Environment, args: Namespace) -> Path:
    try:
        return places.find_save(environment.saves, args.save)
    except Refused as why:
        if not args.likely_command:
            raise
        raise Refused(f"{why} (or did you mean `tracker {args.likely_command}`?)") from None


def _readable_save(environment: Environment, args: Namespace) -> Path:
    """A damaged save is refused before anything starts to watch it."""
    path = _find_save(environment, args)
    store.read(path)
    return path


def _screen(environment: Environment, chosen: Settings, args: Namespace) -> int:
    # What is wrong with the arguments or the save is said first, even with no terminal.
    session = path = None
    if args.command == "open":
        session = Session.open(environment, _find_save(environment, args))
    elif args.command == "demo":
        session = demos.demo(environment, args.pack or games.DEFAULT)
    elif args.command == "new":
        session = _new(environment, args)
    elif args.command == "watch":
        if args.host or args.port is not None or args.new_address:
            raise Refused("--host, --port and --new-address go with --web")
        path = _readable_save(environment, args)
    try:
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            return _without_terminal(environment, args)
        if session and not session.store:
            demos.saved(session)
        from tracker.tui import launch

        if path:
            return launch.watch(environment, chosen, path)
        return launch.play(environment, chosen, session, args.command == "demo")
    finally:
        if session:
            session.close()


def _without_terminal(environment: Environment, args: Namespace) -> int:
    if args.command == "new":
        say(f"Made {_new_path(environment, args)}")
    elif args.command is None:
        from tracker.cli import subcommands

        subcommands.list_saves(environment)
    else:
        raise Refused("the screen needs a terminal; `tracker do` and `tracker show` work without")
    return 0
