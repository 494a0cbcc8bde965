"""Hit points, armour class, initiative and saves, worked out as Foundry does."""

from tracker.importers.d20.abilities import ABILITY_NAMES
from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, raw_at, text_at, whole_at
from tracker.importers.json_values import as_whole

_AC_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_ALERT_BONUS_OF_2014 = 5


def armour_class(actor: Actor) -> tuple[int, str]:
    """The figure, and what it comes from."""
    method = actor.text("attributes.ac.calc")
    fixed = actor.text("attributes.ac.flat", "attributes.ac.value")
    if method == "flat" or (fixed and not method):
        return as_whole(fixed, "the armour class"), ""
    armour = _equipped(actor, "light", "medium", "heavy")
    shield = _equipped(actor, "shield")
    actor.derived["attributes.ac.armor"] = _protection(actor, armour) if armour else 10
    actor.derived["attributes.ac.dex"] = _dexterity_in(actor, armour)
    actor.derived["attributes.ac.shield"] = _protection(actor, shield) if shield else 0
    source = armour.name.lower() if armour else ""
    if method == "natural":
        base, source = as_whole(fixed, "the armour class"), "natural armor"
    elif method == "custom":
        base = actor.number("attributes.ac.formula")
    else:
        method, _, added = method.partition(" + ")  # As an effect may leave it.
        if method and method not in _AC_FORMULAS:
            actor.note("armour class is from worn armour, as its method is unknown", method)
        base = actor.total(_AC_FORMULAS.get(method, _AC_FORMULAS["default"])) + actor.total(added)
    total = base + actor.number("attributes.ac.shield") + actor.number("attributes.ac.bonus")
    least = actor.number("attributes.ac.min")
    return max(total, least), joined([source, shield.name.lower() if shield else ""])


def _armour_type(item: Item) -> str:
    return text_at(item.system, "type.value", "armor.type")


def _equipped(actor: Actor, *types: str) -> Item | None:
    worn = (item for item in actor.items_of_type("equipment") if raw_at(item.system, "equipped"))
    return next((item for item in worn if _armour_type(item) in types), None)


def _protection(actor: Actor, item: Item) -> int:
    magic = actor.total(text_at(item.system, "armor.magicalBonus"))
    return whole_at(item.system, "armor.value") + magic


def _dexterity_in(actor: Actor, armour: Item | None) -> int:
    dexterity = actor.modifier("dex")
    if armour and _armour_type(armour) == "heavy":
        return 0
    if armour and text_at(armour.system, "armor.dex"):
        return min(dexterity, whole_at(armour.system, "armor.dex"))
    return dexterity


def most_hit_points(actor: Actor) -> int | None:
    """A character stores no maximum, but what it gained at each level."""
    if stored := actor.text("attributes.hp.max"):
        is_changed = "attributes.hp.max" in actor.derived
        return actor.total(stored) if is_changed else as_whole(stored, "the hit point maximum")
    gains = [gain for item in actor.classes for gain in _gains(item)]
    if not gains:
        return None
    total = sum(max(gain + actor.modifier("con"), 1) for gain in gains)
    total += len(gains) * actor.number("attributes.hp.bonuses.level")
    return total + actor.number("attributes.hp.bonuses.overall")


def _gains(item: Item) -> list[int]:
    die = text_at(item.system, "hd.denomination", "hitDice").removeprefix("d")
    sides = as_whole(die, "a hit die")
    fixed = {"max": sides, "avg": sides // 2 + 1}
    return [
        fixed.get(str(gain)) or as_whole(gain, "a level's hit points")
        for advancement in members_at(item.system, "advancement")
        if advancement.get("type") == "HitPoints"
        for gain in object_at(advancement, "value").values()
    ]


def initiative(actor: Actor) -> int:
    ability = actor.text("attributes.init.ability") or "dex"
    # Before the bonus became a formula, it was kept as `value`, and `bonus` repeated it.
    bonus = actor.number("attributes.init.value") or actor.number("attributes.init.bonus")
    bonus += actor.number(f"abilities.{ability}.bonuses.check")
    bonus += actor.number("bonuses.abilities.check")
    return actor.modifier(ability) + bonus + _initiative_from_feats(actor)


def _initiative_from_feats(actor: Actor) -> int:
    is_alert = actor.has_flag("initiativeAlert")
    if actor.has_2024_rules:
        return actor.proficiency if is_alert else 0
    bonus = _ALERT_BONUS_OF_2014 if is_alert else 0
    if actor.has_flag("remarkableAthlete"):
        return bonus + (actor.proficiency + 1) // 2
    if actor.has_flag("jackOfAllTrades"):
        return bonus + actor.proficiency // 2
    return bonus


def saves(actor: Actor) -> dict[str, object]:
    """Only those that differ from the ability's modifier, as in a stat block."""
    bonuses: dict[str, object] = {}
    for code, name in ABILITY_NAMES.items():
        extra = actor.number(f"abilities.{code}.bonuses.save")
        extra += actor.number("bonuses.abilities.save")
        if actor.number(f"abilities.{code}.proficient") or actor.has_flag("diamondSoul"):
            extra += actor.proficiency
        if extra:
            bonuses[name] = actor.modifier(code) + extra
    return bonuses
