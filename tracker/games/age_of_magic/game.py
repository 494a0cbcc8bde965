"""Age of Magic: its score, its sheets, and what it offers to do."""

from collections.abc import Iterator
from math import isfinite

from tracker.engine.facade import (
    Aftermath,
    Choices,
    Combatant,
    Encounter,
    Game,
    Modifier,
    NextStep,
    Record,
    Score,
    SheetRules,
    counted,
    signed,
)
from tracker.games.age_of_magic import recovery, rolls, uses, wounds


class WorstWound(Score):
    """It keeps score in wounds, of which only the worst counts."""

    takes_points = False

    def health(self, who: Combatant) -> float:
        rows, worst = self.pack.tables["wounds"].rows, wounds.worst(self.pack, who)
        if worst is None:
            return 1
        return 1 - (rows.index(worst) + 1) / len(rows)

    def summary(self, who: Combatant) -> str:
        worst = wounds.worst(self.pack, who)
        if worst is None:
            return ""
        penalty = wounds.penalty_to_show(worst)
        return f"{worst.name} {signed(penalty)}" if penalty else worst.name

    def is_dead(self, who: Combatant) -> bool:
        return wounds.FATAL in wounds.held_by(self.pack, who) or super().is_dead(who)

    def penalties(self, who: Combatant) -> list[Modifier]:
        worst = wounds.worst(self.pack, who)
        if worst is None or not worst.data["penalty"]:
            return []
        label, penalty = f"{worst.name} wound", worst.data["penalty"]
        return [Modifier(label, penalty, stack="roll"), Modifier(label, penalty, stack="damage")]


class Sheets(SheetRules):
    lasting_tallies = (recovery.AID_TALLY,)


class ByReachAndUse(Choices):
    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        """A blow for a foe in reach. Otherwise its gear, if it cannot follow its habit."""
        if distance <= self.pack.scale.step:
            return "melee" if rolls.has_figures(self.pack, actor, "melee") else ""
        items, habit = self.in_hand(actor), actor.last_stack.action if actor.last_stack else ""
        has_left_the_melee = habit == "melee" and isfinite(distance)
        has_thrown_all = habit == "throw" and all(uses.of(x) in ("melee", "shoot") for x in items)
        gives_way = has_left_the_melee or has_thrown_all
        return self.action_for_gear(actor, items[0]) if gives_way and items else ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        use = uses.of(record) or self._only_skill_of(actor)
        return use or super().action_for_gear(actor, record)

    def _only_skill_of(self, who: Combatant) -> str:
        """The action of one who cannot throw."""
        if self.pack.value(who, "throwing") is not None:
            return ""
        if rolls.has_figures(self.pack, who, "melee"):
            return "melee"
        return "shoot" if rolls.has_figures(self.pack, who, "shooting") else ""

    def needs_care(self, who: Combatant) -> bool:
        return bool(recovery.due(self.pack, who))

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        if action == "shock":
            return [who for who in encounter.party if recovery.due(self.pack, who)] or [selected]
        if action == "recuperate":
            return [who for who in encounter.party if wounds.worst(self.pack, who)] or [selected]
        return [selected]


class AidShockAndRest(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        pack, party = self.pack, encounter.party
        fresh = {who.id: recovery.due(pack, who) for who in party}
        shaken = [who for who in party if fresh[who.id]]
        able = [who for who in party if self.score.fights_on(who)]
        medic = max(able, key=lambda who: pack.value(who, "medicine") or 0, default=None)
        for who in shaken:
            if medic and not any(wound.aid_tally in who.tallies for wound in fresh[who.id]):
                text = f"{medic.name} tends {who.name}, for a bonus against shock"
                yield NextStep("First aid", text, self.intent("first_aid", medic, [who]))
        if shaken:
            needs = (f"{x.name}'s {w.title} needs {w.needs}" for x in shaken for w in fresh[x.id])
            text = f"{'; '.join(needs)}. One that fails is a level worse"
            yield NextStep("Shock", text, self.intent("shock", shaken[0], shaken))
        if mending := [who for who in party if recovery.weeks_to_heal(pack, who)]:
            weeks = (
                f"{x.name} in {counted(recovery.weeks_to_heal(pack, x), 'week')}" for x in mending
            )
            longest = max(recovery.weeks_to_heal(pack, who) for who in mending)
            rest = self.intent("recuperate", mending[0], mending, weeks=str(longest))
            yield NextStep("Healing", ", ".join(weeks), rest)


class AgeOfMagic(Game):
    aftermath_class = AidShockAndRest
    score_class, sheets_class, choices_class = WorstWound, Sheets, ByReachAndUse
    played_by = "tracker.games.age_of_magic.play"


GAME = AgeOfMagic
