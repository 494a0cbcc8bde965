"""The phrases that attacks and saving throws share, in the wordings of 2014 and 2024."""

import re

from tracker.engine.facade import parse
from tracker.games.fifth_edition.reading.abilities import ROUNDS_IN, Damage, PlannedCondition

KINDS = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder"
)
CONDITIONS = (
    "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone"
    "|restrained|stunned|unconscious"
)
GRAPPLED = "grappled"
THE_MONSTER = r"[Tt]he [\w' -]{1,40}?"
SOMEONE = r"(?:(?:[Tt]he|[Aa]) (?:\w+ )?(?:target|creature)|[Ii]t)"
END = r" ?(?:\.\s*|$)"
# These change nothing that the tracker keeps.
OF_NO_CONSEQUENCE = (
    r"(?:The \w+ can then fly up to half its (?i:fly(?:ing)? speed)|Being underwater doesn't [^.]+"
    r"|The \w+ has \w+ \w+, each of which can grapple (?:only )?one target"
    r"|Another creature can use an action to shake the target awake"
    rf"|If the target is a flammable object [^.]+){END}"
)
_DICE = r"[0-9]{0,4} ?d ?[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,4}"
# Dice need no word after them, but a bare number does.
_AMOUNT = (
    rf"(?:[0-9]{{1,4}} ?)?\( ?(?P<bracketed>{_DICE}(?: plus {_DICE})?) ?\)"
    rf"|(?P<dice>(?=[0-9d]){_DICE})(?: \([0-9]+\))?"
    r"|(?P<points>[0-9]{1,4})(?: ?\([-+0-9 ]{1,9}\))?"
    rf"(?=(?: [a-z]+){{0,3}} damage| (?:{KINDS}))"
)
_OF_WHAT = (
    rf"(?: (?:non)?magic(?:al)?)? ?(?P<kind>{KINDS})\b(?:(?:,? or |, |/)(?:{KINDS}))*(?: damage)?"
    r"|(?: (?!plus|and|or)[a-z]+){0,3}? damage|(?= ?[.,;]| ?$| plus )"
)
DAMAGE = rf"(?i:{_AMOUNT})(?i:{_OF_WHAT})(?: \([\w ]+'s choice\))?"
PLUS = r"(?:,? (?:plus|and|\+)|— ?plus) "
_ONLY_SOMETIMES = r",? (?:if|when|while|against|unless|to|on|at|for each|per)\b"

_MISREAD = str.maketrans("lSO", "150")  # As a scanned page has them.
_PLAIN = str.maketrans({"’": "'", "−": "-", "‑": "-", "_": None, "*": None, "\xad": None})
_DICE_AS_PRINTED = re.compile(r"\( ?[0-9lS]+ ?d ?[0-9lO]+(?: ?[-+–] ?[0-9]+)? ?\)|DC l[0-9]")
_DASH_FOR_MINUS = re.compile(r"–(?= ?[0-9])")


class Unread:
    """A text that is read from its start. `take` moves past a pattern, and the rest is `left`."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.left):
            self.left = self.left[found.end() :]
        return found


def tidied(text: str) -> str:
    """On one line, without emphasis, and with plain signs."""
    words = " ".join(text.translate(_PLAIN).split())
    mended = _DICE_AS_PRINTED.sub(lambda found: found[0].translate(_MISREAD), words)
    return _DASH_FOR_MINUS.sub("-", mended)


def one_damage(text: Unread, lead: str = "") -> Damage | None:
    part = text.take(lead + DAMAGE)
    if part is None:
        return None
    dice = part["bracketed"] or part["dice"] or part["points"]
    kind = (part["kind"] or "").casefold()
    return Damage(parse(dice.replace("plus", "+").replace(" ", "")), kind)


def damage(text: Unread, lead: str = "") -> tuple[Damage, ...]:
    """The parts of one blow."""
    found: list[Damage] = []
    while part := one_damage(text, PLUS if found else lead):
        found.append(part)
    return tuple(found)


def further_damage(text: Unread) -> tuple[Damage, ...]:
    """Each `plus 3 (1d6) fire damage`, up to one that comes with a proviso."""
    found: list[Damage] = []
    before = text.left
    while (part := one_damage(text, PLUS)) and not re.match(_ONLY_SOMETIMES, text.left):
        found.append(part)
        before = text.left
    text.left = before
    return tuple(found)


def lasting(planned: PlannedCondition, text: Unread) -> PlannedCondition:
    if time := text.take(r" for ([0-9]{1,2}) (minute|hour|day)s?"):
        return planned._replace(rounds=int(time[1]) * ROUNDS_IN[time[2]])
    if cure := text.take(r" (until (?:the disease is cured|magic such as [^.]{1,80}))"):
        return planned._replace(note=cure[1])
    turn = text.take(r" until the (start|end) of (its|the [\w -]{1,40}?'s) next turn")
    if turn is None:
        return planned
    if turn[2] in ("its", "the target's", "the creature's"):
        return planned._replace(until="own start" if turn[1] == "start" else "own end")
    return planned._replace(until="source start" if turn[1] == "start" else "source end")


def grapple(text: Unread) -> tuple[PlannedCondition, ...]:
    """From `is grappled (escape DC 13)`, or `has the Grappled condition (escape DC 13)`."""
    held = text.take(
        r"(?i:is grappled|has the Grappled condition) \([Ee]scape (DC [0-9]+)\)"
        r"(?: from [\w ]{1,40})?(?: if the \w+ isn't already "
        r"(?:constricting|grappling) a creature)?"
        r"(,? and (?i:(?:the target is )?restrained|it has the Restrained condition) until "
        r"(?:the|this) grapple ends)?" + END
    )
    if held is None:
        return ()
    further = text.take(
        r"(?i:Until (?:this|the) grapple ends|While Grappled), "
        rf"(?:({SOMEONE} (?i:is restrained|has the Restrained condition))(?:, and )?)?"
        rf"(the \w+ can't [^.,]+)?{END}"
    )
    note = "; ".join(filter(None, (f"escape {held[1]}", further and further[2])))
    restrained = PlannedCondition("restrained", part_of=GRAPPLED)
    is_restrained = held[2] or (further and further[1])
    return (PlannedCondition(GRAPPLED, note=note), *([restrained] if is_restrained else []))


def condition_had(text: Unread) -> tuple[PlannedCondition, ...]:
    """From `has the Poisoned condition for 1 minute`, if that ends the sentence."""
    before = text.left
    if given := text.take(rf"has the (?i:({CONDITIONS})(?: and ({CONDITIONS}))? conditions?)"):
        planned = lasting(PlannedCondition(""), text)
        repeats = text.take(
            r",? and (?:it )?repeats the save at the end of each of its turns, "
            r"ending the effect on itself on a success"
        )
        if text.take(END):
            names = (name.casefold() for name in given.groups() if name)
            return tuple(planned._replace(name=name, repeats=bool(repeats)) for name in names)
    text.left = before
    return grapple(text)
