"""All of this game that an importer may use: the game's own readers of stat blocks.

An import is read by the code that will play it, so that the two cannot disagree.
"""

from tracker.games.fifth_edition.figures import SIZES, proficiency_bonus
from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.reading.guards import HEADINGS as GUARD_HEADINGS
from tracker.games.fifth_edition.reading.guards import as_trait as guard_as_trait
from tracker.games.fifth_edition.reading.guards import read as read_guard
from tracker.games.fifth_edition.reading.phrases import CONDITIONS, KINDS
from tracker.games.fifth_edition.reading.prose import around_the_attack
from tracker.games.fifth_edition.reading.prose import read as read_ability
from tracker.games.fifth_edition.reading.spellcasting import read as read_spellcasting
from tracker.games.fifth_edition.reading.spellcasting import slot_counter
from tracker.games.fifth_edition.reading.stat_block import read as read_stat_block
from tracker.games.fifth_edition.rests import HIT_DICE
from tracker.games.fifth_edition.srd.classes import HIGHEST_LEVEL, pact_counter, slots_of_class
from tracker.games.fifth_edition.srd.classes import NAMES as SRD_CLASSES
from tracker.games.fifth_edition.srd.monsters import limit_of, routines_of

__all__ = [  # noqa: RUF022 (grouped by subject, not sorted)
    # The game's words
    "CONDITIONS", "GUARD_HEADINGS", "HIT_DICE", "KINDS", "SIZES", "SRD_CLASSES", "pact_counter",
    "slot_counter",
    # Its rules
    "HIGHEST_LEVEL", "proficiency_bonus", "slots_of_class",
    # Its readers of prose
    "Ability", "around_the_attack", "guard_as_trait", "read_ability", "read_guard",
    "read_spellcasting", "read_stat_block",
    # Its readers of the SRD's data
    "limit_of", "routines_of",
]  # fmt: skip
