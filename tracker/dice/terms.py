"""Dice as values: terms of one kind each, and a bonus."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from tracker import limits
from tracker.dice.cards import A_CARD
from tracker.errors import Refused
from tracker.text import Number, signed, tidy

# What a 1 on the Wild Die's first throw does. In the third mode, "add", it simply counts.
WILD_COMPLICATION = "complication"  # It counts, and the result is marked.
WILD_DROP = "drop"  # Neither it nor the highest other die counts.


class Term(NamedTuple):
    """Some dice of one kind: the `2d6` of `2d6+1d8+3`.

    `parse` makes most terms. A term is immutable, and lives as long as the `Dice` that hold it.
    """

    number: int
    sides: int
    sign: int = 1
    low: int = 1  # The lowest face: 0 on 00–99 dice, −1 on Fudge dice.
    keep: int = 0  # 3 keeps the three highest dice, −3 the three lowest, and 0 all of them.
    explode: bool = False
    code: bool = False  # Written `4D`. Codes combine before the roll, so `4D-1D` is `3D`.
    wild: str = ""  # If set, the first die is a Wild Die, which explodes, and this is its mode.
    success: int = 0  # If set, the dice are not added: each that shows this or more counts 1.
    reroll: range = range(0)  # A die that shows one of these is thrown again, once.
    tens: int = 0  # Further tens dice for a d100: the lowest result counts, or below 0 the highest.
    deck: tuple[int, ...] = ()  # If set, this is no die, but one card from these.
    calculation: "Calculation | None" = None  # If set, this term is its result, rounded down.

    @property
    def high(self) -> int:
        return self.low + self.sides - 1

    @property
    def is_plain(self) -> bool:
        """Whether its dice are just thrown once, and all added up."""
        return self == Term(self.number, self.sides, self.sign, code=self.code)

    def worth_of(self, face: int) -> int:
        """What one die that shows it adds."""
        return int(face >= self.success) if self.success else face

    def __str__(self) -> str:
        if self.calculation:
            return str(self.calculation)
        if self.deck:
            return A_CARD
        if self.code:
            return f"{self.number}D"
        if self.low == 0:
            return f"00–{self.high}"
        text = "dF" if self.low < 0 else f"d{self.sides}"
        if self.number > 1:
            text = f"{self.number}{text}"
        return text + "".join(self._endings())

    def _endings(self) -> Iterator[str]:
        if self.explode:
            yield "!"
        if self.keep:
            yield f"kh{self.keep}" if self.keep > 0 else f"kl{-self.keep}"
        if self.reroll:
            lowest = "" if self.reroll[0] == 1 else f"{self.reroll[0]}.."
            yield f"r{lowest}{self.reroll[-1]}"
        if self.success:
            yield f"s{self.success}"
        if self.tens:
            yield f"b{self.tens}" if self.tens > 0 else f"p{-self.tens}"


class Calculation(NamedTuple):
    """Dice that are not simply added, such as `max(d8, d6)` or `2d6*2`.

    A formula makes it. Each of its throws is rolled, and typed, by itself.
    """

    operator: str  # A key of `arithmetic.OF_TWO` or `arithmetic.ROUNDINGS`.
    operands: tuple["Calculation | Dice", ...]

    def throws(self) -> Iterator["Dice"]:
        """Its operands that have dice, from left to right."""
        for operand in self.operands:
            if isinstance(operand, Calculation):
                yield from operand.throws()
            elif operand.terms:
                yield operand

    def as_term(self) -> Term:
        number = sum(term.number for dice in self.throws() for term in dice.terms)
        return Term(number=number, sides=1, calculation=self)

    def __str__(self) -> str:
        texts = [str(operand) for operand in self.operands]
        if self.operator == "max" and all(map(_is_one_term, self.operands)):
            return "|".join(texts)
        if self.operator.isalpha():
            return f"{self.operator}({', '.join(texts)})"
        simple = (_is_one_term(x) or (isinstance(x, Dice) and not x.terms) for x in self.operands)
        pairs = zip(texts, simple, strict=True)
        sign = "×" if self.operator == "*" else self.operator
        text = sign.join(text if is_simple else f"({text})" for text, is_simple in pairs)
        return f"({text})" if self.operator in "+-" else text


def _is_one_term(operand: "Calculation | Dice") -> bool:
    return (
        isinstance(operand, Dice) and [t.sign for t in operand.terms] == [1] and not operand.bonus
    )


@frozen
class Dice:
    """Dice and a bonus. A plain number is dice with no terms.

    `parse`, `amount` and `pool` make them. They are immutable, so `parse` caches and shares them.
    """

    terms: tuple[Term, ...] = ()
    bonus: Number = 0

    def __add__(self, other: "Dice | Number") -> "Dice":
        if not isinstance(other, Dice):
            return Dice(terms=self.terms, bonus=tidy(self.bonus + other))
        if not (other.terms or any(term.code for term in self.terms)):
            return Dice(terms=self.terms, bonus=tidy(self.bonus + other.bonus))
        return joined_terms((*self.terms, *other.terms), self.bonus + other.bonus)

    def __neg__(self) -> "Dice":
        negated = tuple(term._replace(sign=-term.sign) for term in self.terms)
        return Dice(terms=negated, bonus=-self.bonus)

    def __str__(self) -> str:
        return self.signed().removeprefix("+")

    def signed(self) -> str:
        """The notation with its leading sign, as in `+2d6−1`."""
        text = ""
        for term in self.terms:
            text += f"+{term}" if term.sign > 0 else f"−{term}"
        if self.bonus or not self.terms:
            text += signed(self.bonus)
        return text

    @property
    def plain(self) -> str | Number:
        """As stored in a file: a number, or notation in ASCII."""
        return str(self).replace("−", "-") if self.terms else self.bonus

    @property
    def pool(self) -> int:
        """The 4 of `4D+2`."""
        return sum(term.number * term.sign for term in self.terms if term.code)

    @property
    def bare(self) -> "Dice":
        """What is thrown on the table, without the bonus."""
        return Dice(self.terms)

    @property
    def thrown_terms(self) -> Iterator[Term]:
        """Its terms, with those within each calculation in the place of that."""
        for term in self.terms:
            if term.calculation:
                yield from (inner for dice in term.calculation.throws() for inner in dice.terms)
            else:
                yield term

    def times(self, count: int) -> "Dice":
        """So many of each die, and of the bonus. Below 1, that is none."""
        if count * sum(term.number for term in self.terms) > limits.DICE:
            raise Refused(f"a roll has at most {limits.DICE:,} dice")
        terms: list[Term] = []
        for term in self.terms if count > 0 else ():
            if term.keep or term.tens or term.calculation:
                terms += [term] * count  # Twice `4d6kh3` has other odds than `8d6kh6`.
            else:
                terms.append(term._replace(number=term.number * count))
        return joined_terms(tuple(terms), self.bonus * max(count, 0))

    def doubled(self) -> "Dice":
        """Twice the dice, and the bonus once."""
        return self.bare.times(2) + self.bonus

    def as_pool(self, wild: str = "") -> "Dice":
        """Ready to roll: a negative dice code becomes no dice, and a positive one gets `wild`."""
        terms = []
        for term in self.terms:
            if not term.code:
                terms.append(term)
            elif term.sign > 0:
                terms.append(term._replace(wild=wild))
        return Dice(terms=tuple(terms), bonus=self.bonus)


def pool(number: int) -> Dice:
    """The dice code of `number` dice, which may be negative."""
    term = Term(number=abs(number), sides=6, sign=1 if number > 0 else -1, code=True)
    return joined_terms((term,), bonus=0)


ZERO_TO_99 = Dice((Term(number=1, sides=100, low=0),))


def joined_terms(terms: tuple[Term, ...], bonus: Number) -> Dice:
    """Dice of these terms, with all dice codes merged into one that comes first."""
    codes = [term for term in terms if term.code]
    joined = [term for term in terms if not term.code]
    if net := sum(term.number * term.sign for term in codes):
        joined.insert(0, codes[0]._replace(number=abs(net), sign=1 if net > 0 else -1))
    if sum(term.number for term in joined) > limits.DICE:
        raise Refused(f"a roll has at most {limits.DICE:,} dice")
    return Dice(terms=tuple(joined), bonus=tidy(bonus))
