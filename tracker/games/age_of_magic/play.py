"""Age of Magic in play: its procedures, its harm, and what happens by itself."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Event,
    FightEnded,
    Harm,
    HarmRules,
    Initiative,
    Moved,
    Play,
    Procedure,
    Resolution,
    TurnStarted,
    gm,
    listed,
)
from tracker.games.age_of_magic import (
    action_points,
    check,
    damage,
    melee,
    pain,
    recovery,
    shoot,
    tactics,
    throw,
    wounds,
)


class Wounding(HarmRules):
    damage_is = "damage over resistance"
    healing_is = "how many wounds, the worst first"

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        wound = wounds.for_excess(self.pack, harm.amount)
        cause = gm(", from {points} over resistance", points=harm.amount)
        # Soak and pain have stacks, which need an action. None of its keys count here.
        action = evolve(self.pack.actions["throw"], keys={})
        context = ActionContext(resolution, self, self.game, action)
        damage.inflict(context, who, wound, pain.PainCause(), cause)

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        held = wounds.held_by(self.pack, who)
        staying = max(0, len(held) - points)
        resolution.write(who, wounds=held[:staying] or None)
        resolution.write(
            who, past_shock=recovery.past_shock(self.pack, resolution.now(who)) or None
        )
        healed = listed(held[staying:]) or "no wound"
        resolution.say("{who} heals: {healed}.", who=who, healed=healed)


class SlowedByWounds(Initiative):
    def dice(self, who: Combatant) -> Dice:
        return super().dice(who) + wounds.penalty(self.pack, who)


class AgeOfMagicPlay(Play):
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "throw": throw.throw,
        "melee": melee.melee,
        "shoot": shoot.shoot,
        "take_aim": shoot.take_aim,
        "grenado": throw.grenado,
        "check": check.check,
        "first_aid": recovery.first_aid,
        "shock": recovery.shock,
        "recuperate": recovery.recuperate,
    }
    harm_class, initiative_class = Wounding, SlowedByWounds
    tactics_class = tactics.ByActionPoints

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, TurnStarted):
            action_points.roll_for_the_round(resolution, self.game)
        elif isinstance(event, Moved):
            who = resolution.encounter.by_id[event.who]
            action_points.spend_on_move(resolution, self.pack, who, event.distance)
            shoot.stop_aiming(resolution, who)
        elif isinstance(event, FightEnded):
            action_points.forget(resolution)
            recovery.remind(resolution, self.pack)


PLAY = AgeOfMagicPlay
