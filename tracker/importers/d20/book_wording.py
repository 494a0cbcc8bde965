"""The books' words, and how they put what a file holds as codes and figures."""

import re
from collections.abc import Iterable

from tracker.games.fifth_edition.for_importers import SIZES
from tracker.importers.json_values import as_list, as_text

GAME = "5e"
MOVEMENTS = ("walk", "burrow", "climb", "fly", "swim")
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")

_SIZE = "|".join(SIZES)
# Such as `Medium humanoid (any race), any alignment`.
_KIND_LINE = re.compile(
    rf"(?P<size>{_SIZE})(?: or (?:{_SIZE}|smaller|larger))?,? "
    r"(?P<type>(?:[^,()]|\([^()]*\))++)(?:, ?(?P<alignment>.+))?",
    re.IGNORECASE,
)
# By the first letter, which is enough to tell them apart in every format's codes.
_SIZES = {name[0]: name.title() for name in SIZES}
# A spreadsheet that shows two decimals has rounded an eighth.
_FRACTIONS = {".125": "1/8", ".13": "1/8", ".12": "1/8", ".25": "1/4", ".5": "1/2"}
_FRACTIONS |= {"⅛": "1/8", "¼": "1/4", "½": "1/2"}
_CHALLENGE = re.compile(r"(?:CR:? ?)?([0-9]{0,3}[.,][0-9]++|[0-9]{1,3}(?: ?/ ?[0-9])?|[⅛¼½])", re.I)
CHALLENGES = {*_FRACTIONS.values(), *map(str, range(31))}
SHORT_REST, LONG_REST = "Recharges after a Short or Long Rest", "Recharges after a Long Rest"
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
_LONGEST_SIZE_CODE = 4


def kind_in(line: str) -> dict[str, str]:
    """The size, type and alignment that the line below a name gives."""
    found = _KIND_LINE.fullmatch(line[:200])
    return {key: value for key, value in found.groupdict().items() if value} if found else {}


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


def ordinal(number: int) -> str:
    return _ORDINALS.get(number, f"{number}th")


def spell_level_heading(level: int, slots: int) -> str:
    if level == 0:
        return "Cantrips (at will)"
    if slots == 0:
        return f"{ordinal(level)} level"
    return f"{ordinal(level)} level ({slots} {'slot' if slots == 1 else 'slots'})"


def spell_names(names: Iterable[str]) -> str:
    """Each once, for the sheet's `spells`, in which a comma parts one from the next."""
    return joined(dict.fromkeys(name.replace(",", "") for name in names))


def recharge(lowest_face: str) -> str:
    return "Recharge 6" if lowest_face in ("", "6") else f"Recharge {lowest_face}–6"


def joined(parts: Iterable[str], separator: str = ", ") -> str:
    """The parts that are not empty."""
    return separator.join(part for part in parts if part)


def as_bonus(value: object) -> str:
    text = as_text(value)
    return f"+{text}" if text[:1].isdigit() else text


def guards_as_text(value: object) -> str:
    """A list of resistances. A semicolon sets apart an item that has commas of its own."""
    items = [text for item in as_list(value) if (text := as_text(item))]
    return ("; " if any("," in text for text in items) else ", ").join(items)


def ranges_as_text(value: object) -> str:
    """Speeds or senses, as in `walk 30 ft., fly 60 ft., hover`. Walking comes first."""
    if not isinstance(value, dict):
        return as_text(value)
    parts = []
    for key in sorted(value, key=lambda key: (key != "walk", key)):
        label = key.replace("_", " ")
        if value[key] is True:
            parts.append(label)
        elif value[key] and key != "unit":
            parts.append(f"{label} {as_text(value[key])}")
    return ", ".join(parts)


def bonuses_as_text(value: object) -> str:
    """Skills, as in `stealth +6, sleight of hand +2`."""
    if not isinstance(value, dict):
        return as_text(value)
    return ", ".join(
        f"{name.replace('_', ' ').lower()} {as_bonus(bonus)}"
        for name, bonus in value.items()
        if bonus is not None
    )


def with_remarks(text: str, *remarks: str) -> str:
    """`Bite (agile, reach)`, or only `Bite` if the remarks are empty."""
    return f"{text} ({joined(remarks)})" if any(remarks) else text


def with_count(name: str, count: str) -> str:
    return name if count in ("", "1") else f"{name} ×{count}"
