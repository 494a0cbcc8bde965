"""Irongaard as the engine sees it: its actions, its rounds and its score."""

from collections.abc import Mapping
from typing import Any, ClassVar

from tracker.engine.facade import (
    DOWN,
    HURT,
    UNHARMED,
    Combatant,
    Event,
    FightEnded,
    Game,
    Harm,
    Number,
    Outlook,
    Pack,
    Procedure,
    Record,
    Refused,
    Resolution,
    Roller,
    TurnStarted,
    key_of,
    party_only,
    read_choice,
    unknown,
)
from tracker.games.irongaard import aim, body, initiative, multiple_aim, one_action, ranks

# Where a blow from another game's table lands on this body.
_NEAREST = {"hand": "arm", "foot": "leg", "neck": "head"}
_MOST_STARS_SHOWN = 5


class Irongaard(Game):
    """It keeps hit points for each part of the body."""

    procedures: ClassVar[Mapping[str, Procedure]] = {"aim": aim.aim, "multi": multiple_aim.multi}
    damage_is = "points, and a body part (torso, unless you name one)"
    healing_is = "points, and a body part (the worst hurt, unless you name one)"

    def __init__(self, pack: Pack) -> None:
        super().__init__(initiative.with_its_rule(pack))

    def roll_initiative(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        initiative.take_back_stars(resolution, rollers)
        as_they_stand = [
            roller._replace(members=list(map(resolution.now, roller.members))) for roller in rollers
        ]
        super().roll_initiative(resolution, as_they_stand, typed)
        initiative.give_stars(resolution, rollers)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        if isinstance(event, TurnStarted):
            one_action.remind(resolution, resolution.encounter.by_id[event.who])
        elif isinstance(event, FightEnded):
            one_action.forget(resolution)

    def settled(self, sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        parts = self.pack.tables["body"].names
        for record in given.get("body") or ():
            if record["name"] not in parts:
                raise Refused(unknown("body part", record["name"], parts))
        return sheet

    def rested(self, who: Combatant) -> dict[str, Any]:
        sheet = {key: value for key, value in super().rested(who).items() if key != "body"}
        records = []
        for part in body.parts_of(self.pack, who).values():
            record = {key: value for key, value in part.record.items() if key != "taken"}
            if record.keys() - {"name"}:
                records.append(record)
        return sheet | {"body": records} if records else sheet

    def health(self, who: Combatant) -> float:
        parts = body.parts_of(self.pack, who)
        left = sum(part.left for part in parts.values())
        full = sum(part.full for part in parts.values())
        return min(left / full, *(parts[name].share_left for name in body.VITAL))

    def summary(self, who: Combatant) -> str:
        hurt = [part for part in body.parts_of(self.pack, who).values() if part.taken]
        if not hurt:
            return ""
        worst = min(hurt, key=lambda part: part.share_left)
        name = worst.name.replace("right-", "r.").replace("left-", "l.")
        more = "…" if len(hurt) > 1 else ""
        return f"{name} {worst.score}{more}"

    def describe_records(self, who: Combatant, field: str) -> list[tuple[str, str]] | None:
        if field == "ranks":
            return [(held["name"], _rank_gist(held)) for held in self.pack.value(who, field) or []]
        if field == "body":
            return [(part.name, part.gist) for part in body.parts_of(self.pack, who).values()]
        return None

    def read_part(self, text: str) -> str:
        return read_choice("body part", text, self.pack.tables["body"].names) if text else ""

    def nearest_part(self, part: str) -> str:
        if not part:
            return ""
        ending = "-".join(_NEAREST.get(word, word) for word in key_of(part).split("_"))
        return next((name for name in self.pack.tables["body"].names if name.endswith(ending)), "")

    def outlook(self, who: Combatant, harm: Harm) -> Outlook:
        name = harm.part or "torso"
        if name in body.VITAL and harm.amount >= body.part_of(self.pack, who, name).left:
            return DOWN
        return HURT if harm.amount else UNHARMED

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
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
            score=party_only(who, " ({score})", score=after.score),
        )

    def apply_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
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


def _rank_gist(held: Record) -> str:
    stars = min(held.get("stars", 0), _MOST_STARS_SHOWN)
    return ranks.with_stars(held.get("rank", "rookie"), stars)


GAME = Irongaard
