"""Bringing new combatants into the fight."""

from collections.abc import Mapping, Sequence
from itertools import chain
from itertools import count as numbers_from
from typing import Any, NamedTuple

from attrs import evolve

from tracker import limits
from tracker.commands.context import CommandContext
from tracker.commands.library import fields as library_fields
from tracker.commands.scope import Scope
from tracker.commands.sheet_edits import SheetEdit
from tracker.dice.notation import parse
from tracker.engine.play import rounds
from tracker.engine.run.narration import gm
from tracker.engine.turns import turns
from tracker.errors import Refused, unknown
from tracker.model import names
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant, is_party, side_key
from tracker.storage.codec import from_plain
from tracker.storage.library.index import LibraryEntry
from tracker.text import listed, read_name

Pairs = Sequence[tuple[str, str]]
CONDITIONS = "conditions"  # Only a record that was read from a save has this key.


class Arrival(NamedTuple):
    """Copies of one creature that are about to join."""

    fields: Mapping[str, Any]  # With its `name`, and perhaps a `count`.
    entry: LibraryEntry | None = None
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def of_record(cls, record: Mapping[str, Any]) -> "Arrival":
        """From one creature of a roster."""
        held = tuple(from_plain(Condition, each) for each in record.get(CONDITIONS, ()))
        return cls(without(record, [CONDITIONS]), conditions=held)

    @property
    def name(self) -> str:
        return read_name(str(self.fields["name"]))


def without(fields: Mapping[str, Any], replaced: Sequence[str]) -> dict[str, Any]:
    """The fields, less those that are replaced. A replaced `hp` takes `max_hp` with it."""
    gone = {key.casefold() for key in replaced}
    gone |= {f"max_{key}" for key in gone}
    return {key: value for key, value in fields.items() if key not in gone}


def refuse_too_many(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants")


def bring_in(context: CommandContext, arrivals: Sequence[Arrival], typed: Pairs = ()) -> None:
    """The `typed` fields go on top of them all."""
    joined: list[Combatant] = []
    hints: list[str] = []
    for index, arrival in enumerate(arrivals):
        edits = _copies(context, arrival, typed, still_to_come=arrivals[index + 1 :])
        copies = [edit.who for edit in edits]
        hints += edits[0].doubts
        if entry := arrival.entry:
            origins = [library_fields.origin_of(context.scope, entry, edit) for edit in edits]
            copies = [evolve(c, origin=origin) for c, origin in zip(copies, origins, strict=True)]
            hints += _library_hints(context.scope, entry, edits[0], copies[0])
        _seat(context, copies, arrival.name)
        joined += copies
    _announce(context, joined, from_library=any(arrival.entry for arrival in arrivals))
    for hint in dict.fromkeys(hints):
        context.hint(hint)
    if context.encounter.round:
        rounds.roll_for_newcomers(context)
        if context.encounter.turn is None and not context.encounter.over:
            turns.hand_to(context, turns.opener(context))


def from_the_library(scope: Scope, name: str) -> Arrival:
    entry = scope.library.get(name)
    if entry is None or entry.members is not None:
        known = (each.name for each in scope.library.most_alike(name))
        raise Refused(unknown("creature of the library", name, known))
    return Arrival(entry.data, entry)


def summon(
    context: CommandContext, arrival: Arrival, copies: int | str, side: str, typed: Pairs = ()
) -> list[Combatant]:
    """They join that side, and several share a turn. Returns them."""
    before = context.encounter.by_id
    fields = {**arrival.fields, "side": side, "count": copies}
    is_by_sides = any(side_key(who.group) == side_key(side) for who in before.values())
    if str(copies) != "1" and not is_by_sides:
        groups = {who.group for who in before.values()}
        name = f"summoned {arrival.name}"
        numbered = (f"{name} {number}" for number in numbers_from(2))
        fields["group"] = next(x for x in chain([name], numbered) if x not in groups)
    bring_in(context, [arrival._replace(fields=fields)], typed)
    joined = (who for who in context.encounter.combatants if who.id not in before)
    return sorted(joined, key=lambda who: who.seniority)


def as_a_shape(context: CommandContext, arrival: Arrival, typed: Pairs = ()) -> Combatant:
    """The creature with its sheet and its counters, for `become`. It does not join the fight."""
    stored = without(arrival.fields, ["name", "count", "side", *(key for key, _ in typed)])
    return SheetEdit(context, Combatant(0, arrival.name), stored.items(), typed).who


def _copies(
    context: CommandContext, arrival: Arrival, typed: Pairs, still_to_come: Sequence[Arrival]
) -> list[SheetEdit]:
    """Roll how many come, and make each with a name and a sheet of its own."""
    dice = parse(str(arrival.fields.get("count", 1)))
    count = int(context.roll(f"how many {arrival.name}", dice, at_once=True).total)
    if count < 1:
        raise Refused(f"the number of copies is at least 1, not {count}")
    refuse_too_many(len(context.encounter.combatants) + count)
    stored = without(arrival.fields, ["name", "count", *(key for key, _ in typed)])
    if count == 1 and _joins_the_party(arrival, typed):
        context.encounter, called = names.of_a_character(context.encounter, arrival.name)
    else:
        context.encounter, called = names.new_names(context.encounter, arrival.name, count)
    entry = arrival.entry
    source = f"{entry.path}: {entry.name}: " if entry and entry.path else ""
    to_come = {*called, *(each.name for each in still_to_come if context.replay.own_ids)}
    blanks = [context.new_combatant(name, to_come) for name in called]
    if arrival.conditions:
        blanks = [evolve(blank, conditions=arrival.conditions) for blank in blanks]
    return [SheetEdit(context, blank, stored.items(), typed, source) for blank in blanks]


def _joins_the_party(arrival: Arrival, typed: Pairs) -> bool:
    sides = [side for key, side in (*arrival.fields.items(), *typed) if key.casefold() == "side"]
    return bool(sides) and is_party(str(sides[-1]).strip())


def _library_hints(scope: Scope, entry: LibraryEntry, edit: SheetEdit, who: Combatant) -> list[str]:
    hints = []
    held = who.origin.held if who.origin else {}
    taken = [
        f"{library_fields.title(scope, key)} {library_fields.described(scope, key, value)}"
        for key, value in held.items()
        if key not in (*edit.typed, "side") and f"max_{key}" not in edit.typed
    ]
    if edit.typed and taken and scope.game.bestiary:
        hints.append(f"All else is from the library's {entry.name}.")
    elif edit.typed and taken:
        hints.append(f"From the library's {entry.name}: {', '.join(taken)}.")
    if entry.shadows:
        others = listed([path.name for path in entry.shadows])
        hints.append(f"{entry.name} is from {entry.path}, which counts over {others}.")
    return hints


def _seat(context: CommandContext, copies: list[Combatant], name: str) -> None:
    """Newcomers fall in with their group, or with a side that shares one turn."""
    first, present = copies[0], context.encounter.combatants
    allies = [who for who in present if who.allied(first)]
    group = f"{name} group" if first.group.casefold() == "yes" else first.group
    if not group and first.initiative is None:
        group = next((c.group for c in allies if side_key(c.group) == side_key(c.side)), "")
    precedence = allies[0].precedence if allies else 0
    if not group:
        context.put(*(evolve(copy, precedence=precedence) for copy in copies))
        return
    leader = next((who for who in present if who.group == group), None)
    place = leader.place if leader else first.place._replace(precedence=precedence)
    context.put(*(evolve(copy.placed(place), group=group) for copy in copies))


def _announce(context: CommandContext, joined: list[Combatant], from_library: bool) -> None:
    for hidden in (False, True):
        these = [who for who in joined if who.hidden == hidden]
        how = (", from the library" if from_library else "") + (", hidden" if hidden else "")
        if these:
            verb = "join" if len(these) > 1 else "joins"
            aside = gm("{how}", how=how)
            context.say("{who} {verb} the fight{aside}.", *these, who=these, verb=verb, aside=aside)
