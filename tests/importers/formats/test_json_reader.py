import json

import pytest


def test_improved_initiative(read, sample):
    roster = read(sample("improved-initiative.json"))
    assert (roster.format, roster.matched) == ("Improved Initiative JSON", 4)
    assert roster.creatures == (
        {
            "name": "Bog Imp",
            "hp": 7,
            "hit_dice": "2d6",
            "ac": 15,
            "init_bonus": 5,
            "attacks": [{"name": "Claw", "bonus": 4, "damage": "d6+d4+2"}],
            "strength": 8,
            "dexterity": 14,
            "type": "Small fiend",
            "speed": "20 ft., swim 30 ft.",
            "challenge": "1/4",
            "ac_note": "mud",
            "actions": "Multiattack. It claws twice.\nClaw. Melee Weapon Attack: +4 to hit. "
            "Hit: 5 (1d6 + 2) slashing damage plus 2 (1d4) acid damage.",
        },
        {
            "name": "Zoë Marsh",
            "hp": 31,
            "ac": 18,
            "init_bonus": -1,
            "side": "party",
            "dexterity": 9,
        },
    )


@pytest.mark.parametrize("prefix", ["", "ImprovedInitiative."])
@pytest.mark.parametrize("stored", [dict, json.dumps])
def test_a_backup(read, sample, prefix, stored):
    text = sample("improved-initiative.json")
    imp, zoe = json.loads(text)
    character = {"Name": "Zoë", "CurrentHP": 12, "Notes": "Cursed", "StatBlock": zoe}
    backup = {
        f"{prefix}Creatures": '["k1"]',
        f"{prefix}Creatures.k1": stored(imp),
        f"{prefix}PersistentCharacters.k2": stored(character),
        f"{prefix}Spells.k3": stored({"Name": "Fog"}),
    }
    first, second = read(text).creatures
    changes = {"name": "Zoë", "hp": 12, "max_hp": 31, "notes": "Cursed"}
    assert read(json.dumps(backup)).creatures == (first, second | changes)
    assert read(json.dumps(imp)).creatures == (first,)


def test_srd(read, sample):
    roster = read(sample("srd.json"))
    assert roster.format == "5e SRD JSON"
    assert roster.creatures == (
        {
            "name": "Fen Warden",
            "hp": 22,
            "hit_dice": "4d8+4",
            "ac": 15,
            "init_bonus": 2,
            "attacks": [
                {"name": "Staff", "bonus": 4, "damage": "d6+2"},
                {"name": "Thorn", "bonus": 5, "damage": "2d4+2"},
            ],
            "dexterity": 15,
            "size": "Medium",
            "speed": "walk 30 ft., hover",
            "challenge": 0.5,
            "ac_note": "13 with natural armor; 17 with other means",
            "actions": "Staff.\nThorn. Ranged Weapon Attack: +5 to hit. Hit: 7 (2d4 + 2) piercing "
            "damage. An hour later it deals 6 (1d12) poison damage.\nMist. Fog fills the glade.",
        },
        {"name": "Newt", "hp": 1, "ac": 9, "init_bonus": -2, "dexterity": 7},
    )
    wrapped = f'// Mine\n{{"name": "Fen", "monsters": {sample("srd.json")}}}'
    assert read(wrapped.encode("utf-16")).creatures == roster.creatures


def test_another_game_keeps_what_it_has_no_field_for(read, sample):
    roster = read(sample("srd.json"), "codes")
    warden = roster.creatures[0]
    assert (roster.matched, warden["hp"], warden["dexterity_imported"]) == (0, 22, 15)
    assert warden["attacks"] == "Staff, +4, d6+2; Thorn, +5, 2d4+2"


def test_foundry(read, sample):
    roster = read(sample("actors.db"), "codes")
    assert roster.creatures == (
        {
            "name": "Dock Guard",
            "dexterity": "2D+2",
            "perception": "3D",
            "strength": "2D+1",
            "blaster": "4D+2",
            "search": "3D+1",
            "armour": "1D",
            "armour_energy": "0D+1",
            "weapons": [
                {"name": "Carbine", "damage": "5D", "skill": "blaster"}
                | {"short": 25, "medium": 50, "long": 250},
                {"name": "Baton", "damage": "3D+1", "skill": "melee_combat"},
            ],
            "move": 10,
        },
        {
            "name": "Zoë Vane",
            "side": "party",
            "dexterity": "4D+2",
            "weapons": [{"name": "Charge", "damage": "5D", "skill": "grenade"}],
        },
    )
    assert "left out, as no character or creature: Skiff" in roster.notes
    as_list = json.dumps([json.loads(line) for line in sample("actors.db").splitlines()], indent=1)
    assert read(as_list, "codes").creatures == roster.creatures


def test_a_later_line_of_a_pack_replaces_or_deletes(read, sample):
    text = sample("actors.db")
    text += text.splitlines()[0].replace("Dock", "Gate") + '\n{"$$deleted":true,"_id":"a2"}'
    assert [actor["name"] for actor in read(text, "codes").creatures] == ["Gate Guard"]


def test_plain_objects_read_like_rows(read):
    text = '[{"name": "Imp", "Hit Points": "7 (2d6)", "ac": null, "cr": NaN, "art": {"a": 1}}]'
    assert read(text).creatures == ({"name": "Imp", "hp": 7, "hit_dice": "2d6"},)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[\n{"name": Imp}]', "line 2, character 10: not valid JSON"),
        (
            '{"Name": "Imp", "HP": {"Value": "lots"}}',
            "creature 1 (Imp), hp: 'lots' is not a number",
        ),
        ('{"Name": "Imp", "Abilities": {"Dex": "spry"}}', "(Imp): Dexterity is 'spry'"),
        ('{"name": "Imp", "hp": 1, "hp": 2}', "'hp' is both 1 and 2"),
        ('[{"name": "Imp"}, 4]', "creature 2: expected a creature, not 4"),
        ('{"name": "Imp", "type": "npc", "system": {"a": 1}}', "of no known format"),
        ('{"system": {"attributes": {"agi": {}}}, "items": [{"name": "Axe"}]}', "there is no name"),
        ("[]", "holds no creatures"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "document",
    [
        {"name": "left-pad", "version": "1.0.0", "dependencies": {"a": "1"}},
        [{"Name": "Fog", "Level": 1, "School": "Conjuration", "Range": "120 feet"}],
        [{"index": "mail", "name": "Mail", "armor_class": {"base": 16}, "weight": 55}],
        {"version": 5, "rows": [{"name": "Wading", "difficulty": "dx/a", "points": 2}]},
    ],
)
@pytest.mark.parametrize("sheet", ["points", "5e"])
def test_json_of_something_else_is_refused_as_that(refusal, document, sheet):
    assert "of no known format" in refusal(json.dumps(document), sheet)


def test_a_saved_encounter_alone_or_in_a_backup(read, sample):
    imp, _ = json.loads(sample("improved-initiative.json"))
    lurker = {"StatBlock": imp, "Alias": "Lurker", "Hidden": True, "CurrentHP": 3}
    encounter = {"Name": "Ford", "Combatants": [lurker, {"StatBlock": imp, "Alias": ""}]}
    backup = {"SavedEncounters.k1": json.dumps(encounter), "Spells.k2": '{"Name": "Fog"}'}
    for document in (encounter, [encounter], backup):
        first, second = read(json.dumps(document)).creatures
        assert (first["name"], first["hidden"], first["hp"]) == ("Lurker", True, 3)
        assert (second["name"], second["hp"], "hidden" in second) == ("Bog Imp", 7, False)
    assert "spells left out: k2" in read(json.dumps(backup)).notes


def monster_with(*actions):
    return json.dumps(
        {"name": "Hob", "hit_points": 9, "armor_class": 12, "dexterity": 10, "actions": actions}
    )


def test_the_prose_counts_over_the_figures_beside_it(read):
    fist = "Melee Weapon Attack: +6 to hit. Hit: 11 (2d6 + 4) bludgeoning damage."
    roster = read(
        monster_with(
            {"name": "Fist", "desc": fist, "attack_bonus": 5, "damage_dice": "2d6"},
            {"name": "Spellcasting", "desc": "+9 to hit with spell attacks", "attack_bonus": 9},
            {"name": "Garra", "desc": "Golpe.", "attack_bonus": 3, "damage_dice": "1d4"},
        )
    )
    assert roster.creatures[0]["attacks"] == [
        {"name": "Fist", "bonus": 6, "damage": "2d6+4"},
        {"name": "Garra", "bonus": 3, "damage": "d4"},
    ]
    assert "actions not understood, and kept as text: Spellcasting (Hob)" in roster.notes


def test_two_actions_of_one_name_both_come(read):
    twins = [{"name": "Bite", "desc": f"+{n} to hit. Hit: {n} fire damage."} for n in (1, 2)]
    (hob,) = read(monster_with(*twins), "5e").creatures
    assert [action["name"] for action in hob["actions"]] == ["Bite", "Bite 2"]


def test_open5e_rows_are_joined_with_the_files_beside_them(read, tmp_path):
    figures = {"name": "Hob", "hit_points": 9, "armor_class": 12, "initiative_bonus": 4}
    figures |= {"ability_score_dexterity": 14, "saving_throw_wisdom": 3, "fly": 40}
    rows = json.dumps([{"model": "api_v2.creature", "pk": "hob", "fields": figures}])
    assert "no actions, since CreatureAction.json is not beside it" in read(rows, "5e").notes
    spit = {"parent": "hob", "name": "Spit", "desc": "It spits.", "action_type": "BONUS_ACTION"}
    spit |= {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5}
    other = {"parent": "imp", "name": "Claw", "desc": "It claws."}
    (tmp_path / "CreatureAction.json").write_text(json.dumps([{"fields": spit}, {"fields": other}]))
    assert read(rows, "5e").creatures[0] == {
        "name": "Hob",
        "hp": 9,
        "ac": 12,
        "init_bonus": 4,
        "dex": 14,
        "wis_save": 3,
        "speed": "fly 40",
        "bonus_actions": [{"name": "Spit", "text": "It spits.", "limit": "Recharge 5–6"}],
    }


def test_open5e_s_first_data_files(read):
    bite = {"name": "Bite", "desc": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) damage."}
    fields = {"name": "Eel", "hit_points": 9, "armor_class": 12, "dexterity": 14}
    rows = [
        {"model": "api.monster", "fields": fields | {"actions_json": actions, "spells_json": ""}}
        for actions in (json.dumps([bite]), "[{")
    ]
    roster = read(json.dumps(rows), skip_bad=True)
    (eel,) = roster.creatures
    assert (eel["hp"], eel["ac"], eel["init_bonus"]) == (9, 12, 2)
    assert eel["attacks"] == [{"name": "Bite", "bonus": 4, "damage": "d6+2"}]
    assert len(roster.left_out) == 1


def test_open5e_s_creature_with_no_actions_is_named(read):
    eel = {"name": "Eel", "hit_points": 9, "ability_scores": {"dexterity": 14}}
    assert "the file gives no actions for: Eel" in read(json.dumps(eel)).notes
