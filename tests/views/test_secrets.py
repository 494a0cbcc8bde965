"""What the players must not learn: of lairs, disguises, newcomers and fights not yet begun."""

import pytest

from tests.storage.samples import write
from tests.support import Fight
from tests.views.test_players import everything_they_read, view
from tracker.errors import Refused

MARA = "add Mara side=party hp=300 ac=15 init=25 dex=10"


@pytest.fixture
def fight(environment):
    return Fight.new(environment, "5e", MARA, "add Orc init=3", "start")


def shown(fight):
    return [who.name for who in view(fight).combatants]


def never(fight, *words):
    read = everything_they_read(fight).casefold()
    return not any(word.casefold() in read for word in words)


@pytest.mark.parametrize(
    "lines",
    [
        ["lair Lich", "hide Lich"],
        ["hide Lich", "lair Lich"],
        ["lair Lich", "wave 9 Lich"],
        ["lair Lich", "wave 9"],
        ["wave 9 Lich", "lair Lich"],
        ["lair Lich", "hide Lich", "hide Lair", "hide Lair"],
        ["lair Lich", "hide Lich", "remove Lich"],
        ["marker Den of liches 10", "hide Lich"],
    ],
)
def test_a_lair_is_as_hidden_as_its_owner(fight, lines):
    fight.do("add Lich init=5", *lines, "next", "next")
    assert never(fight, "Lich", "Lair", "Den")


def test_a_lair_waits_arrives_and_leaves_with_its_owner(fight):
    fight.do("add Lich init=5", "lair Lich", "wave 2 Lich", "next")
    assert fight.turn == (1, "Orc")
    assert "Lich arrives." in fight.do("next").said and "Lair of Lich" in shown(fight)
    assert fight.do("remove Lich").order == ["Mara", "Orc"]


def test_a_lair_goes_by_the_name_that_the_players_have_for_that_very_owner(fight):
    fight.do("add Lich x2 init=5", "lair #3", "lair #4", "set #4 shown_as=Nun", "next")
    assert {"Lair of Lich", "Lair of Nun"} < set(shown(fight))
    fight.do('set "Lich 2" name=Vash')
    assert "Lair of Vash" in fight.order and never(fight, "Vash", "Lich 2")
    assert never(fight.do("remove Vash"), "Vash", "Lich 2")


@pytest.mark.parametrize("title", ["The Lich's tomb", "The lair of Vash"])
@pytest.mark.parametrize("ending", ["next", "remove Vash"])
def test_a_disguise_covers_every_name_that_it_has_had(fight, title, ending):
    fight.do("add Lich shown_as=Beggar", f"title {title}", "next", "set Lich name=Vash", ending)
    assert never(fight, "Lich", "Vash") and "Beggar" in everything_they_read(fight)


@pytest.mark.parametrize(
    ("foe", "title"),
    [("Night Hag", "The hag's hut"), ("Wolf", "Wolves!"), ("Harpy", "Among harpies")],
)
@pytest.mark.parametrize("ending", ["next", "remove #3"])
def test_a_title_does_not_name_a_foe_whom_they_never_saw(fight, foe, title, ending):
    fight.do(f'add "{foe}" hidden=yes', f"title {title}", ending)
    assert view(fight).title == "A fight"


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["add Mage", "add Mage shown_as=Nun"], ["Mage", "Nun"]),
        (["add Mage x2", "set m1 shown_as=Nun"], ["Mage", "Nun"]),
        (["add Mage x2", "hide m2"], ["Mage"]),
        (["add Mage", "add Mage x2 shown_as=Nun"], ["Mage", "Nun 1", "Nun 2"]),
        (["add Mage x2 shown_as=Nun", "hide m1"], ["Nun"]),
        (["add Mage x2 shown_as=Nun", "next", "remove m1"], ["Nun 2"]),
        (["add Guard x2", "add Mage shown_as=Guard"], ["Guard 1", "Guard 2", "Guard 3"]),
        (["add Mage x2", "next", "remove m1"], ["Mage 2"]),
    ],
)
def test_no_number_tells_of_a_copy_that_is_a_secret(fight, lines, names):
    assert sorted(set(shown(fight.do(*lines, "next"))) - {"Mara", "Orc"}) == names


def test_a_disguise_does_not_show_in_the_name_of_another_casters_spell(fight):
    fight.do("add Mage shown_as=Nun", "next", 'cast Mara with="mage hand"')
    assert view(fight).story[-1].startswith("Mara casts Mage Hand.")


@pytest.mark.parametrize("name", ["St. Elmo fever", "Elmo! Elmo?", "elmo_fever", "(Elmo)"])
def test_a_secret_may_have_any_name(fight, name):
    fight.do(f'condition Orc "{name}" 2 hurts=1 secret=yes held_by=Mara', *["next"] * 5)
    assert "elmo" in "".join(entry.text for entry in fight.session.log).casefold()
    assert never(fight, "Elmo")


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_hidden_foe_that_leads_the_round_looks_like_no_foe_at_all(environment, rounds):
    plain = Fight.new(environment, "5e", MARA, "add Orc init=3", "start")
    lines = (MARA, "add Orc init=3", "add Spy init=30 hidden=yes", "start")
    spied = Fight.new(environment, "5e", *lines)
    plain.do(*["next"] * 2 * (rounds - 1))
    assert spied.do(*["next"] * 3 * (rounds - 1)).turn == (rounds, "Spy")
    assert everything_they_read(spied) == everything_they_read(plain)
    assert everything_they_read(spied.do("next")) == everything_they_read(plain)


@pytest.mark.parametrize("when", [0, 1])
def test_a_spell_that_also_catches_a_hidden_foe_is_told_of_the_others(fight, when):
    lines = ["cast Mara Orc,Spy with=fireball dc=30 rolls=8"]
    lines.insert(when, "hide Spy")
    fight.do("add Spy", *lines)
    assert view(fight).story[-1].startswith("Mara casts Fireball. Orc fails the Dex save.")
    assert never(fight, "Spy")


def test_a_list_passes_over_the_hidden(fight):
    fight.do("add Spy hidden=yes", "damage Spy,Orc 1 by=Mara")
    assert view(fight).story[-1] == "Mara harms Orc. Orc takes damage."


@pytest.mark.parametrize(
    "line",
    [
        *(f"add Spy {slip}" for slip in ("hiden=yes", "hidde=y", "hide=yes", "secret=yes")),
        *(f"set Orc {slip}=Monk" for slip in ("shown", "show_as", "shownas", "disguise")),
        *(f"condition Orc cursed {slip}" for slip in ("secret", "3 secret", "secrt", "secrt=yes")),
    ],
)
def test_a_slip_that_would_tell_the_players_is_refused(fight, line):
    with pytest.raises(Refused, match=r"hidden=|shown_as=|secret"):
        fight.do(line)


def test_fields_and_conditions_that_are_only_somewhat_like_those_are_taken(fight):
    fight.do("set Orc hide=3 secret=owes-money show=2", 'condition Orc "dark secret"')
    assert (fight["Orc"].sheet["hide"], fight.conditions("Orc")) == (3, ["dark secret"])


def test_a_slip_in_the_library_is_pointed_out_before_the_foe_shows(environment, fight):
    write(environment.home / "library" / "mine.toml", '[[creature]]\nname = "Eel"\nhiden = true')
    assert "did you mean hidden?" in fight.do("add Eel").said and never(fight, "Eel")


def test_a_fight_that_has_not_begun_shows_no_foes_and_no_title(environment):
    lines = ("add Lich", "lair Lich", "damage Lich 5", "add Imp", "remove Imp", "marker Tide 3")
    fight = Fight.new(environment, "5e", MARA, "title Ambush", *lines)
    assert shown(fight) == ["Mara"] and never(fight, "Lich", "Imp", "Tide", "Ambush")
    assert len(shown(fight.do("start"))) == 4 and view(fight).title == "Ambush"
    assert never(fight, "Imp") and "XP" in view(fight.do("damage Lich 999", "end")).story[-1]


@pytest.mark.parametrize(
    ("line", "is_met"),
    [
        *((line, True) for line in ("next", "attack Spy Mara", "attack Mara Spy", "damage Spy 1")),
        *((line, False) for line in ("damage Orc 1", "set Spy hp=3", "place Spy 5,5", "end")),
        *((line, False) for line in ("condition Spy prone", "lair Spy", "remove Spy")),
    ],
)
def test_a_foe_added_in_play_shows_once_it_acts_is_acted_on_or_the_turn_passes(fight, line, is_met):
    assert never(fight.do("add Spy init=1"), "Spy")
    assert never(fight.do(line), "Spy") is not is_met
    assert never(fight.do("undo").resume(), "Spy")


def test_the_gm_can_show_a_newcomer_at_once_and_an_ally_shows_by_itself(fight):
    assert "Wolf" in shown(fight.do("add Wolf side=party"))
    assert "Spy" in shown(fight.do("add Spy", "hide Spy", "hide Spy"))
    assert "Imp" in shown(fight.do("add Imp", "wave 3", "wave 0"))


@pytest.mark.parametrize(
    ("line", "covered", "uncovered"),
    [
        (
            "attack Night Mara weapon=claws rolls=2",
            "attacks Mara. Miss.",
            "(Claws (Hag Form Only))",
        ),
        ('act Night with="nightmare haunting"', "uses something.", "uses Nightmare Haunting"),
        ("cast Night Mara with=sleep", "casts a spell.", "casts Sleep"),
    ],
)
def test_a_disguise_covers_the_names_of_actions_for_as_long_as_it_lasts(
    fight, line, covered, uncovered
):
    fight.do('add "Night Hag"', line, "set Night shown_as=Granny")
    assert view(fight).story[-1].startswith(f"Granny {covered}")
    assert uncovered in view(fight.do("set Night shown_as=")).story[-1]


def test_the_players_are_not_told_of_damage_that_did_nothing(fight):
    fight.do("add Zombie", "damage Zombie 9 poison")
    assert view(fight).story[-1] == "Zombie takes no poison damage."


@pytest.mark.parametrize("secret", ["hide g1", "wave 9 g1"])
@pytest.mark.parametrize("is_in_play", [False, True])
def test_no_gap_in_the_numbers_tells_of_a_copy_that_nobody_has_met(environment, secret, is_in_play):
    lines = ["add Goblin x3 init=9", secret]
    fight = Fight.new(environment, "5e", MARA, *(["start", *lines] if is_in_play else lines))
    assert shown(fight.do("next", "next", "next").resume()) == ["Mara", "Goblin A", "Goblin B"]
    assert never(fight.do("damage g2 1"), "Goblin 2", "Goblin 3")
    assert shown(fight.do("hide g1")) == ["Mara", "Goblin 1", "Goblin 2", "Goblin 3"]


def test_the_others_keep_their_numbers_when_one_that_they_have_met_hides(environment):
    fight = Fight.new(environment, "5e", MARA, "add Goblin x3 init=9", "start", "hide g1", "next")
    assert shown(fight) == ["Mara", "Goblin 2", "Goblin 3"]


@pytest.mark.parametrize("is_disguised", [True, False])
def test_a_disguise_covers_a_condition_that_is_named_after_its_own_spell(fight, is_disguised):
    fight.do("add Mage init=1", *(["set Mage shown_as=Hermit"] if is_disguised else []))
    fight.do("attack Mara Mage bonus=0 damage=1 react=shield rolls=13")
    assert fight["Mage"].has("shielded")
    assert never(fight, "shield") is is_disguised
    fight.do("next", "next")
    assert not fight["Mage"].has("shielded")
    assert never(fight, "shield") is is_disguised
