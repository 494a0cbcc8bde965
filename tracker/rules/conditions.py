"""Putting a condition on a combatant."""

from tracker.fight import timers
from tracker.fight.model import Combatant, Condition, Modifier, Timer
from tracker.rules.play import Play, gm
from tracker.text import counted, signed


def modifier_text(modifier: Modifier) -> str:
    value = modifier.amount
    text = signed(value) if not isinstance(value, str) else value.replace("-", "−")
    text = text if text[0] in "+−0" else f"+{text}"
    return text if modifier.stack in ("roll", "target") else f"{text} {modifier.stack}"


def for_rounds(play: Play, rounds: int) -> Timer:
    """To the start of the turn of whoever is acting, so many rounds on."""
    return timers.timer(play.encounter, rounds, play.encounter.acting, "start")


def afflict(play: Play, who: Combatant, condition: Condition, again: bool = False) -> Condition:
    """It replaces one of the same name, unless `again` lets both run."""
    known = play.game.pack.conditions.get(condition.name.casefold())
    if known and not condition.modifiers:
        condition = condition._replace(modifiers=known.modifiers)
    name = condition.name.casefold()
    others = (c for c in play.now(who).conditions if again or c.name.casefold() != name)
    play.change(who, conditions=(*others, condition))
    return condition


def announce(play: Play, who: Combatant, condition: Condition) -> None:
    text = f"{who.name} is {condition.name}"
    if condition.modifiers:
        text += gm(f" ({', '.join(map(modifier_text, condition.modifiers))})")
    if ends := condition.ends:
        text += f" for {counted(timers.rounds_left(play.encounter, ends), 'round')}"
        text += gm(f", {timers.describe(play.encounter, ends)}")
    play.say(f"{text}.", who)
