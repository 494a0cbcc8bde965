"""What a hit does: the victim's defence, the damage, and what armour and a shield stop."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Stack,
    TableRow,
    figure,
    kinds,
    marked,
    stage,
)
from tracker.games.irongaard import defence


class _Damage(NamedTuple):
    """The weapon's."""

    dice: Dice
    stand_in: bool


def strike(context: ActionContext, is_spell: bool, struck: Iterable[tuple[Combatant, str]]) -> None:
    """Each victim, on its part. They share one stack of damage, however many they are."""
    resolution, damage = context.resolution, None
    for victim, part in struck:
        if _is_left_to_gm(context, is_spell):
            resolution.leave_open(victim)
        elif (outcome := defence.resolve(context, victim)).data["share"]:
            damage = damage or _damage(context)
            _land(context, victim, part, outcome, damage)
        else:
            resolution.say("{victim} avoids it.", victim=victim)
            resolution.show_effect(f"{victim.name} avoids it")


def _is_left_to_gm(context: ActionContext, is_spell: bool) -> bool:
    """The GM decides what a spell does, unless it has damage on the sheet."""
    known = context.known("damage", context.actor)
    return is_spell and known is not None and known.stand_in


def _damage(context: ActionContext) -> _Damage:
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.stat("damage", context.actor)
    stack.extras()
    return _Damage(stack.close("damage_dice"), stack.stand_in)


@stage
def _land(
    context: ActionContext, victim: Combatant, part: str, outcome: TableRow, damage: _Damage
) -> None:
    resolution, (dice, stand_in) = context.resolution, damage
    whose = f" to {victim.name}" if len(context.targets) > 1 else ""
    rolled = points = int(max(0, resolution.roll("damage", dice, note=whose).total))
    resolution.steps.in_hand.at = victim
    sums, cuts = [marked(str(points), stand_in)], {}
    if outcome.data["share"] != 1:
        points = int(points * outcome.data["share"])
        cuts[outcome.means or outcome.name] = points - rolled
        sums.append(f"{outcome.means or outcome.name}: {points}")
    for name, stops in _protection(context, victim, part).items():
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


def _protection(context: ActionContext, victim: Combatant, part: str) -> dict[str, int]:
    body = context.sheets.records(victim, "body")
    worn = next((record for record in body if record["name"] == part), {})
    shield = worn.get("shield", 0)
    if shield and not _shield_takes_it(context):
        shield = 0
    return {"armour": worn.get("armour", 0), "shield": shield}


def _shield_takes_it(context: ActionContext) -> bool:
    """A value that was given ahead answers for every victim. An answer is for one alone."""
    field = evolve(context.keys["shield"], label="the shield takes it")
    given = None if "shield" in context.resolution.draft.accepted else context.given("shield")
    return bool(context.resolution.ask(field, field.default if given is None else given))
