"""One attack roll: its stacks, its odds, its damage, and what follows a hit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Outlook,
    Refused,
    Stack,
    figure,
    gm,
    is_number,
    kinds,
    odds,
    outlook,
    quoted,
    read_choice,
    told_totals,
)
from tracker.games.fifth_edition import (
    advantage,
    damage,
    effects,
    figures,
    given_conditions,
    saves,
    stat_block,
    traits,
)
from tracker.games.fifth_edition.abilities import Ability, Attack, Damage
from tracker.games.fifth_edition.damage import MAGICAL, Rolled, Spread

_REACH = 5  # Feet.
_HIT_IS_CRITICAL = ("paralyzed", "unconscious")  # From within reach.


class Strike(NamedTuple):
    """All that is known before the roll."""

    ability: Ability
    target: Combatant | None
    needs: Number
    d20: Dice
    added: Dice
    damage: Sequence[Damage]
    qualities: tuple[str, ...]
    always_critical: bool

    def chances(self) -> tuple[float, float] | None:
        """Of a plain hit, and of a critical one."""
        chances = _chances(self.d20, self.added, self.needs)
        return (0, sum(chances)) if chances and self.always_critical else chances

    @property
    def chance(self) -> float | None:
        chances = self.chances()
        return None if chances is None else round(sum(chances), 12)


@lru_cache(maxsize=8)  # A multiattack asks for each of its attacks several times.
def _chances(d20: Dice, added: Dice, needs: Number) -> tuple[float, float] | None:
    plain = critical = 0.0
    for share, natural in outlook.totals(d20):
        if (reaches := odds.at_least(added, needs - natural)) is None:
            return None
        if natural == 20:
            critical += share
        elif natural != 1:
            plain += share * float(reaches)
    return plain, critical


def build(context: ActionContext, ability: Ability) -> Strike:
    """An ability with no attack stands for figures that are on the sheet, typed, or told."""
    target, attack = context.target, ability.attack
    number = Stack(context, "target", "Against")
    number.stat("ac", target)
    number.extras(defence=1)
    needs, near = number.close("needed").bonus, _is_near(context, attack)
    bonus = Stack(context, "roll", "Rolls", dice=True)
    if attack is None:
        bonus.own_stat("bonus")
    elif (given := context.given("bonus")) is not None:
        bonus.add("bonus", "attack bonus", given, source="typed")
    else:
        bonus.add("bonus", "attack bonus", attack.bonus, source="sheet")
    bonus.extras()
    d20, added = advantage.d20(context, advantage.on_an_attack(context, target, near)), bonus.total
    if (whole := bonus.close("rolls", d20 + added)) != d20 + added:
        d20, added = whole.bare, Dice(bonus=whole.bonus)
    parts = _damage(context, attack, has_advantage=d20 == advantage.THE_BETTER_OF_TWO)
    qualities = _qualities(context, attack)
    helpless = target and any(context.home.held(target, name) for name in _HIT_IS_CRITICAL)
    if target:
        damage.show_guards(context, target, parts, qualities)
    return Strike(
        ability=ability,
        target=target,
        needs=needs,
        d20=d20,
        added=added,
        damage=parts,
        qualities=qualities,
        always_critical=bool(helpless and near),
    )


def _is_near(context: ActionContext, attack: Attack | None) -> bool:
    """It has a line only where it matters."""
    target, distance = context.target, context.distance()
    usual, source = (attack.melee, "weapon") if attack else (True, "")
    if attack and attack.has_long_reach:
        usual, source = False, ""
    if distance is not None:
        usual, source = distance < 2 * _REACH, "map"  # The square at its corner counts too.
    if target and any(context.home.held(target, x) for x in ("prone", *_HIT_IS_CRITICAL)):
        return bool(context.setting("near", usual, source))
    return usual


def _damage(context: ActionContext, attack: Attack | None, has_advantage: bool) -> list[Damage]:
    if attack is None:
        stack = Stack(context, "damage", "Damage", dice=True)
        stack.own_stat("damage")
        stack.extras()
        dice = stack.close("damage_dice")
        return [Damage(dice, context.setting("kind") or "")]
    parts = attack.damage
    if attack.other_damage:
        is_thinned = (
            "swarm" in attack.other_when and (context.home.health(context.actor) or 1) <= 0.5
        )
        if has_advantage and attack.other_when.casefold().endswith("roll had advantage"):
            line, other = context.line_for("other", True, "edge")
        else:
            line, other = context.line_for("other", is_thinned or None, "hit points")
        label = "half its points" if "swarm" in attack.other_when else attack.other_when
        context.resolution.lines.append(line._replace(label=label.removeprefix("used with ")))
        parts = attack.other_damage if other else parts
    return damage.with_lines(context, parts, "sheet") if parts else []


def _qualities(context: ActionContext, attack: Attack | None) -> tuple[str, ...]:
    """Each has a line only where the target has a resistance that names it."""
    if attack and attack.is_spell:
        return (MAGICAL,)
    block, target = stat_block.of(context.pack, context.actor), context.target
    is_magic = any("weapon attacks are magical" in x.text for x in block.sections["traits"])
    matter = kinds.qualities_that_matter(context.home.pack, target) if target else set()
    return tuple(
        quality
        for quality in context.pack.qualities
        if quality in matter
        and quality in context.keys
        and context.setting(quality, (is_magic and quality == MAGICAL) or None, "trait")
    )


# The odds


def _spreads(trial: ActionContext, strike: Strike, who: Combatant) -> list[tuple[float, Spread]]:
    """For a plain hit and a critical one, each with its chance."""
    if (chances := strike.chances()) is None:
        raise outlook.TooLong
    rider, save = damage.NOTHING, strike.ability.save
    if save and save.damage:
        throw = saves.build(trial, who, save.score, save.needs, save.is_magic)
        rider = effects.spread_of(trial, save, throw)
    ways = (strike.qualities, (*strike.qualities, kinds.CRITICAL))
    spreads = (damage.spread_of(trial, who, strike.damage, qualities) for qualities in ways)
    return [(chance, damage.added(x, rider)) for chance, x in zip(chances, spreads, strict=True)]


def spread_of(trial: ActionContext, strike: Strike, who: Combatant) -> Spread:
    hits = _spreads(trial, strike, who)
    return damage.mixed([*hits, (max(0, 1 - (strike.chance or 0)), damage.NOTHING)])


def outlook_of(trial: ActionContext, strike: Strike, who: Combatant) -> Outlook:
    hits = zip(_spreads(trial, strike, who), (False, True), strict=True)
    parts = [
        (chance, damage.outlook_of(trial, who, spread, strike.damage, critical))
        for (chance, spread), critical in hits
    ]
    return outlook.mixed([*parts, (max(0, 1 - (strike.chance or 0)), UNHARMED)])


# The rolls


def _throw(context: ActionContext, strike: Strike) -> tuple[Number, Number | None]:
    """The total, and what the d20 shows. A total that is told may not say."""
    if told := told_totals.ask_for_the_roll(context, "attack", natural=20):
        return told
    note = f" ({strike.ability.name})" if strike.ability.name else ""
    thrown = context.resolution.roll("attack", strike.d20 + strike.added.bonus, note=note)
    extra = context.resolution.roll("extra dice", strike.added.bare)
    return thrown.total + extra.total, thrown.shown


def play(context: ActionContext, strike: Strike) -> bool:
    """Whether it has hit."""
    resolution, target, name = context.resolution, strike.target, strike.ability.name
    total, natural = _throw(context, strike)
    hit = resolution.outcome("hit", natural == 20 or (natural != 1 and total >= strike.needs))
    critical = hit and resolution.outcome("critical", natural == 20 or strike.always_critical)
    verdict = "Hit" if hit else "Miss"
    if critical:
        verdict = "Critical hit"
    sums = f"{figure(total)} against {figure(strike.needs)}"
    sums += f", a natural {natural}" if natural in (1, 20) else ""
    resolution.show_verdict(verdict, hit, sums)
    context.result(target=strike.needs, total=total, hit=hit, critical=critical)
    context.say(
        "{actor} attacks{space}{target}{weapon}{sums}. {verdict}.",
        actor=context.actor,
        space=" " if target else "",
        target=target or "",
        weapon=f" ({name})" if name else "",
        sums=gm(": {sums}", sums=sums),
        verdict=verdict,
    )
    if hit and target:
        _land(context, strike, target, critical)
        _follow_up(context, strike.ability, resolution.now(target))
    return hit


def _land(context: ActionContext, strike: Strike, who: Combatant, critical: bool) -> None:
    qualities = [*strike.qualities, *([kinds.CRITICAL] if critical else [])]
    if (told := told_totals.ask_with_words(context, "damage", "damage")) is not None:
        rolled, further = _read_told(context, told, strike.damage[0].kind)
        qualities += further
    elif [each.dice for each in strike.damage] == [Dice()]:
        context.leave_to_gm(who, "normal damage, whose dice are not on the sheet")
        return
    else:
        rolled = damage.roll(context, strike.damage, critical)
    if len(rolled) == 1 and not rolled[0].kind and _kind_matters(context, who):
        choices = ("any", *context.pack.kinds)
        field = Field(f"kind.{who.id}", "choice", "kind of damage", choices=choices)
        kind = context.resolution.ask(field, default="any")
        rolled = [Rolled(rolled[0].points, "" if kind == "any" else kind)]
    if rolled:
        damage.deal(context, who, rolled, qualities)


def _kind_matters(context: ActionContext, who: Combatant) -> bool:
    regenerates = traits.regeneration(context.pack, who) is not None
    return regenerates or kinds.has_any(context.home.pack, who)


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


def _follow_up(context: ActionContext, ability: Ability, who: Combatant) -> None:
    resolution, save = context.resolution, ability.save
    is_past_it = who.has("dead") or (context.home.down(who) and not who.in_party)
    if is_past_it or (ability.proviso and not _meets(context, who, ability.proviso)):
        return
    given_conditions.give(context, who, ability.inflicted)
    if save:
        throw = saves.build(context, who, save.score, save.needs, save.is_magic)
        if effects.resolve(context, ability, save, [throw])[0].saved:
            return
    effects.leave_the_rest(context, ability, [resolution.now(who)])


def _meets(context: ActionContext, who: Combatant, proviso: str) -> bool:
    """A size is read from the sheet. Anything else is the GM's to say."""
    if size := re.fullmatch(r"(?:a )?(\w+) or smaller(?: creature)?", proviso.lower()):
        own, sizes = context.pack.value(who, "size") or "medium", figures.SIZES
        if size[1] in sizes and own in sizes:
            return context.resolution.outcome("follows", sizes.index(own) <= sizes.index(size[1]))
    field = Field(f"follows.{who.id}", "flag", f"Is {who.name} {proviso}?")
    if (given := context.given("follows")) is not None:
        return bool(given)
    return bool(context.resolution.ask(field, default=True, must=True))
