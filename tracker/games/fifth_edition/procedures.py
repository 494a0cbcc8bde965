"""The game's actions. Each picks an ability, and hands it to whatever resolves that kind."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Refused,
    Source,
    Stack,
    add_marker,
    amount,
    counters,
    endings,
    gm,
    names,
    ready,
    stage,
    weapon_name,
)
from tracker.games.fifth_edition import (
    ability_choice,
    concentration,
    damage,
    darts,
    described_saves,
    effects,
    given_conditions,
    reacting,
    skill_checks,
    zone_spells,
)
from tracker.games.fifth_edition.attacks import strike, volley
from tracker.games.fifth_edition.reading import routines, stat_block
from tracker.games.fifth_edition.reading.abilities import (
    Ability,
    PlannedZone,
    Save,
)
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import spells

_LAIRS_ACT_ON = 20


def attack(context: ActionContext) -> None:
    if known := stat_block.of(context.pack, context.actor).attacks:
        name = ability_choice.one_of(context, "weapon", [each.name for each in known])
        use(context, next(each for each in known if each.name == name))
        return
    name = context.gear("weapon").get("name", "")
    ability_choice.pay_and_warn(context, Ability(name))
    _one_attack(context, Ability(name))


def multiattack(context: ActionContext) -> None:
    block = stat_block.of(context.pack, context.actor)
    if (found := next((each for each in block.abilities if each.routines), None)) is None:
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
    resolution, whom = context.resolution, ", ".join(who.name for who in context.targets)
    resolution.using = ability.name
    resolution.title = f"{ability.name}: {context.actor.name}" + (f" → {whom}" if whom else "")
    context.reacts = ability_choice.is_a_reaction(context, ability)
    ability_choice.pay_and_warn(context, ability)
    ability_choice.point_out_idle_keys(context, ability)
    if ability.routines:
        _routine(context, ability)
    elif ability.attack and ability.times > 1:
        aimed = volley.get_ready(context, [ability] * ability.times)
        _begin(context, ability)
        volley.play(context, aimed)
    elif ability.attack:
        _one_attack(context, ability)
    elif ability.zone and ability.save and ability.is_spell and context.in_own_game:
        _zone(context, ability, ability.zone, ability.save)
    elif ability.check:
        skill_checks.by_an_ability(context, ability)
    elif ability.save:
        _saves(context, ability, ability.save, "sheet")
    elif ability.damage:
        _darts(context, ability)
    else:
        _without_a_contest(context, ability)


def _begin(context: ActionContext, ability: Ability) -> None:
    resolution, own = context.resolution, stat_block.of(context.pack, context.actor).abilities
    is_spell = all(each.name != ability.name for each in own)
    if ability.name and (is_spell or not ability.attack):
        verb = "casts" if is_spell else "uses"
        slot = gm(" ({slot})", slot=ability.counter) if is_spell and ability.counter else ""
        who = context.actor
        name = weapon_name(who, ability.name, otherwise="a spell" if is_spell else "something")
        context.say("{who} {verb} {name}{slot}.", who=who, verb=verb, name=name, slot=slot)
    if ability.is_spell and not ability.is_under_way:
        endings.upon(resolution, context.actor, "spell")
        reacting.note_the_casting(resolution, context.actor, ability.name)
    if (rounds := ability.concentration) and context.in_own_game:
        source = Source(context.actor.id, ability.name, ability.slot)
        ends, grants = given_conditions.timer_for(resolution, rounds), (ability.name,)
        concentration.begin(resolution, source, ends, grants if ability.again else ())
    given_conditions.give(context, context.actor, ability, ability.on_itself)


def raise_a_shield(context: ActionContext) -> None:
    """The spell, where it has been offered against a hit."""
    resolution, who = context.resolution, context.actor
    if counter := reacting.counter_for_shield(context.pack, who):
        counters.pay(resolution, who, counter, 1)
    spell = spells.ability(context.pack, reacting.SHIELD, Caster())
    endings.upon(resolution, who, "spell")
    reacting.note_the_casting(resolution, who, spell.name)
    given_conditions.give(context, who, spell, list(map(ability_choice.timed, spell.inflicted)))


def _zone(context: ActionContext, spell: Ability, planned: PlannedZone, save: Save) -> None:
    """Its targets are those who are in it, if any. Most strike nobody as they are cast."""
    resolution, save = context.resolution, effects.with_lines(context, save, "sheet")
    whom = context.targets if planned.strikes_at_once else []
    throws = effects.prepare(context, spell, save, whom) if whom else []
    resolution.could_harm = bool(whom and save.damage)
    if not whom:
        context.filled_stacks.add("roll")
    ready(context)
    _begin(context, spell)
    zone_spells.make(context, spell._replace(save=save), planned)
    if throws:
        effects.conclude(context, spell, save, throws)


def _one_attack(context: ActionContext, ability: Ability) -> None:
    if len(context.targets) > 1:
        context.block(f"this takes one target, not {len(context.targets)}")
    built = strike.build(context, ability)
    ability_choice.mention_traits(context)
    context.resolution.show_chance(built.chance)
    for each in () if built.expected else built.reactions:
        context.resolution.show_other_chance(
            f"against {each.name}", built.chance_against(each.defence)
        )
    context.resolution.could_harm = bool(built.damage)
    ready(context)
    if ability.attack:
        _begin(context, ability)
    strike.play(context, built, context.target)


def _routine(context: ActionContext, ability: Ability) -> None:
    by_words = {routines.in_words(each): each for each in ability.routines}
    steps = by_words[ability_choice.one_of(context, "routine", list(by_words))]
    known = {each.name: each for each in stat_block.of(context.pack, context.actor).abilities}
    for name in dict.fromkeys(steps):
        if not known[name].attack:
            context.warn(f"it may also use {name}, which has its own key")
        elif known[name].counter:
            ability_choice.pay_and_warn(context, known[name]._replace(unread=""))
    ability_choice.mention_traits(context)
    attacks = [known[name] for name in steps if known[name].attack]
    volley.play(context, volley.get_ready(context, attacks, ability.tie), ability.tie)
    if ability.unread:
        context.resolution.say_upkeep("For the GM to apply: {text}", text=ability.unread)


def _saves(context: ActionContext, ability: Ability, save: Save, source: str) -> None:
    if not context.targets:
        context.block("nobody has to save: mark or name those who do")
    whom = effects.those_open_to_it(context, ability)
    save = effects.with_lines(context, save, source)
    throws = effects.prepare(context, ability, save, whom)
    context.resolution.could_harm = bool(save.damage)
    ready(context)
    _begin(context, ability)
    effects.conclude(context, ability, save, throws)


def _darts(context: ActionContext, ability: Ability) -> None:
    """They never miss, and one roll serves them all."""
    aimed = volley.aim(context, [ability._replace(name="dart")] * ability.times)
    parts = damage.with_lines(context, ability.damage, "sheet")

    ready(context)
    _begin(context, ability)
    darts.land(context, [who for _, who in aimed], parts)


def _without_a_contest(context: ActionContext, ability: Ability) -> None:
    """Healing, a condition for a friend, or nothing but text."""
    context.filled_stacks.add("target")  # There is no armour class or DC to add to.
    resolution, whom, dice = context.resolution, context.targets or [context.actor], Dice()
    resolution.could_harm = False
    if ability.healing:
        stack = Stack(context, "damage", "Healing", dice=True)
        if (given := context.given("damage")) is not None:
            stack.add("damage", "healing", amount(given), source="typed")
        else:
            stack.add("damage", "healing", ability.healing, source="sheet")
        stack.extras(luck_alone=True)
        dice = stack.close("damage_dice")
    ready(context)
    _begin(context, ability)
    _bestow(context, ability, dice, whom)
    if ability.unread:
        resolution.say_upkeep("For the GM to apply: {text}", text=effects.gist_of_unread(ability))


@stage
def _bestow(context: ActionContext, ability: Ability, dice: Dice, whom: list[Combatant]) -> None:
    resolution = context.resolution
    points = int(max(0, resolution.roll("healing", dice).total))
    for who in whom:
        given_conditions.cure(resolution, who, ability.cures)
        if ability.healing:
            context.harm_rules.heal(resolution, who, points)
        given_conditions.give(context, who, ability, ability.inflicted)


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
        ability_choice.point_out_idle_keys(inner, Ability("", save=described))
        _saves(inner, Ability(""), described, "")
        return
    if ability.save is None or ability.attack:
        raise Refused(f"{ability.name} is not just a save: `act` uses it")
    ability_choice.pay_and_warn(inner, ability)
    reacts = ability_choice.is_a_reaction(inner, ability)
    costs = counters.spend_for(resolution, source, [counters.REACTION] if reacts else [])
    changed = described_saves.as_changed(inner, ability.save)
    ability_choice.point_out_idle_keys(inner, ability._replace(save=changed))
    _saves(inner, ability, changed, "sheet")
    counters.spend_as_shown(resolution, source, costs)


def lair(context: ActionContext) -> None:
    """The actor's lair joins the order, with any lair actions that are on the actor's sheet."""
    resolution, who = context.resolution, context.actor
    context.costs = []
    marker = add_marker(resolution, f"Lair of {who.name}", _LAIRS_ACT_ON, owner=who)
    resolution.write(marker, actions=context.pack.value(who, "lair_actions"))
    context.say("{lair} acts on initiative 20.", lair=resolution.now(marker))
