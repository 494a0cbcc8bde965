"""Putting a condition on a combatant, changing its level, and taking it off."""

from typing import Literal

from tracker import limits
from tracker.dice.notation import Dice, amount
from tracker.engine.effects import kinds
from tracker.engine.game.descriptions import (
    what_it_does,
)
from tracker.engine.run.narration import aside, gm, state
from tracker.engine.run.resolution import Resolution
from tracker.model import timers
from tracker.model.encounter import Combatant, Condition, Modifier, Timer
from tracker.packs.pack import Pack
from tracker.text import counted


def as_dice(pack: Pack, modifier: Modifier) -> Dice:
    """What it adds in this game."""
    share = modifier.share
    return amount(modifier.amount) if share is None else Dice(bonus=round(share / pack.point))


def for_rounds(resolution: Resolution, rounds: int) -> Timer:
    """To the start of the turn of whoever is acting, so many rounds on."""
    return timers.timer(resolution.encounter, rounds, resolution.encounter.acting, "start")


def afflict(
    resolution: Resolution,
    who: Combatant,
    condition: Condition,
    if_held: Literal["keep the longer", "replace", "keep both"] = "keep the longer",
    is_inflicted: bool = False,
) -> Condition:
    """Returns the condition as put on, with its pack's modifiers if it has none of its own.

    One that `is_inflicted` by an action is a new effect. Any other may restate one that is held.
    """
    pack, held = resolution.game.pack, resolution.now(who).conditions
    key = pack.condition_key(condition.name)
    same = [old for old in held if pack.condition_key(old.name) == key and if_held != "keep both"]
    condition = condition._replace(
        modifiers=condition.modifiers or pack.condition(condition.name).modifiers
    )
    if if_held == "keep the longer":
        same = [old for old in same if not _end_apart(old, condition, is_inflicted)]
    condition = _with_level_and_habits(pack, condition, same[0] if same else None)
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


def _end_apart(old: Condition, new: Condition, is_inflicted: bool) -> bool:
    """Whether each is kept, with its own holder and its own save. Figures must not count twice."""
    if any(each.modifiers or each.level or each.ongoing for each in (old, new)):
        return False
    are_two_effects = is_inflicted or all(each.held_by or each.save for each in (old, new))
    return are_two_effects and (old.held_by, old.save) != (new.held_by, new.save)


def is_immune(pack: Pack, who: Combatant, name: str) -> bool:
    return pack.condition_key(name) in map(pack.condition_key, kinds.immunities(pack, who))


def _with_level_and_habits(pack: Pack, new: Condition, old: Condition | None) -> Condition:
    """Given again, a condition keeps whatever of these is not given anew."""
    rule, old = pack.condition(new.name), old or Condition("")
    level = new.level or old.level or (1 if rule.levels else 0)
    return new._replace(
        level=min(level, rule.max_level or limits.DICE),
        edge=new.edge or old.edge,
        edge_against=new.edge_against or old.edge_against,
        ongoing=new.ongoing or old.ongoing,
        secret=new.secret or old.secret,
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
        announce(resolution, who, afflict(resolution, who, Condition(name, level=level)))
    elif (changed := _with_level_and_habits(game.pack, held._replace(level=level), held)) != held:
        resolution.change(
            who, conditions=tuple(changed if c is held else c for c in who.conditions)
        )
        announce(resolution, who, changed._replace(ends=None))
    if game.score.down(resolution.now(who)) != was_down:
        resolution.say("{who} is {fate}.", who=who, fate="up again" if was_down else "down")


def take_off(resolution: Resolution, who: Combatant, name: str) -> None:
    who = resolution.now(who)
    if held := resolution.game.pack.held(who, name):
        resolution.change(who, conditions=tuple(c for c in who.conditions if c is not held))
        resolution.say("{who} is no longer {condition}.", who=who, condition=state(held.name))


def end(resolution: Resolution, who: Combatant, held: Condition) -> None:
    """This one alone. The bearer may still have another of its name, from another source."""
    who = resolution.now(who)
    if held in who.conditions:
        left = resolution.change(who, conditions=tuple(c for c in who.conditions if c != held))
        if not resolution.game.pack.held(left, held.name):
            resolution.say("{who} is no longer {condition}.", who=who, condition=state(held.name))


def announce(resolution: Resolution, who: Combatant, condition: Condition) -> None:
    if resolution.is_a_trial:
        return
    encounter, ends = resolution.encounter, condition.ends
    modifiers = ", ".join(what_it_does(resolution.game.pack, condition))
    resolution.say(
        "{who} is {condition}{modifiers}{length}{deadline}.",
        who=who,
        condition=state(condition.name, words=condition.title),
        modifiers=gm(" ({text})", text=modifiers) if modifiers else "",
        length=aside(
            f" for {counted(timers.rounds_left(encounter, ends), 'round')}" if ends else ""
        ),
        deadline=gm(", {text}", text=timers.describe(encounter, ends)) if ends else "",
    )
