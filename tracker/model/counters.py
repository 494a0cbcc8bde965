"""Counters, and how one is written: `17/20 for=bow reset=long`."""

import re
from typing import get_args

from tracker import limits
from tracker.errors import Refused, quoted, unknown
from tracker.model.copies import with_fields
from tracker.model.encounter import Combatant, Counter, Reset
from tracker.text import key_of, read_choice, read_name, read_whole

FIELD = "counter"  # `counter.arrows=20` sets one, on a line and in the library.
REACTION = "reaction"  # A counter that is `for` this is spent by any reaction.
RESETS: tuple[Reset, ...] = get_args(Reset)[1:]
_MOST_PIPS = 6
_SETTING = re.compile(r"\s+(\w+)=")


def read_amount(text: str) -> tuple[int, int]:
    """What is left, and the most: `20`, or `17/20`."""
    now, slash, most = text.partition("/")
    left, full = read_whole(now), read_whole(most if slash else now)
    if full < 1 or not 0 <= left <= full:
        raise Refused(f"a counter is written as 20, or as 17/20, not as {quoted(text)}")
    return left, full


def with_setting(counter: Counter, key: str, text: str) -> Counter:
    """Empty text takes the setting off."""
    if key == "for":
        return counter._replace(spent_by=tuple(read_name(x) for x in text.split(",") if x.strip()))
    if key == "reset":
        word = read_choice("reset", text, RESETS) if text else ""
        return counter._replace(reset=next((each for each in RESETS if each == word), ""))
    if key != "recharge":
        raise Refused(unknown("key of a counter", key, ("for", "reset", "recharge")))
    face = read_whole(text.removesuffix("-6").removesuffix("+")) if text else 0
    if text and not 1 <= face <= 6:
        raise Refused(f"recharge is the lowest face of a d6 that brings it back, not {face}")
    return counter._replace(recharge=face)


def read(name: str, text: str) -> Counter:
    amount, *settings = _SETTING.split(text.strip())
    counter = Counter(read_name(name), *read_amount(amount))
    for key, value in zip(settings[::2], settings[1::2], strict=True):
        counter = with_setting(counter, key.casefold(), value.strip())
    return counter


def spelt(counter: Counter) -> str:
    """As `read` takes it back."""
    amount = str(counter.most) if counter.now == counter.most else f"{counter.now}/{counter.most}"
    settings = {
        "for": ",".join(counter.spent_by),
        "reset": counter.reset,
        "recharge": counter.recharge,
    }
    return " ".join([amount, *(f"{key}={value}" for key, value in settings.items() if value)])


def gauge(counter: Counter) -> str:
    if 0 <= counter.now <= counter.most <= _MOST_PIPS:
        return "●" * counter.now + "○" * (counter.most - counter.now)
    return f"{counter.now}/{counter.most}"


def habits(counter: Counter) -> str:
    """What spends it and brings it back, in words."""
    resets = {
        "turn": "each turn",
        "round": "each round",
        "short": "at any rest",
        "long": "at a long rest",
    }
    faces = f"{counter.recharge}–6" if counter.recharge < 6 else "6"
    uses = [use for use in counter.spent_by if key_of(use) != key_of(counter.name)]
    said = (
        f"for {', '.join(uses)}" if uses else "",
        f"back {resets[counter.reset]}" if counter.reset else "",
        f"back on {faces}" if counter.recharge else "",
    )
    return ", ".join(filter(None, said))


def described(counter: Counter) -> str:
    return ", ".join(
        filter(None, (f"{counter.name} {counter.now}/{counter.most}", habits(counter)))
    )


def rested(counter: Counter) -> Counter:
    """As it would be by the next session: full, if it ever comes back."""
    return counter._replace(now=counter.most) if counter.reset or counter.recharge else counter


def put(who: Combatant, counter: Counter) -> Combatant:
    """With this in the place of its namesake, or else added."""
    held = {key_of(each.name): each for each in who.counters} | {key_of(counter.name): counter}
    if len(held) > limits.COUNTERS:
        raise Refused(f"a combatant has at most {limits.COUNTERS} counters")
    return with_fields(who, counters=tuple(held.values()))


def without(who: Combatant, name: str) -> Combatant:
    return with_fields(
        who, counters=tuple(c for c in who.counters if key_of(c.name) != key_of(name))
    )
