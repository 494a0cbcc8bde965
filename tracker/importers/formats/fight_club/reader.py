"""The XML compendiums of the Fight Club 5 and Game Master 5 apps."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tracker import limits
from tracker.errors import Refused
from tracker.importers import size_limits
from tracker.importers.cells import is_dice
from tracker.importers.d20 import book_wording, class_values, placing
from tracker.importers.d20.abilities import ABILITIES, ability_named
from tracker.importers.d20.book_wording import challenge_named, joined, size_named
from tracker.importers.d20.monster import Feature, Monster, Section, Strike
from tracker.importers.formats.fight_club import character_export
from tracker.importers.roster_builder import IN_THE_PARTY, NoCreatures, RosterBuilder
from tracker.importers.size_limits import clipped

FORMAT = "Fight Club XML"

_START = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->)*+<(!DOCTYPE|\w++)", re.DOTALL)
_CREATURES = ("monster", "npc", "pc")
_CONTAINERS = ("compendium", "campaign", "characters", "data")
_FACTS = {
    "alignment": "alignment",
    "speed": "speed",
    "skill": "skills",
    "languages": "languages",
    "resist": "damage_resistances",
    "immune": "damage_immunities",
    "vulnerable": "damage_vulnerabilities",
    "conditionImmune": "condition_immunities",
    "level": "level",
    "environment": "environment",
    "description": "description",
}
_SECTIONS: dict[str, Section] = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "lair": "lair_actions",
}
# In a list of legendary actions, these names begin another part of the stat block.
_HEADINGS: dict[str, Section] = {
    "lair actions": "lair_actions",
    "regional effects": "traits",
    "mythic actions": "legendary_actions",
}
_SAVE = re.compile(r"\b([A-Za-z]++):? ?([-+−] ?[0-9]++)")
_BONUS = re.compile(r"[-+]?[0-9]{1,3}")
_LEGENDARY_COUNT = re.compile(
    r"can take ([0-9]) legendary actions|legendary action(?:s \(| uses: )([0-9])", re.IGNORECASE
)
_BONUS_ACTION = " (Bonus Action)"
_RECHARGES = {"SHORT": book_wording.SHORT_REST, "LONG": book_wording.LONG_REST}
_RECHARGES |= {f"D{face}": book_wording.recharge(face) for face in "123456"}


def recognises(text: str) -> bool:
    start = _START.match(text)
    if start is None:
        return False
    if start[1] in ("!DOCTYPE", "data"):
        return "<compendium" in text or "<campaign" in text
    if start[1] == "collection":
        return "<doc " in text
    if start[1] == "characters":
        return "<pc>" in text or "<npc>" in text
    if start[1] in _CREATURES:
        return "<hp>" in text or ("<character>" in text and "<abilities>" in text)
    return start[1] in ("compendium", "campaign")


def read(text: str, builder: RosterBuilder) -> str:
    root = _parse(text)
    if root.tag == "collection":
        raise NoCreatures("this Fight Club collection only lists other files: import those")
    numbers: Counter[str] = Counter()
    for element in _contents(root):
        numbers[element.tag] += 1
        if element.tag in _CREATURES:
            where = f"{element.tag} {numbers[element.tag]}"
            with builder.collecting_faults(where):
                placing.add(_monster(element, builder), where, builder)
    others = [
        f"{count:,} <{clipped(tag)}>" for tag, count in numbers.items() if tag not in _CREATURES
    ]
    if others and not any(numbers[tag] for tag in _CREATURES):
        raise NoCreatures(
            f"read as {FORMAT}, but it holds no creatures, only {joined(others[:12])}"
        )
    if others:
        builder.note("left out, as not creatures", *others)
    return FORMAT


def _parse(text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    size_limits.check_values(text.count("<") + text.count("="))
    document = text.lstrip()  # XML allows nothing before its declaration.
    depth = 0
    try:
        events = ElementTree.iterparse(io.StringIO(document), ("start", "end"), forbid_dtd=True)
        for event, element in events:
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise Refused(f"nested more than {limits.NESTING} deep")
            root: Element = element  # The root is the last to end.
    except DefusedXmlException:
        raise Refused("XML with a DOCTYPE or entities is not read: remove the DOCTYPE") from None
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(document))
        raise Refused(f"line {line}: not valid XML: {str(error).partition(':')[0]}") from None
    return root


def _contents(element: Element) -> Iterator[Element]:
    if element.tag in _CONTAINERS:
        for child in element:
            yield from _contents(child)
    else:
        yield element


def _text(element: Element) -> str:
    lines = "\n".join(element.itertext()).splitlines()
    return joined((line.strip() for line in lines), "\n")


def _monster(element: Element, builder: RosterBuilder) -> Monster:
    if (character := element.find("character")) is not None:
        return character_export.read(character, builder)
    size_limits.check_fields(len(element))
    written: dict[str, list[str]] = {}
    for child in element:
        if child.tag not in _SECTIONS:
            written.setdefault(child.tag, []).append(_text(child))
    values = {tag: joined(texts) for tag, texts in written.items()}

    def take(tag: str) -> str:
        return values.pop(tag, "")

    # A campaign's characters have their own name as the label, and their kind as the name.
    label, name = take("label"), take("name")
    kind = name if label else ""
    passive = take("passive")
    monster = Monster(
        name=label or name,
        hp=take("hp"),
        ac=take("ac"),
        init_bonus=take("init") or None,
        scores={ability: take(ability[:3]) for ability in ABILITIES},
        saves=_saves(take("save"), builder),
        facts={
            "size": size_named(take("size")),
            "type": take("type"),
            "kind": kind,
            "challenge": challenge_named(take("cr")),
            "senses": joined([take("senses"), f"passive Perception {passive}" if passive else ""]),
            **{fact: take(tag) for tag, fact in _FACTS.items()},
        },
    )
    if element.tag == "pc":
        monster.given_values.append(IN_THE_PARTY)
        level = monster.facts["level"]
        monster.facts["class"] = take("class") or class_values.mentioned_in(kind, level)
    _add_features(monster, element)
    spells, slots = take("spells"), take("slots")
    if not any("spellcasting" in (x.text or "").lower() for x in element.findall("*/name")):
        monster.facts |= {"spells": spells, "spell_slots": slots}
    if unknown := [f"<{clipped(tag)}>" for tag, value in values.items() if value]:
        builder.note("left out of creatures, as unknown", *unknown)
    return monster


def _saves(text: str, builder: RosterBuilder) -> dict[str, object]:
    saves: dict[str, object] = {}
    for part in filter(str.strip, text.split(",")):
        found = _SAVE.search(part)
        if found and (ability := ability_named(found[1])):
            saves[ability] = found[2].replace(" ", "")
        else:
            builder.note("left out, as not a saving throw's bonus", clipped(part.strip()))
    return saves


def _add_features(monster: Monster, element: Element) -> None:
    heading = ""  # The latest one among the legendary actions.
    for child in element:
        if child.tag not in _SECTIONS:
            continue
        section, feature = _SECTIONS[child.tag], _feature(child)
        if child.tag == "legendary":
            if feature.name.casefold() in _HEADINGS:
                heading = feature.name
            elif count := _LEGENDARY_COUNT.search(f"{feature.name} {feature.text}"):
                monster.facts["legendary"] = int(count[1] or count[2])
                continue
            usual = "lair_actions" if child.get("category") == "lair" else section
            section = _HEADINGS.get(heading.casefold(), usual)
            feature = feature._replace(name=feature.name or heading)
        elif child.tag == "action" and feature.name.endswith(_BONUS_ACTION):
            section = "bonus_actions"
            feature = feature._replace(name=feature.name.removesuffix(_BONUS_ACTION))
        if feature.text or feature.name not in ("", heading):
            monster.add_feature(section, feature._replace(name=feature.name or child.tag.title()))


def _feature(element: Element) -> Feature:
    name = element.findtext("name", "").strip().rstrip(".")
    text = joined(map(_text, element.findall("text")), "\n") or (element.text or "").strip()
    limit = element.findtext("recharge", "").strip()
    if "recharge" in name.lower() or "/day" in name.lower():
        limit = ""
    return Feature(
        name,
        text,
        limit=_RECHARGES.get(limit.upper(), limit.title()),
        strike=_strike(name, element.findtext("attack", ""), text),
    )


def _strike(name: str, attack: str, text: str) -> Strike | None:
    """From `Bite|+4|1d6+2`. A breath weapon is written the same way, with no bonus or with 0."""
    _, bonus, damage, *_ = [*attack.replace(" ", "").split("|"), "", ""]
    if not _BONUS.fullmatch(bonus) or (int(bonus) == 0 and text):
        return None
    is_damage = is_dice(damage) or _BONUS.fullmatch(damage)
    return Strike(name, int(bonus), damage if is_damage else "")
