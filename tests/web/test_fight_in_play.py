"""Which fight the phones show, and where they find it after a restart."""

import json
from types import SimpleNamespace

import pytest

from tests.support import Fight, on_screen, opened, prepare
from tests.web.sharing import Phone, shared, until
from tracker.storage import settings
from tracker.web import address
from tracker.web.address import own_addresses
from tracker.web.board import Status

ANA = 'add Ana side=party hp=20 ac=12 attacks="sword +4 1d8"'


class RecordingLink:
    """In place of the pipe to the server: it keeps all that the server would be given."""

    url, failure, status = "http://127.0.0.1:7531/", "", Status(0, [], {})

    def __init__(self, address, wake):
        self.address, self.sent = address, []

    def show(self, fight, asks):
        self.sent.append({**fight, "asks": asks})

    def close(self):
        pass


@pytest.fixture
def ford(environment, monkeypatch):
    monkeypatch.setattr("tracker.tui.sharing.Link", RecordingLink)
    prepare(environment, "Fen/crypt", "add Wight hp=45", ANA)
    prepare(environment, "Fen/mill", "add Miller hp=9 ac=5 init=1", f"{ANA} init=9", "start")
    lines = (f"{ANA} init=9", "add Rat hp=5 init=1", "start")
    return opened(environment, prepare(environment, "Fen/ford", *lines))


async def sent_after(screen, *steps):
    """All that the phones were sent, with each key given the time to reach them."""
    state = screen.app.stage.state
    for step in steps:
        for key in [step] if step.startswith(":") else step.replace("<enter>", "\n"):
            await screen.type(key.replace("\n", "<enter>"))
            state.sharing.publish(state.session)
    return state.sharing.link.sent


def names(page):
    return [who["name"] for who in page["combatants"]]


async def test_the_keys_for_a_wave_show_nobody_until_it_arrives(ford):
    async with on_screen(ford) as screen:
        await screen.type("I<escape>")
        sent = await sent_after(screen, "agob3<enter>")
        assert "not shown yet" in screen.text
        await sent_after(screen, "@2<enter>")
        assert "Gob" not in json.dumps(await sent_after(screen, "n"))
        await sent_after(screen, "n")
        assert {"Goblin 1", "Goblin 3"} < set(names(sent[-1]))


async def test_sharing_a_prepared_encounter_shows_the_party_alone(environment, ford):
    crypt = opened(environment, environment.saves / "Fen" / "crypt.toml")
    async with on_screen(crypt) as screen:
        await screen.type("I<escape>")
        sent = await sent_after(screen, "jn")
        assert names(sent[-1]) == ["Ana"] and sent[-1]["asks"][0]["of"] == ["Ana"]
        assert "Wight" not in json.dumps(sent) and "crypt" not in json.dumps(sent)
        await sent_after(screen, "9<enter>")
        assert (sent[-1]["title"], sorted(names(sent[-1]))) == ("crypt", ["Ana", "Wight"])


@pytest.mark.parametrize("other", ["crypt", "mill"])
async def test_looking_into_another_fight_leaves_the_phones_where_they_are(ford, other):
    async with on_screen(ford) as screen:
        await screen.type("I<escape>")
        await sent_after(screen, "j")
        await screen.type(f"O/{other}<enter><enter><escape>")
        await sent_after(screen, ":add Ghast<enter>", "jr<enter>")
        await screen.type("<escape>I")
        assert "0 watching the fight in play" in screen.text and "Press h" in screen.text
        sent = await sent_after(screen, "<enter>")
        assert [(page["title"], page["asks"]) for page in sent] == [("ford", [])]
        await screen.type("Ih<escape>")
        await sent_after(screen, "j")
        assert sent[-1]["title"] == {"crypt": "A fight", "mill": "mill"}[other]
        assert "the fight in play" not in screen.text


@pytest.mark.parametrize(
    ("ended", "other", "keys", "stage"),
    [
        (False, "crypt", "B", "not started"),
        (False, "crypt", ":start<enter><enter>", "round 1"),
        (True, "crypt", "n", "not started"),
        (True, "mill", "nn", "round 2"),
    ],
)
async def test_the_phones_go_where_play_goes(ford, ended, other, keys, stage):
    async with on_screen(ford.do("next", "next", "next", "next", *["end"] * ended)) as screen:
        await screen.type("I<escape>")
        await screen.type(f"O/{other}<enter><enter><escape>")
        assert (await sent_after(screen, keys))[-1]["stage"] == stage


@pytest.mark.parametrize("moving", [":saveas weir<enter>", "Orx<enter><enter>"])
async def test_the_phones_stay_with_a_fight_that_gets_another_file(ford, moving):
    async with on_screen(ford) as screen:
        await screen.type(f"I<escape>{moving}")
        assert screen.app.stage.state.session.path.stem != "ford"
        assert (await sent_after(screen, "nn"))[-1]["stage"] == "round 2"


async def test_a_chosen_port_and_network_are_used_again_after_a_restart(environment):
    fight = Fight.new(environment, "generic", ANA)
    async with shared(fight) as (screen, url):
        await until(lambda: screen.app.stage.state.settings.share_host)
    async with on_screen(fight.resume()) as screen:
        await screen.type("I")
        assert await until(lambda: screen.app.stage.state.sharing.link.url) == url
        async with Phone(url) as phone:
            assert names(phone.state["fight"]) == ["Ana"]


async def test_an_address_from_another_network_is_given_up(environment, ford):
    environment.home.mkdir(exist_ok=True)
    (environment.home / settings.FILE).write_text('share_host = "192.168.77.7"')
    async with on_screen(ford) as screen:
        await screen.type("I")
        assert screen.app.stage.state.sharing.link.address.host == "127.0.0.1"
        assert "not at 192.168.77.7 now" in screen.text


def test_a_setting_that_is_a_number_is_replaced_in_its_line(tmp_path):
    path = tmp_path / settings.FILE
    path.write_text("share_port = 7531 # mine\n")
    settings.remember(path, "share_port", 7600)
    assert path.read_text() == "share_port = 7600 # mine\n"


@pytest.mark.parametrize(
    ("adapters", "usual"),
    [
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.5"}, "10.0.0.5"),
        ({"lxdbr0": "10.0.3.1", "nordlynx": "10.5.0.2", "wlan0": "172.20.1.9"}, "172.20.1.9"),
        ({"eth0": "93.184.216.34"}, "127.0.0.1"),
    ],
)
def test_the_usual_address_is_the_rooms_and_never_a_public_one(monkeypatch, adapters, usual):
    """Nothing listens: the address is only chosen."""
    found = [SimpleNamespace(nice_name=x, ips=[SimpleNamespace(ip=adapters[x])]) for x in adapters]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(address, "own_addresses", own_addresses)
    assert address.chosen("", 7531, "").host == usual
