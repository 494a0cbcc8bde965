"""Blood-points: losing them, regaining them, and what their lack does."""

from typing import NamedTuple

from tracker.engine.facade import (
    Combatant,
    Condition,
    Pack,
    Part,
    Resolution,
    aside,
    conditions,
    figure,
    party_only,
    state,
)

PART = "blood"  # Typed after an amount, as a part of the body is in other games.
DEAD = "dead"
_UNCONSCIOUS = "unconscious"
_CAUSE = "from loss of blood"
_LOST = "blood_lost"
_FOR_EACH_POINT_OF_CONSTITUTION = 3


class Blood(NamedTuple):
    """One combatant's blood-points, as its sheet gives them at one moment."""

    constitution: int
    lost: int

    @property
    def most(self) -> int:
        return _FOR_EACH_POINT_OF_CONSTITUTION * self.constitution

    @property
    def now(self) -> int:
        return self.most - self.lost

    @property
    def is_fatal(self) -> bool:
        return self.now < -self.constitution

    @property
    def gauge(self) -> str:
        return f"{figure(self.now)}/{self.most}"


def constitution_of(pack: Pack, who: Combatant) -> int:
    """0 where the sheet has none."""
    return max(0, int(pack.value(who, "constitution") or 0))


def of(pack: Pack, who: Combatant) -> Blood | None:
    """None without a Constitution."""
    constitution = constitution_of(pack, who)
    return Blood(constitution, max(0, pack.value(who, _LOST) or 0)) if constitution else None


def is_dead(pack: Pack, who: Combatant) -> bool:
    return who.has(DEAD) and of(pack, who) is not None


def lose(resolution: Resolution, who: Combatant, before: Blood, points: int) -> None:
    after = before._replace(lost=before.lost + points)
    who = resolution.write(who, **{_LOST: after.lost or None})
    fate: Part = ""
    if after.is_fatal and not who.has(DEAD):
        _end_the_faint(resolution, who)
        conditions.afflict(resolution, who, Condition(DEAD, note=_CAUSE))
        fate = state(DEAD, words=" and is dead")
    elif after.now <= 0 and not (who.has(DEAD) or who.has(_UNCONSCIOUS)):
        conditions.afflict(resolution, who, Condition(_UNCONSCIOUS, note=_CAUSE))
        fate = state(_UNCONSCIOUS, words=" and is unconscious")
    _tell(resolution, who, "loses", points, fate, after)


def regain(resolution: Resolution, who: Combatant, before: Blood, points: int) -> None:
    after = before._replace(lost=max(0, before.lost - points))
    was_down = resolution.game.score.down(resolution.now(who))
    resolution.write(who, **{_LOST: after.lost or None})
    if after.now > 0:
        _end_the_faint(resolution, who)
    is_up = was_down and not resolution.game.score.down(resolution.now(who))
    fate = " and is up again" if is_up else ""
    _tell(resolution, who, "regains", before.lost - after.lost, fate, after)


def _end_the_faint(resolution: Resolution, who: Combatant) -> None:
    """One who is unconscious for any other reason stays so."""
    held = resolution.now(who).conditions
    others = (each for each in held if (each.name, each.note) != (_UNCONSCIOUS, _CAUSE))
    resolution.change(who, conditions=tuple(others))


def _tell(
    resolution: Resolution, who: Combatant, verb: str, points: int, fate: Part, after: Blood
) -> None:
    resolution.say(
        "{who} {verb} {amount}blood{fate}{score}.",
        who=who,
        verb=verb,
        amount=party_only(who, "{points} ", points=points),
        fate=fate,
        score=aside(party_only(who, " ({gauge})", gauge=after.gauge)),
    )
