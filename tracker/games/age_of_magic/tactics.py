"""How action points are spent in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import (
    YES,
    Act,
    Combatant,
    Draft,
    Encounter,
    Number,
    Resolution,
    Stop,
    Tactic,
    Tactics,
    names,
)
from tracker.games.age_of_magic import action_points, melee, rolls

_KEPT_FOR_A_DEFENCE = 1


class ByActionPoints(Tactics):
    knows_death, SAID_ALREADY = True, ("with no soak",)

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each risks 2 dice, defends as its sheet says, and soaks while it has AP."
        yield "One with Combat attacks again while that leaves it 1 AP."
        lacking = [x for x in encounter.creatures if melee.lacks_combat_to_defend(self.pack, x)]
        if lacking:
            yield f"{names.of(lacking)}: no Combat on the sheet, so ~0 against a blow."

    def not_played(self, who: Combatant) -> Iterator[str]:
        if not rolls.has_figures(self.pack, who, "wp", "combat"):
            yield "only a fatal wound fells it, since pain takes WP and Combat"

    def filled_in(self, draft: Draft, act: Act, actor: Combatant, target: Combatant) -> Draft:
        is_lacking = act.action == "melee" and melee.lacks_combat_to_defend(self.pack, target)
        return draft.with_override("combat", "0") if is_lacking else draft

    def goes_again(self, who: Combatant, tactic: Tactic, actions: int) -> bool:
        item = next((x for x in self.game.choices.in_hand(who) if x["name"] == tactic.name), {})
        cost = action_points.cost_of_an_attack(self.pack, item)[0]
        points = action_points.held_by(self.pack, who) or 0
        return cost > 0 and points >= cost + _KEPT_FOR_A_DEFENCE

    def speed(self, who: Combatant, runs: bool) -> Number:
        usual = super().speed(who, runs)
        if not usual or (points := action_points.held_by(self.pack, who)) is None:
            return usual
        kept = 0 if runs else action_points.cost_of_an_attack(self.pack, {})[0]
        return action_points.distance_for(self.pack, max(points - kept, 0))

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        name, _, whose = stop.key.partition("#")[0].partition(".")
        if name == "soak":
            who = resolution.encounter.by_id[int(whose)]
            return YES if action_points.left(resolution, who) != 0 else None
        return super().answer(resolution, stop)
