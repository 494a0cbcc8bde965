"""What is done to a save from the list of them, while it is not open."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.commands import rewinding
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.model.request import Request
from tracker.session.session import Session
from tracker.storage import places
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused
from tracker.storage.saves import copies
from tracker.storage.saves.store import Store
from tracker.storage.saves_folder import campaigns, listing, next_save
from tracker.storage.saves_folder.listing import Listed

_COMPANIONS = (*range(1, copies.KEPT + 1), "unfinished")  # They move with their save.


class Shelved(NamedTuple):
    """What was done to a save."""

    said: str
    path: Path  # Where the save that it is about is now.
    take_back: Callable[[], Path]  # Returns where the save is then.


def rename(environment: Environment, save: Listed, name: str) -> Shelved:
    """Its title, and its file with it."""
    target = _beside(save.path.parent, name)
    Session.read(environment, save.path)  # One that is damaged is refused, and keeps its name.
    if target != save.path:
        _move(environment, save.path, target)
    with closing(Session.open(environment, target)) as session:
        session.do(Request("title", {"text": name}))

    def take_back() -> Path:
        with closing(Session.open(environment, target)) as session:
            session.do(Request("title", {"text": save.title}))
        return save.path if target == save.path else _move(environment, target, save.path)

    return Shelved(f"{save.title} is now called {name}.", target, take_back)


def copy(environment: Environment, save: Listed, name: str) -> Shelved:
    """As it was before round 1. Taking it back puts the copy away, since nothing is deleted."""
    target = _beside(campaigns.shelf_of(save.path), name)
    with closing(Session.read(environment, save.path)) as session:
        prepared = rewinding.as_prepared(session.encounter, session.log)
        session.continue_in(evolve(prepared, title=places.title_of(name)), target)
    take_back = partial(_move, environment, target, _among_the_put_away(target))
    return Shelved(
        f"{name} is a copy of {save.title}, as it was before round 1.", target, take_back
    )


def move_to(environment: Environment, save: Listed, folder: Path) -> Shelved:
    where = "no campaign" if folder == environment.saves else folder.name
    return _moved(environment, save, folder / save.path.name, f"{save.title} is now in {where}.")


def put_away(environment: Environment, save: Listed) -> Shelved:
    """Or bring it back, if it is put away."""
    if save.is_put_away:
        target = unused(campaigns.shelf_of(save.path), save.path.stem)
        return _moved(environment, save, target, f"{save.title} is back.")
    target = _among_the_put_away(save.path)
    return _moved(environment, save, target, f"{save.title} is put away, in {target.parent}.")


def _beside(folder: Path, name: str) -> Path:
    target = places.new_save(folder, name)
    if target.parent != folder:
        raise Refused("that is a path: give a name, and move it to another campaign afterwards")
    return target


def _among_the_put_away(path: Path) -> Path:
    return unused(path.parent / campaigns.PUT_AWAY, path.stem)


def _moved(environment: Environment, save: Listed, target: Path, said: str) -> Shelved:
    _move(environment, save.path, target)
    return Shelved(said, target, partial(_move, environment, target, save.path))


def _move(environment: Environment, save: Path, target: Path) -> Path:
    """It never replaces a file, or moves one that is open. A kill leaves it at one place."""
    only_the_case_differs = os.path.exists(target) and os.path.samefile(save, target)
    if os.path.lexists(target) and not only_the_case_differs:
        raise Refused(f"{target} exists already: choose another name")
    held = Store(save)
    try:
        held.take_lock()
        copies.beside(target, 1).parent.mkdir(parents=True, exist_ok=True)
        os.rename(save, target)
    except OSError as error:
        raise Refused(f"{save}: cannot move it: {disk.reason(error)}") from None
    finally:
        held.close()
    for suffix in _COMPANIONS:
        with suppress(OSError):
            os.replace(copies.beside(save, suffix), copies.beside(target, suffix))
    next_save.note(save, target)
    listing.remember(environment.home, environment.saves, target)
    return target
