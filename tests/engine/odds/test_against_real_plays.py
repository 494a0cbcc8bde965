"""Random actions: the forecast is how they come out. `pytest -rP` prints the worst differences."""

from math import comb
from random import Random

import pytest

from tests.engine.odds.random_actions import Draws, played
from tracker import games
from tracker.engine.odds import query
from tracker.engine.odds.forecast import Unknown, odds_for

# Among some 20,000 comparisons, none that is right should be this unlikely.
TOO_UNLIKELY = 1e-7
ROOM_FOR_ABOUT = 0.1  # Four standard errors of the fewest plays that it rests on.
SHARDS = 8


def likelihood(chance, count, times):
    """Of a count as far out as this, on its side."""
    beyond = range(count + 1) if count < chance * times else range(count, times + 1)
    return sum(comb(times, n) * chance**n * (1 - chance) ** (times - n) for n in beyond)


class Comparison:
    def __init__(self, times):
        self.times, self.actions, self.guessed, self.without = times, 0, 0, 0
        self.worst = 0.0

    def add(self, session, line, play):
        odds = odds_for(query.before_the_dice(play))
        unknown = {each.who: each.why for each in odds.for_each if isinstance(each, Unknown)}
        self.actions += 1
        self.guessed += any(each.about for each in odds.forecasts)
        self.without += bool(unknown)
        if set(unknown.values()) - {"the harm is left to you"}:
            return  # Some of its rolls lead to a figure that the line would have to give.
        forecasts = {each.who: each for each in odds.forecasts}
        fates = played(session, line, self.times if odds.for_each else self.times // 10)
        for who in session.encounter.combatants:
            if who.name in forecasts:
                self._compare(forecasts[who.name], fates[who.name], line)
            elif who.name not in unknown and not session.game.score.down(who):
                assert set(fates[who.name]) == {"unharmed"}, (line, who.name)

    def _compare(self, forecast, fates, line):
        for fate, chance in forecast.chances.items():
            off = fates[fate] / self.times - chance
            if forecast.about:
                chance += max(-ROOM_FOR_ABOUT, min(off, ROOM_FOR_ABOUT))
            else:
                self.worst = max(self.worst, abs(off))
            chance = min(max(chance, 0), 1)
            assert likelihood(chance, fates[fate], self.times) > TOO_UNLIKELY, (
                line,
                forecast,
                fates,
            )

    def __str__(self):
        return (
            f"{self.actions} actions, {self.times} plays each, {self.guessed} about, "
            f"{self.without} without odds, worst difference {self.worst:.3f}"
        )


@pytest.mark.sweep
@pytest.mark.parametrize("rules", games.names())
def test_a_few_of_each_game(environment, rules):
    draws, comparison = Draws(environment, rules, Random(rules)), Comparison(times=60)
    violent = [each for each in draws.actions if "damage" in each.action.stacks]
    for _ in range(2):
        comparison.add(*draws.of(draws.random.choice(violent)))
    assert comparison.without < comparison.actions


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", games.names())
def test_every_action_of_each_game(environment, rules):
    draws, comparison = Draws(environment, rules, Random(rules)), Comparison(times=200)
    violent = [each for each in draws.actions if "damage" in each.action.stacks]
    for action in [*draws.actions * 2, *draws.random.choices(violent, k=60)]:
        comparison.add(*draws.of(action))
    for _ in range(10):
        comparison.add(*draws.borrowed())
    print(comparison)
    assert comparison.without < comparison.actions / 3


@pytest.mark.exhaustive
@pytest.mark.parametrize("shard", range(SHARDS))
def test_every_action_and_spell_of_the_srd(environment, shard):
    draws, comparison = Draws(environment, "5e", Random(shard)), Comparison(times=200)
    for action, creature, keys in list(draws.whole_srd())[shard::SHARDS]:
        comparison.add(*draws.of(action, creature, keys))
    print(comparison)
    assert comparison.without < comparison.actions / 20


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", games.names())
def test_hordes_of_each_game(environment, rules):
    draws, comparison = Draws(environment, rules, Random(rules)), Comparison(times=150)
    violent = [
        x for x in draws.actions if "damage" in x.action.stacks and x.action.targets == "one"
    ]
    for action in draws.random.choices(violent, k=10):
        comparison.add(*draws.of(action, as_a_horde=True))
    print(comparison)
    assert comparison.without < comparison.actions
