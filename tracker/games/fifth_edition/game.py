"""Fifth edition: its score, its sheets, and what it offers to do."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from attrs import evolve

from tracker.engine.facade import (
    Aftermath,
    Article,
    Bestiary,
    Combatant,
    Condition,
    Counter,
    Encounter,
    Game,
    HitPoints,
    NextStep,
    Record,
    Score,
    SheetRules,
    key_of,
    signed,
)
from tracker.games.fifth_edition import (
    choices,
    dying,
    experience,
    figures,
    in_force,
    rests,
    stat_block_text,
    states,
    traits,
)
from tracker.games.fifth_edition.characters import casters, features, levelling, weapons
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import SCORES
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.sequels import SWALLOWED
from tracker.games.fifth_edition.srd import classes, data, monsters, spells

_HALVES_HIT_POINTS = 4  # The level of exhaustion.
_RATING_IN_WORDS = {None: "the party's sheets need levels", "beyond": "beyond high"}


@cache
def _srd_entries() -> list[dict[str, Any]]:
    return [monsters.entry(each) for each in data.monsters()]


class HitPointsAndDying(Score):
    def summary(self, who: Combatant) -> str:
        is_dying = who.in_party and who.has(dying.DYING)
        has_rolled = any(who.tallies.get(name) for name in dying.TALLIES)
        return dying.saves_so_far(who) if is_dying and has_rolled else super().summary(who)

    def hit_points(self, who: Combatant) -> HitPoints:
        points = super().hit_points(who)
        if points.now is None or self.pack.level_of(who, states.EXHAUSTION) < _HALVES_HIT_POINTS:
            return points
        most = max(points.most // 2, 1)
        return points._replace(now=min(points.now, most), most=most)

    def keeps_hold(self, holder: Combatant, held: Condition) -> bool:
        if held.name == SWALLOWED:
            return not self.down(holder)
        is_dropped = states.is_held_by_a_spell(held) and not self.pack.held(
            holder, states.CONCENTRATING
        )
        return super().keeps_hold(holder, held) and not is_dropped

    def still_rolls(self, who: Combatant) -> bool:
        return super().still_rolls(who) or traits.may_rise(self.pack, who)

    def will_rise(self, who: Combatant) -> bool:
        return traits.will_rise(self.pack, who)


class StatBlocks(SheetRules):
    lasting_tallies = dying.TALLIES
    shown_apart = ("attacks", features.FIELD, *stat_block.SECTIONS)

    def settled(self, sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return levelling.settled(super().settled(sheet, given), given)

    def _counters(self, who: Combatant) -> list[Counter]:
        """Those of a stat block win over those of a class."""
        of_its_class = levelling.counters(self.pack, who)
        of_its_block = stat_block.of(self.pack, who).counters
        return [*of_its_class, *of_its_block, *rests.hit_dice(self.pack, who)]

    def after_edit(self, old: Combatant, new: Combatant, typed: Collection[str] = ()) -> Combatant:
        """A class that is typed again brings back any of its counters that are missing."""
        before, after = self._counters(old), self._counters(new)
        if "class" in typed:
            held = {key_of(each.name) for each in new.counters}
            before = [each for each in before if key_of(each.name) in held]
        return evolve(new, counters=levelling.brought_up_to_date(new.counters, before, after))

    def doubts(self, who: Combatant, given: Collection[str]) -> list[str]:
        return list(levelling.doubts(self.pack, who, given))

    def rested_counters(self, who: Combatant) -> list[Counter]:
        """The library keeps none that its class gives, so that they follow its level."""
        rested = super().rested_counters(who)
        rested = [x._replace(now=x.most) if x.name == rests.HIT_DICE else x for x in rested]
        given = self._counters(who) if classes.on_a_sheet(who.sheet) else []
        return [each for each in rested if each not in given]

    def implied(self, who: Combatant, field: str) -> str:
        """Nothing is shown for a score that is not given: its player tells the totals."""
        score = "dex" if field == "init_bonus" else field.removesuffix("_save")
        if score not in SCORES:
            return self._implied_by_class(who, field) or super().implied(who, field)
        if field == score or not self.pack.sheet[score].fits(who.sheet.get(score)):
            return ""
        figure = figures.modifier if field == "init_bonus" else figures.save_bonus
        return self.pack.sheet[field].show(figure(self.pack, who, score))

    def _implied_by_class(self, who: Combatant, field: str) -> str:
        own = classes.on_a_sheet(who.sheet)
        if own and field == "hit_dice":
            return str(classes.hit_dice(own))
        if field not in ("spell_dc", "spell_attack") or not casters.casts_by_class(who):
            return ""
        caster = casters.by_the_sheet(self.pack, who)
        figure = caster.needs if field == "spell_dc" else caster.bonus
        return "" if figure is None else self.pack.sheet[field].show(figure)

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        if not (own := classes.on_a_sheet(who.sheet)):
            return []
        trained = " ".join(score.capitalize() for score in classes.saves(own))
        return [("Proficiency", f"{signed(figures.proficiency(self.pack, who))}, {trained} saves")]

    def known_records(self, who: Combatant, field: str) -> list[Record]:
        if field == "attacks":
            return weapons.for_a_sheet(self.pack, who)
        return super().known_records(who, field)

    def size_of(self, who: Combatant) -> str:
        return figures.SIZES[min(max(figures.size_of(self.pack, who), 0), len(figures.SIZES) - 1)]

    def caption(self, who: Combatant) -> str:
        return stat_block_text.caption(who.sheet)

    def as_it_counts(self, who: Combatant, field: str) -> Any:
        value = super().as_it_counts(who, field)
        if field != "ac" or value is None:
            return value
        floors = (x.clause for x in in_force.of(self.pack, who, Rule.LEAST_AC))
        value = max(
            [value, *(figures.least_armour_class(self.pack, who, x, value) for x in floors)]
        )
        held = (x for each in who.conditions_that_count for x in each.modifiers_at_level)
        added = (x.amount for x in held if x.stack == "defence")
        return value + sum(each for each in added if isinstance(each, int))


class Srd(Bestiary):
    def creatures(self) -> list[dict[str, Any]]:
        return _srd_entries()

    def tags_of(self, entry: Mapping[str, Any]) -> Collection[str]:
        return stat_block_text.tags_of(entry)

    def stat_block(self, entry: Mapping[str, Any]) -> Article:
        return stat_block_text.article(self.pack, entry)

    def articles(self) -> list[Article]:
        return [spells.article(self.pack, name) for name in spells.names(self.pack)]

    def difficulty(self, encounter: Encounter) -> dict[str, Any]:
        return experience.difficulty(self.pack, encounter)

    def budgets(self, encounter: Encounter) -> list[str]:
        limits = experience.budgets(self.pack, encounter).items()
        words = self.about_the_fight(encounter)
        return [words, *(f"{rating} {xp:,}" for rating, xp in limits)] if words else []

    def about_the_fight(self, encounter: Encounter) -> str:
        xp, rating = self.difficulty(encounter).values()
        return f"{xp:,} XP: {_RATING_IN_WORDS.get(rating, rating)}" if xp else ""


class ExperienceAndRest(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        for who in (who for who in encounter.party if who.has(dying.DYING)):
            yield NextStep(
                "Dying", f"{who.name}, at {dying.saves_so_far(who)}: heal it, or make it stable"
            )
        if earned := experience.earned(self.score, encounter):
            yield NextStep("Experience", earned)
        yield from super().due(encounter)


class FifthEdition(Game):
    aftermath_class = ExperienceAndRest
    score_class, sheets_class, bestiary_class = HitPointsAndDying, StatBlocks, Srd
    choices_class = choices.FromTheStatBlock
    played_by = "tracker.games.fifth_edition.play"


GAME = FifthEdition
