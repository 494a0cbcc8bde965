from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dice import odds, rolling
from tracker.dice.notation import parse
from tracker.errors import Refused


@pytest.mark.parametrize(
    ("text", "normal", "low", "high"),
    [
        ("d20", "d20", 1, 20),
        ("2d6+3", "2d6+3", 2, 12),
        (" 2 D 6 + 3 ", "2d6+3", 2, 12),
        ("1d8+1d6−1", "d8+d6−1", 2, 14),
        ("4d6-1d6", "4d6−d6", -2, 23),
        ("4D", "4D", 4, 24),
        ("4d+2", "4D+2", 4, 24),
        ("4D-1D", "3D", 3, 18),
        ("d%", "d100", 1, 100),
        ("d100", "d100", 1, 100),
        ("4d6kh3", "4d6kh3", 3, 18),
        ("4D6K3", "4d6kh3", 3, 18),
        ("2d20kl1", "2d20kl1", 1, 20),
        ("4d6dl1", "4d6kh3", 3, 18),
        ("4d6dh1", "4d6kl3", 3, 18),
        ("3d6!", "3d6!", 3, None),
        ("4dF", "4dF", -4, 4),
        ("7", "7", 0, 0),
    ],
)
def test_what_gms_type(text, normal, low, high):
    assert (str(parse(text)), rolling.bounds(parse(text))) == (normal, (low, high))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", "at the end"),
        ("2d6+", "at the end"),
        ("2d6 fire", "at 'fire' (character 5)"),
        ("2d6 3", "at '3' (character 5)"),
        ("2d6+1.5", "at '.5'"),
        ("2d6++3", "at '+3'"),
        ("d", "sides"),
        ("d0", "1 to 10,000 sides"),
        ("0d6", "at least one die"),
        ("4d6kh5", "keep 5 of 4"),
        ("4d6dl4", "keep 0 of 4"),
        ("d1!", "cannot explode"),
        ("1001d6", "at most 1,000 dice"),
        ("600d6+600d8", "at most 1,000 dice"),
        ("9" * 5000 + "d6", "at most"),
        ("٣d6", "expected dice"),
    ],
)
def test_anything_else_is_refused_with_its_place(text, place):
    with pytest.raises(Refused) as refusal:
        parse(text)
    assert place in str(refusal.value)


@given(st.text("0123456789dDkKhlF%!+-− .x", max_size=14))
def test_any_text_is_dice_that_roll_within_their_bounds_or_is_refused(text):
    with suppress(Refused):
        dice = parse(text)
        low, high = rolling.bounds(dice)
        shown = rolling.roll(dice, Random(0)).shown
        assert (low is None or low <= shown) and (high is None or shown <= high)
        assert parse(str(dice)) == dice
        assert odds.at_least(dice, -(10**9)) in (1, None)
