"""The chance shown is the share of all rolls that succeed, each run through the procedure."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from tests.support import ready_made, request_of
from tracker.model.request import Pace
from tracker.text import percents

# The Wild Die is followed through this many sixes; one roll then stands for all that go further.
# That is exact against a fixed number, and out by at most 6 ** -DEPTH for each of two Wild Dice.
DEPTH = 6


def die(low, high):
    return {str(face): Fraction(1, high - low + 1) for face in range(low, high + 1)}


def faces(number, sides):
    every = product(range(1, sides + 1), repeat=number)
    return {" ".join(map(str, throw)): Fraction(1, sides**number) for throw in every}


def sums(number):
    ways = Counter(map(sum, product(range(1, 7), repeat=number)))
    return {str(total): Fraction(count, 6**number) for total, count in ways.items()}


def wild(number):
    """Face by face: the Wild Die, the other dice, and then the Wild Die again."""
    runs = {(6,) * n + (f,): Fraction(1, 6 ** (n + 1)) for n in range(DEPTH) for f in range(1, 6)}
    runs[(6,) * DEPTH + (1,)] = Fraction(1, 6**DEPTH)
    return {
        " ".join(map(str, (run[0], *others, *run[1:]))): share / 6 ** (number - 1)
        for run, share in runs.items()
        for others in product(range(1, 7), repeat=number - 1)
    }


def hit(resolution):
    return resolution.results["hit"]


def fails_to_save(resolution):
    return "fails to save" in resolution.text


def goes_long(resolution):
    return resolution.results["band"] == "long"


def flees(resolution):
    return bool(resolution.results["fled"])


def tends(resolution):
    return "tends" in resolution.text


def harms(resolution):
    return resolution.results["wound"] != "none"


D20, D99, D100 = die(1, 20), die(0, 99), die(1, 100)
LIVE = "grenade Kessa t1 range=9 fuse=3 rolls=20"
# The game, its prompt lines with the action last, the dice of each roll, and what success is.
CASES = [
    ("generic", "attack Mara g1 cover=half", [D20], hit),
    ("generic", "attack Mara g1 ac=40", [D20], hit),
    ("generic", "attack Mara g1 ac=1", [D20], hit),
    ("generic", "attack Mara g1 edge=advantage", [faces(2, 20)], hit),
    ("generic", "attack Mara g1 edge=disadvantage", [faces(2, 20)], hit),
    ("generic", 'attack Mara g1 mod="+1d4 blessed"', [D20, die(1, 4)], hit),
    ("generic", "check Mara dice=3d6 bonus=1 against=13", [sums(3)], hit),
    ("generic", "area Ilse Mara damage=8 against=12", [D20], fails_to_save),
    ("age-of-magic", "throw Tomas Bosun range=8 size=1m", [sums(2)], hit),
    ("age-of-magic", "throw Mara Bosun range=8 size=25cm dice=5", [sums(5)], hit),
    ("age-of-magic", "throw Mara Bosun range=8 dice=0", [], hit),
    ("age-of-magic", "melee Mara Bosun combat=4 defence_dice=1 damage=no", [sums(2), sums(1)], hit),
    ("age-of-magic", "shoot Tomas Bosun range=20 size=1m damage=no", [sums(2)], hit),
    ("age-of-magic", "grenado Mara range=8 rating=9", [sums(2)], hit),
    ("age-of-magic", "check Mara skill=4 difficulty=5", [sums(2)], hit),
    (
        "age-of-magic",
        "set Bosun combat=4 wp=2 wounds=serious; first_aid Mara Bosun skill=4",
        [sums(2)],
        tends,
    ),
    ("rhand", "shoot Derek Raider range=18 motion=along-slow", [D99], hit),
    ("rhand", "shoot Derek Raider range=300", [D99], hit),
    ("rhand", "shoot Derek Raider range=1", [D99], hit),
    ("rhand", "shoot Ysolde s1 s2 range=90 formation=100 shields=yes", [D99], hit),
    ("rhand", "melee Derek Raider weapon=dagger", [D99], hit),
    *(
        ("d6", f"grenade Kessa range=15 skill=2D+1 wild={mode}", [wild(2)], hit)
        for mode in ("complication", "add", "drop")
    ),
    ("d6", "grenade Kessa range=9 skill=3D wild=drop fuse=3", [wild(3)], hit),
    ("d6", "grenade Kessa range=15 wild=off", [sums(4)], hit),
    ("d6", f"{LIVE}; throw_back t1 Kessa actions=3", [wild(2)], hit),
    ("d6", f"{LIVE}; toss t1 skill=2D+2", [wild(2)], goes_long),
    ("d6", "skill Kessa skill=2D difficulty=20", [wild(2)], hit),
    ("d6", "shot Kessa t1 range=20 skill=2D", [wild(2)], hit),
    ("d6", "shot Kessa t1 range=20 skill=1D+2 dodge=1D", [wild(1), wild(1)], hit),
    ("d6", "shot Kessa t1 range=9 skill=2D cover=quarter", [die(1, 6), wild(2)], hit),
    ("d6", "melee Kessa t1 weapon=spear skill=2D", [wild(2)], hit),
    ("d6", "melee Kessa t1 skill=1D+4 parry=1D", [wild(1), wild(1)], hit),
    ("d6", "damage t1 4; medpac Kessa t1 skill=2D", [wild(2)], hit),
    ("d6", "d6.damage t1 Kessa damage=1D+1 strength=1D", [wild(1), wild(1)], harms),
    ("irongaard", "aim Sefa Quarry column=2 distance=75", [D99], hit),
    ("irongaard", 'aim Brannoc g1 mod="roll +5 blessed"', [D99], hit),
    ("irongaard", "aim Sefa g1 distance=5 rank=rookie column=6", [], hit),
    ("irongaard", "multi Sefa g1 g2 distance=5", [D99], hit),
    ("utaemia", "attack Aldric offense=35 defense=20", [D100, D100], hit),
    ("utaemia", "hurl Aldric offense=35 defense=20", [D100, D100], hit),
    ("utaemia", "morale rr1 fallen=1 number=3", [D100], flees),
]
# These roll for no success, and show no chance.
CHANCELESS = {"rhand.ready", "d6.last", "utaemia.fumble", "utaemia.recover"}
CHANCELESS |= {f"d6.{x}" for x in ("full_dodge", "full_parry", "declare", "act", "force_point")}
CHANCELESS |= {f"age-of-magic.{x}" for x in ("take_aim", "shock", "recuperate")}
CHANCELESS |= {"rhand.dodge", "rhand.wound"}


def run_all(environment, rules, script, dice):
    """The play as the builder shows it, and the share and the play of each possible roll."""
    session = ready_made(environment, rules, on_map=False)
    *before, line = script.split("; ")
    for each in before:
        session.run_line(each)
    request = request_of(session, line)

    def plays():
        for throws in product(*(each.items() for each in dice)):
            draft = evolve(request.draft, typed_rolls=tuple(text for text, _ in throws))
            resolution, share = (
                session.rehearse(request.with_draft(draft), Pace.UNATTENDED),
                Fraction(1),
            )
            assert resolution.finished and not resolution.unused_rolls, resolution.refusal
            for _, part in throws:
                share *= part
            yield share, resolution

    return session.rehearse(request, Pace.STEP_BY_STEP), plays()


@pytest.mark.parametrize(("rules", "script", "dice", "success"), CASES, ids=[c[1] for c in CASES])
@pytest.mark.exhaustive
def test_the_chance_is_the_share_of_rolls(shared_environment, rules, script, dice, success):
    shown, plays = run_all(shared_environment, rules, script, dice)
    share = sum(share for share, resolution in plays if success(resolution))
    slack = 2 * 6**-DEPTH if rules == "d6" and len(dice) > 1 else 1e-12
    assert shown.chance.value == pytest.approx(float(share), abs=slack)


def test_every_action_of_these_games_has_a_case(shared_environment):
    packs = (shared_environment.packs.game(rules).pack for rules, *_ in CASES)
    actions = {f"{pack.name}.{action}" for pack in packs for action in pack.actions}
    words = ((rules, script.split("; ")[-1].split()[0]) for rules, script, *_ in CASES)
    assert actions - CHANCELESS == {f"{rules}.{word.split('.')[-1]}" for rules, word in words}


@pytest.mark.parametrize("part", ["head", "left-leg"])
def test_the_chance_of_striking_the_named_part(shared_environment, part):
    line = f"aim Brannoc part={part}"
    shown, plays = run_all(shared_environment, "irongaard", line, [{"50": 1}, die(1, 10)])
    given_a_hit = sum(share for share, resolution in plays if resolution.results["struck"] == part)
    assert (shown.chance.value, shown.other_chances[0][1]) == (
        0.72,
        pytest.approx(0.72 * given_a_hit),
    )


def test_the_chance_for_each_number_of_dice_risked(shared_environment):
    line = "throw Mara range=8 size=25cm"
    shown, _ = run_all(shared_environment, "age-of-magic", line, [])
    assert [label for label, _ in shown.other_chances] == list("0123456")
    for number, (_, chance) in enumerate(shown.other_chances):
        dice = [sums(number)] if number else []
        _, plays = run_all(shared_environment, "age-of-magic", f"{line} dice={number}", dice)
        assert chance == pytest.approx(
            float(sum(s for s, resolution in plays if resolution.results["hit"]))
        )


@pytest.mark.parametrize(
    ("shares", "shown"),
    [
        ((0.375, 0.625, 0), ["37%", "63%", "0%"]),
        ((1 / 3, 1 / 3, 1 / 3), ["33%", "34%", "33%"]),
        ((0.126, 0.437, 0.437), ["13%", "43%", "44%"]),
        ((0.997, 0.002, 0.001), [">99%", "<1%", "<1%"]),
        ((0, 0, 1), ["0%", "0%", "100%"]),
    ],
)
def test_the_three_fates_add_up_as_they_are_shown(shares, shown):
    assert percents(shares) == shown
