"""Fifth edition in play: its procedures, its harm, and what happens by itself."""

import re
from collections.abc import Mapping
from typing import ClassVar

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Dice,
    Event,
    Fell,
    FightEnded,
    Harm,
    Harmed,
    HarmRules,
    Initiative,
    Play,
    Procedure,
    Reaction,
    Refused,
    RepeatedSave,
    Resolution,
    Rested,
    TurnEnded,
    TurnResumed,
    TurnStarted,
    Zone,
    conditions,
    counters,
    outside_any_action,
    parse,
    quoted,
    read_choice,
)
from tracker.games.fifth_edition import (
    advantage,
    choices,
    concentration,
    dying,
    experience,
    figures,
    lingering,
    once_in_a_turn,
    procedures,
    rage,
    reacting,
    rests,
    skill_checks,
    states,
    swallowing,
    tactics,
    traits,
    zone_spells,
)
from tracker.games.fifth_edition.casting import beginning, counterspell
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import SCORES, Mechanic

_KILLS = 6  # The level of exhaustion.


class DownToDying(HarmRules):
    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        before = self.score.hit_points(who)
        if before.now is None:
            super().write_damage(resolution, who, harm)
            return
        past_zero = harm.amount - before.temporary - before.now
        falls = before.now > 0 and past_zero >= 0
        if falls and (
            traits.holds_on(outside_any_action(resolution, self, who), harm)
            or dying.uses_its_ward(resolution, who)
        ):
            past_zero = -1
            harm = evolve(harm, amount=before.temporary + before.now - 1)
        super().write_damage(resolution, resolution.now(who), harm)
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
        if self.score.health(who) != 0 and (who.has(dying.DYING) or who.has(dying.STABLE)):
            dying.come_round(resolution, who)
        super().recover(resolution, who)


class DexterityCheck(Initiative):
    def dice(self, who: Combatant) -> Dice:
        """It is a Dexterity check, so what hinders checks hinders it."""
        usual = 0 if "init_bonus" in who.sheet else figures.modifier(self.pack, who, "dex")
        dice = super().dice(who) + usual
        if dice.bare == parse("d20"):  # A house pack may roll other dice.
            return (
                advantage.dice_for(advantage.on_a_check(self.game, who, "dex", "initiative"))
                + dice.bonus
            )
        return dice

    def has_figures(self, who: Combatant) -> bool:
        return "init_bonus" in who.sheet or "dex" in who.sheet


class FifthEditionPlay(Play):
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "attack": procedures.attack,
        "multiattack": procedures.multiattack,
        "save": procedures.save,
        "cast": procedures.act,
        "act": procedures.act,
        "check": skill_checks.check,
        "lair": procedures.lair,
    }
    harm_class, initiative_class = DownToDying, DexterityCheck
    tactics_class = tactics.ByStatBlock
    has_edges = True

    def means_well(self, context: ActionContext) -> bool:
        values, actor = context.resolution.draft.values, context.actor
        ability = choices.ability_meant(self.pack, actor, context.action.name, values)
        if ability is None:
            return False
        is_for_friends = all(who.allied(actor) for who in context.targets)
        return ability.helps or (choices.aim_of(ability) == "anyone" and is_for_friends)

    def gains_from_rest(self, who: Combatant, length: str) -> bool:
        return not (who.has(dying.DYING) or (length == "long" and self.score.health(who) == 0))

    def concentrate(self, resolution: Resolution, who: Combatant, effect: Condition) -> None:
        concentration.join_or_begin(resolution, who, effect)

    def read_save(self, text: str) -> RepeatedSave:
        if (found := re.fullmatch(r"\s*([A-Za-z]{3})[A-Za-z]*[ ,]*([0-9]{1,2})\s*", text)) is None:
            raise Refused(f"a save is a score and a DC, as in save=dex13, not {quoted(text)}")
        return RepeatedSave(read_choice("score", found[1], SCORES), int(found[2]))

    def zone_acts(self, resolution: Resolution, zone: Zone, who: Combatant) -> None:
        zone_spells.acts(resolution, self.harm, zone, who)

    def take_reaction(
        self, resolution: Resolution, who: Combatant, reaction: Reaction, against: Combatant
    ) -> None:
        super().take_reaction(resolution, who, reaction, against)
        if reaction.name == reacting.SHIELD or reaction.moment == Mechanic.COUNTERS:
            spell = reaction.name.partition(",")[0]
            beginning.as_a_reaction(outside_any_action(resolution, self.harm, who), spell)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, FightEnded):
            words = experience.earned(self.score, resolution.encounter)
            if words and experience.would_tell_a_secret(resolution.encounter):
                resolution.say_to_gm("The party earns {words}.", words=words)
            elif words:
                resolution.say("The party earns {words}.", words=words)
        elif isinstance(event, TurnStarted | TurnResumed | TurnEnded | Harmed | Fell | Rested):
            who = resolution.encounter.by_id[event.who]
            self._on_own_event(outside_any_action(resolution, self.harm, who), event)

    def _on_own_event(self, context: ActionContext, event: Event) -> None:
        """One that concerns the actor."""
        who = context.actor
        if isinstance(event, TurnStarted):
            self._start_turn(context)
        elif isinstance(event, TurnResumed):
            if dying.DYING in event.gained:
                dying.death_save(context)
        elif isinstance(event, TurnEnded):
            once_in_a_turn.forget(context.resolution, who)
            lingering.end_turn(context)
            rage.end_turn(context)
            states.end_turn(context.resolution, context.actor)
            swallowing.end_turn(context)
        elif isinstance(event, Harmed):
            rage.after_damage(context.resolution, who, event.harm)
            traits.after_damage(context, event.harm)
            swallowing.after_damage(context.resolution, who, event.harm)
            concentration.after_damage(context, event.harm.amount)
            lingering.after_damage(context, event.harm)
        elif isinstance(event, Rested):
            self._rest(context, event.length)
        elif isinstance(event, Fell):
            is_at_zero = self.score.health(who) == 0
            if dying.is_a_character(who) and is_at_zero and not who.has(dying.DEAD):
                dying.fall(context.resolution, who)

    def _rest(self, context: ActionContext, length: str) -> None:
        if not self.gains_from_rest(context.actor, length):
            rests.in_vain(context)
        elif length == "long":
            rests.long(context)
        else:
            rests.short(context)

    def _start_turn(self, context: ActionContext) -> None:
        resolution, who = context.resolution, context.actor
        states.start_turn(resolution, who)
        traits.regenerate(context)
        lingering.start_turn(context)
        if who.has(dying.DYING):
            dying.death_save(context)
        if not who.marker:
            for legend in choices.legends(self.score, resolution.encounter, who):
                left = counters.find(resolution, legend, stat_block.LEGENDARY_ACTIONS)
                if left and left.now and not states.incapacity_of(self.game, legend):
                    resolution.remind(legend, once_in_a_turn.REMINDER)

    def _is_drained_away(self, who: Combatant) -> bool:
        """Its conditions have taken the whole of its maximum."""
        if not self.score.change_of_maximum(who):
            return False
        points = self.score.hit_points(who)
        return points.now == points.most == 0

    def settle(self, resolution: Resolution) -> None:
        for who in (each for each in resolution.encounter.combatants if each.conditions):
            who = self._with_exhaustion_settled(resolution, who)
            if who.has(dying.STABLE) and who.has(dying.DYING):
                dying.stabilise(resolution, who)
            is_lost = who.has(dying.DYING) and who.has(dying.DEAD)
            is_worn_out = self.pack.level_of(who, states.EXHAUSTION) >= _KILLS
            if is_lost or ((is_worn_out or self._is_drained_away(who)) and not who.has(dying.DEAD)):
                dying.die(resolution, who)
        first = resolution.start.by_id
        for who in (x for x in resolution.encounter.combatants if x is not first.get(x.id)):
            swallowing.settle(resolution, who)
        zone_spells.raise_auras(resolution)
        concentration.settle(resolution)
        lingering.settle(resolution)
        counterspell.settle(resolution)
        states.settle(resolution)
        experience.note_the_removed(resolution)

    def _with_exhaustion_settled(self, resolution: Resolution, who: Combatant) -> Combatant:
        """Being raised takes a level off. Points above a halved maximum are lost."""
        if not self.pack.held(who, states.EXHAUSTION):
            return who
        before = resolution.start.by_id.get(who.id, who)
        if before.has(dying.DEAD) and not who.has(dying.DEAD):
            conditions.change_level(resolution, who, states.EXHAUSTION, -1)
        points = self.score.hit_points(resolution.now(who)).now
        if points != self.pack.value(who, self.pack.health):
            resolution.write(who, **{self.pack.health: points})
        return resolution.now(who)


PLAY = FifthEditionPlay
