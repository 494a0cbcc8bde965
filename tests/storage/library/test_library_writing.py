"""What goes back to the library, and that nothing which the GM wrote there is lost."""

import os
import re
from contextlib import suppress
from random import Random

import pytest
import tomli

from tests.storage.samples import EDITORS, FORMAT_1, write
from tests.support import Fight
from tracker import games
from tracker.errors import Refused
from tracker.session.session import Session

MINE = """\
# The Tuesday table.
rules = "generic"

# Level 9. Owes the guild 40 gold.
[[creature]]
name = "Mara"
side = "party"
"Hit Points" = 61  # With the toughness feat.
ac = 19
attacks = [
  # Her mother's.
  { name = "Sword", bonus = 7, damage = "1d8+4" },
]

[[party]]
name = "Tuesday"
members = ["Mara"]

# Found in the fen.
[[creature]]
name = "Wolf"
hp = "2d6+1"  # Lean.
ac = 13

[[creature]]
name = "Ogre"
hp = 59
"""


@pytest.fixture
def mine(environment):
    return write(environment.home / "library" / "mine.toml", MINE)


def new(environment, *script, rules="generic"):
    return Fight.new(environment, rules, *script)


def files(environment):
    return {path: path.read_bytes() for path in (environment.home / "library").rglob("*.toml")}


def named_copies(said):
    return re.findall(r"kept as (\S+\.toml)", said)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("command", ["end", "again"])
def test_a_demo_or_a_namesake_never_writes_by_itself(environment, mine, command):
    before = files(environment)
    Fight.demo(environment).do("set Mara ac=5", command)
    Fight.demo(environment).do("remove Mara", "add Mara", "set Mara ac=5", command)
    new(environment, "add Pia side=party hp=3", "set Pia name=Mara", command)
    new(environment, "add Ogre", "set Ogre side=party ac=3", command)
    new(environment, "add Wolf side=party", "set Wolf ac=3", command)
    assert files(environment) == before


@pytest.mark.parametrize("command", ["end", "again"])
def test_only_what_changed_in_play_goes_back_into_the_file_as_it_is_now(environment, mine, command):
    fight = new(
        environment, "add Tuesday", "start", "damage Mara 9", "set Mara ac=20 attacks.Sword.bonus=8"
    )
    edit(mine, "= 61", "= 68")
    edit(mine, '"1d8+4" },', '"1d8+5" },\n  { name = "Bow", bonus = 5 },')
    levelled = mine.read_text()
    said = fight.do(command).said
    assert mine.read_text() == levelled.replace("ac = 19", "ac = 20").replace("= 7,", "= 8,")
    assert "AC 19 → 20" in said and list(files(environment)) == [mine]
    (copy,) = named_copies(said)
    assert (environment.home / copy).read_text() == levelled


def test_where_both_changed_the_file_stays_until_keep(environment, mine):
    fight = new(environment, "add Mara", "set Mara max_hp=64")
    edit(mine, "= 61", "= 68")
    assert "68 in the library and 64 here" in fight.do("end").said
    assert "= 68" in mine.read_text()
    assert "HP 68 → 64" in fight.do("keep Mara").said
    assert mine.read_text() == MINE.replace("= 61", "= 64")


def test_two_trackers_each_add_their_own_changes(environment, mine):
    one, other = (
        new(environment, "add Mara", "set Mara ac=20"),
        new(environment, "add Mara", "set Mara gold=5"),
    )
    one.do("end")
    other.do("end")
    sheet = new(environment, "add Mara")["Mara"].sheet
    assert (sheet["ac"], sheet["gold"]) == (20, 5)


def test_what_the_line_gave_stays_in_the_fight_and_the_rest_is_named(environment, mine):
    fight = new(environment, "add Mara hp=8")
    assert "From the library's Mara: AC 19, Attacks Sword (bonus +7, damage d8+4)." in fight.said
    fight.do("set Mara max_hp=9", "end")
    assert mine.read_text() == MINE
    assert "From the library's" not in new(environment, "add Mara init=3").said


@pytest.mark.parametrize("resave", [str.encode, *EDITORS.values()])
def test_undoing_end_puts_the_library_back_also_after_a_restart(environment, mine, resave):
    write(mine, resave(MINE))
    fight = new(environment, "add Mara", "set Mara ac= gold=3", "end")
    ended = mine.read_bytes()
    assert ended != resave(MINE)
    fight.resume().do("undo")
    assert mine.read_bytes() == resave(MINE)
    fight.resume().do("redo")
    assert mine.read_bytes() == ended


def test_undo_leaves_what_was_edited_since(environment, mine):
    fight = new(environment, "add Mara", "set Mara ac=20 save=3", "end")
    edit(mine, "save = 3", "save = 4  # Cloak.")
    assert "Mara's save" in fight.do("undo").said
    assert "ac = 19" in mine.read_text() and "save = 4  # Cloak." in mine.read_text()


def test_keep_leaves_dice_comments_and_rules(environment, mine):
    edit(mine, 'rules = "generic"\n', "")
    before = mine.read_text()
    new(environment, "add Wolf x2", "set w2 ac=14", "keep w2", "keep w1 as=Cub")
    assert mine.read_text() == before.replace("ac = 13", "ac = 14")
    cub = tomli.loads((environment.home / "library" / "generic" / "cub.toml").read_text())
    assert cub["creature"][0]["hp"] == "2d6+1"


def test_replacing_a_namesake_is_named_copied_and_undone(environment, mine):
    fight = new(environment, "add Beast hp=30", "keep Beast as=WOLF")
    assert "replaces Wolf" in fight.said and "HP 2d6+1 → 30" in fight.said
    assert (environment.home / named_copies(fight.said)[0]).read_text() == MINE
    assert new(environment, "add wolf")["Wolf"].sheet == {"hp": 30, "max_hp": 30}
    fight.do("undo")
    assert mine.read_text() == MINE


def test_undoing_keep_takes_a_new_entry_away(environment):
    new(environment, "add Ann side=party", "keep party as=Heroes", "undo")
    assert files(environment) == {}


def test_a_party_holds_its_own_ogre_and_the_stock_stays(environment, mine):
    new(
        environment,
        "add Ogre hp=120",
        "add Ogre",
        "add Goblin x2",
        "set g1 ac=",
        "keep foes as=Den",
    )
    assert mine.read_text() == MINE
    assert new(environment, "add Ogre")["Ogre"].sheet["hp"] == 59
    den = new(environment, "add Den").encounter.combatants
    assert [(c.sheet["hp"], c.sheet.get("ac"), c.side) for c in den] == [
        *((120, None, "foes"), (59, None, "foes"), (7, None, "foes"), (7, 13, "foes"))
    ]


def test_an_edit_from_outside_is_seen_without_reopening(environment, mine):
    fight = new(environment, "add Ogre")
    edit(mine, "59", "60")
    new(environment, "add Newt hp=2", "keep Newt")
    fight.do("add Ogre", "add Newt")
    assert (fight["Ogre 2"].sheet["hp"], fight["Newt"].sheet["hp"]) == (60, 2)


def test_writing_a_file_does_not_make_its_other_entries_count(environment, mine):
    os.utime(mine, (1000, 1000))
    write(mine.with_name("later.toml"), '[[creature]]\nname = "Ogre"\nhp = 1')
    new(environment, "add Mara", "set Mara ac=20", "end")
    assert new(environment, "add Ogre")["Ogre"].sheet["hp"] == 1


def test_a_conflict_copy_is_pointed_out(environment, mine):
    write(mine.with_name("mine (conflicted copy).toml"), MINE)
    fight = new(environment, "add Ogre")
    assert "counts over" in fight.said and "conflict copy" in fight.session.library.mistakes[0]


def test_a_read_only_file_is_left_alone_and_the_fight_still_ends(environment, mine):
    fight = new(environment, "add Mara", "set Mara ac=20")
    mine.chmod(0o444)
    assert "read-only" in fight.do("end").said and fight.encounter.over
    with pytest.raises(Refused, match="read-only"):
        fight.do("keep Mara")
    assert mine.read_text() == MINE


@pytest.mark.parametrize(
    ("written", "line", "after"),
    [
        ('hp = "12/20"', "max_hp=25", 'hp = "12/25"'),
        ("hp = 20\nmax_hp = 20", "max_hp=25", "hp = 25\nmax_hp = 25"),
        ('attacks = "Axe +1 1d6"', "attacks.Axe.bonus=2", 'attacks = "Axe, +2, d6"'),
        (
            '[[creature.attacks]]\nname = "Axe"  # Dull.\nbonus = 1',
            "attacks.Axe.bonus=2",
            '[[creature.attacks]]\nname = "Axe"  # Dull.\nbonus = 2',
        ),
    ],
)
def test_a_field_keeps_the_form_that_it_was_written_in(environment, written, line, after):
    head = '[[creature]]\nname = "Ann"\nside = "party"\n'
    path = write(environment.home / "library" / "ann.toml", f"{head}{written}\n")
    new(environment, "add Ann", f"set Ann {line}", "end")
    assert path.read_text() == f"{head}{after}\n"


def test_a_file_for_every_game_still_serves_them_all(environment):
    write(
        environment.home / "library" / "all.toml", 'creature = [{ name = "Ann", side = "party" }]'
    )
    new(environment, "add Ann", "set Ann armour=1D", "end", rules="d6")
    assert new(environment, "add Ann", rules="d6")["Ann"].sheet == {"armour": "1D"}
    assert "armour" not in new(environment, "add Ann", rules="rhand")["Ann"].sheet


@pytest.mark.parametrize("after", games.names())
@pytest.mark.parametrize("before", games.names())
@pytest.mark.exhaustive
def test_what_is_kept_after_a_switch_of_rules_can_be_added(environment, before, after):
    fight = Fight.demo(environment, before).do("damage all 1")
    if before == "generic":
        fight.do("set party level=high dex=high kv=0 body=lean")
    fight.do(f"rules {after}", "keep all as=Everyone")
    assert len(new(environment, "add Everyone", rules=after).order) == len(fight.order)


def test_a_save_of_release_1_still_takes_progress_back(environment):
    path = write(environment.saves / "ford.toml", (FORMAT_1 / "saves" / "ford.toml").read_bytes())
    kept = (FORMAT_1 / "home" / "library" / "generic" / "mara.toml").read_text()
    mara = write(
        environment.home / "library" / "generic" / "mara.toml", kept.replace("hp = 24", "hp = 31")
    )
    Fight(environment, Session.open(environment, path)).do("end")
    assert mara.read_text() == kept.replace("hp = 24", "hp = 31").replace("ac = 16", "ac = 17")


def _outside_edit(random, path, number):
    """Returns the line that the GM wrote, and the one that it took the place of."""
    lines = path.read_text().split("\n")
    places = [n for n, line in enumerate(lines) if re.match(r"(ac|gold\d*) =", line)]
    if places and random.random() < 0.5:
        place = random.choice(places)
        old, lines[place] = lines[place], f"{lines[place].split()[0]} = {number}  # Edit {number}."
    else:
        place = random.choice([n for n, line in enumerate(lines) if line == "[[creature]]"]) + 1
        old = None
        lines.insert(place, random.choice((f"# Remark {number}.", f"gold{number} = {number}")))
    path.write_text("\n".join(lines))
    return lines[place], old


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8 * int(os.environ.get("TRACKER_FUZZ", 1))))
def test_whatever_the_gm_wrote_is_still_there_or_in_a_copy_that_was_named(environment, mine, seed):
    random, copies = Random(seed), []
    wrote = set(MINE.split("\n"))
    fights = [
        new(environment, "add Tuesday", "add Wolf", "add Ogre hp=120"),
        Fight.demo(environment),
    ]
    fights[0].do("set Mara ac=99")
    copies += named_copies(fights[0].do("keep Mara").said)
    for number in range(100, 160):
        if random.random() < 0.2:
            line, old = _outside_edit(random, mine, number)
            wrote = wrote - {old} | {line}
            continue
        fight = random.choice(fights)
        who = f"#{random.choice(fight.encounter.combatants).id}" if fight.order else "nobody"
        name = random.choice(("Mara", "WOLF", "Ogre", "Tuesday"))
        choices = (
            *(f"set {who} ac={number}", f"set {who} max_hp={number}", f"set {who} attacks="),
            *(f"set {who} name={name}", f"add {name}", f"keep {who}", f"keep {who} as={name}"),
            *(f"keep all as={name}", "end", "end", "again", "undo", "undo", "redo"),
        )
        with suppress(Refused):
            copies += named_copies(fight.do(random.choice(choices)).said)
        texts = [mine.read_text(), *((environment.home / copy).read_text() for copy in copies)]
        assert wrote <= {line for text in texts for line in text.split("\n")}
        assert fight.session.library.items and not fight.session.library.mistakes
