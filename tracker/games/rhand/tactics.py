"""How Weapon Actions are spent in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import Act, Combatant, Encounter, Tactic, Tactics
from tracker.games.rhand import weapon_actions, weapons


class ByWeaponActions(Tactics):
    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each parries, and strikes again while that leaves it a Weapon Action."

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        """What can be thrown also serves for a blow."""
        thrown = (x for x in weapons.on_the_sheet(self.pack, who) if x.get("thrown"))
        blows = [Tactic(x["name"], (Act("melee", (("weapon", x["name"]),)),)) for x in thrown]
        return [*super().of(encounter, who), *blows]

    def goes_again(self, who: Combatant, tactic: Tactic, actions: int) -> bool:
        left = held.now if (held := who.counter(weapon_actions.NAME)) else 0
        stroke = self.pack.actions["melee"].keys["stroke"].default
        cost = self.pack.tables["blow_strokes"].named(stroke).data["cost"]
        return tactic.acts[0].action == "melee" and 0 < cost < left
