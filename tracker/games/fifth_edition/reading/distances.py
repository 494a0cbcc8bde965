"""Reading how far an action's text says that it reaches: a reach, a range, or an area."""

import re

from tracker.engine.facade import Coverage, Template
from tracker.games.fifth_edition.reading.abilities import BESIDE, Ability, Attack

_N, _FEET = r"([1-9][0-9]{0,3})", r"-? ?(?:foot|feet|ft ?\.?)"
_REACH = re.compile(r"reach ([0-9]{1,3})", re.IGNORECASE)
_RANGE = re.compile(rf"ranged? {_N}(?:{_FEET})?(?: ?/ ?{_N})?", re.IGNORECASE)
_CONE = re.compile(rf"{_N}{_FEET} cone")
_LINES = (
    re.compile(rf"{_N}{_FEET}-long, {_N}{_FEET}-wide line"),
    re.compile(rf"{_N}{_FEET} line(?: that is {_N})?"),
    re.compile(rf"line [\w ]{{0,20}}?that is {_N}{_FEET} long and {_N}"),
)
_POINT = re.compile(rf"\bpoint [^.]{{0,40}}?within {_N}{_FEET}")
_RADIUS = re.compile(rf"{_N}{_FEET}[- ](?:radius|emanation)")
_EACH_WITHIN = re.compile(rf"\b(?:each|all) [^.]{{0,70}}?within {_N}{_FEET}")
_WITHIN = re.compile(rf"within {_N}{_FEET}")
_OF_SEVERAL = re.compile(r"\beach (?:\w+ )?creature\b")
_BY_CHOICE = re.compile(r"\bchoice\b|\beach enemy\b")
_THE_CONSEQUENCES = re.compile(r"\bmust\b|failure:")
# The SRD's weapons, by the word in a name that tells them. The longest that fits counts.
_THROWN = {
    **dict.fromkeys(("dagger", "handaxe", "light hammer", "spear", "trident"), (20, 60)),
    "javelin": (30, 120),
}
_SHOT = {
    **dict.fromkeys(("crossbow", "shortbow"), (80, 320)),
    **dict.fromkeys(("sling", "hand crossbow"), (30, 120)),
    "heavy crossbow": (100, 400),
    "longbow": (150, 600),
    "dart": (20, 60),
    "blowgun": (25, 100),
    "net": (5, 15),
}
_LONG = ("glaive", "halberd", "lance", "pike", "whip")


def of_a_weapon(name: str) -> tuple[int, tuple[int, ...]]:
    """Its reach, or 0 for none that is known; and its normal and long range, if it has them."""
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", name.casefold())}
    named = [each for each in (*_THROWN, *_SHOT, *_LONG) if words.issuperset(each.split())]
    known = max(named, key=len, default="")
    if known in _LONG:
        return 2 * BESIDE, ()
    if known in _THROWN:
        return BESIDE, _THROWN[known]
    return 0, _SHOT.get(known, ())


def of_an_attack(attack: Attack, lead: str) -> Attack:
    """`lead` is all that comes before its hit. A ranged attack's range may be called its reach."""
    reach, ranges = _REACH.search(lead), _RANGE.search(lead)
    if ranges:
        attack = attack._replace(ranges=(int(ranges[1]), int(ranges[2] or ranges[1])))
    elif reach and not attack.melee:
        attack = attack._replace(ranges=(int(reach[1]), int(reach[1])))
    return attack._replace(reach=int(reach[1])) if reach and attack.melee else attack


def with_its_reach(ability: Ability, words: str) -> Ability:
    """For what is no attack. Only the words before a save's consequences count."""
    lead = _THE_CONSEQUENCES.split(words.casefold())[0]
    if template := _template(lead):
        point = None if template.starts_at_the_actor else _POINT.search(lead)
        coverage = Coverage(template, int(point[1]) if point else 0)
        is_choosy = _BY_CHOICE.search(lead)
        return ability._replace(coverage=coverage._replace(picks="foes") if is_choosy else coverage)
    if _OF_SEVERAL.search(lead):
        return ability._replace(coverage=Coverage())
    within = _WITHIN.search(lead)
    return ability._replace(range=int(within[1])) if within else ability


def _template(lead: str) -> Template | None:
    if cone := _CONE.search(lead):
        return Template("cone", int(cone[1]))
    if line := next(filter(None, (each.search(lead) for each in _LINES)), None):
        return Template("line", int(line[1]), int(line[2] or 0))
    if near := _RADIUS.search(lead) or _EACH_WITHIN.search(lead):
        return Template("circle" if _POINT.search(lead) else "around", int(near[1]))
    return None
