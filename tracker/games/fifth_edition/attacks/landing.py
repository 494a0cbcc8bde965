"""A hit's damage: rolled or told, and dealt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Harm,
    Reaction,
    Refused,
    is_number,
    kinds,
    quoted,
    read_choice,
    stage,
    told_totals,
)
from tracker.games.fifth_edition import damage, given_conditions, traits
from tracker.games.fifth_edition.attacks import softening
from tracker.games.fifth_edition.damage import Rolled
from tracker.games.fifth_edition.reading.abilities import Ability, Damage, Mechanic


class Hit(NamedTuple):
    """What an attack would do if it hit. `strike.build` makes it before the roll."""

    ability: Ability
    damage: Sequence[Damage]
    qualities: tuple[str, ...]
    halved_by: str = ""
    includes: str = ""  # What a player who tells the damage is to count in it.
    softened_by: tuple[Reaction, ...] = ()  # The target's.
    cutters: tuple[softening.Cutter, ...] = ()


@stage
def land(context: ActionContext, hit: Hit, who: Combatant, critical: bool) -> int:
    """Returns the damage that counts for its drain. Without one it is 0, which merges more."""
    ability = hit.ability
    spares = ability.at_zero and not ability.save
    was = context.resolution.now(who) if spares else who
    if (blow := _harm_of(context, hit, who, critical)) is None:
        return 0
    taken = context.deal_what_gets_through(who, blow.harm)
    if spares:
        given_conditions.after_dropping(context, was, ability)
    if Mechanic.LEECHES in ability.does and taken > 1:
        context.harm_rules.heal(context.resolution, context.actor, taken // 2)
    if ability.drain is None:
        return 0
    return min(taken, blow.of_the_drained_kind) if ability.drain.kind else taken


class _Blow(NamedTuple):
    harm: Harm
    of_the_drained_kind: int = 0


@stage
def _harm_of(context: ActionContext, hit: Hit, who: Combatant, critical: bool) -> _Blow | None:
    """What reaches the target of a hit. None where there is no damage to deal."""
    qualities = [*hit.qualities, *([kinds.CRITICAL] if critical else [])]
    example = _example_for(context, hit, who) if "damage" in context.lacking else ""
    told = told_totals.ask_with_words(context, "damage", "damage", example, hit.includes)
    if told is not None:
        words, added = told
        rolled, further = _read_told(context, words, hit.damage[0].kind)
        rolled[:1] = [Rolled(int(max(0, x.points + added)), x.kind) for x in rolled[:1]]
        qualities += further
        context.resolution.decide("", total=sum(each.points for each in rolled))
    elif [each.dice for each in hit.damage] == [Dice()]:
        context.leave_to_gm(who, "normal damage, whose dice are not on the sheet")
        return None
    else:
        rolled = damage.roll(context, hit.damage, [(who, qualities)], critical)
    if (
        len(rolled) == 1
        and not rolled[0].kind
        and _kind_matters(context, context.resolution.now(who))
    ):
        choices = ("any", *context.pack.kinds)
        field = Field(f"kind.{who.id}", "choice", "kind of damage", choices=choices)
        kind = context.resolution.ask(field, default="any")
        rolled = [Rolled(rolled[0].points, "" if kind == "any" else kind)]
    if not rolled:
        return None
    context.resolution.steps.in_hand.at = who
    halved_by, drain = hit.halved_by, hit.ability.drain
    if hit.softened_by or hit.cutters:
        if halved_by:
            rolled = [Rolled(each.points // 2, each.kind) for each in rolled]
        rolled, halved_by = softening.of_a_blow(context, who, rolled, hit.softened_by, hit.cutters)
    harm = damage.reaching(context, who, rolled, qualities, halved_by)
    if not (drain and drain.kind):
        return _Blow(harm)
    points = sum(each.points for each in rolled if each.kind == drain.kind)
    return _Blow(harm, kinds.share_of(context.resolution, who, points, drain.kind, qualities))


def _example_for(context: ActionContext, hit: Hit, who: Combatant) -> str:
    """Of the words after a told damage. It has any quality that would get past a resistance."""
    matter = kinds.qualities_that_matter(context.fight_game.pack, who)
    open_to_it = [x for x in context.pack.qualities if x in matter and x in context.keys]
    is_needed = open_to_it and not set(open_to_it) & set(hit.qualities)
    kind = hit.damage[0].kind or "slashing"
    return f"{kind}, or 11 {kind} {open_to_it[0]}" if is_needed else kind


def _kind_matters(context: ActionContext, who: Combatant) -> bool:
    regenerates = traits.regeneration(context.pack, who) is not None
    return regenerates or kinds.has_any(context.fight_game.pack, who)


def _read_told(context: ActionContext, told: str, kind: str) -> tuple[list[Rolled], list[str]]:
    """`11`, `11 slashing magical`, or `11sl 7fi`."""
    pack, rolled, qualities = context.pack, [], []
    for word in re.findall(r"[0-9]+|[^\s0-9,+]+", told):
        if is_number(word):
            rolled.append(Rolled(int(word), kind))
        elif not rolled:
            raise Refused(f"the damage comes first, as in 11 slashing, not {quoted(told)}")
        elif quality := kinds.quality_meant_by(pack, word):
            qualities.append(quality)
        else:
            rolled[-1] = Rolled(rolled[-1].points, read_choice("kind of damage", word, pack.kinds))
    return rolled, qualities
