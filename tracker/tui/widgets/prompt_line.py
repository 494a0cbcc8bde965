"""The line in which the GM types: a real Input, with a label before it and a hint after it."""

from collections.abc import Callable
from typing import ClassVar, Self, cast

from rich.cells import cell_len, chop_cells
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import Input
from textual.widgets.input import Selection

from tracker import limits
from tracker.errors import Refused
from tracker.text import one_line
from tracker.tui import cells
from tracker.tui.mode import Editor, PromptRow
from tracker.tui.widgets.cached import CachedWidget
from tracker.tui.widgets.stage import Stage

_BREAK = "⏎"  # Stands for a line break while it is typed.
_ACTIONS: dict[str, Callable[[Input], None]] = {
    key: action
    for keys, action in {
        "left": Input.action_cursor_left,
        "right": Input.action_cursor_right,
        "home ctrl+a": Input.action_home,
        "end ctrl+e": Input.action_end,
        "alt+left ctrl+left": Input.action_cursor_left_word,
        "alt+right ctrl+right": Input.action_cursor_right_word,
        "shift+left": lambda line: line.action_cursor_left(select=True),
        "shift+right": lambda line: line.action_cursor_right(select=True),
        "shift+home": lambda line: line.action_home(select=True),
        "shift+end": lambda line: line.action_end(select=True),
        "backspace": Input.action_delete_left,
        "delete": Input.action_delete_right,
        "alt+backspace ctrl+backspace ctrl+w": Input.action_delete_left_word,
        "alt+delete ctrl+delete alt+d": Input.action_delete_right_word,
        "ctrl+k": Input.action_delete_right_all,
        "ctrl+u": Input.clear,
        "ctrl+x": Input.action_cut,
        "ctrl+v": Input.action_paste,
    }.items()
    for key in keys.split()
}


class PromptLine(Input, CachedWidget, inherit_bindings=False, inherit_css=False):
    """The router drives it, so no key ever reaches it as an event.

    Its label is a part of it, and not a widget of its own, so that opening a prompt lays nothing
    out again. With no prompt open, the label is all that shows.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = Input.COMPONENT_CLASSES
    virtual_size = reactive(Size(0, 0), layout=False)

    def __init__(self) -> None:
        self._row = PromptRow(())
        self._own_style: Style | None = None
        self._styles_of_parts: dict[tuple[tuple[str, ...], bool], Style] = {}
        super().__init__(select_on_focus=False, validate_on=())
        self.cursor_blink = False
        self.disable_messages(Input.Changed)

    def show(self, row: PromptRow) -> None:
        old, self._row = self._row, row
        if row.editor:
            self._load(row.editor)
        if old != row and row.editor:
            self.virtual_size = Size(self.content_width, 1)
            self.app.cursor_position = self.cursor_screen_offset
        if old != row:
            self.refresh()

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """A typed letter goes out in the same frame as what it changes in the panes."""
        if layout or recompose or not (self.is_attached and self.outer_size.area):
            return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)
        cast(Stage, self.screen).repaint(self, [0])
        return self

    def edit(self, editor: Editor, key: str) -> bool:
        """False if it is no editing key."""
        if len(key) == 1:
            self.type_into(editor, key)
        elif key in _ACTIONS:
            self._load(editor)
            _ACTIONS[key](self)
            self._store(editor)
        return len(key) == 1 or key in _ACTIONS

    def type_into(self, editor: Editor, text: str) -> None:
        """Line breaks stay. It is for the prompt to allow them or not."""
        self._load(editor)
        text = _BREAK.join(map(one_line, text.splitlines())) if text != "\n" else _BREAK
        if len(self.value) - len(self.selected_text) + len(text) > limits.LINE:
            raise Refused(f"that is too long: a line has at most {limits.LINE:,} characters")
        self.replace(text, *sorted(self.selection))
        self._store(editor)

    def _load(self, editor: Editor) -> None:
        self.value = one_line(editor.text.replace("\n", _BREAK))
        self.selection = Selection(*editor.selection)

    def _store(self, editor: Editor) -> None:
        editor.text, editor.selection = self.value.replace(_BREAK, "\n"), self.selection

    def click_at(self, where: Offset) -> None:
        if editor := self._row.editor:
            column = where.x - self._label_width + self.scroll_offset.x
            before = chop_cells(self.value, column)[:1] if column > 0 else []
            self.cursor_position = len("".join(before))
            self._store(editor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()  # Input's own handler knows nothing of the label.

    # Input works its colours out afresh at each key, which is slow. They change with the theme.

    @property
    def rich_style(self) -> Style:
        if self._own_style is None:
            self._own_style = super().rich_style
        return self._own_style

    def get_component_rich_style(
        self, *names: str, partial: bool = False, default: Style | None = None
    ) -> Style:
        if (names, partial) not in self._styles_of_parts:
            style = super().get_component_rich_style(*names, partial=partial, default=default)
            self._styles_of_parts[names, partial] = style
        return self._styles_of_parts[names, partial]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._own_style, self._styles_of_parts = None, {}

    # Making room for the label

    @property
    def _label_width(self) -> int:
        return cells.width(self._row.label) if self._row.editor else 0

    @property
    def content_width(self) -> int:
        return super().content_width + self._label_width

    @property
    def scrollable_content_region(self) -> Region:
        return super().scrollable_content_region.shrink((0, 0, 0, self._label_width))

    @property
    def cursor_screen_offset(self) -> Offset:
        return super().cursor_screen_offset + Offset(self._label_width, 0)

    def render_line(self, y: int) -> Strip:
        stage, row = cast(Stage, self.screen), self._row
        width = self.outer_size.width
        if not row.editor:
            return stage.strip(cells.fit(row.label, width))
        typed = super().render_line(y).crop(0, cell_len(self.value) + 1)
        hint = cells.fit(row.hint, width - self._label_width - typed.cell_length)
        parts = [stage.strip(row.label), typed, stage.strip(hint)]
        return Strip.join(parts).adjust_cell_length(width, stage.ink(""))
