"""A blow: its stroke, the defence against it, and its odds."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Option,
    Record,
    Setting,
    Stack,
    TableRow,
    counted,
    counters,
    defences,
    figure,
    gm,
    marked,
    reach,
    ready,
    signed,
    stage,
    with_the_weapon,
)
from tracker.games.rhand import attack, hit, phase, weapon_actions, weapons


def melee(context: ActionContext) -> None:
    context.keys["id"] = weapons.ImpactField.like(context.keys["id"])
    weapon = _weapon(context)
    stroke = _stroke(context)
    odds, stand_in, defence = _odds(context, weapon)
    _pay(context, weapon, stroke, defence)
    attack.show_chance(context, odds)
    context.result(target=odds)
    ready(context)
    _strike(context, weapon, stroke, defence, (odds, stand_in))


@stage
def _strike(
    context: ActionContext,
    weapon: Record,
    stroke: TableRow,
    defence: TableRow,
    needed: tuple[Number, bool],
) -> None:
    """`needed` is the odds, and whether they are a stand-in."""
    odds, stand_in = needed
    phase.note_blow(context)
    hits, total = attack.roll_to_hit(context, odds, stand_in)
    mark = "~" if stand_in else ""
    context.say(
        "{who} strikes at {whom}{weapon}, a {stroke} stroke against {defence}{sums}. {verdict}.",
        who=context.actor,
        whom=context.target or "a foe",
        weapon=with_the_weapon(context.actor, weapon.get("name", "")),
        stroke=stroke.name,
        defence="no defence" if defence.name == "none" else f"a {defence.name}",
        sums=gm(": {total:02} against odds {mark}{odds}", total=total, mark=mark, odds=odds),
        verdict="Hit" if hits else "Miss",
    )
    if hits:
        hit.strike(context, context.target, attack.roll_impact(context, stroke))


def _best_weapon(context: ActionContext, who: Combatant) -> Record:
    return next(iter(weapons.to_strike_with(context.pack, who)), {}) if context.in_own_game else {}


def _weapon(context: ActionContext) -> Record:
    best = _best_weapon(context, context.actor).get("name")
    weapon = context.gear("weapon", suits=lambda each: each["name"] == best)
    if weapons.is_bow(weapon) and context.given("id") is None:
        context.object_to(f"the {weapon['name']} is for shooting, and this takes its ID for a blow")
    reach.mind(context, phase.reach(context.pack))
    weapon_actions.warn_if_dodging(context)
    return weapon


def _stroke(context: ActionContext) -> TableRow:
    """Unless the GM names one, it is the usual stroke, or the best that the actor can pay for."""
    table, resolution = context.pack.tables["blow_strokes"], context.resolution
    usual = table.named(context.keys["stroke"].default)
    left, lesser = weapon_actions.left(context, context.actor), ""
    if left is not None and left < usual.data["cost"]:
        resolution.not_to_repeat.add("stroke")  # What it could just pay for is no habit.
        affordable = [row for row in table.rows if row.data["cost"] <= left]
        if affordable and context.given("stroke") is None:
            lesser = max(affordable, key=lambda row: row.data["times"]).name
            resolution.taken_as_given["stroke"] = lesser
    options = tuple(Option(row.name, row.name, _stroke_note(row)) for row in table.rows)
    line, name = context.line_for("stroke", lesser or None, "actions left")
    resolution.show(line._replace(setting=Setting("choice", name, options)))
    return table.named(name)


def _stroke_note(row: TableRow) -> str:
    return f"{counted(row.data['cost'], 'action')}, ID × {figure(row.data['times'])}"


def _odds(context: ActionContext, weapon: Record) -> tuple[Number, bool, TableRow]:
    """The highest roll that hits, whether that is a stand-in, and the defence."""
    figures = context.pack.tables["blow_figures"]
    even, level, least, most = map(figures.named, ("even", "level", "least", "most"))
    levels = _levels(context, weapon)

    stack = Stack(context, "odds", "Odds")
    detail = f"{even.value}, and {level.value} for each level"
    stand_in = even.stand_in or level.stand_in
    by_skill = even.value + level.value * levels
    stack.add("by_skill", "By skill", by_skill, detail=detail, stand_in=stand_in)
    defence = _add_defence(context, stack)
    stack.extras()
    within = min(max(stack.total.bonus, least.value), most.value)
    limited = "" if within == stack.total.bonus else f"kept to {least.value}–{most.value}"
    number = stack.close("odds", Dice(bonus=within), limited).bonus
    return number, stack.stand_in, defence


def _levels(context: ActionContext, weapon: Record) -> Number:
    stack, target = Stack(context, "roll", "Levels"), context.target
    attack.add_skill(context, stack, weapon)
    theirs = _best_weapon(context, target) if target else {}
    label, whose = context.keys["target_skill"].title, target.name if target else "the target"
    if "skill" in theirs and context.given("target_skill") is None:
        stack.add("target_skill", label, -theirs["skill"], detail=f"{whose}'s {theirs['name']}")
    else:
        skill = context.stat("target_skill", target)
        stack.add("target_skill", label, -skill.value, detail=whose, source=skill.source)
    stack.extras(defence=-1, target=-1)
    return stack.close("levels", detail="over the defender").bonus


def _add_defence(context: ActionContext, stack: Stack) -> TableRow:
    table = context.pack.tables["blow_defences"]
    rows = sorted(table.rows, key=lambda row: row.name != defences.NONE)
    forced, why = _forced_defence(context)
    options = [Option(row.name, row.name, _defence_note(row)) for row in rows]
    defences.take_the_declared(context, "defence", options)
    line, name = context.line_for("defence", forced or None, why)
    line = defences.line(context, line, options, is_free=not forced)
    row = table.named(name)
    cell = table.figure(row, "value")
    stack.put(line._replace(stand_in=row.stands_in_for("value"), figure=cell), row.value)
    return row


def _defence_note(row: TableRow) -> str:
    cost = counted(row.data["cost"], "action") if row.data.get("cost") else ""
    value = f"odds {marked(signed(row.value), row.stands_in_for('value'))}"
    return ", ".join(filter(None, (value, cost, row.means)))


def _forced_defence(context: ActionContext) -> tuple[str, str]:
    """The one that the target's state leaves it, and why; or nothing, if it is free to parry."""
    if (target := context.target) is None:
        return "", ""
    if context.fight_game.score.down(target):
        return "none", "down"
    if target.has(weapon_actions.DODGING):
        return "dodge", "condition"
    left = weapon_actions.left(context, target)
    if left is not None and left < context.pack.tables["blow_defences"].named("parry").data["cost"]:
        return "none", "no action left"
    return "", ""


def _pay(context: ActionContext, weapon: Record, stroke: TableRow, defence: TableRow) -> None:
    weapon_actions.pay(context, context.actor, stroke.data["cost"])
    if context.target and defence.name == "dodge":
        weapon_actions.start_dodging(context, context.target)
    elif context.target:
        weapon_actions.pay(context, context.target, defence.data["cost"])
    if weapons.is_missile(weapon):  # A stab with a dagger uses up no dagger.
        uses = [context.action.name, *([counters.REACTION] if context.is_reaction else [])]
        context.costs = counters.spend_for(context.resolution, context.actor, uses)
