"""Foundry's formulas, such as `(3 - 1)d6 + floor(5 / 2)`, reduced to dice and a number."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refused

_FLAVOUR = re.compile(r"\[[^\[\]]*+\]")
_TOKEN = re.compile(r"[0-9]++(?:\.[0-9]++)?|[a-z]++|\S")
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    "round": lambda values: math.floor(values[0] + 0.5),
    "abs": lambda values: abs(values[0]),
    "min": min,
    "max": max,
}


class DiceTerm(NamedTuple):
    number: int  # Negative for dice that are subtracted.
    sides: int


class Roll(NamedTuple):
    """Some dice plus a number. As text it is written like `2d6 + 3`."""

    dice: tuple[DiceTerm, ...] = ()
    flat: float = 0

    def plus(self, other: "Roll") -> "Roll":
        return Roll(self.dice + other.dice, self.flat + other.flat)

    def negated(self) -> "Roll":
        return Roll(tuple(DiceTerm(-each.number, each.sides) for each in self.dice), -self.flat)

    @property
    def average(self) -> int:
        return math.floor(sum(each.number * (each.sides + 1) / 2 for each in self.dice) + self.flat)

    def __str__(self) -> str:
        terms = [f"{each.number}d{each.sides}" for each in self.dice]
        if self.flat or not terms:
            terms.append(str(math.floor(self.flat)))
        return " + ".join(terms).replace("+ -", "- ")


def evaluate(formula: str) -> Roll:
    """The formula's `@references` must have been replaced by their values."""
    if len(formula) > limits.FORMULA or formula.count("(") > limits.NESTING:
        raise Refused("the formula is too long")
    parser = _Parser(_TOKEN.findall(_FLAVOUR.sub("", formula).lower()))
    roll = parser.sum()
    parser.expect("")
    return roll


def _number(roll: Roll) -> float:
    if roll.dice or abs(roll.flat) > limits.NUMBER:
        raise Refused("expected a number")
    return roll.flat


class _Parser:
    """Reads the tokens of one formula, with one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.left = ["", *reversed(tokens)]  # The next token is the last. An empty one is the end.

    def take(self, *tokens: str) -> str:
        return self.left.pop() if self.left[-1] in tokens else ""

    def expect(self, token: str) -> None:
        if self.left.pop() != token:
            raise Refused("not a formula")

    def sum(self) -> Roll:
        total = self.product()
        while self.left[-1] in ("+", "-"):
            total = total.plus(self.product())
        return total

    def product(self) -> Roll:
        result = self.signed()
        while operator := self.take("*", "/"):
            left, right = _number(result), _number(self.signed())
            if operator == "/" and right == 0:
                raise Refused("a division by zero")
            flat = left * right if operator == "*" else left / right
            result = Roll(flat=_number(Roll(flat=flat)))
        return result

    def signed(self) -> Roll:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        return self.dice().negated() if negative else self.dice()

    def dice(self) -> Roll:
        count = Roll(flat=1) if self.left[-1] == "d" else self.atom()
        if not self.take("d"):
            return count
        number, sides = int(_number(count)), int(_number(self.atom()))
        if number > limits.DICE or not 1 <= sides <= limits.SIDES:
            raise Refused("no such dice")
        return Roll(dice=(DiceTerm(number, sides),)) if number > 0 else Roll()

    def atom(self) -> Roll:
        token = self.left.pop()
        if token == "(":
            inner = self.sum()
            self.expect(")")
            return inner
        if token in _FUNCTIONS:
            self.expect("(")
            values = [_number(self.sum())]
            while self.take(","):
                values.append(_number(self.sum()))
            self.expect(")")
            return Roll(flat=_FUNCTIONS[token](values))
        if token.isascii() and token[:1].isdigit():
            return Roll(flat=_number(Roll(flat=float(token))))
        raise Refused("not a formula")
