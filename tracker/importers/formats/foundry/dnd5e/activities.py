"""What an item can do: attacks, saves and damage, with their figures and the books' wording."""

import re
from functools import cached_property
from typing import NamedTuple

from tracker import limits
from tracker.games.fifth_edition.for_importers import KINDS
from tracker.importers.d20.abilities import ABILITY_NAMES
from tracker.importers.d20.book_wording import joined
from tracker.importers.d20.monster import Strike
from tracker.importers.formats.foundry.dnd5e import older_items
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.formulas import Roll
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, raw_at, text_at, texts_at
from tracker.importers.json_values import JsonObject

_TERM_WITH_A_KIND = re.compile(
    rf"(?:^|\+[ +]*+)(?P<dice>[0-9]*+d?[0-9]++|[0-9]++) ?\[(?P<kind>{KINDS})\](?= ?(?:[-+]|$))",
    re.I,
)
_RANGED_WEAPONS = ("simpleR", "martialR", "siege")


class Damage(NamedTuple):
    roll: Roll
    kind: str

    def __str__(self) -> str:
        amount = f"{self.roll.average} ({self.roll})" if self.roll.dice else str(self.roll)
        return f"{amount} {self.kind}".rstrip()


def activities_of(item: Item, actor: Actor) -> list["Activity"]:
    if "activities" in item.system:
        stored = members_at(item.system, "activities")
    else:
        stored = older_items.as_activities(item)
    return [Activity(each, item, actor) for each in stored]


class Activity:
    """One use of an item. `activities_of` makes it, and it lives while that item is read."""

    def __init__(self, stored: JsonObject, item: Item, actor: Actor) -> None:
        self.stored = stored
        self.item = item
        self.actor = actor
        self.type = text_at(stored, "type")
        self.weapon_type = text_at(item.system, "type.value", "weaponType")
        self.is_spell = text_at(stored, "attack.type.classification") == "spell"

    @cached_property
    def properties(self) -> list[str]:
        return older_items.properties(self.item)

    @cached_property
    def is_ranged(self) -> bool:
        if stated := text_at(self.stored, "attack.type.value"):
            return stated == "ranged"
        if self.weapon_type == "natural":
            return bool(self._item_range("value")) and not self._item_range("reach")
        return self.weapon_type in _RANGED_WEAPONS

    @cached_property
    def modifier(self) -> int:
        """What `@mod` stands for."""
        actor = self.actor
        ability = text_at(self.stored, "attack.ability", "save.dc.calculation")
        if ability == "none":
            return 0
        if ability in ABILITY_NAMES:
            return actor.modifier(ability)
        if ability == "spellcasting" or self.is_spell:
            return actor.modifier(actor.casting_ability)
        if "fin" in self.properties or self.weapon_type == "natural":
            return max(actor.modifier("str"), actor.modifier("dex"))
        return actor.modifier("dex" if self.is_ranged else "str")

    @cached_property
    def attack_bonus(self) -> int:
        bonus = self.actor.total(text_at(self.stored, "attack.bonus"), self.modifier)
        if raw_at(self.stored, "attack.flat"):
            return bonus
        if self._is_proficient():
            bonus += self.actor.proficiency
        return bonus + self.modifier + self._magic() + self.actor.total(self._actor_bonus("attack"))

    def _is_proficient(self) -> bool:
        stated = raw_at(self.item.system, "proficient")
        if stated is not None:
            return stated not in (0, "0")
        if not self.actor.is_character or self.item.type != "weapon":
            return True
        trained = self.actor.texts("traits.weaponProf.value")
        own = (self.weapon_type[:3], text_at(self.item.system, "type.baseItem", "baseItem"))
        return self.weapon_type == "natural" or any(kind in trained for kind in own)

    def _magic(self) -> int:
        return self.actor.total(text_at(self.item.system, "magicalBonus"))

    def _actor_bonus(self, to: str) -> str:
        """The actor's bonus to all attacks of this kind, as under `bonuses.mwak.damage`."""
        reach = "r" if self.is_ranged else "m"
        return self.actor.text(f"bonuses.{reach}{'s' if self.is_spell else 'w'}ak.{to}")

    @cached_property
    def save_dc(self) -> int:
        """Of its save, or else of its ability check."""
        dc = object_at(self.stored, "save.dc") or object_at(self.stored, "check.dc")
        calculation = text_at(dc, "calculation")
        if calculation == "spellcasting":
            return self.actor.number("attributes.spell.dc")
        if calculation in ABILITY_NAMES:
            return self.actor.number(f"abilities.{calculation}.dc")
        return self.actor.total(text_at(dc, "formula"))

    @cached_property
    def save_ability(self) -> str:
        codes = texts_at(self.stored, "save.ability")
        return " or ".join(name.title() for code, name in ABILITY_NAMES.items() if code in codes)

    @cached_property
    def damage(self) -> list[Damage]:
        return self._damage(object_at(self.item.system, "damage.base"))

    @cached_property
    def two_handed_damage(self) -> list[Damage]:
        """What the file leaves blank is as for one hand, but with the next larger die."""
        if formula := text_at(self.item.system, "damage.versatile"):  # The older model's.
            roll = self.actor.roll(formula, self.modifier)
            return [part._replace(roll=roll) for part in self.damage[:1]] + self.damage[1:]
        base = object_at(self.item.system, "damage.base")
        stated = object_at(self.item.system, "damage.versatile")
        larger = {"denomination": self.actor.total(text_at(base, "denomination")) + 2}
        filled = {key: each for key, each in stated.items() if each and each != "0"}
        return self._damage(base | larger | filled)

    def _damage(self, base: JsonObject) -> list[Damage]:
        stored = members_at(self.stored, "damage.parts") or [object_at(self.stored, "healing")]
        parts = [each for part in stored if _formula(part) for each in self._by_kind(part)]
        if self.type != "attack":
            return parts
        if _formula(base) and raw_at(self.stored, "damage.includeBase") is not False:
            own, *others = self._by_kind(base)
            parts[:0] = [self._weapon_damage(own, base), *others]
        if parts:
            bonus, *others = self._split(self._actor_bonus("damage"), parts[0].kind)
            roll = parts[0].roll.plus(bonus.roll).plus(Roll(flat=self._magic()))
            parts = [parts[0]._replace(roll=roll), *parts[1:], *others]
        return parts

    def _weapon_damage(self, damage: Damage, base: JsonObject) -> Damage:
        is_innate_spell = self.is_spell and self.weapon_type == "natural"
        if "@mod" in _formula(base) or not damage.roll.dice or is_innate_spell:
            return damage
        return damage._replace(roll=damage.roll.plus(Roll(flat=self.modifier)))

    def _by_kind(self, part: JsonObject) -> list[Damage]:
        kind = " or ".join(texts_at(part, "types"))[: limits.NAME]
        own, *others = self._split(_formula(part), kind)
        return others if others and own.roll == Roll() else [own, *others]

    def _split(self, formula: str, kind: str) -> list[Damage]:
        """The damage of that kind, and then each term of another, such as `1d8[radiant]`."""
        others = []

        def set_apart(term: re.Match[str]) -> str:
            if term["kind"].casefold() == kind:
                return term[0]
            others.append(Damage(self.actor.roll(term["dice"]), term["kind"].casefold()))
            return ""

        own = _TERM_WITH_A_KIND.sub(set_apart, formula[: limits.FORMULA + 1]).strip()
        return [Damage(self.actor.roll(own, self.modifier), kind), *others]

    @cached_property
    def attack_line(self) -> str:
        """Up to the full stop before `Hit:`."""
        distances = self._distances()
        how = " or ".join(distances)
        where = " ft. or ".join(distances.values())
        if self.actor.has_2024_rules:
            return f"{how} Attack Roll: {self.attack_bonus:+}, {where} ft"
        means = "Spell" if self.is_spell else "Weapon"
        return f"{how} {means} Attack: {self.attack_bonus:+} to hit, {where} ft., one target"

    def _item_range(self, key: str) -> int:
        return self.actor.total(text_at(self.item.system, f"range.{key}"))

    def _distances(self) -> dict[str, str]:
        own = self.actor.total(text_at(self.stored, "range.value"))
        near, far = self._item_range("value") or own, self._item_range("long")
        if own and raw_at(self.stored, "range.override"):
            near = own
        ranged = {"Ranged": f"range {near}/{far}" if far else f"range {near}"}
        if self.is_ranged and not ("thr" in self.properties and self._item_range("reach")):
            return ranged
        usual = 10 if "rch" in self.properties else 5
        reach = self._item_range("reach")
        if far or (near and "thr" in self.properties) or near > reach > 0:
            return {"Melee": f"reach {reach or usual}"} | ranged
        return {"Melee": f"reach {reach or near or usual}"}

    def as_prose(self) -> str:
        """An attack or a save, for an item whose description does not give its figures."""
        damage = damage_words(self.damage)
        if self.type == "attack":
            if damage and "ver" in self.properties:
                damage += f", or {damage_words(self.two_handed_damage)} if used with two hands"
            return f"{self.attack_line}. Hit: {damage or 'no damage'}."
        sentences = [f"{self.save_ability} Saving Throw: DC {self.save_dc}."]
        if damage:
            sentences.append(f"Failure: {damage}.")
        if damage and text_at(self.stored, "damage.onSave") == "half":
            sentences.append("Success: Half damage.")
        return " ".join(sentences)

    def as_strike(self) -> Strike:
        damage = joined((str(part.roll) for part in self.damage), "+")
        kind = self.damage[0].kind if self.damage else ""
        dice = damage.replace(" ", "").replace("+-", "-")
        return Strike(self.item.name, self.attack_bonus, dice, kind)


def damage_words(parts: list[Damage]) -> str:
    return " plus ".join(f"{part} damage" for part in parts)


def _formula(part: JsonObject) -> str:
    if raw_at(part, "custom.enabled"):
        return text_at(part, "custom.formula")
    number, sides = text_at(part, "number"), text_at(part, "denomination")
    dice = f"{number}d{sides}" if number and sides not in ("", "0") else ""
    return joined([dice, text_at(part, "bonus")], " + ")
