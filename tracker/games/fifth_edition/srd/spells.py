"""A spell of the SRD as an ability: its own figures, and what the pack's table adds to them."""

from functools import lru_cache
from typing import Any

from tracker.engine.facade import Article, Pack, key_of
from tracker.games.fifth_edition.reading import row_abilities, rows
from tracker.games.fifth_edition.reading.abilities import BESIDE, Ability, Takes
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.rows import Figures, Row
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import data
from tracker.games.fifth_edition.srd.data import Data

_AT_A_POINT = {
    "sphere": "circle {}",
    "cylinder": "circle {}",
    "cube": "square {}",
    "line": "wall {}",
}
_FROM_THE_CASTER = {
    "sphere": "around {}",
    "cone": "cone {}",
    "cube": "line {0} {0}",
    "line": "line {}",
}


def _row_of(pack: Pack, name: str) -> Row | None:
    spell = data.spell(name)
    return rows.by_name(pack.tables["spells"]).get(key_of(spell["name"] if spell else name))


def names(pack: Pack) -> list[str]:
    """Those of the SRD, and any that a house pack adds."""
    of_the_srd = dict.fromkeys(data.spell_names())
    others = (name for name in pack.tables["spells"].names if name not in of_the_srd)
    return [*of_the_srd, *(name for name in others if not data.spell(name))]


def article(pack: Pack, name: str) -> Article:
    if (spell := data.spell(name)) is None:
        row = _row_of(pack, name)
        texts = [("", row.text("text"))] if row and "text" in row else []
        return Article(name, "a spell that is not in the SRD", texts)
    school = spell["school"]["name"].lower()
    facts = (
        f"level {spell['level']} {school}" if spell["level"] else f"{school} cantrip",
        spell["casting_time"],
        spell["range"].lower(),
        " ".join(spell["components"]),
        ("concentration, " if spell["concentration"] else "") + spell["duration"].lower(),
    )
    higher = [("At higher levels.", text) for text in spell["higher_level"]]
    texts = [("", text.replace("*", "")) for text in spell["desc"]]
    return Article(spell["name"], "; ".join(facts), (*texts, *higher))


def is_known(pack: Pack, name: str) -> bool:
    return data.spell(name) is not None or _row_of(pack, name) is not None


def level_of(pack: Pack, name: str) -> int:
    if spell := data.spell(name):
        return int(spell["level"])
    row = _row_of(pack, name)
    return row.whole("level") if row else 0


def is_of_class(name: str, class_name: str) -> bool:
    spell = data.spell(name)
    return spell is not None and any(each["index"] == class_name for each in spell["classes"])


def hindered_by(name: str) -> list[Rule]:
    """The rules that keep it from being cast. One that is not in the SRD is taken to be spoken."""
    spell = data.spell(name)
    is_spoken = spell is None or "V" in spell["components"]
    return [Rule.NO_SPELLS, Rule.NO_SPEECH] if is_spoken else [Rule.NO_SPELLS]


def ability(
    pack: Pack,
    name: str,
    caster: Caster,
    slot: int = 0,
    option: str = "",
    is_later: bool = False,
    rounds: int = 0,
) -> Ability:
    """One that the table does not list is text. It `is_later` as it is used again, or as a zone."""
    listed, level = _row_of(pack, name), level_of(pack, name)
    if not is_known(pack, name):
        return Ability(name, unread="It is not in the SRD.", is_spell=True, slot=slot)
    slot = max(slot, level) if level else 0
    row, own = _whole_row(listed, name, slot, 0 if level else caster.level)
    figures = Figures(
        dc=caster.needs,
        attack=caster.bonus,
        mod=caster.modifier,
        level=caster.level,
        slot=slot,
        above=slot - level,
        rounds=rounds,
        others=own,
    )
    made = row_abilities.read(row, figures, option, is_later)
    save = made.save and made.save._replace(is_magic=True, is_spell=True)
    return made._replace(is_spell=True, save=save)


@lru_cache(maxsize=1024)
def _whole_row(
    listed: Row | None, name: str, slot: int, level: int
) -> tuple[Row, tuple[tuple[str, str], ...]]:
    """The table's row over the SRD's figures, and what `{dice}` and `{heals}` stand for."""
    if (spell := data.spell(name)) is None:
        return Row({"level": 0, **(listed.keys if listed else {})}), ()
    head, rolled = _head(spell, slot), _rolled(spell, slot, level)
    if listed is None:
        return Row(head | {"rest": head["text"]}), ()
    own = tuple((key, rolled[key].replace(" ", "")) for key in ("dice", "heals") if key in rolled)
    return Row(head | rolled).under(listed), own


def _head(spell: Data, slot: int) -> dict[str, Any]:
    """A higher slot may lengthen its concentration, or free the caster from that."""
    usual = {str(spell["level"]): spell["duration"] if spell["concentration"] else ""}
    held_for = _at(usual | spell.get("concentration_at_slot_level", {}), slot)
    times = (Takes.REACTION, Takes.BONUS_ACTION)
    return {
        "name": spell["name"],
        "level": spell["level"],
        "text": " ".join(spell["desc"]),
        "takes": next((x.value for x in times if x in spell["casting_time"]), Takes.ACTION.value),
        "duration": held_for or spell["duration"],
        "concentration": bool(held_for),
        "range": _range_in_feet(spell["range"]),
        "area": _area(spell),
    }


def _range_in_feet(written: str) -> int:
    """0 for one that is no distance, or that no map holds."""
    if written == "Touch":
        return BESIDE
    feet, _, unit = written.partition(" ")
    return int(feet) if unit == "feet" else 0


def _area(spell: Data) -> str:
    """As a row would give it. A cube from its caster is a line as wide as it is long."""
    if (area := spell.get("area_of_effect")) is None:
        return "none"
    shapes = _FROM_THE_CASTER if spell["range"] == "Self" else _AT_A_POINT
    return shapes.get(area["type"], "any").format(area["size"])


def _rolled(spell: Data, slot: int, level: int) -> dict[str, Any]:
    damage, save = spell.get("damage", {}), spell.get("dc", {})
    by_level = damage.get("damage_at_slot_level") or damage.get("damage_at_character_level")
    found = {
        "attack": spell.get("attack_type"),
        "save": save.get("dc_type", {}).get("index"),
        "half": save.get("dc_success") == "half",
        "dice": _at(by_level, slot or level) if by_level else "",
        "kinds": damage.get("damage_type", {}).get("index"),
        "heals": _at(spell["heal_at_slot_level"], slot) if "heal_at_slot_level" in spell else "",
    }
    given = {key: value for key, value in found.items() if value}
    return {k: v.replace("MOD", "{mod}") if isinstance(v, str) else v for k, v in given.items()}


def _at(by_level: dict[str, str], level: int) -> str:
    reached = [key for key in by_level if int(key) <= level] or [min(by_level, key=int)]
    return by_level[max(reached, key=int)]
