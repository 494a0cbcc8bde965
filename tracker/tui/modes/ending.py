"""The page at the end of a fight. A digit begins each thing that the game does next."""

from collections.abc import Iterator
from typing import ClassVar

from tracker.commands import action_requests
from tracker.engine.game.aftermath import NextStep
from tracker.model.request import Request
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.mode import DIGITS, FooterKeys
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import THE_SUMMARY, on_key
from tracker.tui.modes.reader import Reader
from tracker.tui.panes.sheets import drawing
from tracker.tui.panes.sheets.canvas import Canvas
from tracker.tui.state import ScreenState
from tracker.views import ending, fight


@on_key("end")
def end(state: ScreenState) -> None:
    if state.session.encounter.over:
        open_summary(state)
    else:
        submit(state, Request("end"))


@on_key(THE_SUMMARY)
def open_summary(state: ScreenState, of_the_library: str = "", just_done: str = "") -> None:
    if not state.step_from_the_summary:  # Otherwise the GM is back from one of its steps.
        state.digits_of_the_summary.clear()
    state.step_from_the_summary = ""
    state.mode = _Summary(state, of_the_library, just_done)


def _numbered(steps: list[NextStep], given: dict[object, str]) -> dict[str, NextStep]:
    """A step keeps the digit that it was `given` while others are done, if there are enough."""
    by_what = {
        (step.title, *(who.id for who in step.intent.targets)): step
        for step in steps
        if step.intent
    }
    if len({*given, *by_what}) > len(DIGITS):
        given.clear()
    new = [what for what in by_what if what not in given]
    given.update(zip(new, DIGITS[len(given) :], strict=False))
    return {given[what]: step for what, step in by_what.items() if what in given}


class _Summary(Reader):
    """The keys for what follows a fight work on this page too."""

    _COMMANDS: ClassVar = {"rest": "rest", "onward": "next fight", "encounters": "all encounters"}

    def __init__(self, state: ScreenState, of_the_library: str, just_done: str) -> None:
        encounter, game = state.session.encounter, state.session.game
        super().__init__(state, f"The fight {fight.stage(encounter)}", self._page)
        self._of_the_library, self._just_done = of_the_library, just_done
        self._steps = list(game.aftermath.due(encounter))
        self._by_digit = _numbered(self._steps, state.digits_of_the_summary)

    def _page(self, width: int) -> list[Row]:
        session, canvas = self.state.session, Canvas(width)
        if self._just_done:
            canvas.rows += [*cells.wrapped(self._just_done, width, "bold"), ()]
        if self._steps:
            canvas.rows += [cells.text("What comes next", "title"), *self._rows_of_steps(width), ()]
        drawing.draw(canvas, ending.standings(session.encounter, session.game, session.log))
        canvas.add([])
        if self._of_the_library:
            canvas.rows.append(cells.text("The library", "title"))
            canvas.rows += cells.wrapped(self._of_the_library, width)
        return canvas.rows

    def _rows_of_steps(self, width: int) -> Iterator[Row]:
        digits = {id(step): digit for digit, step in self._by_digit.items()}
        size = max(len(step.title) for step in self._steps)
        titles = [""] + [step.title for step in self._steps]
        for before, step in zip(titles, self._steps, strict=False):
            title = "" if step.title == before and not step.intent else step.title
            lead = ((f"{digits.get(id(step), ' ')} ", "key"), (title.ljust(size + 2), "bold"))
            first, *rest = cells.wrap(step.text, width - cells.width(lead))
            yield (*lead, (first, ""))
            yield from (cells.text(" " * cells.width(lead) + line) for line in rest)

    def key(self, key: str) -> None:
        if key in self._by_digit:
            self.close_and(self._begin, self._by_digit[key])
        elif (name := self.state.keymap.command(key) or "") in (*self._COMMANDS, "undo"):
            self.close()
            self.state.invoke(name)
        else:
            super().key(key)

    def _begin(self, step: NextStep) -> None:
        assert step.intent
        self.state.step_from_the_summary = step.intent.what.action
        submit(self.state, action_requests.request_of(self.state.scope, step.intent))

    def footer(self) -> FooterKeys:
        keys = [(self.state.keymap.key(name), does) for name, does in self._COMMANDS.items()]
        digits = [("1-9", "do it")] if self._by_digit else []
        return [*digits, *keys, ("j k", "scroll"), ("Esc", "close")]
