"""How harm and healing go onto a sheet."""

from typing import ClassVar

from tracker.engine.effects import conditions, shapes
from tracker.engine.game import locations
from tracker.engine.game.game import Game
from tracker.engine.game.score import DAMAGE_TAKEN
from tracker.engine.run.events import Harm
from tracker.engine.run.narration import Part, aside, gm, party_only, state
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant
from tracker.text import key_of, read_choice


class HarmRules:
    """The role of a game that writes harm and healing. As it stands, it does so in hit points.

    Its Play makes it. A game that keeps score another way replaces `write_damage` and
    `write_healing`.
    """

    damage_is: ClassVar[str] = "points of damage, or dice"  # What the amount of `damage` measures.
    healing_is: ClassVar[str] = "points to heal, or dice"

    def __init__(self, game: Game) -> None:
        self.game, self.pack, self.score = game, game.pack, game.score

    def take_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> str:
        """`harm` is what reaches it, after any resistance. Returns what it does, as `28 → 17`."""
        if who.marker:
            raise Refused(f"{who.name} is no creature, and takes no harm")
        return resolution.play_harm(who, harm, lambda: self._take_damage(resolution, who, harm))

    def _take_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> str:
        if harm.pool:
            change_pool(resolution, who, harm.pool, -harm.amount)
            return ""
        before = resolution.now(who)
        if own := shapes.carry_over(resolution, before, harm):
            self.write_damage(resolution, resolution.now(who), own)
            self._harm_location(resolution, resolution.now(who), own)
        if before.true_form and self.score.down(resolution.now(who)):
            shapes.drop(resolution, who)
        written = resolution.now(who)
        resolution.after_harm(who, harm)
        if resolution.is_a_trial:
            return ""
        # A pack's wounds are its triggers' doing. Any other trigger's harm has a step of its own.
        return self.score.change(before, resolution.now(who) if self.pack.wounds else written)

    def _harm_location(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        before = locations.of(self.pack, who)
        after = locations.harmed(before, harm.part, harm.amount)
        if after == before:
            return
        written = resolution.write(who, **locations.as_field(after))
        fell = self.score.down(written) and not self.score.down(who)
        if not next(part.left for part in after if part.name == harm.part):
            fate = ", which puts it down" if fell else ""
            resolution.say("{who}'s {part} is disabled{fate}.", who=who, part=harm.part, fate=fate)
            resolution.show_effect(f"{who.name}'s {harm.part} is disabled")

    def heal(self, resolution: Resolution, who: Combatant, points: int, part: str = "") -> None:
        if barred := [x.name for x in resolution.now(who).conditions if self._bars_healing(x)]:
            resolution.say("{who} does not heal: it is {why}.", who=who, why=state(barred[0]))
            return
        if parts := locations.of(self.pack, resolution.now(who)):
            resolution.write(who, **locations.as_field(locations.healed(parts, part, points)))
        self.write_healing(resolution, resolution.now(who), points, part)
        if points:
            self.recover(resolution, who)

    def _bars_healing(self, held: Condition) -> bool:
        return self.pack.condition(held.name).no_healing

    def recover(self, resolution: Resolution, who: Combatant) -> None:
        """End what lasts until healed, such as dying, if it has any health now."""
        who = resolution.now(who)
        ended = [held for held in who.conditions if self.pack.condition(held.name).until_healed]
        if ended and self.score.health(who) != 0:
            resolution.change(who, conditions=tuple(c for c in who.conditions if c not in ended))
            for held in ended:
                resolution.say(
                    "{who} is no longer {condition}.", who=who, condition=state(held.name)
                )

    def read_part(self, text: str) -> str:
        """The body part that the GM has typed after an amount."""
        if text and self.pack.locations:
            return read_choice("part", text, dict.fromkeys(self._part_names))
        if text:
            lacks = "body parts" if self.pack.kinds else "body parts or kinds of damage"
            raise Refused(f"{self.pack.title} keeps no score by {lacks}: leave out '{text}'")
        return ""

    def nearest_part(self, part: str) -> str:
        """This game's name for a part that a table has given, which may be another game's table."""
        names = self._part_names if part else ()
        return next((own for own in names if key_of(own) == key_of(part)), part)

    @property
    def _part_names(self) -> tuple[str, ...]:
        return self.pack.tables[self.pack.locations].names if self.pack.locations else ()

    def write_damage(self, resolution: Resolution, who: Combatant, harm: Harm) -> None:
        points, key = self.score.hit_points(who), self.pack.health
        absorbed = min(points.temporary, harm.amount)
        if absorbed:
            resolution.write(who, **{f"temp_{key}": points.temporary - absorbed})
        fell = False
        score: Part = ""
        if self.pack.wounds:
            pass  # The pack's triggers say what harm does.
        elif points.now is None:
            taken = self.score.damage_taken(who) + harm.amount - absorbed
            resolution.write(who, **{DAMAGE_TAKEN: taken})
            resolution.assume(f"with no hit points on {who.name}'s sheet")
            score = gm(": {taken} in all, with no hit points on the sheet", taken=taken)
        else:
            left = max(0, points.now - harm.amount + absorbed)
            resolution.write(who, **{key: left})
            fell = points.now != 0 and left == 0
            score = _gauge(who, left, points.most)
        cushion = party_only(who, ", {points} of it from temporary points", points=absorbed)
        resolution.say(
            "{who} takes {amount}{kind}damage{where}{cushion}{fate}{score}.",
            kind=f"{harm.kind} " if harm.kind else "",
            who=who,
            amount=party_only(who, "{points} ", points=harm.amount) if harm.amount else "no ",
            where=f" to the {harm.part}" if harm.part else "",
            cushion=cushion if absorbed else "",
            fate=" and is down" if fell else "",
            score=score,
        )

    def write_healing(self, resolution: Resolution, who: Combatant, points: int, part: str) -> None:
        if self.pack.wounds:
            if self.pack.held(who, self.pack.wounds) is None:
                resolution.say("{who} is not {wounded}.", who=who, wounded=state(self.pack.wounds))
            conditions.change_level(resolution, who, self.pack.wounds, -points)
            return
        before, amount = self.score.hit_points(who), party_only(who, " {points}", points=points)
        if before.now is None:
            resolution.write(
                who, **{DAMAGE_TAKEN: max(0, self.score.damage_taken(who) - points) or None}
            )
            resolution.say("{who} heals{amount}.", who=who, amount=amount)
            return
        left = min(before.most, before.now + points)
        healed = resolution.write(who, **{self.pack.health: left})
        resolution.say(
            "{who} heals{amount}{fate}{score}.",
            who=who,
            amount=amount,
            fate=" and is up again" if not before.now and not self.score.down(healed) else "",
            score=_gauge(who, left, before.most),
        )


def _gauge(who: Combatant, left: int, most: int) -> Part:
    return aside(party_only(who, " ({left}/{most})", left=left, most=most))


def change_pool(resolution: Resolution, who: Combatant, name: str, by: int) -> None:
    """Its points stay between 0 and their most. At 0 comes its condition, if it has one."""
    pack, who = resolution.game.pack, resolution.now(who)
    points, title = resolution.game.score.points_in(who, name), pack.sheet[name].title.lower()
    if points.now is None:
        resolution.say_to_gm(
            "For the GM to apply to {who}, whose sheet has no {pool}: {by:+}.",
            who=who,
            pool=title,
            by=by,
        )
        return
    left = max(0, min(points.now + by, points.most))
    resolution.write(who, **{name: left})
    resolution.say(
        "{who} {verb} {amount}{pool}{score}.",
        who=who,
        verb="regains" if by > 0 else "loses",
        amount=party_only(who, "{points} ", points=abs(by)),
        pool=title,
        score=_gauge(who, left, points.most),
    )
    resolution.show_effect(f"{who.name}'s {title}: {points.now} → {left}")
    empty = pack.pools[name].empty
    if empty and not left and not who.has(empty):
        conditions.afflict_and_announce(resolution, who, Condition(empty))
