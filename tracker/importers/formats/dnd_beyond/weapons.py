"""The attacks of a character's equipped weapons."""

import re
from collections.abc import Iterator

from tracker.errors import Refused, quoted
from tracker.importers.d20.monster import Strike
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.armour import worn
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.codes import Armour, Custom, Training
from tracker.importers.formats.dnd_beyond.modifiers import Modifier
from tracker.importers.json_paths import members_at, raw_at, text_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.size_limits import clipped

_RANGED = 2  # An `attackType`.
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_DICE = re.compile(r"(?:(?P<count>[0-9]{1,2})d)?(?P<sides>[0-9]{1,3})")
_UNARMED = "Unarmed Strike"


def strikes_of(character: Character) -> list[Strike]:
    strikes: list[Strike] = []
    for item in character.equipped:
        # A magic staff has its figures as a weapon apart.
        behaviours = members_at(item, "definition.weaponBehaviors")
        if text_at(item, "definition.filterType") == "Weapon":
            strikes += _Weapon(character, item, item["definition"]).strikes()
        elif behaviours:
            strikes += _Weapon(character, item, behaviours[0]).strikes()
    if not strikes:
        character.note("no weapon is equipped")
    if die := _martial_arts_die(character):
        strikes.append(_unarmed_strike(character, die))
    _name_other_attacks(character)
    return list(dict.fromkeys(strikes))


class _Weapon:
    """One equipped weapon, while its attacks are worked out."""

    def __init__(self, character: Character, item: JsonObject, figures: JsonObject) -> None:
        self.character, self.item, self.figures = character, item, figures
        self.id, self.name = text_at(item, "id"), character.name_of(item)
        self.properties = {text_at(x, "name"): x for x in members_at(figures, "properties")}
        self.reach = "ranged" if whole_at(figures, "attackType") == _RANGED else "melee"
        self.kind = text_at(figures, "damageType").casefold()
        self.magic = sum(each.number for each in self._own(character.constant("bonus", "magic")))
        is_of_monks = figures.get("isMonkWeapon") or self._is(Custom.DEDICATED_WEAPON)
        self.monks_die = _martial_arts_die(character) if is_of_monks else 0

    def strikes(self) -> Iterator[Strike]:
        """A versatile weapon has a second attack, unless a shield takes the other hand."""
        for each in self._own(self.character.modifiers("damage")):
            self.character.leave_out(each)
        dice = text_at(self.figures, "damage.diceString", "fixedDamage")
        damage = self._damage(dice, in_one_hand="Two-Handed" not in self.properties)
        yield Strike(self.name, self._to_hit(), damage, self.kind)
        larger = text_at(self.properties, "Versatile.notes")
        if _DICE.fullmatch(larger) and not worn(self.character, Armour.SHIELD):
            damage = self._damage(larger, in_one_hand=False)
            yield Strike(f"{self.name} (two hands)", self._to_hit(), damage, self.kind)

    def _own(self, modifiers: list[Modifier]) -> list[Modifier]:
        return [each for each in modifiers if each.of_item is self.item]

    def _is(self, mark: Custom) -> bool:
        return bool(self.character.custom(mark, self.id))

    def _ability_modifier(self) -> int:
        character = self.character
        abilities = ["dexterity" if self.reach == "ranged" else "strength"]
        if "Finesse" in self.properties or self.monks_die:
            abilities += ["strength", "dexterity"]
        has_pact_of_2024 = any(x.is_of_2024 and x.taken.key == "warlock" for x in character.classes)
        if self._is(Custom.HEX_WEAPON) or (self._is(Custom.PACT_WEAPON) and has_pact_of_2024):
            abilities.append("charisma")
        if raw_at(self.item, "definition.magic") and character.feature("Battle Ready"):
            abilities.append("intelligence")
        for each in self._own(character.modifiers("replace-weapon-ability")):
            named = each.subtype.removesuffix("-score")
            abilities.append(codes.ABILITIES.get(whole_at(each.stored, "statId"), named))
        return max(character.ability_modifier(x) for x in abilities if x in character.scores)

    def _is_proficient(self) -> bool:
        base_item = text_at(self.figures, "baseItemId")
        if training := self.character.custom_number(Custom.WEAPON_TRAINING, base_item):
            return training >= Training.PROFICIENT
        kind = "-".join(re.findall(r"\w+", text_at(self.figures, "type").casefold()))
        category = _CATEGORIES.get(whole_at(self.figures, "categoryId"), kind)
        return self._is(Custom.PACT_WEAPON) or self.character.has("proficiency", kind, category)

    def _subtypes(self) -> list[str]:
        return ["weapon-attacks", f"{self.reach}-attacks", f"{self.reach}-weapon-attacks"]

    def _to_hit(self) -> int:
        character = self.character
        if (override := character.custom_number(Custom.TO_HIT, self.id)) is not None:
            return override
        return (
            self._ability_modifier()
            + (character.proficiency if self._is_proficient() else 0)
            + self.magic
            + character.bonus(*self._subtypes())
            + character.custom_bonus(Custom.TO_HIT_BONUS, about=self.id)
        )

    def _damage(self, dice: str, in_one_hand: bool) -> str:
        if not dice:
            return ""
        found, character = _DICE.fullmatch(dice), self.character
        if not found:
            raise Refused(f"the damage of {clipped(self.name)} is {quoted(dice)}, not dice")
        if int(found["count"] or 1) * int(found["sides"]) < self.monks_die:
            dice = f"1d{self.monks_die}"
        bonus = self._ability_modifier()
        if self._is(Custom.OFF_HAND) and not _fights_with_two_weapons(character):
            bonus = min(bonus, 0)
        bonus += self.magic + character.custom_bonus(Custom.DAMAGE_BONUS, about=self.id)
        bonus += sum(map(character.worth, character.constant("damage", *self._subtypes())))
        if in_one_hand and self.reach == "melee" and not character.has_off_hand_weapon:
            duelling = character.modifiers("damage", "one-handed-melee-attacks")
            bonus += sum(each.number for each in duelling)
        return _with_bonus(dice, bonus)


def _with_bonus(dice: str, bonus: int) -> str:
    if dice.isdecimal():
        return str(max(int(dice) + bonus, 0))
    return f"{dice}{bonus:+}" if bonus else dice


def _fights_with_two_weapons(character: Character) -> bool:
    return bool(character.modifiers("ignore", "offhand-modifier-restrictions"))


def _martial_arts_die(character: Character) -> int:
    """Its sides, or 0 for one who is no monk or has armour or a shield."""
    feature = character.feature("Martial Arts")
    if feature is None or worn(character, *Armour):
        return 0
    return whole_at(feature.stored, "levelScale.dice.diceValue") or 4


def _unarmed_strike(character: Character, die: int) -> Strike:
    ability = max(map(character.ability_modifier, ("strength", "dexterity")))
    to_hit = ability + character.proficiency + character.bonus("unarmed-attacks")
    added = sum(map(character.worth, character.constant("damage", "unarmed-attacks")))
    return Strike(_UNARMED, to_hit, _with_bonus(f"1d{die}", ability + added), "bludgeoning")


def _name_other_attacks(character: Character) -> None:
    """Claws, horns and the player's own actions."""
    tree = character.tree
    granted = (x for origin in ("race", "feat") for x in members_at(tree, f"actions.{origin}"))
    attacks = [each for each in granted if each.get("attackTypeRange")]
    for each in attacks + members_at(tree, "customActions"):
        character.note("left out, as no weapon", text_at(each, "name"))
