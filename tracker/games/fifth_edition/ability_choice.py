"""Which ability or spell an action uses: with which option and slot, and whose figures."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.engine.facade import (
    ActionContext,
    Condition,
    Dice,
    Field,
    Option,
    Pace,
    Refused,
    amount,
    counters,
    key_of,
    timers,
    told_totals,
)
from tracker.games.fifth_edition import states
from tracker.games.fifth_edition.characters import asked_scores, casters, features, repertoire
from tracker.games.fifth_edition.characters.features import Feature
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell, slot_counter
from tracker.games.fifth_edition.srd import spells

_FIGURE_FOR = {"bonus": "attack", "damage": "mod"}  # What each goes by, in a spell attack.


def one_of(
    context: ActionContext,
    key: str,
    choices: Sequence[str],
    open_to: Sequence[str] = (),
    usual: str = "",
) -> str:
    """With its line. A name that is none of the `choices` may be one of those it is `open_to`."""
    typed, title = context.resolution.draft.values.get(key, ""), context.keys[key].title
    names = list(dict.fromkeys(choices))
    chosen = repertoire.name_meant(title, typed or usual, names, list(open_to))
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
    return _with_its_points(context, made) if Mechanic.FROM_ITS_COUNTER in made.does else made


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
    return max(whole - left, 0) + (1 if context.is_out_of_turn else 0)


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
