"""Putting a condition on a combatant, changing its level, and taking it off."""

from math import ceil
from typing import Literal

from tracker import limits
from tracker.dice.notation import Dice, amount
from tracker.engine.effects import kinds
from tracker.engine.game.descriptions import names_its_own_spell, until_in_words, what_it_does
from tracker.engine.run.narration import Part, aside, gm, phrase, state
from tracker.engine.run.resolution import Resolution
from tracker.model import timers, zones
from tracker.model.effects import Condition, Modifier, Timer
from tracker.model.encounter import Combatant
from tracker.model.wording import Belonging, Purpose
from tracker.packs.pack import Pack
from tracker.text import Number, counted

IfHeld = Literal["keep the longer", "replace", "keep both"]


def as_dice(pack: Pack, modifier: Modifier) -> Dice:
    """What it adds in this game."""
    share = modifier.share
    return amount(modifier.amount) if share is None else Dice(bonus=round(share / pack.point))


def for_rounds(resolution: Resolution, rounds: int) -> Timer:
    """To the start of the turn of whoever is acting, so many rounds on."""
    return timers.timer(resolution.encounter, rounds, resolution.encounter.acting, "start")


def for_time(resolution: Resolution, seconds: Number) -> Timer:
    length = resolution.game.pack.round_seconds
    return for_rounds(resolution, max(ceil(seconds / length), 1))._replace(round_seconds=length)


def afflict(
    resolution: Resolution,
    who: Combatant,
    condition: Condition,
    if_held: IfHeld = "keep the longer",
    is_inflicted: bool = False,
) -> Condition:
    """Returns the condition as put on, with its pack's modifiers if it has none of its own.

    One that `is_inflicted` by an action is a new effect. Any other may restate one that is held.
    """
    pack, held = resolution.game.pack, resolution.now(who).conditions
    key = pack.condition_key(condition.name)
    same = [old for old in held if pack.condition_key(old.name) == key and if_held != "keep both"]
    condition = with_its_rule(pack, condition)
    if if_held == "keep the longer":
        same = [old for old in same if not _are_kept_apart(old, condition, is_inflicted)]
    if is_inflicted and same and condition.max_hp < 0:  # One drain adds to another.
        condition = condition._replace(max_hp=condition.max_hp + min(same[0].max_hp, 0))
    condition = _merged_with(pack, condition, same[0] if same else None)
    if is_immune(pack, resolution.now(who), condition.name):
        resolution.hint(f"{who.name} is immune to being {condition.name}: clear it if that holds.")
    for old in same if if_held == "keep the longer" else ():
        if timers.outlasts(resolution.encounter, old.ends, condition.ends):
            resolution.hint(
                f"{who.name} was {old.name} for longer already; `clear` cuts that short."
            )
            modifiers, note = condition.modifiers or old.modifiers, condition.note or old.note
            condition = condition._replace(ends=old.ends, modifiers=modifiers, note=note)
        condition = condition._replace(absent=condition.absent or old.absent)
    resolution.change(who, conditions=(*(old for old in held if old not in same), condition))
    return condition


def afflict_and_announce(
    resolution: Resolution,
    who: Combatant,
    condition: Condition,
    if_held: IfHeld = "keep the longer",
    is_inflicted: bool = False,
) -> None:
    announce(resolution, who, afflict(resolution, who, condition, if_held, is_inflicted))


def with_its_rule(pack: Pack, condition: Condition) -> Condition:
    """What it does not say itself comes from the pack."""
    rule = pack.condition(condition.name)
    return condition._replace(
        modifiers=condition.modifiers or rule.modifiers,
        until=condition.until or rule.until,
        max_hp=condition.max_hp or rule.max_hp,
    )


def _are_kept_apart(old: Condition, new: Condition, is_inflicted: bool) -> bool:
    """Whether each is kept, with its own end. Without a source, their figures would count twice."""
    if old.level or new.level:
        return False
    if old.zone or new.zone or old.part_of or new.part_of:
        return len({(each.zone, each.part_of, each.source_id) for each in (old, new)}) > 1
    if any(x.modifiers or x.ongoing for x in (old, new)) and not (old.source or new.source):
        return False
    are_two_effects = is_inflicted or all(each.held_by or each.save for each in (old, new))
    return are_two_effects and len({(x.held_by, x.save, x.until, x.rules) for x in (old, new)}) > 1


def is_immune(pack: Pack, who: Combatant, name: str) -> bool:
    return pack.condition_key(name) in map(pack.condition_key, kinds.immunities(pack, who))


def _merged_with(pack: Pack, new: Condition, old: Condition | None) -> Condition:
    """Given again, a condition keeps whatever of these is not given anew."""
    rule, old = pack.condition(new.name), old or Condition("")
    level = new.level or old.level or (1 if rule.levels else 0)
    return new._replace(
        level=min(level, rule.max_level or limits.DICE),
        edge=new.edge or old.edge,
        edge_against=new.edge_against or old.edge_against,
        ongoing=new.ongoing or old.ongoing,
        secret=new.secret or old.secret,
        source=new.source or old.source,
        until=new.until or old.until,
        resist=new.resist or old.resist,
        immune=new.immune or old.immune,
        vulnerable=new.vulnerable or old.vulnerable,
        max_hp=new.max_hp or old.max_hp,
        speed=new.speed or old.speed,
        keeps=new.keeps or old.keeps,
        rules=new.rules or old.rules,
    )


def change_level(resolution: Resolution, who: Combatant, name: str, by: int) -> None:
    """One that it lacks is at level 0."""
    if by:
        set_level(
            resolution, who, name, resolution.game.pack.level_of(resolution.now(who), name) + by
        )


def set_level(resolution: Resolution, who: Combatant, name: str, level: int) -> None:
    """At 0 it ends. Otherwise its timer stays."""
    who, game = resolution.now(who), resolution.game
    held, was_down = game.pack.held(who, name), game.score.down(who)
    if level <= 0:
        take_off(resolution, who, name)
    elif held is None:
        afflict_and_announce(resolution, who, Condition(name, level=level))
    elif (changed := _merged_with(game.pack, held._replace(level=level), held)) != held:
        resolution.change(
            who, conditions=tuple(changed if c is held else c for c in who.conditions)
        )
        announce(resolution, who, changed._replace(ends=None))
    if game.score.down(resolution.now(who)) != was_down:
        resolution.say("{who} is {fate}.", who=who, fate="up again" if was_down else "down")


def take_off(resolution: Resolution, who: Combatant, name: str) -> None:
    who = resolution.now(who)
    if held := resolution.game.pack.held(who, name):
        twins = [c for c in who.conditions if c.name == held.name and (c.source or held.source)]
        left = (c for c in who.conditions if c is not held and c not in twins)
        resolution.change(who, conditions=tuple(left))
        told = _as_told(resolution, who, held, held.name)
        resolution.say("{who} is no longer {condition}.", state(held.name), who=who, condition=told)


def end(
    resolution: Resolution, who: Combatant, held: Condition, purpose: Purpose = Purpose.STORY
) -> None:
    """This one alone. The bearer may still have another of its name, from another source."""
    who = resolution.now(who)
    if held in who.conditions:
        left = resolution.change(who, conditions=tuple(c for c in who.conditions if c != held))
        if not resolution.game.pack.held(left, held.name):
            say_it_has_ended(resolution, who, held, purpose)


def say_it_has_ended(
    resolution: Resolution, who: Combatant, held: Condition, purpose: Purpose = Purpose.STORY
) -> None:
    """A summons and a shape have words of their own, as they go."""
    if held.zone:
        words = phrase("{who} is no longer in {zone}.", who=who, zone=name_of_a_zone(held))
        zone = zones.with_id(resolution.start, held.zone)
        bearer = zones.bearer_of(resolution.encounter, zone) if zone else None
        about = [state(held.name), source_of(resolution, held), bearer]
        resolution.say_phrase(words, about, purpose)
    elif not held.keeps:
        name = _as_told(resolution, who, held, held.name)
        words = phrase("{who} is no longer {condition}.", who=who, condition=name)
        resolution.say_phrase(words, [state(held.name)], purpose)


def _as_told(resolution: Resolution, who: Combatant, held: Condition, words: str) -> Part:
    """A disguise covers its bearer's spells, and so a condition that is named after one."""
    if names_its_own_spell(resolution.game.pack, who, held):
        return Belonging(who.id, words, "under some effect")
    return state(held.name, words=words)


def name_of_a_zone(effect: Condition) -> Part:
    """A disguise covers it, since it may be the name of a trait."""
    if effect.source and effect.source.using:
        return Belonging(effect.source.who, effect.name, "something")
    return state(effect.name)


def source_of(resolution: Resolution, effect: Condition) -> Combatant | None:
    return resolution.encounter.by_id.get(effect.source_id or 0)


def announce(resolution: Resolution, who: Combatant, condition: Condition) -> None:
    if resolution.is_a_trial:
        return
    encounter, ends = resolution.encounter, condition.ends
    facts = (*what_it_does(resolution.game.pack, condition), until_in_words(condition))
    modifiers, length, deadline = ", ".join(filter(None, facts)), "", ""
    if ends and not condition.part_of:
        time = timers.time_left(encounter, ends)
        length = f" for {time or counted(timers.rounds_left(encounter, ends), 'round')}"
        deadline = "" if time else f", {timers.describe(encounter, ends)}"
    resolution.say(
        "{who} is {condition}{modifiers}{length}{deadline}.",
        state(condition.name),
        who=who,
        condition=_as_told(resolution, who, condition, condition.title),
        modifiers=gm(" ({text})", text=modifiers) if modifiers else "",
        length=aside(length),
        deadline=gm("{text}", text=deadline) if deadline else "",
    )
