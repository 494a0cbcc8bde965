"""The SRD's own figures, where the package that brings its data has others."""

import re
from unittest.mock import patch

import pytest

from tests.games.reading import rolled
from tests.support import Fight
from tracker.commands.words import quote
from tracker.dice.notation import parse
from tracker.games.fifth_edition.reading import guards, stat_block
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import corrections, data, monsters, spells
from tracker.session.session import Session

ANA = "add Ana side=party hp=900 ac=99 level=1 dex_save=-99 wis_save=-99"


@pytest.fixture
def added(shared_environment):
    def add(name):
        session = Session.new(shared_environment, "A fight", "5e")
        session.run_line(f"add {quote(name)}")
        return session.encounter.by_id[1]

    return add


@pytest.fixture
def pack(shared_environment):
    return shared_environment.packs.game("5e").pack


@pytest.fixture
def against(environment):
    return lambda foe, *more: Fight.new(environment, "5e", ANA, f"add {quote(foe)}", *more)


def ability(pack, who, name):
    return next(each for each in stat_block.of(pack, who).abilities if each.name == name)


# The table


def single_changes(changes):
    """Each figure, each pair of words and each item of a list, as a table of its own."""
    if isinstance(changes, list):
        return [[each] for each in changes]
    if not isinstance(changes, dict):
        return [changes]
    return [{key: one} for key, value in changes.items() for one in single_changes(value)]


def read_with(kind, index, changes):
    with patch.object(corrections, "table", return_value={kind: {index: changes}}):
        if kind == "monsters":
            return monsters.entry(data.monster(index))
        return data._spell_at.__wrapped__(index)  # Past the cache, which other tests share.


@pytest.mark.parametrize("kind", ["monsters", "spells"])
def test_every_correction_changes_something(kind):
    idle = [
        (index, change)
        for index, changes in corrections.table()[kind].items()
        for change in single_changes(changes)
        if read_with(kind, index, change) == read_with(kind, index, {})
    ]
    assert idle == []


def test_a_correction_names_only_fields_that_exist(pack):
    table, known = corrections.table(), {*pack.sheet, *guards.HEADINGS, "borrows"}
    assert {key for each in table["monsters"].values() for key in each} <= known
    known = {*data.spell("Fire Bolt"), "concentration_at_slot_level"}
    assert {key for each in table["spells"].values() for key in each} <= known


# Monsters


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("Cult Fanatic", "hp", 33),
        ("Cult Fanatic", "hit_dice", "6d8+6"),
        ("Basilisk", "ac", 15),
        ("Lizardfolk", "ac", 15),
        ("Azer", "ac", 17),
        ("Azer", "armour", "natural armor, shield"),
        ("Mage", "ac", 12),
        ("Ankheg", "xp", 450),
        ("Ice Devil", "immune", ["fire", "poison", "poisoned", "cold"]),
        ("Shrieker", "immune", ["blinded", "frightened", "deafened"]),
        ("Giant Wasp", "speed", "10 ft., fly 50 ft."),
        ("Crocodile", "speed", "20 ft., swim 30 ft."),
        ("Hunter Shark", "senses", "blindsight 30 ft., passive perception 12"),
        ("Werewolf, Wolf Form", "skills", "perception +4, stealth +3"),
        ("Werebear, Bear Form", "size", "large"),
        ("Imp", "type", "fiend (devil, shapechanger)"),
    ],
)
def test_a_sheet_has_the_printed_figure(added, name, field, value):
    assert added(name).sheet[field] == value


@pytest.mark.parametrize(
    ("name", "action", "bonus"),
    [("Kraken", "Bite", 17), ("Kraken", "Tentacle", 17), ("Gynosphinx", "Claw", 8)],
)
def test_an_attack_is_rolled_with_the_bonus_that_its_text_shows(against, pack, name, action, bonus):
    fight = against(name, f"attack {name} Ana weapon={action} rolls=2")
    assert rolled(fight.last)[0][1] == f"d20+{bonus}"
    assert f"+{bonus} to hit" in ability(pack, fight[name], action).text


def test_a_legendary_action_has_the_corrected_figures(added, pack):
    assert ability(pack, added("Adult Silver Dragon"), "Wing Attack").save.needs == 21
    assert ability(pack, added("Gynosphinx"), "Claw Attack").attack.bonus == 8


@pytest.mark.parametrize(
    ("name", "keys", "attacks"),
    [
        ("Veteran", "", 3),
        ("Veteran", 'routine="2 Longsword"', 2),
        ("Hydra", "", 5),
        ("Hydra", 'routine="7 Bite"', 7),
        ("Horned Devil", 'routine="3 Hurl Flame"', 3),
        ("Glabrezu", 'routine="2 Pincer"', 2),
    ],
)
def test_a_multiattack_makes_so_many_attacks(against, name, keys, attacks):
    fight = against(name, f"multiattack {quote(name)} Ana {keys}")
    assert fight.last.outcome["attacks"] == attacks


def test_every_corrected_routine_can_be_followed(added, pack):
    for index, changes in corrections.table()["monsters"].items():
        if uses := changes.get("actions", {}).get("Multiattack", {}).get("uses"):
            multiattack = ability(pack, added(data.monster(index)["name"]), "Multiattack")
            assert len(multiattack.routines) == len(uses.split("|")), index


@pytest.mark.parametrize(
    ("name", "action"), [("Iron Golem", "Poison Breath"), ("Ice Devil", "Wall of Ice")]
)
def test_these_recharge_on_a_six_alone(added, name, action):
    assert {each.name: each.recharge for each in added(name).counters}[action] == 6


def test_a_mephit_casts_once_a_day(against):
    fight = against("Dust Mephit", "cast Dust Ana with=Sleep")
    counter = next(x for x in fight["Dust"].counters if x.name == "Innate Spellcasting")
    assert (counter.now, counter.most, counter.reset) == (0, 1, "long")


@pytest.mark.parametrize(
    ("name", "harm", "left"),
    [
        ("Ice Devil", "10 cold", 180),
        ("Vampire, Mist Form", "10 slashing", 144),
        ("Vampire, Mist Form", "10 slashing magical", 134),
    ],
)
def test_an_added_immunity_counts(against, name, harm, left):
    assert against(name, f"damage {quote(name)} {harm}")[name].sheet["hp"] == left


def test_an_adult_gold_dragon_changes_shape(added, pack):
    adult, ancient = added("Adult Gold Dragon"), added("Ancient Gold Dragon")
    assert ability(pack, adult, "Change Shape") == ability(pack, ancient, "Change Shape")


@pytest.mark.parametrize(
    ("typed", "xp"),
    [
        *((each, 50) for each in ("1/4", "0.25", ".25", "0,25", "¼", "1 / 4", "1/4 (50 XP)")),
        ("2.0", 450),
        ("30", 155_000),
        ("1/0", 0),
        ("1½", 0),
        ("boss", 0),
    ],
)
def test_a_challenge_gives_its_xp_however_it_is_typed(against, typed, xp):
    fight = against("Frog", f"add Zed hp=3 cr={quote(typed)}")
    assert fight.session.game.bestiary.difficulty(fight.encounter)["xp"] == xp


@pytest.mark.exhaustive
def test_every_monster_agrees_with_itself(pack):
    worth = {row.name: row.data["xp"] for row in pack.tables["challenges"].rows}
    for each in map(monsters.entry, data.monsters()):
        count, sides, bonus = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", each["hit_dice"]).groups("0")
        assert each["hp"] == int(count) * (int(sides) + 1) // 2 + int(bonus), each["name"]
        assert int(bonus) == int(count) * (each["con"] // 2 - 5), each["name"]
        is_harmless = each["name"] in ("Frog", "Sea Horse")
        assert each["xp"] == (0 if is_harmless else worth[each["cr"]]), each["name"]
        assert len(each.get("immune", ())) == len(set(each.get("immune", ()))), each["name"]


# Spells


@pytest.mark.parametrize(
    ("name", "slot", "dice"),
    [
        ("Hellish Rebuke", 1, "2d10"),
        ("Hellish Rebuke", 2, "3d10"),
        ("Hellish Rebuke", 9, "10d10"),
        ("Disintegrate", 6, "10d6+40"),
        ("Disintegrate", 7, "13d6+40"),
        ("Wall of Fire", 4, "5d8"),
        ("Wall of Fire", 5, "6d8"),
    ],
)
def test_a_higher_slot_adds_dice(pack, name, slot, dice):
    assert spells.ability(pack, name, Caster(), slot).save.damage[0].dice == parse(dice)


@pytest.mark.parametrize(
    ("name", "slot", "rounds"),
    [
        ("Dominate Person", 0, 10),
        ("Dominate Person", 5, 10),
        ("Dominate Person", 6, 100),
        ("Dominate Person", 9, 4800),
        ("Hunter's Mark", 4, 4800),
        ("Bestow Curse", 4, 100),
        ("Bestow Curse", 5, 0),
        ("Major Image", 5, 100),
        ("Major Image", 6, 0),
        ("Hold Person", 9, 10),
        ("Blindness/Deafness", 2, 0),
    ],
)
def test_concentration_lasts_as_the_slot_says(pack, name, slot, rounds):
    assert spells.ability(pack, name, Caster(), slot).concentration == rounds


@pytest.mark.parametrize(("slot", "held"), [(4, ["concentrating"]), (5, [])])
def test_a_curse_from_a_fifth_slot_needs_no_concentration(against, slot, held):
    fight = against("Guardian Naga", f'cast Guardian Ana with="Bestow Curse" slot={slot}')
    assert fight.conditions("Guardian") == held


def test_the_article_of_a_spell_says_what_is_played(shared_environment):
    pack = shared_environment.packs.pack("5e")
    assert "adds 1d10" in str(spells.article(pack, "Hellish Rebuke"))
    assert "end of each of its turns" in str(spells.article(pack, "Hold Monster"))


@pytest.mark.exhaustive
def test_every_spell_whose_damage_grows_has_dice_for_its_higher_slots():
    for spell in map(data.spell, data.spell_names()):
        by_slot = spell.get("damage", {}).get("damage_at_slot_level")
        if by_slot and re.search(r"[0-9]d[0-9]", " ".join(spell["higher_level"])):
            assert len(set(by_slot.values())) > 1, spell["name"]
