"""The attack, which may turn into a fumble."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from tracker.dice import odds
from tracker.games.utaemia import blows
from tracker.games.utaemia.chart import NO_ATTACKS, Fumble
from tracker.rules.act import Act
from tracker.rules.game import Game
from tracker.rules.stack import ready


def attack(act: Act) -> None:
    play, attacker, target = act.play, act.actor, act.target
    weapon = act.gear("weapon")
    if attacker.has(NO_ATTACKS):
        act.warn(f"{attacker.name} has no more attacks this turn")
    offense, defense = blows.opposed(act, target)
    play.show_chance(odds.beats(offense, defense))
    ready(act)

    die, hit, sums = blows.exchange(act, offense, defense)
    offered = die <= act.pack.options["fumble_on"]
    act.result(hit=hit, fumble=offered)
    attacks = f"{attacker.name} attacks{f' {target.name}' if target else ''}"
    attacks += f" ({weapon['name']})" if weapon else ""
    if offered and act.question("fumble", must=True):
        act.result(hit=False)
        act.say(f"{attacks}{sums}.")
        Fumble(act, weapon).roll()
        return
    act.say(f"{attacks}{sums}. {'Hit' if hit else 'Evaded'}.")
    if offered:
        play.confide("The die offered a fumble (~), which was not taken.")
    if hit and target:
        act.wound(target, blows.damage(act))


def fumble(act: Act) -> None:
    under_way = Fumble(act, act.gear("weapon"))
    ready(act)
    under_way.roll()


class Utaemia(Game):
    procedures: ClassVar[Mapping[str, Callable[[Act], None]]] = {"attack": attack, "fumble": fumble}


GAME = Utaemia
