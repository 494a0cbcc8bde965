"""The words by which a row says whom it is for: `undead`, `blinded`, `at 100 hp or fewer`."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from tracker.engine.facade import Combatant, Game, conditions, listed
from tracker.games.fifth_edition import figures
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Fitness

_USUAL_TYPE = "humanoid"  # Of one whose sheet has none.
_TOO_LARGE = "two sizes larger"  # Or more, than whoever acts.
_METAL_ARMOUR = re.compile(r"chain|mail|plate|splint", re.IGNORECASE)
_OF_STONE = re.compile(r"stone|iron|clay|crystal|earth|gargoyle|armou?r|sword|guardian", re.I)


def type_of(game: Game, who: Combatant) -> str:
    return str(game.pack.value(who, "type") or _USUAL_TYPE).casefold()


def _has_few_points(game: Game, who: Combatant, most: str) -> bool:
    points = game.score.hit_points(who).now
    return points is not None and points <= int(most)


def _has_a_low_challenge(game: Game, who: Combatant, most: str) -> bool:
    challenge = figures.challenge(game.pack, who)
    return challenge is not None and challenge <= Fraction(most)


def _is_of_stone(game: Game, who: Combatant) -> bool:
    is_made = type_of(game, who).startswith(("construct", "elemental"))
    return bool((is_made and _OF_STONE.search(who.name)) or who.has("petrified"))


def _wits(game: Game, who: Combatant) -> int:
    return int(game.pack.value(who, "int") or 10)


def _never_sleeps(game: Game, who: Combatant) -> bool:
    return stat_block.of(game.pack, who).trait("Fey Ancestry") is not None


def _has_no_speed(game: Game, who: Combatant) -> bool:
    return game.score.is_helpless(who) or "0" in map(game.pack.speed_of, who.conditions)


def _is_dead(game: Game, who: Combatant) -> bool:
    """A foe at 0 hit points is, unless the GM has said otherwise."""
    is_alive = who.has("dying") or who.has("stable")
    return who.has("dead") or (game.score.health(who) == 0 and not (is_alive or who.in_party))


_TESTS: dict[str, Callable[..., bool]] = {
    r"at ([0-9]{1,4}) hp or fewer": _has_few_points,
    r"of cr ([0-9]{1,2}(?:\.[0-9]{1,3}|/[1-9])?) or lower": _has_a_low_challenge,
    r"of int ([0-9]{1,2}) or less": lambda game, who, most: _wits(game, who) <= int(most),
    r"of int ([0-9]{1,2}) or more": lambda game, who, least: _wits(game, who) >= int(least),
    r"not (.+)": lambda game, who, words: not is_a(game, who, words),
    rf"({'|'.join(figures.SIZES)}) or smaller": lambda game, who, size: (
        figures.size_of(game.pack, who) <= figures.SIZES.index(size)
    ),
    r"immune to (.+)": lambda game, who, name: conditions.is_immune(game.pack, who, name),
    r"unable to (fly|swim)": lambda game, who, way: (
        way not in str(game.pack.value(who, "speed")).casefold()
    ),
    "beast": lambda game, who: "beast" in (kind := type_of(game, who)) and "swarm" not in kind,
    "in metal armour": lambda game, who: bool(
        _METAL_ARMOUR.search(str(game.pack.value(who, "armour")))
    ),
    "of stone or metal": _is_of_stone,
    "beyond magical sleep": _never_sleeps,
    "unable to move": _has_no_speed,
    "dead": _is_dead,
}


def is_a(game: Game, who: Combatant, words: str) -> bool:
    """Any other word is a type of creature, or a condition."""
    text = words.casefold()
    for pattern, test in _TESTS.items():
        if found := re.fullmatch(pattern, text):
            return test(game, who, *found.groups())
    return text in type_of(game, who) or game.pack.held(who, text) is not None


def first_that_it_is(game: Game, who: Combatant, among: Iterable[str]) -> str:
    return next((words for words in among if is_a(game, who, words)), "")


def why_unfit(game: Game, who: Combatant, fitness: Fitness, actor: Combatant) -> str:
    """Such as `is not humanoid`. Empty for one who can be affected."""
    if (
        _TOO_LARGE in fitness.spares
        and figures.size_of(game.pack, who) > figures.size_of(game.pack, actor) + 1
    ):
        return f"is too large for {actor.name}"
    if spared := first_that_it_is(game, who, fitness.spares):
        return f"is {spared}"
    if fitness.only and not first_that_it_is(game, who, fitness.only):
        return f"is not {listed(fitness.only, 'or')}"
    return ""
