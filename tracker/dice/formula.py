"""Formulas: arithmetic over numbers, dice and names, such as `weapon.damage + floor(str / 2)`.

There are no loops and no definitions, and nothing here runs the GM's text as code.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tracker import limits
from tracker.dice import arithmetic, odds
from tracker.dice.notation import parse
from tracker.dice.terms import Calculation, Dice, joined_terms
from tracker.errors import Refused, quoted, unknown
from tracker.text import MINUSES, Number, read_number, tidy

Lookup = Callable[[str], Dice]  # The value of a name.

# Each function, with the fewest and the most arguments that it takes.
_FUNCTIONS = {
    **dict.fromkeys(("min", "max"), (2, limits.FORMULA)),
    **dict.fromkeys((*arithmetic.ROUNDINGS, "explode"), (1, 1)),
    "dice": (2, 2),
}
_DIE = r"(?:[0-9]*d(?:[0-9]+|%|f\b)|[0-9]+d\b)(?:!|\.\.|(?:kh|kl|dl|dh|[krsbp])|[0-9])*"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<dice>{_DIE}(?:\|{_DIE})*)(?![\w.])
        |(?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?![\w.])
        |(?P<name>[^\W0-9]\w*(?:\.\w+)?)
        |(?P<sign>[-+*/(),]))""",
    re.VERBOSE | re.IGNORECASE,
)


class Formula(NamedTuple):
    """A formula, or a part of one. `read` makes it, and it never changes.

    With no operator it is a name, or else a value that is written out.
    """

    text: str
    operator: str = ""
    operands: tuple["Formula", ...] = ()
    name: str = ""
    value: Dice = Dice()

    def leaves(self) -> Iterator["Formula"]:
        """Its names, numbers and dice."""
        if not self.operator:
            yield self
        for operand in self.operands:
            yield from operand.leaves()

    def names(self) -> Iterator[str]:
        return (leaf.name for leaf in self.leaves() if leaf.name)

    def parts(self, sign: int = 1) -> Iterator[tuple[int, "Formula"]]:
        """What it adds up, each with its sign: the lines of a stack."""
        if self.operator == "sum":
            for operand in self.operands:
                yield from operand.parts(sign)
        elif self.operator == "negative":
            yield from self.operands[0].parts(-sign)
        else:
            yield sign, self

    def check_fixed_parts(self) -> None:
        """Refuse it now if it is sure to fail whatever its names stand for."""
        for part in _fixed_parts(self):
            dice = part._replace(text=self.text).worked_out(lambda name: Dice())
            odds.spread(tuple(term for term in dice.terms if term.calculation))

    def worked_out(self, lookup: Lookup) -> Dice:
        """With its names filled in, and its dice still to be rolled."""
        if self.name and not self.operator:
            return lookup(self.name)
        try:
            values = ((sign, _as_dice(_value(part, lookup))) for sign, part in self.parts())
            return sum((value if sign > 0 else -value for sign, value in values), Dice())
        except _Impossible as why:
            raise Refused(f"the formula {quoted(self.text)}: {why}") from None


def _fixed_parts(formula: Formula) -> Iterator[Formula]:
    """The largest parts that hold no name, and each division of a name by such a part."""
    if not any(formula.names()):
        yield formula
        return
    if formula.operator == "/" and not any(formula.operands[1].names()):
        yield formula._replace(operands=(of_number(1), formula.operands[1]))
    for operand in formula.operands:
        yield from _fixed_parts(operand)


class _Impossible(Exception):
    """The arithmetic has failed, as opposed to the looking up of a name."""


# Working one out

_Value = Dice | Calculation | Fraction  # Fractions stay exact until the end.


def _value(formula: Formula, lookup: Lookup) -> _Value:
    if not formula.operator:
        dice = lookup(formula.name) if formula.name else formula.value
        return dice if dice.terms else Fraction(arithmetic.exact(dice.bonus))
    values = [_value(operand, lookup) for operand in formula.operands]
    try:
        return _combined(formula.operator, values)
    except Refused as why:
        raise _Impossible(why) from None


def _combined(operator: str, values: list[_Value]) -> _Value:
    if operator == "explode":
        return _exploding(_as_dice(values[0]))
    if operator == "dice":
        if not isinstance(values[0], Fraction):
            raise Refused("the first part of dice(…) is how many, and cannot be dice")
        return _as_dice(values[1]).times(int(values[0]))
    if operator == "negative":
        operator, values = "-", [Fraction(0), *values]
    operator = "+" if operator == "sum" else operator
    numbers = [value for value in values if isinstance(value, Fraction)]
    if len(numbers) == len(values):
        return Fraction(arithmetic.apply(operator, numbers))
    if operator == "/" and values[1] == 0:
        raise Refused("it divides by zero")
    if operator in "+-" and not any(isinstance(value, Calculation) for value in values):
        first, *rest = map(_as_dice, values)
        return sum(rest if operator == "+" else (-each for each in rest), first)
    return Calculation(operator, tuple(map(_as_operand, values)))


def _as_dice(value: _Value) -> Dice:
    if isinstance(value, Calculation):
        return joined_terms((value.as_term(),), bonus=0)
    return value if isinstance(value, Dice) else Dice(bonus=tidy(float(value)))


def _as_operand(value: _Value) -> Calculation | Dice:
    """Dice that are an operand hold no calculation of their own, so each is one throw."""
    if isinstance(value, Fraction) and value.denominator > 1:
        return Calculation("/", tuple(Dice(bonus=each) for each in value.as_integer_ratio()))
    if not isinstance(value, Dice):
        return value if isinstance(value, Calculation) else _as_dice(value)
    whole: Calculation | Dice = Dice(
        tuple(t for t in value.terms if not t.calculation), value.bonus
    )
    for term in value.terms:
        if term.calculation:
            whole = Calculation("+" if term.sign > 0 else "-", (whole, term.calculation))
    return whole


def _exploding(dice: Dice) -> Dice:
    for term in dice.terms:
        if term.sides < 2 or not term._replace(explode=False, success=0).is_plain or term.code:
            raise Refused(f"{term} cannot explode")
    return Dice(tuple(term._replace(explode=True) for term in dice.terms), dice.bonus)


# Reading one


def of_number(value: Number) -> Formula:
    return Formula(str(value), value=Dice(bonus=value))


def of_name(name: str) -> Formula:
    return Formula(name, name=name)


@lru_cache(maxsize=512)
def read(text: str) -> Formula:
    if len(text) > limits.FORMULA:
        raise Refused(f"a formula has at most {limits.FORMULA} characters")
    try:
        return _Reader(text).whole()
    except Refused as why:
        raise Refused(f"cannot read the formula {quoted(text)}: {why}") from None


class _Reader:
    """Reads one formula, from left to right."""

    def __init__(self, text: str) -> None:
        self._text = text.translate(MINUSES).replace("×", "*").strip()
        self._at = self._depth = 0

    def whole(self) -> Formula:
        formula = self._sum()
        if self._at < len(self._text):
            raise self._expected("+, -, * or /")
        return formula

    def _expected(self, what: str) -> Refused:
        rest = self._text[self._at :].strip()
        return Refused(f"expected {what} at {quoted(rest) if rest else 'the end'}")

    def _take(self, signs: str) -> str:
        """The next sign, if it is one of these."""
        found = _TOKEN.match(self._text, self._at)
        if found and found["sign"] and found["sign"] in signs:
            self._at = found.end()
            return found["sign"]
        return ""

    def _since(self, start: int) -> str:
        return " ".join(self._text[start : self._at].split())

    def _sum(self) -> Formula:
        start, parts = self._at, [self._product()]
        while sign := self._take("+-"):
            part = self._product()
            parts.append(part if sign == "+" else Formula(f"-{part.text}", "negative", (part,)))
        return parts[0] if len(parts) == 1 else Formula(self._since(start), "sum", tuple(parts))

    def _product(self) -> Formula:
        start, depth = self._at, self._depth
        formula = self._factor()
        while sign := self._take("*/"):
            self._go_deeper()
            operands = (formula, self._factor())
            formula = Formula(self._since(start), sign, operands)
        self._depth = depth
        return formula

    def _go_deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refused(f"it is nested more than {limits.NESTING} deep")

    def _factor(self) -> Formula:
        start = self._at
        if not (sign := self._take("+-(")):
            return self._single()
        self._go_deeper()
        inner = self._sum() if sign == "(" else self._factor()
        if sign == "(" and not self._take(")"):
            raise self._expected(")")
        self._depth -= 1
        return Formula(self._since(start), "negative", (inner,)) if sign == "-" else inner

    def _single(self) -> Formula:
        start, found = self._at, _TOKEN.match(self._text, self._at)
        if found is None or found["sign"]:
            raise self._expected("a number, dice or a name")
        self._at = found.end()
        if found["dice"]:
            return Formula(found["dice"], value=parse(found["dice"]))
        if found["number"]:
            return of_number(read_number(found["number"]))
        return self._call(found["name"], start) if self._take("(") else of_name(found["name"])

    def _call(self, function: str, start: int) -> Formula:
        if function not in _FUNCTIONS:
            raise Refused(unknown("function", function, _FUNCTIONS))
        self._go_deeper()
        arguments = [self._sum()]
        while self._take(","):
            arguments.append(self._sum())
        if not self._take(")"):
            raise self._expected(")")
        self._depth -= 1
        fewest, most = _FUNCTIONS[function]
        if not fewest <= len(arguments) <= most:
            if most > fewest:
                how_many = f"{fewest} or more parts"
            else:
                how_many = "one part" if most == 1 else "two"
            raise Refused(f"{function}(…) takes {how_many}")
        return Formula(self._since(start), function, tuple(arguments))
