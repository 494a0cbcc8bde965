"""What one turn has no room for: a second legendary action, or two spells that take slots."""

from tracker.engine.facade import ActionContext, Combatant, Encounter, Resolution
from tracker.games.fifth_edition.reading.abilities import Ability, Takes

REMINDER = "a legendary action, as this turn ends"
_TURNS_IN_A_ROUND = 1_000_000  # So that a round and an id make one tally.
# Tallies
_LEGEND = "legendary action"
_BONUS_SPELL, _SLOT_SPELL = "spell as a bonus action", "spell with a slot"


def this_turn(encounter: Encounter) -> int:
    """0 outside a running fight, where no turn is counted."""
    return encounter.round * _TURNS_IN_A_ROUND + encounter.turn if encounter.turn else 0


def count(context: ActionContext, ability: Ability) -> None:
    """It warns, and stops nothing."""
    if not (turn := this_turn(context.resolution.start)):
        return
    if ability.is_legendary and context.is_out_of_turn:
        _count_a_legendary_action(context, turn)
    elif ability.is_spell and not (ability.is_under_way or context.is_out_of_turn):
        _count_a_spell(context, ability, turn)


def _count_a_legendary_action(context: ActionContext, turn: int) -> None:
    resolution, who = context.resolution, context.actor
    if who.tallies.get(_LEGEND) == turn:
        context.object_to(f"{who.name} has taken a legendary action in this turn already")
    resolution.tally(who, _LEGEND, turn)
    encounter = resolution.encounter
    done = (encounter.round, encounter.turn, who.id, REMINDER)
    resolution.update(reminders=tuple(x for x in encounter.reminders if tuple(x) != done))


def _count_a_spell(context: ActionContext, spell: Ability, turn: int) -> None:
    who, is_quick = context.actor, spell.takes is Takes.BONUS_ACTION
    if not (is_quick or spell.slot):
        return
    at_odds = (_BONUS_SPELL, _SLOT_SPELL) if is_quick else (_BONUS_SPELL,)
    if any(who.tallies.get(name) == turn for name in at_odds):
        context.object_to("a turn with a bonus action's spell has room for no other, but a cantrip")
    context.resolution.tally(who, _BONUS_SPELL if is_quick else _SLOT_SPELL, turn)


def forget(resolution: Resolution, who: Combatant) -> None:
    """As its own turn ends."""
    for name in who.tallies.keys() & {_LEGEND, _BONUS_SPELL, _SLOT_SPELL}:
        resolution.tally(who, name, None)
