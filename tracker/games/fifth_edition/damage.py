"""Damage of one or several kinds: its lines, its rolls, and the odds of what it leaves."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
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
from tracker.games.fifth_edition.abilities import Damage

MAGICAL = "magical"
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
    """One roll for each kind."""
    found = []
    for dice, kind in parts:
        label = f"{kind} damage" if len(parts) > 1 else "damage"
        total = context.resolution.roll(label, dice.doubled() if critical else dice).total
        found.append(Rolled(int(max(0, total)), kind))
    return found


def deal(
    context: ActionContext, who: Combatant, rolled: Sequence[Rolled], qualities: Collection[str]
) -> None:
    """Each kind is resisted by itself, and what is left is one blow."""
    resolution = context.resolution
    left = [Rolled(kinds.let_through(resolution, who, *x, qualities), x.kind) for x in rolled]
    named = [each.kind for each in left if each.points] or [each.kind for each in left]
    kind = " and ".join(filter(None, dict.fromkeys(named)))
    points, critical = sum(each.points for each in left), kinds.CRITICAL in qualities
    context.deal_what_gets_through(who, context.harm(points, critical=critical, kind=kind))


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
    whole: Spread = {}
    for chance, spread in parts:
        if not chance:
            continue
        for points, share in spread.items():
            whole[points] = whole.get(points, 0) + chance * share
    return whole


def spread_of(
    trial: ActionContext,
    who: Combatant,
    parts: Sequence[Damage],
    qualities: Collection[str],
    halved: bool = False,
) -> Spread:
    """Of what would reach it."""
    whole = NOTHING
    for dice, kind in parts:
        if dice == Dice():
            raise Uncounted("the damage is not on the sheet")
        is_guarded = bool(kinds.describe(trial.home.pack, who, kind, qualities))
        of_this_kind: Spread = {}
        for chance, total in outlook.totals(
            dice.doubled() if kinds.CRITICAL in qualities else dice
        ):
            points = int(max(0, total)) // (2 if halved else 1)
            if is_guarded:
                lines = kinds.lines_for(trial.resolution, who, points, kind, qualities)
                points = kinds.points_after(points, lines)
            of_this_kind[points] = of_this_kind.get(points, 0) + chance
        whole = added(whole, of_this_kind)
    return whole


def outlook_of(
    trial: ActionContext,
    who: Combatant,
    spread: Spread,
    parts: Sequence[Damage] = (),
    critical: bool = False,
) -> Outlook:
    """`parts` and `critical` matter to the undead."""
    if not (trial.native and trial.home.harm_is_simple(who)):
        return forecast.of_any_points(trial, who, ((x, points) for points, x in spread.items()))
    kind = " and ".join(each.kind for each in parts)
    return outlook.rising(
        spread,
        lambda points: trial.home.outlook(who, trial.harm(points, critical=critical, kind=kind)),
    )
