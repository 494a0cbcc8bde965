"""Damage of one or several kinds: its lines, its rolls, and what reaches its victim."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Harm,
    Stack,
    amount,
    kinds,
    rolling,
)
from tracker.games.fifth_edition.reading.abilities import Damage

MAGICAL, SPELL = "magical", "spell"
Victim = tuple[Combatant, Collection[str]]  # With the qualities that the damage has against it.


class Rolled(NamedTuple):
    points: int
    kind: str


class Extra(NamedTuple):
    """What a condition or a feature adds. With no kind, it is of the blow's own."""

    name: str
    dice: Dice
    kind: str = ""


def with_lines(
    context: ActionContext, parts: Sequence[Damage], source: str, extras: Sequence[Extra] = ()
) -> list[Damage]:
    """What the GM adds is of the first kind. `damage=` takes the place of all the `parts`."""
    given, kind = context.given("damage"), context.given("kind")
    first, *others = parts or [Damage(Dice())]
    if given is not None:
        first, others, source = first._replace(dice=amount(given)), [], "typed"
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.add("damage", kind or first.kind or "damage", first.dice, source=source)
    return closed(stack, kind or first.kind, others, extras)


def closed(
    stack: Stack, kind: str, others: Sequence[Damage], extras: Sequence[Extra]
) -> list[Damage]:
    """A stack that has its first line, which is of this kind."""
    stack.extras()
    for extra in (each for each in extras if each.kind in ("", kind)):
        stack.add(f"{extra.name}_damage", extra.name, extra.dice, source="condition")
    found = [Damage(stack.total, kind)]
    for extra in (each for each in extras if each.kind not in ("", kind)):
        dice = stack.add(f"{extra.name}_damage", extra.name, extra.dice, detail=extra.kind)
        found.append(Damage(dice, extra.kind))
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


def roll(
    context: ActionContext,
    parts: Sequence[Damage],
    victims: Sequence[Victim],
    critical: bool = False,
) -> list[Rolled]:
    """One roll for each part. A final total is that of all the parts of its kind."""
    thrown = [Damage(dice.doubled() if critical else dice, kind) for dice, kind in parts]
    doubled = sum((each.dice for each in parts), Dice()) if critical else None
    if len(parts) > 1 and _only_their_sum_counts(context, thrown, victims):
        with context.resolution.by_margin([each.dice for each in thrown], []):
            return _roll_each(context, thrown, doubled)
    return _roll_each(context, thrown, doubled)


def _only_their_sum_counts(
    context: ActionContext, parts: Sequence[Damage], victims: Sequence[Victim]
) -> bool:
    lots = (_lot_of(context, who, x.kind, qualities) for who, qualities in victims for x in parts)
    return all(_always_harms(each.dice) for each in parts) and all(lot is None for lot in lots)


def _always_harms(dice: Dice) -> bool:
    least = rolling.bounds(dice).low
    return least is not None and least + dice.bonus > 0


def _roll_each(
    context: ActionContext, parts: Sequence[Damage], doubled: Dice | None
) -> list[Rolled]:
    """`doubled` are the dice that a critical hit has added to them."""
    found: list[Rolled] = []
    settled = set()
    step = context.resolution.steps.play("damage") if parts else ""
    if doubled and parts:
        kinds.show_doubled(context.resolution, doubled)
    for dice, kind in parts:
        if kind in settled:
            continue
        label = f"{kind} damage" if len(parts) > 1 else "damage"
        whole = sum((each.dice for each in parts if each.kind == kind), Dice())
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
    return kind if kinds.guards_against(context.resolution, who, kind, qualities) else None


def deal(
    context: ActionContext,
    who: Combatant,
    rolled: Sequence[Rolled],
    qualities: Collection[str],
    halved_by: str = "",
) -> int:
    """Returns the points that it takes."""
    return context.deal_what_gets_through(who, reaching(context, who, rolled, qualities, halved_by))


def reaching(
    context: ActionContext,
    who: Combatant,
    rolled: Sequence[Rolled],
    qualities: Collection[str],
    halved_by: str = "",
) -> Harm:
    """Each lot is added up before anything is rounded, and what is left of them is one blow."""
    resolution = context.resolution
    lot_of = {kind: _lot_of(context, who, kind, qualities) for _, kind in rolled}
    left, is_in_parts = {}, bool(halved_by) or len(set(lot_of.values())) > 1
    for lot in dict.fromkeys(lot_of.values()):
        whole = sum(x.points for x in rolled if lot_of[x.kind] == lot)
        points = left[lot] = whole // 2 if halved_by else whole
        if is_in_parts:
            cut = BuilderLine("", halved_by, "half", Dice(bonus=points - whole))
            kinds.show_rolled(resolution, who, lot or "", whole)
            kinds.show_on_the_way(resolution, who, [cut] if halved_by else [])
        if lot is not None:
            left[lot] = kinds.let_through(resolution, who, points, lot, qualities, is_in_parts)
    named = [x.kind for x in rolled if x.points and left[lot_of[x.kind]]] or list(lot_of)
    kind = " and ".join(filter(None, dict.fromkeys(named)))
    return context.new_harm(sum(left.values()), critical=kinds.CRITICAL in qualities, kind=kind)
