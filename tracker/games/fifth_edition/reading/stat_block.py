"""A sheet's stat block, read into abilities and counters."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tracker.engine.facade import Combatant, Counter, Pack, Record, amount
from tracker.games.fifth_edition.reading import auras, distances, prose, routines, spellcasting
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, Damage, Tie
from tracker.games.fifth_edition.reading.spellcasting import KnownSpell

LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE = "legendary actions", "Legendary Resistance"
SECTIONS = {
    "actions": "Actions",
    "bonus_actions": "Bonus actions",
    "reactions": "Reactions",
    "legendary_actions": "Legendary",
    "lair_actions": "Lair actions",
    "traits": "Traits",
}
_LIMIT = re.compile(
    r"(?P<daily>[1-9][0-9]?)/Day|Recharge (?P<face>[1-6])|Recharges after a (?P<short>S)?",
    re.IGNORECASE,
)
_REMARK = re.compile(r" ?\((?:[0-9]+/Day|Recharge|Costs)[^()]*\)", re.IGNORECASE)
_A_CHOICE = re.compile(r"\n+([A-Z][\w ]{2,30})\. ")
_SHOOTS = re.compile(r"bow\b|\b(?:sling|dart|blowgun|net|pistol|musket|rifle)s?\b", re.IGNORECASE)
_TIES: dict[str, Tie] = {
    "If that attack hits": "each follows a hit",
    "both attacks against the same target": "different targets",
}
_IF_ALL_HIT = re.compile(r"If both attacks hit.*")
_MOST_REMEMBERED = 512


class StatBlock(NamedTuple):
    """All that a sheet's entries come to. `of` reads it once, and shares it: do not change it."""

    sections: dict[str, list[Ability]]  # By the name of the field.
    spells: list[KnownSpell]
    counters: list[Counter]

    @property
    def abilities(self) -> list[Ability]:
        return [each for section in self.sections.values() for each in section]

    @property
    def attacks(self) -> list[Ability]:
        return [each for each in self.abilities if each.attack]

    def trait(self, name: str) -> Ability | None:
        traits = self.sections["traits"]
        return next((each for each in traits if each.name.casefold() == name.casefold()), None)


# A sheet's lists never change in place, so they are known by their ids, while they are kept here.
_remembered: dict[tuple[int, ...], tuple[list[object], StatBlock]] = {}


def of(pack: Pack, who: Combatant) -> StatBlock:
    lists = [who.sheet.get(name) for name in (*SECTIONS, "attacks", "legendary")]
    key = tuple(map(id, lists))
    if (found := _remembered.get(key)) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        found = _remembered[key] = lists, read(lambda field: pack.value(who, field))
    return found[1]


def read(value_of: Callable[[str], Any]) -> StatBlock:
    """`value_of` gives a field of the sheet, or None."""
    block = StatBlock({name: [] for name in SECTIONS}, [], [])
    for field, abilities in block.sections.items():
        for record in value_of(field) or ():
            counter = _counter(record)
            block.counters.extend([counter] if counter else [])
            found = _abilities(record, block.sections["actions"], field)
            abilities += [
                each._replace(counter=counter.name) if counter else each for each in found
            ]
        if field == "actions":
            abilities += map(_of_a_weapon, value_of("attacks") or ())
            _add_routines(abilities, value_of(field) or [])
    for each in (each for each in block.abilities if "spellcasting" in each.name.casefold()):
        casting = spellcasting.read(each.text, each.counter)
        block.spells.extend(casting.spells)
        block.counters.extend(casting.counters)
    if block.sections["legendary_actions"] and (most := value_of("legendary") or 0) > 0:
        block.counters.append(Counter(LEGENDARY_ACTIONS, most, most, "turn"))
    return block


def _bare_name(record: Record) -> str:
    return _REMARK.sub("", record["name"]) or str(record["name"])


def _counter(record: Record) -> Counter | None:
    limit = _LIMIT.search(f"{record['name']} {record.get('limit', '')}")
    if limit is None:
        return None
    name, uses = _bare_name(record), int(limit["daily"] or 1)
    if limit["face"]:
        return Counter(name, now=1, most=1, reset="short", recharge=int(limit["face"]))
    return Counter(name, uses, uses, "short" if limit["short"] else "long")


def _abilities(record: Record, actions: list[Ability], field: str) -> Iterator[Ability]:
    """Several, where one entry offers a choice, as of a dragon's two breaths."""
    name, text = _bare_name(record), record.get("text", "")
    if field == "legendary_actions":
        yield from _legendary(record, actions)
    elif "one of the following" in text and len(parts := _A_CHOICE.split(text)) > 1:
        yield from map(prose.read, parts[1::2], parts[2::2])
    elif field == "traits":
        yield auras.read(prose.read(name, text))
    elif "swallow" in text:
        yield prose.swallow(name, text, routines.named("bite", actions)) or prose.read(name, text)
    else:
        yield prose.read(name, text)


def _legendary(record: Record, actions: list[Ability]) -> Iterator[Ability]:
    name, text = _bare_name(record), record.get("text", "")
    cost = re.search(r"Costs ([0-9])", record["name"], re.IGNORECASE)
    stood_for = routines.stood_for(text, actions)
    for each in stood_for or [prose.read(name, text)]:
        own = f"{name}: {each.name}" if len(stood_for) > 1 else name
        yield each._replace(
            name=f"{own}, legendary" if routines.named(own, actions) else own,
            text=f"{text} {each.text}" if stood_for else text,
            counter=LEGENDARY_ACTIONS,
            cost=int(cost[1]) if cost else 1,
            is_legendary=True,
        )


def _of_a_weapon(record: Record) -> Ability:
    """One with a range and no reach is shot, unless the SRD has it as a melee weapon."""
    damage = (Damage(amount(record.get("damage", 0)), record.get("kind", "")),)
    lacks = tuple(column for column in ("bonus", "damage") if column not in record)
    reach, ranges = distances.of_a_weapon(record["name"])
    if "range" in record or "long_range" in record:
        normal = record.get("range") or (ranges[0] if ranges else record["long_range"])
        ranges = normal, max(normal, record.get("long_range") or (ranges[1] if ranges else 0))
    reach = record.get("reach", reach)
    is_shot = bool(_SHOOTS.search(record["name"]) or (ranges and not reach))
    attack = Attack(record.get("bonus", 0), damage, not is_shot, lacks=lacks, ranges=ranges)
    return Ability(record["name"], attack=attack._replace(reach=reach or attack.reach))


def _add_routines(actions: list[Ability], records: list[Record]) -> None:
    written = {record["name"]: record.get("uses", "") for record in records}
    attacks = {each.name for each in actions if each.attack}
    for place, each in enumerate(actions):
        found, unread = routines.from_column(written.get(each.name, ""), actions), ""
        if not found and "multiattack" in each.name.casefold():
            found, unread = routines.from_prose(each.text, actions)
        if found := tuple(routine for routine in found if attacks.intersection(routine)):
            tie: Tie = next((x for words, x in _TIES.items() if words in each.text), "")
            unread = unread or "".join(_IF_ALL_HIT.findall(each.text))
            actions[place] = Ability(each.name, each.text, routines=found, tie=tie, unread=unread)
