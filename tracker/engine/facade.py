"""All of the tracker that a game's code may use.

A game imports from here, from the standard library, from attrs and from its own folder. So the
rest of the tracker can be rearranged without touching any game.
"""

from tracker.dice import odds, rolling
from tracker.dice.notation import ZERO_TO_99, Dice, Term, amount, parse, pool
from tracker.dice.rolling import DiceResult
from tracker.engine.effects import conditions, counters, endings, kinds, shapes, summons, zones
from tracker.engine.effects.harm_rules import HarmRules
from tracker.engine.game.aftermath import Aftermath, NextStep
from tracker.engine.game.bestiary import Article, Bestiary
from tracker.engine.game.choices import MORE, Aim, Choices, Coverage, Picks, SheetAction, with_keys
from tracker.engine.game.game import Game
from tracker.engine.game.reactions import Reaction, hindrance
from tracker.engine.game.score import HitPoints, Score
from tracker.engine.game.sheet_figures import counter_of
from tracker.engine.game.sheet_rules import BodyPart, SheetRules
from tracker.engine.play.play import Play, Procedure
from tracker.engine.play.rounds import add_marker, flee
from tracker.engine.play.tactics import YES, Act, Tactic, Tactics, Use
from tracker.engine.procedures.triggers import outside_any_action, play_ongoing
from tracker.engine.run import natural_rolls
from tracker.engine.run.events import (
    Event,
    Fell,
    FightEnded,
    Harm,
    Harmed,
    Moved,
    Rested,
    RoundEnded,
    TurnEnded,
    TurnResumed,
    TurnStarted,
)
from tracker.engine.run.narration import (
    Part,
    Phrase,
    Written,
    aside,
    fuse_name,
    gm,
    party_only,
    phrase,
    public,
    state,
    weapon_in_brackets,
    weapon_name,
    with_the_weapon,
)
from tracker.engine.run.parts import is_forestalled
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stages import stage
from tracker.engine.run.stops import (
    AND_THEN,
    NOBODY,
    TARGET,
    Alike,
    BuilderLine,
    Option,
    Setting,
    Stop,
    Thrower,
    options_for,
)
from tracker.engine.stacks import checks, defences, ranges, reach, reactions, told_totals
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.gear import hand_over, is_counted, thrown
from tracker.engine.stacks.ready import ready
from tracker.engine.stacks.sheet_access import with_record
from tracker.engine.stacks.stack import Stack
from tracker.engine.turns import turns
from tracker.engine.turns.initiative import Initiative, Roller, party_first
from tracker.errors import Refused, quoted, unknown
from tracker.model import names, order, secrets, space, speeds, timers
from tracker.model.areas import Area, Blast, Template, read_template
from tracker.model.effects import (
    SURPRISED,
    Condition,
    Modifier,
    Ongoing,
    RepeatedSave,
    SaveMoment,
    Source,
    Timer,
    Until,
    Zone,
    ZoneMoment,
)
from tracker.model.encounter import PARTY, Combatant, Counter, Encounter, Fuse, Record, side_key
from tracker.model.picture import Mark, Picture, Ring
from tracker.model.places import ZERO_POINT, Place, Point
from tracker.model.request import Draft, Pace
from tracker.packs.fields import Field
from tracker.packs.pack import Action, Pack
from tracker.packs.tables import Table, TableRow
from tracker.text import (
    Number,
    counted,
    figure,
    is_number,
    key_of,
    listed,
    marked,
    percent,
    read_choice,
    read_number,
    signed,
)

__all__ = [  # noqa: RUF022 (grouped by subject, not sorted)
    # A game, and its roles
    "Game", "Score", "SheetRules", "Choices", "Bestiary", "Play", "HarmRules", "Initiative",
    "Aftermath", "NextStep",
    # What its procedures are given
    "ActionContext", "Encounter", "Procedure", "Resolution",
    # Its pack
    "Action", "Field", "Pack", "Table", "TableRow",
    # Stacks, and the lines of a step
    "AND_THEN", "BuilderLine", "Option", "Setting", "Stack", "options_for", "ranges", "ready",
    "NOBODY", "TARGET", "Pace", "Thrower", "checks", "defences", "outside_any_action",
    "told_totals",
    # Stat blocks
    "MORE", "Aim", "Article", "SheetAction", "with_keys",
    # Harm
    "HitPoints", "kinds",
    # The odds to the end
    "Alike", "stage",
    # Simulated fights
    "YES", "Act", "Draft", "Stop", "Tactic", "Tactics", "Use",
    # Dice
    "ZERO_TO_99", "Dice", "DiceResult", "Term", "amount", "natural_rolls", "odds", "parse", "pool",
    "rolling",
    # Sentences for the log
    "Part", "Phrase", "Written", "aside", "fuse_name", "gm", "party_only", "phrase", "public",
    "state", "weapon_name", "weapon_in_brackets", "with_the_weapon",
    # Events
    "Event", "Fell", "FightEnded", "Harm", "Harmed", "Moved", "Rested", "RoundEnded", "TurnEnded",
    "TurnResumed", "TurnStarted",
    # Counters and reminders
    "Counter", "counter_of", "counters",
    # Combatants and their sheets
    "PARTY", "BodyPart", "Combatant", "Record", "hand_over", "names", "flee", "side_key", "thrown",
    "is_counted", "secrets", "with_record",
    # Conditions and fuses
    "Condition", "Fuse", "Modifier", "RepeatedSave", "Timer", "conditions", "timers",
    "Ongoing", "Source", "Until", "Zone", "ZoneMoment", "endings", "zones", "play_ongoing",
    "SURPRISED", "SaveMoment", "shapes", "speeds", "summons",
    # Reactions
    "Reaction", "reactions", "hindrance", "is_forestalled",
    # The order of turns
    "Place", "Roller", "add_marker", "order", "party_first", "turns",
    # Positions and pictures
    "ZERO_POINT", "Mark", "Picture", "Point", "Ring", "space", "Area", "Blast", "Coverage",
    "Picks", "Template", "reach", "read_template",
    # Reading what the GM types, and refusing it
    "Refused", "is_number", "key_of", "quoted", "read_choice", "read_number", "unknown",
    # Numbers and lists as text
    "Number", "counted", "figure", "listed", "marked", "percent", "signed",
]  # fmt: skip
