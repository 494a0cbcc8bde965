"""One run of a procedure: what it asks, what it says, and the encounter that it leaves."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, compress, repeat
from operator import is_not
from random import Random
from typing import Any, ClassVar, Protocol, Self, TypeVar

from tracker.engine.game.aiming import Aiming
from tracker.engine.game.game import Games
from tracker.engine.game.reactions import Reaction
from tracker.engine.run.dialogue import Dialogue
from tracker.engine.run.events import Event, Fell, Harm, Harmed
from tracker.engine.run.narrator import Narrator
from tracker.engine.run.stages import stage
from tracker.engine.run.steps import Steps
from tracker.engine.run.stops import NOBODY, Option, Pending, Replay, Stop, options_for
from tracker.engine.run.undertaking import Approach, GoingOff, Opening, Undertaking
from tracker.errors import Refused, unknown
from tracker.model import names, secrets
from tracker.model.copies import with_fields
from tracker.model.encounter import Combatant, Encounter, Fuse, Reminder
from tracker.model.picture import Picture
from tracker.model.request import Draft, Interruption, Pace
from tracker.packs.effects import Trigger
from tracker.packs.pack import Action
from tracker.text import Number

AN_ATTACK = "an attack"  # The key that marks the start of an attack, for an interruption.
_Value = TypeVar("_Value")


class GameRules(Protocol):
    """What the encounter's game does by itself. Its `Play` is one."""

    def answer(self, resolution: "Resolution", event: Event) -> None: ...
    def wrap_up(self, resolution: "Resolution") -> None: ...
    def take_reaction(
        self, resolution: "Resolution", who: Combatant, reaction: Reaction, against: Combatant
    ) -> None: ...


class Resolution(Dialogue, Narrator):
    """One run of a request against one encounter. A procedure has no effect outside it.

    The session makes a new one for each run, so the builder makes one for each key. If the run
    finishes, the session logs it and takes its encounter as the present one.
    """

    is_a_trial: ClassVar[bool] = False  # Played only for its odds: nobody is asked, and none reads.
    wants_chances = True  # If not, a procedure may leave out any that is long to work out.

    def __init__(
        self,
        encounter: Encounter,
        games: Games,
        rules: GameRules,
        random: Random,
        draft: Draft | None = None,
        pace: Pace = Pace.UNATTENDED,
        replay: Replay | None = None,
    ) -> None:
        Dialogue.__init__(self, random, draft or Draft(), pace, replay or Replay())
        Narrator.__init__(self)
        self.start = self.encounter = encounter
        self.games, self.game, self.rules = games, games.own, rules
        self.pending: Stop | None = None
        self.refusal: Refused | None = None
        self.events: list[Event] = []
        # Those that deal harm, each with its bearer's id, since the event that began it all.
        self.triggers_under_way: list[tuple[int, Trigger]] = []
        self.triggers_held_back = False  # Whether one of those was set off again.

        self.title = ""
        self.aside = ""  # The title of what is going on within it, such as a zone's save.
        self.aimed_at: tuple[Combatant, ...] = ()  # The targets of the part that has stopped it.
        self.undertaking: Undertaking | GoingOff | None = None
        self.action: Action | None = None
        self.action_pack = self.game.pack
        self.actor: Combatant | None = None
        self.targets: tuple[Combatant, ...] = ()
        self.using = ""  # The name of the weapon, spell or ability.
        self.results: dict[str, Any] = {}
        self.could_harm = False  # Whether it is meant to, however the dice fall.
        self.picture: Picture | None = None
        self.reach: Number | None = None  # Of its blow, in the map's unit.
        self.approaches: list[Approach] = []
        self.not_to_repeat: set[str] = set()  # Keys that a repeat of the action must not keep.

        self.opening: Opening | None = None  # The start of the action or attack under way.
        self.undertaken_in = encounter  # After any interruption at its start.
        self.is_a_part = False  # Of another resolution, as one attack of a horde's is.
        self.horde: tuple[Combatant, ...] = ()  # For a part: all who act with its actor.
        self.reactions_known: dict[str, str] = {}  # By name: why each was not taken, if it was not.
        self._spare_ids = dict(self.replay.own_ids)
        self._falls_checked_in = encounter

    def run(self, procedure: Callable[[Self], None]) -> Self:
        """Play it as far as it goes. Afterwards it is finished, or is pending, or refused."""
        try:
            procedure(self)
            self.settle()
        except Pending as pending:
            self.pending = pending.stop
        except Refused as refusal:
            self.refusal = refusal
        return self

    def settle(self) -> None:
        """Whatever follows from how things stand at the end."""
        if self.encounter is not self.start:
            self.rules.wrap_up(self)
        while self.encounter is not self._falls_checked_in:  # One fall may lead to another.
            self._notice_falls()

    @property
    def finished(self) -> bool:
        return self.pending is None and self.refusal is None

    # Parts, and interruptions. `parts.py` plays them.

    def new_part(self, draft: Draft, pace: Pace, replay: Replay) -> "Resolution":
        """A resolution that starts from how things stand now. A trial has no parts."""
        raise NotImplementedError

    def ask_afresh(self) -> None:
        """For a trial, between a horde's attacks: all that the GM has given holds for each."""

    def play_interruption(self, interruption: Interruption) -> None:
        raise NotImplementedError

    def take_up_from(self, part: "Resolution") -> None:
        self.encounter, self._falls_checked_in = part.encounter, part._falls_checked_in
        self.sentences += part.sentences
        self.events += part.events

    def begin_an_attack(self) -> None:
        """Mark the start of an attack or an action, where an interruption would come in."""
        at = self._numbered(AN_ATTACK)
        self.opening = Opening(at, self.encounter, len(self.events), len(self.rolls))

    def _come_to(self, key: str) -> None:
        for interruption in self.draft.interruptions:
            if interruption.at == key:
                self.play_interruption(interruption)

    @property
    def follows_another(self) -> bool:
        """Whether it is a horde's attack, and not the first."""
        return bool(self.horde and self.actor and self.horde[0].id != self.actor.id)

    def call_in(self, creature: str, copies: int, side: str) -> list[Combatant]:
        """Add these from the library, where there is one."""
        return []

    def creature_called(self, name: str) -> Combatant | None:
        """One from the library, where there is one. It does not join the fight."""
        return None

    @contextmanager
    def off_the_record(self) -> Iterator[None]:
        """For building a stack only to see what it comes to. No line and no change is left."""
        kept = self.steps, self.encounter, self.using
        self.steps = Steps()
        try:
            yield
        finally:
            self.steps, self.encounter, self.using = kept

    @contextmanager
    def entitled(self, title: str) -> Iterator[None]:
        """If the run stops within this, the builder has this title: what the roll is for."""
        before, self.aside = self.aside, title
        yield
        self.aside = before

    @contextmanager
    def going_off(self, fuse: Fuse) -> Iterator[None]:
        """If the run stops within this, the odds to the end are those of the blast."""
        before = self.undertaking
        self.undertaking = GoingOff(fuse, self.encounter, self.actor, dict(self._times_asked))
        yield
        self.undertaking = before

    # Where the odds to the end take a short cut. None of this changes anything in play.

    def play_stage(self, play: Callable[[], _Value], depends_on: object) -> _Value:
        """See `stages.py`."""
        return play()

    def play_harm(self, who: Combatant, harm: Harm, play: Callable[[], str]) -> str:
        """The stage in which harm goes onto a sheet. It returns words, and in a trial none."""
        return play()

    @contextmanager
    def one_by_one(self, victims: Sequence[Combatant]) -> Iterator[Sequence[Combatant]]:
        """Around the same thing befalling several. It gives those whom to play it for.

        The odds follow one of them at a time, unless that is found to bear on another. What
        comes afterwards must harm nobody for how the others have fared.
        """
        yield victims

    def each_in_turn(self, victims: Sequence[Combatant]) -> Iterator[int]:
        """As `one_by_one`, where a victim may come several times. It gives their places."""
        yield from range(len(victims))

    def would_defend(self, who: Combatant, key: str, name: str) -> bool:
        """Whether it takes this defence unasked, which it does only in a simulation."""
        return False

    def leave_open(self, who: Combatant) -> None:
        """What becomes of this one is for the GM to say, so it has no odds."""

    # The encounter

    @property
    def aiming(self) -> Aiming | None:
        return self.undertaking.aiming if isinstance(self.undertaking, Undertaking) else None

    @property
    def has_too_many_targets(self) -> bool:
        return self.action is not None and self.action.targets == "one" and len(self.targets) > 1

    def now(self, who: Combatant) -> Combatant:
        """A combatant as it stands after all that this run has done to it."""
        return self.encounter.by_id[who.id]

    def put(self, *combatants: Combatant) -> None:
        self.encounter = self.encounter.put(*combatants)

    def change(self, who: Combatant, **fields: Any) -> Combatant:
        changed = with_fields(self.now(who), **fields)
        self.put(changed)
        return changed

    def write(self, who: Combatant, /, **fields: Any) -> Combatant:
        """Set fields of its sheet. None takes one off. Text that did not fit is kept aside."""
        sheet, declared = dict(self.now(who).sheet), self.game.pack.sheet
        for name in fields.keys() & sheet.keys() & declared.keys():
            if not declared[name].fits(sheet[name]):
                sheet.setdefault(f"old_{name}", sheet[name])
        sheet |= fields
        return self.change(who, sheet={key: v for key, v in sheet.items() if v is not None})

    def tally(self, who: Combatant, name: str, count: int | None) -> None:
        """Set one of its tallies. None takes that off."""
        tallies = {key: value for key, value in self.now(who).tallies.items() if key != name}
        tallies |= {} if count is None else {name: count}
        if tallies != self.now(who).tallies:
            self.change(who, tallies=tallies)

    def remind(self, about: Combatant, text: str) -> None:
        """Words for the GM that stand at the top of the sheet until the turn ends.

        Those of this round and the last are kept, so that they stand again after going back.
        """
        encounter = self.encounter
        new = Reminder(encounter.round, encounter.turn or 0, about.id, text)
        kept = (old for old in encounter.reminders if old.round >= new.round - 1 and old != new)
        self.update(reminders=(*kept, new))

    def update(self, **fields: Any) -> None:
        """Set fields of the encounter."""
        self.encounter = with_fields(self.encounter, **fields)

    def new_id(self) -> int:
        self.update(next_id=self.encounter.next_id + 1)
        return self.encounter.next_id - 1

    def new_combatant(self, name: str, others_to_come: Collection[str] = ()) -> Combatant:
        """A blank one, not yet in the fight. An entry played again gives the same ids."""
        seniority = combatant_id = self.new_id()
        namesakes = [n for n, old in self._spare_ids.items() if old == name]
        unclaimed = [n for n, old in self._spare_ids.items() if old not in others_to_come]
        if namesakes or unclaimed:
            combatant_id = (namesakes or unclaimed)[0]
            del self._spare_ids[combatant_id]
        elif combatant_id in self.replay.taken_ids:
            combatant_id = max(self.replay.taken_ids) + 1
        self.update(next_id=max(self.encounter.next_id, combatant_id + 1))
        joined_as = None if combatant_id == seniority else seniority
        return Combatant(combatant_id, name, tie=seniority, joined_as=joined_as)

    def pick(
        self, key: str, question: str, among: Sequence[Combatant], *, must: bool
    ) -> Combatant | None:
        """Ask for one of these, or nobody. The first is the default."""
        text = self.ask_option(key, question, [*options_for(among), Option(NOBODY, NOBODY)], must)
        who = None if text == NOBODY else names.find(self.encounter, text)
        if who and who.id not in {other.id for other in among}:
            raise Refused(unknown(key, who.name, (other.name for other in among)))
        self.show_answer(key, question, who.name if who else NOBODY)
        return who

    # Events

    def fire(self, event: Event) -> None:
        self.events.append(event)
        self.rules.answer(self, event)

    def after_harm(self, who: Combatant, harm: Harm) -> None:
        """Call this once harm is on the sheet."""
        self.fire(Harmed(who.id, harm))
        self._notice_falls()

    def put_as_they_stand(self, *combatants: Combatant) -> None:
        """As `put`, but one who is down has not just fallen."""
        self.put(*combatants)
        self._falls_checked_in = self._falls_checked_in.put(*combatants)

    def _notice_falls(self) -> None:
        now, before = self.encounter, self._falls_checked_in
        if now is before:
            return
        self._falls_checked_in = now
        # Only those who are not the very same object can have fallen. This runs at every harm.
        others = chain(before.combatants, repeat(None))
        for who in compress(now.combatants, map(is_not, now.combatants, others)):
            old = before.by_id.get(who.id, who)
            changed = old.sheet is not who.sheet or old.conditions is not who.conditions
            if changed and self.game.score.down(who) and not self.game.score.down(old):
                self._fall(who.id)

    @stage
    def _fall(self, who: int) -> None:
        self.fire(Fell(who))

    # What its sentences need to know of the fight

    def owners(self, concerned: Iterable[int]) -> dict[str, int]:
        """Whose each weapon and action is, by its name in lower case. The actor's come first."""
        ids = [*([self.actor.id] if self.actor else []), *concerned]
        people = (each.by_id.get(who) for each in (self.start, self.encounter) for who in ids)
        found = {self.using.lower(): ids[0]} if self.actor and self.using else {}
        for who in filter(None, people):
            found = (
                dict.fromkeys(map(str.lower, self.game.sheets.belongings_of(who)), who.id) | found
            )
        return found

    def is_hidden(self, combatant_id: int) -> bool:
        who = self.encounter.by_id.get(combatant_id)
        return who is not None and secrets.is_hidden(self.encounter, who)
