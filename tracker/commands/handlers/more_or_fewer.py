"""More or fewer of a foe, as the panel of who wins has tried them."""

from collections.abc import Sequence

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, command
from tracker.commands.parameters.who import Several
from tracker.commands.roster.arrivals import refuse_too_many
from tracker.engine.play import rounds
from tracker.model import names
from tracker.model.encounter import Combatant

MORE_OR_FEWER = "more or fewer"


@command(
    MORE_OR_FEWER,
    Section.UNLISTED,
    "add a copy of each of some, and remove others",
    Several("like", key="like"),
    Several("without", key="without"),
)
def more_or_fewer(
    context: CommandContext, like: Sequence[Combatant] = (), without: Sequence[Combatant] = ()
) -> None:
    """Adding rolls no dice, so that the fight which is tried is the one that is made."""
    context.kind = "add" if like else "remove"
    refuse_too_many(len(context.encounter.combatants) + len(like))
    if copies := [_add_a_copy(context, who) for who in like]:
        verb = "join" if len(copies) > 1 else "joins"
        context.say("{who} {verb} the fight.", *copies, who=copies, verb=verb)
    if without:
        rounds.remove(context, list(without))


def _add_a_copy(context: CommandContext, model: Combatant) -> Combatant:
    """Unhurt, beside the other, and right after it in the order."""
    stem = names.split_number(model.name)[0]
    context.encounter, (name,) = names.new_names(context.encounter, stem, 1)
    blank, fresh = context.new_combatant(name), context.game.sheets.at_its_best(model)
    copy = evolve(
        fresh,
        id=blank.id,
        name=name,
        joined_as=blank.joined_as,
        initiative=model.initiative,
        tie=model.tie if model.group else blank.tie,
        precedence=model.precedence,
        group=model.group,
        hidden=model.hidden,
        arrives=model.arrives,
        facing=model.facing,
        origin=model.origin,
    )
    if model.position:
        places = context.game.ground.gathered(context.encounter, [copy], model.position)
        copy = evolve(copy, position=places[copy.id])
    context.put(copy)
    return copy
