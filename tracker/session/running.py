"""Running a request against one state of the encounter, and making its log entry."""

from typing import Any, TypeVar

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Command, Runs
from tracker.commands.library_context import LibraryContext
from tracker.commands.registry import command_named
from tracker.commands.scope import Scope
from tracker.engine.run import newcomers, parts, record, verdict
from tracker.engine.run.events import Fell, Harmed
from tracker.engine.run.narration import with_causes_tied
from tracker.engine.run.stops import BuilderLine, Replay
from tracker.errors import Refused
from tracker.model.log import Blow, Entry, summed_up, with_purpose
from tracker.model.request import Draft, Pace, Request
from tracker.model.wording import Purpose
from tracker.storage import changes
from tracker.text import listed

_Context = TypeVar("_Context", bound=CommandContext)


def values_of(command: Command, request: Request, scope: Scope) -> dict[str, Any]:
    """The arguments as the handler takes them. This is where an id becomes a combatant again."""
    parameters = {each.name: each for each in command.parameters}
    return {
        name: parameters[name].resolve(argument, scope)
        for name, argument in request.arguments.items()
    }


def run(request: Request, scope: Scope, pace: Pace, replay: Replay | None = None) -> CommandContext:
    """As far as it goes. Nothing changes outside the context that is returned."""
    name = command_named(request.command).name
    return run_in(LibraryContext(scope, name, request.draft, pace, replay), request)


def run_in(context: _Context, request: Request) -> _Context:
    """As `run`, in a context that was made for this request."""
    command = command_named(request.command)
    handler = command.handler
    if command.runs is not Runs.LOGGED or handler is None:
        raise Refused(f"{command.name} is not a command that makes an entry")
    context.run(lambda _: handler(context, **values_of(command, request, context.scope)))
    if context.finished:
        newcomers.settle(context)
    return context


def entry_of(
    context: CommandContext, request: Request, entry_id: int, time: str, whole: bool = False
) -> Entry:
    """As yet without its odds. A `whole` one has the lines and stacks that made no difference."""
    if not context.finished:
        raise context.refusal or Refused("the action is not finished")
    _add_closing_remarks(context)
    entry = Entry(
        id=entry_id,
        round=context.encounter.round,
        time=time,
        kind=context.kind,
        sentences=tuple(with_causes_tied(context.sentences)),
        actor=context.actor.id if context.actor else None,
        targets=tuple(who.id for who in context.targets),
        actor_name=context.actor.name if context.actor else "",
        target_names=tuple(who.name for who in context.targets),
        using=context.using,
        chance=context.chance.value,
        steps=record.of(context, whole),
        verdict=verdict.so_far(context),
        outcome={key: value for key, value in context.results.items() if value is not None},
        picture=context.picture,
        blows=_blows(context),
        fallen=tuple(event.who for event in context.events if isinstance(event, Fell)),
        changes=changes.between(context.start, context.encounter),
        library=tuple(context.library_writes),
        request=as_logged(request, context),
    )
    if command_named(request.command).bookkeeping:
        return with_purpose(entry, Purpose.UPKEEP, Purpose.STORY, Purpose.TWIST)
    return summed_up(entry, context.could_harm)


def as_logged(request: Request, context: CommandContext) -> Request:
    """With every die and answer. Defaults that nobody was asked about are left to be taken anew."""
    answered, unattended = context.answered(), context.pace is Pace.UNATTENDED
    draft = Draft(
        values=context.taken_as_given | (request.draft.values if unattended else answered.values),
        overrides=answered.overrides,
        own_lines=answered.own_lines,
        pins=answered.pins,
        rolls={key: thrown.with_bonus(0) for key, thrown in answered.rolls.items()},
        assumes_range=answered.assumes_range,
        interruptions=answered.interruptions,
    )
    return Request(request.command, request.arguments, draft, unattended=unattended)


def _blows(context: CommandContext) -> tuple[Blow, ...]:
    """Nobody is the source of their own harm, such as that of burning."""
    harms = ((each.who, each.harm) for each in context.events if isinstance(each, Harmed))
    return tuple(
        Blow(who, harm.amount, None if harm.source == who else harm.source)
        for who, harm in harms
        if harm.amount
    )


def _add_closing_remarks(context: CommandContext) -> None:
    if overridden := [_as_overridden(line) for line in context.lines if line.overridden]:
        context.say_upkeep("Overridden: {lines}.", lines=listed(overridden))
    if context.unused_rolls:
        context.hint(f"Not needed: the rolls {', '.join(context.unused_rolls)}.")
    if idle := _idle_overrides(context):
        context.hint(f"There was nothing to override with {listed(idle)}.")


def _idle_overrides(context: CommandContext) -> list[str]:
    """An action refuses them. Whether `next` or `damage` has a line depends on the fight."""
    if context.action or not context.draft.overrides:
        return []
    known = {line.key.partition("#")[0] for line in context.lines}
    return [
        f"{key}:={text}"
        for key, text in context.draft.overrides.items()
        if key.partition("#")[0] not in known and not parts.is_of_a_part(key)
    ]


def _as_overridden(line: BuilderLine) -> str:
    """A bare `hit` would read as if a miss had been made one."""
    return f"{line.label} (now no)" if line.opposite and line.detail == "no" else line.label
