"""Running a request against one state of the encounter, and making its log entry."""

from typing import Any

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Command, Runs
from tracker.commands.registry import command_named
from tracker.commands.scope import Scope
from tracker.engine.play.perform import TARGET
from tracker.engine.run import newcomers, public_text, verdict
from tracker.engine.run.events import Harmed
from tracker.engine.run.narration import NOT_IN_AN_ACCOUNT, Purpose
from tracker.engine.run.stops import BuilderLine, Replay
from tracker.errors import Refused
from tracker.model.log import Blow, Entry, LoggedForecast, Ruling, StackLine
from tracker.model.request import Draft, Pace, Request
from tracker.storage import changes
from tracker.text import listed


def values_of(command: Command, request: Request, scope: Scope) -> dict[str, Any]:
    """The arguments as the handler takes them. This is where an id becomes a combatant again."""
    parameters = {each.name: each for each in command.parameters}
    return {
        name: parameters[name].resolve(argument, scope)
        for name, argument in request.arguments.items()
    }


def run(request: Request, scope: Scope, pace: Pace, replay: Replay | None = None) -> CommandContext:
    """As far as it goes. Nothing changes outside the context that is returned."""
    command = command_named(request.command)
    handler = command.handler
    if command.runs is not Runs.LOGGED or handler is None:
        raise Refused(f"{command.name} is not a command that makes an entry")
    context = CommandContext(scope, command.name, request.draft, pace, replay)
    context.run(lambda _: handler(context, **values_of(command, request, scope)))
    if context.finished:
        newcomers.settle(context)
    return context


def entry_of(context: CommandContext, request: Request, entry_id: int, time: str) -> Entry:
    if not context.finished:
        raise context.refusal or Refused("the action is not finished")
    _add_closing_remarks(context)
    narration = context.narration
    text, story = narration.text(), narration.text([Purpose.HINT])
    is_bookkeeping = command_named(request.command).bookkeeping
    account = "" if is_bookkeeping else narration.text(NOT_IN_AN_ACCOUNT)
    stack, totals, rulings = _logged_lines(context)
    return Entry(
        id=entry_id,
        round=context.encounter.round,
        time=time,
        kind=context.kind,
        text=text,
        without_hints=None if story == text else story,
        account=None if account == story else account,
        public=public_text.public_sentences(context, all_is_upkeep=is_bookkeeping),
        only_passes_the_turn=[each.purpose for each in narration.sentences] == [Purpose.NEW_TURN],
        actor=context.actor.id if context.actor else None,
        targets=tuple(who.id for who in context.targets),
        actor_name=context.actor.name if context.actor else "",
        target_names=tuple(who.name for who in context.targets),
        chance=context.chance.value,
        forecasts=_forecasts(context),
        verdict=verdict.so_far(context),
        stack=tuple(stack),
        totals=tuple(totals),
        rolls=tuple(context.rolls),
        rulings=tuple(rulings),
        outcome={key: value for key, value in context.results.items() if value is not None},
        picture=context.picture,
        blows=_blows(context),
        changes=changes.between(context.start, context.encounter),
        library=tuple(context.library_writes),
        request=as_logged(request, context),
    )


def as_logged(request: Request, context: CommandContext) -> Request:
    """With every die and answer. Defaults that nobody was asked about are left to be taken anew."""
    answered, unattended = context.answered(), context.pace is Pace.UNATTENDED
    draft = Draft(
        values=context.taken_as_given | (request.draft.values if unattended else answered.values),
        overrides=answered.overrides,
        own_lines=answered.own_lines,
        pins=answered.pins,
        rolls=answered.rolls,
        assumes_range=answered.assumes_range,
    )
    return Request(request.command, request.arguments, draft, unattended=unattended)


def _forecasts(context: CommandContext) -> tuple[LoggedForecast, ...]:
    prospects = context.forecasts[0].for_each if context.forecasts else []
    return tuple(LoggedForecast(each.who, *each.outlook) for each in prospects if each.outlook)


def _blows(context: CommandContext) -> tuple[Blow, ...]:
    """Nobody is the source of their own harm, such as that of burning."""
    harms = ((each.who, each.harm) for each in context.events if isinstance(each, Harmed))
    return tuple(
        Blow(who, harm.amount, None if harm.source == who else harm.source)
        for who, harm in harms
        if harm.amount
    )


def _add_closing_remarks(context: CommandContext) -> None:
    if overridden := [line.label for line in context.lines if line.overridden]:
        context.say_to_gm("Overridden: {lines}.", lines=listed(overridden))
    if context.unused_rolls:
        context.hint(f"Not needed: the rolls {', '.join(context.unused_rolls)}.")


def _logged_lines(context: CommandContext) -> tuple[list[StackLine], list[Ruling], list[Ruling]]:
    """The lines of the stacks, their totals, and the rulings among the rolls."""
    stack: list[StackLine] = []
    totals: list[Ruling] = []
    rulings: list[Ruling] = []
    rolls_so_far = 0
    for line in (line for line in context.lines if not line.unknown):
        if line.kind == "roll":
            rolls_so_far += 1
        elif line.kind == "total":
            totals.append(_ruling(line, str(line.value), after=len(stack)))
        elif line.value is not None:
            stack.append(
                StackLine(
                    label=line.label,
                    value=line.value.plain,
                    stack=line.stack,
                    detail=line.detail,
                    source="scene" if line.pinned else line.source,
                    stand_in=line.stand_in,
                    overridden=line.overridden,
                )
            )
        elif line.kind in ("ruling", "answer") or _was_set(context, line):
            rulings.append(_ruling(line, line.detail, after=rolls_so_far))
    return stack, totals, rulings


def _was_set(context: CommandContext, line: BuilderLine) -> bool:
    return line.key != TARGET and line.key in context.draft.values


def _ruling(line: BuilderLine, value: str, after: int) -> Ruling:
    return Ruling(
        line.label, value, stand_in=line.stand_in, overridden=line.overridden, after=after
    )
