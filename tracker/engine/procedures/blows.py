"""The damage of a general procedure: its dice, its kind, any armour, and where it lands."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.dice.formula import Formula
from tracker.dice.notation import Dice
from tracker.engine.effects import kinds
from tracker.engine.procedures.figures import Figures
from tracker.engine.run.stages import stage
from tracker.engine.run.stops import LATER, BuilderLine
from tracker.engine.stacks import told_totals
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.model.encounter import Combatant
from tracker.packs.roll_rule import KIND, RollRule
from tracker.text import Number, figure


class PlannedDamage(NamedTuple):
    """All that is known of the damage before any roll."""

    dice: Dice
    late_parts: list[tuple[int, Formula]]  # Those that depend on how the roll comes out.
    kind: str
    armour: Mapping[int, Dice]  # By the target's id.


class Force(NamedTuple):
    """What a roll's outcome does to the damage."""

    times: Number = 1
    doubles_dice: bool = False
    cause: str = ""  # Of the multiplying, such as `critical success`.


def build(
    context: ActionContext, rule: RollRule, damage: Formula, gear: Mapping[str, str]
) -> PlannedDamage:
    figures, stack = Figures(context), Stack(context, "damage", "Damage", dice=True)
    late = [part for part in damage.parts() if figures.waits_for_the_roll(part[1])]
    early = [part for part in damage.parts() if part not in late]
    figures.add(stack, "damage", early, may_be_told=True)
    for _, part in late:
        line = BuilderLine("", part.text, "added after the roll", stack="late", source=LATER)
        stack.step.lines.append(line)
    stack.extras()
    dice, kind = stack.close("damage_dice"), _kind(context, rule, gear)
    armour = {who.id: _armour(context, rule, who) for who in context.targets}
    for who in context.targets:
        kinds.preview(context.resolution, who, kind)
    return PlannedDamage(dice, late, kind, armour)


def _kind(context: ActionContext, rule: RollRule, gear: Mapping[str, str]) -> str:
    """It has a line only where there is a kind, or a target to whom one would matter."""
    pack, key = context.pack, context.keys.get(KIND)
    columns = pack.sheet[pack.gear].columns if pack.gear else ()
    of_gear = next((gear.get(c.name) for c in columns if c.of_damage), None)
    usual = of_gear if of_gear in pack.kinds else rule.kind
    if key is None or not key.of_damage:  # The pack has its own use for that name.
        return usual or ""
    matters = any(kinds.has_any(context.fight_game.pack, who) for who in context.targets)
    if not (usual or matters or context.given(KIND)):
        return ""
    return str(context.setting(KIND, usual or None, "sheet" if usual == of_gear else "pack") or "")


def _armour(context: ActionContext, rule: RollRule, who: Combatant) -> Dice:
    if rule.armour is None:
        return Dice()
    several = len(context.targets) > 1
    stack = Stack(context, "armour", "Armour", dice=True, of=who if several else None)
    Figures(context, "target", target=who).add(stack, "armour", rule.armour.parts())
    return stack.close("armour_total")


def dice_after_the_roll(
    context: ActionContext,
    planned: PlannedDamage,
    supplied: Mapping[str, Number],
    extra: Formula | None,
    cause: str,
) -> Dice:
    """With what the margin adds, and the `extra` of a degree, which `cause` names."""
    if not (planned.late_parts or extra):
        return planned.dice
    figures = Figures(context, supplied=supplied)
    stack = Stack(context, "damage", "Damage", dice=True).resume()
    figures.add(stack, "late", planned.late_parts)
    if extra:
        stack.add("extra", cause, figures.worked_out(extra), source="degree", by_the_gm=True)
    return stack.close("damage_in_all", planned.dice + stack.total)


def roll_points(context: ActionContext, dice: Dice) -> int:
    told = told_totals.ask(context, "damage", "damage")
    return int(max(0, context.resolution.roll("damage", dice).total if told is None else told))


def multiplied(points: Number, times: Number) -> int:
    return int(round(max(0, int(points)) * times, 6))


@stage
def land(
    context: ActionContext,
    rule: RollRule,
    planned: PlannedDamage,
    who: Combatant,
    rolled: int,
    force: Force,
) -> None:
    """From the damage as rolled to the sheet."""
    resolution, points = context.resolution, multiplied(rolled, force.times)
    armour = planned.armour[who.id] if points else Dice()
    stopped = int(resolution.roll("{who}'s armour", armour, who=who, by=who).total)
    if stopped:
        resolution.say_upkeep(
            "{who}'s armour stops {points}.", who=who, points=min(stopped, points)
        )
    part = ""
    if rule.located:
        part = resolution.roll_on(context.pack.tables[context.pack.locations], "location").name
        context.result(location=part)
        resolution.show_effect(f"in the {part}")
    cuts = (
        (force.cause or "saved", f"×{figure(force.times)}", points - rolled),
        ("armour", "", -stopped),
    )
    lines = [BuilderLine("", label, detail, Dice(bonus=by)) for label, detail, by in cuts if by]
    if lines:
        kinds.show_rolled(resolution, who, planned.kind, rolled)
        kinds.show_on_the_way(resolution, who, lines)
    critical = force.doubles_dice or force.times > 1
    harm = context.new_harm(max(0, points - stopped), part, critical, planned.kind)
    context.deal(who, harm, is_shown=bool(lines))
