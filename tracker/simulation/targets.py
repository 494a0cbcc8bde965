"""The rule by which a simulated combatant picks whom to attack."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, get_args

from tracker.engine.game.score import Score
from tracker.model.encounter import Combatant
from tracker.simulation.tape import Tape

TargetRule = Literal["random", "weakest", "strongest"]
TARGET_RULES: tuple[TargetRule, ...] = get_args(TargetRule)
WHOLE = 100  # The health of one who is unhurt, where that is not counted in points.
_Someone = TypeVar("_Someone")


def pick(
    rule: TargetRule, among: Sequence[_Someone], left: Callable[[_Someone], float], tape: Tape
) -> _Someone:
    """Of equals, the first."""
    if len(among) == 1:
        return among[0]
    if rule == "random":
        return among[int(tape.random() * len(among))]
    return min(among, key=left) if rule == "weakest" else max(among, key=left)


def health_left(score: Score, who: Combatant) -> int:
    """Its hit points, or else the per cent that it has left."""
    if (points := score.hit_points(who).now) is not None:
        return points
    health = score.health(who)
    return WHOLE if health is None else round(WHOLE * health)
