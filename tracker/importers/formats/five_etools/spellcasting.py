"""A `spellcasting` block, as the paragraph that the book prints."""

from collections.abc import Iterator

from tracker.importers.d20.book_wording import joined, recharge, spell_level_heading
from tracker.importers.formats.five_etools.entries import plain
from tracker.importers.json_paths import list_at, object_at, raw_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, as_list, as_whole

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


def text_of(block: JsonObject) -> str:
    lines = [
        f"{heading}: {names}" for heading, spells in _lists(block) if (names := _names(spells))
    ]
    header, footer = plain(block.get("headerEntries")), plain(block.get("footerEntries"))
    return joined([header, *lines, footer], "\n")


def _lists(block: JsonObject) -> Iterator[tuple[str, object]]:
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


def _names(spells: object) -> str:
    shown = (spell for spell in as_list(spells) if not raw_at(spell, "hidden"))
    return joined(plain(text_at(spell, "entry") or spell) for spell in shown)
