"""Obsidian's markup: links, embeds, emphasis and the Dice Roller plugin's rolls."""

import re

from tracker.importers import markup
from tracker.importers.json_values import as_text

# With a double quote inside, it is a list that holds one `[name, "text"]` pair.
_LINK = re.compile(r'\[\[([^\[\]\n"]++)\]\]')
_LINK_WITHOUT_COMMA = re.compile(r'\[\[([^\[\]\n",]++)\]\]')
_HIDDEN_LINK = re.compile(r"⟦([^⟦⟧]*+)⟧")
_ACTION_COST = re.compile(r"`pf2:([0-3r])`")
_ACTION_SIGNS = {"0": "⭓", "1": "⬻", "2": "⬺", "3": "⬽", "r": "⬲"}
# Bestiaries repeat a figure in brackets for the plugin to roll: `+9 (1d20+9)`, `2d6 (2d6)`.
_REPEATED_BONUS = re.compile(r"([+-][0-9]{1,3}) \(1?d20 ?\1\)")
_REPEATED_DICE = re.compile(r"\b([0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?) \(\1\)")


def statblock_yaml(text: str) -> str:
    """Rewrite the markup that YAML would misread. A link becomes `⟦link⟧`, which is plain text."""
    text = markup.with_rolls_as_shown(markup.without_embeds(text))
    text = _ACTION_COST.sub(lambda found: _ACTION_SIGNS[found[1]], text)
    return markup.without_web_links(_LINK.sub(r"⟦\1⟧", text))


def encounter_yaml(text: str) -> str:
    """As `statblock_yaml`, but `[[Goblin, Snik]]` stays a list, of a creature and its name."""
    return _LINK_WITHOUT_COMMA.sub(r"⟦\1⟧", markup.with_rolls_as_shown(text))


def plain(text: str) -> str:
    """A value of the YAML as the note shows it."""
    text = _HIDDEN_LINK.sub(_shown_link, markup.with_line_breaks(text, " "))
    text = markup.without_emphasis(text)
    return _REPEATED_DICE.sub(r"\1", _REPEATED_BONUS.sub(r"\1", text)).strip()


def name_in(value: object) -> str:
    """A creature's name. That of `[[Bestiary/Goblin|goblins]]` is Goblin."""
    name = _HIDDEN_LINK.sub(lambda link: _target(link[1]), as_text(value))
    if name.startswith("[[") and name.endswith("]]"):
        return _target(name[2:-2])
    return name.partition("|")[0].strip()


def _target(link: str) -> str:
    path, _, _ = link.partition("|")
    page, _, heading = path.rstrip("\\").partition("#")
    if heading and not heading.startswith("^"):
        return heading.strip()
    return page.rpartition("/")[2].removesuffix(".md").strip()


def _shown_link(link: re.Match[str]) -> str:
    return link[1].partition("|")[2] or _target(link[1])
