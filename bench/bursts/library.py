"""`keep` and `end`, which write to the library as well as to the save."""

import re
import tomllib
from collections import Counter

from bench.bursts.base import Burst, Loss, note
from tracker.session.session import Session

_PARTY = ("Ann", "Bo", "Cy", "Di")
_AC_IN_THE_FILE, _AC_IN_PLAY = 11, 12


def _bring_in_a_party_that_changes(session: Session) -> None:
    """Each member comes from a file of its own, which is out of date afterwards."""
    folder = session.environment.home / "library"
    folder.mkdir(parents=True)
    for name in _PARTY:
        (folder / f"{name}.toml").write_text(
            f'[[creature]]\nname = "{name}"\nside = "party"\nhp = 20\nac = {_AC_IN_THE_FILE}\n',
            encoding="utf-8",
        )
        session.run_line(f"add {name} init=1")
        session.run_line(f"set {name} ac={_AC_IN_PLAY}")


def _armour_classes(session: Session) -> dict[str, int]:
    """By name, from the files themselves."""
    by_name = {}
    for path in (session.environment.home / "library").rglob("*.toml"):
        try:
            (creature,) = tomllib.loads(path.read_text(encoding="utf-8"))["creature"]
            by_name[creature["name"]] = creature["ac"]
        except (ValueError, KeyError) as why:
            raise Loss(f"the library's {path.name} is not whole: {why!r}") from None
    if missing := set(_PARTY) - set(by_name):
        raise Loss(f"the library has lost {sorted(missing)}")
    return by_name


class Keeping(Burst):
    """Each member's file is rewritten, and in between new files are made."""

    prepare = staticmethod(_bring_in_a_party_that_changes)

    def keys(self) -> list[str]:
        pieces = []
        for number, name in enumerate(_PARTY, 2):
            pieces += [f":keep {name}\r", f":keep {name} as={name}kin\r", note(number)]
        return pieces

    def check(self, session: Session, drawn: str) -> Counter[str]:
        in_library = _armour_classes(session)
        shown = set(re.findall(r"Kept (\w+) in the library", drawn))
        for name in shown:
            if in_library.get(name) != _AC_IN_PLAY:
                raise Loss(f"{name} was shown as kept, and the library has {in_library}")
        return Counter(
            {
                "library files parsed": len(in_library),
                "keeps shown that rewrote a file": len(shown.intersection(_PARTY)),
                "keeps shown that made a file": len(shown.difference(_PARTY)),
            }
        )


class Ending(Burst):
    """The end of the fight rewrites the file of each member."""

    longest_piece = 0.4
    prepare = staticmethod(_bring_in_a_party_that_changes)

    def keys(self) -> list[str]:
        return ["E"]

    def check(self, session: Session, drawn: str) -> Counter[str]:
        shown, saved = "ended after" in drawn, session.encounter.over
        if shown and not saved:
            raise Loss("the end was shown, and the saved fight goes on")
        parsed = len(_armour_classes(session))
        if not saved:
            session.run_line("end")
        kept = _armour_classes(session)
        if kept != dict.fromkeys(_PARTY, _AC_IN_PLAY):
            raise Loss(f"the fight has ended, and the library has {kept}")
        return Counter(
            {
                "library files parsed": parsed,
                "ends shown": int(shown),
                "ends cut short, and done again": int(not saved),
            }
        )
