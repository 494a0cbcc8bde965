"""One creature's saving throw."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Part,
    Refused,
    Resolution,
    Stack,
    Thrower,
    amount,
    counters,
    gm,
    odds,
    read_number,
)
from tracker.games.fifth_edition import advantage, figures, stat_block
from tracker.games.fifth_edition.stat_block import LEGENDARY_RESISTANCE

_HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")


class PlannedSave(NamedTuple):
    """A save that is about to be made."""

    who: Combatant
    score: str  # Empty for a death save.
    needs: Number
    dice: Dice
    fails_for: str = ""  # The condition that makes it fail with no roll.

    @property
    def chance(self) -> float | None:
        chance = 0 if self.fails_for else odds.at_least(self.dice, self.needs)
        return None if chance is None else float(chance)

    @property
    def title(self) -> str:
        return f"{self.score.capitalize() or 'death'} save"


class SaveResult(NamedTuple):
    saved: bool
    total: Number | None = None
    natural: Number | None = None


def build(
    context: ActionContext, who: Combatant, score: str, needs: Number, is_magic: bool = False
) -> PlannedSave:
    pack, stack = context.pack, Stack(context, "roll", f"{who.name} saves with", dice=True, of=who)
    if score:
        source = "sheet" if figures.has_figures_for(who, score) else "not on the sheet"
        bonus = figures.save_bonus(pack, who, score)
        stack.add("save", f"{score.capitalize()} save", bonus, detail=who.name, source=source)
    stack.extras()
    if context.action.targets == "themselves":  # Then the GM's own lines are for these rolls.
        for line in (x for x in context.resolution.draft.own_lines if x.stack == "roll"):
            stack.add("", line.label, amount(line.amount))
    reasons = advantage.on_a_save(context, who, score)
    if is_magic and stat_block.of(pack, who).trait("Magic Resistance"):
        reasons.append((advantage.ADVANTAGE, "Magic Resistance"))
    dice = stack.close("saves", advantage.d20(context, reasons, of=who) + stack.total)
    held = (name for name in _HELPLESS if score in ("str", "dex") and context.home.held(who, name))
    return PlannedSave(who, score, needs, dice, fails_for=next(held, ""))


def _told(resolution: Resolution, planned: PlannedSave) -> tuple[Number | None, bool]:
    """A player whose sheet has no such figure says the total. With whether anyone was asked."""
    who = planned.who
    if not (who.in_party and planned.score) or figures.has_figures_for(who, planned.score):
        return None, False
    key, label = f"total_save.{who.id}", f"{who.name}'s {planned.title}"
    thrower = Thrower(who.id, planned.title)  # With no chance: the sheet lacks the figures for one.
    text = resolution.players_total(key, f"{label} against {planned.needs}", thrower)
    if not text:
        return None, key in resolution.draft.values
    try:
        total = read_number(text.removeprefix("="))
    except Refused as why:
        raise Refused(f"{label}: {why}") from None
    resolution.show_answer(key, f"{label}, as told", text)
    return total, True


def _thrown(resolution: Resolution, planned: PlannedSave, at_once: bool) -> SaveResult:
    told, was_asked = _told(resolution, planned)
    if told is not None:
        return SaveResult(told >= planned.needs, told)
    who = planned.who
    by = None if was_asked else who  # One who was asked for a total has left it to the tracker.
    at_once = at_once or was_asked
    d20 = Dice(planned.dice.terms[:1], planned.dice.bonus)
    others = Dice(planned.dice.terms[1:])
    first = resolution.roll(
        f"{{who}}'s {planned.title}",
        d20,
        who=who,
        by=by,
        note=f" against {planned.needs}",
        at_once=at_once,
        chance=planned.chance,
    )
    extra = resolution.roll("{who}'s extra dice", others, who=who, by=by, at_once=at_once)
    total = first.total + extra.total
    return SaveResult(total >= planned.needs, total, first.shown)


def _resists_by_legend(resolution: Resolution, who: Combatant) -> bool:
    counter = counters.find(resolution, who, LEGENDARY_RESISTANCE)
    if counter is None or not counter.now:
        return False
    label = f"Legendary Resistance for {who.name}?"
    if (given := resolution.draft.values.get("legendary")) is not None:
        uses = Field("legendary", "flag").read(given)
    else:
        uses = resolution.ask(Field(f"legendary.{who.id}", "flag", label), default=False, must=True)
    if uses:
        resolution.say("{who} chooses to succeed instead.", who=who)
        counters.change(resolution, who, counter, -1)
    return bool(uses)


def make(
    resolution: Resolution, planned: PlannedSave, purpose: Part = "", at_once: bool = False
) -> SaveResult:
    """`purpose` follows the save's name in the log, as in ` to keep concentrating`."""
    who = planned.who
    outcome = SaveResult(False) if planned.fails_for else _thrown(resolution, planned, at_once)
    saved = resolution.outcome("saved", outcome.saved, of=who.name)
    sums = gm(" ({total} against {needs})", total=outcome.total or 0, needs=planned.needs)
    resolution.say(
        "{who} {verb} the {save}{purpose}{sums}.",
        who=who,
        verb="makes" if saved else "fails",
        save=planned.title,
        purpose=purpose,
        sums=f", being {planned.fails_for}" if planned.fails_for else sums,
    )
    return outcome._replace(saved=saved or _resists_by_legend(resolution, who))


def asked_by_the_rules(
    context: ActionContext, score: str, needs: Number, purpose: Part = ""
) -> SaveResult:
    """The actor's, outside any action."""
    return make(
        context.resolution, build(context, context.actor, score, needs), purpose, at_once=True
    )
