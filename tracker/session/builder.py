"""Building a request step by step. The screen decides which key does which of these things."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy

from attrs import evolve

from tracker.commands import action_requests
from tracker.commands.context import CommandContext
from tracker.engine.game import aiming, intent
from tracker.engine.play.perform import saved_stack
from tracker.engine.run import parts
from tracker.engine.run.stops import (
    NOBODY,
    STACK_IS_OPEN,
    TARGET,
    Blocked,
    BuilderLine,
    Option,
    Stop,
)
from tracker.engine.stacks import own_lines
from tracker.engine.stacks.own_lines import own_line_key, read_lines
from tracker.errors import Refused
from tracker.model import names
from tracker.model.request import Draft, Pace, Request
from tracker.session import called_totals
from tracker.session.called_totals import Reading
from tracker.storage.codec import to_plain
from tracker.text import percent, read_choice, read_name

Run = Callable[[Request, Pace], CommandContext]


def option_named(options: Sequence[Option], text: str) -> str:
    """The value of the option that `text` begins, or begins a word of."""
    if not text.strip():
        raise Refused("type its name, or a part of that")
    by_label = {option.label: option.value for option in options}
    within = [label for label in by_label if f" {text}".casefold() in f" {label}".casefold()]
    return by_label[within[0] if len(within) == 1 else read_choice("option", text, by_label)]


class Builder:
    """A request that is not finished, with its latest run and the steps that led to it.

    It lasts until the request is submitted or dropped. Methods whose names begin with `with` or
    `without` only return a changed request, so that the screen can try one out. `take` adopts it.
    """

    def __init__(
        self, run: Run, request: Request, context: CommandContext, earlier: Sequence[Request] = ()
    ) -> None:
        if context.refusal and not (
            isinstance(context.refusal, Blocked) and context.pace is Pace.STEP_BY_STEP
        ):
            raise context.refusal
        self._run = run
        self._earlier = list(earlier)
        self._adopt(request, context)

    def _adopt(self, request: Request, context: CommandContext) -> None:
        self.request, self.context = request.with_draft(context.answered()), context
        self._needs_no_dice: bool | None = None  # None until someone asks.

    @property
    def draft(self) -> Draft:
        return self.request.draft

    @property
    def steps_taken(self) -> list[Request]:
        """Those that it can go back to, and then the present one."""
        return [*self._earlier, self.request]

    @property
    def stop(self) -> Stop | None:
        """The roll or question at hand. There is none while the stack is open, or at the end."""
        return None if self.context.pending == STACK_IS_OPEN else self.context.pending

    # Moving on and back

    def fork(self) -> "Builder":
        """One to try steps on, which leaves this one as it is."""
        twin = copy(self)
        twin._earlier = []
        return twin

    def attempt(self, request: Request, pace: Pace = Pace.STEP_BY_STEP) -> CommandContext:
        context = self._run(request, pace)
        if context.refusal and not isinstance(context.refusal, Blocked):
            raise context.refusal
        return context

    def take(
        self, request: Request, pace: Pace = Pace.STEP_BY_STEP, same_step: bool = False
    ) -> None:
        """Adopt a changed request, or refuse it and keep the old one.

        With `same_step`, going back passes over the state that this one replaces.
        """
        context = self.attempt(request, pace)
        if context.refusal:  # It is blocked, so the stack is open again.
            accepted = request.draft.accepted - {STACK_IS_OPEN.key}
            request = request.with_draft(evolve(request.draft, accepted=accepted))
            context = self.attempt(request)
        if not (same_step and self._earlier):
            self._earlier.append(self.request)
        self._adopt(request, context)

    def go_on(self, pace: Pace) -> None:
        """From the stack to the dice."""
        if self.context.refusal:
            raise self.context.refusal
        self.take(self._past_the_stack(), pace)

    def _past_the_stack(self) -> Request:
        return self.request.with_draft(self.draft.accepting(STACK_IS_OPEN.key))

    def needs_no_dice(self) -> bool:
        """Whether going on from the stack would finish it."""
        if self.context.pending != STACK_IS_OPEN:
            return False
        if self._needs_no_dice is None:
            self._needs_no_dice = self._run(self._past_the_stack(), Pace.STEP_BY_STEP).finished
        return self._needs_no_dice

    def go_back(self) -> bool:
        """False at the first step."""
        if not self._earlier:
            return False
        request = self._earlier.pop()
        self._adopt(request, self.attempt(request))
        return True

    # Answering

    def reading_of(self, stop: Stop) -> Reading:
        return called_totals.reading_of(self.context, stop)

    def with_answer(self, stop: Stop, text: str, reading: Reading | None = None) -> Request:
        """Empty text lets the tracker roll, takes the default, or keeps the stand-in."""
        draft = self.draft.accepting(stop.key)
        if stop.kind == "roll":
            if text:
                draft = draft.with_roll(stop.key, (reading or self.reading_of(stop)).read(text))
        elif not text and stop.default is None and stop.kind != "total":
            raise Refused(f"this needs an answer: {stop.wants}")
        elif stop.kind != "stand-in":
            draft = draft.with_value(stop.key, text or stop.default or "")
        elif text and not (stop.options and text == stop.default):
            draft = draft.with_override(stop.key, text)
        return self.request.with_draft(draft)

    def with_answers_ahead(self, request: Request, answers: Mapping[str, str]) -> Request:
        """With these for the steps that follow, by key, up to the first step that has none."""
        trial = self.fork()
        while answers:
            trial.take(request, self.context.pace)
            if trial.stop is None or trial.stop.key not in answers:
                break
            request = trial.with_answer(trial.stop, answers[trial.stop.key])
            answers = {key: text for key, text in answers.items() if key != trial.stop.key}
        return request

    def with_interruption(self, other: CommandContext) -> Request:
        """With this finished action coming in at the present step."""
        return self.request.with_draft(parts.with_interruption(self.context, self.draft, other))

    def without_asking_the_party(self, request: Request) -> Request:
        return request.with_asking(request.draft.asking._replace(party_rolls=False))

    # Changing a line

    def with_setting(self, line: BuilderLine, value: str) -> Request:
        if line.key == TARGET:
            targets = [] if value == NOBODY else names.find_many(self.context.start, value)
            return self._unaimed().with_arguments(targets=[who.id for who in targets])
        draft = self.draft.with_value(line.key, value)
        if line.setting and line.setting.of_the_scene:
            draft = evolve(draft, pins=draft.pins | {line.key: True})
        return self.request.with_draft(draft)

    def _unaimed(self) -> Request:
        """Targets that the GM names take the place of those whom an area has caught."""
        draft = self.draft.without_value(aiming.AIM).without_value(aiming.SPARE)
        return self.request.with_draft(draft) if self.context.aiming else self.request

    def with_a_fitting_target(self, request: Request, pointed_at: Collection[int]) -> Request:
        """A change may turn an attack into help, as the name of a spell can, or the other way.

        Where only the GM can say who is meant, as for a zone, one who was merely likely is dropped.
        """
        context, action = self.context, self.context.action
        if action is None or context.actor is None or request.arguments != self.request.arguments:
            return request
        choices = context.games.named(context.action_pack.name).choices
        was, now = (
            choices.aim_of(context.actor, action, x.draft.values) for x in (self.request, request)
        )
        if was == now or "targets" not in request.arguments:
            return request
        is_a_guess = self.request.arguments == self.steps_taken[0].arguments and not any(
            who.id in pointed_at for who in context.targets
        )
        if now == "pointed at" and is_a_guess:
            return request.with_arguments(targets=[])
        fitting = intent.instead_of(
            context.game, context.start, context.actor, context.targets, now
        )
        if fitting is None:
            return request
        return request.with_arguments(targets=[who.id for who in fitting])

    def with_typed_setting(self, line: BuilderLine, text: str) -> Request:
        """An option by a part of its name, any combatants for the target, or else the value."""
        if line.setting and line.setting.kind == "choice":
            labels = (option.label for option in line.setting.options)
            if line.key != TARGET or text in labels:
                text = option_named(line.setting.options, text)
        return self.with_setting(line, text)

    def with_own_lines(self, text: str, stack: str) -> Request:
        stacks = self.context.action.stacks if self.context.action else {}
        own_lines = (*self.draft.own_lines, *read_lines(text, stacks, stack))
        return self.request.with_draft(evolve(self.draft, own_lines=own_lines))

    def effect_of_own_lines(self, trial: CommandContext) -> str:
        """Such as `harder: 42% → 17%`, for the lines that a trial adds to the present draft."""
        added = trial.draft.own_lines[len(self.draft.own_lines) :]
        if not added or trial.action is None:
            return ""
        effect = own_lines.effect_of(trial.action, added)
        before, after = self.context.chance.value, trial.chance.value
        if before is None or after is None or added[0].stack == "damage":
            return effect
        if before == after:
            return f"the chance stays {percent(after)}"
        return f"{effect or 'chance'}: {percent(before)} → {percent(after)}"

    def with_override(self, line: BuilderLine, text: str) -> Request:
        """A roll is read as when it was asked for."""
        if line.kind == "roll":
            result = self.reading_of(self.context.rolls_asked[line.key]).read(text)
            return self.request.with_draft(self.draft.with_roll(line.key, result))
        return self.request.with_draft(self.draft.with_override(line.key, text))

    def without_answer(self, line: BuilderLine) -> Request:
        return self.request.with_draft(self.draft.without_value(line.key))

    def with_pin_toggled(self, line: BuilderLine) -> Request:
        if line.pinned is None:
            raise Refused("only a group's line, or one of your own, can be pinned to the scene")
        pins = self.draft.pins | {line.key: not line.pinned}
        return self.request.with_draft(evolve(self.draft, pins=pins))

    def with_line_reset(self, line: BuilderLine) -> Request:
        """As it was before the GM touched it. One of the GM's own lines goes altogether."""
        if line.key == TARGET:
            return self._unaimed().with_arguments(targets=[])
        draft = self.draft.without_value(line.key).with_override(line.key, "")
        draft = evolve(draft, pins={key: on for key, on in draft.pins.items() if key != line.key})
        draft = _without_own_line(draft, line.key)
        if draft == self.draft:
            raise Refused("this line is as it was")
        return self.request.with_draft(draft)

    def request_to_keep(self, name: str) -> Request:
        """Another request, which keeps the stack under a name."""
        stack = to_plain(saved_stack(self.context))
        return Request(action_requests.KEEP_THIS_STACK, {"name": read_name(name), "stack": stack})


def _without_own_line(draft: Draft, key: str) -> Draft:
    """The later lines move up, and their pins and overrides with them."""
    kept = {own_line_key(n): x for n, x in enumerate(draft.own_lines, 1) if own_line_key(n) != key}
    moved = {old: own_line_key(n) for n, old in enumerate(kept, 1)}
    return evolve(
        draft,
        own_lines=tuple(kept.values()),
        pins={moved.get(old, old): pinned for old, pinned in draft.pins.items()},
        overrides={moved.get(old, old): text for old, text in draft.overrides.items()},
    )
