"""The throw, and the wounds that it may leave."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from tracker.dice import odds
from tracker.dice.notation import Dice, Term
from tracker.fight.model import Combatant, Modifier
from tracker.rules.act import Act
from tracker.rules.fields import Field
from tracker.rules.game import Game, figures
from tracker.rules.play import Play, gm
from tracker.rules.stack import Stack, ready
from tracker.rules.tables import Row, Table
from tracker.text import Number, figure, listed, signed

FAR = "1m+"
NONE = "none"


def risking(dice: int, basic: Dice) -> Dice:
    """Each die that is risked costs three."""
    return Dice((Term(dice, 6),) if dice else (), -3 * dice) + basic


def throw(act: Act) -> None:
    play, thrower, target = act.play, act.actor, act.target
    item = act.gear("with")
    spot = act.setting("at") if not target or act.given("at") else None

    difficulty = Stack(act, "target", "Difficulty")
    distance = difficulty.measure("range")
    difficulty.pick("item", item.get("kind"), "sheet")
    size = difficulty.pick("size")
    for name in ("speed", "visibility", "wind"):
        difficulty.pick(name)
    _prepare(act, difficulty, {"run-up": ("range", distance), "concentrate": ("size", size)})
    difficulty.extras(defence=1)
    needed = difficulty.close("difficulty").bonus

    basic = Stack(act, "roll", "Rolls", dice=True)
    basic.stat("skill", thrower)
    if item.get("specialism"):
        basic.add("specialism", "specialism", item["specialism"], item["name"])
    basic.stat("co", thrower)
    basic.extras()
    line, risked = act.line_for("dice")
    value = basic.total
    basic.put(line, risking(risked, Dice()))
    dice = basic.close("rolls")
    play.show_chance(odds.at_least(dice, needed))
    for number in range(7):
        chance = odds.at_least(risking(number, value), needed)
        play.show_odds(f"{number}D", chance)
    act.result(target=needed)
    ready(act)

    total = play.roll("throw", dice).total
    hit = play.outcome("hit", total >= needed)
    act.result(total=total, hit=hit)
    what = f" the {item['name']}" if item else ""
    whom = listed([name for name in (target.name if target else "", spot) if name], "–")
    sums = gm(f": {figure(total)} against {figure(needed)}")
    act.say(f"{thrower.name} throws{what}{f' at {whom}' if whom else ''}{sums}.")
    if not hit:
        _miss(act, act.pack.tables["size"].named(size.name).value - max(0, needed - total))
        return
    act.say("Hit.")
    if target and act.question("damage", "rating" in item or act.given("rating") is not None):
        _damage(act, target, max(0, total - needed))


def _prepare(act: Act, difficulty: Stack, eases: Mapping[str, tuple[str, Row]]) -> None:
    line, choice = act.line_for("prepare")
    relief: Number = 0
    if choice in eases:
        group, row = eases[choice]
        relief = min(1, max(0, row.value))
        said = f"{choice}, off the {group}" if relief else f"{choice} does nothing: {group} is 0"
        line = line._replace(detail=said)
    difficulty.put(line, -relief)


def _miss(act: Act, left: Number) -> None:
    sizes = sorted((r for r in act.pack.tables["size"].rows if r.value >= 2), key=lambda r: r.value)
    within = [row.name for row in sizes if row.value <= left]
    field = Field("miss", "choice", "falls within", choices=(*(r.name for r in sizes), FAR))
    miss = act.play.rule(field, within[-1] if within else FAR)
    act.result(miss=miss)
    far = "a metre or more out: it may hit anything"
    act.say(f"Miss, {far if miss == FAR else 'within ' + miss.replace('cm', ' cm')}.")


def _damage(act: Act, target: Combatant, margin: Number) -> None:
    play = act.play
    force = Stack(act, "damage", "Damage", dice=True)
    force.stat("st", act.actor)
    force.stat("rating", act.actor)
    force.add("margin", "half the margin", margin / 2)
    force.extras()
    dice = force.close("damage_roll", risking(act.question("damage_dice"), force.total))
    resistance = Stack(act, "resistance", "Resistance")
    resistance.stat("target_st", target)
    resistance.stat("armour", target)
    resisted = resistance.close("resistance").bonus
    total = play.roll("damage", dice).total
    wounds = act.pack.tables["wounds"]
    field = Field("wound", "choice", choices=(NONE, *wounds.names))
    wound = play.rule(field, _wound_for(wounds, total - resisted))
    act.result(wound=wound)
    act.say(gm(f"Damage {figure(total)} against {figure(resisted)}."))
    if act.native or wound == NONE:
        AgeOfMagic(act.pack).suffer(play, target, wound)
    else:
        act.for_gm(target, f"a {_called(wound)}")


def _called(wound: str) -> str:
    return wound if wound == "scratch" else f"{wound} wound"


def _wound_for(wounds: Table, excess: Number) -> str:
    return wounds.at(excess).name if excess > 0 else NONE


class AgeOfMagic(Game):
    procedures: ClassVar[Mapping[str, Callable[[Act], None]]] = {"throw": throw}
    takes_points = False
    damage_hint = "damage over resistance"
    heal_hint = "how many wounds, the worst first"

    def _wounds(self, who: Combatant) -> list[Row]:
        """The worst last."""
        held = self.pack.value(who, "wounds") or []
        return [row for row in self.pack.tables["wounds"].rows for _ in range(held.count(row.name))]

    def health(self, who: Combatant) -> float:
        rows, wounds = self.pack.tables["wounds"].rows, self._wounds(who)
        return 1 - (rows.index(wounds[-1]) + 1) / len(rows) if wounds else 1

    def summary(self, who: Combatant) -> str:
        if not (wounds := self._wounds(who)):
            return ""
        name, penalty = wounds[-1].name, wounds[-1].data["penalty"]
        return f"{name} {signed(penalty)}" if penalty and name != "fatal" else name

    def penalties(self, who: Combatant) -> list[Modifier]:
        worst = self._wounds(who)[-1:]
        return [
            Modifier(f"{wound.name} wound", wound.data["penalty"], stack)
            for wound in worst
            for stack in ("roll", "damage")
            if wound.data["penalty"]
        ]

    def initiative_dice(self, who: Combatant) -> Dice:
        penalty = sum(wound.data["penalty"] for wound in self._wounds(who)[-1:])
        return super().initiative_dice(who) + penalty

    def suffer(self, play: Play, who: Combatant, wound: str, cause: str = "") -> None:
        if wound == NONE:
            play.say(f"{who.name} is not wounded{cause}.", who)
            return
        play.write(who, wounds=[*(self.pack.value(play.now(who), "wounds") or []), wound])
        penalty = self.pack.tables["wounds"].named(wound).data["penalty"]
        cost = figures(who, f" ({signed(penalty)})") if penalty and wound != "fatal" else ""
        play.say(f"{who.name} takes a {_called(wound)}{cost}{cause}.", who)

    def damage(
        self, play: Play, who: Combatant, points: int, part: str = "", loosely: bool = False
    ) -> None:
        self.no_parts(part)
        wound = _wound_for(self.pack.tables["wounds"], points)
        self.suffer(play, who, wound, gm(f", from {points} over resistance"))

    def heal(self, play: Play, who: Combatant, points: int, part: str = "") -> None:
        self.no_parts(part)
        wounds = [row.name for row in self._wounds(who)]
        kept = max(0, len(wounds) - points)
        play.write(who, wounds=wounds[:kept] or None)
        play.say(f"{who.name} heals: {listed(wounds[kept:]) or 'no wound'}.", who)


GAME = AgeOfMagic
