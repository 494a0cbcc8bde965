"""Rhand: its score, its sheets, and what it offers to do."""

from collections.abc import Iterator, Mapping
from math import inf

from tracker.engine.facade import (
    Action,
    Aftermath,
    Aim,
    Choices,
    Combatant,
    Encounter,
    Game,
    NextStep,
    Pack,
    Record,
    Score,
    SheetRules,
    listed,
    marked,
    party_first,
)
from tracker.games.rhand import phase, weapon_actions, weapons, wounds


class PhysicalDamage(Score):
    """It keeps score in Physical Damage (PD), which mounts until a knockout roll fails."""

    takes_points = False

    def health(self, who: Combatant) -> float:
        """No amount of PD puts it down by itself, so only a knockout reaches 0."""
        if not self.pack.value(who, "conscious"):
            return 0
        pd: int = self.pack.value(who, "pd")
        kv: int | None = self.pack.value(who, "kv")
        if kv:
            return max(0.1, 1 - max(pd, 0) / (2 * kv))
        return 0.75 if pd else 1

    def summary(self, who: Combatant) -> str:
        pd, limbs = self.pack.value(who, "pd"), self.pack.value(who, "disabled")
        said = (pd and f"PD {pd}", limbs and f"{listed(limbs)} disabled")
        return ", ".join(filter(None, said))

    def may_act(self, who: Combatant) -> bool:
        return super().may_act(who) or who.has(phase.RELEASING)


class Sheets(SheetRules):
    def implied(self, who: Combatant, field: str) -> str:
        if field == weapon_actions.FIELD and weapon_actions.are_wanted(self.pack, who):
            usual = str(weapon_actions.in_a_phase(self.pack, who))
            return marked(usual, weapon_actions.is_stand_in(self.pack, who))
        return super().implied(who, field)

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        time = wounds.time_to_heal(self.pack, who)
        return [("Heals in", time)] if time else []


class ShotOrBlow(Choices):
    @property
    def _chooses_the_action(self) -> bool:
        """Not where a house pack has another action for `r`."""
        return self.pack.default_action == "shoot"

    def why_no_action(self, who: Combatant) -> str:
        return weapon_actions.DODGING if who.has(weapon_actions.DODGING) else ""

    def aim_of(self, who: Combatant, action: Action, values: Mapping[str, str]) -> Aim:
        return "anyone" if action.name == "wound" else super().aim_of(who, action, values)

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        habit = actor.last_stack.action if actor.last_stack else "shoot"
        if not self._chooses_the_action or habit not in ("shoot", "melee"):
            return ""
        can_shoot = weapons.to_shoot(self.pack, actor)
        in_reach = distance <= phase.reach(self.pack)
        has_run_out = bool(self.pack.value(actor, "weapons")) and not can_shoot
        would_strike = weapons.to_strike_with(self.pack, actor) or not can_shoot
        if has_run_out or (in_reach and would_strike):
            return "melee"
        return "shoot" if can_shoot and not in_reach and distance < inf else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        usual, weapon = super().action_for_gear(actor, record), weapons.filled_in(self.pack, record)
        if not self._chooses_the_action or usual != "shoot" or record.get("action") == usual:
            return usual
        is_shot = weapons.is_missile(weapon) or weapons.was_last_shot(self.pack, actor, weapon)
        return "shoot" if is_shot else "melee"


class WeeksOfHealing(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        for who in party_first(encounter.creatures):
            if time := wounds.time_to_heal(self.pack, who):
                yield NextStep("Healing", f"{who.name} in {time}, for {self.score.summary(who)}")


class Rhand(Game):
    aftermath_class = WeeksOfHealing
    score_class, sheets_class, choices_class = PhysicalDamage, Sheets, ShotOrBlow
    played_by = "tracker.games.rhand.play"

    def __init__(self, pack: Pack) -> None:
        super().__init__(weapons.with_dice_for_id(pack))


GAME = Rhand
