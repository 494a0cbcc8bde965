"""A shot, against the difficulty of its range or against a dodge."""

from tracker.engine.facade import (
    ActionContext,
    Dice,
    Number,
    Record,
    Stack,
    TableRow,
    amount,
    key_of,
    listed,
    pool,
    ranges,
    ready,
    space,
    stage,
    thrown,
    weapon_name,
)
from tracker.games.d6 import attack as attacks
from tracker.games.d6 import bands, cover, pools, reactions, weapons
from tracker.games.d6.attack import Attack
from tracker.games.d6.cover import Cover
from tracker.games.d6.reactions import Reaction
from tracker.games.d6.this_round import DODGE

_DICE_FOR_LYING_PRONE = 2


def shot(context: ActionContext) -> None:
    attack, band, behind = _build(context)
    attacks.show_chance(context, attack)
    weapons.count_shots(context, attack.weapon)
    ready(context)
    context.result(band=band.name)
    _fire(context, attack, behind)


@stage
def _fire(context: ActionContext, attack: Attack, behind: Cover | None) -> None:
    is_thrown = weapons.is_thrown(attack.weapon)
    verb = (
        weapon_name(context.actor, attack.weapon["name"], "throws the ") if is_thrown else "shoots"
    )
    exchange = attacks.roll_to_hit(context, attack, "shot", verb)
    if exchange.hit and context.target:
        attacks.wound(context, attack, context.target)
    elif context.target and behind and exchange.hits_cover:
        cover.strike(context, behind, attack, context.target)
    if is_thrown:
        thrown(context, attack.weapon["name"])


def _build(context: ActionContext) -> tuple[Attack, TableRow, Cover | None]:
    target, weapon = context.target, weapons.choose(context, for_melee=False)
    if weapons.is_for_melee(weapon):
        context.object_to(f"the {weapon['name']} is for melee, which is an action of its own")
    limits = [weapon[band] for band in bands.BANDS[1:] if band in weapon]
    metres = _metres(context) if limits else None
    dodge = reactions.choose(context, DODGE)
    energy = pools.is_energy(context, target, usually=weapons.is_energy(weapon))
    band = _band(context, limits, metres)
    difficulty = _difficulty(context, band, weapon, dodge)
    hindrance = attacks.hindrance_stack(context)
    behind = cover.choose(context, hindrance)
    _add_lying_prone(context, hindrance, band)
    attack = Attack(
        weapon=weapon,
        difficulty=difficulty,
        hindrance=attacks.close_hindrance(hindrance),
        reaction=dodge,
        reaction_dice=reactions.dice_for(context, dodge),
        dice=_shooters_dice(context, weapon),
        energy=energy,
        stun=bool(context.setting("stun")),
        cover_dice=behind.dice if behind else 0,
    )
    return attack, band, behind


def _metres(context: ActionContext) -> Number | None:
    """None where the band is given instead."""
    has_a_band = context.given("band") is not None
    usual = ranges.Range() if has_a_band else ranges.usual(context, "range")
    metres: Number | None = context.setting("range", *usual)
    band = ranges.usual(context, "band", context.pack.tables["bands"].names, from_map=False)
    if metres is None and not has_a_band and band.value is None:
        ranges.ask_for(context, "range")
    return metres


def _band(context: ActionContext, limits: list[Number], metres: Number | None) -> TableRow:
    if metres is not None:
        reached = bands.band(context, limits, space.tenths(metres))
        if context.given("band") != reached.name:
            context.point_out_unused("band", because=f"that range is {reached.name}")
        return reached
    table = context.pack.tables["bands"]
    if context.given("range") is not None:
        instead = f"give the band instead, as band={listed(table.names, 'or')}"
        context.block(f"the weapon has no ranges on the sheet: {instead}")
    usual = ranges.usual(context, "band", table.names, from_map=False)
    line, name = context.line_for("band", *usual)
    is_unknown = line.assumed and not limits
    if is_unknown and line.setting and ranges.ask_for(context, "band", "range band"):
        line = line._replace(detail="", unknown=True, setting=line.setting._replace(current=""))
    context.resolution.show(line)
    return table.named(name)


def _difficulty(
    context: ActionContext, band: TableRow, weapon: Record, dodge: Reaction | None
) -> Number:
    stack = Stack(context, "target", "Difficulty")
    if not (dodge and dodge.replaces_the_difficulty):
        bands.add_difficulty(context, stack, band)
    if band.name == "long" and "at_long_range" in weapon:
        stack.add("at_long_range", weapon["name"], weapon["at_long_range"], detail="at long range")
    return attacks.close_difficulty(stack, dodge)


def _add_lying_prone(context: ActionContext, stack: Stack, band: TableRow) -> None:
    target = context.target
    is_lying = target is not None and (target.has("prone") or context.fight_game.score.down(target))
    if not (is_lying or context.given("prone")):
        return
    line, prone = context.line_for("prone", is_lying, "condition")
    context.resolution.not_to_repeat.add("prone")
    dice = -_DICE_FOR_LYING_PRONE if band.name in bands.BANDS[:2] else _DICE_FOR_LYING_PRONE
    stack.put(line, pool(dice) if prone else 0)


def _shooters_dice(context: ActionContext, weapon: Record) -> Dice:
    shooter, skill = context.actor, key_of(weapon.get("skill", ""))
    stack = Stack(context, "roll", "Shot", dice=True)
    code, typed = pools.skills(context, shooter).get(skill), context.given("skill") is not None
    if code and not typed:
        stack.add("skill", weapon["skill"].replace("_", " "), amount(code), source="sheet")
    elif skill not in ("", "blaster") and not typed:
        stack.stat("dexterity", shooter)
    else:
        pools.add_skill_or_dexterity(context, stack, "skill", shooter)
    return pools.close_for_actor(context, stack, against=context.target)
