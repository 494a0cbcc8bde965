"""The figures of a general procedure: written in the pack, typed, or read from a sheet."""

from collections.abc import Iterable, Mapping

from tracker.dice.formula import Formula
from tracker.dice.notation import Dice, amount
from tracker.engine.game import sheet_figures
from tracker.engine.run.events import Event, RoundEnded, TurnEnded, TurnStarted
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stages import stage
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.model.encounter import Combatant
from tracker.packs.fields import Field
from tracker.packs.formula_names import COUNTER, EARLIER, OF_A_RESULT, Names, Side, Source
from tracker.packs.pack import Action
from tracker.text import Number

DONE_THIS_TURN = "done this turn"
STANDS = "stands: "  # Before the name of a defence whose total serves for the round.

Parts = Iterable[tuple[int, Formula]]  # What a formula adds up, each with its sign.


class Figures:
    """Reads the names in an action's formulas. One is made for each use.

    A bare name is of this `side`. `target` is the one in question, where there are several.
    """

    def __init__(
        self,
        context: ActionContext,
        side: Side = "actor",
        *,
        target: Combatant | None = None,
        prefixed: bool = False,
        supplied: Mapping[str, Number] | None = None,
    ) -> None:
        self._context, self._side, self._target = context, side, target
        self._prefixed, self._supplied = prefixed, supplied or {}

    def _source(self, name: str) -> Source | None:
        context = self._context
        names = Names(context.pack.sheet, context.pack.gear, context.keys)
        if source := names.source(name, self._side, self._prefixed):
            context.keys.setdefault(source.key.name, source.key)
        return source

    def _whose(self, side: Side) -> Combatant | None:
        return self._context.actor if side == "actor" else self._target or self._context.target

    def value(self, name: str) -> Dice:
        """What a sheet lacks is asked for. A key that the GM sets gets a line, once."""
        context = self._context
        if (source := self._source(name)) is None:
            return Dice(bonus=self._supplied_figure(name))
        key = source.key
        if key.field:
            return amount(context.stat(key.name, self._whose(source.side)).value)
        line, value = context.line_for(key.name, *self._usual(key))
        if not any(each.key == key.name for each in context.resolution.steps.unsorted_lines()):
            context.resolution.show(line)
        if value is None:
            context.block(f"{key.title} is missing", give=key.name)
        return amount(value or 0)

    def _usual(self, key: Field) -> tuple[str | Number | None, str]:
        """What a key with a formula is unless the GM gives it, and the source of that."""
        if key.formula is None or self._context.given(key.name) is not None:
            return None, ""
        dice = Figures(self._context, target=self._target).worked_out(key.formula)
        is_counted = EARLIER in key.formula.names()
        return dice.plain, "counted" if is_counted else "formula"

    def _supplied_figure(self, name: str) -> Number:
        context = self._context
        if name == EARLIER:
            return context.actor.tallies.get(DONE_THIS_TURN, 0)
        if name.startswith(COUNTER):
            who = self._whose(self._side) or context.actor
            return sheet_figures.left_of(context.fight_game.pack, who, name.removeprefix(COUNTER))
        return self._supplied.get(name, 0)

    def worked_out(self, formula: Formula) -> Dice:
        return formula.worked_out(self.value)

    def waits_for_the_roll(self, formula: Formula) -> bool:
        return any(name in OF_A_RESULT and not self._source(name) for name in formula.names())

    def add(self, stack: Stack, purpose: str, parts: Parts, may_be_told: bool = False) -> None:
        """A line for each part. With `may_be_told`, a player may tell the stack's total instead."""
        for number, (sign, part) in enumerate(parts, 1):
            source = self._source(part.name) if sign > 0 and part.name else None
            if source is None:
                self._add_worked_out(stack, purpose, number, sign, part)
            elif not source.key.field:
                stack.setting(source.key.name, *self._usual(source.key))
            elif may_be_told and source.side == "actor":
                stack.own_stat(source.key.name)
            else:
                stack.stat(source.key.name, self._whose(source.side))

    def _add_worked_out(
        self, stack: Stack, purpose: str, number: int, sign: int, part: Formula
    ) -> None:
        value, names = self.worked_out(part), list(dict.fromkeys(part.names()))
        key = f"base_{purpose}" if number == 1 else f"base_{purpose}{number}"
        used = (f"{name.rpartition('.')[2]} {self.value(name)}" for name in names)
        stack.add(
            key,
            part.text if names and (part.name or number > 1) else purpose,
            value if sign > 0 else -value,
            detail="" if part.name else ", ".join(used),
            source="formula" if names else "",
            by_the_gm=any(x in ("margin", "raises") or x.startswith("target.") for x in names),
        )


def choose_gear(context: ActionContext) -> dict[str, str]:
    """The weapon or the like that the actor uses, if the action has a key for one."""
    for field in context.action.keys.values():
        if field.field and context.sheets.field(field.field).kind == "records":
            return context.gear(field.name, lambda x: x.get("action") == context.action.name)
    return {}


def counts_earlier_actions(action: Action, keys: Mapping[str, Field]) -> bool:
    """Whether a formula of the action, or of one of these keys, uses `earlier`."""
    figures = action.rule.figures() if action.rule else ()
    formulas = (each.formula for each in (*keys.values(), *figures))
    return any(each and EARLIER in each.names() for each in formulas)


@stage
def count_the_action(context: ActionContext) -> None:
    """For `earlier`, where the action's formulas use it. One out of turn does not count."""
    actor = context.actor
    if counts_earlier_actions(context.action, context.keys) and not context.is_out_of_turn:
        done = actor.tallies.get(DONE_THIS_TURN, 0)
        context.resolution.tally(actor, DONE_THIS_TURN, done + 1)


def forget_tallies(resolution: Resolution, event: Event) -> None:
    """What the general procedures count for one turn or one round."""
    if isinstance(event, TurnStarted | TurnEnded):
        resolution.tally(resolution.encounter.by_id[event.who], DONE_THIS_TURN, None)
    elif isinstance(event, RoundEnded):
        for who in resolution.encounter.combatants:
            for name in (name for name in who.tallies if name.startswith(STANDS)):
                resolution.tally(who, name, None)
