"""The roster of a file, a folder or pasted text, and what is said of how it was read."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import Factory, define, frozen

from tracker import limits
from tracker.errors import Refused
from tracker.importers import detection, size_limits
from tracker.importers.roster_builder import Creature, NoCreatures, Notes, RosterBuilder
from tracker.packs.fields import Field
from tracker.storage.files import disk
from tracker.storage.saves.savefile import PackNamed
from tracker.text import counted, key_of, listed, one_line

FindKnown = Callable[[str], Mapping[str, Any] | None]
_MOST_NAMED = 40  # In one note.
_PLACE = re.compile(r"(?:line|row|column) [0-9]+")
# An office program's lock, and what a file manager leaves behind.
_NOT_THE_GMS = (".", "~$", "thumbs.db", "desktop.ini", "__macosx")


@frozen
class Roster:
    """The creatures that were read, as plain records for one game's sheet.

    `read_roster` or `read_pasted` makes it. It lives until they join an encounter or the library.
    """

    format: str
    creatures: tuple[Creature, ...]
    notes: tuple[str, ...]  # How it was read, in short lines for the GM.
    matched: int  # How many of the sheet's fields were filled.
    left_out: tuple[str, ...] = ()  # Why, for each creature or file that had a fault.
    holds_stat_blocks: bool = False  # Which this game's sheet could keep only as text.
    written_for: str = ""  # The game of most of the creatures, if their files show it.


class _Reading(NamedTuple):
    """What came of one file."""

    builder: RosterBuilder
    format: str = ""
    refusal: Refused | None = None  # Of the file as a whole.


@define
class _Totals:
    """The readings so far, added up."""

    formats: dict[str, None] = Factory(dict)
    creatures: list[Creature] = Factory(list)
    notes: Notes = Factory(dict)
    faults: list[str] = Factory(list)
    left_out: list[str] = Factory(list)
    holds_stat_blocks: bool = False
    creatures_by_game: Counter[str] = Factory(Counter)

    def add(self, source: str, reading: _Reading, file_name: str = "") -> None:
        """Of several files, each gives its name, so that `line 4` in a note can be found."""
        builder = reading.builder
        self.faults += [f"{source}: {fault}" for fault in builder.faults]
        if reading.refusal:
            self.faults.append(f"{source}: {reading.refusal}")
            self.left_out.append(self.faults[-1])
            return
        self.left_out += [f"{source}: {fault}" for fault in builder.left_out]
        self.formats[reading.format] = None
        self.creatures += builder.creatures
        size_limits.check_roster(len(self.creatures))
        self.holds_stat_blocks |= builder.holds_stat_blocks
        self.creatures_by_game[builder.written_for] += len(builder.creatures)
        for line, about in builder.notes().items():
            subjects = self.notes.setdefault(line, {})
            for subject in about:
                is_a_place = file_name and _PLACE.fullmatch(subject)
                subjects[f"{subject} of {file_name}" if is_a_place else subject] = None


def read_roster(
    path: Path,
    fields: Sequence[Field],
    known: FindKnown = lambda name: None,
    init_is_result: bool = False,
    skip_bad: bool = False,
    pack_named: PackNamed | None = None,
) -> Roster:
    """Every creature in the file or folder, or a refusal that lists the faults.

    `known` looks up a creature that a file only names, and `pack_named` is for an older save.
    """

    def read_file(file: Path, find_known: FindKnown) -> _Reading:
        builder = RosterBuilder(fields, find_known, init_is_result, file, pack_named)
        return _reading(builder, partial(detection.read, disk.read_bytes(file)))

    totals = _Totals()
    try:
        if os.path.isdir(path):
            _add_folder(totals, path, read_file, known)
        else:
            totals.add(str(path), read_file(path, known))
    except size_limits.TooLarge as why:
        raise Refused(f"{path}: {why}") from None
    if not totals.creatures and not totals.faults:
        raise Refused(" ".join([f"{path}: no file in it holds creatures.", *_lines(totals.notes)]))
    return _roster(totals, fields, skip_bad)


def read_pasted(
    text: str, fields: Sequence[Field], known: FindKnown, pack_named: PackNamed
) -> Roster:
    """A creature with a fault is left out, since the GM sees the roster before it comes in."""
    totals = _Totals()
    builder = RosterBuilder(fields, known, init_is_result=False, pack_named=pack_named)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    totals.add("the pasted text", _reading(builder, partial(detection.read_text, text)))
    return _roster(totals, fields, skip_bad=True)


def _reading(builder: RosterBuilder, read: Callable[[RosterBuilder], str]) -> _Reading:
    try:
        format_name = read(builder)
    except Refused as why:
        return _Reading(builder, refusal=why)
    _keep_rolled_initiatives(builder)
    if builder.creatures or builder.faults:
        return _Reading(builder, format_name)
    why_not = "".join(f"; {line}" for line in _lines(builder.notes()))
    empty = NoCreatures(f"read as {format_name}, but it holds no creatures{why_not}")
    return _Reading(builder, refusal=empty)


def _add_folder(
    totals: _Totals,
    folder: Path,
    read_file: Callable[[Path, FindKnown], _Reading],
    known: FindKnown,
) -> None:
    """A file that names a creature which is not known is read again, after all the others."""
    in_folder: dict[str, Creature] = {}
    missed: list[str] = []

    def find(name: str) -> Mapping[str, Any] | None:
        found = in_folder.get(key_of(name)) or known(name)
        if found is None:
            missed.append(name)
        return found

    readings: dict[Path, _Reading] = {}
    waiting: dict[Path, list[str]] = {}
    for file in _files_in(folder):
        try:
            readings[file] = read_file(file, find)
        except Refused as why:  # It could not be opened, and the message names it.
            totals.faults.append(str(why))
            totals.left_out.append(str(why))
            continue
        if missed:
            waiting[file], missed = missed, []
        else:
            in_folder |= {key_of(each["name"]): each for each in readings[file].builder.creatures}
    for file, names in waiting.items():
        if any(key_of(name) in in_folder for name in names):
            readings[file] = read_file(file, find)
    for file, reading in readings.items():
        if isinstance(reading.refusal, NoCreatures):
            passed_over = totals.notes.setdefault(
                "files passed over, with no creatures to read", {}
            )
            passed_over[str(file.relative_to(folder))] = None
        else:
            totals.add(str(file), reading, file.name)


def _roster(totals: _Totals, fields: Sequence[Field], skip_bad: bool) -> Roster:
    if totals.faults and not (skip_bad and totals.creatures):
        raise Refused("\n".join(map(one_line, _refusal(totals))))
    filled = {key for creature in totals.creatures for key in creature}
    return Roster(
        format=" and ".join(totals.formats),
        creatures=tuple(totals.creatures),
        notes=_lines(totals.notes),
        matched=len(filled & {field.name for field in fields}),
        left_out=tuple(map(one_line, totals.left_out)),
        holds_stat_blocks=totals.holds_stat_blocks,
        written_for=totals.creatures_by_game.most_common(1)[0][0],
    )


def _refusal(totals: _Totals) -> list[str]:
    lines = totals.faults[: limits.IMPORT_FAULTS]
    if more := len(totals.faults) - len(lines):
        lines.append(f"and {counted(more, 'more fault')}")
    if totals.creatures:
        sound = counted(len(totals.creatures), "sound creature")
        lines.append(
            f"Nothing is imported. --skip-bad takes the {sound}, "
            f"and lists the {len(totals.left_out):,} that it leaves."
        )
    return lines


def _lines(notes: Notes) -> tuple[str, ...]:
    return tuple(one_line(_line(line, list(about))) for line, about in notes.items())


def _line(line: str, about: list[str]) -> str:
    if len(about) > _MOST_NAMED:
        return f"{line} ({len(about):,}): {listed(about)}"
    return f"{line}: {', '.join(about)}" if about else line


def _files_in(folder: Path) -> list[Path]:
    """At any depth, in the order of their paths. A link to another folder is not followed."""

    def refuse(error: OSError) -> None:
        raise Refused(f"{error.filename}: cannot read it: {disk.reason(error)}")

    found: list[Path] = []
    for parent, inner_folders, names in os.walk(folder, onerror=refuse):
        inner_folders[:] = filter(_is_the_gms, inner_folders)
        found += (Path(parent, name) for name in filter(_is_the_gms, names))
        if len(found) > limits.FOLDER_FILES:
            most = f"{limits.FOLDER_FILES:,}"
            raise size_limits.TooLarge(f"too large: a folder holds at most {most} files")
    return sorted(path for path in found if path.is_file())


def _is_the_gms(name: str) -> bool:
    return not name.casefold().startswith(_NOT_THE_GMS)


def _keep_rolled_initiatives(builder: RosterBuilder) -> None:
    """Where the members of any group rolled apart, the file's groups are only labels."""
    members = [each for each in builder.creatures if "group" in each]
    rolls: defaultdict[str, set[object]] = defaultdict(set)
    for each in members:
        if "initiative" in each:
            rolls[_group_key(each)].add(each["initiative"])
    if any(len(rolled) > 1 for rolled in rolls.values()):
        label = builder.headings.free_key("group")
        builder.note(f"a group's members rolled their own initiative, so it is kept as {label}")
        for each in members:
            each[label] = each.pop("group")
        return
    for each in members:
        if rolled := rolls[_group_key(each)]:  # The one roll may stand in any member's row.
            (each["initiative"],) = rolled


def _group_key(creature: Creature) -> str:
    """`yes` makes a group of each kind of creature."""
    group = str(creature["group"]).casefold()
    return f"{creature['name']} group".casefold() if group == "yes" else group
