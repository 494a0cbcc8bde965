"""Telling a slip of the keys, such as `hp%=3` or `hiden=yes`, from a new field of the GM's."""

from unicodedata import category

from tracker.errors import Refused, nearest
from tracker.model.encounter import SHOWN_AS
from tracker.packs.fields import Field
from tracker.text import key_of

_WORDS_FOR_HIDING = ("hide", "hid", "secret", "unseen")
_WORDS_FOR_A_DISGUISE = ("shown", "show", "as", "disguise", "disguised", "disguised_as")
_ALIKE = 0.75


def refuse_if_any(key: str, value: str) -> None:
    """A typed key that no sheet has makes a new field, unless it looks like a slip."""
    if has_a_stray_sign(key):
        raise Refused("write = to set a field, += to add to it, or -= to take away")
    if meant := secrecy_meant(key, value):
        raise Refused(
            f"this would hide nothing from the players: write {meant}=, "
            "or give a field of your own another name"
        )


def has_a_stray_sign(key: str) -> bool:
    """As `hp%` and `+hp` have. A bracket that closes, as in `speed(fly)`, is part of a name."""
    closes_a_bracket = any(key[-1] == close and opens in key for opens, close in ("()", "[]"))
    ends = key[0] + ("" if closes_a_bracket else key[-1])
    return any(category(each).startswith(("P", "Sm", "Sk", "Sc")) for each in ends if each != "_")


def secrecy_meant(key: str, value: str) -> str:
    """`hidden` or `shown_as`, if the key is a misspelling of one, or another word for it."""
    word, flag = key_of(key), Field("hidden", "flag")
    says_yes = flag.accepts(value) and flag.read(value)
    if says_yes and nearest(word, ["hidden"], _ALIKE):
        return "hidden"
    if says_yes and word in _WORDS_FOR_HIDING and not value.isdigit():  # A hide may be armour.
        return "hidden"
    is_a_name = value[:1].isalpha() and not flag.accepts(value)
    if is_a_name and (word in _WORDS_FOR_A_DISGUISE or nearest(word, [SHOWN_AS], _ALIKE)):
        return SHOWN_AS
    return ""
