"""The server of `share`, as a process of its own, so that no phone can hold up the GM's keys.

It reads lines of JSON from the tracker, and answers in the same way. It ends when they do.
"""

import asyncio
import json
import sys
from typing import Any

from tracker.errors import Refused
from tracker.web.address import Address
from tracker.web.board import Board, Status
from tracker.web.server import PageServer

_SECONDS_BETWEEN_REPORTS = 0.05  # However much the phones send.


def _send(**message: Any) -> None:
    print(json.dumps(message), flush=True)


async def _serve(address: Address) -> None:
    changed = asyncio.Event()
    server = PageServer(address, Board(takes_offers=True), changed.set)
    try:
        await server.start()
    except Refused as why:
        _send(failure=str(why))
        return
    _send(url=server.address.url)
    reports = asyncio.create_task(_report(server.board, changed))
    # A thread reads, since Windows cannot wait for a pipe in the loop.
    while line := await asyncio.to_thread(sys.stdin.buffer.readline):
        order = json.loads(line)
        if "free" in order:
            server.board.free(order["free"])
            server.tell_the_pages()
        else:
            server.show(order["fight"], order["asks"])
        changed.set()
    reports.cancel()
    server.stop()


async def _report(board: Board, changed: asyncio.Event) -> None:
    reported: Status | None = None
    while await changed.wait():
        changed.clear()
        if board.status != reported:
            reported = board.status
            _send(status=reported)
            await asyncio.sleep(_SECONDS_BETWEEN_REPORTS)


if __name__ == "__main__":
    asyncio.run(_serve(Address(*json.loads(sys.stdin.buffer.readline()))))
