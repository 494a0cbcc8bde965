"""The books' words for what a file holds as codes and figures."""

import re
from collections.abc import Iterable

# By the first letter, which is enough to tell them apart in every format's codes.
_SIZES = {name[0]: name.title() for name in ("tiny", "small", "medium", "large", "huge")}
_SIZES["g"] = "Gargantuan"
# A spreadsheet that shows two decimals has rounded an eighth.
_FRACTIONS = {".125": "1/8", ".13": "1/8", ".12": "1/8", ".25": "1/4", ".5": "1/2"}
_FRACTIONS |= {"⅛": "1/8", "¼": "1/4", "½": "1/2"}
_CHALLENGE = re.compile(r"(?:CR:? ?)?([0-9]{0,3}[.,][0-9]++|[0-9]{1,3}(?: ?/ ?[0-9])?|[⅛¼½])", re.I)
CHALLENGES = {*_FRACTIONS.values(), *map(str, range(31))}
SHORT_REST, LONG_REST = "Recharges after a Short or Long Rest", "Recharges after a Long Rest"
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
_LONGEST_SIZE_CODE = 4


def size_named(code: str) -> str:
    """`Large` for `L` or `lg`."""
    if len(code) > _LONGEST_SIZE_CODE:
        return code
    return _SIZES.get(code[:1].lower(), code)


def challenge_named(rating: str) -> str:
    """`0.250`, `0,25` and `CR ¼` as `1/4`, and `13.0` as `13`. Other text stays as it is."""
    found = _CHALLENGE.fullmatch(rating)
    if found is None:
        return rating
    number = found[1].replace(",", ".").replace(" ", "")
    if "." in number:
        number = number.rstrip("0").rstrip(".") or "0"
    return _FRACTIONS.get(number.lstrip("0"), number)


def proficiency_bonus(level_or_challenge: int) -> int:
    return 2 + max(level_or_challenge - 1, 0) // 4


def modifier_of_score(score: int) -> int:
    return (score - 10) // 2


def ordinal(number: int) -> str:
    return _ORDINALS.get(number, f"{number}th")


def spell_level_heading(level: int, slots: int) -> str:
    if level == 0:
        return "Cantrips (at will)"
    if slots == 0:
        return f"{ordinal(level)} level"
    return f"{ordinal(level)} level ({slots} {'slot' if slots == 1 else 'slots'})"


def recharge(lowest_face: str) -> str:
    return "Recharge 6" if lowest_face in ("", "6") else f"Recharge {lowest_face}–6"


def joined(parts: Iterable[str], separator: str = ", ") -> str:
    """The parts that are not empty."""
    return separator.join(part for part in parts if part)
