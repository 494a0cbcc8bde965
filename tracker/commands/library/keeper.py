"""`keep`: putting combatants, and parties of them, in the library."""

from pathlib import Path
from typing import Any, Literal

from tracker.commands.context import CommandContext
from tracker.commands.library import fields as library_fields
from tracker.commands.library import progress
from tracker.commands.library.fields import Fields, differences
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import PARTY, Combatant, Origin
from tracker.model.log import LibraryEdit
from tracker.storage.files.file_names import file_stem, unused
from tracker.storage.library import writing
from tracker.storage.library.index import LibraryEntry
from tracker.storage.library.schema import name_key
from tracker.text import listed


def keep(context: CommandContext, chosen: list[Combatant], name: str, as_a_crowd: bool) -> None:
    """A name is that of the one who is kept, or of the party that several make."""
    with writing.locked(context.scope.library):
        keeper = Keeper(context)
        if name and as_a_crowd:
            keeper.keep_party(chosen, name)
        else:
            for called, who in {name or _kind_of(each): each for each in chosen}.items():
                keeper.keep(who, called)
        keeper.write()


def _kind_of(who: Combatant) -> str:
    """`Goblin 2` is kept as `Goblin`."""
    stem, _ = names.split_number(who.name)
    return who.usual_name if who.in_party else stem


class Keeper:
    """Gathers the edits of one `keep`, so that all of them are written or none."""

    def __init__(self, context: CommandContext) -> None:
        self.context, self.scope, self.library = context, context.scope, context.scope.library
        self._edits: list[LibraryEdit] = []
        self._kept: dict[str, Fields] = {}  # By name: what each entry will hold.
        self._party = ""
        self._notices: list[str] = []

    def write(self) -> None:
        kept = listed(list(self._kept))
        said = f"{kept} in the library"
        if self._party:
            said = f"the party {self._party} in the library" + (f", with {kept}" if kept else "")
        self.context.say_to_gm("Kept {what}.", what=said)
        for notice in dict.fromkeys(self._notices):
            self.context.hint(notice)
        progress.write(self.context, self._edits)

    def keep(self, who: Combatant, name: str) -> None:
        entry, fields = self._entry(name, party=False), self._fields(who)
        if entry and entry.path and not self._needs_its_own([who], entry):
            file = self.library.file_of(entry)
            self._change(who, entry, fields)
        else:
            file = self._create("creature", {"name": name, **fields}, [who])
            if entry and not entry.path:
                self._notices.append(f"It takes the place of the game's own {entry.name}.")
        self._kept[name] = fields
        if name_key(name) == name_key(_kind_of(who)):
            was = who.origin.rolled if who.origin else {}
            rolled = {key: was[key] for key in was if isinstance(fields.get(key), str)}
            origin = Origin(name, self.scope.game.pack.base, file, held=fields, rolled=rolled)
            self.context.change(who, origin=origin)

    def keep_party(self, chosen: list[Combatant], name: str) -> None:
        if name_key(name) in (name_key(_kind_of(who)) for who in chosen):
            raise Refused("a party needs a name of its own")
        entry, self._party = self._entry(name, party=True), name
        members = [self._member(who) for who in chosen]
        if not (entry and entry.path and entry.members) or self._needs_its_own(chosen, entry):
            self._create("party", {"name": name, "members": members}, chosen)
        elif members != entry.data["members"]:
            was, now = {"members": entry.data["members"]}, {"members": members}
            self._edits.append(
                LibraryEdit(self.library.file_of(entry), "party", entry.name, was, now)
            )
            old = listed([member["name"] for member in entry.members])
            self._notices.append(f"It replaces the party {entry.name}, which was {old}.")

    def _member(self, who: Combatant) -> str | Fields:
        """How a party lists it: by name, with any fields in which it differs from that entry."""
        name = _kind_of(who)
        entry = self._entry(name, party=False)
        came_from_it = entry is not None and progress.own_entry(self.scope, who) == entry
        is_a_character = came_from_it and who.in_party and entry and entry.path
        if name not in self._kept and (
            entry is None or is_a_character or self._needs_its_own([who], entry)
        ):
            self.keep(who, name)
        if name in self._kept or entry is None:
            base = self._kept[name]
        else:
            base = library_fields.of_entry(self.scope, entry.data)
            base = dict(who.origin.held) if came_from_it and who.origin else base
            base["side"] = entry.data.get("side", PARTY)
        on_top = differences(base, self._fields(who))
        if on_top.keys() - {"side"}:
            self._notices.append(
                f"{who.name} differs from the library's {name}, which is left alone: "
                "the party holds the difference."
            )
        return {"name": name, **on_top} if on_top else name

    def _campaign_folder_for(self, kept: list[Combatant]) -> Path | None:
        """A campaign keeps its own party. Foes serve every campaign."""
        return self.library.campaign_folder if all(who.in_party for who in kept) else None

    def _needs_its_own(self, kept: list[Combatant], entry: LibraryEntry) -> bool:
        """Whether the campaign has yet to get its own entry, beside this shared one of the GM's."""
        is_shared = entry.path is not None and not self.library.is_the_campaigns(entry)
        return is_shared and self._campaign_folder_for(kept) is not None

    def _entry(self, name: str, party: bool) -> LibraryEntry | None:
        entry = self.library.get(name)
        if entry and entry.path and (entry.members is not None) != party:
            what = "creature" if entry.members is None else "party"
            raise Refused(
                f"the library has a {what} called {entry.name}: give another name with as="
            )
        return entry

    def _fields(self, who: Combatant) -> Fields:
        fields, left_out = library_fields.storable(
            self.scope, library_fields.of_combatant(self.scope, who)
        )
        if left_out:
            self._notices.append(f"{who.name}'s {listed(left_out)} cannot be kept in a library.")
        return fields

    def _change(self, who: Combatant, entry: LibraryEntry, fields: Fields) -> None:
        """Its own entry takes what has changed. A namesake's is replaced."""
        try:
            theirs = library_fields.of_entry(self.scope, entry.data)
        except Refused as why:
            raise Refused(f"{entry.path}: {entry.name}: {why}") from None
        own = progress.own_entry(self.scope, who) == entry
        if own and who.origin:
            fields = progress.merge(who.origin.held, fields, theirs, ours_wins=True).value
        edits, said = progress.edit_of(self.scope, entry, differences(theirs, fields))
        self._edits += edits
        if edits:
            verb = "changes" if own else "replaces"
            self._notices.append(f"That {verb} {entry.name} in {entry.path}: {said}.")

    def _create(
        self, kind: Literal["creature", "party"], data: dict[str, Any], kept: list[Combatant]
    ) -> str:
        folder = self._campaign_folder_for(kept) or self.library.game_folder
        planned = {self.library.path_of(edit.file) for edit in self._edits}
        path = unused(folder, file_stem(data["name"]), besides=planned)
        file = self.library.name_of(path)
        self._edits.append(LibraryEdit(file, kind, data["name"], None, data))
        self._notices.append(f"New entries are in {folder}.")
        return file
