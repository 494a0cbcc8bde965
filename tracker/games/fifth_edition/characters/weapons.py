"""The SRD's weapons: as they would stand on a sheet, and what kind of attack each makes."""

from functools import lru_cache

from tracker.engine.facade import Combatant, Dice, Pack, Record, parse
from tracker.games.fifth_edition import figures
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, Damage
from tracker.games.fifth_edition.srd import data

UNARMED = "Unarmed strike"


def for_a_sheet(pack: Pack, who: Combatant) -> list[Record]:
    return [_record(pack, who, weapon) for weapon in data.weapons() if "damage" in weapon]


def _record(pack: Pack, who: Combatant, weapon: data.Data) -> Record:
    """A figure that the sheet lacks the score or the level for is left for the GM to type."""
    record: Record = {"name": _name_of(weapon)}
    if (kind := weapon["damage"]["damage_type"]["index"]) in pack.kinds:
        record["kind"] = kind
    scores = _scores_for(weapon)
    if not all(pack.sheet[score].fits(who.sheet.get(score)) for score in scores):
        return record
    modifier = max(figures.modifier(pack, who, score) for score in scores)
    record["damage"] = str((parse(weapon["damage"]["damage_dice"]) + modifier).plain)
    if level := pack.value(who, "level"):
        record["bonus"] = modifier + figures.proficiency_bonus(level)
    return record


def _name_of(weapon: data.Data) -> str:
    noun, _, adjective = weapon["name"].partition(", ")
    return str(f"{adjective} {noun}".strip().capitalize())


def _scores_for(weapon: data.Data) -> list[str]:
    if any(each["index"] == "finesse" for each in weapon["properties"]):
        return ["str", "dex"]
    return ["dex" if weapon["weapon_range"] == "Ranged" else "str"]


@lru_cache(maxsize=512)
def _scores_open_to(name: str) -> list[str]:
    """A weapon that the SRD does not know may go by either."""
    known = (each for each in data.weapons() if _name_of(each).casefold() in name.casefold())
    return _scores_for(found) if (found := next(known, None)) else ["str", "dex"]


def may_sneak_with(ability: Ability) -> bool:
    is_a_shot = ability.attack and not ability.attack.melee
    return bool(is_a_shot) or ("dex" in _scores_open_to(ability.name) and ability.name != UNARMED)


def nature_of(pack: Pack, who: Combatant, ability: Ability, near: bool) -> set[str]:
    """What an attack is, in the words of a clause: such as `melee`, `weapon` and `str`."""
    attack = ability.attack
    reach = "melee" if (attack.melee if attack else near) else "ranged"
    if ability.is_spell or (attack and attack.is_spell):
        return {reach, "spell"}
    if reach == "ranged":
        return {reach, "weapon", "dex"}
    score = max(_scores_open_to(ability.name), key=lambda each: figures.modifier(pack, who, each))
    return {reach, "weapon", score}


def unarmed_strike(pack: Pack, who: Combatant, die: Dice) -> Ability:
    """A monk's. Without its Dexterity, the player tells the totals."""
    if "dex" not in who.sheet:
        unknown = Attack(0, (Damage(Dice(), "bludgeoning"),), lacks=("bonus", "damage"))
        return Ability(UNARMED, attack=unknown)
    modifier = max(figures.modifier(pack, who, score) for score in ("str", "dex"))
    damage = Damage(die + modifier, "bludgeoning")
    return Ability(UNARMED, attack=Attack(modifier + figures.proficiency(pack, who), (damage,)))
