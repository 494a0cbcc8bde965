"""Fixtures that play lines and actions quickly, with no file."""

from random import Random

import pytest

from tests.support import Fight
from tracker.commands.scope import Environment
from tracker.session import demos


@pytest.fixture(scope="session")
def shared_environment(tmp_path_factory):
    """For tests that write no file: the packs are read once."""
    folder = tmp_path_factory.mktemp("games")
    return Environment(folder / "home", folder / "saves", Random(1), lambda: "2026-01-01T20:00:00")


@pytest.fixture
def entry(shared_environment):
    """`entry("d6.toss skill=4D", 13)` is the log entry of that action, with those rolls."""
    shared_environment.random.seed(1)

    def run(line, *rolls):
        name, *words = line.split()
        pairs = [tuple(word.split("=", 1)) for word in words]
        return demos.resolve(
            shared_environment, name, [*pairs, ("rolls", ",".join(map(str, rolls)))]
        )

    return run


@pytest.fixture
def resolve(entry):
    """As `entry`, but only the results."""
    return lambda line, *rolls: entry(line, *rolls).outcome


class UnsavedFight(Fight):
    def __init__(self, environment, session):
        self.environment, self.session = environment, session


@pytest.fixture
def play(shared_environment):
    """`play("d6", "add Ana", …)` is a fight after those lines. It is quick, being never saved."""
    shared_environment.random.seed(1)
    return lambda rules, *lines: UnsavedFight.new(shared_environment, rules, *lines)
