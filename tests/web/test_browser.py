"""The page in real Chromium: seats, rolls, and losing the tracker."""

from urllib.parse import urlsplit

import pytest

from tests.support import Fight
from tests.web.browser import PHONE, TELEVISION, needs_chromium, picture, shows
from tests.web.sharing import shared, until

pytestmark = needs_chromium
SCRIPT = "<img src=x onerror=alert(1)><script>alert(1)</script>"


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "5e",
        'add Mara side=party hp=24 ac=16 init=15 at=0,0 attacks="Longsword +5 1d8+3 slashing"',
        "add Ilse side=party hp=6/14 ac=12 init=9 at=-15,5",
        *("add Troll init=18 at=5,0", "add Goblin x2 init=3", "place g1 20,10", "place g2 25,-10"),
        *("start", "damage Troll 50", "damage g1 7", "condition Ilse frightened 2"),
        "title The toll bridge",
    )


async def test_a_player_joins_and_sends_a_roll(fight, open_page):
    async with shared(fight) as (screen, url):
        page = await open_page(url, PHONE)
        await shows(page, "#order li[aria-current]", "Troll")
        await picture(page, "phone-joining")
        await page.get_by_role("button", name="Mara").click()
        await shows(page, "#turn", "You are next, Mara")
        meaning = page.get_by_text("will not move closer")
        assert await meaning.is_hidden()
        await page.get_by_role("button", name="frightened").tap()
        assert await meaning.is_visible()
        await screen.type("n")
        await shows(page, "#turn", "Your turn, Mara")
        await screen.type("r<enter>")
        await shows(page, "#ask", "hits: 55%")
        await page.get_by_label("your total").fill("22")
        await page.get_by_role("button", name="Send").click()
        await shows(page, "#notice", "You sent 22")
        await picture(page, "phone-rolling")
        await until(lambda: "From their phones: Mara 22" in screen.text)
        await screen.type("<enter>7<enter>")
        await shows(page, "#own-result", "Mara attacks Troll")
        assert fight["Troll"].sheet["hp"] == 27 and await page.locator("#ask").is_hidden()


@pytest.mark.exhaustive
async def test_a_player_who_tells_totals_can_say_that_the_die_shows_20(environment, open_page):
    lines = ("add Bo side=party hp=9 init=20", "add Troll ac=30 init=1", "start")
    fight = Fight.new(environment, "5e", *lines)
    async with shared(fight) as (screen, url):
        page = await open_page(url, PHONE)
        await page.get_by_role("button", name="Bo").click()
        await screen.type("r<enter>")
        await page.get_by_label("your total").fill("25")
        await page.get_by_label("The die shows 20").check()
        await picture(page, "phone-natural")
        await page.get_by_role("button", name="Send").click()
        await until(lambda: "From their phones: Bo 25!" in screen.text)
        await screen.type("<enter>")
        await page.get_by_label("11 fire").fill("14 slashing")
        assert await page.locator("#ask-natural").is_hidden()
        await page.get_by_role("button", name="Send").click()
        await until(lambda: "From their phones: Bo 14 slashing." in screen.text)
        await screen.type("<enter>")
        assert fight["Troll"].sheet["hp"] == 70 and fight.session.log[-1].outcome["critical"]


@pytest.mark.exhaustive
async def test_a_dying_player_is_told_of_their_turn_and_a_new_party_is_offered(fight, open_page):
    async with shared(fight.do("damage Mara 24", "remove g1,g2")) as (screen, url):
        page = await open_page(url, PHONE)
        await page.get_by_role("button", name="Mara").click()
        await shows(page, "#turn", "You are next, Mara")
        await shows(page, "#map-key", "A square is 5 ft")
        await page.get_by_role("button", name="Ilse").wait_for(state="hidden")
        await screen.type(":set Mara name=Maud<enter>")
        await shows(page, "#turn", "You are next, Maud")
        await page.reload()
        await shows(page, "#seat", "You are Maud")


@pytest.mark.exhaustive
async def test_a_stale_roll_is_refused(fight, open_page):
    async with shared(fight.do("next")) as (screen, url):
        page = await open_page(url, PHONE, "dark")
        await page.get_by_role("button", name="Mara").click()
        await screen.type("r<enter>")
        await page.get_by_label("your total").fill("20")

        async def late(route):
            await screen.type("<escape>r<enter>")
            await page.wait_for_function("() => document.getElementById('ask-value').value === ''")
            await route.continue_()

        await page.route("**/offer", late)
        await page.get_by_role("button", name="Send").click()
        await shows(page, "#notice", "no longer wanted")
        await picture(page, "phone-dark")
        assert "From their phones" not in screen.text


@pytest.mark.exhaustive
async def test_the_page_and_its_seat_come_back_after_a_restart(fight, open_page):
    async with shared(fight) as (_, url):
        page = await open_page(url, PHONE)
        await page.get_by_role("button", name="Ilse").click()
        await shows(page, "#seat", "You are Ilse")
    await shows(page, "#connection", "Waiting for the tracker")
    async with shared(fight.resume().do("heal Ilse 5"), port=urlsplit(url).port) as (screen, _):
        await shows(page, "#order", "11/14")
        await until(lambda: screen.app.stage.state.sharing.link.status.seats == ["Ilse"])
        await screen.type("I1")
        await shows(page, "#notice", "freed your seat")
        await shows(page, "#seat", "Pick your character")


@pytest.mark.sweep
@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_on_a_television_all_is_in_sight_and_a_name_stays_text(fight, open_page, scheme):
    async with shared(fight) as (screen, url):
        page = await open_page(url, TELEVISION, scheme)
        await shows(page, "#map", "G2")
        await picture(page, f"television-{scheme}")
        fight.do(f'add "{SCRIPT}" side=party at=9,9', f'condition Mara "{SCRIPT}"', "add Rat x12")
        fight.do(f"title {SCRIPT}")
        await screen.type("j")
        for selector in ("#title", "#order .name", "#story-section"):
            await shows(page, selector, SCRIPT)
        await picture(page, f"television-{scheme}-crowded")
        assert await page.locator("body img, body script").count() == 0
        assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.exhaustive
async def test_an_old_address_says_to_scan_again(fight, open_page):
    async with shared(fight) as (screen, url):
        page = await open_page(url, PHONE)
        await shows(page, "#order", "Troll")
        await screen.type(f":share new port={urlsplit(url).port}<enter>")
        await shows(page, "#connection", "no longer in use. Scan the GM")
        await page.reload()
        await shows(page, "body", "Scan the GM's code again")


@pytest.mark.exhaustive
async def test_a_minus_has_a_button_and_what_cannot_be_is_refused(environment, open_page):
    lines = ("add Bo side=party hp=9 init=20", "add Troll init=1", "start")
    async with shared(Fight.new(environment, "5e", *lines)) as (screen, url):
        page = await open_page(url, PHONE)
        await page.get_by_role("button", name="Bo").click()
        await screen.type("r<enter>")
        await page.get_by_label("your total").fill("1")
        await page.get_by_role("button", name="Minus").tap()
        await page.get_by_role("button", name="Send").tap()
        await until(lambda: "From their phones: Bo -1" in screen.text)
        await screen.type("19<enter>")
        await page.get_by_label("11 fire").fill("-5")
        await page.get_by_role("button", name="Send").tap()
        await shows(page, "#notice", "Not taken: -5 cannot be taken here")
        assert "From their phones" not in screen.text
