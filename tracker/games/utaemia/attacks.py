"""The attack, by hand or thrown, which may turn into a fumble; and the fumble alone."""

from tracker.engine.facade import (
    ActionContext,
    Record,
    counted,
    figure,
    phrase,
    ranges,
    reach,
    ready,
    stage,
    thrown,
    weapon_in_brackets,
)
from tracker.games.utaemia import blows, chart, turn
from tracker.games.utaemia.blows import Contest
from tracker.games.utaemia.fumble import Fumble


def attack(context: ActionContext) -> None:
    weapon = context.gear("weapon")
    reach.mind(context)
    _strike(context, weapon, "attacks")
    turn.count_attack(context)


def hurl(context: ActionContext) -> None:
    best = _stocked_for_throwing(context) or _with_a_throwing_distance(context)
    weapon = context.gear("weapon", suits=lambda one: one in best if best else _can_fly(one))
    name, grip = weapon.get("name", "weapon"), context.given("grip") or weapon.get("grip", "held")
    if grip != "held":
        context.setting("grip", grip, "sheet")
        context.block(f"the {name} is {grip}, and cannot be thrown", give="grip")
    too_far = _beyond_its_throw(context, name)
    if too_far:
        context.object_to(too_far)
    if _strike(context, weapon, "throws at" if context.target else "throws"):
        thrown(context, name)
    if too_far:
        context.resolution.hint(f"Out of range: {too_far}.")
    turn.count_attack(context)


def _stocked_for_throwing(context: ActionContext) -> list[Record]:
    """Those that a counter still has some of: the javelins go before the only sword."""
    stocks = (each for each in context.actor.counters if each.now)
    names = {name.casefold() for each in stocks for name in each.spent_by}
    weapons = context.sheets.records(context.actor, "weapons")
    return [each for each in weapons if _can_fly(each) and each["name"].casefold() in names]


def _with_a_throwing_distance(context: ActionContext) -> list[Record]:
    weapons, actor = context.sheets.records(context.actor, "weapons"), context.actor
    return [x for x in weapons if _can_fly(x) and "throw" in x and not actor.has_lost(x["name"])]


def _can_fly(weapon: Record) -> bool:
    return weapon.get("grip", "held") == "held" and weapon.get("throw") != 0


def _beyond_its_throw(context: ActionContext, weapon: str) -> str:
    """A warning, or nothing. Neither figure is asked for."""
    usual = ranges.usual(context, "range")
    distance = context.setting("range", usual.value, usual.source)
    throw = context.known("throw", context.actor)
    if distance is None or throw is None or round(distance) <= throw.value:
        return ""
    return f"the {weapon} flies {counted(throw.value, 'space')}, not {figure(distance)}"


def _strike(context: ActionContext, weapon: Record, verb: str) -> bool:
    """False where a fumble has taken its place."""
    resolution, target = context.resolution, context.target
    turn.show_attack(context)
    dice = blows.contest(context, target)
    if resolution.wants_chances:
        resolution.show_chance(blows.chance_to_hit(dice))
    ready(context)
    return _attack(context, weapon, verb, dice)


@stage
def _attack(context: ActionContext, weapon: Record, verb: str, dice: Contest) -> bool:
    resolution, target = context.resolution, context.target
    exchange = blows.exchange(context, dice, target)
    resolution.show_verdict("Hit" if exchange.hit else "Evaded", exchange.hit, exchange.totals)
    offered = exchange.offers_a_fumble
    context.result(hit=exchange.hit, fumble=offered)
    attacks = phrase(
        "{attacker} {verb}{whom}{weapon}{sums}",
        attacker=context.actor,
        verb=verb,
        whom=phrase(" {target}", target=target) if target else "",
        weapon=weapon_in_brackets(context.actor, weapon.get("name", "")),
        sums=exchange.sums,
    )
    if offered:
        resolution.steps.begin("Fumble")
    if offered and context.question("fumble", must=True, assuming="with no fumble"):
        context.result(hit=False)
        context.say("{attacks}.", attacks=attacks)
        chart.roll(context, Fumble(context, weapon))
        return False
    context.say("{attacks}. Hit." if exchange.hit else "{attacks}. Evaded.", attacks=attacks)
    if offered:
        resolution.say_upkeep("The die offered a fumble (~), which was not taken.")
    if exchange.hit and target:
        blows.wound(context, target)
    return True


def fumble(context: ActionContext) -> None:
    weapon = context.gear("weapon")
    under_way = Fumble(context, weapon)
    context.resolution.could_harm = True
    ready(context)
    chart.roll(context, under_way)
