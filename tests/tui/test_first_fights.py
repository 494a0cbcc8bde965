"""Each first fight of the manual, with the keys and the words read from its own page.

A step is a numbered list item. Its keys are the backticked spans before the first " — ", and
whatever stands in bold after that dash must then be on the screen.
"""

import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import Fight, on_screen
from tracker.session.session import Session

DOCS = Path(__file__).parents[2] / "docs"
GAMES = ("age-of-magic", "d6", "rhand", "irongaard", "utaemia")
PAGES = ["first-fight.md", *(f"games/{game}.md" for game in GAMES)]
NAMED_KEYS = {
    "Enter": "<enter>",
    "Tab": "<tab>",
    "Esc": "<escape>",
    "Space": "<space>",
    "Backspace": "<backspace>",
    "Delete": "<delete>",
}


class Step(NamedTuple):
    """One list item, with its keys as `Screen.type` takes them."""

    number: int
    keys: str
    quoted: list[str]


def first_fight(page):
    """From that heading to the next one of its rank."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(r"^(#+) A first fight\n(.*?)(?=^\1 |\Z)", text, re.M | re.S)[2]


def steps_of(text):
    """An item may go on over indented lines."""
    steps = []
    for number, item in re.findall(r"^(\d+)\. (.*(?:\n +\S.*)*)", text, re.M):
        pressed, _, told = re.sub(r"\n +", " ", item).partition(" — ")
        keys = "".join(NAMED_KEYS.get(span, span) for span in re.findall(r"`(.+?)`", pressed))
        steps.append(Step(int(number), keys, re.findall(r"\*\*(.+?)\*\*", told)))
    return steps


def test_a_step_is_its_keys_and_its_bold_words():
    text = "1. `a` `Ana hp=9`\n   `Enter` — **Ana\n   joins** — `u` undoes **it**.\nNot **this**."
    assert steps_of(text) == [Step(1, "aAna hp=9<enter>", ["Ana joins", "it"])]


# No step may depend on what the tracker rolls.
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("page", PAGES)
async def test_the_screen_shows_what_the_page_says(environment, page, seed):
    text = first_fight(page)
    name, rules = re.search(r"tracker new (\S+) --rules ([\w-]+)", text).groups()
    steps = steps_of(text)
    assert [step.number for step in steps] == list(range(1, len(steps) + 1))
    environment.random.seed(seed)
    fight = Fight(environment, Session.new(environment, name, rules))
    first_save = fight.path  # A page may go on to the party's next fight.
    async with on_screen(fight) as screen:
        for step in steps:
            assert step.keys and step.quoted, f"step {step.number} needs keys and bold words"
            await screen.type(step.keys)
            shown = screen.text
            missing = [words for words in step.quoted if words not in re.sub(" +", " ", shown)]
            assert not missing and "✗" not in shown, f"step {step.number}: {missing}\n{shown}"
    fight.session.close()
    with closing(Session.open(environment, first_save)) as saved:
        foes = [who for who in saved.encounter.combatants if not who.in_party]
        assert saved.encounter.over
        assert foes and not any(map(saved.game.score.fights_on, foes))
