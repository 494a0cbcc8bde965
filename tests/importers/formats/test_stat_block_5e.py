"""Fifth edition's stat blocks as text."""

import pytest

from tracker.importers import read_roster

HEAD = {"name": "Ditch Brute", "hp": 40, "hit_dice": "5d10+13", "ac": 13, "armour": "hide"}
SCORES = {"str": 18, "dex": 12, "con": 16, "int": 6, "wis": 10, "cha": 7, "init_bonus": 1}
FIST = (
    "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage."
)
MARKED_FIST = "***Fist.*** " + FIST.replace("Hit:", "*Hit:*")
TABLE = """|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|18 (+4)|12 (+1)|16 (+3)|6 (-2)|10 (+0)|7 (-2)|"""
BREW = f"""## Ditch Brute
*Large giant, neutral*
___
- **Armor Class** 13 (hide)
- **Hit Points** 40(5d10 + 13)
___
{TABLE}
### Actions
{MARKED_FIST}"""
LAYOUTS = {
    "old Homebrewery": "Some story.\n\n___\n> " + BREW.replace("\n", "\n> ") + "\n\nMore story.",
    "Homebrewery V3": "{{monster,frame\n" + BREW.replace("** ", "** :: ", 2) + "\n}}\nMore story.",
    "a note": f"# Bestiary\n{BREW}\n## The ditch\nMore story.",
    "a web page": "Ditch Brute\n\nLarge Giant, Neutral\n\nArmor Class\n13 (hide)\nHit Points\n"
    "40 (5d10 + 13)\nSTR\n18 (+4)\nDEX\n12 (+1)\nCON\n16 (+3)\nINT\n6 (-2)\nWIS\n10 (+0)\nCHA\n"
    f"7 (-2)\nActions\n\nFist. {FIST}",
    "HTML": "<h2>Ditch Brute</h2><p><b>Armor Class</b> 13&nbsp;(hide)</p><p>Hit Points 40 (5d10+13)"
    f"</p><p>Str 18, Dex 12, Con 16, Int 6, Wis 10, Cha 7</p><h3>Actions</h3><p>Fist. {FIST}</p>",
    "one line": "Ditch Brute Large giant, neutral Armor Class 13 (hide) Hit Points 40 (5d10 + 13) "
    "STR DEX CON INT WIS CHA 18 (+4) 12 (+1) 16 (+3) 6 (-2) 10 (+0) 7 (-2) "
    f"Actions Fist. {FIST}",
    "nested V3": "{{monster\n"
    + BREW.replace("- **Armor", "{{stats\n- **Armor").replace("### Act", "}}\n### Act")
    + "}}\n{{note\nMore story.\n}}",
    "a callout": "> "
    + BREW.replace("## Ditch Brute", "[!statblock] Ditch Brute\n![](brute.png)")
    .replace("2d6 + 4", "`2d6 + 4`")
    .replace("\n", "\n> "),
    "a fence with rolls": "```ad-statblock\n"
    + BREW.replace("## D", "title: D").replace("+6", "`dice:1d20+6|noform|text(+6)`")
    + "\n```\nMore story.",
    "comments": BREW.replace("Brute", "Brute <!-- draft -->") + "\n<!--\nHeavier?\n-->",
    "a badge by the name": BREW.replace("## ", "", 1).replace(
        "Brute", "Brute\nLegacy This doesn't reflect the latest rules and lore. Learn More"
    ),
    "an underlined heading after it": f"#### {BREW[3:]}\n\nMore story\n----------\n",
    "names as headings": BREW.replace("***Fist.*** ", "#### Fist\n").replace(
        "|STR", "### Ability Scores\n|STR"
    ),
    "no heading for the actions": BREW.replace("### Actions\n", ""),
    "labels with full stops": BREW.replace("Class**", "Class.**").replace("Points**", "Points.**"),
    "labels on one line": BREW.replace("Armor Class", "AC:").replace("\n- **Hit Points", ", **HP:"),
    "labels in a table": BREW.replace("- **Armor Class** ", "|AC|HP|\n|-|-|\n|").replace(
        "\n- **Hit Points** ", "|"
    ),
    "labels above the figures": BREW.replace(
        "*Large giant, neutral*", "Size: Large\nType: giant\nAlignment: neutral\nCR: 2"
    ),
    "a challenge by the name": BREW.replace("Brute", "Brute (CR 2)"),
}


def test_from_a_pdf_of_2014(read, sample):
    (brute,) = read(sample("block-2014.txt"), "5e").creatures
    assert brute == HEAD | SCORES | {
        "size": "large",
        "type": "giant",
        "alignment": "neutral",
        "speed": "30 ft.",
        "str_save": 6,
        "wis_save": 2,
        "cr": "2",
        "xp": 450,
        "legendary": 2,
        "senses": "passive Perception 10",
        "resist": "cold, bludgeoning/piercing/slashing unless magical",
        "traits": [
            {
                "name": "Innate Spellcasting",
                "text": "Its ability is Wisdom (spell save DC 10).\nAt will: mending\n"
                "1/day each: fog cloud, sleep",
            }
        ],
        "actions": [
            {
                "name": "Multiattack",
                "text": "The brute can use its Foul Stare. It then makes two fist attacks.",
            },
            {"name": "Fist", "text": FIST},
        ],
        "legendary_actions": [{"name": "Stamp (Costs 2 Actions)", "text": "The ground shakes."}],
    }


def test_from_a_pdf_of_2024(read, sample):
    roster = read(sample("block-2024.txt"), "5e")
    (stalker,) = roster.creatures
    figures = {"hp": 27, "ac": 15, "init_bonus": 4, "dex": 15, "dex_save": 4, "cha_save": -1}
    facts = {"cr": "1/2", "xp": 100, "resist": "cold", "immune": "poison, charmed, poisoned"}
    assert stalker | figures | facts == stalker
    names = [action["name"] for action in stalker["actions"]]
    assert names == ["Multiattack", "Hook", "Dart", "Bog Breath (Recharge 5–6)"]
    assert roster.notes[0] == "actions not understood, and kept as text: Slip Away (Reed Stalker)"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(read, layout):
    roster = read(LAYOUTS[layout], "5e")
    (brute,) = roster.creatures
    assert brute | HEAD | SCORES == brute
    assert brute["actions"] == [{"name": "Fist", "text": FIST}]
    assert ("passed over" in str(roster.notes)) == ("story" in LAYOUTS[layout])


@pytest.mark.parametrize("form", ["{}: ", "- **{}:** ", "**{}** ", "#### {}\n"])
def test_each_way_to_name_an_action(read, form):
    texts = {
        "Multiattack": "The brute makes two Fist attacks.",
        "Fist": FIST,
        "Roar (1/Day)": "Wisdom Saving Throw: DC 12, a foe.\nFailure: 3 (1d6) Thunder damage.",
    }
    body = "\n".join(form.format(name) + text for name, text in texts.items())
    (brute,) = read(BREW.replace(MARKED_FIST, body), "5e").creatures
    assert brute["actions"] == [
        {"name": name, "text": text.replace("\n", " ")} for name, text in texts.items()
    ]


def test_an_object_s_figures_in_a_sentence_begin_no_block(read):
    trait = (
        "***Net.*** It has a net. The net has AC 10, HP 5, and\nburns. Its rope has\nAC 9, HP 2."
    )
    (brute,) = read(BREW.replace("### Actions", f"{trait}\n### Actions"), "5e").creatures
    assert [each["name"] for each in brute["traits"] + brute["actions"]] == ["Net", "Fist"]


def test_lines_of_no_known_label_leave_the_head_whole(read):
    text = BREW.replace("neutral*", "neutral*\nIt lives in a ditch.").replace(
        "### Actions",
        "| Save | +6 | +1 | +3 | -2 | +0 | -2 |\nMorale 9\nDamage Immunities fire\n### Actions",
    )
    (brute,) = read(text, "5e").creatures
    assert (brute["alignment"], brute["immune"], brute["str_save"]) == ("neutral", "fire", 6)
    assert brute["description"] == "It lives in a ditch. Morale 9"


def test_a_variant_and_a_choice_of_breaths_stay_whole(read):
    more = (
        "\n***Breaths (Recharge 6).*** It uses one of the following breath weapons."
        f"\n**Mud Breath.** Mud.\n**Variant: Old Brutes**\n{MARKED_FIST}"
    )
    (brute,) = read(BREW + more, "5e").creatures
    assert [each["name"] for each in brute["actions"]] == ["Fist", "Breaths (Recharge 6)"]
    assert brute["traits"] == [{"name": "Variant: Old Brutes", "text": f"Fist. {FIST}"}]


def test_the_number_of_legendary_actions_is_no_action(read):
    more = "\n### Legendary Actions\nLegendary Action Uses: 3. It picks one.\n***Stamp.*** Thud."
    (brute,) = read(BREW + more, "5e").creatures
    assert (brute["legendary"], len(brute["legendary_actions"])) == (3, 1)


def test_another_game_gets_the_attacks_and_keeps_the_rest_as_text(read, sample):
    roster = read(sample("block-2014.txt") + "\n" + sample("block-2024.txt"))
    brute, stalker = roster.creatures
    assert brute["attacks"] == [{"name": "Fist", "bonus": 6, "damage": "2d6+4"}]
    assert brute["legendary_actions"] == "Stamp (Costs 2 Actions). The ground shakes."
    assert [attack["damage"] for attack in stalker["attacks"]] == ["d6+2", "d4+2"]
    assert roster.holds_stat_blocks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Armor Class 13\nHit Points 40", "begins with its name"),
        ("Hob\nAC 1\nHP 1\n" + "AC 1\nHP 1\n" * 3, "begins with its name"),
        ("Hob\nArmor Class 13\nHit Points lots", "line 1 (Hob), hp: 'lots'"),
        ("Hob\nAC 13\nHP 4\nSTR DEX CON INT WIS CHA\n18 (+4) 12", "expected six ability scores"),
        ("Hob\nDEFENSE\nAC 15, touch 10, flat-footed 15\nhp 22", "cannot tell the format"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


def test_a_comma_in_a_figure_marks_thousands(read):
    (hulk,) = read("Hulk\nArmor Class 15\nHit Points 2,500\n").creatures
    assert hulk["hp"] == 2500


def test_a_note_with_no_name_in_it_is_named_after_its_file(tmp_path, sheets):
    path = tmp_path / "Old Hob.md"
    path.write_text("He keeps the inn by the ford, and hears all.\n\nAC: 17\nHP: 30\n")
    roster = read_roster(path, sheets["points"])
    assert [(x["name"], x["hp"], x["ac"]) for x in roster.creatures] == [("Old Hob", 30, 17)]
    assert "named after its file: Old Hob.md" in roster.notes


HAG = """> ## Bog Hag
> - **Armor Class** 14
> - **Hit Points** 30
> - **Skills** Nature +2,{0} Stealth +4
> - **Challenge** 2
>
> ***Mud Walk.*** The hag crosses mud {0} at full speed.
>
> ### Actions
> ***Claw.*** *Melee Weapon Attack:* +4 to hit.{0} *Hit:* 6 (1d8 + 2) slashing damage.
The hag lives alone.
"""


@pytest.mark.parametrize("mark", ["<br>", "<BR />", "</br>", "\n<br>&nbsp;", "\n> <br/>", "\n"])
def test_a_line_break_ends_nothing(read, mark):
    assert read(HAG.format(mark), "5e").creatures == read(HAG.format(""), "5e").creatures
    (hag,) = read(HAG.format(mark)).creatures
    assert hag["attacks"][0]["damage"] == "d8+2" and "alone" not in hag["actions"]


CLAW = "Melee Weapon Attack: +4 to hit. Hit: 6 (1d8 + 2) slashing damage."
OPEN_ENDED = f"Bog Hag\nArmor Class 14\nHit Points 30\nActions\nClaw. {CLAW}"


@pytest.mark.parametrize(
    "lore",
    [
        "\nBog hags live alone, and trade in teeth.",
        "\n\nBog hags live alone.\n\nOld Grudges. They forget nothing.",
        "\n\nHer chest is trapped. A DC 12 check finds a needle, which deals 1d4 damage instead.",
    ],
)
def test_prose_after_the_last_action_is_a_description(read, lore):
    (hag,) = read(OPEN_ENDED + lore, "5e").creatures
    assert hag["actions"] == [{"name": "Claw", "text": CLAW}]
    assert hag["description"] == " ".join(lore.split())


@pytest.mark.parametrize(
    "more",
    [
        "\nIts marks glow, and it takes 2 (1d4) cold damage at dawn.",
        "\n\nIf the target is a creature, it is cursed.",
        "\n\nThe target is dragged along.",
    ],
)
def test_the_last_action_may_have_a_further_paragraph(read, more):
    (hag,) = read(OPEN_ENDED + more, "5e").creatures
    assert hag["actions"] == [{"name": "Claw", "text": f"{CLAW} {more.strip()}"}]
