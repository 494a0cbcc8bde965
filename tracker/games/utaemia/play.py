"""Utaemia in play: its procedures, its harm, and what happens by itself."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    Combatant,
    Event,
    Fell,
    Harm,
    HarmRules,
    Moved,
    Play,
    Procedure,
    Refused,
    Resolution,
    Rested,
    RoundEnded,
    state,
)
from tracker.games.utaemia import attacks, blood, healing, morale, tactics, turn


class ThroughToBlood(HarmRules):
    damage_is: ClassVar[str] = "points or dice; 7 blood for blood alone"
    healing_is: ClassVar[str] = "points or dice; 7 blood for blood alone"

    def read_part(self, text: str) -> str:
        """A house pack's kinds of damage and pools keep their names."""
        word, theirs = text.casefold(), (*self.pack.kinds, *self.pack.pools)
        is_theirs = any(name.casefold().startswith(word) for name in theirs)
        if word and blood.PART.startswith(word) and not is_theirs:
            return blood.PART
        return super().read_part(text)

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        if harm.part == blood.PART:
            blood.lose(resolution, who, self._blood_or_refuse(who), harm.amount)
            return
        held, points = blood.of(self.pack, who), self.score.hit_points(who)
        beyond = self._reaching_blood(who, harm)
        if held is None or points.now is not None:
            super().write_damage(resolution, who, harm)
        elif absorbed := harm.amount - beyond:
            resolution.write(who, temp_hp=points.temporary - absorbed)
            resolution.say_to_gm("Temporary points take {points}.", points=absorbed)
        if held and (beyond or points.now is None):
            blood.lose(resolution, who, held, beyond)

    def _reaching_blood(self, who: Combatant, harm: Harm) -> int:
        if harm.part == blood.PART:
            return harm.amount
        points = self.score.hit_points(who)
        return max(0, harm.amount - points.temporary - (points.now or 0))

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        held = blood.of(self.pack, who)
        has_hit_points = self.score.hit_points(who).now is not None
        has_blood_alone = not (has_hit_points or self.score.damage_taken(who))
        if blood.is_dead(self.pack, who):
            resolution.say("{who} is dead, and past healing.", state(blood.DEAD), who=who)
            resolution.hint(f"Clear `{blood.DEAD}` first to rule otherwise.")
        elif part == blood.PART or (held and has_blood_alone):
            blood.regain(resolution, who, self._blood_or_refuse(who), points)
        else:
            super().write_healing(resolution, who, points, part)
            if held and held.now <= 0:
                resolution.hint(f"{who.name} stays down until its blood is above 0.")

    def _blood_or_refuse(self, who: Combatant) -> blood.Blood:
        if held := blood.of(self.pack, who):
            return held
        raise Refused(f"{who.name} has no blood-points: they follow from `constitution`")


class UtaemiaPlay(Play):
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "attack": attacks.attack,
        "fumble": attacks.fumble,
        "hurl": attacks.hurl,
        morale.ACTION: morale.morale,
        healing.ACTION: healing.recover,
    }
    harm_class, tactics_class = ThroughToBlood, tactics.WithFumblesAndMorale

    def settle(self, resolution: Resolution) -> None:
        morale.remember_the_removed(resolution)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        everyone = resolution.encounter.by_id
        if isinstance(event, RoundEnded):
            turn.begin_afresh(resolution)
        elif isinstance(event, Moved):
            turn.count_move(resolution, everyone[event.who], event.distance)
        elif isinstance(event, Rested) and event.length == "long":
            healing.for_a_day(resolution, self.harm, everyone[event.who])
        elif isinstance(event, Fell):
            morale.on_fall(resolution, everyone[event.who])


PLAY = UtaemiaPlay
