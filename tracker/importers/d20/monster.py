"""A creature of a d20 game, as every format's reader hands it over."""

from typing import Literal, NamedTuple, get_args

from attrs import Factory, define

from tracker.importers import size_limits
from tracker.importers.roster_builder import GivenValue

DEFENCES = (
    "damage_vulnerabilities",
    "damage_resistances",
    "damage_immunities",
    "condition_immunities",
)
Section = Literal[
    "traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions"
]
SECTIONS: tuple[Section, ...] = get_args(Section)


class Strike(NamedTuple):
    """An attack that a file gives as figures, or in a game's shorthand."""

    name: str
    bonus: int
    damage: str = ""  # Dice, such as `1d8+3`.
    kind: str = ""


class Feature(NamedTuple):
    """One named paragraph of a stat block, in plain text."""

    name: str
    text: str
    limit: str = ""  # Such as `Recharge 5–6` or `3/Day`, unless the name says so itself.
    uses: str = ""  # A multiattack's choices, as in `Bite + 2 Claw | 3 Longbow`.
    strike: Strike | None = None  # The file's own figures. They count only if the text has none.


@define
class Monster:
    """One stat block, whatever wrote it.

    A reader fills one in, and hands it to `placing.add`, which fits it to the game's sheet. A
    value may be as the file writes it, such as `13 (hide)`. One that is None or empty is left out.
    """

    name: object
    hp: object = None
    ac: object = None
    init_bonus: object = None  # Without one, it is the Dexterity modifier.
    scores: dict[str, object] = Factory(dict)  # By the names in ABILITIES.
    saves: dict[str, object] = Factory(dict)  # Bonuses, by the same names.
    # The lines of its head, and anything else that is worth keeping. These have a meaning in 5e:
    # size, type, subtype, alignment, armour (what the armour class comes from), hit_dice, speed,
    # skills (`stealth +6, history +2`), senses, languages, challenge, xp, damage_resistances,
    # damage_immunities, damage_vulnerabilities, condition_immunities, legendary (how many such
    # actions it has in a round), level, class, spells, description.
    facts: dict[str, object] = Factory(dict)
    sections: dict[Section, list[Feature]] = Factory(dict)
    strikes: list[Strike] = Factory(list)
    given_values: list[GivenValue] = Factory(list)  # Such as side, notes, hidden, count and max_hp.
    is_of_fifth_edition: bool = True  # As opposed to another d20 game, such as Pathfinder.

    def add_feature(self, section: Section, feature: Feature) -> None:
        features = self.sections.setdefault(section, [])
        features.append(feature)
        size_limits.check_fields(len(features))
