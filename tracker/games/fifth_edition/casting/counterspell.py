"""Counterspell: offered as a foe casts, or cast as an interruption, or by itself."""

from collections.abc import Iterator

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Reaction,
    Resolution,
    figure,
    gm,
    reactions,
)
from tracker.games.fifth_edition import reacting, skill_checks, states
from tracker.games.fifth_edition.characters import casters
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic

NAME = "Counterspell"
_RANGE = 60  # Feet.
_DC_OVER_LEVEL = 10
_WAITING = "is being countered by "  # And an id: a tally that holds the slot, within one entry.


def overcomes(context: ActionContext, who: Combatant, slot: int, level: int, spell: str) -> bool:
    """Whether a `spell` that undoes another, with this slot, is enough for one of that level."""
    if slot >= level:
        return True
    resolution, needs = context.resolution, _DC_OVER_LEVEL + level
    known = casters.may_know(context.pack, who, spell) or casters.unlisted(context.pack, who, spell)
    caster = casters.completed(context.pack, who, known)
    planned = skill_checks.plan_for_another(context, who, [caster.score], caster.modifier)
    total = skill_checks.make(resolution, planned, needs)
    succeeds = resolution.outcome("undone", total >= needs, of=who.name)
    resolution.decide("success" if succeeds else "failure", needs, total)
    sums = gm(" ({total} against {needs})", total=figure(total), needs=needs)
    verb = "makes" if succeeds else "fails"
    resolution.say_detail("{who} {verb} the check{sums}.", who=who, verb=verb, sums=sums)
    return succeeds


def stops(context: ActionContext, spell: Ability) -> bool:
    """Whether the actor's spell is countered. A cantrip is only where that is named ahead."""
    resolution, actor = context.resolution, context.actor
    if not context.in_own_game:
        return False
    is_stopped = any(_counters(context, who, slot, spell.slot) for who, slot in _waiting(context))
    if not is_stopped and (spell.slot or reactions.declared(resolution)):
        is_stopped = _is_countered(context, actor, spell.name, spell.slot)
    if is_stopped:
        context.say_twist("The spell is countered.")
        context.result(countered=True)
        resolution.show_verdict("Countered", False)
    return is_stopped


def _counters(context: ActionContext, who: Combatant, slot: int, level: int) -> bool:
    if not (succeeds := overcomes(context, who, slot, level, NAME)):
        context.resolution.say_twist("The spell goes on.", who, context.actor)
    return succeeds


def _waiting(context: ActionContext) -> Iterator[tuple[Combatant, int]]:
    for name, slot in context.actor.tallies.items():
        if name.startswith(_WAITING):
            context.resolution.tally(context.actor, name, None)
            yield context.resolution.encounter.by_id[int(name.removeprefix(_WAITING))], slot


def _is_countered(context: ActionContext, caster: Combatant, spell: str, level: int) -> bool:
    """One that is taken on the screen may be countered in its turn."""
    resolution = context.resolution
    for who in (each for each in resolution.start.combatants if not each.allied(caster)):
        ways = _ways(context, who, caster, level)
        situation = f"{caster.name} casts {spell}" + (f", slot {level}" if level else "")
        would = {reaction: words for reaction, (_, words) in ways.items()}
        taken = reactions.offer(resolution, who, situation, would, "{who} casts a spell")
        if taken is None:
            continue
        slot = ways[taken][0]
        resolution.decide(f"slot {slot}")
        is_undone = not reactions.declared(resolution) and _is_countered(context, who, NAME, slot)
        if is_undone:
            resolution.say_twist("{who}'s is countered in its turn.", who=who)
        elif _counters(context, who, slot, level):
            return True
    return False


def _ways(
    context: ActionContext, who: Combatant, caster: Combatant, level: int
) -> dict[Reaction, tuple[int, str]]:
    """The lowest slot that is sure to do, and the lowest of all. Each with what it would do."""
    resolution, game = context.resolution, context.fight_game
    is_its_target = [each.id for each in resolution.targets] == [who.id]
    named = reactions.declared(resolution) if is_its_target else ()
    if (known := reacting.spell_at_hand(context.pack, who, NAME, named)) is None:
        return {}
    who = resolution.now(who)
    why_not = reacting.why_not_cast(game.score, who, known)
    if not (game.ground.is_within(_RANGE, who, caster) and states.sees(game, who, caster)):
        why_not = f"{who.name} does not see {caster.name} within {_RANGE} ft"
    slots = {} if why_not else reacting.ways_to_pay(context.pack, who, known)
    worth_it = dict.fromkeys([*[slot for slot in slots if slot >= level][:1], *list(slots)[:1]])
    reactions.know_of(resolution, NAME, why_not)
    found = {}
    for slot in worth_it:
        name = f"{NAME}, slot {slot}" if len(worth_it) > 1 else NAME
        does = (
            "would stop it" if slot >= level else f"needs a check against {_DC_OVER_LEVEL + level}"
        )
        reactions.know_of(resolution, name)
        found[Reaction(name, moment=Mechanic.COUNTERS, counter=slots[slot])] = (
            slot,
            f"by {who.name} {does}",
        )
    return found


def is_an_interruption(resolution: Resolution) -> bool:
    return resolution.is_a_part and not resolution.horde


def await_the_spell(context: ActionContext, target: Combatant, slot: int) -> None:
    """The action that this interrupts knows the level, and settles it."""
    context.resolution.tally(target, f"{_WAITING}{context.actor.id}", slot)


def settle(resolution: Resolution) -> None:
    """Any that is still waiting has interrupted something other than a casting."""
    first = resolution.start.by_id
    changed = (who for who in resolution.encounter.combatants if who is not first.get(who.id))
    if not resolution.is_a_part:
        for who in changed:
            for name in (each for each in who.tallies if each.startswith(_WAITING)):
                resolution.tally(who, name, None)
                resolution.hint(f"{who.name} was not casting a spell, so nothing was countered.")
