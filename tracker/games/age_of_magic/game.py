"""Age of Magic as the engine sees it: its actions, its score, and what happens by itself."""

from collections.abc import Mapping
from math import isfinite
from typing import ClassVar

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Encounter,
    Event,
    FightEnded,
    Game,
    Harm,
    Modifier,
    Moved,
    Procedure,
    Record,
    Resolution,
    TurnStarted,
    gm,
    listed,
    signed,
)
from tracker.games.age_of_magic import (
    action_points,
    check,
    damage,
    grenado,
    melee,
    pain,
    recovery,
    sheet,
    shock,
    shoot,
    throw,
    wounds,
)


class AgeOfMagic(Game):
    """It keeps score in wounds, of which only the worst counts."""

    lasting_tallies = (shock.AID_TALLY,)
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "throw": throw.throw,
        "melee": melee.melee,
        "shoot": shoot.shoot,
        "take_aim": shoot.take_aim,
        "grenado": grenado.grenado,
        "check": check.check,
        "first_aid": shock.first_aid,
        "shock": shock.shock,
        "recuperate": recovery.recuperate,
    }
    takes_points = False
    damage_is = "damage over resistance"
    healing_is = "how many wounds, the worst first"

    def health(self, who: Combatant) -> float:
        rows, worst = self.pack.tables["wounds"].rows, wounds.worst(self.pack, who)
        if worst is None:
            return 1
        return 1 - (rows.index(worst) + 1) / len(rows)

    def summary(self, who: Combatant) -> str:
        worst = wounds.worst(self.pack, who)
        if worst is None:
            return ""
        penalty = wounds.penalty_to_show(worst)
        return f"{worst.name} {signed(penalty)}" if penalty else worst.name

    def penalties(self, who: Combatant) -> list[Modifier]:
        worst = wounds.worst(self.pack, who)
        if worst is None or not worst.data["penalty"]:
            return []
        label, penalty = f"{worst.name} wound", worst.data["penalty"]
        return [Modifier(label, penalty, stack="roll"), Modifier(label, penalty, stack="damage")]

    def initiative_dice(self, who: Combatant) -> Dice:
        return super().initiative_dice(who) + wounds.penalty(self.pack, who)

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        """A blow for a foe in reach. Once none is, the habit of blows gives way to the gear."""
        if not isfinite(distance):
            return ""
        if distance * self.pack.scale.metres <= melee.REACH:
            return "melee" if sheet.has(self.pack, actor, "melee") else ""
        items = sheet.items_in_hand(self.pack, actor)
        was_in_melee = actor.last_stack is not None and actor.last_stack.action == "melee"
        return self.action_for_gear(actor, items[0]) if was_in_melee and items else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        use: str = record.get("use") or self._only_skill_of(actor)
        return use or super().action_for_gear(actor, record)

    def _only_skill_of(self, who: Combatant) -> str:
        """The action of one who cannot throw."""
        if self.pack.value(who, "throwing") is not None:
            return ""
        if sheet.has(self.pack, who, "melee"):
            return "melee"
        return "shoot" if sheet.has(self.pack, who, "shooting") else ""

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        if action == "shock":
            return [who for who in encounter.party if shock.due(self.pack, who)] or [selected]
        if action == "recuperate":
            return [who for who in encounter.party if wounds.worst(self.pack, who)] or [selected]
        return [selected]

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, TurnStarted):
            action_points.roll_for_the_round(resolution, self)
        elif isinstance(event, Moved):
            who = resolution.encounter.by_id[event.who]
            action_points.spend_on_move(resolution, self.pack, who, event.distance)
            shoot.stop_aiming(resolution, who)
        elif isinstance(event, FightEnded):
            action_points.forget(resolution)
            shock.remind(resolution, self.pack)

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        wound = wounds.for_excess(self.pack, harm.amount)
        cause = gm(", from {points} over resistance", points=harm.amount)
        # Soak and pain have stacks, which need an action. None of its keys count here.
        context = ActionContext(resolution, self, self, evolve(self.pack.actions["throw"], keys={}))
        damage.inflict(context, who, wound, pain.PainCause(), cause)

    def apply_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        held = [row.name for row in wounds.held_by(self.pack, who)]
        staying = max(0, len(held) - points)
        resolution.write(who, wounds=held[:staying] or None)
        shock.mark_as_past(resolution, who, shock.past(self.pack, resolution.now(who)))
        healed = listed(held[staying:]) or "no wound"
        resolution.say("{who} heals: {healed}.", who=who, healed=healed)


GAME = AgeOfMagic
