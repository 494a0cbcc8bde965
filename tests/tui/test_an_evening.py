"""Several fights, from the keyboard."""

from tests.support import Fight, gm_screen_for, on_screen, opened, prepare, showing
from tracker.storage.saves_folder import listing

PARTY = ("add Ana side=party hp=30 init=15", "add Rat hp=9 init=5")


def titles(environment):
    saves = listing.saves(environment.home, environment.saves)
    return {save.path.relative_to(environment.saves).as_posix(): save.title for save in saves}


async def test_from_the_end_of_one_fight_to_round_1_of_the_next(environment):
    prepare(environment, "Fen/crypt", "add Wight hp=45")
    lines = (*PARTY, "counter Ana surge 1 reset=short", "start", "spend Ana surge", "damage Ana 4")
    fight = opened(environment, prepare(environment, "Fen/ford", *lines))
    async with on_screen(fight) as screen:
        await screen.type("Ez<enter>J<enter>n<enter>")
        assert screen.pressed == 7
    assert (fight.encounter.title, fight.encounter.round) == ("crypt", 1)
    assert (fight["Ana"].sheet["hp"], fight["Ana"].counters[0].now) == (26, 1)


async def test_opening_a_prepared_encounter_offers_the_party(environment):
    prepare(environment, "Fen/crypt", "add Wight hp=45")
    fight = opened(environment, prepare(environment, "Fen/ford", *PARTY, "start", "damage Ana 4"))
    async with on_screen(fight) as screen:
        await screen.type("O")
        assert screen.find("Running")[1] < screen.find("Prepared")[1]
        await screen.type("j<enter>")
        assert "Press B to bring the party from ford, as it stands: Ana." in screen.text
        await screen.type("B")
        assert "26/30" in screen.text and "Wight" in screen.text
        await screen.type("O<escape>")
        assert "crypt · Generic" in screen.text


async def test_searching_renaming_copying_moving_and_putting_away(environment):
    prepare(environment, "Fen/crypt", "add Wight")
    prepare(environment, "ford", *PARTY, "start")
    before = titles(environment)
    async with showing(gm_screen_for(environment, None), (80, 24)) as screen:
        await screen.type("/an")
        assert "ford" in screen.text and "crypt" not in screen.text
        await screen.type("<enter>rThe weir<enter>cDrill<enter>")
        assert titles(environment) == {
            "Fen/crypt.toml": "crypt",
            "The weir.toml": "The weir",
            "Drill.toml": "Drill",
        }
        await screen.type("mCoast<enter>x")
        assert "Coast/put away/Drill.toml" in titles(environment)
        await screen.type("<escape>p")
        assert "Drill" in screen.text and "weir" not in screen.text
        await screen.type("uuuu")
    assert titles(environment) == before | {"put away/Drill.toml": "Drill"}


async def test_a_name_that_is_taken_is_refused(environment):
    prepare(environment, "crypt", "add Wight")
    prepare(environment, "ford", "add Rat")
    before = titles(environment)
    async with showing(gm_screen_for(environment, None)) as screen:
        await screen.type("/ford<enter>rcrypt<enter>")
        assert "exists already" in screen.text
    assert titles(environment) == before


async def test_a_new_campaign_and_a_prepared_wave(environment):
    stage = gm_screen_for(environment, None)
    async with showing(stage) as screen:
        await screen.type("NFen<enter><enter>Crypt<enter>agob3<enter>@2<enter>Q2 Bells<enter>")
        assert screen.text.count("arrives in round 2") == 3 and "» Bells" in screen.text
    assert titles(environment) == {"Fen/Crypt.toml": "Crypt"}


async def test_damage_to_a_foe_is_by_whoever_is_acting(environment):
    fight = Fight.new(environment, "generic", *PARTY, "start")
    async with on_screen(fight) as screen:
        await screen.type("d1<enter>")
        assert fight.last.actor is None
        await screen.type("jd")
        assert "damage Rat, by Ana" in screen.text
        await screen.type("2<enter>")
        assert fight.last.blows == ((2, 2, 1),)
        await screen.type("h1<enter>")
        assert fight.last.actor is None
        await screen.type("d2 by=nobody<enter>")
        assert fight.last.blows == ((2, 2, None),)


async def test_five_wounded_players_rest_and_go_on_in_twelve_keys(environment):
    prepare(environment, "Fen/crypt", "add Wight", rules="5e")
    lines = ("add Hero x5 side=party hp=5/30 hit_dice=3d10", "add Rat", "start")
    fight = opened(environment, prepare(environment, "Fen/ford", *lines, rules="5e"))
    hit_dice, initiative = "11<enter>", "15<enter>"
    async with on_screen(fight) as screen:
        await screen.type(f"Ez<enter>{f'2{hit_dice}' * 5}J<enter>n{initiative * 5}")
        assert screen.pressed - 10 * 3 == 11  # Less the ten rolls, of three keys each.
    assert (fight.encounter.title, fight.encounter.round) == ("crypt", 1)
    assert [who.sheet["hp"] for who in fight.encounter.party] == [16] * 5


async def test_the_word_secret_keeps_a_condition_secret(environment):
    fight = Fight.new(environment, "5e", "add Orc", 'condition Orc "knows a secret" 1')
    async with on_screen(fight) as screen:
        await screen.type("cbl 2 secret<enter>cdoomed secret<enter>cknows a secret<enter>")
    held = {each.name: each.secret for each in fight["Orc"].conditions}
    assert held == {"knows a secret": False, "blinded": True, "doomed": True}


async def test_the_next_fight_is_found_by_its_files_name_too(environment):
    crypt = prepare(environment, "crypt", "title Shades of night")
    fight = Fight.new(environment, "generic", *PARTY, "start")
    async with on_screen(fight) as screen:
        await screen.type("Jcry<enter>")
    assert fight.path == crypt


async def test_a_newcomers_initiative_is_asked_for_in_plain_words(environment):
    async with on_screen(Fight.new(environment, "5e", "add Rat", "start")) as screen:
        await screen.type(":add Ilsa side=party<enter>")
        assert "Ilsa's initiative" in screen.text and "{" not in screen.text
