import pytest

from tracker.importers import read_roster
from tracker.importers.formats import stat_block_d6
from tracker.importers.headings import HeadingMatcher
from tracker.packs.fields import Field

BLOCK = "Dock Guard\nDexterity 3D, blaster 4D+2, brawling parry 3D+1, Strength 2D. Move: 10"
GUARD = {
    "name": "Dock Guard",
    "dexterity": "3D",
    "blaster": "4D+2",
    "brawling_parry": "3D+1",
    "strength": "2D",
    "move": 10,
}


def test_as_books_print_them(read, sample):
    guard, vane = read(sample("stat-blocks.txt"), "codes").creatures
    assert guard == GUARD | {
        "blaster_carbine": "5D",
        "perception": "2D+1",
        "strength": "2D+2",
        "armour": "1D",
        "weapons": [
            {"name": "Carbine", "damage": "5D", "skill": "blaster_carbine"}
            | {"short": 25, "medium": 50, "long": 250},
            {"name": "Baton", "damage": "4D"},
        ],
        "notes": "padded vest (+1D physical, +1 energy)",
    }
    others = dict.fromkeys(("knowledge", "mechanical", "perception", "strength", "technical"), "2D")
    assert (
        vane == {"name": "Lt. Zoë Vane", "dexterity": "3D+1", "grenade": "4D", "move": 11} | others
    )


def test_a_line_may_break_anywhere(read):
    flat = BLOCK.replace("\n", " ")
    for at in (at for at, letter in enumerate(flat) if letter in " +"):
        for block in (flat, BLOCK):
            text = f"{block[:at]}\n{block[at:].lstrip()}"
            assert read(text, "codes").creatures == (GUARD,), text


@pytest.mark.parametrize(
    "text",
    [
        BLOCK.replace(" ", "\n"),
        BLOCK.replace(", ", "\n\n"),
        BLOCK.replace(", ", "\n- "),
        BLOCK.replace(",", ""),
        BLOCK.replace("\n", ": "),
        BLOCK.replace("\n", ", ").replace("+", " + "),
        BLOCK[:10] + BLOCK[10:].lower(),
        BLOCK[:10] + BLOCK[10:].upper(),
        "Name: " + BLOCK.replace("Dexterity", "DEX:"),
        "## " + BLOCK.replace("Dexterity", "**Dexterity:**"),
    ],
)
def test_ways_to_write_one(read, text):
    assert read(text, "codes").creatures == (GUARD,)


@pytest.mark.parametrize("between", ["\n", "\n\n", ".\n\n\n", "\n\n---\n\n"])
def test_several(read, between):
    text = BLOCK + between + BLOCK.replace("Dock Guard", "R5-D2")
    assert read(text, "codes").creatures == (GUARD, GUARD | {"name": "R5-D2"})


def test_skills_alone_and_prose(read):
    text = "Thug\nblaster 3D\nCapsule: Gets +1D to hide.\n\nBoss\ndodge 4D, hold-out blaster (3D)"
    assert read(text, "codes").creatures == (
        {"name": "Thug", "blaster": "3D", "notes": "Capsule: Gets +1D to hide"},
        {
            "name": "Boss",
            "dodge": "4D",
            "weapons": [{"name": "Hold-out blaster", "damage": "3D", "skill": "blaster"}],
        },
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dexterity 3D, blaster 4D", "begins with a name"),
        ("Thug\nDexterity 3D, blaster 4D+", "line 1 (Thug), blaster: cannot read the dice '4D+'"),
        ("Thug\nDexterity 3D, blaster 4d8", "'4d8' is not a dice code"),
        ("Thug\nDexterity 3D, blaster 4, dodge 3D", "blaster: '4' is not a dice code"),
        ("Thug\nDexterity 3D, dodge 4D, dodge 5D", "'5D' disagrees with '4D'"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text, "codes")


AMONG_PROSE = """# Night at the depot

The depot stands at the end of a long road.

**Gate Trooper**
A tired man who wants to go home.
- Dex 3D, Blaster 4D

### Clerk
- Dex 2D

#### Tactics
He throws the ledger for 2D damage, or tries Dodge 3D.

## The yard
- A loose crate falls for 3D damage; Dodge 3D avoids it.

## Making up extras
- All attributes: 2D (a farmhand) or 3D (a soldier)
- Best skill: 5D
"""


def test_blocks_among_prose(read):
    roster = read(AMONG_PROSE, "codes")
    assert roster.creatures == (
        {
            "name": "Gate Trooper",
            "dexterity": "3D",
            "blaster": "4D",
            "notes": "A tired man who wants to go home",
        },
        {
            "name": "Clerk",
            "dexterity": "2D",
            "notes": "Tactics He throws the ledger for 2D damage, or tries Dodge 3D",
        },
    )
    assert "passed over, as no stat block: 7 lines of prose" in roster.notes


def test_prose_without_headings(read):
    text = (
        "The guards came up the road at dusk.\n\n"
        f"{BLOCK}\n\nDodge 3D avoids the crate.\n\n"
        "Behind him walks a smaller man.\nClerk\nDexterity 2D"
    )
    guard, clerk = read(text, "codes").creatures
    assert guard.pop("notes").startswith("Dodge 3D avoids the crate.")
    assert (guard, clerk) == (GUARD, {"name": "Clerk", "dexterity": "2D"})


@pytest.mark.parametrize(
    ("line", "physical", "energy"),
    [
        ("Body armor: +1D vs physical, +1 vs energy", "1D", "1"),
        ("Armor: +1D energy, +2D physical", "2D", "1D"),
        ("Vest (+1D physical and energy), helmet (+1)", "1D+1", "1D+1"),
        ("Body armor: +1D", "1D", None),
    ],
)
def test_armour(tmp_path, sheets, line, physical, energy):
    (tmp_path / "brought").write_text(f"Guard\nDexterity 3D\n{line}")
    sheet = (*sheets["codes"], Field("armour_energy", "code"))
    [guard] = read_roster(tmp_path / "brought", sheet).creatures
    assert (guard.pop("armour"), guard.pop("armour_energy", None)) == (physical, energy)
    assert list(guard) == ["name", "dexterity", "notes"]


def test_a_model_keeps_its_capitals(read):
    text = "Guard\nDexterity 3D, DL-44 Heavy Pistol (5D), FenTech rod (3D), STUN BATON (2D)"
    [guard] = read(text, "codes").creatures
    names = [weapon["name"] for weapon in guard["weapons"]]
    assert names == ["DL-44 heavy pistol", "FenTech rod", "Stun baton"]


@pytest.mark.parametrize(
    "text",
    [
        "Our models are 3D, and our maps are 2D.",
        "The crate is heavy. Anyone with Strength 3D can lift it.",
        "Brute\nStr 18, Dex 12\nFist. +6 to hit. Hit: 11 (2d6 + 4) damage.",
        "Shade\nDrain\nStrength 1d6",
        "There are 2d6 imps, and one more per 1d6 rounds.",
    ],
)
def test_other_text_is_no_stat_block(sheets, text):
    assert not stat_block_d6.recognises(text, HeadingMatcher(sheets["codes"], False))


@pytest.mark.parametrize(
    "text",
    [
        "The Butcher: Dexterity 3D",
        "The Butcher\nDexterity 3D when sober",
        "The Butcher\nStrength 2D\n\nHe is a tired man who wants to go home.\n\nDexterity 3D",
    ],
)
def test_words_of_prose_do_not_hide_a_block(read, text):
    [butcher] = read(text, "codes").creatures
    assert (butcher["name"], butcher["dexterity"]) == ("The Butcher", "3D")


def test_a_skill_with_a_dash_for_its_dice_does_not_join_the_next(read):
    text = "Pilot\n\nDexterity 3D\nBlaster -\nBrawling Parry – \t\nDodge 5D\nGrenade -\n"
    (pilot,) = read(text, "codes").creatures
    assert (pilot["dodge"], set(pilot)) == ("5D", {"name", "dexterity", "dodge", "notes"})


@pytest.mark.parametrize(
    ("written", "skill"),
    [("(s) Blaster: rifle", "blaster_rifle"), ("blaster: blaster rifle", "blaster_blaster_rifle")],
)
def test_a_blaster_is_fired_with_its_specialisation(read, written, skill):
    gear = "blaster rifle (5D) or blaster pistol (4D), claws (brawling damage 3D)"
    text = f"Scout\nDexterity 3D, blaster 4D, {written} 6D\nEquipment: {gear}"
    (scout,) = read(text, "codes").creatures
    assert scout[skill] == "6D"
    assert scout["weapons"] == [
        {"name": "Blaster rifle", "damage": "5D", "skill": skill},
        {"name": "Blaster pistol", "damage": "4D", "skill": "blaster"},
        {"name": "Claws", "damage": "3D"},
    ]


def test_a_fenced_block_has_the_name_of_its_heading(read):
    text = "### Loader\n\n**Stats (D6)**\n```\nDEX 2D  dodge 3D\nSTR 5D\n```\n"
    expected = {"name": "Loader", "dexterity": "2D", "dodge": "3D", "strength": "5D"}
    assert read(text, "codes").creatures == (expected,)


def test_the_rows_of_a_table_are_never_taken_for_one_stat_block(read, refusal):
    table = (
        "| Template | DEX | PER | STR | Skills |\n|---|---|---|---|---|\n"
        "| Sneak | 4D | 3D | 2D | blaster 5D, dodge 5D |\n| Thug | 3D | 2D | 4D | dodge 4D |\n"
    )
    rows = read(table, "codes").creatures
    assert [(x["name"], x["strength"]) for x in rows] == [("Sneak", "2D"), ("Thug", "4D")]
    assert "a table among stat blocks" in refusal(f"{BLOCK}\n\n\n\n## More\n\n{table}", "codes")


@pytest.mark.parametrize(
    ("lines", "name", "notes"),
    [
        ("Dock Guard\nHuman, bored and cold", "Dock Guard", "Human, bored and cold"),
        ("Encounter Two\nDock Guard", "Dock Guard", "Encounter Two"),
        ("Warden of the\nOuter Dock", "Warden of the Outer Dock", None),
    ],
)
def test_a_name_is_one_line_of_several(read, lines, name, notes):
    (guard,) = read(f"{lines}\nDexterity 3D, blaster 4D", "codes").creatures
    assert (guard["name"], guard.get("notes")) == (name, notes)


@pytest.mark.parametrize(
    ("penalty", "codes"),
    [
        ("-1D Dexterity and related skills", ("2D", "3D+2")),
        ("-1 to Dex", ("2D+2", "4D+1")),
        ("-1D Dexterity, already included", ("3D", "4D+2")),
    ],
)
def test_armour_s_penalty_comes_off_dexterity_and_its_skills(read, penalty, codes):
    (guard,) = read(f"{BLOCK}. Equipment: armor (+2D physical, {penalty})", "codes").creatures
    assert (guard["dexterity"], guard["blaster"]) == codes
    assert (guard["strength"], guard["armour"]) == ("2D", "2D")


def test_a_table_s_column_of_skills(read):
    (guard,) = read('Name,Dex,Skills\nGuard,3D,"Blaster 4D+2, dodge 4D, cooks"', "codes").creatures
    assert (guard["blaster"], guard["dodge"], guard["skills"]) == ("4D+2", "4D", "cooks")
