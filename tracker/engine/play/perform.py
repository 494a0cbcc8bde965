"""Running one of a game's actions, and what the encounter remembers of it afterwards."""

from collections.abc import Sequence

from attrs import evolve

from tracker.engine.effects import counters, endings
from tracker.engine.game import aiming
from tracker.engine.game.aiming import AIM, AREA, SPARE, Aiming
from tracker.engine.game.game import GameAction
from tracker.engine.game.intent import doubts_about
from tracker.engine.play.play import Procedure, play_of
from tracker.engine.procedures import area, roll, table
from tracker.engine.run import parts
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import NOBODY, TARGET, BuilderLine, Option, Setting, options_for
from tracker.engine.run.undertaking import Undertaking
from tracker.engine.stacks import aim_lines, edges, ranges, reactions, scene
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.own_lines import own_line_key
from tracker.errors import Refused, unknown
from tracker.model import names
from tracker.model.encounter import Combatant, SavedStack
from tracker.model.request import Draft, Interruption, Pace
from tracker.model.wording import Purpose
from tracker.text import listed

_GENERAL: dict[str, Procedure] = {"roll": roll.roll, "area": area.area, "table": table.table}


def perform(
    resolution: Resolution,
    chosen: GameAction,
    actor: Combatant,
    targets: Sequence[Combatant],
) -> None:
    """One whole action: aim it, play its procedure, pay for it, and remember it for a repeat."""
    if (aimed := _aiming(resolution, chosen, actor)) and aimed.area:
        is_thrown = aimed.coverage.is_fixed  # Its own rules find whether it catches the thrower.
        targets = [who for who in aimed.caught if not (is_thrown and who.id == actor.id)]
    resolution.undertaking = Undertaking(chosen, actor, tuple(targets), aiming=aimed)
    resolution.actor = actor
    resolution.begin_an_attack()
    resolution.undertaken_in, had = resolution.encounter, resolution.now(actor)
    if parts.is_forestalled(resolution, actor):
        return
    context = play_procedure(resolution, resolution.undertaking)
    context.show_costs()  # For a procedure that has no stack.
    counters.spend_as_shown(resolution, actor, context.costs or ())
    if resolution.pace is Pace.UNATTENDED and resolution.draft.overrides:
        _refuse_idle_overrides(context)
    if not resolution.horde:
        reactions.account_for_the_declared(resolution, resolution.reactions_known)
    _after_the_action(context, had)
    aim_lines.leave_on_the_map(context)
    scene.take_pins(context)
    ranges.remember(context)
    if resolution.draft.asking.warnings:
        for doubt in _doubts(context):
            resolution.hint(f"{doubt}.")  # Tab may have passed the builder's warning unread.
    if chosen.action.stacks and context.is_hostile:
        meant = [who for who in targets if not (context.area and who.allied(actor))]
        stack = evolve(saved_stack(resolution), targets=tuple(who.id for who in meant))
        resolution.change(actor, last_stack=stack)


def _aiming(resolution: Resolution, chosen: GameAction, actor: Combatant) -> Aiming | None:
    values, found = resolution.draft.values, None
    if not resolution.horde:
        found = aiming.of(resolution.game, resolution.encounter, chosen, actor, values)
    given = [key for key in (AIM, SPARE) if values.get(key)]
    if not (given and aiming.has_the_keys(chosen)) or (found and found.area):
        return found
    if resolution.horde:
        why = f"several cannot {AIM} together: let each act by itself"
    elif AIM in given:
        why = f'this has no area: name its targets, or give {AREA}="circle 20"'
    else:
        why = f"{SPARE}= goes with {AIM}=, as in {AIM}=10,-5"
    if resolution.pace is Pace.UNATTENDED:
        raise Refused(why)
    resolution.hint(f"`{given[0]}` did not count: {why}.")  # The builder may have had another.
    return found


def interrupt(resolution: Resolution, interruption: Interruption) -> None:
    """Play another's action, with its own keys and dice, in the middle of this resolution."""
    everyone, (pack, _, name) = resolution.encounter.by_id, interruption.action.rpartition(".")
    game = resolution.games.named(pack)
    if not {interruption.actor, *interruption.targets} <= everyone.keys():
        raise Refused("someone in the action that interrupts it is not in the fight")
    if name not in game.pack.actions:
        raise Refused(unknown(f"action of {pack}", name, game.pack.actions))
    chosen, actor = GameAction(game, game.pack.actions[name]), everyone[interruption.actor]
    shared = Draft(own_lines=interruption.own_lines, asking=resolution.draft.asking)
    part = parts.new(resolution, interruption.prefix, shared)
    part.run(lambda _: perform(part, chosen, actor, [everyone[x] for x in interruption.targets]))
    part.sentences = [
        each._replace(purpose=Purpose.TWIST) if each.purpose is Purpose.STORY else each
        for each in part.sentences
    ]
    for step in part.steps.begun if part.finished else ():
        step.interrupts, step.lines = True, [line._replace(setting=None) for line in step.lines]
    parts.take_in(resolution, part, interruption.prefix, shared)


def _after_the_action(context: ActionContext, had: Combatant) -> None:
    """`had` is the actor as it began, so that nothing ends that the action has given it."""
    resolution, action = context.resolution, context.action
    endings.after_using(resolution, had, action.name, context.is_reaction)
    if context.is_hostile and context.targets and action.procedure != "table":
        endings.upon(resolution, had, "attack")
    is_a_copy = names.split_number(had.name)[1] is not None
    is_one_of_several = resolution.horde or is_a_copy or had.group
    is_its_turn = resolution.encounter.acting and not context.is_out_of_turn
    if is_one_of_several and is_its_turn and action.targets in ("one", "many"):
        resolution.change(had, acted_in=resolution.encounter.round)


def play_procedure(resolution: Resolution, undertaking: Undertaking) -> ActionContext:
    """The action itself, without paying for it or remembering it."""
    (game, action), actor, targets, _, aimed = undertaking
    resolution.action, resolution.action_pack = action, game.pack
    resolution.actor, resolution.targets = actor, targets
    play = play_of(game)
    context = ActionContext(resolution, play_of(resolution.game).harm, game, action, actor, targets)
    if not resolution.is_a_trial:
        _show_targets(context)
    if resolution.has_too_many_targets:
        context.block(f"{action.name} takes one target, not {len(targets)}")
    context.aiming = aimed
    if aimed and not resolution.is_a_trial:
        aim_lines.show(context, aimed)
    context.is_hostile = not play.means_well(context) and action.targets != "themselves"
    resolution.could_harm = "damage" in action.stacks
    for doubt in _doubts(context):
        context.warn(doubt)
    granting = game.pack.conditions_that_grant(action.name)
    if (
        granting
        and not actor.placeholder
        and action.name not in game.pack.granted_to(context.actor)
    ):
        raise Refused(f"{action.name} is only for one who is {listed(granting, 'or')}")
    procedure = play.procedures.get(action.procedure) or _GENERAL[action.procedure]
    if not play.has_edges:
        _warn_of_an_edge_that_does_not_count(context)
    procedure(context)
    return context


def _doubts(context: ActionContext) -> list[str]:
    """About the targets as they stood at the start."""
    resolution = context.resolution
    if not (isinstance(resolution.undertaking, Undertaking) and context.is_hostile):
        return []
    return doubts_about(
        resolution.game, resolution.undertaking.actor, resolution.undertaking.targets
    )


def _warn_of_an_edge_that_does_not_count(context: ActionContext) -> None:
    if context.action.procedure in _GENERAL or edges.has_group(context):
        return
    if (edge := edges.of(context, context.actor, context.target)) and edge.name:
        context.warn(f"this game has no rule for {edge.name} ({edge.source}): add your own line")


def _show_targets(context: ActionContext) -> None:
    resolution, action = context.resolution, context.action
    actor, targets = context.actor, context.targets
    whom = listed([target.name for target in targets])
    label = f"{action.label}, out of turn" if context.is_out_of_turn else action.label
    resolution.title = f"{label}: {actor.name}" + (f" → {whom}" if whom else "")
    if action.targets == "themselves":
        resolution.title = f"{action.label}: {whom or actor.name}"
        return
    if action.targets == "none":
        if targets:
            raise Refused(f"{action.name} takes no target")
        return
    others = [who for who in resolution.encounter.creatures if who.id != actor.id]
    score = resolution.game.score
    is_out = {who.id: not (action.helps or score.fights_on(who)) for who in others}
    likeliest_first = sorted(others, key=lambda x: (is_out[x.id], actor.allied(x) != action.helps))
    offered = zip(options_for(likeliest_first), likeliest_first, strict=True)
    options = (
        *(each._replace(note="out of it") if is_out[who.id] else each for each, who in offered),
        Option(NOBODY, NOBODY),
    )
    setting = Setting("choice", names.ids(targets) or NOBODY, options)
    resolution.show(BuilderLine(TARGET, TARGET, whom or NOBODY, setting=setting))


def _refuse_idle_overrides(context: ActionContext) -> None:
    """On a prompt line, an override that names nothing is a mistake."""
    lines = [line for line in context.resolution.lines if line.key]
    known = [*(line.key for line in lines if not line.is_a_choice), *context.action.outcomes]
    for key, text in context.resolution.draft.overrides.items():
        if key.partition("#")[0] in known or parts.is_of_a_part(key):
            continue
        if any(line.key == key for line in lines):
            raise Refused(f"{key} is chosen, and has no figure to override: write {key}={text}")
        raise Refused(unknown("line to override", key, known))


def saved_stack(resolution: Resolution) -> SavedStack:
    """The stack of an action as it was built, less what the scene now holds."""
    if resolution.action is None:
        raise Refused("there is no stack here to keep")
    draft, pack = resolution.draft, resolution.action_pack
    left_out = resolution.not_to_repeat | {key for key, pinned in draft.pins.items() if pinned}
    lines = resolution.steps.unsorted_lines()
    chosen = {line.key for line in lines if _was_chosen(line)} - left_out
    stack_lines = {line.key for line in lines if line.kind == "line"}
    own_lines = enumerate(draft.own_lines, 1)
    borrowed = pack.name != resolution.game.pack.name
    return SavedStack(
        action=f"{pack.name}.{resolution.action.name}" if borrowed else resolution.action.name,
        values={key: text for key, text in draft.values.items() if key in chosen},
        own_lines=tuple(line for n, line in own_lines if own_line_key(n) not in left_out),
        overrides={key: text for key, text in draft.overrides.items() if key in stack_lines},
    )


def _was_chosen(line: BuilderLine) -> bool:
    """What was said of another's sheet is on it by now, and may not be true of the next target."""
    typed_over_own_sheet = line.source == "typed" and not line.detail
    return line.setting is not None or typed_over_own_sheet
