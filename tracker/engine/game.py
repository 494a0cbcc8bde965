"""A game, and the games that one encounter can use."""

from collections.abc import Callable, Collection, Mapping
from typing import ClassVar, NamedTuple

from tracker.engine import counters, deck, initiative, tallies, triggers
from tracker.engine.action_context import ActionContext
from tracker.engine.deeds import Deed
from tracker.engine.events import Event
from tracker.engine.initiative import Roller
from tracker.engine.narration import gm
from tracker.engine.resolution import Resolution
from tracker.engine.scoring import Scoring
from tracker.engine.sheets import Record
from tracker.model.encounter import Combatant, Encounter, Fuse
from tracker.packs.pack import Action, Pack
from tracker.text import Number

Procedure = Callable[[ActionContext], None]


class Game(Scoring):
    """A pack, with the code that plays it. A game whose rules need code extends this class.

    One is made when its pack is first loaded, and it holds no state of any fight.
    """

    procedures: ClassVar[Mapping[str, Procedure]] = {}  # By the name of the action.
    # Tallies that go with one of the party into its next fight, by how their names begin.
    lasting_tallies: ClassVar[tuple[str, ...]] = ()

    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        """The name of an action that cannot wait, if there is one."""
        return ""

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        """The action that a foe so near on the map calls for, such as a blow. It beats habit."""
        return ""

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        """Who does an action whose targets are `themselves`, where nobody is marked."""
        return [selected]

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        """The name of the action that is done with this weapon, or the like."""
        own = record.get("action")  # A pack's weapons may have a column for it.
        return (
            own if isinstance(own, str) and own in self.pack.actions else self.pack.default_action
        )

    def usual_deed(self, actor: Combatant, targets: int, reacting: bool) -> Deed | None:
        """What `r` opens, for one who has deeds."""
        return None

    def means_well(self, context: ActionContext) -> bool:
        """Whether the action, with its keys as they stand, is done for an ally."""
        return context.action.helps

    def rollers(self, combatants: list[Combatant]) -> list[Roller]:
        """Those who make one initiative roll each, in the order that results are typed."""
        return initiative.one_for_each_turn(combatants)

    def roll_initiative(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        initiative.roll(resolution, rollers, typed)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        """Whatever the rules do by themselves when a turn or a round passes, or at harm."""

    def settle(self, resolution: Resolution) -> None:
        """Whatever follows from how things stand, at the end of anything that has changed them."""

    def go_off(self, context: ActionContext, fuse: Fuse) -> None:
        context.say("The {fuse} goes off{how}.", fuse=fuse.name, how=gm(", for the GM to resolve"))


class GameAction(NamedTuple):
    game: Game
    action: Action

    @property
    def name(self) -> str:
        return f"{self.game.pack.name}.{self.action.name}"


class Games:
    """An encounter's own game, and a way to load those that it borrows from."""

    def __init__(
        self, own: Game, also_called: Collection[str], load: Callable[[str], Game]
    ) -> None:
        self.own, self._load = own, load
        self._own_names = {"", own.pack.name, own.pack.base, *also_called}

    def named(self, name: str) -> Game:
        """The encounter's own game answers for the packs that it extends."""
        return self.own if name in self._own_names else self._load(name)

    def pack_named(self, name: str) -> Pack:
        return self.named(name).pack

    def settle(self, resolution: Resolution) -> None:
        self.own.settle(resolution)

    def react(self, resolution: Resolution, event: Event) -> None:
        """The game's own rules come first, so that their rolls keep their places in `rolls=`."""
        self.own.on_event(resolution, event)
        tallies.on_event(resolution, event)
        deck.on_event(resolution, event)
        counters.on_event(resolution, event)
        triggers.on_event(resolution, self.own, event)
