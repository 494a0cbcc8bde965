"""The page over HTTP: its files, a stream of updates, and the two things that a phone may send."""

import asyncio
import errno
import json
import logging
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path

from aiohttp import web

from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.web import limits
from tracker.web.address import SECRET, Address
from tracker.web.board import Board, Data, Stale
from tracker.web.gate import Gate

_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    **{
        f"{name}.js": (f"{name}.js", "text/javascript")
        for name in ("page", "dom", "link", "map", "order", "own")
    },
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "tracker",
}
_OLD_ADDRESS = "This address is no longer in use. Scan the GM's code again."
_TOKEN = re.compile(r"[0-9a-f]{32}")
_SECONDS_BETWEEN_BEATS = 5  # The page takes a longer silence for a dead connection.
_IN_USE = (errno.EADDRINUSE, 10048)  # The latter is Windows' number.


class PageServer:
    """It serves from `start` to `stop`. It calls `on_change` when a phone changes the board."""

    def __init__(self, address: Address, board: Board, on_change: Callable[[], None]) -> None:
        self.address, self.board, self._on_change = address, board, on_change
        folder = Path(__file__).with_name("page")
        self._files = {
            name: ((folder / file).read_bytes(), kind) for name, (file, kind) in _FILES.items()
        }
        self._fight = b"{}"  # As JSON, made once for all the pages.
        self._wakers: set[asyncio.Event] = set()  # One for each page that is open.
        self._hosts: set[str] = set()

    async def start(self) -> None:
        """Afterwards `address` has the port, also where that was left to the system."""
        silent = logging.Logger("page", level=logging.CRITICAL + 1)
        handlers = web.Server(self._answer, access_log=None, logger=silent, auto_decompress=False)
        self._gate = Gate(handlers)
        listener = _listen(self.address)
        self.address = self.address._replace(port=listener.getsockname()[1])
        self._hosts = self.address.host_headers
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(self._gate.new_connection, sock=listener)

    def stop(self) -> None:
        self._listener.close()
        self._gate.hang_up_on_all()

    def show(self, fight: Data, asks: list[Data]) -> None:
        self.board.show(fight, asks)
        self._fight = json.dumps(fight).encode()
        self.tell_the_pages()

    def tell_the_pages(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        secret, slash, name = request.raw_path.partition("?")[0].removeprefix("/").partition("/")
        knows_the_secret = compare_digest(
            secret.encode(errors="replace"), self.address.secret.encode()
        )
        is_allowed = self._gate.allows_a_request(request.remote or "")
        if request.headers.get("Host") not in self._hosts:
            return _response(404)
        if not knows_the_secret:
            return _response(404, _OLD_ADDRESS if SECRET.fullmatch(secret) and not name else "")
        if not is_allowed:
            return _response(429, "too many requests: wait a moment")
        if request.method == "POST" and name in ("seat", "offer") and self.board.takes_offers:
            return await self._answer_post(request, name)
        if request.method != "GET":
            return _response(405)
        return await self._answer_get(request, name) if slash else _to_the_folder(secret)

    async def _answer_get(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        if name == "events":
            return await self._stream(request)
        if name not in self._files:
            return _response(404)
        body, kind = self._files[name]
        return _response(200, body, kind)

    async def _answer_post(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        own_origin = f"http://{request.headers['Host']}"
        if request.headers.get("Origin", own_origin) != own_origin:
            return _response(403)
        if request.content_type != "application/json":
            return _response(415)
        if not request.content_length or request.content_length > limits.BODY_BYTES:
            return _response(413)
        try:
            sent = _fields_of(await request.read())
            if name == "seat":
                self.board.sit(sent["token"], sent.get("name", ""))
            else:
                self.board.offer(sent["token"], sent.get("ask", ""), sent.get("value", ""))
        except Refused as why:
            return _response(409 if isinstance(why, Stale) else 400, str(why))
        self.tell_the_pages()
        self._on_change()
        return _response(204)

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        if len(self._wakers) >= limits.PAGES:
            return _response(503, "too many pages are open")
        self._gate.keep_open(request.transport)
        stream = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
        waker = asyncio.Event()
        self._wakers.add(waker)
        self._count_the_pages()
        try:
            with suppress(OSError, TimeoutError):
                await stream.prepare(request)
                await self._feed(stream, request.query.get("token", ""), waker)
        finally:
            self._wakers.discard(waker)
            self._count_the_pages()
            if request.transport:
                request.transport.abort()
        return stream

    def _count_the_pages(self) -> None:
        self.board.watching = len(self._wakers)
        self._on_change()

    async def _feed(self, stream: web.StreamResponse, token: str, waker: asyncio.Event) -> None:
        """A slow page gets only the latest state. What has not changed for it is not sent."""
        sent = b""
        while True:
            waker.clear()
            own = json.dumps(self.board.own_part(token)).encode()
            state = b'data: {"fight": %s, "own": %s}\n\n' % (self._fight, own)
            if state != sent:
                sent = state
                await _write(stream, state)
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_BEATS):
                    await waker.wait()
            except TimeoutError:
                await _write(stream, b"event: beat\ndata:\n\n")


async def _write(stream: web.StreamResponse, data: bytes) -> None:
    async with asyncio.timeout(limits.SECONDS_TO_TAKE_AN_UPDATE):
        await stream.write(data)


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server((address.host, address.port), family=family)
    except OSError as error:
        if error.errno in _IN_USE:
            raise Refused(f"port {address.port} is in use: give another port") from None
        why = disk.reason(error).partition(" (while")[0]
        raise Refused(f"cannot listen on {address.host}, port {address.port}: {why}") from None


def _fields_of(body: bytes) -> dict[str, str]:
    with suppress(ValueError, RecursionError):
        sent = json.loads(body)
        is_text = isinstance(sent, dict) and all(isinstance(x, str) for x in sent.values())
        if is_text and _TOKEN.fullmatch(sent.get("token", "")):
            return dict(sent)
    raise Refused("that is not understood")


def _response(status: int, body: str | bytes = b"", kind: str = "text/plain") -> web.Response:
    data = body.encode() if isinstance(body, str) else body
    response = web.Response(
        status=status, body=data, content_type=kind, charset="utf-8", headers=_HEADERS
    )
    response.force_close()
    return response


def _to_the_folder(secret: str) -> web.Response:
    """For an address that was typed without its last slash."""
    response = _response(307)
    response.headers["Location"] = f"/{secret}/"
    return response
