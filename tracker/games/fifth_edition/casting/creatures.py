"""Spells and features that summon creatures, or lend a creature's shape."""

from fractions import Fraction

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Option,
    Refused,
    key_of,
    listed,
    shapes,
    summons,
)
from tracker.games.fifth_edition import (
    creature_kinds,
    effects,
    figures,
    given_conditions,
    targeting,
)
from tracker.games.fifth_edition.casting import beginning
from tracker.games.fifth_edition.characters import repertoire
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic

# How many are conjured, by the highest challenge among them.
_CONJURED = {Fraction(1, 4): 8, Fraction(1, 2): 4, Fraction(1): 2}


def _demands(context: ActionContext, ability: Ability, whom: list[Combatant]) -> list[str]:
    """A shape may be no stronger than its wearer's challenge, or else its level."""
    pack, demands = context.pack, list(ability.creatures.must_be)
    for who in (each.as_itself for each in whom[:1] if Mechanic.AS_STRONG in ability.does):
        challenge = figures.challenge(pack, who)
        if (most := pack.value(who, "level") if challenge is None else challenge) is not None:
            demands.append(f"of CR {most} or lower")
    return demands


def _chosen(context: ActionContext, ability: Ability, demands: list[str]) -> Combatant | None:
    """With its line, which has first those that will do. Any of the library may be named."""
    game, resolution = context.game, context.resolution
    entries = game.bestiary.creatures() if game.bestiary else []
    known = {each["name"]: Combatant(0, each["name"], sheet=each) for each in entries}
    fit = [x for x in known.values() if all(creature_kinds.is_a(game, x, y) for y in demands)]
    fit.sort(key=lambda each: -(figures.challenge(context.pack, each) or 0))
    typed = name = context.given("creature") or ""
    if any(key_of(each).startswith(key_of(typed)) for each in known) and typed:
        name = repertoire.name_meant("creature", typed, [each.name for each in fit], list(known))
    options = [Option(each.name, each.name, f"CR {each.sheet['cr']}") for each in fit]
    unfit = (each for each in known.values() if all(each is not x for x in fit))
    of_its_kind = (each for each in unfit if creature_kinds.is_a(game, each, demands[0]))
    options += (Option(x.name, x.name, f"CR {x.sheet['cr']}, beyond it") for x in of_its_kind)
    context.show_weapon("creature", "creature", name, options)
    if not name:
        context.block("no creature is chosen", give="creature")
        return None
    creature = known.get(name) or resolution.creature_called(name)
    if creature and (unmet := [x for x in demands if not creature_kinds.is_a(game, creature, x)]):
        context.point_out(
            f"{ability.name} is for a creature that is {listed(unmet)}, and {name} is not"
        )
    return creature


def _effect(context: ActionContext, ability: Ability) -> Condition:
    ends = (
        given_conditions.timer_for(context.resolution, ability.rounds) if ability.rounds else None
    )
    holder = context.actor.id if ability.concentration else None
    source = given_conditions.source_of(context, ability)
    return ability.changes._replace(ends=ends, held_by=holder, source=source, level=0)


def _only_in_its_own_game(context: ActionContext, ability: Ability) -> None:
    if not context.in_own_game:
        raise Refused(f"{ability.name} brings a stat block, which this game's sheets cannot hold")


def summon(context: ActionContext, ability: Ability) -> None:
    """The creatures leave when the spell ends, or as they fall."""
    _only_in_its_own_game(context, ability)
    resolution, own = context.resolution, ability.creatures
    if name := own.named:
        most = max(own.most // max(own.each_takes, 1), 1)
    else:
        creature = _chosen(context, ability, list(own.must_be))
        challenge = (creature and figures.challenge(context.pack, creature)) or 0
        each_time = next((n for highest, n in _CONJURED.items() if challenge <= highest), 1)
        name, most = creature.name if creature else "", each_time * own.most
    if (count := context.setting("count", most, "spell")) > most:
        context.warn(f"{ability.name} brings at most {most} of these")
    beginning.ready_with_no_harm(context)
    if beginning.begin(context, ability):
        joined = resolution.call_in(name, count, context.actor.side)
        summons.bind(resolution, joined, _effect(context, ability)._replace(until=("fall",)))


def lend_a_shape(context: ActionContext, ability: Ability) -> None:
    _only_in_its_own_game(context, ability)
    resolution, targets = context.resolution, targeting.of(context, ability)
    if not (whom := targets.open_to_it) and not targets.spared:
        context.block("there is nobody to aim at: mark or name someone")
    creature = _chosen(context, ability, _demands(context, ability, whom))
    unwilling = [who for who in whom if not who.allied(context.actor)]
    save = (
        effects.with_lines(context, ability.save, "sheet") if ability.save and unwilling else None
    )
    throws = effects.prepare(context, ability, save, whom) if save else []
    beginning.ready_with_no_harm(context)
    if not beginning.begin(context, ability):
        return
    changed = [who.id for who in whom]
    if save:
        changed = effects.conclude(context, ability, save, throws)
    elif not whom:
        beginning.drop_concentration(context, ability)
    for who in (resolution.now(each) for each in whom if each.id in changed):
        if creature and (shape := resolution.creature_called(creature.name)):
            kept = {k: v for k, v in who.as_itself.sheet.items() if k in ability.creatures.keeps}
            shape = evolve(shape, sheet=shape.sheet | kept)
            shapes.take(resolution, who, shape, _effect(context, ability))
    if not save:
        effects.leave_unread_to_gm(context, ability, whom)
    targeting.say_who_is_spared(context, targets)
