"""Fifth edition as the engine sees it."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, ClassVar

from attrs import evolve

from tracker.engine.facade import (
    DOWN,
    HURT,
    ActionContext,
    Article,
    Combatant,
    Counter,
    Deed,
    Dice,
    Encounter,
    Event,
    Fell,
    FightEnded,
    Game,
    Harm,
    Harmed,
    HitPoints,
    Outlook,
    Procedure,
    Resolution,
    Rested,
    TurnEnded,
    TurnStarted,
    conditions,
    counters,
    key_of,
    odds,
    outlook,
    outside_any_action,
    parse,
    reminders,
)
from tracker.games.fifth_edition import (
    actions,
    advantage,
    concentration,
    deeds,
    dying,
    experience,
    figures,
    given_conditions,
    monsters,
    rests,
    saves,
    spells,
    srd,
    stat_block,
    stat_block_text,
    states,
    traits,
)
from tracker.games.fifth_edition.abilities import SCORES
from tracker.games.fifth_edition.spellcasting import Caster

_HALVES_HIT_POINTS, _KILLS = 4, 6  # Levels of exhaustion.
_RATING_IN_WORDS = {None: "give the party levels, as level=3", "beyond": "beyond high"}


@cache
def _srd_entries() -> list[dict[str, Any]]:
    return [monsters.entry(each) for each in srd.monsters()]


class FifthEdition(Game):
    """Its creatures have stat blocks, whose text says what each action does."""

    procedures: ClassVar[Mapping[str, Procedure]] = {
        "attack": actions.attack,
        "multiattack": actions.multiattack,
        "save": actions.save,
        "cast": actions.act,
        "act": actions.act,
        "check": actions.check,
        "lair": actions.lair,
    }
    has_edges = has_stat_blocks = True
    lasting_tallies = dying.TALLIES
    shown_apart = (*SCORES, *(f"{score}_save" for score in SCORES), *stat_block.SECTIONS)

    # The library

    @classmethod
    def creatures(cls) -> list[dict[str, Any]]:
        return _srd_entries()

    @classmethod
    def tags_of(cls, entry: Mapping[str, Any]) -> Collection[str]:
        return stat_block_text.tags_of(entry)

    def stat_block(self, entry: Mapping[str, Any]) -> Article:
        return stat_block_text.article(self.pack, entry)

    def articles(self) -> list[Article]:
        return [*super().articles(), *map(spells.article, srd.spell_names())]

    # Sheets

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

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        return stat_block_text.scores(self.pack, who)

    def summary(self, who: Combatant) -> str:
        is_dying = who.in_party and who.has(dying.DYING)
        return dying.score(who) if is_dying else super().summary(who)

    def as_it_counts(self, who: Combatant, field: str) -> Any:
        value = super().as_it_counts(who, field)
        if field != "ac" or value is None:
            return value
        held = (x for each in who.conditions for x in conditions.modifiers_of(each))
        added = (x.amount for x in held if x.stack == "defence")
        return value + sum(each for each in added if isinstance(each, int))

    def hit_points(self, who: Combatant) -> HitPoints:
        points = super().hit_points(who)
        if points.now is None or self.level_of(who, "exhaustion") < _HALVES_HIT_POINTS:
            return points
        most = max(points.most // 2, 1)
        return points._replace(now=min(points.now, most), most=most)

    def initiative_dice(self, who: Combatant) -> Dice:
        """It is a Dexterity check, so what hinders checks hinders it."""
        usual = 0 if "init_bonus" in who.sheet else figures.modifier(self.pack, who, "dex")
        dice = super().initiative_dice(who) + usual
        if dice.bare == parse("d20"):  # A house pack may roll other dice.
            return advantage.dice_for(advantage.on_a_check(self, who)) + dice.bonus
        return dice

    def has_initiative_figures(self, who: Combatant) -> bool:
        return "init_bonus" in who.sheet or "dex" in who.sheet

    def still_rolls(self, who: Combatant) -> bool:
        return super().still_rolls(who) or traits.may_rise(self.pack, who)

    def _legends(self, encounter: Encounter, who: Combatant) -> list[Combatant]:
        found = deeds.legends(encounter, other_than=who)
        return [each for each in found if self.fights_on(each)]

    def deeds(self, encounter: Encounter, who: Combatant) -> list[Deed]:
        acting = encounter.acting
        legends = self._legends(encounter, who) if acting and acting.shares_turn(who) else []
        return deeds.in_its_turn(self.pack, who, legends)

    def usual_deed(self, actor: Combatant, targets: int, reacting: bool) -> Deed | None:
        is_a_habit = actor.in_party and not actor.sheet.get("actions")
        return None if is_a_habit else deeds.usual(self.pack, actor, targets, reacting)

    def means_well(self, context: ActionContext) -> bool:
        name = context.resolution.draft.values.get("with", "")
        own = (x for x in stat_block.of(self.pack, context.actor).abilities if x.name == name)
        return bool(name) and (next(own, None) or spells.ability(self.pack, name, Caster())).helps

    # The fight as a whole

    def appraisal(self, encounter: Encounter) -> dict[str, Any]:
        return experience.difficulty(self.pack, encounter)

    def about_the_fight(self, encounter: Encounter) -> str:
        if encounter.over:
            return experience.earned(self.pack, encounter, self.fights_on)
        xp, rating = self.appraisal(encounter).values()
        return f"{xp:,} XP: {_RATING_IN_WORDS.get(rating, rating)}" if xp else ""

    # Harm and healing

    def outlook(self, who: Combatant, harm: Harm) -> Outlook:
        usual = super().outlook(who, harm)
        if usual != DOWN or (needs := traits.fortitude_needs(self.pack, who, harm)) is None:
            return usual
        return outlook.either(odds.at_least(saves.usual_dice(self, who, "con"), needs), HURT, DOWN)

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        before = self.hit_points(who)
        if before.now is None:
            super().apply_harm(resolution, who, harm)
            return
        past_zero = harm.amount - before.temporary - before.now
        falls = before.now > 0 and past_zero >= 0
        if falls and traits.holds_on(outside_any_action(resolution, self, who), harm):
            harm = evolve(harm, amount=before.temporary + before.now - 1)
        super().apply_harm(resolution, resolution.now(who), harm)
        if not dying.makes_death_saves(who):
            return
        if past_zero >= before.most:
            dying.die(resolution, who, " of massive damage")
        elif before.now == 0 and past_zero > 0:
            dying.hurt_while_down(resolution, who, harm.critical)

    def heal(self, resolution: Resolution, who: Combatant, points: int, part: str = "") -> None:
        if resolution.now(who).has(dying.DEAD):
            resolution.hint(f"{who.name} is dead, and is not healed: clear that first.")
        else:
            super().heal(resolution, who, points, part)

    def recover(self, resolution: Resolution, who: Combatant) -> None:
        who = resolution.now(who)
        if self.health(who) != 0 and (who.has(dying.DYING) or who.has(dying.STABLE)):
            dying.come_round(resolution, who)
        super().recover(resolution, who)

    def gains_from_rest(self, who: Combatant, length: str) -> bool:
        return not (who.has(dying.DYING) or (length == "long" and self.health(who) == 0))

    def concentrate(self, resolution: Resolution, who: Combatant, on: str) -> None:
        concentration.join_or_begin(resolution, who, on)

    # What happens by itself

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, FightEnded):
            words = self.about_the_fight(resolution.encounter)
            if words and experience.would_tell_a_secret(resolution.encounter):
                resolution.confide("The party earns {words}.", words=words)
            elif words:
                resolution.say("The party earns {words}.", words=words)
        elif isinstance(event, TurnStarted | TurnEnded | Harmed | Fell | Rested):
            who = resolution.encounter.by_id[event.who]
            self._befall(outside_any_action(resolution, self, who), event)

    def _befall(self, context: ActionContext, event: Event) -> None:
        who = context.actor
        if isinstance(event, TurnStarted):
            self._start_turn(context)
        elif isinstance(event, TurnEnded):
            given_conditions.repeat_saves(context)
        elif isinstance(event, Harmed):
            traits.after_damage(context, event.harm)
            concentration.after_damage(context, event.harm.amount)
        elif isinstance(event, Rested):
            rests.end_what_it_outlasts(context, event.length)
            if self.gains_from_rest(who, event.length):
                (rests.long if event.length == "long" else rests.short)(context)
            else:
                rests.in_vain(context)
        elif who.in_party and self.health(who) == 0 and not who.has(dying.DEAD):
            dying.fall(context.resolution, who)

    def _start_turn(self, context: ActionContext) -> None:
        resolution, who = context.resolution, context.actor
        states.start_turn(resolution, who)
        traits.regenerate(context)
        if who.has(dying.DYING):
            dying.death_save(context)
        for legend in [] if who.marker else self._legends(resolution.encounter, who):
            left = counters.find(resolution, legend, stat_block.LEGENDARY_ACTIONS)
            if left and left.now and not states.incapacity_of(self, legend):
                reminders.post(resolution, legend, "a legendary action, as this turn ends")

    def settle(self, resolution: Resolution) -> None:
        for who in (each for each in resolution.encounter.combatants if each.conditions):
            who = self._with_exhaustion_settled(resolution, who)
            if who.has(dying.STABLE) and who.has(dying.DYING):
                dying.stabilise(resolution, who)
            is_lost = who.has(dying.DYING) and who.has(dying.DEAD)
            if is_lost or (self.level_of(who, "exhaustion") >= _KILLS and not who.has(dying.DEAD)):
                dying.die(resolution, who)
        concentration.settle(resolution)
        states.settle(resolution)
        experience.note_the_removed(resolution)

    def _with_exhaustion_settled(self, resolution: Resolution, who: Combatant) -> Combatant:
        """Being raised takes a level off. Points above a halved maximum are lost."""
        if not self.held(who, states.EXHAUSTION):
            return who
        before = resolution.start.by_id.get(who.id, who)
        if before.has(dying.DEAD) and not who.has(dying.DEAD):
            conditions.change_level(resolution, who, states.EXHAUSTION, -1)
        points = self.hit_points(resolution.now(who)).now
        if points != self.pack.value(who, self.pack.health):
            resolution.write(who, **{self.pack.health: points})
        return resolution.now(who)


GAME = FifthEdition
