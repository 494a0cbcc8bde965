"""A table with some characters at it, and reading what has become of them."""

from tests.support import lines_in_the_builder
from tracker.engine.game.sheet_figures import left_of

SCORES = ("str", "dex", "con", "int", "wis", "cha")
DUMMY = "add Dummy hp=200 ac=10 init=1"  # A humanoid, with +0 on all its rolls.


def character(name, classes, more=""):
    return f'add {name} side=party class="{classes}" hp=50 ac=15 init=20 {more}'


def hp(fight, name):
    return fight[name].sheet["hp"]


def left(fight, name, counter):
    return left_of(fight.session.game.pack, fight[name], counter)


def most(fight, name):
    return {counter.name: counter.most for counter in fight[name].counters}


def dice(fight):
    return [roll.dice for roll in fight.last.rolls]


def edge(fight, line):
    """With its sources, as the builder shows it."""
    found = next(each for each in lines_in_the_builder(fight, line) if each.label == "edge")
    return f"{found.detail} ({found.source})" if found.source else found.detail
