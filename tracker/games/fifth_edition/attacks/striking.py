"""Playing one attack that has been built: its roll, what may turn it, and what follows a hit."""

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Number,
    conditions,
    endings,
    figure,
    gm,
    listed,
    natural_rolls,
    phrase,
    reactions,
    stage,
    told_totals,
    weapon_in_brackets,
)
from tracker.games.fifth_edition import (
    given_conditions,
    rage,
    second_chances,
    targeting,
)
from tracker.games.fifth_edition.attacks import (
    landing,
    on_a_hit,
    riders,
    softening,
    wards,
)
from tracker.games.fifth_edition.attacks.strike import ATTACK, Strike
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.abilities import Damage, Mechanic
from tracker.games.fifth_edition.reading.clauses import Rule


@stage
def play(context: ActionContext, strike: Strike, target: Combatant | None) -> bool:
    """Whether it has hit."""
    resolution, in_the_way = context.resolution, strike.wards
    rage.has_fought(resolution, context.actor)
    context.lacking = {role: list(titles) for role, titles in strike.lacking}
    if target and in_the_way.in_vain:
        targeting.say_who_is_spared(context, targeting.Targets([], [(target, in_the_way.in_vain)]))
    if in_the_way.in_vain or wards.is_turned_away(context, in_the_way.sanctuary):
        context.result(hit=False)
        return False
    if (needs := wards.armour_of_a_duplicate(context, in_the_way.duplicates)) is not None:
        strike = strike._replace(needs=needs, reactions=(), always_critical=False)
    hit, critical = _roll_to_hit(context, strike, target)
    if hit and needs is not None and in_the_way.duplicates:
        wards.burst_a_duplicate(context, in_the_way.duplicates)
        context.result(hit=False, critical=False)
        hit = False
    endings.after_an_attack(resolution, strike.uses, hit)
    if hit and target:
        _land(context, strike, target, critical)
    elif target and needs is None and Mechanic.HALF_ON_A_MISS in strike.ability.does:
        splash = strike.hit._replace(halved_by="a miss", softened_by=())
        landing.land(context, splash, target, False)
    return hit


def _land(context: ActionContext, strike: Strike, target: Combatant, critical: bool) -> None:
    if strike.grapples:
        given_conditions.give(context, target, strike.ability, strike.ability.may_grapple)
    else:
        added = on_a_hit.take(context, strike.additions, target, critical)
        drained = landing.land(
            context, _with_additions(context, strike.hit, added, critical), target, critical
        )
        riders.follow_up(context, strike.ability, target, strike.cover, drained)
        for each in added:
            riders.follow_up(context, each.feature._replace(harder_on=()), target, strike.cover, 0)
    for use in (x for x in strike.uses if clauses.has(x.condition, Rule.BRANDS)):
        brand = use.condition._replace(name="branded", until=(), rules=(Rule.SEEN.value,))
        conditions.afflict_and_announce(context.resolution, target, brand, is_inflicted=True)
    if strike.is_a_near_blow is not False:
        wards.strike_back(context, target, strike.is_a_near_blow)


def _with_additions(
    context: ActionContext, hit: landing.Hit, added: list[on_a_hit.Addition], critical: bool
) -> landing.Hit:
    """Those that were sure are in its parts already."""
    named = (each.in_a_told_damage(critical) for each in added)
    chosen = [each.extra for each in added if each.extra and not each.is_sure]
    own_kind = hit.damage[0].kind if hit.damage else ""
    if step := context.resolution.steps.waiting("damage"):
        step.lines += (BuilderLine("", x.name, x.kind, x.dice, stack="damage") for x in chosen)
    return hit._replace(
        damage=[*hit.damage, *(Damage(each.dice, each.kind or own_kind) for each in chosen)],
        includes=listed(list(filter(None, named))),
    )


def _as_others_leave_it(
    context: ActionContext, strike: Strike, total: Number, natural: Number | None
) -> Number:
    """With its inspiration, and less any cutting words. Neither changes a natural 1 or 20."""
    if natural in (1, 20):
        return total
    own, needs = strike.inspiration, strike.needs
    total = second_chances.with_inspiration(context.resolution, context.actor, own, total, needs)
    if total < needs or not strike.hit.cutters:
        return total
    situation = f"Hit, {figure(total)} against {figure(needs)}"
    return total - softening.cut(context, strike.hit.cutters, situation, total - needs + 1)


def _roll_to_hit(
    context: ActionContext, strike: Strike, target: Combatant | None
) -> tuple[bool, bool]:
    resolution, name = context.resolution, strike.ability.name
    note, step = f" ({name})" if name else "", name or ATTACK
    told = told_totals.ask_for_the_roll(context, ATTACK, natural=20, step=step)
    total, natural, _ = told or natural_rolls.throw(
        resolution,
        ATTACK,
        strike.d20,
        strike.added,
        strike.turns_on,
        note=note,
        step=step,
        comes_to=strike.all_that_counts,
    )
    total = _as_others_leave_it(context, strike, total, natural)
    if target and (turning := strike.turned_by(total, natural)):
        sums = f"{figure(total)} against {figure(strike.needs)}"
        more = reactions.against_a_hit(resolution, target, turning, sums)
        strike = strike._replace(needs=strike.needs + more)
    hit, critical = strike.comes_to(total, natural)
    hit = resolution.outcome("hit", hit)
    critical = hit and resolution.outcome("critical", critical)
    verdict = "Hit" if hit else "Miss"
    if critical:
        verdict = "Critical hit"
    sums = f"{figure(total)} against {figure(strike.needs)}"
    sums += f", a natural {natural}" if natural in (1, 20) else ""
    resolution.steps.in_hand.at = target
    resolution.decide(verdict.lower(), strike.needs, total)
    resolution.show_verdict(verdict, hit, sums)
    context.result(target=strike.needs, total=total, hit=hit, critical=critical)
    context.say(
        "{actor} attacks{whom}{weapon}{sums}. {verdict}.",
        actor=context.actor,
        whom=phrase(" {target}", target=target) if target else "",
        weapon=weapon_in_brackets(context.actor, name),
        sums=gm(": {sums}", sums=sums),
        verdict=verdict,
    )
    return hit, critical
