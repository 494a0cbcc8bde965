"""A shared fight on the GM's screen, and a phone that is only a socket. All on loopback."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from tests.support import on_screen


async def until(holds, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := holds()):
            await asyncio.sleep(0.01)
    return found


@asynccontextmanager
async def shared(fight, port=0, size=(120, 36)):
    """The screen, back at the fight, and the page's address."""
    async with on_screen(fight, size) as screen:
        await screen.type(f":share host=127.0.0.1 port={port}<enter>")
        url = await until(lambda: screen.app.stage.state.sharing.link.url)
        await screen.type("<escape>")
        yield screen, url


async def request(url, path="", method="GET", body=b"", **headers):
    """The whole response, or nothing if the server hangs up. `path` is from the page's folder."""
    reader, writer = await _ask(url, path, method, body, headers)
    try:
        return await reader.read()
    except ConnectionError:
        return b""
    finally:
        writer.close()


async def _ask(url, path, method, body, headers):
    parts = urlsplit(url)
    reader, writer = await asyncio.open_connection(parts.hostname, parts.port, limit=2**22)
    sent = {"Host": parts.netloc, "Content-Type": "application/json", "Content-Length": len(body)}
    lines = "".join(f"{key}: {value}\r\n" for key, value in (sent | headers).items())
    target = path if path.startswith("/") else parts.path + path
    writer.write(f"{method} {target} HTTP/1.0\r\n{lines}\r\n".encode() + body)
    return reader, writer


def status_of(response):
    return int(response.split()[1]) if response else None


class Phone:
    def __init__(self, url):
        self.url, self.token = url, secrets.token_hex(16)
        self.received, self.state = b"", None

    async def __aenter__(self):
        reader, self._writer = await _ask(self.url, f"events?token={self.token}", "GET", b"", {})
        self._listening = asyncio.create_task(self._listen(reader))
        await until(lambda: self.state and self.state["fight"])
        return self

    async def __aexit__(self, *_):
        self._listening.cancel()
        self._writer.close()

    async def _listen(self, reader):
        async for line in reader:
            self.received += line
            if line.startswith(b"data: {"):
                self.state = json.loads(line[6:])

    async def post(self, where, **fields):
        body = json.dumps({"token": self.token, **fields}).encode()
        response = await request(self.url, where, "POST", body)
        self.received += response
        return status_of(response)

    async def asked(self):
        return await until(lambda: self.state["own"]["ask"])

    async def answer(self, value):
        return await self.post("offer", ask=(await self.asked())["id"], value=value)
