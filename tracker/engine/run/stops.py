"""What passes between a procedure and whoever drives it.

A procedure is a plain function that asks for rolls and choices as it goes. Where the draft lacks
an answer, it stops with `Pending`. The driver adds the answer and runs it again from the top, so
going back is running it with one answer fewer.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import Factory, frozen

from tracker.dice.notation import Dice
from tracker.dice.rolling import DiceResult
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.model.steps import LoggedRoll
from tracker.packs.fields import Field
from tracker.packs.tables import TableFigure
from tracker.text import Number

NOBODY = "nobody"
TARGET = "target"  # The key of the line that says whom an action is aimed at.
LATER = "later"  # The source of a line whose stack is not added up until after the roll.
AND_THEN = "+ "  # Begins the detail of a total to which something will be added, as `+ the dodge`.

Alike = Callable[[Number], Hashable]  # Gives the same for totals that do the same.


@frozen
class Replay:
    """What a request needs to know when a correction plays it in the place of a past entry."""

    own_ids: Mapping[int, str] = Factory(dict)  # Those whom the entry added, with their names.
    taken_ids: frozenset[int] = frozenset()  # No newcomer may get one of these.
    earlier_rolls: Mapping[str, DiceResult] = Factory(dict)  # Used where none is typed.
    exact: bool = False  # Stop for any roll or answer that the draft lacks, rather than guess.


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""
    letter: str = ""  # That picks it at once, as for a reaction.


def options_of(field: Field) -> tuple[Option, ...]:
    words = {"flag": ("no", "yes"), "choice": field.choices}.get(field.kind, ())
    notes = dict(field.notes)
    return tuple(Option(word, word, notes.get(word, "")) for word in words)


def options_for(combatants: Sequence[Combatant]) -> tuple[Option, ...]:
    return tuple(Option(names.ids([who]), who.name) for who in combatants)


class Setting(NamedTuple):
    """What a line that the GM can set is set to, and what else it could be."""

    kind: Literal["choice", "number", "text"]
    current: str
    options: tuple[Option, ...] = ()
    wants: str = ""  # Its unit, or the kind of value that it takes.
    of_the_scene: bool = False  # What is picked here holds for everyone.
    is_a_defence: bool = False  # The target's choice, which has one letter in every game.


def setting_of(field: Field, current: str) -> Setting:
    wants = "; ".join(filter(None, (field.means, field.unit))) or field.wants
    if field.zero:
        wants += f"; 0 is {field.zero}"
    if options := options_of(field):
        return Setting("choice", current, options, wants)
    return Setting("number" if field.kind in ("int", "number") else "text", current, wants=wants)


class BuilderLine(NamedTuple):
    """One thing that a resolution shows: a line of a stack, a total, a roll or a ruling.

    Each belongs to one of its steps.
    """

    key: str  # What sets or overrides it: `key=…` or `key:=…`.
    label: str
    detail: str = ""
    value: Dice | None = None
    kind: Literal["line", "total", "warning", "roll", "ruling", "answer"] = "line"
    stack: str = ""
    source: str = ""
    stand_in: bool = False
    overridden: bool = False
    assumed: bool = False  # A default, which neither the GM nor a sheet has given.
    unknown: bool = False  # Its value is missing, so the total of its stack means nothing yet.
    explains: bool = False  # The log keeps it though it adds nothing, as it does an edge.
    is_interim: bool = False  # For a total: it only leads to another, and says little by itself.
    by_the_gm: bool = False  # It is not on any sheet, so a player's total does not hold it.
    pinned: bool | None = None  # None where it cannot be pinned.
    setting: Setting | None = None
    roll: LoggedRoll | None = None
    figure: TableFigure | None = None  # The stand-in that it shows, if a house pack can keep it.
    opposite: str = ""  # For a ruling of yes or no: the other one.

    @property
    def is_a_choice(self) -> bool:
        """It can be set or answered, but has no figure that could be overridden."""
        is_a_setting = self.kind == "line" and self.value is None and self.setting is not None
        return (is_a_setting or self.kind == "answer") and not self.overridden


class Thrower(NamedTuple):
    """Whose roll or total a stop asks for, and what they may be told of it."""

    who: int | None  # An id. None where it is the actor's, or the tracker's own.
    purpose: str  # Its label with `{who}` for the name, and without any figure.
    subject: int | None = None  # The id of that `{who}`.
    chance: float | None = None  # That it succeeds, where that is not the action's own chance.


class Stop(NamedTuple):
    """What a procedure has stopped for."""

    kind: Literal["stack", "roll", "total", "question", "sheet", "stand-in"]
    key: str
    label: str = ""
    dice: Dice = Dice()
    options: tuple[Option, ...] = ()
    default: str | None = None
    wants: str = ""
    if_blank: str = ""  # What an empty answer means.
    takes_dice: bool = False  # For a sheet's figure: a plain number is then not kept.
    sample_words: str = ""  # For a total: words such as may follow it. Empty where none may.
    natural: int | None = None  # For a total: the face of the die that NATURAL_MARK stands for.
    players_own: bool = False  # For a roll: it is a player's, and no part of the actor's action.
    part_of: Dice | None = None  # For a roll: all of it, where more dice follow.
    alike: Alike | None = None
    assuming: str = ""  # For a question: what odds that take its default should say of that.
    figure: TableFigure | None = None  # For a stand-in that a house pack can keep.
    thrower: Thrower | None = None  # For a roll or a total.
    chooser: int | None = None  # For a reaction or a defence: the id of whose choice it is.
    occasion: str = ""  # What its player is told of that, with `{who}` for the actor.


NATURAL_MARK = "!"  # After a total that a player tells, as in `25!`.
STACK_IS_OPEN = Stop("stack", "stack")  # The stacks are whole, and the GM may still change them.


class Pending(Exception):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class Blocked(Refused):
    """The stack is whole, but cannot go on to the dice until a key is given or overridden."""

    def __init__(self, reason: str, give: str = "", override: str = "") -> None:
        self.reason, self.give, self.override = reason, give, override
        remedy = f": give {give}=…" if give else ""
        remedy += f", unless you override the line, as {override}:=…" if override else ""
        super().__init__(reason + remedy)
