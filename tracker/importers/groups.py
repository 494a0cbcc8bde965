"""A file's groups, whose members would share one turn, beside the initiatives that they rolled."""

from collections import defaultdict

from tracker.importers.roster_builder import Creature, RosterBuilder


def keep_rolled_initiatives(builder: RosterBuilder) -> None:
    """Where the members of any group rolled apart, the file's groups are only labels."""
    members = [each for each in builder.creatures if "group" in each]
    rolls: defaultdict[str, set[object]] = defaultdict(set)
    for each in members:
        if "initiative" in each:
            rolls[_group_key(each)].add(each["initiative"])
    if any(len(rolled) > 1 for rolled in rolls.values()):
        label = builder.headings.free_key("group")
        builder.note(f"a group's members rolled their own initiative, so it is kept as {label}")
        for each in members:
            each[label] = each.pop("group")
        return
    for each in members:
        for roll in rolls[_group_key(each)]:  # It may stand in any member's row.
            each["initiative"] = roll


def _group_key(creature: Creature) -> str:
    """`yes` makes a group of each kind of creature."""
    group = str(creature["group"]).casefold()
    return f"{creature['name']} group".casefold() if group == "yes" else group
