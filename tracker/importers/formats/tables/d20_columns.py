"""The columns of a table that hold parts of a d20 stat block."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tracker.errors import Refused
from tracker.games.fifth_edition.for_importers import CONDITIONS
from tracker.importers.cells import is_blank, read_cell
from tracker.importers.d20 import class_values, placing
from tracker.importers.d20.abilities import ability_named, modifier
from tracker.importers.d20.book_wording import GAME, challenge_named, guards_as_text
from tracker.importers.d20.monster import SECTIONS, Feature, Monster, Section
from tracker.importers.formats.tables.paragraphs import paragraphs_in
from tracker.importers.headings import Target, english_key, heading_key
from tracker.importers.roster_builder import GivenValue, RosterBuilder
from tracker.importers.size_limits import clipped
from tracker.packs.fields import Field
from tracker.text import MINUSES

_SECTION_OF = {heading_key(section): section for section in SECTIONS}
_XP = re.compile(r"\b(?:XP|PX|EP) ?([0-9][0-9,. ]*+)|([0-9][0-9,. ]*+)(?:XP|PX|EP)\b", re.I)
_DEFENCE = re.compile(
    r"(?:damage|dmg)?(?:(?P<damage_resistances>resist(?:ances?|s|antto))"
    r"|(?P<damage_immunities>immunit(?:y|ies)|immuneto)"
    r"|(?P<damage_vulnerabilities>vulnerabilit(?:y|ies)|vulnerableto))"
    r"|(?P<condition_immunities>conditionimmunit(?:y|ies))"
)
_A_CONDITION = re.compile(
    rf"(?:^|[,;] ?)({CONDITIONS}|exhaustion|grappled|invisible)(?=[,;]|$)", re.IGNORECASE
)
_OF_PATHFINDER = ("fort", "fortitude", "ref", "reflex", "bab", "cmb", "cmd", "touch")
_SAVE = re.compile(r"(?P<ability>[A-Za-z]++):? ?(?P<bonus>[+-][0-9]{1,2})")
_DEXTERITY = re.compile(r"(?P<sign>[+-])?(?P<number>[0-9]{1,2})(?:\.0+)?(?:$| ?\()")
_HIGHEST_USUAL_MODIFIER = 5
_FEWEST_ROWS_TO_JUDGE = 3
CHALLENGE_HEADINGS = ("cr", "challenge", "challengerating")


def suits(builder: RosterBuilder) -> bool:
    """Whether the game is one of armour classes and initiative bonuses."""
    return {"ac", "init_bonus"} <= {field.name for field in builder.headings.fields}


def are_modifiers(dexterities: Iterable[object]) -> bool:
    """Whether a table's Dexterity column holds modifiers, and not scores."""
    found = [match for cell in dexterities if (match := _dexterity(cell))]
    return any(match["sign"] for match in found) or (
        len(found) >= _FEWEST_ROWS_TO_JUDGE
        and all(int(match["number"]) <= _HIGHEST_USUAL_MODIFIER for match in found)
    )


class D20Columns:
    """Fits each row's values to a d20 sheet. One is made for each table, while it is read."""

    def __init__(self, targets: list[Target], has_modifiers: bool, builder: RosterBuilder) -> None:
        self.builder = builder
        self.keys = {target.key for target in targets}
        self.sheet_has_actions = builder.headings.target("actions").field is not None
        self.has_modifiers = has_modifiers
        self.is_of_fifth_edition = self.keys.isdisjoint(_OF_PATHFINDER)
        # Without an armour class beside it, `FP` is more likely fatigue than a French challenge.
        key_of = english_key if "ac" in self.keys else heading_key
        has_challenges = any(key_of(key) in CHALLENGE_HEADINGS for key in self.keys)
        if has_challenges and self.is_of_fifth_edition:
            builder.written_for = GAME

    def fitted(self, name: str, given_values: list[GivenValue]) -> list[GivenValue]:
        monster = Monster(name=name, is_of_fifth_edition=self.is_of_fifth_edition)
        if placing.has_stat_blocks(self.builder):
            given_values = class_values.fitted(
                name, given_values, self.builder, self.is_of_fifth_edition
            )
        kept: list[GivenValue] = []
        for given in given_values:
            if not self._moved_to(monster, given):
                kept.append(self._lenient_if_descriptive(given, name))
        if monster.sections or monster.facts or monster.saves:
            placed = placing.given_values(monster, self.builder)
            kept += [given for given in placed if not self._has_own_column(given, monster)]
        return kept + self._initiative(given_values)

    def _has_own_column(self, given: GivenValue, monster: Monster) -> bool:
        """A column of attacks, say, counts in place of those that the actions' text gives."""
        if given.heading in monster.sections or given.heading in monster.facts:
            return False
        return self.builder.headings.target(given.heading).key in self.keys

    def _moved_to(self, monster: Monster, given: GivenValue) -> bool:
        """Whether the monster took it, as a value that needs more reading than one cell gets."""
        if is_blank(given.value) or given.target is None:
            return False
        key, text = given.target.key, str(given.value)
        if section := _SECTION_OF.get(heading_key(key)):
            return _add_section(monster, section, self._ungarbled(text))
        defence = _DEFENCE.fullmatch(heading_key(key))
        if defence and defence.lastgroup and not given.target.field:
            _add_defences(monster, defence.lastgroup, guards_as_text(given.value))
        elif not self.sheet_has_actions:
            return False
        elif key == "cr":
            self._add_challenge(monster, text)
        elif key == "meta" and self.keys.isdisjoint(("size", "type", "alignment")):
            monster.facts["type"] = text
        elif key in ("saving_throws", "saves") and (saves := _saves(text)) is not None:
            monster.saves |= saves
        else:
            return False
        return True

    def _add_challenge(self, monster: Monster, text: str) -> None:
        """As in `1/4 (50 XP)`."""
        rating, _, remark = text.partition("(")
        monster.facts["challenge"] = challenge_named(rating.strip())
        if not (xp := _XP.search(clipped(remark))):
            monster.facts["cr_note"] = remark.removesuffix(")")
        elif "xp" not in self.keys:
            monster.facts["xp"] = re.sub("[,. ]", "", xp[1] or xp[2])

    def _ungarbled(self, text: str) -> str:
        """Excel opens UTF-8 as Windows-1252, and then saves `5–6` as `5â€“6` for good."""
        if "â" in text:
            with suppress(UnicodeError):
                text = text.encode("cp1252").decode()
                self.builder.note("garbled dashes and quotes in stat blocks were mended")
        return text

    def _lenient_if_descriptive(self, given: GivenValue, name: str) -> GivenValue:
        """A size such as `Medium or Small` is no reason to refuse the creature."""
        field = given.target.field if given.target else None
        if field is None or not _is_descriptive(field) or is_blank(given.value):
            return given
        if str(given.value).casefold() == "none":
            return given._replace(value=None)
        is_modifier = self.has_modifiers and ability_named(field.name)
        if not is_modifier and self._suits_field(given.value, field):
            return given
        key = self.builder.headings.free_key(field.name)
        heading = clipped(given.heading)
        self.builder.note(f"{heading} does not suit its field, and is kept as {key}", name)
        return given._replace(target=Target(key=key))

    def _suits_field(self, value: object, field: Field) -> bool:
        try:
            read_cell(field, value, self.builder.decimal_mark)
        except Refused:
            return False
        return True

    def _initiative(self, given_values: list[GivenValue]) -> list[GivenValue]:
        filled = {x.target.key for x in given_values if x.target and not is_blank(x.value)}
        if "init_bonus" in filled:
            return []
        dexterity = next((given.value for given in given_values if is_dexterity(given.heading)), "")
        if not (found := _dexterity(dexterity)):
            return []
        number = int(f"{found['sign'] or ''}{found['number']}")
        if self.has_modifiers:
            self.builder.note("Dexterity holds modifiers, which are taken as the initiative bonus")
            return [GivenValue("init_bonus", number)]
        if number == 0:
            return []  # Tables write 0 for a score that is not known.
        self.builder.note("the initiative bonus is the Dexterity modifier")
        return [GivenValue("init_bonus", modifier(number))]


def is_dexterity(heading: str) -> bool:
    return english_key(heading) in ("dex", "dexterity")


def _dexterity(cell: object) -> re.Match[str] | None:
    return _DEXTERITY.match(str(cell).translate(MINUSES))


def _is_descriptive(field: Field) -> bool:
    return (field.rare and field.name != "init_bonus") or ability_named(field.name) is not None


def _add_defences(monster: Monster, heading: str, text: str) -> None:
    """One column of immunities may hold kinds of damage and conditions."""
    text = re.sub(r" ?[/&] ?|\n", ", ", "" if text.casefold() == "none" else text)
    found = {heading: text}
    if heading == "damage_immunities":
        conditions = ", ".join(_A_CONDITION.findall(text))
        found = {heading: _A_CONDITION.sub("", text), "condition_immunities": conditions}
    for fact, words in found.items():
        both = (monster.facts.get(fact), words.strip(",; "))
        monster.facts[fact] = "; ".join(str(each) for each in both if each)


def _add_section(monster: Monster, section: Section, text: str) -> bool:
    introduction, features = paragraphs_in(text)
    if introduction and features:
        # It explains the section, and is no action of its own.
        title = section.replace("_", " ").capitalize()
        monster.add_feature("traits", Feature(name=title, text=introduction))
    for feature in features:
        monster.add_feature(section, feature)
    return bool(features)


def _saves(text: str) -> dict[str, object] | None:
    """The bonuses in `Dex +7, Con +10`, or None if the text says anything else."""
    saves: dict[str, object] = {}
    if text.casefold() == "none":
        return saves
    for part in text.translate(MINUSES).split(","):
        found = _SAVE.fullmatch(part.strip())
        if not found or not (ability := ability_named(found["ability"])):
            return None
        saves[ability] = found["bonus"]
    return saves
