from random import Random

import pytest

from tracker.engine.odds import outlook
from tracker.engine.run.forecasts import DOWN, HURT, UNHARMED


@pytest.mark.parametrize("seed", range(20))
def test_skipping_amounts_gives_what_looking_at_each_would(seed):
    random = Random(seed)
    chances = {points: random.random() for points in random.sample(range(60), 25)}
    armour, hit_points, sure_death = sorted(random.sample(range(70), 3))

    def fate(points):
        if points < hit_points:
            return HURT if points > armour else UNHARMED
        return outlook.either(min(points / sure_death, 1), DOWN, HURT)  # As a zombie's.

    one_by_one = outlook.mixed((chance, fate(points)) for points, chance in chances.items())
    assert outlook.rising(chances, fate) == pytest.approx(one_by_one)
