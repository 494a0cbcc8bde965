"""Parameters that name combatants. Their arguments are ids."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from tracker.commands.parameters.base import Parameter
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.commands.words import Word, everyone, joined, name_length, quote
from tracker.engine.run.stops import NOBODY
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant


class NotInTheFight(Refused):
    """A request knows someone only by id. Whoever catches this may still know the name."""

    def __init__(self, combatant_id: int) -> None:
        self.combatant_id = combatant_id
        super().__init__("someone whom it names is not in the fight")


def by_id(combatant_id: int, scope: Scope) -> Combatant:
    if (who := scope.encounter.by_id.get(combatant_id)) is None:
        raise NotInTheFight(combatant_id)
    return who


@frozen(eq=False, repr=False)
class _Naming(Parameter):
    """What all these parameters share: finding and completing names."""

    label: str = field(default="WHO", kw_only=True)
    hint: str = field(default="a combatant", kw_only=True)

    def complete(self, text: str, scope: Scope) -> list[str]:
        combatants = scope.encounter.combatants
        return [who.name for who in (names.matches(combatants, text) if text else combatants)]

    def count_words(self, words: Sequence[Word], later: Sequence[Parameter], scope: Scope) -> int:
        """One name, which may be of several words."""
        return name_length(scope.encounter, words, spare=sum(each.required for each in later))


class One(_Naming):
    """Exactly one combatant. An argument that is text is a subclass's word for no combatant."""

    def read(self, words: Sequence[Word], scope: Scope) -> int | str:
        return names.find(scope.encounter, joined(words)).id

    def read_selection(self, chosen: Sequence[Combatant]) -> int:
        return chosen[0].id

    def resolve(self, argument: Any, scope: Scope) -> Combatant | str | None:
        return by_id(argument, scope)

    def spell(self, argument: int | str, scope: Scope) -> str:
        return argument if isinstance(argument, str) else quote(by_id(argument, scope).name)


class OneOrHorde(_Naming):
    """One word for who does something. If it stands for several, so does the argument."""

    def read(self, words: Sequence[Word], scope: Scope) -> int | list[int]:
        found = names.find_many(scope.encounter, joined(words))
        is_a_crowd = len(found) > 1 and names.crowd(scope.encounter, joined(words))
        in_order = sorted(found, key=lambda who: who.seniority) if is_a_crowd else found
        return [who.id for who in in_order] if len(found) > 1 else found[0].id

    def read_selection(self, chosen: Sequence[Combatant]) -> int:
        return chosen[0].id

    def resolve(self, argument: int | list[int], scope: Scope) -> Combatant | list[Combatant]:
        if isinstance(argument, list):
            return [by_id(each, scope) for each in argument]
        return by_id(argument, scope)


class OneOrNobody(One):
    """One combatant, or the word `nobody`."""

    def read(self, words: Sequence[Word], scope: Scope) -> int | str:
        text = joined(words)
        if text.casefold() in ("", NOBODY) and not names.matches(scope.encounter.combatants, text):
            return NOBODY
        return super().read(words, scope)

    def resolve(self, argument: int | str, scope: Scope) -> Combatant | None:
        return None if isinstance(argument, str) else by_id(argument, scope)


class OneOrRound(One):
    """A combatant, whose turn a timer waits for, or the word `round`."""

    def read(self, words: Sequence[Word], scope: Scope) -> int | str:
        return "round" if joined(words) == "round" else super().read(words, scope)

    def resolve(self, argument: int | str, scope: Scope) -> Combatant | str:
        return argument if isinstance(argument, str) else by_id(argument, scope)


@frozen(eq=False, repr=False)
class Who(_Naming):
    """One word, which may be a name, a side, a group, or several of those with commas between."""

    selection: Selection | None = field(default=Selection.MARKED, kw_only=True)

    def read(self, words: Sequence[Word], scope: Scope) -> Any:
        return [who.id for who in everyone(scope.encounter, words)]

    def resolve(self, argument: Any, scope: Scope) -> Any:
        return [by_id(each, scope) for each in argument]

    def spell(self, argument: Any, scope: Scope) -> str:
        chosen = [by_id(each, scope) for each in argument]
        if any("," in who.name for who in chosen):
            return names.ids(chosen)
        return quote(",".join(who.name for who in chosen))


@frozen(eq=False, repr=False)
class Several(Who):
    """Any number of the words that `Who` takes one of."""

    label: str = field(default="WHO…", kw_only=True)

    def count_words(self, words: Sequence[Word], later: Sequence[Parameter], scope: Scope) -> int:
        return Parameter.count_words(self, words, later, scope)


class Chosen(NamedTuple):
    combatants: list[Combatant]
    as_a_crowd: bool  # Several, or a side or a group even if it has one member.


class OneOrCrowd(Several):
    """As `Several`, for a handler that treats a side or a group of one unlike a single name."""

    def read(self, words: Sequence[Word], scope: Scope) -> dict[str, Any]:
        by_side = bool(names.crowd(scope.encounter, joined(words)))
        return {"ids": super().read(words, scope), "by_side": by_side}

    def read_selection(self, chosen: Sequence[Combatant]) -> dict[str, Any]:
        return {"ids": super().read_selection(chosen), "by_side": False}

    def resolve(self, argument: dict[str, Any], scope: Scope) -> Chosen:
        combatants = super().resolve(argument["ids"], scope)
        return Chosen(combatants, as_a_crowd=argument["by_side"] or len(combatants) > 1)

    def spell(self, argument: dict[str, Any], scope: Scope) -> str:
        return super().spell(argument["ids"], scope)
