"""`tracker watch SAVE --web`."""

import asyncio
import gc
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from tracker.cli.output import say, write
from tracker.commands.scope import Environment
from tracker.session.following import Follower
from tracker.storage.settings import Settings
from tracker.web import address, qr, watching

_SECRET_FILE = "watch-secret"
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


def serve(environment: Environment, settings: Settings, path: Path, args: Namespace) -> int:
    """It has a port and a secret of its own, so that it can run beside `share`."""
    gc.enable()
    port = settings.share_port and settings.share_port + 1 if args.port is None else args.port
    secret = address.secret_in(environment.home / _SECRET_FILE, afresh=args.new_address)
    where = address.chosen(args.host or address.if_at_hand(settings.share_host), port, secret)
    with suppress(KeyboardInterrupt):
        asyncio.run(watching.serve(Follower(environment, path), where, _announce))
    return 0


def _announce(url: str) -> None:
    say(url)
    if sys.stdout.isatty():
        write("".join(f"{_BLACK_ON_WHITE}{line}{_PLAIN}\n" for line in qr.lines(url)))
    say("The page is read-only, and not encrypted. Ctrl+C ends it.")
