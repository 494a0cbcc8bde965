"""Which ability an action uses, what that costs, and which keys then mean nothing."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Condition,
    Dice,
    Field,
    Option,
    Pace,
    Refused,
    Stack,
    amount,
    counters,
    key_of,
    timers,
    told_totals,
)
from tracker.games.fifth_edition import creature_kinds, effects, in_force, states, swallowing
from tracker.games.fifth_edition.characters import asked_scores, casters, features, repertoire
from tracker.games.fifth_edition.characters.features import Feature
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Deed, PlannedCondition, Takes
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell, slot_counter
from tracker.games.fifth_edition.srd import spells

_OF_AN_ATTACK = ("ac", "near", "magical", "silvered", "adamantine", "follows", "spell_attack")
_FIGURE_FOR = {"bonus": "attack", "damage": "mod"}  # What each goes by, in a spell attack.
_AIMS = re.compile("at[0-9]+")
_PICK_AN_OPTION = {Deed.DISPELS, Deed.ESCAPES}
_TAKE_A_COUNT = {Deed.SUMMONS, Deed.FOR_EACH_SQUARE, Deed.FROM_ITS_COUNTER}
_HAVE_A_CHECK = {Deed.COUNTERS, Deed.DISPELS, Deed.ESCAPES, Deed.HIDES}


def one_of(
    context: ActionContext, key: str, choices: Sequence[str], open_to: Sequence[str] = ()
) -> str:
    """With its line. A name that is none of the `choices` may be one of those it is `open_to`."""
    typed, title = context.resolution.draft.values.get(key, ""), context.keys[key].title
    names = list(dict.fromkeys(choices))
    chosen = repertoire.name_meant(title, typed, names, list(open_to))
    known = set(map(key_of, names))
    others = (name for name in open_to if key_of(name) not in known)
    context.show_weapon(key, title, chosen, [Option(name, name) for name in (*names, *others)])
    return chosen


def ability_or_spell(context: ActionContext, spells_only: bool) -> Ability | None:
    """Anyone may cast any spell. None while nothing is chosen."""
    pack, who = context.pack, context.actor
    at_hand, others = repertoire.names(pack, who, spells_only)
    if spells_only and not (stat_block.of(pack, who).spells or context.given("with")):
        at_hand, others = [], [*at_hand, *others]  # A player has yet to say which.
    if not (name := one_of(context, "with", at_hand, list(dict.fromkeys(others)))):
        context.block("no spell is chosen", give="with")
        return None
    if spells_only or (found := repertoire.unless_a_spell(pack, who, name)) is None:
        known = (each for each in casters.known(pack, who) if each.name == name)
        return _spell(context, next(known, None) or casters.unlisted(pack, who, name))
    feature = features.named(pack, who, name)
    if feature is None or found.routines or not found.is_a_feature:
        return found
    if feature.lacks_the_score_for_its_uses:
        score = casters.by_the_sheet(pack, who, score=feature.row.text("score")).score
        who = asked_scores.with_its_score(context, who, score, f"the uses of {name}")
        feature = features.named(pack, who, name) or feature
    made = with_its_figures(context, feature, _option(context, found, feature.ability))
    return _with_its_points(context, made) if Deed.FROM_ITS_COUNTER in made.does else made


def _option(context: ActionContext, ability: Ability, with_option: Callable[[str], Ability]) -> str:
    """Unless one is given, it is the first that is for its target's side."""
    if not ability.options:
        return ""
    target = context.target
    is_a_friend = target is not None and target.allied(context.actor)
    suited = [x for x in ability.options if target and with_option(x).helps == is_a_friend]
    return one_of(context, "option", [*suited, *ability.options])


def with_its_figures(context: ActionContext, feature: Feature, option: str = "") -> Ability:
    """What it goes by is asked for, if the sheet lacks that."""
    own = feature.figures
    caster = Caster(own.dc, own.attack, own.level, feature.row.text("score"), own.mod)
    caster = _completed(context, caster, feature.ability(option))
    figures = own._replace(dc=caster.needs, attack=caster.bonus, mod=caster.modifier)
    return feature._replace(figures=figures).ability(option)


def _with_its_points(context: ActionContext, ability: Ability) -> Ability:
    """All that its target has lost, if its counter holds so much."""
    resolution, who = context.resolution, context.target or context.actor
    pool = counters.find(resolution, context.actor, ability.counter)
    lost = context.fight_game.score.points_lost(who)
    left = f" ({pool.now} left)" if pool else ""
    field = Field("count", label=f"points for {who.name}{left}", min=0)
    if (typed := context.given("damage")) is not None:
        points = int(amount(typed).bonus)
    else:
        points = resolution.ask(field, min(lost, pool.now) if pool else lost, must=True)
    return ability._replace(healing=Dice(bonus=points), cost=points)


def _spell(context: ActionContext, known: KnownSpell) -> Ability:
    pack, who = context.pack, context.actor
    caster, going_on = casters.completed(pack, who, known), _under_way(context, known.name)
    may_go_on = going_on is not None and _can_be_used_again(context, known)
    slot = _slot(context, known, may_go_on)
    is_later = may_go_on and not slot and (bool(known.slot) or context.given("slot") == 0)
    level = slot or (going_on.strength if going_on else 0)
    rounds = _turns_that_it_has_lasted(context, known, going_on) if is_later else 0
    with_option = partial(spells.ability, pack, known.name, caster, level, is_later=is_later)
    option = _option(context, with_option(), with_option)
    first = spells.ability(pack, known.name, caster, level, option, is_later, rounds)
    later = spells.ability(pack, known.name, caster, level, "", True) if first.zone else first
    told = _told_by_its_player(context, first)
    wants = (first.wants | later.wants) - {_FIGURE_FOR[each] for each in told}
    caster = _completed(context, caster, first._replace(wants=wants))
    made = spells.ability(pack, known.name, caster, level, option, is_later, rounds)
    if made.attack and told:
        lacks = tuple(each for each in told if _FIGURE_FOR[each] in made.wants)
        made = made._replace(attack=made.attack._replace(lacks=lacks))
    if is_later:
        return made._replace(on_itself=(), zone=None, is_under_way=True)
    if made.zone:
        made = made._replace(as_a_zone=spells.ability(pack, made.name, caster, level, option, True))
    if not (known.slot or slot):
        return made._replace(counter=known.counter)
    counter = casters.slots_left(who, slot).get(slot, slot_counter(slot))
    return made._replace(counter=counter if slot else "")


def _told_by_its_player(context: ActionContext, spell: Ability) -> list[str]:
    """Of a spell attack's `bonus` and `damage`, those that the sheet lacks a figure for."""
    if not (spell.attack and context.actor.in_party):
        return []
    roles = {"bonus": "roll", "damage": "damage"}
    lacking = (each for each, figure in _FIGURE_FOR.items() if figure in spell.wants)
    return [each for each in lacking if told_totals.may_be_told(context, roles[each])]


def _can_be_used_again(context: ActionContext, known: KnownSpell) -> bool:
    spell = spells.ability(context.pack, known.name, known.caster)
    return spell.again or bool(spell.zone and spell.save)


def _under_way(context: ActionContext, spell: str) -> Condition | None:
    """The caster's own condition that stands for a spell which goes on, or else its zone."""
    who = context.actor
    for held in who.conditions:
        is_on_it = held.name == states.CONCENTRATING and key_of(held.note) == key_of(spell)
        if is_on_it or key_of(spell) in map(key_of, held.grants):
            return held
    zones = (zone.effect for zone in context.resolution.start.zones if zone.name == spell)
    return next((effect for effect in zones if effect.source_id == who.id), None)


def _turns_that_it_has_lasted(
    context: ActionContext, known: KnownSpell, going_on: Condition | None
) -> int:
    if going_on is None or going_on.ends is None:
        return 0
    whole = spells.ability(context.pack, known.name, known.caster).rounds
    left = timers.rounds_left(context.resolution.encounter, going_on.ends)
    return max(whole - left, 0) + context.is_out_of_turn


def _completed(context: ActionContext, caster: Caster, ability: Ability) -> Caster:
    """With what the GM gives, and what has to be asked. A player tells a healing's total."""
    who, wants = context.actor, ability.wants

    def given(key: str) -> int | None:
        return context.given(key) if key in context.keys else None

    def asked(key: str, figure: str, unless: str) -> int | None:
        is_wanted = (figure in wants and given(unless) is None) or given(key) is not None
        return int(context.stat(key, who).value) if is_wanted and key in context.keys else None

    can_ask = context.resolution.pace is not Pace.UNATTENDED and caster.level
    if "mod" in wants and can_ask and not (ability.healing or wants & {"dc", "attack"}):
        wants |= {"dc"}
    needs, bonus = asked("spell_dc", "dc", "dc"), asked("spell_attack", "attack", "bonus")
    by_now = casters.by_the_sheet(context.pack, context.actor, ability.name, caster.score)
    return caster._replace(
        needs=next((x for x in (given("dc"), needs, caster.needs) if x is not None), None),
        bonus=caster.bonus if bonus is None else bonus,
        modifier=by_now.modifier if caster.modifier is None else caster.modifier,
    )


def _slot(context: ActionContext, known: KnownSpell, goes_on: bool) -> int:
    """The lowest that is left, or none for a spell that is used again while it lasts."""
    if not (known.slot or known.counter or spells.is_known(context.pack, known.name)):
        return int(context.setting("slot", 0))
    if not known.slot:
        if context.given("slot"):
            context.point_out_unused("slot", because=f"{known.name} has no slot")
        return 0
    usual, source = next(iter(casters.slots_left(context.actor, known.slot)), known.slot), "spell"
    spell = spells.ability(context.pack, known.name, known.caster)
    if goes_on and (spell.again or (spell.concentration and spell.save and spell.save.damage)):
        usual, source = 0, "under way"
    slot: int = context.setting("slot", usual, source)
    if 0 < slot < known.slot:
        raise Refused(f"{known.name} takes a slot of level {known.slot} or more, or 0 for none")
    return slot


def is_a_reaction(context: ActionContext, ability: Ability) -> bool:
    """One that says so is, in any turn. Out of turn so is an action, which has been readied."""
    if ability.is_spell or ability.is_a_feature:
        was_readied = ability.takes is Takes.ACTION and not ability.is_under_way
        return ability.takes is Takes.REACTION or (context.is_out_of_turn and was_readied)
    sections = stat_block.of(context.pack, context.actor).sections
    if ability in sections["reactions"]:
        return True
    return context.is_out_of_turn and ability in sections["actions"]


def pay_and_warn(context: ActionContext, ability: Ability) -> None:
    resolution, who = context.resolution, context.actor
    if ability.is_legendary and not context.is_out_of_turn and resolution.encounter.acting:
        context.warn("a legendary action comes at the end of another creature's turn")
    if ability.counter:
        counters.pay(resolution, who, ability.counter, ability.cost)
    if ability.is_spell and ability.counter and not casters.has_slots_up_to(who, ability.slot):
        context.warn(doubt := f"{who.name} has no slot of level {ability.slot}")
        resolution.hint(f"{doubt}.")
    if not context.is_reaction and (condition := states.incapacity_of(context.fight_game, who)):
        context.warn(f"{who.name} is {condition}, and can take no actions")
    held = context.fight_game.pack.held(who, states.CONCENTRATING)
    if ability.concentration and held and not ability.is_under_way:
        context.warn(f"this ends {who.name}'s concentration on {held.note or 'something else'}")
    if ability.routines and who.has("lethargic"):
        context.warn(f"{who.name} is lethargic, and makes only one attack")
    _warn_of_its_state(context, ability)
    swallowing.warn(context)
    if ability.unread:
        context.warn(f"for you to apply: {effects.gist_of_unread(ability)}")


def _warn_of_its_state(context: ActionContext, ability: Ability) -> None:
    who, hindering = context.actor, [Rule.NO_ACTION] if ability.takes is Takes.ACTION else []
    if ability.attack or ability.routines or ability.save or ability.is_spell:
        hindering.append(Rule.NO_ATTACK)
    if ability.is_spell and not ability.is_under_way:
        hindering += [Rule.NO_SPELLS, *([Rule.NO_SPEECH] if spells.is_verbal(ability.name) else [])]
    if found := in_force.first(context.pack, who, *hindering):
        doubt = f"{who.name} {found.clause.rule.value} ({found.name})"
        context.warn(doubt)
        context.resolution.hint(f"{doubt}.")


def show_its_effect(context: ActionContext, ability: Ability) -> None:
    """Of a spell or a feature, whose text is not on the sheet."""
    given = [*(ability.save or ability).inflicted, *ability.on_itself]
    given = [each for each in given if not each.if_saved and _may_befall_one(context, each)]
    names = list(dict.fromkeys(each.name for each in given))
    said = [*names, *(["a zone"] if ability.zone else [])]
    if said and (ability.is_spell or ability.is_a_feature):
        context.resolution.show(BuilderLine("", "effect", ", ".join(said)))


def _may_befall_one(context: ActionContext, effect: PlannedCondition) -> bool:
    game, actor, targets = context.fight_game, context.actor, context.targets
    reasons = (creature_kinds.why_unfit(game, who, effect.fitness, actor) for who in targets)
    return not (targets and all(reasons))


def mention_traits(context: ActionContext) -> None:
    """Those that bear on an attack, and that only the GM can judge."""
    for trait in stat_block.of(context.pack, context.actor).sections["traits"]:
        text = trait.text.casefold()
        if "advantage on" in text and "attack roll" in text:
            edge = "disadvantage" if "disadvantage" in text else "advantage"
            Stack(context, "roll", "").add("", trait.name, 0, detail=f"may give {edge}")


def point_out_idle_keys(context: ActionContext, ability: Ability) -> None:
    """One action serves for many abilities, so some of its keys are not for the one in use."""
    name, attack, save = ability.name or "this", ability.attack, ability.save

    def unless(has_a_use: object, *keys: str, lacks: str) -> None:
        if not has_a_use:
            context.point_out_unused(*keys, because=f"{name} has no {lacks}")

    does = set(ability.does)
    has_a_check = ability.check or ability.contest or does & _HAVE_A_CHECK
    unless(ability.is_spell, "slot", lacks="slot")
    unless(ability.routines, "routine", lacks="routines")
    unless(ability.options or ability.ends_one or does & _PICK_AN_OPTION, "option", lacks="options")
    unless(does & {Deed.SUMMONS, Deed.SHAPES}, "creature", lacks="creature")
    unless(does & _TAKE_A_COUNT, "count", lacks="count")
    unless(Deed.COUNTERS in does, "meets", lacks="spell to counter")
    if ability.routines:
        context.point_out_unused("weapon", because="`routine` picks the attacks")
        return
    unless(attack, *_OF_AN_ATTACK, "plus", lacks="attack roll")
    unless(attack or has_a_check or context.action.name == "save", "bonus", lacks="attack roll")
    unless(ability.may_grapple, "grapple", lacks="grapple to choose")
    unless(attack and attack.other_damage, "other", lacks="other damage")
    unless(save or ability.is_spell or ability.is_a_feature or attack, "spell_dc", lacks="DC")
    unless(save or _has_a_dc_in_its_effect(ability), "dc", lacks="saving throw")
    unless(save, "legendary", lacks="saving throw")
    unless(attack or save or has_a_check, "edge", "cover", lacks="d20 to roll")
    unless(attack or save or ability.damage or ability.healing, "damage", lacks="dice")
    harms = attack or ability.damage or (save and (save.damage or context.given("damage")))
    unless(harms, "kind", "half", lacks="damage")
    unless(save and save.inflicted, "rounds", "repeat", lacks="condition")
    aimed = {f"at{n}" for n in range(1, ability.times + 1)} if ability.times > 1 else set()
    beyond = (key for key in context.keys if _AIMS.fullmatch(key) and key not in aimed)
    context.point_out_unused(*beyond, because=f"{name} has no such attack")


def _has_a_dc_in_its_effect(ability: Ability) -> bool:
    changes = [each.changes for each in ability.inflicted]
    return any(x.save or "against" in " ".join(x.rules) for x in changes) or bool(ability.zone)
