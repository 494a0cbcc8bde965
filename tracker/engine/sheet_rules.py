"""What a sheet means: hit points, being down, and what of it the library keeps."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, NamedTuple

from tracker.dice.notation import Dice, amount
from tracker.engine import locations
from tracker.engine.deeds import Article, Deed
from tracker.model import counters
from tracker.model.encounter import Combatant, Condition, Counter, Encounter, Modifier
from tracker.packs.pack import LOCATIONS, Pack

DAMAGE_TAKEN = "damage_taken"  # Kept where the sheet has no hit points to take it from.


class HitPoints(NamedTuple):
    now: int | None
    most: int
    temporary: int


class SheetRules:
    """The part of a game that only reads sheets. As it stands, it is that of any hit-point game."""

    takes_points: ClassVar[bool] = True  # Whether another game's points of damage mean anything.
    has_edges: ClassVar[bool] = False  # Whether its own procedures count advantage.
    has_stat_blocks: ClassVar[bool] = False
    shown_apart: ClassVar[Collection[str]] = ()  # Fields that `worked_out` or `deeds` speak for.

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def settled(self, sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """A sheet made consistent, once the fields in `given` are set on it."""
        for name in (self.pack.health, *self.pack.pools):
            sheet = self._settled_points(sheet, given, name)
        return sheet

    def after_edit(self, old: Combatant, new: Combatant) -> Combatant:
        """With whatever else its changed sheet brings, such as counters."""
        return new

    def _settled_points(
        self, sheet: dict[str, Any], given: Mapping[str, Any], now_key: str
    ) -> dict[str, Any]:
        most_key = f"max_{now_key}"
        now, most = _whole(sheet.get(now_key)), _whole(sheet.get(most_key))
        full = now if most is None else most
        if not now_key or full is None:
            return sheet
        if now is not None and now > full and most_key not in given:
            full = now
        left = full if now is None else min(now, full)
        taken = _whole(sheet.get(DAMAGE_TAKEN)) if now_key == self.pack.health else None
        if taken is not None and (now_key in given or most_key in given):
            sheet = {key: value for key, value in sheet.items() if key != DAMAGE_TAKEN}
            if now is None or most is None:  # Given both figures, the GM has counted it already.
                left = max(0, full - taken)
        return sheet | {now_key: left, most_key: full}

    def rested_counters(self, who: Combatant) -> list[Counter]:
        """As they would be by the next session."""
        return [counters.rested(each) for each in who.counters]

    def rested(self, who: Combatant) -> dict[str, Any]:
        """Its sheet without the harm of a fight, as the library keeps it."""
        passing = {DAMAGE_TAKEN, *(f.name for f in self.pack.sheet.values() if f.passing)}
        sheet = {key: value for key, value in who.sheet.items() if key not in passing}
        if (most := sheet.pop(f"max_{self.pack.health}", None)) is not None:
            sheet[self.pack.health] = most
        for pool in self.pack.pools:  # What is lost from one stays lost.
            if sheet.get(pool) == sheet.get(f"max_{pool}"):
                sheet.pop(f"max_{pool}", None)
        return sheet

    def hit_points(self, who: Combatant) -> HitPoints:
        return self.points_in(who, self.pack.health)

    def points_in(self, who: Combatant, key: str) -> HitPoints:
        """Health, or one of the pack's pools."""
        pack = self.pack
        now, most = pack.value(who, key), pack.value(who, f"max_{key}")
        return HitPoints(now, max(most or 0, now or 0), pack.value(who, f"temp_{key}") or 0)

    def damage_taken(self, who: Combatant) -> int:
        return _whole(who.sheet.get(DAMAGE_TAKEN)) or 0

    def points_lost(self, who: Combatant) -> int:
        """As much healing as it can take."""
        if self.pack.wounds:
            return self.level_of(who, self.pack.wounds)
        points = self.hit_points(who)
        return self.damage_taken(who) if points.now is None else points.most - points.now

    def health(self, who: Combatant) -> float | None:
        """From 1, unhurt, to 0, out of the fight. None where the sheet does not say."""
        if wounds := self.pack.wounds:
            return max(0, 1 - self.level_of(who, wounds) / self.pack.condition(wounds).down_at)
        points = self.hit_points(who)
        return None if points.now is None else max(points.now, 0) / (points.most or 1)

    def summary(self, who: Combatant) -> str:
        """Its health in a few characters, with figures."""
        points = self.hit_points(who)
        if points.now is None:
            return f"took {who.sheet[DAMAGE_TAKEN]}" if DAMAGE_TAKEN in who.sheet else ""
        extra = f"+{points.temporary}" if points.temporary else ""
        return f"{points.now}/{points.most}{extra}"

    def as_it_counts(self, who: Combatant, field: str) -> Any:
        """A field that sums it up, such as its armour class."""
        return self.pack.value(who, field)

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

    def belongings_of(self, who: Combatant) -> list[str]:
        """The names of its weapons and actions, those of other games and those it has lost."""
        own = (self.pack.gear, *self.shown_apart)
        lists = (value for key, value in who.sheet.items() if key in own or ":" in key)
        records = (each for value in lists if isinstance(value, list) for each in value)
        names = [str(each.get("name", "")) for each in records if isinstance(each, dict)]
        without_remarks = (name.partition(" (")[0] for name in names)
        lost = (held.lost_item for held in who.conditions)
        return list(filter(None, (*names, *without_remarks, *lost)))

    def describe_records(self, who: Combatant, field: str) -> list[tuple[str, str]] | None:
        """The name and the gist of each record in a field, where the columns would not tell it."""
        if field == LOCATIONS and locations.have_points(self.pack):
            return [(x.name, f"{x.left}/{x.most}") for x in locations.of(self.pack, who)]
        return None

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        """The label and value of each figure that follows from its sheet, to be shown there."""
        return []

    def deeds(self, encounter: Encounter, who: Combatant) -> list[Deed]:
        """All that can be done in its turn. If there are any, they take the place of its gear."""
        return []

    def appraisal(self, encounter: Encounter) -> dict[str, Any] | None:
        """How hard the fight is, in a game that has a measure for that."""
        return None

    def about_the_fight(self, encounter: Encounter) -> str:
        """A few words for the GM while it is being prepared, or once it is over."""
        return ""

    def articles(self) -> list[Article]:
        """All that can be looked up, apart from what is on the sheets."""
        rules = self.pack.conditions.items()
        return [Article(name, "condition", [("", x.means)]) for name, x in rules if x.means]

    @classmethod
    def creatures(cls) -> list[dict[str, Any]]:
        """Library entries that come with the game, beside those in its `creatures.toml`."""
        return []

    @classmethod
    def tags_of(cls, entry: Mapping[str, Any]) -> Collection[str]:
        """Words, other than its name, by which a library entry is found. The chief come first."""
        return ()

    def stat_block(self, entry: Mapping[str, Any]) -> Article:
        """A library entry, to be read before it is added."""
        return Article(entry["name"])

    def held(self, who: Combatant, name: str) -> Condition | None:
        """A condition of its, under any spelling."""
        key = self.pack.condition_key
        return next((each for each in who.conditions if key(each.name) == key(name)), None)

    def level_of(self, who: Combatant, condition: str) -> int:
        held = self.held(who, condition)
        return max(held.level, 1) if held else 0

    def penalties(self, who: Combatant) -> list[Modifier]:
        """What its wounds add to its stacks."""
        return []

    def down(self, who: Combatant) -> bool:
        if self.health(who) == 0 or any(map(self._fells, who.conditions)):
            return True
        return any(part.is_vital and not part.left for part in locations.of(self.pack, who))

    def _fells(self, held: Condition) -> bool:
        rule = self.pack.condition(held.name)
        return rule.down or 0 < rule.down_at <= held.level

    def harm_is_simple(self, who: Combatant) -> bool:
        """Whether its points alone say what harm does to it. If not, a forecast plays harm out."""
        rules = [self.pack.condition(held.name) for held in who.conditions]
        triggers = [*self.pack.triggers, *(each for rule in rules for each in rule.triggers)]
        moments = {each.when for each in triggers}
        moments |= {held.ongoing.when for held in who.conditions if held.ongoing}
        return not (
            moments & {"harm", "fall"} or self.pack.wounds or locations.have_points(self.pack)
        )

    def fights_on(self, who: Combatant) -> bool:
        return not (who.marker or who.is_away or self.down(who))

    def still_rolls(self, who: Combatant) -> bool:
        """Whether it keeps its turn even when it is down."""
        return any(self.pack.condition(held.name).rolls for held in who.conditions)

    def skipped(self, who: Combatant) -> bool:
        return who.is_away or (self.down(who) and not self.still_rolls(who))

    def initiative_dice(self, who: Combatant) -> Dice:
        rule = self.pack.initiative
        return sum((amount(self.pack.value(who, name) or 0) for name in rule.add), rule.dice)

    def has_initiative_figures(self, who: Combatant) -> bool:
        """A player whose sheet lacks them is asked for the total, and not for the dice."""
        return True

    def free_dice(self, dice: Dice) -> Dice:
        """Dice as this game rolls them outside any action."""
        return dice


def _whole(value: object) -> int | None:
    return value if type(value) is int else None
