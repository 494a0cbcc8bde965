"""What a column's heading, or a key in a file, stands for on a game's sheet."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.importers import translations
from tracker.packs.fields import Field, find_field
from tracker.text import key_of, one_line

NAME_HEADINGS = ("name", "charactername", "creaturename", "monstername", "npcname")
# These head the names only in a table that has none of the above.
_FALLBACKS = ("creature", "monster", "character", "combatant", "npc", "enemy", "player", "pc")
ANY_NAME_HEADINGS = (*NAME_HEADINGS, *_FALLBACKS, *translations.NAME_HEADINGS)  # The best first.
_INIT = ("init", "initiative", "ini")
_BONUS = tuple(f"{init}_{word}" for init in _INIT for word in ("bonus", "mod", "modifier"))
_ROLLED = tuple(
    heading
    for init in ("init", "initiative")
    for heading in (f"{init} roll", f"{init} result", f"{init} rolled", f"rolled {init}")
)

# What any creature may have, whatever the game.
_COMMON_FIELDS = (
    Field("count", aliases=("qty", "quantity", "number appearing", "no appearing", "how many")),
    Field("side", kind="text", aliases=("team", "faction")),
    Field("notes", kind="text", aliases=("note", "comment", "comments", "remarks")),
    Field("hidden", kind="flag"),
    Field("group", kind="text"),
    Field("initiative", kind="number", aliases=_ROLLED),
)
_RESERVED = {"name", "id", "conditions", "rules", "init", "at", "facing", "x", "y"} | {
    field.name for field in _COMMON_FIELDS
}
_SYNONYMS = (
    ("hp", "hit_points", "health", "current_hp", "hp_current", "current_hit_points"),
    ("max_hp", "hp_max", "maximum_hp", "max_hit_points", "hit_points_max", "hit_point_maximum"),
    ("temp_hp", "hp_temp", "temporary_hp", "temp_hit_points", "temporary_hit_points"),
    ("ac", "armor_class", "armour_class"),
    ("armour", "armor"),
    ("attacks", "attack"),
    ("weapons", "weapon"),
    ("strength", "str"),
    ("dexterity", "dex"),
    ("constitution", "con"),
    ("intelligence", "int"),
    ("wisdom", "wis"),
    ("charisma", "cha"),
    ("perception", "per"),
    ("alignment", "align"),
    ("level", "lvl"),
)
_UNIT = re.compile(r"[(\[](m|ft|feet|metres|meters|kg|%|avg|average|dice)\.?[)\]]\s*$", re.I)


@lru_cache(maxsize=1024)  # Each object of a JSON file has the same keys again.
def heading_key(heading: str) -> str:
    """One spelling for `Max. HP`, `maxHp` and `max_hp`."""
    return re.sub(r"[\W_]+", "", _UNIT.sub("", heading[:200]).casefold())


def english_key(heading: str) -> str:
    """As `heading_key`, for a column that may be headed in another language."""
    return heading_key(translations.in_english(heading) or heading)


_SYNONYMS_BY_KEY = {heading_key(word): words for words in _SYNONYMS for word in words}
_BONUS_KEYS = {heading_key(name) for name in _BONUS}


class Target(NamedTuple):
    """Where the values under one heading go in a creature's record."""

    key: str
    field: Field | None = None  # None for a free field, which the sheet does not declare.
    remark: str = ""  # Tells the GM how an ambiguous heading was taken.


class HeadingMatcher:
    """Matches a file's headings to the fields of one game's sheet.

    Each `RosterBuilder` makes one, which remembers its matches while that file is read.
    """

    def __init__(self, fields: Iterable[Field], init_is_result: bool) -> None:
        self.fields = tuple(fields)
        self.init_is_result = init_is_result
        self._taken = _RESERVED | {field.name for field in self.fields}
        self._common = _index_by_key(_COMMON_FIELDS)
        self._sheet = _index_by_key(self.fields)
        self._seen: dict[str, Target] = {}

    def target(self, heading: str) -> Target:
        if heading not in self._seen:
            self._seen[heading] = self._match(heading)
        return self._seen[heading]

    def column_target(self, heading: str) -> Target:
        """As `target`, in other languages too. Outside a table, `for` is just an English word."""
        return self.target(self._translated(heading))

    def targets(self, headings: list[str], name_heading: str = "name") -> list[Target]:
        """The targets of one table's columns. A column can change what another one means."""
        headings = self._translated_where_missing(headings, name_heading)
        words = [heading_key(heading) for heading in headings]
        has_bonus = not _BONUS_KEYS.isdisjoint(words)
        targets: list[Target] = []
        used: set[str] = set()
        for heading, word in zip(headings, words, strict=True):
            target = self.target(heading)
            if has_bonus and word in _INIT:
                remark = "taken as a rolled result, since the bonus has a column"
                target = self._rolled_initiative(remark)
            key, number = target.key, 1
            while not target.field and key in used:
                number += 1
                key = f"{target.key}_{number}"
            used.add(key)
            targets.append(target._replace(key=key))
        return targets

    def free_key(self, heading: str) -> str:
        """A key for a free field that clashes with no declared or reserved one."""
        key = key_of(re.sub(r"[.:=/]", " ", one_line(heading[:80]))) or "field"
        while key in self._taken:
            key += "_imported"
        return key

    def _translated(self, heading: str, beside: Iterable[str] = ()) -> str:
        """The English for a heading that the sheet knows only in English, or else the heading."""
        english = translations.in_english(heading, beside)
        if english and not self.target(heading).field and self.target(english).field:
            return english
        return heading

    def _translated_where_missing(self, headings: list[str], name_heading: str) -> list[str]:
        """Beside an `HP` column, `PF` is something else than hit points."""
        taken = {self.target(heading).key for heading in headings}
        translated = []
        for heading in headings:
            english = self._translated(heading, beside=[name_heading, *headings])
            key = self.target(english).key
            # Initiative may have two columns, the bonus and the result.
            is_taken = key in taken and english not in (*_INIT, *_BONUS)
            translated.append(heading if is_taken else english)
            taken.add(key)
        return translated

    def _match(self, heading: str) -> Target:
        word = heading_key(heading)
        if word in _INIT and self.init_is_result:
            return self._rolled_initiative("taken as a rolled result")
        if word in _INIT or word in _BONUS_KEYS:
            return self._initiative_bonus(heading)
        common = self._common.get(word)
        if common and common.name == word:
            return Target(key=common.name, field=common)
        synonyms = _SYNONYMS_BY_KEY.get(word, ())
        if field := self._sheet_field(heading) or common or self._sheet_field(*synonyms):
            return Target(key=field.name, field=field)
        return Target(key=self.free_key(heading))

    def _rolled_initiative(self, remark: str) -> Target:
        return Target(key="initiative", field=self._common["initiative"], remark=remark)

    def _initiative_bonus(self, heading: str) -> Target:
        remarks = []
        if heading_key(heading) in _INIT:
            remarks.append("taken as a bonus, not a rolled result")
        field = self._sheet_field(heading, *_BONUS, *_INIT)
        if field is None:
            remarks.append("a free field, since this sheet has none for it")
            field = Field("init_bonus", kind="number", signed=True)
        return Target(key=field.name, field=field, remark="; ".join(remarks))

    def _sheet_field(self, *names: str) -> Field | None:
        """The field for the first of `names` that the sheet knows."""
        for name in names:
            if field := find_field(self.fields, name[:200]) or self._sheet.get(heading_key(name)):
                return field
        return None


def _index_by_key(fields: tuple[Field, ...]) -> dict[str, Field]:
    names = [(name, field) for field in fields for name in (field.title, *field.aliases)]
    # A field's own name comes last, so that it wins over another field's alias.
    names += [(field.name, field) for field in fields]
    return {heading_key(name): field for name, field in names if heading_key(name)}
