"""The party as it goes from one fight into another."""

from attrs import evolve

from tracker import limits
from tracker.commands.context import CommandContext
from tracker.engine.sheet_rules import DAMAGE_TAKEN
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Encounter


def carried_over(who: Combatant, new_id: int) -> Combatant:
    """With its wounds, its counters and its lasting conditions, and nothing of the old fight."""
    return Combatant(
        id=new_id,
        name=who.name,
        side=who.side,
        tie=new_id,
        notes=who.notes,
        hidden=who.hidden and not who.arrives,
        sheet=who.sheet,
        conditions=who.lasting_conditions,
        counters=tuple(
            c._replace(now=c.most) if c.reset in ("turn", "round") else c for c in who.counters
        ),
        origin=who.origin,
    )


def with_only_the_party(old: Encounter) -> Encounter:
    start = Encounter(
        old.title,
        old.rules,
        base=old.base,
        demo=old.demo,
        party_from=old.title,
        next_id=len(old.party) + 1,
        saved_stacks=old.saved_stacks,
    )
    return start.put(*(carried_over(who, number) for number, who in enumerate(old.party, 1)))


def bring_in(context: CommandContext, party: list[Combatant], source: str) -> None:
    """Whoever is there already, by name, is brought up to date. So twice is the same as once."""
    present = {who.name.casefold(): who for who in context.encounter.combatants}
    joined, updated = [], []
    for member in party:
        if (waiting := present.get(member.name.casefold())) is None:
            joined.append(_joining(context, member))
        elif waiting.marker:
            raise Refused(f"a marker is called {member.name} there: rename it")
        else:
            updated.append(_up_to_date(context, waiting, member))
    context.put(*joined, *updated)
    if len(context.encounter.combatants) > limits.COMBATANTS:
        raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants")
    context.update(party_from=source)
    context.confide(
        "The party comes from {source} to {title}: {who}.",
        source=source,
        title=context.encounter.title,
        who=[*joined, *updated],
    )
    if updated:
        context.hint(f"Here already, and now up to date: {names.of(updated)}.")


def _joining(context: CommandContext, member: Combatant) -> Combatant:
    blank = context.new_combatant(member.name)
    context.encounter = names.claimed(context.encounter, member.name)
    return evolve(member, id=blank.id, tie=blank.tie, joined_as=blank.joined_as)


def _up_to_date(context: CommandContext, waiting: Combatant, member: Combatant) -> Combatant:
    """It keeps what was prepared for it: its place, its position, conditions and further fields.

    After an earlier hand-over, an untimed condition may have come with that, and is dropped.
    """
    pack, came_before = context.game.pack, bool(context.encounter.party_from)
    further = {k: v for k, v in waiting.sheet.items() if k not in (*pack.sheet, DAMAGE_TAKEN)}
    prepared = (held for held in waiting.conditions if held.ends or not came_before)
    own_notes = "" if came_before or waiting.notes in member.notes else waiting.notes
    return evolve(
        waiting,
        name=member.name,
        side=member.side,
        notes="\n".join(filter(None, (member.notes, own_notes))),
        sheet=member.sheet if came_before else further | member.sheet,
        conditions=(*member.conditions, *(held for held in prepared if not member.has(held.name))),
        counters=member.counters,
        origin=member.origin,
    )
