"""What a hit does: damage against resistance, and the wound that it leaves."""

from math import ceil

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Part,
    Record,
    Stack,
    stage,
)
from tracker.games.age_of_magic import pain, rolls, soak, wounds
from tracker.games.age_of_magic.pain import PainCause

_RESISTANCE = "Resistance"


@stage
def follow_hit(context: ActionContext, item: Record, cause: PainCause, margin: Number) -> None:
    if (target := context.target) and _is_wanted(context, item):
        dice, resisted = _dice(context, margin), resistance(context, target)
        total = rolls.total_of(context, "damage", dice, role="damage")
        deal(context, target, total, resisted, cause)


def _is_wanted(context: ActionContext, item: Record) -> bool:
    """A thing with a damage rating is taken for a weapon. One may be thrown to be caught."""
    is_weapon = _is_weapon(context, item)
    if is_weapon and context.action.name != "throw" and context.given("damage") is None:
        return True
    assuming = "" if is_weapon else "unless you go on to damage"
    return bool(context.question("damage", is_weapon, assuming=assuming))


def _is_weapon(context: ActionContext, item: Record) -> bool:
    return "rating" in item or context.given("rating") is not None


@stage
def deal(
    context: ActionContext, target: Combatant, total: Number, resisted: Number, cause: PainCause
) -> None:
    resolution, pack = context.resolution, context.pack
    field = Field("wound", "choice", choices=(wounds.NONE, *pack.tables["wounds"].names))
    whose = target.name if len(context.targets) > 1 else ""
    wound = resolution.rule(field, wounds.for_excess(pack, total - resisted), of=whose)
    if resolution.steps.in_hand.name == _RESISTANCE:  # One roll of damage serves several.
        resolution.steps.play(_RESISTANCE, target).decide(wounds.in_words(wound), total=resisted)
    else:
        resolution.decide(wounds.in_words(wound), resisted)
    resolution.say_upkeep("Damage {total} against {resisted}.", total=total, resisted=resisted)
    if wound == wounds.NONE:
        wounds.suffer(resolution, pack, target, wound)
    elif not context.in_own_game:
        context.leave_to_gm(target, f"a {wounds.in_words(wound)}")
    elif (wound := inflict(context, target, wound, cause)) != wounds.NONE:
        resolution.after_harm(target, context.new_harm(max(0, ceil(total - resisted))))
    context.result(wound=wound)


@stage
def inflict(
    context: ActionContext, who: Combatant, wound: str, cause: PainCause, why: Part = ""
) -> str:
    """The soak, the wound and its pain. Returns the wound as it was taken."""
    resolution, pack = context.resolution, context.pack
    wound = soak.offer(context, who, wound)
    hurts = pain.is_rolled(context, who, wound)
    pain_dice = pain.dice_for(context, who, wound, cause) if hurts else None
    wounds.suffer(resolution, pack, who, wound, why)
    if pain_dice is not None:
        pain.feel(resolution, pack, who, pain_dice)
    return wound


def _dice(context: ActionContext, margin: Number) -> Dice:
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.own_stat("st")
    stack.own_stat("rating")
    stack.add("margin", "half the margin", margin / 2, by_the_gm=True)
    stack.extras()
    return close(context, stack)


def close(context: ActionContext, stack: Stack) -> Dice:
    risked = 0 if stack.unknown else context.question("damage_dice")
    return rolls.close_risking(stack, "damage_roll", risked)


def resistance(context: ActionContext, target: Combatant) -> Number:
    one_of_several = target if len(context.targets) > 1 else None
    stack = Stack(context, "resistance", _RESISTANCE, of=one_of_several, by=target)
    stack.stat("target_st", target)
    stack.stat("armour", target)
    return stack.close("resistance").bonus
