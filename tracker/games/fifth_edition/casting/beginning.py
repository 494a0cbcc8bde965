"""What happens as any ability is used: its sentence, and a spell's casting and concentration."""

from tracker.engine.facade import (
    ActionContext,
    Source,
    endings,
    gm,
    parse,
    ready,
    weapon_name,
)
from tracker.games.fifth_edition import (
    concentration,
    given_conditions,
    in_force,
    reacting,
    targeting,
)
from tracker.games.fifth_edition.casting import counterspell
from tracker.games.fifth_edition.characters import casters
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import spells

_SLOWED_FROM = 11  # On a d20.


def ready_with_no_harm(context: ActionContext) -> None:
    """As `ready`, for what has made all the stacks that it needs, and deals no damage."""
    context.filled_stacks.update(context.action.stacks)
    context.resolution.could_harm = False
    ready(context)


def begin(context: ActionContext, ability: Ability) -> bool:
    """Whether it goes on, as a spell that is countered does not."""
    resolution, is_cast = context.resolution, ability.is_spell and not ability.is_under_way
    _announce(context, ability)
    if is_cast:
        _has_cast(context, ability.name)
        if ability.concentration and context.in_own_game:
            concentration.end(resolution, context.actor)
        if _is_put_off(context, ability) or counterspell.stops(context, ability):
            resolution.update(blast=resolution.start.blast)
            return False
    if ability.concentration and context.in_own_game and not ability.is_under_way:
        _concentrate(context, ability)
    if Mechanic.ENDS_THE_SPELL in ability.does:
        concentration.end(resolution, context.actor)
    given_conditions.give(context, context.actor, ability, ability.on_itself)
    return True


def _announce(context: ActionContext, ability: Ability) -> None:
    if not ability.name or (ability.attack and not (ability.is_spell or ability.is_a_feature)):
        return
    who, is_cast = context.actor, ability.is_spell and not ability.is_under_way
    context.say(
        "{who} {verb} {name}{again}{slot}.",
        who=who,
        verb="casts" if is_cast else "uses",
        name=weapon_name(
            who, ability.name, otherwise="a spell" if ability.is_spell else "something"
        ),
        again=" again" if ability.is_under_way else "",
        slot=gm(" ({slot})", slot=ability.counter) if is_cast and ability.counter else "",
    )


def _has_cast(context: ActionContext, spell: str) -> None:
    """One of the party has it at hand from then on."""
    resolution, who = context.resolution, context.actor
    endings.upon(resolution, who, "spell")
    is_kept = who.in_party and context.in_own_game
    if is_kept and (spells_cast := casters.having_cast(context.pack, who, spell)):
        resolution.write(who, **{casters.HAS_CAST: spells_cast})


def _concentrate(context: ActionContext, ability: Ability) -> None:
    resolution, actor = context.resolution, context.actor
    ends = given_conditions.timer_for(resolution, ability.concentration)
    source = Source(actor.id, ability.name, ability.slot)
    concentration.begin(resolution, source, ends, (ability.name,) if ability.again else ())
    if Mechanic.SPARES_THE_SAVED in ability.does:  # A new casting is new to everyone.
        for who in resolution.encounter.combatants:
            resolution.tally(who, targeting.immunity_tally(context, ability), None)


def _is_put_off(context: ActionContext, spell: Ability) -> bool:
    """Whether a slowed caster is too late. It finishes the spell with slot 0, and no roll."""
    resolution, who = context.resolution, context.actor
    is_slowed = in_force.first(context.pack, who, Rule.SLOW_SPELLS)
    if not is_slowed or spell.takes is not Takes.ACTION or context.given("slot") == 0:
        return False
    shown = resolution.roll("slowed casting", parse("d20"), at_once=True).total
    is_late = resolution.outcome("late", shown >= _SLOWED_FROM)
    resolution.decide("too slow" if is_late else "in time", _SLOWED_FROM)
    if is_late:
        context.say_twist("It will take {who}'s next action to finish.", who=who)
        resolution.hint("Cast it then with slot 0.")
        resolution.show_verdict("Too slow", False)
    return is_late


def drop_concentration(context: ActionContext, ability: Ability) -> None:
    """On a spell that has found nobody to hold, unless it can be used again."""
    if (
        ability.concentration
        and context.in_own_game
        and not (ability.again or ability.is_under_way)
    ):
        concentration.end(context.resolution, context.actor)


def as_a_reaction(context: ActionContext, name: str) -> None:
    """Shield or Counterspell, where it has been offered and paid for."""
    _has_cast(context, name)
    if name == reacting.SHIELD:
        spell = spells.ability(context.pack, name, Caster())
        given_conditions.give(context, context.actor, spell, spell.inflicted)
