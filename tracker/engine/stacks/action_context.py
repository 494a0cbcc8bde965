"""An action under way: who does it, at whom, and what its keys and the sheets say."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from tracker.dice.notation import Dice
from tracker.engine.effects import counters, kinds
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game.aiming import Aiming
from tracker.engine.game.game import Game
from tracker.engine.run.events import Harm
from tracker.engine.run.narration import Part, Written, gm
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Blocked, BuilderLine, Option, Setting, Stop, setting_of
from tracker.engine.stacks import reactions
from tracker.engine.stacks.sheet_access import Sheets
from tracker.errors import Refused, unknown
from tracker.model import space
from tracker.model.areas import Area
from tracker.model.encounter import Combatant, Counter, Record
from tracker.model.places import Point
from tracker.model.request import Pace
from tracker.packs.fields import Field
from tracker.packs.pack import Action
from tracker.packs.roll_rule import RollRule
from tracker.text import Number, in_units, is_number, read_choice

_Value = TypeVar("_Value")


class Stat(NamedTuple):
    """A figure of a combatant's, and where it came from."""

    value: Any
    source: str
    stand_in: bool = False


class ActionContext:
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
        self.resolution, self.game, self.action = resolution, game, action
        self.fight_game, self.harm_rules = resolution.game, harm_rules
        self.pack = game.pack
        self.sheets = Sheets(resolution, game.pack)
        self.in_own_game = self.sheets.in_own_game
        self.keys = dict(action.keys)  # A procedure may narrow one to what the sheets allow.
        self.placed_groups: set[str] = set()  # Those that the procedure has given a line itself.
        self.filled_stacks: set[str] = set()  # Those that have taken their free lines.
        self.obstacle: Blocked | None = None
        self.defence_to_ask: tuple[Combatant, Stop] | None = None
        self.lacking: dict[str, list[str]] = {}  # By stack: the actor's figures that are unknown.
        self.costs: list[Counter] | None = None  # The actor's that it spends, once they are shown.
        self._actor, self._targets = actor, targets
        self._record_in_use: dict[str, str] = {}  # By the name of its field.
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

    def play_stage(self, play: Callable[[], _Value], told_by: object) -> _Value:
        """See `stages.py`. The groups that a stage places are placed for that stage alone."""
        placed = self.placed_groups

        def by_itself() -> _Value:
            self.placed_groups = set(placed)
            try:
                return play()
            finally:
                self.placed_groups = placed

        people = [who.id if who else None for who in (self._actor, *self._targets)]
        return self.resolution.play_stage(by_itself, (told_by, self.action.name, people))

    @property
    def rule(self) -> RollRule:
        """For the general procedures `roll` and `area`."""
        if self.action.rule is None:
            raise Refused(f"{self.action.name} has no dice of its own")
        return self.action.rule

    # Who, each as it stands now

    @property
    def actor(self) -> Combatant:
        if self._actor is None:
            raise Refused("nobody is acting")
        return self.resolution.now(self._actor)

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
        return self.action.reaction and self.is_out_of_turn if self.reacts is None else self.reacts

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

    # Keys

    def given(self, key: str) -> Any:
        """What the GM gave for this key, or None."""
        text = self.resolution.draft.values.get(key, "")
        try:
            return self.keys[key].read(text) if text else None
        except Refused as why:
            raise Refused(f"{key}: {why}") from None

    def is_overridden(self, key: str) -> bool:
        return key in self.resolution.draft.overrides

    def setting(self, key: str, default: Any = None, source: str = "") -> Any:
        """The value of a key, which gets a line of its own."""
        line, value = self.line_for(key, default, source)
        self.resolution.show(line)
        return value

    def line_for(self, key: str, default: Any = None, source: str = "") -> tuple[BuilderLine, Any]:
        """As `setting`, but the caller places the line. `source` is where `default` came from."""
        field, value = self.keys[key], self.given(key)
        assumed = value is None and (default is None or not source)
        if value is None and default is not None:
            value = default
        else:
            value, source = field.default if value is None else value, ""
        text = "" if value is None else field.show(value)
        detail = in_units(1, field.unit) if text == "1" else f"{text} {field.unit}".strip()
        detail = detail if text else "–"
        if field.zero and value == 0:
            detail = field.zero
        assumed, setting = assumed and value is not None, setting_of(field, text)
        line = BuilderLine(
            key, field.title, detail, source=source, assumed=assumed, setting=setting
        )
        return line, value

    def question(
        self, key: str, default: Any = None, *, must: bool = False, assuming: str = ""
    ) -> Any:
        """A key that is asked for when the procedure comes to it."""
        field = self.keys[key]
        usual = field.default if default is None else default
        return self.resolution.ask(field, usual, must=must, assuming=assuming)

    def gear(
        self,
        key: str,
        suits: Callable[[Record], bool] | None = None,
        others: Sequence[Option] = (),
        or_another: bool = True,
    ) -> Record:
        """The record that the actor uses, such as a weapon. Empty where it has none.

        Unless the GM names one, it is the first in hand that `suits` the action, `or_another`.
        Its line also offers `others`, which the caller must know when one is picked.
        """
        field, actor = self.keys[key], self.actor
        records = {r["name"]: r for r in self.sheets.records(actor, field.field, with_common=True)}
        if typed := self.resolution.draft.values.get(key):
            if not records:
                raise Refused(unknown(f"{field.title} of {actor.name}", typed, records))
            record = records[read_choice(field.title, typed, records)]
        else:
            own = (
                r for r in self.sheets.records(actor, field.field) if not actor.has_lost(r["name"])
            )
            suited = next(filter(suits, own), None) if suits else None
            record = suited or (self.sheets.in_hand(actor, field.field) if or_another else {})
        chosen = self._record_in_use[field.field] = record.get("name", "")
        options = [Option(n, n, note="lost" if actor.has_lost(n) else "") for n in records]
        if records:
            self.show_weapon(key, field.title, chosen, [*options, *others])
        for item in (held.lost_item for held in actor.conditions if held.lost_item):
            if not chosen or item.casefold() == chosen.casefold():
                self.object_to(
                    lost := f"{actor.name} has lost the {item}, and has not picked it up"
                )
                if chosen:  # A typed line shows no warnings.
                    self.resolution.hint(f"{lost}.")
        return record

    def use_record(self, field: str, name: str) -> None:
        """As `gear` does, where the procedure has picked it."""
        self._record_in_use[field] = name

    def show_weapon(self, key: str, label: str, chosen: str, options: Sequence[Option]) -> None:
        """The line for what the actor uses, which may be a spell or an ability too."""
        self.resolution.using = self.resolution.using or chosen
        setting = Setting("choice", chosen, tuple(options))
        self.resolution.show(BuilderLine(key, label, chosen or "–", setting=setting))

    def show_costs(self) -> None:
        """Give a line to each counter that is for this action, its weapon, or any reaction."""
        if self.costs is None and self.resolution.action is self.action:
            weapons = (
                x.setting for x in self.resolution.steps.unsorted_lines() if x.key == "weapon"
            )
            uses = [self.action.name, *self._record_in_use.values()]
            uses += [setting.current for setting in weapons if setting]
            uses += [counters.REACTION] if self.is_reaction else []
            if self.is_reaction and (state := self.fight_game.score.why_no_reaction(self.actor)):
                self.warn(f"{self.actor.name} is {state}, and takes no reactions")
            self.costs = counters.spend_for(self.resolution, self.actor, uses)

    # Figures from the sheets

    def known(self, key: str, who: Combatant | None) -> Stat | None:
        """A key that a sheet fills, if the GM gave it or the sheet has it."""
        field = self.keys[key]
        held = self.sheets.get(who, field.field, self._record_of(field, who)) if who else None
        if (given := self.given(key)) is not None:
            if who and held is None:
                self._write_down(field, who, given)
            return Stat(given, source="" if held is None else "typed")
        if held is not None:
            return Stat(held, source="sheet")
        declared = self.sheets.field(field.field)
        if declared.default is None:
            return None
        return Stat(declared.default, source="default", stand_in=declared.stand_in)

    def lacks(self, key: str, who: Combatant) -> bool:
        """Whether `stat` would have to ask."""
        field = self.keys[key]
        held = self.sheets.get(who, field.field, self._record_of(field, who))
        answered = f"{key}.{who.id}" in self.resolution.draft.values
        usual = self.sheets.field(field.field).default
        return held is None and usual is None and self.given(key) is None and not answered

    def stat(self, key: str, who: Combatant | None) -> Stat:
        """As `known`, but what the sheet lacks is asked for, once, and kept."""
        if found := self.known(key, who):
            return found
        field = self.keys[key]
        if self.resolution.pace is not Pace.UNATTENDED:
            return Stat(self._ask_once(field, who), source="asked")
        if field.default is None:
            lack = f"{who.name} has no {field.title}" if who else f"{field.title} is missing"
            raise Refused(f"{lack}: give {key}=… ({field.wants})")
        return Stat(field.default, source="not on the sheet")

    def _ask_once(self, field: Field, who: Combatant | None) -> Any:
        label = f"{who.name}'s {field.title}" if who else field.title
        if who is None:
            label += ", with no target to take it from"
        asked = evolve(field, name=f"{field.name}.{who.id if who else 0}", label=label)
        value = self.resolution.ask_for_sheet(asked, is_kept=who is not None)
        if who:
            self._write_down(field, who, value)
        return value

    def _record_of(self, field: Field, who: Combatant) -> str:
        is_actor = self._actor is not None and who.id == self._actor.id
        return self._record_in_use.get(field.field.partition(".")[0], "") if is_actor else ""

    def _write_down(self, field: Field, who: Combatant, value: Any) -> None:
        declared = self.sheets.field(field.field)
        # A plain number where dice belong is what the table rolled this once.
        once = declared.kind in ("dice", "code") and is_number(str(value))
        if declared.fits(value) and not once:
            self.sheets.put(who, field.field, value, self._record_of(field, who))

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
