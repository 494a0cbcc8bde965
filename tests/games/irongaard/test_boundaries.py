"""Irongaard, on each side of every threshold."""

import pytest

from tests.games.reading import stand_ins
from tests.support import request_of
from tracker.errors import Refused
from tracker.model.request import Pace

AIM = "irongaard.aim"
SHOT = "irongaard.aim kind=missile"


@pytest.mark.parametrize(("roll", "hit"), [("00", False), (49, False), (50, True), (99, True)])
def test_the_tables_number_hits(resolve, roll, hit):
    assert resolve(AIM, roll)["hit"] is hit


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("rank=rookie column=6", 85),
        ("rank=legend column=1", 2),
        ("rank=legend column=6", 40),
        ("kind=missile rank=rookie column=5", 98),
        ("kind=missile rank=legend column=1", 10),
        ("kind=missile rank=legend column=6", 80),
        ("kind=missile rank=champ spell=unmoved", 80),
        ("kind=missile rank=champ lifeless=yes column=5 distance=400", 40),
    ],
)
def test_the_corners_of_the_tables_and_the_columns_that_rules_name(resolve, keys, needed):
    assert resolve(f"{AIM} {keys}")["target"] == needed


@pytest.mark.parametrize("column", [0, 7])
def test_there_are_six_columns(resolve, column):
    with pytest.raises(Refused, match="1 to 6"):
        resolve(f"{AIM} column={column}")


@pytest.mark.parametrize(
    ("size", "as_printed", "turned_round"),
    [
        ("small", 14, 28),
        ("medium", 20, 20),
        ("large", 28, 14),
        ("huge", 40, 10),
        ("gargantuan", 44, 5),
    ],
)
def test_each_size_is_a_row(resolve, size, as_printed, turned_round):
    line = f"{AIM} rank=champ size={size}"
    assert resolve(line)["target"] == as_printed
    assert resolve(f"{line} larger_is_easier=yes")["target"] == turned_round


@pytest.mark.parametrize(
    ("feet", "needed"),
    [(49, 40), (50, 40), (51, 41), (75, 44), (76, 45), (99, 48), (100, 48), (101, 49), (200, 60)],
)
def test_each_doubling_is_a_row_and_between_two_it_rounds_up(resolve, feet, needed):
    assert resolve(f"{SHOT} rank=champ distance={feet}")["target"] == needed


@pytest.mark.parametrize(
    ("keys", "needed", "is_stand_in"),
    [
        ("kind=missile distance=50", 70, False),
        ("kind=missile distance=51", 71, True),
        ("kind=missile distance=100", 75, True),
        ("kind=missile distance=150", 78, True),
        ("kind=missile distance=200", 80, True),
        ("kind=missile distance=1600", 95, True),
        ("kind=missile distance=100 column=2", 81, True),
        ("kind=missile distance=100 column=5", 99, True),
        ("kind=missile distance=100 rank=trainee", 70, False),
        ("kind=missile distance=100 size=small", 70, False),
        ("kind=missile distance=100 size=large", 80, True),
        ("size=large", 56, True),
        ("size=gargantuan", 68, True),
    ],
)
def test_each_row_past_rookie_adds_the_step_from_trainee(entry, keys, needed, is_stand_in):
    made = entry(f"{AIM} {keys}", 0)
    assert (made.outcome["target"], "Needs" in stand_ins(made)) == (needed, is_stand_in)
    assert ("against ~" in made.verdict.sums) is is_stand_in


def test_the_gms_own_rows_go_past_rookie_too(play):
    fight = play("irongaard", "add Ana", 'aim Ana mod="rows +2 fog"')
    assert fight.last.outcome["target"] == 62


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ("kind=missile column=6", "impossible"),
        ("kind=missile column=6 rank=trainee distance=51", "impossible"),
        ("kind=missile column=5 distance=101", "~impossible"),
        ("kind=missile distance=1601", "~impossible"),
        ("kind=missile distance=3200", "~impossible"),
        ("column=3 size=gargantuan", "~impossible"),
    ],
)
def test_over_99_or_next_to_that_is_impossible_and_rolls_nothing(entry, keys, word):
    made = entry(f"{AIM} {keys}")
    assert (made.chance, made.outcome["hit"], made.rolls) == (0, False, ())
    assert f"is {word}." in made.text


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("rank=master", 10),
        ("rank=legend", 10),
        ("rank=legend distance=100", 10),
        ("rank=legend distance=200", 14),
    ],
)
def test_the_sum_of_the_shifts_stops_at_legend(resolve, keys, needed):
    assert resolve(f"{SHOT} size=small {keys}")["target"] == needed


@pytest.mark.parametrize(
    ("keys", "roll", "rank", "stars"),
    [
        ("stars=3", 89, "rookie", 3),
        ("stars=3", 90, "rookie", 4),
        ("stars=4", 99, "trainee", 0),
        ("stars=0 column=5", 90, "rookie", 1),
        ("stars=4 rank=legend", 90, "legend", 0),
    ],
)
def test_90_earns_a_star_and_the_fifth_a_rank(resolve, keys, roll, rank, stars):
    outcome = resolve(f"{SHOT} {keys}", roll)
    assert (outcome["rank"], outcome["stars"]) == (rank, stars)


@pytest.mark.parametrize(
    ("part", "strikes"),
    [
        ("head", {6: "head", 8: "torso", 9: "torso", 10: "torso"}),
        ("torso", dict.fromkeys(range(2, 11), "torso")),
        *(
            (x, dict.fromkeys((3, 6, 9), x))
            for x in ("right-arm", "left-arm", "right-leg", "left-leg")
        ),
    ],
)
def test_the_square_of_focused_aim(resolve, part, strikes):
    struck = {face: resolve(f"{AIM} part={part}", 50, face)["struck"] for face in range(1, 11)}
    assert struck == dict.fromkeys(range(1, 11), "none") | strikes


@pytest.mark.parametrize(
    ("face", "group"), [(1, "none"), (2, "behind"), (5, "behind"), (6, "all"), (7, "behind")]
)
def test_the_square_of_multiple_aim(resolve, face, group):
    assert resolve("irongaard.multi", 50, face)["group"] == group


@pytest.mark.parametrize(
    ("defence", "rolled", "dealt"),
    [
        ("failed", 7, 7),
        ("half", 7, 3),
        ("half", 8, 4),
        ("three-quarters", 7, 1),
        ("three-quarters", 8, 2),
    ],
)
def test_a_defence_rounds_damage_down(resolve, defence, rolled, dealt):
    assert resolve(f"{AIM} damage=1d8 defence={defence}", 50, 6, rolled)["damage"] == dealt


@pytest.mark.parametrize(("rolled", "dealt"), [(4, 0), (5, 0), (6, 1)])
def test_armour_and_shield_come_off_the_damage(play, rolled, dealt):
    blow = f"aim Ana Orc part=left-arm damage=1d8 rolls=50,6,{rolled}"
    fight = play("irongaard", "add Ana", 'add Orc body="left-arm, 9, 2, 3"', blow)
    assert fight.last.outcome["damage"] == dealt


@pytest.mark.parametrize(
    ("harm", "is_down"),
    [("7 head", False), ("8 head", True), ("20 torso", True), ("30 left-arm", False)],
)
def test_a_head_or_torso_at_0_is_down(play, harm, is_down):
    fight = play("irongaard", 'add Orc body="head, 8; torso, 20"', f"damage Orc {harm}")
    assert fight.session.scope.game.score.down(fight["Orc"]) is is_down


@pytest.mark.parametrize(
    ("die", "before", "bonus", "stars"),
    [(1, 3, 2, 4), (2, 3, 2, 3), (19, 3, 2, 3), (20, 3, 2, 4), (20, 4, 3, 0)],
)
def test_initiative_earns_a_star_on_1_and_20(play, die, before, bonus, stars):
    fight = play("irongaard", f"add Ana init_bonus=2 init_stars={before}", f"start rolls={die}")
    sheet = fight["Ana"].sheet
    assert (sheet["init_bonus"], sheet.get("init_stars", 0)) == (bonus, stars)


@pytest.mark.parametrize(("defence", "is_spent"), [("undefended", False), ("failed", True)])
def test_any_defence_spends_the_rounds_action(play, defence, is_spent):
    lines = (
        "add Ana init=9",
        "add Orc init=5",
        "start",
        f"aim Ana Orc defence={defence} rolls=50,6,1",
    )
    assert ("has no action left" in play("irongaard", *lines, "aim Orc Ana").said) is is_spent


@pytest.mark.parametrize(
    ("attacker", "defender", "out_of_reach"),
    [
        ("small", "small", []),
        ("small", "medium", ["head"]),
        ("small", "large", ["head", "torso", "left-arm"]),
        ("medium", "small", ["left-leg"]),
        ("large", "small", ["left-arm", "left-leg"]),
        ("medium", "large", []),
    ],
)
def test_what_is_out_of_reach_in_melee(play, attacker, defender, out_of_reach):
    session = play("irongaard", f"add Ana size={attacker}", f"add Orc size={defender}").session

    def warns(part):
        request = request_of(session, f"aim Ana Orc part={part}")
        lines = session.rehearse(request, Pace.STEP_BY_STEP).lines
        return any("cannot reach" in line.label for line in lines)

    assert list(filter(warns, ("head", "torso", "left-arm", "left-leg"))) == out_of_reach
