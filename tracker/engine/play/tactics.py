"""What a combatant might do in a simulated fight, and how it answers where the GM would be asked.

It only offers and chooses. What comes of a choice, and whether it is allowed, is for the rules.
"""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from tracker.engine.game.choices import SheetAction
from tracker.engine.game.game import Game
from tracker.engine.game.reactions import hindrance
from tracker.engine.procedures.figures import counts_earlier_actions
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Stop
from tracker.engine.stacks import reactions
from tracker.model.encounter import Combatant, Encounter
from tracker.model.request import Draft
from tracker.text import Number, in_units, key_of

YES = "yes"
_METRES_IN_A_SECOND = 1.5  # A stand-in, for a sheet with no speed.
_COUNTED_ACTIONS = 3  # In a turn, where each further one is harder.


class Act(NamedTuple):
    """One of the game's actions, with its keys filled in."""

    action: str
    values: tuple[tuple[str, str], ...] = ()
    is_for_all: bool = False  # Every foe is its target, whatever its area.

    @staticmethod
    def of(offered: SheetAction) -> "Act":
        return Act(offered.action, tuple(offered.values.items()))


class Use(Enum):
    """The part of a turn that something takes."""

    ACTION = auto()
    BONUS = auto()  # One in a turn, besides the action.
    FREE = auto()
    AFTER_ANOTHER = auto()  # As another's turn ends.


class Tactic(NamedTuple):
    """One way to spend a part of a turn, such as a weapon, a spell, or a routine of attacks."""

    name: str
    acts: tuple[Act, ...]
    use: Use = Use.ACTION
    heals: bool = False  # It is for an ally who has fallen.
    spreads: bool = False  # No two of its acts may have the same target.
    is_limited: bool = False  # It spends something that does not come back with each turn.
    cost: int = 1  # In what those that come after another's turn share.
    detail: object = None  # Whatever its game wants to have again.


class Tactics:
    """The role of a game that chooses for its combatants. As it stands, each attacks with a weapon.

    One is made for each simulation, and holds nothing of any fight.
    """

    # Whether an action between two, off the map, leaves all others out of it, unless they are not
    # `self_contained`. A pack's own rules can do nothing else, so this is only for a game's code.
    has_private_actions: ClassVar[bool] = False
    knows_death: ClassVar[bool] = False  # Whether the game's rules ever call a character dead.
    ABOUT_STAND_INS: ClassVar[str] = ""  # A sentence, for a fight that has any.
    SAID_ALREADY: ClassVar[Collection[str]] = ()  # Defaults that its `assumptions` cover.

    def __init__(self, game: Game) -> None:
        self.game, self.pack, self.score = game, game.pack, game.score

    # Before the fight

    def stand_in(self, who: Combatant) -> Combatant:
        """With figures for what its sheet lacks. The very same, if it needs none."""
        return who

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        """What this class chooses, as sentences for the GM."""
        if any(map(self._is_counted, self.pack.actions)):
            yield f"Each attacks {_COUNTED_ACTIONS} times in a turn."

    def not_played(self, who: Combatant) -> Iterator[str]:
        """The names of what is on its sheet, and is left to the GM at the table too."""
        yield from ()

    def names_on_the_sheet(self, encounter: Encounter, who: Combatant) -> list[str]:
        """Of all that it could do, and that comes into play only as a `Tactic`."""
        return [each.article.title for each in self.game.choices.on_sheet(encounter, who)]

    def what_it_lacks(self, who: Combatant) -> str:
        """Words to follow `has nothing to attack with`."""
        return ""

    def is_self_contained(self, who: Combatant) -> bool:
        """False for one who may step into what others do."""
        return True

    # What it can do

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        """Of equals, the earlier is taken. They go by its sheet, and by what it is granted."""
        offered = [x for x in self.game.choices.on_sheet(encounter, who) if x.action]
        offered = offered or self._without_a_weapon(encounter, who)
        offered += self._with_a_counter(who)
        return [
            self.tactic(who, each.article.title, Act.of(each), heals=each.aim == "wounded")
            for each in offered
            if each.aim in ("foe", "wounded")
        ]

    def _without_a_weapon(self, encounter: Encounter, who: Combatant) -> list[SheetAction]:
        usual = self.game.choices.usual(encounter, who, targets=1, reacting=False)
        return [usual] if usual else []

    def _with_a_counter(self, who: Combatant) -> list[SheetAction]:
        """Any action of the pack's that a counter of its own is for."""
        spent_by = {key_of(name) for counter in who.counters for name in counter.spent_by}
        actions = (each for each in self.pack.actions.values() if key_of(each.name) in spent_by)
        return [self.game.choices.plain(who, each) for each in actions]

    def tactic(self, who: Combatant, name: str, act: Act, heals: bool = False) -> Tactic:
        """Of one act, which is limited if it uses something up."""
        lasting = (each for each in who.counters if each.reset not in ("turn", "round"))
        spent_by = {key_of(use) for counter in lasting for use in counter.spent_by}
        is_limited = not spent_by.isdisjoint((key_of(name), key_of(act.action)))
        return Tactic(name, (act,), heals=heals, is_limited=is_limited)

    def is_at_hand(self, who: Combatant, tactic: Tactic) -> bool:
        """False where it is quickly seen that the rules would object."""
        return not (who.conditions and who.has_lost(tactic.name))

    def filled_in(self, draft: Draft, act: Act, actor: Combatant, target: Combatant) -> Draft:
        """With any figure that the GM would have to give."""
        return draft

    def can_act(self, who: Combatant) -> bool:
        score = self.score
        is_held_up = who.conditions and (score.is_helpless(who) or score.loses_its_turn(who))
        return score.may_act(who) and not (is_held_up and not score.down(who))

    def openers(self, who: Combatant, has_its_action: bool = True) -> list[Tactic]:
        """What it does by itself as its turn starts, such as getting up."""
        return []

    def last_resort(self, who: Combatant) -> Act | None:
        """For a turn in which it can reach nobody."""
        return None

    def goes_again(self, who: Combatant, tactic: Tactic, actions: int) -> bool:
        """Whether it has another action in this turn, after so many."""
        return actions < _COUNTED_ACTIONS and self._is_counted(tactic.acts[0].action)

    def _is_counted(self, name: str) -> bool:
        action = self.pack.actions[name]
        return counts_earlier_actions(action, action.keys)

    def after_a_turn(self, encounter: Encounter) -> list[Combatant]:
        """Those who may act as the present turn ends."""
        return []

    def checks_due(self, encounter: Encounter) -> list[tuple[Act, list[Combatant]]]:
        """As a turn ends: what the rules have called for, each with those who do it."""
        return []

    def can_be_saved(self, who: Combatant) -> bool:
        """Whether its allies would heal one who is down."""
        return who.in_party and not (self.score.is_dead(who) or who.is_away)

    # On the map

    def speed(self, who: Combatant, runs: bool) -> Number:
        """How far it moves in a turn in which it also attacks, or else `runs`."""
        if any(self.pack.speed_of(held) == "0" for held in who.conditions):
            return 0
        own = self.own_speed(who)
        return (self.usual_speed if own is None else own) * (2 if runs else 1)

    def own_speed(self, who: Combatant) -> Number | None:
        return self.game.ground.speed(who)

    @property
    def usual_speed(self) -> Number:
        scale, metres = self.pack.scale, _METRES_IN_A_SECOND * self.pack.round_seconds
        return max(round(metres / scale.metres / scale.step), 1) * scale.step

    def about_speed(self, encounter: Encounter) -> str:
        """A sentence, where the stand-in counts."""
        if all(self.own_speed(who) is not None for who in encounter.creatures):
            return ""
        far = in_units(self.usual_speed, self.pack.scale.unit)
        return f"With no speed on its sheet, one moves ~{far} in a turn, or runs twice that."

    # Where the GM would be asked

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        """None takes the question's own default. Any reaction that would help is taken."""
        if stop.default == reactions.NONE and stop.chooser is not None and stop.options[1:]:
            return stop.options[1].value
        return YES if stop.key.startswith("through.") else None

    def would_defend(self, who: Combatant, name: str) -> bool:
        """Whether it takes a defence that is chosen before the dice, such as a dodge."""
        return not hindrance(self.score, who, name)
