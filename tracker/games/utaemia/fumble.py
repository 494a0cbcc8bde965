"""A fumble under way, and the steps that several rows of the chart share."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Part,
    Picture,
    Record,
    Written,
    conditions,
    counted,
    space,
    weapon_name,
)
from tracker.games.utaemia import blows

_SEEN_FROM_THE_WIELDER = (
    "ahead",
    "ahead and right",
    "to the right",
    "behind and right",
    "behind",
    "behind and left",
    "to the left",
    "ahead and left",
)
_CELLS = (1, 2, 5, 8, 7, 6, 3, 0)  # The compass, in a square that is read in rows.
_MIDDLE_CELL = 4


class Fumble:
    """Who has fumbled what, against whom. It lasts for one run of an action.

    Making one gives the weapon's grip and bluntness their lines in the builder.
    """

    def __init__(self, context: ActionContext, weapon: Record) -> None:
        self.context, self.resolution = context, context.resolution
        self.tables = context.pack.tables
        self.wielder, self.opponent = context.actor, context.target
        self.weapon: str = weapon.get("name", "weapon")
        self.grip: str = context.setting("grip", weapon.get("grip"), "sheet")
        self.blunt: bool = context.setting("blunt", weapon.get("blunt"), "sheet")
        for column in ("grip", "blunt"):
            given = context.given(column)
            if weapon and column not in weapon and given is not None:
                context.sheets.put(context.actor, f"weapons.{column}", given, self.weapon)

    def say(self, template: str, /, *about: Written, **parts: Part) -> None:
        """A sentence about the wielder, in which `{wielder}` and `{weapon}` are filled in."""
        wielder, weapon = self.wielder, weapon_name(self.wielder, self.weapon)
        self.resolution.say_twist(
            template, wielder, *about, wielder=wielder, weapon=weapon, **parts
        )

    # Where the weapon goes

    def roll_direction(self, table: str) -> str:
        return self.resolution.roll_on(self.tables[table], key="direction").name

    def send_flying(self, verb: str, direction: str, spaces: int | None) -> None:
        """North is the way that the wielder faces. `spaces` is None where the chart gives none."""
        turn = space.COMPASS.index(direction)
        heading = (self.wielder.facing + turn) % 8
        where = f"{space.ARROWS[heading]} {direction} ({_SEEN_FROM_THE_WIELDER[turn]})"
        if spaces is not None:
            where = f"{counted(spaces, 'space')} {where}"
        self.context.result(direction=direction, spaces=spaces)
        self.say("The {weapon} {verb} {where}.", verb=verb, where=where)
        self.lose_weapon(where, self.wielder, heading, 1 if spaces is None else spaces)
        self._draw(where, heading)

    def _draw(self, caption: str, heading: int) -> None:
        cells = [""] * 9
        cells[_MIDDLE_CELL] = f"{space.ARROWS[self.wielder.facing % 8]}\nfacing"
        cells[_CELLS[heading]] = f"{space.ARROWS[heading]}\n{self.weapon}"
        self.resolution.picture = Picture(caption, cells=tuple(cells), lit=_CELLS[heading])

    def lose_weapon(self, where: str, near: Combatant, heading: int = 0, spaces: int = 0) -> None:
        position = None
        if start := self.context.position(near):
            position = self.context.to_map(space.stepped(start, heading, spaces))
        lost = Condition(
            f"lost {self.weapon}", note=where, lost_item=self.weapon, item_position=position
        )
        conditions.afflict(self.resolution, self.wielder, lost)
        self.resolution.show_effect(f"the {self.weapon} is {where}")

    # Whom it strikes

    def standing(self, allies: bool) -> list[Combatant]:
        """The nearest come first. Where the map does not tell, the opponents do."""
        others = [
            who
            for who in self.resolution.encounter.combatants
            if who.id != self.wielder.id and self.wielder.allied(who) == allies
            if self.resolution.game.score.fights_on(who)
        ]
        opponents = {who.id for who in self.context.targets}

        def nearness(who: Combatant) -> tuple[float, bool]:
            distance = self.context.distance(who)
            return float("inf") if distance is None else distance, who.id not in opponents

        return sorted(others, key=nearness)

    def is_adjacent(self, who: Combatant) -> bool:
        return self.context.fight_game.ground.are_neighbours(self.context.actor, who)

    def pick_nearest(self, what: str, allies: bool) -> Combatant | None:
        who = None
        if near := self.standing(allies):
            # The map settles it only for someone who is within reach.
            mapped = self.context.distance(near[0]) is not None
            unsure = not self.is_adjacent(near[0]) if mapped else len(near) > 1
            who = self.resolution.pick("nearest", f"the nearest {what}", near, must=unsure)
        if who:
            self.say("The blow goes to {who}.", who=who)
        else:
            self.context.result(row="miss")
            self.say("With no {what} near, it is a plain miss.", what=what)
        return who

    def roll_to_hit(self, victim: Combatant) -> bool:
        exchange = blows.exchange(self.context, blows.contest(self.context, victim), victim)
        fate = "is hit" if exchange.hit else "evades"
        self.say("{victim} {fate}{sums}.", victim=victim, fate=fate, sums=exchange.sums)
        return exchange.hit

    def strike(self, victim: Combatant, may_evade: bool) -> None:
        if not may_evade or self.roll_to_hit(victim):
            blows.wound(self.context, victim)
