"""Between actions: each key is a command. Those that select, mark and quit are here."""

from functools import cache
from importlib import import_module

from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.mode import DIGITS, FooterKeys, Mode, does_nothing
from tracker.tui.modes.base import HANDLERS, ON_THE_SHEET, on_key
from tracker.tui.modes.next_step import what_to_press
from tracker.tui.state import MarkedFor, ScreenState

_MODULES = (
    *("help", "reader", "leaving", "log", "map", "action.choosing", "action.submitting"),
    *("action.interrupting", "forms.sheet", "forms.table", "ending", "prompts.zones"),
    *("prompts.command_line", "prompts.pickers", "prompts.share"),
    "prompts.command_prompt",
)


@cache
def load_handlers() -> None:
    """Importing these modules gives their commands handlers. The first frame needs none of them."""
    for module in _MODULES:
        import_module(f"tracker.tui.modes.{module}")


def invoke(state: ScreenState, name: str, **arguments: object) -> None:
    """Do what a command's key does. Only a command of the screen's own has `arguments`."""
    from tracker.commands.registry import command_named
    from tracker.tui.modes.prompts import command_prompt

    load_handlers()
    if name in HANDLERS:
        HANDLERS[name](state, **arguments)
    else:
        command_prompt.begin(state, command_named(name))


@on_key("down")
def select_next(state: ScreenState) -> None:
    state.step_selection(1)


@on_key("up")
def select_previous(state: ScreenState) -> None:
    state.step_selection(-1)


@on_key("mark")
def mark(state: ScreenState, share: MarkedFor = "full") -> None:
    who = state.someone()
    if state.marks.pop(who.id, None) != share:
        state.marks[who.id] = share


@on_key("half")
def mark_for_half(state: ScreenState) -> None:
    mark(state, "half")


@on_key("unmark")
def unmark(state: ScreenState) -> None:
    state.marks, state.selected_id, state.reacting_id = {}, state.session.encounter.turn, None


@on_key("simulate")
def open_who_wins(state: ScreenState) -> None:
    from tracker.tui.modes.who_wins import WhoWins  # Most fights never need it.

    state.mode = WhoWins(state)


@on_key("quit")
def quit_tracker(state: ScreenState) -> None:
    state.quit()


class Main(Mode):
    def __init__(self, state: ScreenState) -> None:
        self.state = state
        self._refused_last = False

    def key(self, key: str) -> None:
        keymap, stray, self._refused_last = self.state.keymap, self._refused_last, len(key) == 1
        if name := keymap.command("space" if key == " " else key):
            invoke(self.state, name)
        elif key in DIGITS and not stray:  # Those after a refused key were meant for that.
            invoke(self.state, ON_THE_SHEET, key=key)
        elif key in DIGITS:
            raise Refused(f"{key} is ignored after a key that was refused: Esc starts afresh")
        elif key == "ctrl+z":
            raise Refused(f"{keymap.key('undo')} undoes, and {keymap.key('redo')} redoes")
        else:
            raise does_nothing(key, f"here: {keymap.key('help')} lists the keys")
        self._refused_last = False

    def after_a_pause(self) -> None:
        self._refused_last = False

    def paste(self, text: str) -> None:
        from tracker.tui.modes.prompts import pasted

        pasted.open_preview(self.state, text)

    def point_at(self, who: Combatant) -> None:
        """A second click marks it."""
        if self.state.selected is who:
            mark(self.state)
        self.state.selected_id = who.id

    def footer(self) -> FooterKeys:
        shown = [*self.state.footer_commands(), ("help", "help"), ("quit", "quit")]
        return [(self.state.keymap.key(command), word) for command, word in shown]

    def notice(self, width: int) -> list[Row]:
        style = "key" if self.state.guiding or self.state.reacting else "dim"
        return cells.wrapped_to(what_to_press(self.state), width - 1, 2, style, indent=1)
