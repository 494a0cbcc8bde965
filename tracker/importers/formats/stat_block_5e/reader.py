"""Fifth edition's stat blocks as text: finding each among other text, and reading it."""

import re
from itertools import dropwhile, pairwise

from tracker import limits
from tracker.errors import Refused
from tracker.importers import size_limits
from tracker.importers.d20 import placing
from tracker.importers.d20.book_wording import kind_in
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.stat_block_5e import text_features, text_head
from tracker.importers.formats.stat_block_5e.text_lines import Line, leads_up_to_figures, lines_of
from tracker.importers.roster_builder import RosterBuilder

_ARMOUR_CLASS = re.compile(r"(?:Armou?r Class|AC)\b[ :.]*+(?:AC )?[0-9]", re.IGNORECASE)
_HIT_POINTS = re.compile(r"(?:Hit Points|HP)\b[ :.]*+\S", re.IGNORECASE)
_BARE_LABEL = re.compile(r"(?:Armou?r Class|AC|Hit Points|HP|Initiative|Speed):?", re.IGNORECASE)
_OF_ANOTHER_GAME = re.compile(
    r"flat-footed|\bFort:? [+-]|THAC0|\bBT [0-9]|\bHardness:? [0-9]|^Weaknesses$", re.IGNORECASE
)
_PATHFINDER_LEAD = re.compile(
    r"^Disable (?:DC )?\w|\b(?:Hazard|HAZARD|Creature|CREATURE) -?[0-9]++$"
)
_NEAR = 5  # The filled lines within which a block's first lines stand.
_FAR = 9  # And those within which its name stands, above its armour class.
_LONGEST_NAME = 80
_HEADING_WITHIN_THE_HEAD = re.compile(
    r"(?:(?:Basic |Combat |Core )?Stat(?:istic)?s|Stat ?Block|Ability Scores|Attributes):?", re.I
)
_ABOVE_THE_ARMOUR_CLASS = re.compile(
    r"(?:Size|Type|Alignment|Source):|(?:CR|Challenge|Initiative)\b"
)
_AROUND_THE_NAME = re.compile(r"^Name: |:$", re.IGNORECASE)
_CHALLENGE_BY_THE_NAME = re.compile(r" \(?((?:CR|Challenge):? [0-9/]{1,3})\)?$", re.IGNORECASE)


def recognises(text: str) -> bool:
    sample = text[: limits.PROSE]
    return bool(re.search("hit points|hp", sample, re.I) and _anchors(_filled_lines(sample)))


def read(text: str, builder: RosterBuilder) -> str:
    size_limits.check_text_length(len(text), "stat blocks")
    lines = _filled_lines(text)
    anchors = _anchors(lines)
    starts = [max(_start(lines, anchor), last + 1) for last, anchor in pairwise([-1, *anchors])]
    passed_over = sum(1 for line in lines[: starts[0]] if line.text)
    builder.decimal_mark = "."  # Its labels are English, so 2,500 is no fraction.
    for start, anchor, next_start in zip(starts, anchors, [*starts[1:], len(lines)], strict=True):
        block = lines[start:next_start]
        length = _length(block, anchor - start)
        passed_over += sum(1 for line in block[length:] if line.text)
        block = block[:length] if len(anchors) > 1 else _with_a_name(block[:length], builder)
        with builder.collecting_faults(f"line {lines[start].number}"):
            placing.add(_monster(block), f"line {lines[start].number}", builder)
    if passed_over:
        source = f" in {builder.path.name}" if builder.path else ""
        builder.note("lines outside any stat block, passed over", f"{passed_over:,}{source}")
    return "5e stat block"


def _filled_lines(text: str) -> list[Line]:
    """A web page may put a label and its figure on lines of their own. They become one."""
    lines: list[Line] = []
    after_a_gap = False
    for line in lines_of(text):
        line, after_a_gap = line._replace(after_a_gap=after_a_gap), not line.text
        if line.text and lines and _BARE_LABEL.fullmatch(lines[-1].text):
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.text}")
        elif _HEADING_WITHIN_THE_HEAD.fullmatch(line.text):
            continue
        elif line.text or (lines and line.depth < lines[-1].depth):
            lines.append(line)
    return lines


def _anchors(lines: list[Line]) -> list[int]:
    """The place of each armour class that has hit points near it."""
    found: list[int] = []
    for place, line in enumerate(lines):
        if _ARMOUR_CLASS.match(line.text) and not (found and place - found[-1] < 2):
            if place and leads_up_to_figures(lines[place - 1].text):
                continue
            near = [each.text for each in lines[max(place - 1, 0) : place + _NEAR]]
            if any(map(_HIT_POINTS.match, near)) and not _is_of_another_game(lines, place, near):
                found.append(place)
    return found


def _is_of_another_game(lines: list[Line], anchor: int, near: list[str]) -> bool:
    above = (each.text for each in lines[max(anchor - _FAR, 0) : anchor])
    return any(map(_OF_ANOTHER_GAME.search, near)) or any(map(_PATHFINDER_LEAD.search, above))


def _start(lines: list[Line], anchor: int) -> int:
    """The place of its name, which is above its size and type, or else above its first label."""
    above = [place for place in range(anchor - 1, max(anchor - _FAR, -1), -1) if lines[place].text]
    for place, higher in pairwise(above[:_NEAR]):
        if lines[place].heading or _ARMOUR_CLASS.match(lines[place].text):
            break
        if kind_in(lines[place].text) and not text_head.has_label(lines[higher].text):
            return higher if _could_be_name(lines[higher]) else _heading_or(higher, above, lines)
    if above and text_head.has_label(lines[above[0]].text):
        above = above[1:] or above
    above = list(dropwhile(lambda place: _ABOVE_THE_ARMOUR_CLASS.match(lines[place].text), above))
    if not above:
        return anchor
    return _heading_or(above[0], above[:2] if _could_be_name(lines[above[0]]) else above, lines)


def _heading_or(fallback: int, places: list[int], lines: list[Line]) -> int:
    """The first of these places that has a heading, unless it is of an earlier block's section."""
    heading = next((place for place in places if lines[place].heading), None)
    return fallback if heading is None or text_features.section_of(lines[heading]) else heading


def _could_be_name(line: Line) -> bool:
    is_sentence = line.text.endswith((".", ":")) and line.text.count(" ") > 4
    return not is_sentence and len(line.text) <= _LONGEST_NAME


def _length(block: list[Line], anchor: int) -> int:
    """Markdown shows where a block ends. In plain text it runs to the next one."""
    name = block[0]
    depth = min(line.depth for line in block[: anchor + 1])
    for place, line in enumerate(block[anchor + 1 :], anchor + 1):
        leaves_quote = name.is_quoted and not line.is_quoted
        is_next_topic = 0 < line.heading <= name.heading and not text_features.section_of(line)
        if line.depth < depth or leaves_quote or is_next_topic:
            return place
    return len(block)


def _is_a_name(line: Line) -> bool:
    return bool(line.text) and not text_head.has_label(line.text) and _could_be_name(line)


def _with_a_name(block: list[Line], builder: RosterBuilder) -> list[Line]:
    """A note about one creature may have its name only as the name of its file."""
    if _is_a_name(block[0]) or builder.path is None or builder.path.suffix != ".md":
        return block
    builder.note("named after its file", builder.path.name)
    return [Line(block[0].number, builder.path.stem), *block]


def _monster(block: list[Line]) -> Monster:
    title, *lines = block
    if not _is_a_name(title):
        raise Refused("a stat block begins with its name: copy that line too")
    written = _AROUND_THE_NAME.sub("", title.text) or title.text
    name, *challenge = filter(None, _CHALLENGE_BY_THE_NAME.split(written))
    monster = Monster(name=name.title() if name.isupper() else name)
    lines = [line for line in lines if line.text]
    if challenge:
        lines.insert(0, Line(title.number, challenge[0]))
    head_length = text_head.read(lines, monster)
    text_features.read(lines[head_length:], monster)
    return monster
