"""A save by each of several, and what comes of it: a breath, a spell, or the rider of a hit."""

import re
from collections.abc import Sequence

from attrs import field, frozen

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
from tracker.games.fifth_edition import concentration, damage, given_conditions, saves
from tracker.games.fifth_edition.damage import MAGICAL, SPELL
from tracker.games.fifth_edition.reading.abilities import Ability, Save
from tracker.games.fifth_edition.saves import PlannedSave

_IGNORES_COVER = "no benefit from cover"
_LONGEST_NOTE = 480
_MOST_CUT = 2  # Sentences.
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_A_RULE = re.compile(
    r"saving throw|save\b|damage|hit points?|advantage|\bspeed|\bAC\b|attack|\baction|terrain"
    r"|\bmust\b|\bcan't|\bturn\b|[0-9]d[0-9]|obscured|resistan|immun|\bends\b"
    r"|\bcan\b|\bcreatures?\b|\buntil\b|\btarget"
    r"|blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified"
    r"|poisoned|prone|restrained|stunned|unconscious"
)


def gist_of_unread(ability: Ability) -> str:
    """Its rule. A long spell that has been aimed and rolled loses its opening, on how it looks.

    Any other text may open with its main rule, and so keeps that. `…` marks a cut.
    """
    text = " ".join(ability.unread.split())
    if ability.is_spell and ability.does_something and len(text) > _LONGEST_NOTE:
        sentences = _SENTENCE_END.split(text)
        first = next((place for place, each in enumerate(sentences) if _A_RULE.search(each)), 0)
        text = " ".join(["…", *sentences[first:]]) if 0 < first <= _MOST_CUT else text
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE].rpartition(" ")[0] + " …"


def leave_the_rest(context: ActionContext, ability: Ability, whom: Sequence[Combatant]) -> None:
    if ability.unread and whom:
        resolution, names = context.resolution, ", ".join(who.name for who in whom)
        resolution.say_upkeep("For the GM to apply to {who}: {text}", who=whom, text=ability.unread)
        resolution.show_effect(f"for you to apply to {names}: {gist_of_unread(ability)}")


def _faced(context: ActionContext, ability: Ability) -> str:
    """The name of a tally, on those who are immune to it from now on. It holds the DC."""
    is_for_all = ability.save and ability.save.immune_to_its_like
    return f"has faced {'any' if is_for_all else context.actor.id}'s {ability.name}"


def has_faced(context: ActionContext, ability: Ability, who: Combatant) -> bool:
    least = ability.save.needs if ability.save and ability.save.immune_to_its_like else 1
    return who.tallies.get(_faced(context, ability), 0) >= least


def those_open_to_it(context: ActionContext, ability: Ability) -> list[Combatant]:
    immune = [who for who in context.targets if has_faced(context, ability, who)]
    for who in immune:
        context.warn(f"{who.name} has faced this already, and is immune")
    return [who for who in context.targets if who not in immune]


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


def prepare(
    context: ActionContext, ability: Ability, save: Save, whom: Sequence[Combatant]
) -> list[PlannedSave]:
    resolution, cover = context.resolution, _cover(context, ability, save)
    throws = [
        saves.build(context, who, save.score, save.needs, save.is_magic, cover, is_the_action=True)
        for who in whom
    ]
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
            saved = results[who.id].saved
            if rolled and (save.half or not saved):
                _harm(context, ability, who, rolled, _qualities(context, save, who), halved=saved)
            if not saved:
                given = [x for x in save.inflicted if x.at_most is None or results[who.id].is_dire]
                given_conditions.give(context, who, ability, given, save)
                _push(context, who, save.push)
            if save.only_once or (saved and save.immune_if_saved):
                resolution.tally(who, _faced(context, ability), save.needs or 1)
    return Resolved(rolled, results)


def _dire_at(save: Save) -> int | None:
    """A figure below 0 counts from the DC."""
    limits = (each.at_most for each in save.inflicted if each.at_most is not None)
    return next((limit if limit > 0 else save.needs + limit for limit in limits), None)


def _harm(
    context: ActionContext,
    ability: Ability,
    who: Combatant,
    rolled: list[damage.Rolled],
    qualities: tuple[str, ...],
    halved: bool,
) -> None:
    was = context.resolution.now(who) if ability.at_zero else who
    taken = damage.deal(context, who, rolled, qualities, halved)
    given_conditions.drain(context, who, ability, taken)
    if ability.at_zero:
        given_conditions.after_dropping(context, was, ability)


def _push(context: ActionContext, who: Combatant, feet: int) -> None:
    """On the map it is moved, in a straight line. Nobody is pulled closer than the next square."""
    if not feet:
        return
    resolution, verb = context.resolution, "pushed" if feet > 0 else "pulled"
    length = resolution.rule(Field("pushed", label=f"feet {verb}", min=0), abs(feet), of=who.name)
    origin, start = context.position(context.actor), context.position(resolution.now(who))
    if origin and start:
        if feet < 0:
            length = max(min(length, space.distance(origin, start) - context.pack.scale.step), 0)
        end = space.toward(start, space.bearing(origin, start), length if feet > 0 else -length)
        resolution.change(who, position=context.to_map(Point(*map(space.tenths, end))))
        resolution.fire(Moved(who.id, length))
    far = public("{length} feet", length=length)
    resolution.say_twist("{who} is {verb} {far}.", who=who, verb=verb, far=far)


@stage
def conclude(
    context: ActionContext, ability: Ability, save: Save, throws: Sequence[PlannedSave]
) -> None:
    """As `resolve`, where the save is the whole action."""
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
    leave_the_rest(context, ability, failed)
    is_spent = save.inflicted and not (failed or ability.unread or ability.zone)
    if ability.concentration and is_spent and context.in_own_game:
        concentration.end(resolution, context.actor)
