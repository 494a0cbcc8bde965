"""The session: every request to change an encounter goes through `submit`.

The first frame needs a session but no command, so each method imports what it runs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.model.log import Entry, LibraryWrite, index_of, next_id
from tracker.model.request import Amendment, Pace, Request
from tracker.session import history
from tracker.session.open_encounter import OpenEncounter, Update
from tracker.storage.library import writing
from tracker.storage.saves import savefile

if TYPE_CHECKING:
    from tracker.commands.context import CommandContext
    from tracker.engine.odds.query import Query
    from tracker.model.encounter import Encounter
    from tracker.session.corrections import Correction, PastEntry, Plan
    from tracker.session.recent_odds import RecentOdds
    from tracker.storage.saves.saved_log import SavedLog


class Outcome(NamedTuple):
    """What came of a request. At most one of the last three is set."""

    message: str = ""
    entry: Entry | None = None
    unfinished: tuple[Request, CommandContext] | None = None  # It has stopped for the GM.
    correction: Correction | None = None  # The GM has yet to see what it comes to.


class Session(OpenEncounter):
    """An encounter in play. The command line or the screen makes one, and closes it on leaving.

    It is the only writer: it runs each request, logs it, saves, and then tells its subscribers.
    """

    _rewound: tuple[object, list[PastEntry]] = (None, [])  # With the revision and the entry's id.

    def submit(
        self,
        request: Request,
        pace: Pace = Pace.UNATTENDED,
        spare_rolls: list[str] | None = None,
        rehearsed: CommandContext | None = None,
    ) -> Outcome:
        """`spare_rolls` serve a request that has none of its own. It removes those it uses.

        `rehearsed` is the run that has just finished it. Unless the fight has changed, that counts.
        """
        from tracker.commands.declaration import Runs
        from tracker.commands.registry import command_named

        command = command_named(request.command)
        if command.runs is Runs.LOGGED:
            return self._run_and_log(request, pace, spare_rolls, rehearsed)
        result = self._call(request, self.scope)
        if isinstance(result, Request):
            instead = evolve(result, based_on=request.based_on).with_asking(request.draft.asking)
            return self.submit(instead, pace, spare_rolls)
        if isinstance(result, Amendment):
            return self._begin_correction(result, pace)
        return Outcome(result)

    def get_ready(self) -> None:
        """Do now what would make the first request slower than the others. Nothing is written."""
        from tracker.engine.play.play import play_of

        import_module("tracker.session.running")
        import_module("tracker.session.recent_odds")
        play_of(self.game)
        if self.store:
            self.store.get_ready(self.encounter, self.log)

    def read_line(self, line: str) -> Request:
        from tracker.commands import parser

        self.library.refresh()
        return parser.read_line(line, self.scope)

    def run_line(self, line: str) -> Outcome:
        """With nobody to ask: the tracker rolls whatever was not typed."""
        return self.submit(self.read_line(line))

    def do(self, request: Request) -> str:
        return self.submit(request).message

    def go_on_in(self, path: Path, request: Request) -> str:
        """Do this in another save, and then go on there. Only that save is written, and once."""
        self.refuse_to_leave_unsaved()
        other = Session.open(self.environment, path)
        try:
            said = other.do(request)
            if other.store and other.store.problem:
                raise Refused(f"{path}: not saved: {other.store.problem}")
        except Refused:
            other.close()
            raise
        self._take_over(other)
        return said

    def rehearse(self, request: Request, pace: Pace, scope: Scope | None = None) -> CommandContext:
        """Run a request as far as it goes, and change nothing."""
        from tracker.session import running

        return running.run(request, scope or self.scope, pace)

    def stamped(self, request: Request) -> Request:
        """For a request that will be submitted later, by when the fight may have moved on."""
        return evolve(request, based_on=self.revision)

    def _call(self, request: Request, scope: Scope) -> str | Request | Amendment:
        from tracker.commands.registry import command_named
        from tracker.session import running

        command = command_named(request.command)
        if command.handler is None:
            raise Refused(f"{command.name} works only on the screen")
        scope.library.refresh()
        values = running.values_of(command, request, scope)
        result: str | Request | Amendment = command.handler(self, scope, **values)
        return result

    def _run_and_log(
        self,
        request: Request,
        pace: Pace,
        spare_rolls: list[str] | None,
        rehearsed: CommandContext | None,
    ) -> Outcome:
        from tracker.engine.odds import query
        from tracker.session import running

        lent = [] if request.draft.typed_rolls else spare_rolls
        if lent:
            request = request.with_draft(evolve(request.draft, typed_rolls=tuple(lent)))
        context = rehearsed
        if context is None or not self._would_run_alike(context, pace):
            context = self.rehearse(request, pace)
        if not context.finished and pace is not Pace.UNATTENDED:
            return Outcome(unfinished=(request, context))
        if context.refusal:
            raise context.refusal
        self._refuse_if_outdated(request, context)
        if lent:
            lent[:], context.unused_rolls = context.unused_rolls, []
        if context.at_commit:
            context.at_commit()
        if not context.worth_logging:
            return Outcome(context.text)
        with self._taking_back_if_refused(context.library_writes):
            entry = running.entry_of(context, request, next_id(self.log), self.environment.clock())
            entry, uncounted = self.with_odds(entry, query.before_the_dice(context))
            self._append(entry, Update(self.encounter, context.encounter, entry, context.events))
        self.uncounted |= uncounted
        return Outcome(entry.text, entry)

    def _would_run_alike(self, context: CommandContext, pace: Pace) -> bool:
        is_the_same_fight = context.start is self.encounter and context.game is self.game
        return is_the_same_fight and context.pace is pace

    @contextmanager
    def _taking_back_if_refused(self, writes: Sequence[LibraryWrite]) -> Iterator[None]:
        """The library must hold nothing that no saved entry could undo."""
        try:
            yield
        except Refused as why:
            if not writes:
                raise
            with writing.locked(self.library):
                notices = writing.take_back(self.library, writes)
            raise Refused(". ".join([str(why), *notices]).removesuffix(".")) from None

    def _refuse_if_outdated(self, request: Request, context: CommandContext) -> None:
        """One that was built on an older state stands only if its sums are still the same."""
        from tracker.commands.registry import command_named

        if request.based_on is None or request.based_on == self.revision:
            return
        if then := self.scope_at_revision(request.based_on):
            answered = request.with_draft(context.answered())
            as_seen = self.rehearse(answered, context.pace, then)
            now = self.rehearse(answered, context.pace)
            was = then.encounter
            same_turn = (was.round, was.turn) == (now.start.round, now.start.turn)
            turn_matters = command_named(request.command).depends_on_turn
            if _sums(as_seen) == _sums(now) and (same_turn or not turn_matters):
                return
        raise Refused("the fight has changed since this was begun: look at it again")

    # The odds of each entry

    @cached_property
    def odds(self) -> RecentOdds:
        from tracker.session.recent_odds import RecentOdds

        return RecentOdds()

    def with_odds(self, entry: Entry, query: Query | None) -> tuple[Entry, dict[int, Query]]:
        """Or else as it is, with what is still to be counted for it."""
        if query is None:
            return entry, {}
        odds = self.odds.known(query) if self.defers_odds else self.odds.count(query)
        if odds is None:
            return entry, {entry.id: query}
        return odds.logged_in(entry), {}

    def log_odds(self, count: bool = False) -> None:
        """Give entries the odds that have come since. With `count`, it counts the others too."""
        counted = []
        for entry_id, query in list(self.uncounted.items()):
            if (odds := self.odds.count(query) if count else self.odds.known(query)) is not None:
                del self.uncounted[entry_id]
                if odds.forecasts:
                    entry = self.log[index_of(self.log, entry_id)]
                    counted.append(odds.logged_in(entry))
        if counted:
            self._rewrite(counted)
            self.save(self.saving_thread)

    def refuse_to_leave_unsaved(self) -> None:
        self.log_odds(count=True)
        super().refuse_to_leave_unsaved()

    # Undo

    def undo(self) -> str:
        step = self._reversal(history.undo)
        savefile.check(step.encounter)
        notices: list[str] = []
        if step.entry.library:
            self._save_ahead(step.encounter, [*step.rewritten, step.entry])
            with writing.locked(self.library):
                notices = writing.take_back(self.library, step.entry.library)
        self._commit_reversal(step)
        return " ".join([f"Undone: {step.entry.story or step.entry.text}", *notices])

    def redo(self) -> str:
        step = self._reversal(history.redo)
        savefile.check(step.encounter)
        notices: list[str] = []
        if edits := [edit for written in step.entry.library for edit in written.edits]:
            try:
                with writing.locked(self.library):
                    writes, notices = writing.write(self.library, edits)
                step = step._replace(entry=evolve(step.entry, library=tuple(writes)))
            except Refused as why:
                notices = [f"The library is not changed: {why}."]
            else:
                with self._taking_back_if_refused(writes):
                    self._save_ahead(step.encounter, [*step.rewritten, step.entry])
        self._commit_reversal(step)
        return " ".join([f"Redone: {step.entry.story or step.entry.text}", *notices])

    def _reversal(
        self, reverse: Callable[[Encounter, SavedLog], history.Reversal]
    ) -> history.Reversal:
        """That of a correction swaps entries for their other versions, which must be whole."""
        step = reverse(self.encounter, self.log)
        if step.entry.corrects is None or not self.uncounted:
            return step
        self.log_odds(count=True)
        return reverse(self.encounter, self.log)

    def _commit_reversal(self, step: history.Reversal) -> None:
        self._rewrite([*step.rewritten, step.entry])
        self._change_to(Update(self.encounter, step.encounter, step.entry))

    # Corrections

    def scope_before(self, entry_id: int) -> Scope:
        return self.scope.at(self._past_from(entry_id)[0].before)

    def _past_from(self, entry_id: int) -> list[PastEntry]:
        """A correction asks for it several times: to read its line, and to play it."""
        from tracker.session import corrections

        self.log_odds(count=True)  # The versions that a correction sets aside must be whole.
        if self._rewound[0] != (occasion := (self.revision, entry_id)):
            self._rewound = occasion, corrections.rewind(self.encounter, self.log, entry_id)
        return self._rewound[1]

    def read_replacement(self, line: str, scope: Scope) -> Request:
        """A line as a request that can take the place of an entry."""
        from tracker.commands import parser
        from tracker.commands.declaration import Runs
        from tracker.commands.registry import command_named

        scope.library.refresh()
        request = parser.read_line(line, scope, keep_breaks=True)
        command = command_named(request.command)
        if command.runs is Runs.LOGGED:
            return request
        other = self._call(request, scope) if command.runs is Runs.AS_ANOTHER else None
        if isinstance(other, Request):
            return other
        raise Refused(f"{command.name} cannot take the place of an entry")

    def correction(self, amendment: Amendment, pace: Pace) -> Correction:
        from tracker.session.corrections import Correction

        past = self._past_from(amendment.entry_id)
        return Correction(self.scope, self.log, past, amendment, pace)

    def _begin_correction(self, amendment: Amendment, pace: Pace) -> Outcome:
        from tracker.session.corrections import Question

        correction = self.correction(amendment, pace)
        if pace is not Pace.UNATTENDED:
            return Outcome(correction=correction)
        try:
            return self.commit_correction(correction, correction.plan())
        except Question as question:
            raise question.refusal() from None

    def commit_correction(self, correction: Correction, plan: Plan) -> Outcome:
        if correction.scope.encounter is not self.encounter or correction.id != next_id(self.log):
            raise Refused("the fight has changed since this was begun: look at it again")
        entry = correction.entry_for(plan, self.environment.clock())
        versions = [self.with_odds(new, plan.to_count.get(new.id)) for _, new in plan.versions]
        self._append(entry, Update(self.encounter, plan.encounter, entry), [x for x, _ in versions])
        for _, uncounted in versions:
            self.uncounted |= uncounted
        return Outcome(entry.text, entry)


def _sums(context: CommandContext) -> list[object]:
    return [(line.key, line.value, line.kind, line.detail) for line in context.lines]
