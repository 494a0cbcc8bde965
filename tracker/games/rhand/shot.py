"""The shot: its Effective Accuracy Level (EAL), its odds, and whom in a formation it finds."""

from math import floor
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Option,
    Record,
    Refused,
    Stack,
    Term,
    figure,
    gm,
    is_number,
    marked,
    names,
    options_for,
    ranges,
    read_number,
    ready,
    stage,
    thrown,
    weapon_name,
    with_the_weapon,
)
from tracker.games.rhand import attack, hit, phase, readying, weapon_actions, weapons

_AT_RANDOM = "at random"
_PRONE = "prone"
_PRINTED_HEXES, _PRINTED_ALM = 18, 20  # The one cell of the range table that is the game's own.
_PRINTED_BAND = (16, 17, _PRINTED_HEXES)


class Shot(NamedTuple):
    """What a shot's stacks come to, before any die is rolled."""

    eal: Number
    eal_stands_in: bool
    odds: Number  # It hits on this or less.
    odds_stand_in: bool
    at_formation: bool
    shields: bool


def shoot(context: ActionContext) -> None:
    weapon = _weapon(context)
    readying.warn_if_unfinished(context, weapon)
    weapon_actions.warn_if_dodging(context)
    phase.warn_if_late(context)
    shot = _build(context, weapon)
    attack.show_chance(context, shot.odds)
    context.result(eal=shot.eal, target=shot.odds)
    ready(context)
    _loose(context, shot, weapon)


@stage
def _loose(context: ActionContext, shot: Shot, weapon: Record) -> None:
    if _roll_to_hit(context, shot, weapon):
        if shot.shields and _is_blocked(context):
            context.say("It is wasted on a shield or the ground.")
            context.resolution.show_verdict("Blocked", False)
        else:
            hit.strike(context, _victim(context), attack.roll_impact(context))
    _after_the_shot(context, weapon)


@stage
def _after_the_shot(context: ActionContext, weapon: Record) -> None:
    if weapon.get("reload"):
        readying.start(context, weapon, weapon["reload"])
    if weapon and _is_thrown(context, weapon):
        thrown(context, weapon["name"])


def _weapon(context: ActionContext) -> Record:
    """Unless the GM names it, a sword is passed over, and so is a bow with no arrows."""
    if not context.in_own_game or context.given("weapon"):
        return context.gear("weapon")
    usable = weapons.to_shoot(context.pack, context.actor)
    weapon = context.gear("weapon", suits=lambda each: each in usable)
    if weapon != context.sheets.in_hand(context.actor, "weapons"):
        context.resolution.taken_as_given["weapon"] = weapon["name"]
    return weapon


def _is_thrown(context: ActionContext, weapon: Record) -> bool:
    given = context.given("thrown")
    return bool(weapon.get("thrown") if given is None else given)


def _build(context: ActionContext, weapon: Record) -> Shot:
    accuracy = Stack(context, "roll", "EAL")
    attack.add_skill(context, accuracy, weapon)
    _check_strength(context, accuracy, weapon, skill=accuracy.total.bonus)
    _add_range(context, accuracy)
    # Only one of these two counts, so `extras` must not add the other.
    context.placed_groups.update(("size", "formation"))
    at_formation, shields = bool(context.resolution.draft.values.get("formation")), False
    if at_formation:
        accuracy.pick("formation")
        context.point_out_unused("size", because="a formation's area takes the place of size")
        shields = context.setting("shields")
    else:
        _add_size(context, accuracy)
    accuracy.extras(defence=-1, target=-1)
    eal = accuracy.close("eal", detail="how accurate the shot is").bonus

    row = context.pack.tables["odds"].at(floor(eal))
    looked_up = Stack(context, "odds", "Odds")
    looked_up.stand_in, looked_up.unknown = row.stand_in, accuracy.unknown
    looked_up.figure = context.pack.tables["odds"].figure(row, "value", floor(eal))
    odds = looked_up.close("odds", Dice(bonus=row.value)).bonus
    return Shot(eal, accuracy.stand_in, odds, looked_up.stand_in, at_formation, shields)


def _check_strength(context: ActionContext, accuracy: Stack, weapon: Record, skill: Number) -> None:
    least = weapon.get("least_strength")
    strength = context.pack.value(context.actor, "strength") if context.in_own_game else None
    if least is None or strength is None:
        return
    has = f"Strength {strength} + skill {figure(skill)}"
    accuracy.add("least_strength", "Least strength", 0, detail=f"{least}; has {has}")
    if least > strength + skill and not context.is_overridden("least_strength"):
        reason = f"the {weapon['name']} needs {least}, and {context.actor.name} has {has}"
        context.block(reason, override="least_strength")


def _add_range(context: ActionContext, accuracy: Stack) -> None:
    """The rest of the printed cell's band is a stand-in, while the table is still ours."""
    table = context.pack.tables["range"]
    line, row = accuracy.line_of_group("range", *ranges.usual(context, "range", table.names))
    hexes, is_ours = line.setting.current if line.setting else "", table.stand_in
    is_typed_in = "from_the_book" in row.data
    in_the_band = row.value == _PRINTED_ALM and row.high in _PRINTED_BAND and not is_typed_in
    if is_ours and in_the_band and is_number(hexes) and read_number(hexes) != _PRINTED_HEXES:
        line = line._replace(stand_in=True)
    accuracy.put_row(line, row)


def _add_size(context: ActionContext, accuracy: Stack) -> None:
    """A condition of the target's may name its size, as a posture does. The fallen lie prone."""
    target, sizes = context.target, context.pack.tables["size"].names
    posture = next((size for size in sizes if target and target.has(size)), None)
    if target and context.fight_game.score.down(target) and _PRONE in sizes:
        posture = _PRONE
    accuracy.pick("size", posture, "condition")
    context.setting("formation")
    if len(context.targets) > 1:
        context.block("several targets are a formation, whose area is missing", give="formation")
    elif context.given("shields"):
        context.point_out_unused("shields", because="they are only for a formation")


def _roll_to_hit(context: ActionContext, shot: Shot, weapon: Record) -> bool:
    hits, total = attack.roll_to_hit(context, shot.odds, shot.odds_stand_in)
    eal = marked(figure(shot.eal), shot.eal_stands_in)
    odds = marked(figure(shot.odds), shot.odds_stand_in)
    context.say(
        "{shooter} throws{name} at {whom}{sums}. {verdict}."
        if _is_thrown(context, weapon)
        else "{shooter} shoots at {whom}{weapon}{sums}. {verdict}.",
        shooter=context.actor,
        name=weapon_name(context.actor, weapon.get("name", ""), " the "),
        whom="a formation" if shot.at_formation else (context.target or "a mark"),
        weapon=with_the_weapon(context.actor, weapon.get("name", "")),
        sums=gm(": EAL {eal}, {total:02} against odds {odds}", eal=eal, total=total, odds=odds),
        verdict="Hit" if hits else "Miss",
    )
    return hits


def _is_blocked(context: ActionContext) -> bool:
    blocked = context.resolution.roll_on(context.pack.tables["shields"]).name == "blocked"
    context.result(blocked=blocked)
    return blocked


def _victim(context: ActionContext) -> Combatant | None:
    """In a formation, the GM names the member or leaves it to a die."""
    resolution, members = context.resolution, context.targets
    if len(members) < 2:
        return context.target
    options = (Option(_AT_RANDOM, _AT_RANDOM), *options_for(members))
    answer = resolution.ask_option("member", "who is struck", options)
    if answer in (_AT_RANDOM, "random"):
        number = resolution.roll("who is struck", Dice((Term(1, len(members)),))).total
        struck = members[min(max(int(number), 1), len(members)) - 1]
        resolution.decide(struck.name)
        return struck
    picked = names.find(resolution.encounter, answer)
    if picked not in members:
        raise Refused(f"member: {picked.name} is not in the formation")
    return picked
