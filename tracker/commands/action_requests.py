"""Finding a game's action, and making a request for it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from tracker.commands.context import SessionControl
from tracker.commands.scope import Scope
from tracker.engine.game.choices import FUMBLE, Intent
from tracker.engine.game.game import GameAction
from tracker.engine.game.intent import likely_targets
from tracker.engine.stacks import ranges
from tracker.errors import Refused, unknown
from tracker.model.encounter import Combatant, SavedStack
from tracker.model.request import Draft, Pace, Request
from tracker.text import key_of, listed

ACTION = "action"  # The unlisted command that runs any action.
NAMED_ACTION = "named action"  # The unlisted command for a line that begins with an action's name.
ACTION_OF_SEVERAL = "action of several"  # The same, where each of those named does it.
KEEP_THIS_STACK = "keep this stack"


def own(scope: Scope) -> list[GameAction]:
    """The actions of the encounter's own game."""
    return [GameAction(scope.game, action) for action in scope.game.pack.actions.values()]


def borrowed(scope: Scope) -> Iterator[GameAction]:
    """The actions of all other games."""
    packs = scope.environment.packs
    for name in packs.names():
        with suppress(Refused):  # A broken pack lends nothing.
            game = packs.game(name)
            if game.pack.base != scope.game.pack.base:
                yield from (GameAction(game, action) for action in game.pack.actions.values())


def find(scope: Scope, name: str) -> GameAction | None:
    """An action of the encounter's own game, or any other as `pack.action`."""
    pack, dot, short = name.rpartition(".")
    game = scope.games.named(pack)
    for action in game.pack.actions.values():
        if key_of(action.name) == key_of(short):
            return GameAction(game, action)
    if dot:
        raise Refused(unknown(f"action of {pack}", short, game.pack.actions))
    return None


def of_other_games(scope: Scope, name: str) -> list[GameAction]:
    return [each for each in borrowed(scope) if key_of(each.action.name) == key_of(name)]


def fumble(scope: Scope) -> GameAction:
    """The game's own chart, or else another's. A house pack speaks for the game that it extends."""
    if chart := find(scope, FUMBLE):
        return chart
    charts = of_other_games(scope, FUMBLE)
    if len({each.game.pack.base for each in charts}) > 1:
        raise Refused(f"{FUMBLE} could be {listed([each.name for each in charts], 'or')}")
    return charts[-1] if charts else needed(scope, FUMBLE)


def needed(scope: Scope, name: str) -> GameAction:
    """As `find`, but a name that is no action is refused."""
    if found := find(scope, name):
        return found
    raise Refused(unknown("action", name, scope.game.pack.actions))


def without_old_range(stack: SavedStack, targets: Sequence[Combatant]) -> SavedStack:
    """The range of a stack says nothing of another target."""
    if stack.targets == tuple(who.id for who in targets):
        return stack
    values = {key: text for key, text in stack.values.items() if key not in ranges.KEYS}
    return evolve(stack, values=values)


def targets_to_repeat(scope: Scope, actor: Combatant) -> list[Combatant]:
    aimed_at_nobody = actor.last_stack is not None and not actor.last_stack.targets
    return [] if aimed_at_nobody else likely_targets(scope.game, scope.encounter, actor)


def last_stack(actor: Combatant) -> SavedStack:
    if actor.last_stack is None:
        raise Refused(f"{actor.name} has no action to repeat yet")
    return actor.last_stack


def request_for(
    chosen: GameAction, actor: Combatant, targets: Sequence[Combatant], draft: Draft | None = None
) -> Request:
    arguments = {"action": chosen.name, "actor": actor.id, "targets": [who.id for who in targets]}
    return Request(ACTION, arguments, draft or Draft())


def by_a_horde(request: Request, members: Sequence[Combatant]) -> Request:
    """The same action, done by all of these."""
    return request.with_arguments(actor=members[0].id, horde=[who.id for who in members])


def request_of(scope: Scope, intent: Intent) -> Request:
    draft = Draft(values=dict(intent.what.values))
    return request_for(needed(scope, intent.what.action), intent.doer, intent.targets, draft)


def request_from_stack(
    session: SessionControl,
    scope: Scope,
    stack: SavedStack,
    actor: Combatant,
    targets: Sequence[Combatant],
) -> Request:
    """A request for a kept stack. If that would be refused, it is tried less each value in turn."""
    chosen = needed(scope, stack.action)
    draft = Draft(values=stack.values, overrides=stack.overrides, own_lines=stack.own_lines)
    request = request_for(chosen, actor, [] if chosen.action.targets == "none" else targets, draft)
    # One value may have gone stale, such as a weapon that has changed hands since.
    drafts = [draft, *(draft.without_value(key) for key in draft.values)]
    for each in (evolve(request, draft=candidate) for candidate in drafts):
        if not session.rehearse(each, Pace.STEP_BY_STEP, scope).refusal:
            return each
    return request
