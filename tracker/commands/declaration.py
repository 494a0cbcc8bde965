"""Declaring a command. Its parser, usage, completion, prompt, help and page all come from this."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

from attrs import frozen

from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Pairs

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Section(Enum):
    """The headings of help and of the manual, in their order."""

    TURNS = "Turns"
    ACTIONS = "Actions"
    COMBATANTS = "Combatants"
    PREPARING = "Preparing"
    SELECTING = "Selecting"
    MAP = "The map"
    ENCOUNTER = "The encounter"
    TRACKER = "The tracker"
    UNLISTED = ""  # Other commands hand over to these. No line or key can.


class Runs(Enum):
    # handler(context: CommandContext, **values) is one log entry, and one undo.
    LOGGED = auto()
    # handler(session: SessionControl, scope: Scope, **values) returns a message, or what is to be
    # done instead: another Request, or an Amendment.
    AT_ONCE = auto()
    # The same, but it only returns a request, so it can amend an entry.
    AS_ANOTHER = auto()
    # It has a handler in `tui`, and none here.
    ON_SCREEN = auto()


class Takes(Enum):
    """Which keys of a line go into the request's draft."""

    NOTHING = auto()
    ROLLS = auto()  # `rolls=`, and overrides.
    FUSE_KEYS = auto()  # It may end the round, so it takes the keys of whatever goes off then.


@frozen
class Command:
    """One thing that the GM can ask for.

    `command` or `screen_command` makes it as its module is imported, and it never changes.
    """

    name: str
    section: Section
    summary: str
    parameters: tuple[Parameter, ...] = ()
    handler: Callable[..., Any] | None = None
    runs: Runs = Runs.LOGGED
    takes: Takes = Takes.NOTHING
    example: str = ""  # For the message where something is missing.
    bookkeeping: bool = False  # An account of the fight leaves it out.
    depends_on_turn: bool = False  # It means something else once the turn has moved.

    @property
    def usage(self) -> str:
        return " ".join(each.usage() for each in self.parameters if each.listed)

    @property
    def positional(self) -> list[Parameter]:
        return [each for each in self.parameters if not each.key and not isinstance(each, Pairs)]

    @property
    def keyed(self) -> dict[str, Parameter]:
        return {each.key: each for each in self.parameters if each.key}

    @property
    def pairs(self) -> Pairs | None:
        return next((each for each in self.parameters if isinstance(each, Pairs)), None)


DECLARED: dict[str, Command] = {}  # `registry.py` imports the handlers, which fills this.


def command(
    name: str, section: Section, summary: str, *parameters: Parameter, **settings: Any
) -> Callable[[Handler], Handler]:
    """Declare the decorated function as a command's handler. `settings` are fields of `Command`."""

    def declare(handler: Handler) -> Handler:
        DECLARED[name] = Command(name, section, summary, parameters, handler, **settings)
        return handler

    return declare


def screen_command(name: str, section: Section, summary: str, *parameters: Parameter) -> None:
    DECLARED[name] = Command(name, section, summary, parameters, runs=Runs.ON_SCREEN)
