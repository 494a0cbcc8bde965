"""The router: the one consumer of keys, pastes and clicks on the GM's screen."""

from collections.abc import Callable
from concurrent.futures import Executor

from tracker.commands.keys.keymap import ALWAYS_QUITS
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.session.session import Session
from tracker.session.unfinished import UnfinishedRecord
from tracker.storage.settings import Settings
from tracker.tui.mode import Typing
from tracker.tui.modes.main import Main, invoke
from tracker.tui.state import ScreenState


class Router:
    """Made at launch. It hands each key to the present mode, and has finished with it on return.

    Without a session, it opens on the list of saves.
    """

    def __init__(
        self, environment: Environment, session: Session | None, settings: Settings, typing: Typing
    ) -> None:
        self.saving_thread: Executor | None = None  # The screen sets it, and waits for each save.
        self.state = state = ScreenState(
            session or Session.blank(environment),
            settings,
            typing,
            invoke=lambda name, **arguments: invoke(self.state, name, **arguments),
        )
        state.main = state.mode = Main(state)
        self._had_a_key = False  # Since the last tick.
        if session is None:
            from tracker.tui.modes.lobby import Lobby  # Most launches go straight to a fight.

            state.mode = Lobby(state)
        of_keys = [f"settings: {each}" for each in state.keymap.mistakes]
        if mistakes := settings.mistakes + of_keys:
            state.say(" · ".join(mistakes), "bad")
        self._unfinished = self._take_up_what_was_left()

    def key(self, key: str) -> None:
        state = self.state
        was_warned, self._had_a_key = state.warned_of_loss, True
        self.run(state.quit if key in ALWAYS_QUITS else lambda: state.mode.key(key))
        if was_warned:  # The warning holds for the next key alone.
            state.warned_of_loss = False

    def run(self, action: Callable[[], None]) -> None:
        """A key, a paste or a click."""
        state, session, mode = self.state, self.state.session, self.state.mode
        session.finish_saving()
        session.saving_thread, session.defers_odds = self.saving_thread, True
        state.say("")
        try:
            action()
        except Refused as why:
            state.say(str(why), "bad")
        if state.mode is not mode:
            mode.on_leaving()
        if state.session is not session:
            self._unfinished = self._take_up_what_was_left()
        elif state.session.path != self._unfinished.path:  # It has gone on in another file.
            self._unfinished.keep(None)
            self._unfinished = UnfinishedRecord(state.session)
        self._unfinished.keep(state.mode.unfinished() or state.dropped)
        self._pass_on_notice()
        if state.sharing:
            state.sharing.follow_mode(state.session, state.mode)

    def hear_the_phones(self) -> None:
        """Between keys. Nothing that they send changes the fight."""
        state = self.state
        if state.sharing and (failure := state.sharing.link.failure):
            from tracker.tui.modes.prompts.share import SharePage

            state.stop_sharing()
            if isinstance(state.mode, SharePage):
                state.mode.close()
            state.say(f"the fight is not shared: {failure}", "bad")
        elif state.sharing:
            state.sharing.hear()
            try:
                for name, value in state.sharing.newly_chosen().items():
                    state.change_setting(name, value)
            except Refused as why:
                state.say(f"the address is not kept for next time: {why}", "warn")

    def tick(self) -> bool:
        """Between keys. True if there is something new to say."""
        state, session = self.state, self.state.session
        said = state.message
        if not self._had_a_key:
            state.mode.after_a_pause()
        self._had_a_key = False
        if session.store:
            session.store.tend(session.encounter, session.log)
        self._pass_on_notice()
        return said != state.message

    def _take_up_what_was_left(self) -> UnfinishedRecord:
        record = UnfinishedRecord(self.state.session)
        if left := record.recover():
            from tracker.tui.modes.action import submitting

            submitting.resume(self.state, left)
        return record

    def _pass_on_notice(self) -> None:
        if (store := self.state.session.store) and store.notice:
            self.state.say(store.notice, "warn")
            store.notice = ""
