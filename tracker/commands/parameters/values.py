"""Parameters that take text, numbers, dice, a choice or fields."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import field, frozen

from tracker.commands.parameters.base import Parameter, Suggestion, Trailing
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote
from tracker.dice.notation import Dice, amount, parse
from tracker.errors import Refused, quoted
from tracker.model import space
from tracker.model.places import Point
from tracker.text import (
    Number,
    is_number,
    read_choice,
    read_flag,
    read_name,
    read_number,
    read_whole,
)

SIGNS = ("+", "-", "−")
_AMOUNT = re.compile(r"[+\-−]*(\d|d[0-9%])", re.IGNORECASE)


def looks_like_an_amount(word: Word) -> bool:
    return not word.quoted and _AMOUNT.match(word.text) is not None


class Text(Parameter):
    """Any words."""

    def spell(self, argument: str, scope: Scope) -> str:
        return quote(argument) if self.key else " ".join(map(quote, argument.split()))


class Name(Parameter):
    def read(self, words: Sequence[Word], scope: Scope) -> str:
        return read_name(joined(words))


@frozen(eq=False, repr=False)
class RestOfLine(Parameter):
    """Text exactly as it is typed, quotes and `=` included."""

    several_lines: bool = field(default=False, kw_only=True)  # Whether a paste may have them.

    def spell(self, argument: str, scope: Scope) -> str:
        return argument


@frozen(eq=False, repr=False)
class Flag(Parameter):
    label: str = field(default="yes", kw_only=True)

    def read(self, words: Sequence[Word], scope: Scope) -> bool:
        return read_flag(joined(words))

    def spell(self, argument: bool, scope: Scope) -> str:
        return "yes" if argument else "no"

    def options(self, scope: Scope) -> list[str]:
        return ["no", "yes"]


@frozen(eq=False, repr=False)
class Choice(Parameter):
    """One of some words. A beginning that only one of them has will do."""

    among: Callable[[Scope], Sequence[str]]
    one_word: bool = field(default=False, kw_only=True)
    if_none: str = field(default="", kw_only=True)  # The refusal where there is nothing to choose.

    def count_words(self, words: Sequence[Word], later: Sequence[Parameter], scope: Scope) -> int:
        return min(len(words), 1) if self.one_word else super().count_words(words, later, scope)

    def options(self, scope: Scope) -> list[str]:
        return list(self.among(scope))

    def read(self, words: Sequence[Word], scope: Scope) -> str:
        if self.if_none and not self.options(scope):
            raise Refused(self.if_none)
        return read_choice(self.key or self.name, joined(words), self.options(scope))

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        return self.completions_as_suggestions(text, scope)


class SeveralChoices(Choice):
    """With commas between."""

    def read(self, words: Sequence[Word], scope: Scope) -> Any:
        what, options = self.key or self.name, self.options(scope)
        texts = joined(words).split(",")
        return list(dict.fromkeys(read_choice(what, text.strip(), options) for text in texts))

    def spell(self, argument: Sequence[str], scope: Scope) -> str:
        return quote(",".join(argument))


class Whole(Parameter):
    """A whole number, as one word."""

    def count_words(self, words: Sequence[Word], later: Sequence[Parameter], scope: Scope) -> int:
        return min(len(words), 1)

    def read(self, words: Sequence[Word], scope: Scope) -> int:
        return read_whole(joined(words))


@frozen(eq=False, repr=False)
class LastNumber(Trailing):
    """A number among the last words of a line."""

    whole: bool = field(default=False, kw_only=True)

    def fits(self, word: Word) -> bool:
        return is_number(word.text) and not (self.whole and word.quoted)

    def read(self, words: Sequence[Word], scope: Scope) -> Number:
        return read_whole(joined(words)) if self.whole else read_number(joined(words))


class AnyDice(Parameter):
    def read(self, words: Sequence[Word], scope: Scope) -> str:
        parse(joined(words))
        return joined(words)

    def resolve(self, argument: str, scope: Scope) -> Dice:
        return parse(argument)


@frozen(eq=False, repr=False)
class Amount(Parameter):
    """Points, or dice. The dice may have spaces in them."""

    measure: Callable[[Scope], str]  # What the amount is of, in this game.

    def first_word(self, words: Sequence[Word]) -> int:
        places = [n for n, word in enumerate(words) if n and looks_like_an_amount(word)]
        if len(words) < 2:
            return len(words)
        if not places:
            raise Refused(f"{quoted(words[-1].text)} is not a number or dice")
        first = places[-1]
        while first > 1 and _are_joined(words[first - 1], words[first]):
            first -= 1
        return first

    def count_words(self, words: Sequence[Word], later: Sequence[Parameter], scope: Scope) -> int:
        places = [n for n, word in enumerate(words) if looks_like_an_amount(word)]
        return places[-1] + 1 if places else len(words)

    def read(self, words: Sequence[Word], scope: Scope) -> str | Number:
        if not any(map(looks_like_an_amount, words)):
            raise Refused(f"{quoted(joined(words))} is not a number or dice")
        dice = amount(joined(words))
        if not dice.terms and (dice.bonus < 0 or not isinstance(dice.bonus, int)):
            raise Refused(f"the amount is a whole number, 0 or more, not {dice}")
        return dice.plain

    def resolve(self, argument: str | Number, scope: Scope) -> Dice:
        return amount(argument)

    def hint_for(self, text: str, scope: Scope) -> str:
        return self.measure(scope)


def _are_joined(one: Word, other: Word) -> bool:
    return one.text.endswith(SIGNS) or other.text.startswith(SIGNS)


@frozen(eq=False, repr=False)
class Direction(Trailing):
    label: str = field(default="WAY", kw_only=True)
    hint: str = field(default="a direction, such as north-east or ne", kw_only=True)

    def fits(self, word: Word) -> bool:
        return not is_number(word.text)

    def read(self, words: Sequence[Word], scope: Scope) -> int:
        return space.read_direction(joined(words))

    def spell(self, argument: int, scope: Scope) -> str:
        return space.COMPASS[argument]

    def options(self, scope: Scope) -> list[str]:
        return list(space.COMPASS)


OFF_THE_MAP = "off"


class Position(Parameter):
    def read(self, words: Sequence[Word], scope: Scope) -> list[Number] | str:
        text = joined(words)
        return OFF_THE_MAP if text.casefold() == OFF_THE_MAP else list(space.read_point(text))

    def resolve(self, argument: list[Number] | str, scope: Scope) -> Point | None:
        return None if isinstance(argument, str) else Point(*argument)

    def spell(self, argument: list[Number] | str, scope: Scope) -> str:
        return argument if isinstance(argument, str) else ",".join(map(str, argument))


@frozen(eq=False, repr=False)
class Pairs(Parameter):
    """Each `key=value` that no other parameter takes, in the order typed."""

    known: Callable[[Scope], dict[str, list[str]]]  # For completion: keys, and their usual values.
    values_run_on: bool = field(default=False, kw_only=True)  # So a value needs no quotes.

    def read(self, words: Sequence[Word], scope: Scope) -> list[list[str]]:
        return [[word.key, word.text] for word in words]

    def resolve(self, argument: Any, scope: Scope) -> list[tuple[str, str]]:
        return [(key, value) for key, value in argument]

    def spell(self, argument: Any, scope: Scope) -> str:
        return " ".join(f"{quote(key)}={quote(value)}" for key, value in argument)
