"""A mode takes the keys for a while, and says what the screen and its prompt show meanwhile."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.session.unfinished import Unfinished
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport

if TYPE_CHECKING:
    from tracker.engine.run.resolution import Resolution
    from tracker.session.builder import Builder

FooterKeys = Sequence[tuple[str, str]]  # Each key, and what it does.
DIGITS = tuple("1234567890")  # In the order of the options that they pick.
NEW_LINE = "ctrl+n"  # In a text that may have line breaks.
_STEPS = {"j": 1, "down": 1, "k": -1, "up": -1}
_PAGES = {"pagedown": 1, " ": 1, "pageup": -1}
_SHORT_NAMES = {"Esc": "escape", "Bksp": "backspace", "Del": "delete", "Space": " "}


def moved(key: str, place: int, count: int, page: int) -> int | None:
    """Where a key takes a place in a list, or None if it is no key for that."""
    if key in _STEPS:
        place += _STEPS[key]
    elif key in _PAGES:
        place += _PAGES[key] * max(page, 1)
    elif key in ("home", "g", "end", "G"):
        place = 0 if key in ("home", "g") else count
    else:
        return None
    return max(0, min(place, count - 1))


def key_name(key: str) -> str:
    if key == " ":
        return "Space"
    return key.capitalize() if key.isalpha() and len(key) > 1 else key


def does_nothing(key: str, where: str) -> Refused:
    return Refused(f"{key_name(key)} does nothing {where}")


def key_named(name: str) -> str | None:
    """The key that a name in the footer stands for. None where it stands for several."""
    if name in ("Enter", "Tab") or name.startswith(("ctrl+", "shift+")) or name[1:].isdigit():
        return name.casefold()
    return name if len(name) == 1 else _SHORT_NAMES.get(name)


class Editor:
    """The text of a prompt. Several may be open, and they take turns in the one Input."""

    def __init__(self, text: str = "", replace: bool = False) -> None:
        """With `replace` the text is selected: typing starts afresh, and the arrows keep it."""
        self.text = text
        self.selection = (0 if replace else len(text), len(text))

    def select_all(self) -> None:
        self.selection = (0, len(self.text))

    @property
    def is_all_selected(self) -> bool:
        """So that typing starts afresh, as it does where there is no text."""
        return tuple(self.selection) == (0, len(self.text))

    def set(self, text: str) -> None:
        self.text, self.selection = text, (len(text), len(text))


class PromptRow(NamedTuple):
    """What the prompt's line shows. Without an editor it is only a line of text."""

    label: Row
    editor: Editor | None = None
    hint: Row = ()


class HintedPrompt(NamedTuple):
    """Its hint stands after what is typed, or above it where there is no room."""

    label: Row
    editor: Editor
    hint: str
    gap: int

    def has_room(self, width: int) -> bool:
        typed_and_hint = f"{self.editor.text} {'':{self.gap}}{self.hint}"  # With the cursor.
        return cells.width(self.label + cells.text(typed_and_hint)) <= width

    def row(self, width: int) -> PromptRow:
        beside = cells.text(" " * self.gap + self.hint, "dim") if self.has_room(width) else ()
        return PromptRow(self.label, self.editor, beside)

    def rows_above(self, width: int, most: int = 2) -> list[Row]:
        if self.has_room(width) or not self.hint:
            return []
        return cells.wrapped_to(self.hint, width - 1, most, "dim", indent=1)


class Typing(Protocol):
    """The screen's Input, as the modes see it."""

    def edit(self, editor: Editor, key: str) -> bool: ...
    def type_into(self, editor: Editor, text: str) -> None: ...


class Awaited(NamedTuple):
    occasion: object  # It compares equal for as long as the players would be asked the same.
    builder: "Builder | None" = None  # Without one, initiative is awaited.


class Place(Enum):
    """Where a mode's own pane goes."""

    NOWHERE = auto()
    BUILDER = auto()
    ACROSS = auto()  # In place of all but the initiative list and the log.
    FORM = auto()  # In place of all but the initiative list; or of all, where room is short.
    PAGE = auto()  # In place of all.


class Mode:
    """The router hands each key to the present mode, which may put another in its place."""

    place = Place.NOWHERE

    def key(self, key: str) -> None:
        raise NotImplementedError

    def footer(self) -> FooterKeys:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise Refused("there is nowhere to paste that: open the prompt first")

    def point_at(self, who: Combatant) -> None:
        """A click on the initiative list."""

    def after_a_pause(self) -> None:
        """No key has come for some seconds, in which the GM has read the screen."""

    def on_leaving(self) -> None:
        """Another has taken its place, or the tracker is about to quit."""

    # What it shows

    def pane(self, view: Viewport) -> Pane:
        raise NotImplementedError

    def pane_owner(self) -> "Mode":
        """The pane keeps its place in a long text for as long as this stays the same."""
        return self

    def prompt(self, width: int) -> PromptRow:
        return PromptRow(())

    def notice(self, width: int) -> list[Row]:
        """Rows above the prompt's line."""
        return []

    def resolution(self) -> "Resolution | None":
        """The action under way, whose sheets and picture are to be shown."""
        return None

    def awaited(self) -> Awaited | None:
        """What it waits for that the players could send from their phones."""
        return None

    def unfinished(self) -> Unfinished | None:
        """What must be on disk, for the fight to open at this step."""
        return None
