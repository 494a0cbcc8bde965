"""The lines of a stat block, freed of Markdown, HTML and Homebrewery's marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers import markup
from tracker.importers.d20.data_actions import plain

_LIGATURES = {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
_SIGNS = {"\xad": None, "\u200b": None, "`": None, "|": " ", "−": "-", "⏤": "—"}
_PLAIN = str.maketrans(_LIGATURES | _SIGNS)
_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->", re.DOTALL)
_MARGIN = re.compile(
    r"[\s>]*+(?P<hashes>#{1,6}(?!\w))?(?P<bullet>[-•*+] )?\s*+"
    r"(?:\[![\w|-]++\][-+]?|title: )?"  # What Obsidian puts before the title of a box.
)
_BOLD_NAME = re.compile(r"[*_]{2,3}+[^*_]{1,100}?(?:\.[*_]{2,3}|[*_]{2,3}\.)")
_BOLD_LEAD = re.compile(r"[*_]{2,3}+([^*_]{1,100}+)[*_]{2}")
_STYLING = re.compile(r"\{\{[^\s{}]*+|\}\}|::|^\\(?:page|column)\w*")
# A rule, the anchor of a block in Obsidian, or the badge that D&D Beyond puts by a name.
_DECORATION = re.compile(
    r"[-_:= ]*|\^[\w-]+|Legacy|Learn More|(?:Legacy )?This doesn.t reflect the latest rules.*"
)
_FENCE = re.compile(r"[\s>]*+(?:```|~~~)[^`]*+$")
_ENDS_A_QUOTE = re.compile(r"\s*+(?:$|#|[-_*]{3,}\s*$|```|\\(?:page|column)|</?div)")
_UNDERLINE_LEVELS = {"=": 1, "-": 2}
_PLAIN_TITLE = re.compile(r"[A-Z][A-Za-z '’()-]{0,60}")
# Where a whole block has come as one line, these begin lines of their own.
_RUN_TOGETHER = re.compile(
    r"(?<=\S) (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [\w (),-]{3,80} (?:Armou?r Class|AC) "
    r"|(?:Armou?r Class|Hit Points|AC|HP|Speed|Challenge|CR):? [0-9]|STR DEX|Saving Throws [A-Z]"
    r"|(?<!Damage )(?<!Condition )(?:Skills|Senses|Languages|(?:Damage |Condition )?Immunities"
    r"|(?:Damage )?Resistances) )"
    r"|(?<=[.)]) (?=[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}(?: \([^()]{1,40}\))?\. )"
)
_HEADING_IN_A_RUN = re.compile(
    r"(?<=[.)]) ((?:Bonus |Legendary )?Actions|Reactions|Traits|(?:BONUS |LEGENDARY |RE)?ACTIONS) "
)
_BOTH_FIGURES = re.compile(r"(?:Armou?r Class|AC):? [0-9].{0,100} (?:Hit Points|HP):? [0-9]")
_BEFORE_FIGURES_IN_A_SENTENCE = re.compile(r"\b(?:has|have|with|and|an|is|of|to|its|their) ?\(?$")
_END_OF_A_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z]")
_LABEL = r"Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Challenge|CR"
_ROW_OF_LABELS = re.compile(rf"(?:(?:{_LABEL}) ?+){{2,8}}")


class Line(NamedTuple):
    number: int
    text: str  # Empty for a blank line, or a rule.
    heading: int = 0  # Its level in Markdown, if it is one.
    has_bold_name: bool = False  # It begins as in `***Bite.***`.
    bold_lead: str = ""  # The words in bold that it begins with, with or without a full stop.
    is_bullet: bool = False
    is_quoted: bool = False
    depth: int = 0  # How many code fences and Homebrewery's `{{` are open around it.
    after_a_gap: bool = False  # A blank line or a rule stands above it.


def leads_up_to_figures(text: str) -> bool:
    """As `The rope has` does to `AC 20, HP 90`, which is no stat block."""
    return _BEFORE_FIGURES_IN_A_SENTENCE.search(text[-10:]) is not None


def lines_of(text: str) -> Iterator[Line]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    rows = _with_labels_by_their_figures(_with_marked_headings(text.split("\n")))
    braces, in_fence, in_a_quote = 0, False, False
    for number, written in enumerate(rows, 1):
        in_a_quote = _is_marked(written) or (in_a_quote and _stays_in_the_quote(rows, number - 1))
        depth_before = braces + (1 if in_fence else 0)
        braces += written.count("{{") - written.count("}}")
        if _FENCE.match(written):
            written, in_fence = "", not in_fence
        depth = braces + (1 if in_fence else 0)
        shown = markup.without_html(written).split("\n")
        parts = [_line(number, each, depth=max(depth, depth_before)) for each in shown]
        # What a tag at a line's end or start leaves is no blank line.
        for line in [each for each in parts if each.text] or parts[:1]:
            yield from _parted(line._replace(is_quoted=in_a_quote))
        if depth < depth_before:
            yield Line(number, "", depth=depth)


def _is_marked(row: str) -> bool:
    return row.lstrip().startswith(">")


def _stays_in_the_quote(rows: list[str], place: int) -> bool:
    """In Markdown a quote's paragraph may go on without its mark. Lore has no figures."""
    above, row, *below = rows[place - 1 : place + 2]
    if _ENDS_A_QUOTE.match(row):
        return False
    is_a_new_sentence = above.rstrip().endswith(".") and row.lstrip("*_ ")[:1].isupper()
    return not is_a_new_sentence or any(map(str.isdigit, row)) or any(map(_is_marked, below))


def _with_marked_headings(rows: list[str]) -> list[str]:
    """A heading that is underlined gets its `#`. Three dashes are more often a rule."""
    marked = list(rows)
    for place in range(1, len(rows) - 1):
        above, title, below = (row.strip() for row in rows[place - 1 : place + 2])
        level = _UNDERLINE_LEVELS.get(below[:1])
        is_underlined = len(below) > 3 and not below.strip(below[0])
        is_title = not above and _PLAIN_TITLE.fullmatch(title)
        if level and is_underlined and is_title:
            marked[place] = f"{'#' * level} {title}"
    return marked


def _with_labels_by_their_figures(rows: list[str]) -> list[str]:
    """A table of one row under `| Armor Class | Hit Points |` becomes a line for each column."""
    joined = list(rows)
    for place, row in enumerate(rows[:-2]):
        if "|" in row and _ROW_OF_LABELS.fullmatch(" ".join(labels := _cells(row))):
            figures = _cells(rows[place + 2])
            if len(figures) == len(labels):
                margin = "> " if row.startswith(">") else ""
                pairs = zip(labels, figures, strict=True)
                joined[place] = "\n".join(f"{margin}{label} {figure}" for label, figure in pairs)
                joined[place + 2] = ""
    return joined


def _cells(row: str) -> list[str]:
    return [plain(cell) for cell in row.strip("> |").split("|")]


def _line(number: int, written: str, depth: int) -> Line:
    margin = _MARGIN.match(written)
    assert margin  # Every part of it is optional.
    rest = markup.without_links(written[margin.end() :])
    text = " ".join(plain(_STYLING.sub(" ", rest)).translate(_PLAIN).split())
    bold_lead = _BOLD_LEAD.match(rest)
    return Line(
        number=number,
        text="" if _DECORATION.fullmatch(text) else text,
        heading=len(margin["hashes"] or ""),
        has_bold_name=bool(_BOLD_NAME.match(rest)),
        bold_lead=bold_lead[1].strip() if bold_lead else "",
        is_bullet=bool(margin["bullet"]),
        depth=depth,
    )


def _parted(line: Line) -> Iterator[Line]:
    """Where a block's lines have run together, each by itself."""
    figures = _BOTH_FIGURES.search(line.text)
    lead = line.text[: figures.start()] if figures else ""
    if not figures or leads_up_to_figures(lead) or _END_OF_A_SENTENCE.search(lead):
        yield line
        return
    with_headings_apart = _HEADING_IN_A_RUN.sub(r"\n\1\n", line.text)
    first, *others = _RUN_TOGETHER.sub("\n", with_headings_apart).split("\n")
    yield line._replace(text=first)
    for text in others:
        yield Line(line.number, text, is_quoted=line.is_quoted, depth=line.depth)
