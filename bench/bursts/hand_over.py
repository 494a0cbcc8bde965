"""`again PREPARED`, which takes the party from one save into another."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from bench.bursts.base import Burst, Loss, check_replay
from tracker.model.encounter import Encounter
from tracker.session.session import Session

_PREPARED = "crypt"
_WAITING = ["Rat 1", "Rat 2", "Hero 1"]  # One of the party was put there in advance.


def _path(session: Session) -> Path:
    return session.environment.saves / f"{_PREPARED}.toml"


class HandOver(Burst):
    @staticmethod
    def prepare(session: Session) -> None:
        prepared = Session.new(session.environment, _PREPARED, "generic")
        prepared.run_line("add Rat x2 hp=3")
        prepared.run_line('add "Hero 1" side=party hp=1')
        prepared.save_as(_path(session)).close()

    def keys(self) -> list[str]:
        return [f":again {_PREPARED}\r"]

    def check(self, session: Session, drawn: str) -> Counter[str]:
        old, shown = session.encounter, "The party comes from" in drawn
        if len(old.party) != 5:
            raise Loss(f"the old fight is left with a party of {len(old.party)}")
        with closing(Session.open(session.environment, _path(session))) as prepared:
            counts = check_replay(prepared)
            arrived = _has_the_party_once(prepared.encounter, old)
            if not arrived and (shown or not _is_as_prepared(prepared.encounter)):
                raise Loss(f"the prepared fight has {_names(prepared.encounter)}")
        session.run_line(f"again {_PREPARED}")
        if not _has_the_party_once(session.encounter, old):
            raise Loss(f"after a second hand-over it has {_names(session.encounter)}")
        counts["hand-overs shown"] += shown
        counts["hand-overs cut short, and done again"] += not arrived
        counts["hand-overs saved, and done again"] += arrived
        return counts


def _names(encounter: Encounter) -> list[str]:
    return sorted(who.name for who in encounter.combatants)


def _is_as_prepared(prepared: Encounter) -> bool:
    return _names(prepared) == sorted(_WAITING) and not prepared.party_from


def _has_the_party_once(prepared: Encounter, old: Encounter) -> bool:
    """With their wounds, and beside those who were waiting for them."""
    sheets = {who.name: who.sheet for who in old.party}
    return (
        _names(prepared) == sorted({*_WAITING, *sheets})
        and {who.name: who.sheet for who in prepared.party} == sheets
    )
