"""Initiative by sides."""

from collections.abc import Mapping

from attrs import evolve

from tracker.engine.facade import (
    PARTY,
    ActionContext,
    Combatant,
    Dice,
    Initiative,
    Number,
    Place,
    Refused,
    Resolution,
    Roller,
    amount,
    figure,
    listed,
    order,
    party_first,
    pool,
    side_key,
    turns,
)
from tracker.games.d6 import pools, wild_die, wounds
from tracker.games.d6.pools import pips

_SMALL_STEP = 1 / 2**12  # Seniority settles a tie in pips, and must never outweigh a pip.


class BySides(Initiative):
    """Each side rolls once, with the best Perception among those who stand."""

    def dice(self, who: Combatant) -> Dice:
        dice = super().dice(who)
        if not dice.terms:
            dice = amount(pools.USUAL_ATTRIBUTE)
        lost = wounds.DICE_LOST.get(wounds.level_of(self.pack, who), 0)
        return self.game.free_dice(dice + pool(-lost))

    def rollers(self, combatants: list[Combatant]) -> list[Roller]:
        sides: dict[str, Roller] = {}
        for who in party_first(combatants):
            name = side_key(who.side)
            sides.setdefault(name, Roller(name, [])).members.append(who)
        return list(sides.values())

    def roll(
        self, resolution: Resolution, rollers: list[Roller], typed: Mapping[str, Number]
    ) -> None:
        """`typed` holds final results, by the side's name."""
        rolling = {who.id for side in rollers for who in side.members}
        settled = self._settled_places(resolution, rolling)
        totals = {name: place.initiative or 0 for name, place in settled.items()}
        for side in rollers:
            if side.name in typed:
                totals[side.name] = typed[side.name]
            elif side.name not in settled:
                totals[side.name] = self._roll_for_side(resolution, side)
        # The party wins a tie.
        ranked = sorted(totals, key=lambda name: (-totals[name], name != PARTY))
        places = {name: Place(totals[name], precedence=rank) for rank, name in enumerate(ranked)}

        if settled and not typed and resolution.encounter.round:
            self._place_reinforcements(resolution, rolling, places, settled)
        else:
            self._place_everyone(resolution, rolling, places)
            results = listed([f"{name} {figure(totals[name])}" for name in ranked])
            resolution.say_upkeep("Initiative: {results}.", results=results)
            if len(ranked) > 1:
                resolution.hint("The winners go first, unless they choose the action Go last.")

    def _settled_places(self, resolution: Resolution, rolling: set[int]) -> dict[str, Place]:
        """The place of each side that has a member who is not rolling now."""
        everyone = resolution.encounter.combatants
        placed = [who for who in everyone if who.id not in rolling and who.initiative is not None]
        return {side.name: side.members[0].place for side in self.rollers(placed)}

    def _roll_for_side(self, resolution: Resolution, side: Roller) -> Number:
        standing = [who for who in side.members if self.score.fights_on(who)] or side.members
        best = max(standing, key=lambda who: pips(self._perception(resolution, who)))
        dice = self._perception(resolution, best)
        resolution.title = "Initiative: the best Perception of each side"
        return wild_die.roll_for(resolution, best, "Perception", dice, at_once=True)

    def _perception(self, resolution: Resolution, who: Combatant) -> Dice:
        """Less its stuns. Those that ended with the last round are still on it, but idle."""
        this_round = resolution.encounter.round
        running = (x for x in who.conditions if not x.ends or x.ends.round >= this_round)
        stuns = [held for held in running if held.name == "stunned" and held.modifiers]
        return self.game.free_dice(self.dice(who).as_pool() + pool(-len(stuns)))

    def _placed_in_side(self, who: Combatant, side: Place) -> Combatant:
        """Within a side, the best Perception goes first."""
        tie = who.seniority * _SMALL_STEP - pips(self.dice(who))
        return who.placed(side._replace(tie=tie))

    def _place_everyone(
        self, resolution: Resolution, rolling: set[int], places: dict[str, Place]
    ) -> None:
        moved = []
        for who in resolution.encounter.combatants:
            place = places.get(side_key(who.side))
            if place is None:
                continue
            if who.id in rolling:
                moved.append(self._placed_in_side(who, place))
            else:
                moved.append(evolve(who, precedence=place.precedence))
        _reorder(resolution, moved)

    def _place_reinforcements(
        self,
        resolution: Resolution,
        rolling: set[int],
        places: dict[str, Place],
        settled: dict[str, Place],
    ) -> None:
        """They fall in with their side, or after all the others. Nobody else moves."""
        everyone = resolution.encounter.combatants
        after_all = max(who.precedence for who in everyone) + 1
        moved = []
        for who in everyone:
            side = side_key(who.side)
            if who.id not in rolling or side not in places:
                continue
            if side in settled:
                precedence = settled[side].precedence
            else:
                precedence = after_all + places[side].precedence
            moved.append(self._placed_in_side(who, places[side]._replace(precedence=precedence)))
        _reorder(resolution, moved)


def _reorder(resolution: Resolution, moved: list[Combatant]) -> None:
    resolution.encounter = order.regrouped(resolution.encounter.put(*moved))


def last(context: ActionContext) -> None:
    """The side that won initiative chooses to go last."""
    resolution = context.resolution
    if not context.in_own_game:
        raise Refused(
            f"{context.fight_game.pack.title} has no initiative by sides: use delay instead"
        )
    everyone = resolution.encounter.combatants
    winners = [who for who in everyone if who.allied(everyone[0])]
    if len(winners) == len(everyone):
        raise Refused("there is only one side")
    opener = turns.opener(resolution)
    if resolution.encounter.round and opener and resolution.encounter.turn != opener.id:
        raise Refused("the round is under way: go back to its first turn to change the order")
    after_all = max(who.precedence for who in everyone) + 1
    _reorder(resolution, [evolve(who, precedence=after_all) for who in winners])
    resolution.say_to_gm("The winning side ({side}) chooses to go last.", side=winners[0].side)
    if resolution.encounter.round:
        turns.hand_to(resolution, turns.opener(resolution))
