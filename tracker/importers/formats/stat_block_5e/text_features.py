"""The body of a stat block in text: its sections, and the named paragraphs in each."""

import re
from itertools import takewhile

from attrs import Factory, define

from tracker.games.fifth_edition.for_importers import CONDITIONS, read_ability
from tracker.importers.d20 import data_actions
from tracker.importers.d20.monster import Feature, Monster, Section
from tracker.importers.formats.stat_block_5e.text_lines import Line

_SECTIONS: dict[str, Section] = {
    "traits": "traits",
    "specialtraits": "traits",
    "features": "traits",
    "regionaleffects": "traits",
    "description": "traits",
    "actions": "actions",
    "attacks": "actions",
    "bonusactions": "bonus_actions",
    "reactions": "reactions",
    "legendaryactions": "legendary_actions",
    "mythicactions": "legendary_actions",
    "villainactions": "legendary_actions",
    "lairactions": "lair_actions",
}
_AN_ATTACK = r"(?:Melee|Ranged)\b[^.:]{0,30}Attack|[-+][0-9]+ to hit"
_NAME = re.compile(
    r"(?P<name>(?P<words>[^\W_][^.:;()]{0,80}?)(?: ?\((?:[^()]|\([^()]*\)){1,100}\)){0,2})"
    rf"(?:(?:\.\.?|(?<=[!?]))(?: |$)|:? (?={_AN_ATTACK})(?<! or )|(?P<colon>:) )"
)
# These have a colon after them as a name may, but stand within a paragraph.
_INNER_LABEL = re.compile(
    r"\b(?:Hit|Miss|Failure|Success|Trigger|Response|Saving Throw|Attack Roll|At Will|Day|Level"
    r"|(?:Weapon|Spell|Melee|Ranged) Attack|Damage|Effect|Range|Reach|Target|Uses)$",
    re.IGNORECASE,
)
_SMALL_WORDS = {
    *("a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to"),
    *("with", "without"),
}
_BEGINS_A_SENTENCE = {
    *("a", "an", "any", "each", "he", "if", "in", "it", "its", "on", "she", "that", "the"),
    *("they", "this", "until", "when", "while", "you", "hit", "failure", "success"),
    *("her", "his", "their", "there", "these"),
}
_SPELL_LIST = re.compile(
    r"cantrips\b|at will:|[0-9]\w?/day[ a-z]{0,6}:|[0-9]\w\w[ -]level \(", re.IGNORECASE
)
_MOST_PIECES = 200  # Of a paragraph, that are read to judge what follows it.
_MOST_WORDS, _MOST_LOWER_CASE_WORDS = 8, 4
_OF_RULES = re.compile(
    r"\b(?:[0-9]*d[0-9]+|DC [0-9]+|[0-9]+[ -](?:feet|foot|ft|hours?|minutes?)|damage|saving throws?"
    r"|attack rolls?|target|hit points?|its (?:next )?turns?|(?:an|bonus) action|reaction|AC"
    rf"|advantage|disadvantage|at will|(?:short|long) rest|[0-9]/day|grappled|{CONDITIONS})\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"(?:If|While|When|Whenever|Until|On a|In addition|Additionally|Instead|At the)\b"
    r"|(?:Hit|Miss|Failure|Success)\b"
    r"|(?:The|A|An|Each|Any|This) (?:\w+ )?(?:target|creature|effect|attack|damage|poison)\b"
)
_LINES_JUDGED = 8  # Of one paragraph, which a PDF has wrapped.


def section_of(line: Line) -> Section | None:
    """If the line is a section's heading. Small capitals may have come out as `A CTIONS`."""
    word = line.text[:30].casefold().replace(" ", "").rstrip(":")
    if line.text[:1].islower():
        return None
    return _SECTIONS.get(word) or _SECTIONS.get(word + "s")


def split_off_name(line: Line) -> tuple[str, str] | None:
    """The name and the text, if the line begins as a named paragraph does."""
    return _split_at_punctuation(line) or _split_after_bold(line)


def _split_after_bold(line: Line) -> tuple[str, str] | None:
    name = line.bold_lead
    text = line.text.removeprefix(name).lstrip(" -–—")
    is_named = name[-1:] not in ":." and line.text.startswith(name) and text[:1].isupper()
    return (name, text) if is_named else None


def _split_at_punctuation(line: Line) -> tuple[str, str] | None:
    found = _NAME.match(line.text)
    if found is None:
        return None
    words = found["words"].split()
    is_title = all(word in _SMALL_WORDS or not word[0].islower() for word in words)
    if found["colon"] and (not is_title or _INNER_LABEL.search(found["words"])):
        return None
    begins_a_sentence = words[0].casefold() in _BEGINS_A_SENTENCE
    is_short = len(words) <= _MOST_LOWER_CASE_WORDS and found.end() < len(line.text)
    if line.has_bold_name or (
        words[0][0].isupper()
        and not (begins_a_sentence and len(words) == 1)
        and not re.match(_AN_ATTACK, line.text)
        and (len(words) <= _MOST_WORDS if is_title else is_short and not begins_a_sentence)
    ):
        return found["name"], line.text[found.end() :]
    return None


@define
class _Paragraph:
    section: Section
    name: str
    pieces: list[str] = Factory(list)  # Its lines, with what joins them.
    is_named: bool = True  # Otherwise it goes by the heading above it.
    offers_a_choice: bool = False  # As of a dragon's breaths, whose names follow within it.
    in_a_spell_list: bool = False
    is_an_aside: bool = False  # A description or a variant. A name within it begins nothing new.

    @property
    def may_end_here(self) -> bool:
        """A line that merely wraps does not end with a full stop."""
        last = self.pieces[-1] if self.pieces else "."
        return self.in_a_spell_list or last.endswith((".", ":", "!", "?", ".)", "”", '"'))

    def add(self, text: str, on_a_new_line: bool = False) -> None:
        last = self.pieces[-1] if self.pieces else ""
        if re.search(r"[a-z]-$", last[-2:]) and text[:1].islower():
            self.pieces[-1] = last[:-1]  # A word that the page's edge has split.
        elif last and not re.search(r"[0-9]-$", last[-2:]):
            self.pieces.append("\n" if on_a_new_line else " ")
        self.pieces.append(text)
        self.offers_a_choice |= "one of the following breath" in last + " " + text


def _name_after(last: _Paragraph, line: Line) -> tuple[str, str] | None:
    named = split_off_name(line)
    is_certain = named and (line.bold_lead or re.match(_AN_ATTACK, named[1]))
    return named if last.may_end_here or is_certain else None


def read(lines: list[Line], monster: Monster) -> None:
    paragraphs = _paragraphs(lines)
    if not any(paragraph.section == "actions" for paragraph in paragraphs):
        _find_the_actions(paragraphs)
    for paragraph in paragraphs:
        _keep(paragraph, monster)


def _paragraphs(lines: list[Line]) -> list[_Paragraph]:
    paragraphs = [_Paragraph("traits", "Description", is_named=False)]
    section_level = 0  # Of the section's heading in Markdown. A lesser heading is a name.
    last_entry = _last_entry(lines)
    for place, line in enumerate(lines):
        last = paragraphs[-1]
        section, is_variant = section_of(line), _is_heading_of_a_variant(line)
        title = line.text.rstrip(":")
        if 0 < section_level < line.heading and not (section or is_variant):
            paragraphs.append(_Paragraph(last.section, title.rstrip(".")))
        elif line.heading or section or is_variant:
            section_level = line.heading if section else 0
            paragraphs.append(_Paragraph(section or "traits", title.title(), is_named=False))
            paragraphs[-1].is_an_aside = is_variant or title.casefold() == "description"
        elif place > last_entry and _follows_the_block(lines, place, last):
            paragraphs.append(_Paragraph("traits", "Description", is_named=False, is_an_aside=True))
            paragraphs[-1].add(line.text)
        else:
            _take_text(line, paragraphs)
    return paragraphs


def _last_entry(lines: list[Line]) -> int:
    """The place of the last section's heading, or of the last named paragraph of rules."""

    def is_an_entry(place: int) -> bool:
        line = lines[place]
        if section_of(line):
            return not line.text.casefold().startswith("description")
        return bool(split_off_name(line)) and _speaks_of_rules(lines, place)

    return next(filter(is_an_entry, reversed(range(len(lines)))), -1)


def _follows_the_block(lines: list[Line], place: int, last: _Paragraph) -> bool:
    is_under_way = not last.pieces or last.pieces[-1].endswith(":") or not last.may_end_here
    begins_more = split_off_name(lines[place]) or _SPELL_LIST.match(lines[place].text)
    if is_under_way or begins_more or not last.is_named:
        return False
    return _is_trailing_prose(lines, place, last_entry="".join(last.pieces[:_MOST_PIECES]))


def _is_heading_of_a_variant(line: Line) -> bool:
    return line.text.startswith("Variant") and (line.heading > 0 or line.bold_lead == line.text)


def _take_text(line: Line, paragraphs: list[_Paragraph]) -> None:
    """A line that is no heading goes on with the last paragraph, or begins another."""
    last = paragraphs[-1]
    named = _name_after(last, line)
    name, text = named or ("", "")
    if _SPELL_LIST.match(line.text):
        last.add(line.text.replace(" :", ":"), on_a_new_line=True)
        last.in_a_spell_list = True
    elif last.offers_a_choice and name.endswith("Breath"):
        last.add(line.text, on_a_new_line=True)
    elif named and not last.is_an_aside:
        paragraphs.append(_Paragraph(last.section, name))
        if text:
            paragraphs[-1].add(text)
    elif line.is_bullet and last.section == "lair_actions":
        paragraphs.append(_Paragraph(last.section, "Lair action", [line.text]))
    else:
        last.add(line.text, on_a_new_line=line.is_bullet)


def _find_the_actions(paragraphs: list[_Paragraph]) -> None:
    """Where their heading has been lost, they begin with the multiattack or the first attack."""
    have_begun = False
    for paragraph in paragraphs:
        is_an_attack = re.match(_AN_ATTACK, "".join(paragraph.pieces[:1])) is not None
        have_begun = have_begun or is_an_attack or paragraph.name == "Multiattack"
        if have_begun and paragraph.is_named and paragraph.section == "traits":
            paragraph.section = "actions"


def _keep(paragraph: _Paragraph, monster: Monster) -> None:
    text = "".join(paragraph.pieces)
    if paragraph.is_named:
        monster.add_feature(paragraph.section, Feature(paragraph.name, text))
    elif uses := data_actions.legendary_uses(text):
        monster.facts["legendary"] = uses
    elif text and paragraph.name == "Description":
        monster.facts["description"] = f"{monster.facts.get('description', '')} {text}".strip()
    elif text:
        section = paragraph.section if paragraph.section in ("actions", "reactions") else "traits"
        monster.add_feature(section, Feature(paragraph.name, text))


def _speaks_of_rules(lines: list[Line], place: int) -> bool:
    """Whether the paragraph that begins there does."""
    below = takewhile(lambda line: not line.after_a_gap, lines[place + 1 : place + _LINES_JUDGED])
    return any(_OF_RULES.search(line.text) for line in (lines[place], *below))


def _is_trailing_prose(lines: list[Line], place: int, last_entry: str) -> bool:
    """Whether lore or an adventure begins there, and not a further paragraph of the last entry.

    Within a quote or a fence, which marks the block's end itself, it takes every sign of lore.
    """
    line = lines[place]
    if line.is_bullet or _GOES_ON.match(line.text):
        return False
    subject = re.match(r"The (\w+) ", line.text)
    if subject and _speaks_of_rules(lines, place) and subject[1] in last_entry:
        return False
    signs = (
        line.after_a_gap,
        not _speaks_of_rules(lines, place),
        read_ability("", last_entry).automation == "automatic",  # It is complete as it stands.
    )
    is_within_the_block = line.is_quoted or line.depth > 0
    return all(signs) if is_within_the_block else sum(signs) >= 2
