"""`tracker rules`: list the packs, print one, or start a house pack."""

from argparse import Namespace

from tracker.cli.output import columns, say
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.storage.packs import pack_copy
from tracker.views import rulebook


def rules(environment: Environment, args: Namespace) -> None:
    packs = environment.packs
    match args.words:
        case []:
            _list_packs(environment)
        case ["copy", parent]:
            _start_house_pack(environment, parent, name=None)
        case ["copy", parent, name]:
            _start_house_pack(environment, parent, name)
        case [name] if name != "copy":
            say(*(line.text for line in rulebook.page(packs.game(name).pack)))
        case _:
            raise Refused("expected: tracker rules [PACK], or tracker rules copy PACK [NAME]")


def _list_packs(environment: Environment) -> None:
    packs = environment.packs
    columns(_pack_row(environment, name) for name in packs.names())
    say("", f"House packs go in {packs.folder}; `tracker rules copy PACK` starts one.")


def _start_house_pack(environment: Environment, parent: str, name: str | None) -> None:
    path = pack_copy.start(environment.packs, parent, name)
    say(str(path), f"Edit that file, then play it with --rules {path.stem}")


def _pack_row(environment: Environment, name: str) -> tuple[str, str, str]:
    """The cells of a pack's line in the list: its name, its title and its actions."""
    try:
        pack = environment.packs.game(name).pack
    except Refused:
        return name, "broken", f"see: tracker check {environment.packs.path(name)}"
    return name, pack.title, ", ".join(pack.actions)
