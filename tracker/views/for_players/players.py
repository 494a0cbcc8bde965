"""What the players may see of a fight. Their screen and their page are drawn from this alone."""

from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.model import belongings, order, zones
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.pack import DYING
from tracker.storage.saves.saved_log import SavedLog
from tracker.views import fight
from tracker.views.for_players import own_parts, public_log, public_map, results
from tracker.views.for_players.disguises import Disguises
from tracker.views.for_players.own_parts import Character
from tracker.views.map import for_the_page
from tracker.views.map.scene import Scene

LINES_ON_THE_PAGE = 12  # Of the story.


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
    label: str = ""  # Of its token, if it is on the map.

    @property
    def tags(self) -> str:
        return ", ".join(each.tag for each in self.conditions)


class PlayersView(NamedTuple):
    title: str = ""
    stage: str = "waiting for the fight"
    combatants: tuple[PublicCombatant, ...] = ()
    fuses: tuple[str, ...] = ()
    story: tuple[str, ...] = ()
    result: str = ""  # The latest of the story that is more than a turn passing.
    characters: tuple[Character, ...] = ()  # In the order that they joined.
    scene: Scene = Scene()

    def for_the_page(self) -> dict[str, Any]:
        """As the plain data that their page reads."""
        combatants = [
            who._asdict() | {"conditions": [each._asdict() for each in who.conditions]}
            for who in self.combatants
        ]
        return {
            "title": self.title,
            "stage": self.stage,
            "combatants": combatants,
            "fuses": self.fuses,
            "story": self.story[-LINES_ON_THE_PAGE:],
            "result": self.result,
            "characters": [each._asdict() for each in self.characters],
            "map": for_the_page.maps(self.scene),
        }


def view(encounter: Encounter, game: Game, log: SavedLog, most_entries: int = 40) -> PlayersView:
    disguises = Disguises(encounter)
    acting, coming = _now_and_next(encounter, game, disguises.unknown)
    on_turn = {who.id for who in encounter.mates(acting)} if acting else set()
    scene = public_map.of(encounter, game, disguises, on_turn)
    labels = {token.id: token.label for token in scene.tokens}
    combatants = tuple(
        PublicCombatant(
            name=disguises.name_of(who.id),
            party=who.in_party,
            acting=who.id in on_turn,
            next=coming is not None and who.shares_turn(coming),
            down=not (who.marker or game.score.fights_on(who)),
            health=(game.score.summary(who) if who.in_party else "") or game.score.state(who),
            share=game.score.health(who) if who.in_party else None,
            conditions=_conditions(encounter, game, who, disguises),
            label=labels.get(who.id, ""),
        )
        for who in encounter.combatants
        if who.id not in disguises.unknown
    )
    standing = (log[place] for place in reversed(range(log.standing)))
    latest = list(islice(public_log.entries(encounter, standing, disguises), most_entries))
    result = next(filter(results.is_one, latest), None)
    fuses = (fuse for fuse in encounter.fuses if fuse.owner not in disguises.unknown)
    return PlayersView(
        title=disguises.title,
        stage=fight.stage(encounter),
        combatants=combatants,
        fuses=tuple(public_map.name_of_a_fuse(fuse, disguises) for fuse in fuses),
        story=tuple(each.text for each in reversed(latest)),
        result=results.told(result) if result else "",
        characters=own_parts.of(encounter, game, log, latest, disguises),
        scene=scene,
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
    is_disguised = disguises.is_disguised(who.id)
    untold = game.sheets.belongings_of(who) if is_disguised else []
    shown = []
    for held in sorted(fight.each_once(encounter, who), key=lambda each: each.name != DYING):
        zone = zones.with_id(encounter, held.zone)  # Its name may be that of a trait.
        givers = (held.source_id, zone.on) if zone else ()
        if held.secret or any(x in disguises.unknown or disguises.is_disguised(x) for x in givers):
            continue
        if is_disguised and descriptions.names_its_own_spell(game.pack, who, held):
            continue
        tag = disguises.covering(belongings.covered(fight.tag(encounter, held), untold))
        means = game.pack.condition(held.name).means
        if who.in_party and not means:
            means = disguises.if_harmless(_what_its_player_must_know(game, held))
        shown.append(PublicCondition(tag, means))
    return (*shown, PublicCondition("waiting")) if who.delayed else tuple(shown)


def _what_its_player_must_know(game: Game, held: Condition) -> str:
    """To call their totals. The GM's note, and any number to roll against, are left out."""
    rules = tuple(each for each in held.rules if "against" not in each)
    plain = held._replace(save=None, ongoing=None, note="", rules=rules)
    return ", ".join(descriptions.what_it_does(game.pack, plain))
