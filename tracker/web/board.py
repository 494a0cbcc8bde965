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


class _Offer(NamedTuple):
    value: str
    token: str  # Of the phone that has sent it.


@define
class Board:
    """The server makes one, and it lasts as long. A phone is known by a token that it has made."""

    takes_offers: bool
    fight: Data = Factory(dict)
    asks: list[Data] = Factory(list)  # Each has an `id`, and the names that it is `of`.
    watching: int = 0
    _seats: dict[str, str] = Factory(dict)  # Each character's token.
    _offers: dict[str, _Offer] = Factory(dict)  # By the id of their ask.
    _renamed: dict[str, str] = Factory(dict)  # What each who has had another name is called now.
    # The tokens whose seat the GM has freed, so that their pages can say so.
    _freed: deque[str] = Factory(lambda: deque(maxlen=limits.PAGES))

    def show(self, fight: Data, asks: list[Data]) -> None:
        before = self._characters()
        is_the_same_fight = fight.get("title") == self.fight.get("title")
        self.fight, self.asks = fight, asks
        if is_the_same_fight:
            self._follow_new_names(before, self._characters())
        open_ids = {ask["id"] for ask in asks}
        self._offers = {key: value for key, value in self._offers.items() if key in open_ids}

    def _follow_new_names(self, before: list[str], now: list[str]) -> None:
        """The characters are in the order that they joined, which a new name does not change."""
        pairs = zip(before, now, strict=True) if len(before) == len(now) else ()
        new_names = {old: new for old, new in pairs if old not in now and new not in before}
        self._seats = {new_names.get(name, name): token for name, token in self._seats.items()}
        earlier = {old: new_names.get(new, new) for old, new in self._renamed.items()}
        self._renamed = {old: new for old, new in (earlier | new_names).items() if old not in now}

    @property
    def status(self) -> Status:
        offers = {ask: offer.value for ask, offer in self._offers.items()}
        return Status(self.watching, sorted(self._seats), offers)

    def _characters(self) -> list[str]:
        return [who["name"] for who in self.fight.get("characters", ())]

    def _seat_of(self, token: str) -> str | None:
        return next((name for name, holder in self._seats.items() if holder == token), None)

    def _ask_of(self, token: str) -> Data | None:
        seat = self._seat_of(token)
        return next((ask for ask in self.asks if seat in ask["of"]), None)

    def _other_sender(self, token: str, ask: Data) -> str:
        """Where several may answer: who else has, unless the tracker would not take that."""
        offer = self._offers.get(ask["id"])
        is_refused = offer and ask.get("problem") and ask.get("sent") == offer.value
        if offer is None or offer.token == token or is_refused:
            return ""
        return self._seat_of(offer.token) or ""

    def own_part(self, token: str) -> Data:
        """What one phone gets besides the fight."""
        ask = self._ask_of(token)
        sender = ask and self._other_sender(token, ask)
        return {
            "renamed": self._renamed,
            "sender": sender or None,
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
            self._offers = {ask: x for ask, x in self._offers.items() if x.token != token}
            self._freed.append(self._seats.pop(name))

    def offer(self, token: str, ask_id: str, value: str) -> None:
        ask = self._ask_of(token)
        if ask is None or ask["id"] != ask_id:
            raise Stale("that roll is no longer wanted")
        if not _OFFER.fullmatch(value := value.strip().replace("−", "-")):
            raise Refused(f"send {ask['wants']}")
        if sender := self._other_sender(token, ask):
            raise Stale(f"{sender} has sent {self._offers[ask_id].value} for you all")
        self._offers[ask_id] = _Offer(value, token)
