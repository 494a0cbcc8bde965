"""A blow, against its weapon's difficulty or against a parry."""

from tracker.engine.facade import (
    ActionContext,
    Dice,
    Number,
    Record,
    Stack,
    amount,
    key_of,
    reach,
    ready,
    stage,
    weapon_name,
)
from tracker.games.d6 import attack as attacks
from tracker.games.d6 import pools, reactions, weapons
from tracker.games.d6.attack import Attack
from tracker.games.d6.reactions import Reaction
from tracker.games.d6.this_round import PARRY

_FOR_AN_ARMED_PARRY = 5  # Against the unarmed.
_FOR_AN_ARMED_BLOW = 10  # Against a brawling parry.
_USUAL_LEVEL = "easy"  # A stand-in, for a weapon that neither the sheet nor the list gives one.


def melee(context: ActionContext) -> None:
    attack = _build(context)
    reach.mind(context, weapons.REACH)
    attacks.show_chance(context, attack)
    ready(context)
    _swing(context, attack)


@stage
def _swing(context: ActionContext, attack: Attack) -> None:
    is_armed = attack.weapon["name"] != weapons.BRAWLING["name"]
    verb = (
        weapon_name(context.actor, attack.weapon["name"], "swings the ") if is_armed else "brawls"
    )
    exchange = attacks.roll_to_hit(context, attack, "attack", verb, "at" if is_armed else "with")
    if exchange.hit and context.target:
        attacks.wound(context, attack, context.target)
    may_backfire = attack.backfires_under is not None
    if may_backfire and context.resolution.outcome("backfires", exchange.backfires):
        blade = weapon_name(context.actor, attack.weapon["name"])
        context.say_twist("The {weapon} cuts its own wielder.", weapon=blade)
        attacks.wound(context, attack, context.actor)


def _build(context: ActionContext) -> Attack:
    weapon = weapons.choose(context, for_melee=True)
    is_armed = key_of(weapon.get("skill", "")) != "brawling"
    parry = reactions.choose(context, PARRY)
    energy = pools.is_energy(context, context.target, usually=weapons.is_energy(weapon))
    return Attack(
        weapon=weapon,
        difficulty=_difficulty(context, weapon, parry, is_armed),
        hindrance=attacks.close_hindrance(attacks.hindrance_stack(context)),
        reaction=parry,
        reaction_dice=reactions.dice_for(context, parry),
        dice=_attackers_dice(context, weapon, parry, is_armed),
        energy=energy,
        stun=bool(context.setting("stun")),
        backfires_under=_backfires_under(context, weapon),
    )


def _level_of(context: ActionContext, weapon: Record) -> tuple[str, Number, bool]:
    """Its name, its number, and whether that is a stand-in."""
    table = context.pack.tables["difficulty_levels"]
    is_known = weapon.get("difficulty") in table.names
    row = table.named(weapon["difficulty"] if is_known else _USUAL_LEVEL)
    return row.name, row.value, row.stand_in or not is_known


def _difficulty(
    context: ActionContext, weapon: Record, parry: Reaction | None, is_armed: bool
) -> Number:
    stack = Stack(context, "target", "Difficulty")
    if not (parry and parry.replaces_the_difficulty):
        level, usual, stand_in = _level_of(context, weapon)
        line, number = context.line_for("difficulty", usual, "weapon")
        if context.given("difficulty") is None:
            line = line._replace(detail=level, stand_in=stand_in)
        stack.put(line, number)
    if parry and parry.parries_with != "brawling" and not is_armed:
        stack.add("armed", "armed parry", _FOR_AN_ARMED_PARRY, detail="against the unarmed")
    return attacks.close_difficulty(stack, parry)


def _attackers_dice(
    context: ActionContext, weapon: Record, parry: Reaction | None, is_armed: bool
) -> Dice:
    stack, who = Stack(context, "roll", "Attack", dice=True), context.actor
    names = [weapon["skill"]] if weapon.get("skill") else []
    if key_of(weapon.get("skill", "melee")).startswith("melee"):
        names += ["melee combat", "melee"]
    own = next(((n, code) for n in names if (code := pools.skill_of(context, who, n))), None)
    if own or context.given("skill") is not None:
        name, code = own or ("skill", None)
        line, value = context.line_for("skill", code, "sheet")
        stack.put(line._replace(label=name, detail=""), amount(value))
    else:
        stack.own_stat("dexterity" if is_armed else "own_strength")
    has_the_edge = is_armed and parry is not None and parry.parries_with == "brawling"
    edge = ("against a brawling parry", _FOR_AN_ARMED_BLOW) if has_the_edge else None
    return pools.close_for_actor(context, stack, against=context.target, edge=edge)


def _backfires_under(context: ActionContext, weapon: Record) -> Number | None:
    """A roll below this strikes the wielder, whether or not the target parries."""
    if "backfires" not in weapon:
        return None
    difficulty = context.given("difficulty")
    usual = _level_of(context, weapon)[1] if difficulty is None else difficulty
    return int(usual - weapon["backfires"])
