"""The key counts in the manual, Enter included, each with its outcome."""

import pytest

from tests.support import Fight, keys, on_screen
from tracker.storage import settings
from tracker.storage.files import disk

GAMES = ["generic", "age-of-magic", "rhand", "d6", "irongaard", "utaemia"]
# Three modifiers in each game, and what they add to the entry's stack.
ATTACKS = {
    "generic": ("rc2e2+2<enter><tab>", {"cover": 2, "edge": 0, "modifier": 2}),
    "age-of-magic": ("rr8s2m2<tab>", {"range": 4, "size": 1, "speed": 1}),
    "rhand": ("rr9s2m2<tab>", {"range": 25, "size": 7, "motion": -1}),
    "d6": ("rr9n7a2<tab>", {"difficulty": 7, "action": "-1D"}),
    "irongaard": ("rm3s3a2<tab>", {"size": 1, "melee table": 50}),
    "utaemia": ("r-5-1+2<enter><tab>", {"modifier": 2}),
}


@pytest.mark.parametrize("rules", GAMES)
async def test_next_turn_is_one_key_even_into_a_new_round(environment, rules):
    disk.write_text(environment.home / settings.FILE, "ask_party_rolls = false")
    fight = Fight.demo(environment, rules)
    second = fight.order[1]
    async with on_screen(fight) as screen:
        await screen.type("n")
        assert fight.turn == (1, second)
        await screen.type("n" * (len(fight.order) - 1))
    assert fight.turn == (2, fight.order[0])
    assert screen.pressed == len(fight.order)


async def test_seven_damage_is_three_keys(environment):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        await screen.type("d7<enter>")
    assert (fight["Mara"].sheet["hp"], screen.pressed) == (17, 3)


@pytest.mark.parametrize("rules", GAMES)
async def test_blinded_for_two_rounds_is_five_keys(environment, rules):
    fight = Fight.demo(environment, rules)
    async with on_screen(fight) as screen:
        await screen.type("cbl2<enter>")
        assert "blinded (2)" in screen.text
    (held,) = fight.encounter.acting.conditions
    assert (held.name, held.ends.round, screen.pressed) == ("blinded", 3, 5)


@pytest.mark.parametrize("rules", GAMES)
async def test_an_attack_is_at_most_nine_keys_and_again_two(environment, rules):
    fight = Fight.demo(environment, rules)
    script, lines = ATTACKS[rules]
    assert len(keys(script)) <= 9
    async with on_screen(fight) as screen:
        await screen.type("k")
        for typed in (script, ".<tab>"):
            entries = len(fight.session.log)
            await screen.type(typed)
            assert len(fight.session.log) == entries + 1
            assert lines.items() <= {x.label: x.value for x in fight.last.stack}.items()
            assert fight.last.target_names == (fight.order[-1],)
            assert not fight.last.rolls[0].typed


@pytest.mark.parametrize("rules", GAMES)
async def test_a_fumble_is_two_keys(environment, rules):
    fight = Fight.demo(environment, rules)
    environment.random.seed(1)  # The chart shows 18: the weapon drops.
    async with on_screen(fight) as screen:
        await screen.type("f<tab>")
    assert (fight.last.outcome["row"], screen.pressed) == ("drop", 2)
    assert fight.encounter.acting.conditions[0].name.startswith("lost ")


async def test_four_goblins_from_the_library_are_six_keys(environment):
    fight = Fight.new(environment)
    async with on_screen(fight) as screen:
        await screen.type("agob4<enter>")
    assert fight.order == [f"Goblin {n}" for n in (1, 2, 3, 4)]
    assert (fight["g4"].sheet["hp"], screen.pressed) == (7, 6)
