"""Correcting a past entry on the screen: reopening it, and seeing what will differ."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.commands import action_requests, parser
from tracker.commands.declaration import Section, Takes
from tracker.commands.registry import command_named
from tracker.errors import Refused
from tracker.model.log import Entry, latest_first
from tracker.model.request import Amendment, Pace, Request
from tracker.session.builder import Builder
from tracker.session.corrections import Correction, Plan, Question
from tracker.tui.mode import Editor, FooterKeys
from tracker.tui.modes.action.builder import BuilderMode
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.modes.reader import Reader, page_rows
from tracker.tui.state import ScreenState
from tracker.views.fight import PageLine


def erase(state: ScreenState, entry: Entry) -> None:
    work_out(state, state.session.correction(Amendment(entry.id, None), Pace.STEP_BY_STEP))


def reopen(state: ScreenState, entry: Entry) -> None:
    """An action opens in the builder with its dice, and any other command as a line to edit."""
    command = command_named(entry.request.command) if entry.request else None
    has_a_blast = command is not None and command.takes is Takes.FUSE_KEYS and bool(entry.rolls)
    if entry.request and (entry.request.command == action_requests.ACTION or has_a_blast):
        _reopen_in_builder(state, entry, entry.request)
    else:
        _reopen_as_line(state, entry)


@on_key("overrule")
def reopen_last_result(state: ScreenState) -> None:
    for entry in latest_first(state.session.log):
        if entry.happened and (
            entry.actor is not None or _was_ruled_on(entry) or _ends_in_a_roll(entry)
        ):
            if entry.request is None:
                _reopen_as_line(state, entry)
            else:
                _reopen_in_builder(state, entry, entry.request)
            return
    raise Refused(f"no roll has been made yet: {state.keymap.key('log')} reopens any entry")


def _was_ruled_on(entry: Entry) -> bool:
    return any(step.outcome or step.change or step.rulings for step in entry.steps)


def _ends_in_a_roll(entry: Entry) -> bool:
    """Initiative and the hit points of newcomers are not results that anyone waits for."""
    return bool(entry.rolls) and entry.kind in ("damage", "heal", "temp", "roll")


def _reopen_in_builder(state: ScreenState, entry: Entry, request: Request) -> None:
    session = state.session
    run = session.correction(Amendment(entry.id, request), Pace.STEP_BY_STEP).run_replacement
    # One run at its first pace lets every step pass that it took then.
    first = run(request, Pace.UNATTENDED if request.unattended else Pace.ROLL_THE_REST)
    asking = state.asking(building=False)._replace(warnings=False)
    open_builder(state, entry.id, request.with_draft(first.answered()).with_asking(asking))


def open_builder(
    state: ScreenState, entry_id: int, request: Request, earlier: Sequence[Request] = ()
) -> BuilderMode:
    session = state.session
    run = session.correction(Amendment(entry_id, request), Pace.STEP_BY_STEP).run_replacement

    def finish(corrected: Request, pace: Pace) -> None:
        work_out(state, session.correction(Amendment(entry_id, corrected), pace), seen=True)

    builder = Builder(run, request, run(request, Pace.STEP_BY_STEP), earlier)
    mode = state.mode = BuilderMode(state, builder, finish, amends=entry_id)
    return mode


def _reopen_as_line(state: ScreenState, entry: Entry) -> None:
    session, line = state.session, ""
    then = session.scope_before(entry.id)
    if entry.request and command_named(entry.request.command).section is not Section.UNLISTED:
        with suppress(Refused):
            line = parser.spell(entry.request, then)

    def accept(text: str) -> None:
        if not text:
            raise Refused("type the line as it should have been; x in the log erases the entry")
        amendment = Amendment(entry.id, session.read_replacement(text, then))
        work_out(state, session.correction(amendment, Pace.ROLL_THE_REST))

    hint = "the line as it should have been"
    if not line:
        hint = "this has no line: type a whole one, with rolls="
    label, is_note = f"entry {entry.id}", entry.kind == "note"
    state.mode = Prompt(state, label, accept, hint, Editor(line), state.mode, takes_lines=is_note)


def work_out(state: ScreenState, correction: Correction, seen: bool = False) -> None:
    """Ask for what it lacks, then show it. The last entry, once `seen`, is just corrected."""
    try:
        plan = correction.plan()
    except Question as question:
        _ask(state, correction, question)
        return
    if plan.changes_nothing:
        state.say("That is as it was: nothing has changed.")
    elif seen and not correction.has_later_entries:
        state.session.commit_correction(correction, plan)
    else:
        state.mode = Review(state, correction, plan)


def _ask(state: ScreenState, correction: Correction, question: Question) -> None:
    def finish(request: Request, _: Pace) -> None:
        correction.answer(question.entry, request)
        work_out(state, correction)

    context = question.run(question.request, Pace.STEP_BY_STEP)
    builder = Builder(question.run, question.request, context)
    state.mode = BuilderMode(state, builder, finish, kept=False)
    state.say(f"Entry {question.entry.id} now needs this. It was: {question.entry.story}", "warn")


class Review(Reader):
    """What will differ, before anything does."""

    def __init__(self, state: ScreenState, correction: Correction, plan: Plan) -> None:
        entry_id = correction.amendment.entry_id
        super().__init__(state, f"Correcting entry {entry_id}", page_rows(_page(plan)))
        self._correction, self._plan = correction, plan

    def key(self, key: str) -> None:
        if key == "enter":
            self.state.session.commit_correction(self._correction, self._plan)
        elif key in ("escape", "q"):
            self.state.say("Dropped: nothing has changed.")
        super().key(key)

    def footer(self) -> FooterKeys:
        return [("j k", "scroll"), ("Enter", "correct it"), ("Esc", "leave as it was")]


def _page(plan: Plan) -> list[PageLine]:
    lines = [PageLine("What will differ now", "heading")]
    lines += [PageLine(f" {text}") for text in plan.consequences or ["Nothing but the log."]]
    for place, (was, now) in enumerate(plan.versions):
        if place == 0 or was.story != now.story:
            lines += [PageLine(), PageLine(f"Entry {was.id}", "heading")]
            lines.append(PageLine(f" was  {was.story}"))
            lines.append(PageLine(" is erased" if now.erased else f" now  {now.story}"))
    return lines
