"""Reading a pack's TOML tables key by key, noting every mistake instead of stopping at one."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from tracker import limits
from tracker.dice.notation import amount
from tracker.errors import Refused, quoted, unknown
from tracker.packs.pack import KEYS_OF_EVERY_ACTION
from tracker.packs.reading.shapes import SHAPES
from tracker.text import MINUSES, one_line

_PROMPT_PUNCTUATION = frozenset(" .:=,/#\"'")


class BrokenPack(Refused):
    """A pack that cannot be played, with all of its mistakes."""

    def __init__(self, where: str, mistakes: list[str]) -> None:
        self.mistakes = mistakes
        lines = mistakes
        if len(mistakes) > 1:
            lines = [f"{len(mistakes)} mistakes:", *mistakes]
        super().__init__(f"{where}: " + "\n  ".join(lines))


class NamedValue(NamedTuple):
    """What stands under one name in a section, such as `[actions.attack]`."""

    name: str
    raw: Any  # Its TOML value, not yet checked.
    where: str


def row_place(where: str, number: int, row: Mapping[str, Any]) -> str:
    """Where a table's row is, for a message.

    A name is better than a number, since a house pack's rows may follow those of another pack.
    """
    name = row.get("name")
    if name and isinstance(name, str):
        return f"{where}.rows[{quoted(name)}]"
    return f"{where}.rows[{number}]"


def refuse_replacement_dice(text: str) -> None:
    """A GM who writes `2d20kl1` as a modifier means it to replace the roll, not add to it."""
    signed = text.strip().translate(MINUSES).startswith(("+", "-"))
    if not signed and any(term.keep for term in amount(text).terms):
        raise Refused(
            f"a modifier is added to the roll, so {quoted(text)} cannot stand for advantage or "
            f"disadvantage: use a group's row with `dice`, or write +{text} to add these dice"
        )


class Checker:
    """Collects the mistakes in one TOML file, so that the GM is told of them all at once.

    The code that reads a pack, a library file or the settings makes one, passes it to each step,
    and drops it once the file is read. The methods note a mistake instead of raising. Their
    `where` is the dotted path of the value in the file, such as `actions.attack.dice`.
    """

    def __init__(self) -> None:
        self.doubts: list[str] = []  # Mistakes that do not keep the pack from being played.
        self.mistakes: list[str] = []

    def wrong(self, where: str, why: object) -> None:
        """Note a mistake."""
        if len(self.mistakes) < limits.MISTAKES:
            self.mistakes.append(one_line(f"{where}: {why}" if where else str(why)))
        elif len(self.mistakes) == limits.MISTAKES:
            self.mistakes.append("there are more: mend these first")

    def addable(self, value: object, where: str) -> bool:
        """Whether a modifier can be added to a roll. If not, note a doubt."""
        try:
            refuse_replacement_dice(str(value))
        except Refused as why:
            self.doubts.append(f"{where}: {why}")
            return False
        return True

    def _note_unknown(self, where: str, what: str, name: str, known: Collection[str]) -> None:
        if len(self.mistakes) <= limits.MISTAKES:  # Finding the nearest spelling is slow.
            self.wrong(where, unknown(what, name, known))

    def read(self, data: object, where: str, shapes: Mapping[str, str]) -> dict[str, Any]:
        """The valid keys of the table `data`, with their values.

        `shapes` maps each allowed key to a name in SHAPES. A `!` after it makes the key required.
        """
        if not isinstance(data, dict):
            self.wrong(where, f"expected a table, not {quoted(data)}")
            return {}
        valid = {}
        for key, value in data.items():
            place = f"{where}.{key}" if where else key
            if key not in shapes:
                self._note_unknown(place, "key", key, shapes)
            elif self.fits(value, place, shapes[key].rstrip("!")):
                valid[key] = value
        for key, shape in shapes.items():
            if shape.endswith("!") and key not in data:
                self.wrong(where, f"the key '{key}' is missing")
        return valid

    def fits(self, value: object, where: str, shape: str) -> bool:
        """Whether `value` has this shape. If not, note a mistake."""
        wanted = SHAPES[shape]
        try:
            if wanted.test(value):
                return True
            self.wrong(where, f"expected {wanted.description}, not {quoted(value)}")
        except Refused as why:
            self.wrong(where, why)
        return False

    def among(self, name: str, where: str, what: str, known: Collection[str]) -> bool:
        """Whether `name` is one of `known`. If not, note it as an unknown `what`."""
        if name not in known:
            self._note_unknown(where, what, name, known)
        return name in known

    def one_letter(self, letter: str, where: str) -> None:
        if letter and not (len(letter) == 1 and letter.isalpha()):
            self.wrong(f"{where}.letter", "expected one letter")

    def one_word(self, name: str, where: str) -> bool:
        """Whether a name is usable at the prompt."""
        if name and name.isprintable() and not set(name) & _PROMPT_PUNCTUATION:
            return True
        self.wrong(where, f"the name {quoted(name)} must be one word, as in two_words")
        return False

    def key_name(self, name: str, where: str) -> None:
        """Check that the name of a group or an action's key can be typed as `name=value`."""
        if name != (spelled := name.casefold().replace("-", "_")):
            self.wrong(where, f"write this name as {spelled}")
        elif name in KEYS_OF_EVERY_ACTION:
            self.wrong(where, "every action has this key already: choose another name")

    def entries(self, data: Mapping[str, Any], where: str) -> Iterator[NamedValue]:
        """The entries of a section, whose names must be usable at the prompt."""
        if len(data) > limits.PACK_ENTRIES:
            self.wrong(where, f"at most {limits.PACK_ENTRIES} belong here, not {len(data):,}")
        for name, value in islice(data.items(), limits.PACK_ENTRIES):
            if self.one_word(name, where):
                yield NamedValue(name=name, raw=value, where=f"{where}.{name}")
