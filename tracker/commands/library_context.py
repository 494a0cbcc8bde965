"""A command's context, with the library that a pack's summons and shapes come from."""

from tracker.commands.context import CommandContext
from tracker.commands.roster import arrivals
from tracker.model.encounter import Combatant


class LibraryContext(CommandContext):
    """The context that the session makes for each run of a logged command.

    It adds what needs `arrivals`. That module imports `CommandContext`, so these cannot be there.
    """

    def call_in(self, creature: str, copies: int, side: str) -> list[Combatant]:
        return arrivals.summon(self, arrivals.from_the_library(self.scope, creature), copies, side)

    def creature_called(self, name: str) -> Combatant:
        return arrivals.as_a_shape(self, arrivals.from_the_library(self.scope, name))
