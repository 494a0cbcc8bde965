"""Short and long rests."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Counter,
    Dice,
    Field,
    Number,
    Pack,
    Term,
    amount,
    conditions,
    counters,
    state,
)
from tracker.games.fifth_edition import dying, figures, states, told
from tracker.games.fifth_edition.characters import features
from tracker.games.fifth_edition.characters.features import Feature
from tracker.games.fifth_edition.srd import classes

HIT_DICE = "hit dice"
_NONE = "none"


def _each_hit_die(pack: Pack, who: Combatant) -> list[Term]:
    """The largest are spent first."""
    own = amount(pack.value(who, "hit_dice") or 0)
    terms = own.terms or classes.hit_dice(classes.on_a_sheet(who.sheet)).terms
    largest_first = sorted((term for term in terms if term.number > 0), key=lambda x: -x.sides)
    return [term._replace(number=1) for term in largest_first for _ in range(term.number)]


def hit_dice(pack: Pack, who: Combatant) -> list[Counter]:
    """Only the party's are counted."""
    count = len(_each_hit_die(pack, who)) if who.in_party else 0
    return [Counter(HIT_DICE, count, count)] if count else []


def short(context: ActionContext) -> None:
    _get_up(context)
    _spend_hit_dice(context)
    for feature in features.of(context.pack, context.actor).by_name.values():
        if feature.ability().restores:
            _recover(context, feature)


def _recover(context: ActionContext, feature: Feature) -> None:
    """As Arcane Recovery does: once, one slot after another, for as long as its counter pays."""
    resolution, who, whole = context.resolution, context.actor, feature.ability()
    pool = counters.find(resolution, who, whole.counter)
    if pool is None or pool.now < pool.most or not states.can_act(context.fight_game, who):
        return
    ways = [feature.ability(option) for option in whole.options or ("",)]
    while pool := counters.find(resolution, who, whole.counter):
        held = ((way, counters.find(resolution, who, way.restores)) for way in ways)
        spent = ((way, slots) for way, slots in held if slots and slots.now < slots.most)
        open_to_it = {way.restores: (way, slots) for way, slots in spent if way.cost <= pool.now}
        if not open_to_it:
            return
        label = f"{who.name}'s {whole.name} ({pool.now} left) brings back"
        field = Field(f"recover.{who.id}", "choice", label=label, choices=(*open_to_it, _NONE))
        if (answer := resolution.ask(field, default=_NONE, must=True)) == _NONE:
            return
        way, slots = open_to_it[answer]
        counters.change(resolution, context.actor, pool, -way.cost)
        counters.change(resolution, context.actor, slots, 1)


def _spend_hit_dice(context: ActionContext) -> None:
    """Where the sheet has no hit dice, the player says what they came to."""
    resolution, who = context.resolution, context.actor
    points, dice = context.fight_game.score.hit_points(who), _each_hit_die(context.pack, who)
    if who.has(dying.DEAD) or points.now is None or points.now >= points.most:
        return
    counter, key = counters.find(resolution, who, HIT_DICE), f"hit_dice.{who.id}"
    health = f"{who.name} ({points.now}/{points.most})"
    if not dice or counter is None:
        field = Field(key, label=f"{health}: hit points from hit dice", min=0)
        healed = resolution.ask(field, default=0, must=True)
    else:
        choices = (*map(str, range(1, counter.now + 1)), _NONE)  # So that one digit answers it.
        field = Field(key, "choice", label=f"{health}: hit dice to spend", choices=choices)
        answer = resolution.ask(field, default=_NONE, must=True) if counter.now else _NONE
        count = 0 if answer == _NONE else int(answer)
        counters.change(resolution, who, counter, -count)
        padded = dice + dice[-1:] * counter.most  # The GM may have raised the counter.
        spent_before = counter.most - counter.now
        healed = _rolled(context, padded[spent_before:][:count])
    if healed > 0:
        context.harm_rules.heal(resolution, who, min(int(healed), points.most - points.now))
        _get_up(context)


def _rolled(context: ActionContext, spent: list[Term]) -> Number:
    """A player tells the total, where the sheet has no Constitution."""
    resolution, who = context.resolution, context.actor
    modifier = figures.modifier(context.pack, who, "con")
    dice = sum(
        (Dice((die,), modifier).times(spent.count(die)) for die in dict.fromkeys(spent)), Dice()
    )
    if spent and "con" not in who.sheet and "class" in who.sheet:
        said, _ = told.total(resolution, who, "hit_dice", f"hit dice ({dice.bare}, and Con)")
        if said is not None:
            return said
    return resolution.roll("{who}'s hit dice", dice, who=who, by=who).total


def _get_up(context: ActionContext) -> None:
    who = context.actor
    if who.has("prone") and states.can_act(context.fight_game, who):
        standing = tuple(held for held in who.conditions if held.name != "prone")
        context.resolution.change(who, conditions=standing)
        context.resolution.say("{who} is no longer {prone}.", who=who, prone=state("prone"))


def in_vain(context: ActionContext) -> None:
    """A long rest takes a hit point at its start. The stable regain one within 1d4 hours."""
    resolution, who = context.resolution, context.actor
    if who.has(dying.DYING):
        resolution.hint(f"{who.name} is dying, and gains nothing: stabilise it first.")
        return
    if who.has(dying.STABLE):
        context.harm_rules.heal(resolution, who, 1)
        _get_up(context)
    resolution.hint(
        f"{who.name} began the rest at 0 hit points, and gains nothing from it. "
        "If the party waits for it to come round, give it a long rest of its own."
    )


def long(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    if who.has(dying.DEAD):
        return
    conditions.change_level(resolution, who, states.EXHAUSTION, -1)
    resolution.write(who, temp_hp=None)
    points = context.fight_game.score.hit_points(context.actor)
    if points.now is not None and points.now < points.most:
        context.harm_rules.heal(resolution, who, points.most - points.now)
    _get_up(context)
    if counter := counters.find(resolution, who, HIT_DICE):
        counters.change(resolution, who, counter, max(counter.most // 2, 1))
