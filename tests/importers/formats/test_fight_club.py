import pytest

from tracker.importers.formats import fight_club


@pytest.fixture
def roster(read, sample):
    return read(sample("fight-club.xml"))


def test_a_monster(roster):
    ogre = roster.creatures[0]
    assert (ogre["hp"], ogre["ac"], ogre["init_bonus"]) == (40, 13, -1)
    assert (ogre["size"], ogre["saves"]) == ("Large", "Str +6, Con +4")
    assert "Belch (Recharge 5–6). It reeks." in ogre["actions"]
    assert ogre["bonus_actions"] == "Wade. It moves 10 feet."


def test_the_prose_of_an_attack_outranks_its_figures(roster):
    assert roster.creatures[0]["attacks"][0] == {"name": "Oar", "bonus": 6, "damage": "2d8+4"}
    assert [each["bonus"] for each in roster.creatures[0]["attacks"]] == [6, 3]


def test_lair_actions_are_parted_from_legendary_ones(roster):
    ogre = roster.creatures[0]
    assert (ogre["legendary"], ogre["legendary_actions"]) == (2, "Stamp. The ground shakes.")
    assert ogre["lair_actions"] == "Lair Actions. The gates open."


def test_a_character_joins_the_party(roster):
    wren = roster.creatures[1]
    assert (wren["name"], wren["side"], wren["hp"], wren["init_bonus"]) == ("Wren", "party", 20, 5)


def test_a_character_as_the_app_exports_it(read, sample):
    roster = read(sample("fight-club-character.xml"), "5e")
    (odile,) = roster.creatures
    figures = [odile[key] for key in ("hp", "max_hp", "level", "str", "dex", "init_bonus")]
    assert figures == [30, 38, 5, 16, 14, 2]
    assert (odile["str_save"], odile["con_save"], odile.get("int_save")) == (6, 4, None)
    assert (odile["side"], odile["speed"], odile["features"]) == ("party", "25 ft.", "Second Wind")
    assert "ac" not in odile and "no armour class" in roster.notes[0]


def test_a_list_of_characters(read):
    text = "<characters><pc><label>Wren</label><hp>9/12 (2d8)</hp></pc></characters>"
    (wren,) = read(text).creatures
    assert (wren["name"], wren["hp"], wren["max_hp"]) == ("Wren", 9, 12)


def test_what_is_left_out_is_named(roster):
    assert "left out, as not creatures: 2 <spell>" in roster.notes
    assert "left out of creatures, as unknown: <mood>" in roster.notes


REFUSED = {
    "DOCTYPE or entities": '<!DOCTYPE a [<!ENTITY b "ha">]><compendium>&b;</compendium>',
    "nested more than 32": "<compendium>" + "<a>" * 40,
    "line 3: not valid XML: mismatched tag": "\n<compendium>\n<monster></compendium>",
    "no creatures, only 1 <item>": "<compendium><item/></compendium>",
    "expected six scores": "<pc><character><abilities>9,9</abilities></character></pc>",
    "only lists other files": '<collection><doc href="a.xml"/></collection>',
    "at most 1,000 fields": f"<compendium><monster>{'<trait/>' * 1001}</monster></compendium>",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(refusal, message):
    assert message in refusal(REFUSED[message])


@pytest.mark.parametrize("text", ["<html><p>compendium</p></html>", "<data><row/></data>", "Name"])
def test_other_text_is_not_recognised(text):
    assert not fight_club.recognises(text)
