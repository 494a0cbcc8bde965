"""Files whose figures only show in a fight: what is imported is then played."""

import pytest

from tests.support import Fight
from tracker.commands import rosters

BRUTE = "Fen Brute\nLarge Giant, Chaotic Evil\nAC 15 Initiative +1 (11)\nHP 60 (8d10 + 16)\n"


@pytest.fixture
def fight_with(environment, tmp_path):
    def fight_with(text, rules="5e"):
        (path := tmp_path / "brought").write_text(text, encoding="utf-8")
        return Fight.new(environment, rules, f'import "{path.as_posix()}"')

    return fight_with


@pytest.mark.parametrize("name", ["Regeneration", "Fiendish Regeneration"])
@pytest.mark.parametrize(("kind", "after"), [("cold", 55), ("fire", 40)])
def test_regeneration_in_the_wording_of_2024(fight_with, name, kind, after):
    fight = fight_with(
        f"{BRUTE}Traits\n{name}. The brute regains 15 Hit Points at the start of each of its "
        "turns. If the brute takes Acid or Fire damage, this trait doesn't function next turn."
    )
    fight.do("set Fen init=5", "add Ana side=party hp=30 init=20", "start")
    assert fight.do(f"damage Fen 20 {kind}", "next")["Fen"].sheet["hp"] == after


@pytest.mark.parametrize("limit", ["Recharge after a Short or Long Rest", "1/Short Rest"])
def test_a_limit_in_other_words_is_counted(fight_with, limit):
    fight = fight_with(f"{BRUTE}Actions\nRoar ({limit}). The brute roars.")
    roar = next(each for each in fight["Fen"].counters if each.name.startswith("Roar"))
    assert (roar.most, roar.reset) == (1, "short")


def initiatives(fight):
    return {who.name: who.initiative for who in fight.encounter.combatants}


def test_a_group_whose_members_rolled_apart_is_a_label(fight_with):
    fight = fight_with("Name,HP,Init Roll,Group\nAda,9,4,Gate\nBix,9,19,gate\nCor,9,7,Yard")
    assert initiatives(fight) == {"Ada": 4, "Bix": 19, "Cor": 7}
    assert (fight["Ada"].group, fight["Ada"].sheet["group_imported"]) == ("", "Gate")
    assert "rolled their own initiative" in fight.said


def test_a_group_s_one_roll_may_stand_in_any_row(fight_with):
    fight = fight_with("Name,HP,Init Roll,Group\nAda,9,,Gate\nBix,9,19,Gate\nCor,9,7,Yard")
    assert initiatives(fight) == {"Ada": 19, "Bix": 19, "Cor": 7}
    assert fight["Ada"].group == "Gate"


@pytest.mark.parametrize("rules", ["5e", "generic"])
@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Resistances,Immunities,Vulnerabilities\nImp,20,Cold/Acid,Poison; Charmed,Fire",
        'Name,HP,Damage Resistance,Immune to,Dmg Vulnerability\nImp,20,cold,"charmed, poison",fire',
        "name: Imp\nhp: 20\nresistances: [cold]\nimmunity: [poison, charmed]\nvulnerability: fire",
    ],
)
def test_resistances_under_plain_headings(fight_with, rules, text):
    fight = fight_with(text, rules).do("damage Imp 8 poison", "damage Imp 8 cold")
    assert fight.do("damage Imp 2 fire")["Imp"].sheet["hp"] == 12
    assert "charmed" in fight["Imp"].sheet["immune"]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (f"{BRUTE}Actions\nFist. Melee Attack Roll: +4. Hit: 3 (1d6) Cold damage.", "5e"),
        ("Name,HP,AC,CR\nImp,7,12,1/4", "5e"),
        ('[{"name": "Imp", "hp": 7, "cr": 1}]', "5e"),
        ("Name,HP,AC,CR,Fort\nImp,7,12,1/4,+2", "generic"),
        ("Name,HP,AC\nImp,7,12", "generic"),
        ("```statblock\nname: Crab\nhp: 9\ncr: 1\nmelee: claw +2 (1d4)\n```", "generic"),
        ("Name,Dexterity,Blaster\nGuard,3D,4D", "d6"),
    ],
)
def test_a_file_goes_to_the_library_of_its_game(environment, tmp_path, text, game):
    (path := tmp_path / "brought").write_text(text, encoding="utf-8")
    assert rosters.best_reading(environment, path, None, rosters.Options())[0].pack.name == game


@pytest.mark.parametrize("rules", ["5e", "rhand"])
def test_a_save_goes_to_the_library_of_its_own_game(environment, rules):
    path = Fight.demo(environment, rules).path
    assert rosters.best_reading(environment, path, None, rosters.Options())[0].pack.name == rules
