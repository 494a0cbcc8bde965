"""Finding a game's action, and making a request for it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from attrs import evolve

from tracker.commands.context import Scope, SessionControl
from tracker.engine import ranges
from tracker.engine.game import Game, GameAction
from tracker.engine.sheets import Record
from tracker.engine.steps import Pace
from tracker.errors import Refused, unknown
from tracker.model import space
from tracker.model.encounter import Combatant, SavedStack
from tracker.model.request import Draft, Request
from tracker.text import key_of, listed

ACTION = "action"  # The unlisted command that runs any action.
NAMED_ACTION = "named action"  # The unlisted command for a line that begins with an action's name.
ACTION_OF_SEVERAL = "action of several"  # The same, where each of those named does it.
KEEP_THIS_STACK = "keep this stack"
FUMBLE = "fumble"  # The action that has a key of its own, in every game.


def own(scope: Scope) -> list[GameAction]:
    return [GameAction(scope.game, action) for action in scope.game.pack.actions.values()]


def borrowed(scope: Scope) -> Iterator[GameAction]:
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
    if own := find(scope, FUMBLE):
        return own
    charts = of_other_games(scope, FUMBLE)
    if len({each.game.pack.base for each in charts}) > 1:
        raise Refused(f"{FUMBLE} could be {listed([each.name for each in charts], 'or')}")
    return charts[-1] if charts else needed(scope, FUMBLE)


def needed(scope: Scope, name: str) -> GameAction:
    if found := find(scope, name):
        return found
    raise Refused(unknown("action", name, scope.game.pack.actions))


def usual(scope: Scope, actor: Combatant, targets: int) -> GameAction | None:
    """What cannot wait, such as a grenade at its feet. Then, for several targets, an action that
    takes several; for one, what it last aimed at one, or else what its weapon is for."""
    found = [each for each in own(scope) if each.action.name != FUMBLE]
    pressing = scope.game.pressing_action(scope.encounter, actor)
    if not pressing and targets < 2:
        pressing = scope.game.action_in_reach(actor, _distance_to_the_nearest_foe(scope, actor))
    if urgent := [each for each in found if each.action.name == pressing]:
        return urgent[0]
    for_several = [each for each in found if targets > 1 and each.action.targets == "many"]
    last = actor.last_stack.action if actor.last_stack else ""
    habit = [each for each in found if each.action.name == last and each.action.targets == "one"]
    fitting = for_several or habit or found or own(scope)
    held = gear_in_hand(scope.game, actor)
    suited = scope.game.action_for_gear(actor, held[0]) if held else scope.game.pack.default_action
    return next(iter([each for each in fitting if each.action.name == suited] or fitting), None)


def _distance_to_the_nearest_foe(scope: Scope, actor: Combatant) -> float:
    if (here := actor.position) is None:
        return inf
    distances = (
        space.distance(here, who.position)
        for who in scope.encounter.combatants
        if who.position and not actor.allied(who) and scope.game.fights_on(who)
    )
    return min(distances, default=inf)


def gear_in_hand(game: Game, who: Combatant) -> list[Record]:
    """Its weapons, less those that it has lost."""
    records = game.pack.value(who, game.pack.gear) or []
    return [record for record in records if not who.has_lost(record["name"])]


def action_for_gear(scope: Scope, actor: Combatant, record: Record) -> GameAction | None:
    name = scope.game.action_for_gear(actor, record)
    return next((each for each in own(scope) if each.action.name == name), None)


def draft_with_gear(chosen: GameAction, record: Record) -> Draft:
    """With the action's key for a weapon set, if it has one."""
    fields = chosen.action.keys.values()
    keys = [field.name for field in fields if field.field == chosen.game.pack.gear]
    return Draft(values={keys[0]: record["name"]} if keys else {})


def without_old_range(stack: SavedStack, targets: Sequence[Combatant]) -> SavedStack:
    """The range of a stack says nothing of another target."""
    if stack.targets == tuple(who.id for who in targets):
        return stack
    values = {key: text for key, text in stack.values.items() if key not in ranges.KEYS}
    return evolve(stack, values=values)


def likely_targets(scope: Scope, actor: Combatant) -> list[Combatant]:
    """Whom it went for last, if they still stand, or else the nearest or first foe who does."""
    encounter, game = scope.encounter, scope.game
    last = (
        encounter.by_id.get(who) for who in (actor.last_stack.targets if actor.last_stack else ())
    )
    if standing := [who for who in last if who and game.fights_on(who)]:
        return standing

    def remoteness(foe: Combatant) -> tuple[bool, float]:
        if actor.position and foe.position:
            return foe.hidden, space.distance(actor.position, foe.position)
        return foe.hidden, inf

    foes = [who for who in encounter.combatants if not actor.allied(who) and game.fights_on(who)]
    return [min(foes, key=remoteness)] if foes else []


def targets_to_repeat(scope: Scope, actor: Combatant) -> list[Combatant]:
    aimed_at_nobody = actor.last_stack is not None and not actor.last_stack.targets
    return [] if aimed_at_nobody else likely_targets(scope, actor)


def last_stack(actor: Combatant) -> SavedStack:
    if actor.last_stack is None:
        raise Refused(f"{actor.name} has no action to repeat yet")
    return actor.last_stack


def request_for(
    chosen: GameAction, actor: Combatant, targets: Sequence[Combatant], draft: Draft | None = None
) -> Request:
    arguments = {"action": chosen.name, "actor": actor.id, "targets": [who.id for who in targets]}
    return Request(ACTION, arguments, draft or Draft())


def request_from_stack(
    session: SessionControl,
    scope: Scope,
    stack: SavedStack,
    actor: Combatant,
    targets: Sequence[Combatant],
) -> Request:
    chosen = needed(scope, stack.action)
    draft = Draft(values=stack.values, overrides=stack.overrides, own_lines=stack.own_lines)
    request = request_for(chosen, actor, [] if chosen.action.targets == "none" else targets, draft)
    # One value may have gone stale, such as a weapon that has changed hands since.
    drafts = [draft, *(draft.without_value(key) for key in draft.values)]
    for each in (evolve(request, draft=candidate) for candidate in drafts):
        if not session.rehearse(each, Pace.STEP_BY_STEP, scope).refusal:
            return each
    return request
