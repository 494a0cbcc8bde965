"""What a hit does: the victim's defence, the damage, and what armour and a shield stop."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from attrs import evolve

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Number,
    Outlook,
    Stack,
    TableRow,
    Uncounted,
    figure,
    forecast,
    kinds,
    marked,
    outlook,
)
from tracker.games.irongaard import defence
from tracker.games.irongaard.focused_aim import NONE
from tracker.games.irongaard.general_aim import GeneralAim


def show_forecast(
    context: ActionContext, general: GeneralAim, chance: Fraction, parts: Mapping[str, Fraction]
) -> None:
    """`chance` is that of getting as far as a blow, and `parts` holds that of each part then."""

    def count(trial: ActionContext, victim: Combatant) -> Outlook:
        return outlook.either(chance, Blows(trial, general.is_spell).outlook_for(victim, parts))

    if not general.lifeless:
        forecast.show(context, count, assuming=defence.assumption(context))


class Blows:
    """The blows of one aim. They share one stack of damage, however many are struck."""

    def __init__(self, context: ActionContext, is_spell: bool) -> None:
        self._context, self._is_spell = context, is_spell

    def strike(self, victim: Combatant, part: str) -> None:
        context = self._context
        if self._is_left_to_gm():
            return
        outcome = defence.resolve(context, victim)
        if outcome.data["share"]:
            self._land(victim, part, outcome)
        else:
            context.resolution.say("{victim} avoids it.", victim=victim)
            context.resolution.show_effect(f"{victim.name} avoids it")

    def outlook_for(self, victim: Combatant, parts: Mapping[str, Fraction]) -> Outlook:
        """What `strike` would do, given the chance of each part. This is for a trial's blows."""
        if self._is_left_to_gm():
            raise Uncounted("what the spell does is for you to say")

        def on(part: str, share: Number) -> Outlook:
            if part == NONE or not share:
                return UNHARMED
            stopped = sum(self._protection(victim, part).values())

            def after(total: Number) -> Outlook:
                points = max(0, int(int(max(0, total)) * share) - stopped)
                return forecast.of_points(self._context, victim, points, part)

            dice, _ = self._damage
            return outlook.over(dice, after)

        return outlook.mixed(
            (of_part * of_share, on(part, share))
            for of_share, share in defence.shares(self._context, victim)
            for part, of_part in parts.items()
        )

    def _is_left_to_gm(self) -> bool:
        """The GM decides what a spell does, unless it has damage on the sheet."""
        known = self._context.known("damage", self._context.actor)
        return self._is_spell and known is not None and known.stand_in

    def _land(self, victim: Combatant, part: str, outcome: TableRow) -> None:
        context, (dice, stand_in) = self._context, self._damage
        resolution = context.resolution
        rolled = points = int(max(0, resolution.roll("damage", dice).total))
        resolution.steps.in_hand.at = victim
        sums, cuts = [marked(str(points), stand_in)], {}
        if outcome.data["share"] != 1:
            points = int(points * outcome.data["share"])
            cuts[outcome.means or outcome.name] = points - rolled
            sums.append(f"{outcome.means or outcome.name}: {points}")
        for name, stops in self._protection(victim, part).items():
            if stops:
                points, cuts[name] = max(0, points - stops), -stops
                sums.append(f"less {name} {figure(stops)}")
        if cuts:
            lines = [BuilderLine("", name, value=Dice(bonus=by)) for name, by in cuts.items()]
            kinds.show_rolled(resolution, victim, "", rolled)
            kinds.show_on_the_way(resolution, victim, lines)
        if cuts or stand_in:
            resolution.say_upkeep("Damage {sums}.", sums=", ".join(sums))
        context.deal(victim, context.new_harm(points, part), is_shown=bool(cuts))

    @cached_property
    def _damage(self) -> tuple[Dice, bool]:
        """The weapon's dice, and whether they are a stand-in."""
        stack = Stack(self._context, "damage", "Damage", dice=True)
        stack.stat("damage", self._context.actor)
        stack.extras()
        return stack.close("damage_dice"), stack.stand_in

    def _protection(self, victim: Combatant, part: str) -> dict[str, int]:
        body = self._context.sheets.records(victim, "body")
        worn = next((record for record in body if record["name"] == part), {})
        shield = worn.get("shield", 0)
        if shield and not self._shield_takes_it():
            shield = 0
        return {"armour": worn.get("armour", 0), "shield": shield}

    def _shield_takes_it(self) -> bool:
        """A value that was given ahead answers for every victim. An answer is for one alone."""
        context = self._context
        field = evolve(context.keys["shield"], label="the shield takes it")
        given = None if "shield" in context.resolution.draft.accepted else context.given("shield")
        return bool(context.resolution.ask(field, field.default if given is None else given))
