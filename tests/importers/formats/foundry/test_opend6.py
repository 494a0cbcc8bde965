import json

import pytest

from tracker.importers.formats.foundry import opend6


def actor(**weapon):
    body = {"attributes": {"agi": {"base": 9}, "str": {"base": 6}}}
    items = [{"name": "Thing", "type": "weapon", "system": weapon}]
    return json.dumps({"name": "Guard", "type": "npc", "system": body, "items": items})


@pytest.mark.parametrize(
    ("kind", "reach", "damage"),
    [
        ("OD6S.MELEE", 0, "3D"),
        ("Mêlée", 0, "3D"),
        ("Cuerpo a cuerpo", 0, "3D"),
        ("Ближний бой", 0, "3D"),
        ("A distancia", 0, "1D"),
        ("Lähitaistelu", 0, "3D"),
        ("Ampuma-ase", 10, "1D"),
    ],
)
def test_a_weapons_kind_in_any_language(read, kind, reach, damage):
    roster = read(actor(subtype=kind, damage={"score": 3}, range={"short": reach}), "codes")
    assert roster.creatures[0]["weapons"][0]["damage"] == damage
    assert any("unknown kind" in note for note in roster.notes) == (kind == "Lähitaistelu")


def test_zone_damage_is_in_whole_dice(read):
    zones = {"1": {"damage": 6}, "2": {"damage": 3}}
    [guard] = read(actor(subtype="Explosif", blast_radius=zones), "codes").creatures
    assert guard["weapons"] == [{"name": "Thing", "damage": "6D"}]


@pytest.mark.parametrize("kind", ["npc", "character", "vehicle"])
def test_actors_of_other_systems_are_not_recognised(kind):
    body = {"attributes": {"hp": {"value": 7}, "ac": {"value": 12}}}
    assert not opend6.recognises({"name": "Imp", "type": kind, "system": body})


def test_an_effect_counts_once_and_one_that_is_not_applied_is_named(read):
    change = {"key": "system.attributes.agi.mod", "mode": 2, "value": "-3"}
    plate = {"name": "Heavy plate", "transfer": True, "changes": [change]}
    guard = json.loads(actor()) | {"effects": [plate, {"label": "Drill", "disabled": True}]}
    guard["items"] = [
        {"type": "gear", "effects": [plate, {"name": "Visor", "transfer": True}]},
        {"system": {"equipped": {"value": False}}, "effects": [plate | {"name": "Packed"}]},
    ]
    roster = read(json.dumps(guard), "codes")
    notes = "Applied: Heavy plate (attributes.agi.mod -3)\nNot applied: Visor"
    assert (roster.creatures[0]["dexterity"], roster.creatures[0]["notes"]) == ("2D", notes)
    assert "an active effect is not applied, but listed in the notes of: Guard" in roster.notes
