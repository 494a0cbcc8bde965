"""Keeping combatants in the library, and taking the party's progress back to it."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from tracker.commands import roster, turn_order
from tracker.commands.call import Call, Done
from tracker.commands.session import Job, Session
from tracker.commands.words import everyone
from tracker.errors import Refused
from tracker.fight import names
from tracker.fight.model import Combatant, Encounter
from tracker.files.library import Item
from tracker.rules.play import Play
from tracker.rules.steps import Draft, Pace
from tracker.text import is_number, listed, read_name


def _borrowed_harm(session: Session, key: str) -> bool:
    pack, colon, name = key.partition(":")
    with suppress(Refused, KeyError):
        return bool(colon) and session.game_named(pack).pack.sheet[name].passing
    return False


def _creature(session: Session, who: Combatant, name: str) -> dict[str, Any]:
    rested = session.game.rested(who).items()
    sheet = {key: value for key, value in rested if not _borrowed_harm(session, key)}
    notes = {"notes": who.notes} if who.notes else {}
    return {"name": name, "side": who.side, **notes, **sheet}


def _kind_of(who: Combatant) -> str:
    return who.name if who.in_party else names.split_number(who.name)[0]


def keep(call: Call) -> Done:
    session, library = call.session, call.session.library
    chosen = everyone(session.encounter, call.args.words)
    called = read_name(call.args.keys["as"]) if "as" in call.args.keys else ""
    several = len(chosen) > 1 or names.crowd(session.encounter, call.args.text)
    party = called if several else ""
    kept = {called: chosen[0]} if called and not party else {_kind_of(c): c for c in chosen}
    if party.casefold() in map(str.casefold, kept):
        raise Refused("a party needs a name of its own")
    for name in filter(None, [*kept, party]):
        old = library.get(name)
        if old and old.path and (old.members is not None) != (name == party):
            what = "creature" if old.members is None else "party"
            raise Refused(f"the library has a {what} called {old.name}: give another name with as=")
    for name, who in kept.items():
        library.keep(_creature(session, who, name))
    if party:
        library.keep({"name": party, "members": list(map(_kind_of, chosen))}, "party")
    how = f", as the party {party}" * bool(party)
    return Done(f"Kept {listed(list(kept))} in the library{how} ({library.kept}).")


def as_added(session: Session, creature: Mapping[str, Any]) -> Combatant:
    """What `add` makes of a creature. The fight and its dice are left alone."""
    empty, game = Encounter("", session.encounter.rules), session.game
    play = Play(empty, game, session.game_named, Random(0), Draft(), Pace.ALONE)
    roster.bring_in(play, [{**creature, "count": 1}])
    return play.encounter.combatants[0]


def _has_moved_on(session: Session, who: Combatant, item: Item) -> bool:
    """A kind of creature that merely fights for the party has no progress to keep."""
    points = item.data.get(session.game.pack.health, 0)
    if not item.path or item.members is not None or not is_number(str(points).partition("/")[0]):
        return False
    try:
        before = as_added(session, {"side": who.side, **item.data})
    except Refused:
        return False
    return before.in_party and _creature(session, before, "") != _creature(session, who, "")


def take_progress_back(session: Session) -> str:
    updated = []
    for who in session.encounter.party:
        if (item := session.library.get(who.name)) and _has_moved_on(session, who, item):
            session.library.keep(_creature(session, who, who.name))
            updated.append(who.name)
    return f"The library is up to date with {listed(updated)}." if updated else ""


def end(call: Call) -> Job:
    return Job(
        call.name,
        lambda play: turn_order.end(play, call),
        afterwards=lambda: take_progress_back(call.session),
    )
