"""The right party reaches the next fight, whole, and the library and the story keep up."""

import os
import shutil
from itertools import count

import pytest

from tests.storage.samples import write
from tests.support import Fight, opened, prepare
from tracker.commands import campaign_export
from tracker.errors import Refused
from tracker.session import shelf
from tracker.session.following import Follower
from tracker.storage.files import disk
from tracker.storage.saves_folder import listing

MARA = "add Mara side=party hp=30"


@pytest.fixture(params=["a minute for each entry", "all in one second"])
def evening(request, environment):
    """Mara has 25 points after the ford, and 15 after the crypt."""
    if "minute" in request.param:
        minutes = count()
        environment.clock = lambda: "2026-01-01T{:02}:{:02}:00".format(*divmod(next(minutes), 60))
    fight = opened(environment, prepare(environment, "ford", MARA, "start", "damage Mara 5"))
    fight.do("again crypt", "start", "damage Mara 10").session.close()
    return environment.saves


def edit(environment, name, *lines):
    fight = opened(environment, environment.saves / f"{name}.toml").do(*lines)
    fight.session.close()
    os.utime(fight.path, (2e9, 2e9))


def arrives_with(environment):
    return opened(environment, prepare(environment, "tower")).do("party")["Mara"].sheet["hp"]


@pytest.mark.parametrize(
    "lines", [["title Old ford"], ["note hm"], ["end"], ["set Mara ac=3"], ["next", "undo"]]
)
def test_tidying_an_old_fight_does_not_make_it_the_latest(environment, evening, lines):
    edit(environment, "ford", *lines)
    assert arrives_with(environment) == 15


@pytest.mark.parametrize("why", ["before-reload", "outside", "damaged-2"])
def test_a_copy_that_was_set_aside_is_never_the_latest(environment, evening, why):
    shutil.copy(evening / "crypt.toml", evening / f"crypt.{why}.toml")
    edit(environment, f"crypt.{why}", "next", "heal Mara 9")
    assert arrives_with(environment) == 15


def test_after_saveas_the_party_and_the_story_come_from_the_new_file(environment, evening):
    edit(environment, "crypt", "saveas vault", "title The vault", "damage Mara 2")
    edit(environment, "crypt", "title Stale", "title Staler", "title Stalest")
    assert arrives_with(environment) == 13
    story = campaign_export.of_folder(environment, evening, "md", players=False).text
    assert [line for line in story.split("\n") if line.startswith("## ")][:3] == [
        "## ford",
        "## The vault",
        "## Who dealt and took what",
    ]
    assert "17 in 3 blows" in story


def test_a_rest_before_a_fight_that_was_never_begun_goes_along(environment, evening):
    edit(environment, "crypt", "again camp", "rest long")
    assert arrives_with(environment) == 30


def test_an_encounter_that_only_fetched_the_party_is_not_the_latest(environment, evening):
    prepare(environment, "mill", "add Ogre hp=50", "party ford", "damage Ogre 5")
    assert arrives_with(environment) == 15


def test_a_damaged_latest_fight_is_said_and_not_passed_over(environment, evening):
    (evening / "crypt.toml").write_text((evening / "crypt.toml").read_text()[:-60])
    with pytest.raises(Refused, match="crypt"):
        arrives_with(environment)


def test_an_ally_takes_a_number_beside_prepared_foes_of_its_name(environment):
    prepare(environment, "crypt", "add Rat x2 hp=9")
    fight = Fight.new(environment, "generic", "add Rat x3 side=party hp=4", "start")
    source = fight.path.stem
    for line in ("again crypt", f"party {source}"):
        rats = {x.name: (x.side, x.sheet["hp"]) for x in fight.do(line).encounter.combatants}
        assert rats == {f"Rat {n}": ("foes", 9) if n < 3 else ("party", 4) for n in range(1, 6)}
    assert sorted(fight.do("start", "again dawn").order) == ["Rat 1", "Rat 2", "Rat 3"]


def test_a_character_who_meets_a_foe_of_her_name_is_still_written_back(environment):
    prepare(environment, "mirror", "add Mara hp=99")
    fight = Fight.new(environment, "generic", MARA, "keep Mara", "start", "again mirror")
    assert (fight["Mara"].side, fight["Mara 2"].side) == ("foes", "party")
    assert fight.do('set "Mara 2" ac=17', "start", "end", "again dawn").order == ["Mara"]
    assert Fight.new(environment, "generic", "add Mara")["Mara"].sheet["ac"] == 17


@pytest.mark.parametrize("prepared", [[], ["add Bat"], [MARA]])
def test_failed_death_saves_go_along(environment, prepared):
    if prepared:
        prepare(environment, "crypt", *prepared, rules="5e")
    fight = Fight.new(environment, "5e", MARA, "damage Mara 30", "damage Mara 1", "damage Mara 1")
    assert "dead" in fight.do("again crypt", "damage Mara 1").conditions("Mara")


def test_the_rounds_of_a_mortal_wound_go_along(environment):
    lines = ("add Rix side=party wound=mortally-wounded", "add Orc", "initiative 9 1", "start")
    fight = Fight.new(environment, "d6", *lines)
    while fight.encounter.round < 2:
        fight.do("next")
    assert fight["Rix"].tallies == fight.do("again dawn")["Rix"].tallies != {}


def test_a_character_who_is_removed_and_added_again_is_herself(environment):
    fight = Fight.new(environment, "generic", MARA, "keep Mara", "add Orc", "remove all")
    assert fight.do("add Mara", "add Orc", "add Mara").order == ["Mara", "Orc 2", "Mara 2"]
    fight.do("set #3 ac=17", "start", "end")
    assert Fight.new(environment, "generic", "add Mara")["Mara"].sheet["ac"] == 17


@pytest.mark.parametrize(
    "lines",
    [["end"], ["keep Mara"], ["keep Mara as=Twin"], ["end", "undo"], ["end", "undo", "redo"]],
)
def test_the_library_is_not_changed_unless_the_save_is(environment, monkeypatch, lines):
    *earlier, last = lines
    fight = Fight.new(
        environment, "generic", MARA, "keep Mara", "set Mara ac=17", "start", *earlier
    )

    def on_disk():
        return {path: path.read_bytes() for path in (environment.home / "library").rglob("*.toml")}

    def full_for_the_save(path, *rest, write=disk.write_whole, **keys):
        if path == fight.path:
            raise OSError(28, "No space left on device")
        write(path, *rest, **keys)

    before = on_disk(), fight.encounter, list(fight.session.log)
    with monkeypatch.context() as patched:
        patched.setattr(disk, "write_whole", full_for_the_save)
        with pytest.raises(Refused, match="cannot be saved"):
            fight.do(last)
    assert (on_disk(), fight.encounter, list(fight.session.log)) == before
    assert fight.do(last).resume().encounter != before[1] or "Twin" in last
    assert on_disk() != before[0]


@pytest.mark.parametrize("file_manager", [shutil.move, shutil.copytree])
def test_a_campaign_whose_folder_is_renamed_or_copied_writes_back(environment, file_manager):
    prepare(environment, "Fen/one", MARA, "keep Mara", "start")
    file_manager(environment.saves / "Fen", environment.saves / "Marsh")
    fight = opened(environment, environment.saves / "Marsh" / "one.toml").do(
        "set Mara ac=17", "end"
    )
    written = [x for x in environment.saves.glob("*/library/*") if "17" in x.read_text()]
    assert written == [environment.saves / "Marsh" / "library" / "mara.toml"]
    assert fight.do("undo") and "17" not in written[0].read_text()


def test_undo_reaches_the_library_of_a_renamed_campaign(environment):
    prepare(environment, "Fen/one", MARA, "keep Mara")
    shutil.move(environment.saves / "Fen", environment.saves / "Marsh")
    opened(environment, environment.saves / "Marsh" / "one.toml").do("undo")
    assert not list((environment.saves / "Marsh" / "library").iterdir())


def test_a_fight_moved_to_another_campaign_leaves_its_mara_alone(environment):
    prepare(environment, "Coast/two", "add Mara side=party hp=55", "keep Mara")
    moved = environment.saves / "Coast" / "one.toml"
    prepare(environment, "Fen/one", MARA, "keep Mara", "start").rename(moved)
    assert "stay out of the library" in opened(environment, moved).do("set Mara ac=17", "end").said
    assert "17" not in (environment.saves / "Coast" / "library" / "mara.toml").read_text()


def test_watch_follows_a_save_that_is_renamed_moved_and_put_back(environment):
    path = prepare(environment, "ford", MARA, "start")
    watching, (save,) = Follower(environment, path), listing.in_folder(environment.saves)
    renamed = shelf.rename(environment, save, "weir")
    assert watching.read_again() and watching.view.title == "weir"
    renamed.take_back()
    moved = shelf.move_to(environment, save, environment.saves / "Fen")
    opened(environment, moved.path).do("next")
    assert watching.read_again() and watching.view[:2] == ("ford", "round 2")


def test_a_file_may_end_in_capitals(environment, tracker):
    write(environment.home / "library" / "lib.TOML", '[[creature]]\nname = "Eel"\nhp = 4')
    write(environment.home / "packs" / "grim.Toml", 'extends = "generic"')
    prepare(environment, "ford", "add Eel", rules="grim").rename(environment.saves / "ford.TOML")
    assert "4/4" in tracker("show", "ford")[1] and "ford" in tracker()[1]


@pytest.mark.parametrize(
    "name",
    ["library/lib.toml.txt", "library/.lib.toml", "packs/old/grim.toml", "settings.toml.txt"],
)
def test_check_says_so_of_a_file_that_the_tracker_passes_over(environment, tracker, name):
    code, _, err = tracker("check", write(environment.home / name, 'theme = "nord"'))
    assert code == 2 and "does not read it" in err


def story_of(fight, players):
    return campaign_export.of_folder(fight.environment, fight.path.parent, "md", players).text


@pytest.mark.parametrize("players", [False, True])
def test_the_story_has_a_wave_arrive_once_and_a_character_in_the_cast_once(environment, players):
    lines = (MARA, "start", "add Ogre", "wave 2", "add Imp", "wave 9", "next")
    story = story_of(Fight.new(environment, "generic", *lines, "remove Mara", MARA), players)
    assert "Mara, against Ogre." in story and "Ogre arrives." in story
    assert "Ogre joins" not in story and "Imp" not in story


def test_the_players_story_counts_no_blow_that_they_were_not_told_of(environment):
    lines = (f"{MARA} init=9", "add Orc init=1", "add Spy hidden=yes init=0", "start")
    fight = Fight.new(environment, "generic", *lines, "damage Orc,Spy 4 by=Mara")
    fight.do("condition Mara cursed secret=yes hurts=3", "next", "next", "next")
    assert "| Mara | 8 in 2 blows | 3 in 1 blow |" in story_of(fight, players=False)
    assert "| Mara | 1 blow | nothing |" in story_of(fight, players=True)


def test_the_librarys_character_has_all_her_hit_dice(environment):
    fight = Fight.new(environment, "5e", f"{MARA} hit_dice=3d10", "keep Mara", "start")
    assert fight.do('spend Mara "hit dice"', "end").last.library == ()
    assert fight.do("again dawn", "keep Mara")["Mara"].counters[0].now == 2
    assert Fight.new(environment, "5e", "add Mara")["Mara"].counters[0].now == 3


def test_watch_follows_a_campaign_whose_folder_is_renamed(environment):
    watching = Follower(environment, prepare(environment, "Fen/ford", MARA, "start"))
    (environment.saves / "Fen").rename(environment.saves / "Marsh")
    opened(environment, environment.saves / "Marsh" / "ford.toml").do("next")
    assert watching.read_again() and watching.view.stage == "round 2"
