"""The dice codes of the D6 games, counted in pips: three to a die."""

from tracker.dice.notation import parse


def code_of(pips: int) -> str:
    """14 as `4D+2`."""
    dice, rest = divmod(max(pips, 0), 3)
    return f"{dice}D+{rest}" if rest else f"{dice}D"


def pips_of(text: str) -> int:
    dice = parse(text)
    return 3 * sum(term.number * term.sign for term in dice.terms) + int(dice.bonus)
