"""Rhand as the engine sees it: its actions and its score."""

from collections.abc import Mapping
from math import inf
from typing import ClassVar

from tracker.engine.facade import (
    Combatant,
    Event,
    Fell,
    FightEnded,
    Game,
    Harm,
    Number,
    Pack,
    Procedure,
    Record,
    Resolution,
    Roller,
    RoundEnded,
    TurnStarted,
    party_only,
    read_choice,
)
from tracker.games.rhand import (
    bare_wound,
    blow,
    healing,
    phase,
    readying,
    shot,
    weapon_actions,
    weapons,
    wounds,
)


class Rhand(Game):
    """It keeps score in Physical Damage (PD), which mounts until a knockout roll fails."""

    procedures: ClassVar[Mapping[str, Procedure]] = {
        "shoot": shot.shoot,
        "ready": readying.make_ready,
        "melee": blow.melee,
        "dodge": weapon_actions.dodge,
        "wound": bare_wound.wound,
    }
    takes_points = False
    damage_is = "PD, and perhaps a location"
    healing_is = "PD to heal"

    def __init__(self, pack: Pack) -> None:
        super().__init__(weapons.with_dice_for_id(pack))

    @property
    def _chooses_the_action(self) -> bool:
        """Not where a house pack has another action for `r`."""
        return self.pack.default_action == "shoot"

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        habit = actor.last_stack.action if actor.last_stack else "shoot"
        if not self._chooses_the_action or habit not in ("shoot", "melee"):
            return ""
        can_shoot = weapons.to_shoot(self.pack, actor)
        in_reach = distance <= phase.reach(self.pack)
        if weapons.to_strike_with(self.pack, actor) and (in_reach or not can_shoot):
            return "melee"
        return "shoot" if can_shoot and not in_reach and distance < inf else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        usual, weapon = super().action_for_gear(actor, record), weapons.filled_in(self.pack, record)
        if not self._chooses_the_action or usual != "shoot" or record.get("action") == usual:
            return usual
        is_shot = weapons.is_missile(weapon) or weapons.was_last_shot(self.pack, actor, weapon)
        return "shoot" if is_shot else "melee"

    def roll_initiative(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        super().roll_initiative(resolution, rollers, typed)
        phase.put_archers_first(resolution, [who for each in rollers for who in each.members])

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, TurnStarted):
            who = resolution.encounter.by_id[event.who]
            if weapon_actions.are_wanted(self.pack, who):
                weapon_actions.counter(resolution, who)
            phase.call_for_movement(resolution, who)
        elif isinstance(event, RoundEnded):
            phase.end_archery(resolution)
            weapon_actions.begin_phase(resolution)
        elif isinstance(event, Fell):
            phase.let_arrow_fly(resolution, resolution.encounter.by_id[event.who])
        elif isinstance(event, FightEnded):
            weapon_actions.put_away(resolution)
            healing.list_survivors(resolution)

    def describe_records(self, who: Combatant, field: str) -> list[tuple[str, str]] | None:
        if field == "weapons":
            return weapons.described(self.pack, who)
        return super().describe_records(who, field)

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        pack, figures = self.pack, []
        if weapon_actions.are_wanted(pack, who) and weapon_actions.is_stand_in(pack, who):
            figures.append((weapon_actions.NAME, f"~{weapon_actions.in_a_phase(pack, who)}"))
        if time := healing.time_for(pack, who):
            figures.append(("Heals in", time))
        return figures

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
        items = [f"✗{limb}" for limb in self.pack.value(who, "disabled") or []]
        if pd := self.pack.value(who, "pd"):
            items.insert(0, f"PD {pd}")
        return ", ".join(items)

    def read_part(self, text: str) -> str:
        return read_choice("location", text, self.pack.tables["location"].names) if text else ""

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        total_pd = self.pack.value(who, "pd") + harm.amount
        disabled = self._disables(resolution, harm)
        where = f" in the {harm.part}" if harm.part else ""
        if disabled:
            mark = "~" if self.pack.tables["location"].named(harm.part).stand_in else ""
            where += f", which is {mark}disabled"
        cost = party_only(who, ": {pd} PD, {total} in all", pd=harm.amount, total=total_pd)
        resolution.say("{who} is hurt{where}{cost}.", who=who, where=where, cost=cost)
        conscious = self.pack.value(who, "conscious")
        if harm.amount and conscious:
            conscious = self._stays_conscious(resolution, who, total_pd)
        wound = wounds.Wound(harm.part, harm.amount, disabled)
        wounds.write_down(resolution, self.pack, who, wound, total_pd, conscious)

    def _disables(self, resolution: Resolution, harm: Harm) -> bool:
        if not harm.part:
            return False
        row = self.pack.tables["location"].named(harm.part)
        if "disabled_from" not in row.data:
            return False
        # The table goes by column, so this is the PD of the first column that disables.
        least = row.data["pd"][min(row.data["disabled_from"], len(row.data["pd"])) - 1]
        return resolution.outcome("disabled", harm.amount >= max(least, 1))

    def _stays_conscious(self, resolution: Resolution, who: Combatant, total_pd: int) -> bool:
        if kv := self.pack.value(who, "kv"):
            return wounds.stays_conscious(resolution, self.pack, who, total_pd, kv, at_once=True)
        resolution.confide("No knockout roll is made, for want of a KV on the sheet.")
        return True

    def apply_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        super().read_part(part)  # PD heals as a whole, so this refuses any location.
        left = max(0, self.pack.value(who, "pd") - points)
        resolution.write(who, pd=left or None)
        if not left:
            resolution.write(who, wounds=None, disabled=None, conscious=None)
        amount = party_only(who, " {points} PD, leaving {left}", points=points, left=left)
        resolution.say("{who} heals{amount}.", who=who, amount=amount)


GAME = Rhand
