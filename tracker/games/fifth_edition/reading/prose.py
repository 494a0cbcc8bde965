"""Reading an action's text. The game and every importer of d20 stat blocks use this one reader.

A sentence is applied whole or not at all. From the first that is not understood, the rest is
`unread`, and is put before the GM as it stands.
"""

import re
from contextlib import suppress
from functools import lru_cache

from tracker.engine.facade import Refused, parse
from tracker.games.fifth_edition.reading import distances, no_contest, phrases, save_prose, sequels
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, PlannedCondition
from tracker.games.fifth_edition.reading.phrases import (
    END,
    OF_NO_CONSEQUENCE,
    SOMEONE,
    THE_MONSTER,
    Unread,
)

_LONGEST_READ = 4000  # Characters. No action is so long, and a longer text is left to the GM.
_LONGEST_LEAD = 200  # Between the bonus and the damage.
_ATTACK = re.compile(
    r"(?:(?P<reach>Melee or Ranged|Melee|Ranged) )?(?:(?P<means>Weapon|Spell) )?(?:\w+ )??"
    r"\bAttack(?: Roll)? ?[:.] ?(?P<bonus>[-+] ?[0-9]{1,2}|[0-9]{1,2}(?= to hit))\b"
    r"|(?P<to_hit>[-+] ?[0-9]{1,2}) to hit\b(?! with spell)",
    re.IGNORECASE,
)
# A ranged attack's 120 feet are sometimes called its reach.
_WITHIN_REACH = re.compile(r"melee|reach(?! [0-9]{3}| [3-9][0-9])", re.IGNORECASE)
_HIT = re.compile(r"\b(?:Hit|Damage) ?[:.] ?|(?<!to )\bhit ?: ?|\bHit (?=[0-9])")
_FIRST_DAMAGE = re.compile(r"(?<=[.,;:] )" + phrases.DAMAGE)
_REACH_OR_RANGE = re.compile(r"[^:]{0,200}?\b(?:reach|range) [0-9/]+ ?(?:ft|feet)\.?+(?! or)[,.]? ")
_OTHER_WHEN = (
    r",? (?:if |while |when )?((?:(?<=if )|(?<=while )|(?<=when )|in |with |at |two-handed)"
    r"[^,.;—]{0,150}?)(?: to make a melee attack)?(?=,? plus |[,.;—]|$)"
)


@lru_cache(maxsize=2048)
def read(name: str, text: str) -> Ability:
    ability = Ability(name, text, unread=text)
    if len(text) > _LONGEST_READ:
        return ability
    words = phrases.tidied(text)
    with suppress(Refused):  # For dice that cannot be.
        if found := _attack(ability, words):
            return found
        found = save_prose.read(ability, words) or _healing(ability, words)
        found = found or no_contest.read(ability, words)
        return distances.with_its_reach(found, words) if found else ability
    return ability


def _attack(ability: Ability, words: str) -> Ability | None:
    head = _ATTACK.search(words)
    if head is None or (start := _start_of_hit(words, head)) is None:
        return None
    lead, text = words[:start], Unread(words[start:])
    is_ranged = "range" in lead.casefold() and not _WITHIN_REACH.search(lead)
    attack = Attack(
        bonus=int((head["bonus"] or head["to_hit"]).replace(" ", "")),
        damage=(),
        melee=not is_ranged,
        is_spell=(head["means"] or "").casefold() == "spell",
    )
    attack = _with_damage(distances.of_an_attack(attack, lead), text)
    if not attack.damage and text.left[:1].isdigit():  # Its damage cannot be read.
        return ability
    text.take(rf",? and |{END}")
    return _rider(ability._replace(attack=attack, unread=text.left.lstrip(", ")), text)


def around_the_attack(text: str) -> tuple[str, str] | None:
    """The words before an attack's bonus, and those after its damage. None if it has no attack."""
    words = phrases.tidied(text[:_LONGEST_READ])
    head = _ATTACK.search(words)
    if head is None or (start := _start_of_hit(words, head)) is None:
        return None
    rest = Unread(words[start:])
    with suppress(Refused):
        _with_damage(Attack(0, ()), rest)
    return words[: head.start()].strip(), rest.left


def _start_of_hit(words: str, head: re.Match[str]) -> int | None:
    """Where the text says what a hit does. None if the bonus is only mentioned in passing."""
    if hit := _HIT.search(words, head.end(), head.end() + _LONGEST_LEAD):
        return hit.end()
    if ". " in words[: head.start()]:
        return None
    if distance := _REACH_OR_RANGE.match(words, head.end()):
        targets = re.compile(r"(?:one|two|up to) [^.,:]{1,80}[.,:] ").match(words, distance.end())
        return (targets or distance).end()
    damage = _FIRST_DAMAGE.search(words, head.end())
    return damage.start() if damage and damage.start() < head.end() + _LONGEST_LEAD else head.end()


def _with_damage(attack: Attack, text: Unread) -> Attack:
    """What every hit deals, and what a hit deals in place of that, as with two hands."""
    first = phrases.one_damage(text, r"(?:[Tt]he target takes )?")
    if first is None:
        return attack
    usual = (first, *phrases.further_damage(text))
    before = text.left
    other = phrases.damage(text, r"(?: in melee)?(?:,? or |— ?or )")
    if not other and (extra := phrases.damage(text, phrases.PLUS)) and text.left.startswith(" if "):
        other = (*usual, *extra)
    if other and (when := text.take(_OTHER_WHEN)):
        shared = phrases.further_damage(text)
        return attack._replace(
            damage=(*usual, *shared), other_damage=(*other, *shared), other_when=when[1]
        )
    text.left = before
    return attack._replace(damage=usual)


def _rider(ability: Ability, text: Unread) -> Ability:
    """What follows a hit."""
    if text.take(OF_NO_CONSEQUENCE):
        return ability._replace(unread=text.left)
    if (as_sequels := sequels.read_on(ability, Unread(text.left))).unread != text.left:
        return as_sequels
    if found := text.take(
        rf"If the target is (an? \w+ or smaller creature grappled by {THE_MONSTER}), "
        r"that creature is "
        rf"swallowed, and the grapple ends{END}"
    ):
        return _swallowing(ability._replace(proviso=found[1]), text)
    proviso = text.take(r"[Ii]f the target is ([^,.]+), ")
    must_be = proviso[1] if proviso and proviso[1] != "a creature" else ""
    text.take(rf"{SOMEONE} is subjected to the following effect\. ")
    if head := text.take(save_prose.UNDER_LABELS):
        return save_prose.from_labels(ability._replace(proviso=must_be), head, text)
    if not text.take(SOMEONE + " "):
        return ability
    if head := text.take(save_prose.IN_A_SENTENCE):
        return save_prose.from_sentence(ability._replace(proviso=must_be), head, text)
    if given := phrases.condition_had(text):
        return sequels.read_on(ability._replace(proviso=must_be, inflicted=given), text)
    if text.take(rf"is [Rr]estrained by webbing{END}"):
        return sequels.read_on(ability._replace(inflicted=(PlannedCondition("restrained"),)), text)
    return ability


def _swallowing(ability: Ability, text: Unread) -> Ability:
    return sequels.read_on(ability._replace(inflicted=(PlannedCondition(sequels.SWALLOWED),)), text)


def swallow(name: str, text: str, bite: Ability | None) -> Ability | None:
    """One that is made with the creature's bite, at someone whom it is grappling."""
    words = Unread(phrases.tidied(text[:_LONGEST_READ]))
    lead = (
        rf"{THE_MONSTER} makes one bite attack against [\w ]+ it is grappling\. If "
        r"the attack hits, "
        rf"[\w ,']+ swallowed, and the grapple ends{END}"
    )
    with suppress(Refused):
        if bite and bite.attack and words.take(lead):
            return _swallowing(Ability(name, text, bite.attack), words)
    return None


def _healing(ability: Ability, words: str) -> Ability | None:
    text = Unread(words)
    text.take(r"The [\w ]{1,60} touches another creature[\w ]*\. ")
    found = text.take(
        r"The \w+ magically regains [0-9]+ \(([-+0-9d ]+)\) (?i:hit points)"
        rf"( and is freed from any curse, disease, poison, blindness, or deafness)?{END}"
    )
    if found is None:
        return None
    cures = ("cursed", "diseased", "poisoned", "blinded", "deafened") if found[2] else ()
    return sequels.read_on(ability._replace(healing=parse(found[1]), helps=True, cures=cures), text)
