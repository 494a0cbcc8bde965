"""The game's actions. Each picks an ability, and hands it to whatever resolves that kind."""

from collections.abc import Callable

from tracker.engine.facade import TARGET, ActionContext, Refused, add_marker, counters, names, ready
from tracker.games.fifth_edition import (
    ability_choice,
    before_use,
    contests,
    damage,
    darts,
    described_saves,
    effects,
    skill_checks,
    targeting,
    unused_keys,
    zone_spells,
)
from tracker.games.fifth_edition.attacks import ranges, strike, striking, volley, wards
from tracker.games.fifth_edition.casting import by_chance, creatures, undoing, without_a_roll
from tracker.games.fifth_edition.casting.beginning import begin, drop_concentration
from tracker.games.fifth_edition.characters import repertoire
from tracker.games.fifth_edition.reading import routines
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, PlannedZone, Save

_LAIRS_ACT_ON = 20
_BY_MECHANIC: dict[Mechanic, Callable[[ActionContext, Ability], None]] = {
    Mechanic.BY_HIT_POINTS: by_chance.by_hit_points,
    Mechanic.COUNTERS: undoing.counter,
    Mechanic.DISPELS: undoing.dispel,
    Mechanic.ESCAPES: contests.escape,
    Mechanic.HIDES: contests.hide,
    Mechanic.RANDOM_OPTION: by_chance.rays,
    Mechanic.SHAPES: creatures.lend_a_shape,
    Mechanic.SUMMONS: creatures.summon,
}


def attack(context: ActionContext) -> None:
    if known := repertoire.attacks(context.pack, context.actor):
        name = ability_choice.one_of(context, "weapon", [each.name for each in known])
        use(context, next(each for each in known if each.name == name))
        return
    name = context.gear("weapon").get("name", "")
    before_use.pay_and_warn(context, Ability(name))
    _one_attack(context, Ability(name))


def multiattack(context: ActionContext) -> None:
    if (found := repertoire.multiattack(context.pack, context.actor)) is None:
        raise Refused(f"{context.actor.name} has no multiattack that the tracker can follow")
    use(context, found)


def act(context: ActionContext) -> None:
    spells_only = context.action.name == "cast"
    if chosen := ability_choice.ability_or_spell(context, spells_only):
        use(context, chosen)
    else:
        context.resolution.could_harm = False
        ready(context)


def use(context: ActionContext, ability: Ability) -> None:
    resolution = context.resolution
    if ability.is_for_itself:
        resolution.targets = ()
        resolution.steps.drop(lambda line: line.key == TARGET)
    whom = ", ".join(who.name for who in context.targets) if resolution.targets else ""
    resolution.using = ability.name
    resolution.title = f"{ability.name}: {context.actor.name}" + (f" → {whom}" if whom else "")
    context.reacts = before_use.is_a_reaction(context, ability)
    before_use.pay_and_warn(context, ability)
    unused_keys.point_out(context, ability)
    before_use.show_its_effect(context, ability)
    ranges.mind_a_range(context, ability)
    _resolve(context, ability)


def _resolve(context: ActionContext, ability: Ability) -> None:
    if own := next(filter(None, map(_BY_MECHANIC.get, ability.does)), None):
        own(context, ability)
    elif ability.routines:
        _routine(context, ability)
    elif ability.attack:
        (_several_attacks if ability.times > 1 else _one_attack)(context, ability)
    elif ability.zone and ability.is_spell and context.in_own_game:
        _zone(context, ability, ability.zone)
    elif ability.contest:
        contests.contest(context, ability, ability.contest)
    elif ability.check:
        skill_checks.by_an_ability(context, ability)
    elif ability.save:
        _saves(context, ability, ability.save, "sheet")
    elif ability.damage and (ability.times > 1 or not (ability.is_spell or ability.is_a_feature)):
        _darts(context, ability)
    else:
        without_a_roll.play(context, ability)


def _zone(context: ActionContext, spell: Ability, planned: PlannedZone) -> None:
    """Its targets are those who are in it, if any. Most strike nobody as they are cast."""
    resolution, later = context.resolution, spell.as_a_zone or spell
    save = spell.save and effects.with_lines(context, spell.save, "sheet")
    if save and later.save:  # What the GM has changed of the DC or the dice holds for the zone.
        is_the_same = later.save == spell.save
        later = later._replace(save=save if is_the_same else later.save._replace(needs=save.needs))
    targets = targeting.of(context, spell) if planned.strikes_at_once else targeting.Targets([], [])
    whom = targets.open_to_it
    throws = effects.prepare(context, spell, save, whom) if save and whom else []
    resolution.could_harm = bool(throws and save and save.damage)
    if not throws:
        context.filled_stacks.update(context.action.stacks)
    ready(context)
    if not begin(context, spell):
        return
    zone_spells.make(context, later, planned)
    if save and throws:
        effects.conclude(context, spell, save, throws)
    elif spell.unread:
        resolution.say_upkeep("For the GM to apply: {text}", text=effects.gist_of_unread(spell))
    targeting.say_who_is_spared(context, targets)


def _several_attacks(context: ActionContext, ability: Ability) -> None:
    aimed = volley.get_ready(context, [ability] * ability.times)
    if begin(context, ability):
        volley.play(context, aimed)


def _one_attack(context: ActionContext, ability: Ability) -> None:
    if len(context.targets) > 1:
        context.block(f"this takes one target, not {len(context.targets)}")
    ranges.mind_an_attack(context, ability, context.target)
    built = strike.build(context, ability)
    if context.resolution.wants_chances:
        before_use.mention_traits(context)
        _show_chances(context, built)
    context.resolution.could_harm = bool(built.hit.damage)
    ready(context)
    if ability.attack is None or begin(context, ability):
        striking.play(context, built, context.target)


def _show_chances(context: ActionContext, built: strike.Strike) -> None:
    context.resolution.show_chance(built.chance)
    if not built.expected:
        for each in built.reactions:
            context.resolution.show_other_chance(
                f"against {each.name}", built.chance_against(each.defence)
            )


def _routine(context: ActionContext, ability: Ability) -> None:
    by_words = {routines.in_words(each): each for each in ability.routines}
    pack, actor = context.pack, context.actor
    known = {each.name: each for each in repertoire.attacks(pack, actor)}
    known = {repertoire.TOLD: Ability("")} | known | repertoire.own(pack, actor)
    in_reach = (
        words
        for words, steps in by_words.items()
        if all(ranges.reaches(context, known[name]) for name in steps)
    )
    chosen = ability_choice.one_of(context, "routine", list(by_words), usual=next(in_reach, ""))
    steps = by_words[chosen]
    for name in dict.fromkeys(steps):
        if name != repertoire.TOLD and not known[name].attack:
            context.warn(f"it may also use {name}, which has its own key")
        elif known[name].counter:
            before_use.pay_and_warn(context, known[name]._replace(unread=""))
    before_use.mention_traits(context)
    attacks = [known[name] for name in steps if known[name].attack or name == repertoire.TOLD]
    aimed = volley.get_ready(context, attacks, ability.tie)
    if ability.counter and ability.is_a_feature:
        begin(context, ability)
    volley.play(context, aimed, ability.tie)
    if ability.unread:
        context.resolution.say_upkeep("For the GM to apply: {text}", text=ability.unread)


def _saves(context: ActionContext, ability: Ability, save: Save, source: str) -> None:
    if not context.targets:
        way = "aim it elsewhere" if context.area else "mark or name those who do"
        context.block(f"nobody has to save: {way}")
    targets, save = targeting.of(context, ability), effects.with_lines(context, save, source)
    throws = effects.prepare(context, ability, save, targets.open_to_it)
    sanctuary = wards.against_a_spell(context, ability, targets.open_to_it)
    context.resolution.could_harm = bool(save.damage)
    ready(context)
    if not begin(context, ability):
        return
    if throws and not wards.is_turned_away(context, sanctuary):
        effects.conclude(context, ability, save, throws)
    else:
        context.result(target=save.needs, failed=[])
        drop_concentration(context, ability)
    targeting.say_who_is_spared(context, targets)


def _darts(context: ActionContext, ability: Ability) -> None:
    """They never miss, and one roll serves them all."""
    aimed = volley.aim(context, [ability._replace(name="dart")] * ability.times)
    parts = damage.with_lines(context, ability.damage, "sheet")
    ready(context)
    if begin(context, ability):
        darts.land(context, ability, [who for _, who in aimed], parts)


def save(context: ActionContext) -> None:
    """Each of those named saves: against someone's ability, or against what the GM describes."""
    resolution, savers = context.resolution, context.targets or [context.actor]
    context.costs = []
    by = context.given("by")
    if context.given("with") and not by:
        raise Refused("`with` goes with `by`: say whose action it is")
    source = names.find(resolution.encounter, by) if by else context.actor
    if by:
        resolution.actor, resolution.targets = source, tuple(savers)
    inner = context.done_by(source, savers)
    inner.actor_is_the_source = bool(by)
    ability = None
    if context.given("with"):
        ability = ability_choice.ability_or_spell(inner, spells_only=False)
    if ability is None:
        described = described_saves.described(inner)
        unused_keys.point_out(inner, Ability("", save=described))
        _saves(inner, Ability(""), described, "")
        return
    if ability.save is None or ability.attack or not _BY_MECHANIC.keys().isdisjoint(ability.does):
        raise Refused(f"{ability.name} is not just a save: `act` uses it")
    before_use.pay_and_warn(inner, ability)
    reacts = before_use.is_a_reaction(inner, ability)
    costs = counters.spend_for(resolution, source, [counters.REACTION] if reacts else [])
    changed = described_saves.as_changed(inner, ability.save)
    unused_keys.point_out(inner, ability._replace(save=changed))
    _saves(inner, ability, changed, "sheet")
    counters.spend_as_shown(resolution, source, costs)


def lair(context: ActionContext) -> None:
    """The actor's lair joins the order, with any lair actions that are on the actor's sheet."""
    resolution, who = context.resolution, context.actor
    context.costs = []
    marker = add_marker(resolution, f"Lair of {who.name}", _LAIRS_ACT_ON, owner=who)
    resolution.write(marker, actions=context.pack.value(who, "lair_actions"))
    context.say("{lair} acts on initiative 20.", lair=resolution.now(marker))
