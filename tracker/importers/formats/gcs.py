"""A GURPS Character Sheet, in any of that program's JSON versions.

GURPS rolls 3d6 under a figure, so none of its figures is a bonus or an armour class. They get
names of their own, which no other game's sheet will take for one of its fields.
"""

from collections.abc import Iterator

from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.d20.book_wording import joined, with_count, with_remarks
from tracker.importers.json_values import (
    JsonObject,
    as_list,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import GivenValue, NoCreatures, RosterBuilder, lenient_values
from tracker.importers.size_limits import clipped
from tracker.text import Number, is_number, read_number

FORMAT = "GURPS Character Sheet"

_LISTS = ("traits", "advantages", "skills", "spells", "equipment", "other_equipment", "notes")
_ATTRIBUTES = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "will": "Will",
    "per": "Per",
    "fp": "FP",
}
_ID_LENGTH = 17  # Of the ids in version 5, whose files no longer name their type.


def recognises(item: JsonObject) -> bool:
    """Also true of templates and lists, so that `read` can refuse them for what they are."""
    return _is_character(item) or _library_kind(item) != ""


def _is_character(item: JsonObject) -> bool:
    if not isinstance(item.get("profile"), dict):
        return False
    if any("attr_id" in attribute for attribute in objects_in(item.get("attributes"))):
        return True
    return item.get("type") == "character" and ("total_points" in item or "ST" in item)


def _library_kind(item: JsonObject) -> str:
    if not isinstance(item.get("version"), int) or "name" in item:
        return ""
    kind = as_text(item.get("type"))
    if "rows" in item:
        has_ids = any(map(_has_id, objects_in(item["rows"])))
        return "list" if kind.endswith("_list") or has_ids else ""
    if kind == "template" or _has_id(item):
        contents = item.keys() - {"version", "id", "type"}
        return "template" if not contents or contents & set(_LISTS) else ""
    return ""


def _has_id(item: JsonObject) -> bool:
    return isinstance(item.get("id"), str) and len(item["id"]) == _ID_LENGTH


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    if not _is_character(item):
        raise NoCreatures(f"a GCS {_library_kind(item)}, not a character")
    profile = item["profile"]
    name = first_value(profile, "name", "title")
    if name is None and builder.path:
        name = builder.path.stem
        builder.note("the sheet has no name, so it takes that of its file", name)
    figures = _figures(item, builder)
    traits = [*_rows(item.get("traits")), *_rows(item.get("advantages"))]
    skills, spells, gear = (list(_rows(item.get(key))) for key in ("skills", "spells", "equipment"))
    in_use = [*traits, *skills, *spells, *(row for row in gear if row.get("equipped"))]
    attributes = [f"{label} {figures[key]}" for key, label in _ATTRIBUTES.items() if key in figures]
    notes = [as_text(first_value(row, "markdown", "text")) for row in _rows(item.get("notes"))]
    facts = {
        "title": as_text(profile.get("title")) if profile.get("title") != name else "",
        "basic_speed": figures.get("basic_speed"),
        "basic_move": figures.get("basic_move"),
        # The sheet lists one for each level of encumbrance, and does not say which applies.
        "gurps_dodge": as_text(as_list(value_at(item, "calc", "dodge"))[:1]),
        "gurps_dr": _damage_resistance(item),
        "size_modifier": as_text(profile.get("SM")),
        "gurps_attributes": ", ".join(attributes),
        "gurps_weapons": _listed([text for row in in_use for text in _weapons(row)]),
        "gurps_traits": _listed([_trait(row) for row in traits]),
        "gurps_skills": _listed([_skill(row) for row in skills]),
        "gurps_spells": _listed([_skill(row) for row in spells]),
        "gurps_equipment": _listed([_equipment(row) for row in gear]),
        "gurps_stored": _listed([_equipment(row) for row in _rows(item.get("other_equipment"))]),
        "notes": joined(notes, "\n"),
    }
    builder.note("GURPS figures are rolled under on 3d6, so they give no armour class or attacks")
    builder.note("there is no initiative bonus: GURPS acts in order of basic_speed")
    if profile.get("portrait"):
        builder.note("pictures are left out")
    builder.add(where, name, _hit_points(item, figures, builder) + lenient_values(facts))


def _number(value: object, what: str) -> Number:
    text = as_text(value) or "0"
    if not is_number(text):
        raise Refused(f"{what} is {quoted(value)}, which is not a number")
    return read_number(text)


def _figures(item: JsonObject, builder: RosterBuilder) -> dict[str, Number]:
    """The attributes by their ids, as the program worked them out."""
    figures = {}
    for attribute in objects_in(item.get("attributes")):
        key, value = as_text(attribute.get("attr_id")), value_at(attribute, "calc", "value")
        if value is not None:
            figures[key] = _number(value, clipped(key))
    if figures:
        return figures
    builder.note(
        "this old sheet saves no totals: attributes lack what traits add, "
        "and Dodge, DR and skill levels are missing; save it in a newer GCS for those"
    )
    return _bought_figures(item)


def _bought_figures(item: JsonObject) -> dict[str, Number]:
    """By the rules of the Basic Set, from the adjustments that were bought with points."""
    listed = {as_text(row.get("attr_id")): row for row in objects_in(item.get("attributes"))}

    def bought(key: str, old_key: str) -> Number:
        return _number(value_at(listed.get(key), "adj") or value_at(item, old_key), key)

    figures = {
        key: _number(value_at(item, key) or 10, key) + bought(key, f"{key}_adj")
        for key in ("st", "dx", "iq", "ht")
    }
    for key, base in {"hp": "st", "fp": "ht", "will": "iq", "per": "iq"}.items():
        figures[key] = figures[base] + bought(key, f"{key}_adj")
    speed = (figures["dx"] + figures["ht"]) / 4 + bought("basic_speed", "speed_adj")
    move = int(speed) + bought("basic_move", "move_adj")
    return figures | {"basic_speed": speed, "basic_move": move}


def _hit_points(
    item: JsonObject, figures: dict[str, Number], builder: RosterBuilder
) -> list[GivenValue]:
    if "hp" not in figures:
        builder.note("the sheet has no hit points")
        return []
    maximum = int(figures["hp"])
    current = maximum - as_whole(item.get("hp_damage"), "hp_damage")
    for attribute in objects_in(item.get("attributes")):
        if attribute.get("attr_id") == "hp":
            current = maximum - int(_number(attribute.get("damage"), "damage"))
            if (saved := value_at(attribute, "calc", "current")) is not None:
                current = int(_number(saved, "hp"))
    if current < 0:
        builder.note("hit points below 0 are brought in as 0", str(current))
    if current == maximum:
        return [GivenValue("hp", max(0, current))]
    return [GivenValue("hp", max(0, current)), GivenValue("max_hp", maximum)]


def _damage_resistance(item: JsonObject) -> str:
    """The torso's, and then that of each hit location which differs from it."""
    body = first_value(item.get("settings"), "body_type", "hit_locations")
    by_location: dict[str, str] = {}
    for location in objects_in(value_at(body, "locations")):
        resistance = value_at(location, "calc", "dr")
        if isinstance(resistance, dict):
            extras = [
                f"{_number(amount, 'DR'):+} against {kind}"
                for kind, amount in resistance.items()
                if kind != "all"
            ]
            resistance = " ".join([as_text(resistance.get("all", 0)), *extras])
        if resistance is not None:
            by_location[as_text(location.get("id"))] = as_text(resistance)
    torso = by_location.get("torso", "")
    others = [f"{name} {amount}" for name, amount in by_location.items() if amount != torso]
    return _listed([torso, *others])


def _rows(rows: object) -> Iterator[JsonObject]:
    """A list's rows in order, with those inside containers. Rows switched off are passed over."""
    for row in objects_in(rows):
        if not row.get("disabled"):
            yield row
            yield from _rows(row.get("children"))


def _listed(texts: list[str]) -> str:
    size_limits.check_fields(len(texts))
    return joined(texts, "; ")


def _name(row: JsonObject) -> str:
    """With the blanks that a template left, as in `Language: @Language@`, filled in."""
    pieces = as_text(first_value(row, "name", "description"))[:200].split("@")
    replacements = row.get("replacements")
    if isinstance(replacements, dict):
        pieces[1::2] = [as_text(replacements.get(blank, blank))[:200] for blank in pieces[1::2]]
    return "".join(pieces)


def _trait(row: JsonObject) -> str:
    title = f"{_name(row)} {as_text(row.get('levels'))}".strip()
    modifiers = [_name(item) for item in _rows(row.get("modifiers")) if "children" not in item]
    return with_remarks(title, *modifiers, as_text(first_value(row, "local_notes", "notes")))


def _skill(row: JsonObject) -> str:
    """As GURPS writes it: `Survival (Swamp)-12`."""
    if "children" in row:
        return ""
    speciality = _name(row | {"name": row.get("specialization"), "description": None})
    title = with_remarks(_name(row), speciality)
    level = as_text(value_at(row, "calc", "level"))
    return f"{title}-{level}" if level else title


def _equipment(row: JsonObject) -> str:
    return with_count(_name(row), as_text(row.get("quantity")))


def _weapons(row: JsonObject) -> Iterator[str]:
    owner = _name(row)
    for weapon in objects_in(row.get("weapons")):
        if weapon.get("hide"):
            continue
        level = as_text(value_at(weapon, "calc", "level"))
        parts = [f"skill {level}" if level else "", _damage(weapon)]
        for key in ("reach", "range", "parry", "block"):
            value = as_text(value_at(weapon, "calc", key) or weapon.get(key))
            if value not in ("", "No"):
                parts.append(f"{key} {value}")
        title = with_remarks(owner, as_text(weapon.get("usage")))
        yield f"{title}: {joined(parts)}"


def _damage(weapon: JsonObject) -> str:
    """As worked out, or in an old sheet as the weapon gives it: `sw +2 cut`."""
    if total := as_text(value_at(weapon, "calc", "damage")):
        return total
    return joined((as_text(value_at(weapon, "damage", key)) for key in ("st", "base", "type")), " ")
