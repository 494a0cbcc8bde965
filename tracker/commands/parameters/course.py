"""Where `move` goes: so far in a direction, or toward someone, or away from them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.who import by_id
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote
from tracker.errors import Refused
from tracker.model import names, space
from tracker.model.encounter import Combatant
from tracker.text import Number, is_number, read_number

TOWARD, AWAY = "toward", "away"
_BEGINNINGS = {"toward": TOWARD, "towards": TOWARD, "away": AWAY}


class Way(NamedTuple):
    """One of `direction`, `toward` and `away` is set."""

    distance: Number | None = None  # Toward someone, None is all the way.
    direction: int | None = None
    toward: Combatant | None = None
    away: Combatant | None = None


def course_by(relation: str, other: int, distance: Number | None) -> dict[str, Any]:
    """The argument for a move toward someone, or away from them."""
    if distance is None and relation == AWAY:
        raise Refused("say how far: a move away from someone needs a distance")
    if distance is not None and distance <= 0:
        raise Refused("the distance must be more than 0")
    return {relation: other} if distance is None else {relation: other, "distance": distance}


def _beginning(word: Word) -> str | None:
    return None if word.quoted else _BEGINNINGS.get(word.text.casefold())


class Course(Parameter):
    """Its argument has the keys of a `Way`, with ids for the combatants."""

    def first_word(self, words: Sequence[Word]) -> int:
        places = [n for n, word in enumerate(words[:-1]) if n and _beginning(word)]
        return places[0] if places else max(len(words) - 2, 1)

    def read(self, words: Sequence[Word], scope: Scope) -> dict[str, Any]:
        if relation := _beginning(words[0]):
            return self._read_relative(relation, words[1:], scope)
        numbers = [word.text for word in words if is_number(word.text)]
        ways = [word.text for word in words if not is_number(word.text)]
        if len(numbers) != 1 or len(ways) != 1:
            raise Refused(f"move needs {self.hint}")
        return {"direction": space.read_direction(ways[0]), "distance": read_number(numbers[0])}

    def _read_relative(self, relation: str, words: Sequence[Word], scope: Scope) -> dict[str, Any]:
        if relation == AWAY and len(words) > 1 and words[0].text.casefold() == "from":
            words = words[1:]
        if not words:
            raise Refused(f"move needs {self.hint}")
        distance = None
        whole_name = any(
            w.name.casefold() == joined(words).casefold() for w in scope.encounter.combatants
        )
        if len(words) > 1 and is_number(words[-1].text) and not whole_name:
            distance, words = read_number(words[-1].text), words[:-1]
        return course_by(relation, names.find(scope.encounter, joined(words)).id, distance)

    def resolve(self, argument: dict[str, Any], scope: Scope) -> Way:
        others = {key: by_id(argument[key], scope) for key in (TOWARD, AWAY) if key in argument}
        return Way(argument.get("distance"), argument.get("direction"), **others)

    def spell(self, argument: dict[str, Any], scope: Scope) -> str:
        way = self.resolve(argument, scope)
        if way.toward:
            where = f"toward {quote(way.toward.name)}"
        elif way.away:
            where = f"away from {quote(way.away.name)}"
        else:
            where = space.COMPASS[way.direction or 0]
        return where if way.distance is None else f"{where} {way.distance}"

    def options(self, scope: Scope) -> list[str]:
        return [TOWARD, AWAY, *space.COMPASS]
