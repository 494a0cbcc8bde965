"""All of the tracker that a game's code may use.

A game imports from here, from the standard library, from attrs and from its own folder. So the
rest of the tracker can be rearranged without touching any game.
"""

from tracker.dice import odds
from tracker.dice.notation import ZERO_TO_99, Dice, Term, amount, parse, pool
from tracker.dice.rolling import DiceResult
from tracker.engine import (
    conditions,
    counters,
    forecast,
    kinds,
    natural_rolls,
    outlook,
    ranges,
    reminders,
    told_totals,
    turns,
    unused_keys,
)
from tracker.engine.action_context import ActionContext
from tracker.engine.bestiary import Article, Bestiary
from tracker.engine.choices import Aim, Choices, SheetAction, with_keys
from tracker.engine.events import (
    Event,
    Fell,
    FightEnded,
    Harm,
    Harmed,
    Moved,
    Rested,
    RoundEnded,
    TurnEnded,
    TurnStarted,
)
from tracker.engine.game import Game
from tracker.engine.gear import hand_over, thrown
from tracker.engine.harm_rules import HarmRules
from tracker.engine.initiative import Initiative, Roller, party_first
from tracker.engine.narration import Part, Phrase, gm, party_only, phrase, public
from tracker.engine.outlook import DOWN, HURT, UNHARMED, Outlook, Uncounted
from tracker.engine.play import Play, Procedure
from tracker.engine.resolution import Resolution
from tracker.engine.rounds import add_marker, flee
from tracker.engine.score import HitPoints, Score
from tracker.engine.sheet_rules import SheetRules
from tracker.engine.sheets import with_record
from tracker.engine.stack import Stack, ready
from tracker.engine.steps import (
    AND_THEN,
    NOBODY,
    BuilderLine,
    Option,
    Pace,
    Setting,
    Thrower,
    options_for,
)
from tracker.engine.triggers import outside_any_action
from tracker.errors import Refused, quoted, unknown
from tracker.model import names, order, secrets, space, timers
from tracker.model.encounter import (
    PARTY,
    ZERO_POINT,
    Combatant,
    Condition,
    Counter,
    Encounter,
    Fuse,
    Modifier,
    Place,
    Point,
    Record,
    RepeatedSave,
    Timer,
    side_key,
)
from tracker.model.picture import Mark, Picture, Ring
from tracker.packs.fields import Field
from tracker.packs.pack import Pack
from tracker.packs.tables import TableRow
from tracker.text import (
    Number,
    counted,
    figure,
    is_number,
    key_of,
    listed,
    read_choice,
    read_number,
    signed,
)

__all__ = [  # noqa: RUF022 (grouped by subject, not sorted)
    # A game, and its roles
    "Game", "Score", "SheetRules", "Choices", "Bestiary", "Play", "HarmRules", "Initiative",
    # What its procedures are given
    "ActionContext", "Encounter", "Procedure", "Resolution",
    # Its pack
    "Field", "Pack", "TableRow",
    # Stacks, and the lines of the builder
    "AND_THEN", "BuilderLine", "Option", "Setting", "Stack", "options_for", "ranges", "ready",
    "NOBODY", "Pace", "Thrower", "outside_any_action", "told_totals", "unused_keys",
    # Stat blocks
    "Aim", "Article", "SheetAction", "with_keys",
    # Harm
    "HitPoints", "kinds",
    # The odds to the end
    "DOWN", "HURT", "UNHARMED", "Outlook", "Uncounted", "forecast", "outlook",
    # Dice
    "ZERO_TO_99", "Dice", "DiceResult", "Term", "amount", "natural_rolls", "odds", "parse", "pool",
    # Sentences for the log
    "Part", "Phrase", "gm", "party_only", "phrase", "public",
    # Events
    "Event", "Fell", "FightEnded", "Harm", "Harmed", "Moved", "Rested", "RoundEnded", "TurnEnded",
    "TurnStarted",
    # Counters and reminders
    "Counter", "counters", "reminders",
    # Combatants and their sheets
    "PARTY", "Combatant", "Record", "hand_over", "names", "flee", "side_key", "thrown",
    "secrets", "with_record",
    # Conditions and fuses
    "Condition", "Fuse", "Modifier", "RepeatedSave", "Timer", "conditions", "timers",
    # The order of turns
    "Place", "Roller", "add_marker", "order", "party_first", "turns",
    # Positions and pictures
    "ZERO_POINT", "Mark", "Picture", "Point", "Ring", "space",
    # Reading what the GM types, and refusing it
    "Refused", "is_number", "key_of", "quoted", "read_choice", "read_number", "unknown",
    # Numbers and lists as text
    "Number", "counted", "figure", "listed", "signed",
]  # fmt: skip
