"""`tracker watch SAVE --web`: the page, read-only, from a save."""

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
from tracker.web import address, qr
from tracker.web.board import Board
from tracker.web.server import PageServer

_SECONDS_BETWEEN_LOOKS = 0.03
_SECRET_FILE = "watch-secret"
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


def serve(environment: Environment, settings: Settings, path: Path, args: Namespace) -> int:
    """It has a port and a secret of its own, so that it can run beside `share`."""
    gc.enable()
    port = args.port
    if port is None:
        port = settings.share_port + 1 if settings.share_port else 0  # 0 is any that is free.
    secret = address.secret_in(environment.home / _SECRET_FILE, afresh=args.new_address)
    where = address.chosen(args.host or address.if_at_hand(settings.share_host), port, secret)
    with suppress(KeyboardInterrupt):
        asyncio.run(_follow(Follower(environment, path), where))
    return 0


async def _follow(follower: Follower, where: address.Address) -> None:
    """Until it is interrupted."""
    server = PageServer(where, Board(takes_offers=False), on_change=lambda: None)
    server.show(follower.view.for_the_page(), asks=[])
    await server.start()
    try:
        _announce(server.address.url)
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if follower.read_again():
                server.show(follower.view.for_the_page(), asks=[])
    finally:
        server.stop()


def _announce(url: str) -> None:
    say(url)
    if sys.stdout.isatty():
        write("".join(f"{_BLACK_ON_WHITE}{line}{_PLAIN}\n" for line in qr.lines(url)))
    say("The page is read-only, and not encrypted. Ctrl+C ends it.")
