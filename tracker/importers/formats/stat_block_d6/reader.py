"""Stat blocks of dice codes as books print them: a name, then `Dexterity 3D, blaster 4D+2`."""

import re

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.dice_codes import code_of, pips_of
from tracker.importers.formats.stat_block_d6.scanner import (
    ALL_ATTRIBUTES,
    ATTRIBUTES,
    PUNCTUATION,
    LabelledValue,
    StatBlock,
    scan,
)
from tracker.importers.formats.stat_block_d6.sections import divide
from tracker.importers.headings import HeadingMatcher
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import GivenValue, RosterBuilder, lenient_values
from tracker.importers.size_limits import clipped
from tracker.packs.fields import Field
from tracker.text import capitalised, counted, key_of

_CODE_FIELD = Field("code", kind="code")
_VALID_CODE = r"[0-9]+d(?: ?\+ ?[0-9])?"
_DAMAGE = re.compile(
    r"(?:(?:[a-z]++ )?damage:? )?(?P<strength>str(?:ength)? ?\+ ?)?"
    rf"(?P<code>{_VALID_CODE})(?![\w+])",
    re.I,
)
_PROTECTION = re.compile(
    rf"\+(?P<code>{_VALID_CODE}|[0-9])(?: (?:to |vs\.? |against )?physical|$)", re.I
)
_ENERGY_PROTECTION = re.compile(
    rf"\+(?P<code>{_VALID_CODE}|[0-9]) (?:to |vs\.? |against )?(?:physical(?:/| and | & ))?energy",
    re.I,
)
_ARMOUR = re.compile(r"armou?r|vest|helmet", re.I)
_ENERGY_KEYS = ("armour_energy", "energy_armour")
_RANGES = re.compile(r"(?P<short>[0-9]+)/(?P<medium>[0-9]+)/(?P<long>[0-9]+)")
_ANY_CODE = re.compile(r"\b[0-9]++\s?d6?\b", re.I)
_WRAPS = re.compile(r"\b(?:of|the) ?\n|\n ?(?:of|the)\b|\([^()]*\n")
_TITLE = re.compile(r"(?:Encounter|Episode|Scene|Chapter|Act|Part) \w+|.*\b(?:NPCs|Stats)$", re.I)
_SOURCE_CODE = re.compile(r'[{}=]|"""')
_TABLE_RULE = re.compile(r"--[ :]{0,2}\|")
_BARE_CODE = re.compile(r"[0-9]++\s?d\b", re.I)
# A code that has lost its D, as in `dodge 4+2`, ends up in the next label or in a note.
_NUMBER_IN_LABEL = re.compile(r"[a-z] (?P<number>[0-9]+(?:\+[0-9])?) ", re.I)
_NUMBER_IN_NOTE = re.compile(
    r"(?:.*[,;.] )?(?P<label>[a-z ]+):? (?P<number>[0-9][0-9+]*)(?:[,;.] .*)?", re.I
)
_PENALTY = re.compile(
    r"(?<![\w+])-(?P<code>[0-9]d(?: ?\+ ?[12])?|[12])(?: pips?)?(?: penalty)?(?: (?:to|from|on))?"
    r"(?: all)? dex(?:terity)?\b",
    re.IGNORECASE,
)
_IS_COUNTED = re.compile(r"includ|already|factored", re.IGNORECASE)
# A specialisation, such as `blaster: blaster rifle`, begins as its skill does.
_OF_DEXTERITY = re.compile(
    r"(?:dexterity|acrobatics|archaic guns|blasters?(?! repair)|bowcaster|bows|brawling parry|dodge"
    r"|firearms(?! repair)|grenades?|lightsaber(?! repair)|melee(?: combat| parry)?"
    r"|missile weapons|pick pocket|running|thrown weapons|vehicle blasters)\b",
    re.IGNORECASE,
)


def recognises(text: str, headings: HeadingMatcher) -> bool:
    text = text[: limits.PROSE]
    return _ANY_CODE.search(text) is not None and any(
        _has_known_pair(block, headings) and not _SOURCE_CODE.search(block.name)
        for section in divide(text)
        for block in scan(section.text, section.first_line)
    )


def read(text: str, builder: RosterBuilder) -> str:
    size_limits.check_text_length(len(text), "stat blocks")
    passed_over: list[str] = []
    for section in divide(text):
        blocks = scan(section.text, section.first_line)
        if not any(_is_creature(block, builder.headings) for block in blocks):
            passed_over.append(section.text)
            continue
        for block in blocks:
            passed_over.append(block.introduction)
            with builder.collecting_faults(f"line {block.line}"):
                _add_creature(block, builder)
    lines = sum(bool(line.strip(PUNCTUATION)) for line in "\n".join(passed_over).split("\n"))
    if lines:
        builder.note(f"passed over, as no stat block: {counted(lines, 'line')} of prose")
    return "stat block"


def _is_creature(block: StatBlock, headings: HeadingMatcher) -> bool:
    """Advice on making up creatures has a pair or two as well, but among talk of dice."""
    return _has_known_pair(block, headings) or (bool(block.codes) and not block.mentions_dice)


def _has_known_pair(block: StatBlock, headings: HeadingMatcher) -> bool:
    """Other games write `Strength 1d6` too, so one code in that spelling proves nothing."""
    known = [
        pair.text
        for pair in block.codes
        if pair.label in (*ATTRIBUTES, ALL_ATTRIBUTES) or _code_field(pair.label, headings)
    ]
    if any(_BARE_CODE.match(code) for code in known):
        return True
    return len(block.codes) > 1 and any(_ANY_CODE.match(code) for code in known)


def _code_field(label: str, headings: HeadingMatcher) -> Field | None:
    field = headings.target(label).field
    return field if field and field.kind == "code" else None


def _add_creature(block: StatBlock, builder: RosterBuilder) -> None:
    if not block.name:
        raise Refused("a stat block begins with a name")
    if _TABLE_RULE.search(block.name):
        raise Refused("this is a table among stat blocks: put it in a file of its own")
    block.name, *below_the_name = _name_first(block.name)
    block.notes[:0] = below_the_name
    given_values: list[GivenValue] = []
    codes: dict[str, str] = {}
    gear = list(block.gear)
    for written in block.codes:
        if _is_worn(written):
            gear.append(written)
            continue
        with builder.collecting_faults(_place(block, clipped(written.label))):
            code = _read_code(written)
            codes[key_of(written.label.replace(":", " "))] = code
            if written.label != ALL_ATTRIBUTES:
                given_values.append(GivenValue(written.label, code, lenient=True))
    if default := codes.pop(ALL_ATTRIBUTES, None):
        unlisted = {name: default for name in ATTRIBUTES if name not in codes}
        codes |= unlisted
        given_values += lenient_values(unlisted)
    if penalty := _armour_penalty(gear):
        builder.note("armour's penalty is taken off Dexterity and its skills", block.name)
        given_values = [_with_penalty(each, penalty) for each in given_values]

    notes = [" ".join(note.strip(PUNCTUATION).split()) for note in block.notes]
    _report_numbers_for_codes(block, notes, builder)
    given_values += lenient_values(_equipment(gear, codes, notes))
    if _code_field("armour_energy", builder.headings) and codes.keys().isdisjoint(_ENERGY_KEYS):
        given_values.append(GivenValue("armour_energy", _energy_armour(gear)))
    notes = [note for note in notes if note.casefold() not in ("", "except", "and")]
    if notes:
        builder.note("text that is no pair went into the notes of", block.name)
        given_values.append(GivenValue("notes", "\n".join(notes)))
    builder.add(f"line {block.line}", block.name, given_values + block.facts)


def _name_first(written: str) -> list[str]:
    """The name, then the other lines above the first pair. Single words are one name, wrapped."""
    lines = [text for line in written.split("\n") if (text := line.strip(PUNCTUATION))]
    if all(" " not in line for line in lines) or _WRAPS.search(written):
        return [written]
    titles = [line for line in lines[:-1] if _TITLE.match(line)]
    return [*(line for line in lines if line not in titles), *titles]


def _is_worn(pair: LabelledValue) -> bool:
    """`Body armor: +1D` is a piece of armour, and no skill. `Armor: +1D` is the sheet's field."""
    is_piece = pair.label.casefold() not in ("armour", "armor", "energy armour")
    last_word = pair.label.rpartition(" ")[2]
    return is_piece and pair.text.startswith("+") and _ARMOUR.fullmatch(last_word) is not None


def _place(block: StatBlock, label: str) -> str:
    return f"line {block.line} ({clipped(block.name)}), {label}"


def _read_code(written: LabelledValue) -> str:
    if found := _NUMBER_IN_LABEL.search(written.label):
        raise Refused(f"{quoted(found['number'])} is not a dice code, such as 4D+2")
    code: str = _CODE_FIELD.read(written.text)
    return f"0D+{code}" if code.isdigit() else code


def _report_numbers_for_codes(block: StatBlock, notes: list[str], builder: RosterBuilder) -> None:
    for note in notes:
        found = _NUMBER_IN_NOTE.fullmatch(note)
        if found and (field := _code_field(found["label"], builder.headings)):
            why = f"{quoted(found['number'])} is not {field.wants}"
            builder.add_fault(_place(block, found["label"]), why)


def _equipment(gear: list[LabelledValue], codes: dict[str, str], notes: list[str]) -> JsonObject:
    """The weapons and armour. All but weapons are also added to `notes`, to keep their details."""
    weapons: list[JsonObject] = []
    armour_pips = 0
    skills = {"blaster", "grenade", *codes}.difference(ATTRIBUTES)
    for item in gear:
        if protection := _protection(item):
            armour_pips += pips_of(protection)
        elif damage := _damage(item, codes):
            weapons.append(_weapon(item, damage, skills))
            continue
        notes.append(f"{item.label} ({item.text})")
    has_armour_code = "armour" in codes or "armor" in codes
    armour = code_of(armour_pips) if armour_pips and not has_armour_code else None
    return {"weapons": weapons, "armour": armour}


def _protection(item: LabelledValue) -> str | None:
    """The code that the item adds against physical damage, if it is armour."""
    found = _PROTECTION.search(item.text)
    if found and (_ARMOUR.search(item.label) or "physical" in found.group().casefold()):
        return found["code"]
    return None


def _energy_armour(gear: list[LabelledValue]) -> str | None:
    """None unless some piece has a figure against energy."""
    pips, is_stated = 0, False
    for item in gear:
        if found := _ENERGY_PROTECTION.search(item.text):
            pips += pips_of(found["code"])
            is_stated = True
        elif "physical" not in item.text.casefold() and (protection := _protection(item)):
            pips += pips_of(protection)
    return code_of(pips) if is_stated else None


def _damage(item: LabelledValue, codes: dict[str, str]) -> str | None:
    """The item's damage, or None if it has none or needs a Strength that the block lacks."""
    found = _DAMAGE.match(item.text)
    if not found or (found["strength"] and "strength" not in codes):
        return None
    if found["strength"] and (strength := pips_of(codes["strength"])):
        return code_of(strength + pips_of(found["code"]))
    return str(_CODE_FIELD.read(found["code"]))


def _weapon(item: LabelledValue, damage: str, skills: set[str]) -> JsonObject:
    name = item.label
    weapon = {"name": _in_sentence_case(name), "damage": damage}
    if skill := _skill_in_name(name, skills):
        weapon["skill"] = skill
    if ranges := _RANGES.search(item.text):
        weapon |= ranges.groupdict()
    return weapon


def _in_sentence_case(name: str) -> str:
    """`Heavy Blaster` as `Heavy blaster`. A model or a maker, as `DL-44`, keeps its capitals."""
    words = []
    for word in name.split():
        is_model = any(map(str.isdigit, word))
        has_inner_capital = any(part[1:] != part[1:].lower() for part in word.split("-"))
        keeps_capitals = is_model or (has_inner_capital and not name.isupper())
        words.append(word if keeps_capitals else word.lower())
    text = " ".join(words)
    return capitalised(text)


def _skill_in_name(name: str, skills: set[str]) -> str | None:
    """The longest run of words in a weapon's name that is a skill, or the plural of one.

    It may also be what a specialisation such as `blaster: heavy blaster pistol` is in.
    """
    words = key_of(name).split("_")[:8]
    for length in (3, 2, 1):
        for start in range(len(words)):
            phrase = "_".join(words[start : start + length])
            for candidate in (f"blaster_{phrase}", phrase, phrase[:-1]):
                if candidate in skills:
                    return candidate
    return None


def _armour_penalty(gear: list[LabelledValue]) -> int:
    """In pips. A stat block leaves heavy armour's `-1D Dexterity` to be taken off its codes."""
    found = (_PENALTY.search(item.text) for item in gear if not _IS_COUNTED.search(item.text))
    return sum(pips_of(each["code"]) for each in found if each)


def _with_penalty(given: GivenValue, penalty: int) -> GivenValue:
    if not _OF_DEXTERITY.match(given.heading):
        return given
    return given._replace(value=code_of(pips_of(str(given.value)) - penalty))
