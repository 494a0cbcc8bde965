"""Kinds of damage, and conditions that do something."""

import pytest

from tests.games.reading import stack
from tests.storage.samples import write
from tests.support import Fight, public_words
from tracker import games
from tracker.errors import Refused


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        'add Ada side=party hp=30 ac=10 init=20 attacks="Torch +5 1d6 fire"',
        "add Imp hp=40 ac=15 init=5 resist=fire,cold immune=poison,prone vulnerable=radiant,cold",
        "start",
    )


def house(environment, text, *lines):
    write(environment.packs.folder / "house.toml", text)
    environment.packs.game("house")
    return Fight.new(environment, "house", *lines)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("11 fire", 5),
        ("11fi", 5),
        ("9 poison", 0),
        ("4 radiant", 8),
        ("11 cold", 10),
        ("11 acid", 11),
        ("11", 11),
        ("2d6+1fi rolls=6", 3),
        ("11 fire resist:=0", 11),
        ("4dF rolls=2", 2),
    ],
)
def test_a_kind_changes_the_damage(fight, typed, taken):
    assert fight.do(f"damage Imp {typed}")["Imp"].sheet["hp"] == 40 - taken


def test_the_stack_says_which_and_the_players_are_not_told(fight):
    made = fight.do("damage Imp,Ada 11 fire by=Ada").last
    assert stack(made) == {"fire damage": 11, "Imp resists fire": -6}
    assert (made.actor_name, fight["Ada"].sheet["hp"]) == ("Ada", 19)
    assert "resists" not in public_words(made)


def test_a_weapon_has_a_kind_and_others_see_no_line(fight):
    assert fight.do("attack Ada Imp rolls=15,5").last.outcome["damage"] == 2
    assert fight.do("attack Ada Imp kind=radiant rolls=15,5").last.outcome["damage"] == 10
    assert fight.do('set Ada attacks="Greek fire"')["Ada"].sheet["attacks"] == [
        {"name": "Greek fire"}
    ]


def test_a_word_that_is_no_kind(fight):
    with pytest.raises(Refused, match="did you mean 'fire'"):
        fight.do("damage Imp 11 fier")
    with pytest.raises(Refused, match="could be fire or force"):
        fight.do("damage Imp 11 f")
    assert "did you mean 'cold'" in fight.do("set Ada resist=colt").said
    assert "immune to being prone" in fight.do("condition Imp prone").said


def test_a_kind_and_a_part_together(environment):
    fight = house(environment, 'extends = "irongaard"\nkinds = ["fire"]', "add Imp resist=fire")
    fight.do("damage Imp 6 fire head", "damage Imp 4 left arm fire", "damage Imp 2 fire")
    taken = {part["name"]: part["taken"] for part in fight["Imp"].sheet["body"]}
    assert taken == {"head": 3, "left-arm": 2, "torso": 1}


@pytest.mark.parametrize("acting", ["Ada", "Imp"])
@pytest.mark.parametrize("when", ["start", "end"])
def test_three_rounds_of_burning_are_three_turns_of_it(fight, acting, when):
    if acting == "Imp":
        fight.do("next")
    fight.do(f"condition Imp burning 3 hurts=2 when={when}")
    for _ in range(12):
        fight.do("next", "back", "next")
    assert (fight["Imp"].sheet["hp"], fight.conditions("Imp")) == (34, [])


@pytest.mark.parametrize("rules", games.names())
def test_ongoing_harm_is_as_damage_in_every_game(environment, rules):
    typed, ongoing = Fight.demo(environment, rules), Fight.demo(environment, rules)
    who = f"#{typed.encounter.acting.id}"
    environment.random.seed(1)
    typed.do(f"damage {who} 9")
    environment.random.seed(1)
    ongoing.do(f"condition {who} cursed hurts=9 when=end", "next")
    assert ongoing[who].sheet == typed[who].sheet


def test_ongoing_harm_has_a_kind_an_override_and_one_undo(fight):
    before = fight.do('condition Imp burning hurts="1d6+1 fire" remind="it screams"').encounter
    assert fight.do("next rolls=4")["Imp"].sheet["hp"] == 38
    assert fight.said.endswith(
        "Burning: Imp resists fire: 5 becomes 2. Imp takes 2 fire damage (38/40). Imp: It screams."
    )
    assert fight.resume().do("undo").encounter == before
    assert fight.do("next ongoing:=7")["Imp"].sheet["hp"] == 33
    assert fight.do("condition Imp burning 5")["Imp"].conditions[0].ongoing.hurts == "1d6+1"


def test_a_reminder_stands_for_its_turn(fight):
    def standing(*lines):
        return [each.text for each in fight.do(*lines).encounter.standing_reminders]

    fight.do('condition Imp odd remind="check morale"', "condition Imp held remind=save when=end")
    both = ["check morale", "as the turn ends, save"]
    assert (standing(), standing("next"), standing("back")) == ([], both, [])
    assert (standing("next"), standing("next")) == (both, [])
    assert "morale" not in public_words(*fight.session.log)
    assert standing("condition Imp bomb when=fall remind=boom", "damage Imp 99") == ["boom"]


def test_levels(fight):
    fight.do("condition Ada weary 5 -1 level=2")
    assert stack(fight.do("check Ada").last)["weary"] == -2
    held = fight.do("condition Ada weary level=+1")["Ada"].conditions[0]
    assert (held.level, held.ends.round) == (3, 6)
    assert fight.do("condition Ada weary level=0").conditions("Ada") == []


@pytest.mark.parametrize(
    ("lines", "action", "chance"),
    [
        (["Ada sick edge=disadvantage"], "attack Ada Imp", 0.55**2),
        (["Imp held edge_against=advantage"], "attack Ada Imp", 1 - 0.45**2),
        (["Ada a edge=adv", "Ada b edge=adv", "Imp c edge_against=dis"], "attack Ada Imp", 0.55),
        (["Ada sick edge=disadvantage"], "attack Ada Imp edge=none", 0.55),
        (["Ada sick edge=disadvantage"], "check Ada", 0.55**2),
        (["Ada sick edge=disadvantage"], "check Ada edge:=0", 0.55),
        (["Imp quick edge=advantage"], "area Ada Imp damage=4", 0.45**2),
    ],
)
def test_edges_come_from_conditions_and_cancel(fight, lines, action, chance):
    made = fight.do(*(f"condition {line}" for line in lines), action).last
    assert made.chance == pytest.approx(chance)
    sources = [line.source for line in made.stack if line.label == "edge"]
    assert "edge=none" in action or lines[0].split()[1] in sources[0]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("hurts=lots", "unknown field 'lots'"),
        ("hurts=d6/0", "divides by zero"),
        ('hurts="1d6 fier"', "did you mean 'fire'"),
        ("when=end", "go with hurts="),
        ("level=two", "not a number"),
        ("level=5000", "goes up to level"),
        ("edge=luck", "unknown edge"),
    ],
)
def test_bad_conditions(fight, keys, why):
    with pytest.raises(Refused, match=why):
        fight.do(f"condition Imp odd {keys}")


THORNS = """
extends = "generic"
conditions.thorny.at_harm = { on = "target", damage = 1 }
"""


def test_triggers_that_set_each_other_off_end_with_a_message(environment):
    fight = house(environment, THORNS, "add A hp=50", "add B hp=50", "condition all thorny")
    assert (
        "set each other off (thorny), so each was played once" in fight.do("damage A 5 by=B").said
    )
    assert (fight["A"].sheet["hp"], fight["B"].sheet["hp"]) == (44, 49)


@pytest.mark.parametrize(
    ("habits", "line", "taken"),
    [
        (["hurts=1 when=harm"] * 2, "damage A 1", 3),
        (["hurts=1 when=harm"] * 3, "damage A 1", 4),
        (["hurts=1 when=harm", "hurts=harm when=harm"], "damage A 5", 11),
        (["hurts=1 when=harm", "hurts=10", "hurts=20"], "start", 32),
    ],
)
def test_a_trigger_that_deals_harm_is_played_once_for_an_event(environment, habits, line, taken):
    conditions = (f"condition A {name} {x}" for name, x in zip("xyz", habits, strict=False))
    fight = Fight.new(environment, "generic", "add A hp=99", *conditions, line)
    assert fight["A"].sheet["hp"] == 99 - taken


def test_a_trigger_that_deals_no_harm_answers_every_harm(environment):
    lines = "add A hp=20", "condition A thorns hurts=1 when=harm", "damage A 10"
    assert Fight.new(environment, "percentile", *lines)["A"].has("badly wounded")


def test_all_covers_damage_of_no_kind(fight):
    assert fight.do("set Ada resist=all", "damage Ada 11")["Ada"].sheet["hp"] == 25


def test_too_many_triggers_are_refused_with_nothing_changed(environment):
    triggers = "".join(f'triggers.t{n} = {{ when = "harm", damage = 1 }}\n' for n in range(30))
    fight = house(environment, triggers, "add A hp=9999")
    with pytest.raises(Refused, match="too many triggers set each other off"):
        fight.do("damage A 1")
    assert fight["A"].sheet["hp"] == 9999


def test_a_trigger_changes_a_counter_and_leaves_the_actions_results(environment):
    pack = THORNS + 'triggers.fury = { when = "harm", counter = "fury", change = "harm / 2" }'
    fight = house(environment, pack, "add A hp=50", "add B hp=50 ac=5", "condition B thorny")
    fight.do("counter B fury 0/9", "attack A B damage=d8 rolls=9,7")
    assert (fight.last.outcome["damage"], fight["B"].counters[0].now, fight["A"].sheet["hp"]) == (
        7,
        3,
        49,
    )


def test_a_formula_that_fails_at_the_roll_changes_nothing(environment):
    pack = 'sheet.wit.default = 0\nactions.zap = { dice = "d6", against = 1, damage = "9 / wit" }'
    fight = house(environment, pack, "add A", "add B hp=9")
    before = fight.encounter
    with pytest.raises(Refused, match="the formula '9 / wit': it divides by zero"):
        fight.do("zap A B")
    assert fight.encounter == before and fight.do("zap A B wit=3")["B"].sheet["hp"] == 6


def test_a_defence_stands_for_the_round_and_spends_its_counter(environment):
    pack = """
    extends = "generic"
    actions.attack.opposed = { label = "parry", key = "parries", dice = "d20", stands = true }
    """
    fight = house(environment, pack, "add A init=9", "add B hp=9 ac=3 init=1", "start")
    fight.do("counter B guard 2 for=parry")

    def against(keys):
        return fight.do(f"attack A B damage=0 {keys}").last.outcome["target"]

    assert [against("rolls=5"), against("parries=yes rolls=12,12"), against("rolls=5")] == [
        3,
        12,
        12,
    ]
    assert not fight.session.log[-2].outcome["hit"] and fight["B"].counters[0].now == 1
    assert [against("parries=no rolls=5"), against("parries=yes rolls=5,7")] == [3, 7]
    fight.do("next", "next")
    assert against("rolls=5") == 3


def test_hit_points_by_location(environment):
    pack = """
    locations = "body"
    tables.body = { dice = "d2", rows = [
      { roll = 1, name = "arm", points = "max_hp / 4" },
      { roll = 2, name = "head", points = 4, down = true },
    ] }
    """
    fight = house(environment, pack, "add A hp=21", "damage A 5 arm")
    game = fight.session.game
    assert "arm is disabled" in fight.do("damage A 1 arm").said and not game.score.down(fight["A"])
    assert game.score.down(fight.do("damage A 4 head")["A"]) and fight["A"].sheet["hp"] == 11
    fight.do("heal A 1 head", "heal A 2")
    assert [part[:2] for part in game.sheets.body(fight["A"])] == [
        ("arm", "2/6"),
        ("head", "1/4"),
    ]
    assert not game.score.down(fight["A"])


def test_a_game_with_no_kinds_says_that_a_resistance_is_only_a_note(environment):
    fight = Fight.new(environment, "percentile", "add Aa hp=20 resist=all")
    assert "resist: Percentile has no kinds of damage, so that is only a note" in fight.said
    assert fight.do("damage Aa 6")["Aa"].sheet["hp"] == 14
