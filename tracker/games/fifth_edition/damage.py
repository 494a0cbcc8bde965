"""Damage of one or several kinds: its lines, its rolls, and the odds of what it leaves."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Outlook,
    Stack,
    Uncounted,
    amount,
    forecast,
    kinds,
    outlook,
)
from tracker.games.fifth_edition.reading.abilities import Damage

MAGICAL, SPELL = "magical", "spell"
Spread = dict[int, float]  # The chance of each number of points.
NOTHING: Spread = {0: 1.0}
_MOST_PAIRS = 60_000


class Rolled(NamedTuple):
    points: int
    kind: str


def with_lines(context: ActionContext, parts: Sequence[Damage], source: str) -> list[Damage]:
    """What the GM adds is of the first kind. `damage=` takes the place of them all."""
    given, kind = context.given("damage"), context.given("kind")
    first, *others = parts or [Damage(Dice())]
    if given is not None:
        first, others, source = first._replace(dice=amount(given)), [], "typed"
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.add("damage", kind or first.kind or "damage", first.dice, source=source)
    stack.extras()
    found = [Damage(stack.total, kind or first.kind)]
    for number, each in enumerate(others, 2):
        found.append(each._replace(dice=stack.add(f"damage_{number}", each.kind, each.dice)))
    if (total := stack.close("damage_dice")) != stack.total:
        return [found[0]._replace(dice=total)]
    return found


def show_guards(
    context: ActionContext, who: Combatant, parts: Iterable[Damage], qualities: Collection[str]
) -> None:
    for kind in dict.fromkeys(each.kind for each in parts):
        kinds.preview(context.resolution, who, kind, qualities)


def roll(context: ActionContext, parts: Sequence[Damage], critical: bool = False) -> list[Rolled]:
    """One roll for each part. A final total is that of all the parts of its kind."""
    found: list[Rolled] = []
    settled = set()
    thrown_parts = [Damage(dice.doubled() if critical else dice, kind) for dice, kind in parts]
    step = context.resolution.steps.play("damage") if parts else ""
    if critical and parts:
        kinds.show_doubled(context.resolution, sum((each.dice for each in parts), Dice()))
    for dice, kind in thrown_parts:
        if kind in settled:
            continue
        label = f"{kind} damage" if len(parts) > 1 else "damage"
        whole = sum((each.dice for each in thrown_parts if each.kind == kind), Dice())
        thrown = context.resolution.roll(label, dice, part_of=whole, step=step)
        if thrown.final:
            settled.add(kind)
            found = [each for each in found if each.kind != kind]
        found.append(Rolled(int(max(0, thrown.total)), kind))
    if parts:
        context.resolution.decide(
            " and ".join(filter(None, dict.fromkeys(x.kind for x in found))),
            total=sum(x.points for x in found),
        )
    return found


def _lot_of(
    context: ActionContext, who: Combatant, kind: str, qualities: Collection[str]
) -> str | None:
    """A kind that it resists or the like is reckoned by itself. All others are one lot, None."""
    return kind if kinds.describe(context.fight_game.pack, who, kind, qualities) else None


def deal(
    context: ActionContext,
    who: Combatant,
    rolled: Sequence[Rolled],
    qualities: Collection[str],
    halved: bool = False,
) -> None:
    """Each lot is added up before anything is rounded, and what is left of them is one blow."""
    resolution, who = context.resolution, context.resolution.now(who)
    lot_of = {kind: _lot_of(context, who, kind, qualities) for _, kind in rolled}
    left, is_in_parts = {}, halved or len(set(lot_of.values())) > 1
    for lot in dict.fromkeys(lot_of.values()):
        whole = sum(x.points for x in rolled if lot_of[x.kind] == lot)
        points = left[lot] = whole // 2 if halved else whole
        if is_in_parts:
            cut = BuilderLine("", "saved", "half", Dice(bonus=points - whole))
            kinds.show_rolled(resolution, who, lot or "", whole)
            kinds.show_on_the_way(resolution, who, [cut] if halved else [])
        if lot is not None:
            left[lot] = kinds.let_through(resolution, who, points, lot, qualities, is_in_parts)
    named = [x.kind for x in rolled if x.points and left[lot_of[x.kind]]] or list(lot_of)
    kind = " and ".join(filter(None, dict.fromkeys(named)))
    harm = context.new_harm(sum(left.values()), critical=kinds.CRITICAL in qualities, kind=kind)
    context.deal_what_gets_through(who, harm)


def added(one: Spread, other: Spread) -> Spread:
    if NOTHING in (one, other):
        return other if one == NOTHING else one
    if len(one) * len(other) > _MOST_PAIRS:
        raise outlook.TooLong
    sums: Spread = defaultdict(float)
    for points, chance in one.items():
        for more, share in other.items():
            sums[points + more] += chance * share
    return dict(sums)


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    possible = (each for each in parts if each[0])
    return _gathered((x, chance * share) for chance, its in possible for x, share in its.items())


def spread_of(
    trial: ActionContext,
    who: Combatant,
    parts: Sequence[Damage],
    qualities: Collection[str],
    times: float = 1,
) -> Spread:
    """Of what would reach it, where the roll counts so many `times`: a half, or for each dart."""
    lots: dict[str | None, Spread] = {}
    for dice, kind in parts:
        if dice == Dice():
            raise Uncounted("the damage is not on the sheet")
        totals = outlook.totals(dice.doubled() if kinds.CRITICAL in qualities else dice)
        own = _gathered((int(max(0, total)), chance) for chance, total in totals)
        lot = _lot_of(trial, who, kind, qualities)
        lots[lot] = added(lots.get(lot, NOTHING), own)

    def reaching(rolled: int, lot: str | None) -> int:
        points = int(rolled * times)
        if lot is None:
            return points
        lines = kinds.lines_for(trial.resolution, who, points, lot, qualities)
        return kinds.points_after(points, lines)

    whole = NOTHING
    for lot, spread in lots.items():
        whole = added(whole, _gathered((reaching(x, lot), chance) for x, chance in spread.items()))
    return whole


def _gathered(chances: Iterable[tuple[int, float]]) -> Spread:
    spread: Spread = {}
    for points, chance in chances:
        spread[points] = spread.get(points, 0) + chance
    return spread


def outlook_of(
    trial: ActionContext,
    who: Combatant,
    spread: Spread,
    parts: Sequence[Damage] = (),
    critical: bool = False,
) -> Outlook:
    """`parts` and `critical` matter to the undead."""
    if not (trial.in_own_game and trial.harm_rules.harm_is_simple(who)):
        return forecast.of_any_points(trial, who, ((x, points) for points, x in spread.items()))
    kind = " and ".join(each.kind for each in parts)

    def after(points: int) -> Outlook:
        return trial.harm_rules.outlook(who, trial.new_harm(points, critical=critical, kind=kind))

    return outlook.rising(spread, after)
