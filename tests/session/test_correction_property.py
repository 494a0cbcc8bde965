"""A corrected fight equals one that was right from the start, for random fights in every game."""

import os
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from attrs import evolve

from tests.commands.random_play import random_line
from tests.support import ready_made
from tracker import games
from tracker.dice.cards import DECK
from tracker.errors import Refused
from tracker.storage import changes

pytestmark = pytest.mark.usefixtures("no_odds")
SEEDS = range(int(os.environ.get("TRACKER_FUZZ", 1)))
MISTAKE = 100  # The number of the line that is wrong.
# The log keeps whom and what these stood for, while a fresh line would look that up again.
LEAVES_SOMETHING_UNSAID = ("repeat", "use", "delay", "resume", "initiative", "stack")


class LoadedDice(Random):
    """Within a line, dice of one kind all show the same. So both fights get the same rolls."""

    line = 0

    def randint(self, low, high):
        # Never the highest face, on which some dice are rolled again.
        return Random(f"{self.line} {low} {high}").randint(low, max(low, high - 1))

    def choice(self, cards):
        return Random(self.line).choice(DECK)


def run(session, number, line):
    session.environment.random.line = number
    session.run_line(line)


def good_line(random, session, number):
    """Runs a random line that the fight takes, and returns it."""
    while True:
        line = random_line(random, session)
        if not line.startswith(LEAVES_SOMETHING_UNSAID):
            with suppress(Refused):
                run(session, number, line)
                return line


def strokes_in(entry):
    """A short one in Rhand, for want of actions, stays what was struck, whatever is corrected."""
    values = entry.request.draft.values if entry.request else {}
    return {key: text for key, text in values.items() if key.endswith("stroke")}


def compare(environment, rules, random, erase):
    """Returns whether the two fights could be compared."""
    wrong, right = ready_made(environment, rules), ready_made(environment, rules)
    for number in range(random.randrange(6)):
        run(right, number, good_line(random, wrong, number))
    good_line(random, wrong, MISTAKE)
    mistake = wrong.log[-1]
    correction = f"erase {mistake.id}"
    if not erase:
        correction = f"amend {mistake.id} {good_line(random, right, MISTAKE)}"

    later, refused = [], False
    for number in range(MISTAKE + 1, MISTAKE + 9):
        # A correction keeps everyone's id, while in the right fight `#7` would be someone else.
        if wrong.encounter.next_id != right.encounter.next_id:
            return False
        later.append(good_line(random, wrong, number))
        try:
            run(right, number, later[-1])
        except Refused:
            refused = True
            break
        if strokes_in(wrong.log[-1]) != strokes_in(right.log[-1]):
            return False

    before, story = wrong.encounter, (mistake.text, correction, later)
    try:
        run(wrong, MISTAKE, correction)
    except Refused as why:
        assert wrong.encounter == before
        assert "would need" in str(why) or (refused and "could no longer stand" in str(why)), story
        return False
    assert not refused, story
    assert changes.between(right.encounter, wrong.encounter) == (), story
    wrong.undo()
    assert wrong.encounter == before
    return True


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("erase", [False, True], ids=["amend", "erase"])
@pytest.mark.parametrize("rules", games.names())
def test_a_corrected_fight_is_as_if_it_had_been_right(environment, rules, erase, seed):
    environment, random = evolve(environment, random=LoadedDice()), Random(f"{rules}{erase}{seed}")

    def trial():
        environment.random.line = -1
        return compare(environment, rules, random, erase)

    comparisons = (1 for _ in range(20) if trial())
    assert sum(islice(comparisons, 5)) == 5
