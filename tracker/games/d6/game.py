"""Star Wars D6: its score, its sheets, and what it offers to do."""

from tracker.engine.facade import (
    Choices,
    Combatant,
    Dice,
    Encounter,
    Game,
    Modifier,
    Record,
    Score,
    SheetRules,
    counted,
    figure,
)
from tracker.games.d6 import bands, live_grenade, this_round, weapons, wild_die, wounds

_HEALTH = {wounds.NONE: 1, "stunned": 0.85, "wounded": 0.6, "wounded-twice": 0.3}


class WoundLadder(Score):
    takes_points = False

    def health(self, who: Combatant) -> float:
        return _HEALTH.get(wounds.level_of(self.pack, who), 0)

    def summary(self, who: Combatant) -> str:
        wound, stuns = wounds.level_of(self.pack, who), self.pack.value(who, "stuns")
        if wound in (wounds.NONE, "stunned"):
            return counted(stuns, "stun") if stuns else ""
        if wound in wounds.DICE_LOST:
            return f"wounded −{wounds.DICE_LOST[wound]}D"
        return "dying" if wound == "mortally-wounded" else wound

    def penalties(self, who: Combatant) -> list[Modifier]:
        wound = wounds.level_of(self.pack, who)
        if wound not in wounds.DICE_LOST:
            return []
        return [Modifier(wounds.in_words(wound), f"-{wounds.DICE_LOST[wound]}D")]

    def still_rolls(self, who: Combatant) -> bool:
        return wounds.level_of(self.pack, who) == "mortally-wounded" or super().still_rolls(who)


class Sheets(SheetRules):
    lasting_tallies = (wounds.ROUNDS_DYING,)

    def describe_records(self, who: Combatant, field: str) -> list[tuple[str, str]]:
        if field != "weapons":
            return super().describe_records(who, field)
        return [(each["name"], _gist(each)) for each in weapons.of(self.pack, who)]

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        return this_round.for_the_sheet(who)


class ByWeapon(Choices):
    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        at_its_feet = any(live_grenade.lies_beside(fuse, actor) for fuse in encounter.fuses)
        return "throw_back" if at_its_feet else ""

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        is_armed = any(map(weapons.is_for_melee, weapons.of(self.pack, actor)))
        return "melee" if is_armed and distance <= weapons.REACH else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        if self.pack.default_action != "grenade":  # A house pack has made its own choice.
            return self.pack.default_action
        if weapons.is_for_melee(weapons.filled_in(self.pack, record)):
            return "melee"
        described = f"{record['name']} {record.get('skill', '')}".casefold()
        grenade_words = ("grenade", *self.pack.tables["grenades"].names)
        return "grenade" if any(word in described for word in grenade_words) else "shot"


class D6(Game):
    score_class, sheets_class, choices_class = WoundLadder, Sheets, ByWeapon
    played_by = "tracker.games.d6.play"

    def free_dice(self, dice: Dice) -> Dice:
        return wild_die.in_mode(dice, self.pack.options["wild"])


def _gist(weapon: Record) -> str:
    """Such as `4D, 10/30/120 m`, with the limits of short, medium and long range."""
    limits = "/".join(figure(weapon[band]) for band in bands.BANDS if band in weapon)
    unsaid = ("name", "adds", "most", "shots", "backfires", "at_long_range", *bands.BANDS)
    others = (str(value) for key, value in weapon.items() if key not in unsaid)
    usual = (each for each in others if each != "blaster")
    return ", ".join([*usual, f"{limits} m"] if limits else usual)


GAME = D6
