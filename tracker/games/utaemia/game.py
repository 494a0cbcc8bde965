"""Utaemia's actions, its score in hit points and blood, and what it does by itself."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.facade import (
    DOWN,
    HURT,
    UNHARMED,
    Combatant,
    Encounter,
    Event,
    Fell,
    Game,
    Harm,
    Moved,
    Outlook,
    Procedure,
    Refused,
    Resolution,
    Rested,
    RoundEnded,
    figure,
)
from tracker.games.utaemia import attacks, blood, healing, morale, turn


class Utaemia(Game):
    """It keeps score in hit points. What those cannot take comes off blood, where there is any."""

    procedures: ClassVar[Mapping[str, Procedure]] = {
        "attack": attacks.attack,
        "fumble": attacks.fumble,
        attacks.HURL: attacks.hurl,
        morale.ACTION: morale.morale,
        healing.ACTION: healing.recover,
    }
    damage_is: ClassVar[str] = "points or dice; 7 blood for blood alone"
    healing_is: ClassVar[str] = "points or dice; 7 blood for blood alone"

    # The score

    def read_part(self, text: str) -> str:
        """A house pack's kinds of damage and pools keep their names."""
        word, theirs = text.casefold(), (*self.pack.kinds, *self.pack.pools)
        is_theirs = any(name.casefold().startswith(word) for name in theirs)
        if word and blood.PART.startswith(word) and not is_theirs:
            return blood.PART
        return super().read_part(text)

    def apply_harm(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        if harm.part == blood.PART:
            blood.lose(resolution, who, self._blood_or_refuse(who), harm.amount)
            return
        held, points = blood.of(self.pack, who), self.hit_points(who)
        beyond = self._reaching_blood(who, harm)
        if held is None or points.now is not None:
            super().apply_harm(resolution, who, harm)
        elif absorbed := harm.amount - beyond:
            resolution.write(who, temp_hp=points.temporary - absorbed)
            resolution.confide("Temporary points take {points}.", points=absorbed)
        if held and (beyond or points.now is None):
            blood.lose(resolution, who, held, beyond)

    def _reaching_blood(self, who: Combatant, harm: Harm) -> int:
        if harm.part == blood.PART:
            return harm.amount
        points = self.hit_points(who)
        return max(0, harm.amount - points.temporary - (points.now or 0))

    def apply_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        held = blood.of(self.pack, who)
        has_blood_alone = self.hit_points(who).now is None and not self.damage_taken(who)
        if blood.is_dead(self.pack, who):
            resolution.say("{who} is dead, and past healing.", who=who)
            resolution.hint(f"Clear `{blood.DEAD}` first to rule otherwise.")
        elif part == blood.PART or (held and has_blood_alone):
            blood.regain(resolution, who, self._blood_or_refuse(who), points)
        else:
            super().apply_healing(resolution, who, points, part)
            if held and held.now <= 0:
                resolution.hint(f"{who.name} stays down until its blood is above 0.")

    def _blood_or_refuse(self, who: Combatant) -> blood.Blood:
        if held := blood.of(self.pack, who):
            return held
        raise Refused(f"{who.name} has no blood-points: they follow from `constitution`")

    def outlook(self, who: Combatant, harm: Harm) -> Outlook:
        held = blood.of(self.pack, who)
        if held and self._reaching_blood(who, harm) >= held.now:
            return DOWN
        if harm.part == blood.PART:
            return HURT if harm.amount else UNHARMED
        return super().outlook(who, harm)

    def health(self, who: Combatant) -> float | None:
        """The lower of the two shares."""
        by_hit_points, held = super().health(who), blood.of(self.pack, who)
        if held is None:
            return by_hit_points
        by_blood = max(0, held.now) / held.most
        return by_blood if by_hit_points is None else min(by_hit_points, by_blood)

    def down(self, who: Combatant) -> bool:
        return super().down(who) or blood.is_dead(self.pack, who)

    def summary(self, who: Combatant) -> str:
        """Beside hit points, blood shows only once some is lost."""
        hit_points, held = super().summary(who), blood.of(self.pack, who)
        if held is None or (hit_points and not held.lost):
            return hit_points
        return f"{hit_points} bl {figure(held.now)}" if hit_points else f"bl {held.gauge}"

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        shown = turn.worked_out(self.pack, who)
        if held := blood.of(self.pack, who):
            shown.append(("Blood", held.gauge))
        return shown

    # Its actions

    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        """A throw is no habit, or the next weapon would go after the first."""
        has_thrown = actor.last_stack is not None and actor.last_stack.action == attacks.HURL
        return self.pack.default_action if has_thrown else ""

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        found: list[Combatant] = []
        if action == morale.ACTION:
            found = morale.shaken(self, encounter)
        elif action == healing.ACTION:
            found = [who for who in encounter.party if healing.needs_it(self, who)]
        return found or [selected]

    def settle(self, resolution: Resolution) -> None:
        morale.remember_the_removed(resolution)

    def on_event(self, resolution: Resolution, event: Event) -> None:
        everyone = resolution.encounter.by_id
        if isinstance(event, RoundEnded):
            turn.begin_afresh(resolution)
        elif isinstance(event, Moved):
            turn.count_move(resolution, everyone[event.who], event.distance)
        elif isinstance(event, Rested) and event.length == "long":
            healing.for_a_day(resolution, self, everyone[event.who])
        elif isinstance(event, Fell):
            morale.on_fall(resolution, everyone[event.who])


GAME = Utaemia
