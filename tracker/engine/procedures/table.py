"""Rolling on a table, and on those that it leads to, with each row's effects."""

from functools import partial

from tracker.dice.notation import Dice
from tracker.engine.odds import forecast
from tracker.engine.procedures import pack_effects
from tracker.engine.procedures.figures import Figures
from tracker.engine.run.narration import Written
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack, ready
from tracker.packs.effects import Effect
from tracker.packs.tables import TableRow
from tracker.text import as_a_sentence, figure, marked


def table(context: ActionContext) -> None:
    settings = context.action.settings
    first = context.pack.tables[settings["table"]]
    stack = Stack(context, "roll", first.title, dice=True)
    stack.extras(luck_alone=True)
    dice = stack.close("rolls", (first.dice or Dice()) + stack.total)
    modified = None if dice == first.dice else dice
    at_risk = context.fight_game.score.fights_on(context.target or context.actor)
    if at_risk and can_harm(context, Effect(then=first.name)):
        play = partial(follow, name=first.name, modified_dice=modified)
        forecast.show(context, lambda trial, who: forecast.by_playing(trial, who, play))
    ready(context)
    verb = settings.get("verb", f"rolls on {first.title}")
    context.say("{actor} {verb}.", actor=context.actor, verb=Written(verb))
    follow(context, first.name, modified)


def can_harm(context: ActionContext, effect: Effect) -> bool:
    """Whether it can harm the target, or a row can of any table that it leads to."""
    found, seen = [effect] if context.fight_game.score.takes_points else [], set()
    for each in found:  # The list grows as tables are found.
        rule = context.fight_game.pack.condition(each.condition)
        hurts = each.damage is not None and not each.pool
        if each.on == "target" and (hurts or rule.down or rule.down_at):
            return True
        if each.then and each.then not in seen:
            seen.add(each.then)
            found += [row.effect for row in context.pack.tables[each.then].rows]
    return False


def follow(context: ActionContext, name: str, modified_dice: Dice | None = None) -> None:
    resolution = context.resolution
    row = resolution.roll_on(context.pack.tables[name], key="row", dice=modified_dice)
    context.result(row=row.name, rows=[*resolution.results.get("rows", []), row.name])
    context.say_twist("{text}", text=pack_effects.words_of(row.effect, _sentence_of(row)))
    if resolution.verdict is None:
        total = figure(resolution.rolls[-1].total) if resolution.rolls else row.name
        resolution.show_verdict(total, sums=f"on {context.pack.tables[name].title}")
    resolution.show_effect(_sentence_of(row))
    pack_effects.bring_about(context, row.effect, pack_effects.Cause(Figures(context).value))
    if row.effect.then:
        follow(context, row.effect.then)


def _sentence_of(row: TableRow) -> str:
    text: str = row.data.get("text") or row.data.get("name") or f"Row {row.name}"
    return marked(as_a_sentence(text), row.stand_in)
