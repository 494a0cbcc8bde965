"""The clauses that hold for a combatant, by its conditions and by features that always do."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.facade import Combatant, Condition, Pack, Stack
from tracker.games.fifth_edition.characters import features
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.abilities import Takes
from tracker.games.fifth_edition.reading.clauses import Clause, Rule


class InForce(NamedTuple):
    """A clause that holds for someone now, with the condition that it comes from."""

    clause: Clause
    held: Condition  # For a feature, one that stands for it.
    bearer: Combatant

    @property
    def name(self) -> str:
        return self.held.name


def of(pack: Pack, who: Combatant, *rules: Rule) -> list[InForce]:
    """The same words under the same name count once, unless they speak of their source."""
    always = features.of(pack, who).that_take(Takes.ALWAYS)
    if not (who.conditions or always):
        return []
    effects = [*who.conditions_that_count, *(x for x in who.conditions if _names_its_source(x))]
    effects += (x.changes._replace(name=each.name) for each in always for x in each.inflicted)
    return [
        InForce(clause, held, who)
        for held in dict.fromkeys(each for each in effects if each.rules)
        for clause in clauses.of(held)
        if clause.rule in rules
    ]


def _names_its_source(held: Condition) -> bool:
    return any("source" in words for words in held.rules)


def first(pack: Pack, who: Combatant, *rules: Rule) -> InForce | None:
    return next(iter(of(pack, who, *rules)), None)


def edges(these: Iterable[InForce], whose: str = "") -> list[tuple[str, str]]:
    """Each advantage or disadvantage among them, with its source."""
    return [(each.clause.edge, each.name + whose) for each in these if each.clause.edge]


def add_to(stack: Stack, these: Iterable[InForce]) -> None:
    """What a zone or a secret adds is on no player's sheet, so it goes on top of a total."""
    for each in (x for x in these if x.clause.dice.plain):
        key = each.name if stack.role == "roll" else f"{each.name}_{stack.role}"
        is_on_no_sheet = bool(each.held.zone or each.held.secret)
        stack.add(key, each.name, each.clause.dice, source="condition", by_the_gm=is_on_no_sheet)


def count_on(stack: Stack, these: Iterable[InForce]) -> None:
    """Those that last until they are used end once this stack is rolled."""
    for each in these:
        stack.step.count_on(each.bearer, each.held)
