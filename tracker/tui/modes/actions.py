"""Opening the builder: for whom, at whom, and with which action."""

from functools import partial

from tracker.commands import actions
from tracker.commands.parameters.base import Selection
from tracker.engine.game import GameAction
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.model.request import Draft, Request
from tracker.tui.modes import deeds
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, picker
from tracker.tui.modes.submitting import submit
from tracker.tui.state import Other, ScreenState


def targets_for(state: ScreenState, chosen: GameAction) -> list[Combatant]:
    if chosen.action.targets == "none":
        return []
    if chosen.action.targets == "themselves":
        return state.marked or state.session.game.those_who_would(
            state.session.encounter, chosen.action.name, state.someone()
        )
    if chosen.action.helps:
        return state.chosen(Selection.MARKED)
    return (
        state.chosen(Selection.POINTED_AT) or actions.likely_targets(state.scope, state.actor())[:1]
    )


def in_view(state: ScreenState) -> tuple[Combatant | None, Other | None]:
    """Whose sheets are shown: the actor's, and that of its target or of the selected."""
    under_way = state.mode.resolution()
    if under_way and under_way.actor:
        present = under_way.start.by_id
        targets = [present[who.id] for who in under_way.targets if who.id != under_way.actor.id]
        return present[under_way.actor.id], Other(targets[0], "target") if targets else None
    if (selected := state.selected) is None:
        return None, None
    actor = state.actor()
    if selected.id != actor.id:
        return actor, Other(selected, "selected")
    likely = [who for who in state.chosen(Selection.POINTED_AT) if who.id != actor.id]
    likely = likely or actions.likely_targets(state.scope, actor)
    return actor, Other(likely[0], "target") if likely else None


def _begin(state: ScreenState, chosen: GameAction, draft: Draft | None = None) -> None:
    targets = targets_for(state, chosen)
    actor = targets[0] if chosen.action.targets == "themselves" and targets else state.actor()
    submit(state, actions.request_for(chosen, actor, targets, draft))


def begin_with_gear(state: ScreenState, number: int) -> None:
    """With the weapon or the deed that has this number on the actor's sheet."""
    actor = state.actor()
    if deeds.of_the_actor(state):
        if number:
            deeds.begin_by_key(state, str(number))
        else:
            state.mode = deeds.DeedList(
                state, partial(_cast_any, state) if actor.in_party else None
            )
        return
    if not number and state.session.game.has_stat_blocks:
        _cast_any(state)
        return
    held = actions.gear_in_hand(state.session.game, actor)
    if not 0 < number <= len(held):
        raise Refused(f"{actor.name}'s sheet has nothing under {number}")
    if (chosen := actions.action_for_gear(state.scope, actor, held[number - 1])) is None:
        raise Refused(f"this game has no action for the {held[number - 1]['name']}")
    _begin(state, chosen, actions.draft_with_gear(chosen, held[number - 1]))


def _cast_any(state: ScreenState) -> None:
    _begin(state, actions.needed(state.scope, "cast"))
    # The builder's cursor is on the line that it waits for, whose search `/` opens.
    if (under_way := state.mode.resolution()) and under_way.refusal:
        state.mode.key("/")


@on_key("repeat")
def repeat(state: ScreenState) -> None:
    scope, actor = state.scope, state.actor()
    targets = state.chosen(Selection.POINTED_AT) or actions.targets_to_repeat(scope, actor)
    stack = actions.without_old_range(actions.last_stack(actor), targets)
    submit(state, actions.request_from_stack(state.session, scope, stack, actor, targets))


@on_key("react")
def react(state: ScreenState) -> None:
    selected = state.someone()
    if state.session.encounter.acting is None:
        raise Refused("nobody is acting yet, so whoever is selected may act")
    state.reacting_id = None if state.reacting_id == selected.id else selected.id


@on_key("resolve")
def begin_usual_action(state: ScreenState) -> None:
    if deed := deeds.usual(state):
        deeds.begin(state, deed)
        return
    if (chosen := actions.usual(state.scope, state.actor(), len(state.marked))) is None:
        raise Refused(f"this game has no actions: {state.keymap.key('actions')} borrows one")
    _begin(state, chosen)


@on_key("actions")
def pick_action(state: ScreenState) -> None:
    scope, actor = state.scope, state.actor()
    choices = [Choice(each.action.label, each.action.summary, each) for each in actions.own(scope)]
    for name, stack in scope.encounter.saved_stacks.items():
        gist = " ".join([stack.action, *(f"{key}={text}" for key, text in stack.values.items())])
        choices.append(Choice(name, f"kept stack: {gist}"))
    choices += [Choice(each.name, each.action.summary, each) for each in actions.borrowed(scope)]

    def begin(choice: Choice) -> None:
        if choice.value:
            _begin(state, choice.value)
        else:
            targets = [who.id for who in state.chosen(Selection.POINTED_AT)]
            submit(
                state,
                Request("use", {"stack": choice.label, "actor": actor.id, "targets": targets}),
            )

    state.mode = picker(state, f"{actor.name}'s action", choices, begin)
