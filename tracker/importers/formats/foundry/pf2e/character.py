"""The figures of a player character, whose file stores choices and leaves the sums to Foundry."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.importers import size_limits
from tracker.importers.d20.abilities import ABILITY_NAMES, PATHFINDER_SAVES
from tracker.importers.d20.monster import Monster, Strike
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, raw_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, as_whole
from tracker.importers.roster_builder import IN_THE_PARTY, GivenValue, RosterBuilder

_PARTIAL_BOOSTS_FROM = 4
_STACKING = ("", "untyped")


def add_figures(
    monster: Monster, system: JsonObject, items: list[Item], builder: RosterBuilder
) -> None:
    name = monster.name
    monster.hp = text_at(system, "attributes.hp.value") or None
    monster.given_values.append(IN_THE_PARTY)
    if not any(item.type == "class" for item in items):
        builder.note("with no class, a character lacks armour class, Perception and Strikes", name)
        return
    builder.note(
        "a character's figures come from its level, boosts, training, feats and gear; "
        "it lacks skills, and bonuses that depend on a circumstance",
        name,
    )
    build = _Build(system, items)
    monster.scores = {name: 10 + 2 * build.modifiers[code] for code, name in ABILITY_NAMES.items()}
    monster.ac = build.armour_class()
    monster.init_bonus = build.initiative()
    monster.facts |= {save: build.save(save) for save in PATHFINDER_SAVES}
    monster.strikes = [build.strike(item) for item in items if item.type == "weapon"]
    most = build.most_hit_points()
    if monster.hp is None:
        monster.hp = most
    elif most > whole_at(system, "attributes.hp.value"):
        monster.given_values.append(GivenValue("max_hp", most))


class _Build:
    """One character's choices, while `add_figures` works out what follows from them."""

    def __init__(self, system: JsonObject, items: list[Item]) -> None:
        self.system = system
        self.items = items
        self.level = whole_at(system, "details.level.value")
        self.chosen = {item.type: item.system for item in items}  # Its class, ancestry and so on.
        self.modifiers = self._modifiers()
        self.rules = _RuleElements(items, self.level)
        self.ranks_from_feats: dict[str, int] = {}
        for item in items:
            for name, gained in object_at(item.system, "subfeatures.proficiencies").items():
                rank = max(whole_at(gained, "rank"), self.ranks_from_feats.get(name, 0))
                self.ranks_from_feats[name] = rank

    def _modifiers(self) -> dict[str, int]:
        if text_at(self.system, "abilities.str.mod"):
            return {code: whole_at(self.system, f"abilities.{code}.mod") for code in ABILITY_NAMES}
        ancestry = self.chosen.get("ancestry")
        boosts, flaws = texts_at(ancestry, "alternateAncestryBoosts"), []
        if not boosts:
            boosts, flaws = _selected(ancestry, "boosts"), _selected(ancestry, "flaws")
        boosts += texts_at(ancestry, "voluntary.boost")
        flaws += texts_at(ancestry, "voluntary.flaws")
        boosts += _selected(self.chosen.get("background"), "boosts")
        key_ability = raw_at(self.chosen["class"], "keyAbility")
        boosts += (
            texts_at(key_ability, "selected")  # A subclass may give one that the class does not.
            or _choice_in(key_ability)
            or texts_at(self.system, "details.keyability.value")
        )
        by_level = object_at(self.system, "build.attributes.boosts")
        for level in by_level:
            if as_whole(level, "the level of a boost") <= self.level:
                boosts += texts_at(by_level, level)
        steps = {code: boosts.count(code) - flaws.count(code) for code in ABILITY_NAMES}
        return {code: min(n, (n + _PARTIAL_BOOSTS_FROM) // 2) for code, n in steps.items()}

    def training(self, name: str, path_in_class: str) -> int:
        of_its_class = whole_at(self.chosen["class"], path_in_class)
        rank = max(of_its_class, self.ranks_from_feats.get(name, 0), self.rules.rank(name))
        return self.level + 2 * rank if rank else 0

    def initiative(self) -> int:
        extra = self.rules.bonus("initiative", "perception", "all")
        return self.modifiers["wis"] + self.training("perception", "perception") + extra

    def save(self, name: str) -> int:
        resilience = whole_at(self._armour(), "runes.resilient")
        extra = self.rules.bonus(name, "saving-throw", "all", item_bonus=resilience)
        training = self.training(name, f"savingThrows.{name}")
        return self.modifiers[PATHFINDER_SAVES[name]] + training + extra

    def most_hit_points(self) -> int:
        each_level = whole_at(self.chosen["class"], "hp") + self.modifiers["con"]
        each_level += self.rules.bonus("hp-per-level")
        once = whole_at(self.chosen.get("ancestry"), "hp") + self.rules.bonus("hp")
        return once + self.level * each_level

    def _armour(self) -> JsonObject:
        pieces = (item.system for item in self.items if item.type == "armor")
        return next((piece for piece in pieces if raw_at(piece, "equipped.inSlot")), {})

    def armour_class(self) -> int:
        armour = self._armour()
        category = text_at(armour, "category") or "unarmored"
        dexterity = self.modifiers["dex"]
        if text_at(armour, "dexCap"):
            dexterity = min(dexterity, whole_at(armour, "dexCap"))
        protection = whole_at(armour, "acBonus") + whole_at(armour, "runes.potency")
        protection = self.rules.bonus("ac", "all", item_bonus=protection)
        return 10 + dexterity + protection + self.training(category, f"defenses.{category}")

    def strike(self, item: Item) -> Strike:
        weapon, traits = item.system, texts_at(item.system, "traits.value")
        strength, dexterity = self.modifiers["str"], self.modifiers["dex"]
        bonus, extra = max(strength, dexterity) if "finesse" in traits else strength, strength
        if text_at(weapon, "range"):
            bonus = dexterity
            if "propulsive" in traits:
                extra = min(strength, strength // 2)
            elif "thrown" not in traits or "splash" in traits:
                extra = 0
        category = text_at(weapon, "category")
        bonus += self.training(category, f"attacks.{category}")
        potency = whole_at(weapon, "runes.potency")
        bonus += self.rules.bonus(
            "attack", "attack-roll", "strike-attack-roll", "all", item_bonus=potency
        )
        extra += self.rules.bonus("damage", "strike-damage")
        count = whole_at(weapon, "damage.dice") + whole_at(weapon, "runes.striking")
        damage = f"{count}{text_at(weapon, 'damage.die')}" + (f"{extra:+}" if extra else "")
        return Strike(item.name, bonus, damage, kind=text_at(weapon, "damage.damageType"))


def _selected(system: object, key: str) -> list[str]:
    return [code for slot in members_at(system, key) for code in _choice_in(slot)]


def _choice_in(slot: object) -> list[str]:
    """The boost or flaw that was chosen, or that leaves no choice."""
    offered = texts_at(slot, "value")
    return offered if len(offered) == 1 else texts_at(slot, "selected")


class _RuleElements:
    """The bonuses and ranks that one character's feats and gear always give, for its `_Build`."""

    def __init__(self, items: list[Item], level: int) -> None:
        self.level = level
        self.rules = [
            rule
            for item in filter(_is_in_use, items)
            for rule in members_at(item.system, "rules")
            if not rule.get("predicate") and not rule.get("ignored")
        ]
        size_limits.check_fields(len(self.rules))

    def bonus(self, *selectors: str, item_bonus: int = 0) -> int:
        """Of each type only the best bonus and the worst penalty count."""
        by_type = defaultdict(list, item=[item_bonus])
        for rule, value in self._with_values("FlatModifier"):
            if not {*selectors}.isdisjoint(texts_at(rule, "selector")):
                by_type[text_at(rule, "type")].append(value)
        return sum(
            sum(values) if kind in _STACKING else max(0, *values) + min(0, *values)
            for kind, values in by_type.items()
        )

    def rank(self, name: str) -> int:
        """As under `system.saves.will.rank`. 0 if nothing raises it."""
        ranks = (
            value
            for rule, value in self._with_values("ActiveEffectLike")
            if text_at(rule, "path").endswith(f".{name}.rank") and rule.get("mode") == "upgrade"
        )
        return max(ranks, default=0)

    def _with_values(self, key: str) -> Iterator[tuple[JsonObject, int]]:
        for rule in (each for each in self.rules if each.get("key") == key):
            if isinstance(value := rule.get("value"), int):
                yield rule, value
            elif value in ("@actor.level", "@actor.system.details.level.value"):
                yield rule, self.level


def _is_in_use(item: Item) -> bool:
    if "equipped" not in item.system:
        return item.type not in ("effect", "condition")  # Those pass, and are left out.
    is_uninvested = raw_at(item.system, "equipped.invested") is False
    is_carried = text_at(item.system, "equipped.carryType") in ("worn", "held")
    return is_carried and not is_uninvested and raw_at(item.system, "equipped.inSlot") is not False
