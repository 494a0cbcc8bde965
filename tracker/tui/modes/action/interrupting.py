"""`!` in the builder: another acts, and then the action that was under way goes on."""

from functools import partial

from tracker.commands import action_requests
from tracker.commands.context import CommandContext
from tracker.commands.scope import Scope
from tracker.engine.game import intent
from tracker.engine.game.bestiary import Article
from tracker.engine.game.choices import SheetAction, with_keys
from tracker.engine.game.reactions import hindrance
from tracker.engine.run import parts
from tracker.errors import Refused
from tracker.model.effects import READIED
from tracker.model.encounter import Combatant
from tracker.model.request import Pace, Request
from tracker.session.builder import Builder
from tracker.session.unfinished import Unfinished
from tracker.tui.modes.action.builder import BuilderMode
from tracker.tui.modes.action.choosing import ActionList
from tracker.tui.modes.base import AN_INTERRUPTION, on_key
from tracker.tui.modes.prompt import Choice, picker
from tracker.tui.state import ScreenState


class _Interrupting(BuilderMode):
    """The builder of the action that comes in. A crash brings back the other, as it stood."""

    def unfinished(self) -> Unfinished | None:
        return self.back.unfinished()

    def drop(self) -> None:
        self.close()
        self.state.say("Dropped: the first action goes on.")


@on_key(AN_INTERRUPTION)
def ask_who(state: ScreenState, interrupted: BuilderMode) -> None:
    """Its targets come first, and then whoever else is against the actor."""
    context = interrupted.builder.context
    if isinstance(interrupted, _Interrupting):
        raise Refused("this is an interruption already: finish it, or Esc drops it")
    if context.pending is None:
        raise Refused("nothing is under way to interrupt: go back a step first")
    scope = state.scope.at(parts.opening_of(context).encounter)
    actor, aimed_at = context.actor, {who.id for who in context.targets}
    able = [who for who in scope.encounter.creatures if not scope.game.score.is_helpless(who)]

    def likelihood(who: Combatant) -> tuple[bool, bool]:
        return who.id not in aimed_at, actor is not None and who.allied(actor)

    choices = [Choice(who.name, _note(scope, who), who) for who in sorted(able, key=likelihood)]
    then = partial(_ask_what, state, interrupted, scope)
    state.mode = picker(state, "who interrupts", choices, then, back=interrupted)


def _note(scope: Scope, who: Combatant) -> str:
    if readied := scope.game.pack.held(who, READIED):
        return f"has readied: {readied.note}"
    return hindrance(scope.game.score, who, "")


def _ask_what(state: ScreenState, interrupted: BuilderMode, scope: Scope, choice: Choice) -> None:
    """What is on its sheet, and then the game's own actions."""
    who, choices = choice.value, scope.game.choices
    own = [x for x in choices.on_sheet(scope.encounter, who) if x.action and x.who == who.id]
    by_name, pack = choices.by_name(who), scope.game.pack
    plain = [
        choices.plain(who, action)._replace(
            article=Article(action.label, action.summary), brief=True
        )
        for action in pack.actions.values()
        if not pack.conditions_that_grant(action.name)
    ]
    begin = partial(_begin, state, interrupted, scope)
    common = choices.common(who)
    offered = [*with_keys([*own, *plain], taken=[each.key for each in common]), *common]
    state.mode = ActionList(state, who, offered, by_name, begin, back=interrupted)


def _begin(state: ScreenState, interrupted: BuilderMode, scope: Scope, what: SheetAction) -> None:
    """It is aimed at whoever it interrupts, if that is a foe."""
    who, first = scope.encounter.by_id[what.who], interrupted.builder.context.actor
    against = scope.encounter.by_id[first.id] if first and not first.allied(who) else who
    aimed = intent.aimed(scope.game, scope.encounter, what, intent.Pointing(who, against))
    request = action_requests.request_of(scope, aimed).with_asking(state.asking(building=True))

    def run(request: Request, pace: Pace) -> CommandContext:
        return state.session.rehearse(request, pace, scope)

    def finish(request: Request, pace: Pace) -> None:
        interrupted.builder.take(interrupted.builder.with_interruption(run(request, pace)))
        interrupted.follow_builder()
        if not interrupted.reopened:
            interrupted.finish_if_done(Pace.STEP_BY_STEP)

    mode = _Interrupting(state, Builder(run, request, run(request, Pace.STEP_BY_STEP)), finish)
    mode.back, state.mode = interrupted, mode
    mode.finish_if_done(Pace.STEP_BY_STEP)
