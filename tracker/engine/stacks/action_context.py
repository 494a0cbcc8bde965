"""An action under way: who does it, at whom, where they stand, and the harm that it deals."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from tracker.dice.notation import Dice
from tracker.engine.effects import counters, kinds
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game.aiming import Aiming
from tracker.engine.game.game import Game
from tracker.engine.run.events import Harm
from tracker.engine.run.narration import Part, Written, gm
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Blocked, Stop
from tracker.engine.stacks import reactions
from tracker.engine.stacks.action_keys import ActionKeys
from tracker.errors import Refused
from tracker.model import space
from tracker.model.areas import Area
from tracker.model.encounter import Combatant, Counter
from tracker.model.places import Point
from tracker.packs.fields import Field
from tracker.packs.pack import Action
from tracker.packs.roll_rule import RollRule
from tracker.text import Number

_Value = TypeVar("_Value")


class ActionContext(ActionKeys):
    """What a game's procedure is given. One is made for each run of the procedure.

    `game` is the action's own game. `fight_game` is the encounter's, whose `harm_rules` these are.
    They differ for a borrowed action, which is then not `in_own_game`.
    """

    def __init__(
        self,
        resolution: Resolution,
        harm_rules: HarmRules,
        game: Game,
        action: Action,
        actor: Combatant | None = None,
        targets: Sequence[Combatant] = (),
    ) -> None:
        super().__init__(resolution, game, action, actor)
        self.fight_game, self.harm_rules = resolution.game, harm_rules
        self.in_own_game = self.sheets.in_own_game
        self.placed_groups: set[str] = set()  # Those that the procedure has given a line itself.
        self.filled_stacks: set[str] = set()  # Those that have taken their free lines.
        self.obstacle: Blocked | None = None
        self.defence_to_ask: tuple[Combatant, Stop] | None = None
        self.lacking: dict[str, list[str]] = {}  # By stack: the actor's figures that are unknown.
        self.costs: list[Counter] | None = None  # The actor's that it spends, once they are shown.
        self._targets = targets
        self.actor_is_the_source = True  # Of the harm. Not so where it only saves against it.
        self.is_hostile = False
        self.aiming: Aiming | None = None
        self.reacts: bool | None = None  # Set where the game knows better than the order of turns.

    def _copy(self) -> "ActionContext":
        copy = ActionContext(
            self.resolution, self.harm_rules, self.game, self.action, self._actor, self._targets
        )
        copy.keys, copy.placed_groups = dict(self.keys), set(self.placed_groups)
        copy.lacking, copy.is_hostile = dict(self.lacking), self.is_hostile
        copy.aiming = self.aiming
        copy._record_in_use = dict(self._record_in_use)
        return copy

    def aimed_at(self, who: Combatant) -> "ActionContext":
        """The same action, for one of its targets."""
        copy = self._copy()
        copy._targets = [who]
        return copy

    def done_by(self, actor: Combatant, targets: Sequence[Combatant]) -> "ActionContext":
        """The same action, where its keys have said that it is another's. It spends nothing."""
        copy = self._copy()
        copy._actor, copy._targets, copy.costs = actor, targets, []
        return copy

    def play_stage(self, play: Callable[[], _Value], depends_on: object) -> _Value:
        """See `stages.py`. The groups that a stage places are placed for that stage alone."""
        placed = self.placed_groups

        def by_itself() -> _Value:
            self.placed_groups = set(placed)
            try:
                return play()
            finally:
                self.placed_groups = placed

        people = [who.id if who else None for who in (self._actor, *self._targets)]
        return self.resolution.play_stage(by_itself, (depends_on, self.action.name, people))

    @property
    def rule(self) -> RollRule:
        """For the general procedures `roll` and `area`."""
        if self.action.rule is None:
            raise Refused(f"{self.action.name} has no dice of its own")
        return self.action.rule

    # Who, each as it stands now

    @property
    def targets(self) -> list[Combatant]:
        return [self.resolution.now(target) for target in self._targets]

    @property
    def target(self) -> Combatant | None:
        return self.resolution.now(self._targets[0]) if self._targets else None

    @property
    def is_out_of_turn(self) -> bool:
        acting = self.resolution.start.acting
        doers = self.resolution.horde or [self.actor]
        return acting is not None and not any(who.shares_turn(acting) for who in doers)

    @property
    def is_reaction(self) -> bool:
        if self.reacts is not None:
            return self.reacts
        return self.action.reaction and self.is_out_of_turn

    def say(self, template: str, /, *about: Written, **parts: Part) -> None:
        """A sentence about the actor and its one target, even if it does not name them.

        Of several targets it is about those that it names, so that one who is hidden among them
        takes no sentence about the others from the players.
        """
        self.resolution.say(template, *self._concerned, *about, **parts)

    def say_twist(self, template: str, /, *about: Written, **parts: Part) -> None:
        self.resolution.say_twist(template, *self._concerned, *about, **parts)

    @property
    def _concerned(self) -> list[Combatant | None]:
        return [self._actor, *(self._targets if len(self._targets) == 1 else ())]

    def result(self, **results: Any) -> None:
        """Results for the log's `outcome`, and for `tracker resolve`."""
        self.resolution.results.update(results)

    # Costs

    def show_costs(self) -> None:
        """Give a line to each counter that is for this action, its weapon, or any reaction."""
        if self.costs is None and self.resolution.action is self.action:
            lines = self.resolution.steps.unsorted_lines()
            uses = [self.action.name, *self._record_in_use.values()]
            uses += [
                line.setting.current for line in lines if line.key == "weapon" and line.setting
            ]
            uses += [counters.REACTION] if self.is_reaction else []
            if self.is_reaction and (state := self.fight_game.score.why_no_reaction(self.actor)):
                self.warn(f"{self.actor.name} is {state}, and takes no reactions")
            self.costs = counters.spend_for(self.resolution, self.actor, uses)

    # Positions. The map is in the fight's unit, and a procedure works in its own.

    @property
    def units_in_one_of_the_map(self) -> float:
        return self.fight_game.pack.scale.metres / self.pack.scale.metres

    def position(self, who: Combatant | None) -> Point | None:
        """On a plane, whatever the map's cells are."""
        return self.from_map(who.position) if who and who.position else None

    def from_map(self, point: Point) -> Point:
        on_the_plane = self.fight_game.pack.scale.on_the_plane(point)
        return space.scaled(on_the_plane, self.units_in_one_of_the_map)

    def to_map(self, point: Point) -> Point:
        on_the_plane = space.scaled(point, 1 / self.units_in_one_of_the_map)
        return self.fight_game.pack.scale.from_the_plane(on_the_plane)

    def distance(self, who: Combatant | None = None) -> Number | None:
        """From the actor to `who`, or else to the target, where both are on the map."""
        other = who or self.target
        on_the_map = self.fight_game.ground.distance(self.actor, other) if other else None
        return on_the_map and space.tenths(on_the_map * self.units_in_one_of_the_map)

    @property
    def area(self) -> Area | None:
        """As it lies on the map, once the action is aimed."""
        return self.aiming.area if self.aiming else None

    # Trouble

    def warn(self, text: str) -> None:
        self.resolution.warn(text)

    def object_to(self, text: str) -> None:
        self.resolution.object_to(text)

    def point_out(self, doubt: str) -> None:
        """An objection that is also said afterwards, since a typed line shows none."""
        self.object_to(doubt)
        self.resolution.hint(f"{doubt}.")

    def point_out_unused(self, *keys: str, because: str) -> None:
        """Any of these that the GM has given. The entry says so too, for a typed line."""
        for key in keys:
            if self.resolution.draft.values.get(key):
                self.warn(f"{key} does not count: {because}")
                self.resolution.hint(f"`{key}` did not count: {because}.")

    def block(self, reason: str, *, give: str = "", override: str = "") -> None:
        """Keep the action from the dice, while its stack still shows.

        The way out may be to `give` a key, or to `override` a line.
        """
        self.obstacle = self.obstacle or Blocked(reason, give, override)

    # Harm

    def new_harm(self, amount: int, part: str = "", critical: bool = False, kind: str = "") -> Harm:
        """Harm from this action's actor."""
        source = self._actor.id if self._actor and self.actor_is_the_source else None
        return Harm(amount, kind, part=part, source=source, critical=critical)

    def roll_damage(
        self, who: Combatant, dice: Dice, part: str = "", critical: bool = False, kind: str = ""
    ) -> None:
        """Roll damage in points, and deal it."""
        if dice == Dice():
            where = f" to the {part}" if part else ""
            self.leave_to_gm(who, f"normal damage{where}, whose dice are not on the sheet")
        else:
            rolled = self.resolution.roll("damage", dice).total
            self.deal(who, self.new_harm(int(max(0, rolled)), part, critical, kind))

    def deal(self, who: Combatant, harm: Harm, is_shown: bool = False) -> None:
        """Deal harm in points. The GM may override how many. `is_shown` is as for `let_through`."""
        reaching = kinds.let_through(self.resolution, who, harm.amount, harm.kind, (), is_shown)
        self.deal_what_gets_through(who, evolve(harm, amount=reaching))

    def deal_what_gets_through(self, who: Combatant, harm: Harm) -> int:
        """As `deal`, where resistances have been counted already. Returns the points dealt."""
        if self.is_hostile:
            harm = evolve(harm, amount=reactions.against_harm(self.resolution, who, harm.amount))
        step = kinds.step_of_harm(self.resolution, who, harm.amount)
        field = Field("dealt", "int", label="damage dealt", min=0)
        points = self.resolution.rule(field, harm.amount, of=who.name)
        if points != step.total:
            step = kinds.step_of_harm(self.resolution, who, points)
        self.result(damage=points)
        if self.fight_game.score.takes_points:
            harm = evolve(harm, amount=points, part=self.harm_rules.nearest_part(harm.part))
            step.change = self.harm_rules.take_damage(self.resolution, who, harm)
        else:
            where = f" to the {harm.part}" if harm.part else ""
            self.leave_to_gm(who, f"{points} damage{where}")
        return int(points)

    def leave_to_gm(self, who: Combatant, harm: str) -> None:
        """For harm that this encounter's sheets cannot express."""
        self.resolution.leave_open(who)
        self.resolution.say_phrase(gm("For the GM to apply to {who}: {harm}.", who=who, harm=harm))
        self.resolution.show_effect(f"for you to apply to {who.name}: {harm}")
