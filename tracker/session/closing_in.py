"""The move that the builder offers before a blow from out of reach."""

from tracker.commands.parameters.course import TOWARD, course_by
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.undertaking import Approach
from tracker.errors import Refused
from tracker.model import names
from tracker.model.request import Request
from tracker.text import Number, figure, in_units


def _length(resolution: Resolution, approach: Approach) -> Number | None:
    """None where there is no room."""
    ground, encounter = resolution.game.ground, resolution.start
    who, target = encounter.by_id[approach.who], encounter.by_id[approach.target]
    end = ground.approach(encounter, who, target, approach.reach)
    return ground.scale.distance(who.position, end) if end and who.position else None


def in_words(resolution: Resolution) -> str:
    approaches, everyone = _offered(resolution), resolution.start.by_id
    these = names.of([everyone[each.who] for each in approaches])
    ground, lengths = resolution.game.ground, [_length(resolution, each) for each in approaches]
    if lengths == [None]:
        return f"would move {these} into reach, but there is no room"
    furthest = max(length or 0 for length in lengths)
    how_far = in_units(furthest, ground.scale.unit)
    if len(lengths) > 1:
        how_far = f"up to {how_far}"
    speed = ground.speed(everyone[approaches[0].who])
    too_far = f", past a speed of {figure(speed)}" if speed is not None and furthest > speed else ""
    return f"moves {these} {how_far} into reach first{too_far}"


def _offered(resolution: Resolution) -> list[Approach]:
    """One who has several targets goes for the first."""
    return list({each.who: each for each in reversed(resolution.approaches)}.values())[::-1]


def requests(resolution: Resolution) -> list[Request]:
    """A `move` toward each target. One who moves alone stops as soon as it can reach."""
    approaches = _offered(resolution)
    length = _length(resolution, approaches[0]) if len(approaches) == 1 else None
    if length is None and len(approaches) == 1:
        raise Refused("there is no room within reach: Enter strikes all the same")
    targets = dict.fromkeys(each.target for each in approaches)
    return [
        Request(
            "move",
            {
                "who": [each.who for each in approaches if each.target == target],
                "course": course_by(TOWARD, target, length),
            },
        )
        for target in targets
    ]
