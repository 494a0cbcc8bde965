"""What an ability costs, and what the GM is told before it is used."""

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Stack,
    counters,
)
from tracker.games.fifth_edition import (
    creature_kinds,
    effects,
    in_force,
    once_in_a_turn,
    states,
    swallowing,
)
from tracker.games.fifth_edition.characters import casters
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, PlannedCondition, Takes
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.srd import spells


def is_a_reaction(context: ActionContext, ability: Ability) -> bool:
    """Whether it spends the reaction. An action out of turn does, since it has been readied."""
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
        context.point_out(f"{who.name} has no slot of level {ability.slot}")
    if not context.is_reaction and (condition := states.incapacity_of(context.fight_game, who)):
        context.object_to(f"{who.name} is {condition}, and can take no actions")
    held = context.fight_game.pack.held(who, states.CONCENTRATING)
    if ability.concentration and held and not ability.is_under_way:
        context.object_to(
            f"this ends {who.name}'s concentration on {held.note or 'something else'}"
        )
    if ability.routines and who.has("lethargic"):
        context.object_to(f"{who.name} is lethargic, and makes only one attack")
    _warn_of_its_state(context, ability)
    once_in_a_turn.count(context, ability)
    swallowing.warn(context)
    _warn_of_a_charm(context)
    if ability.unread:
        context.warn(f"for you to apply: {effects.gist_of_unread(ability)}")


def _warn_of_its_state(context: ActionContext, ability: Ability) -> None:
    who, hindering = context.actor, [Rule.NO_ACTION] if ability.takes is Takes.ACTION else []
    if ability.attack or ability.routines or ability.save or ability.is_spell:
        hindering.append(Rule.NO_ATTACK)
    if ability.is_spell and not ability.is_under_way:
        hindering += spells.hindered_by(ability.name)
    if found := in_force.first(context.pack, who, *hindering):
        context.point_out(f"{who.name} {found.clause.rule.value} ({found.name})")


def _warn_of_a_charm(context: ActionContext) -> None:
    who = context.actor
    charmers = {held.source_id for held in who.conditions if held.name == "charmed"}
    for target in (x for x in context.targets if x.id in charmers and context.is_hostile):
        context.object_to(f"{who.name} is charmed by {target.name}, and cannot harm it")


def show_its_effect(context: ActionContext, ability: Ability) -> None:
    """Of a spell or a feature, whose text is not on the sheet."""
    given = [*ability.conditions_given, *ability.on_itself]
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
