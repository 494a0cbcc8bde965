"""The templates that a copy may take, such as a people's traits, and the blanks in their text."""

import re
from functools import partial
from typing import Any

from tracker.importers.d20.monster import modifier
from tracker.importers.formats.five_etools.head import proficiency_of
from tracker.importers.json_paths import list_at, object_at, text_at
from tracker.importers.json_values import JsonObject, with_texts_changed

_BLANK = re.compile(r"<\$(?P<what>[a-z_]+?)(?:__(?P<of>[^$]{1,20}))?\$>")
_AVERAGE = re.compile(r"(?P<dice>[0-9]{1,4}(?:\.[0-9])?)\+(?P<ability>[a-z]{3})")
_DC_OVER_ATTACK = 8


def templates_named_by(creature: JsonObject) -> list[object]:
    copy = object_at(creature, "_copy")
    return [*list_at(copy, "_templates"), *list_at(copy, "_trait")]


def with_blanks_filled(value: Any, creature: JsonObject) -> Any:
    """Such as `<$short_name$>` and `<$to_hit__str$>`, in all the texts of a change."""
    filling = partial(_filling, creature=creature)
    return with_texts_changed(value, lambda text: _BLANK.sub(filling, text))


def _filling(blank: re.Match[str], creature: JsonObject) -> str:
    what, of = blank["what"], blank["of"] or ""
    if what.endswith("name"):
        return _name(creature, what)
    average = _AVERAGE.fullmatch(of)
    bonus = modifier(text_at(creature, average["ability"] if average else of), of) or 0
    fillings = {
        "spell_dc": str(_DC_OVER_ATTACK + proficiency_of(creature) + bonus),
        "dc": str(_DC_OVER_ATTACK + proficiency_of(creature) + bonus),
        "to_hit": f"{proficiency_of(creature) + bonus:+}",
        "damage_mod": f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else "",
        "damage_avg": str(int(float(average["dice"]) + bonus)) if average else blank[0],
    }
    return fillings.get(what, blank[0])


def _name(creature: JsonObject, what: str) -> str:
    name = text_at(creature, "name")[:100]
    if what == "name":
        return name
    if creature.get("isNamedCreature"):
        return name.partition(" ")[0].rstrip(",")
    return f"{'The' if what.startswith('title') else 'the'} {name.lower()}"
