"""Counters, kinds, reminders, reactions, cards and pushes, by their keys."""

import pytest

from tests.support import Fight, on_screen


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, on_map=True)


async def test_one_who_uses_none_of_it_sees_none_of_it(fight):
    async with on_screen(fight) as screen:
        for keys in ("", "r", "<escape>d", "<escape>A"):
            await screen.type(keys)
            assert not [word for word in ("kind", "counter", "resist", "»") if word in screen.text]


async def test_spending_takes_at_most_three_keys(fight):
    async with on_screen(fight) as screen:
        await screen.type('#arrows 20 for=jav<enter>#luck 3<enter>#"slot 2" 2<enter>')
        assert "arrows 20/20" in screen.text and "luck ●●●" in screen.text
        await screen.type("$<enter>$l<enter>$2<enter>$a5<enter>")
        await screen.click("luck ●●○")
        await screen.type("2")
        assert "14/20 left (counter)" in screen.text
        await screen.type("<tab>")
    assert [each.now for each in fight["Mara"].counters] == [13, 1, 1]


async def test_a_kind_takes_two_more_keys_and_says_what_it_will_do(fight):
    async with on_screen(fight.do("set Mara resist=fire")) as screen:
        await screen.type("d")
        assert "then its kind" in screen.text
        await screen.type("11fi")
        assert "Mara resists fire" in screen.text
        await screen.type("<enter>")
    assert (fight["Mara"].sheet["hp"], screen.pressed) == (19, len("d11\n") + 2)


async def test_a_resistance_shows_in_the_builder_and_can_be_typed_over(faces, fight):
    async with on_screen(fight.do("set g1 resist=cold hp=30")) as screen:
        await screen.type("rk/cold<enter>")
        assert "Goblin 1 resists cold" in screen.text
        await screen.type("<down>=0<enter><enter>15<enter>5<enter>")
    assert fight["g1"].sheet["hp"] == 22


@pytest.mark.parametrize("keys", ["r", "1", "R<enter>"])
async def test_any_action_out_of_turn_is_one_more_key(fight, keys):
    async with on_screen(fight) as screen:
        await screen.type("jj!")
        assert "Out of turn: Goblin 2. Press r for Attack → Mara." in screen.text
        await screen.type(keys)
        assert "Attack, out of turn: Goblin 2 → Mara" in screen.text
        await screen.type("<tab>")
        assert "Mara's turn" in screen.text
    assert (fight.last.actor_name, fight.last.target_names) == ("Goblin 2", ("Mara",))
    assert fight.turn == (1, "Mara")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_a_reminder_tops_the_sheet_and_a_foes_dice_do_not_stop_the_turn(fight, size):
    async with on_screen(fight, size) as screen:
        await screen.type('jcburning 3 hurts=1d2 remind="drops it"<enter>n')
        assert screen.find("» drops it")[1] == screen.find("Goblin 1, acting")[1] + 1
        await screen.type("o=2<enter><enter>")
        assert fight["g1"].sheet["hp"] == 5
        await screen.type("n")
        assert "» drops it" not in screen.text


async def test_players_draw_their_own_cards_and_roll_to_recover(environment, faces):
    fight = Fight.new(
        environment, "raises", "add Ann side=party", "add Orc", "condition Ann shaken"
    )
    async with on_screen(fight) as screen:
        await screen.type("n")
        assert "Ann's card" in screen.text and "such as KS" in screen.text
        await screen.type("jo<enter>")
        assert "Ann's roll for shaken" in screen.text
        await screen.type("1<enter>2<enter>")
        assert "★ Ann" in screen.text
    assert fight.conditions("Ann") == ["joker"]


@pytest.mark.parametrize("first", ["1 2 3 4 1 1<enter>y", "0<enter>y3<enter>"])
async def test_a_push_is_offered_after_a_failure(environment, first):
    fight = Fight.demo(environment, "pool", on_map=True)
    async with on_screen(fight) as screen:
        await screen.type("r")
        assert "67% hits" in screen.text and "86% with a push" in screen.text
        await screen.type(f"<enter>{first}")
        assert "push 3d6s6" in screen.text
        await screen.type("2<enter>0<enter>")
    assert (fight.last.outcome["successes"], fight["Raider"].sheet["hp"]) == (2, 2)
