"""One creature's saving throw."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from attrs import evolve, field, frozen

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Part,
    Resolution,
    Stack,
    checks,
    counters,
    gm,
    natural_rolls,
    odds,
    stage,
    state,
)
from tracker.games.fifth_edition import advantage, figures, in_force, second_chances, states, told
from tracker.games.fifth_edition.characters import asked_scores, casters
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.stat_block import LEGENDARY_RESISTANCE

WILLING = "willing"
_UNKNOWN_AURA = "at least: Cha is not on the sheet"
_EDGE_ON_SAVES = re.compile(r"has ((?:dis)?advantage) on [^.]{0,120}saving throws", re.IGNORECASE)


class Threat(NamedTuple):
    """What a save is made against, where that bears on it."""

    against: tuple[str, ...] = ()  # In the words of a clause, such as `being poisoned`.
    reasons: tuple[advantage.Reason, ...] = ()
    fails_for: str = ""  # Why there is no roll, such as `willing`.


NO_THREAT = Threat()


class PlannedSave(NamedTuple):
    """A save that is about to be made."""

    who: Combatant
    score: str  # Empty for a death save.
    needs: Number
    dice: Dice
    fails_for: str = ""  # The condition that makes it fail with no roll.
    is_on_the_sheet: bool = True  # If not, a player tells the total.
    dire_at: Number | None = None  # A total of no more brings something worse.
    inspiration: second_chances.Inspiration | None = None
    reroll: second_chances.Reroll | None = None

    @property
    def chance(self) -> float | None:
        chance = 0 if self.fails_for else odds.at_least(self.dice, self.needs)
        return None if chance is None else float(chance)

    def turns_on(self, natural: Number, total: Number) -> bool:
        """Only a death save has natural rolls."""
        return not self.score and natural in (1, 20)

    def result_of(self, total: Number, natural: Number | None) -> "SaveResult":
        has_a_say = natural is not None and self.turns_on(natural, total)
        is_dire = self.dire_at is not None and total <= self.dire_at
        return SaveResult(total >= self.needs, total, natural if has_a_say else None, is_dire)

    def all_that_counts(self, total: Number, natural: Number | None) -> Hashable:
        may_be_helped = self.inspiration and total < self.needs
        return self.result_of(total, natural), total if may_be_helped else None

    @property
    def title(self) -> str:
        return _title_of(self.score)


def _title_of(score: str) -> str:
    return f"{score.capitalize() or 'death'} save"


@frozen
class SaveResult:
    saved: bool
    total: Number | None = field(default=None, eq=False)  # For the wording.
    natural: Number | None = None  # Where it has a say.
    is_dire: bool = False  # It has failed by enough for something worse.


def build(
    context: ActionContext,
    who: Combatant,
    score: str,
    needs: Number,
    is_magic: bool = False,
    cover: Number = 0,
    is_the_action: bool = False,
    threat: Threat = NO_THREAT,
) -> PlannedSave:
    """Where the save `is_the_action`, the GM's own lines and keys are for it."""
    pack, stack = context.pack, Stack(context, "roll", _title_of(score), dice=True, of=who)
    stack.begin()
    is_described = is_the_action and context.action.targets == "themselves"
    typed = context.given("bonus") if is_described else None
    is_known = typed is not None or not score or figures.has_figures_for(who, score)
    if score:
        source = "sheet" if is_known else "not on the sheet"
        bonus = figures.save_bonus(pack, who, score)
        if typed is not None:
            bonus, source = typed, "typed"
        stack.add("save", f"{score.capitalize()} save", bonus, detail=who.name, source=source)
    if cover and score == "dex":
        stack.add("cover", "cover", cover, by_the_gm=True)
    stack.extras()
    clauses = list(advantage.clauses_on_a_save(context.fight_game, who, score, threat.against))
    in_force.add_to(stack, clauses)
    in_force.count_on(stack, clauses)
    _add_an_aura(
        context, stack, who, holds_its_own=typed is not None or f"{score}_save" in who.sheet
    )
    if is_the_action:
        stack.add_the_gms_lines(with_the_scenes=is_described)
    reasons = advantage.on_a_save(context.fight_game, who, score)
    reasons += [*in_force.edges(clauses), *threat.reasons]
    if is_magic and stat_block.of(pack, who).trait("Magic Resistance"):
        reasons.append((advantage.ADVANTAGE, "Magic Resistance"))
    _mention_traits(context, stack, who)
    advantage.count_on_edges(stack, who)
    dice = stack.close("saves", advantage.d20(context, reasons, who, is_the_action) + stack.total)
    helpless = states.first_of(context.fight_game, who, *states.HELPLESS)
    fails_for = threat.fails_for or (helpless if score in ("str", "dex") else "")
    return PlannedSave(
        who=who,
        score=score,
        needs=needs,
        dice=dice,
        fails_for=fails_for,
        is_on_the_sheet=is_known,
        inspiration=second_chances.inspiration_of(context, who),
        reroll=second_chances.reroll_of(context, who),
    )


class _Aura(NamedTuple):
    """One that adds to someone's save. They sort by their bonus."""

    bonus: int
    is_anothers: bool
    name: str
    is_unknown: bool  # Its source's sheet lacks the Charisma, so its bonus is the least.


def _add_an_aura(context: ActionContext, stack: Stack, who: Combatant, holds_its_own: bool) -> None:
    """The best of those that it is in, or has. A total, or a typed save, holds its own."""
    resolution, found = context.resolution, []
    for each in in_force.of(context.pack, who, Rule.AURA):
        source = resolution.start.by_id.get(each.held.source_id or who.id)
        source = source and resolution.now(source)
        if source and not (context.fight_game.score.down(source) or source.has("unconscious")):
            is_anothers = source.id != who.id
            modifier = _charisma_of(context, source, each.name, may_ask=is_anothers)
            found.append(_Aura(max(modifier or 0, 1), is_anothers, each.name, modifier is None))
    if not found:
        return
    own = max((aura.bonus for aura in found if not aura.is_anothers), default=0)
    bonus, is_anothers, name, is_unknown = max(found)
    if own and not holds_its_own:
        stack.add("aura", name, own, detail=_UNKNOWN_AURA if is_unknown and not is_anothers else "")
    if is_anothers and bonus > own:
        detail = _UNKNOWN_AURA if is_unknown else ""
        stack.add("others_aura", name, bonus - own, detail=detail, by_the_gm=True)


def _charisma_of(context: ActionContext, who: Combatant, aura: str, may_ask: bool) -> int | None:
    """Its modifier. A paladin's own saves are told with it, so only another's need it."""
    if casters.by_the_sheet(context.pack, who, score="cha").modifier is None and may_ask:
        who = asked_scores.with_its_score(context, who, "cha", aura)
    return casters.by_the_sheet(context.pack, who, score="cha").modifier


def _mention_traits(context: ActionContext, stack: Stack, who: Combatant) -> None:
    """Those that bear on some saves, and that only the GM can judge."""
    for trait in stat_block.of(context.pack, who).sections["traits"]:
        is_automatic = trait.name.casefold() == "magic resistance"
        if not is_automatic and (found := _EDGE_ON_SAVES.search(trait.text)):
            stack.add("", trait.name, 0, detail=f"may give {found[1].lower()}")


def _thrown(resolution: Resolution, planned: PlannedSave, at_once: bool) -> SaveResult:
    result = _thrown_once(resolution, planned, at_once)
    if not result.saved and second_chances.rolls_again(resolution, planned.who, planned.reroll):
        result = _thrown_once(resolution, planned, at_once)
    if result.total is None or result.natural is not None:
        return result
    own, needs = planned.inspiration, planned.needs
    total = second_chances.with_inspiration(resolution, planned.who, own, result.total, needs)
    return planned.result_of(total, None)


def _thrown_once(resolution: Resolution, planned: PlannedSave, at_once: bool) -> SaveResult:
    who, was_asked = planned.who, False
    if not planned.is_on_the_sheet:
        said, was_asked = told.total(resolution, who, "save", planned.title, planned.needs)
        if said is not None:
            return planned.result_of(said, None)
        if who.in_party:
            resolution.assume("with +0 for a save that is on no sheet")
    by = None if was_asked else who  # One who was asked for a total has left it to the tracker.
    total, natural, _ = natural_rolls.throw(
        resolution,
        f"{{who}}'s {planned.title}",
        *natural_rolls.apart(planned.dice),
        planned.turns_on,
        who=who,
        by=by,
        note=f" against {planned.needs}",
        at_once=at_once or was_asked,
        chance=planned.chance,
        comes_to=planned.all_that_counts,
    )
    return planned.result_of(total, natural)


def _resists_by_legend(resolution: Resolution, who: Combatant) -> bool:
    counter = counters.find(resolution, who, LEGENDARY_RESISTANCE)
    if counter is None or not counter.now:
        return False
    label = f"Legendary Resistance for {who.name}?"
    if (given := resolution.draft.values.get("legendary")) is not None:
        uses = Field("legendary", "flag").read(given)
    else:
        question = Field(f"legendary.{who.id}", "flag", label)
        assuming = "without Legendary Resistance"
        uses = resolution.ask(question, default=False, must=True, assuming=assuming)
    if uses:
        resolution.steps.in_hand.outcome = "resisted"
        resolution.say_twist("{who} chooses to succeed instead.", who=who)
        counters.change(resolution, who, counter, -1)
    return bool(uses)


@stage
def make(
    resolution: Resolution, planned: PlannedSave, purpose: Part = "", at_once: bool = False
) -> SaveResult:
    """`purpose` follows the save's name in the log, as in ` to keep concentrating`."""
    who = planned.who
    if planned.fails_for:
        resolution.steps.play(planned.title, who)
    outcome = SaveResult(False) if planned.fails_for else _thrown(resolution, planned, at_once)
    saved = resolution.outcome("saved", outcome.saved, of=who.name)
    sums = gm(" ({total} against {needs})", total=outcome.total or 0, needs=planned.needs)
    because = f", being {planned.fails_for}" if planned.fails_for else ""
    resolution.decide(checks.SAVED[saved] + because, "" if because else planned.needs)
    resolution.say_detail(
        "{who} {verb} the {save}{purpose}{sums}.",
        who=who,
        verb="makes" if saved else "fails",
        save=planned.title,
        purpose=purpose,
        sums=state(planned.fails_for, words=because) if because else sums,
    )
    is_unwilling = planned.fails_for != WILLING
    return evolve(outcome, saved=saved or (is_unwilling and _resists_by_legend(resolution, who)))


@stage
def asked_by_the_rules(
    context: ActionContext,
    score: str,
    needs: Number,
    purpose: Part = "",
    is_magic: bool = False,
    why: str = "",
    threat: Threat = NO_THREAT,
) -> SaveResult:
    """The actor's, outside any action. `why` is its purpose in a word or two, for its step."""
    planned = build(context, context.actor, score, needs, is_magic, threat=threat)
    made = make(context.resolution, planned, purpose, at_once=True)
    context.resolution.steps.in_hand.outcome += f" ({why})" if why else ""
    return made
