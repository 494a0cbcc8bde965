"""Correcting a past entry: go back to before it, and play the later ones again."""

from functools import partial
from typing import NamedTuple

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.parameters.who import NotInTheFight
from tracker.commands.scope import Scope
from tracker.engine.odds import query
from tracker.engine.odds.query import Query
from tracker.engine.run.stops import Replay
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import Entry, Log, index_of, next_id
from tracker.model.request import Amendment, Pace, Request
from tracker.model.wording import Purpose, Sentence
from tracker.session import running
from tracker.session.builder import Run
from tracker.storage import changes
from tracker.storage.saves.saved_log import SavedLog
from tracker.text import counted
from tracker.views import differences, results

_MOST_ENTRIES_QUOTED = 12


class PastEntry(NamedTuple):
    """An entry, with the state that it followed."""

    entry: Entry
    before: Encounter


def rewind(encounter: Encounter, log: Log, entry_id: int) -> list[PastEntry]:
    """The entry with this id, and then each later one that is part of the fight."""
    first = index_of(log, entry_id)
    _refuse_if_fixed(log[first])
    found = []
    for entry in (log[index] for index in reversed(range(first, len(log)))):
        if entry.happened:
            if not changes.is_as_left_by(encounter, entry.changes):
                raise Refused(
                    f"the save was edited by hand after entry {entry.id}, and playing that again "
                    "would lose the edit: only later entries can be corrected"
                )
            encounter = changes.apply(encounter, entry.changes, backwards=True)
        if entry.happened or entry.id == entry_id:
            found.append(PastEntry(entry, encounter))
    return found[::-1]


def _refuse_if_fixed(entry: Entry) -> None:
    if entry.undone:
        raise Refused(f"entry {entry.id} was undone, so there is nothing to correct")
    if entry.corrects is not None:
        raise Refused(f"entry {entry.id} is a correction: correct entry {entry.corrects} again")
    if entry.library:
        raise Refused(f"entry {entry.id} wrote to the library, which only undo takes back")


class Question(Exception):
    """An entry needs a roll or an answer that nobody has given."""

    def __init__(self, entry: Entry, request: Request, stopped: CommandContext, run: Run) -> None:
        """`stopped` is the run that came to the question, and `run` makes further ones."""
        self.entry, self.stopped, self.run = entry, stopped, run
        self.request = request.with_draft(stopped.answered())

    def refusal(self) -> Refused:
        """For where nobody can be asked."""
        stop = self.stopped.pending
        entry = f"entry {self.entry.id} ({self.entry.story})"
        if stop and stop.kind == "roll":
            return Refused(
                f"{entry} would need a roll that nobody made: {stop.label}, {stop.dice.bare}. "
                "After the ID, give it as later=ROLLS, or later=roll for the tracker's"
            )
        label = stop.label if stop else ""
        return Refused(f"{entry} would need an answer ({label}): correct it on the screen")


class Plan(NamedTuple):
    """What a correction comes to."""

    encounter: Encounter
    versions: list[tuple[Entry, Entry]]  # Old and new, for each entry that it rewrites.
    summary: str
    later_entries: list[str]  # How each later one now reads, where that differs.
    consequences: list[str]  # How the present differs.
    to_count: dict[int, Query]  # For the new versions that lack their odds, by id.

    @property
    def changes_nothing(self) -> bool:
        (was, now), *later = self.versions
        told_alike = (
            evolve(
                now,
                corrected_by=was.corrected_by,
                request=was.request,
                forecasts=was.forecasts,
                assuming=was.assuming,
            )
            == was
        )
        return told_alike and not later


class Correction:
    """A correction that is being worked out. It changes nothing until the session commits it."""

    def __init__(
        self, scope: Scope, log: SavedLog, past: list[PastEntry], amendment: Amendment, pace: Pace
    ) -> None:
        """`past` is the log as `rewind` gives it, from the entry that is wrong."""
        self.scope, self.amendment, self.id = scope, amendment, next_id(log)
        self._past, self._pace, self._log_was_edited = past, pace, log.edited
        if self._past[0].entry.erased and amendment.replacement is None:
            raise Refused(f"entry {amendment.entry_id} is erased already")
        arrivals = (changes.arrivals(each.entry.changes) for each in self._past)
        self._taken_ids = frozenset(who for added in arrivals for who in added)
        self._answered: dict[int, Request] = {}  # By the id of the entry.
        self._to_count: dict[int, Query] = {}

    @property
    def wrong_entry(self) -> Entry:
        return self._past[0].entry

    @property
    def has_later_entries(self) -> bool:
        return len(self._past) > 1

    def answer(self, entry: Entry, request: Request) -> None:
        """The request of a `Question`, once it has all that it needs."""
        self._answered[entry.id] = request

    def run_replacement(self, request: Request, pace: Pace) -> CommandContext:
        entry, before = self._past[0]
        replay = Replay(
            changes.arrivals(entry.changes),
            self._taken_ids,
            earlier_rolls=entry.request.draft.rolls if entry.request else {},
        )
        return running.run(request, self.scope.at(before), pace, replay)

    def plan(self) -> Plan:
        """Raises a `Question` for what it lacks, and refuses where an entry can no longer stand."""
        self._to_count = {}
        corrected, encounter = self._replace()
        versions = [(self.wrong_entry, corrected)]
        spare_rolls = list(self.amendment.later_rolls)
        for entry, before in self._past[1:]:
            if encounter == before:  # From here on, all goes as it did.
                encounter = self.scope.encounter
                break
            try:
                again, encounter = self._play_again(
                    PastEntry(entry, before), encounter, spare_rolls
                )
            except Refused as why:
                raise _cannot_stand(entry, before, why) from None
            if again.story != entry.story:
                versions.append((entry, evolve(again, corrected_by=self.id)))
            elif _without_hints(again) != _without_hints(entry):
                versions.append((entry, again))
        if spare_rolls:
            raise Refused(f"no later entry needs the rolls {', '.join(spare_rolls)}")
        return self._plan_in_words(encounter, versions)

    def _replace(self) -> tuple[Entry, Encounter]:
        entry, before = self._past[0]
        request = self._answered.get(entry.id, self.amendment.replacement)
        if request is None:
            return evolve(entry, erased=True, corrected_by=self.id), before
        context = self.run_replacement(request, self._pace)
        if context.pending:
            raise Question(entry, request, context, self.run_replacement)
        if context.at_commit:
            raise Refused(f"{context.kind} may write to the library, so it cannot amend an entry")
        corrected = running.entry_of(context, request, entry.id, entry.time)
        self._count_later(entry, context)
        # If the plan is made again, this entry's dice stay as they were rolled.
        self._answered[entry.id] = request.with_draft(context.answered())
        return evolve(corrected, corrected_by=self.id), context.encounter

    def _play_again(
        self, past: PastEntry, encounter: Encounter, spare_rolls: list[str]
    ) -> tuple[Entry, Encounter]:
        entry, scope = past.entry, self.scope.at(encounter)
        if (request := self._answered.get(entry.id, entry.request)) is None:
            if entry.changes:
                raise Refused("it kept no line to play again")
            return entry, encounter
        with_spares = request.with_draft(evolve(request.draft, typed_rolls=tuple(spare_rolls)))
        pace = Pace.UNATTENDED if request.unattended else Pace.ROLL_THE_REST
        context = self._run_later(entry, scope, with_spares, pace, self.amendment.roll_later)
        if context.pending:
            raise Question(entry, request, context, partial(self._run_with_the_gm, entry, scope))
        spare_rolls[:], context.unused_rolls = context.unused_rolls, []
        if context.at_commit and context.finished:
            return _without_writing_again(entry, request, context)
        again = running.entry_of(context, request, entry.id, entry.time)
        if entry.forecasts and _odds_stand(past, again, scope):
            again = evolve(again, forecasts=entry.forecasts, assuming=entry.assuming)
        else:
            self._count_later(entry, context)
        return evolve(again, corrected_by=entry.corrected_by), context.encounter

    def _count_later(self, entry: Entry, context: CommandContext) -> None:
        if wanted := query.before_the_dice(context):
            self._to_count[entry.id] = wanted

    def _run_with_the_gm(
        self, entry: Entry, scope: Scope, request: Request, pace: Pace
    ) -> CommandContext:
        return self._run_later(entry, scope, request, pace, may_roll=pace is Pace.ROLL_THE_REST)

    def _run_later(
        self, entry: Entry, scope: Scope, request: Request, pace: Pace, may_roll: bool
    ) -> CommandContext:
        replay = Replay(changes.arrivals(entry.changes), self._taken_ids, exact=not may_roll)
        try:
            return running.run(request, scope, pace, replay)
        except (LookupError, TypeError, ValueError, AttributeError):
            if not self._log_was_edited:
                raise
            raise Refused("its request in the save cannot be read") from None

    def _plan_in_words(self, encounter: Encounter, versions: list[tuple[Entry, Entry]]) -> Plan:
        (old, new), *later = versions
        if new.erased:
            summary = f"Erased entry {old.id}: {_told(old)}"
        else:
            summary = f"Corrected entry {old.id}. It was: {_told(old)} It is now: {_told(new)}"
        reworded = [
            f"Entry {now.id} is now: {_told(now)}" for was, now in later if was.story != now.story
        ]
        game = self.scope.at(encounter).game
        consequences = list(differences.between(self.scope.encounter, encounter, game))
        if any(each.entry.library for each in self._past[1:]):
            consequences.append("The library is not corrected: `keep` someone again to update it.")
        return Plan(encounter, versions, summary, reworded, consequences, self._to_count)

    def entry_for(self, plan: Plan, time: str) -> Entry:
        """The correction's own entry, which holds what undo needs."""
        reworded = plan.later_entries[:_MOST_ENTRIES_QUOTED]
        if more := len(plan.later_entries) - len(reworded):
            reworded.append(f"{counted(more, 'more entry', 'more entries')} changed.")
        hints = (Sentence.for_the_gm(x, Purpose.HINT) for x in (*reworded, *plan.consequences))
        return Entry(
            id=self.id,
            round=plan.encounter.round,
            time=time,
            kind="erase" if self.amendment.replacement is None else "amend",
            sentences=(Sentence.for_the_gm(plan.summary), *hints),
            changes=changes.between(self.scope.encounter, plan.encounter),
            corrects=self.amendment.entry_id,
            other_versions=tuple(old for old, _ in plan.versions),
        )


def _odds_stand(past: PastEntry, again: Entry, scope: Scope) -> bool:
    """Whether all that they could rest on is as it was. A bystander's scratch is no matter."""
    entry, before = past
    reaches_bystanders = any(each.who not in entry.target_names for each in entry.forecasts)

    def of_someone(who: Combatant) -> object:
        if reaches_bystanders or who.id == entry.actor or who.name in entry.target_names:
            return who
        return who.id, who.side, who.position, who.conditions, scope.game.score.down(who)

    def of_the_fight(fight: Encounter) -> object:
        people = [of_someone(who) for who in fight.combatants]
        return people, fight.scene, fight.scene_lines, fight.fuses, fight.rules

    return again.chance == entry.chance and of_the_fight(before) == of_the_fight(scope.encounter)


def _without_hints(entry: Entry) -> Entry:
    return evolve(
        entry, sentences=tuple(x for x in entry.sentences if x.purpose is not Purpose.HINT)
    )


def _cannot_stand(entry: Entry, before: Encounter, why: Refused) -> Refused:
    reason = str(why)
    if isinstance(why, NotInTheFight) and (who := before.by_id.get(why.combatant_id)):
        reason = f"{who.name} would not be in the fight"
    return Refused(
        f"entry {entry.id} ({entry.story}) could no longer stand: {reason}. "
        "Correct or erase that one first"
    )


def _without_writing_again(
    entry: Entry, request: Request, context: CommandContext
) -> tuple[Entry, Encounter]:
    """For an entry that wrote to the library. What it wrote there, and said of that, stands."""
    places = ((change, changes.combatant_of(change)) for change in entry.changes)
    origins = [change for change, place in places if place and place[1] == "origin"]
    context.encounter = changes.apply(context.encounter, origins)
    if not context.sentences:
        changed = changes.between(context.start, context.encounter)
        return evolve(entry, changes=changed), context.encounter
    if entry.hints:
        context.hint(entry.hints)
    again = running.entry_of(context, request, entry.id, entry.time)
    return evolve(again, library=entry.library, corrected_by=entry.corrected_by), context.encounter


def _told(entry: Entry) -> str:
    """A horde's is summed up, where its story would tell of each attack."""
    return results.in_a_line(entry) if entry.verdict and entry.verdict.attempts else entry.story
