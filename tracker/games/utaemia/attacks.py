"""The attack, by hand or thrown, which may turn into a fumble; and the fumble alone."""

from functools import partial

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    Combatant,
    Dice,
    Outlook,
    Record,
    counted,
    figure,
    forecast,
    outlook,
    phrase,
    ranges,
    ready,
    thrown,
    weapon_in_brackets,
)
from tracker.games.utaemia import blows, chart, fumble_odds, turn
from tracker.games.utaemia.blows import Contest
from tracker.games.utaemia.fumble import Fumble


def attack(context: ActionContext) -> None:
    _strike(context, context.gear("weapon"), "attacks")
    turn.count_attack(context)


def hurl(context: ActionContext) -> None:
    stocked = _stocked_for_throwing(context)
    weapon = context.gear("weapon", suits=lambda one: one in stocked if stocked else _can_fly(one))
    name, grip = weapon.get("name", "weapon"), context.given("grip") or weapon.get("grip", "held")
    if grip != "held":
        context.setting("grip", grip, "sheet")
        context.block(f"the {name} is {grip}, and cannot be thrown", give="grip")
    too_far = _beyond_its_throw(context, name)
    if too_far:
        context.warn(too_far)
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
    resolution.show_chance(blows.chance_to_hit(dice))
    assuming = "" if context.given("fumble") else "if no fumble is taken"
    forecast.show(context, partial(_outlook, dice=dice, weapon=weapon), assuming=assuming)
    ready(context)

    exchange = blows.exchange(context, dice, target)
    resolution.show_verdict("Hit" if exchange.hit else "Evaded", exchange.hit, exchange.totals)
    offered = exchange.die is not None and exchange.die <= context.pack.options["fumble_on"]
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
    if offered and context.question("fumble", must=True):
        context.result(hit=False)
        context.say("{attacks}.", attacks=attacks)
        chart.roll(Fumble(context, weapon))
        return False
    context.say("{attacks}. Hit." if exchange.hit else "{attacks}. Evaded.", attacks=attacks)
    if offered:
        resolution.say_upkeep("The die offered a fumble (~), which was not taken.")
    if exchange.hit and target:
        forecast.show(context, blows.outlook_of_wound)
        blows.wound(context, target)
    return True


def _outlook(trial: ActionContext, target: Combatant, dice: Contest, weapon: Record) -> Outlook:
    hits = outlook.known(blows.chance_to_hit(dice))
    if not trial.given("fumble"):
        return outlook.either(hits, blows.outlook_of_wound(trial, target))
    # A low die leads to the chart, also where it would have hit.
    die, rest = Dice(dice.offense.terms[:1]), Dice(dice.offense.terms[1:], dice.offense.bonus)
    low = [each for each in outlook.totals(die) if each[1] <= trial.pack.options["fumble_on"]]
    fumbles = sum(chance for chance, _ in low)
    for chance, face in low:
        hits -= chance * outlook.known(blows.chance_to_hit(dice._replace(offense=rest + face)))
    on_chart = fumble_odds.outlook_for(trial, target, weapon)
    wound = blows.outlook_of_wound(trial, target)
    return outlook.mixed([(fumbles, on_chart), (hits, wound), (1 - fumbles - hits, UNHARMED)])


def fumble(context: ActionContext) -> None:
    weapon = context.gear("weapon")
    under_way = Fumble(context, weapon)
    forecast.show(context, partial(fumble_odds.outlook_for, weapon=weapon))
    ready(context)
    chart.roll(under_way)
