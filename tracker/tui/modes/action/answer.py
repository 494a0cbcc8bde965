"""In the builder: what has been typed or picked for the roll or the question at hand."""

from contextlib import suppress

from tracker.dice import rolling
from tracker.engine.run.stops import NATURAL_MARK, Stop
from tracker.errors import Refused
from tracker.session.builder import option_named
from tracker.text import counted, figure
from tracker.tui import cells
from tracker.tui.mode import DIGITS, Editor, FooterKeys, PromptRow, Typing, does_nothing
from tracker.tui.panes.builder_lines import badge

_OPTION_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}
_SHORT_SPAN = 20  # Such as `2 to 12`. A longer one explains itself, and needs the room.
_IN_A_ROLL = "0123456789=+-−., /"


class Answer:
    def __init__(self, stop: Stop, typing: Typing) -> None:
        self.stop, self.editor, self._typing = stop, Editor(), typing
        self.values = [option.value for option in stop.options]
        self.option = self.values.index(stop.default) if stop.default in self.values else 0

    def key(self, key: str) -> bool:
        """True once the answer is given."""
        if key in ("enter", "tab"):
            return True
        if not self.editor.text and (option := self._option_for(key)) is not None:
            self.option = option
            return True
        if self.values and key in _OPTION_STEPS:
            self.option = (self.option + _OPTION_STEPS[key]) % len(self.values)
        elif len(key) == 1 and not self._may_hold(key):
            raise Refused(f"{key} is no roll: {self._what_to_type()}")
        elif not self._typing.edit(self.editor, key):
            raise does_nothing(key, "here: Enter goes on, Backspace goes back")
        return False

    def _may_hold(self, character: str) -> bool:
        stop = self.stop
        if stop.kind not in ("roll", "total") or stop.takes_words or rolling.is_card(stop.dice):
            return True
        return character in _IN_A_ROLL or (character == NATURAL_MARK and stop.natural is not None)

    def _what_to_type(self) -> str:
        stop = self.stop
        if stop.kind == "roll":
            return "type what the dice show, or Enter for the tracker's"
        if stop.natural is None:
            return "type the total"
        return f"type the total, with {NATURAL_MARK} after it for a natural {stop.natural}"

    def _option_for(self, key: str) -> int | None:
        if self.values == ["no", "yes"] and key in ("n", "y"):
            return 0 if key == "n" else 1
        return DIGITS.index(key) if key in DIGITS[: len(self.values)] else None

    @property
    def text(self) -> str:
        typed = self.editor.text.strip()
        if not self.values:
            return typed
        return option_named(self.stop.options, typed) if typed else self.values[self.option]

    def prompt(self, width: int, offer: str) -> PromptRow:
        """`offer` is what the player has sent, if anything."""
        stop = self.stop
        dice = f" {stop.dice}" if stop.kind == "roll" and not rolling.is_card(stop.dice) else ""
        label = cells.cut(f" {stop.label}{dice}", width // 2)
        sign = " = " if stop.kind == "sheet" else " ▸ "
        hint = cells.text(f"  {self._hint()}", "dim")
        if offer and not self.editor.text:
            hint = ((f" {offer} ", "good bold reverse"), (" from their phone", "good"))
        return PromptRow((*badge(stop), (label + sign, "bold")), self.editor, hint)

    def _hint(self) -> str:
        stop = self.stop
        if stop.kind == "total" and stop.natural is not None:
            return f"as the player tells it; 25{NATURAL_MARK} is a natural {stop.natural}"
        if stop.kind == "total":
            return "as the player tells it" + (", such as 11 slashing" if stop.takes_words else "")
        if stop.kind != "roll":
            default = stop.options[self.option].label if stop.options else stop.default
            default = default or stop.if_blank
            return f"Enter: {default}" if default and not self.editor.text else ""
        if rolling.is_card(stop.dice):
            return f"{rolling.span(stop.dice)}; Enter deals one"
        with suppress(Refused):
            result = rolling.read(stop.dice, self.editor.text)
            if result.final:
                return f"final total {figure(result.total)}"
            if any(term.success for term in stop.dice.terms):
                return counted(result.total, "success", "successes")
            return f"the dice show {figure(result.shown)}, total {figure(result.total)}"
        span = rolling.span(stop.dice)
        return f"what the dice show: {span}" if len(span) <= _SHORT_SPAN else span

    def footer(self, has_offer: bool) -> FooterKeys:
        for_a_roll = [("Enter", "tracker rolls"), ("=", "final total")]
        own = for_a_roll if self.stop.kind == "roll" else [("Enter", "go on")]
        if self.stop.takes_words:  # The damage, where a hit that was told may have been critical.
            own.append(("↑ =", "change an outcome"))
        if has_offer and not self.editor.text:
            own = [("Enter", "take it"), ("0-9", "type over it"), ("Del", "turn it down")]
        return [*own, ("Bksp", "back"), ("Tab", "roll it all"), ("Esc", "drop")]
