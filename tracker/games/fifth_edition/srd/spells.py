"""A spell of the SRD as an ability: its own figures, and what the pack's table adds to them."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.engine.facade import Article, Dice, Modifier, Pack, amount, parse
from tracker.games.fifth_edition.reading.abilities import (
    ROUNDS_IN,
    Ability,
    Attack,
    Damage,
    PlannedCondition,
    PlannedZone,
    Save,
)
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import data
from tracker.games.fifth_edition.srd.data import Data

Notes = Mapping[str, Any]  # A row of the table.

_CANTRIPS_GROW_AT = (5, 11, 17)


def article(name: str) -> Article:
    if (spell := data.spell(name)) is None:
        return Article(name, "a spell that is not in the SRD")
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


def level_of(name: str) -> int:
    spell = data.spell(name)
    return int(spell["level"]) if spell else 0


def _notes(pack: Pack, name: str) -> Notes | None:
    rows = pack.tables["spells"].rows
    return next((row.data for row in rows if row.name.casefold() == name.casefold()), None)


def _rounds(duration: str) -> int:
    found = re.search(r"([0-9]+) (round|minute|hour|day)", duration)
    return int(found[1]) * ROUNDS_IN[found[2]] if found else 0


def _concentration(spell: Data, slot: int) -> int:
    """The most rounds for which it is held. A higher slot may lengthen that, or free the caster."""
    usual = {str(spell["level"]): spell["duration"] if spell["concentration"] else ""}
    return _rounds(_at(usual | spell.get("concentration_at_slot_level", {}), slot))


def ability(pack: Pack, name: str, caster: Caster, slot: int = 0, modifier: int = 0) -> Ability:
    """One that the table does not list is text. `modifier` is that of the caster's score."""
    if (spell := data.spell(name)) is None:
        return Ability(name, unread="It is not in the SRD.")
    text, slot = " ".join(spell["desc"]), max(slot, spell["level"])
    as_text = Ability(spell["name"], text, unread=text, concentration=_concentration(spell, slot))
    if (notes := _notes(pack, spell["name"])) is None:
        return as_text
    made = as_text._replace(
        unread=text if notes.get("whole_text") else notes.get("rest", ""),
        helps=notes.get("helps", False),
        times=_times(spell, notes, caster, slot),
        zone=_zone(notes),
        again=notes.get("again", False),
    )
    if made.again and not made.concentration:  # What it conjures stands for it.
        rounds = _rounds(spell["duration"])
        conjured = PlannedCondition(f"wielding a {made.name.lower()}", rounds, grants=(made.name,))
        made = made._replace(on_itself=(conjured,))
    if healing := spell.get("heal_at_slot_level"):
        return made._replace(healing=_dice(_at(healing, slot), modifier), helps=True)
    damage, inflicted = _damage(spell, notes, caster, slot, modifier), _inflicted(spell, notes)
    if reach := notes.get("attack") or spell.get("attack_type"):
        return made._replace(attack=Attack(caster.bonus or 0, damage, reach == "melee", True))
    if score := notes.get("save") or spell.get("dc", {}).get("dc_type", {}).get("index"):
        half = notes.get("half", spell.get("dc", {}).get("dc_success") == "half")
        save = Save(score, caster.needs or 0, damage, half, inflicted, is_magic=True)
        return made._replace(save=save)
    return made._replace(damage=damage, inflicted=inflicted)


def _zone(notes: Notes) -> PlannedZone | None:
    if "zone" not in notes:
        return None
    return PlannedZone(
        when=tuple(moment for moment in notes["zone"] if moment != "cast"),
        radius=notes.get("around", 0),
        follows="around" in notes,
        spares_allies="around" in notes,
        speed=notes.get("speed", ""),
        strikes_at_once="cast" in notes["zone"],
    )


def _at(by_level: Mapping[str, str], level: int) -> str:
    reached = [key for key in by_level if int(key) <= level] or [min(by_level, key=int)]
    return by_level[max(reached, key=int)]


def _dice(text: str, modifier: int) -> Dice:
    return parse(text.replace(" + MOD", "")) + (modifier if "MOD" in text else 0)


def _times(spell: Data, notes: Notes, caster: Caster, slot: int) -> int:
    """Darts and rays: one more for each higher slot, or as a cantrip grows."""
    if "times" not in notes:
        return 1
    grown = sum(1 for level in _CANTRIPS_GROW_AT if caster.level >= level)
    return int(notes["times"] + (slot - spell["level"] if spell["level"] else grown))


def _damage(
    spell: Data, notes: Notes, caster: Caster, slot: int, modifier: int
) -> tuple[Damage, ...]:
    own = spell.get("damage", {})
    kinds = notes.get("kinds") or [own.get("damage_type", {}).get("index", "")]
    if "dice" in notes:
        more = amount(notes.get("per_slot", 0)).times(slot - spell["level"])
        return (Damage(amount(notes["dice"]) + more, kinds[0]),)
    if by_slot := own.get("damage_at_slot_level"):
        text = _at(by_slot, slot)
    elif by_level := own.get("damage_at_character_level"):
        text = _at(by_level, caster.level)
    else:
        return ()
    parts = text.split(" + ", len(kinds) - 1)
    return tuple(Damage(_dice(x, modifier), kind) for x, kind in zip(parts, kinds, strict=False))


def _inflicted(spell: Data, notes: Notes) -> tuple[PlannedCondition, ...]:
    if "condition" not in notes:
        return ()
    name, rounds = notes["condition"], _rounds(spell["duration"])
    stacks = {"to_rolls": "roll", "to_defence": "defence"}
    modifiers = tuple(Modifier(name, notes[x], stack) for x, stack in stacks.items() if x in notes)
    given = PlannedCondition(
        name,
        rounds,
        note=notes.get("note", ""),
        repeats=notes.get("repeats", False),
        modifiers=modifiers,
        ends_at=tuple(notes.get("until", ())),
        part_of=spell["name"] if "zone" in notes else "",
    )
    return (given,)
