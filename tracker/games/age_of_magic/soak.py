"""Soaking: a victim may spend an action point to lessen a wound as it is taken."""

from math import ceil

from tracker.engine.facade import ActionContext, Combatant, Dice, Field, Number, party_only, stage
from tracker.games.age_of_magic import action_points, rolls, wounds

_POINTS_FOR_A_LEVEL = 5


def is_possible(context: ActionContext, who: Combatant) -> bool:
    has_figures = rolls.has_figures(context.pack, who, "combat", "st")
    return context.in_own_game and has_figures and not context.game.score.down(who)


def _decided(context: ActionContext) -> bool | None:
    """What the line says. Harm outside any action has no such key."""
    return context.given("soak") if "soak" in context.keys else None


@stage
def offer(context: ActionContext, who: Combatant, wound: str) -> str:
    """Returns the wound that is left."""
    if _decided(context) and not is_possible(context, who):
        context.point_out_unused("soak", because="that takes Combat, ST and being up")
    if wound == wounds.NONE or not (is_possible(context, who) and _chooses(context, who, wound)):
        return wound
    resolution = context.resolution
    action_points.spend(resolution, context.pack, who, "soak")
    total = resolution.roll(
        "{who}'s soak", _dice(context, who), who=who, by=who, alike=_levels
    ).total
    field = Field("soaked", "int", label="levels soaked", min=0)
    levels = resolution.rule(field, _levels(total), of=who.name)
    left = wounds.shifted(context.pack, wound, -levels)
    is_counted = action_points.left(resolution, who) is not None
    cost = f", for {action_points.cost_of(context.pack, 'soak')[0]} AP" if is_counted else ""
    resolution.decide((f"{wound} → {left}" if levels else "no help") + cost)
    resolution.say_detail(
        "{who} {verb} the {wound}{sums}.",
        who=who,
        verb="soaks" if levels else "fails to soak",
        wound=wounds.in_words(wound),
        sums=party_only(who, ": {total}, for {levels} off its level", total=total, levels=levels),
    )
    return left


def _chooses(context: ActionContext, who: Combatant, wound: str) -> bool:
    """The choice is a player's own, so rolling the rest stops for one of the party."""
    if (answer := _decided(context)) is not None:
        return answer
    points = action_points.left(context.resolution, who)
    label = f"{who.name} soaks the {wounds.in_words(wound)}"
    label += "" if points is None else f" ({points} AP left)"
    field = Field(f"soak.{who.id}", "flag", label=label)
    return bool(
        context.resolution.ask(
            field, False, must=who.in_party and points != 0, assuming="with no soak"
        )
    )


def _dice(context: ActionContext, who: Combatant) -> Dice:
    stack = rolls.by_figures(context, who, "soak", "combat", "st")
    return rolls.close_risking(stack, "soak_roll")


def _levels(total: Number) -> int:
    return max(0, ceil(total / _POINTS_FOR_A_LEVEL))
