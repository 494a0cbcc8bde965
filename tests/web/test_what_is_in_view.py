"""In real Chromium: what a phone and a television show without scrolling."""

from itertools import combinations

import pytest

from tests.support import Fight
from tests.web.browser import PHONE, TELEVISION, needs_chromium, picture, shows
from tests.web.sharing import shared, until

pytestmark = [needs_chromium, pytest.mark.exhaustive]
MANY_CONDITIONS = ("frightened", "poisoned", "restrained", "blinded", "deafened", "charmed")


@pytest.fixture
def fight(environment):
    """Fourteen: seven in one melee, two far off, and one dying."""
    return Fight.new(
        environment,
        "5e",
        "add Ana side=party class=fighter level=5 hp=44 ac=18 init=12 at=0,0",
        "add Bo side=party class=rogue level=5 hp=38 ac=15 init=10 at=-5,5",
        "add Cy side=party class=cleric level=5 hp=38 ac=18 init=7 wis=17 at=10,0",
        "add Dee side=party class=wizard level=9 hp=47 ac=12 init=19 int=18 dex=14 at=5,-25",
        "add Eli side=party hp=30 ac=14 init=4 at=-20,-15",
        *("add Troll init=18 at=0,5", "add Goblin x4 init=15", "add Ghoul x2 init=8"),
        *("add Scout x2 init=2", "place s1 300,40", "place s2 -60,-250"),
        *('place "Goblin 1" -5,0', 'place "Goblin 2" 5,0', 'place "Goblin 3" 25,20'),
        *('place "Goblin 4" -25,25', 'place "Ghoul 1" 10,5', 'place "Ghoul 2" 30,-5'),
        *("start", "damage Eli 30", "condition Dee frightened 3", "title The toll bridge"),
        "cast Dee with=Web aim=25,20",
    )


async def boxes(page, selector):
    of_each = "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"
    return await page.locator(selector).evaluate_all(of_each)


def overlap(one, other):
    def along(start, length):
        ends = (each[start] + each[length] for each in (one, other))
        return min(ends) - max(one[start], other[start]) > 0.5

    return along("x", "width") and along("y", "height")


async def in_view(page, *selectors):
    """Each is there, within the window, and not cut off by anything around it."""
    those_cut = """(parts) => Promise.all(parts.map((part) => new Promise((done) =>
        new IntersectionObserver(([{intersectionRatio, intersectionRect}]) => {
            const isWhole = intersectionRatio > 0.99 && intersectionRect.height > 0;
            done(isWhole && part.checkVisibility({visibilityProperty: true}) ? "" : part.outerHTML);
        }).observe(part))))"""
    for selector in selectors:
        assert set(await page.locator(selector).evaluate_all(those_cut)) == {""}, selector


async def tokens_are_apart(page):
    drawn = await boxes(page, "#map .body")
    assert [pair for pair in combinations(drawn, 2) if overlap(*pair)] == []
    labels = [x.split()[0] for x in await page.locator("#map text").all_text_contents()]
    assert len(set(labels)) == len(labels) == len(drawn)
    return labels


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_a_television_shows_a_melee_and_marks_those_far_off(fight, open_page, scheme):
    fight.do("next", "attack Troll Ana weapon=bite rolls=15,4")
    async with shared(fight) as (_, url):
        page = await open_page(url, TELEVISION, scheme)
        await shows(page, "#result", "Troll attacks Ana")
        await picture(page, f"melee-television-{scheme}")
        await in_view(page, "#turn", "#order > li", "#map", "#map-key", "#result")
        assert {"G2", "H2", "S1", "S2"} < set(labels := await tokens_are_apart(page))
        assert len(labels) == 14 and await page.locator("#map .far").count() == 2
        troll, ana = [
            (await boxes(page, f"#map .token:has-text('{x}') .body"))[0] for x in ("Troll", "Ana")
        ]
        assert troll["width"] > 2 * ana["width"] > 50


@pytest.mark.parametrize("more", [10, 40])
async def test_a_television_never_scrolls_whatever_the_conditions(fight, open_page, more):
    fight.do(f'add "Cultist of the drowned god" x{more} init=1', "next")
    fight.do('place "Cultists of the drowned god" 40,30')
    fight.do(*(f"condition all {name} 10" for name in MANY_CONDITIONS))
    fight.do("act Dee with=Fireball aim=45,30")
    async with shared(fight) as (_, url):
        page = await open_page(url, TELEVISION)
        await shows(page, "#order .more", "+")
        await picture(page, f"crowded-television-{more}")
        await in_view(page, "#turn", "#order > li", "#order .line", "#order .conditions > li")
        await in_view(page, "#order .acting", "#map", "#result")
        assert await page.locator("#order > li").count() == min(14 + more, 36)
        await tokens_are_apart(page)


async def test_a_phone_leads_with_its_players_own(fight, open_page):
    fight.do(*(f"condition Dee {name} 10" for name in MANY_CONDITIONS[1:3]))
    fight.do('cast Dee Troll with="Fire Bolt" rolls=19,12', "next")
    own = ("#turn", "#ask", "#own-result", "#own .health", "#own .conditions", "#own-counters")
    async with shared(fight) as (screen, url):
        page = await open_page(url, PHONE)
        await page.get_by_role("button", name="Dee").click()
        await shows(page, "#own-result", "Fire Bolt")
        await screen.type(":save Dee ability=dex dc=12 damage=10<enter>")
        await page.get_by_label("your total").fill("14")
        await page.get_by_role("button", name="Send").tap()
        await shows(page, "#notice", "You sent 14")
        await picture(page, "melee-phone")
        await in_view(page, *own, "#notice")
        assert len(await tokens_are_apart(page)) == 14
        await shows(page, "#map .far", "295 ft")
        await shows(page, "#map-key", "Distances are from Dee")
        await screen.type("<enter>")
        await shows(page, "#ask", "Con save (concentration)")
        await screen.type("15<enter>")
        await shows(page, "#own-result", "Dee makes the Dex save")
        await shows(page, "#own .health", "42/47")


async def test_a_reaction_is_answered_on_the_phone_and_counts_on_enter(fight, open_page, faces):
    fight.do("place Dee 0,15", "next")
    async with shared(fight) as (screen, url):
        page = await open_page(url, PHONE, "dark")
        await page.get_by_role("button", name="Dee").click()
        await screen.type("/Dee<enter>2<enter>6<enter>")
        await shows(page, "#ask", "Troll hits you")
        await page.get_by_role("button", name="Shield").tap()
        await shows(page, "#notice", "You sent Shield")
        await picture(page, "reaction-phone")
        await in_view(page, "#ask", "#own")
        await until(lambda: "From their phones: Dee Shield." in screen.text)
        assert not fight["Dee"].has("shielded")
        await screen.type("<enter>")
        assert fight["Dee"].has("shielded") and fight["Dee"].sheet["hp"] == 47


@pytest.mark.parametrize("rules", ["age-of-magic", "rhand", "d6"])
async def test_hexes_and_fuses_are_drawn(environment, open_page, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    if rules == "d6":
        fight.do("grenade Kessa aim=16,0 fuse=9 rolls=25")
    async with shared(fight) as (_, url):
        page = await open_page(url, TELEVISION)
        await shows(page, "#map-key", "live grenade" if rules == "d6" else "A hex is")
        await picture(page, f"television-{rules}")
        await in_view(page, "#map .body")
        assert await page.locator("#map .token").count() >= len(fight.encounter.combatants)
