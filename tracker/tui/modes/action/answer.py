"""In the builder: what has been typed or picked for the roll or the question at hand."""

from contextlib import suppress

from tracker.dice import rolling
from tracker.engine.run.steps import worth_of
from tracker.engine.run.stops import NATURAL_MARK, Stop
from tracker.errors import Refused
from tracker.session.builder import option_named
from tracker.session.called_totals import Reading
from tracker.text import counted, figure, is_number, read_number
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.mode import (
    DIGITS,
    Editor,
    FooterKeys,
    HintedPrompt,
    PromptRow,
    Typing,
    does_nothing,
)
from tracker.tui.panes.builder_lines import badge

_OPTION_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}
_SHORT_SPAN = 20  # Such as `2 to 12`. A longer one explains itself, and needs the room.
_IN_A_ROLL = "0123456789=+-−., /"
_TURN_ROUND, KEEP = "#", "&"


def what_is_read(reading: Reading) -> str:
    if not reading.as_total:
        return "what the dice show"
    return "the total" + (
        f", before {reading.what_is_added}" if reading.added else ", with its bonuses"
    )


def how_it_is_read(reading: Reading, text: str) -> str:
    """Refuses what cannot be read."""
    result = reading.read(text)
    total, shown = figure(result.total), f"the dice show {figure(result.shown)}"
    if reading.as_total and is_number(number := text.strip().removesuffix(NATURAL_MARK)):
        called = f"{number}, {reading.what_is_added}: total" if reading.added else "total"
        return f"{called} {total}" + ("" if result.final else f", so {shown}")
    if result.final:
        return f"final total {total}"
    if any(term.success for term in reading.dice.terms):
        return counted(result.total, "success", "successes")
    return f"{shown}, total {total}"


class Answer:
    def __init__(self, stop: Stop, reading: Reading, typing: Typing) -> None:
        self.reading = reading
        self.stop, self.editor, self._typing = stop, Editor(), typing
        self.values = [option.value for option in stop.options]
        self.option = self.values.index(stop.default) if stop.default in self.values else 0
        self._is_picked = False  # An option, by the GM.

    def pick(self, option: int) -> None:
        self.editor.set("")
        self.option, self._is_picked = option, True

    @property
    def is_given(self) -> bool:
        """By the GM, so that nothing that a phone has sent takes its place."""
        return self._is_picked or bool(self.editor.text.strip())

    def key(self, key: str) -> bool:
        """True once the answer is given."""
        if key in ("enter", "tab"):
            return True
        if self.editor.is_all_selected and (option := self._option_for(key)) is not None:
            self.pick(option)
            return True
        if key == " " and self.editor.is_all_selected and self.stop.kind == "roll":
            self.editor.set(self.editor.text)  # The next face joins those that were too few.
        if key == _TURN_ROUND and self.stop.kind == "roll":
            self.reading = self.reading.turned()
        elif self.values and key in _OPTION_STEPS:
            self.pick((self.option + _OPTION_STEPS[key]) % len(self.values))
        elif len(key) == 1 and not self._may_hold(key):
            raise Refused(f"{key} is no roll: {self._what_to_type()}")
        elif not self._typing.edit(self.editor, key):
            raise does_nothing(key, "here: Enter goes on, Backspace goes back")
        return False

    def _may_hold(self, character: str) -> bool:
        stop = self.stop
        if stop.kind not in ("roll", "total") or stop.sample_words or rolling.is_card(stop.dice):
            return True
        takes_the_mark = stop.natural is not None or self.reading.as_total
        return character in _IN_A_ROLL or (character == NATURAL_MARK and takes_the_mark)

    def _what_to_type(self) -> str:
        stop = self.stop
        if stop.kind == "roll":
            return f"type {what_is_read(self.reading)}, or Enter for the tracker's"
        if stop.natural is None:
            return "type the total"
        return f"type the total, with {NATURAL_MARK} after it for a natural {stop.natural}"

    def _option_for(self, key: str) -> int | None:
        if key in (letters := [option.letter for option in self.stop.options]):
            return letters.index(key)
        if self._is_an_offer and key in DIGITS:
            return self._offer_with(key)
        if self.values == ["no", "yes"] and key in ("n", "y"):
            return 0 if key == "n" else 1
        return DIGITS.index(key) if key in DIGITS[: len(self.values)] else None

    def _offer_with(self, digit: str) -> int:
        """The one whose name ends in it, as `Divine Smite, slot 2`. The list shows no digits."""
        named = [n for n, x in enumerate(self.stop.options) if x.label.endswith(f" {digit}")]
        if len(named) != 1:
            raise Refused(f"{digit} is no answer to this: {self._hint()}")
        return named[0]

    @property
    def text(self) -> str:
        typed = self.editor.text.strip()
        if not self.values:
            return typed
        return option_named(self.stop.options, typed) if typed else self.values[self.option]

    def _label(self, width: int) -> Row:
        stop = self.stop
        rolled = self.reading.own if self.reading.as_total else stop.dice
        dice = f" {rolled}" if stop.kind == "roll" and not rolling.is_card(stop.dice) else ""
        label = cells.cut_within(f" {stop.label}", width * 5 // 8 - len(dice)) + dice
        sign = " = " if stop.kind == "sheet" else " ▸ "
        return *badge(stop, self.reading.as_total), (label + sign, "bold")

    def _hinted(self, width: int) -> HintedPrompt:
        return HintedPrompt(self._label(width), self.editor, self._hint(), gap=2)

    def prompt(self, width: int, offer: str) -> PromptRow:
        """`offer` is what the player has sent, if anything."""
        row = self._hinted(width).row(width)
        if offer and not self.is_given:
            words = next((x.label for x in self.stop.options if x.value == offer), offer)
            sent = ((f" {words} ", "good bold reverse"), (" from their phone", "good"))
            return row._replace(hint=sent)
        return row

    def notice(self, width: int, has_offer: bool) -> list[Row]:
        if has_offer and not self.is_given:
            return []
        return self._hinted(width).rows_above(width)

    def _hint(self) -> str:
        stop = self.stop
        if stop.kind == "total":
            return self._hint_for_a_total()
        if self._is_an_offer:
            offered = (f"{x.letter} {x.label} {x.note}" for x in stop.options[1:])
            return "; ".join([*offered, "Enter passes" if self.option == 0 else "Enter takes it"])
        if stop.kind != "roll":
            default = stop.options[self.option].label if stop.options else stop.default
            default = default or stop.if_blank
            return f"Enter: {default}" if default and not self.editor.text else ""
        if rolling.is_card(stop.dice):
            return f"{rolling.span(stop.dice)}; Enter deals one"
        with suppress(Refused):
            return how_it_is_read(self.reading, self.editor.text)
        span = rolling.span(stop.dice)
        if self.reading.as_total:
            return what_is_read(self.reading)
        return f"what the dice show: {span}" if len(span) <= _SHORT_SPAN else span

    @property
    def _is_an_offer(self) -> bool:
        """Of a reaction: it has a letter for each, but none for passing."""
        letters = [option.letter for option in self.stop.options]
        return any(letters) and not letters[0]

    def _hint_for_a_total(self) -> str:
        stop, text, added = self.stop, self.editor.text.strip(), self.reading.added
        if added and is_number(number := text.removesuffix(NATURAL_MARK)):
            total = figure(read_number(number) + worth_of(added))
            return f"{number}, {self.reading.what_is_added}: {total}"
        said = what_is_read(self.reading._replace(as_total=True))
        if stop.natural is not None:
            return f"{said}; 25{NATURAL_MARK} is a natural {stop.natural}"
        return said + (f", such as 11 {stop.sample_words}" if stop.sample_words else "")

    def footer(self, has_offer: bool) -> FooterKeys:
        for_a_roll = [("Enter", "tracker rolls"), ("=", "final total")]
        if self.reading.may_turn:
            for_a_roll.insert(1, (_TURN_ROUND, "as dice" if self.reading.as_total else "as total"))
        own = for_a_roll if self.stop.kind == "roll" else [("Enter", "go on")]
        if self._is_an_offer:
            own = [*((x.letter, x.label) for x in self.stop.options[1:]), ("Enter", "pass")]
        if self.stop.figure:
            own.append((KEEP, "keep it as the book's"))
        if self.stop.sample_words:  # The damage, where a hit that was told may have been critical.
            own.append(("↑ =", "change an outcome"))
        if has_offer and not self.is_given:
            over_it = ("↑ ↓", "pick another") if self.values else ("0-9", "type over it")
            own = [("Enter", "take it"), over_it, ("Del", "turn it down")]
        return [*own, ("Bksp", "back"), ("!", "interrupt"), ("Tab", "roll it all"), ("Esc", "drop")]
