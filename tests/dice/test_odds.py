from fractions import Fraction

import icepool
import pytest
from icepool import d6, d8, d20

from tracker.dice import formula, odds
from tracker.dice.notation import ZERO_TO_99, parse
from tracker.text import percent

DEPTH = 12  # Deep enough that no threshold below is affected.


def wild(number, mode):
    exploding = d6.explode(depth=DEPTH)
    if mode != "drop":
        return exploding + (number - 1) @ d6
    without_highest = d6.lowest(number - 1, number - 2) if number > 2 else icepool.Die([0])
    return exploding.map(lambda first: without_highest if first == 1 else first + (number - 1) @ d6)


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        (parse("2d6+3"), 2 @ d6 + 3),
        (parse("1d8+1d6-1"), d8 + d6 - 1),
        (parse("4d6-1d8"), 4 @ d6 - d8),
        (parse("4D+2"), 4 @ d6 + 2),
        (parse("d%"), icepool.d100),
        (ZERO_TO_99, icepool.d100 - 1),
        (parse("4d6kh3"), d6.highest(4, 3)),
        (parse("2d20kl1"), d20.lowest(2, 1)),
        (parse("5d8dh2"), d8.lowest(5, 3)),
        (parse("3d6!"), 3 @ d6.explode(depth=DEPTH)),
        (parse("4dF"), 4 @ icepool.Die([-1, 0, 1])),
        (parse("4dFkh2"), icepool.Die([-1, 0, 1]).highest(4, 2)),
        *(
            (parse(f"{number}D").as_pool(mode), wild(number, mode))
            for number in (1, 2, 3, 5)
            for mode in ("add", "drop")
        ),
    ],
    ids=lambda value: str(value)[:12].replace("\n", ""),
)
def test_every_threshold_agrees_with_icepool(dice, die):
    for target in range(-10, 60):
        assert odds.at_least(dice, target) == die.probability(">=", target)
        assert odds.at_most(dice, target) == die.probability("<=", target)


def test_opposed_rolls_agree_with_icepool():
    assert odds.beats(parse("3d6+1"), parse("2d8"), by=2) == (3 @ d6 + 1 - 2 @ d8).probability(
        ">=", 2
    )
    ours = odds.beats(parse("6D").as_pool("add"), parse("5D+2").as_pool("drop"))
    theirs = (wild(6, "add") - wild(5, "drop") - 2).probability(">=", 0)
    assert abs(ours - theirs) < 1e-9


def test_halves_round_the_needed_roll_up():
    assert odds.at_least(parse("2d6") + 1.5, 13) == Fraction(1, 36)


@pytest.mark.parametrize("text", ["1000d10000", "1000d100kh500", "1000d2!"])
def test_odds_too_costly_to_count_are_withheld_not_guessed(text):
    assert odds.at_least(parse(text), 10) is None


def best_tens(further, pick):
    d10 = icepool.d10 - 1
    return icepool.map(
        lambda units, *tens: pick((10 * each + units) or 100 for each in tens),
        *[d10] * (further + 2),
    )


def successes(die, face):
    return die.map(lambda shown: 1 if shown >= face else 0)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d8!|d6!", icepool.highest(d8.explode(depth=20), d6.explode(depth=20))),
        ("d4|2d6|d8+1", icepool.highest(icepool.d4, 2 @ d6, d8) + 1),
        ("5d6s6", 5 @ successes(d6, 6)),
        ("7d10s8-2d6s5", 7 @ successes(icepool.d10, 8) - 2 @ successes(d6, 5)),
        ("2d6r2+3", 2 @ d6.reroll([1, 2], depth=1) + 3),
        ("5d6r2..5s6", 5 @ successes(d6.reroll([2, 3, 4, 5], depth=1), 6)),
        ("d100b1", best_tens(1, min)),
        ("d100b2", best_tens(2, min)),
        ("d%p1", best_tens(1, max)),
        ("3d10!s8", 3 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=20)),
        ("2d6*2", 2 @ d6 * 2),
        ("min(d20, d20) + d4", d20.lowest(2, 1) + icepool.d4),
        ("3d6/2 + 1", 3 @ d6 // 2 + 1),
        ("ceil((d8 - d6) / 3)", -((d6 - d8) // 3)),
        ("round(d20 * 3 / 4)", (d20 * 3 + 2) // 4),
        ("floor(d6/2 + d8/2)", (d6 + d8) // 2),
        ("max(1, d8 - 4) * d6", icepool.highest(1, d8 - 4) * d6),
        ("dice(3, d6s5)", 3 @ successes(d6, 5)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_further_kinds_of_dice_agree_with_icepool(text, die):
    dice = formula.read(text).worked_out(parse)
    for target in range(-10, 102):
        expected = die.probability(">=", target)
        if "!" in text:
            expected = pytest.approx(float(expected), abs=1e-12)
        assert odds.at_least(dice, target) == expected


@pytest.mark.parametrize(("chance", "shown"), [(0.575, "58%"), (0.625, "63%"), (0.5749, "57%")])
def test_half_a_percent_always_rounds_up(chance, shown):
    assert percent(chance) == shown
