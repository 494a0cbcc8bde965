"""What the players may see of a fight. Their screen and their page are drawn from this alone."""

from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.game.game import Game
from tracker.model import belongings, order
from tracker.model.encounter import Combatant, Encounter
from tracker.storage.saves.saved_log import SavedLog
from tracker.text import Number
from tracker.views import fight
from tracker.views.for_players import name_search, public_log
from tracker.views.for_players.disguises import Disguises

LINES_ON_THE_PAGE = 12  # Of the story.
_COVERED_FUSE = "something thrown"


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

    def for_the_page(self) -> dict[str, Any]:
        """As the plain data that their page reads."""
        combatants = [
            who._asdict() | {"conditions": [each._asdict() for each in who.conditions]}
            for who in self.combatants
        ]
        return self._asdict() | {
            "combatants": combatants,
            "fuses": [fuse._asdict() for fuse in self.fuses],
            "story": self.story[-LINES_ON_THE_PAGE:],
        }


def view(encounter: Encounter, game: Game, log: SavedLog, most_entries: int = 40) -> PlayersView:
    disguises = Disguises(encounter)
    acting, coming = _now_and_next(encounter, game, disguises.unknown)
    combatants = tuple(
        PublicCombatant(
            name=disguises.name_of(who.id),
            party=who.in_party,
            acting=acting is not None and who.shares_turn(acting),
            next=coming is not None and who.shares_turn(coming),
            down=not (who.marker or game.score.fights_on(who)),
            health=(game.score.summary(who) if who.in_party else "") or game.score.state(who),
            share=game.score.health(who) if who.in_party else None,
            conditions=_conditions(encounter, game, who, disguises),
            at=who.position,
        )
        for who in encounter.combatants
        if who.id not in disguises.unknown
    )
    standing = (log[place] for place in reversed(range(log.standing)))
    latest = islice(public_log.entries(encounter, standing, disguises), most_entries)
    story = tuple(reversed([each.text for each in latest]))
    fuses = tuple(
        PublicFuse(
            _COVERED_FUSE if disguises.is_disguised(fuse.owner) else fuse.name,
            fuse.position if fuse.on_map else None,
        )
        for fuse in encounter.fuses
        if fuse.owner not in disguises.unknown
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


def _now_and_next(
    encounter: Encounter, game: Game, unknown: set[int]
) -> tuple[Combatant | None, Combatant | None]:
    """While someone hidden acts, the turn seems to be with whoever went before, or else is next."""

    def passed_over(who: Combatant) -> bool:
        return who.id in unknown or game.score.skipped(who)

    acting = encounter.acting
    if acting and all(mate.id in unknown for mate in encounter.mates(acting)):
        acting = order.preceding(encounter, passed_over) or order.following(encounter, passed_over)
    if acting is None:
        return None, None
    seeming = encounter if acting.id == encounter.turn else evolve(encounter, turn=acting.id)
    return acting, order.up_next(seeming, passed_over)


def _conditions(
    encounter: Encounter, game: Game, who: Combatant, disguises: Disguises
) -> tuple[PublicCondition, ...]:
    untold = game.sheets.belongings_of(who) if disguises.is_disguised(who.id) else []
    shown = []
    for held in fight.each_once(encounter, who):
        giver = held.source_id if held.zone else None  # Its name may be that of a trait.
        if held.secret or giver in disguises.unknown or disguises.is_disguised(giver):
            continue
        tag = disguises.covering(belongings.covered(fight.tag(encounter, held), untold))
        shown.append(PublicCondition(tag, game.pack.condition(held.name).means))
    return (*shown, PublicCondition("waiting")) if who.delayed else tuple(shown)


def words_for_players(encounter: Encounter, text: str) -> str:
    """A few words that were not written for them. Empty if they name anything hidden or secret."""
    disguises = Disguises(encounter)
    secrets = (x.name for who in encounter.combatants for x in who.conditions if x.secret)
    if disguises.gives_away(text) or name_search.loosely(secrets).search(text):
        return ""
    return disguises.covering(text)
