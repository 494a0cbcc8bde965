"""The SRD's weapons, as they would stand on one character's sheet."""

from tracker.engine.facade import Combatant, Pack, Record, parse
from tracker.games.fifth_edition import figures
from tracker.games.fifth_edition.srd import data


def for_a_sheet(pack: Pack, who: Combatant) -> list[Record]:
    return [_record(pack, who, weapon) for weapon in data.weapons() if "damage" in weapon]


def _record(pack: Pack, who: Combatant, weapon: data.Data) -> Record:
    """A figure that the sheet lacks the score or the level for is left for the GM to type."""
    noun, _, adjective = weapon["name"].partition(", ")
    record: Record = {"name": f"{adjective} {noun}".strip().capitalize()}
    if (kind := weapon["damage"]["damage_type"]["index"]) in pack.kinds:
        record["kind"] = kind
    scores = ["dex" if weapon["weapon_range"] == "Ranged" else "str"]
    if any(each["index"] == "finesse" for each in weapon["properties"]):
        scores = ["str", "dex"]
    if not all(pack.sheet[score].fits(who.sheet.get(score)) for score in scores):
        return record
    modifier = max(figures.modifier(pack, who, score) for score in scores)
    record["damage"] = str((parse(weapon["damage"]["damage_dice"]) + modifier).plain)
    if level := pack.value(who, "level"):
        record["bonus"] = modifier + figures.proficiency_bonus(level)
    return record
