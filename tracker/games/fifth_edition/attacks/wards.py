"""What stands between an attack and its target, and what strikes back at a hit."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Field,
    Ongoing,
    Source,
    conditions,
    outside_any_action,
    parse,
    play_ongoing,
    state,
)
from tracker.games.fifth_edition import creature_kinds, figures, in_force, saves, states, targeting
from tracker.games.fifth_edition.in_force import InForce
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.reading.clauses import Rule

_DIVERTED_FROM = {1: 11, 2: 8, 3: 6}  # On a d20, by how many duplicates are left.
_D20 = parse("d20")


class Wards(NamedTuple):
    """Those of one target, against one attacker."""

    in_vain: str = ""  # Why the attack cannot reach it at all.
    sanctuary: InForce | None = None
    duplicates: InForce | None = None
    share: float = 1  # Of the attacks, those that come to a roll against the target itself.


def of(context: ActionContext, ability: Ability, who: Combatant | None) -> Wards:
    """With a warning for each."""
    if who is None or not any(held.rules for held in who.conditions):
        return Wards()
    game, actor = context.fight_game, context.actor
    why = targeting.why_beyond_reach(context, ability, who)
    if targeting.is_ruled_out(context, who, why):
        return Wards(why, share=0)
    sanctuary, share = _sanctuary_of(context, who), 1.0
    if sanctuary:
        with context.resolution.off_the_record():
            share = saves.build(context, actor, "wis", sanctuary.clause.needs, True).chance or 0
    duplicates = in_force.first(context.pack, who, Rule.DUPLICATES)
    if not (
        duplicates and states.goes_by_sight(game, actor, who) and states.sees(game, actor, who)
    ):
        return Wards("", sanctuary, None, share)
    context.warn(f"on {_diverted_from(duplicates)} or more on a d20, it goes for a duplicate")
    return Wards("", sanctuary, duplicates, share * (_diverted_from(duplicates) - 1) / 20)


def _diverted_from(duplicates: InForce) -> int:
    return _DIVERTED_FROM.get(duplicates.held.level, min(_DIVERTED_FROM.values()))


def against_a_spell(
    context: ActionContext, ability: Ability, whom: list[Combatant]
) -> InForce | None:
    """A sanctuary holds against one that is aimed at its bearer, and not against an area."""
    is_aimed = ability.is_spell and len(whom) == 1 and not (ability.helps or ability.coverage)
    return (
        _sanctuary_of(context, whom[0]) if is_aimed and not whom[0].allied(context.actor) else None
    )


def _sanctuary_of(context: ActionContext, who: Combatant) -> InForce | None:
    if found := in_force.first(context.pack, who, Rule.SANCTUARY):
        context.warn(
            f"{who.name} is {found.name}: a Wis save against {found.clause.needs} comes first"
        )
    return found


def is_turned_away(context: ActionContext, sanctuary: InForce | None) -> bool:
    if sanctuary is None:
        return False
    resolution, actor = context.resolution, context.actor
    its_own = outside_any_action(resolution, context.harm_rules, actor)
    if saves.asked_by_the_rules(
        its_own, "wis", sanctuary.clause.needs, "", True, "sanctuary"
    ).saved:
        return False
    resolution.say_twist(
        "{who} cannot bring itself to strike {whom}, and may pick another target.",
        who=actor,
        whom=sanctuary.bearer,
    )
    resolution.show_verdict("Turned away", False)
    return True


def armour_of_a_duplicate(context: ActionContext, duplicates: InForce | None) -> int | None:
    """None where the attack goes for the target itself."""
    if duplicates is None:
        return None
    resolution, who, needs = context.resolution, duplicates.bearer, _diverted_from(duplicates)
    shown = resolution.roll(
        "{who}'s duplicates", _D20, who=who, by=who, at_once=True, alike=lambda x: x >= needs
    ).total
    is_diverted = resolution.outcome("diverted", shown >= needs)
    resolution.decide("a duplicate" if is_diverted else "itself", needs)
    return 10 + figures.modifier(context.pack, who, "dex") if is_diverted else None


def burst_a_duplicate(context: ActionContext, duplicates: InForce) -> None:
    who, name = duplicates.bearer, duplicates.name
    context.resolution.say_twist("It was a duplicate of {who}.", state(name), who=who)
    context.resolution.show_verdict("A duplicate", False)
    conditions.change_level(context.resolution, who, name, -1)


def strike_back(context: ActionContext, who: Combatant, is_a_near_blow: bool | None) -> None:
    """For a heated body, a fire shield or a holy aura. None is an attack of unknown kind."""
    resolution, attacker, game = context.resolution, context.actor, context.fight_game
    traits = (each for each in stat_block.of(context.pack, who).sections["traits"] if each.burns)
    burning = [(each.name, each.burns[0].dice, each.burns[0].kind) for each in traits][:1]
    shields = in_force.of(context.pack, who, Rule.BURNS)
    burning += [(each.name, each.clause.dice, each.clause.of_kind) for each in shields]
    auras = in_force.of(context.pack, who, Rule.BLINDS)
    auras = [x for x in auras if creature_kinds.first_that_it_is(game, attacker, x.clause.others)]
    if not (burning or auras) or not _is_a_near_blow(context, who, is_a_near_blow):
        return
    for name, dice, kind in burning:
        effect = Condition(name, ongoing=Ongoing(hurts=str(dice), kind=kind))
        effect = effect._replace(source=Source(who.id, name))
        play_ongoing(resolution, context.harm_rules, attacker, effect)
    for aura in auras:
        its_own = outside_any_action(resolution, context.harm_rules, attacker)
        if not saves.asked_by_the_rules(its_own, "con", aura.clause.needs, "", True).saved:
            held = aura.held
            blinded = Condition("blinded", held.ends, held_by=held.held_by, source=held.source)
            conditions.afflict_and_announce(resolution, attacker, blinded, is_inflicted=True)


def _is_a_near_blow(context: ActionContext, who: Combatant, is_known_to_be: bool | None) -> bool:
    if is_known_to_be is not None:
        return is_known_to_be
    label = f"Was it a melee attack, from within 5 feet of {who.name}?"
    question = Field(f"touches.{who.id}", "flag", label)
    assuming = "if it is a melee attack"
    return bool(context.resolution.ask(question, True, must=True, assuming=assuming))
