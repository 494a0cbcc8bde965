"""The words of a line that name an effect, say how long it lasts, or name a zone."""

import re
from collections.abc import Sequence

from tracker.commands.parameters.base import Parameter, Suggestion, Trailing
from tracker.commands.parameters.values import SIGNS, Text, looks_like_an_amount
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote
from tracker.errors import Refused, nearest, quoted
from tracker.model import timers, zones
from tracker.model.effects import Zone
from tracker.text import is_number, key_of, read_name, read_whole, spelling_key

_TIME_OR_FIGURE = re.compile(r"|(r|rds?|rounds?|turns?|phases?|min\w*|sec\w*|d?[0-9]).*", re.I)
_FIRST_WORD = re.compile(r"([^\s0-9]*)\s*(.*)", re.DOTALL)
_LAST_WORD_SECRET = re.compile(r"(?<=\S) secret$", re.IGNORECASE)
_MOST_WORDS_IN_A_TITLE = 10


class ConditionName(Parameter):
    def read(self, words: Sequence[Word], scope: Scope) -> str:
        if is_number(words[0].text) and not words[0].quoted:
            raise Refused("name the condition, as in: condition g1 blinded 2")
        name = read_name(joined(words))
        if name.casefold() not in map(str.casefold, self.options(scope)):
            refuse_a_bare_secret(words)
        refuse_stray_figures(words, scope)
        pack = scope.game.pack
        is_alias = spelling_key(name) in map(spelling_key, pack.condition(name).aliases)
        return pack.condition_key(name) if is_alias or name.casefold() in pack.conditions else name

    def options(self, scope: Scope) -> list[str]:
        everyone = scope.encounter.combatants
        in_play = (held.name for who in everyone for held in who.conditions if not held.lost_item)
        return list(dict.fromkeys([*scope.game.pack.conditions, *in_play]))

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        """`bl2` is blinded for two rounds. The last suggestion is the word as it was typed.

        `blinded secret` is taken for `secret=yes`, since a slip there would tell the players.
        """
        text = text.strip()
        if text.casefold() not in map(str.casefold, self.options(scope)):
            text = _LAST_WORD_SECRET.sub(" secret=yes", text)
        found = _FIRST_WORD.fullmatch(text)
        word, rest = found.groups() if found else ("", "")
        of_several_words = rest[:1].isalpha() and "=" not in rest.split()[0]
        names = [] if of_several_words else self.complete(word, scope)
        names.sort(key=lambda name: name.casefold() != word.casefold())
        meaning = scope.game.pack.condition
        suggestions = [
            Suggestion(name, rest or meaning(name).means, f"{quote(name)} {rest}") for name in names
        ]
        if word and word.casefold() not in map(str.casefold, names):
            suggestions.append(Suggestion(text, "as typed", f"{word} {rest}"))
        return suggestions


def refuse_a_bare_secret(words: Sequence[Word]) -> None:
    """As part of the name, the word would tell the players what it was meant to keep from them."""
    bare = (word.text for word in words if not word.quoted)
    if len(words) > 1 and any(nearest(text, ["secret"], alike=0.8) for text in bare):
        raise Refused("to keep it from the players write secret=yes; for that name, use quotes")


def refuse_stray_figures(words: Sequence[Word], scope: Scope) -> None:
    """`burning 3 1d6` and `blinded 2 rounds` are not names, while `level 2 exhaustion` is."""
    pack = scope.game.pack
    for place, word in enumerate(words):
        if not place or not looks_like_an_amount(word):
            continue
        follows_a_condition = pack.condition_key(joined(words[:place])) in pack.conditions
        a_length = _TIME_OR_FIGURE.fullmatch(joined(words[place + 1 :]))
        if follows_a_condition or a_length or not word.text.isdigit():
            raise Refused(
                f"{quoted(joined(words[place:]))} is not understood: after the name come the "
                "rounds or a time, and a signed modifier, as in dazed 3 -2 or warded 10m. "
                "A name with figures needs quotes"
            )


class SignedModifier(Trailing):
    def fits(self, word: Word) -> bool:
        return not word.quoted and word.text.startswith(SIGNS)


class Length(Trailing):
    """So many rounds, or a time such as `10m`, which stays text."""

    def regroup(self, words: list[Word], scope: Scope) -> list[Word]:
        """`10 minutes` is one word."""
        for place in range(len(words) - 1, 1, -1):
            time = joined(words[place - 1 : place + 1])
            if not (words[place - 1].quoted or words[place].quoted) and timers.read_time(time):
                return [*words[: place - 1], Word(time.replace(" ", "")), *words[place + 1 :]]
        return words

    def fits(self, word: Word) -> bool:
        is_rounds = is_number(word.text) and not word.text.startswith(SIGNS)
        return not word.quoted and (is_rounds or timers.read_time(word.text) is not None)

    def read(self, words: Sequence[Word], scope: Scope) -> int | str:
        return read_whole(joined(words)) if is_number(joined(words)) else joined(words)


class ZoneName(Parameter):
    """The last words of a line. They stay text, since a correction may give a zone another id."""

    def regroup(self, words: list[Word], scope: Scope) -> list[Word]:
        titles = [key_of(title) for title in zones.by_title(scope.encounter)]
        for first in range(max(len(words) - _MOST_WORDS_IN_A_TITLE, 0), len(words) - 1):
            name = joined(words[first:])
            if any(title.startswith(key_of(name)) for title in titles):
                return [*words[:first], Word(name, quoted=True)]
        return words

    def read(self, words: Sequence[Word], scope: Scope) -> str:
        return zones.title(scope.encounter, zones.find(scope.encounter, joined(words)))

    def resolve(self, argument: str, scope: Scope) -> Zone:
        return zones.find(scope.encounter, argument)

    def options(self, scope: Scope) -> list[str]:
        return list(zones.by_title(scope.encounter))

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        return self.completions_as_suggestions(text, scope)


class DiceOfAKind(Text):
    """Such as `hurts=2d6 fire`, which needs no quotes."""

    def runs_on_to(self, word: Word, scope: Scope) -> bool:
        return not (word.key or word.quoted) and word.text.casefold() in scope.game.pack.kinds
