"""Reading and writing the small things that people type: numbers, yes and no, names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from tracker import limits
from tracker.errors import Refused, quoted, unknown

Number = int | float

MINUSES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)")
# Control codes, overrides of the writing direction, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile("\r\n|[\t\n\r\u2028\u2029]")
_MOST = re.compile(r"(?<=[0-9])/[0-9]+$")
_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")


def printable(text: str) -> str:
    """Replace the characters that a terminal would obey. Line breaks and tabs stay."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """As `printable`, with a space for each break or tab."""
    return text if text.isprintable() else printable(_BREAKS.sub(" ", text))


def read_name(text: str) -> str:
    name = " ".join(one_line(text).split())
    if not name:
        raise Refused("a name cannot be empty")
    if len(name) > limits.NAME:
        raise Refused(f"a name has at most {limits.NAME} characters: {quoted(name)}")
    return name


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip().translate(MINUSES)) is not None


def read_number(text: str) -> Number:
    if not is_number(text):
        raise Refused(f"{quoted(text)} is not a number")
    return tidy(float(text.translate(MINUSES)))


def read_whole(text: str) -> int:
    value = read_number(text)
    if not isinstance(value, int):
        raise Refused(f"{quoted(text)} is not a whole number")
    return value


def read_flag(text: str) -> bool:
    word = text.strip().casefold()
    if word in _YES:
        return True
    if word in _NO:
        return False
    raise Refused(f"{quoted(text)} is neither yes nor no")


def read_choice(what: str, text: str, choices: Iterable[str]) -> str:
    """The choice that `text` spells, or else the only one that begins with it."""
    names = list(choices)
    if text in names:
        return text
    word = key_of(text)
    fits = [name for name in names if key_of(name) == word]
    if word and not fits:
        fits = [name for name in names if key_of(name).startswith(word)]
    if len(fits) > 1:
        raise Refused(f"{what} {quoted(text)} could be {listed(fits, 'or')}")
    if not fits:
        raise Refused(unknown(what, text, names))
    return fits[0]


@lru_cache(maxsize=4096)
def key_of(text: str) -> str:
    """One spelling for `Hit Points`, `hit-points` and `hit_points`."""
    return "_".join(text.casefold().replace("-", " ").replace("_", " ").split())


@lru_cache(maxsize=1024)
def spelling_key(text: str) -> str:
    """As `key_of`, and also one spelling for `paralysed` and `paralyzed`, `vigour` and `vigor`."""
    key = re.sub(r"(?<=\w\w[iy])z(?=e|ing|ation)", "s", key_of(text))
    key = re.sub(r"(?<=\w{3})our", "or", key)
    return re.sub(r"(?<=\w{3})ll(?=ed|ing)", "l", key).replace("ence", "ense")


def tidy(value: Number) -> Number:
    """A whole number as an int, and a fraction rounded to hide the errors of float sums."""
    if not abs(value) <= limits.NUMBER:
        raise Refused(f"a number is at most {limits.NUMBER:,}")
    if type(value) is int:
        return value
    value = round(value, 6)
    return int(value) if value == int(value) else value


def figure(value: Number) -> str:
    """A number for display, with a true minus sign and no trailing zeros."""
    text = str(value) if isinstance(value, int) else f"{value:f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def signed(value: Number) -> str:
    return f"+{figure(value)}" if value > 0 else figure(value)


def percent(chance: float) -> str:
    """A chance for display. Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(round(chance * 100, 9) + 0.5)}%"


def percents(chances: Iterable[float]) -> list[str]:
    """For chances that add up to 1. The last is rounded as by itself, as is each sum from it."""
    backwards = list(chances)[::-1]
    sums = [int(round(so_far * 100, 6) + 0.5) for so_far in accumulate(backwards, initial=0.0)]
    shares = zip(backwards, (after - before for before, after in pairwise(sums)), strict=True)
    ends = {0: "<1%", 100: ">99%"}
    return [f"{n}%" if x in (0, 1) else ends.get(n, f"{n}%") for x, n in shares][::-1]


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`, with `last` before the last word. A long list is cut short."""
    if len(words) > 12:
        words = [*words[:10], f"{len(words) - 10} more"]
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: Number, noun: str, plural: str = "") -> str:
    """`1 round` or `3 rounds`. Give `plural` for a noun that does not just take an s."""
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{figure(count)} {noun}"


def in_units(count: Number, unit: str) -> str:
    """`8 m`, `3 hexes` or `1 hex`."""
    if count == 1 and len(unit) > 2:
        unit = unit.removesuffix("es" if unit.endswith("xes") else "s")
    return f"{figure(count)} {unit}".strip()


def pattern_for_any(words: Iterable[str]) -> str:
    """A regular expression for the longest of them that fits. With none, it matches nothing."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


def from_to(was: str, now: str) -> str:
    """`28 → 17`, for `28/28` and `17/28`. A most that is the same in both is left out."""
    most = _MOST.search(was)
    if most and (now.endswith(most[0]) or now == "down"):
        was, now = was.removesuffix(most[0]), now.removesuffix(most[0])
    return f"{was} → {now}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def as_a_sentence(text: str) -> str:
    return capitalised(text) + ("" if text[-1:] in ".!?”…" else ".")


def marked(value: str, stand_in: bool) -> str:
    """A stand-in has `~` before it."""
    return f"~{value}" if stand_in else value
