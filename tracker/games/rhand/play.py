"""Rhand in play: its procedures, its harm, and what happens by itself."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    Combatant,
    Event,
    Fell,
    FightEnded,
    Harm,
    HarmRules,
    Initiative,
    Number,
    Play,
    Procedure,
    Resolution,
    Roller,
    RoundEnded,
    TurnStarted,
    marked,
    party_only,
    read_choice,
)
from tracker.games.rhand import blow, hit, phase, readying, shot, tactics, weapon_actions, wounds


class Wounding(HarmRules):
    damage_is = "PD, and perhaps a location"
    healing_is = "PD to heal"

    def read_part(self, text: str) -> str:
        return read_choice("location", text, self.pack.tables["location"].names) if text else ""

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        total_pd = self.pack.value(who, "pd") + harm.amount
        disabled = self._disables(resolution, harm)
        where = f" in the {harm.part}" if harm.part else ""
        if disabled:
            stand_in = self.pack.tables["location"].named(harm.part).stand_in
            where += f", which is {marked('disabled', stand_in)}"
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
        resolution.say_to_gm("No knockout roll is made, for want of a KV on the sheet.")
        return True

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        super().read_part(part)  # PD heals as a whole, so this refuses any location.
        points = min(points, self.pack.value(who, "pd"))
        left = self.pack.value(who, "pd") - points
        resolution.write(who, pd=left or None)
        if not left:
            resolution.write(who, wounds=None, disabled=None, conscious=None)
        amount = party_only(who, " {points} PD, leaving {left}", points=points, left=left)
        resolution.say("{who} heals{amount}.", who=who, amount=amount)


class ArchersFirst(Initiative):
    def roll(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        super().roll(resolution, rollers, typed)
        phase.put_archers_first(resolution, [who for each in rollers for who in each.members])


class RhandPlay(Play):
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "shoot": shot.shoot,
        "ready": readying.make_ready,
        "melee": blow.melee,
        "dodge": weapon_actions.dodge,
        "wound": hit.bare_wound,
    }
    harm_class, initiative_class = Wounding, ArchersFirst
    tactics_class = tactics.ByWeaponActions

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
            weapon_actions.forget(resolution)
            wounds.list_survivors(resolution)


PLAY = RhandPlay
