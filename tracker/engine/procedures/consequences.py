"""What follows a roll: damage, the effects of its degree, and tables."""

from tracker.dice.notation import Dice
from tracker.engine.effects import kinds
from tracker.engine.procedures import blows, pack_effects, table
from tracker.engine.procedures.blows import Force, PlannedDamage
from tracker.engine.procedures.figures import Figures
from tracker.engine.procedures.judging import Judge, Outcome
from tracker.engine.stacks.action_context import ActionContext
from tracker.packs.effects import Effect
from tracker.text import as_a_sentence


class Consequences:
    """Plays what an outcome brings. It is made once the stacks are built, for that one run."""

    def __init__(self, judge: Judge, planned: PlannedDamage | None) -> None:
        self._judge, self._rule, self._planned = judge, judge.rule, planned

    def effects_of(self, outcome: Outcome) -> list[Effect]:
        rule, degree = self._rule, self._judge.degree(outcome)
        found = [
            degree.effect if degree else Effect(),
            rule.if_hit if outcome.hit else rule.if_miss,
            Effect(then=rule.on_hit if outcome.hit else rule.on_miss),
        ]
        return [effect for effect in found if effect != Effect()]

    def force_of(self, outcome: Outcome) -> Force:
        """For an area, a hit is a save that succeeds."""
        degree, hit = self._judge.degree(outcome), outcome.hit
        if degree is not None and degree.times is not None:
            times = degree.times
        elif self._rule.is_area:
            times = 0.5 if hit else 1
        else:
            times = 1 if hit else 0
        return Force(times, outcome.critical, degree.title if degree else "")

    def _dice(self, context: ActionContext, planned: PlannedDamage, outcome: Outcome) -> Dice:
        degree, supplied = self._judge.degree(outcome), self._judge.supplied(outcome)
        extra, cause = (degree.extra, degree.title) if degree else (None, "")
        return blows.dice_after_the_roll(context, planned, supplied, extra, cause)

    def play(self, context: ActionContext, outcome: Outcome) -> None:
        force = self.force_of(outcome)
        if self._planned and force.times:
            dice = self._dice(context, self._planned, outcome)
            if outcome.critical:
                kinds.show_doubled(context.resolution, dice)
            self._strike(
                context, self._planned, dice.doubled() if outcome.critical else dice, force
            )
        self.play_effects(context, outcome)

    def play_effects(self, context: ActionContext, outcome: Outcome) -> None:
        for effect in self.effects_of(outcome):
            if effect.text:
                context.say_twist("{text}", text=pack_effects.words_of(effect, effect.text))
                context.resolution.show_effect(as_a_sentence(effect.text))
            figures = Figures(context, supplied=self._judge.supplied(outcome))
            pack_effects.bring_about(context, effect, pack_effects.Cause(figures.value))
            if effect.then:
                table.follow(context, effect.then)

    def _strike(
        self, context: ActionContext, planned: PlannedDamage, dice: Dice, force: Force
    ) -> None:
        target = context.target
        if dice == Dice() and "damage" not in context.lacking:
            if target:
                context.roll_damage(target, dice)  # Which leaves it to the GM.
            return
        rolled = blows.roll_points(context, dice)
        if target:
            blows.land(context, self._rule, planned, target, rolled, force)
        else:
            points = blows.multiplied(rolled, force.times)
            context.result(damage=points)
            context.resolution.show_effect(f"{points} damage")
            context.resolution.say_to_gm("It deals {points} damage.", points=points)
