import json

import pytest

ID = "B" + "x" * 16


def test_a_sheet_is_one_creature_with_no_d20_figures(read, sample):
    assert read(sample("sheet.gcs")).creatures == (
        {
            "name": "Bog Ape",
            "hp": 11,
            "max_hp": 14,
            "basic_speed": 6.25,
            "size_modifier": 1,
            "gurps_dodge": 9,
            "gurps_dr": "2; skull 4",
            "gurps_attributes": "ST 14, DX 12",
            "gurps_weapons": "Teeth (Bite): skill 13, 1d+1 cut, reach C",
            "gurps_traits": "Ape; Thick Hide 2; Fear of Herons; Teeth",
            "gurps_skills": "Survival (Swamp)-12",
            "gurps_equipment": "Rock ×3",
            "notes": "Shy.",
        },
    )


def test_the_oldest_sheets_save_no_totals(read):
    claw = {"name": "Claws", "weapons": [{"damage": {"st": "thr", "base": "-1", "type": "cut"}}]}
    sheet = {"type": "character", "version": 1, "profile": {"title": "Marsh Cat"}}
    sheet |= {"ST": 8, "DX": 13, "IQ": 4, "HT": 11, "HP_adj": 2, "speed_adj": 0.5}
    roster = read(json.dumps(sheet | {"advantages": [claw]}))
    [cat] = roster.creatures
    assert (cat["name"], cat["hp"], cat["basic_speed"]) == ("Marsh Cat", 10, 6.5)
    assert cat["gurps_weapons"] == "Claws: thr -1 cut"
    assert any("saves no totals" in note for note in roster.notes)


def test_hit_points_below_zero(read, sample):
    roster = read(sample("sheet.gcs").replace('"current": 11', '"current": -4'))
    assert roster.creatures[0]["hp"] == 0
    assert "hit points below 0 are brought in as 0: -4" in roster.notes


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ({"version": 5, "id": ID, "traits": [{"name": "Gills"}]}, "template"),
        ({"version": 2, "type": "template", "advantages": [{"name": "Gills"}]}, "template"),
        ({"version": 5, "rows": [{"id": ID, "name": "Wading"}]}, "list"),
        ({"version": 2, "type": "skill_list", "rows": [{"name": "Wading"}]}, "list"),
    ],
)
def test_lists_and_templates_are_not_creatures(refusal, content, kind):
    assert f"a GCS {kind}, not a character" in refusal(json.dumps(content))
