"""The words after an amount of damage or healing: its kind, a pool, or a part of the body."""

import re
from contextlib import suppress
from typing import NamedTuple

from attrs import frozen

from tracker.commands.parameters.values import Amount
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined
from tracker.dice.notation import amount
from tracker.engine.effects import kinds
from tracker.engine.game.game import Game
from tracker.engine.play.play import play_of
from tracker.errors import Refused
from tracker.text import read_choice

_RUN_TOGETHER = re.compile(r"([+\-−]*[0-9d].*[0-9!%]|[0-9])([^\W\d]+)", re.IGNORECASE)


class Destination(NamedTuple):
    kind: str = ""
    pool: str = ""
    part: str = ""


def read_destination(game: Game, text: str, with_kinds: bool) -> Destination:
    """A kind or a pool is one word, before or after the part. A part's name comes first."""
    pack, words = game.pack, text.split()
    read_part = play_of(game).harm.read_part
    named = [*(pack.kinds if with_kinds else ()), *pack.pools]
    if not (words and named):
        return Destination(part=read_part(text))
    with suppress(Refused):
        return Destination(part=read_part(text))
    what = "kind of damage" if with_kinds and pack.kinds else "pool"
    if _is_a_part(game, " ".join(words[:-1])):
        word, others = words[-1], words[:-1]
    else:
        word, others = words[0], words[1:]
    if len(words) == 1 and pack.locations:  # The message should know of the parts too.
        read_choice("kind or part", word, [*named, *pack.tables[pack.locations].names])
    name, part = read_choice(what, word, named), read_part(" ".join(others))
    return Destination(pool=name) if name in pack.pools else Destination(kind=name, part=part)


def without_qualities(game: Game, text: str) -> tuple[str, list[str]]:
    """`slashing magical` as `slashing`, and the quality."""
    rest, found = [], []
    for word in text.split():
        if quality := kinds.quality_meant_by(game.pack, word):
            found.append(quality)
        else:
            rest.append(word)
    return " ".join(rest), found


def _is_a_part(game: Game, text: str) -> bool:
    with suppress(Refused):
        return bool(text and play_of(game).harm.read_part(text))
    return False


def _taken_apart(text: str) -> tuple[str, str] | None:
    """`11fi` as `11` and `fi`, unless the letters are a part of the dice, as in `4dF`."""
    found = _RUN_TOGETHER.fullmatch(text)
    with suppress(Refused):
        amount(text)
        return None
    return (found[1], found[2]) if found else None


@frozen(eq=False, repr=False)
class HarmAmount(Amount):
    """An amount that may run into the word after it, as in `11fire`."""

    with_kinds: bool = False

    def regroup(self, words: list[Word], scope: Scope) -> list[Word]:
        pack = scope.game.pack
        if not (words and (pack.kinds or pack.pools)) or words[-1].quoted:
            return words
        last = len(without_qualities(scope.game, joined(words))[1]) + 1
        if last > len(words) or (parts := _taken_apart(words[-last].text)) is None:
            return words
        apart = (words[-last]._replace(text=each) for each in parts)
        return [*words[:-last], *apart, *words[len(words) - last + 1 :]]

    def hint_for(self, text: str, scope: Scope) -> str:
        """What else may be typed, and what a kind will do."""
        text, qualities = without_qualities(scope.game, text)
        pack, word = scope.game.pack, _last_word(text)
        if self.with_kinds and word[:1].isalpha():
            with suppress(Refused):
                return _what_a_kind_does(scope, read_choice("kind", word, pack.kinds), qualities)
        matters = self.with_kinds and any(kinds.has_any(pack, who) for who in scope.subjects)
        others = [*(["its kind"] if matters else []), *pack.pools]
        return self.measure(scope) + (f"; then {' or '.join(others)}" if others else "")


def _last_word(text: str) -> str:
    """Of `11fi`, that is `fi`."""
    words = text.split()
    if not words:
        return ""
    parts = _taken_apart(words[-1])
    return parts[1] if parts else words[-1]


def _what_a_kind_does(scope: Scope, kind: str, qualities: list[str]) -> str:
    """To each of those whom the prompt is about, and which qualities would change that."""
    pack, said = scope.game.pack, [" ".join([kind, *qualities])]
    for who in scope.subjects:
        if guard := kinds.describe(pack, who, kind, qualities):
            said.append(f"{who.name} {guard}")
    that_matter = {x for who in scope.subjects for x in kinds.qualities_that_matter(pack, who)}
    if that_matter and not qualities:
        said.append(f"add {' or '.join(sorted(that_matter))} if so")
    return "; ".join(said)
