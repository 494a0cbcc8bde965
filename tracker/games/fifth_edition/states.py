"""What a creature's conditions come to, taken together, and what follows from them by itself."""

import re

from tracker.engine.facade import (
    SURPRISED,
    Combatant,
    Condition,
    Game,
    Resolution,
    conditions,
)
from tracker.games.fifth_edition import figures, in_force
from tracker.games.fifth_edition.reading import clauses, stat_block
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.phrases import GRAPPLED
from tracker.games.fifth_edition.reading.sequels import SWALLOWED

DODGING, EXHAUSTION, PRONE = "dodging", "exhaustion", "prone"
CONCENTRATING, ENFEEBLED = "concentrating", "enfeebled"
GRIPS = (GRAPPLED, SWALLOWED)
HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")
_TAKES_ALL_SPEED = 5  # The level of exhaustion.


def first_of(game: Game, who: Combatant, *names: str) -> str:
    """The first of these conditions that it has, if any."""
    return next((name for name in names if game.pack.held(who, name)), "") if who.conditions else ""


def incapacity_of(game: Game, who: Combatant) -> str:
    """The condition that keeps it from acting, if any."""
    return first_of(game, who, "incapacitated", *HELPLESS)


def can_act(game: Game, who: Combatant) -> bool:
    return not (game.score.down(who) or who.is_away or incapacity_of(game, who))


def is_prone(game: Game, who: Combatant) -> bool:
    return bool(first_of(game, who, PRONE)) or _falls_prone(game, who)


def _falls_prone(game: Game, who: Combatant) -> bool:
    is_out = game.pack.held(who, "unconscious") is not None
    return is_out and not conditions.is_immune(game.pack, who, PRONE)


def is_invisible(game: Game, who: Combatant) -> bool:
    """Faerie fire shows it, and so does a brand."""
    is_so = first_of(game, who, "outlined", "invisible") == "invisible"
    return is_so and not clauses.any_has(who, Rule.SEEN)


def is_concealed(who: Combatant) -> bool:
    """By fog, by darkness or by its own stealth."""
    return any(clauses.any_has(who, rule) for rule in (Rule.OBSCURED, Rule.DARK, Rule.HIDDEN))


def goes_by_sight(game: Game, who: Combatant, other: Combatant) -> bool:
    """Whether it has no sense that would see through an illusion around the other."""
    return not (_reaches(game, who, "blindsight", other) or _has_truesight(game, who, other))


def _has_truesight(game: Game, who: Combatant, other: Combatant) -> bool:
    return clauses.any_has(who, Rule.TRUESIGHT) or _reaches(game, who, "truesight", other)


def sees(game: Game, who: Combatant, other: Combatant) -> bool:
    if _reaches(game, who, "blindsight", other):
        return True
    if game.pack.held(who, "blinded") or _is_kept_from_view(game, who, other):
        return False
    sees_all = clauses.any_has(who, Rule.SEES_THE_INVISIBLE) or _has_truesight(game, who, other)
    return sees_all or not is_invisible(game, other)


def _is_kept_from_view(game: Game, who: Combatant, other: Combatant) -> bool:
    if not (is_concealed(who) or is_concealed(other)):
        return False
    if any(clauses.any_has(each, Rule.OBSCURED) for each in (who, other)):
        return True
    if any(clauses.any_has(each, Rule.DARK) for each in (who, other)):
        has_devils_sight = stat_block.of(game.pack, who).trait("Devil's Sight")
        if not (has_devils_sight or _has_truesight(game, who, other)):
            return True
    hiding = in_force.first(game.pack, other, Rule.HIDDEN)
    return hiding is not None and figures.passive_perception(game.pack, who) <= hiding.clause.needs


def ignores(game: Game, who: Combatant, condition: str) -> bool:
    return any(condition in x.clause.which for x in in_force.of(game.pack, who, Rule.IGNORES))


def _reaches(game: Game, who: Combatant, sense: str, other: Combatant) -> bool:
    """Off the map, the other is taken to be within its range."""
    senses = str(game.pack.value(who, "senses") or "")
    if (found := re.search(rf"{sense}\W*([0-9]{{1,4}})", senses, re.IGNORECASE)) is None:
        return False
    return game.ground.is_within(int(found[1]), who, other)


def dodges(game: Game, who: Combatant) -> bool:
    """Whether its dodge counts, for which it must be able to act and to move."""
    if not (game.pack.held(who, DODGING) and can_act(game, who)):
        return False
    is_worn_out = game.pack.level_of(who, EXHAUSTION) >= _TAKES_ALL_SPEED
    return not (is_worn_out or first_of(game, who, GRAPPLED, "restrained"))


def is_held_by_a_spell(held: Condition) -> bool:
    """Whether another's concentration keeps it up, and not another's grip."""
    return held.held_by is not None and held.name.casefold() not in GRIPS


def start_turn(resolution: Resolution, who: Combatant) -> None:
    """A dodge ends here, unless the GM has timed it."""
    if (held := resolution.game.pack.held(who, DODGING)) and held.ends is None:
        conditions.end(resolution, who, held)


def end_turn(resolution: Resolution, who: Combatant) -> None:
    """Surprise ends here, unless the GM has timed it."""
    if (held := resolution.game.pack.held(who, SURPRISED)) and held.ends is None:
        conditions.end(resolution, who, held)


def settle(resolution: Resolution) -> None:
    game = resolution.game
    for who in [each for each in resolution.encounter.combatants if each.conditions]:
        if game.pack.held(who, DODGING) and not dodges(game, resolution.now(who)):
            conditions.take_off(resolution, who, DODGING)
        if _falls_prone(game, who) and not game.pack.held(who, PRONE):
            is_secret = any(x.secret for x in who.conditions if x.name == "unconscious")
            conditions.afflict_and_announce(resolution, who, Condition(PRONE, secret=is_secret))


def grapples(holder: Combatant, who: Combatant) -> bool:
    return any(held.name == GRAPPLED and held.held_by == holder.id for held in who.conditions)


def grips_on(who: Combatant) -> list[Condition]:
    """Those of its conditions from which an action may free it."""
    return [
        held
        for held in who.conditions
        if held.name == GRAPPLED
        or "Strength check" in held.note
        or clauses.has(held, Rule.ESCAPE)
        or clauses.has(held, Rule.ESCAPE_BY_A_SAVE)
    ]
