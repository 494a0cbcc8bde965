"""HTML and Markdown as the text that they show."""

import html
import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from tracker.errors import Refused

_LINE_TAGS = ("p", "br", "hr", "li", "tr", "div", "section", "dt", *(f"h{n}" for n in range(1, 7)))
_IN_PLACE_OF_TAGS = dict.fromkeys(_LINE_TAGS, "\n") | dict.fromkeys(("td", "th", "dd"), " ")
_LINE_BREAK = re.compile(r"</?br\b[^<>]*+>", re.IGNORECASE)
_EMPHASIS = re.compile(r"`|(?<![0-9])\*++|\*++(?![0-9])|__++|(?<!\w)_|_(?!\w)")
_LINKS_ALONE = MarkdownIt("zero").enable(["link", "image"])
_LINKS_ALONE.validateLink = lambda url: True  # type: ignore[method-assign]  # None is followed.
# Obsidian's own marks, and those of its Dice Roller plugin, such as `` `dice: 2d6+3` ``.
_EMBED = re.compile(r"!\[\[[^\[\]\n]*+\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_ROLL = re.compile(r"`dice(?:-mod|[+-])?:([^`\n]*+)`")
_SHOWN_TEXT = re.compile(r"\|text\(([^()]*+)\)")
_D20_ROLL = re.compile(r"1?d20 ?([+-]) ?([0-9]++)")


class _TextCollector(HTMLParser):
    """Gathers the text of some HTML, for one call of `without_html`."""

    def __init__(self, bold: str) -> None:
        super().__init__()
        self.in_place_of = _IN_PLACE_OF_TAGS | {"b": bold, "strong": bold}
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append(self.in_place_of.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)


def without_html(text: str, bold: str = "") -> str:
    """Each paragraph is on a line of its own, and `bold` stands around the words in bold."""
    tagged, last_bracket, rest = text.rpartition(">")  # A `<` after that opens no tag.
    collector = _TextCollector(bold)
    try:
        collector.feed(tagged + last_bracket)
        collector.close()
        return "".join(collector.pieces) + html.unescape(rest)
    except (AssertionError, ValueError):  # The parser's words for `<![` and an endless `&#999`.
        raise Refused("not valid HTML") from None


def with_line_breaks(text: str, line_break: str = "\n") -> str:
    """For text that is no HTML but for `<br>`, where the `<A>` of `Orc <A>` is to stay."""
    return _LINE_BREAK.sub(line_break, text)


def without_emphasis(text: str) -> str:
    """Also the marks that Markdown would show, as around `*light, mending *`. `2*3` stays."""
    return _EMPHASIS.sub("", text)


def without_links(text: str) -> str:
    """A link or a roll becomes the text that it shows, and a picture goes."""
    return without_web_links(_WIKI_LINK.sub(r"\1", without_embeds(with_rolls_as_shown(text))))


def without_web_links(text: str) -> str:
    if "](" not in text:  # Most text has none, and the parser is slow.
        return text
    parts = _LINKS_ALONE.parseInline(text)[0].children or []
    return "".join(part.content for part in parts if part.type == "text")


def without_embeds(text: str) -> str:
    return _EMBED.sub("", text)


def with_rolls_as_shown(text: str) -> str:
    return _ROLL.sub(_shown_roll, text)


def _shown_roll(roll: re.Match[str]) -> str:
    if text := _SHOWN_TEXT.search(roll[1]):
        return text[1]
    formula = roll[1].partition("|")[0].strip()
    check = _D20_ROLL.fullmatch(formula)
    return check[1] + check[2] if check else formula
