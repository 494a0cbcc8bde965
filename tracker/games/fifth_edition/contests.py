"""Checks that do something: a grapple, a shove, an escape, hiding, and first aid."""

import re
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Number,
    Stack,
    checks,
    conditions,
    figure,
    gm,
    listed,
    odds,
    state,
)
from tracker.games.fifth_edition import (
    ability_choice,
    advantage,
    effects,
    figures,
    given_conditions,
    in_force,
    saves,
    skill_checks,
    states,
    targeting,
)
from tracker.games.fifth_edition.casting import beginning
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.abilities import Ability, Contest
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.phrases import GRAPPLED
from tracker.games.fifth_edition.skill_checks import PlannedCheck

HIDING = "hiding"
_TO_SLIP_A_GRIP = ("athletics", "acrobatics")
_DC_IN_A_NOTE = re.compile(r"escape DC ([0-9]+)|DC ([0-9]+) Strength check")


class _Rolls(NamedTuple):
    """The actor's check, and what it has to reach: a number, or more than another's check."""

    own: PlannedCheck
    needs: Number = 0
    other: PlannedCheck | None = None


def _get_ready(context: ActionContext, rolls: _Rolls | None) -> None:
    resolution = context.resolution
    if rolls and rolls.own.is_known and (rolls.other is None or rolls.other.is_known):
        margin = rolls.own.dice + -rolls.other.dice if rolls.other else rolls.own.dice
        resolution.show_chance(odds.at_least(margin, 1 if rolls.other else rolls.needs), "succeeds")
    beginning.ready_with_no_harm(context)


def _against_a_dc(context: ActionContext, needs: Number | None) -> Number:
    number = Stack(context, "target", "DC")
    number.setting("dc", needs, "sheet")
    return number.close("needed").bonus


def _succeeds(context: ActionContext, rolls: _Rolls) -> bool:
    """A tie changes nothing."""
    resolution = context.resolution
    total = skill_checks.make(resolution, rolls.own, None if rolls.other else rolls.needs)
    step, against, needs = resolution.steps.in_hand, rolls.needs, rolls.needs
    if rolls.other:
        against = skill_checks.make(resolution, rolls.other, total)
        needs = against + 1
    succeeds = resolution.outcome("hit", total >= needs)
    word = checks.SUCCESS_OR_FAILURE[not succeeds]
    step.decide(word.lower(), against, total)
    resolution.show_verdict(word, succeeds, f"{figure(total)} against {figure(against)}")
    context.result(target=against, total=total, hit=succeeds)
    context.say("{word}{sums}.", word=word, sums=checks.sums(total, against))
    return succeeds


def contest(context: ActionContext, ability: Ability, own: Contest) -> None:
    """One who is incapacitated does not resist."""
    game, targets = context.fight_game, targeting.of(context, ability)
    if len(context.targets) != 1:
        context.block(f"{ability.name} takes one target: mark or name it")
    who, rolls = next(iter(targets.open_to_it), None), None
    if who and not (own.resisted_by and states.incapacity_of(game, who)):
        reasons = advantage.against_its_kind(game, who, ability.harder_on)
        needs = 0 if own.resisted_by else _against_a_dc(context, own.needs)
        skills, bonus = ([own.skill], None) if own.skill else ([], own.bonus)
        rolls = _Rolls(skill_checks.plan_for_the_actor(context, skills, reasons, bonus), needs)
        if own.resisted_by:
            rolls = rolls._replace(
                other=skill_checks.plan_for_another(context, who, own.resisted_by)
            )
    _get_ready(context, rolls)
    if not beginning.begin(context, ability):
        return
    if who and (rolls is None or _succeeds(context, rolls)):
        given_conditions.give(context, who, ability, ability.inflicted)
        effects.push(context, who, ability.push)
        effects.leave_unread_to_gm(context, ability, [who])
    targeting.say_who_is_spared(context, targets)


def escape(context: ActionContext, ability: Ability) -> None:
    resolution, actor = context.resolution, context.actor
    by_title = {_title(context, each): each for each in states.grips_on(actor)}
    if not by_title:
        context.block(f"nothing holds {actor.name} that it could break free of")
        _get_ready(context, None)
        return
    held = by_title[ability_choice.one_of(context, "option", list(by_title))]
    saved_against = next(
        (x for x in in_force.of(context.pack, actor, Rule.ESCAPE_BY_A_SAVE) if x.held == held), None
    )
    slips_free = held.name == GRAPPLED and clauses.any_has(actor, Rule.SLIPS_FREE)
    rolls = None if saved_against or slips_free else _rolls_to_escape(context, held)
    _get_ready(context, rolls)
    context.say("{who} tries to stop being {held}.", who=actor, held=state(held.name))
    if saved_against:
        score, needs = saved_against.clause.which[0], saved_against.clause.needs
        is_free = saves.asked_by_the_rules(context, score, needs, is_magic=True).saved
        resolution.show_verdict(checks.SAVED[is_free].capitalize(), is_free)
    else:
        is_free = rolls is None or _succeeds(context, rolls)
    if is_free:
        conditions.end(resolution, actor, held)


def _title(context: ActionContext, held: Condition) -> str:
    source = conditions.source_of(context.resolution, held)
    return f"{held.name} by {held.part_of or source.name}" if source else held.name


def _rolls_to_escape(context: ActionContext, held: Condition) -> _Rolls:
    """Against its DC, or else against the Athletics of whoever holds it."""
    skills: tuple[str, ...] = _TO_SLIP_A_GRIP
    needs, holder = context.given("dc"), conditions.source_of(context.resolution, held)
    for clause in clauses.of(held):
        if clause.rule is Rule.ESCAPE:
            skills, needs = clause.which or skills, clause.needs
    if found := _DC_IN_A_NOTE.search(held.note):
        skills, needs = (skills, int(found[1])) if found[1] else (("str",), int(found[2]))
    if needs is None and holder:
        own = skill_checks.plan_for_the_actor(context, skills)
        return _Rolls(own, other=skill_checks.plan_for_another(context, holder, ["athletics"]))
    against = _against_a_dc(context, needs or None)
    return _Rolls(skill_checks.plan_for_the_actor(context, skills), against)


def hide(context: ActionContext, ability: Ability) -> None:
    """It is hidden from each foe whose passive Perception is no more than its total."""
    resolution, actor, game = context.resolution, context.actor, context.fight_game
    foes = [
        x for x in resolution.encounter.creatures if not x.allied(actor) and game.score.fights_on(x)
    ]
    passive = {who.id: figures.passive_perception(context.pack, who) for who in foes}
    best = max(passive.values(), default=0)
    rolls = _Rolls(skill_checks.plan_for_the_actor(context, ["stealth"]), best)
    _get_ready(context, rolls)
    total = int(skill_checks.make(resolution, rolls.own, best))
    watchful: list[Combatant] = [who for who in foes if passive[who.id] > total]
    hides = resolution.outcome("hit", not foes or len(watchful) < len(foes))
    resolution.decide("hides" if hides else "is seen", best, total)
    resolution.show_verdict("Hidden" if hides else "Seen", hides, f"{total} against {best}")
    context.result(target=best, total=total, hit=hides)
    context.say("{who} tries to hide{sums}.", who=actor, sums=gm(": {total}", total=total))
    conditions.take_off(resolution, actor, HIDING)
    if hides:
        rule = f"unseen by passive Perception up to {total if len(watchful) < len(foes) else best}"
        hiding = Condition(HIDING, until=("attack", "spell"), rules=(rule,))
        conditions.afflict_and_announce(resolution, actor, hiding)
    if hides and watchful:
        resolution.show_effect(f"still seen by {listed([who.name for who in watchful])}")
