"""Irongaard in play: its procedures, its harm, and what happens by itself."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    Combatant,
    Event,
    FightEnded,
    Harm,
    HarmRules,
    Play,
    Procedure,
    Resolution,
    TurnStarted,
    aside,
    key_of,
    party_only,
    read_choice,
)
from tracker.games.irongaard import aim, body, initiative, one_action, tactics

# Where a blow from another game's table lands on this body.
_NEAREST = {"hand": "arm", "foot": "leg", "neck": "head"}


class ToBodyParts(HarmRules):
    damage_is = "points, and a body part (torso, unless you name one)"
    healing_is = "points, and a body part (the worst hurt, unless you name one)"

    def read_part(self, text: str) -> str:
        return read_choice("body part", text, self.pack.tables["body"].names) if text else ""

    def nearest_part(self, part: str) -> str:
        if not part:
            return ""
        ending = "-".join(_NEAREST.get(word, word) for word in key_of(part).split("_"))
        return next((name for name in self.pack.tables["body"].names if name.endswith(ending)), "")

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        before = body.parts_of(self.pack, who)[self.read_part(harm.part or "torso")]
        taken = min(before.full, before.taken + harm.amount)
        after = body.set_taken(resolution, self.pack, who, before.name, taken)
        fate = ""
        if before.left and not after.left:
            fate = " and is down" if after.name in body.VITAL else ", which is out of use"
        resolution.say(
            "{who} takes {amount}damage to the {part}{fate}{score}.",
            who=who,
            amount=party_only(who, "{points} ", points=harm.amount),
            part=after.name,
            fate=fate,
            score=aside(party_only(who, " ({score})", score=after.score)),
        )

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        parts = body.parts_of(self.pack, who)
        before = parts[part] if part else min(parts.values(), key=lambda each: each.share_left)
        taken = max(0, min(before.taken, before.full) - points)
        after = body.set_taken(resolution, self.pack, who, before.name, taken)
        resolution.say(
            "{who} heals the {part}{amount}.",
            who=who,
            part=after.name,
            amount=party_only(who, " by {points} ({score})", points=points, score=after.score),
        )


class IrongaardPlay(Play):
    procedures: ClassVar[Mapping[str, Procedure]] = {"aim": aim.aim, "multi": aim.multi}
    harm_class, initiative_class = ToBodyParts, initiative.EarningStars
    tactics_class = tactics.AlwaysAttacking

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, TurnStarted):
            one_action.remind(resolution, resolution.encounter.by_id[event.who])
        elif isinstance(event, FightEnded):
            one_action.forget(resolution)


PLAY = IrongaardPlay
