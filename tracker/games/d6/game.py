"""Star Wars D6 as the engine sees it: its actions, its score and its initiative."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Encounter,
    Event,
    Fuse,
    Game,
    Harm,
    Modifier,
    Moved,
    Number,
    Procedure,
    Record,
    Resolution,
    Rested,
    Roller,
    RoundEnded,
    amount,
    counted,
    figure,
    pool,
)
from tracker.games.d6 import (
    bands,
    damage,
    grenades,
    live_grenade,
    medpac,
    melee,
    points,
    reactions,
    shot,
    sides,
    skill,
    this_round,
    unrolled,
    weapons,
    wild_die,
    wounds,
)

_DICE_LOST = {"wounded": 1, "wounded-twice": 2}
_HEALTH = {wounds.NONE: 1, "stunned": 0.85, "wounded": 0.6, "wounded-twice": 0.3}
_USUAL_ATTRIBUTE = "2D"  # For one that the sheet lacks, where nobody can be asked.


class D6(Game):
    """It keeps score on a ladder of wounds, and rolls initiative by sides."""

    lasting_tallies = (wounds.ROUNDS_DYING,)
    procedures: ClassVar[Mapping[str, Procedure]] = {
        "grenade": grenades.grenade,
        "throw_back": grenades.throw_back,
        "toss": grenades.toss,
        "shot": shot.shot,
        "skill": skill.skill,
        "damage": damage.damage,
        "last": sides.last,
        "melee": melee.melee,
        "full_dodge": reactions.full_dodge,
        "full_parry": reactions.full_parry,
        "declare": unrolled.declare,
        "act": unrolled.act,
        "force_point": points.force_point,
        "medpac": medpac.medpac,
    }
    takes_points = False
    damage_is = "damage over resistance"
    healing_is = "steps back up the wound ladder"

    def _wound(self, who: Combatant) -> str:
        wound = self.pack.value(who, "wound")
        return wound if wound in wounds.LADDER else wounds.NONE

    def health(self, who: Combatant) -> float:
        return _HEALTH.get(self._wound(who), 0)

    def summary(self, who: Combatant) -> str:
        wound, stuns = self._wound(who), self.pack.value(who, "stuns")
        if wound in (wounds.NONE, "stunned"):
            return counted(stuns, "stun") if stuns else ""
        if wound in _DICE_LOST:
            return f"wounded −{_DICE_LOST[wound]}D"
        return "dying" if wound == "mortally-wounded" else wound

    def penalties(self, who: Combatant) -> list[Modifier]:
        wound = self._wound(who)
        if wound not in _DICE_LOST:
            return []
        return [Modifier(wounds.in_words(wound), f"-{_DICE_LOST[wound]}D")]

    def describe_records(self, who: Combatant, field: str) -> list[tuple[str, str]] | None:
        if field != "weapons":
            return None
        return [(each["name"], _gist(each)) for each in self._weapons(who)]

    def _weapons(self, who: Combatant) -> list[Record]:
        return [weapons.filled_in(self.pack, x) for x in self.pack.value(who, "weapons") or []]

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        return this_round.for_the_sheet(who)

    def still_rolls(self, who: Combatant) -> bool:
        return self._wound(who) == "mortally-wounded" or super().still_rolls(who)

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        result = self.pack.tables["wounds"].at(harm.amount).name
        injury = wounds.Injury(before=self._wound(who), result=result)
        strength = amount(self.pack.value(who, "strength") or _USUAL_ATTRIBUTE)
        sums = f"{harm.amount} over resistance"
        wounds.suffer(resolution, self.pack, who, injury, strength, sums)

    def apply_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        wounds.heal(resolution, who, self._wound(who), steps=points)

    def initiative_dice(self, who: Combatant) -> Dice:
        dice = super().initiative_dice(who)
        if not dice.terms:
            dice = amount(_USUAL_ATTRIBUTE)
        return self.free_dice(dice + pool(-_DICE_LOST.get(self._wound(who), 0)))

    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        at_its_feet = any(live_grenade.lies_beside(fuse, actor) for fuse in encounter.fuses)
        return "throw_back" if at_its_feet else ""

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        is_armed = any(map(weapons.is_for_melee, self._weapons(actor)))
        return "melee" if is_armed and distance <= melee.REACH else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        if self.pack.default_action != "grenade":  # A house pack has made its own choice.
            return self.pack.default_action
        if weapons.is_for_melee(weapons.filled_in(self.pack, record)):
            return "melee"
        described = f"{record['name']} {record.get('skill', '')}".casefold()
        grenade_words = ("grenade", *self.pack.tables["grenades"].names)
        return "grenade" if any(word in described for word in grenade_words) else "shot"

    def rollers(self, combatants: list[Combatant]) -> list[Roller]:
        return sides.each_side(combatants)

    def roll_initiative(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        sides.roll(resolution, rollers, typed)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, Moved):
            this_round.count_move(resolution, resolution.encounter.by_id[event.who], event.distance)
        elif isinstance(event, Rested):
            who = resolution.encounter.by_id[event.who]
            wounds.shake_off_stuns(resolution, who, self._wound(who))
            if event.length == "long" and self.pack.value(who, medpac.USED):
                resolution.write(who, **{medpac.USED: None})
        elif isinstance(event, RoundEnded):
            this_round.forget(resolution)
            for who in resolution.encounter.combatants:
                if self._wound(who) == "mortally-wounded":
                    wounds.cling_to_life(resolution, who)

    def go_off(self, context: ActionContext, fuse: Fuse) -> None:
        grenades.go_off(context, fuse)

    def free_dice(self, dice: Dice) -> Dice:
        return wild_die.in_mode(dice, self.pack.options["wild"])


def _gist(weapon: Record) -> str:
    """Such as `4D, 10/30/120 m`, with the limits of short, medium and long range."""
    limits = "/".join(figure(weapon[band]) for band in bands.BANDS if band in weapon)
    unsaid = ("name", "adds", "most", "shots", "backfires", "at_long_range", *bands.BANDS)
    others = (str(value) for key, value in weapon.items() if key not in unsaid)
    usual = (each for each in others if each != "blaster")
    return ", ".join([*usual, f"{limits} m"] if limits else usual)


GAME = D6
