"""Commands that run a game's action, afresh or from a stack that was kept."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tracker.commands import action_keys, action_requests
from tracker.commands.context import CommandContext, SessionControl
from tracker.commands.declaration import Runs, Section, command, screen_command
from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Choice, Name, Pairs
from tracker.commands.parameters.who import One, OneOrHorde, Several
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.engine.game.choices import FUMBLE
from tracker.engine.game.intent import likely_targets
from tracker.engine.play.horde import act_together
from tracker.engine.play.perform import perform
from tracker.errors import Refused
from tracker.model.encounter import Combatant, SavedStack
from tracker.model.request import Request
from tracker.storage.codec import from_plain

_ACTOR = One("actor", optional=True, selection=Selection.ACTOR)
_TARGETS = Several("targets", label="AT…", optional=True, selection=Selection.POINTED_AT)
_KEYS = Pairs("keys", lambda scope: {}, label="KEY=VALUE…", optional=True)

screen_command("resolve", Section.ACTIONS, "open the builder for whoever is acting")
screen_command("actions", Section.ACTIONS, "choose another action, a borrowed one, or a kept stack")

screen_command("react", Section.ACTIONS, "the selected does the next action, out of turn")


screen_command("horde", Section.ACTIONS, "the actor and its like attack together, or the marked")


@command(
    action_requests.ACTION,
    Section.UNLISTED,
    "run an action",
    Parameter("action"),
    _ACTOR,
    _TARGETS,
    Several("horde", key="horde"),
)
def run_action(
    context: CommandContext,
    action: str,
    actor: Combatant,
    targets: Sequence[Combatant] = (),
    horde: Sequence[Combatant] = (),
) -> None:
    chosen = action_requests.needed(context.scope, action)
    context.kind = chosen.name
    if horde:
        act_together(context, chosen, horde, targets)
    else:
        perform(context, chosen, actor, targets)


def _or_acting(scope: Scope, actor: Combatant | None) -> Combatant:
    if actor := actor or scope.encounter.acting:
        return actor
    raise Refused("say who does it: nobody is acting")


@command(
    action_requests.NAMED_ACTION,
    Section.UNLISTED,
    "a line that begins with an action's name",
    Parameter("action", listed=False),
    OneOrHorde("actor", optional=True, selection=Selection.ACTOR),
    _TARGETS,
    _KEYS,
    runs=Runs.AS_ANOTHER,
)
def named_action(
    session: SessionControl,
    scope: Scope,
    action: str,
    actor: Combatant | list[Combatant] | None = None,
    targets: Sequence[Combatant] = (),
    keys: Sequence[tuple[str, str]] = (),
) -> Request:
    chosen = action_requests.needed(scope, action)
    if isinstance(actor, list):
        request = action_requests.request_for(chosen, actor[0], targets)
        request = action_requests.by_a_horde(request, actor)
    else:
        request = action_requests.request_for(chosen, _or_acting(scope, actor), targets)
    return action_keys.with_pairs(request, chosen, keys, scope)


@command(
    action_requests.ACTION_OF_SEVERAL,
    Section.UNLISTED,
    "a line that begins with the name of an action that several may do at once",
    Parameter("action", listed=False),
    Several("who", optional=True),
    _KEYS,
    runs=Runs.AS_ANOTHER,
)
def action_of_several(
    session: SessionControl,
    scope: Scope,
    action: str,
    who: Sequence[Combatant] = (),
    keys: Sequence[tuple[str, str]] = (),
) -> Request:
    who = who or [_or_acting(scope, None)]
    return named_action(session, scope, action, who[0], who, keys)


def _from_stack(
    session: SessionControl,
    scope: Scope,
    stack: SavedStack,
    actor: Combatant,
    targets: Sequence[Combatant],
    keys: Sequence[tuple[str, str]],
) -> Request:
    targets = targets or action_requests.targets_to_repeat(scope, actor)
    request = action_requests.request_from_stack(session, scope, stack, actor, targets)
    return action_keys.with_pairs(request, action_requests.needed(scope, stack.action), keys, scope)


@command(
    "repeat",
    Section.ACTIONS,
    "the same action again, with its last stack",
    _ACTOR,
    _TARGETS,
    _KEYS,
    runs=Runs.AS_ANOTHER,
)
def repeat(
    session: SessionControl,
    scope: Scope,
    actor: Combatant | None = None,
    targets: Sequence[Combatant] = (),
    keys: Sequence[tuple[str, str]] = (),
) -> Request:
    actor = _or_acting(scope, actor)
    return _from_stack(session, scope, action_requests.last_stack(actor), actor, targets, keys)


@command(
    FUMBLE,
    Section.ACTIONS,
    "roll on the fumble chart, in any game",
    _ACTOR,
    _TARGETS,
    _KEYS,
    runs=Runs.AS_ANOTHER,
)
def fumble(
    session: SessionControl,
    scope: Scope,
    actor: Combatant | None = None,
    targets: Sequence[Combatant] = (),
    keys: Sequence[tuple[str, str]] = (),
) -> Request:
    actor, chart = _or_acting(scope, actor), action_requests.fumble(scope)
    if chart.action.targets != "none":
        targets = targets or likely_targets(scope.game, scope.encounter, actor)
    return named_action(session, scope, chart.name, actor, targets, keys)


screen_command(
    "overrule", Section.ACTIONS, "reopen the last result, to change a roll or an outcome"
)


class _StackInTheBuilder(Parameter):
    def resolve(self, argument: Any, scope: Scope) -> SavedStack:
        return from_plain(SavedStack, argument)


@command(
    action_requests.KEEP_THIS_STACK,
    Section.UNLISTED,
    "keep the stack that is being built",
    Name("name"),
    _StackInTheBuilder("stack"),
    bookkeeping=True,
)
def keep_this_stack(context: CommandContext, name: str, stack: SavedStack) -> None:
    context.kind = "stack"
    context.update(saved_stacks=context.encounter.saved_stacks | {name: evolve(stack, targets=())})
    context.say_to_gm("The stack is kept as {name}.", name=name)


@command(
    "stack",
    Section.ACTIONS,
    "keep the last stack under a name",
    Name("name", hint="a name for the last stack"),
    One("whose", key="of", selection=Selection.ACTOR),
    bookkeeping=True,
)
def keep_last_stack(context: CommandContext, name: str, whose: Combatant | None = None) -> None:
    if (whose := whose or context.encounter.acting) is None:
        raise Refused("say whose last stack to keep, as in: stack volley of=Mara")
    keep_this_stack(context, name, action_requests.last_stack(whose))


@command(
    "use",
    Section.ACTIONS,
    "an action with a kept stack",
    Choice(
        "stack",
        lambda scope: list(scope.encounter.saved_stacks),
        label="NAME",
        hint="the name of a kept stack",
        one_word=True,
        if_none="no stack has been kept yet: `stack NAME` keeps the last one",
    ),
    _ACTOR,
    _TARGETS,
    _KEYS,
    runs=Runs.AS_ANOTHER,
)
def use(
    session: SessionControl,
    scope: Scope,
    stack: str,
    actor: Combatant | None = None,
    targets: Sequence[Combatant] = (),
    keys: Sequence[tuple[str, str]] = (),
) -> Request:
    kept = scope.encounter.saved_stacks[stack]
    return _from_stack(session, scope, kept, _or_acting(scope, actor), targets, keys)
