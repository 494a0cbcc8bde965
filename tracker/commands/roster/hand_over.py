"""The party as it goes from one fight into another."""

from collections.abc import Mapping

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.roster.arrivals import refuse_too_many
from tracker.engine.game.game import Game
from tracker.engine.game.score import DAMAGE_TAKEN
from tracker.model import carrying, names
from tracker.model.encounter import Combatant, Encounter
from tracker.text import listed


def _carried_over(
    game: Game, old: Encounter, who: Combatant, new_ids: Mapping[int, int]
) -> Combatant:
    """With its wounds, its counters and its lasting conditions, and nothing of the old fight."""
    new_id, conditions = new_ids[who.id], carrying.lasting_conditions(old, who, new_ids)
    if not any(held.keeps == "shape" for held in conditions):
        who = who.as_itself
    return Combatant(
        id=new_id,
        name=who.usual_name,
        side=who.side,
        tie=new_id,
        notes=who.notes,
        hidden=who.hidden and not who.arrives,
        sheet=who.sheet,
        tallies={k: v for k, v in who.tallies.items() if k.startswith(game.sheets.lasting_tallies)},
        conditions=conditions,
        true_form=who.true_form,
        counters=tuple(
            c._replace(now=c.most) if c.reset in ("turn", "round") else c for c in who.counters
        ),
        origin=who.origin,
    )


def party_of(game: Game, old: Encounter) -> list[Combatant]:
    """One that had to go by another name has its own again, unless an ally has taken that."""
    taken = {who.name.casefold() for who in old.party}
    party = (evolve(x, own_name="") if x.own_name.casefold() in taken else x for x in old.party)
    new_ids = {who.id: number for number, who in enumerate(old.party, 1)}
    return [_carried_over(game, old, who, new_ids) for who in party]


def with_only_the_party(game: Game, old: Encounter) -> Encounter:
    start = Encounter(
        old.title,
        old.rules,
        base=old.base,
        demo=old.demo,
        party_from=old.title,
        next_id=len(old.party) + 1,
        saved_stacks=old.saved_stacks,
    )
    return start.put(*party_of(game, old))


def bring_in(context: CommandContext, party: list[Combatant], source: str) -> None:
    """One of the party who is there already is brought up to date. So twice is the same as once.

    Where a foe or a marker has a member's name, the member takes a number for this fight.
    """
    here = context.encounter
    waiting = {who.usual_name.casefold(): who for who in here.party if not who.marker}
    taken = {who.name.casefold() for who in here.combatants}
    new = [member for member in party if member.name.casefold() not in waiting]
    known = {member.id: waiting[member.name.casefold()] for member in party if member not in new}
    for member in new:
        context.encounter = names.claimed(context.encounter, member.name)
    joined = [_joining(context, member, member.name.casefold() in taken) for member in new]
    new_ids = {member.id: who.id for member, who in zip(new, joined, strict=True)}
    new_ids |= {member: who.id for member, who in known.items()}

    def renumbered(who: Combatant) -> Combatant:
        return evolve(who, conditions=carrying.with_new_ids(who.conditions, new_ids))

    joined = list(map(renumbered, joined))
    updated = [_up_to_date(context, known[x.id], renumbered(x)) for x in party if x.id in known]
    context.put_as_they_stand(*joined, *updated)
    refuse_too_many(len(context.encounter.combatants))
    context.update(party_from=source)
    context.say_to_gm(
        "The party comes from {source} to {title}: {who}.",
        source=source,
        title=context.encounter.title,
        who=[*joined, *updated],
    )
    if updated:
        context.hint(f"Here already, and now up to date: {names.of(updated)}.")
    if renamed := [f"{who.own_name} is {who.name}" for who in joined if who.own_name]:
        context.hint(f"Others here have those names, so in this fight {listed(renamed)}.")


def _joining(context: CommandContext, member: Combatant, name_is_taken: bool) -> Combatant:
    if name_is_taken:
        context.encounter, (name,) = names.new_names(context.encounter, member.name, 1)
        member = evolve(member, name=name, own_name=member.name)
    blank = context.new_combatant(member.name)
    return evolve(member, id=blank.id, tie=blank.tie, joined_as=blank.joined_as)


def _up_to_date(context: CommandContext, waiting: Combatant, member: Combatant) -> Combatant:
    """It keeps what was prepared for it: its place, its position, conditions and further fields.

    After an earlier hand-over, an untimed condition may have come with that, and is dropped.
    """
    pack, came_before = context.game.pack, bool(context.encounter.party_from)
    further = {k: v for k, v in waiting.sheet.items() if k not in (*pack.sheet, DAMAGE_TAKEN)}
    in_rounds = [held for held in waiting.conditions if held.ends and not held.ends.round_seconds]
    prepared = in_rounds if came_before else waiting.conditions
    own_notes = "" if came_before or waiting.notes in member.notes else waiting.notes
    return evolve(
        waiting,
        name=waiting.name if waiting.own_name else member.name,
        side=member.side,
        notes="\n".join(filter(None, (member.notes, own_notes))),
        sheet=member.sheet if came_before else further | member.sheet,
        conditions=(*member.conditions, *(held for held in prepared if not member.has(held.name))),
        tallies=member.tallies,
        counters=member.counters,
        origin=member.origin,
        true_form=member.true_form,
    )
