"""What a combatant does with its round in a simulated fight."""

from collections.abc import Iterator

from tracker.engine.facade import (
    Act,
    Combatant,
    Draft,
    Encounter,
    Number,
    Tactic,
    Tactics,
    figure,
    key_of,
)
from tracker.games.d6 import reactions, this_round, weapons


class OneActionAndADodge(Tactics):
    knows_death = True

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        yield "Each takes one action, and dodges or parries if its sheet has that skill."

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        """Without a weapon it brawls, if it has that skill. A medpac needs a counter."""
        is_armed, brawling = bool(weapons.of(self.pack, who)), weapons.BRAWLING["name"]
        found = [
            x for x in super().of(encounter, who) if x.is_limited or (is_armed and not x.heals)
        ]
        if not is_armed and brawling in map(key_of, who.sheet):
            found.append(Tactic(brawling, (Act("melee"),)))
        return found

    def filled_in(self, draft: Draft, act: Act, actor: Combatant, target: Combatant) -> Draft:
        """Off the map, a grenade is thrown from just outside its own blast."""
        if (
            act.action != "grenade"
            or not draft.assumes_range
            or (actor.position and target.position)
        ):
            return draft
        action = self.pack.actions[act.action]
        blast = self.game.choices.coverage_of(Encounter("", ""), actor, action, draft.values)
        return (
            draft.with_value("range", figure(blast.template.size + 1))
            if blast and blast.template
            else draft
        )

    def own_speed(self, who: Combatant) -> Number | None:
        """Half its Move is no action."""
        move: Number | None = self.pack.value(who, "move")
        return None if move is None else move / 2

    def would_defend(self, who: Combatant, name: str) -> bool:
        skills = (name,) if name == this_round.DODGE else reactions.PARRY_SKILLS.values()
        return not set(map(key_of, who.sheet)).isdisjoint(skills)
