"""The command line's arguments. This imports little, so that `--help` is quick."""

import argparse
import os
from typing import Any, NoReturn

from tracker import __version__
from tracker.errors import Refused, nearest
from tracker.views import EXPORT_FORMATS

_SAVE_HELP = "a path, or a name in the saves folder"
_ROLLS_HELP = "typed rolls, in order, such as 11,4,7; the tracker rolls any that are left"
_COMMON_OPTIONS = ("--saves", "--seed")  # Each is followed by its value.
_NEED_NO_SAVE = ("demo", "resolve", "import", "rules", "check")
_LIST_ARGUMENT_OF = {"resolve": "keys", "do": "lines"}


class _Parser(argparse.ArgumentParser):
    """A parser that raises Refused for a mistake, instead of printing its usage and exiting."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message}; see `{self.prog} --help`")


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Also takes `tracker SAVE` for `tracker open SAVE`, and `tracker help [COMMAND]`.

    Where SAVE looks like a misspelled command, the result's `likely_command` names that command.
    """
    parser, commands = _build_parser()
    word = ""
    likely_command = None
    if (index := _index_of_command(argv)) is not None:
        word = argv[index]
        if word == "help":
            topic = [each for each in argv[index + 1 : index + 2] if each in commands]
            argv = [*topic, "--help"]
        elif word not in commands:
            if not os.path.exists(word):
                likely_command = nearest(word, commands)
            argv = [*argv[:index], "open", *argv[index:]]
    args, leftovers = parser.parse_known_args(argv)
    if leftovers and not _place_leftovers(args, leftovers):
        if likely_command:
            raise Refused(f"unknown command '{word}': did you mean '{likely_command}'?")
        parser.error(f"unexpected {' '.join(leftovers)}")
    args.likely_command = likely_command
    return args


def _index_of_command(argv: list[str]) -> int | None:
    """The place of the first word that is neither an option nor an option's value."""
    previous = ""
    for index, word in enumerate(argv):
        if not word.startswith("-") and previous not in _COMMON_OPTIONS:
            return index
        previous = word
    return None


def _place_leftovers(args: argparse.Namespace, leftovers: list[str]) -> bool:
    """Put words that argparse left over where they belong in `args`. False if there is no place.

    argparse stops gathering positional arguments at the first option, and leaves the rest over.
    """
    list_argument = _LIST_ARGUMENT_OF.get(args.command)
    if list_argument and not any(word.startswith("--") for word in leftovers):
        getattr(args, list_argument).extend(leftovers)
        return True
    is_one_word = len(leftovers) == 1 and not leftovers[0].startswith("-")
    if args.command == "import" and not args.save and is_one_word:
        # In `import SAVE --option FILE`, argparse has taken SAVE for FILE.
        args.save = args.file
        args.file = leftovers[0]
        return True
    return False


def _build_parser() -> tuple[_Parser, list[str]]:
    """The parser, and the names of its commands."""
    common = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--saves", metavar="FOLDER", help="the saves folder")
    common.add_argument("--seed", metavar="N", type=int, help="make the tracker's rolls repeatable")
    top = _Parser(
        prog="tracker",
        parents=[common],
        usage="tracker [SAVE | COMMAND ...] [--saves FOLDER] [--seed N]",
        description="A combat tracker for game masters. Alone, it lists your encounters; "
        "with SAVE, it opens that one. New here? Try: tracker demo",
    )
    top.add_argument("--version", action="version", version=f"tracker {__version__}")
    return top, _add_commands(top, common)


def _add_commands(top: _Parser, common: _Parser) -> list[str]:
    """Declare each command, with the options in `common`, and return their names."""
    commands = top.add_subparsers(dest="command", metavar="COMMAND", prog="tracker")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, parents=[common], help=summary, description=summary)
        if name not in _NEED_NO_SAVE:
            parser.add_argument("save", metavar="SAVE", help=_SAVE_HELP)
        return parser

    command("open", "open an encounter; the same as `tracker SAVE`")

    parser = command("demo", "open a fresh copy of a game's ready-made fight")
    parser.add_argument("pack", metavar="PACK", nargs="?", help="the game")

    parser = command("new", "make an encounter; never overwrites one")
    parser.add_argument("--rules", metavar="PACK", help="the game; `tracker rules` lists them")
    parser.add_argument("--campaign", metavar="NAME", help="in this campaign, new or old")
    parser.add_argument("--no-open", action="store_true", help="only make the file")

    parser = command("do", "run prompt lines without the screen, and print their log entries")
    parser.add_argument("lines", metavar="LINE", nargs="+", help="- reads standard input")
    parser.add_argument("--rolls", help=_ROLLS_HELP)

    parser = command("show", "print an encounter")
    parser.add_argument("--json", action="store_true", help="as JSON")

    parser = command("simulate", "play the fight out many times, and say who wins")
    parser.add_argument("--fights", metavar="N", type=int, default=1000, help="1,000 unless given")
    parser.add_argument(
        "--targets",
        choices=("random", "weakest", "strongest"),
        default="random",
        help="whom each attack is at, by the health that is left",
    )
    parser.add_argument("--json", action="store_true", help="as JSON")

    parser = command("resolve", "one action, with no save: stack, chance, outcome")
    parser.add_argument("action", metavar="PACK.ACTION")
    parser.add_argument("keys", metavar="KEY=VALUE", nargs="*", help="see `tracker rules PACK`")
    parser.add_argument("--rolls", help=_ROLLS_HELP)
    parser.add_argument("--json", action="store_true", help="as JSON")

    parser = command("watch", "the players' view, live and read-only")
    parser.add_argument("--web", action="store_true", help="as a page on the local network")
    parser.add_argument("--host", metavar="H", help="the address to listen on")
    parser.add_argument("--port", metavar="N", type=int, help="0 is any that is free")
    parser.add_argument("--new-address", action="store_true", help="with a new secret")

    parser = command("import", "bring combatants into a fight, or the library")
    parser.add_argument("save", metavar="SAVE", nargs="?", help=_SAVE_HELP)
    parser.add_argument("file", metavar="FILE", help="or a folder, for every file in it")
    parser.add_argument(
        "--skip-bad", action="store_true", help="take the sound creatures, and list the others"
    )
    parser.add_argument("--library", action="store_true", help="into the library, with no SAVE")
    parser.add_argument("--rules", metavar="PACK", help="the library's game, if not the best fit")
    parser.add_argument(
        "--init-is-result",
        action="store_true",
        help="an init column holds rolled results, not bonuses",
    )

    parser = command("export", "print the log, or for a campaign one account of all its fights")
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="md")
    parser.add_argument("--players", action="store_true", help="leave out what is hidden")

    parser = command("copy", "copy an encounter as it was before round 1, to run it again")
    parser.add_argument("new", metavar="NEW", nargs="?", default="", help=_SAVE_HELP)

    command("restore", "put back the last good copy of a damaged save")

    parser = command("rules", "list the packs, show one's tables, or start a house pack")
    parser.add_argument("words", metavar="PACK | copy PACK [NAME]", nargs="*")

    parser = command("check", "check a save, pack, library, settings file or roster")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--rules", metavar="PACK", help="a roster's game, if not the best fit")
    return list(commands.choices)
