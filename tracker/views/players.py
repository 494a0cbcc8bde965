"""What the players may see of a fight. Their screen and their page are drawn from this alone."""

import re
from itertools import islice
from typing import NamedTuple

from tracker.engine.sheet_rules import SheetRules
from tracker.model import names, order
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import Log
from tracker.text import Number
from tracker.views import fight, public_log
from tracker.views.disguises import Disguises


class PublicCondition(NamedTuple):
    tag: str  # With the rounds that it has left.
    means: str = ""


class PublicCombatant(NamedTuple):
    name: str
    party: bool
    acting: bool
    next: bool
    down: bool
    health: str  # Figures for one of the party, and otherwise a word.
    share: float | None  # Of its health that is left. None for all but the party.
    conditions: tuple[PublicCondition, ...]
    at: tuple[Number, Number] | None  # East and north, if it is on the map.

    @property
    def tags(self) -> str:
        return ", ".join(each.tag for each in self.conditions)


class PublicFuse(NamedTuple):
    name: str
    at: tuple[Number, Number] | None


class PlayersView(NamedTuple):
    title: str = ""
    stage: str = "waiting for the fight"
    combatants: tuple[PublicCombatant, ...] = ()
    fuses: tuple[PublicFuse, ...] = ()
    story: tuple[str, ...] = ()
    unit: str = ""  # Of the map.
    step: Number = 1  # Of its grid, in that unit.


def view(encounter: Encounter, game: SheetRules, log: Log, most_entries: int = 40) -> PlayersView:
    def passed_over(who: Combatant) -> bool:
        return who.hidden or game.skipped(who)

    # While someone hidden acts, the turn seems to stay with whoever went before.
    acting = encounter.acting
    if acting and all(mate.hidden for mate in encounter.mates(acting)):
        acting = order.preceding(encounter, passed_over)
    coming = None if encounter.turn is None else order.up_next(encounter, passed_over)
    disguises = Disguises(encounter)
    combatants = tuple(
        PublicCombatant(
            name=disguises.name_of(who.id),
            party=who.in_party,
            acting=acting is not None and who.shares_turn(acting),
            next=coming is not None and who.shares_turn(coming),
            down=not (who.marker or game.fights_on(who)),
            health=(game.summary(who) if who.in_party else "") or game.state(who),
            share=game.health(who) if who.in_party else None,
            conditions=_conditions(encounter, game, who, disguises),
            at=who.position,
        )
        for who in encounter.combatants
        if not who.hidden
    )
    hidden = encounter.hidden_ids
    latest = islice(public_log.entries(encounter, log, disguises), 10 * most_entries)
    told = (each.text for each in latest if not each.entry.only_passes_the_turn)
    story = tuple(reversed(list(islice(told, most_entries))))
    fuses = tuple(
        PublicFuse(disguises.covering(fuse.name), fuse.position if fuse.on_map else None)
        for fuse in encounter.fuses
        if fuse.owner not in hidden
    )
    return PlayersView(
        title=disguises.title,
        stage=fight.stage(encounter),
        combatants=combatants,
        fuses=fuses,
        story=story,
        unit=game.pack.scale.unit,
        step=game.pack.scale.step,
    )


def _conditions(
    encounter: Encounter, game: SheetRules, who: Combatant, disguises: Disguises
) -> tuple[PublicCondition, ...]:
    shown = tuple(
        PublicCondition(
            disguises.covering(fight.tag(encounter, held)), game.pack.condition(held.name).means
        )
        for held in who.conditions
        if not held.secret
    )
    return (*shown, PublicCondition("waiting")) if who.delayed else shown


def words_for_players(encounter: Encounter, text: str) -> str:
    """A few words that were not written for them. Empty if they name anything hidden or secret."""
    hidden = (names.split_number(who.name)[0] for who in encounter.combatants if who.hidden)
    secrets = (x.name for who in encounter.combatants for x in who.conditions if x.secret)
    if any(re.search(rf"(?<!\w){re.escape(x)}(?!\w)", text, re.I) for x in {*hidden, *secrets}):
        return ""
    return Disguises(encounter).covering(text)
