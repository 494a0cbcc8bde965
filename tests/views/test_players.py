import re
from pathlib import Path

import pytest

from tests.support import Fight, showing
from tracker.session.following import Follower
from tracker.tui.watch import Watch
from tracker.views import EXPORT_FORMATS
from tracker.views.exports import export
from tracker.views.for_players import players


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        'add Ann side=party hp=20 ac=10 init=20 attacks="sword +4 1d8"',
        'add Assassin hidden=yes hp=31 init=15 attacks="knife +7 1d4"',
        "add Orc hp=77 ac=19 init=10 notes=secret",
        "start",
    )


def view(fight):
    return players.view(fight.encounter, fight.session.game, fight.session.log)


def test_foes_figures_and_the_gms_notes_are_left_out(fight):
    fight.do(
        "attack Ann Orc rolls=17,6", "damage Orc 37", "note secret", "roll 1d6", "set Orc ac=18"
    )
    assert [(row.name, row.health) for row in view(fight).combatants] == [
        ("Ann", "20/20"),
        ("Orc", "battered"),
    ]
    assert view(fight).story[-2:] == (
        "Ann attacks Orc (sword). Hit. Orc takes damage.",
        "Orc takes damage.",
    )


def test_a_hidden_turn_looks_like_no_change_at_all(fight):
    before = view(fight)
    assert view(fight.do("next", "attack Assassin Ann rolls=2")) == before
    assert [(row.acting, row.next) for row in before.combatants] == [(True, False), (False, True)]


def test_hiding_someone_takes_them_out_of_earlier_lines_even_once_removed(fight):
    assert "Orc" in str(view(fight))
    assert "Orc" not in str(view(fight.do("hide Orc", "remove Orc")))


async def test_watch_follows_the_save_and_rides_out_a_bad_one(fight):
    async with showing(Watch(fight.environment, fight.path, ""), (80, 24)) as screen:
        fight.do("condition Orc prone 2", "next", "next")
        await screen.pilot.pause(0.4)
        assert "▶ now  Orc" in screen.text and "prone (2)" in screen.text
        shown = screen.text
        fight.path.write_text("broken")
        await screen.type("nd7<enter>")
        await screen.pilot.pause(0.2)
        assert (screen.text, fight.path.read_text()) == (shown, "broken")


def test_watch_goes_on_to_the_next_fight_but_opens_an_old_one_as_it_is(fight):
    first = fight.path
    watching = Follower(fight.environment, first)
    fight.do("end", "again Dawn", "start")
    assert watching.read_again() and watching.view.title == "Dawn"
    assert Follower(fight.environment, first).view.title == "A fight"


def test_watch_goes_on_though_it_looks_while_each_file_is_half_written(fight, monkeypatch):
    watching, open_file = Follower(fight.environment, fight.path), Path.open

    def open_and_look(path, mode="r", *more, **by_name):
        file = open_file(path, mode, *more, **by_name)
        if "w" in mode:
            watching.read_again()
        return file

    monkeypatch.setattr(Path, "open", open_and_look)
    fight.do("end", "again Dawn", "start")
    watching.read_again()
    assert watching.view.title == "Dawn"


def everything_they_read(fight):
    exports = (export.export(fight.encounter, fight.session.log, x, True) for x in EXPORT_FORMATS)
    return " ".join([str(view(fight)), *exports])


def test_another_name_counts_in_earlier_lines_and_after_it_has_left(fight):
    fight.do("title The Orc of the fen", "marker Den of Orc 3", "attack Ann Orc rolls=17,6")
    fight.do('set Orc shown_as="Old beggar"', "add Imp x2 shown_as=Cat", "next")
    assert "Ann attacks Old beggar" in everything_they_read(fight)
    assert {"Cat 1", "Cat 2"} < {row.name for row in view(fight).combatants}
    assert "Orc" not in everything_they_read(fight)
    assert "Orc" not in " ".join(view(fight.do("remove Orc")).story)
    assert "Orc" not in everything_they_read(fight)
    assert "Ann attacks Orc" in everything_they_read(fight.do("undo", "set Orc shown_as="))
    assert "shown by its own name" in fight.last.text


def test_a_title_and_a_marker_keep_a_disguise_in_any_letter_case(fight):
    fight.do("title Among ORCS, in the orchard", 'marker "The orc\'s drums" 3')
    fight.do("set Orc shown_as=Monk", "next", "remove The")
    assert view(fight).title == "A fight"
    assert view(fight.do("title In the orchard")).title == "In the orchard"
    assert "The Monk's drums has a turn." in view(fight).story


def test_a_title_is_held_back_while_it_names_a_hidden_foe(fight):
    fight.do("title The assassins' den")
    assert "assassin" not in everything_they_read(fight).casefold()
    assert view(fight.do("add Assassin", "next")).title == "The assassins' den"


@pytest.mark.parametrize("ending", ["clear Orc cursed", "remove Orc", "next", "note nothing"])
def test_a_secret_condition_is_in_no_line_before_or_after(fight, ending):
    fight.do("condition Orc cursed 1 hurts=2", "next", "next")
    assert "Cursed:" in everything_they_read(fight)
    fight.do("condition Orc cursed secret=yes", ending)
    assert "cursed" not in everything_they_read(fight).casefold()
    assert "Ann is cursed." in view(fight.do("condition Ann cursed")).story


def test_a_secret_can_be_told_and_keeps_its_timer(fight):
    fight.do("condition Orc,Ann hexed 3 secret=yes", "condition Orc hexed secret=no")
    assert [row.tags for row in view(fight).combatants] == ["", "hexed (3)"]
    assert "Ann is hexed" not in everything_they_read(fight)


async def test_watch_has_a_map_without_the_hidden_and_under_the_names_they_know(environment):
    fight = Fight.new(environment, "generic", "add Mara side=party", "add Assassin", "add Lich")
    fight.do("place Mara 0 0", "place Assassin 10 5", "place Lich 20 0")
    fight.do("hide Assassin", 'set Lich shown_as="Old beggar"', "start")
    async with showing(Watch(fight.environment, fight.path, ""), (80, 24)) as screen:
        below_the_list = screen.text.partition("What has happened")[2].splitlines()
    the_map = " ".join(row[48:] for row in below_the_list)
    assert set(re.findall(r"[A-Z][a-z]+", the_map)) == {"Ma", "Mara", "Ob", "Old"}
