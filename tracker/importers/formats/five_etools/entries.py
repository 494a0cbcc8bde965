"""Nested `entries`, `spellcasting` and their `{@tags}`, as the plain text that the book prints."""

import re
from collections.abc import Iterator

from tracker.importers.d20.abilities import ability_named
from tracker.importers.d20.book_wording import joined, recharge, spell_level_heading
from tracker.importers.json_paths import (
    list_at,
    object_at,
    raw_at,
    scalar_text,
    text_at,
    texts_at,
    whole_at,
)
from tracker.importers.json_values import JsonObject, as_list, as_whole

_INNERMOST_TAG = re.compile(r"\{@(\w++) ?([^{}]*+)\}")
_MOST_NESTED_TAGS = 8
_FIXED_WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
_USUAL_WORDS = {
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
_FAILURES = {"1": "First Failure:", "2": "Second Failure:", "3": "Third Failure:"}
# Which of a tag's parts, between bars, is shown in place of the first. It is 2 for other tags.
_SHOWN_PART = {
    **dict.fromkeys(("dice", "damage", "autodice", "d20", "hit", "chance", "dc"), 1),
    **dict.fromkeys(("book", "adventure", "filter", "link", "5etools", "footnote", "color"), 0),
    "deity": 3,
    "card": 3,
    "quickref": 4,
}
_UNLIMITED = {"constant": "Constant", "will": "At will", "ritual": "Rituals"}
_PERIODS = {
    "daily": "day",
    "rest": "rest",
    "restLong": "long rest",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "charges": "charges",
    "legendary": "legendary action",
}


def plain(entry: object) -> str:
    """One line for each paragraph, item of a list, or row of a table."""
    if isinstance(entry, list):
        return joined(map(plain, entry), "\n")
    if isinstance(entry, dict):
        return _block(entry)
    return without_tags(scalar_text(entry))


def _block(block: JsonObject) -> str:
    if block.get("type") in ("inline", "inlineBlock"):
        return joined(map(plain, list_at(block, "entries")), " ")
    parts = [plain(block.get(key)) for key in ("entry", "entries", "items", "text")]
    for row in [block.get("colLabels"), *list_at(block, "rows")]:
        parts.append(joined(map(plain, row), " | ") if isinstance(row, list) else plain(row))
    if isinstance(block.get("roll"), dict):
        ends = (text_at(block, f"roll.{end}") for end in ("exact", "min", "max"))
        parts.append(joined(ends, "–"))
    name = without_tags(text_at(block, "name", "caption"))
    if name and not name.endswith((".", ":", "!", "?")):
        name += "."
    return joined([name, joined(parts, "\n")], " ")


def without_tags(text: str) -> str:
    for _ in range(_MOST_NESTED_TAGS):
        text, count = _INNERMOST_TAG.subn(lambda tag: _words(tag[1], tag[2]), text)
        if not count:
            break
    return " ".join(text.split())


def _words(tag: str, inside: str) -> str:
    if tag in _FIXED_WORDS:
        return _FIXED_WORDS[tag]
    parts = inside.split("|")
    shown = _SHOWN_PART.get(tag, 2)
    if 0 < shown < len(parts) and parts[shown]:
        return f"DC {parts[shown]}" if tag == "dc" else parts[shown]
    return _book_words(tag, parts) or parts[0] or _USUAL_WORDS.get(tag, "")


def _book_words(tag: str, parts: list[str]) -> str:
    """For the tags that stand for more than they hold. Empty for the others."""
    first = parts[0].strip()
    match tag:
        case "atk" | "atkr":
            return _attack(first, "Attack:" if tag == "atk" else "Attack Roll:")
        case "hit" | "d20" | "skillCheck" | "savingThrow":
            bonus = first if tag in ("hit", "d20") else first.rpartition(" ")[2]
            return f"+{bonus}" if bonus[:1].isdigit() else bonus
        case "dc":
            return f"DC {first}"
        case "chance":
            return f"{first} percent"
        case "recharge":
            return recharge(first) if "m" in parts[1:] else f"({recharge(first)})"
        case "actSave":
            return f"{(ability_named(first) or first).title()} Saving Throw:"
        case "actSaveFail":
            return _FAILURES.get(first, "Failure:")
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
    return ""


def _attack(codes: str, noun: str) -> str:
    """`mw,rw` is a melee or ranged weapon attack."""
    reach = [word for code, word in (("m", "Melee"), ("r", "Ranged")) if code in codes]
    means = [word for code, word in (("w", "Weapon"), ("s", "Spell")) if code in codes]
    return joined([" or ".join(reach), " or ".join(means), noun], " ")


def plain_spellcasting(block: JsonObject) -> str:
    lines = [
        f"{heading}: {names}"
        for heading, spells in _spell_lists(block)
        if (names := _spell_names(spells))
    ]
    header, footer = plain(block.get("headerEntries")), plain(block.get("footerEntries"))
    return joined([header, *lines, footer], "\n")


def _spell_lists(block: JsonObject) -> Iterator[tuple[str, object]]:
    """Each heading with its spells. A hidden list is one that the header gives in its own words."""
    hidden = texts_at(block, "hidden")
    shown = {key: value for key, value in block.items() if key not in hidden}
    for key, heading in _UNLIMITED.items():
        yield heading, shown.get(key)
    for key, period in _PERIODS.items():
        for uses, spells in object_at(shown, key).items():
            each = " each" if uses.endswith("e") else ""
            yield f"{uses.removesuffix('e')}/{period}{each}", spells
    for face, spells in object_at(shown, "recharge").items():
        yield recharge(face), spells
    for level, stated in object_at(shown, "spells").items():
        heading = spell_level_heading(as_whole(level, "a spell's level"), whole_at(stated, "slots"))
        yield heading, list_at(stated, "spells")


def _spell_names(spells: object) -> str:
    shown = (spell for spell in as_list(spells) if not raw_at(spell, "hidden"))
    return joined(plain(text_at(spell, "entry") or spell) for spell in shown)
