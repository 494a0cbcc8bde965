"""Irongaard beyond one aim: initiative, the one action, defences, spells and thrown weapons."""

import pytest

from tests.engine.odds.test_forecasts import check
from tests.support import Fight, on_screen
from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.views.for_players import players

ROUND = ["next"] * 4  # Up to the last turn of the fight's first round.


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "irongaard")


@pytest.fixture
def duel(environment):
    return Fight.new(
        environment, "irongaard", "add Ann side=party init_bonus=2 init_stars=3", "add Bob"
    )


def house(environment, text, *script):
    disk.write_text(environment.packs.folder / "house.toml", f'extends = "irongaard"\n{text}')
    return Fight.new(environment, "house", *script)


def standing(who):
    return who.sheet.get("init_bonus", 0), who.sheet.get("init_stars", 0)


def spent(fight):
    everyone = fight.encounter.combatants
    return {who.name for who in everyone for c in who.counters if c.name == "action" and not c.now}


def torso(fight, name):
    return next(p.get("taken", 0) for p in fight[name].sheet["body"] if p["name"] == "torso")


def for_players(fight):
    return " ".join(players.view(fight.encounter, fight.session.game, fight.session.log).story)


# Movement


@pytest.mark.parametrize(
    ("name", "needs"),
    [("still", 28), ("between", 35), ("walk", 43), ("run", 56), ("ride", 64), ("fly", 69)],
)
def test_a_column_is_given_by_its_name(resolve, name, needs):
    assert resolve(f"irongaard.aim rank=veteran column={name}")["target"] == needs


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_each_movement_shows_what_it_needs_with_every_other_line(fight, size):
    async with on_screen(fight, size) as screen:
        await screen.type("rs3+5<enter>m")
        rows = screen.text.split("\n")
    for name, needs in {"• still": 45, "and walk": 50, "3   walk": 55, "fly": 80}.items():
        assert any(name in row and f"needs {needs}" in row for row in rows), name


async def test_an_impossible_movement_says_so(fight):
    async with on_screen(fight.do("aim Sefa g1 weapon=ember distance=20 rolls=1")) as screen:
        await screen.type("nnn.m")
        assert any("fly" in row and "impossible" in row for row in screen.text.split("\n"))


# Initiative


def test_initiative_is_a_d20_and_the_bonus_each_round(duel):
    duel.do("start rolls=10,7")
    assert (duel.order, duel["Ann"].initiative) == (["Ann", "Bob"], 12)
    duel.do("next", "next rolls=11,19")
    assert (duel.turn, duel["Ann"].initiative) == ((2, "Bob"), 13)
    assert "~" not in duel.last.text


@pytest.mark.parametrize(("face", "stars"), [(1, 4), (2, 3), (10, 3), (18, 3), (19, 3), (20, 4)])
@pytest.mark.parametrize("typed_as_total", [False, True])
def test_a_1_or_a_20_earns_a_star(duel, face, stars, typed_as_total):
    duel.do(f"initiative {face + 2} 5" if typed_as_total else f"start rolls={face},5")
    assert standing(duel["Ann"]) == (2, stars)


def test_the_fifth_star_raises_the_bonus_from_the_next_roll_on(duel):
    duel.do("start rolls=20,5", "next", "next rolls=20,5")
    assert (standing(duel["Ann"]), duel["Ann"].initiative) == ((3, 0), 22)
    assert standing(duel.do("undo")["Ann"]) == (2, 4)


def test_a_roll_that_is_replaced_loses_its_star(duel):
    duel.do("set Ann init_stars=4", "initiative 22 5", "start", "initiative rolls=9,5")
    assert (standing(duel["Ann"]), duel["Ann"].initiative) == ((2, 4), 11)
    assert standing(duel.do("initiative 22 5", "initiative 22 6")["Ann"]) == (3, 0)


def test_going_back_over_a_round_earns_nothing_twice(duel):
    duel.do("start rolls=9,5", "next", "next rolls=20,5", "back", "next")
    assert standing(duel["Ann"]) == (2, 4)


def test_a_group_shares_its_star_but_not_with_the_fallen(duel):
    duel.do("add Cy", "add Di", "damage Di 99", "group Bob Cy Di", "start rolls=5,20")
    assert [standing(duel[name])[1] for name in ("Bob", "Cy", "Di")] == [1, 1, 0]
    assert "star" not in for_players(duel)


def test_stars_go_back_to_the_library_and_a_spent_action_does_not(environment, duel):
    duel.do("keep Ann", "start rolls=20,5", "aim Ann Bob rolls=1", "end")
    later = Fight.new(environment, "irongaard", "add Ann")["Ann"]
    assert (standing(later), later.counters) == ((2, 4), ())


# One action


def test_acting_again_warns_until_the_round_ends(fight):
    assert "no action left" not in fight.do("aim Brannoc g1 rolls=1").last.text
    assert "Brannoc has no action left" in fight.do("multi Brannoc g1 g2 rolls=1").last.text
    assert "no action left" not in for_players(fight)
    assert spent(fight.do(*ROUND)) == {"Brannoc"}
    assert spent(fight.do("next")) == set()


def test_no_action_is_spent_before_the_start_or_where_the_gm_says(duel):
    duel.do("aim Ann Bob rolls=1", "start", "aim Ann Bob spend_action:=0 rolls=1")
    assert spent(duel) == set()


@pytest.mark.parametrize(
    ("keys", "spends"),
    [("", False), ("defence=undefended", False), ("defence=failed", True), ("defence=half", True)],
)
def test_a_defence_spends_the_action_even_if_it_fails(fight, keys, spends):
    fight.do(f"aim Brannoc g1 {keys} rolls=60,5,8")
    assert ("Gate guard 1" in spent(fight)) is spends


async def test_one_who_has_defended_is_reminded_and_warned(fight):
    async with on_screen(fight) as screen:
        await screen.type("r<enter>60<enter>5<enter>3n")
        assert "» this round's action" in screen.text
        await screen.type("r")
        assert "! Gate guard 1 has no action left" in screen.text
        await screen.type("<enter>60<enter>5<enter>")
        assert "Brannoc's defence (no action left)" in screen.text


# Rolled defences


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ("defend_with=block rolls=60,5,11", 0),
        ("defend_with=block rolls=60,5,10,8", 6),
        ("defend_with=block defence=half rolls=60,5,11,8", 2),
        ("defend_with=block defence_needs=15 rolls=60,5,11,8", 6),
        ("defence_dice=2d6+1 defence_needs=8 rolls=60,5,7", 0),
        ("defence_dice=2d6+1 defence_needs=8 rolls=60,5,6,8", 6),
    ],
)
def test_a_defence_is_rolled_with_any_dice_against_any_number(fight, keys, taken):
    fight.do(f"aim g1 Brannoc {keys}")
    assert (torso(fight, "Brannoc"), "Brannoc" in spent(fight)) == (taken, True)
    assert fight["Brannoc"].sheet["defence_rolls"][0]["needs"] == 14


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("defend_with=Dodge rolls=1", "Dodge"),
        ("defence_needs=8 rolls=1", "give defence_dice"),
        ("defence_dice=2d6 rolls=60,5", "give defence_needs"),
        ("defence_dice=lots", "defence_dice"),
    ],
)
def test_a_defence_that_cannot_be_rolled_is_refused(fight, keys, why):
    with pytest.raises(Refused, match=why):
        fight.do(f"aim g1 Brannoc {keys}")


async def test_dice_typed_on_the_spot_are_one_key_the_next_time(fight, faces):
    async with on_screen(fight) as screen:
        await screen.type("r<enter>60<enter>5<enter>62d6<enter>8<enter>")
        assert "needs 8, 42%" in screen.text
        await screen.type("9<enter>38<enter>")
        assert torso(fight, "g1") == 3
        await screen.type(".<enter>60<enter>5<enter>67<enter><enter>8<enter>")
    assert (torso(fight, "g1"), fight.last.outcome["defence_total"]) == (11, 7)
    assert "tries to defend." in for_players(fight) and "against" not in for_players(fight)


async def test_each_of_a_group_defends_in_its_own_way(fight, faces):
    async with on_screen(fight) as screen:
        await screen.type("j<space>j<space>r<enter>60<enter>6<enter>")
        await screen.type("6d6<enter>4<enter>5<enter><enter><enter>8<enter>")
    assert (torso(fight, "g1"), torso(fight, "g2")) == (0, 8)
    assert spent(fight) == {"Brannoc", "Gate guard 1"}


def test_a_correction_plays_a_rolled_defence_again(fight):
    first = fight.do("aim Sefa Brannoc distance=5 rolls=60,5,4").last.id
    fight.do("aim g1 Brannoc defend_with=Block rolls=60,5,3,8", f"erase {first}")
    assert torso(fight, "Brannoc") == 6


@pytest.mark.parametrize(
    "line",
    [
        "aim Sefa g1 distance=5 part=head damage=d2+5 defence_dice=d4 defence_needs=4",
        "aim Sefa g1 distance=5 damage=d2+18 defence_dice=d4 defence_needs=2 defence=half",
        "aim Sefa g1 distance=5 weapon=ember",
        "aim Brannoc g1 distance=5 weapon=hand part=head",
    ],
)
@pytest.mark.exhaustive
def test_the_forecast_is_the_share_of_rolls(fight, line):
    check(fight, line)


# Kinds of weapon


@pytest.mark.parametrize(
    ("spell", "needs", "rolls"), [("witchfire", 80, 2), ("withering", 50, 2), ("command", 90, 1)]
)
def test_a_spell_on_the_sheet_needs_no_key(fight, spell, needs, rolls):
    fight.do('add "Marsh warlock"')
    fight.do(f"aim Marsh Sefa distance=5 weapon={spell} column=walk rolls={needs}")
    assert (fight.last.outcome["target"], len(fight.last.rolls)) == (needs, rolls)
    assert "The spell fails" in fight.do("repeat Marsh rolls=3").last.text


def test_a_weapon_whose_name_has_the_word_spell_is_read_as_before(duel):
    duel.do('set Ann weapons="fire spell 1d6; ice spell missile; rock thrown 1d4"')
    names = [weapon["name"] for weapon in duel["Ann"].sheet["weapons"]]
    assert names == ["fire spell", "ice spell", "rock thrown"]


@pytest.mark.parametrize(
    ("keys", "gone"), [("rolls=1", True), ("rolls=80", True), ("kind=melee", False)]
)
def test_a_thrown_weapon_is_gone_hit_or_miss(fight, keys, gone):
    fight.do(f"aim Brannoc g1 weapon=hand distance=5 {keys}")
    assert fight["Brannoc"].has_lost("hand axe") is gone


def test_arrows_and_darts_are_counted(fight):
    fight.do(
        'add "Tunnel imp"',
        "aim Tunnel Sefa distance=5",
        "aim Sefa g1 distance=5",
        "aim Sefa g1 weapon=knife",
    )
    assert (fight["Sefa"].counters[0].now, fight["Tunnel"].counters[0].now) == (11, 5)


# House packs and sheets from before these rules


def test_a_house_packs_own_initiative_is_rolled_once_with_no_stars(environment):
    fight = house(environment, 'initiative.dice = "d10"', "add Ann", "start rolls=1")
    assert "Ann (~1)" in fight.last.text
    assert (fight.do("next").last.rolls, standing(fight["Ann"])) == ((), (0, 0))


def test_an_option_keeps_one_order(environment):
    fight = house(environment, "options.initiative_each_round = false", "add Ann", "start")
    assert fight.do("next").last.rolls == ()


def test_a_house_packs_own_names_are_moved_aside(environment):
    text = """
    sheet.init_stars = { kind = "text" }
    sheet.defence_rolls = { default = 2 }
    sheet.weapons.columns.kind = { choices = ["melee", "missile"] }
    actions.aim.keys.defence_dice = { default = 3 }
    actions.aim.keys.defend_with = { kind = "flag" }
    tables.defence.rows = [{ name = "failed", share = 1 }, { name = "ducked", share = 0 }]
    """
    fight = house(environment, text, "add Ann house_init_stars=many", "add Bob", "start rolls=20,1")
    fight.do("aim Ann Bob house_defence_dice=4 house_defend_with=yes rolls=60,5,4")
    assert (torso(fight, "Bob"), spent(fight)) == (4, {"Ann"})
    assert [fight["Ann"].sheet[key] for key in ("house_init_stars", "init_stars")] == ["many", 1]


# A whole fight

CAST = [
    'Ada side=party init_stars=4 weapons="axe, melee, 2d8, axes" defence_rolls="Block, d20, 11"',
    'Bram side=party weapons="bow, missile, 2d8, bows" counter.arrows="5 for=bow"',
    'Cleo side=party weapons="blast, spell, 3d6, spells" ranks="spells, champ"',
    "Tunnel imp x3",
    "Road bandit",
    "Marsh warlock",
]


def typed(*rolls):
    return "".join(f"{roll}<enter>" for roll in rolls)


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_a_fight_from_nothing_to_the_last_foe(environment, faces, size):
    fight = Fight.new(environment, "irongaard")
    async with on_screen(fight, size) as screen:
        for who in CAST:
            await screen.type(f"a{who}<enter>")
        await screen.type("i20 18 17 5 4 3 16 15<enter>n")
        assert (fight.turn, standing(fight["Ada"])) == ((1, "Ada"), (1, 0))

        # Ada's axe, Bram's bow at a walking imp, and Cleo's spell each fell one imp.
        await screen.type("rt3<enter>" + typed(70, 5, "", 12) + "n")
        await screen.type("rt3r30m3<enter>" + typed(88, 5, "", 9) + "n")
        await screen.type("rt3r30<enter>" + typed(60, "", 10) + "n")
        assert fight.turn == (1, "Road bandit")
        # The bandit throws its javelin, and Ada blocks it though she has acted.
        await screen.type("2t1r20<enter>" + typed(80, 5) + "6" + typed(15, ""))
        assert "Ada has no action left" in fight.last.text
        assert fight["Road"].has_lost("javelin")
        await screen.type("nr" + "r30<enter>" + typed(12))
        assert "The spell fails" in fight.last.text

        await screen.type("n" + typed("=40", "=39", "=38"))
        assert (fight.turn, spent(fight)) == ((2, "Ada"), set())
        # The bandit's Reflex halves one blow, and it has nothing left for the arrow.
        await screen.type("r<enter>" + typed(70, 5) + "6" + typed(16) + "3" + typed(16) + "n")
        await screen.type("rr30<enter>" + typed(75, 5, "", 9) + "n")
        await screen.type("rr30<enter>" + typed(95, "", 17) + "E")

    foes = [who for who in fight.encounter.combatants if not who.in_party]
    assert len(foes) == 5 and all(map(fight.session.game.score.down, foes))
    assert fight.encounter.over and fight["Bram"].counters[0].now == 3
    assert fight["Cleo"].sheet["ranks"][0]["stars"] == 1


async def test_a_character_who_is_down_is_not_asked_for_initiative(environment):
    cast = ("add Ana side=party hp=5 init=9", "add Rat hp=3 init=5", "start", "damage Ana 99")
    fight = Fight.new(environment, "irongaard", *cast)
    async with on_screen(fight) as screen:
        await screen.type("nn")
    assert fight.encounter.round >= 2
