"""The part of a game that changes a fight."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import ClassVar

from tracker.engine.effects import counters, endings
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game import sheet_figures
from tracker.engine.game.game import Game
from tracker.engine.game.reactions import Reaction
from tracker.engine.play.tactics import Tactics
from tracker.engine.procedures import figures, pack_effects, triggers, zone_play
from tracker.engine.run.events import Event
from tracker.engine.run.narration import fuse_name, gm, weapon_name
from tracker.engine.run.resolution import Resolution
from tracker.engine.stacks import aim_lines
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.turns import deck
from tracker.engine.turns.initiative import Initiative
from tracker.errors import Refused
from tracker.model.effects import Condition, RepeatedSave, Zone
from tracker.model.encounter import Combatant, Fuse

Procedure = Callable[[ActionContext], None]


class Play:
    """A game's procedures, its roles for harm and initiative, and what it does by itself.

    `play_of` makes one wherever it is needed, since it holds nothing but its Game.
    """

    procedures: ClassVar[Mapping[str, Procedure]] = {}  # By the name of the action.
    harm_class: ClassVar[type[HarmRules]] = HarmRules
    initiative_class: ClassVar[type[Initiative]] = Initiative
    tactics_class: ClassVar[type[Tactics]] = Tactics
    has_edges: ClassVar[bool] = False  # Whether its own procedures count advantage.

    def __init__(self, game: Game) -> None:
        self.game, self.pack, self.score = game, game.pack, game.score
        self.harm, self.initiative = self.harm_class(game), self.initiative_class(game)

    def answer(self, resolution: Resolution, event: Event) -> None:
        """The game's own rules come first, so that their rolls keep their places in `rolls=`."""
        self.on_event(resolution, event)
        figures.forget_tallies(resolution, event)
        deck.on_event(resolution, event)
        aim_lines.on_event(resolution, event)
        counters.on_event(resolution, event)
        triggers.on_event(resolution, self.harm, event)
        zone_play.on_event(resolution, self.zone_acts, event)
        endings.on_event(resolution, event)

    def wrap_up(self, resolution: Resolution) -> None:
        """At the end of anything that has changed the fight."""
        endings.use_up(resolution)
        zone_play.follow_the_map(resolution, self.zone_acts)
        endings.follow(resolution)
        before = resolution.encounter
        self.settle(resolution)
        if resolution.encounter is not before:
            endings.follow(resolution)

    def take_reaction(
        self, resolution: Resolution, who: Combatant, reaction: Reaction, against: Combatant
    ) -> None:
        """Pay for one that was offered, and bring about whatever else it does."""
        name = weapon_name(who, reaction.name, otherwise="something")
        resolution.say_twist("{who} reacts with {name}.", who=who, name=name)
        counters.pay(resolution, who, reaction.counter, 1)
        costs = counters.spend_for(resolution, who, [reaction.name, counters.REACTION])
        counters.spend_as_shown(resolution, who, costs)
        endings.after_using(resolution, resolution.now(who), reaction.name, as_a_reaction=True)
        if rule := self.pack.reactions.get(reaction.name):
            context = triggers.outside_any_action(resolution, self.harm, who, against)
            cause = pack_effects.Cause(sheet_figures.lookup(self.pack, who, against))
            with suppress(sheet_figures.Lacking):
                pack_effects.bring_about(context, rule.effect, cause._replace(using=rule.name))

    def zone_acts(self, resolution: Resolution, zone: Zone, who: Combatant) -> None:
        """On one who is in it, at one of its moments."""
        triggers.play_ongoing(resolution, self.harm, who, zone.effect)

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

    def concentrate(self, resolution: Resolution, who: Combatant, effect: Condition) -> None:
        """It is about to hold this. Unless the game says more, that lasts until it is helpless."""

    def read_save(self, text: str) -> RepeatedSave:
        """As the GM has typed it for a condition or a zone."""
        raise Refused(f"{self.pack.title} has no rule for saves: leave out save=")


def play_of(game: Game) -> Play:
    return _class_in(game.played_by)(game)


@cache
def _class_in(module: str) -> type[Play]:
    kind: type[Play] = import_module(module).PLAY if module else Play
    return kind
