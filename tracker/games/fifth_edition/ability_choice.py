"""Which ability an action uses, what that costs, and which keys then mean nothing."""

import re
from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Option,
    Refused,
    Stack,
    counters,
    key_of,
    read_choice,
)
from tracker.games.fifth_edition import effects, figures, states, swallowing
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, PlannedCondition
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell, slot_counter
from tracker.games.fifth_edition.srd import data, spells

_OF_AN_ATTACK = ("ac", "near", "magical", "silvered", "adamantine", "follows", "spell_attack")
_AIMS = re.compile("at[0-9]+")


def one_of(
    context: ActionContext, key: str, choices: Sequence[str], open_to: Sequence[str] = ()
) -> str:
    """With its line. A name that is none of the `choices` may be one of those it is `open_to`."""
    typed, title = context.resolution.draft.values.get(key, ""), context.keys[key].title
    names = list(dict.fromkeys(choices))
    if not typed:
        chosen = next(iter(names), "")
    else:
        is_own = any(key_of(name).startswith(key_of(typed)) for name in names)
        chosen = read_choice(title, typed, names if is_own else [*names, *open_to])
    known = set(map(key_of, names))
    others = (name for name in open_to if key_of(name) not in known)
    context.show_weapon(key, title, chosen, [Option(name, name) for name in (*names, *others)])
    return chosen


def ability_or_spell(context: ActionContext, spells_only: bool) -> Ability | None:
    """Anyone may cast any spell of the SRD. None while nothing is chosen."""
    block = stat_block.of(context.pack, context.actor)
    own = {} if spells_only else {each.name: each for each in block.abilities}
    known = {each.name: each for each in block.spells}
    name = one_of(context, "with", [*own, *known], data.spell_names())
    if not name:
        context.block("no spell is chosen", give="with")
        return None
    if name in own:
        return own[name]
    return _spell(context, known.get(name) or _unlisted(context, name))


def _unlisted(context: ActionContext, name: str) -> KnownSpell:
    """A spell that is not on the sheet. Its slot is counted if there is such a counter."""
    pack, who, level = context.pack, context.actor, spells.level_of(name)
    score = max(("int", "wis", "cha"), key=lambda each: figures.modifier(pack, who, each))
    caster = Caster(
        needs=pack.value(who, "spell_dc"),
        bonus=pack.value(who, "spell_attack"),
        level=pack.value(who, "level") or 0,
        score=score,
    )
    caster = next((each.caster for each in stat_block.of(pack, who).spells), caster)
    return KnownSpell(name, "", caster, slot_counter(level) if level else "", level)


def _spell(context: ActionContext, known: KnownSpell) -> Ability:
    pack, who, caster = context.pack, context.actor, known.caster
    caster = caster._replace(level=caster.level or _challenge(context))
    slot = _slot(context, known) if known.slot else 0
    modifier = figures.modifier(pack, who, caster.score)
    going_on = _under_way(who, known.name)
    level = slot or (going_on.strength if going_on else 0) or known.slot
    made = spells.ability(pack, known.name, caster, level, modifier)
    made = made._replace(is_spell=True, slot=level, inflicted=tuple(map(timed, made.inflicted)))
    if save := made.save:
        if _is_wanted(context, caster.needs, "spell_dc", unless="dc"):
            save = save._replace(needs=context.stat("spell_dc", who).value)
        made = made._replace(save=save._replace(is_spell=True))
    if made.attack and _is_wanted(context, caster.bonus, "spell_attack", unless="bonus"):
        bonus = context.stat("spell_attack", who).value
        made = made._replace(attack=made.attack._replace(bonus=bonus))
    if not known.slot:
        return made._replace(counter=known.counter)
    if not slot:
        return made._replace(concentration=0, on_itself=(), zone=None, is_under_way=True)
    return made._replace(counter=slot_counter(slot))


def timed(planned: PlannedCondition) -> PlannedCondition:
    """A spell of one round lasts until its caster's next turn, in whatever turn it is cast."""
    return planned._replace(rounds=0, until="source start") if planned.rounds == 1 else planned


def _under_way(who: Combatant, spell: str) -> Condition | None:
    """The caster's own condition that stands for a spell which goes on."""
    for held in who.conditions:
        is_on_it = held.name == states.CONCENTRATING and key_of(held.note) == key_of(spell)
        if is_on_it or key_of(spell) in map(key_of, held.grants):
            return held
    return None


def _challenge(context: ActionContext) -> int:
    """An innate caster's cantrips grow with this, in place of a level."""
    challenge = str(context.pack.value(context.actor, "cr") or "")
    return int(challenge) if challenge.isdecimal() else 0


def _is_wanted(context: ActionContext, figure: int | None, key: str, unless: str) -> bool:
    """Whether a caster's figure comes from this key: its trait has none, or the GM has given it."""
    return (figure is None or context.given(key) is not None) and context.given(unless) is None


def _slot(context: ActionContext, known: KnownSpell) -> int:
    """The lowest that is left, or none for a spell that does its harm again while it is held."""
    resolution, who = context.resolution, context.actor
    found = ((n, counters.find(resolution, who, slot_counter(n))) for n in range(known.slot, 10))
    usual, source = next((n for n, x in found if x and x.now), known.slot), "spell"
    spell = spells.ability(context.pack, known.name, known.caster)
    if _under_way(who, known.name) and (spell.again or (spell.save and spell.save.damage)):
        usual, source = 0, "under way"
    slot: int = context.setting("slot", usual, source)
    if 0 < slot < known.slot:
        raise Refused(f"{known.name} takes a slot of level {known.slot} or more, or 0 for none")
    return slot


def is_a_reaction(context: ActionContext, ability: Ability) -> bool:
    """One that says so is, in any turn. Out of turn so is an action, which has been readied."""
    if ability.is_spell:
        spell = data.spell(ability.name)
        if spell and "reaction" in spell["casting_time"]:
            return True
        return context.is_out_of_turn and not ability.is_under_way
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
    if not context.is_reaction and (condition := states.incapacity_of(context.fight_game, who)):
        context.warn(f"{who.name} is {condition}, and can take no actions")
    held = context.fight_game.pack.held(who, states.CONCENTRATING)
    if ability.concentration and held:
        context.warn(f"this ends {who.name}'s concentration on {held.note or 'something else'}")
    if ability.routines and who.has("lethargic"):
        context.warn(f"{who.name} is lethargic, and makes only one attack")
    swallowing.warn(context, ability)
    if ability.unread:
        context.warn(f"for you to apply: {effects.gist_of_unread(ability)}")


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

    unless(ability.slot, "slot", lacks="slot")
    unless(ability.routines, "routine", lacks="routines")
    if ability.routines:
        context.point_out_unused("weapon", because="`routine` picks the attacks")
        return
    unless(attack, *_OF_AN_ATTACK, lacks="attack roll")
    unless(attack or ability.check or context.action.name == "save", "bonus", lacks="attack roll")
    unless(ability.may_grapple, "grapple", lacks="grapple to choose")
    unless(attack and attack.other_damage, "other", lacks="other damage")
    unless(save, "dc", "spell_dc", "legendary", lacks="saving throw")
    unless(attack or save or ability.check, "edge", "cover", lacks="d20 to roll")
    unless(attack or save or ability.damage or ability.healing, "damage", lacks="dice")
    harms = attack or ability.damage or (save and (save.damage or context.given("damage")))
    unless(harms, "kind", "half", lacks="damage")
    unless(save and save.inflicted, "rounds", "repeat", lacks="condition")
    aimed = {f"at{n}" for n in range(1, ability.times + 1)} if ability.times > 1 else set()
    beyond = (key for key in context.keys if _AIMS.fullmatch(key) and key not in aimed)
    context.point_out_unused(*beyond, because=f"{name} has no such attack")
