"""A character whose sheet has a level, and too little else to simulate a fight with.

The figures are those of the baseline character of The Finished Book (tomedunn/the-finished-book),
rounded to whole numbers. They go onto a simulation's copy of the sheet, and never into a save.
"""

from math import floor
from typing import Any

from attrs import evolve

from tracker.engine.facade import Combatant, Score
from tracker.games.fifth_edition import dying, figures
from tracker.games.fifth_edition.characters import casters
from tracker.games.fifth_edition.reading.abilities import BESIDE, SCORES

ATTACK = "~attack"
ATTACKS_IN_A_ROUND = 2  # Each of d6 + its level, which is 7 + 2L in all.
RANGE = 60  # Feet. Nothing says whether it fights with a blade or a bow.


def _whole(figure: float) -> int:
    return floor(round(figure, 6) + 0.5)


def level_of(score: Score, who: Combatant) -> int:
    """0 for one who gets no stand-in."""
    is_eligible = dying.is_a_character(who) and not who.true_form
    return int(score.pack.value(who, "level") or 0) if is_eligible else 0


def filled_in(score: Score, who: Combatant, has_an_attack: bool) -> Combatant:
    if not (level := level_of(score, who)):
        return who
    pack, bonus = score.pack, _whole(4.6 + level / 3)
    lacking = (each for each in SCORES if not figures.has_figures_for(who, each))
    added: dict[str, Any] = {f"{each}_save": _whole(1.5 + level / 5) for each in lacking}
    if pack.value(who, "ac") is None:
        added["ac"] = _whole(14.7 + level / 6)
    if score.hit_points(who).now is None:
        most = 1 + 7 * level
        added |= {"hp": max(most - score.damage_taken(who), 0), "max_hp": most}
    if casters.known(pack, who) and casters.by_the_sheet(pack, who).needs is None:
        added["spell_attack"] = bonus
    if not has_an_attack:
        attack = {"name": ATTACK, "bonus": bonus, "damage": f"1d6+{level}"}
        added["attacks"] = [attack | {"reach": BESIDE, "range": RANGE}]
    return evolve(who, sheet=who.sheet | added) if added else who


def attacks_as_one(who: Combatant) -> bool:
    """Its damage then holds all that its class would add."""
    attacks = who.sheet.get("attacks")
    return isinstance(attacks, list) and [x.get("name") for x in attacks[:1]] == [ATTACK]
