"""What the server knows: the players' view, who sits where, and what each is asked.

It is given nothing that the players may not see, so it has nothing to give away.
"""

import re
from collections import deque
from typing import Any, NamedTuple

from attrs import Factory, define

from tracker.errors import Refused
from tracker.web import limits

Data = dict[str, Any]
# There is no `=`, with which a typed roll overrules its dice.
_OFFER = re.compile(rf"[-+0-9A-Za-z][-+0-9A-Za-z ,.!]{{0,{limits.OFFER_LENGTH - 1}}}")


class Stale(Refused):
    """The tracker no longer waits for what was sent."""


class Status(NamedTuple):
    """What the GM's screen is told."""

    watching: int
    seats: list[str]
    offers: dict[str, str]  # By the id of the ask.


@define
class Board:
    """The server makes one, and it lasts as long. A phone is known by a token that it has made."""

    takes_offers: bool
    fight: Data = Factory(dict)
    asks: list[Data] = Factory(list)  # Each has an `id`, and the names that it is `of`.
    watching: int = 0
    _seats: dict[str, str] = Factory(dict)  # Each character's token.
    _offers: dict[str, str] = Factory(dict)  # The rolls that were sent, by the id of their ask.
    # The tokens whose seat the GM has freed, so that their pages can say so.
    _freed: deque[str] = Factory(lambda: deque(maxlen=limits.PAGES))

    def show(self, fight: Data, asks: list[Data]) -> None:
        self.fight, self.asks = fight, asks
        open_ids = {ask["id"] for ask in asks}
        self._offers = {key: value for key, value in self._offers.items() if key in open_ids}

    @property
    def status(self) -> Status:
        return Status(self.watching, sorted(self._seats), dict(self._offers))

    def _characters(self) -> list[str]:
        return [who["name"] for who in self.fight.get("combatants", ()) if who["party"]]

    def _seat_of(self, token: str) -> str | None:
        return next((name for name, holder in self._seats.items() if holder == token), None)

    def _ask_of(self, token: str) -> Data | None:
        seat = self._seat_of(token)
        return next((ask for ask in self.asks if seat in ask["of"]), None)

    def own_part(self, token: str) -> Data:
        """What one phone gets besides the fight."""
        ask = self._ask_of(token)
        return {
            "takes_offers": self.takes_offers,
            "seat": self._seat_of(token),
            "freed": token in self._freed,
            "taken": [name for name in self._characters() if self._seats.get(name, token) != token],
            "ask": ask and {key: value for key, value in ask.items() if key != "of"},
        }

    def sit(self, token: str, name: str) -> None:
        """With no name, it only gives its seat up."""
        if name and name not in self._characters():
            raise Refused("that character is not in the fight")
        if self._seats.get(name, token) != token:
            raise Refused("someone has that character already: the GM can free the seat")
        self._seats = {seat: holder for seat, holder in self._seats.items() if holder != token}
        if name:
            self._seats[name] = token
        if token in self._freed:
            self._freed.remove(token)

    def free(self, name: str) -> None:
        if token := self._seats.get(name):
            if ask := self._ask_of(token):
                self._offers.pop(ask["id"], None)
            self._freed.append(self._seats.pop(name))

    def offer(self, token: str, ask_id: str, value: str) -> None:
        ask = self._ask_of(token)
        if ask is None or ask["id"] != ask_id:
            raise Stale("that roll is no longer wanted")
        if not _OFFER.fullmatch(value := value.strip().replace("−", "-")):
            raise Refused(f"send {ask['wants']}")
        self._offers[ask_id] = value
