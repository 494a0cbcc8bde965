"""What follows a hit: a condition or a save, perhaps only for some targets."""

import re

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Field,
    Number,
    stage,
)
from tracker.games.fifth_edition import creature_kinds, effects, figures, given_conditions
from tracker.games.fifth_edition.reading.abilities import Ability, Save


def _save_of(context: ActionContext, ability: Ability) -> Save | None:
    """The one that follows a hit, against any DC that the GM has given."""
    needs = context.given("dc") if "dc" in context.keys else None
    return ability.save._replace(needs=needs) if ability.save and needs else ability.save


def follow_up(
    context: ActionContext, ability: Ability, who: Combatant, cover: Number, drained: int
) -> None:
    """`drained` is the damage that counts for a drain, if it has one."""
    if ability.save is None:
        given_conditions.drain(context, who, ability, drained)
    if ability.proviso or ability.inflicted or ability.save or ability.unread:
        _follow_up(context, ability, who, cover, drained)


@stage
def _follow_up(
    context: ActionContext, ability: Ability, who: Combatant, cover: Number, drained: int
) -> None:
    resolution = context.resolution
    who = resolution.now(who)
    is_past_it = who.has("dead") or (context.fight_game.score.down(who) and not who.in_party)
    is_unfit = creature_kinds.why_unfit(context.fight_game, who, ability.fitness, context.actor)
    if (
        is_past_it
        or is_unfit
        or (ability.proviso and not _is_ruled_to_meet(context, who, ability.proviso))
    ):
        return
    given_conditions.give(context, who, ability, ability.inflicted)
    if save := _save_of(context, ability):
        who = resolution.now(who)
        throw = effects.plan(context, ability, save, who, cover)
        if effects.resolve(context, ability, save, [throw]).results[who.id].saved:
            return
        given_conditions.drain(context, who, ability, drained)
    effects.leave_unread_to_gm(context, ability, [resolution.now(who)])


def _meets(context: ActionContext, who: Combatant, proviso: str) -> bool | None:
    """A size or a type is read from the sheet. None for anything else, until the GM has said."""
    if not proviso:
        return True
    if (given := context.given("follows")) is not None:
        return bool(given)
    kind = str(context.pack.value(who, "type") or "").casefold()
    if proviso == "a humanoid" and kind:
        return kind.startswith("humanoid")
    if size := re.fullmatch(
        rf"(?:a )?({'|'.join(figures.SIZES)}) or smaller(?: creature)?", proviso.lower()
    ):
        return creature_kinds.is_a(context.fight_game, who, f"{size[1]} or smaller")
    return None


def _is_ruled_to_meet(context: ActionContext, who: Combatant, proviso: str) -> bool:
    if (known := _meets(context, who, proviso)) is not None:
        return context.resolution.outcome("follows", known)
    field = Field(f"follows.{who.id}", "flag", f"Is {who.name} {proviso}?")
    return bool(
        context.resolution.ask(field, default=True, must=True, assuming=f"if it is {proviso}")
    )
