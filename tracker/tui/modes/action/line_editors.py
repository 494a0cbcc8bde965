"""In the builder: the prompts that add a line, type over one, or keep the stack."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.engine.run.stops import TARGET, BuilderLine
from tracker.engine.stacks import own_lines
from tracker.errors import Refused
from tracker.model.request import Request
from tracker.packs.tables import TableFigure
from tracker.tui.cells import Pane, Viewport
from tracker.tui.mode import Editor, FooterKeys
from tracker.tui.modes.action import aiming
from tracker.tui.modes.action.answer import KEEP, what_is_read
from tracker.tui.modes.action.builder_view import BuilderView
from tracker.tui.modes.prompt import Prompt


class LineEditor(Prompt):
    """Text that changes the request. The builder shows the outcome as it is typed."""

    def __init__(
        self, view: BuilderView, label: str, changed: Callable[[str], Request], hint: str, text: str
    ) -> None:
        """The `text` that it starts with is selected."""
        self.view, self._changed = view, changed
        editor = Editor(text, replace=True)
        super().__init__(view.state, label, self.adopt, hint=hint, editor=editor, back=view)

    def adopt(self, text: str) -> None:
        self.view.change(self._changed(text))
        if (missing := self.view.place_of_what_is_missing()) is not None:
            self.view.cursor, self.view.is_at_rest = missing, False

    def refresh(self) -> None:
        self._preview = self.view.builder.context
        with suppress(Refused):
            self._preview = self.view.builder.attempt(self._changed(self.editor.text.strip()))

    def key(self, key: str) -> None:
        if key == "tab":
            self.submit()
            self.view.key(key)
        else:
            super().key(key)

    def pane(self, view: Viewport) -> Pane:
        return self.view.pane_of(self._preview, view)


class NameEditor(LineEditor):
    """For what an action begins by asking. The list of names closes once one is taken."""

    def __init__(self, view: BuilderView, line: BuilderLine, begun: str) -> None:
        changed = partial(view.builder.with_typed_setting, line)
        super().__init__(view, line.label, changed, "a name", "")
        self.editor.set(begun)
        self.refresh()

    def adopt(self, text: str) -> None:
        super().adopt(text)
        self.view.follow_builder()
        aiming.open_if_called_for(self.view)


class FigureEditor(LineEditor):
    """Over a stand-in, which the house pack can keep."""

    def __init__(self, view: BuilderView, line: BuilderLine, figure: TableFigure) -> None:
        self._figure, overridden = figure, partial(view.builder.with_override, line)
        hint = f"the book's figure; {KEEP} after it keeps it for good"
        super().__init__(view, f"override {line.label}", overridden, hint, "")

    def key(self, key: str) -> None:
        if key != KEEP:
            super().key(key)
        elif text := self.editor.text.strip():
            self.close_and(self.view.keep_figure, self._figure, text)
        else:
            raise Refused("type the book's figure first")

    def footer(self) -> FooterKeys:
        return [(KEEP, "keep it as the book's"), ("Enter", "this once"), ("Esc", "drop it")]


class OwnLineEditor(LineEditor):
    def __init__(self, view: BuilderView, text: str) -> None:
        action = view.builder.context.action
        if action is None or not action.stacks:
            raise Refused("this action has no stack to add a line to")
        self._action = action
        self._stacks = list(action.stacks.items())  # The one that the line goes to is first.
        super().__init__(view, "own line", self._with_line, "", text)
        self.editor.set(text)  # A sign is typed after, and not over.

    def _with_line(self, text: str) -> Request:
        stack, _ = self._stacks[0]
        return self.view.builder.with_own_lines(text, stack)

    def adopt(self, text: str) -> None:
        super().adopt(text)
        # The cursor goes to the new line, ready for * or Delete.
        count = len(self.view.builder.draft.own_lines)
        self.view.cursor = self.view.place_of_key(own_lines.own_line_key(count))

    def refresh(self) -> None:
        super().refresh()
        stack, described = self._stacks[0]
        if effect := self.view.builder.effect_of_own_lines(self._preview):
            self.hint = effect
        else:
            self.hint = f"adds to {described}, as in: {own_lines.example_for(self._action, stack)}"

    def key(self, key: str) -> None:
        if key == "tab":
            self._stacks.append(self._stacks.pop(0))
            self.refresh()
        else:
            super().key(key)

    def footer(self) -> FooterKeys:
        return [("Tab", "another stack"), *super().footer()]


def type_over(view: BuilderView, line: BuilderLine) -> None:
    builder = view.builder
    overridden = partial(builder.with_override, line)
    if not line.key:
        raise Refused("this line follows from the others: type over one of those, or the total")
    if line.kind == "answer":  # It is asked again.
        view.change(builder.without_answer(line))
    elif line.kind == "roll":
        reading = builder.reading_of(builder.context.rolls_asked[line.key])
        label, hint = f"{line.label} {line.value}", f"{what_is_read(reading)}; or =TOTAL"
        view.state.mode = LineEditor(view, label, overridden, hint, "")
    elif line.is_a_choice:
        type_setting(view, line)
    elif line.stand_in and line.figure:
        view.state.mode = FigureEditor(view, line, line.figure)
    else:
        label, hint = f"override {line.label}", "the value to use; empty for the usual"
        view.state.mode = LineEditor(view, label, overridden, hint, line.opposite)


def type_setting(view: BuilderView, line: BuilderLine) -> None:
    if (setting := line.setting) is None:
        raise Refused("this line has no options: = types over it")
    text = setting.current if setting.kind == "text" else ""
    changed = partial(view.builder.with_typed_setting, line)
    hint = "a name" if setting.options else setting.wants
    hint += ", or several with commas between" if line.key == TARGET else ""
    view.state.mode = LineEditor(view, line.label, changed, hint, text)


def keep_stack(view: BuilderView) -> None:
    state, action = view.state, view.builder.context.action
    if view.reopened or action is None or not action.stacks:
        raise Refused("only a stack that has not been rolled yet can be kept here")

    def accept(name: str) -> None:
        state.session.submit(view.builder.request_to_keep(name))
        state.say(f"Kept as {name}: {state.keymap.key('actions')} lists it.")

    state.mode = Prompt(state, "keep this stack as", accept, back=view)
