"""A roll of the dice, by the tracker or as typed from the table.

Dice that hold a calculation are several rolls: see `throws_of` and `put_together`.
"""

import re
from collections import deque
from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import NamedTuple

from tracker import limits
from tracker.dice import arithmetic, cards
from tracker.dice.odds import spread
from tracker.dice.terms import WILD_COMPLICATION, WILD_DROP, Dice, Term
from tracker.errors import Refused, quoted
from tracker.text import Number, figure, read_number, read_whole, tidy

# These two are equal, and are told apart with `is`.
_TENS_DIE = Term(number=1, sides=10, low=0)
_UNITS_DIE = Term(number=1, sides=10, low=0)
_MOST_EXPLOSIONS = 100 * limits.DICE  # For each term, so that every roll ends.


class DiceResult(NamedTuple):
    """One throw: what the dice show before bonuses, and the total after them.

    `roll` and `read` make it. It is immutable, and kept for as long as its action needs it.
    """

    shown: Number
    total: Number
    faces: tuple[int, ...] = ()
    typed: bool = False
    complication: bool = False
    final: bool = False  # The total was given, rather than the dice.
    overruled: bool = False  # A final total that these dice could not have made.

    def with_bonus(self, bonus: Number) -> "DiceResult":
        """The same throw, once its stack has changed. A final total stays what it was."""
        if self.final:
            return self._replace(shown=tidy(self.total - bonus))
        return self._replace(total=tidy(self.shown + bonus))


class Bounds(NamedTuple):
    """The least and the most that dice show. An end is None if they explode towards it."""

    low: int | None
    high: int | None


def is_calculated(dice: Dice) -> bool:
    return any(term.calculation for term in dice.terms)


def throws_of(dice: Dice) -> list[Dice]:
    """The separate throws that these dice need: all that are added, and then each operand."""
    added = Dice(tuple(term for term in dice.terms if not term.calculation))
    others = [each for term in dice.terms if term.calculation for each in term.calculation.throws()]
    return [added, *others] if added.terms else others


def put_together(dice: Dice, thrown: Sequence[DiceResult]) -> DiceResult:
    """The result of calculated dice, from the results of `throws_of(dice)`."""
    totals = (result.total for result in thrown)
    shown = 0 if all(term.calculation for term in dice.terms) else next(totals)
    for term in dice.terms:
        if term.calculation:
            shown += term.sign * floor(arithmetic.result_of(term.calculation, totals))
    return DiceResult(shown, tidy(shown + dice.bonus), typed=all(each.typed for each in thrown))


def one_card(deck: Sequence[int]) -> Dice:
    return Dice((Term(number=1, sides=len(deck), deck=tuple(deck)),))


def is_card(dice: Dice) -> bool:
    return any(term.deck for term in dice.terms)


def roll(dice: Dice, random: Random) -> DiceResult:
    if is_card(dice):
        card = random.choice(dice.terms[0].deck)
        return DiceResult(shown=card, total=card)
    return _throw(dice, lambda term: random.randint(term.low, term.high), typed=False)


def read(dice: Dice, text: str) -> DiceResult:
    """A typed roll: the sum (`11`), each face (`3 6 2`), or the final total (`=17`)."""
    text = text.strip()
    if is_card(dice):
        card = cards.read(text)
        return DiceResult(shown=card, total=card, typed=True)
    if text.startswith("="):
        return final_total(dice, read_number(text.removeprefix("=")))
    words = re.split(r"[\s,/]+|(?<=[0-9])\+", text.strip(",/ "))
    if len(words) > 1 or _is_the_face_of_a_counted_die(dice, text):
        return _read_faces(dice, words)
    return _read_sum(dice, text)


def _is_the_face_of_a_counted_die(dice: Dice, text: str) -> bool:
    """For one die, `1` could be its face or its one success. It is the face."""
    die = _single_die(dice)
    return die is not None and bool(die.success) and text != "0"


def bounds(dice: Dice) -> Bounds:
    if is_calculated(dice):
        found = spread(dice.terms)
        return Bounds(found.low, found.low + len(found.ways) - 1) if found else Bounds(None, None)
    low = high = 0
    for term in dice.terms:
        most_dice = abs(term.keep) if term.keep else term.number
        fewest_dice = max(0, most_dice - 2) if term.wild == WILD_DROP else most_dice
        least, most = (0, 1) if term.success else (term.low, term.high)
        ends = (term.sign * fewest_dice * least, term.sign * most_dice * most)
        low += min(ends)
        high += max(ends)
    exploding_signs = {term.sign for term in dice.terms if term.explode or term.wild}
    return Bounds(
        low=None if -1 in exploding_signs else low,
        high=None if 1 in exploding_signs else high,
    )


def span(dice: Dice) -> str:
    """What may be typed for these dice, in words."""
    if is_card(dice):
        return cards.HOW_TO_TYPE
    if dice.terms and all(term.success for term in dice.terms):
        return "its face" if _single_die(dice) else "how many successes, or each face"
    if any(term.wild and term.number > 1 for term in dice.terms):
        return "the sum, or each face with the Wild Die first"
    return _range_of(dice)


def _range_of(dice: Dice) -> str:
    """`2 to 12`, or `3 or more`."""
    low, high = bounds(dice)
    if low is None:
        return "any number" if high is None else f"{figure(high)} or less"
    if high is not None:
        return f"{figure(low)} to {figure(high)}"
    if die := _single_exploding_die(dice):
        return f"{figure(low)} or more: throw each {die.sides} again, and add"
    return f"{figure(low)} or more"


def _single_die(dice: Dice) -> Term | None:
    if len(dice.terms) == 1 and dice.terms[0].number == 1:
        return dice.terms[0]
    return None


def _single_exploding_die(dice: Dice) -> Term | None:
    die = _single_die(dice)
    return die if die and (die.explode or die.wild) and not die.success else None


def _can_show(dice: Dice, value: Number) -> bool:
    low, high = bounds(dice)
    if (low is not None and value < low) or (high is not None and value > high):
        return False
    if not isinstance(value, int):
        return False
    if (die := _single_exploding_die(dice)) and value != 0 and value % die.sides == 0:
        return False
    if None in (low, high) and (totals := spread(dice.terms)):
        # Exploding dice can leave gaps between their bounds. Only the lower half of the spread
        # is trusted, since the count of explosions is cut off towards its end.
        index = value - totals.low
        if 0 <= index < len(totals.ways) // 2:
            return totals.ways[index] > 0
    return True


def _read_face(term: Term, word: str) -> int:
    return 100 if word == "00" and term.high == 100 else read_whole(word)


def final_total(dice: Dice, total: Number) -> DiceResult:
    shown = tidy(total - dice.bonus)
    overruled = not _can_show(dice, shown)
    return DiceResult(shown=shown, total=total, typed=True, final=True, overruled=overruled)


def _read_sum(dice: Dice, text: str) -> DiceResult:
    shown = _read_face(dice.terms[0], text) if len(dice.terms) == 1 else read_whole(text)
    if not _can_show(dice, shown):
        raise Refused(f"{dice.bare} cannot show {figure(shown)}: {_remedy(dice, shown)}")
    # A sum reveals the Wild Die's face only if that is the only die.
    die = _single_die(dice)
    complication = die is not None and die.wild == WILD_COMPLICATION and shown == 1
    total = tidy(shown + dice.bonus)
    return DiceResult(shown=shown, total=total, typed=True, complication=complication)


def _remedy(dice: Dice, shown: int) -> str:
    if any(term.success for term in dice.terms):
        return f"type {span(dice)}"
    shows = f"it shows {_range_of(dice)}"
    could_be_the_total = _can_show(dice, tidy(shown - dice.bonus))
    return f"{shows}; for a total of {shown}, type ={shown}" if could_be_the_total else shows


def _read_faces(dice: Dice, words: list[str]) -> DiceResult:
    """Where several kinds of dice explode, their further throws may also all come last."""
    try:
        return _read_term_by_term(dice, words)
    except Refused:
        if (regrouped := _grouped_by_term(dice, words)) is None:
            raise
        return _read_term_by_term(dice, regrouped)


def _grouped_by_term(dice: Dice, words: list[str]) -> list[str] | None:
    """From every die's face and then the further throws. None if the words cannot be that."""
    count = sum(term.number for term in dice.terms)
    if len(words) <= count or any(term.tens or term.reroll or term.wild for term in dice.terms):
        return None
    first, further, grouped = deque(words[:count]), deque(words[count:]), []
    for term in dice.terms:
        own = [first.popleft() for _ in range(term.number)]
        while term.explode and further and len(own) < term.number + own.count(str(term.high)):
            own.append(further.popleft())
        grouped += own
    return None if further else grouped


def _read_term_by_term(dice: Dice, words: list[str]) -> DiceResult:
    unread = deque(words)

    def next_face(term: Term) -> int:
        if not unread:
            again = ", and each die that explodes again" if None in bounds(dice) else ""
            if term.wild:
                again = ". The first is the Wild Die, and after a 6 its next throw comes last"
            elif term.reroll:
                again = ", and then each reroll"
            raise Refused(f"too few faces for {dice.bare}: type the sum, or every die{again}")
        face = _read_face(term, unread.popleft())
        if term is _TENS_DIE and face % 10 == 0:
            face //= 10
        if not term.low <= face <= term.high:
            raise Refused(f"a die of {term} shows {figure(term.low)} to {term.high}, not {face}")
        return face

    thrown = _throw(dice, next_face, typed=True)
    if unread:
        raise Refused(f"too many faces for {dice.bare}: {quoted(' '.join(words))}")
    return thrown


def _throw(dice: Dice, next_face: Callable[[Term], int], typed: bool) -> DiceResult:
    """Take faces term by term: the Wild Die, the other dice, and then any that go again."""
    all_faces: list[int] = []
    shown = 0
    complication = False
    for term in dice.terms:
        faces, worth = (_throw_percentile if term.tens else _throw_term)(term, next_face)
        if term.wild == WILD_COMPLICATION and faces[0] == 1:
            complication = True
        shown += term.sign * worth
        all_faces += faces
    return DiceResult(
        shown=shown,
        total=tidy(shown + dice.bonus),
        faces=tuple(all_faces),
        typed=typed,
        complication=complication,
    )


def _throw_term(term: Term, next_face: Callable[[Term], int]) -> tuple[list[int], int]:
    """Every face that was thrown, and what they come to."""
    faces = [next_face(term) for _ in range(term.number)]
    further = [next_face(term) for face in faces if face in term.reroll]
    further += _throw_explosions(term, faces, next_face)
    counted = [face for face in _faces_that_count(term, faces) if face not in term.reroll] + further
    return faces + further, sum(map(term.worth_of, counted))


def _throw_percentile(term: Term, next_face: Callable[[Term], int]) -> tuple[list[int], int]:
    """The tens dice, and then the units die. Two zeros are 100."""
    tens = [10 * next_face(_TENS_DIE) for _ in range(abs(term.tens) + 1)]
    units = next_face(_UNITS_DIE)
    results = [(each + units) or 100 for each in tens]
    return [*tens, units], min(results) if term.tens > 0 else max(results)


def _throw_explosions(term: Term, faces: list[int], next_face: Callable[[Term], int]) -> list[int]:
    """The further faces of the dice that explode, each thrown until it misses its highest."""
    if term.explode:
        still_exploding = faces.count(term.high)
    elif term.wild:
        still_exploding = faces[:1].count(term.high)
    else:
        return []
    explosions: list[int] = []
    while still_exploding and len(explosions) < _MOST_EXPLOSIONS:
        face = next_face(term)
        explosions.append(face)
        if face != term.high:
            still_exploding -= 1
    return explosions


def _faces_that_count(term: Term, faces: list[int]) -> list[int]:
    if term.keep:
        return sorted(faces, reverse=term.keep > 0)[: abs(term.keep)]
    if term.wild == WILD_DROP and faces[0] == 1:
        other_faces = sorted(faces[1:])
        return other_faces[:-1]
    return faces
