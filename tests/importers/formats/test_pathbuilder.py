import json

import pytest


@pytest.fixture
def build(sample):
    return json.loads(sample("pathbuilder.json"))["build"]


def test_figures(read, sample):
    [wren] = read(sample("pathbuilder.json")).creatures
    assert wren["hp"] == 6 + 3 + 5 * (10 + 1 + 1)
    assert wren["init_bonus"] == 5 + 4 + 2 + 1
    assert (wren["name"], wren["ac"], wren["side"]) == ("Wren Alder", 22, "party")
    assert wren["attacks"] == [
        {"name": "Longbow", "bonus": 14, "damage": "2d8+d6"},
        {"name": "Hatchet", "bonus": 11, "damage": "d6+2"},
    ]


def test_the_rest_is_text_or_named(read, sample):
    roster = read(sample("pathbuilder.json"))
    [wren] = roster.creatures
    assert wren["saves"] == "Fortitude +10, Reflex +13, Will +9"
    assert wren["skills"] == "stealth +11, River lore +8"
    assert wren["feats"] == "Sure Foot, Knack (Stealth)"
    assert wren["equipment"] == "Rope, Torch ×3"
    assert (wren["focus_spells"], wren["companions"]) == ("Keen Nose", "Burr")
    assert "1d8 Precision" in wren["traits"]
    assert "rank 1: Mend, Glow" in wren["traits"]
    assert "deity" not in wren
    assert "kept as text, since the export has no bonus to hit: Club" in roster.notes


def test_a_bare_build(read, build):
    assert [creature["hp"] for creature in read(json.dumps(build)).creatures] == [69]


@pytest.mark.parametrize(
    ("level", "message"), [(None, "there is no level"), ("high", "level is 'high'")]
)
def test_a_bad_level(refusal, build, level, message):
    assert message in refusal(json.dumps(build | {"level": level}))
