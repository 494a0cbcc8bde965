"""Star Wars D6 in play: its procedures, its harm, and what happens by itself."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Event,
    FightEnded,
    Fuse,
    Harm,
    HarmRules,
    Moved,
    Play,
    Procedure,
    Resolution,
    Rested,
    RoundEnded,
    amount,
)
from tracker.games.d6 import (
    damage,
    grenades,
    medpac,
    melee,
    points,
    pools,
    reactions,
    shot,
    sides,
    skill,
    tactics,
    this_round,
    unrolled,
    wounds,
)


class Wounding(HarmRules):
    damage_is = "damage over resistance"
    healing_is = "steps back up the wound ladder"

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        result = self.pack.tables["wounds"].at(harm.amount).name
        injury = wounds.Injury(before=wounds.level_of(self.pack, who), result=result)
        strength = amount(self.pack.value(who, "strength") or pools.USUAL_ATTRIBUTE)
        sums = f"{harm.amount} over resistance"
        wounds.suffer(resolution, self.pack, who, injury, strength, sums)

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        wounds.heal(resolution, who, wounds.level_of(self.pack, who), steps=points)


class D6Play(Play):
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
    harm_class, initiative_class = Wounding, sides.BySides
    tactics_class = tactics.OneActionAndADodge

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, Moved):
            this_round.count_move(resolution, resolution.encounter.by_id[event.who], event.distance)
        elif isinstance(event, Rested):
            who = resolution.encounter.by_id[event.who]
            wounds.shake_off_stuns(resolution, who, wounds.level_of(self.pack, who))
            if event.length == "long" and self.pack.value(who, medpac.USED):
                resolution.write(who, **{medpac.USED: None})
        elif isinstance(event, FightEnded):
            this_round.forget(resolution)
        elif isinstance(event, RoundEnded):
            this_round.forget(resolution)
            for who in resolution.encounter.combatants:
                if wounds.level_of(self.pack, who) == "mortally-wounded":
                    wounds.cling_to_life(resolution, who)

    def go_off(self, context: ActionContext, fuse: Fuse) -> None:
        grenades.go_off(context, fuse)


PLAY = D6Play
