from zlib import crc32

import pytest

from tests.support import Fight
from tracker.errors import Refused
from tracker.storage.saves import entry_layout


@pytest.fixture
def fight(environment):
    return Fight.new(environment, "generic", "add Orc x3 hp=20 ac=12")


def points(fight):
    return [who.sheet["hp"] for who in fight.encounter.combatants]


def test_temporary_points_go_first_and_only_a_higher_figure_replaces_them(fight):
    fight.do("temp o1 5", "temp o1 3", "damage o1 7")
    assert (fight["o1"].sheet["temp_hp"], points(fight)) == (0, [18, 20, 20])


def test_points_stay_within_bounds_while_the_log_gives_the_full_amount(fight):
    assert fight.do("damage o1 50").said == "Orc 1 takes 50 damage and is down (0/20)."
    assert points(fight.do("heal o1 99")) == [20, 20, 20]


def test_many_at_once_with_a_half_share_is_one_undo(fight):
    assert points(fight.do("damage foes 2d6 + 3 half=o2 rolls=4")) == [13, 17, 13]
    assert points(fight.do("undo")) == [20, 20, 20]


def test_damage_is_tallied_where_there_are_no_hit_points(fight):
    assert fight.do("add Wisp", "damage Wisp 4", "damage Wisp 3")["Wisp"].sheet == {
        "damage_taken": 7
    }


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage o1 -3", "0 or more"),
        ("damage o1 2.5", "whole number"),
        ("damage o1 lots", "not a number or dice"),
        ("damage o1 7 8", "unknown combatant '7'"),
        ("damage o1 7 head", "unknown kind of damage"),
        ("damage o1 7 hlaf=o2", "did you mean 'half'"),
        ("damgae o1 7", "did you mean 'damage'"),
        ("condition o1 blinded 0", "1 round or more"),
        ("condition o1 2", "name the condition"),
        ("clear o1", "no condition"),
        ('add "Orc', "never closed"),
        ("add Orc x0", "at least 1"),
        ("add Orc x1000", "at most 1,000"),
        ("set o1 hp=many", "hp: 'many' is not a number"),
        ("set o1 ac=1.5", "whole number"),
        ('set o1 name="Orc 2"', "already"),
        ("set o1 conditions=x", "keeps this for itself"),
        ("next please", "takes nothing more"),
        ("redo", "nothing to redo"),
        ("help", "only on the screen"),
    ],
)
def test_a_bad_line_names_its_cause_and_changes_nothing(fight, line, said):
    before = fight.path.read_bytes()
    with pytest.raises(Refused, match=said):
        fight.do(line)
    assert fight.path.read_bytes() == before


def test_every_field_of_a_sheet_can_be_set(fight):
    fight.do(
        'set o1 name=Grish side=party hp=12/30 "Armor Class"=17 mood=foul notes="owes Mara" '
        'attacks="great axe +5 1d12+3; bite, 2, 1d4" attacks.bite.bonus=3 at=5,-10 facing=sw'
    )
    grish = fight.resume()["Grish"]
    assert (grish.side, grish.notes, grish.position, grish.facing) == (
        "party",
        "owes Mara",
        (5, -10),
        5,
    )
    assert grish.sheet == {
        "hp": 12,
        "max_hp": 30,
        "ac": 17,
        "mood": "foul",
        "attacks": [
            {"name": "great axe", "bonus": 5, "damage": "d12+3"},
            {"name": "bite", "bonus": 3, "damage": "d4"},
        ],
    }
    assert fight.do("set Grish attacks= mood= max_hp=8")["Grish"].sheet == {
        "hp": 8,
        "max_hp": 8,
        "ac": 17,
    }


def test_a_field_that_looks_misspelt_is_kept_with_a_query(fight):
    assert "did you mean init_bonus" in fight.do("set o1 init_bonsu=3").said


def test_hit_point_dice_are_rolled_for_each_copy(fight):
    assert points(fight.do("add Rat x2 hp=2d4 rolls=3,8"))[3:] == [3, 8]


def test_redo_follows_the_line_last_undone(fight):
    fight.do("damage o1 1", "undo", "damage o2 2", "damage o3 3", "undo", "undo").resume()
    assert points(fight.do("redo", "redo")) == [20, 18, 17]
    assert [entry.undone for entry in fight.session.log] == [False, True, False, False]
    with pytest.raises(Refused, match="nothing to redo"):
        fight.do("redo")


def test_an_entry_does_not_grow_with_the_encounter(environment):
    sizes = []
    for count in (2, 200):
        fight = Fight.new(
            environment, "generic", "add Imp init=9", f"add Orc x{count} hp=9 init=5", "start"
        )
        sizes.append(
            [len(fight.do(line).last.changes) for line in ("next", "damage o2 1", "later o1")]
        )
    assert sizes[0][1:] == sizes[1][1:] == [1, 2]
    assert sizes[1][0] == 3  # The turn, the end of one's and the start of another's.


@pytest.mark.parametrize(
    ("typed", "record"),
    [
        ("attacks=long sword 1d8", {"name": "long sword", "damage": "d8"}),
        ("attacks=long sword +4", {"name": "long sword", "bonus": 4}),
        ("attacks=bare hands", {"name": "bare hands"}),
        ("attacks.axe=1d8", {"name": "axe", "damage": "d8"}),
    ],
)
def test_a_record_may_skip_columns_and_quotes(fight, typed, record):
    sheet = fight.do(f"set o1 {typed} ac=3")["o1"].sheet
    assert (sheet["attacks"], sheet["ac"]) == ([record], 3)


def test_the_checksum_holds_however_far_back_undo_goes(fight):
    for line in ["note x"] * 100 + ["undo"] * 80 + ["redo"] * 3:
        log = fight.do(line).session.log
        data, checksum = log.sealed()
        assert (data, checksum) == (b"".join(map(entry_layout.to_bytes, log)), crc32(data))


def test_harm_from_a_borrowed_action_stays_out_of_the_library(fight):
    fight.do("set o1 rhand:pd=9 rhand:kv=20", "keep o1 as=Grish")
    assert fight.do("add Grish")["Grish"].sheet.keys() & {"rhand:pd", "rhand:kv"} == {"rhand:kv"}
