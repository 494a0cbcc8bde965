"""What follows from a sheet's six scores, and from its level."""

import re

from tracker.engine.facade import Combatant, Pack

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")


def modifier(pack: Pack, who: Combatant, score: str) -> int:
    return (int(pack.value(who, score) or 10) - 10) // 2 if score in pack.sheet else 0


def proficiency_bonus(level_or_challenge: int) -> int:
    return 2 + max(level_or_challenge - 1, 0) // 4


def save_bonus(pack: Pack, who: Combatant, score: str) -> int:
    own = pack.value(who, f"{score}_save")
    return modifier(pack, who, score) if own is None else int(own)


def has_figures_for(who: Combatant, score: str) -> bool:
    return score in who.sheet or f"{score}_save" in who.sheet


def skill_bonus(pack: Pack, who: Combatant, skill: str) -> int | None:
    words = re.escape(skill.replace("-", " "))
    found = re.search(rf"{words} ?([-+][0-9]{{1,2}})", pack.value(who, "skills") or "", re.I)
    return int(found[1]) if found else None
