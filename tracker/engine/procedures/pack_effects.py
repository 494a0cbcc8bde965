"""Bringing about an effect: what a table's row, a degree or a trigger does to a combatant."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from tracker.dice.formula import Formula, Lookup
from tracker.dice.notation import Dice
from tracker.engine.effects import conditions, counters, harm_rules, kinds, shapes, summons, zones
from tracker.engine.run.narration import Written, state
from tracker.engine.stacks.action_context import ActionContext
from tracker.model import timers
from tracker.model.effects import Condition, Edge, Modifier, Source
from tracker.model.encounter import Combatant
from tracker.model.zones import is_in, touches
from tracker.packs.effects import Effect
from tracker.packs.fields import Field
from tracker.text import as_a_sentence


class Cause(NamedTuple):
    """What an effect comes from."""

    lookup: Lookup  # For the names in its formulas.
    trigger: str = ""  # The name of its trigger. The dice of one are rolled without a stop.
    condition: str = ""  # Whose level it changes, unless it names another.
    source: int | None = None  # The id of whoever its harm is from, if not the actor.
    using: str = ""  # The name of its reaction, if it is no action's.


def words_of(effect: Effect, text: str) -> Written:
    """The pack's own, which are as secret as the conditions that the effect gives or ends."""
    return state(effect.condition, effect.clear, words=as_a_sentence(text))


def bring_about(context: ActionContext, effect: Effect, cause: Cause) -> None:
    """Play an effect. The caller says its text, and rolls on any table that it leads to."""
    who = context.target if effect.on == "target" else context.actor
    if who is None and effect.zone:  # It may be made with nobody in it.
        lasting = _lasting(context, effect.zone, effect, cause)
        zones.make(
            context.resolution, zones.as_the_pack_has_it(context.pack, lasting, context.actor)
        )
    if who is not None:
        for step in _STEPS:
            step(context, context.resolution.now(who), effect, cause)
        return
    parts = {"damage": effect.damage, "heal": effect.heal}
    said = [f"{key} {formula.text}" for key, formula in parts.items() if formula]
    if effect.condition:
        said.append(f"condition {effect.condition}")
    if said:
        context.resolution.say_to_gm(
            "For the GM to apply to the target: {what}.", what=", ".join(said)
        )


def _begin_its_own_step(context: ActionContext, label: str, dice: Dice) -> None:
    """Without it, a roll would take over a stack of this name, such as that of a missed blow."""
    if dice != Dice() and context.resolution.steps.waiting(label):
        context.resolution.steps.begin(label)


def _roll(
    context: ActionContext, who: Combatant, label: str, formula: Formula, cause: Cause
) -> int:
    dice, resolution = formula.worked_out(cause.lookup), context.resolution
    if not cause.trigger:
        _begin_its_own_step(context, label, dice)
        return int(resolution.roll(label, dice).total)
    dice = context.fight_game.free_dice(dice)
    return int(resolution.roll(f"{{who}}'s {cause.trigger}", dice, who=who, at_once=True).total)


def _hurt(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.damage is None:
        return
    resolution = context.resolution
    if not (cause.trigger or effect.pool):
        dice = effect.damage.worked_out(cause.lookup)
        _begin_its_own_step(context, "damage", dice)
        context.roll_damage(who, dice, kind=effect.kind)
        return
    points = max(0, _roll(context, who, effect.pool, effect.damage, cause))
    if effect.kind or not effect.pool:
        points = kinds.let_through(resolution, who, points, effect.kind)
    field = Field(
        "ongoing" if cause.trigger else "dealt", label=cause.trigger or effect.pool, min=0
    )
    harm = context.new_harm(resolution.rule(field, points, of=who.name), kind=effect.kind)
    harm = evolve(harm, source=cause.source or harm.source)
    if effect.pool and not context.in_own_game:
        context.leave_to_gm(who, f"{harm.amount} off its {effect.pool}")
    else:
        harm = evolve(harm, pool=effect.pool, part=context.harm_rules.read_part(""))
        step = None if harm.pool else kinds.step_of_harm(resolution, who, harm.amount)
        change = context.harm_rules.take_damage(resolution, who, harm)
        if step:
            step.change = change


def _heal(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.heal is None:
        return
    resolution = context.resolution
    points = max(0, _roll(context, who, "healing", effect.heal, cause))
    if cause.trigger:
        points = resolution.rule(Field("ongoing", label=cause.trigger, min=0), points, of=who.name)
    if effect.pool and context.in_own_game:
        harm_rules.change_pool(resolution, who, effect.pool, points)
    elif not effect.pool and (context.fight_game.score.takes_points or cause.trigger):
        context.harm_rules.heal(resolution, who, points)
    else:
        context.leave_to_gm(who, f"{points} {effect.pool or 'healed'}")


def _has_an_end(effect: Effect) -> bool:
    return any((effect.lasts, effect.start, effect.end, effect.until, effect.held))


def _lasting(context: ActionContext, name: str, effect: Effect, cause: Cause) -> Condition:
    """With its source and its ends. One that a trigger gives has no source."""
    resolution, actor = context.resolution, context.actor
    ends = conditions.for_rounds(resolution, effect.rounds) if effect.rounds else None
    if seconds := timers.read_time(effect.lasts):
        ends = conditions.for_time(resolution, seconds)
    elif whose := effect.start or effect.end:
        anchor = context.target if whose == "target" and context.target else actor
        edge: Edge = "start" if effect.start else "end"
        ends = timers.timer(resolution.encounter, effect.rounds or 1, anchor, edge)
    using = cause.using or resolution.using or context.action.label
    source = None if cause.trigger else Source(actor.id, using)
    return Condition(
        name, ends, held_by=actor.id if effect.held else None, source=source, until=effect.until
    )


def _place_a_zone(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    """An action at several makes one zone, with them all in it."""
    if not effect.zone:
        return
    resolution, lasting = context.resolution, _lasting(context, effect.zone, effect, cause)
    new = (x for x in resolution.encounter.zones if x.id >= resolution.start.next_id)
    if (zone := next((x for x in new if x.name == effect.zone), None)) is None:
        zone = zones.as_the_pack_has_it(context.pack, lasting, context.actor)
        if context.area and not zone.on:
            zone = evolve(zone, area=context.area, radius=0)
        elif not zone.on:
            zone = evolve(zone, position=who.position)
        zones.make(resolution, zone, inside=[who])
    elif touches(zone, who) and not is_in(who, zone):
        zones.put_in(resolution, zone, who)


def _summon(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.summon:
        resolution = context.resolution
        copies = _roll(context, who, "how many", effect.copies, cause) if effect.copies else 1
        lasting = _lasting(context, "", effect, cause)
        lasting = lasting._replace(source=lasting.source or Source(context.actor.id))
        joined = resolution.call_in(effect.summon, copies, context.actor.side) if copies > 0 else []
        summons.bind(resolution, joined, lasting)


def _lend_a_shape(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    resolution = context.resolution
    takes_it = effect.become and not resolution.game.score.down(who)
    if takes_it and (creature := resolution.creature_called(effect.become)):
        shapes.take(resolution, who, creature, _lasting(context, "", effect, cause))


def _afflict(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    resolution, name = context.resolution, effect.condition
    levels = _roll(context, who, "levels", effect.level, cause) if effect.level else None
    if levels is not None and not (effect.rounds or effect.modifier or _has_an_end(effect)):
        conditions.change_level(resolution, who, name or cause.condition, levels)
    elif name:
        modifiers = () if effect.modifier == "" else (Modifier(name, effect.modifier),)
        level = (
            0 if levels is None else max(context.fight_game.pack.level_of(who, name) + levels, 1)
        )
        max_hp = _roll(context, who, "maximum", effect.max_hp, cause) if effect.max_hp else 0
        given = _lasting(context, name, effect, cause)
        given = given._replace(modifiers=modifiers, level=level, max_hp=max_hp)
        is_its_own = _has_an_end(effect) or bool(max_hp)
        conditions.afflict_and_announce(resolution, who, given, is_inflicted=is_its_own)
    if effect.clear:
        conditions.take_off(resolution, who, effect.clear)


def _change_a_counter(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if not (effect.counter and effect.change):
        return
    if counter := counters.find(context.resolution, who, effect.counter):
        by = _roll(context, who, counter.name, effect.change, cause)
        counters.change(context.resolution, who, counter, by)


def _remind(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.remind:
        context.resolution.remind(who, effect.remind)
        context.resolution.hint(f"{who.name}: {as_a_sentence(effect.remind)}")


_STEPS: tuple[Callable[[ActionContext, Combatant, Effect, Cause], None], ...] = (
    _hurt,
    _heal,
    _afflict,
    _place_a_zone,
    _summon,
    _lend_a_shape,
    _change_a_counter,
    _remind,
)
