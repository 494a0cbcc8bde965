"""What the server answers, and what it refuses."""

import asyncio
import json
import socket
import sys
from urllib.parse import urlsplit

import pytest

from tests.support import Fight
from tests.web.sharing import Phone, request, status_of, until
from tracker.errors import Refused
from tracker.web import address, limits, qr
from tracker.web.address import Address
from tracker.web.board import Board
from tracker.web.server import PageServer

SECRET = "s" * 22
FIGHT = {"characters": [{"name": "Ana"}, {"name": "Bo"}]}
ASKS = [{"id": "a1", "of": ["Ana"], "wants": "a number"}]


@pytest.fixture
async def server():
    served = PageServer(Address("127.0.0.1", 0, SECRET), Board(takes_offers=True), lambda: None)
    served.show(FIGHT, ASKS)
    await served.start()
    yield served
    served.stop()
    await asyncio.sleep(0)


@pytest.fixture
def url(server):
    return server.address.url


@pytest.mark.parametrize(
    "path", ["/", "/page.js", "/events", f"/{SECRET[1:]}/", f"/x/../{SECRET}/"]
)
async def test_nothing_answers_without_the_secret(url, path):
    response = await request(url, path)
    assert status_of(response) == 404 and response.endswith(b"\r\n\r\n")


async def test_another_host_is_refused_and_the_page_has_a_strict_policy(url):
    assert status_of(await request(url, Host=f"evil.example:{urlsplit(url).port}")) == 404
    assert status_of(await request(url, "../server.py")) == 404
    page = await request(url)
    assert status_of(page) == 200 and b"default-src 'none'" in page and b"unsafe" not in page


async def test_a_phone_can_only_offer_what_was_asked_of_its_own_character(server, url):
    async with Phone(url) as ana, Phone(url) as bo:
        assert await ana.post("offer", ask="a1", value="5") == 409
        assert [await ana.post("seat", name=x) for x in ("Orc", "Nobody", "Ana")] == [400, 400, 204]
        assert [await bo.post("seat", name=x) for x in ("Ana", "Bo")] == [400, 204]
        assert await bo.post("offer", ask="a1", value="5") == 409
        for value in ("=20", "", "9" * 41, "5\nq", "\x1b[2J", "[b]"):
            assert await ana.post("offer", ask="a1", value=value) == 400
        assert await ana.answer("5") == 204
        assert server.board.status.offers == {"a1": "5"}
        assert b"a1" not in bo.received
        server.board.free("Ana")
        assert server.board.status[1:] == (["Bo"], {})


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"[", {}, 400),
        (b"[" * 1000, {}, 400),
        (b'{"token": 5}', {}, 400),
        (b"\xff", {}, 400),
        (b"{}" + b" " * limits.BODY_BYTES, {}, 413),
        (b"{}", {"Content-Type": "text/plain"}, 415),
        (b"{}", {"Origin": "http://evil.example"}, 403),
        (b"{}", {"Padding": "x" * limits.REQUEST_BYTES}, None),
    ],
    ids=range(8),
)
async def test_bad_requests(url, body, headers, status):
    assert status_of(await request(url, "seat", "POST", body, **headers)) == status


async def test_a_read_only_page_takes_nothing(server, url):
    server.board.takes_offers = False
    assert await Phone(url).post("seat", name="Ana") == 405


async def test_too_many_requests(url, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [status_of(await request(url)) for _ in range(4)] == [200, 200, 200, 429]


async def test_too_many_pages(url, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    async with Phone(url):
        assert status_of(await request(url, "events")) == 503


async def test_silent_connections_make_room_and_are_dropped_while_pages_stay(
    server, url, monkeypatch
):
    monkeypatch.setattr(limits, "CONNECTIONS_OF_ONE_ADDRESS", 4)
    async with Phone(url) as phone:
        silent = [await asyncio.open_connection(*server.address[:2]) for _ in range(10)]
        assert status_of(await request(url)) == 200
        monkeypatch.setattr(limits, "SECONDS_FOR_A_REQUEST", 0.01)
        silent.append(await asyncio.open_connection(*server.address[:2]))
        for reader, _ in (silent[0], silent[-1]):
            assert await asyncio.wait_for(reader.read(), 30) == b""
        server.show(FIGHT | {"title": "Later"}, [])
        await until(lambda: phone.state["fight"].get("title"))
        for _, writer in silent:
            writer.close()


async def test_a_page_that_never_reads_is_dropped_and_holds_nobody_up(server, url, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_TAKE_AN_UPDATE", 1)
    parts = urlsplit(url)
    with socket.create_connection(server.address[:2]) as dead:
        dead.sendall(f"GET {parts.path}events HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode())
        async with Phone(url) as phone:
            await until(lambda: server.board.watching == 2)
            for number in range(20):
                server.show(FIGHT | {"n": number, "padding": "x" * 10**6}, [])
                await until(lambda number=number: phone.state["fight"].get("n") == number)
            await until(lambda: server.board.watching == 1)


async def test_a_port_in_use(server):
    second = PageServer(server.address, Board(takes_offers=True), lambda: None)
    with pytest.raises(Refused, match=f"port {server.address.port} is in use"):
        await second.start()


def test_the_secret_is_kept_until_a_new_one_is_made(tmp_path):
    first = address.secret_in(path := tmp_path / "home" / "secret")
    assert len(first) == 22 and address.secret_in(path) == first
    assert first != address.secret_in(path, afresh=True) == address.secret_in(path)


def test_a_host_is_never_looked_up():
    with pytest.raises(Refused, match="is not an address"):
        address.chosen("laptop.example", 1, SECRET)


def test_the_longest_address_fits_a_small_screen():
    lines = qr.lines(Address("192.168.100.200", 65535, SECRET).url)
    assert (len(lines), {len(line) for line in lines}) == (17, {33})


async def test_watch_prints_its_address_first_and_follows_the_save(environment):

    fight = Fight.new(environment, "generic", "add Ana side=party hp=9")
    arguments = ("watch", str(fight.path), "--web", "--host", "127.0.0.1", "--port", "0")
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tracker", *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with Phone((await process.stdout.readline()).decode().strip()) as phone:
            fight.do("again Dawn", "damage Ana 2")
            await until(lambda: "7/9" in json.dumps(phone.state))
            assert await phone.post("seat", name="Ana") == 405
    finally:
        process.kill()
        await process.wait()
