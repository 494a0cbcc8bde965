"""A monster of the SRD, as a library entry."""

from fractions import Fraction
from typing import Any

from tracker.games.fifth_edition.reading import guards
from tracker.games.fifth_edition.reading.abilities import SCORES
from tracker.games.fifth_edition.srd import corrections, data
from tracker.games.fifth_edition.srd.data import Data

_LONG_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SECTIONS = {
    "traits": "special_abilities",
    "actions": "actions",
    "reactions": "reactions",
    "legendary_actions": "legendary_actions",
}


def entry(monster: Data) -> dict[str, Any]:
    fields = corrections.corrected("monsters", monster["index"], _fields(monster))
    for name, lender in fields.pop("borrows", {}).items():
        if all(each["name"] != name for each in fields["actions"]):
            fields["actions"] += [
                _record(x) for x in data.monster(lender)["actions"] if x["name"] == name
            ]
    return {key: value for key, value in fields.items() if value not in (None, "", [])}


def _fields(monster: Data) -> dict[str, Any]:
    subtype = f" ({monster['subtype']})" if monster.get("subtype") else ""
    bonuses = {each["proficiency"]["index"]: each["value"] for each in monster["proficiencies"]}
    skills = ((x.removeprefix("skill-"), n) for x, n in bonuses.items() if x.startswith("skill-"))
    fields = {
        "name": monster["name"],
        "hp": monster["hit_points"],
        "ac": monster["armor_class"][0]["value"],
        "cr": str(Fraction(monster["challenge_rating"])),
        "xp": monster["xp"],
        "size": monster["size"].lower(),
        "type": monster["type"] + subtype,
        "alignment": monster["alignment"],
        "armour": _armour(monster["armor_class"]),
        "hit_dice": monster["hit_points_roll"],
        "speed": _listed(monster["speed"]).removeprefix("walk "),
        **{short: monster[long] for short, long in zip(SCORES, _LONG_NAMES, strict=True)},
        **{f"{score}_save": bonuses.get(f"saving-throw-{score}") for score in SCORES},
        "skills": ", ".join(f"{name.replace('-', ' ')} {bonus:+}" for name, bonus in skills),
        "senses": _listed(monster["senses"]),
        "languages": monster["languages"],
        **{own: [_record(x) for x in monster.get(theirs, ())] for own, theirs in _SECTIONS.items()},
        "description": monster.get("desc"),
    }
    _add_guards(fields, monster)
    return fields


def _listed(figures: Data) -> str:
    said = (key if value is True else f"{key} {value}" for key, value in figures.items())
    return ", ".join(said).replace("_", " ")


def _armour(classes: list[Data]) -> str:
    """What its armour class comes from, and any other that it may have."""

    def source(each: Data) -> str:
        things = [*each.get("armor", ()), *filter(None, map(each.get, ("spell", "condition")))]
        usual = "natural armor" if each["type"] == "natural" else each.get("desc", "")
        return ", ".join(thing["name"].lower() for thing in things) or usual

    others = (f"{each['value']} with {source(each)}" for each in classes[1:])
    return "; ".join(filter(None, (source(classes[0]), *others)))


def _add_guards(fields: dict[str, Any], monster: Data) -> None:
    """One that a sheet cannot express becomes a trait."""
    for own, theirs in guards.HEADINGS.items():
        fields[own], others = guards.read("; ".join(monster[theirs]))
        if others:
            fields["traits"].append(guards.as_trait(theirs, others))
    fields["immune"] += dict.fromkeys(each["index"] for each in monster["condition_immunities"])


def _record(action: Data) -> dict[str, str]:
    columns = {"limit": limit_of(action), "uses": routines_of(action)}
    filled = {key: value for key, value in columns.items() if value}
    return {"name": action["name"], "text": action["desc"], **filled}


def limit_of(action: Data) -> str:
    usage = action.get("usage", {})
    if "min_value" in usage:
        return f"Recharge {usage['min_value']}" + ("–6" if usage["min_value"] < 6 else "")
    if "times" in usage:
        return f"{usage['times']}/Day"
    return "Recharges after a Short or Long Rest" if usage else ""


def routines_of(action: Data) -> str:
    if "multiattack_type" not in action:
        return ""
    options = action.get("action_options", {}).get("from", {}).get("options")
    choices = [each.get("items", [each]) for each in options] if options else [action["actions"]]
    always = action.get("actions", []) if options else []
    steps = ((f"{x['count']} {x['action_name']}" for x in [*always, *each]) for each in choices)
    return " | ".join(map(" + ".join, steps))
