"""The six ability scores."""

import re

from tracker.errors import Refused
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.modifiers import Modifier
from tracker.importers.json_paths import members_at, text_at, whole_at
from tracker.importers.json_values import JsonObject, as_whole

_USUAL_MAXIMUM, _HIGHEST = 20, 30
_STATED_MAXIMUM = re.compile(r"max[a-z .]{0,30}([23][0-9])")


def scores_of(tree: JsonObject, modifiers: list[Modifier]) -> dict[str, int]:
    return {ability: _score(tree, ability, modifiers) for ability in codes.ABILITY_IDS}


def _score(tree: JsonObject, ability: str, modifiers: list[Modifier]) -> int:
    score = _stored(tree, "overrideStats", ability)
    if not score:
        base = _stored(tree, "stats", ability)
        if not base:
            raise Refused(f"stats: there is no score for {ability.title()}")
        own = [each for each in modifiers if each.subtype == f"{ability}-score"]
        score = _raised(base, own, _maximum(ability, modifiers))
        score += _stored(tree, "bonusStats", ability)
        score = max([score, *(each.number for each in own if each.type == "set")])
    if not 1 <= score <= _HIGHEST:
        raise Refused(f"{ability.title()} comes to {score:,}, and a score is 1 to {_HIGHEST}")
    return score


def _stored(tree: JsonObject, key: str, ability: str) -> int:
    number = codes.ABILITY_IDS[ability]
    stat = next((each for each in members_at(tree, key) if whole_at(each, "id") == number), {})
    return as_whole(text_at(stat, "value"), f"{ability.title()} in {key}")


def _maximum(ability: str, modifiers: list[Modifier]) -> int:
    return _USUAL_MAXIMUM + sum(
        each.number
        for each in modifiers
        if (each.type, each.subtype) == ("bonus", "ability-score-maximum")
        and whole_at(each.stored, "statId") in (0, codes.ABILITY_IDS[ability])
    )


def _raised(score: int, own: list[Modifier], maximum: int) -> int:
    """A bonus stops at the maximum, or at one that it states, as a few magic items do."""
    bonuses = []
    for each in (each for each in own if each.type == "bonus"):
        stated = _STATED_MAXIMUM.search(each.restriction)
        bonuses.append((int(stated[1]) if stated else maximum, each.number))
    for limit, bonus in sorted(bonuses):
        score = min(score + bonus, max(score, limit))
    return score
