import pytest

from tracker.importers import fight_club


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


def test_what_is_left_out_is_named(roster):
    assert "left out, as not creatures: 2 <spell>" in roster.notes
    assert "left out of creatures, as unknown: <mood>" in roster.notes


REFUSED = {
    "DOCTYPE or entities": '<!DOCTYPE a [<!ENTITY b "ha">]><compendium>&b;</compendium>',
    "nested more than 32": "<compendium>" + "<a>" * 40,
    "line 3: not valid XML: mismatched tag": "\n<compendium>\n<monster></compendium>",
    "no creatures, only 1 <item>": "<compendium><item/></compendium>",
    "only lists other files": '<collection><doc href="a.xml"/></collection>',
    "at most 1,000 fields": f"<compendium><monster>{'<trait/>' * 1001}</monster></compendium>",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(refusal, message):
    assert message in refusal(REFUSED[message])


@pytest.mark.parametrize("text", ["<html><p>compendium</p></html>", "<data><row/></data>", "Name"])
def test_other_text_is_not_recognised(text):
    assert not fight_club.recognises(text)
