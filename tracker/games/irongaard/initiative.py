"""Initiative: a d20 each round, whose 1 and 20 earn stars toward a better bonus."""

from collections.abc import Mapping

from tracker.engine.facade import (
    Combatant,
    Initiative,
    Number,
    Resolution,
    Roller,
    counted,
    parse,
    party_only,
    signed,
)
from tracker.games.irongaard.ranks import STARS_TO_RISE

_D20 = parse("d20")
_FACES_THAT_EARN = (1, 20)
_STARS, _BONUS = "init_stars", "init_bonus"
_EARNED_IN = "initiative star in round"  # A tally.


class EarningStars(Initiative):
    def roll(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        for who in (member for roller in rollers for member in roller.members):
            self._take_back_star(resolution, resolution.now(who))
        as_they_stand = [
            roller._replace(members=list(map(resolution.now, roller.members))) for roller in rollers
        ]
        super().roll(resolution, as_they_stand, typed)
        for roller in rollers:
            self._give_stars(resolution, [resolution.now(who) for who in roller.members])

    def _take_back_star(self, resolution: Resolution, who: Combatant) -> None:
        """A roll that is replaced within its round earns nothing."""
        if who.tallies.get(_EARNED_IN) == _round(resolution) and self._keeps_stars(who):
            resolution.tally(who, _EARNED_IN, None)
            _add_stars(resolution, who, -1)
            words = party_only(who, "{who}'s star goes with the earlier roll.", who=who)
            resolution.say_detail("{words}", words=words)

    def _give_stars(self, resolution: Resolution, members: list[Combatant]) -> None:
        """The die is what is left of their total without the bonus."""
        face = (members[0].initiative or 0) - max(self.dice(who).bonus for who in members)
        for who in members:
            if face in _FACES_THAT_EARN and self.score.fights_on(who) and self._keeps_stars(who):
                _earn_star(resolution, who, int(face))

    def _keeps_stars(self, who: Combatant) -> bool:
        return self.dice(who).bare == _D20 and not self.pack.initiative.cards


def _round(resolution: Resolution) -> int:
    """A roll before the start is for round 1."""
    return max(resolution.encounter.round, 1)


def _add_stars(resolution: Resolution, who: Combatant, count: int) -> Combatant:
    pack = resolution.game.pack
    rise, stars = divmod((pack.value(who, _STARS) or 0) + count, STARS_TO_RISE)
    if rise:
        resolution.write(who, **{_BONUS: pack.value(who, _BONUS) + rise})
    return resolution.write(who, **{_STARS: stars or None})


def _earn_star(resolution: Resolution, who: Combatant, face: int) -> None:
    resolution.tally(who, _EARNED_IN, _round(resolution))
    who = _add_stars(resolution, who, 1)
    if stars := who.sheet.get(_STARS):
        reward = f"a star ({counted(stars, 'star')} for initiative)"
    else:
        reward = f"a fifth star: the initiative bonus is now {signed(who.sheet[_BONUS])}"
    words = party_only(who, "{who}'s {face} earns {reward}.", who=who, face=face, reward=reward)
    resolution.say_detail("{words}", words=words)
