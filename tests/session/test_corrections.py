"""Amending and erasing past entries, by prompt lines."""

import json
import shutil

import pytest

from tests.storage.samples import FORMAT_1, write
from tests.support import Fight
from tracker.errors import Refused
from tracker.model.request import Amendment, Pace
from tracker.session.session import Session
from tracker.views.exports import export
from tracker.views.for_players import players


@pytest.fixture
def fight(environment):
    """Entries 1 to 3."""
    return Fight.new(
        environment,
        "generic",
        'add Mara side=party hp=24 ac=16 init=18 attacks="Sword +5 1d8+3"',
        "add Orc hp=20 ac=13 init=9",
        "start",
    )


def hp(fight, *names):
    return [fight[name].sheet["hp"] for name in names]


def everything(fight):
    return fight.encounter, list(fight.session.log)


def refuses(fight, line, why):
    before = everything(fight)
    with pytest.raises(Refused, match=why):
        fight.do(line)
    assert everything(fight.resume()) == before


def test_later_entries_keep_their_dice_and_their_effects_follow(fight):
    fight.do("temp Orc 6", "attack Mara Orc", "next", "damage Mara 2d6", "next")
    dice = [entry.rolls for entry in fight.session.log]
    mara = hp(fight, "Mara")
    fight.do("amend 2 add Orc hp=50 ac=13 init=9", "erase 4")
    assert [entry.rolls for entry in fight.session.log][:-2] == dice
    dealt = sum(roll.total for roll in fight.session.log[4].rolls[1:])
    assert hp(fight, "Mara", "Orc") == [*mara, 50 - dealt] and fight.turn == (2, "Mara")


def test_a_correction_is_one_entry_and_one_undo_also_after_a_restart(fight):
    fight.do("damage Orc 5", "damage Orc 3", "condition Orc prone")
    encounter, log = everything(fight)
    fight.resume().do("amend 4 damage Mara 5")
    corrected = fight.encounter, list(fight.session.log)
    assert hp(fight, "Mara", "Orc") == [19, 17] and len(fight.session.log) == len(log) + 1
    fight.resume().do("undo")
    assert (fight.encounter, list(fight.session.log)[:-1]) == (encounter, log)
    assert everything(fight.resume().do("redo").resume()) == corrected


def test_undo_goes_on_through_a_corrected_past(fight):
    fight.do("damage Orc 5", "damage Orc 3", "erase 4", "amend 5 damage Orc 4", "damage Orc 1")
    assert [hp(fight.do("undo"), "Orc") for _ in range(5)] == [[16], [17], [12], [15], [20]]
    assert [hp(fight.do("redo"), "Orc") for _ in range(5)] == [[15], [12], [17], [16], [15]]


def test_the_log_shows_what_was_corrected(fight, tracker):
    fight.do("damage Orc 5", "damage Orc 3", "amend 4 damage Orc 9")
    assert "Corrected entry 4. It was: Orc takes 5" in fight.said
    assert "Entry 5 is now:" in fight.said and "Orc: HP 12 → 8" in fight.said
    fight.do("erase 5")
    log = json.loads(tracker("show", fight.path, "--json")[1])["log"]
    assert [entry["id"] for entry in log] == [1, 2, 3, 4, 5, 6, 7]
    assert (log[3]["corrected_by"], log[5]["corrects"], log[4]["erased"]) == (6, 4, True)


def test_the_players_read_only_the_corrected_story(fight):
    fight.do("condition Orc prone", "condition Orc blinded", "erase 4")
    fight.do("amend 5 condition Orc stunned")
    session = fight.session
    for told in (
        str(players.view(fight.encounter, session.game, session.log)),
        export.export(fight.encounter, session.log, "json", players=True),
    ):
        assert "stunned" in told
        assert not [word for word in ("prone", "blinded", "orrected", "rased") if word in told]


def test_an_erased_entry_is_brought_back_by_amending_it(fight):
    fight.do("damage Orc 5", "erase 4")
    refuses(fight, "erase 4", "erased already")
    assert hp(fight.do("amend 4 damage Orc 2"), "Orc") == [18]


def test_names_are_read_as_they_stood_at_the_entry(fight):
    fight.do("damage Orc 5", "set Orc name=Grish", "add Imp hp=3")
    refuses(fight, "amend 4 damage Imp 5", "as things stood at entry 4")
    assert hp(fight.do("amend 4 damage Orc 7"), "Grish") == [13]


def test_later_entries_keep_their_combatants_when_fewer_or_more_had_joined(fight):
    fight.do("add Rat x2 hp=5 init=1", "add Imp hp=9 init=2", "damage Imp 4")
    assert hp(fight.do("amend 4 add Rat x4 hp=5 init=1"), "Imp", "Rat 3") == [5, 5]
    assert hp(fight.do("erase 4"), "Imp") == [5] and fight.order == ["Mara", "Orc", "Imp"]


def test_a_roll_that_nobody_made_is_never_guessed(fight):
    fight.do("set Orc ac=18", "attack Mara Orc rolls=10").counted()
    refuses(fight, "erase 4", r"entry 5 .* a roll that nobody made: damage, d8")
    refuses(fight, "erase 4 later=9", "cannot show 9")
    refuses(fight, "erase 4 later=4,4", "no later entry needs the rolls 4")
    assert hp(fight.do("erase 4 later=4"), "Orc") == [13]
    assert 9 <= hp(fight.do("undo", "erase 4 later=roll"), "Orc")[0] <= 16


def test_a_hit_that_becomes_a_miss_deals_nothing(fight):
    fight.do("note nothing yet", "attack Mara Orc rolls=10,4", "amend 4 set Orc ac=18")
    assert hp(fight, "Orc") == [20] and fight.session.log[4].outcome["hit"] is False


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("erase 2", r"entry 4 \(Orc takes 5.* could no longer stand"),
        ("erase 99", "no entry 99"),
        ("erase 0", "0"),
        ("erase 5", "entry 5 was undone"),
        ("erase 6", "entry 6 is a correction: correct entry 4 again"),
        ("amend 4", "amend needs"),
        ("amend 4 undo", "undo cannot take the place"),
        ("amend 4 erase 3", "erase cannot take the place"),
        ("amend 4 damage Nobody 3", "Nobody"),
        ("amend 4 keep Mara", "may write to the library"),
    ],
)
def test_what_cannot_be_corrected_says_why_and_changes_nothing(fight, line, why):
    refuses(fight.do("damage Orc 6", "note a", "undo", "amend 4 damage Orc 5"), line, why)


def test_the_library_is_not_written_again(fight, environment):
    fight.do("damage Orc 5", "keep Mara", "damage Orc 1")
    (file,) = environment.home.glob("library/*/*.toml")
    file.write_text(edited := file.read_text() + "# mine\n")
    refuses(fight, "erase 5", "wrote to the library")
    assert hp(fight.do("erase 4"), "Orc") == [19] and file.read_text() == edited


def test_an_edit_by_hand_is_not_lost(fight):
    fight.do("damage Orc 5").session.close()
    fight.path.write_text(fight.path.read_text("utf-8").replace("hp = 15", "hp = 11", 1), "utf-8")
    assert hp(fight.resume(), "Orc") == [11]
    refuses(fight, "erase 4", "edited by hand")


@pytest.fixture
def older(environment):
    """A save of release 1.0."""
    shutil.copytree(FORMAT_1 / "home", environment.home)
    shutil.copytree(FORMAT_1 / "saves", environment.saves)
    return lambda name: Fight(
        environment, Session.open(environment, environment.saves / f"{name}.toml")
    )


@pytest.mark.parametrize("name", sorted(path.stem for path in FORMAT_1.glob("saves/*.toml")))
def test_each_entry_of_the_release_is_erased_or_refused_with_a_reason(older, name):
    fight, erased = older(name), 0
    before = fight.encounter
    for entry in [entry for entry in fight.session.log if entry.happened]:
        try:
            fight.do(f"erase {entry.id}")
        except Refused as why:
            assert str(why).startswith("entry ")
        else:
            erased += 1
            fight.resume().do("undo")
        assert fight.encounter == before
    assert erased


def test_the_refusal_names_who_would_be_missing(fight):
    refuses(fight.do("damage foes 1"), "erase 2", "Orc would not be in the fight")


def test_an_entry_without_a_line_can_be_replaced_but_not_played_again(older):
    fight = older("generic")
    attack = next(e for e in fight.session.log if e.happened and e.kind == "generic.attack")
    refuses(fight, f"erase {attack.id}", "it kept no line to play again")
    fight.do(*["undo"] * sum(e.happened and e.id > attack.id for e in fight.session.log))
    fight.do(f"amend {attack.id} attack #{attack.actor} #{attack.targets[0]} rolls=1")
    assert fight.session.log[attack.id - 1].outcome["hit"] is False


@pytest.fixture
def older_order(environment):
    """Entry 4 types the initiative, 5 starts the fight, and 6 is `next`."""
    path = write(environment.saves / "order.toml", (FORMAT_1 / "order.toml").read_bytes())
    return Fight(environment, Session.open(environment, path))


def test_the_turns_of_the_release_follow_a_corrected_initiative(older_order):
    assert older_order.do("amend 4 initiative 1 20 12").turn == (1, "Orc")


def test_nobody_in_a_save_of_the_release_is_left_without_initiative(older_order):
    refuses(older_order, "erase 4", "a roll that nobody made")
    refuses(older_order, "amend 3 add Orc x2 hp=9", "it kept no line")


@pytest.mark.parametrize("meanwhile", [["damage Rat 2"], ["undo"], ["note hm", "undo"]])
def test_a_correction_is_refused_once_the_fight_has_moved_on(environment, meanwhile):
    fight = Fight.new(environment, "generic", "add Rat hp=20", "damage Rat 5", "damage Rat 1")
    correction = fight.session.correction(Amendment(2, None), Pace.STEP_BY_STEP)
    plan = correction.plan()
    before = fight.do(*meanwhile).encounter, list(fight.session.log)
    with pytest.raises(Refused, match="the fight has changed"):
        fight.session.commit_correction(correction, plan)
    assert (fight.encounter, list(fight.session.log)) == before
