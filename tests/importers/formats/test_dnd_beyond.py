import json

import pytest

LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
STR, DEX, CON, INT, WIS, CHA = range(1, 7)
PRIVATE = {
    "id": 0,
    "success": False,
    "message": "An unexpected error has occurred",
    "data": {"serverMessage": "Unauthorized Access Attempt.", "errorCode": "1a2b3c"},
}


def mod(kind, subtype, value=None, **more):
    return {"type": kind, "subType": subtype, "value": value, **more}


def of_class(name, level, *features, **definition):
    """Each feature is its id, its name and its level."""
    listed = [{"definition": {"id": x, "name": y, "requiredLevel": z}} for x, y, z in features]
    definition = {"name": name, **definition}
    return {"id": name, "level": level, "definition": definition, "classFeatures": listed}


def item(name, *granted, equipped=True, attuned=False, **definition):
    definition = {"id": name, "name": name, "grantedModifiers": list(granted), **definition}
    return {"id": name, "equipped": equipped, "isAttuned": attuned, "definition": definition}


def armour(kind, figure, *granted, **more):
    return item("Armour", *granted, armorTypeId=kind, armorClass=figure, **more)


def weapon(name, dice, *properties, granted=(), **more):
    figures = {"filterType": "Weapon", "type": name, "attackType": 1, "categoryId": 1}
    figures |= {"damage": {"diceString": dice}, "damageType": "Piercing"}
    figures["properties"] = [{"name": each, "notes": "1d8"} for each in properties]
    return item(name, *granted, **figures | more)


def typed(kind, value, about=None):
    return {"typeId": kind, "value": value, "valueId": about and str(about)}


def character(*inventory, race=(), feat=(), trained=(), **changes):
    """A fighter 5, with Str +1, Dex +3, Con +2, Int +0, Wis +2 and Cha +4."""
    scores = enumerate((12, 16, 14, 10, 14, 18), 1)
    return {
        "name": "Ivo",
        "baseHitPoints": 30,
        "removedHitPoints": 0,
        "stats": [{"id": number, "value": score} for number, score in scores],
        "race": {"weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [of_class("Fighter", 5)],
        "inventory": inventory,
        "modifiers": {"race": race, "feat": feat, "class": trained},
    } | changes


@pytest.fixture
def sheet(read):
    return lambda *args, **changes: read(json.dumps(character(*args, **changes)), "5e").creatures[0]


def attacks(creature):
    return {each["name"]: (each["bonus"], each["damage"]) for each in creature["attacks"]}


def counters(creature):
    return {key[8:]: value for key, value in creature.items() if key.startswith("counter.")}


def test_a_whole_character(read, sample):
    roster = read(sample("dnd-beyond.json"), "5e")
    assert (roster.format, roster.written_for) == ("D&D Beyond JSON", "5e")
    assert roster.creatures[0] == {
        "name": "Brannoch Tew",
        "side": "party",
        "class": "fighter 4, wizard 3 (School of Evocation)",
        "level": 7,
        "race": "Fen Dwarf",
        "background": "Ferryman",
        "hp": 68,
        "max_hp": 77,
        "temp_hp": 4,
        "ac": 19,
        "init_bonus": 3,
        "str": 16,
        "dex": 16,
        "con": 14,
        "int": 14,
        "wis": 11,
        "cha": 8,
        "str_save": 6,
        "dex_save": 3,
        "con_save": 5,
        "int_save": 2,
        "wis_save": 0,
        "cha_save": -1,
        "size": "medium",
        "type": "humanoid",
        "alignment": "neutral good",
        "armour": "Scale Mail, Shield",
        "speed": "25 ft.",
        "skills": "athletics +6, perception +3",
        "senses": "darkvision 60 ft., passive Perception 13",
        "languages": "Common",
        "resist": "poison",
        "attacks": [{"name": "Longsword +1", "bonus": 7, "damage": "d8+4", "kind": "slashing"}],
        "spells": ["Fire Bolt", "Mending", "Shield"],
        "spell_dc": 13,
        "spell_attack": 5,
        "counter.slot 1": "1/4 reset=long",
        "counter.hit dice": "5/7",
        "counter.Second Wind": "0/1 reset=short",
        "features": "Fighting Style, Ability Score Improvement",
        "feats": "Hardy",
        "equipment": "Scale Mail, Shield, Longsword +1, Ring of Warding, Handaxe ×2",
    }


@pytest.mark.parametrize(
    "wrap",
    [
        lambda bare: bare,
        lambda bare: {"character": bare},
        lambda bare: {"success": True, "ddb": {"character": bare}},
        lambda bare: [{"data": bare}],
    ],
)
def test_each_wrapping_gives_the_same(read, sample, wrap):
    text = sample("dnd-beyond.json")
    assert read(json.dumps(wrap(json.loads(text)["data"]))).creatures == read(text).creatures


def test_another_game_gets_its_figures(read, sample):
    (tew,) = read(sample("dnd-beyond.json")).creatures
    assert (tew["hp"], tew["ac"], attacks(tew)) == (68, 19, {"Longsword +1": (7, "d8+4")})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PRIVATE, "set its privacy to Public"),
        (character(classes=[]), "has no class"),
        (character(classes=[of_class("Bard", 0)]), "a level of 1 or more"),
        (character(classes=[of_class("Bard", 21)]), "have 21 levels, and the most is 20"),
        (character(stats=[]), "there is no score for Strength"),
        (character(bonusStats=[{"id": DEX, "value": "x"}]), "Dexterity in bonusStats is 'x'"),
        (character(overrideStats=[{"id": CON, "value": 99}]), "Constitution comes to 99"),
        (character(baseHitPoints="lots"), "baseHitPoints is 'lots'"),
        (character(baseHitPoints=None), "baseHitPoints: expected a number"),
        (character(characterValues=[typed(1, "high")]), "armour class in characterValues"),
        (character(weapon("Pike", "big")), "the damage of Pike is 'big'"),
    ],
)
def test_refusals(refusal, content, message):
    assert message in refusal(json.dumps(content), "5e")


AMULET = mod("set", "constitution-score", 19)


@pytest.mark.parametrize(
    ("changes", "score"),
    [
        ({"inventory": [item("Amulet", AMULET, canAttune=True, attuned=True)]}, 19),
        ({"inventory": [item("Amulet", AMULET, canAttune=True)]}, 14),
        ({"inventory": [item("Amulet", AMULET, equipped=False)]}, 14),
        ({"inventory": [item("Draught", AMULET, filterType="Potion")]}, 14),
        ({"race": [AMULET, mod("bonus", "constitution-score", 8)]}, 20),
        (
            {
                "race": [
                    mod("bonus", "constitution-score", 8),
                    mod("bonus", "ability-score-maximum", 4, statId=CON),
                ]
            },
            22,
        ),
        ({"race": [AMULET], "overrideStats": [{"id": CON, "value": 7}]}, 7),
        (
            {
                "race": [mod("bonus", "constitution-score", 2)],
                "feat": [mod("bonus", "constitution-score", 1, componentId=5)],
                "background": {
                    "definition": {"grantedFeats": [{"name": "Ability Scores", "featIds": [5]}]}
                },
            },
            15,
        ),
    ],
)
def test_scores(sheet, changes, score):
    assert sheet(**changes)["con"] == score


def test_hit_points(sheet):
    assert sheet()["hp"] == 40
    assert sheet(bonusHitPoints=5)["hp"] == 45
    assert sheet(item("Amulet", AMULET))["hp"] == 50
    down = sheet(overrideHitPoints=33, removedHitPoints=50)
    assert (down["hp"], down["max_hp"]) == (0, 33)


def test_a_class_s_hit_points_go_by_its_own_levels(sheet):
    classes = [of_class("Fighter", 3), of_class("Sorcerer", 2, (1, "Scales", 1))]
    scales = mod("bonus", "hit-points-per-level", 1, componentId=1)
    assert sheet(classes=classes, trained=[scales])["hp"] == 42


PLUS_ONE = mod("bonus", "armor-class", 1)
BRACERS = item("Bracers of Defense", mod("bonus", "unarmored-armor-class", 2))
SHELL = [mod("set", "unarmored-armor-class", 7), mod("ignore", "unarmored-dex-ac-bonus")]


@pytest.mark.parametrize(
    ("inventory", "changes", "figure"),
    [
        ([], {}, 13),
        ([armour(LIGHT, 12)], {}, 15),
        ([armour(MEDIUM, 14)], {}, 16),
        ([armour(None, 14, type="Medium Armor")], {}, 16),
        ([armour(MEDIUM, 14)], {"feat": [mod("set", "ac-max-dex-armored-modifier", 3)]}, 17),
        (
            [armour(HEAVY, 18, PLUS_ONE), armour(SHIELD, 2, PLUS_ONE), item("Ring", PLUS_ONE)],
            {},
            23,
        ),
        ([armour(HEAVY, 18), armour(LIGHT, 11, PLUS_ONE)], {}, 18),
        ([armour(HEAVY, 18, equipped=False)], {}, 13),
        ([], {"feat": [mod("bonus", "armored-armor-class", 1)]}, 13),
        ([BRACERS], {}, 15),
        ([BRACERS, armour(LIGHT, 11)], {}, 14),
        ([], {"race": [mod("set", "unarmored-armor-class", 3)]}, 16),
        ([armour(SHIELD, 2)], {"race": SHELL}, 19),
        ([armour(HEAVY, 18)], {"characterValues": [typed(1, 12)]}, 12),
        ([], {"characterValues": [typed(1, None), typed(2, 1), typed(3, "2")]}, 16),
        ([armour(HEAVY, 18), armour(SHIELD, 2)], {"characterValues": [typed(4, 15)]}, 17),
    ],
)
def test_armour_class(sheet, inventory, changes, figure):
    assert sheet(*inventory, **changes)["ac"] == figure


@pytest.mark.parametrize(("name", "with_shield"), [("Barbarian", 17), ("Monk", 15)])
def test_unarmoured_defence(sheet, name, with_shield):
    changes = {
        "classes": [of_class(name, 5, (1, "Unarmored Defense", 1))],
        "trained": [mod("set", "unarmored-armor-class", statId=WIS, componentId=1)],
    }
    assert sheet(**changes)["ac"] == 15
    assert sheet(armour(SHIELD, 2), **changes)["ac"] == with_shield
    assert sheet(armour(LIGHT, 11), **changes)["ac"] == 14


def test_what_needs_a_circumstance_is_named_and_not_counted(read):
    cloak = item(
        "Cloak",
        mod("bonus", "armor-class", 2, restriction="Against arrows"),
        mod("resistance", "cold", restriction="At night"),
    )
    roster = read(json.dumps(character(cloak)), "5e")
    assert (roster.creatures[0]["ac"], roster.creatures[0].get("resist")) == (13, None)
    assert "a circumstance or a roll: Ivo (Cloak: armor class), Ivo (Cloak: cold)" in str(
        roster.notes
    )


def test_saves_skills_and_initiative(sheet):
    ivo = sheet(
        feat=[
            mod("bonus", "saving-throws", statId=CHA),
            mod("expertise", "stealth"),
            mod("half-proficiency", "intelligence-ability-checks"),
            mod("bonus", "initiative", bonusTypes=[1]),
            mod("bonus", "passive-perception", 5),
        ],
        characterValues=[typed(38, 9, STR), typed(41, 3, DEX), typed(23, 7, 6), typed(26, 3, 14)],
    )
    assert [ivo[f"{x}_save"] for x in ("str", "dex", "con")] == [9, 10, 6]
    assert (ivo["init_bonus"], ivo["senses"]) == (6, "passive Perception 20")
    assert ivo["skills"] == (
        "arcana +7, history +1, investigation +1, nature +1, perception +5, religion +1, stealth +9"
    )


def test_a_later_class_gives_saves_only_by_a_later_feature(sheet):
    classes = [of_class("Fighter", 1), of_class("Rogue", 15, (1, "Core", 1), (2, "Mind", 15))]
    trained = [
        mod("proficiency", "dexterity-saving-throws", componentId=1),
        mod("proficiency", "wisdom-saving-throws", componentId=2),
    ]
    ivo = sheet(classes=classes, trained=trained)
    assert (ivo["dex_save"], ivo["wis_save"]) == (3, 7)


def test_speed(sheet):
    fast = mod("bonus", "speed", 10, restriction="Without heavy armor")
    swims = mod("set", "innate-speed-swimming")
    assert sheet(race=[swims], feat=[fast])["speed"] == "40 ft., swim 40 ft."
    assert sheet(armour(HEAVY, 18, strengthRequirement=15), feat=[fast])["speed"] == "20 ft."
    assert sheet(customSpeeds=[{"movementId": 4, "distance": 50}])["speed"] == "30 ft., fly 50 ft."


def test_defences(sheet):
    added = [{"type": 2, "adjustmentId": 41}, {"type": 1, "adjustmentId": 2}]
    race = [mod("immunity", "poison"), mod("immunity", "poisoned"), mod("resistance", "acid")]
    ivo = sheet(race=race, customDefenseAdjustments=added)
    assert (ivo["resist"], ivo["vulnerable"]) == ("acid", "fire")
    assert ivo["immune"] == "poison, poisoned, charmed"


def test_weapons(sheet):
    ivo = sheet(
        weapon("Dagger", "1d4", "Finesse"),
        weapon("Dagger", "1d4", "Finesse"),
        weapon("Spear", "1d6", "Versatile", granted=[mod("bonus", "magic", 2)]),
        weapon("Pike", "1d10", "Two-Handed", categoryId=2),
        weapon("Crossbow, Hand", "1d6", attackType=2, categoryId=2),
        feat=[
            mod("proficiency", "simple-weapons"),
            mod("proficiency", "crossbow-hand"),
            mod("bonus", "ranged-weapon-attacks", 2),
            mod("damage", "one-handed-melee-attacks", 2, restriction="With no other weapon"),
        ],
    )
    assert attacks(ivo) == {
        "Dagger": (6, "d4+5"),
        "Spear": (6, "d6+5"),
        "Spear (two hands)": (6, "d8+3"),
        "Pike": (1, "d10+1"),
        "Crossbow Hand": (8, "d6+3"),
    }


def test_what_the_player_has_set_on_a_weapon(sheet):
    values = [typed(8, "Thorn", "Mace"), typed(29, True, "Mace"), typed(12, 1, "Mace")]
    values += [typed(18, True, "Club"), typed(13, 9, "Club"), typed(10, 2, "Club")]
    ivo = sheet(weapon("Mace", "1d6"), weapon("Club", "1d4"), characterValues=values)
    assert attacks(ivo) == {"Thorn": (5, "d6+4"), "Club": (9, "d4+2")}


def test_martial_arts(sheet):
    monk = of_class("Monk", 5, (1, "Martial Arts", 1))
    monk["classFeatures"][0]["levelScale"] = {"dice": {"diceValue": 6}}
    ivo = sheet(weapon("Club", "1d4", isMonkWeapon=True), classes=[monk])
    assert attacks(ivo) == {"Club": (3, "d6+3"), "Unarmed Strike": (6, "d6+3")}


WARLOCK = of_class("Warlock", 3, canCastSpells=True, spellCastingAbilityId=CHA)


def test_a_warlock_knows_its_spells_and_has_pact_slots(sheet):
    spent = {"pactMagic": [{"level": 2, "used": 1}]}
    known = [
        {"characterClassId": "Warlock", "spells": [{"definition": {"name": "Hex", "level": 1}}]}
    ]
    rod = item("Rod", mod("bonus", "warlock-spell-save-dc", 1))
    ivo = sheet(rod, classes=[WARLOCK], classSpells=known, **spent)
    assert (ivo["spells"], ivo["spell_dc"], ivo["spell_attack"]) == (["Hex"], 15, 6)
    assert counters(ivo) == {"slot 2": "1/2 reset=short"}
    both = sheet(classes=[WARLOCK, of_class("Bard", 3)], **spent)
    assert counters(both) == {"pact slot 2": "1/2 reset=short"}


def test_a_class_that_does_not_cast_yet_takes_no_slots_from_another(sheet):
    classes = [of_class("Paladin", 5), of_class("Ranger", 1)]
    ivo = sheet(classes=classes, spellSlots=[{"level": 1, "used": 1}, {"level": 2, "used": 1}])
    assert counters(ivo) == {"slot 1": "3/4 reset=long", "slot 2": "1/2 reset=long"}


def test_a_class_outside_the_srd_brings_its_slots_and_hit_dice(sheet):
    rules = {"multiClassSpellSlotDivisor": 2, "multiClassSpellSlotRounding": 2}
    ivo = sheet(classes=[of_class("Artificer", 1, canCastSpells=True, hitDice=8, spellRules=rules)])
    assert (ivo["class"], ivo["hit_dice"]) == ("artificer 1", "d8")
    assert counters(ivo) == {"slot 1": "2 reset=long", "hit dice": "1"}


def test_spent_uses_go_by_the_game_s_names(sheet):
    actions = [
        {"name": "Ki Points", "limitedUse": {"maxUses": 5, "numberUsed": 2, "resetType": 1}},
        {"name": "Bardic Inspiration", "limitedUse": {"statModifierUsesId": CHA, "numberUsed": 1}},
        {"name": "Rage", "limitedUse": {"maxUses": 3, "numberUsed": 0, "resetType": 2}},
    ]
    assert counters(sheet(actions={"class": actions})) == {
        "Ki": "3/5 reset=short",
        "Bardic Inspiration": "3/4 reset=long",
    }
