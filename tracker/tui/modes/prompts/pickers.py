"""Lists to pick from: combatants, commands, themes and settings."""

from tracker.commands.registry import listed_commands
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.packs.fields import show_value
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, Prompt, picker
from tracker.tui.state import ScreenState

_MOST_FOUND = 5


@on_key("find")
def find(state: ScreenState) -> None:
    state.someone()
    encounter = state.session.encounter

    def fitting(text: str) -> list[Combatant]:
        holding = [who for who in encounter.combatants if text.casefold() in who.name.casefold()]
        return names.matches(encounter.combatants, text) or holding

    def hint(text: str) -> str:
        found = [who.name for who in fitting(text)]
        more = f", and {len(found) - _MOST_FOUND} more" if len(found) > _MOST_FOUND else ""
        return ", ".join(found[:_MOST_FOUND]) + more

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
    "players_call_totals": "The players call totals, and not their dice",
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
