"""The damage that a hit would do: its parts, what adds to them, and its qualities."""

from collections.abc import Collection, Sequence

from tracker.engine.facade import ActionContext, Stack, kinds
from tracker.games.fifth_edition import damage, in_force
from tracker.games.fifth_edition.damage import MAGICAL, SPELL, Extra
from tracker.games.fifth_edition.in_force import InForce
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, Damage
from tracker.games.fifth_edition.reading.clauses import Rule


def clauses_on(context: ActionContext, nature: Collection[str]) -> list[InForce]:
    """The attacker's, and those of a target that it has marked or cursed."""
    actor, target = context.actor, context.target
    found = in_force.of(context.pack, actor, Rule.DAMAGE, Rule.HALF_DAMAGE)
    on_the_target = in_force.of(context.pack, target, Rule.DAMAGE_TO_IT) if target else []
    found += (each for each in on_the_target if each.held.source_id == actor.id)
    return [each for each in found if set(each.clause.which) <= set(nature)]


def extras_of(these: Sequence[InForce]) -> list[Extra]:
    return [Extra(x.name, x.clause.dice, x.clause.of_kind) for x in these if x.clause.dice.plain]


def is_on_no_sheet(context: ActionContext, attack: Attack | None, figure: str) -> bool:
    """Whether neither the attack nor the GM gives its `bonus` or `damage`."""
    return attack is None or (figure in attack.lacks and context.given(figure) is None)


def parts(
    context: ActionContext, attack: Attack | None, has_advantage: bool, extras: Sequence[Extra]
) -> list[Damage]:
    if attack is None or is_on_no_sheet(context, attack, "damage"):
        stack = Stack(context, "damage", "Damage", dice=True)
        stack.own_stat("damage")
        usual = attack.damage[0].kind if attack else ""
        found = damage.closed(stack, context.given("kind") or usual, (), extras)
        context.setting("kind", usual or None, "sheet")
        return found
    own = attack.damage
    if attack.other_damage:
        is_a_swarm = "swarm" in attack.other_when
        is_thinned = is_a_swarm and (context.fight_game.score.health(context.actor) or 1) <= 0.5
        if has_advantage and attack.other_when.casefold().endswith("roll had advantage"):
            line, other = context.line_for("other", True, "edge")
        elif not attack.melee and attack.other_when.endswith("range"):
            line, other = context.line_for("other", True, "map")
        else:
            line, other = context.line_for("other", is_thinned or None, "hit points")
        label = "half its points" if is_a_swarm else attack.other_when
        context.resolution.show(line._replace(label=label.removeprefix("used with ")))
        own = attack.other_damage if other else own
    return damage.with_lines(context, own, "sheet", extras) if own else []


def qualities(context: ActionContext, ability: Ability) -> tuple[str, ...]:
    """Each has a line only where the target has a resistance that names it."""
    if ability.is_spell:
        return MAGICAL, SPELL
    if ability.attack and ability.attack.is_spell:
        return (MAGICAL,)
    block, target = stat_block.of(context.pack, context.actor), context.target
    is_magic = any("weapon attacks are magical" in x.text for x in block.sections["traits"])
    enchanted = in_force.first(context.pack, context.actor, Rule.MAGIC_WEAPON)
    is_magic, source = is_magic or bool(enchanted), enchanted.name if enchanted else "trait"
    matter = kinds.qualities_that_matter(context.fight_game.pack, target) if target else set()
    return tuple(
        quality
        for quality in context.pack.qualities
        if quality in matter
        and quality in context.keys
        and context.setting(quality, (is_magic and quality == MAGICAL) or None, source)
    )
