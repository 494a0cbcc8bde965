"""The rolls that Obsidian's Dice Roller plugin puts in a note, such as `` `dice: 2d6+3` ``."""

import re

_ROLL = re.compile(r"`dice(?:-mod|[+-])?:([^`\n]*+)`")
_SHOWN_TEXT = re.compile(r"\|text\(([^()]*+)\)")
_D20_ROLL = re.compile(r"1?d20 ?([+-]) ?([0-9]++)")


def as_shown(text: str) -> str:
    """With each roll as the note shows it."""
    return _ROLL.sub(_shown_roll, text)


def _shown_roll(roll: re.Match[str]) -> str:
    if text := _SHOWN_TEXT.search(roll[1]):
        return text[1]
    formula = roll[1].partition("|")[0].strip()
    check = _D20_ROLL.fullmatch(formula)
    return check[1] + check[2] if check else formula
