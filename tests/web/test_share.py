"""`share` on the GM's screen, with phones that are only sockets."""

import os
import re
import socket
from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.commands.random_play import random_line
from tests.support import Fight, on_screen
from tests.web.sharing import Phone, request, shared, status_of, until
from tracker import games
from tracker.errors import Refused

ANA = 'add Ana side=party hp=20 ac=12 attacks="sword +4 1d8"'


async def seated(stack, url, *names):
    phones = [await stack.enter_async_context(Phone(url)) for _ in names]
    for phone, name in zip(phones, names, strict=True):
        assert await phone.post("seat", name=name) == 204
    return phones


@pytest.mark.parametrize(
    ("opening", "totals"), [("i", [11, 12, 13, 14, 15]), ("n", [13, 14, 15, 16, 17])]
)
async def test_five_initiatives_cost_the_gm_one_key(environment, faces, opening, totals):
    fight = Fight.new(environment, "generic", "add Hero x5 side=party init_bonus=2", "add Orc")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        phones = await seated(stack, url, *(f"Hero {n}" for n in range(1, 6)))
        await screen.type(opening)
        for value, phone in reversed(list(enumerate(phones, 11))):
            assert await phone.answer(str(value)) == 204
        await until(lambda: "Hero 1 11, Hero 2 12, Hero 3 13, Hero 4 14, Hero 5 15" in screen.text)
        assert "shared · 5 watching" in screen.text and fight["Hero 1"].initiative is None
        await screen.type("<enter>")
        assert [who.initiative for who in fight.encounter.party] == totals
        await until(lambda: phones[0].state["own"]["ask"] is None)


async def test_the_gm_types_over_a_roll_turns_one_down_and_frees_a_seat(environment, faces):
    fight = Fight.new(
        environment, "generic", f"{ANA} init=9", "add Orc hp=50 ac=15 init=1", "start"
    )
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (ana,) = await seated(stack, url, "Ana")
        await screen.type("r<enter>")
        first = await ana.asked()
        assert (first["dice"], first["chance"]) == ("d20", "hits: 50%")
        await ana.answer("21")
        await until(lambda: "1 to 20" in ana.state["own"]["ask"]["problem"])
        assert "From their phones" not in screen.text
        await ana.answer("2")
        await until(lambda: "From their phones: Ana 2." in screen.text)
        await screen.type("15<enter>")
        await until(lambda: (ana.state["own"]["ask"] or first)["dice"] == "d8")
        assert await ana.post("offer", ask=first["id"], value="20") == 409
        await ana.answer("8")
        await until(lambda: "Ana 8." in screen.text)
        turned_down = await ana.asked()
        await screen.type("<delete>")
        await until(lambda: ana.state["own"]["ask"]["id"] != turned_down["id"])
        await until(lambda: not ana.state["own"]["ask"]["sent"] and "Ana 8." not in screen.text)
        assert ana.state["own"]["ask"]["problem"] == "the GM asks for it again"
        await ana.answer("3")
        await until(lambda: "Ana 3." in screen.text)
        await screen.type("<enter>")
        assert [roll.shown for roll in fight.last.rolls] == [15, 3]
        await screen.type("I1")
        await until(lambda: ana.state["own"]["freed"])


async def test_players_are_asked_for_their_saves_but_not_told_the_number(environment):
    party = (f"add {name} side=party hp=90 dex=10" for name in ("Ana", "Bo"))
    fight = Fight.new(environment, "5e", *party, "add Orc init=30", "start")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        ana, bo = await seated(stack, url, "Ana", "Bo")
        await screen.type(":save Ana Bo ability=dex dc=17 damage=10<enter>")
        ask = await bo.asked()
        assert (ask["label"], ask["chance"]) == ("Dex save", "succeeds: 20%")
        await ana.answer("1"), await bo.answer("19")
        await until(lambda: "Ana 1, Bo 19" in screen.text)
        await screen.type("<enter>")
        assert [fight[name].sheet["hp"] for name in ("Ana", "Bo")] == [80, 85]
        assert b"against" not in bo.received


async def test_one_who_tells_totals_is_asked_together_with_one_who_tells_dice(environment):
    party = ("add Ana side=party hp=90", "add Bo side=party hp=90 dex=10")
    fight = Fight.new(environment, "5e", *party, "add Orc init=30", "start")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        ana, bo = await seated(stack, url, "Ana", "Bo")
        await screen.type(":save Ana Bo ability=dex dc=17 damage=10<enter>")
        await bo.answer("19"), await ana.answer("4")
        await until(lambda: "Ana 4, Bo 19" in screen.text)
        await screen.type("<enter>")
        assert [fight[name].sheet["hp"] for name in ("Ana", "Bo")] == [80, 85]


async def test_it_follows_the_party_and_a_new_address_ends_the_old(environment):
    fight = Fight.new(environment, "generic", ANA)
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (ana,) = await seated(stack, url, "Ana")
        await screen.type("JDawn<enter>:start<enter><enter>O<escape>")
        await until(lambda: ana.state["fight"]["title"] == "Dawn")
        assert ana.state["own"]["seat"] == "Ana"
        await screen.type("IN")
        new = await until(lambda: screen.app.stage.state.sharing.link.url)
        assert status_of(await request(new)) == 200
        assert status_of(await request(new, "/" + url.split("/", 3)[3])) == 404
        await screen.type("x")
        assert "watching" not in screen.text
        with pytest.raises(OSError):
            await request(new)


async def test_a_port_in_use_is_said(environment):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with on_screen(Fight.new(environment)) as screen:
            await screen.type(f":share host=127.0.0.1 port={port}<enter>")
            await until(lambda: f"port {port} is in use" in screen.text)
            assert "watching" not in screen.text


NEVER = (
    b"Pitfall",
    b"Gloom",
    b"Shade",
    b"Assassin",
    b"Lich",
    b"doomed",
    b"7654",
    b"765",
    b"whisper",
    b"Latecomer",
)
EACH_GAME = [  # A server takes a second to start, so the usual run has two.
    name if name in ("5e", "d6") else pytest.param(name, marks=pytest.mark.exhaustive)
    for name in games.names()
]


@pytest.mark.sweep
@pytest.mark.parametrize("rules", EACH_GAME)
async def test_no_byte_gives_a_secret_away_in_random_play(environment, rules):
    random, fight = Random(rules), Fight.demo(environment, rules, on_map=True)
    points = "hp=76540" if fight.session.game.pack.health else "grit=76540"
    fight.do(
        "add Assassin hidden=yes at=3,3",
        f"add Lich shown_as=Beggar {points} notes=whisper",
        "condition Lich doomed secret=yes hurts=1",
        *("add Latecomer", "wave 900", "cue 2 whisper", "next"),
        "zone Pitfall at=0,0 radius=10 hurts=1 secret=yes",
        "zone Gloom on=Assassin radius=10 hurts=1",
        *("summon Assassin Hound hp=5", "summon Lich Shade hp=5", "hide Shade"),
    )
    secret_ids = [f"#{fight[name].id}" for name in ("Assassin", "Lich", "Latecomer", "Shade")]
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        phones = await seated(stack, url, *(who.name for who in fight.encounter.party[:2]))
        state = screen.app.stage.state
        for _ in range(20 * int(os.environ.get("TRACKER_FUZZ", "1"))):
            line = random_line(random, fight.session)
            if line.startswith(("hide", "wave", "set")) and any(x in line for x in secret_ids):
                continue
            try:
                fight.do(line)
            except Refused:
                continue
            for key in (
                ("r", "<enter>", "<enter>", "<escape><escape>") if random.random() < 0.3 else "j"
            ):
                await screen.type(key)
        await screen.type(f":title {'The end'}<enter>")
        for phone in phones:
            await until(lambda phone=phone: phone.state["fight"]["title"] == "The end")
            sent = phone.received.replace(b'"id": "', b"\0").split(b"\0")
            without_ids = b"".join([sent[0], *(part[16:] for part in sent[1:])])
            assert b"Beggar" in without_ids and state.sharing
            assert re.findall(b".{0,80}(?:%s).{0,40}" % b"|".join(NEVER), without_ids) == []


async def test_no_chance_is_told_against_a_secret_and_the_dice_are_in_words(environment, faces):
    lines = ("add Orc init=1", "condition Orc invisible secret=yes", "start")
    fight = Fight.new(environment, "5e", f"{ANA} init=9", *lines)
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (ana,) = await seated(stack, url, "Ana")
        await screen.type("r<enter>")
        ask = await ana.asked()
        assert (ask["dice"], ask["chance"]) == ("2d20, the lower", "")
        assert "without your bonus" in ask["wants"]


async def test_a_roll_that_the_gm_types_takes_no_offer_along(environment):
    fight = Fight.new(environment, "generic", "add Hero x3 side=party", "add Orc")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (second,) = await seated(stack, url, "Hero 2")
        await screen.type("n")
        await second.answer("14")
        await until(lambda: "Hero 2 14" in screen.text)
        await screen.type("17<enter>")
        await until(lambda: "from their phone" in screen.text)
        await screen.type("<enter>3<enter>")
        assert [who.initiative for who in fight.encounter.party] == [17, 14, 3]


async def test_a_phone_sends_its_total_and_the_gms_line_is_added_unseen(environment):
    fight = Fight.new(
        environment, "generic", f"{ANA} init=9", "add Orc hp=50 ac=15 init=1", "start"
    )
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (ana,) = await seated(stack, url, "Ana")
        await screen.type("r-2 ambush<enter><enter>")
        await ana.answer("25")
        await until(lambda: "cannot come to 25" in ana.state["own"]["ask"]["problem"])
        assert "ambush" not in str(ana.state)
        await until(lambda: "Not taken from Ana: " in screen.text)
        await ana.answer("16")
        await until(lambda: "From their phones: Ana 16." in screen.text)
        await screen.type("<enter>")
    assert (fight.last.outcome["total"], fight.last.outcome["hit"]) == (14, False)


WIZARD = "add Dee side=party class=wizard level=5 hp=90 ac=12 int=16 init=1"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("secret", "ask"),
    [
        (
            "note x",
            ("Veteran hits you", [["none", "Dee lets it pass"], ["Shield", "would turn it"]]),
        ),
        ("set Veteran shown_as=Beggar", ("Beggar hits you", [["none", ""], ["Shield", ""]])),
        ("hide Veteran", None),
    ],
)
async def test_an_offered_reaction_tells_no_secret(environment, secret, ask):
    fight = Fight.new(environment, "5e", WIZARD, "add Veteran init=9", secret, "start")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (dee,) = await seated(stack, url, "Dee")
        await screen.type("2<enter>9<enter>")
        assert "Shield" in screen.text
        if ask:
            offered = await dee.asked()
            assert (offered["label"], offered["options"]) == ask
            await dee.answer("3")
            await until(lambda: dee.state["own"]["ask"]["problem"])
            await dee.answer("2")
            await until(lambda: "From their phones: Dee Shield." in screen.text)
        await screen.type("<enter>" if ask else "s")
        await screen.type(":title The end<enter>")
        await until(lambda: dee.state["fight"]["title"] == "The end")
    assert fight["Dee"].has("shielded") and b"against" not in dee.received
    if secret != "note x":
        assert b"Veteran" not in dee.received and b"Longsword" not in dee.received
    assert (b"hits you" in dee.received) == bool(ask)


async def test_a_counterspell_is_offered_without_the_name_of_a_disguised_casters_spell(environment):
    fight = Fight.new(environment, "5e", WIZARD, "add Mage init=9 shown_as=Beggar", "start")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (dee,) = await seated(stack, url, "Dee")
        await screen.type("0p<enter>")
        assert "Counterspell" in (await dee.asked())["options"][1][0]
        await dee.answer("2")
        await until(lambda: "From their phones: Dee Counterspell" in screen.text)
        await screen.type("<down><up><enter>")  # The GM picks otherwise.
        assert "Con save" in screen.text and "check" not in screen.text
        assert [x for x in (b"Cone", b"Mage", b"slot 5") if x in dee.received] == []


async def test_a_defence_is_chosen_on_the_phone(environment):
    fight = Fight.demo(environment, "age-of-magic").do("next")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        (mara,) = await seated(stack, url, "Mara")
        await screen.type("/Bosun<enter>!Rmelee<enter>/Mara<enter><enter>")
        labels = [label for label, _ in (await mara.asked())["options"]]
        await mara.answer(str(labels.index("jump-back") + 1))
        await until(lambda: "Mara jump-back" in screen.text)
        await screen.type("<enter>")
        assert "jump-back" in screen.text and not screen.app.stage.state.mode.answer.values


async def test_a_summoned_creatures_roll_is_asked_of_its_summoner(environment):
    lines = (WIZARD, "add Orc init=9", "start", "summon Dee Wolf")
    async with (
        shared(Fight.new(environment, "5e", *lines)) as (screen, url),
        AsyncExitStack() as stack,
    ):
        (dee,) = await seated(stack, url, "Dee")
        await screen.type(":save Wolf ability=dex<enter>")
        assert (await dee.asked())["label"] == "Wolf: Dex save"
        assert [each["name"] for each in dee.state["fight"]["characters"]] == ["Dee"]


async def test_one_players_initiative_for_the_side_is_not_replaced_by_anothers(environment):
    fight = Fight.new(environment, "d6", "add Kessa side=party", "add Orrin side=party", "add Thug")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        kessa, orrin = await seated(stack, url, "Kessa", "Orrin")
        await screen.type("i")
        assert await orrin.answer("9, 5") == 204
        await until(lambda: kessa.state["own"]["ask"] and kessa.state["own"]["ask"]["problem"])
        assert await kessa.answer("14") == 204
        assert await orrin.answer("3") == 409
        assert b"Kessa has sent 14 for you all" in orrin.received
        await until(lambda: orrin.state["own"]["sender"] == "Kessa")
        assert await kessa.answer("15") == 204
        await until(lambda: "Orrin 15" in screen.text)
        await screen.type("<enter>")
    assert fight["Orrin"].initiative == 15


async def test_a_renamed_character_keeps_her_seat_and_a_newcomer_gets_none(environment):
    fight = Fight.new(environment, "generic", ANA, "add Bo side=party")
    async with shared(fight) as (screen, url), AsyncExitStack() as stack:
        ana, bo = await seated(stack, url, "Ana", "Bo")
        await screen.type(":set Ana name=Zoe<enter>")
        await until(lambda: ana.state["own"]["seat"] == "Zoe")
        await screen.type("u")
        await until(lambda: ana.state["own"]["seat"] == "Ana")
        await screen.type(":remove Bo<enter>")
        await until(lambda: len(bo.state["fight"]["characters"]) == 1)
        await screen.type(":add Cy side=party<enter>")
        await until(lambda: len(bo.state["fight"]["characters"]) == 2)
        assert bo.state["own"]["seat"] == "Bo"


async def test_a_fight_that_resumes_in_mid_action_is_shared_again_at_that_step(environment):
    fight = Fight.new(environment, "generic", f"{ANA} init=9", "add Orc hp=50 ac=5 init=1", "start")
    async with shared(fight) as (screen, _):
        await screen.type("r<enter>15<enter>")
    async with on_screen(fight.resume()) as screen, AsyncExitStack() as stack:
        assert "I shares the fight again" in screen.text
        state = screen.app.stage.state
        state.settings = state.settings._replace(share_host="127.0.0.1", share_port=0)
        await screen.type("I")
        (ana,) = await seated(stack, await until(lambda: state.sharing.link.url), "Ana")
        await ana.answer("6")
        await screen.type("<escape>")
        await until(lambda: "From their phones: Ana 6" in screen.text)
        await screen.type("<enter>")
    assert fight["Orc"].sheet["hp"] == 44
