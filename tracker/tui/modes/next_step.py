"""The line that says what to press next, between actions."""

from tracker.commands.keys import footer
from tracker.engine.game import intent
from tracker.model.encounter import Combatant
from tracker.tui.state import ScreenState
from tracker.views import fight

_LEAST_FOR_A_HORDE = 5  # The line does not speak of one for fewer.
_MOST_COUNTED = 100  # Nor in a fight of more, where counting it would slow each key.


def what_to_press(state: ScreenState) -> str:
    encounter, key = state.session.encounter, state.keymap.key
    if encounter.over:
        return (
            f"Press {key('end')} for what comes next, {key('rest')} to rest, "
            f"or {key('onward')} for the party's next fight."
        )
    if not encounter.combatants:
        return f"Press {key('character')} to add a character, or {key('add')} to add foes."
    if encounter.acting is None:
        return f"Press {key('next')} to start, or {key('initiative')} to type initiative first."
    game, actor = state.session.game, state.actor()
    last = next(filter(game.score.fights_on, (actor, *encounter.combatants)), actor)
    if footer.has_nobody_to_fight(encounter, game, last):
        return f"Nobody is left to fight {last.name}. Press {key('end')} to end the fight."
    if game.score.down(actor):
        return f"{actor.name} is down. {_way_on(state, actor)}"
    return _in_a_turn(state, actor)


def _way_on(state: ScreenState, actor: Combatant) -> str:
    """From one who cannot act. Others may share its turn."""
    game, encounter, key = state.session.game, state.session.encounter, state.keymap.key
    if state.reacting:
        return f"{key('unmark')} goes back to the turn."
    mates = (who for who in encounter.mates(actor) if who is not actor)
    if any(game.score.fights_on(x) and intent.is_yet_to_act(encounter, x) for x in mates):
        return f"Select another who shares its turn, or press {key('next')} to go on."
    return f"Press {key('next')} to go on."


def _in_a_turn(state: ScreenState, actor: Combatant) -> str:
    game, encounter, key = state.session.game, state.session.encounter, state.keymap.key
    pointing, is_done = state.pointing(), fight.has_acted(encounter, actor)
    is_small = len(encounter.combatants) <= _MOST_COUNTED
    horde = intent.horde_of(game, encounter, pointing) if is_small and not state.reacting else []
    waiting = sum(intent.is_yet_to_act(encounter, who) for who in horde)
    if is_done and horde and not waiting:
        return f"They have all acted. Press {key('next')} to go on."
    if is_done and horde and not pointing.marked:
        others = "the other" if waiting == 1 else f"the other {waiting}"
        return (
            f"{actor.name} has acted. Press {key('horde')} for {others}, or {key('next')} to go on."
        )
    if condition := game.choices.why_no_action(actor):
        return f"{actor.name} is {condition}, and cannot attack. {_way_on(state, actor)}"
    if (usual := intent.usual(game, encounter, pointing)) is None:
        return f"{actor.name}'s turn."
    label, targets = usual.what.article.title, usual.targets
    whom = f" → {targets[0].name}" if targets else ""
    if len(targets) > 1:
        whom = f" → {len(targets)} targets"
    if usual.what.aim == "foe" and waiting >= _LEAST_FOR_A_HORDE:
        whom += f", or {key('horde')} for all {waiting}"
    more = f" {key('help')} shows all keys." if state.guiding else ""
    if usual.what.aim == "foe" and (doubts := intent.doubts_about(game, actor, targets)):
        more = f" But {doubts[0]}."
    whose = f"{actor.name}'s turn."
    if state.reacting:
        whose, more = f"Out of turn: {actor.name}.", f"{more} {key('unmark')} drops it."
    return f"{whose} Press {key('resolve')} for {label}{whom}.{more}"
