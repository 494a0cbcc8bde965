import csv
import io
import json
import os
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from markdown_it import MarkdownIt

from tests.commands.random_play import random_line
from tests.support import Fight, ready_made
from tracker import games
from tracker.errors import Refused
from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.model.wording import Sentence
from tracker.storage.saves.saved_log import SavedLog
from tracker.views import EXPORT_FORMATS
from tracker.views.exports import export

HOSTILE = (
    *("=1+1", "+A1", "-2", "@SUM(A1)", " =cmd|x", "\t=1", "＝1", 'a","=1'),
    *("# big", "*a* _b_ ~~c~~ `d`", "[x](y) ![x](y)", "<b>x</b> &amp;", "1. one", "> q", "- x"),
    *("a | b", "---", "a\n# b", "\\*", "\x1b[2J\x9b0m\u202e"),
)


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        *("add Mara side=party hp=20 init=9", 'add "Dr. Vex" hp=30 ac=12 init=5'),
        *("add Lurker hidden=yes hp=8 init=1", "start"),
        "attack Mara Dr bonus=2 damage=d6 rolls=15,4",
        *("next", "note A secret", "damage Lurker 2", "damage Mara 9", "undo", "next", "next"),
    )


def written(fight, form, players=False):
    return export.export(fight.encounter, fight.session.log, form, players)


def test_markdown_is_a_story_round_by_round(fight):
    assert written(fight, "md").split("\n\n") == [
        "# A fight",
        "Mara, against Dr. Vex and Lurker.",
        "## Round 1",
        "- Mara hits Dr. Vex for 4 damage.\n- A secret\n- Lurker takes 2 damage.",
        "## Round 2",
        "Nothing of note happens.\n",
    ]


def test_csv_and_json_hold_the_stack_and_the_rolls(fight):
    row = list(csv.DictReader(io.StringIO(written(fight, "csv"))))[4]
    assert (row["kind"], row["at"], row["chance"]) == ("generic.attack", "Dr. Vex", "0.55")
    assert row["rolls"] == "attack 17 (typed); damage 4 (typed)"
    entry = json.loads(written(fight, "json"))["log"][4]
    assert (entry["stack"][0]["value"], entry["outcome"]["damage"]) == (12, 4)


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_players_get_nothing_that_is_hidden(fight, form):
    text = written(fight, form, players=True)
    assert ("Mara hits Dr. Vex." if form == "md" else "Mara attacks Dr. Vex. Hit.") in text
    assert not [
        word
        for word in ("Lurker", "secret", "26/30", "against 1", "4 damage", "takes 9")
        if word in text
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(text):
    entries = SavedLog()
    entries.append(
        Entry(
            round=1,
            time=text,
            kind="note",
            sentences=(Sentence.for_the_gm(text),),
            actor_name=text,
            target_names=(text,),
        )
    )
    md, table, data = (
        export.export(Encounter(text, "generic"), entries, form, False) for form in EXPORT_FORMATS
    )
    assert all(c.isprintable() or c == "\n" for c in md + table + data)
    assert json.loads(data)["log"][0]["text"] == text
    _, row = csv.reader(io.StringIO(table))
    assert not [cell for cell in row if cell.strip().startswith(tuple("=+-@＝"))]
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(md)
    assert [token.tag for token in tokens if token.nesting >= 0 and token.tag] == [
        *("h1", "h2", "ul", "li", *("p" for _ in text.split("\n")))
    ]
    assert {child.type for token in tokens for child in token.children or ()} == {"text"}


def test_export_at_the_prompt_never_overwrites(fight, tmp_path):
    path = tmp_path / "notes" / "log.csv"
    fight.do(f'export "{path}" players=yes')
    assert path.read_text("utf-8") == "\ufeff" + written(fight, "csv", players=True)
    with pytest.raises(Refused, match="exists already"):
        fight.do(f'export "{path}"')


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(int(os.environ.get("TRACKER_FUZZ", 1))))
@pytest.mark.parametrize("rules", games.names())
def test_skimming_the_log_tells_the_same_as_reading_all_of_it(
    environment, monkeypatch, rules, seed
):
    session, random = ready_made(environment, rules), Random(f"{rules}{seed}")
    wave = ["add Late x2", "wave 2 Late1,Late2", "add Spy", "set Spy side=party", "remove Spy"]
    odd = ['add "Zoë ""wording="" \\"', 'condition Zoë "wording=" 2', "damage Zoë 1"]
    for line in (*wave, *odd, *(random_line(random, session) for _ in range(60))):
        with suppress(Refused):
            session.run_line(line)

    def exports():
        ways = product(EXPORT_FORMATS, (False, True))
        return [export.export(session.encounter, session.log, *way) for way in ways]

    skimmed = exports()
    monkeypatch.setattr(SavedLog, "skimmed", lambda log, _: (x for x in log if x.happened))
    assert skimmed == exports()
