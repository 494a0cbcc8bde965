"""From one fight to the next: taking the party on, and running a fight again."""

import os
from pathlib import Path
from typing import Any

from attrs import evolve

from tracker.commands.context import CommandContext, SessionControl
from tracker.commands.declaration import Runs, Section, command
from tracker.commands.library import progress
from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Text
from tracker.commands.rewinding import as_prepared
from tracker.commands.roster import hand_over
from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Encounter
from tracker.model.request import Request
from tracker.storage import places
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.files.file_names import file_stem, unused
from tracker.storage.saves import store
from tracker.storage.saves_folder import next_save
from tracker.storage.saves_folder.latest_fight import latest_fight

_BRING_THE_PARTY = "bring the party"
_TAKE_PROGRESS_BACK = "take progress back"
_NEW_SAVE = Text("save", optional=True, asked=True, hint="a name for the new save, or none")


@command(
    "again",
    Section.TURNS,
    "take the party, as it stands, into a prepared encounter or a new one",
    Text("save", optional=True, asked=True, hint="a prepared encounter, a new name, or none"),
    runs=Runs.AT_ONCE,
)
def again(session: SessionControl, scope: Scope, save: str = "") -> str:
    old, old_path = scope.encounter, session.path
    if not old.party:
        raise Refused("nobody is on the party's side: set NAME side=party")
    if save and (prepared := _existing_save(session.path, scope, save)):
        _refuse_itself(session, prepared)
        said = session.go_on_in(prepared, _bringing_the_party_of(scope, old))
    else:
        _continue_in(session, scope, hand_over.with_only_the_party(scope.game, old), save)
        said = f"A new fight for {names.of(old.party)}: {session.path}."
    if old_path and session.path:
        next_save.note(old_path, session.path)
    try:
        return f"{said} {session.do(Request(_TAKE_PROGRESS_BACK))}".strip()
    except Refused as why:
        return f"{said} But {why}."


@command(
    "party",
    Section.PREPARING,
    "bring the party here from the latest fight, or from the one named",
    Text("save", optional=True),
    runs=Runs.AT_ONCE,
)
def party(session: SessionControl, scope: Scope, save: str = "") -> str:
    if save:
        path = _existing_save(session.path, scope, save) or places.find_save(
            scope.environment.saves, save
        )
    elif latest := latest_fight(session.path, scope.encounter):
        path = latest.path
    else:
        raise Refused("no fight beside this one has a party yet: name one, as in: party ford")
    _refuse_itself(session, path)
    source, _ = store.read(path, scope.environment.packs.pack)
    if not source.party:
        raise Refused(f"nobody is on the party's side in {source.title}")
    said = session.do(_bringing_the_party_of(scope, source))
    if session.path:
        next_save.note(path, session.path)
    return said


def _existing_save(beside: Path | None, scope: Scope, name: str) -> Path | None:
    """The save of this name. One in the folder of `beside` comes before any other."""
    candidates = [places.new_save(beside.parent, name)] if beside else []
    return next(filter(os.path.isfile, [*candidates, scope.new_save(name)]), None)


def _refuse_itself(session: SessionControl, path: Path) -> None:
    if session.path and os.path.exists(session.path) and os.path.samefile(path, session.path):
        raise Refused(f"{path} is this very fight: name another")


def _bringing_the_party_of(scope: Scope, source: Encounter) -> Request:
    """It holds the party itself, so that its entry plays again without the other save."""
    members = to_plain(hand_over.party_of(scope.game, source))
    game = source.base or source.rules
    return Request(_BRING_THE_PARTY, {"members": members, "source": source.title, "game": game})


@command(
    _BRING_THE_PARTY,
    Section.UNLISTED,
    "what `again` and `party` do in a prepared encounter",
    *map(Parameter, ("members", "source", "game")),
    bookkeeping=True,
)
def bring_the_party(context: CommandContext, members: list[Any], source: str, game: str) -> None:
    here = context.encounter
    if here.round or here.over:
        raise Refused(f"{here.title} has begun already: `copy` makes a fresh one of it")
    if game != (here.base or here.rules):
        raise Refused(f"{here.title} is of the game {here.rules}, and the party of {game}")
    context.kind = "party"
    hand_over.bring_in(context, [from_plain(Combatant, each) for each in members], source)


@command(_TAKE_PROGRESS_BACK, Section.UNLISTED, "what `end` does for the library", bookkeeping=True)
def take_progress_back(context: CommandContext) -> None:
    """Where that changes the library it is the new fight's first entry, and so can be undone."""

    def to_the_library() -> None:
        progress.take_back(context)
        context.worth_logging = bool(context.library_writes)

    context.kind, context.at_commit = "keep", to_the_library


@command(
    "copy",
    Section.ENCOUNTER,
    "open a copy of the encounter as it was before round 1",
    _NEW_SAVE,
    runs=Runs.AT_ONCE,
)
def copy(session: SessionControl, scope: Scope, save: str = "") -> str:
    encounter = as_prepared(scope.encounter, session.log)
    return f"A copy, as it was before round 1: {_continue_in(session, scope, encounter, save)}."


def _continue_in(session: SessionControl, scope: Scope, encounter: Encounter, name: str) -> Path:
    """A new save with an empty log: under `name`, or else beside this one with the next number."""
    if name:
        path, title = scope.new_save(name), places.title_of(name)
    else:
        stem, number = names.split_number(encounter.title)
        title = f"{stem} {(number or 1) + 1}"
        folder = session.path.parent if session.path else scope.saves_folder
        path = unused(folder, file_stem(title))
    session.continue_in(evolve(encounter, title=title), path)
    return session.path or path
