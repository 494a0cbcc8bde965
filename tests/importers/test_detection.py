"""Files that hold no creatures, and tables that stand in a note."""

import pytest

from tracker.importers import read_roster

PROSE = "# Lore\n\nThe river gods are many and each of them asks for a different toll at dusk.\n\n"
TABLE = "| Name | HP |\n|---|---|\n| **Bog Imp** | 7 |\n| [[Foes/Wolf\\|Reed Wolf]] | `11` |\n"


@pytest.mark.parametrize(
    "text",
    [
        PROSE + "| God | Alignment |\n|---|---|\n| Ouse | CN |\n| Wend | LG |\n",
        PROSE + "| Barge | Speed |\n|---|---|\n| Punt | 10 |\n| Keel | 20 |\n",
        "### Reed Ring\n\n*Ring, legendary*\n\nWhile you wear it, you float.\n",
        PROSE + "Make one up at the table. Jot down AC 18, HP 25.\n",
        "Name,Level,Casting Time\nMire,2,1 action\n",
        "monsterId,itemName,damage,ac,quantity\nimp,Fork,1d4,,1\nimp,Buckler,,1,1\n",
        "Name,Email,Phone\nAnn,ann@example.org,555 0100\n",
        "Name,Town,Joined\nAnn,Leeds,2024-03-01\n",
        "Name,Level,School\nMire,2,Conjuration\n",
        "Name,Price,Weight\nRope,1,10\n",
        "# Cold Pool *Hazard 4*\n- **Disable** Religion 20\n- **AC** 21\n- **HP** 60\n",
        "Dart Wall\nAC 21\nHP 60 (BT 30)\n",
        "Name,Hardness,HP\nOak door,5,20\n",
        'GUARD = "Dexterity 3D, blaster 4D+2"\n',
    ],
)
def test_no_creatures(refusal, text):
    assert "cannot tell the format" in refusal(text, "5e")
    refusal(text, "codes")


def test_a_table_in_a_note(read):
    roster = read(PROSE + TABLE + "\nThey flee at dawn\n")
    assert roster.creatures == ({"name": "Bog Imp", "hp": 7}, {"name": "Reed Wolf", "hp": 11})


def test_a_folder_s_notes_name_the_file_of_each_line(tmp_path, sheets):
    (tmp_path / "ford.md").write_text(TABLE + "They flee at dawn\n")
    for name in ("Hob", "Nob"):
        (tmp_path / f"{name}.md").write_text(f"A tale.\n## {name}\nAC 12\nHP 4\n")
    notes = read_roster(tmp_path, sheets["points"]).notes
    assert "line 5 of ford.md" in str(notes)
    assert "lines outside any stat block, passed over: 1 in Hob.md, 1 in Nob.md" in notes
