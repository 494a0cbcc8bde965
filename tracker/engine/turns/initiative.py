"""Rolling initiative: one roll for each turn, whether a combatant's or a group's."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from tracker.dice.notation import Dice, amount
from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Thrower
from tracker.engine.turns import deck
from tracker.model import order
from tracker.model.encounter import Combatant
from tracker.text import Number, listed, marked, read_number

_PURPOSE = "{who}'s initiative"


class Roller(NamedTuple):
    """A combatant, a group or a side that makes one initiative roll."""

    name: str
    members: list[Combatant]


def party_first(combatants: list[Combatant]) -> list[Combatant]:
    """And otherwise in the order of joining."""
    return sorted(combatants, key=lambda who: (not who.in_party, who.seniority))


class Initiative:
    """The role of a game that puts combatants in order. Its Play makes it."""

    def __init__(self, game: Game) -> None:
        self.game, self.pack, self.score = game, game.pack, game.score

    def dice(self, who: Combatant) -> Dice:
        rule = self.pack.initiative
        return sum((amount(self.pack.value(who, name) or 0) for name in rule.add), rule.dice)

    def has_figures(self, who: Combatant) -> bool:
        """A player whose sheet lacks them is asked for the total, and not for the dice."""
        return True

    def rollers(self, combatants: list[Combatant]) -> list[Roller]:
        """Those who make one roll each, in the order that results are typed."""
        rollers: dict[str | int, Roller] = {}
        for who in party_first(combatants):
            roller = rollers.setdefault(who.group or who.id, Roller(who.group or who.name, []))
            roller.members.append(who)
        return list(rollers.values())

    def roll(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        """`typed` holds final results, by the roller's name. The tracker rolls the others."""
        pack = self.pack
        deck.take_out_typed(resolution, typed.values())
        totals = [
            typed[r.name] if r.name in typed else self._rolled(resolution, r) for r in rollers
        ]
        results = list(zip(rollers, totals, strict=True))
        changed = (
            evolve(resolution.now(who), initiative=total)
            for roller, total in results
            for who in roller.members
        )
        resolution.encounter = order.regrouped(resolution.encounter.put(*changed))
        stand_in, told = pack.initiative.stand_in, []
        turn_of = {who.id: turn for turn, who in enumerate(resolution.encounter.combatants)}
        for roller, total in sorted(results, key=lambda result: turn_of[result[0].members[0].id]):
            shown = descriptions.of_initiative(pack, total)
            told.append(f"{roller.name} ({marked(shown, stand_in and roller.name not in typed)})")
        if told:
            resolution.say_upkeep("Initiative: {results}.", results=listed(told))
        deck.give_jokers_their_due(
            resolution, [who for roller in rollers for who in roller.members]
        )

    def dice_of(self, roller: Roller) -> Dice:
        """A group rolls with the best bonus among its members."""
        return max(map(self.dice, roller.members), key=lambda each: each.bonus)

    def _rolled(self, resolution: Resolution, roller: Roller) -> Number:
        first = roller.members[0]
        if self.pack.initiative.cards:
            return deck.draw(resolution, first, first.group)
        dice = self.dice_of(roller)
        # Nobody asks the down.
        by = None if all(map(self.score.down, roller.members)) else first
        if first.group:
            label = f"{roller.name}'s initiative"
            return resolution.roll(label, dice, by=by, at_once=True, step="Initiative").total
        if by and by.in_party and not self.has_figures(by):
            key = f"total_initiative.{by.id}"
            thrower = Thrower(by.id, _PURPOSE, by.id)
            if told := resolution.players_total(key, f"{by.name}'s initiative", thrower):
                return read_number(told.removeprefix("="))
            by = None if key in resolution.draft.values else by  # Asked, but gave none.
        return resolution.roll(_PURPOSE, dice, who=first, by=by, at_once=True).total
