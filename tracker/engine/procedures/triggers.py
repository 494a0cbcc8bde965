"""What conditions and the pack do by themselves: at a turn's edges, harm, a fall and a rest."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker import limits
from tracker.dice.formula import Lookup
from tracker.dice.notation import Dice
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game import sheet_figures
from tracker.engine.procedures import pack_effects, table
from tracker.engine.run.events import (
    Event,
    Fell,
    Harm,
    Harmed,
    Rested,
    TurnEnded,
    TurnResumed,
    TurnStarted,
)
from tracker.engine.run.narration import Written, state
from tracker.engine.run.resolution import Resolution
from tracker.engine.stacks import checks
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.errors import Refused
from tracker.model.effects import Condition, Moment, Ongoing
from tracker.model.encounter import Combatant
from tracker.model.wording import Belonging
from tracker.packs.effects import Effect, Trigger
from tracker.packs.fields import Field
from tracker.packs.formula_names import HARM, LEVEL, LOST
from tracker.packs.pack import Action
from tracker.packs.reading.shapes import formula_of
from tracker.text import Number, as_a_sentence, listed

_MOMENTS: dict[type, Moment] = {
    TurnStarted: "start",
    TurnEnded: "end",
    Harmed: "harm",
    Fell: "fall",
}
_RESTS: dict[str, Moment] = {"short": "short_rest", "long": "long_rest"}
_NO_ACTION = Action(
    name="",
    procedure="",
    label="",
    summary="",
    keys={},
    stacks={},
    outcomes=(),
    targets="one",
    settings={},
)


def outside_any_action(
    resolution: Resolution, rules: HarmRules, who: Combatant, other: Combatant | None = None
) -> ActionContext:
    """For a roll that the rules ask for by themselves, and that needs a stack."""
    return ActionContext(resolution, rules, rules.game, _NO_ACTION, who, [other] if other else [])


class _Due(NamedTuple):
    trigger: Trigger
    condition: Condition | None = None  # That it belongs to, unless it is the pack's.


def _of_ongoing(name: str, ongoing: Ongoing) -> Trigger:
    hurts, heals = (formula_of(text) if text else None for text in (ongoing.hurts, ongoing.heals))
    effect = Effect(damage=hurts, kind=ongoing.kind, heal=heals, remind=ongoing.remind)
    return Trigger(name, ongoing.when, effect)


def _due(rules: HarmRules, held: list[Condition], when: Moment) -> Iterator[_Due]:
    for condition in held:
        ongoing = condition.ongoing
        own = (
            [_of_ongoing(condition.name, ongoing)] if ongoing and not ongoing.by_its_source else []
        )
        for trigger in (*own, *rules.pack.condition(condition.name).triggers):
            if trigger.when == when:
                yield _Due(trigger, condition)
    yield from (_Due(trigger) for trigger in rules.pack.triggers if trigger.when == when)


def _just_run_out(resolution: Resolution, who: Combatant) -> list[Condition]:
    """Three rounds of burning are three turns of it, also where it ends as its bearer's starts."""
    now = (resolution.encounter.round, "start", who.id)
    lapsed = (gone.condition for gone in resolution.encounter.lapsed if gone.bearer == who.id)
    return [each for each in lapsed if each.ongoing and each.ends and each.ends[:3] == now]


def on_event(resolution: Resolution, rules: HarmRules, event: Event) -> None:
    if isinstance(event, TurnResumed):
        _catch_up(resolution, rules, resolution.encounter.by_id[event.who], event.gained)
    if not isinstance(event, TurnStarted | TurnEnded | Harmed | Fell | Rested):
        return
    who = resolution.encounter.by_id[event.who]
    when = _RESTS[event.length] if isinstance(event, Rested) else _MOMENTS[type(event)]
    harm = event.harm if isinstance(event, Harmed) else None
    if harm is not None and not harm.amount:
        return
    lapsed = _just_run_out(resolution, who) if when == "start" else []
    held = [*lapsed, *who.conditions_that_count]
    due = [each for each in _due(rules, held, when) if _is_set_off(each.trigger, harm)]
    # One harm is one event for them all. Each of those of a turn's start is an event by itself.
    batches = [due] if harm and due else [[each] for each in due]
    for together in batches:
        _fire_once(resolution, rules, who, together, harm, lapsed)
    if when == "start":
        _post_reminders_for_the_end(resolution, rules, resolution.now(who))
        _play_those_from(resolution, rules, who)


def _catch_up(
    resolution: Resolution, rules: HarmRules, who: Combatant, gained: tuple[str, ...]
) -> None:
    held = [each for each in who.conditions_that_count if each.name in gained]
    for each in (x for x in _due(rules, held, "start") if x.condition):
        _fire_once(resolution, rules, who, [each], None, [])


def _play_those_from(resolution: Resolution, rules: HarmRules, source: Combatant) -> None:
    """What goes on in its source's turn, as for one who has been swallowed."""
    for who in resolution.encounter.combatants:
        for held in who.conditions:
            if held.ongoing and held.ongoing.by_its_source and held.source_id == source.id:
                play_ongoing(resolution, rules, who, held)


def play_ongoing(
    resolution: Resolution, rules: HarmRules, who: Combatant, effect: Condition
) -> None:
    """What an effect on it does again and again, or a zone that it is in."""
    if effect.ongoing:
        due = _Due(_of_ongoing(effect.name, effect.ongoing), effect)
        _fire_once(resolution, rules, who, [due], None, lapsed=[effect])  # It need not have it.


def _is_set_off(trigger: Trigger, harm: Harm | None) -> bool:
    return not (harm and trigger.kinds and set(trigger.kinds).isdisjoint(harm.kinds))


def _post_reminders_for_the_end(resolution: Resolution, rules: HarmRules, who: Combatant) -> None:
    """By the time that they fire, the turn is over."""
    for trigger, _ in _due(rules, list(who.conditions), "end"):
        if trigger.effect.remind and not trigger.test:
            resolution.remind(who, f"as the turn ends, {trigger.effect.remind}")


def _fire_once(
    resolution: Resolution,
    rules: HarmRules,
    who: Combatant,
    due: list[_Due],
    harm: Harm | None,
    lapsed: list[Condition],
) -> None:
    """One that deals harm is played once, for the first event that calls for it.

    The others cannot go round in a circle, and answer every harm.
    """
    under_way, results = resolution.triggers_under_way, dict(resolution.results)
    is_first = not under_way
    fresh = [each for each in due if (who.id, each.trigger) not in under_way]
    resolution.triggers_held_back |= len(fresh) < len(due)
    under_way += [(who.id, x) for x, _ in fresh if x.effect.damage or x.effect.then]
    if len(under_way) > limits.TRIGGERS:
        raise Refused(
            f"too many triggers set each other off ({_names(under_way)}): "
            "clear one, or mend the pack"
        )
    for each in fresh:
        held, bearer = each.condition, resolution.now(who)
        if held is None or held in lapsed or rules.pack.held(bearer, held.name):
            title = f"{bearer.name}: {_title(each.trigger)}"
            with resolution.because_of(held.name if held else ""), resolution.entitled(title):
                _fire(resolution, rules, bearer, each, harm)
    resolution.results = results  # Those of the action that set them off.
    if is_first:
        if resolution.triggers_held_back and len(under_way) > 1:
            names = _names(under_way)
            resolution.hint(f"Triggers set each other off ({names}), so each was played once.")
        under_way.clear()
        resolution.triggers_held_back = False


def _names(under_way: list[tuple[int, Trigger]]) -> str:
    return listed(list(dict.fromkeys(_title(trigger) for _, trigger in under_way)))


def _title(trigger: Trigger) -> str:
    return trigger.name.replace("_", " ")


def _fire(
    resolution: Resolution, rules: HarmRules, who: Combatant, due: _Due, harm: Harm | None
) -> None:
    trigger, effect = due.trigger, due.trigger.effect
    source = resolution.encounter.by_id.get(harm.source or 0) if harm else None
    supplied = {
        HARM: harm.amount if harm else 0,
        LOST: rules.score.points_lost(who),
        LEVEL: max(due.condition.level, 1) if due.condition else 0,
    }
    lookup = sheet_figures.lookup(rules.pack, who, source, supplied)
    if (effect.on == "target" and source is None) or not _has_its_figures(trigger, lookup):
        return
    context = outside_any_action(resolution, rules, who, source)
    if not _passes(context, trigger, lookup):
        return
    if effect.text:
        resolution.say("{text}", who, text=pack_effects.words_of(effect, effect.text))
    elif (effect.damage or effect.heal) and trigger.when not in _RESTS.values():
        title, origin = as_a_sentence(_title(trigger))[:-1], due.condition and due.condition.source
        is_its_trait = origin and origin.using == trigger.name
        heading = (
            Belonging(origin.who, title, "Something") if origin and is_its_trait else Written(title)
        )
        resolution.say("{cause}:", who, cause=heading)
    held = due.condition.name if due.condition else ""
    giver = due.condition.source_id if due.condition and effect.on != "target" else None
    cause = pack_effects.Cause(lookup, _title(trigger), held, source=giver)
    pack_effects.bring_about(context, effect, cause)
    if effect.then:
        table.follow(context, effect.then)


def _has_its_figures(trigger: Trigger, lookup: Lookup) -> bool:
    formulas = filter(None, (trigger.test, trigger.needs, *trigger.effect.formulas()))
    try:
        for formula in formulas:
            for name in formula.names():
                lookup(name)
    except sheet_figures.Lacking:
        return False
    return True


def _passes(context: ActionContext, trigger: Trigger, lookup: Lookup) -> bool:
    if trigger.test is None or trigger.needs is None:
        return True
    resolution, who, title = context.resolution, context.actor, _title(trigger)
    dice, needed = trigger.test.worked_out(lookup), trigger.needs.worked_out(lookup).bonus
    if trigger.modified:
        bonus = _modifiers(context, title, takes_dice=not trigger.under)
        dice, needed = (dice, needed + bonus.bonus) if trigger.under else (dice + bonus, needed)

    def passes(total: Number) -> bool:
        return total <= needed if trigger.under else total >= needed

    label = f"{{who}}'s roll for {title}"
    total = resolution.roll(
        label, dice, who=who, by=who, at_once=True, alike=passes, step=title
    ).total
    passed = passes(total)
    if passed or dice.terms or context.is_overridden(trigger.name):
        passed = resolution.rule(Field(trigger.name, "flag"), passed, of=who.name)
    if dice.terms:
        sums = checks.sums(total, needed)
        verdict = "makes" if passed else "fails"
        resolution.decide("made" if passed else "failed", needed)
        resolution.say_detail(
            "{who} {verdict} the roll for {title}{sums}.",
            who=who,
            verdict=verdict,
            title=state(trigger.effect.condition, words=title),
            sums=sums,
        )
    return bool(passed)


def _modifiers(context: ActionContext, title: str, takes_dice: bool) -> Dice:
    stack = Stack(context, "roll", title, dice=takes_dice, of=context.actor)
    stack.extras()
    return stack.total
