"""The `rules` of an effect: short phrases that the sheet shows as they are, and the game plays."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.facade import Combatant, Condition, Dice, Refused, amount
from tracker.games.fifth_edition.reading.abilities import SCORES
from tracker.games.fifth_edition.reading.phrases import KINDS

_AMOUNT = r"(?P<amount>[-+]?[0-9][0-9d+-]{0,20})"
_CHANGE = rf"(?:(?P<edge>advantage|disadvantage)|{_AMOUNT})"
_HARM = rf"{_AMOUNT}(?: (?P<of_kind>{KINDS}))?"
_WHICH = r"(?:(?P<which>[a-z ,-]{1,80}?) )?"
_OTHERS = r"(?P<others>[a-z' ,]{1,120}?)"
_NEEDS = r"(?P<needs>-?[0-9]{1,3})"
_ROLLS = "(?:attacks|checks|saves)"
_OF_AN_ATTACK = ("melee", "ranged", "weapon", "spell", "str", "dex")


class Rule(Enum):
    """A kind of clause. Its value is the pattern of its wording, in lower case."""

    ATTACKS = rf"{_CHANGE} on {_WHICH}attacks(?: against {_OTHERS})?(?P<in_turn> in its turn)?"
    ATTACKS_AT_IT = rf"(?P<edge>advantage|disadvantage) on attacks at it(?: by {_OTHERS})?"
    SAVES = rf"{_CHANGE} on {_WHICH}saves(?: against {_OTHERS})?(?P<if_alert> while alert)?"
    CHECKS = rf"{_CHANGE} on {_WHICH}checks"
    DAMAGE_TO_IT = rf"{_HARM} on its source's {_WHICH}damage to it"
    DAMAGE = rf"{_HARM} on {_WHICH}damage"
    HALF_DAMAGE = rf"half on {_WHICH}damage"
    BRANDS = "brands whom it hits"
    AURA = "its source's cha on saves"
    MAGIC_WEAPON = "its weapon is magical"
    INSPIRED = rf"may add {_AMOUNT} to one roll"
    LEAST_AC = rf"ac at least {_NEEDS}(?: \+ (?P<which>dex))?"
    EVASION = "evades what a dex save would halve"
    IMMUNE_FROM = rf"cannot be {_WHICH}by {_OTHERS}"
    IGNORES = r"ignores being (?P<which>[a-z ,-]{1,80})"
    LARGER = "one size larger"
    SMALLER = "one size smaller"
    WITLESS = "its int and cha are 1"
    SLIPS_FREE = "slips any grapple"
    SAVES_OUT_OF_SIGHT = "saves again if its turn ends out of its source's sight"
    ESCAPE = rf"an? {_WHICH}check against {_NEEDS} ends it"
    ESCAPE_BY_A_SAVE = rf"an action and a {_WHICH}save against {_NEEDS} end it"
    WAKES = "another's action shakes it out of it"
    # Against an attack
    BURNS = rf"{_HARM} to whoever hits it from within 5 ft"
    BLINDS = rf"blinds an? {_OTHERS} that hits it in melee, but for a con save against {_NEEDS}"
    SANCTUARY = rf"its attackers need a wis save against {_NEEDS}"
    DUPLICATES = "attacks may hit a duplicate"
    OUT_OF_REACH = "nothing reaches it"
    SPELL_WARD = rf"spells up to level {_NEEDS} from outside do nothing"
    # Sight
    OBSCURED = "heavily obscured"
    DARK = "in magical darkness"
    HIDDEN = rf"unseen by passive perception up to {_NEEDS}"
    SEEN = "cannot be invisible"
    SEES_THE_INVISIBLE = "sees the invisible"
    TRUESIGHT = "has truesight"
    # What it cannot do
    NO_ACTION = "takes no action"
    NO_ATTACK = "only runs or dodges"
    MAY_LOSE_ITS_ACTION = rf"a {_WHICH}save against {_NEEDS} as its turn starts, or no action"
    SLOW_SPELLS = "its spells take a turn longer on 11 or more"
    NO_SPELLS = "casts no spells"
    NO_SPEECH = "casts no verbal spells"
    NO_CONCENTRATION = "cannot concentrate"
    # Hit points
    BEST_HEALING = "heals the most that dice can"
    DEATH_WARD = "keeps 1 hit point, once"
    SHARES_DAMAGE = "its source takes its damage too"
    TEMPORARY_EACH_TURN = rf"{_NEEDS} temporary hit points as its turn starts"
    TEMPORARY_ENDS = "its temporary hit points end with it"
    # Turns
    BLINKS = "vanishes on 11 or more as its turn ends"
    GROVELS = "falls prone as its turn starts"
    STUNNED_WHEN_HURT = "stunned when it is hurt"
    NEEDS_A_FIGHT = "needs a fight"  # An attack of its own, or harm, in each round.
    SPENT_AFTERWARDS = "loses a turn when it ends"


_TWO_IN_ONE = {"casts and holds no spells": [Rule.NO_SPELLS.value, Rule.NO_CONCENTRATION.value]}


class Clause(NamedTuple):
    """One phrase of a condition's `rules`, with the parts that its rule's pattern has found."""

    rule: Rule
    edge: str = ""
    dice: Dice = Dice()
    of_kind: str = ""  # Of damage.
    which: tuple[str, ...] = ()  # Scores, skills, conditions, or what an attack has to be.
    others: tuple[str, ...] = ()  # Whom or what it holds against.
    needs: int = 0
    if_alert: bool = False
    in_turn: bool = False


def _listed(text: str | None, separators: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(separators, text or "")))


@lru_cache(maxsize=1024)
def read(words: str) -> tuple[Clause, ...]:
    """Several for `on checks and saves`, and none for words that are no rule of the game's."""
    text = " ".join(words.casefold().replace("−", "-").replace("’", "'").split())
    texts = _TWO_IN_ONE.get(text, [text])
    if found := re.fullmatch(rf"(.*? )({_ROLLS}(?:(?:,| and) {_ROLLS})+)", text):
        texts = [found[1] + rolls for rolls in re.findall(_ROLLS, found[2])]
    clauses = tuple(filter(None, map(_read_one, texts)))
    return clauses if len(clauses) == len(texts) else ()


def _read_one(text: str) -> Clause | None:
    for rule in Rule:
        if found := re.fullmatch(rule.value, text):
            try:
                return _checked(_clause(rule, found.groupdict()))
            except Refused:
                return None
    return None


def _clause(rule: Rule, parts: dict[str, str | None]) -> Clause:
    return Clause(
        rule,
        edge=parts.get("edge") or "",
        dice=amount(parts.get("amount") or 0),
        of_kind=parts.get("of_kind") or "",
        which=_listed(parts.get("which"), r",? (?:and |or )?"),
        others=_listed(parts.get("others"), r",? (?:and|or) |, "),
        needs=int(parts.get("needs") or 0),
        if_alert=bool(parts.get("if_alert")),
        in_turn=bool(parts.get("in_turn")),
    )


def _checked(clause: Clause) -> Clause | None:
    of_an_attack = (Rule.ATTACKS, Rule.DAMAGE, Rule.DAMAGE_TO_IT, Rule.HALF_DAMAGE)
    if clause.rule in of_an_attack and not set(clause.which) <= set(_OF_AN_ATTACK):
        return None
    is_a_save = clause.rule in (Rule.SAVES, Rule.ESCAPE_BY_A_SAVE, Rule.MAY_LOSE_ITS_ACTION)
    lacks_its_score = not clause.which and clause.rule is not Rule.SAVES
    is_wrong = lacks_its_score or not set(clause.which) <= {*SCORES, "death"}
    return None if is_a_save and is_wrong else clause


def of(held: Condition) -> list[Clause]:
    return [clause for words in held.rules for clause in read(words)]


def has(held: Condition, rule: Rule) -> bool:
    return bool(held.rules) and any(each.rule is rule for each in of(held))


def any_has(who: Combatant, rule: Rule) -> bool:
    """Among its conditions."""
    return any(has(held, rule) for held in who.conditions if held.rules)
