"""Reading the traits that befall whoever is near: a stench, an aura of fire, a heated body."""

import re
from contextlib import suppress
from functools import lru_cache

from tracker.engine.facade import Refused
from tracker.games.fifth_edition.reading import phrases
from tracker.games.fifth_edition.reading.abilities import Ability, PlannedZone
from tracker.games.fifth_edition.reading.phrases import THE_MONSTER, Unread
from tracker.games.fifth_edition.reading.trait_prose import LONGEST_TRAIT

_FEET = r"([0-9]{1,3}) (?:feet|ft\.)"
_STARTS_NEAR = re.compile(
    rf"(?:Any|Each) creature( hostile to {THE_MONSTER})? that starts its turn within {_FEET} of "
    rf"{THE_MONSTER} must "
)
_GROUND = re.compile(r"The ground in a ([0-9]{1,3})-foot radius [^.]+\. Each creature that starts ")
_EACH_TURN = (
    rf"At the start of each of {THE_MONSTER}'s turns, each creature within {_FEET} of it takes "
)
_TOUCHES = re.compile(
    rf"A creature that touches {THE_MONSTER} or hits it with a melee attack while within 5 "
    r"(?:feet|ft\.) of it takes "
)


@lru_cache(maxsize=1024)
def read(trait: Ability) -> Ability:
    """With its zone, or what it burns with. Any other trait stays as it is."""
    words = phrases.tidied(trait.text[:LONGEST_TRAIT])
    with suppress(Refused):
        if touches := _TOUCHES.search(words):
            trait = trait._replace(burns=phrases.damage(Unread(words[touches.end() :])))
        text = Unread(words)
        if (found := text.take(_EACH_TURN)) and (damage := phrases.damage(text)):
            zone = PlannedZone(("owner",), int(found[1]), follows=True)
            return trait._replace(zone=zone, damage=damage, unread="")
    if trait.save is None or trait.unread:
        return trait
    if found := _STARTS_NEAR.match(words):
        zone = PlannedZone(("start",), int(found[2]), follows=True, spares_allies=bool(found[1]))
        return trait._replace(zone=zone._replace(needs_its_wits="is incapacitated" in words))
    if found := _GROUND.match(words):
        return trait._replace(zone=PlannedZone(("start",), int(found[1]), follows=True))
    return trait
