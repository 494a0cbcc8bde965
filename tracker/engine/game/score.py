"""How a game keeps score: what a sheet says of health, and of being down."""

from typing import ClassVar, NamedTuple

from tracker.engine.game import locations
from tracker.model.effects import Condition, Modifier
from tracker.model.encounter import Combatant
from tracker.packs.pack import Pack
from tracker.text import from_to

DAMAGE_TAKEN = "damage_taken"  # Kept where the sheet has no hit points to take it from.


class HitPoints(NamedTuple):
    now: int | None
    most: int
    temporary: int


class Score:
    """The role of a game that reads health off a sheet. As it stands, it counts hit points.

    Its Game makes it. A game that keeps score another way replaces `health` and `summary`.
    """

    takes_points: ClassVar[bool] = True  # Whether another game's points of damage mean anything.

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._last_seen: dict[int, tuple[Combatant, bool]] = {}  # By id, with whether it is down.

    def hit_points(self, who: Combatant) -> HitPoints:
        """With what its conditions do to the maximum."""
        points = self.points_in(who, self.pack.health)
        if not (who.conditions and self.change_of_maximum(who)) or points.now is None:
            return points
        most = self.maximum(who)
        return points._replace(now=min(points.now, most), most=most)

    def change_of_maximum(self, who: Combatant) -> int:
        """Every loss counts, but the same gain twice counts once. A lent shape has its own."""
        if who.true_form or not any(held.max_hp for held in who.conditions):
            return 0
        losses = sum(held.max_hp for held in who.conditions if held.max_hp < 0)
        return losses + sum(held.max_hp for held in who.conditions_that_count if held.max_hp > 0)

    def maximum(self, who: Combatant) -> int:
        """The sheet's, with what its conditions add."""
        key = self.pack.health
        own = self.pack.value(who, f"max_{key}") or self.pack.value(who, key) or 0
        return max(int(own) + self.change_of_maximum(who), 0)

    def points_in(self, who: Combatant, key: str) -> HitPoints:
        """Health, or one of the pack's pools."""
        pack = self.pack
        now, most = pack.value(who, key), pack.value(who, f"max_{key}")
        return HitPoints(now, max(most or 0, now or 0), pack.value(who, f"temp_{key}") or 0)

    def damage_taken(self, who: Combatant) -> int:
        return whole_or_none(who.sheet.get(DAMAGE_TAKEN)) or 0

    def points_lost(self, who: Combatant) -> int:
        """As much healing as it can take."""
        if self.pack.wounds:
            return self.pack.level_of(who, self.pack.wounds)
        points = self.hit_points(who)
        return self.damage_taken(who) if points.now is None else points.most - points.now

    def health(self, who: Combatant) -> float | None:
        """From 1, unhurt, to 0, out of the fight. None where the sheet does not say."""
        if wounds := self.pack.wounds:
            return max(0, 1 - self.pack.level_of(who, wounds) / self.pack.condition(wounds).down_at)
        points = self.hit_points(who)
        return None if points.now is None else max(points.now, 0) / (points.most or 1)

    def summary(self, who: Combatant) -> str:
        """Its health in a few characters, with figures."""
        points = self.hit_points(who)
        if points.now is None:
            return f"took {who.sheet[DAMAGE_TAKEN]}" if DAMAGE_TAKEN in who.sheet else ""
        extra = f"+{points.temporary}" if points.temporary else ""
        return f"{points.now}/{points.most}{extra}"

    def in_brief(self, who: Combatant) -> str:
        """Its figures, or else a word."""
        return self.summary(who) or self.state(who)

    def change(self, before: Combatant, after: Combatant) -> str:
        """Such as `28 → 17`, `7 → down`, `shaken` or `no change`."""
        was, now = self.in_brief(before), self.in_brief(after)
        if self.down(after) and not self.down(before):
            now = "down"
        if was != now:
            return from_to(was, now)
        gained = (held.title for held in after.conditions if not before.has(held.name))
        return ", ".join(gained) or "no change"

    def state(self, who: Combatant) -> str:
        """Its health in a word, for the players."""
        health = self.health(who)
        if who.marker:
            return ""
        if self.down(who):
            return "down"
        if health is None:
            return "hurt" if who.sheet.get(DAMAGE_TAKEN) else "unhurt"
        if health >= 1:
            return "unhurt"
        return "hurt" if health > 0.5 else "battered"

    def penalties(self, who: Combatant) -> list[Modifier]:
        """What its wounds add to its stacks."""
        return []

    def down(self, who: Combatant) -> bool:
        """The answer is remembered, since each key asks it of everyone and changes few."""
        seen = self._last_seen.get(who.id)
        if seen is None or seen[0] is not who:
            seen = self._last_seen[who.id] = who, self._is_down(who)
        return seen[1]

    def _is_down(self, who: Combatant) -> bool:
        if self.health(who) == 0 or any(map(self._fells, who.conditions)):
            return True
        return any(part.is_vital and not part.left for part in locations.of(self.pack, who))

    def _fells(self, held: Condition) -> bool:
        rule = self.pack.condition(held.name)
        return rule.down or 0 < rule.down_at <= held.level

    def is_dead(self, who: Combatant) -> bool:
        return who.has("dead")

    def fights_on(self, who: Combatant) -> bool:
        return not (who.marker or who.is_away or self.down(who))

    def still_rolls(self, who: Combatant) -> bool:
        """Whether it keeps its turn even when it is down."""
        return any(self.pack.condition(held.name).rolls for held in who.conditions)

    def will_rise(self, who: Combatant) -> bool:
        """Whether one who is down will get up by itself."""
        return False

    def may_act(self, who: Combatant) -> bool:
        return not self.down(who)

    def is_helpless(self, who: Combatant) -> bool:
        if who.conditions and any(self.pack.condition(x.name).helpless for x in who.conditions):
            return True
        return who.is_away or self.down(who)

    def keeps_hold(self, holder: Combatant, held: Condition) -> bool:
        """Whether it still holds this effect."""
        return not self.is_helpless(holder)

    def why_no_reaction(self, who: Combatant) -> str:
        """The condition or state that keeps it from any. Empty where nothing does."""
        rules = ((held.name, self.pack.condition(held.name)) for held in who.conditions)
        hindrances = (name for name, rule in rules if rule.helpless or rule.no_reactions)
        return next(hindrances, "" if self.fights_on(who) else "out of the fight")

    def loses_its_turn(self, who: Combatant) -> bool:
        """Its turn starts and ends, with nothing done in it."""
        return any(self.pack.condition(held.name).loses_turn for held in who.conditions)

    def skipped(self, who: Combatant) -> bool:
        return who.is_away or (self.down(who) and not self.still_rolls(who))


def whole_or_none(value: object) -> int | None:
    return value if type(value) is int else None
