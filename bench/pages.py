"""Pages that are open on a shared fight. They are sockets, in a process of their own."""

import multiprocessing
import selectors
import socket
import time
from multiprocessing.connection import Connection
from urllib.parse import urlsplit


class Pages:
    def __init__(self, url: str, count: int) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_listen, args=(url, count, theirs))
        self._process.start()
        self._pipe.recv()  # Once all have the first state.

    def when_all_heard(self) -> float:
        """The time at which the slowest page got its latest update, once that is recent."""
        self._pipe.send("when")
        when: float = self._pipe.recv()
        return when

    def close(self) -> None:
        self._process.kill()
        self._process.join()


def _listen(url: str, count: int, pipe: Connection) -> None:
    parts, selector = urlsplit(url), selectors.DefaultSelector()
    heard: dict[object, float] = {}
    for _ in range(count):
        page = socket.create_connection((parts.hostname, parts.port or 0))
        page.sendall(f"GET {parts.path}events HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode())
        selector.register(page, selectors.EVENT_READ)
    selector.register(pipe, selectors.EVENT_READ)
    is_wanted, told = True, 0.0
    while True:
        for key, _ in selector.select():
            if not isinstance(key.fileobj, socket.socket):
                is_wanted = bool(pipe.recv())
            elif b'"own"' in key.fileobj.recv(1 << 20):
                heard[key.fileobj] = time.perf_counter()
        if is_wanted and len(heard) == count and min(heard.values()) > told:
            is_wanted, told = False, max(heard.values())
            pipe.send(told)
