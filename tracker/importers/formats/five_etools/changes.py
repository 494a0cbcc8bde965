"""The changes that a copy or a template makes to lists, skills, spells and figures.

A creature shares its values with the one that it copies, so they are replaced, never changed.
"""

import math
import re
from functools import cache
from typing import Any

from tracker import games, limits
from tracker.importers.d20.abilities import SKILLS_BY_ABILITY, modifier
from tracker.importers.d20.book_wording import GAME
from tracker.importers.formats.five_etools.head import proficiency_of
from tracker.importers.json_paths import list_at, object_at, text_at, texts_at, whole_at
from tracker.importers.json_values import (
    JsonObject,
    as_list,
    as_whole,
    objects_in,
    with_texts_changed,
)
from tracker.storage.files import disk
from tracker.text import is_number, read_number

SCALING_MODES = (
    *("scalarAddProp", "scalarMultProp", "scalarAddHit", "scalarAddDc", "scalarMultXp"),
    *("maxSize", "prefixSuffixStringProp"),
)
_TAGS = {"scalarAddHit": "hit", "scalarAddDc": "dc"}
_SIZES = list("TSMLHG")


def apply(creature: JsonObject, key: str, change: object) -> bool:
    """False for a change that is not understood, or does not fit the creature."""
    mode = text_at(change, "mode")
    if change == "remove":
        creature.pop(key, None)
    elif not isinstance(change, dict):
        return False
    elif mode == "setProp":
        path = [*([] if key == "_" else [key]), *text_at(change, "prop").split(".")]
        creature |= _with_value(creature, list(filter(None, path))[: limits.NESTING], change)
    elif mode == "addSenses":
        _add_senses(creature, objects_in(list_at(change, "senses")))
    elif mode == "addSkills":
        _add_skills(creature, object_at(change, "skills"))
    elif mode in ("addSpells", "replaceSpells", "removeSpells"):
        casting = list_at(creature, "spellcasting")
        if not casting:
            return False
        lists = {name: value for name, value in change.items() if name != "mode"}
        creature["spellcasting"] = [_with_spells(casting[0], lists, mode), *casting[1:]]
    elif (changed := _changed_list(list_at(creature, key), change)) is not None:
        creature[key] = changed
    else:
        return False
    return True


def _with_value(tree: Any, path: list[str], change: JsonObject) -> JsonObject:
    old = tree if isinstance(tree, dict) else {}
    if not path:
        return old
    first, *rest = path
    return old | {first: _with_value(old.get(first), rest, change) if rest else change.get("value")}


def _add_senses(creature: JsonObject, senses: list[JsonObject]) -> None:
    """Of two ranges for one sense, the greater stays."""
    for sense in senses:
        kind, feet = text_at(sense, "type"), whole_at(sense, "range")
        had = texts_at(creature, "senses")
        ranges = re.findall(rf"{re.escape(kind)} ([0-9]{{1,4}})", " ".join(had), re.IGNORECASE)
        if feet > max(map(int, ranges), default=0):
            others = [each for each in had if not each.casefold().startswith(kind.casefold())]
            creature["senses"] = [*others, f"{kind} {feet} ft."]


def _name(entry: object) -> str:
    return text_at(entry, "name") or str(entry)


def _changed_list(old: list[Any], change: JsonObject) -> list[Any] | None:
    items = list_at(change, "items")
    names = [_name(entry) for entry in old]
    match change.get("mode"):
        case "appendArr":
            return old + items
        case "prependArr":
            return items + old
        case "appendIfNotExistsArr":
            present = set(names)
            return old + [item for item in items if _name(item) not in present]
        case "insertArr":
            place = whole_at(change, "index")
            return old[:place] + items + old[place:]
        case "removeArr":
            unwanted = set(map(_name, list_at(change, "names") + items))
            return [entry for entry in old if _name(entry) not in unwanted]
        case "replaceArr" | "replaceOrAppendArr" if text_at(change, "replace") in names:
            place = names.index(text_at(change, "replace"))
            return old[:place] + items + old[place + 1 :]
        case "replaceOrAppendArr":
            return old + items
    return None


def _add_skills(creature: JsonObject, multiples: JsonObject) -> None:
    """Each skill has the number of times that the proficiency bonus counts for it."""
    skills = dict(object_at(creature, "skill"))
    for ability, names in SKILLS_BY_ABILITY.items():
        for name in (name for name in names if name in multiples):
            training = as_whole(multiples[name], name) * proficiency_of(creature)
            bonus = (modifier(creature.get(ability), ability) or 0) + training
            had = text_at(skills, name)
            skills[name] = f"{max(bonus, read_number(had)) if is_number(had) else bonus:+}"
    creature["skill"] = skills


def _with_spells(old: Any, change: Any, mode: str) -> Any:
    """The change has the same nesting as the spell lists, but may skip a level's `spells`."""
    if isinstance(change, dict):
        old = old if isinstance(old, dict) else {}
        return old | {key: _with_spells(old.get(key), inner, mode) for key, inner in change.items()}
    if not isinstance(change, list):
        return change
    if isinstance(old, dict):
        return old | {"spells": _with_spells(list_at(old, "spells"), change, mode)}
    spells = as_list(old or [])
    if mode == "addSpells":
        return spells + change
    if mode == "removeSpells":
        unwanted = set(map(str, change))
        return [spell for spell in spells if str(spell) not in unwanted]
    swaps = {text_at(swap, "replace"): list_at(swap, "with") for swap in objects_in(change)}
    return [new for spell in spells for new in swaps.pop(str(spell), [spell])]


def scale(creature: JsonObject, key: str, change: Any) -> bool:
    """Change figures, as for a weaker kind of a creature. False if the change is not understood."""
    mode, prop = change["mode"], text_at(change, "prop")
    if mode == "maxSize":
        return _shrink(creature, text_at(change, "max"))
    if mode == "prefixSuffixStringProp":
        if old := text_at(creature.get(key), prop):
            new = f"{text_at(change, 'prefix')}{old}{text_at(change, 'suffix')}"
            creature[key] = object_at(creature, key) | {prop: new}
        return True
    if not is_number(text_at(change, "scalar")):
        return False
    scalar = read_number(text_at(change, "scalar"))
    if mode == "scalarMultXp":
        challenge = object_at(creature, "cr") or {"cr": text_at(creature, "cr")}
        worth = whole_at(challenge, "xp") or _xp_by_challenge().get(text_at(challenge, "cr"), 0)
        creature["cr"] = challenge | {"xp": int(worth * scalar)}
    elif mode in _TAGS and key in creature:
        creature[key] = _with_tags_shifted(creature[key], _TAGS[mode], int(scalar))
    elif figures := object_at(creature, key):
        names = figures if prop == "*" else figures.keys() & {prop}
        creature[key] = figures | {x: _scaled(figures[x], mode, scalar) for x in names}
    return True


@cache
def _xp_by_challenge() -> dict[str, int]:
    pack = disk.read_toml(games.folder(GAME) / "pack.toml")
    return {row["name"]: row["xp"] for row in pack["tables"]["challenges"]["rows"]}


def _shrink(creature: JsonObject, largest: str) -> bool:
    if largest not in _SIZES:
        return False
    allowed = _SIZES[: _SIZES.index(largest) + 1]
    creature["size"] = [each for each in texts_at(creature, "size") if each in allowed] or [largest]
    return True


def _scaled(figure: object, mode: str, scalar: float) -> object:
    if not is_number(str(figure)):
        return figure
    number = read_number(str(figure))
    scaled = math.floor(number + scalar if mode == "scalarAddProp" else number * scalar)
    return f"{scaled:+}" if isinstance(figure, str) else scaled


def _with_tags_shifted(value: Any, tag: str, shift: int) -> Any:
    pattern = rf"\{{@{tag} ([-+]?[0-9]{{1,3}})(?:\|[^{{}}]*)?\}}"

    def shifted(text: str) -> str:
        return re.sub(pattern, lambda found: f"{{@{tag} {int(found[1]) + shift}}}", text)

    return with_texts_changed(value, shifted)
