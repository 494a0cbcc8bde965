"""Reading the text of the traits that work by themselves, as either edition words it."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.facade import Harm
from tracker.games.fifth_edition.reading import phrases
from tracker.games.fifth_edition.reading.abilities import Ability

LONGEST_TRAIT = 2000  # Characters.
_POINTS = r"(?:hit points?|hp)"
_REGAINS = re.compile(
    rf"(?P<before>[^.]*?)(?:gains|regenerates) (?P<points>[0-9]{{1,3}}) {_POINTS} "
    r"at (?:the )?(?:start|beginning) of (?:each of )?\w+ turns?(?P<after>.*)"
)
_WHILE_STANDING = re.compile(rf"^,? (?:if|while) \w+ has (?:at least 1|1\+) {_POINTS}(?: and)?")
_STOPS = (
    re.compile(r"(?:if|when) [^,]*? takes (.*?),? this (?:\w+ )?(?:doesn'?t|does not) .*"),
    re.compile(r"this trait doesn'?t function if [^,]*? took (.*?) since .*"),
)
_RISES = re.compile(r"(?:dies|destroyed) (?:only if|if \w+ starts \w+ turn (?:with|at) 0)")
_CRITICAL = re.compile(r"(?:damage )?(?:from )?a critical hit")
_BESIDES_KINDS = re.compile(rf"(?:(?:{phrases.KINDS}|damage|or)\b|[, ])*+(.+)")


class HarmKinds(NamedTuple):
    """The damage that a trait names."""

    kinds: tuple[str, ...] = ()
    critical: bool = False

    def includes(self, harm: Harm) -> bool:
        return (self.critical and harm.critical) or not set(self.kinds).isdisjoint(harm.kinds)

    @property
    def words(self) -> str:
        said = [f"{' or '.join(self.kinds)} damage"] if self.kinds else []
        if self.critical:
            said.append("a critical hit")
        return " or ".join(said)


class Regeneration(NamedTuple):
    points: int
    stopped_by: HarmKinds
    even_at_zero: bool
    provisos: tuple[str, ...]  # What only the GM can know, as words that follow "it regenerated".


@lru_cache(maxsize=256)
def regeneration(trait: Ability) -> Regeneration | None:
    text = phrases.tidied(trait.text[:LONGEST_TRAIT]).casefold()
    first, *others = text.removesuffix(".").split(". ")
    if (regains := _REGAINS.fullmatch(first)) is None:
        return None
    stopped_by, provisos = HarmKinds(), _provisos(trait.name, regains)
    for sentence in others:
        stop = next(filter(None, (pattern.fullmatch(sentence) for pattern in _STOPS)), None)
        if stop and not re.search(r"\bboth\b|regains", stop[1]):
            stopped_by = _harm_kinds(stop[1])
            if unseen := _BESIDES_KINDS.fullmatch(_CRITICAL.sub("", stop[1])):
                is_a_source = unseen[1].startswith("from ")
                cause = f"which it cannot after damage {unseen[1]}"
                provisos.append(cause if is_a_source else f"but {sentence}")
        elif re.search("this trait|regains|function", sentence):
            provisos.append(f"but {sentence}")
    return Regeneration(int(regains["points"]), stopped_by, bool(_RISES.search(text)), (*provisos,))


def _provisos(name: str, regains: re.Match[str]) -> list[str]:
    """From around the sentence that says how much it regains, and from `(Slaad Only)`."""
    provisos = [f"which is for: {x}" for x in re.findall(r"\(([^()]+ [Oo]nly)\)", name)]
    if lead := re.match(r"(?:as long as|while|if|when) [^,]+", regains["before"]):
        provisos.append(f"which it can only {lead[0]}")
    after = _WHILE_STANDING.sub("", regains["after"]).strip(" ,")
    if place := re.fullmatch(r"(?:(?:if )?it )?isn'?t (in .+)", after):
        provisos.append(f"which it cannot {place[1]}")
    elif after:
        provisos.append(f"but its trait adds: {after}")
    return provisos


def _harm_kinds(words: str) -> HarmKinds:
    kinds = re.findall(rf"\b(?:{phrases.KINDS})\b", words)
    return HarmKinds(tuple(kinds), critical=_CRITICAL.search(words) is not None)


def past_fortitude(trait: Ability) -> HarmKinds | None:
    """The damage that allows no save. None where a trait of that name gives no save at all."""
    text = phrases.tidied(trait.text[:LONGEST_TRAIT]).casefold()
    if text and not re.search(r"\bsav(?:es?|ing)\b", text):
        return None
    excepted = re.search(r"unless [^.]+", text)
    return _harm_kinds(excepted[0]) if excepted else HarmKinds(("radiant",), critical=True)
