"""The dice that someone rolls: a skill or its attribute, less what further actions cost."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Refused,
    Stack,
    amount,
    key_of,
    pool,
)
from tracker.games.d6 import points, this_round, wild_die

USUAL_ATTRIBUTE = "2D"  # For one that the sheet lacks, where nobody can be asked.
_CODE = Field("code", "code")
_ARMOUR = ("armour", "armour_energy")


def close(context: ActionContext, stack: Stack, key: str) -> Dice:
    return wild_die.for_action(context, stack.close(key, stack.total.as_pool()))


def pips(dice: Dice) -> Number:
    return dice.pool * 3 + dice.bonus


def need_own_rounds(context: ActionContext) -> None:
    if not context.in_own_game:
        raise Refused(f"this lasts for a round of {context.pack.title}, which is not being played")


def skill_of(context: ActionContext, who: Combatant, name: str) -> str | None:
    """Under any spelling."""
    own = skills(context, who).items()
    return next((code for held, code in own if key_of(held) == key_of(name)), None)


def _scale_of(context: ActionContext, who: Combatant | None) -> int:
    """With nobody, as when a timed grenade goes off, it is a character's."""
    name = context.pack.value(who, "scale") if who and context.in_own_game else None
    return int(context.pack.tables["scale_steps"].named(name).value) if name else 0


def add_scale(
    context: ActionContext, stack: Stack, larger: Combatant, smaller: Combatant | None
) -> None:
    """The difference, if the first really is the larger."""
    if (dice := _scale_of(context, larger) - _scale_of(context, smaller)) > 0:
        stack.add(f"scale_{stack.role}", "scale", pool(dice), detail=f"{larger.name} is larger")


def skills(context: ActionContext, who: Combatant) -> dict[str, str]:
    """Every dice code on its sheet: attributes, and any skill that the GM added."""
    prefix = context.sheets.key("")
    found = {}
    for key, value in who.sheet.items():
        name = key.removeprefix(prefix)
        is_code = isinstance(value, str) and _CODE.accepts(value) and amount(value).pool
        if is_code and name not in _ARMOUR:
            found[name] = value
    return found


def add_skill_or_dexterity(context: ActionContext, stack: Stack, key: str, who: Combatant) -> None:
    """Where the sheet has neither, it is the skill that is asked for."""
    if not context.known(key, who) and context.known("dexterity", who):
        stack.stat("dexterity", who)
    elif key == "skill":
        stack.own_stat(key)
    else:
        stack.stat(key, who)


def close_for_actor(
    context: ActionContext,
    stack: Stack,
    against: Combatant | None = None,
    edge: tuple[str, Dice | Number] | None = None,
) -> Dice:
    """The skill that is on the stack, less what further actions and wounds cost.

    `edge` is the label and the value of one more line.
    """
    resolution, who, own = context.resolution, context.actor, stack.total
    points.add_force(resolution, stack, who, own)
    if against:
        add_scale(context, stack, larger=against, smaller=who)
    if edge:
        stack.add("edge", *edge, by_the_gm=True)
    source = "declared" if this_round.DECLARED in who.tallies else "this round"
    usual = this_round.actions_that_count(resolution, who)
    line, actions = context.line_for("actions", usual, source)
    stack.put(line, pool(1 - actions))
    stack.extras()
    warn_if_out_of_actions(context, who)
    block_at_no_dice(context, stack, who, own, "rolls")
    return close(context, stack, "rolls")


def warn_if_out_of_actions(context: ActionContext, who: Combatant) -> None:
    if who.has(this_round.OUT_OF_ACTIONS):
        context.object_to(f"{who.name} has no more actions this round")
    elif only := this_round.only_action(who):
        context.object_to(f"{who.name}'s {only} is its only action this round")


def block_at_no_dice(
    context: ActionContext, stack: Stack, who: Combatant, own: Dice, total: str
) -> None:
    if own.pool > 0 >= stack.total.pool and not context.is_overridden(total):
        context.block(f"{who.name} is down to 0D, and cannot use the skill", override=total)


def dodge(context: ActionContext, who: Combatant) -> Dice:
    stack = Stack(context, "roll", "Dodge", dice=True, of=who)
    add_skill_or_dexterity(context, stack, "dodge", who)
    return close_for_defender(context, stack, who, "dodges")


def close_for_defender(context: ActionContext, stack: Stack, who: Combatant, total: str) -> Dice:
    resolution, own = context.resolution, stack.total
    points.add_force(resolution, stack, who, own)
    if resolution.actor and total == "dodges":
        add_scale(context, stack, larger=resolution.actor, smaller=who)
    if others := this_round.actions_that_count(resolution, who) - 1:
        label = "declared actions" if this_round.DECLARED in who.tallies else "earlier actions"
        stack.add("actions", label, pool(-others))
    stack.extras()
    block_at_no_dice(context, stack, who, own, f"{total}.{who.id}")
    return close(context, stack, total)


def is_energy(context: ActionContext, victim: Combatant | None, usually: bool) -> bool:
    """This has a line in the builder only where the victim's armour has two figures."""
    if victim is None or context.sheets.get(victim, "armour_energy") is None:
        return False
    return bool(context.setting("energy", usually, "weapon" if usually else ""))


def resistance(context: ActionContext, who: Combatant, energy: bool = False) -> Dice:
    """Neither wounds nor further actions touch it."""
    stack = Stack(context, "resistance", "Resistance", dice=True, of=who)
    points.add_force(context.resolution, stack, who, stack.stat("strength", who))
    add_scale(context, stack, larger=who, smaller=context.resolution.actor)
    against_energy = context.sheets.get(who, "armour_energy")
    if energy and context.given("armour") is None and against_energy is not None:
        stack.add(
            "armour", "Armour", amount(against_energy), detail="against energy", source="sheet"
        )
    elif amount(context.stat("armour", who).value) != Dice():
        stack.stat("armour", who)
    return close(context, stack, "resists")
