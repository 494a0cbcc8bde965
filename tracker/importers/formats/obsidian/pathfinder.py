"""What the Pathfinder layouts of a stat block have that the 5e layout has not."""

import re

from tracker.importers import size_limits
from tracker.importers.d20 import strikes
from tracker.importers.d20.book_wording import as_bonus
from tracker.importers.d20.monster import Feature, Monster
from tracker.importers.formats.obsidian.values import is_nested, paragraphs, text_of
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

_GUARDS = {
    "immune": "damage_immunities",
    "resist": "damage_resistances",
    "vulnerable": "damage_vulnerabilities",
    "immunities": "damage_immunities",
    "resistances": "damage_resistances",
    "vulnerabilities": "damage_vulnerabilities",
}
_LEADING_NUMBER = re.compile(r"(?:[A-Za-z]++:? )?([+−-]?[0-9]++)")
_OWN_KEYS = ("abilitymods", "armorclass", "bab", "cmb", "cmd", "ini", "melee", "ranged", "attacks")


def shows_in(block: JsonObject) -> bool:
    has_its_layout = re.search("path|pf[12]", text_of(block.get("layout")), re.IGNORECASE)
    return bool(has_its_layout) or any(key in block for key in _OWN_KEYS)


def take_second_edition(block: JsonObject, monster: Monster, builder: RosterBuilder) -> None:
    """Take its keys out of `block`. The lines that it shows stand in for missing figures."""
    if defences := text_of(block.pop("armorclass", None), "ac"):
        monster.facts["defences"] = defences
        monster.ac = monster.ac or _leading_number(defences)
    if is_nested(block.get("health")):
        health = text_of(block.pop("health"), "hp")
        monster.facts["hp_details"] = health
        monster.hp = monster.hp or _leading_number(health)
    is_second_edition = "abilitymods" in block or "2e" in text_of(block.get("layout")).casefold()
    if is_second_edition and monster.init_bonus is None:
        monster.init_bonus = _leading_number(text_of(block.get("perception"), "perception"))
        if monster.init_bonus is not None:
            builder.note("the initiative bonus is Perception")


def take_resistances(block: JsonObject, monster: Monster) -> None:
    """`resist: cold 10` takes off 10, so it must not pass for a resistance that halves damage."""
    if re.search("[0-9]", text_of(block.get("resist"))):
        monster.facts["energy_resistance"] = text_of(block.pop("resist"))
    for key, fact in _GUARDS.items():
        if key in block and not (key == "resistances" and re.search("[0-9]", text_of(block[key]))):
            block[fact] = ", ".join(filter(None, map(text_of, (block.get(fact), block.pop(key)))))


def _leading_number(text: str) -> str | None:
    found = _LEADING_NUMBER.match(text)
    return found[1] if found else None


def take_attacks(block: JsonObject, monster: Monster, builder: RosterBuilder) -> None:
    """Take `melee`, `ranged` and `attacks` out of `block`, as strikes and as text."""
    for key in ("melee", "ranged"):
        for item in paragraphs(block.pop(key, None)):
            _add_attack(item, key.title(), monster, builder)
    attacks = block.get("attacks")
    # Other plain text may be in the tracker's own form, as in a table's cell.
    if is_nested(attacks) or strikes.read(text_of(attacks)).strikes:
        for item in paragraphs(block.pop("attacks")):
            _add_attack(item, "Attack", monster, builder)


def _add_attack(item: JsonObject, label: str, monster: Monster, builder: RosterBuilder) -> None:
    name, text = item["name"], item["desc"]
    if bonus := text_of(item.get("bonus")):
        damage = text_of(item.get("damage"))
        text = f"{as_bonus(bonus)} ({text}) Damage {damage}".replace(" ()", "")
    if not text and not name:
        return
    # The weapon is named at the start of the text, or else in the paragraph's name.
    starts_with_the_bonus = re.match(r"[+−–-][0-9]++ ?(?:[(\[/,;]|Damage|$)", text) is not None
    found = strikes.read(f"{name} {text}" if starts_with_the_bonus or not text else text)
    # As an action, the text would be read a second time, as fifth edition's prose.
    monster.add_feature("traits", Feature(name or label, text))
    size_limits.check_fields(len(monster.strikes) + len(found.strikes))
    monster.strikes = monster.strikes + [x for x in found.strikes if x not in monster.strikes]
    for attack in found.unread:
        builder.note("kept as text, with no roll to hit", clipped(attack))
