"""The fight and its combatants in a few words each."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.model import secrets, timers
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant, Cue, Encounter
from tracker.text import counted


class PageLine(NamedTuple):
    """A line of a page to read, such as the game's tables."""

    text: str = ""
    kind: Literal["text", "heading", "stand-in"] = "text"


ZONE = "◎"
NOT_SHOWN = "not shown yet"  # To the players.


def stage(encounter: Encounter) -> str:
    if encounter.over:
        return f"ended after {counted(encounter.round, 'round')}"
    return f"round {encounter.round}" if encounter.round else "not started"


def condition_tags(encounter: Encounter, who: Combatant) -> list[str]:
    """For the GM."""
    if not (who.conditions or who.owner):
        return []
    zones_last = sorted(each_once(encounter, who), key=lambda held: bool(held.zone))
    tags = [("secretly " if x.secret else "") + tag(encounter, x) for x in zones_last]
    hides_with_its_owner = who.owner and not who.hidden and secrets.is_hidden(encounter, who)
    return ["hidden", *tags] if hides_with_its_owner and not who.arrives else tags


def each_once(encounter: Encounter, who: Combatant) -> Sequence[Condition]:
    """Of its conditions that are alike but for their sources, the one that lasts longest."""
    if len(who.conditions) < 2:
        return who.conditions
    found: dict[object, Condition] = {}
    for place, held in enumerate(who.conditions):
        key = (held.name, held.secret) if held.source or held.zone else place
        if key not in found or timers.outlasts(encounter, held.ends, found[key].ends):
            found[key] = held
    return list(found.values())


def title_of(condition: Condition) -> str:
    return f"in {condition.title}" if condition.zone else condition.title


def tag(encounter: Encounter, condition: Condition) -> str:
    return title_of(condition) + ("" if condition.zone else length_left(encounter, condition))


def length_left(encounter: Encounter, effect: Condition) -> str:
    """Such as ` (3)` for rounds, or ` (10 min)`. Empty for one without a timer of its own."""
    if effect.ends is None or effect.part_of:
        return ""
    time = timers.time_left(encounter, effect.ends)
    return f" ({time or timers.rounds_left(encounter, effect.ends)})"


def has_acted(encounter: Encounter, who: Combatant) -> bool:
    """As one of several, in a turn that is under way or still to come."""
    if not who.is_done_early(encounter.round) or encounter.acting is None:
        return False
    is_alone = who.id == encounter.turn and len(encounter.mates(who)) == 1
    return not is_alone or sum(x.is_done_early(encounter.round) for x in encounter.combatants) > 1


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
