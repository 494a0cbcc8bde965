"""`tracker watch --web`: the page, read-only, from a save."""

import asyncio
from collections.abc import Callable

from tracker.session.following import Follower
from tracker.web import page_data
from tracker.web.address import Address
from tracker.web.board import Board
from tracker.web.server import PageServer

_SECONDS_BETWEEN_LOOKS = 0.03


async def serve(follower: Follower, address: Address, announce: Callable[[str], None]) -> None:
    """Until it is interrupted. `announce` is given the page's address once that answers."""
    server = PageServer(address, Board(takes_offers=False), on_change=lambda: None)
    server.show(page_data.of_view(follower.view), asks=[])
    await server.start()
    try:
        announce(server.address.url)
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if follower.read_again():
                server.show(page_data.of_view(follower.view), asks=[])
    finally:
        server.stop()
