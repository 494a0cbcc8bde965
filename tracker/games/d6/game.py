"""Star Wars D6: its score, its sheets, and what it offers to do."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from tracker.engine.facade import (
    Action,
    Aftermath,
    Choices,
    Combatant,
    Coverage,
    Dice,
    Encounter,
    Game,
    Modifier,
    NextStep,
    Number,
    Record,
    Refused,
    Score,
    SheetAction,
    SheetRules,
    Template,
    amount,
    counted,
    key_of,
)
from tracker.games.d6 import live_grenade, this_round, weapons, wild_die, wounds

_HEALTH = {wounds.NONE: 1, "stunned": 0.85, "wounded": 0.6, "wounded-twice": 0.3}


class WoundLadder(Score):
    takes_points = False

    def health(self, who: Combatant) -> float:
        return _HEALTH.get(wounds.level_of(self.pack, who), 0)

    def summary(self, who: Combatant) -> str:
        wound, stuns = wounds.level_of(self.pack, who), self.pack.value(who, "stuns")
        if wound in (wounds.NONE, "stunned"):
            return counted(stuns, "stun") if stuns else ""
        if wound in wounds.DICE_LOST:
            return f"wounded −{wounds.DICE_LOST[wound]}D"
        return wounds.in_words(wound)

    def penalties(self, who: Combatant) -> list[Modifier]:
        wound = wounds.level_of(self.pack, who)
        if wound not in wounds.DICE_LOST:
            return []
        return [Modifier(wounds.in_words(wound), f"-{wounds.DICE_LOST[wound]}D")]

    def is_dead(self, who: Combatant) -> bool:
        return wounds.level_of(self.pack, who) == "killed" or super().is_dead(who)

    def still_rolls(self, who: Combatant) -> bool:
        return wounds.level_of(self.pack, who) == "mortally-wounded" or super().still_rolls(who)


class Sheets(SheetRules):
    lasting_tallies = (wounds.ROUNDS_DYING,)

    def filled_in(self, field: str, record: Record) -> Record:
        if field == "weapons":
            return weapons.filled_in(self.pack, record)
        return super().filled_in(field, record)

    def known_records(self, who: Combatant, field: str) -> list[Record]:
        if field != "weapons":
            return super().known_records(who, field)
        names = [*weapons.of_the_list(self.pack), *self.pack.tables["grenades"].names]
        return [{"name": name} for name in names]

    def worked_out(self, who: Combatant) -> list[tuple[str, str]]:
        return this_round.for_the_sheet(who)


class ByWeapon(Choices):
    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        at_its_feet = any(live_grenade.lies_beside(fuse, actor) for fuse in encounter.fuses)
        return "throw_back" if at_its_feet else ""

    def why_no_action(self, who: Combatant) -> str:
        return this_round.OUT_OF_ACTIONS if this_round.has_no_action(who) else ""

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        is_armed = any(map(weapons.is_for_melee, weapons.of(self.pack, actor)))
        return "melee" if is_armed and distance <= weapons.REACH else ""

    def coverage_of(
        self, encounter: Encounter, who: Combatant, action: Action, values: Mapping[str, str]
    ) -> Coverage | None:
        if action.name == "grenade":
            name = values.get("weapon") or action.keys["weapon"].default
        elif action.name == "throw_back" and (live := live_grenade.meant(encounter, values)):
            name = live_grenade.LiveGrenade.of(live).weapon
        else:
            return super().coverage_of(encounter, who, action, values)
        with suppress(Refused):
            weapon = self.pack.tables["grenades"].named(name)
            rings, ranges = live_grenade.rings_of(weapon), weapon.data["ranges"]
            template = Template("circle", rings[-1].radius)
            return Coverage(template, ranges[-1], is_fixed=True, rings=rings)
        return None

    def is_exposed(self, who: Combatant) -> bool:
        return wounds.level_of(self.pack, who) != "killed"

    def needs_care(self, who: Combatant) -> bool:
        wound = self.pack.value(who, "wound")
        return wound != "killed" and (wound != wounds.NONE or who.has("unconscious"))

    def keys_for(self, action: Action, record: Record) -> Mapping[str, str]:
        """A grenade on the sheet is one of the game's, by its name."""
        if action.name != "grenade":
            return super().keys_for(action, record)
        kinds = (x for x in self.pack.tables["grenades"].names if x in record["name"].casefold())
        return {"weapon": max(kinds, key=lambda kind: kind != "grenade", default="grenade")}

    def usual(
        self, encounter: Encounter, actor: Combatant, targets: int, reacting: bool
    ) -> SheetAction | None:
        usual = super().usual(encounter, actor, targets, reacting)
        if usual is None or usual.action != "grenade":
            return usual
        own = (each for each in self.on_sheet(encounter, actor) if each.action == usual.action)
        return next((usual._replace(values=each.values) for each in own), usual)

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        if self.pack.default_action != "grenade":  # A house pack has made its own choice.
            return self.pack.default_action
        if weapons.is_for_melee(weapons.filled_in(self.pack, record)):
            return "melee"
        described = f"{record['name']} {record.get('skill', '')}".casefold()
        grenade_words = ("grenade", *self.pack.tables["grenades"].names)
        return "grenade" if any(word in described for word in grenade_words) else "shot"


class Medpacs(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        able = [who for who in encounter.party if self.score.fights_on(who)]
        hurt = [who for who in encounter.party if self.choices.needs_care(who)]
        for who in sorted(hurt, key=lambda who: not self.score.still_rolls(who)):
            text = f"{who.name}, {self.score.in_brief(who)}"
            medic = max(able, key=partial(self._skill_on, who), default=None)
            if medic is None:
                yield NextStep("Medpac", f"{text}, with nobody standing to give it")
            else:
                text += f": {medic.name} may bring it one step up the ladder"
                yield NextStep("Medpac", text, self.intent("medpac", medic, [who]))

    def _skill_on(self, patient: Combatant, medic: Combatant) -> tuple[int, Number, bool]:
        """Less what its wounds cost, and a die for treating itself."""
        (dice, pips), is_another = _first_aid_of(medic), medic.id != patient.id
        lost = wounds.DICE_LOST.get(wounds.level_of(self.pack, medic), 0)
        if not is_another:
            lost += 1
        return max(dice - lost, 0), pips, is_another


def _first_aid_of(who: Combatant) -> tuple[int, Number]:
    """Its dice and its pips, in that skill or else in Technical."""
    held = {key_of(key): str(value) for key, value in who.sheet.items()}
    with suppress(Refused):
        code = amount(held.get("first_aid") or held.get("technical") or 0)
        return code.pool, code.bonus
    return 0, 0


class D6(Game):
    aftermath_class = Medpacs
    score_class, sheets_class, choices_class = WoundLadder, Sheets, ByWeapon
    played_by = "tracker.games.d6.play"

    def free_dice(self, dice: Dice) -> Dice:
        return wild_die.in_mode(dice, self.pack.options["wild"])


GAME = D6
