"""A stack: named lines that add up. Every figure that a roll depends on is one."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from tracker.dice.notation import Dice, amount
from tracker.engine.effects import conditions
from tracker.engine.run.steps import OpenStep
from tracker.engine.run.stops import LATER, BuilderLine, Setting, setting_of
from tracker.engine.stacks import edges, groups, ranges, told_totals
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.own_lines import own_line_key, scene_line_key
from tracker.errors import Refused
from tracker.model.effects import Modifier
from tracker.model.encounter import Combatant
from tracker.packs.tables import Table, TableFigure, TableRow
from tracker.text import Number, figure

_LATER_ROLES = ("damage", "armour")


class Stack:
    """A procedure makes one for each sum, adds lines to it, and closes it.

    `role` says which free lines and conditions count here: `roll`, `target`, `damage` and so on.
    With `dice`, lines may be dice as well as numbers. `of` is who rolls it, if not the actor.

    Its first line begins a step that is called `label`, which a roll of that name will play. With
    no label it adds to the step in hand. With `by`, it is that one's step, though its keys
    are the action's own.
    """

    def __init__(
        self,
        context: ActionContext,
        role: str,
        label: str,
        *,
        dice: bool = False,
        of: Combatant | None = None,
        by: Combatant | None = None,
    ) -> None:
        self._context, self._resolution = context, context.resolution
        self._role, self._label, self._takes_dice, self._of = role, label, dice, of
        self._whose = of or by
        self.total = Dice()
        self.stand_in = False  # Whether any of its lines is a stand-in.
        self.unknown = False  # Whether any of its lines lacks its value.
        self.figure: TableFigure | None = None  # Where its total is one that is looked up.
        self.picked: list[TableRow] = []
        self.untouched_by: Collection[str] = ()  # Conditions whose modifiers are for other rolls.
        self.shares_defence = False  # With another stack: one has its dice, and one its numbers.

    @property
    def role(self) -> str:
        return self._role

    @cached_property
    def step(self) -> OpenStep:
        steps = self._resolution.steps
        if not self._label:
            return steps.in_hand
        return steps.begin(self._label, self._whose, is_later=self._role in _LATER_ROLES)

    def begin(self) -> OpenStep:
        """For a stack that may get no line, so that its step is in hand all the same."""
        return self.step

    def resume(self) -> "Stack":
        """Go on with the stack of this name that is waiting for its roll."""
        if waiting := self._resolution.steps.waiting(self._label, self._whose):
            self.step = waiting
        return self

    # Lines

    def put(self, line: BuilderLine, value: Dice | Number) -> Dice:
        """Add a line at its value, or at what the GM has typed over it. Returns what it added."""
        value = value if isinstance(value, Dice) else Dice(bonus=value)
        line = line._replace(key=self._own_key(line.key)) if self._of else line
        if (typed := self._override(line.key, line.label)) is not None:
            value, line = typed, line._replace(overridden=True, stand_in=False, assumed=False)
            line = line._replace(unknown=False)
        if value.terms and not self._takes_dice:
            value, line = Dice(), line._replace(detail=f"{value.signed()}: dice do not count here")
        self.step.lines.append(line._replace(value=value, stack=self._role))
        self.total += value
        self.stand_in = self.stand_in or line.stand_in
        self.unknown = self.unknown or line.unknown
        return value

    def add(
        self,
        key: str,
        label: str,
        value: Dice | Number,
        *,
        detail: str = "",
        source: str = "",
        stand_in: bool = False,
        explains: bool = False,
        by_the_gm: bool = False,
    ) -> Dice:
        """A line that the procedure has worked out."""
        line = BuilderLine(
            key,
            label,
            detail,
            source=source,
            stand_in=stand_in,
            explains=explains,
            by_the_gm=by_the_gm,
        )
        return self.put(line, value)

    def stat(self, key: str, who: Combatant | None) -> Dice:
        """A line that comes from a sheet. One that is typed over need not be on it."""
        context = self._context
        if who and context.is_overridden(self._own_key(key)) and context.lacks(key, who):
            return self.add(key, context.keys[key].title, 0, detail=self._unless_actor(who))
        stat = context.stat(key, who)
        return self.add(
            key,
            self._context.keys[key].title,
            amount(stat.value),
            detail=self._unless_actor(who),
            source=stat.source,
            stand_in=stat.stand_in,
        )

    def own_stat(self, key: str) -> Dice:
        """As `stat`, for the actor. If the sheet lacks it, a player may tell the total instead."""
        context, field = self._context, self._context.keys[key]
        if not (context.lacks(key, context.actor) and told_totals.may_be_told(context, self._role)):
            added = self.stat(key, context.actor)
            if key in self._resolution.draft.values and self._resolution.draft.asking.totals:
                self._let_be_set(setting_of(field, self._resolution.draft.values[key]))
            return added
        context.lacking[self._role] = [*context.lacking.get(self._role, ()), field.title]
        line = BuilderLine(key, field.title, "not on the sheet", unknown=True)
        return self.put(line._replace(setting=setting_of(field, "")), 0)

    def _let_be_set(self, setting: Setting) -> None:
        """Make the latest line one that a figure can be typed on, digit by digit."""
        self.step.lines[-1] = self.step.lines[-1]._replace(setting=setting)

    def setting(self, key: str, default: object = None, source: str = "") -> Dice:
        """A line whose value the GM types."""
        line, value = self._context.line_for(key, default, source)
        if value is None:
            self._context.block(f"{line.label} is missing", give=key)
        return self.put(line._replace(detail="", unknown=value is None), amount(value or 0))

    def close(
        self, key: str, total: Dice | None = None, detail: str = "", is_interim: bool = False
    ) -> Dice:
        """Show the sum, or a `total` that follows from it. The GM may override that too."""
        key, value = self._own_key(key), self.total if total is None else total
        if (typed := self._override(key, self.step.title)) is not None:
            value, self.stand_in, self.unknown = typed, False, False
        self.step.lines.append(
            BuilderLine(
                key,
                self.step.title,
                detail,
                value=value,
                kind="total",
                stack=self._role,
                stand_in=self.stand_in,
                overridden=typed is not None,
                unknown=self.unknown,
                is_interim=is_interim,
                figure=self.figure,
            )
        )
        return value

    def _own_key(self, key: str) -> str:
        return f"{key}.{self._of.id}" if self._of else key

    def _unless_actor(self, who: Combatant | None) -> str:
        actor = self._resolution.actor
        return who.name if who and not (actor and actor.id == who.id) else ""

    def _override(self, key: str, label: str) -> Dice | None:
        if (typed := self._resolution.draft.overrides.get(key)) is None:
            return None
        if (value := amount(typed)).terms and not self._takes_dice:
            raise Refused(f"{label} takes a number, not dice")
        return value

    # Groups

    def pick(
        self, group: str, default: str | Number | None = None, source: str = "", sign: int = 1
    ) -> TableRow:
        """A group's line: the GM's pick, or the scene's, or `default`, or the group's own.

        `source` is where `default` came from. The row comes back with the value that it added.
        """
        return self.put_row(*self.line_of_group(group, default, source, sign), sign)

    def put_row(self, line: BuilderLine, row: TableRow, sign: int = 1) -> TableRow:
        value = self.put(line, groups.signed_value(row, sign))
        self.picked.append(row)
        return row._replace(data={**row.data, "value": value.plain})

    def line_of_group(
        self, group: str, default: str | Number | None = None, source: str = "", sign: int = 1
    ) -> tuple[BuilderLine, TableRow]:
        """As `pick`, but the caller places the line."""
        return groups.line_for(self._context, group, default, source, sign)

    def measure(self, group: str) -> TableRow:
        """A group that takes the distance to the target."""
        usual = ranges.usual(self._context, group, self._context.pack.tables[group].names)
        return self.pick(group, usual.value, usual.source)

    def _pick_unplaced(self, table: Table) -> None:
        """Conditions may give an edge. A range is found as a game's own is."""
        context = self._context
        edge = edges.of(context, context.actor, context.target)
        if edge and edges.is_group_for_them(table):
            self.pick(table.name, edge.name or table.default or table.rows[0].name, edge.source)
            return
        if not groups.is_range(table) or self._resolution.draft.assumes_range:
            self.pick(table.name)
            return
        same_unit = table.unit in ("", context.pack.scale.unit)
        usual = ranges.usual(context, table.name, table.names, from_map=same_unit)
        if usual.value is not None and groups.pinned_option(context, table) is None:
            self._resolution.taken_as_given[table.name] = str(usual.value)
        self.pick(table.name, usual.value, usual.source)

    # The lines that no procedure places itself

    def extras(
        self, *, luck_alone: bool = False, defender: Combatant | None = None, **other_roles: int
    ) -> None:
        """Add further groups, wounds and conditions, the scene's lines, and the GM's own.

        `other_roles` count here too, each with a sign: `defence=1` adds the target's modifiers to
        defence. Where someone other than the actor rolls, only that one's own state counts. Wounds
        and conditions do not touch a roll that is `luck_alone`.
        """
        context, signs = self._context, {self._role: 1, **other_roles}
        if self._of is not None:
            self._add_state_of(self._resolution.now(self._of), signs)
            return
        context.filled_stacks.update(signs)
        self._resolution.steps.drop(lambda line: line.stack in signs and line.source == LATER)
        main_role = next(iter(context.action.stacks), "")
        for group in self._unplaced_groups():
            if signs.get(group.stack or main_role) == 1:
                self._pick_unplaced(group)
        if not luck_alone:
            self._add_state_of(context.actor, {r: s for r, s in signs.items() if r != "defence"})
        if "defence" in signs and (defender := defender or context.target):
            self._add_state_of(defender, {"defence": signs["defence"]})
        for line, modifier in self._free_lines(signs):
            self._add_modifier(line, modifier, signs[modifier.stack])

    def add_the_gms_lines(self, with_the_scenes: bool) -> None:
        """For a roll that is not the actor's, but is what the action is about."""
        for line, modifier in self._free_lines({self._role: 1}):
            if with_the_scenes or modifier in self._resolution.draft.own_lines:
                self._add_modifier(line._replace(pinned=None), modifier, 1)

    def preview(self) -> None:
        """Show the lines of a stack that is not added up until after the roll."""
        context = self._context
        for group in self._unplaced_groups():
            if group.stack == self._role:
                self.pick(group.name)
                context.placed_groups.remove(group.name)
        for line, modifier in self._free_lines({self._role: 1}):
            self._add_modifier(line, modifier, 1)
        self.step.lines = [line._replace(source=LATER) for line in self.step.lines]

    def _unplaced_groups(self) -> list[Table]:
        tables = self._context.pack.groups(self._context.action.name)
        return [group for group in tables if group.name not in self._context.placed_groups]

    def _free_lines(self, roles: Mapping[str, int]) -> Iterator[tuple[BuilderLine, Modifier]]:
        draft, in_scene = self._resolution.draft, self._resolution.encounter.scene_lines
        keyed = [
            *((scene_line_key(n), modifier, True) for n, modifier in enumerate(in_scene, 1)),
            *((own_line_key(n), modifier, False) for n, modifier in enumerate(draft.own_lines, 1)),
        ]
        for key, modifier, pinned in keyed:
            if self._counts_here(modifier, roles):
                line = BuilderLine(key, modifier.label, by_the_gm=True)
                yield line._replace(pinned=draft.pins.get(key, pinned)), modifier

    def _add_state_of(self, who: Combatant, signs: Mapping[str, int]) -> None:
        """The modifiers of its wounds and its conditions."""
        penalties = self._context.game.score.penalties(who) if self._context.in_own_game else []
        held = [("wounds", modifier, False) for modifier in penalties]
        in_force = who.conditions_that_count
        counting = [x for x in in_force if x.name.casefold() not in self.untouched_by]
        for each in counting:
            if any(self._counts_here(modifier, signs) for modifier in each.modifiers):
                self.step.count_on(who, each)
            is_on_no_sheet = bool(each.zone or each.secret)
            held += [("condition", m, is_on_no_sheet) for m in each.modifiers_at_level]
        for source, modifier, by_the_gm in held:
            if self._counts_here(modifier, signs):
                key = source if source == "wounds" else modifier.label
                if modifier.stack != "roll":
                    key += f"_{modifier.stack}"
                line = BuilderLine(key, modifier.label, self._unless_actor(who), source=source)
                line = line._replace(by_the_gm=by_the_gm)
                self._add_modifier(line, modifier, signs[modifier.stack])

    def _counts_here(self, modifier: Modifier, roles: Collection[str]) -> bool:
        if modifier.stack != "defence" or not self.shares_defence:
            return modifier.stack in roles
        are_dice = bool(conditions.as_dice(self._context.pack, modifier).terms)
        return modifier.stack in roles and are_dice == self._takes_dice

    def _add_modifier(self, line: BuilderLine, modifier: Modifier, sign: int) -> None:
        pack, share = self._context.pack, modifier.share
        if share is not None and pack.point != 1:
            line = line._replace(detail=f"{figure(share)}%", stand_in=True)
        value = conditions.as_dice(pack, modifier)
        self.put(line, value if sign > 0 else -value)
