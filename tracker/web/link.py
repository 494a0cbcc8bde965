"""The tracker's end of the pipes to the page's server. No call waits for it to answer."""

import json
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from tracker import processes
from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.web.address import Address
from tracker.web.board import Status

_SECONDS_TO_END = 2


class Link:
    """One run of the server. `wake` is called from another thread when there is news to read."""

    def __init__(self, address: Address, wake: Callable[[], object]) -> None:
        self.address = address
        self.url = ""  # Empty until it listens.
        self.failure = ""  # Why it has ended, if it has.
        self.status = Status(0, [], {})
        self._wake = wake
        self._orders: deque[object] = deque([address])
        self._state: deque[object] = deque(maxlen=1)  # Only the latest is worth sending.
        self._has_mail = threading.Event()
        self._has_mail.set()
        self._closed = False
        try:
            self._process = processes.start("tracker.web.child")
        except OSError as error:
            raise Refused(f"cannot start the page's server: {disk.reason(error)}") from None
        for work, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=work, args=(pipe,), daemon=True).start()

    def show(self, fight: dict[str, Any], asks: list[dict[str, Any]]) -> None:
        self._state.append({"fight": fight, "asks": asks})
        self._has_mail.set()

    def free(self, name: str) -> None:
        self._orders.append({"free": name})
        self._has_mail.set()

    def close(self) -> None:
        """Afterwards its port is free."""
        self._closed = True
        self._has_mail.set()
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_END)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while self._has_mail.wait() and not self._closed:
                self._has_mail.clear()
                for waiting in (self._orders, self._state):
                    while waiting:
                        pipe.write(json.dumps(waiting.popleft()).encode() + b"\n")
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError), pipe:
            for message in map(json.loads, pipe):
                self.url = message.get("url", self.url)
                self.failure = message.get("failure", "")
                if "status" in message:
                    self.status = Status(*message["status"])
                self._wake()
        if not self._closed:
            self.failure = self.failure or "its server has stopped"
            self._wake()
