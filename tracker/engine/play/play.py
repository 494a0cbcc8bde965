"""The part of a game that changes a fight."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import ClassVar

from tracker.engine.effects import counters
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game.game import Game
from tracker.engine.procedures import figures, triggers
from tracker.engine.run.events import Event
from tracker.engine.run.narration import fuse_name, gm
from tracker.engine.run.resolution import Resolution
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.turns import deck
from tracker.engine.turns.initiative import Initiative
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Fuse

Procedure = Callable[[ActionContext], None]


class Play:
    """A game's procedures, its roles for harm and initiative, and what it does by itself.

    `play_of` makes one wherever it is needed, since it holds nothing but its Game.
    """

    procedures: ClassVar[Mapping[str, Procedure]] = {}  # By the name of the action.
    harm_class: ClassVar[type[HarmRules]] = HarmRules
    initiative_class: ClassVar[type[Initiative]] = Initiative
    has_edges: ClassVar[bool] = False  # Whether its own procedures count advantage.

    def __init__(self, game: Game) -> None:
        self.game, self.pack, self.score = game, game.pack, game.score
        self.harm, self.initiative = self.harm_class(game), self.initiative_class(game)

    def react(self, resolution: Resolution, event: Event) -> None:
        """The game's own rules come first, so that their rolls keep their places in `rolls=`."""
        self.on_event(resolution, event)
        figures.forget_tallies(resolution, event)
        deck.on_event(resolution, event)
        counters.on_event(resolution, event)
        triggers.on_event(resolution, self.harm, event)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        """Whatever the rules do by themselves when a turn or a round passes, or at harm."""

    def settle(self, resolution: Resolution) -> None:
        """Whatever follows from how things stand, at the end of anything that has changed them."""

    def go_off(self, context: ActionContext, fuse: Fuse) -> None:
        context.say(
            "The {fuse} goes off{how}.", fuse=fuse_name(fuse), how=gm(", for the GM to resolve")
        )

    def means_well(self, context: ActionContext) -> bool:
        """Whether the action, with its keys as they stand, is done for an ally."""
        return context.action.helps

    def gains_from_rest(self, who: Combatant, length: str) -> bool:
        """Whether a `short` or `long` rest brings its counters back."""
        return True

    def concentrate(self, resolution: Resolution, who: Combatant, on: str) -> None:
        """It is about to hold a condition of this name on someone."""
        raise Refused(f"{self.pack.title} has no rule for concentration: leave out held_by")


def play_of(game: Game) -> Play:
    kind: type[Play] = import_module(game.played_by).PLAY if game.played_by else Play
    return kind(game)
