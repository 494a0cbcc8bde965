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
)
from tracker.games.fifth_edition import (
    choices,
    dying,
    experience,
    figures,
    reacting,
    rests,
    stat_block_text,
    states,
    traits,
)
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import SCORES
from tracker.games.fifth_edition.reading.sequels import SWALLOWED
from tracker.games.fifth_edition.srd import data, monsters, spells, weapons

_HALVES_HIT_POINTS = 4  # The level of exhaustion.
_RATING_IN_WORDS = {None: "the party's sheets need levels", "beyond": "beyond high"}


@cache
def _srd_entries() -> list[dict[str, Any]]:
    return [monsters.entry(each) for each in data.monsters()]


class HitPointsAndDying(Score):
    def summary(self, who: Combatant) -> str:
        is_dying = who.in_party and who.has(dying.DYING)
        has_rolled = any(who.tallies.get(name) for name in dying.TALLIES)
        return dying.score(who) if is_dying and has_rolled else super().summary(who)

    def hit_points(self, who: Combatant) -> HitPoints:
        points = super().hit_points(who)
        if points.now is None or self.pack.level_of(who, "exhaustion") < _HALVES_HIT_POINTS:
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


class StatBlocks(SheetRules):
    lasting_tallies = (*dying.TALLIES, reacting.HAS_CAST_IT)
    shown_apart = ("attacks", *stat_block.SECTIONS)

    def _counters(self, who: Combatant) -> list[Counter]:
        return [*stat_block.of(self.pack, who).counters, *rests.hit_dice(self.pack, who)]

    def after_edit(self, old: Combatant, new: Combatant) -> Combatant:
        """A counter that the GM has given, or has taken off, stays so."""
        before, held = self._counters(old), {key_of(each.name): each for each in new.counters}
        replaceable = {key_of(each.name) for each in before}
        for counter in self._counters(new):
            key = key_of(counter.name)
            if counter not in before and (key not in held or key in replaceable):
                held[key] = counter
        return evolve(new, counters=tuple(held.values()))

    def rested_counters(self, who: Combatant) -> list[Counter]:
        rested = super().rested_counters(who)
        return [x._replace(now=x.most) if x.name == rests.HIT_DICE else x for x in rested]

    def implied(self, who: Combatant, field: str) -> str:
        """Nothing is shown for a score that is not given: its player tells the totals."""
        score = "dex" if field == "init_bonus" else field.removesuffix("_save")
        if score not in SCORES:
            return super().implied(who, field)
        follows = field != score and self.pack.value(who, score) is not None and score in who.sheet
        return (
            self.pack.sheet[field].show(figures.modifier(self.pack, who, score)) if follows else ""
        )

    def known_records(self, who: Combatant, field: str) -> list[Record]:
        if field == "attacks":
            return weapons.for_a_sheet(self.pack, who)
        return super().known_records(who, field)

    def caption(self, who: Combatant) -> str:
        return stat_block_text.caption(who.sheet)

    def as_it_counts(self, who: Combatant, field: str) -> Any:
        value = super().as_it_counts(who, field)
        if field != "ac" or value is None:
            return value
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
        return [spells.article(name) for name in data.spell_names()]

    def difficulty(self, encounter: Encounter) -> dict[str, Any]:
        return experience.difficulty(self.pack, encounter)

    def about_the_fight(self, encounter: Encounter) -> str:
        xp, rating = self.difficulty(encounter).values()
        return f"{xp:,} XP: {_RATING_IN_WORDS.get(rating, rating)}" if xp else ""


class ExperienceAndRest(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        for who in (who for who in encounter.party if who.has(dying.DYING)):
            yield NextStep(
                "Dying", f"{who.name}, at {dying.score(who)}: heal it, or make it stable"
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
