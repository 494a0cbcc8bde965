"""What a combatant has done in this round, and what stands for it until the round ends."""

from tracker.engine.facade import Combatant, Number, Resolution, figure

DECLARED, FORCE_POINT, POINTS_SPENT = "declared actions", "Force Point", "Character Points spent"
DODGE, PARRY = "dodge", "parry"  # Each holds the total that stands.
PARRIES_WITH = "parries with"
OUT_OF_ACTIONS = "out of actions"  # A condition.
_MOVED = "tenths of a metre moved"


def full(reaction: str) -> str:
    return f"full {reaction}"


_SHOWN = (DECLARED, DODGE, full(DODGE), PARRY, full(PARRY))
_FORGOTTEN = (*_SHOWN, FORCE_POINT, POINTS_SPENT, PARRIES_WITH, _MOVED)


def forget(resolution: Resolution) -> None:
    for who in resolution.encounter.combatants:
        for name in (name for name in _FORGOTTEN if name in who.tallies):
            resolution.tally(who, name, None)


def for_the_sheet(who: Combatant) -> list[tuple[str, str]]:
    shown = [(f"This round's {x}", figure(who.tallies[x])) for x in _SHOWN if x in who.tallies]
    return [*shown, (FORCE_POINT, "in use")] if FORCE_POINT in who.tallies else shown


def actions_taken(resolution: Resolution, who: Combatant) -> int:
    """0 once the fight is over, when there are no more rounds."""
    tallies, this_round = resolution.now(who).tallies, resolution.encounter.round
    if this_round and tallies.get("acted_in") == this_round and not resolution.encounter.over:
        return tallies.get("actions", 0)
    return 0


def actions_that_count(resolution: Resolution, who: Combatant) -> int:
    """For its next roll: as many as it has declared, or else as have come with that one."""
    return max(resolution.now(who).tallies.get(DECLARED, 0), actions_taken(resolution, who) + 1)


def count_action(resolution: Resolution, who: Combatant) -> None:
    if this_round := resolution.encounter.round:
        tally = {"acted_in": this_round, "actions": actions_taken(resolution, who) + 1}
        resolution.change(who, tallies=resolution.now(who).tallies | tally)


def only_action(who: Combatant) -> str:
    """The full dodge or parry that it has spent the round on, if any."""
    return next((full(each) for each in (DODGE, PARRY) if full(each) in who.tallies), "")


def has_no_action(who: Combatant) -> bool:
    return who.has(OUT_OF_ACTIONS) or bool(only_action(who))


def count_move(resolution: Resolution, who: Combatant, metres: Number) -> None:
    """Going past half the `move` on its sheet is an action, once in a round."""
    move = who.sheet.get("move")
    if not isinstance(move, int | float) or isinstance(move, bool):
        return
    before = who.tallies.get(_MOVED, 0)
    after = before + round(metres * 10)
    resolution.tally(who, _MOVED, after)
    if before <= move * 10 / 2 < after:
        count_action(resolution, who)
        resolution.hint(f"That is over half of {who.name}'s Move, so it counts as an action.")
