"""Limits on connections, which hold before any request is read."""

import asyncio
import time
from collections.abc import Callable
from typing import cast

from tracker.web import limits


class Gate:
    """Counts the connections and the requests of each address, for as long as the server runs."""

    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        self._open: dict[asyncio.BaseTransport, _Connection] = {}  # The oldest first.
        self._allowances: dict[str, tuple[float, float]] = {}  # What is left, and as of when.

    def new_connection(self) -> asyncio.Protocol:
        return _Connection(self, self._new_handler())

    def admit(self, connection: "_Connection") -> bool:
        """Where all are taken, one that has not shown the secret makes room."""
        if rivals := self._rivals_of(connection):
            if (idle := next((each for each in rivals if not each.is_a_page), None)) is None:
                return False
            idle.hang_up()
        self._open[connection.transport] = connection
        return True

    def _rivals_of(self, connection: "_Connection") -> list["_Connection"]:
        """Those of which one must go before it can come in. Empty while there is room."""
        same_address = [each for each in self._open.values() if each.peer == connection.peer]
        if len(same_address) >= limits.CONNECTIONS_OF_ONE_ADDRESS:
            return same_address
        return list(self._open.values()) if len(self._open) >= limits.CONNECTIONS else []

    def forget(self, connection: "_Connection") -> None:
        self._open.pop(connection.transport, None)

    def keep_open(self, transport: asyncio.BaseTransport | None) -> None:
        """For a page that has shown the secret, and listens for updates."""
        if transport in self._open:
            self._open[transport].is_a_page = True

    def hang_up_on_all(self) -> None:
        for connection in list(self._open.values()):
            connection.hang_up()

    def allows_a_request(self, peer: str) -> bool:
        now = time.monotonic()
        left, then = self._allowances.pop(peer, (limits.REQUESTS_AT_ONCE, now))
        left = min(left + (now - then) * limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE)
        self._allowances[peer] = (left - 1 if left >= 1 else left), now
        if len(self._allowances) > limits.ADDRESSES_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return left >= 1


class _Connection(asyncio.Protocol):
    """Stands in front of aiohttp's handler of one connection, which serves one request."""

    def __init__(self, gate: Gate, handler: asyncio.Protocol) -> None:
        self._gate, self._handler = gate, handler
        self.is_a_page = False
        self._bytes = 0
        self._deadline: asyncio.TimerHandle | None = None  # None unless it was admitted.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        if not self._gate.admit(self):
            self.transport.abort()
            return
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(limits.SECONDS_FOR_A_REQUEST, self._time_is_up)
        self._handler.connection_made(transport)

    def _time_is_up(self) -> None:
        if not self.is_a_page:
            self.hang_up()

    def hang_up(self) -> None:
        self._gate.forget(self)
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._bytes += len(data)
        if self._bytes > limits.REQUEST_BYTES:
            self.hang_up()
        else:
            self._handler.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._gate.forget(self)
            self._handler.connection_lost(exc)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
