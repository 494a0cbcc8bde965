"""Telling the GM which actions the tracker cannot play, or can play only in part."""

from tracker.games.fifth_edition import prose
from tracker.games.fifth_edition.abilities import Ability
from tracker.importers.d20.monster import Feature, Monster
from tracker.importers.json_values import as_text
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

_NOTES = {
    "text": "actions not understood, and kept as text",
    "partly": "actions that are rolled, with the rest of their text left to you",
}


def played_text(feature: Feature) -> str:
    """Its text, after the file's own figures if the text gives nothing to roll."""
    strike = feature.strike
    if strike is None or "to hit with spell" in feature.text:
        return feature.text
    read = prose.read(feature.name, feature.text)
    lacks_its_damage = strike.damage and read.attack and not (read.attack.damage or read.save)
    if read.does_something and not lacks_its_damage:
        return feature.text
    damage = (
        " ".join(filter(None, (strike.damage, strike.kind, "damage."))) if strike.damage else ""
    )
    return " ".join(filter(None, (f"Attack: {strike.bonus:+} to hit. Hit:", damage, feature.text)))


def report(ability: Ability, monster: Monster, builder: RosterBuilder) -> None:
    if note := _NOTES.get(ability.automation):
        builder.note(note, f"{clipped(ability.name)} ({clipped(as_text(monster.name))})")
