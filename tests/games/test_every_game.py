"""What holds for all the games: their tables, one undo, borrowing, and what players may read."""

import re
from pathlib import Path

import pytest

import tracker
from tests.games.reading import stack, stand_ins
from tests.support import Fight, on_screen, public_words, ready_made, request_of
from tracker import games
from tracker.errors import Refused
from tracker.model.names import find
from tracker.model.places import Point
from tracker.model.request import Pace

GAMES = games.names()
# Each action, with the keys that no other game's sheet can give it.
ACTIONS = [
    "generic.attack {a} {b} ac=8 bonus=5 damage=1d6",
    "generic.check {a}",
    "generic.area {a} {b} {c} damage=2d6",
    "age-of-magic.throw {a} {b} skill=9 range=8 rating=5",
    "rhand.shoot {a} {b} skill=9 range=9 id=5 kv=20",
    "rhand.shoot {a} {b} {c} skill=9 range=9 id=5 kv=20 formation=50 shields=yes",
    "rhand.ready {a}",
    "rhand.melee {a} {b} skill=9 target_skill=1 id=5 kv=20",
    "rhand.dodge {a}",
    "d6.grenade {a} {b} {c} skill=3D range=9 dodge=3D",
    "d6.grenade {a} {b} {c} skill=3D range=9 fuse=3",
    "d6.toss {a} skill=3D",
    "d6.shot {a} {b} skill=5D damage=5D band=medium",
    "d6.skill {a} skill=3D",
    "d6.damage {a} {b} damage=5D",
    "irongaard.aim {a} {b} rank=legend distance=5",
    "irongaard.multi {a} {b} {c} rank=legend distance=5 locate=each behind={c}",
    "utaemia.attack {a} {b} offense=50 damage=2d6",
    *(
        f"utaemia.fumble {{a}} {{b}} damage=2d6 throw=3 rolls={roll}"
        for roll in (1, 4, 11, 41, 61, 66, 71, 72, 74, 79, 80, 91)
    ),
]
ROLL_TABLES = {
    "d6": {"direction": (1, 6)},
    "rhand": {"shields": (0, 99), "location": (0, 99)},
    "utaemia": dict.fromkeys(
        ("chart", "penalty", "direction_a", "direction_b", "falling", "lower_body", "area"),
        (1, 100),
    ),
}
# A foe's numbers, as opposed to distances, time and a condition's level, which anyone can see.
FIGURE = re.compile(r"(?<!is wounded )[0-9](?![0-9.]* (m|cm|spaces?|phases?)\b)")


def cast(session):
    """A member of the party and two foes, by names without digits."""
    everyone = session.encounter.combatants
    foes = [who for who in everyone if not who.in_party]
    chosen = {"a": session.encounter.party[0], "b": foes[0], "c": foes[1]}
    for number, who in enumerate(everyone):
        session.run_line(f"set #{who.id} name=Fighter{'abcdefgh'[number]}")
    return {role: session.encounter.by_id[who.id].name for role, who in chosen.items()}


@pytest.mark.parametrize("rules", ROLL_TABLES)
def test_each_roll_table_covers_its_dice_exactly_once(shared_environment, rules):
    tables = {n: t for n, t in shared_environment.packs.game(rules).pack.tables.items() if t.dice}
    for name in ROLL_TABLES[rules]:
        table = tables[name]
        low, high = ROLL_TABLES[rules][name]
        covered = sorted(roll for row in table.rows for roll in range(row.low, row.high + 1))
        assert covered == list(range(low, high + 1)), name


@pytest.mark.sweep
@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", GAMES)
def test_any_action_in_any_game_is_one_entry_and_one_undo(shared_environment, rules, mapped):
    shared_environment.random.seed(2)
    session = ready_made(shared_environment, rules)
    names = cast(session)
    for number, name in enumerate(names.values() if mapped else ()):
        session.run_line(f"place {name} {number},{number}")
    for action in ACTIONS:
        before, entries = session.encounter, len(session.log)
        session.run_line(action.format(**names))
        assert len(session.log) == entries + 1, action
        session.undo()
        assert session.encounter == before, action


@pytest.mark.sweep
@pytest.mark.parametrize("rules", GAMES)
def test_players_read_no_figure_of_a_foe(shared_environment, rules):
    shared_environment.random.seed(3)
    session = ready_made(shared_environment, rules)
    names = cast(session)
    for who in session.encounter.party:
        session.run_line(f"set {who.name} side=rivals")
    harm = ["damage {b} 7", "heal {b} 1"]
    for action in ACTIONS + harm:
        session.run_line(action.format(**names))
        assert not FIGURE.search(public_words(session.log[-1])), session.log[-1].text
        session.undo()


@pytest.mark.parametrize(
    "role", ["a", *(pytest.param(role, marks=pytest.mark.exhaustive) for role in "bc")]
)
@pytest.mark.parametrize("rules", GAMES)
def test_players_read_nothing_of_the_hidden(shared_environment, rules, role):
    shared_environment.random.seed(4)
    session = ready_made(shared_environment, rules)
    names = cast(session)
    session.run_line(f"hide {names[role]}")
    for action in ACTIONS:
        session.run_line(action.format(**names))
        public = public_words(session.log[-1])
        assert find(session.encounter, names[role]).id not in session.log[-1].about, action
        assert names[role] not in public, action
        assert role != "a" or "The " not in public, public  # Nor of what it wields.
        session.undo()


@pytest.mark.parametrize("rules", GAMES)
def test_on_the_screen_every_question_has_an_answer_that_ends_it(shared_environment, rules):
    """With no keys given, each borrowed action asks its way to the end."""
    session = ready_made(shared_environment, rules)
    names = cast(session)
    for action in ACTIONS:
        line = re.sub(r" (skill|ac|bonus|kv|id|offense|throw|rating)=\S+", "", action)
        request = request_of(session, line.replace("d6.skill {a}", action).format(**names))
        resolution = session.rehearse(request, Pace.ROLL_THE_REST)
        for _ in range(20):
            if (step := resolution.pending) is None:
                break
            guess = "3" if "number," in step.wants or step.wants.endswith("number") else "3D"
            answer = guess if step.default is None else step.default
            draft = resolution.answered().with_value(step.key, answer)
            resolution = session.rehearse(request.with_draft(draft), Pace.ROLL_THE_REST)
        assert resolution.finished, (action, resolution.refusal)


@pytest.mark.parametrize(
    ("rules", "line", "harm"),
    [
        ("generic", "d6.damage Mara g1 damage=5D rolls=15,7", "Goblin 1: wounded"),
        (
            "generic",
            "age-of-magic.throw Mara g1 range=1 skill=6 rating=5 rolls=6,6",
            "Goblin 1: a light wound",
        ),
        (
            "generic",
            "rhand.shoot Mara g1 range=1 skill=4 id=1 kv=90 rolls=0,0,50",
            "Goblin 1: ~40 PD in the ~head",
        ),
        ("d6", "fumble Kessa damage=2d6 rolls=66,1,7", "Kessa: 7 damage to the head"),
        ("rhand", "fumble Derek rolls=66,1", "Derek: normal damage to the head"),
        (
            "age-of-magic",
            "irongaard.aim Mara Bosun distance=5 rolls=60,6,4",
            "Bosun: 4 damage to the torso",
        ),
    ],
)
def test_harm_that_the_game_cannot_express_is_logged_for_the_gm(environment, rules, line, harm):
    made = Fight.demo(environment, rules).do(line).last
    assert f"For the GM to apply to {harm}" in made.text
    assert "For the GM" not in public_words(made)


def test_points_of_damage_carry_over_between_games(environment):
    assert Fight.demo(environment).do("fumble Mara rolls=66,1,4")["Mara"].sheet["hp"] == 24 - 7
    fight = Fight.demo(environment, "irongaard").do("fumble Sefa rolls=66,85,4")
    assert fight["Sefa"].sheet["body"] == [{"name": "left-leg", "taken": 5}]


async def test_what_the_sheet_lacks_is_asked_once_and_kept(environment):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        await screen.type("f<enter>41<enter>")
        assert "Mara's throwing distance" in screen.text
        await screen.type("6<enter>1<enter>pf<enter>41<enter>1<enter>")
    assert [e.outcome.get("spaces") for e in (fight.session.log[-3], fight.last)] == [6, 6]


def test_a_borrowed_action_keeps_its_figures_apart(environment):
    fight = Fight.demo(environment, "d6")
    fight.do("rhand.shoot Kessa t1 range=1 skill=4 id=3 kv=9 armour=mail rolls=0")
    assert (fight["t1"].sheet["armour"], fight["t1"].sheet["rhand:armour"]) == ("1D", "mail")


def test_a_borrowed_penalty_is_scaled_to_the_games_dice_as_a_stand_in(environment):
    made = Fight.demo(environment).do("fumble Mara g1 rolls=4,1,99,35", "attack Mara g1").last
    assert (stack(made)["off-balance"], stand_ins(made)) == (-4, {"off-balance"})


def test_a_borrowed_grenade_measures_a_map_in_feet(environment):
    fight = Fight.demo(environment).do("place Mara 0,0", "place g1 0,50", "place g2 0,65")
    fight.do("d6.grenade Mara g1 skill=4D fuse=3 rolls=13")
    assert (fight.last.outcome["lands"], round(fight.encounter.fuses[0].position.y)) == (15.2, 50)
    while fight.encounter.fuses:
        fight.do("next")
    assert {"5D", "3D"} <= {roll.dice for roll in fight.last.rolls}


def test_a_borrowed_fumble_drops_the_weapon_one_square_away(environment):
    fight = Fight.demo(environment).do("place Mara 0,0", "fumble Mara rolls=11,27")
    assert fight["Mara"].conditions[0].item_position == Point(5, 0)


def test_going_last_needs_initiative_by_sides(environment):
    with pytest.raises(Refused, match="no initiative by sides"):
        Fight.demo(environment).do("d6.last")


def test_no_code_outside_games_names_a_game():
    named = re.compile(r"rhand\b|irongaard|utaemia|age.of.magic|star wars|[\"']d6[\"'.]", re.I)
    named_generic = re.compile(r"[\"']generic[\"'.]")
    root = Path(tracker.__file__).parent
    for path in root.rglob("*.py"):
        if not {"games", "migrations"} & set(path.relative_to(root).parts):
            text = path.read_text(encoding="utf-8")
            assert not named.search(text) and not named_generic.search(text), path
