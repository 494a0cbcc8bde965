"""The rolls that attacks and fumbles share."""

from tracker.dice.notation import Dice, parse
from tracker.fight.model import Combatant
from tracker.rules.act import Act
from tracker.rules.play import gm
from tracker.rules.stack import Stack
from tracker.text import Number, figure

D100 = parse("d100")


def opposed(act: Act, defender: Combatant | None) -> tuple[Dice, Dice]:
    offense = Stack(act, "roll", "Attacks with", dice=True)
    offense.stat("offense", act.actor)
    offense.extras()
    attack = offense.close("attack", D100 + offense.total)
    defense = Stack(act, "target", "Evades with", dice=True)
    defense.stat("defense", defender)
    defense.extras(defender=defender, defence=1)
    return attack, defense.close("evasion", D100 + defense.total)


def exchange(act: Act, offense: Dice, defense: Dice) -> tuple[Number, bool, str]:
    """The attacker's die, whether it hits, and the sums. Only a higher total evades."""
    play = act.play
    die = Dice(offense.terms[:1], offense.bonus)
    attack = play.roll("attack", die)
    total = attack.total + play.roll("extra dice", Dice(offense.terms[1:])).total
    evasion = play.roll("evasion", defense).total
    hit = play.outcome("hit", total >= evasion)
    return attack.shown, hit, gm(f": {figure(total)} against {figure(evasion)}")


def damage(act: Act) -> Dice:
    stack = Stack(act, "damage", "Damage", dice=True)
    stack.stat("damage", act.actor)
    stack.extras()
    return stack.close("damage_dice")


def _check(
    act: Act, who: Combatant, label: str, number: int, key: str, said: tuple[str, str]
) -> bool:
    total = act.play.roll(f"{who.name}'s {label}, at or under {number}", D100).total
    passed = act.play.outcome(key, total <= number, of=who.name)
    act.play.say(
        f"{who.name} {said[not passed]}{gm(f' ({label}: {total}, needing {number} or less)')}.", who
    )
    return passed


def aware(act: Act, who: Combatant) -> bool:
    said = ("sees it coming", "does not see it coming")
    passed = _check(act, who, "Awareness", act.stat("awareness", who).value, "aware", said)
    act.result(aware=passed)
    return passed


def avoids(act: Act, who: Combatant, *said: str) -> bool:
    twice = 2 * act.stat("dexterity", who).value
    return _check(act, who, "Dexterity avoidance", twice, "avoids", (said[0], said[1]))
