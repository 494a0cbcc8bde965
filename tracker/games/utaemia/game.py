"""Utaemia: its score, its sheets, and what it offers to do."""

from collections.abc import Iterator

from tracker.engine.facade import (
    Aftermath,
    Choices,
    Combatant,
    Encounter,
    Game,
    NextStep,
    Score,
    SheetRules,
    figure,
)
from tracker.games.utaemia import blood, healing, morale, turn


class PointsAndBlood(Score):
    """It keeps score in hit points. What those cannot take comes off blood, where there is any."""

    def health(self, who: Combatant) -> float | None:
        """The lower of the two shares."""
        by_hit_points, held = super().health(who), blood.of(self.pack, who)
        if held is None:
            return by_hit_points
        by_blood = max(0, held.now) / held.most
        return by_blood if by_hit_points is None else min(by_hit_points, by_blood)

    def _is_down(self, who: Combatant) -> bool:
        return super()._is_down(who) or blood.is_dead(self.pack, who)

    def summary(self, who: Combatant) -> str:
        """Beside hit points, blood shows only once some is lost."""
        hit_points, held = super().summary(who), blood.of(self.pack, who)
        if held is None or (hit_points and not held.lost):
            return hit_points
        return f"{hit_points}, blood {figure(held.now)}" if hit_points else f"blood {held.gauge}"


class Sheets(SheetRules):
    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        shown = turn.worked_out(self.pack, who)
        if held := blood.of(self.pack, who):
            shown.append(("Blood", held.gauge))
        return shown


class UtaemiaChoices(Choices):
    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        """A throw is no habit, or the next weapon would go after the first."""
        has_thrown = actor.last_stack is not None and actor.last_stack.action == "hurl"
        return self.pack.default_action if has_thrown else ""

    def why_no_action(self, who: Combatant) -> str:
        return turn.NO_ATTACKS if turn.has_no_attack_left(self.pack, who) else ""

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        found: list[Combatant] = []
        if action == morale.ACTION:
            found = morale.shaken(self.score, encounter)
        elif action == healing.ACTION:
            found = [who for who in encounter.party if healing.needs_it(self.score, who)]
        return found or [selected]


class DaysOfRest(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        if hurt := [who for who in encounter.party if healing.needs_it(self.score, who)]:
            text = "; ".join(f"{who.name} {healing.time_it_takes(self.score, who)}" for who in hurt)
            days = figure(max(healing.days_it_takes(self.score, who) for who in hurt) or 1)
            yield NextStep("Healing", text, self.intent(healing.ACTION, hurt[0], hurt, days=days))


class Utaemia(Game):
    aftermath_class = DaysOfRest
    score_class, sheets_class, choices_class = PointsAndBlood, Sheets, UtaemiaChoices
    played_by = "tracker.games.utaemia.play"


GAME = Utaemia
