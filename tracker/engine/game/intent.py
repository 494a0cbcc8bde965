"""Who would do what to whom: an action with its likeliest targets. It needs no screen."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from tracker.engine.game.choices import Aim, Intent, SheetAction
from tracker.engine.game.game import Game
from tracker.model.encounter import Combatant, Encounter
from tracker.model.names import split_number
from tracker.text import listed


class Pointing(NamedTuple):
    """Whom the GM has pointed out. With only an `actor`, all is left to the tracker."""

    actor: Combatant
    selected: Combatant | None = None
    marked: Sequence[Combatant] = ()
    reacting: bool = False  # The actor is about to act out of turn.

    def pointed_at(self, encounter: Encounter) -> list[Combatant]:
        """Until another is selected, a reaction is aimed at whoever is acting, if that is a foe."""
        selected, acting = self.selected or self.actor, encounter.acting
        if self.marked:
            return list(self.marked)
        if self.reacting and selected.id == self.actor.id and acting:
            return [] if acting.allied(selected) else [acting]
        return [] if selected.shares_turn(self.actor) else [selected]


def usual(game: Game, encounter: Encounter, pointing: Pointing) -> Intent | None:
    """What `r` opens. None in a game without actions."""
    what = game.choices.usual(encounter, pointing.actor, len(pointing.marked), pointing.reacting)
    return what and aimed(game, encounter, what, pointing)


def aimed(game: Game, encounter: Encounter, what: SheetAction, pointing: Pointing) -> Intent:
    doer, marked = encounter.by_id[what.who], list(pointing.marked)
    selected = pointing.selected or doer
    if what.aim == "nobody":
        return Intent(what, doer, [])
    if what.aim == "themselves":
        each = marked or game.choices.those_who_would(encounter, what.action, selected)
        return Intent(what, each[0] if each else doer, each)
    if what.aim == "pointed at":
        return Intent(what, doer, [x for x in pointing.pointed_at(encounter) if x.id != doer.id])
    if what.aim == "wounded":
        return Intent(what, doer, marked or [_patient(game, encounter, doer, selected)])
    if what.aim in ("friend", "anyone"):
        suits = what.aim == "anyone" or selected.allied(doer)
        return Intent(what, doer, marked or [selected if suits else doer])
    targets = pointing.pointed_at(encounter)
    if doer.id != pointing.actor.id:  # It goes for the actor, if that is a foe.
        targets = [who for who in targets if who.id != doer.id]
        targets = targets or ([] if pointing.actor.allied(doer) else [pointing.actor])
    if not marked and _has_just_felled(game, doer, targets):
        targets = likely_targets(game, encounter, doer) or targets
    what = game.choices.for_several(what) if len(targets) > 1 else what
    return Intent(what, doer, targets or likely_targets(game, encounter, doer)[:1])


def horde_of(game: Game, encounter: Encounter, pointing: Pointing) -> list[Combatant]:
    """Who would act together: the marked of the actor's side, or else its like who have not acted.

    Its like are its copies, and where it shares a turn, only those who share that.
    """
    actor, kind = pointing.actor, split_number(pointing.actor.name)[0]
    if marked := [who for who in pointing.marked if who.allied(actor)]:
        return marked
    company = encounter.mates(actor) if actor.group else encounter.creatures
    copies = (who for who in company if split_number(who.name)[0] == kind and who.allied(actor))
    alike = [who for who in copies if not game.score.is_helpless(who)]
    waiting = [who for who in alike if is_yet_to_act(encounter, who)]
    return sorted(waiting or alike, key=lambda who: who.seniority)


def is_yet_to_act(encounter: Encounter, who: Combatant) -> bool:
    """In this round, as one of several."""
    return max(who.acted_in, who.turn_ended) < encounter.round


def targets_of_a_horde(game: Game, encounter: Encounter, pointing: Pointing) -> list[Combatant]:
    """The foes who are pointed at, or else all who stand and are in view."""
    actor = pointing.actor
    if pointed := [who for who in pointing.pointed_at(encounter) if not who.allied(actor)]:
        return pointed
    foes = [x for x in encounter.combatants if not x.allied(actor) and game.score.fights_on(x)]
    return sorted([who for who in foes if not who.hidden] or foes, key=lambda who: who.seniority)


def _has_just_felled(game: Game, doer: Combatant, targets: Sequence[Combatant]) -> bool:
    """It is still selected only because it was the target. A fallen character may be meant."""
    last = doer.last_stack.targets if doer.last_stack else ()
    return any(x.id in last and game.score.down(x) and not x.in_party for x in targets)


def _patient(game: Game, encounter: Encounter, doer: Combatant, selected: Combatant) -> Combatant:
    """The selected, if that is a wounded ally. Otherwise the one who is worst off."""
    allies = (who for who in encounter.creatures if who.allied(doer))
    wounded = [who for who in allies if game.choices.needs_care(who)]
    if selected in wounded and selected.id != doer.id:
        return selected
    nobody = selected if selected.allied(doer) else doer
    return min(wounded, key=lambda who: game.score.health(who) or 0, default=nobody)


def instead_of(
    game: Game, encounter: Encounter, doer: Combatant, targets: Sequence[Combatant], aim: Aim
) -> list[Combatant] | None:
    """Likelier targets, where none of these is on the right side for that aim."""
    if any(who.allied(doer) == (aim != "foe") for who in targets):
        return None
    if aim == "foe":
        return likely_targets(game, encounter, doer)[:1]
    return {"friend": [doer], "wounded": [_patient(game, encounter, doer, doer)]}.get(aim)


def likely_targets(game: Game, encounter: Encounter, actor: Combatant) -> list[Combatant]:
    """Whom it went for last, if they still stand, or else the nearest or first foe who does."""
    fights_on = game.score.fights_on
    last = map(encounter.by_id.get, actor.last_stack.targets if actor.last_stack else ())
    if standing := [who for who in last if who and fights_on(who)]:
        return standing

    def remoteness(foe: Combatant) -> tuple[bool, float]:
        distance = game.ground.distance(actor, foe)
        return foe.hidden, inf if distance is None else distance

    foes = [who for who in encounter.combatants if not actor.allied(who) and fights_on(who)]
    return [min(foes, key=remoteness)] if foes else []


def doubts_about(game: Game, actor: Combatant, targets: Sequence[Combatant]) -> list[str]:
    """Sentences about what makes an attack unlikely to be meant."""
    doubts = [] if game.score.may_act(actor) or not targets else [f"{actor.name} is down"]
    if targets and game.score.loses_its_turn(actor):
        doubts.append(f"{actor.name} has no turn to act in")
    allies = []
    for target in targets:
        if target.id == actor.id:
            doubts.append(f"{actor.name} is its own target")
        elif target.marker:
            doubts.append(f"{target.name} is no creature")
        elif target.has_fled:
            doubts.append(f"{target.name} has fled")
        elif target.arrives:
            doubts.append(f"{target.name} arrives only in round {target.arrives}")
        elif game.score.down(target):
            doubts.append(f"{target.name} is down already")
        elif target.allied(actor):
            allies.append(target.name)
    if allies:
        doubts.append(
            f"{listed(allies)} {'is' if len(allies) == 1 else 'are'} on {actor.name}'s own side"
        )
    return doubts
