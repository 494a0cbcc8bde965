"""Damage against Strength: as an action of its own, and after a shot or a blast."""

from math import ceil

from attrs import field, frozen

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Stack,
    amount,
    figure,
    gm,
    marked,
    odds,
    ready,
    stage,
)
from tracker.games.d6 import points, pools, wild_die, wounds


def damage(context: ActionContext) -> None:
    victim = context.target or context.actor
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.setting("damage")
    stack.extras()
    dice = pools.close(context, stack, "damage_dice")
    energy = pools.is_energy(context, victim, usually=False)
    stun = bool(context.setting("stun"))
    resistance = pools.resistance(context, victim, energy)
    ours, theirs = _opposed_dice(context, victim, dice, resistance)
    chance = odds.beats(sum(ours, Dice()), sum(theirs, Dice()), by=1)
    context.resolution.show_chance(chance, "does any harm")
    ready(context)

    context.resolution.show_verdict("Damage")
    result = resist(context, victim, dice, resistance, stun)
    context.resolution.show_verdict(
        "Harm" if result.is_harmed else "No harm", result.is_harmed, result.totals
    )


@frozen
class DamageResult:
    is_harmed: bool
    totals: str = field(eq=False)  # For the wording.


@stage
def resist(
    context: ActionContext,
    who: Combatant,
    dice: Dice,
    resistance: Dice,
    stun: bool = False,
    stand_in: bool = False,
) -> DamageResult:
    """Roll both, and apply the wound.

    `stand_in` says whether the damage dice rest on one.
    """
    resolution, table = context.resolution, context.pack.tables["wounds"]
    ours, theirs = _opposed_dice(context, who, dice, resistance)
    margin_counts = context.fight_game.pack.answers_harm(who, may_gain=context.pack.conditions)
    with resolution.by_margin(ours, theirs, None if margin_counts else lambda x: table.at(x).name):
        dealt = wild_die.roll(resolution, "damage to {who}", dice, who, step="Damage")
        step = resolution.steps.in_hand
        resisted = wild_die.roll(resolution, "{who}'s resistance", resistance, who, by=who)
        dealt_total, resisted_total = _with_points(context, who, dealt.total, resisted.total)
    margin = dealt_total - resisted_total
    ruling = Field("result", "choice", choices=table.names)
    result = resolution.rule(ruling, table.at(margin).name, of=who.name)
    words = "no harm" if result == wounds.NONE else wounds.in_words(result)
    step.decide(marked(words, stand_in), resisted_total, dealt_total)
    injury = wounds.Injury(before=_wound_before(context, who), result=result)
    knocks_out = stun and wounds.is_worse_than_a_stun(result)
    resolution.results.setdefault("wound", injury.before if knocks_out else injury.after)
    totals = f"{figure(dealt_total)} against {figure(resisted_total)}"
    sums = marked(f"{dice}: {totals}", stand_in)
    if dealt.complication or resisted.complication:
        sums += ", a complication"

    if context.in_own_game:
        strength = amount(context.stat("strength", who).value)
        if knocks_out:
            wounds.knock_out(resolution, who, sums)
        else:
            wounds.suffer(resolution, context.pack, who, injury, strength, sums)
        if result != wounds.NONE:
            resolution.after_harm(who, context.new_harm(max(0, ceil(margin))))
    elif result == wounds.NONE:
        resolution.say("{who} is unharmed{sums}.", who=who, sums=gm(" ({sums})", sums=sums))
    else:
        state = "unconscious" if knocks_out else wounds.in_words(result)
        context.leave_to_gm(who, f"{state} ({sums})")
    return DamageResult(result != wounds.NONE, totals)


def _opposed_dice(
    context: ActionContext, victim: Combatant, dice: Dice, resistance: Dice
) -> tuple[list[Dice], list[Dice]]:
    """The damage and the resistance, each with any Character Points that were given ahead."""
    added = points.given_ahead(context, "damage_points") if _attacker(context, victim) else Dice()
    return [dice, added], [resistance, points.given_ahead(context, "resist_points")]


def _attacker(context: ActionContext, victim: Combatant) -> Combatant | None:
    actor = context.resolution.actor
    return actor if actor and actor.id != victim.id else None


def _with_points(
    context: ActionContext, victim: Combatant, dealt: Number, resisted: Number
) -> tuple[Number, Number]:
    """Each side is offered Character Points where they could still help."""
    table = context.pack.tables["wounds"]
    if attacker := _attacker(context, victim):
        stands = wounds.rung(table.at(dealt - resisted).name) < wounds.rung("incapacitated")
        dealt += points.top_up(context, attacker, "damage_points", points.MOST_ON_A_SKILL, stands)
    is_harmed = table.at(dealt - resisted).name != wounds.NONE
    most = points.MOST_ON_A_DEFENCE
    return dealt, resisted + points.top_up(context, victim, "resist_points", most, is_harmed)


def _wound_before(context: ActionContext, who: Combatant) -> str:
    if "wound" in context.keys and (known := context.known("wound", who)):
        return str(known.value)
    return context.sheets.get(who, "wound") or wounds.NONE
