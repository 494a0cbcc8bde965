"""Parting a figure from the words after it, as in `14 (shell), 11 when flipped`."""

import re
from typing import NamedTuple

from tracker.errors import Refused, quoted

_BRACKETED = re.compile(r"(?P<figure>[^()]++)\((?P<remark>(?:[^()]|\([^()]*+\))*+)\)")
_DICE = r"[0-9]*+ ?d[0-9]++(?: ?[+-] ?[0-9]++(?:d[0-9]++)?+)*+"
_NUMBER = r"(?:[+-] ?)?[0-9]++(?:[.,'’][0-9]++| [0-9]{3}(?![0-9d]))*+(?: ?%)?+"
_FIGURE = re.compile(rf"{_NUMBER}(?! ?d[0-9%])", re.IGNORECASE)
_ROLLED_FIGURE = re.compile(rf"{_DICE}|[0-9]++ ?/ ?[0-9]++|{_FIGURE.pattern}", re.IGNORECASE)
_RANGE = re.compile(r"(?:[-~]|to|à|bis) ?[0-9]", re.IGNORECASE)
_CHOICE_OR_SUM = re.compile(r"(?:or|ou|oder|and|[0-9\s/+,;x×*&])++", re.IGNORECASE)
_REMARK_START = re.compile(r"\s++[^0-9\s]|[,;:(\[*†/+]|\.\s")
_LEADING_BRACKET = re.compile(r"\((?P<inside>[^()]*+)(?:\)|$)")
_PUNCTUATION = " \t\n,;:."


class Remarked(NamedTuple):
    figure: str
    remark: str = ""


def split_brackets(text: str) -> Remarked | None:
    """`15 (hide)` as 15 and `hide`. None unless the text ends with its only pair of brackets."""
    found = _BRACKETED.fullmatch(text)
    return Remarked(found["figure"].strip(), found["remark"].strip()) if found else None


def split(text: str, *, may_be_dice: bool) -> Remarked | None:
    """The figure that the text begins with, and the rest. None unless the two plainly part."""
    found = (_ROLLED_FIGURE if may_be_dice else _FIGURE).match(text)
    if not found:
        return None
    rest = text[found.end() :]
    remark = rest.strip(" \t\n,;:").removeprefix(". ")
    has_number = any(map(str.isdigit, remark))
    if _RANGE.match(remark) or (has_number and _CHOICE_OR_SUM.fullmatch(remark)):
        raise Refused(
            f"{quoted(text)} is more than one number: write one, with the rest in brackets"
        )
    if not _REMARK_START.match(rest) or remark in ("+", "-", "/"):
        return None
    return Remarked(found.group(), remark)


def leading_bracket(remark: str) -> Remarked | None:
    """`(3d8+9); fast healing 2` as `3d8+9` and the rest. The bracket may be left open."""
    found = _LEADING_BRACKET.match(remark)
    if not found:
        return None
    return Remarked(found["inside"].strip(), remark[found.end() :].lstrip(_PUNCTUATION))
