"""Rolling on a table, and on those that it leads to, with each row's effects."""

from tracker.dice.notation import Dice
from tracker.engine.procedures import pack_effects
from tracker.engine.procedures.figures import Figures
from tracker.engine.run.narration import Written
from tracker.engine.run.stages import stage
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.ready import ready
from tracker.engine.stacks.stack import Stack
from tracker.packs.tables import TableRow
from tracker.text import as_a_sentence, figure, marked


def table(context: ActionContext) -> None:
    settings = context.action.settings
    first = context.pack.tables[settings["table"]]
    stack = Stack(context, "roll", first.title, dice=True)
    stack.extras(luck_alone=True)
    dice = stack.close("rolls", (first.dice or Dice()) + stack.total)
    modified = None if dice == first.dice else dice
    ready(context)
    verb = settings.get("verb", f"rolls on {first.title}")
    context.say("{actor} {verb}.", actor=context.actor, verb=Written(verb))
    follow(context, first.name, modified)


@stage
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
