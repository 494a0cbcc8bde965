"""Reading a file of combatants for a game, and putting it in the fight or the library."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker import games, limits
from tracker.commands.roster import arrivals
from tracker.commands.scope import Environment
from tracker.engine.game.game import Game
from tracker.errors import Refused
from tracker.games import DEFAULT
from tracker.model.request import Request
from tracker.storage.library.index import Library
from tracker.storage.packs.pack_files import PackFiles
from tracker.text import counted, listed

if TYPE_CHECKING:
    from tracker.importers import Roster

BRING_IN = "bring in a roster"
_GOOD_FIT = 3  # With more of the default game's fields than this, no other game is tried.
_OF_ONE_FIGHT = ("count", "initiative", arrivals.CONDITIONS)


class Options(NamedTuple):
    init_is_result: bool = False
    skip_bad: bool = False


def read(path: Path, game: Game, library: Library, options: Options) -> "Roster":
    from tracker import importers  # Loading them would slow every launch.

    fields, known = list(game.pack.sheet.values()), partial(_known, library)
    return importers.read_roster(
        path, fields, known, options.init_is_result, options.skip_bad, PackFiles(library.home).pack
    )


def read_pasted(text: str, game: Game, library: Library) -> "Roster":
    from tracker import importers

    fields, known = list(game.pack.sheet.values()), partial(_known, library)
    return importers.read_pasted(text, fields, known, PackFiles(library.home).pack)


def _known(library: Library, name: str) -> Mapping[str, Any] | None:
    entry = library.get(name)
    return entry.data if entry and entry.members is None else None


def best_reading(
    environment: Environment, path: Path, rules: str | None, options: Options
) -> tuple[Game, "Roster"]:
    """As `rules`, else as the game that the file is written for, else as the one it fills best."""

    def reading(name: str) -> tuple[Game, "Roster"]:
        game = environment.packs.game(name)
        return game, read(path, game, Library(environment.home, game.pack), options)

    # The default game's sheet asks the least, so what it refuses is the file's own fault.
    best_game, best = reading(rules or DEFAULT)
    if not rules and best.written_for in set(environment.packs.names()) - {DEFAULT}:
        return reading(best.written_for)
    if rules or best.matched > _GOOD_FIT:
        return best_game, best
    for name in filter(_has_fields_of_its_own, environment.packs.bundled):
        with suppress(Refused):
            game, roster = reading(name)
            if roster.matched > best.matched and len(roster.left_out) <= len(best.left_out):
                best_game, best = game, roster
    return best_game, best


def _has_fields_of_its_own(name: str) -> bool:
    """A family's fields would fit any file, and a file of stat blocks says so by itself."""
    kind = games.game_class(name)
    return kind is not Game and kind.bestiary_class is None


def remarks(found: "Roster") -> list[str]:
    """What was left out, and then how the rest was read."""
    said = []
    if found.left_out:
        said.append(f"Left out for a fault: {len(found.left_out):,}")
        said += found.left_out[: limits.MISTAKES]
    if (unlisted := len(found.left_out) - limits.MISTAKES) > 0:
        said.append(f"And {unlisted:,} more")
    said += found.notes
    if found.holds_stat_blocks:
        said.append("This game plays only a stat block's attacks. The game 5e plays the rest too")
    return [f"{each.rstrip('.')}." for each in said]


def report(found: "Roster", where: str) -> str:
    called = listed([creature["name"] for creature in found.creatures])
    came = f"{counted(len(found.creatures), 'creature')} from {found.format} {where}: {called}."
    return "\n".join([came, *remarks(found)])


def into_fight(found: "Roster", where: str) -> Request:
    said = f"Imported {report(found, where)}"
    return Request(BRING_IN, {"creatures": list(map(dict, found.creatures)), "report": said})


def into_library(library: Library, found: "Roster", source: str) -> str:
    """The new file is named after `source`."""
    creatures = [{k: v for k, v in x.items() if k not in _OF_ONE_FIGHT} for x in found.creatures]
    twins = len(creatures) - len({each["name"].casefold() for each in creatures})
    path = library.add_file(source, creatures)
    said = [report(found, f"into the {library.pack.title} library ({path})")]
    if twins:
        said.append(f"{twins} repeat a name; the last of each name is the one found.")
    if any(arrivals.CONDITIONS in each for each in found.creatures):
        said.append("A library keeps no conditions.")
    items = [item for each in creatures if (item := library.get(each["name"]))]
    if kept := [item.name for item in items if item.path != path]:
        said.append(f"What was kept of {listed(kept)} in {library.game_folder} still counts.")
    if newer := [item for item in items if item.path == path and item.shadows]:
        files = listed(list(dict.fromkeys(item.shadows[-1].name for item in newer)))
        said.append(f"It now counts over {files} for {listed([item.name for item in newer])}.")
    return "\n".join(said)
