"""General aim: the roll that says whether the target is hit at all."""

from fractions import Fraction
from typing import NamedTuple

from tracker.engine.facade import (
    ZERO_TO_99,
    ActionContext,
    BuilderLine,
    Number,
    Stack,
    figure,
    gm,
    odds,
    phrase,
    reach,
    stage,
    weapon_in_brackets,
)
from tracker.games.irongaard import aim_table, ranks

_STAR_FROM = 90


class WeaponKind(NamedTuple):
    """What an aim takes from the kind of its weapon, unless the GM says otherwise."""

    table: str | None  # Melee or missile.
    spell: str | None = None  # A value of the action's key `spell`.
    is_thrown: bool = False


# Each has several words, so that `fire spell 1d6` is still read as a weapon called "fire spell".
_FURTHER_KINDS = {
    "spell at range": WeaponKind("missile", spell="yes"),
    "touch spell": WeaponKind("melee", spell="yes"),
    "unmoved spell": WeaponKind("missile", spell="unmoved"),
    "thrown weapon": WeaponKind("missile", is_thrown=True),
}


class GeneralAim(NamedTuple):
    """What the stacks of a general aim come to, before any die is rolled."""

    weapon: str
    kind: str  # Melee or missile, each of which has a table.
    proficiency: ranks.Proficiency
    is_spell: bool
    is_thrown: bool
    lifeless: bool  # The target is a thing, with no body.
    target_size: str
    needs: Number
    stand_in: bool
    impossible: bool

    @property
    def leaves_the_hand(self) -> bool:
        return self.is_thrown and self.kind == "missile" and not self.impossible

    @property
    def chance(self) -> Fraction:
        if self.impossible:
            return Fraction(0)
        return odds.at_least(ZERO_TO_99, self.needs) or Fraction(0)


def build(context: ActionContext) -> GeneralAim:
    weapon = context.gear("weapon")
    name, on_sheet = weapon.get("name", ""), weapon.get("kind")
    usual = _FURTHER_KINDS.get(on_sheet or "", WeaponKind(on_sheet))
    kind = context.setting("kind", usual.table, "sheet")
    if weapon and "kind" not in weapon and context.given("kind"):
        context.sheets.put(context.actor, "weapons.kind", kind, name)
    proficiency = ranks.choose(context, group=weapon.get("group") or name or kind)
    spell = context.setting("spell", usual.spell, "sheet")
    lifeless = context.setting("lifeless")
    column, column_stands_in, movement = _column(context, spell, lifeless)
    choices = context.resolution.steps.in_hand
    _point_out_unused_keys(context, kind, spell, lifeless)
    if kind == "melee":
        reach.mind(context)
    shifted, size = aim_table.shift(context, distance_counts=kind == "missile" and not lifeless)
    cell = aim_table.look_up(context, kind, proficiency.rank, column, shifted)

    stack = Stack(context, "target", "Needs")
    stand_in = cell.stand_in or column_stands_in
    stack.add("table", f"{kind} table", cell.needs, detail=cell.where, stand_in=stand_in)
    stack.extras(roll=-1, defence=1)
    overridden = context.is_overridden("table") or context.is_overridden("needs")
    impossible = cell.needs >= aim_table.IMPOSSIBLE and not overridden
    needs = stack.close("needs", detail="impossible" if impossible else "").bonus
    if movement:
        points = needs - cell.needs
        if not overridden:
            movement = aim_table.with_needs(
                context, movement, kind, proficiency.rank, shifted, points
            )
        choices.lines.append(movement)
    general = GeneralAim(
        weapon=name,
        kind=kind,
        proficiency=proficiency,
        is_spell=spell != "no",
        is_thrown=usual.is_thrown,
        lifeless=lifeless,
        target_size=size,
        needs=needs,
        stand_in=stack.stand_in,
        impossible=impossible,
    )
    context.resolution.show_chance(general.chance, "makes the general aim")
    context.result(
        target=None if impossible else needs, rank=proficiency.rank, stars=proficiency.stars
    )
    return general


def _column(
    context: ActionContext, spell: str, lifeless: bool
) -> tuple[int, bool, BuilderLine | None]:
    """The table's column, whether that is a stand-in, and its line if the GM chooses it."""
    if spell == "unmoved" or lifeless:
        row = context.pack.tables["movements"].named("run" if spell == "unmoved" else "stationary")
        return row.data["column"], row.stand_in, None
    column, line = aim_table.choose_column(context)
    return column, False, line


def _point_out_unused_keys(context: ActionContext, kind: str, spell: str, lifeless: bool) -> None:
    if lifeless:
        because = "a lifeless target is still, and at close range"
        context.point_out_unused("column", "distance", because=because)
        return
    if spell == "unmoved":
        context.point_out_unused("column", because="movement does not affect this spell")
    if kind != "missile":
        context.point_out_unused("distance", because=f"the kind is {kind}, not missile")


@stage
def roll(context: ActionContext, general: GeneralAim) -> bool:
    """Whether it is a general hit."""
    resolution, targets = context.resolution, context.targets
    whom = phrase(" at {targets}", targets=targets) if targets else ""
    weapon = weapon_in_brackets(context.actor, general.weapon)
    aims = phrase("{who} aims{whom}{weapon}", who=context.actor, whom=whom, weapon=weapon)
    mark = "~" if general.stand_in else ""
    if general.impossible:
        context.result(hit=False)
        resolution.show_verdict("Miss", False, f"the shot is {mark}impossible")
        context.say("{aims}, but the shot is {mark}impossible.", aims=aims, mark=mark)
        return False
    total = resolution.roll(
        "general aim", ZERO_TO_99, alike=lambda x: (x >= general.needs, x >= _STAR_FROM)
    ).total
    hit = resolution.outcome("hit", total >= general.needs)
    told = f"{figure(total)} against {mark}{figure(general.needs)}"
    resolution.decide("hit" if hit else "miss", f"{mark}{figure(general.needs)}")
    resolution.show_verdict("Hit" if hit else "Miss", hit, told)
    context.result(total=total, hit=hit)
    sums = gm(": {total:02} against {mark}{needs}", total=total, mark=mark, needs=general.needs)
    failure = "The spell fails" if general.is_spell else "Miss"
    verdict = "General hit" if hit else failure
    context.say("{aims}{sums}. {verdict}.", aims=aims, sums=sums, verdict=verdict)
    if total >= _STAR_FROM:
        ranks.earn_star(context, general.proficiency, general.kind)
    return hit
