"""Initiative: a d20 each round, whose 1 and 20 earn stars toward a better bonus."""

from attrs import evolve

from tracker.engine.facade import (
    Combatant,
    Pack,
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


def with_its_rule(pack: Pack) -> Pack:
    """A house pack that has its own dice also says for itself how often they are rolled."""
    rule = pack.initiative
    if rule.dice == _D20 and pack.options["initiative_each_round"]:
        rule = rule._replace(each_round=True)
    return evolve(pack, initiative=rule)


def take_back_stars(resolution: Resolution, rollers: list[Roller]) -> None:
    """A roll that is replaced within its round earns nothing."""
    for who in (resolution.now(member) for roller in rollers for member in roller.members):
        if who.tallies.get(_EARNED_IN) == _round(resolution) and _keeps_stars(resolution, who):
            resolution.tally(who, _EARNED_IN, None)
            _add_stars(resolution, who, -1)
            resolution.tell(party_only(who, "{who}'s star goes with the earlier roll.", who=who))


def give_stars(resolution: Resolution, rollers: list[Roller]) -> None:
    """Once they have rolled. The die is what is left of a total without the bonus."""
    game = resolution.game
    for roller in rollers:
        members = [resolution.now(who) for who in roller.members]
        total = members[0].initiative or 0
        face = total - max(game.initiative_dice(who).bonus for who in members)
        for who in members:
            if face in _FACES_THAT_EARN and game.fights_on(who) and _keeps_stars(resolution, who):
                _earn_star(resolution, who, int(face))


def _round(resolution: Resolution) -> int:
    """A roll before the start is for round 1."""
    return max(resolution.encounter.round, 1)


def _keeps_stars(resolution: Resolution, who: Combatant) -> bool:
    pack = resolution.game.pack
    return resolution.game.initiative_dice(who).bare == _D20 and not pack.initiative.cards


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
        words = party_only(
            who,
            "{who}'s {face} earns a star ({stars} for initiative).",
            who=who,
            face=face,
            stars=counted(stars, "star"),
        )
    else:
        words = party_only(
            who,
            "{who}'s {face} earns a fifth star: the initiative bonus is now {bonus}.",
            who=who,
            face=face,
            bonus=signed(who.sheet[_BONUS]),
        )
    resolution.tell(words)
