"""A program running in a pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import TracebackType

import pyte


class Terminal:
    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int] = (120, 36)
    ) -> None:
        self.output = bytearray()
        self._fed = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        settings = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        settings = {
            key: value for key, value in settings.items() if key not in ("COLUMNS", "LINES")
        }
        self.started = time.perf_counter()
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            try:
                _resize(0, size)
                signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under `nohup`, it is ignored.
                os.execve(command[0], list(command), settings)
            finally:
                os._exit(127)
        self.status: int | None = None

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        at: TracebackType | None,
    ) -> None:
        if self.status is None:
            self.signal(signal.SIGKILL)
            self.wait()
        self.hang_up()

    def send(self, keys: str | bytes) -> None:
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self.fd, data) :]

    def signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def resize(self, size: tuple[int, int]) -> None:
        self.text()
        self._screen.resize(size[1], size[0])
        _resize(self.fd, size)

    def hang_up(self) -> None:
        """Close the terminal under the program."""
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def read(self, timeout: float) -> bool:
        """Take what the program has written, waiting so long for it. False if there was none."""
        data = b""
        if self.fd >= 0 and select.select([self.fd], [], [], timeout)[0]:
            with suppress(OSError):
                data = os.read(self.fd, 1 << 16)
        self.output += data
        return bool(data)

    def settle(self, quiet: float) -> float:
        """Read until nothing has come for so long. Returns when the last bytes came."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def text(self, after: int | None = None) -> str:
        """The screen now, or `after` so many bytes of the output."""
        until = len(self.output) if after is None else after
        self._stream.feed(bytes(self.output[self._fed : until]))
        self._fed = until
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return "\n".join("".join(row[x].data for x in range(self._screen.columns)) for row in rows)

    def until(self, words: str, timeout: float = 30) -> str:
        """Read until these words are on the screen."""
        deadline = time.monotonic() + timeout
        while words not in (text := self.text()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{words!r} never showed:\n{text}")
            self.read(0.05)
        return text

    def wait(self, timeout: float = 30) -> int:
        """Its exit code, or minus the signal that ended it."""
        deadline = time.monotonic() + timeout
        while self.status is None:
            if not self.read(0.005):
                time.sleep(0.002)
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.status = os.waitstatus_to_exitcode(status)
            elif time.monotonic() > deadline:
                raise TimeoutError("the program did not end")
        self.settle(0)
        return self.status


def _resize(fd: int, size: tuple[int, int]) -> None:
    fcntl.ioctl(fd, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
