"""Ordinary input that has one right reading, or is refused."""

import json

import pytest

from tests.storage.samples import write
from tests.support import Fight
from tracker.errors import Refused
from tracker.views import EXPORT_FORMATS
from tracker.views import fight as fight_view
from tracker.views.exports import export
from tracker.views.for_players import players


def new(environment, *script, rules="generic"):
    return Fight.new(environment, rules, *script)


def story(fight, players=False):
    return export.export(fight.encounter, fight.session.log, "md", players)


@pytest.mark.parametrize(
    ("pair", "key", "value"),
    [
        ("arrows-=1", "arrows", 19),
        ("arrows−=1", "arrows", 19),
        ("ac+=2", "ac", 14),
        ("hp-=4", "hp", 5),
        ("save+=1", "save", 1),
        ("gold+=2d6 rolls=7", "gold", 7),
        ("attacks.axe.bonus+=1", "attacks", [{"name": "Axe", "bonus": 3, "damage": "d6"}]),
        ("attacks.axe.damage+=2", "attacks", [{"name": "Axe", "bonus": 2, "damage": "d6+2"}]),
    ],
)
def test_adding_to_a_field_and_taking_from_it(environment, pair, key, value):
    fight = new(environment, 'add Ana hp=9 ac=12 arrows=20 attacks="Axe +2 1d6"', f"set Ana {pair}")
    assert fight["Ana"].sheet[key] == value
    assert not any(name[-1] in "+-−" for name in fight["Ana"].sheet)


def test_sums_on_initiative_dice_codes_and_a_library_creature(environment):
    assert new(environment, "add Ana init=5", "set Ana init+=2")["Ana"].initiative == 7
    fight = new(environment, "add Trooper blaster+=1D", rules="d6")
    assert fight["Trooper"].sheet["blaster"] == "4D+1"
    assert new(environment, "add Goblin hp+=3")["Goblin"].sheet["max_hp"] == 10


@pytest.mark.parametrize("pair", ["ac*=2", "ac:=2", "bolts-=1", "hp-=10", "mood+=1", "attacks+=x"])
def test_a_sum_that_cannot_be_made_is_refused(environment, pair):
    with pytest.raises(Refused):
        new(environment, "add Ana hp=9 ac=12 mood=grim", f"set Ana {pair}")


def test_a_field_whose_name_ends_in_a_sign_is_still_the_gms(environment):
    write(environment.home / "library" / "a.toml", '[[creature]]\nname = "Ana"\n"Rh+" = 1')
    assert new(environment, "add Ana", "set Ana Rh+=2")["Ana"].sheet == {"Rh+": 2}


@pytest.mark.parametrize(
    "words", ["burning 3 1d6", "burning d6", "blinded 2 rounds", "dazed for 2 turns", "dazed 2 3"]
)
def test_figures_are_no_part_of_a_conditions_name(environment, words):
    with pytest.raises(Refused, match="not understood"):
        new(environment, "add Grik", f"condition Grik {words}")


def test_a_name_may_still_hold_a_number(environment):
    fight = new(
        environment, "add Grik", "condition Grik level 2 exhaustion", 'condition Grik "burning 1d6"'
    )
    assert fight.conditions("Grik") == ["level 2 exhaustion", "burning 1d6"]


@pytest.mark.parametrize(
    ("first", "second", "ends"), [("", "1", None), ("3", "1", 4), ("1", "3", 4)]
)
def test_of_two_copies_of_a_condition_the_longer_lasts(environment, first, second, ends):
    fight = new(
        environment,
        "add Bix",
        "start",
        f"condition Bix prone {first}",
        f"condition Bix prone {second}",
    )
    (held,) = fight["Bix"].conditions
    assert (held.ends and held.ends.round) == ends


@pytest.mark.parametrize(
    ("one", "other"),
    [("paralysed", "paralyzed"), ("On-Fire", "on fire"), ("disfavoured", "disfavored")],
)
def test_two_spellings_are_one_condition(environment, one, other):
    fight = new(environment, "add Pip", f"condition Pip {one}", f"condition Pip {other}")
    assert len(fight.conditions("Pip")) == 1
    assert fight.do(f"clear Pip {one}").conditions("Pip") == []


@pytest.mark.parametrize("rules", ["generic", "utaemia"])
@pytest.mark.parametrize(
    ("line", "left"), [("heal Pip 3", []), ("set Pip hp=3", []), ("heal Pip 0", ["dying"])]
)
def test_healing_ends_dying(environment, rules, line, left):
    fight = new(
        environment, "add Pip hp=9", "damage Pip 9", "condition Pip dying", line, rules=rules
    )
    assert fight.conditions("Pip") == left


@pytest.mark.parametrize(("pair", "hp"), [("max_hp=12", 7), ("hp=12", 7), ("hp=3/12", 3)])
def test_damage_from_before_the_hit_points_were_known_counts(environment, pair, hp):
    fight = new(environment, "add Mook", "damage Mook 5", f"set Mook {pair}")
    assert fight["Mook"].sheet == {"hp": hp, "max_hp": 12}


def test_sides_and_groups_are_the_same_in_any_letter_case(environment):
    fight = new(
        environment,
        "add Imp side=Foes",
        "add Rat",
        "add Ada side=PCs",
        "add Bo side=party",
        "sides",
    )
    assert len({who.group for who in fight.encounter.combatants}) == 2
    assert fight.do("add Bat side=FOES")["Bat"].shares_turn(fight["Rat"])
    fight = new(environment, "add Imp group=Pack", "add Rat group=pack")
    assert fight["Imp"].shares_turn(fight["Rat"])


@pytest.mark.parametrize(("dice", "hp"), [("1d20+-5", 23), ("1d20 + -5", 23), ("1d20--5", 13)])
def test_a_negative_may_follow_a_sign(environment, dice, hp):
    assert (
        new(environment, "add Ogre hp=30", f"damage Ogre {dice} rolls=12")["Ogre"].sheet["hp"] == hp
    )


def test_hiding_several_reveals_none_unless_all_were_hidden(environment):
    fight = new(environment, "add Assassin hidden=yes", "add Thug", "hide foes")
    assert [who.hidden for who in fight.encounter.combatants] == [True, True]
    assert [who.hidden for who in fight.do("hide foes").encounter.combatants] == [False, False]


def test_the_players_read_only_the_name_that_it_has_now(environment):
    fight = new(
        environment, "add Lich hp=90", "add Lich", "damage #1 3", 'set #1 name="Old beggar"'
    )
    fight.do("start", "remove Old")
    assert story(fight, players=True).count("Old beggar") == 3
    assert (
        story(fight, players=True).count("Lich") == story(fight, players=True).count("Lich 2") == 1
    )


def test_a_hidden_throwers_grenade_is_hidden_too(environment):
    fight = Fight.demo(environment, "d6").do("grenade t1 Kessa range=9 fuse=9 rolls=20")
    for fuses in (("live grenade",), ()):
        view = players.view(fight.encounter, fight.session.game, fight.session.log)
        assert view.fuses == fuses
        fight.do("hide t1")


@pytest.mark.parametrize("rules", ["utaemia", "generic"])
def test_a_weapon_in_the_opponents_hands_is_lost_until_it_is_taken_back(environment, rules):
    fight = Fight.demo(environment, rules)
    first, second = fight.encounter.combatants[:2]
    fight.do(f"fumble #{first.id} #{second.id} rolls=79")
    assert fight.conditions(first.name)[0].startswith("lost ")
    assert fight[second.name].sheet != second.sheet
    fight.do(f"pickup #{first.id}")
    gear = fight.session.game.pack.gear
    assert fight[second.name].sheet == second.sheet
    assert sorted(map(str, fight[first.name].sheet[gear])) == sorted(map(str, first.sheet[gear]))


@pytest.mark.parametrize(
    ("keys", "dice"),
    [("weapon=pistol", "3D"), ("weapon=bow", "4D"), ("weapon=pistol energy=no", "4D")],
)
def test_a_blaster_meets_energy_armour(environment, keys, dice):
    ana = 'add Ana blaster=5D dexterity=3D weapons="pistol, 4D, blaster; bow, 3D, bows"'
    guard = "add Guard strength=2D armour=2D armour_energy=1D"
    fight = new(environment, ana, guard, rules="d6")
    fight.do(f"shot Ana Guard band=medium {keys} rolls=15")
    assert fight.last.rolls[-1].dice == dice


@pytest.mark.parametrize(
    ("harm", "disabled"),
    [
        ("40 left arm", ["left arm"]),
        ("6 left arm", ["left arm"]),
        ("5 left arm", None),
        ("40 chest", None),
    ],
)
def test_plain_damage_disables_a_limb_as_a_shot_would(environment, harm, disabled):
    fight = new(environment, "add Ana", f"damage Ana {harm}", rules="rhand")
    assert fight["Ana"].sheet.get("disabled") == disabled


@pytest.mark.parametrize("words", ["--players {}", "{} --players", "—players {}", "{} players=yes"])
def test_the_command_lines_switches_mean_the_same_at_the_prompt(environment, tmp_path, words):
    new(environment, "add Orc", "start", "note secret", f"export {words.format(tmp_path / 'p.md')}")
    assert (
        "Orc" in (tmp_path / "p.md").read_text() and "secret" not in (tmp_path / "p.md").read_text()
    )


@pytest.mark.parametrize(
    "line", ["export --player p.md", "export players p.md", "add --hidden Orc"]
)
def test_other_switches_are_refused(environment, line):
    with pytest.raises(Refused):
        new(environment, line)


def test_an_override_that_changes_nothing_is_pointed_out(environment):
    fight = new(environment, "add Bo hp=30 resist=fire", rules="5e")
    assert "nothing to override with resit:=0" in fight.do("damage Bo 10 fire resit:=0").said
    assert "nothing to override" not in fight.do("damage Bo 10 fire resist:=0").said
    assert fight["Bo"].sheet["hp"] == 15


def test_hints_are_said_and_stay_out_of_every_export(environment):
    fight = new(environment, "add Kessa side=party dodgee=3D", rules="d6")
    assert "did you mean dodge" in fight.said
    fight.do("add Trooper", "start", "roll 1d6 rolls=3,4")
    for form in EXPORT_FORMATS:
        text = export.export(fight.encounter, fight.session.log, form, False)
        assert "Kessa" in text
        assert not any(hint in text for hint in ("did you mean", ":last", "Not needed"))


@pytest.mark.parametrize(
    "text",
    [
        '[conditions]\nfrightened = { roll = "2d20kl1" }',
        '[groups.fear]\nrows = [{ name = "frightened", value = "2d20kl1" }]',
    ],
)
def test_dice_meant_as_disadvantage_fail_check_and_are_not_added(environment, tracker, text):
    write(environment.packs.folder / "own.toml", f'extends = "generic"\n{text}')
    code, _, err = tracker("check", "own")
    assert code == 2 and "write +2d20kl1" in err
    fight = new(
        environment, "add Goblin x2", "condition g1 frightened", "attack g1 g2 rolls=9", rules="own"
    )
    assert fight.last.outcome["total"] == 12 and "2d20kl1" in fight.session.notice
    with pytest.raises(Refused, match="disadvantage"):
        fight.do("attack g1 g2 mod=2d20kl1")


def test_check_finds_an_unknown_theme_and_twins(environment, tracker):
    code, _, err = tracker("check", write(environment.home / "settings.toml", 'theme = "nrod"'))
    assert code == 2 and "did you mean 'nord'" in err
    path = new(environment, "add Ann", "add Bo").path
    path.write_text(path.read_text().replace('name = "Bo"', 'name = "ann"', 1))
    code, _, err = tracker("check", path)
    assert code == 2 and "several are called ann" in err
    assert tracker("show", path)[0] == 0
    twice = write(environment.home / "library" / "a.toml", '[[creature]]\nname = "Imp"\n' * 2)
    assert "several entries" in tracker("check", twice)[2]


def title(tracker, name):
    return json.loads(tracker("show", name, "--json")[1])["title"]


def test_a_name_is_a_save_before_it_is_a_file_here(tracker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tracker("new", "crypt", "--no-open")
    write(tmp_path / "crypt", "my notes")
    assert title(tracker, "crypt") == "crypt"


def test_each_name_is_a_save_of_its_own_in_the_saves_folder(
    environment, tracker, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names = [
        "Goblins w/ boss",
        "Night of 12/25",
        "🐉",
        "🐺",
        "Fight 🐉",
        "Fight 🐺",
        "fight",
        "?",
        "!",
    ]
    names += [f"{'long, ' * 10}{number}" for number in (1, 2)]
    for name in names:
        assert tracker("new", name, "--no-open")[0] == 0
    assert [title(tracker, name) for name in names] == names
    assert len(list(environment.saves.glob("*.toml"))) == len(names)
    assert tracker("show", "Fight 🦊")[0] == 2
    tracker("new", "old campaign/crypt", "--no-open")
    assert (tmp_path / "old campaign" / "crypt.toml").exists()


def test_a_save_under_release_1s_file_name_is_found(environment, tracker):
    tracker("new", "🐉", "--no-open")
    next(environment.saves.glob("*.toml")).rename(environment.saves / "unnamed.toml")
    assert (title(tracker, "🐉"), tracker("show", "🐺")[0]) == ("🐉", 2)


@pytest.mark.parametrize(
    "key", ["hp*", "hp%", "hp^", "hp!", "hp<", "hp>", "hp~", "hp++", "hp×", "hp)", "+hp", "luck?"]
)
@pytest.mark.parametrize("command", ["set Orc", "add Imp"])
def test_a_stray_sign_makes_no_new_field(environment, command, key):
    with pytest.raises(Refused, match="write = to set a field"):
        new(environment, "add Orc hp=9", f"{command} {key}=2")


def test_a_new_field_may_end_in_a_bracket_or_be_in_any_script(environment):
    orc = new(environment, "add Orc", "set Orc speed(fly)=60 गति=3 r&d=1")["Orc"]
    assert orc.sheet == {"speed(fly)": 60, "गति": 3, "r&d": 1}


@pytest.mark.parametrize("turns", [0, 1, 2])
@pytest.mark.parametrize("timer", ["3", "3 start=Ana", "3 end=Bo", "3 start=Cy", "3 end=round"])
def test_a_timer_reads_the_same_once_the_fight_has_ended(environment, timer, turns):
    lines = ("add Ana init=3", "add Bo init=2", "add Cy init=1", "start", *["next"] * turns)
    fight = new(environment, *lines, f"condition Ana dazed {timer}", "end")
    fight.do(f"condition Bo dazed {timer}").resume()
    tags = [fight_view.condition_tags(fight.encounter, fight[name]) for name in ("Ana", "Bo")]
    assert tags == [["dazed (3)"]] * 2
