"""Pathfinder's shorthand for attacks.

The first edition writes `bite +5 (1d6+3), 2 claws +5 (1d4+3)`, and the second
`pincer +9 (agile), Damage 1d8+3 piercing`. The text has no Markdown left in it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.cells import is_dice
from tracker.importers.d20.abilities import ability_named
from tracker.importers.d20.monster import Strike
from tracker.text import MINUSES

_LONGEST_ATTACK = 600  # Characters. Anything longer is prose.
_ACTION_COST = re.compile(r"[⬻⬺⬽⬲⭓◆◇]|\[[a-z0-9]{1,8}[ -]actions?\]", re.I)
_PARTING = re.compile(r"[()]|[,;]| or |(?<=\)) and ")
_BONUS = re.compile(
    r"(?<=[^\s/(]) (?P<bonus>[+-] ?[0-9]{1,3})(?P<further>(?: ?/ ?[+-]?[0-9]++)*+)"
    r"(?: melee| ranged| incorporeal| touch| attack)*+ ?(?:[(\[]|[.,;]?$)",
    re.I,
)
_DAMAGE_LABEL = re.compile(r"(?<![A-Za-z])(?:Damage|Effect)\b:? ?")
_BEFORE_NAME = re.compile(r"(?:(?:or|and|melee|ranged):? )*+(?:(?P<times>[1-9][0-9]?) )?", re.I)
_PLUS = re.compile(r",? (?:plus|and) |, | \+ ?(?=[0-9]++d[0-9]++ [a-z])")
_AMOUNT = re.compile(r"[0-9]++(?:d[0-9]++)?+(?: ?[+-] ?[0-9]++(?:d[0-9]++)?+)*+")
_KINDS = {
    *("bludgeoning", "piercing", "slashing", "precision", "nonlethal", "acid", "cold", "fire"),
    *("electricity", "sonic", "force", "mental", "poison", "spirit", "negative", "positive"),
    *("void", "vitality", "good", "evil", "lawful", "chaotic", "holy", "unholy"),
}
_FILLERS = {"damage", "energy", "splash", "or", "x", "point", "points", "of"}
_NOT_HIT_POINTS = {"persistent", "bleed", "drain", "level", "levels", "round", "rounds"}


class Shorthand(NamedTuple):
    """What one line of attacks says."""

    strikes: list[Strike]
    unread: list[str]  # The parts with no roll to hit, such as `swarm (2d6)`.


def read(text: str) -> Shorthand:
    """`2 claws` is two strikes, and so is the first edition's `+9/+4`."""
    text = " ".join(_ACTION_COST.sub(" ", text).translate(MINUSES).split())
    if label := _DAMAGE_LABEL.search(text):
        # The second edition's further bonuses are those of any second and third attack.
        first = _strikes(text[: label.start()].rstrip(), damage=text[label.end() :])[:1]
        return Shorthand(first, [] if first else [text])
    found = Shorthand([], [])
    for attack in _attacks(text):
        if made := _strikes(attack):
            found.strikes.extend(made)
        elif attack:
            found.unread.append(attack)
    return found


def _attacks(text: str) -> Iterator[str]:
    """The parts of a list, whose commas and `or`s do not count inside brackets."""
    start = depth = 0
    for mark in _PARTING.finditer(text):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth = max(0, depth - 1)
        elif depth == 0:
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


def _strikes(attack: str, damage: str | None = None) -> list[Strike]:
    """Without `damage`, that is in the brackets after the bonus."""
    found = _BONUS.search(attack[:_LONGEST_ATTACK])
    if not found:
        return []
    name, times = attack[: found.start()], 1
    if lead_in := _BEFORE_NAME.match(name):
        name, times = name[lead_in.end() :], int(lead_in["times"] or 1)
    if damage is None:
        damage, _, _ = attack[found.end() :].partition(")")
    dice, kind = read_damage(damage)
    name = name[:1].upper() + name[1:100]
    bonuses = re.findall("[+-]?[0-9]{1,3}", (found["bonus"] + found["further"]).replace(" ", ""))
    if len(bonuses) == 1:  # Those of `2 swords +9/+9/+4` are for both swords already.
        bonuses *= times
    return [Strike(name, int(bonus), dice, kind) for bonus in bonuses]


def read_damage(text: str) -> tuple[str, str]:
    """The dice that every hit deals, and their kind if they are all of one.

    Bleeding, damage to an ability, and extra damage that has a condition do not count.
    """
    amounts: list[str] = []
    kinds: set[str] = set()
    for number, part in enumerate(_PLUS.split(text[:_LONGEST_ATTACK].strip().casefold())):
        amount = _AMOUNT.match(part)
        if not amount:
            continue
        description = re.split(r"[(;]| plus ", part[amount.end() :])[0]
        words = re.findall(r"[a-z]+", description)
        if any(word in _NOT_HIT_POINTS or ability_named(word) for word in words[:3]):
            continue
        if number > 0 and not set(words) <= _KINDS | _FILLERS:
            continue
        kinds.add(next((word for word in words[:2] if word in _KINDS), ""))
        amounts.append(amount[0].replace(" ", ""))
    dice = "+".join(amounts)
    if is_dice(dice) or re.fullmatch(r"[0-9]{1,4}(?:[+-][0-9]{1,4})*", dice):
        return dice, kinds.pop() if len(kinds) == 1 else ""
    return "", ""
