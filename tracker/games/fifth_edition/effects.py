"""A save by each of several, and what comes of it: a breath, a spell, or the rider of a hit."""

from collections.abc import Sequence

from attrs import evolve, field, frozen

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Field,
    Moved,
    Number,
    Point,
    Refused,
    Stack,
    amount,
    figure,
    public,
    space,
    stage,
)
from tracker.games.fifth_edition import (
    advantage,
    concentration,
    creature_kinds,
    damage,
    dying,
    figures,
    given_conditions,
    in_force,
    saves,
    targeting,
)
from tracker.games.fifth_edition.damage import MAGICAL, SPELL
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Save
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.saves import PlannedSave

_IGNORES_COVER = "no benefit from cover"
_LONGEST_NOTE = 480


def gist_of_unread(ability: Ability) -> str:
    """`…` marks a cut."""
    text = " ".join(ability.unread.split())
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE].rpartition(" ")[0] + " …"


def leave_unread_to_gm(context: ActionContext, ability: Ability, whom: Sequence[Combatant]) -> None:
    if ability.unread and whom:
        resolution, names = context.resolution, ", ".join(who.name for who in whom)
        resolution.say_upkeep("For the GM to apply to {who}: {text}", who=whom, text=ability.unread)
        resolution.show_effect(f"for you to apply to {names}: {gist_of_unread(ability)}")


def with_lines(context: ActionContext, save: Save, source: str) -> Save:
    """With its DC and its damage as the GM has left them."""
    number = Stack(context, "target", "DC")
    number.setting("dc", save.needs or None, source)
    context.placed_groups.add("cover")  # It adds to the saves, and not to the DC.
    number.extras()
    save = save._replace(needs=int(number.close("needed").bonus))
    if save.damage or context.given("damage") is not None:
        save = save._replace(damage=tuple(damage.with_lines(context, save.damage, source)))
    return save


def _qualities(context: ActionContext, save: Save, who: Combatant) -> tuple[str, ...]:
    """A creature resists nonmagical attacks, and this is none. Stoneskin resists all such harm."""
    if save.is_spell:
        return MAGICAL, SPELL
    is_stopped = context.fight_game.pack.held(who, "stone-skinned") and not save.is_magic
    return () if is_stopped else (MAGICAL,)


def _cover(context: ActionContext, ability: Ability, save: Save) -> Number:
    """Its line only picks it. What it is worth stands in each save."""
    if save.score != "dex":
        context.point_out_unused("cover", because="it helps only a Dexterity save")
        return 0
    if _IGNORES_COVER in ability.text:
        context.point_out_unused("cover", because=f"it is no help against {ability.name}")
        return 0
    line, row = Stack(context, "", "").line_of_group("cover")
    typed = context.resolution.draft.overrides.get(line.key)
    context.resolution.steps.begin("")  # It is no part of the damage, which comes before it.
    context.resolution.show(line._replace(overridden=typed is not None))
    if (value := amount(row.value if typed is None else typed)).terms:
        raise Refused("cover takes a number, not dice")
    return value.bonus


def threat_to(context: ActionContext, ability: Ability, save: Save, who: Combatant) -> saves.Threat:
    game, actor, reasons = context.fight_game, context.actor, []
    if kind := creature_kinds.first_that_it_is(game, who, ability.harder_on):
        reasons.append((advantage.DISADVANTAGE, kind))
    if save.eased_by_a_fight and context.resolution.start.acting and not who.allied(actor):
        reasons.append((advantage.ADVANTAGE, "being fought"))
    if ability.is_a_feature:  # As for "advantage against effects that turn undead".
        for trait in stat_block.of(context.pack, who).sections["traits"]:
            if f"that {ability.name.casefold()}" in trait.text.replace("turns", "turn"):
                reasons.append((advantage.ADVANTAGE, trait.name))
    against = (*(f"being {each.name}" for each in save.inflicted), *(x.kind for x in save.damage))
    is_willing = save.spares_the_willing and who.allied(actor)
    return saves.Threat(against, tuple(reasons), saves.WILLING if is_willing else "")


def plan(
    context: ActionContext,
    ability: Ability,
    save: Save,
    who: Combatant,
    cover: Number = 0,
    is_the_action: bool = False,
) -> PlannedSave:
    threat = threat_to(context, ability, save, who)
    return saves.build(
        context, who, save.score, save.needs, save.is_magic, cover, is_the_action, threat
    )


def prepare(
    context: ActionContext, ability: Ability, save: Save, whom: Sequence[Combatant]
) -> list[PlannedSave]:
    resolution, cover = context.resolution, _cover(context, ability, save)
    throws = [plan(context, ability, save, who, cover, is_the_action=True) for who in whom]
    for throw in throws:
        damage.show_guards(context, throw.who, save.damage, _qualities(context, save, throw.who))
        if len(throws) == 1:
            resolution.show_chance(throw.chance, "saves")
        else:
            resolution.other_chances_caption = "Saves"
            resolution.show_other_chance(throw.who.name, throw.chance)
    return throws


@frozen
class Resolved:
    """What came of the saves."""

    rolled: list[damage.Rolled] = field(eq=False)  # For the wording.
    results: dict[int, saves.SaveResult]  # By the id of whoever made each.


@stage
def _roll_damage(context: ActionContext, save: Save, at: list[Combatant]) -> list[damage.Rolled]:
    return damage.roll(context, save.damage, [(x, _qualities(context, save, x)) for x in at])


@stage
def resolve(
    context: ActionContext, ability: Ability, save: Save, throws: Sequence[PlannedSave]
) -> Resolved:
    """The damage is rolled once, then each save, and only then is anyone hurt."""
    resolution, dire_at = context.resolution, _dire_at(save)
    planned = {throw.who.id: throw._replace(dire_at=dire_at) for throw in throws}
    everyone = [throw.who for throw in throws]
    rolled = _roll_damage(context, save, everyone)
    with resolution.one_by_one(everyone) as victims:
        results = {who.id: saves.make(resolution, planned[who.id]) for who in victims}
        for who in victims:
            _apply_the_result(context, ability, save, who, rolled, results[who.id])
    return Resolved(rolled, results)


def _apply_the_result(
    context: ActionContext,
    ability: Ability,
    save: Save,
    who: Combatant,
    rolled: list[damage.Rolled],
    result: saves.SaveResult,
) -> None:
    saved = result.saved
    if rolled and (halved_by := _halved_by(context, ability, save, who, saved)) is not None:
        if creature_kinds.first_that_it_is(context.fight_game, who, save.most_damage_to):
            rolled = [damage.Rolled(figures.highest_total(x.dice), x.kind) for x in save.damage]
        taken = harm(context, ability, who, rolled, _qualities(context, save, who), halved_by)
        if Mechanic.DRAINS in ability.does and not saved:
            given_conditions.sicken(context, who, ability, taken)
    given = [x for x in save.inflicted if x.if_saved == saved]
    given = [x for x in given if x.at_most is None or result.is_dire]
    if given:
        given_conditions.give(context, who, ability, given, save)
    if not saved:
        push(context, who, save.push)
    if save.only_once or (saved and save.immune_if_saved):
        context.resolution.tally(who, targeting.immunity_tally(context, ability), save.needs or 1)
    if Mechanic.TESTS_CONCENTRATION in ability.does:
        concentration.call_for_a_save(context, who, save.needs)


def _halved_by(
    context: ActionContext, ability: Ability, save: Save, who: Combatant, saved: bool
) -> str | None:
    """What halves the damage, if anything does. None where it takes none."""
    if Mechanic.DAMAGE_ALL_THE_SAME in ability.does:
        return ""
    pack = context.pack
    evasion = in_force.first(pack, who, Rule.EVASION) or stat_block.of(pack, who).trait("Evasion")
    if evasion and save.half and save.score == "dex":
        if saved:
            context.resolution.say("{who} evades it.", who=who)
        return None if saved else evasion.name
    if saved:
        return "saved" if save.half else None
    return ""


def _dire_at(save: Save) -> int | None:
    """A figure below 0 counts from the DC."""
    limits = (each.at_most for each in save.inflicted if each.at_most is not None)
    return next((limit if limit > 0 else save.needs + limit for limit in limits), None)


def harm(
    context: ActionContext,
    ability: Ability,
    who: Combatant,
    rolled: list[damage.Rolled],
    qualities: tuple[str, ...],
    halved_by: str = "",
) -> int:
    """With all that follows from the damage itself. Returns the points that it takes."""
    resolution, score = context.resolution, context.fight_game.score
    was = resolution.now(who) if ability.at_zero else who
    blow = damage.reaching(context, who, rolled, qualities, halved_by)
    if (
        Mechanic.LEAVES_ONE in ability.does
        and (points := score.hit_points(resolution.now(who))).now
    ):
        blow = evolve(blow, amount=min(blow.amount, points.now + points.temporary - 1))
    taken = context.deal_what_gets_through(who, blow)
    given_conditions.drain(context, who, ability, taken)
    if ability.at_zero:
        given_conditions.after_dropping(context, was, ability)
    if Mechanic.DUST in ability.does and taken and score.health(resolution.now(who)) == 0:
        dying.slay(resolution, resolution.now(who), ", and is dust")
    return taken


def push(context: ActionContext, who: Combatant, feet: int) -> None:
    """On the map it is moved, in a straight line. Nobody is pulled closer than the next square."""
    if not feet:
        return
    resolution, verb = context.resolution, "pushed" if feet > 0 else "pulled"
    length = resolution.rule(Field("pushed", label=f"feet {verb}", min=0), abs(feet), of=who.name)
    ground, times = context.fight_game.ground, context.units_in_one_of_the_map
    origin, start = ground.body(context.actor), ground.body(resolution.now(who))
    if origin and start:
        if feet < 0:
            length = max(min(length, (context.distance(who) or 0) - context.pack.scale.step), 0)
        away = ground.scale.bearing(origin, start) + (0 if feet > 0 else 180)
        end = ground.scale.ahead(start.position, away, length / times)
        resolution.change(who, position=Point(*map(space.tenths, end)))
        resolution.fire(Moved(who.id, length))
    far = public("{length} feet", length=length)
    resolution.say_twist("{who} is {verb} {far}.", who=who, verb=verb, far=far)


@stage
def conclude(
    context: ActionContext, ability: Ability, save: Save, throws: Sequence[PlannedSave]
) -> list[int]:
    """As `resolve`, where the save is the whole action. Returns who is to take a shape, by id."""
    resolution, resolved = context.resolution, resolve(context, ability, save, throws)
    rolled, outcomes = resolved.rolled, list(resolved.results.values())
    failing = {who for who, result in resolved.results.items() if not result.saved}
    failed = [throw.who for throw in throws if throw.who.id in failing]
    context.result(target=save.needs, failed=[who.name for who in failed])
    if len(outcomes) == 1:
        saved, total = outcomes[0].saved, outcomes[0].total
        sums = "" if total is None else f"{figure(total)} against {save.needs}"
        resolution.show_verdict("Saved" if saved else "Failed", saved, sums)
        context.result(saved=saved, **({} if total is None else {"total": total}))
    elif rolled:
        points = ", ".join(f"{each.points} {each.kind or 'damage'}" for each in rolled)
        sums = f"{save.score.capitalize()} {save.needs}, {len(failed)} of {len(throws)} fail"
        resolution.show_verdict(points, sums=sums)
    else:
        sums = f"of {len(throws)}, against {save.needs}"
        resolution.show_verdict(f"{len(failed)} fail", sums=sums)
    whom = [throw.who for throw in throws if throw.who.id != context.actor.id]
    if whom and save.inflicted and not (failed or rolled):
        resolution.say("It has no hold on {whom}.", whom=whom)
    leave_unread_to_gm(context, ability, failed)
    lasts = ability.unread or ability.zone or ability.again or ability.is_under_way
    if ability.concentration and not (failed or lasts) and context.in_own_game:
        concentration.end(resolution, context.actor)
    return [who.id for who in failed] if Mechanic.SHAPES in ability.does else []
