"""What a roll comes to: a hit or a miss, a degree, and raises. And the chance of each."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple

from tracker.dice import odds
from tracker.dice.formula import Formula
from tracker.dice.notation import Dice
from tracker.engine.run.resolution import Resolution
from tracker.packs.effects import Degree
from tracker.packs.fields import Field
from tracker.packs.formula_names import OF_A_RESULT
from tracker.packs.roll_rule import RollRule
from tracker.text import Number


class Outcome(NamedTuple):
    hit: bool
    margin: Number = 0  # By how much the roll was better than it had to be.
    critical: bool = False  # Its damage dice are doubled.
    rank: int = 0  # The place of its degree, with 0 for the best. With no degrees, 1 is a miss.


Chances = dict[Outcome, Fraction]
_NO_DICE = Dice()
_A_HAIR = 0.001  # Less than any two totals differ by.


class Judge:
    """Judges the rolls of one rule against one number."""

    def __init__(self, rule: RollRule, needed: Number, loses_ties: bool = False) -> None:
        self.rule, self.needed, self._loses_ties = rule, needed, loses_ties
        self.degrees = rule.degrees.rows if rule.degrees else ()
        by_sum = (pair for pair in enumerate(self.degrees) if not pair[1].is_natural_alone)
        self._least_margins = [(rank, self._least_margin(degree)) for rank, degree in by_sum]
        self._naturals = {
            rank: [
                self._figure(x) for x in (degree.natural, degree.natural_from, degree.natural_to)
            ]
            for rank, degree in enumerate(self.degrees)
            if degree.has_natural
        }

    def _figure(self, formula: Formula | None) -> Number | None:
        return formula.worked_out(lambda name: Dice(bonus=self.needed)).bonus if formula else None

    def _least_margin(self, degree: Degree) -> Number | None:
        if degree.share is None:
            return degree.margin
        return self.margin(floor(round(self.needed * degree.share, 6)))

    def margin(self, total: Number) -> Number:
        return round(self.needed - total if self.rule.under else total - self.needed, 6)

    def chance_of_each_degree(self, chances: Chances | None) -> list[tuple[str, Fraction]]:
        """With its title, the best first. Empty where the chances could not be counted."""
        if not chances:
            return []
        by_degree = []
        for rank, degree in enumerate(self.degrees):
            shares = [chance for outcome, chance in chances.items() if outcome.rank == rank]
            by_degree.append((degree.title, odds.summed(shares)))
        return by_degree

    def degree(self, outcome: Outcome) -> Degree | None:
        return self.degrees[outcome.rank] if self.degrees else None

    def raises(self, outcome: Outcome) -> int:
        every = self.rule.raise_every
        return int(max(outcome.margin, 0) // every) if every and outcome.hit else 0

    def supplied(self, outcome: Outcome) -> dict[str, Number]:
        """For the formulas that follow the roll."""
        return {"margin": outcome.margin, "raises": self.raises(outcome)}

    def is_natural(self, shown: Number | None) -> bool:
        """Whether what the dice show has a say, whatever the sum."""
        rule = self.rule
        faces = (rule.degrees.step_up, rule.degrees.step_down) if rule.degrees else ()
        if shown is None:
            return False
        is_named = shown in (*faces, rule.always_hits, rule.always_misses)
        return is_named or self._natural_rank(shown) is not None

    def decides(self, shown: Number, total: Number) -> bool:
        """Whether this total comes to something else for what the dice show."""
        if self.rule.opposed:  # The margin may wait for the other roll.
            return self.is_natural(shown)
        return self.of(self.margin(total), shown) != self.of(self.margin(total), None)

    def _natural_rank(self, shown: Number) -> int | None:
        for rank, (exactly, lowest, highest) in self._naturals.items():
            is_high = lowest is not None and shown >= lowest
            if shown == exactly or is_high or (highest is not None and shown <= highest):
                return rank
        return None

    def of(self, margin: Number, shown: Number | None) -> Outcome:
        """`shown` is None where only the total is known."""
        rule, counted = self.rule, -_A_HAIR if self._loses_ties and not margin else margin
        if self.degrees:
            rank = self._rank(counted, shown)
            return Outcome(self.degrees[rank].hit, margin, rank=rank)
        if shown is not None and shown == rule.always_hits:
            return Outcome(True, margin, critical=rule.doubles)
        hit = counted >= 0 and (shown is None or shown != rule.always_misses)
        return Outcome(hit, margin, rank=0 if hit else 1)

    def _rank(self, margin: Number, shown: Number | None) -> int:
        rank = self._rank_by_sum(margin)
        if shown is None or self.rule.degrees is None:
            return rank
        if (natural := self._natural_rank(shown)) is not None:
            return natural
        step = {self.rule.degrees.step_up: -1, self.rule.degrees.step_down: 1}.get(int(shown), 0)
        return max(0, min(rank + step, len(self.degrees) - 1))

    def _rank_by_sum(self, margin: Number) -> int:
        for rank, least in self._least_margins:
            if least is None or margin >= least:
                return rank
        return self._least_margins[-1][0]

    def turned(self, outcome: Outcome, hit: bool) -> Outcome:
        """The nearest outcome that is a hit, or that is none."""
        if hit == outcome.hit:
            return outcome
        hits = sum(1 for degree in self.degrees if degree.hit) if self.degrees else 1
        return Outcome(hit, outcome.margin, rank=hits - 1 if hit else hits)

    def ruled_on(self, resolution: Resolution, outcome: Outcome, of: str = "") -> Outcome:
        """With the degree that the GM may have named instead."""
        if not self.degrees:
            return outcome
        names = tuple(degree.name for degree in self.degrees)
        name = resolution.rule(Field("degree", "choice", choices=names), names[outcome.rank], of=of)
        return outcome._replace(hit=self.degrees[names.index(name)].hit, rank=names.index(name))

    def chances(self, natural: Dice, added: Dice, against: Dice = _NO_DICE) -> Chances | None:
        """`against` is an opposed roll, which adds to the number. None if too long to count.

        Outcomes are one where they differ only in a margin that nothing uses.
        """
        bonus = natural.bonus + added.bonus - against.bonus
        rest = (*added.terms, *(-against).terms)
        sums = odds.spread((*(natural + added).terms, *(-against).terms))
        faces, others = odds.spread(natural.terms), odds.spread(rest)
        if sums is None or faces is None or others is None:
            return None
        all_sums, all_pairs = sum(sums.ways), sum(faces.ways) * sum(others.ways)
        whole: defaultdict[Outcome, int] = defaultdict(int)  # In all_sums × all_pairs ways.
        for total, ways in sums.totals():
            whole[self.comes_to(total + bonus, None)] += ways * all_pairs
        # Where a face has a say, its own result takes the place of what the sum would give.
        for shown, ways in (each for each in faces.totals() if self.is_natural(each[0])):
            for other, other_ways in others.totals():
                total_shown, moved = shown + other + bonus, ways * other_ways * all_sums
                whole[self.comes_to(total_shown, None)] -= moved
                whole[self.comes_to(total_shown, shown)] += moved
        possible = sorted(each for each, ways in whole.items() if ways)
        return {each: Fraction(whole[each], all_sums * all_pairs) for each in possible}

    def comes_to(self, total: Number, shown: Number | None) -> Outcome:
        return self.as_used(self.of(self.margin(total), shown))

    def as_used(self, outcome: Outcome) -> Outcome:
        """With only as much of its margin as the rule's formulas use."""
        if "margin" in self._results_used:
            return outcome
        margin = self.raises(outcome) * self.rule.raise_every if self._results_used else 0
        return Outcome(outcome.hit, margin, outcome.critical, outcome.rank)

    @cached_property
    def _results_used(self) -> set[str]:
        formulas = [figure.formula for figure in self.rule.figures()]
        formulas += [formula for _, effect in self.rule.effects() for formula in effect.formulas()]
        return {name for formula in formulas for name in formula.names() if name in OF_A_RESULT}


def chance_to_hit(chances: Chances | None) -> Fraction | None:
    if chances is None:
        return None
    return odds.summed([chance for outcome, chance in chances.items() if outcome.hit])
