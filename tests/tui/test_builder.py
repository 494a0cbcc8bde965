import pytest

from tests.support import Fight, on_screen


@pytest.fixture
def docks(environment):
    return Fight.demo(environment, "age-of-magic")


@pytest.fixture
def bridge(environment):
    return Fight.demo(environment)


def stack(fight):
    return {line.label: line.value for line in fight.last.stack}


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_the_total_and_the_chance_follow_each_key(docks, size):
    async with on_screen(docks, size) as screen:
        for typed, difficulty, chance in (
            ("r8", 13, "42%"),
            ("s2m2p2", 10, "83%"),
            ("+2", 12, "58%"),
            ("<escape>s<right>", 11, "72%"),
            ("<backspace>", 10, "83%"),
        ):
            await screen.type(typed)
            assert f"Difficulty {difficulty} " in screen.text
            assert f" {chance} hits " in screen.text


async def test_a_typed_roll_shows_dice_and_total_and_is_refused_outside_their_range(faces, docks):
    async with on_screen(docks) as screen:
        await screen.type("rr8<enter>13<enter>")
        assert "cannot show 13: it shows 2 to 12" in screen.text
        await screen.type("=8")
        assert "final total 8" in screen.text
        await screen.type("<enter>")
    assert docks.last.text.endswith("8 against 13. Miss, a metre or more out: it may hit anything.")


async def test_backspace_goes_back_a_step_and_escape_changes_nothing(bridge):
    before = bridge.path.read_bytes()
    async with on_screen(bridge) as screen:
        await screen.type("r<enter>20<enter>")
        assert "TOTAL  damage" in screen.text
        await screen.type("<backspace>")
        assert "TOTAL  attack" in screen.text
        await screen.type("<backspace>c2<enter>19<enter><escape>")
        assert "nothing has changed" in screen.text
    assert bridge.path.read_bytes() == before


async def test_out_of_range_is_held_until_the_line_is_overridden(docks):
    async with on_screen(docks) as screen:
        entries = len(docks.session.log)
        await screen.type("rr45<tab>")
        assert "out of range" in screen.text and len(docks.session.log) == entries
        await screen.type("=8<enter><tab>")
    assert stack(docks)["range"] == 8
    assert "Overridden: range" in docks.last.text


async def test_a_pinned_line_stays_for_the_next_and_can_be_unpinned(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("re2c2*-2 fog<enter>*<tab>")
        assert "scene: cover half +2, fog −2" in screen.text
        await screen.type("nr<tab>")
        assert stack(bridge).items() >= {"cover": 2, "fog": -2}.items()
        assert bridge.last.rolls[0].dice == "d20+1"
        await screen.type("rc*<tab>")
    assert "cover" not in stack(bridge) and bridge.encounter.scene == {}


async def test_tab_sends_a_free_line_to_the_damage(faces, bridge):
    async with on_screen(bridge) as screen:
        await screen.type("r+2d6 sneak<tab><tab><enter><enter>15<enter>")
        assert "damage d8+2d6+3" in screen.text
        await screen.type("10<enter>")
    assert (bridge.last.outcome["total"], bridge.last.outcome["damage"]) == (20, 13)


async def test_a_free_line_can_be_taken_out_again(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("r-1 mud<enter><delete>-3 fog<enter><tab>")
    assert "mud" not in stack(bridge) and stack(bridge)["fog"] == -3


async def test_what_the_sheet_lacks_is_asked_once(bridge):
    bridge.do("add Wisp hp=9 init=1")
    async with on_screen(bridge) as screen:
        await screen.type("kr<tab>")
        assert "Wisp's AC" in screen.text
        await screen.type("11<enter><tab>r")
        assert "Against 11" in screen.text
    assert bridge["Wisp"].sheet["ac"] == 11


async def test_overruling_a_result_corrects_its_entry(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("r<enter>7<enter>")
        assert bridge.last.outcome["hit"] is False
        await screen.type("o=<enter>6<enter><enter>")
        assert bridge["g1"].sheet["hp"] == 1
        attack, correction = list(bridge.session.log)[-2:]
        assert attack.text.endswith("Overridden: hit.") and correction.corrects == attack.id
        await screen.type("u")
        assert (bridge["g1"].sheet["hp"], bridge.session.log[-2].outcome["hit"]) == (7, False)
        await screen.type("U")
        assert (bridge["g1"].sheet["hp"], bridge.session.log[-2].outcome["hit"]) == (1, True)
        await screen.type("uu")
    assert (bridge["g1"].sheet["hp"], bridge["Mara"].last_stack) == (7, None)


async def test_undoing_an_overruling_brings_back_the_first_result(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("r<enter>20<enter>5<enter>o=<enter><enter>")
        assert bridge["g1"].sheet["hp"] == 7
        await screen.type("u")
    assert bridge["g1"].sheet["hp"] == 2


@pytest.mark.parametrize("typed", ["r15<enter>", "r15<tab>", "<enter>d15<enter>", "z1.5<enter>"])
async def test_digits_after_a_refused_key_do_nothing(environment, typed):
    fight = Fight.new(
        environment, "d6", 'add Ana side=party blaster=4D weapons="gun, 4D"', "add Guard"
    )
    async with on_screen(fight) as screen:
        await screen.type(f"r2<down>{typed}")
        assert "was ignored" in screen.text and len(fight.session.log) == 2
        await screen.type("4<enter>" if typed.startswith("<enter>") else "<enter>4<enter>")
    assert fight.last.rolls[0].shown == 4


@pytest.mark.parametrize(("ticks", "is_taken"), [(1, False), (2, True)])
async def test_digits_count_again_once_the_refusal_has_been_read(environment, ticks, is_taken):
    ana = 'add Ana hp=9 init=9 attacks="axe 0 d6"'
    fight = Fight.new(environment, "generic", ana, "add Orc hp=9 ac=30 side=a init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>z")
        for _ in range(ticks):
            screen.app.stage.tick()
        await screen.type("3<enter>")
        assert ("was ignored" not in screen.text) is is_taken
    assert fight.last.kind.endswith("attack") is is_taken


@pytest.mark.parametrize(("answer", "kept"), [("6<enter>", None), ("2d6<enter>6<enter>", "2d6")])
async def test_a_sheets_figure_is_asked_for_unlike_a_roll(environment, answer, kept):
    sheet = "hp=20 offense=9 defense=0 weapons=axe"
    fight = Fight.new(environment, "utaemia", f"add Ana side=party {sheet}", f"add Thug {sheet}")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>99<enter>1<enter>")
        assert "SHEET  Ana's weapon damage =" in screen.text and "Not a roll" in screen.text
        await screen.type(answer)
    assert fight["Thug"].sheet["hp"] == 14
    assert fight["Ana"].sheet["weapons"][0].get("damage") == kept


async def test_the_last_pane_shows_the_latest_fumble(environment):
    async with on_screen(Fight.demo(environment, "utaemia")) as screen:
        await screen.type("f<enter>20<enter>30<enter>nf<enter>95<enter>j")
        assert "Last: Road reaver 1" in screen.text and "juggle" in screen.text


async def test_a_stack_kept_in_the_builder_is_offered_with_the_actions(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("rc3&arrow slit<enter><escape>nRarrow<enter><tab>")
    assert (bridge.last.actor_name, stack(bridge)["cover"]) == ("Goblin 1", 5)


async def test_with_several_marked_r_is_the_area_effect(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("j j rd2d6<enter>n12<enter>6<enter>11<enter>12<enter>")
    assert [bridge[name].sheet["hp"] for name in ("g1", "g2", "g3")] == [1, 4, 7]


async def test_the_target_can_be_changed_by_name(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("rt/bri<enter><tab>")
    assert bridge.last.target_names == ("Bridge troll",)


async def test_dice_typed_straight_onto_their_line_are_taken_whole(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("j j r8d6<enter><tab>")
    assert stack(bridge)["damage"] == "8d6"


async def test_a_roll_can_be_reopened_after_the_turn_has_passed(bridge):
    async with on_screen(bridge) as screen:
        await screen.type("r<enter>11<enter>no+2 bless<enter><tab><enter>")
    attack, _, correction = list(bridge.session.log)[-3:]
    assert (attack.outcome["total"], attack.outcome["hit"]) == (13, True)
    assert correction.corrects == attack.id and bridge.turn[1] != attack.actor_name


async def test_r_makes_no_habit_of_what_is_no_attack(environment):
    async with on_screen(Fight.demo(environment, "d6")) as screen:
        await screen.type("Rskill<enter><tab>Rdamage<enter>4D<enter><tab>r")
        assert "Shot: Kessa → Trooper" in screen.text


async def test_r_after_a_volley_at_a_formation_aims_at_one(environment):
    fight = Fight.demo(environment, "rhand").do(
        "shoot Derek s1,s2 formation=100 rolls=99 range=300"
    )
    async with on_screen(fight) as screen:
        await screen.type("r<tab>")
    assert fight.last.target_names == ("Spearman 1",)
