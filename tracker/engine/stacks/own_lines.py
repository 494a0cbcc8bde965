"""Reading the GM's own lines, such as `-2 slippery deck`, and which way each pulls.

A plus helps a roll, but hinders where it raises a difficulty.
"""

import re
from collections.abc import Mapping

from tracker.dice.notation import Dice, amount
from tracker.errors import Refused, quoted
from tracker.model.effects import Modifier
from tracker.packs.pack import Action
from tracker.packs.reading.checker import refuse_replacement_dice
from tracker.text import MINUSES, Number, is_number, one_line, read_number

HARDER, EASIER = "harder", "easier"

_SIGNED = re.compile(r"[+-][0-9]+")
_SIGNED_LAST = re.compile(r"(.*\S) +([+\-−]\S+)")  # `slippery deck -2`
_AMOUNT = re.compile(r"([+-]\s*)?([0-9.]|d[0-9%])\S*", re.IGNORECASE)


def read_amount(text: str, stack: str) -> str | Number:
    """A modifier's amount, as it is stored."""
    if text.endswith("%") and is_number(text[:-1]):
        return f"{read_number(text[:-1])}%"
    if stack != "damage":
        refuse_replacement_dice(text)
    return amount(text).plain


def read_line(text: str, stacks: Mapping[str, str], stack: str = "") -> Modifier:
    """`-2 slippery deck`, for `stack` or else the main one, or `damage +1d6 sneak` for another."""
    first, _, rest = text.strip().partition(" ")
    if first.casefold() in stacks:
        stack, text = first.casefold(), rest
    text = one_line(text).strip()
    if not _AMOUNT.match(text.translate(MINUSES)) and (last := _SIGNED_LAST.fullmatch(text)):
        text = f"{last[2]} {last[1]}"
    if not (found := _AMOUNT.match(text.translate(MINUSES))):
        raise Refused(
            f"{quoted(text)} is not a modifier: give a number or dice, and what it is for"
        )
    if not stacks:
        raise Refused("this action has no stack to add a line to")
    stack = stack or next(iter(stacks))
    value = read_amount(found[0].replace(" ", ""), stack)
    is_dice = isinstance(value, str) and not value.endswith("%")
    if is_dice and stack == "target" and "roll" in stacks:
        stack = "roll"  # A number to beat takes no dice.
    return Modifier(label=text[found.end() :].strip() or "modifier", amount=value, stack=stack)


def read_lines(text: str, stacks: Mapping[str, str], stack: str = "") -> tuple[Modifier, ...]:
    """A run of bare numbers, such as `-5-1+2`, is a line for each."""
    run = text.translate(MINUSES).strip()
    parts = _SIGNED.findall(run) if re.fullmatch(f"({_SIGNED.pattern})+", run) else [text]
    return tuple(read_line(part, stacks, stack) for part in parts)


def own_line_key(number: int) -> str:
    """The key of the GM's first, second … line in a draft."""
    return f"line{number}"


def scene_line_key(number: int) -> str:
    return f"scene{number}"


def _plus_is_harder(action: Action, stack: str) -> bool:
    if stack == "target":
        return not action.settings.get("under", False)
    return stack not in ("roll", "damage")


def line_for(action: Action, way: str, text: str) -> Modifier:
    """The line that `harder=2` or `easier="1d4 bless"` stands for, in this action."""
    if not action.stacks:
        raise Refused(f"{way}: {action.name} rolls nothing that could be {way}")
    if text.strip().translate(MINUSES).startswith(("+", "-")):
        raise Refused(f"{way}: write it without a sign, as {way}=2")
    deciding = [stack for stack in action.stacks if stack in ("roll", "target")]
    stack = next(iter(deciding or action.stacks))
    if len(text.split()) == 1:
        text = f"{text} {way}"
    try:
        line = read_line(f"+{text.strip()}", action.stacks, stack)
    except Refused:
        raise Refused(f"{way}: expected a number or dice, as in {way}=2") from None
    if _plus_is_harder(action, line.stack) == (way == HARDER):
        return line
    return line._replace(amount=_negated(line.amount))


def _negated(value: str | Number) -> str | Number:
    if isinstance(value, str) and value.endswith("%"):
        return f"{-read_number(value[:-1])}%"
    return (-amount(value)).plain


def _average(value: str | Number) -> float:
    if isinstance(value, str) and value.endswith("%"):
        return read_number(value[:-1])
    dice: Dice = amount(value)
    return dice.bonus + sum(
        term.sign * term.number * (term.low + term.high) / 2 for term in dice.thrown_terms
    )


def effect_of(action: Action, lines: tuple[Modifier, ...]) -> str:
    """In a word or two, for lines of one stack. Empty where they add up to nothing."""
    total = sum(_average(line.amount) for line in lines)
    if not total:
        return ""
    stack = lines[0].stack
    if stack == "damage":
        return "more damage" if total > 0 else "less damage"
    if action.procedure == "table":
        return "a higher row" if total > 0 else "a lower row"
    way = HARDER if (total > 0) == _plus_is_harder(action, stack) else EASIER
    return f"{way} to save" if action.procedure == "area" else way


def example_for(action: Action, stack: str) -> str:
    """One whose sign does what its words say."""
    if stack == "damage":
        return "+2 rage"
    if action.procedure == "table":
        return "+2 bad omen"
    return f"{'+' if _plus_is_harder(action, stack) else '-'}2 slippery deck"
