"""What follows from a sheet's six scores, its level and its dice."""

import re
from fractions import Fraction

from tracker.engine.facade import Combatant, Dice, Number, Pack, rolling
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.clauses import Clause, Rule
from tracker.games.fifth_edition.srd import classes

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_LEAST_MODIFIER = -5
_A_CHALLENGE = re.compile(r"[0-9]{1,2}/[1-9]|[0-9]{0,2}\.[0-9]{1,3}|[0-9]{1,2}")
_AS_PLAIN_FIGURES = str.maketrans({",": ".", "½": "1/2", "¼": "1/4", "⅛": "1/8"})


def modifier(pack: Pack, who: Combatant, score: str) -> int:
    if who.conditions and score in ("int", "cha") and clauses.any_has(who, Rule.WITLESS):
        return _LEAST_MODIFIER
    return _by_the_sheet(pack, who, score)


def _by_the_sheet(pack: Pack, who: Combatant, score: str) -> int:
    return (int(pack.value(who, score) or 10) - 10) // 2 if score in pack.sheet else 0


def highest_total(dice: Dice) -> int:
    return int((rolling.bounds(dice).high or 0) + dice.bonus)


def proficiency_bonus(level_or_challenge: int) -> int:
    return 2 + max(level_or_challenge - 1, 0) // 4


def proficiency(pack: Pack, who: Combatant) -> int:
    return proficiency_bonus(pack.value(who, "level") or 0)


def save_bonus(pack: Pack, who: Combatant, score: str) -> int:
    if (own := pack.value(who, f"{score}_save")) is not None:
        return int(own) + modifier(pack, who, score) - _by_the_sheet(pack, who, score)
    is_trained = score in classes.saves(classes.on_a_sheet(who.sheet))
    return modifier(pack, who, score) + (proficiency(pack, who) if is_trained else 0)


def has_figures_for(who: Combatant, score: str) -> bool:
    return score in who.sheet or f"{score}_save" in who.sheet


def skill_bonus(pack: Pack, who: Combatant, skill: str) -> int | None:
    words = re.escape(skill.replace("-", " "))
    found = re.search(rf"{words} ?([-+][0-9]{{1,2}})", pack.value(who, "skills") or "", re.I)
    return int(found[1]) if found else None


def passive_perception(pack: Pack, who: Combatant) -> int:
    senses = str(pack.value(who, "senses") or "")
    if found := re.search(r"passive perception\W*([0-9]{1,2})", senses, re.IGNORECASE):
        return int(found[1])
    trained = skill_bonus(pack, who, "perception")
    return 10 + (modifier(pack, who, "wis") if trained is None else trained)


def challenge_named(typed: str) -> str:
    """As the table names it: `1/4` for `0.25`, `0,25`, `¼` or `1/4 (50 XP)`."""
    figure = typed.partition("(")[0].translate(_AS_PLAIN_FIGURES).replace(" ", "")
    return str(Fraction(figure)) if _A_CHALLENGE.fullmatch(figure) else typed


def challenge(pack: Pack, who: Combatant) -> Fraction | None:
    named = challenge_named(str(pack.value(who, "cr")))
    return Fraction(named) if _A_CHALLENGE.fullmatch(named) else None


def least_armour_class(pack: Pack, who: Combatant, clause: Clause, own: Number) -> Number:
    """Where it goes by a Dexterity that the sheet lacks, its `own` is taken to hold that."""
    if not clause.which:
        return clause.needs
    unarmoured = 10 + modifier(pack, who, "dex") if "dex" in who.sheet else own
    return unarmoured + clause.needs - 10


def size_of(pack: Pack, who: Combatant) -> int:
    """Its place among the sizes. One that has grown or shrunk may be past their ends."""
    own = SIZES.index(pack.value(who, "size") or "medium")
    if not who.conditions:
        return own
    if clauses.any_has(who, Rule.LARGER):
        own += 1
    if clauses.any_has(who, Rule.SMALLER):
        own -= 1
    return own
