"""Files whose figures only show in a fight: what is imported is then played."""

import json

import pytest

from tests.support import Fight
from tracker.commands.roster import imports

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
        ("Nom;PV;CA;FP\nImp;7;12;1/4", "5e"),
        ("Name,HP,FP\nImp,7,12", "generic"),
        ("Name,HP,AC\nImp,7,12", "generic"),
        ("```statblock\nname: Crab\nhp: 9\ncr: 1\nmelee: claw +2 (1d4)\n```", "generic"),
        ("Name,Dexterity,Blaster\nGuard,3D,4D", "d6"),
    ],
)
def test_a_file_goes_to_the_library_of_its_game(environment, tmp_path, text, game):
    (path := tmp_path / "brought").write_text(text, encoding="utf-8")
    assert imports.best_reading(environment, path, None, imports.Options())[0].pack.name == game


@pytest.mark.parametrize("rules", ["5e", "rhand"])
def test_a_save_goes_to_the_library_of_its_own_game(environment, rules):
    path = Fight.demo(environment, rules).path
    assert imports.best_reading(environment, path, None, imports.Options())[0].pack.name == rules


def witch(*items, spells=None, progression="full"):
    """Its class is not of the SRD, so all its counters are the file's."""
    casting = {"progression": progression, "ability": "cha"}
    levels = {"levels": 3, "hd": {"denomination": "d6", "spent": 1}, "spellcasting": casting}
    system = {
        "abilities": {"dex": {"value": 16, "proficient": 0}, "cha": {"value": 16}},
        "attributes": {"hp": {"value": 14, "max": 20}},
        "spells": spells or {},
    }
    own = [
        {"name": "Witch", "type": "class", "system": levels},
        {"name": "Sleep", "type": "spell", "system": {"level": 1}},
    ]
    return json.dumps(
        {"name": "Ysolt", "type": "character", "system": system, "items": [*own, *items]}
    )


def subclass(progression):
    casting = {"progression": progression, "ability": "cha"}
    system = {"classIdentifier": "witch", "spellcasting": casting}
    return {"name": "Storm", "type": "subclass", "system": system}


def counters(fight, *starts):
    held = fight["Ysolt"].counters
    return {x.name: (x.now, x.most, x.reset) for x in held if x.name.startswith(starts)}


@pytest.mark.parametrize(
    ("actor", "slots"),
    [
        (witch(subclass("full")), {"slot 1": (4, 4, "long"), "slot 2": (2, 2, "long")}),
        (witch(subclass("third"), progression="none"), {"slot 1": (2, 2, "long")}),
        (
            witch(
                spells={"spell1": {"value": 1}, "spell2": {"override": 0}, "spell3": {"value": 2}}
            ),
            {"slot 1": (1, 4, "long")},
        ),
        (witch(progression="pact", spells={"pact": {"value": 0}}), {"slot 2": (0, 2, "short")}),
    ],
    ids=["a subclass adds none", "only its subclass casts", "spent, overridden, stale", "pact"],
)
def test_a_foundry_character_s_slots(fight_with, actor, slots):
    assert counters(fight_with(actor), "slot") == slots


def test_a_foundry_character_s_spent_hit_dice_and_uses(fight_with):
    uses = {"max": "2", "spent": 1, "recovery": [{"period": "lr"}]}
    fight = fight_with(witch({"name": "Surge", "type": "feat", "system": {"uses": uses}}))
    assert counters(fight, "hit dice", "Surge") == {"hit dice": (2, 3, ""), "Surge": (1, 2, "long")}
    assert fight["Ysolt"].sheet["hit_dice"] == "3d6"


def test_a_foundry_character_s_stale_text_gives_way(fight_with):
    rider = "and the target must succeed on a DC {} Strength saving throw or be knocked prone."
    stale = "Melee Weapon Attack: +2 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage, "
    save = {"ability": ["str"], "dc": {"calculation": "spellcasting"}}
    dagger = {
        "description": {"value": stale + rider.format(10)},
        "proficient": 1,
        "properties": ["fin"],
        "damage": {
            "base": {"number": 1, "denomination": 4, "bonus": "1d6[cold]", "types": ["piercing"]}
        },
        "activities": {"a": {"type": "attack"}, "b": {"type": "save", "save": save}},
    }
    fight = fight_with(witch({"name": "Dagger", "type": "weapon", "system": dagger}))
    assert fight["Ysolt"].sheet["actions"][0]["text"] == (
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
        f"Hit: 5 (1d4 + 3) piercing damage plus 3 (1d6) cold damage, {rider.format(13)}"
    )


def test_a_class_in_another_game_s_save_is_not_played(fight_with):
    older = fight_with("Name,HP,Class\nIvo,9,Fighter\n", rules="generic")
    sheet = fight_with(older.path.read_text(encoding="utf-8"))["Ivo"].sheet
    assert (sheet.get("class"), sheet["generic:class"]) == (None, "Fighter")
