"""The page of keys: first those that matter now, then this game's, and then all the rest."""

from collections.abc import Iterable, Iterator

from tracker.commands import action_requests
from tracker.commands.declaration import Command
from tracker.commands.keys.fixed_keys import FIXED_KEYS
from tracker.commands.keys.keymap import Keymap
from tracker.commands.registry import by_section, command_named
from tracker.engine.game.choices import FUMBLE
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.mode import Mode
from tracker.tui.modes.base import on_key
from tracker.tui.modes.reader import Reader
from tracker.tui.state import ScreenState

_NAME = 13  # The width of a command's name.


@on_key("help")
def open_help(state: ScreenState) -> None:
    def rows(width: int) -> list[Row]:
        now = (command_named(each.command) for each in state.footer_commands())
        return [
            cells.text("Now", "title"),
            *_command_rows(now, state.keymap, width, with_usage=False),
            *_rows_of_the_game(state, width),
            *_all_commands(state.keymap, width),
            *_fixed_key_rows(FIXED_KEYS, width),
        ]

    state.mode = Reader(state, "Keys", rows)


def open_help_from(state: ScreenState, back: Mode, place: str) -> None:
    """It starts with the keys of that place, which is a heading of `FIXED_KEYS`."""
    places = sorted(FIXED_KEYS, key=lambda each: each != place)

    def rows(width: int) -> list[Row]:
        return [*_fixed_key_rows(places, width), *_all_commands(state.keymap, width)][1:]

    state.mode = Reader(state, "Keys", rows, back)


def _rows_of_the_game(state: ScreenState, width: int) -> Iterator[Row]:
    game, key = state.session.game, state.keymap.key
    yield from ((), cells.text(f"In {game.pack.title}", "title"))
    if game.bestiary:
        yield from _explained("1 to 9", "the action with this number on the actor's sheet", width)
        yield from _explained("0", "a spell, or a legendary action", width)
    elif game.pack.gear:
        yield from _explained("1 to 9", "the weapon with this number on the actor's sheet", width)
    if game.pack.tables:
        yield from _explained(key("tables"), "read this game's tables", width)
    for each in action_requests.own(state.scope):
        name, summary = each.action.name, each.action.summary
        keys = key("fumble" if name == FUMBLE else "actions")
        lead = ((f" {keys:<9}", "key"), (f"{name}  ".ljust(_NAME), "bold"))
        yield from _beside(lead, summary, width)


def _all_commands(keymap: Keymap, width: int) -> Iterator[Row]:
    yield ()
    yield from cells.wrapped("A command's name also works at the prompt, after :", width, "dim")
    for section, commands in by_section().items():
        yield from ((), cells.text(section.value, "title"))
        yield from _command_rows(commands, keymap, width)


def _command_rows(
    commands: Iterable[Command], keymap: Keymap, width: int, with_usage: bool = True
) -> Iterator[Row]:
    for command in commands:
        keys = " ".join(keymap.keys(command.name))
        lead = ((f" {keys:<9}", "key"), (f"{command.name:<{_NAME}}", "bold"))
        *rows, last = _beside(lead, command.summary, width)
        usage = (f"  {command.usage}", "dim")
        if not (with_usage and command.usage):
            yield from (*rows, last)
        elif cells.width((*last, usage)) <= width:
            yield from (*rows, (*last, usage))
        else:
            yield from (*rows, last, *cells.wrapped(command.usage, width, "dim", cells.width(lead)))


def _fixed_key_rows(places: Iterable[str], width: int) -> Iterator[Row]:
    for place in places:
        yield from ((), cells.text(place, "title"))
        for keys, does in FIXED_KEYS[place].items():
            yield from _beside(((f" {keys:<23}", "key"),), does, width)


def _explained(keys: str, does: str, width: int) -> list[Row]:
    return _beside(((f" {keys:<{9 + _NAME}}", "key"),), does, width)


def _beside(lead: Row, words: str, width: int) -> list[Row]:
    """The words after the lead, and wrapped so that they stay clear of it."""
    indent = cells.width(lead)
    first, *rest = cells.wrap(words, width - indent)
    return [(*lead, (first, "")), *(cells.text(" " * indent + line) for line in rest)]
