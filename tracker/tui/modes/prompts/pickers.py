"""Lists to pick from: a sheet's fields, combatants, commands, themes and settings."""

from tracker.commands import parser, sheet_edits
from tracker.commands.registry import command_named, listed_commands
from tracker.commands.selection import Selection
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.model.request import Request
from tracker.packs.fields import Field, show_value
from tracker.tui.mode import Editor
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, ListPrompt, Prompt, filtered, picker
from tracker.tui.state import ScreenState

_MOST_FOUND = 5


@on_key("set")
def edit_sheet(state: ScreenState) -> None:
    state.mode = FieldPicker(state)


class FieldPicker(ListPrompt):
    """Pick a field, type its value, and come back for the next."""

    def __init__(self, state: ScreenState, cursor: int = 0) -> None:
        who = state.someone()
        self._ids = [each.id for each in state.chosen(Selection.MARKED)]
        self._fields = [
            Choice(f.title, sheet_edits.core_value(who, f.name), f) for f in sheet_edits.CORE
        ]
        for field in sheet_edits.sheet_fields(state.session.game.pack, who):
            value = who.sheet.get(field.name)
            shown = "" if value is None else field.show(value)
            self._fields.append(Choice(field.title, shown, field))
        label = f"edit {len(state.marked)} marked" if state.marked else f"edit {who.name}"
        hint = "a field, or FIELD=VALUE; Esc when done"
        super().__init__(state, label, self._fitting, self._pick, hint)
        self.cursor = cursor

    def _fitting(self, text: str) -> list[Choice]:
        if "=" in text:
            return [Choice(text, "set as typed")]
        return filtered(self._fields)(text) or [Choice(text, "a new field")]

    def _pick(self, text: str, choice: Choice | None) -> None:
        if choice is None or "=" in text:
            given = {"who": self._ids}
            self._set(parser.read_arguments(command_named("set"), text, self.state.scope, given), 0)
            return
        field: Field | None = choice.value
        key = field.name if field else text
        cursor = self._fields.index(choice) if field else 0

        def accept(value: str) -> None:
            self._set(Request("set", {"who": self._ids, "fields": [[key, value]]}), cursor)

        hint, editor = "", Editor()
        if field:
            hint = f"{field.wants}; empty clears it"
            editor = Editor(choice.note, replace=field.kind != "records")
        state, is_notes = self.state, key == "notes"
        state.mode = Prompt(state, choice.label, accept, hint, editor, self, takes_lines=is_notes)

    def _set(self, request: Request, cursor: int) -> None:
        submit(self.state, request)
        self.state.mode = FieldPicker(self.state, cursor)


@on_key("find")
def find(state: ScreenState) -> None:
    state.someone()
    encounter = state.session.encounter

    def fitting(text: str) -> list[Combatant]:
        holding = [who for who in encounter.combatants if text.casefold() in who.name.casefold()]
        return names.matches(encounter.combatants, text) or holding

    def hint(text: str) -> str:
        return ", ".join(who.name for who in fitting(text)[:_MOST_FOUND])

    def accept(text: str) -> None:
        found = fitting(text) or [names.find(encounter, text)]  # Which refuses, with the nearest.
        state.selected_id = found[0].id

    state.mode = Prompt(state, "find", accept, hint=hint)


@on_key("palette")
def palette(state: ScreenState) -> None:
    choices = [
        Choice(name, f"{next(iter(state.keymap.keys(name)), ''):<6} {command.summary}")
        for name, command in listed_commands().items()
    ]
    state.mode = picker(state, "command", choices, lambda choice: state.invoke(choice.label))


@on_key("theme")
def pick_theme(state: ScreenState) -> None:
    from textual.theme import BUILTIN_THEMES

    themes = [Choice(name, "your own") for name in state.settings.themes]
    themes += [Choice(name, "dark" if t.dark else "light") for name, t in BUILTIN_THEMES.items()]
    state.mode = picker(state, "theme", themes, lambda c: state.change_setting("theme", c.label))


_SWITCHES = {
    "ask_party_rolls": "Ask for the players' own rolls",
    "accept_stand_ins": "Accept stand-ins without stopping",
}


@on_key("settings")
def pick_setting(state: ScreenState) -> None:
    def change(choice: Choice) -> None:
        if choice.value is None:
            pick_theme(state)
            return
        state.change_setting(choice.value, not getattr(state.settings, choice.value))
        state.say(f"{choice.label}: {show_value(getattr(state.settings, choice.value))}.")

    now = state.settings
    choices = [
        Choice(label, show_value(getattr(now, key)), key) for key, label in _SWITCHES.items()
    ]
    state.mode = picker(state, "settings", [*choices, Choice("Theme", now.theme)], change)
