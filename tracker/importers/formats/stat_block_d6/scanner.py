"""Dividing the text of stat blocks into creatures, each with its labelled values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from tracker.importers.formats.stat_block_d6 import sentences
from tracker.importers.roster_builder import GivenValue

ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
ATTRIBUTE_SPELLINGS = {
    spelling: name for name in ATTRIBUTES for spelling in (name[:3], name[:4], name)
}
ALL_ATTRIBUTES = "all"  # The label of the code in "All stats are 2D".

# Also matches malformed codes, so that 4D+ or 4Dx is refused instead of being half read.
_CODE = r"(?<![\w-])[0-9]++(?:d\w*+|\s?d\b)(?:\s*+\+\s*+\w*+|\s*+-\s?[0-9]\w*+)*+"
_FIGURES = r"move|(?:force|character|dark\s+side|fate|body)\s+points|qty|count"
_FACTS = r"name|type|species|side|size|scale|force.sensitive\??"
PROSE_LABELS = (
    r"capsule|description|background|personality|objectives|quote|notes?"
    r"|special\s+abilities|story\s+factors|force\s+powers"
)
_AGAINST = r"\ (?:(?:to|vs\.?|against)\ )?(?:physical|energy)\b(?:(?:/|\ and\ |\ &\ )energy\b)?"
_PROTECTS = rf"\+[0-9]{{1,2}}(?:d(?:\ ?\+\ ?[0-9])?)?{_AGAINST}"
# The things that can be told by their shape. Names, labels and notes are in the gaps between them.
_TOKEN = re.compile(
    rf"""\b(?P<figure>{_FIGURES})\b\s*+:?\s*+(?P<number>[0-9][0-9/]*+)(?!d)
    |\b(?P<fact>{_FACTS}):[ \t]*+(?P<text>(?:(?!\.\s)[^\n,;])*+)
    |\b(?P<prose>(?:{PROSE_LABELS}):.*?)
        (?=\n[ \t]*+\n|\b(?:{_FIGURES}|equipment|weapons):
        |\n-\ (?:skills|gear|[a-z\ ]{{0,20}}armou?r):|\Z)
    |\b(?P<heading>equipment|weapons|gear|skills|attributes):
    |\((?P<gear>(?=[^()]{{0,200}}?(?:[0-9]d\b|\+[0-9]))[^()]{{1,300}}+)\)
    |(?<![\w+])(?P<protection>{_PROTECTS}(?:[,;/]?\ (?:and\ )?{_PROTECTS})?)
    |\b(?P<strength_damage>str\+{_CODE})
    |(?P<code>\+?{_CODE}|(?<![\w+])\+[12]\b)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE_AT_END = re.compile(
    rf"\b(?:(?P<all>all\s+(?:other\s+)?(?:stats|attributes)(?:\s+are)?)|{'|'.join(ATTRIBUTE_SPELLINGS)})$",
    re.IGNORECASE,
)
# Such as `Dex 3D,` at the start of a clause, which no sentence has.
_ATTRIBUTE_PAIR = re.compile(
    rf"(?:^|[.,;:-] )(?:all (?:other )?(?:stats|attributes)(?: are)?"
    rf"|{'|'.join(ATTRIBUTE_SPELLINGS)})"
    r":? [0-9]{1,2}d(?: ?\+ ?[0-9])?(?:[.,;]|$| except)",
    re.IGNORECASE,
)
_NEXT_PAIR = re.compile(r"[,;]\s(?:[a-z:/-]++\s){1,3}[0-9]++d\b(?! [a-z])", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
PUNCTUATION = " \t\n,;.:-•|"
_NO_DICE = " -\n"  # A sheet lists every skill, with a dash for those that were not learnt.
_SEPARATORS = (",", ";", ". ", ".\n", "|", "•", _NO_DICE)
_BEFORE_A_LABEL = re.compile(r"^(?:(?:except|and|or)\b:?|\(s\)) ?", re.IGNORECASE)
_MOST_LABEL_WORDS = 8  # A code that follows more words than this is part of a sentence.


class LabelledValue(NamedTuple):
    """`blaster 4D+2` or `vibroblade (STR+1D)`, as the file writes it."""

    label: str
    text: str


@define
class StatBlock:
    """The unchecked parts of one creature. `scan` makes it, and `reader.read` uses it up."""

    line: int
    name: str = ""
    codes: list[LabelledValue] = Factory(list)
    gear: list[LabelledValue] = Factory(list)
    facts: list[GivenValue] = Factory(list)
    notes: list[str] = Factory(list)
    introduction: str = ""  # Prose above its name.
    mentions_dice: bool = False  # In a sentence, and not as a pair.


def scan(text: str, first_line: int) -> list[StatBlock]:
    leading_space = len(text) - len(text.lstrip())
    scanner = _Scanner(first_line=first_line + text.count("\n", 0, leading_space))
    end, line = 0, first_line
    for token, is_prose in _tokens(text):
        if is_prose:
            scanner.block.mentions_dice = True
            continue
        scanner.take(token, gap=text[end : token.start()], line=line)
        line += text.count("\n", end, token.end())
        end = token.end()
    scanner.block.notes.append(text[end:])
    return scanner.blocks


def has_attribute_pair(text: str) -> bool:
    return any(_ATTRIBUTE_PAIR.search(line.strip()) for line in text.split("\n"))


def _tokens(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each token, and whether it is only part of a sentence."""
    end = 0
    is_prose = among_values = False
    for token in _TOKEN.finditer(text):
        before = text[end : token.start()]
        if _BLANK_LINE.search(before):
            among_values = False
        if token["fact"] or token["prose"] or token["heading"]:
            is_prose = False
        elif not is_prose or "\n" in before or ". " in before:
            is_prose = _begins_prose(text, token, before, among_values)
        among_values |= not is_prose
        end = token.end()
        yield token, is_prose


def _begins_prose(text: str, token: re.Match[str], before: str, among_values: bool) -> bool:
    """`among_values` is true once the token's paragraph has given a value."""
    after = text[token.end() : token.end() + sentences.REACH]
    if token["code"] and sentences.offers_choice(after):
        return True
    line_start = text[max(token.start() - sentences.REACH, 0) : token.start()].rpartition("\n")[2]
    line = line_start + token.group() + after.partition("\n")[0]
    if token["code"]:
        attribute = _ATTRIBUTE_AT_END.search(before[-60:].rstrip(" \n:="))
        if attribute and (attribute["all"] or _NEXT_PAIR.match(after)):
            return False
        if sentences.leads_into_code(before):
            return True
    if among_values or has_attribute_pair(line):
        return False
    if token["code"] and _NEXT_PAIR.match(after):
        return False
    is_attribute_line = line_start.strip(PUNCTUATION).casefold() in ATTRIBUTES
    runs_on = bool(token["code"]) and not is_attribute_line and sentences.runs_on(after)
    return runs_on or sentences.is_sentence(line)


class _Scanner:
    """Sorts tokens into stat blocks, for one call of `scan`."""

    def __init__(self, first_line: int) -> None:
        self.block = StatBlock(line=first_line)  # The one being filled.
        self.blocks = [self.block]
        self._code_labels: set[str] = set()  # Those seen in `block`.

    def take(self, token: re.Match[str], gap: str, line: int) -> None:
        """Take a token and the gap before it, which starts on `line`."""
        loose_text, label = gap, ""
        if token["code"] or _gear_details(token):
            may_hold_name = not self.block.name or bool(_BLANK_LINE.search(gap))
            loose_text, label = _split_off_label(gap, may_hold_name)
        self._take_loose_text(loose_text, token, label, line)
        self._take_value(token, label)

    def _take_loose_text(self, text: str, token: re.Match[str], label: str, line: int) -> None:
        """Loose text is a note, but it may end with this creature's name or the next one's."""
        fact = (token["fact"] or "").casefold()
        text, description = self._set_description_apart(text, label)
        note, next_name = text, ""
        if self.block.codes and (token["code"] or fact == "type"):
            # An attribute that comes again shows a new creature, even without a blank line.
            repeats = label in self._code_labels and _is_attribute(label)
            note, next_name = _split_off_name(text, accept_last_line=repeats)
        if next_name or (fact == "name" and self.block.codes):
            self.block.notes.append(note)
            self._start_block(line + note.count("\n"), next_name)
        elif not self.block.name and not self.block.codes and fact != "name":
            self._take_first_name(text)
        else:
            self.block.notes.append(text)
        self.block.notes.append(description)

    def _set_description_apart(self, text: str, label: str) -> tuple[str, str]:
        """Sentences may stand between a name and its first code. They must not pass for a name."""
        may_begin_a_creature = not self.block.codes or _is_attribute(label)
        if not may_begin_a_creature:
            return text, ""
        above, description = _split_off_description(text)
        needs_name = not self.block.name or label in self._code_labels
        if needs_name and not above.strip(PUNCTUATION):
            return text, ""  # Nothing else could be the name.
        return above, description

    def _take_first_name(self, text: str) -> None:
        # The start of the file counts as a blank line.
        above, self.block.name = _split_off_name(f"\n\n{text}", accept_last_line=False)
        if any(map(sentences.is_sentence, above.split("\n"))):
            self.block.introduction = above
        else:
            self.block.notes.append(above)

    def _start_block(self, line: int, name: str) -> None:
        self.block = StatBlock(line=line, name=name)
        self.blocks.append(self.block)
        self._code_labels.clear()

    def _take_value(self, token: re.Match[str], label: str) -> None:
        fact = (token["fact"] or "").casefold()
        if fact == "name":
            self.block.name = token["text"]
        elif fact or token["figure"]:
            heading = " ".join((fact or token["figure"]).split()).rstrip("?")
            value = token["text"] or token["number"]
            self.block.facts.append(GivenValue(heading, value, lenient=True))
        elif token["code"] and label and len(label.split()) <= _MOST_LABEL_WORDS:
            self.block.codes.append(LabelledValue(label=label, text=token["code"]))
            self._code_labels.add(label)
        elif label and not token["code"]:
            self.block.gear.append(LabelledValue(label=label, text=_gear_details(token)))
        elif not token["heading"]:
            self.block.notes.append(f"{label} {token.group()}")


def _is_attribute(label: str) -> bool:
    return label in (*ATTRIBUTES, ALL_ATTRIBUTES)


def _gear_details(token: re.Match[str]) -> str:
    details = token["gear"] or token["protection"] or token["strength_damage"] or ""
    return " ".join(details.split())


def _split_off_label(gap: str, may_hold_name: bool) -> tuple[str, str]:
    """Split the text before a value into loose text and the value's label."""
    gap = gap.rstrip(" \n:=")
    separator_ends = (gap.rfind(mark) + len(mark) for mark in _SEPARATORS if mark in gap)
    start = max(separator_ends, default=0)
    if attribute := _ATTRIBUTE_AT_END.search(gap, max(start, len(gap) - 60)):
        before = gap[start : attribute.start()].rstrip(" ")
        if may_hold_name or not before or before.endswith("\n"):
            spelling = attribute.group().casefold()
            label = ALL_ATTRIBUTES if attribute["all"] else ATTRIBUTE_SPELLINGS[spelling]
            return gap[: attribute.start()], label
    if may_hold_name and not gap[:start].strip(PUNCTUATION):
        # A name ends with its line, or else at a colon or a dash. Without those, all is label.
        body = gap.lstrip(PUNCTUATION)
        if name_end := re.search(r"\n", body) or re.search(r":| - ", body):
            start = len(gap) - len(body) + name_end.end()
    label = " ".join(gap[start:].strip(PUNCTUATION).split())
    return gap[:start], _BEFORE_A_LABEL.sub("", label)


def _split_off_description(text: str) -> tuple[str, str]:
    """Split loose text before the sentences that it ends with, which stand below a name."""
    lines = text.split("\n")
    end = len(lines)
    while end and (not lines[end - 1].strip(PUNCTUATION) or sentences.is_sentence(lines[end - 1])):
        end -= 1
    description = "\n".join(lines[end:])
    if not description.strip(PUNCTUATION):
        return text, ""
    return "\n".join(lines[:end]), description


def _split_off_name(text: str, accept_last_line: bool) -> tuple[str, str]:
    """Split loose text into a note and a name, which is what follows the last blank line."""
    text = text.rstrip(PUNCTUATION)
    start = max((blank.end() for blank in _BLANK_LINE.finditer(text)), default=None)
    above, _, last_line = text.rpartition("\n")
    if start is not None and sentences.is_sentence(above.rpartition("\n")[2]):
        start = len(text) - len(last_line)
    if start is None and accept_last_line:
        start = text.rfind("\n") + 1
    if start is None:
        return text, ""
    return text[:start], text[start:].strip(PUNCTUATION)
