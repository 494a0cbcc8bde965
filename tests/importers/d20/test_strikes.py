import pytest

from tracker.importers.d20 import strikes
from tracker.importers.d20.monster import Strike


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "bite +5 (1d6+3), 2 claws +5 (1d4+3)",
            [Strike("Bite", 5, "1d6+3"), *[Strike("Claws", 5, "1d4+3")] * 2],
        ),
        (
            "+1 oar +12/+7 (1d8+4/19–20/×3) or slam –1 (1d3–1)",
            [
                Strike("+1 oar", 12, "1d8+4"),
                Strike("+1 oar", 7, "1d8+4"),
                Strike("Slam", -1, "1d3-1"),
            ],
        ),
        ("2 knives +9/+9/+4 (1d4)", [Strike("Knives", bonus, "1d4") for bonus in (9, 9, 4)]),
        ("jaws +9/+4/-1 Damage 1d8", [Strike("Jaws", 9, "1d8")]),
        ("ball and chain +4 (1d8 plus 1d6 fire, trip)", [Strike("Ball and chain", 4, "1d8+1d6")]),
        ("ray +6 ranged touch (2d6 cold)", [Strike("Ray", 6, "2d6", "cold")]),
        ("touch +3 (1d4 Con drain)", [Strike("Touch", 3)]),
        ("sting +3 (1d4 plus 1d4 Str and 1 bleed)", [Strike("Sting", 3, "1d4")]),
        ("pike +3 (1d8 plus 2d6 vs. giants)", [Strike("Pike", 3, "1d8")]),
        ("pincer +9 Damage 1d8+3 piercing", [Strike("Pincer", 9, "1d8+3", "piercing")]),
        (
            "Melee ⬻ jaws +12 [+7/+2] (agile, fire), Damage 2d6 + 4 fire plus 1d6 persistent fire",
            [Strike("Jaws", 12, "2d6+4", "fire")],
        ),
        ("tongue +8 (reach 10 feet); Effect sticks fast", [Strike("Tongue", 8)]),
    ],
)
def test_shorthand(text, expected):
    assert strikes.read(text) == (expected, [])


def test_what_does_not_roll_to_hit_is_handed_back():
    assert strikes.read("swarm (2d6), nip +1 (1)") == ([Strike("Nip", 1, "1")], ["swarm (2d6)"])


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("bite +5 1d6; 2 claws +5 1d4", ["bite", "claws", "claws 2"]),
        ("2x Claw +5 1d4", ["Claw", "Claw 2"]),
        ("Claw +5 1d4; Claw +0 1d4", ["Claw", "Claw 2"]),
        ("2 handed sword +5 2d6", ["2 handed sword"]),
    ],
)
def test_several_attacks_in_a_cell(read, cell, names):
    (creature,) = read(f"Name,Attacks\nBear,{cell}").creatures
    assert [each["name"] for each in creature["attacks"]] == names
