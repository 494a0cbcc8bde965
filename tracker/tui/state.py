"""What the GM's screen remembers besides the fight: what is selected, marked, open and said."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tracker.commands import selection
from tracker.commands.keys import footer
from tracker.commands.keys.keymap import Keymap
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.engine.game.intent import Pointing
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Encounter
from tracker.model.request import Asking
from tracker.session.open_encounter import Update
from tracker.session.session import Session
from tracker.session.unfinished import Unfinished
from tracker.storage import settings
from tracker.storage.saves_folder.latest_fight import latest_fight
from tracker.storage.settings import Settings
from tracker.tui.mode import Mode, Typing
from tracker.views import order

if TYPE_CHECKING:
    from tracker.simulation.targets import TargetRule
    from tracker.tui.odds_thread import OddsThread
    from tracker.tui.sharing import Sharing

Tone = Literal["", "warn", "bad"]
MarkedFor = Literal["full", "half"]


class Message(NamedTuple):
    text: str = ""
    tone: Tone = ""


class ScreenState:
    """One lasts as long as the app. Modes and panes share it, and it holds nothing of the fight."""

    def __init__(
        self, session: Session, settings: Settings, typing: Typing, invoke: Callable[..., None]
    ) -> None:
        self.settings, self.keymap, self.typing = settings, Keymap(settings.keys), typing
        self.invoke = invoke  # Does what the key of the named command does.
        self.main = self.mode = Mode()
        self.sharing: Sharing | None = None
        self.wake: Callable[[], object] = lambda: None  # From any thread: there is news to show.
        self.odds: OddsThread | None = None  # From when the first are wanted.
        self.odds_have_come: Callable[[], object] = lambda: None  # From their thread.
        self.simulated_targets: TargetRule = "random"
        self.finished = False
        self.warned_of_loss = False
        self.waiting_lines = ""  # Pasted lines that had to wait for the GM's answer to one.
        self.take_up(session)

    def take_up(self, session: Session, guiding: bool = False) -> None:
        """With `guiding`, the hint of what to press stands out until the first action."""
        self.session, self.guiding = session, guiding
        session.subscribe(self._follow)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.mode = self.main
        self.selected_id = self.session.encounter.turn
        self._was_standing: int | None = None  # The selected, before the latest change.
        self.marks: dict[int, MarkedFor] = {}
        self.reacting_id: int | None = None  # The next action is this one's, out of turn.
        self.dropped: Unfinished | None = None  # An action that Esc dropped, and undo brings back.
        self.step_from_the_summary = ""  # An action that leads back to that page.
        self.digits_of_the_summary: dict[object, str] = {}  # For each step that it has offered.
        self.taking_back: Callable[[], None] | None = None  # What undo does first, if anything.
        self.say(self.session.notice or self._offer_of_the_party(), "warn")

    def _offer_of_the_party(self) -> str:
        encounter = self.session.encounter
        if encounter.round or encounter.over or encounter.party_from:
            return ""
        if (latest := latest_fight(self.session.path, encounter)) is None:
            return ""
        key = self.keymap.key("party")
        return f"Press {key} to bring the party from {latest.title}, as it stands: {latest.party}."

    def odds_thread(self) -> "OddsThread":
        from tracker.tui.odds_thread import OddsThread  # The first frame needs none of that.

        self.odds = self.odds or OddsThread(self.odds_have_come)
        return self.odds

    def say(self, text: str, tone: Tone = "") -> None:
        self.message = Message(text, tone)

    def drop(self, left: Unfinished | None) -> None:
        """After Esc. Undo brings back what is `left`, even after a restart."""
        self.drop_for_now(None)
        if left:
            self.dropped, self.taking_back = left._replace(dropped=True), None
            self._say_the_way_back()

    def drop_for_now(self, bring_back: Callable[[], None] | None) -> None:
        """The same, for what is kept only while the tracker runs."""
        self.say("Dropped: nothing has changed.")
        if bring_back:
            self.taking_back = bring_back
            self._say_the_way_back()

    def _say_the_way_back(self) -> None:
        self.say(f"{self.message.text} {self.keymap.key('undo')} brings it back.")

    def change_setting(self, name: str, value: Any) -> None:
        """For good: it is written to the settings file."""
        self.settings = self.settings._replace(**{name: value})
        settings.remember(self.session.environment.home / settings.FILE, name, value)

    def _follow(self, update: Update) -> None:
        self.guiding, self.dropped, self.reacting_id = False, None, None
        self.taking_back = None
        if self.sharing:
            self.sharing.in_play.follow(self.session, update)
        if update.another_save:
            self._start_afresh()
            return
        was = self._selected_in(update.before)
        if was and not self.session.game.score.down(was):
            self._was_standing = was.id
        self.selected_id = self._selection_after(update.before, update.after)
        if (update.after.turn, update.after.round) != (update.before.turn, update.before.round):
            self.marks = {}
        if (entry := update.entry) and not entry.undone and entry.actor is not None:
            aimed_at = update.after.by_id.get(self.selected_id or 0)
            if self.marks and aimed_at and not self.session.game.score.fights_on(aimed_at):
                self.selected_id = update.after.turn
            self.marks = {}

    def _selection_after(self, before: Encounter, after: Encounter) -> int | None:
        if (after.turn, after.round) != (before.turn, before.round) or not after.combatants:
            return after.turn
        selected = self._selected_in(before)
        if selected and selected.id not in after.by_id:
            place = min(before.combatants.index(selected), len(after.combatants) - 1)
            return after.combatants[place].id
        joined = [after.by_id[each] for each in after.by_id.keys() - before.by_id.keys()]
        if after.turn is not None:  # Only a foe, so that the next key can hide it or delay it.
            joined = [who for who in joined if who.unrevealed and not who.owner]
        if joined:
            return min(who.id for who in joined)
        return selected.id if selected else None

    def click(self, command: str) -> Callable[[], None]:
        """What a click does that stands for a command's key."""
        return lambda: self.invoke(command) if self.mode is self.main else None

    def asking(self, building: bool) -> Asking:
        """Only the builder asks for totals: on a typed line, `rolls=` says what the dice show."""
        return Asking(
            totals=building,
            warnings=True,
            party_rolls=self.settings.ask_party_rolls,
            party_totals=self.settings.players_call_totals,
            stand_ins=not self.settings.accept_stand_ins,
        )

    # Whom a key is about

    def _selected_in(self, encounter: Encounter) -> Combatant | None:
        found = encounter.by_id.get(self.selected_id or 0) or encounter.acting
        return found or next(iter(encounter.combatants), None)

    @property
    def selected(self) -> Combatant | None:
        return self._selected_in(self.session.encounter)

    @property
    def marked(self) -> list[Combatant]:
        return [who for who in self.session.encounter.combatants if who.id in self.marks]

    def someone(self) -> Combatant:
        if self.selected is None:
            raise Refused(f"nobody is in the fight yet: {self.keymap.key('add')} adds someone")
        return self.selected

    @property
    def reacting(self) -> bool:
        return self.reacting_id is not None

    def actor(self) -> Combatant:
        """Whoever is acting, or is about to react. In a shared turn or before any, the selected."""
        selected, encounter = self.someone(), self.session.encounter
        if self.reacting_id in encounter.by_id:
            return encounter.by_id[self.reacting_id]
        acting = encounter.acting
        return selected if acting is None or selected.shares_turn(acting) else acting

    def footer_commands(self) -> list[footer.FooterCommand]:
        actor = self.actor() if self.selected else None
        return footer.commands(self.session.encounter, self.session.game, actor, bool(self.marks))

    def chosen(self, selection: Selection) -> list[Combatant]:
        selected = self.someone()
        match selection:
            case Selection.MARKED:
                return self.marked or [selected]
            case Selection.MARKED_OR_COPIES:
                return self.marked or names.added_with(self.session.encounter, selected)
            case Selection.MARKED_OR_SIDE:
                return self.marked or list(
                    filter(selected.allied, self.session.encounter.creatures)
                )
            case Selection.HARMER | Selection.HEALER:
                return self._source(helps=selection is Selection.HEALER)
            case Selection.HALF_MARKED:
                return [who for who in self.marked if self.marks[who.id] == "half"]
            case Selection.SELECTED:
                return [selected]
            case Selection.SELECTED_IF_WAITING:
                return [selected] if selected.delayed else []
            case Selection.ACTOR:
                return [self.actor()]
            case Selection.POINTED_AT:
                return self.pointing().pointed_at(self.session.encounter)

    def _source(self, helps: bool) -> list[Combatant]:
        actor, others = self.actor(), self.chosen(Selection.MARKED)
        is_pointed_out = self.reacting or actor.id == self.selected_id
        if not is_pointed_out and selection.is_one_of_several(self.scope, actor):
            return []
        return [actor] if selection.is_plausible(self.scope, actor, others, helps) else []

    def pointing(self) -> Pointing:
        return Pointing(self.actor(), self.someone(), self.marked, self.reacting)

    def step_selection(self, rows: int) -> None:
        """In the order of the list, where the fallen come last."""
        session, selected = self.session, self.someone()
        standing, fallen = order.apart(session.encounter, session.game, self.keeping_their_places())
        everyone = standing + fallen
        place = next(n for n, who in enumerate(everyone) if who is selected)
        self.selected_id, self._was_standing = everyone[(place + rows) % len(everyone)].id, None

    def keeping_their_places(self) -> tuple[int | None, ...]:
        """One who falls stays put for as long as it is selected, or has the turn."""
        is_selected = self._was_standing == self.selected_id
        return self.session.encounter.turn, self._was_standing if is_selected else None

    @property
    def scope(self) -> Scope:
        return self.session.scope

    # The players' page

    def offers(self) -> dict[str, str]:
        """What the phones have sent, by the key of what was asked."""
        return {ask.key: value for ask, value in self.sharing.offers} if self.sharing else {}

    def stop_sharing(self) -> None:
        if self.sharing:
            self.sharing.link.close()
            self.sharing = None

    # The save

    def trouble(self) -> str:
        """What is wrong with the save, for as long as it is."""
        store = self.session.store
        if store and store.problem:
            return f"NOT SAVED: {store.problem}. Still trying; :saveas PATH saves elsewhere."
        if store and store.changed_outside:
            ways = ":reload takes that up; going on sets it aside"
            return f"The file was changed from outside. {ways}."
        return ""

    def quit(self) -> None:
        store = self.session.store
        self.session.finish_saving()
        if store and store.problem:
            self.session.save()
        if store and store.problem and not self.warned_of_loss:
            self.warned_of_loss = True
            again = f"{self.keymap.key('quit')} again quits and loses it"
            raise Refused(f"the fight is NOT SAVED: :saveas PATH saves it elsewhere; {again}")
        self.finished = True
