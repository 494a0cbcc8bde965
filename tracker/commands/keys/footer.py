"""The commands that matter in this game at this moment, the most wanted first."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.game.choices import FUMBLE
from tracker.engine.game.game import Game
from tracker.model.effects import SURPRISED
from tracker.model.encounter import Combatant, Encounter


class FooterCommand(NamedTuple):
    command: str
    word: str  # For the footer.


def commands(
    encounter: Encounter, game: Game, actor: Combatant | None, any_marked: bool
) -> list[FooterCommand]:
    """`actor` is whoever would act next, if anyone is in the fight."""
    if encounter.over:
        found = _after_the_fight()
    elif encounter.acting is None or actor is None:
        found = _before_the_fight(encounter, game, any_marked)
    else:
        found = _in_the_fight(encounter, game, actor, any_marked)
    return [FooterCommand(command, word) for command, word in found]


def has_nobody_to_fight(encounter: Encounter, game: Game, actor: Combatant) -> bool:
    """Its foes are all down or gone, and nothing more is to come."""
    if any(game.score.fights_on(who) for who in encounter.combatants if _is_foe(who, actor)):
        return False
    foes = [who for who in encounter.combatants if _is_foe(who, actor)]
    if not foes or any(game.score.will_rise(who) and not who.is_away for who in foes):
        return False
    return not (encounter.fuses or any(who.arrives for who in encounter.combatants))


def _is_foe(who: Combatant, actor: Combatant) -> bool:
    return not (who.marker or who.arrives or who.allied(actor))


def _before_the_fight(
    encounter: Encounter, game: Game, any_marked: bool
) -> Iterator[tuple[str, str]]:
    yield from (("character", "character"), ("add", "add"))
    if not encounter.combatants:
        yield from (("party", "bring the party"), ("encounters", "encounters"))
    else:
        yield from (("next", "start"), ("initiative", "initiative"), ("set", "edit"))
        if len(encounter.sides()) > 1:
            yield "simulate", "who wins"
        if any_marked:
            yield "group", "group"
        yield from (("undo", "undo"), ("remove", "remove"))
        if SURPRISED in game.pack.conditions:
            yield "surprise", "surprise"
        yield from (("wave", "wave"), ("cue", "cue"))
    yield from (("share", "phones"), ("prompt", "prompt"))


def _in_the_fight(
    encounter: Encounter, game: Game, actor: Combatant, any_marked: bool
) -> Iterator[tuple[str, str]]:
    if has_nobody_to_fight(encounter, game, actor):
        yield "end", "end the fight"
    yield from (("next", "next"), ("resolve", "resolve"))
    if actor.group and not actor.in_party and len(encounter.mates(actor)) > 1:
        yield "horde", "all attack"
    if encounter.zones:
        yield "zone", "zones"
    if any(who.delayed for who in encounter.combatants):
        yield "resume", "step in"
    if any(held.lost_item for held in actor.conditions):
        yield "pickup", "pick up"
    yield from (("damage", "damage"), ("heal", "heal"), ("condition", "condition"))
    yield "undo", "undo"
    if any_marked:
        yield from (("half", "half share"), ("unmark", "unmark"))
    if len(game.pack.actions) > 1:
        yield "actions", "actions"
    if FUMBLE in game.pack.actions:
        yield "fumble", "fumble"
    if game.bestiary:
        yield from (("react", "react"), ("lookup", "look up"))
    yield from (("add", "add"), ("log", "log"), ("set", "edit"), ("prompt", "prompt"))
    yield "simulate", "who wins"


def _after_the_fight() -> Iterator[tuple[str, str]]:
    yield "end", "summary"
    yield from (("rest", "rest"), ("onward", "next fight"), ("encounters", "encounters"))
    yield from (("undo", "undo"), ("keep", "keep"), ("log", "log"), ("prompt", "prompt"))
