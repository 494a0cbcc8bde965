"""The GM's side of the players' page: what goes out to it, and the rolls that come back."""

import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from attrs import define

from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.session import asking_players
from tracker.session.asking_players import Ask
from tracker.session.fight_in_play import FightInPlay
from tracker.session.session import Session
from tracker.tui.mode import Awaited, Mode
from tracker.views.for_players import players
from tracker.views.for_players.disguises import Disguises
from tracker.web.address import Address
from tracker.web.link import Link


@define
class _Asked:
    """An ask while it is out, under an id that no earlier or later one has."""

    ask: Ask
    id: str
    sent: str = ""
    problem: str = ""  # Why what was sent is not taken.


class Sharing:
    """It lasts from `share` until sharing stops, through any number of fights."""

    def __init__(self, address: Address, wake: Callable[[], object], in_play: FightInPlay) -> None:
        self.link = Link(address, wake)
        self.in_play = in_play
        self.to_remember: list[str] = []  # The settings that the GM has just chosen.
        self._fight = players.PlayersView().for_the_page()
        self._fight_is_of: object = None
        self._asked: dict[str, _Asked] = {}  # By the ask's key.
        self._asks_are_of: object = None
        self._published: object = None

    @property
    def offers(self) -> list[tuple[Ask, str]]:
        """Each ask that has a sound answer, with that."""
        sound = (each for each in self._asked.values() if each.sent and not each.problem)
        return [(each.ask, each.ask.answer_for(each.sent)) for each in sound]

    @property
    def waiting_for(self) -> list[str]:
        """The characters whose phones are asked, and have not answered."""
        asked = (who for x in self._asked.values() if not x.sent or x.problem for who in x.ask.of)
        return [who.name for who in asked if who.name in self.link.status.seats]

    @property
    def not_taken(self) -> list[tuple[Ask, str]]:
        """Each ask whose answer cannot be taken, with the reason that its phone is shown."""
        return [(x.ask, x.problem) for x in self._asked.values() if x.sent and x.problem]

    def follow_mode(self, session: Session, mode: Mode) -> None:
        """After each key. An ask that has gone takes its answer with it."""
        awaited, under_way = mode.awaited(), mode.resolution()
        if awaited and not (session.encounter.round or (under_way and under_way.action)):
            self.in_play.initiative_is_asked(session)
        awaited = awaited if self.in_play.is_open_in(session) else None
        if (session, session.revision, awaited) == self._asks_are_of:
            return
        self._asks_are_of = session, session.revision, awaited
        before, self._asked = self._asked, {}
        for ask in _asks(session, awaited) if awaited else ():
            old = before.get(ask.key)
            is_same = old and _what_is_asked(old.ask) == _what_is_asked(ask)
            self._asked[ask.key] = old if old and is_same else _Asked(ask, secrets.token_hex(8))

    def hear(self) -> None:
        """Take what the phones have sent. It is only shown, until the GM's Enter."""
        sent = self.link.status.offers
        for asked in self._asked.values():
            if asked.sent != (value := sent.get(asked.id, "")):
                asked.sent, asked.problem = value, _problem_with(asked.ask, value)

    def newly_chosen(self) -> dict[str, str | int]:
        """Those settings, once the server has shown that they work. They are given only once."""
        if not self.link.url:
            return {}
        host, port = self.link.address.host, urlsplit(self.link.url).port or 0
        chosen, self.to_remember = self.to_remember, []
        return {name: host if name == "share_host" else port for name in chosen}

    def turn_down(self, key: str) -> None:
        """It is asked for anew."""
        ask = self._asked[key].ask
        self._asked[key] = _Asked(ask, secrets.token_hex(8), problem="the GM asks for it again")

    def publish(self, session: Session) -> None:
        """The pages keep the fight in play while the GM is in the list, or in another fight."""
        if self.in_play.is_open_in(session) and (session, session.revision) != self._fight_is_of:
            self._fight_is_of = session, session.revision
            view = players.view(session.encounter, session.game, session.log)
            self._fight = view.for_the_page()
        asks = [_for_the_page(asked, session) for asked in self._asked.values()]
        if (self._fight, asks) != self._published:
            self._published = self._fight, asks
            self.link.show(self._fight, asks)


def _what_is_asked(ask: Ask) -> object:
    return ask.of, ask.chance, ask.options


def _asks(session: Session, awaited: Awaited) -> list[Ask]:
    if awaited.builder:
        return asking_players.in_the_builder(awaited.builder)
    return asking_players.for_initiative(session.scope)


def _problem_with(ask: Ask, value: str) -> str:
    try:
        if value:
            ask.check(value)
    except Refused as why:
        return str(why)
    return ""


def _player_of(encounter: Encounter, who: Combatant) -> Combatant:
    """A summoned creature's rolls are its summoner's."""
    summoners = (held.source_id for held in who.conditions if held.keeps == "summons")
    return encounter.by_id.get(next(summoners, None) or 0, who)


def _for_the_page(asked: _Asked, session: Session) -> dict[str, Any]:
    ask, disguises = asked.ask, Disguises(session.encounter)
    seats = [_player_of(session.encounter, who) for who in ask.of]
    is_anothers = len(ask.of) == 1 and seats[0] is not ask.of[0]
    return {
        "id": asked.id,
        "of": [disguises.name_of(who.id) for who in seats],
        "label": f"{disguises.name_of(ask.of[0].id)}: {ask.label}" if is_anothers else ask.label,
        "options": [[each.label, each.note] for each in ask.options],
        "dice": ask.dice,
        "wants": ask.wants,
        "chance": ask.chance,
        "takes_letters": ask.takes_letters,
        "natural": ask.natural,
        "sent": asked.sent,
        "problem": asked.problem,
    }
