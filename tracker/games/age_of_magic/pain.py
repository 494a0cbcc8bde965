"""Pain: the roll that a new wound calls for, and what it costs."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Dice,
    Field,
    Modifier,
    Number,
    Pack,
    Record,
    Resolution,
    Timer,
    aside,
    conditions,
    party_only,
    state,
)
from tracker.games.age_of_magic import action_points, mark, rolls

_UNCONSCIOUS, _REELING, _WINCING = "unconscious", "reeling", "wincing"


class PainCause(NamedTuple):
    """What the pain of a wound depends on, besides its level. Either may be unknown."""

    weapon: str = ""
    part: str = ""


def cause_of(pack: Pack, item: Record, spot: str | None) -> PainCause:
    words = mark.words_of(spot)
    part = next((name for name in pack.tables["pain_by_part"].names if name in words), "")
    return PainCause(item.get("strikes") or "", part)


def is_rolled(context: ActionContext, who: Combatant, wound: str) -> bool:
    hurts = wound in context.pack.tables["pain_by_wound"].names
    has_figures = rolls.has_figures(context.pack, who, "wp", "combat")
    return hurts and has_figures and not context.game.score.down(who)


def dice_for(context: ActionContext, who: Combatant, wound: str, cause: PainCause) -> Dice:
    """Call it before the wound is on the sheet, whose penalty does not count yet."""
    stack = rolls.by_figures(context, who, "pain", "wp", "combat")
    for by, name in (("weapon", cause.weapon), ("part", cause.part), ("wound", wound)):
        if name:
            value = context.pack.tables[f"pain_by_{by}"].named(name).value
            stack.add(f"pain_{by}", f"the {by}", value, detail=name, by_the_gm=True)
    return rolls.close_risking(stack, "pain_roll")


def feel(resolution: Resolution, pack: Pack, who: Combatant, dice: Dice) -> None:
    table = pack.tables["pain_results"]
    total = resolution.roll(
        "{who}'s pain", dice, who=who, by=who, alike=lambda x: table.at(x).name
    ).total
    field = Field("pain", "choice", choices=table.names)
    result = resolution.rule(field, table.at(total).name, of=who.name)
    resolution.decide(result)
    sums = aside(party_only(who, " ({total})", total=total))
    resolution.say("Pain{sums}: {who} is {result}.", who=who, result=state(result), sums=sums)
    if result == _UNCONSCIOUS:
        conditions.afflict(resolution, who, Condition(_UNCONSCIOUS))
    elif result in (_REELING, _WINCING):
        action_points.lose(resolution, who, 1 if result == _WINCING else None)
        _hamper(resolution, who, result, table.named(result).data["penalty"])


def _hamper(resolution: Resolution, who: Combatant, name: str, penalty: Number) -> None:
    """To the end of the round. As with wounds, only the worst counts."""
    now = resolution.now(who)
    if now.has(_REELING):
        return
    resolution.change(who, conditions=tuple(c for c in now.conditions if c.name != _WINCING))
    modifiers = (Modifier(name, penalty, "roll"), Modifier(name, penalty, "damage"))
    ends = Timer(max(1, resolution.encounter.round))
    conditions.afflict(resolution, who, Condition(name, ends, modifiers))
