"""The odds of a grenade that goes off on contact, through to the wounds of all who are near."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import dist

from attrs import frozen

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    Combatant,
    Dice,
    Number,
    Outlook,
    Point,
    TableRow,
    forecast,
    odds,
    outlook,
    parse,
    space,
)
from tracker.games.d6 import blast, damage, pools, this_round, wild_die
from tracker.games.d6.blast import NO_DAMAGE, Landing


@frozen
class BlastOdds:
    """One is made for each run of the throw, and counts only when the forecast is read."""

    context: ActionContext
    on_target: Landing  # If it comes down on the aim point.
    heading: float
    band: TableRow
    dice: Dice
    needed: Number

    def show(self) -> None:
        context = self.context
        someone_dives = context.given("dodgers") or context.given("dodge")
        assuming = "" if someone_dives else "if nobody dives for cover"
        forecast.show(context, self._count, others=self._at_risk, assuming=assuming)

    @cached_property
    def _strays(self) -> list[tuple[float, Point]]:
        """Where a miss may come down, with the chance of each place."""
        lengths = outlook.totals(parse(str(self.band.data["deviates"])))
        aim, strays = self.on_target.position, []
        for chance, way in outlook.rows(self.context.pack.tables["direction"]):
            angle = self.heading + way.data["degrees"]
            strays += [(float(chance) * share, space.toward(aim, angle, m)) for share, m in lengths]
        return strays

    def _at_risk(self) -> list[Combatant]:
        landing = self.on_target
        reach = landing.rings[-1].radius
        places = [landing.position, *(place for _, place in self._strays)]
        spots = (
            (self.context.resolution.start.by_id[who], spot) for who, spot in landing.spots.items()
        )
        return [who for who, spot in spots if any(dist(spot, at) <= reach for at in places)]

    def _count(self, trial: ActionContext, who: Combatant) -> Outlook:
        if who.id not in self.on_target.spots:
            return UNHARMED
        hits, misses = self._chances_not_to_dive_clear(trial, who)
        by_code: dict[str, float] = defaultdict(float)
        for share, code in self._codes(trial, who, hits, misses):
            by_code[code] += share
        by_code.pop(NO_DAMAGE, None)
        extra = blast.extra_damage(trial)
        caught = [(share, code) for code, share in by_code.items() if share]
        resistance = pools.resistance(trial, who) if caught else Dice()
        parts = [
            (share, damage.outlook_for(trial, who, self._dice(trial, code, extra), resistance))
            for share, code in caught
        ]
        return outlook.mixed([*parts, (max(0, 1 - sum(by_code.values())), UNHARMED)])

    def _dice(self, trial: ActionContext, code: str, extra: Dice) -> Dice:
        return wild_die.for_action(trial, parse(code) + extra)

    def _codes(
        self, trial: ActionContext, who: Combatant, hits: float, misses: float
    ) -> Iterator[tuple[float, str]]:
        landing = self.on_target
        if (corrected := blast.ask_for_corrections(trial).get(who.id)) is not None:
            yield hits + misses, landing.damage_at(corrected)
            return
        spot, rings = landing.spots[who.id], landing.rings
        yield hits, landing.damage_at(space.distance(spot, landing.position))
        for share, place in self._strays:
            if (away := dist(spot, place)) <= rings[-1].radius + 1:
                yield misses * share, blast.damage_within(rings, space.tenths(away))

    def _chances_not_to_dive_clear(
        self, trial: ActionContext, who: Combatant
    ) -> tuple[float, float]:
        """With a throw that hits, and with one that misses. A dodge has to beat the throw."""
        if not blast.ask_who_dives(trial, [who]):
            hits = outlook.known(odds.at_least(outlook.countable(self.dice), self.needed))
            return float(hits), float(1 - hits)
        this_round.count_action(trial.resolution, trial.actor)
        dodge, caught = outlook.countable(pools.dodge(trial, who)), {True: 0.0, False: 0.0}
        for chance, total in outlook.totals(self.dice):
            too_late = outlook.known(odds.at_most(dodge, total))
            caught[total >= self.needed] += chance * float(too_late)
        return caught[True], caught[False]
