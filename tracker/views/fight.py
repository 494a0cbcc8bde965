"""The fight and its combatants in a few words each."""

from typing import Literal, NamedTuple

from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.model import secrets, timers
from tracker.model.encounter import Combatant, Condition, Cue, Encounter
from tracker.text import counted


class PageLine(NamedTuple):
    """A line of a page to read, such as the game's tables."""

    text: str = ""
    kind: Literal["text", "heading", "stand-in"] = "text"


NOT_SHOWN = "not shown yet"  # To the players.


def stage(encounter: Encounter) -> str:
    if encounter.over:
        return f"ended after {counted(encounter.round, 'round')}"
    return f"round {encounter.round}" if encounter.round else "not started"


def condition_tags(encounter: Encounter, who: Combatant) -> list[str]:
    """For the GM."""
    tags = [("secretly " if x.secret else "") + tag(encounter, x) for x in who.conditions]
    hides_with_its_owner = who.owner and not who.hidden and secrets.is_hidden(encounter, who)
    return ["hidden", *tags] if hides_with_its_owner and not who.arrives else tags


def tag(encounter: Encounter, condition: Condition) -> str:
    if condition.ends is None:
        return condition.title
    return f"{condition.title} ({timers.rounds_left(encounter, condition.ends)})"


def status_tags(game: Game, who: Combatant) -> list[str]:
    if who.arrives:
        return [f"arrives in round {who.arrives}"]
    states = {"down": game.score.down(who), "waiting": who.delayed, "hidden": who.hidden}
    states[NOT_SHOWN] = who.unrevealed and not (who.hidden or who.in_party)
    shown_as = [f"as {who.shown_as}"] if who.shown_as else []
    return [*(word for word, holds in states.items() if holds), *shown_as]


def all_tags(encounter: Encounter, game: Game, who: Combatant) -> str:
    return ", ".join([*condition_tags(encounter, who), *status_tags(game, who)])


def initiative_of(game: Game, who: Combatant) -> str:
    return "" if who.initiative is None else descriptions.of_initiative(game.pack, who.initiative)


def cues_to_come(encounter: Encounter) -> list[Cue]:
    return [] if encounter.over else [cue for cue in encounter.cues if cue.round > encounter.round]


def summary_figures(game: Game, who: Combatant) -> str:
    """The fields that the pack wants in the initiative list."""
    held = ((game.pack.sheet[x], game.sheets.as_it_counts(who, x)) for x in game.pack.summary)
    return "  ".join(f"{field.title} {field.show(x)}" for field, x in held if x is not None)


def row_summary(game: Game, who: Combatant) -> str:
    return "  ".join(filter(None, (game.score.summary(who), summary_figures(game, who))))
