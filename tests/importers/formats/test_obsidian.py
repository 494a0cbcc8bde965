import pytest

from tracker.importers import read_roster
from tracker.importers.formats import obsidian
from tracker.importers.roster_builder import RosterBuilder

LIBRARY = {
    "reed wolf": {"name": "Reed Wolf", "hp": 11, "max_hp": 11, "ac": 13},
    "bog imp": {"name": "Bog Imp", "hp": 99},
    "rat, giant": {"name": "Rat, Giant", "hp": 4},
}
WOLF = LIBRARY["reed wolf"]


def known(name):
    return LIBRARY.get(name.casefold())


def fence(*items):
    return "```encounter\ncreatures:\n" + "".join(f"  - {item}\n" for item in items) + "```\n"


def test_bare_names_come_from_the_note_and_then_the_library(read, sample):
    roster = read(sample("note.md"), known=known)
    imp, *rest = roster.creatures
    assert (imp["count"], imp["hp"], imp["ac"], imp["init_bonus"]) == (3, 7, 15, 2)
    assert imp["attacks"] == [{"name": "Claw", "bonus": 4, "damage": "d6+2"}]
    assert rest == [
        WOLF | {"count": "1d4"},
        {"name": "Toll Keeper", "hp": 11, "ac": 12, "init_bonus": -1},
        {"name": "Zoë"},
    ]
    assert "no figures in the note or the library: Zoë" in roster.notes


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (
            "2: Elf, 7, 15, +2, 25",
            {"name": "Elf", "count": 2, "hp": 7, "ac": 15, "init_bonus": 2, "xp": 25},
        ),
        ("reed wolf, 20", {"name": "Reed Wolf", "hp": 20, "ac": 13}),
        ("Elf, , 15, hidden, ally", {"name": "Elf", "ac": 15, "hidden": True, "side": "allies"}),
        ('"2: Reed Wolf"', WOLF | {"count": 2}),
        ("2x Reed Wolf", WOLF | {"count": 2}),
        ("[[Reed Wolf]]", WOLF),
        ("2: [Reed Wolf, Fang]", WOLF | {"name": "Fang", "count": 2}),
        ("[[Reed Wolf, Fang], 5, 9]", {"name": "Fang", "hp": 5, "ac": 9}),
        (
            "2: {creature: Reed Wolf, name: Fang, ac: 9}",
            WOLF | {"name": "Fang", "count": 2, "ac": 9},
        ),
        ("Rat, Giant", {"name": "Rat, Giant", "hp": 4}),
        ("No, 010", {"name": "No", "hp": 10}),
    ],
)
def test_ways_to_write_a_creature(read, item, expected):
    assert read(fence(item), known=known).creatures == (expected,)


def test_callouts_tabs_and_several_encounters(read):
    text = "> [!note]\n> ```encounter\n> creatures:\n> \t- Elf\n> ---\n> creatures: [Orc]\n> ```\n"
    roster = read(text + "\n````yaml\n" + fence("Imp") + "````\n")
    assert [creature["name"] for creature in roster.creatures] == ["Elf", "Orc", "Imp"]


def test_statblocks_alone_are_the_roster(read):
    text = "~~~statblock\nmonster: Reed Wolf\nname: Alpha\nac: 14\nmodifier: 3\n~~~"
    assert read(text, known=known).creatures == (
        WOLF | {"name": "Alpha", "ac": 14, "init_bonus": 3},
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (fence("Elf", "Orc, lots"), "line 4 (Orc), hp: 'lots' is not a number"),
        (fence("some: Orc"), "count: 'some' is not a number"),
        (fence("Orc, 1, 2, 3, 4, 5"), "more parts than"),
        (fence("Elf", "a: b: c"), "line 4: not valid YAML"),
        ("```encounter\ncreatures:\n  3: Elf\n  3: Orc\n```", "'3' is both 'Elf' and 'Orc'"),
        (
            fence("Elf") + "```statblock\nname: Elf\nhp: 1\n---\nname: Elf\nhp: 2\n```",
            "they differ",
        ),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


def statblocks(*bodies):
    return "".join(f"```statblock\n{body}\n```\n" for body in bodies)


def attack(name, bonus):
    return f'[{name}, "Melee Weapon Attack: +{bonus} to hit. Hit: 3 (1d6) piercing damage."]'


def bonuses(creature):
    return {each["name"]: each["bonus"] for each in creature["attacks"]}


@pytest.fixture
def read_5e(environment, tmp_path):
    def read_5e(text, **options):
        path = tmp_path / "note"
        path.write_text(text, encoding="utf-8")
        sheet = environment.packs.game("5e").pack.sheet
        return read_roster(path, list(sheet.values()), **options)

    return read_5e


def test_the_5e_layout_comes_whole(read_5e, sample):
    knight = read_5e(sample("statblocks.md")).creatures[0]
    assert (knight["hp"], knight["ac"], knight["init_bonus"], knight["str_save"]) == (33, 15, 1, 5)
    assert (knight["skills"], knight["languages"]) == ("stealth +3", "Common, the wood speech")
    assert [(trait["name"], trait["text"]) for trait in knight["traits"]] == [
        ("Rooted", "It cannot be shoved, pulled or tripped."),
        ("Spellcasting", "The knight knows these spells.\n1st level (2 slots): tangle"),
    ]
    assert knight["actions"][0]["text"].endswith("+5 to hit. Hit: 7 (1d8 + 3) slashing damage.")
    sections = ("bonus_actions", "reactions", "legendary_actions", "lair_actions")
    assert [knight[key][0]["name"] for key in sections] == ["Sprout", "Creak", "Sway", "Mist"]
    assert "tags" not in knight


def test_attacks_of_every_layout(read, sample):
    assert [
        [tuple(each.values()) for each in creature["attacks"]]
        for creature in read(sample("statblocks.md")).creatures
    ] == [
        [("Thorn Blade", 5, "d8+3"), ("Sling", 3, "d4+1")],
        [("Bite", 5, "d6+3"), ("Claws", 5, "d4+3"), ("Claws 2", 5, "d4+3")],
        [("Pincer", 9, "d8+3"), ("Spit", 7, "d6"), ("Kick", 5, "d4+1")],
    ]


def test_the_pathfinder_layouts(read, sample):
    roster = read(sample("statblocks.md"))
    _, lurker, crab = roster.creatures
    assert (lurker["hp"], lurker["ac"], lurker["init_bonus"]) == (22, 16, 3)
    assert (lurker["challenge"], lurker["hit_dice"]) == ("1/2", "4d8+4")
    assert (lurker["damage_immunities"], lurker["energy_resistance"]) == ("poison", "cold 10")
    assert "constitution" not in lurker
    assert "It carries a fever. Marsh Fever: save Fort DC 12." in lurker["traits"]
    assert "1d6+3 plus grab" in lurker["traits"]
    assert lurker["sources"] == "Fens: A Guide: 12"
    assert any(note.startswith("not valid YAML, so") for note in roster.notes)
    assert (crab["hp"], crab["ac"], crab["init_bonus"]) == (30, 17, 6)
    assert (crab["defences"], crab["hp_details"]) == ("17; Fort: +8", "30; Weaknesses fire 2")


def test_mending_does_not_take_a_key_for_prose(read):
    text = statblocks("name: Elf\ntraits:\n  - name: Sly\n    desc: Note: it hides.\nHP: 5\nAC: 12")
    assert read(text).creatures == (
        {"name": "Elf", "hp": 5, "ac": 12, "traits": "Sly. Note: it hides."},
    )


def test_extending_a_statblock_further_down(read):
    chief = f"name: Chief\nextends: [[Foes/Elf|elves]]\nhp: 20\nactions:\n- {attack('Axe', 6)}"
    chief += f"\nactions+:\n- {attack('Whip', 5)}\nactions-:\n- name: Bow"
    elf = "name: Elf\nhp: 5\nac: 13\nactions:"
    elf += "".join(f"\n- {attack(name, 2)}" for name in ("Axe", "Bow", "Knife"))
    chief, elf = read(statblocks(chief, elf)).creatures
    assert (chief["hp"], chief["ac"]) == (20, 13)
    assert bonuses(chief) == {"Knife": 2, "Axe": 6, "Whip": 5}
    assert bonuses(elf) == {"Axe": 2, "Bow": 2, "Knife": 2}


def test_extending_a_creature_of_the_library(read_5e):
    actions = [{"name": "Bite", "text": "It bites."}, {"name": "Howl", "text": "It howls."}]
    text = statblocks(f"monster: Reed Wolf\nactions+:\n- {attack('Paw', 4)}\nactions-: [Howl]")
    [wolf] = read_5e(text, known=lambda name: WOLF | {"actions": actions}).creatures
    assert [action["name"] for action in wolf["actions"]] == ["Bite", "Paw"]
    assert (wolf["hp"], len(actions)) == (11, 2)


@pytest.mark.parametrize(
    "text",
    [
        "---\nstatblock: true\nname: Elf\nhp: 5\ntags: [foe]\n---\n",
        "---\nstatblock: true\nname: Elf\nhp: 5\n---\n" + statblocks("monster: Elf"),
        "---\nstatblock: inline\nname: Elf\n---\n" + statblocks("hp: 5"),
        "---\nstatblock: true\nname: Elf\nhp: 5\n---\n" + fence("Elf"),
        "---\nstatblock: true\nname: Elf\nhp: 5\naliases: [Sprite]\n---\n" + fence("Sprite"),
    ],
)
def test_front_matter(read, text):
    assert read(text).creatures == ({"name": "Elf", "hp": 5},)


@pytest.mark.parametrize("encounter", ["", fence("Elf", "Orc", "Imp")])
@pytest.mark.parametrize("fault", ["hp: lots", "stats: [1, 2", "hp: 1\nhp: 2", "extends: Imp"])
def test_a_fault_spoils_only_the_creatures_that_need_it(sheets, fault, encounter):
    builder = RosterBuilder(sheets["points"], find_known=known, init_is_result=False)
    text = statblocks("name: Elf\nhp: 5", f"name: Orc\n{fault}", "name: Imp\nextends: Orc")
    obsidian.read(text + encounter, builder)
    assert builder.creatures == [{"name": "Elf", "hp": 5}]
    assert builder.faults[0].startswith("line 5 (Orc)")


def test_front_matter_without_a_name_takes_that_of_its_file(read):
    assert read("---\nstatblock: true\nhp: 5\n---\n").creatures == ({"name": "brought", "hp": 5},)


def test_a_statblock_that_no_encounter_lists_is_named(read):
    roster = read(statblocks("name: Orc\nhp: 5") + fence("Elf, 3"))
    assert "left out, as no encounter lists it: Orc" in roster.notes


def test_many_heirs_of_a_large_statblock(refusal):
    text = statblocks("name: Elf\nlore: " + "a" * 100_000, *["name: Kin\nextends: Elf"] * 50)
    assert "too large once" in refusal(text)


def test_perception_stands_in_for_a_missing_initiative_bonus(read):
    text = (
        "layout: Pathfinder 2e\nname: Elf\nperception:\n- [Perception, Perception +7; darkvision]"
    )
    roster = read(statblocks(text))
    assert roster.creatures[0]["init_bonus"] == 7
    assert "the initiative bonus is Perception" in roster.notes


def test_a_faulty_statblock_is_left_out_once(read):
    text = statblocks("name: Elf\nhp: 5", "name: Orc\nhp: lots") + fence("Elf", "Orc", "2: Orc")
    roster = read(text, skip_bad=True)
    assert roster.creatures == ({"name": "Elf", "hp": 5},)
    (left_out,) = roster.left_out
    assert "(Orc), hp: 'lots'" in left_out


def test_a_long_list_of_parents(refusal):
    text = statblocks("name: Elf\nhp: 5", f"name: Kin\nextends: [{'Elf, ' * 40}]")
    assert "extends fewer than 32 others" in refusal(text)


def test_small_parents_after_a_large_one_count_as_large(refusal):
    heir = f"name: Kin\nextends: [Elf{', Imp' * 30}]"
    text = statblocks("name: Elf\nlore: " + "a" * 100_000, "name: Imp\nhp: 1", heir)
    assert "too large once" in refusal(text)


@pytest.mark.parametrize(
    ("above", "bonus"),
    [
        ("---\nmodifier: 5\n---\n", 5),
        ("initiative:: -1\n", -1),
        ("- **Initiative** +5 (15)\n", 5),
        ("Initiative: +5\nInitiative: +6\n", 2),
        ("Initiative 20: the roof falls.\n", 2),
    ],
)
def test_initiative_outside_the_fence(read, above, bonus):
    note = above + statblocks("name: Elf\nhp: 5\nstats: [10, 14, 10, 10, 10, 10]")
    assert read(note).creatures[0]["init_bonus"] == bonus


def test_properties_with_hit_points_are_a_creature(read):
    note = "---\nname: Ana\nhp: 30\nac: 15\nmodifier: 2\n---\nShe keeps the ferry.\n"
    assert read(note).creatures == ({"name": "Ana", "hp": 30, "ac": 15, "init_bonus": 2},)
