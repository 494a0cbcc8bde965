"""The sentences that follow a hit or a failed save: what else a condition does, and how it ends."""

from collections.abc import Callable
from typing import Any

from tracker.engine.facade import Ongoing
from tracker.games.fifth_edition.reading import phrases
from tracker.games.fifth_edition.reading.abilities import (
    ROUNDS_IN,
    Ability,
    Drain,
    PlannedCondition,
)
from tracker.games.fifth_edition.reading.phrases import (
    CONDITIONS,
    END,
    GRAPPLED,
    KINDS,
    OF_NO_CONSEQUENCE,
    SOMEONE,
    THE_MONSTER,
    Unread,
)

Given = tuple[PlannedCondition, ...]
# It takes its sentence, and returns the ability with that applied. None where it is not there.
Reader = Callable[[Ability, Unread], Ability | None]
NO_HEALING, NO_REACTIONS, SWALLOWED = "unable to heal", "unable to react", "swallowed"
_SENTENCE = r"(?:[^.]|\.(?=[a-z0-9,)]| [a-z])){1,400}"
_AT_ITS_START = " at the start of each of its turns"
_REPEATS = (
    rf"{SOMEONE} can repeat the saving throw at the end of each of its turns, ending the "
    rf"(?:effect|poison) on itself (?:on a success|with a successful save){END}"
)
_IMMUNE_AFTERWARDS = (
    r"If a (?:creature|target)'s saving throw is successful( or the effect ends for it)?, the "
    rf"(?:creature|target) is immune to [^.]+ for the next 24 hours{END}"
)
_IMMUNE_IF_SAVED = (
    r"(?:On a successful saving throw, the creature|A target that succeeds on the saving throw) "
    r"is immune to the (?:[\w ]+'s [\w ]+?|[\w ]+ of (all) [\w ()]+?) for (?:the next "
    rf")?24 hours{END}"
)
_WOKEN = r"takes damage or (?:if )?(?:someone|another creature) (?:uses|takes) an action to [\w ]+"
# What only days, a cure or another's action can bring about. It stands in the condition's row.
_FOR_THE_NOTE = (
    r"(?:(?:The|This) (?:curse|poison|reduction)[\w' ]{0,40} lasts until (?:it is )?"
    r"(?:removed|lifted|the disease)|Every 24 hours that elapse|The disease is cured on a success"
    r"|If the (?:curse reduces the )?target's hit point maximum (?:to|drops to) 0"
    r"|The (?:creature|target) dies if the disease|A humanoid slain |Emptying a vial of holy water"
    r"|As an action, the restrained \w+ can make|The effect ends if the webbing|The webbing )"
)


def read_on(ability: Ability, text: Unread) -> Ability:
    """As far as they are understood. The rest is left `unread`."""
    while text.left:
        before = text.left
        for reader in _READERS:
            text.left = before
            if found := reader(ability, text):
                ability = found
                break
        else:
            text.left = before
            break
    return ability._replace(unread=text.left)


def _giving(ability: Ability, given: Given) -> Ability:
    if ability.save:
        return ability._replace(save=ability.save._replace(inflicted=given))
    return ability._replace(inflicted=given)


def _adding(ability: Ability, *more: PlannedCondition) -> Ability:
    return _giving(ability, (*ability.conditions_given, *more))


def _changing(ability: Ability, **fields: Any) -> Ability | None:
    """Each condition that is no part of another."""
    given = tuple(x if x.part_of else x._replace(**fields) for x in ability.conditions_given)
    return _giving(ability, given) if given else None


def _gives(ability: Ability, name: str) -> bool:
    return any(each.name == name for each in ability.conditions_given)


def _ongoing(text: Unread, lead: str, moment: str = _AT_ITS_START) -> Ongoing | None:
    part = phrases.one_damage(text, lead)
    return Ongoing("start", str(part.dice), part.kind) if part and text.take(moment) else None


def _of_no_consequence(ability: Ability, text: Unread) -> Ability | None:
    return ability if text.take(OF_NO_CONSEQUENCE) else None


def _repeated_save(ability: Ability, text: Unread) -> Ability | None:
    if not (ability.save and text.take(_REPEATS)):
        return None
    return _changing(ability, repeats=True) or ability


def _immunity(ability: Ability, text: Unread) -> Ability | None:
    if (save := ability.save) is None:
        return None
    if found := text.take(_IMMUNE_AFTERWARDS):
        return ability._replace(save=save._replace(only_once=bool(found[1]), immune_if_saved=True))
    if found := text.take(_IMMUNE_IF_SAVED):
        save = save._replace(immune_if_saved=True, immune_to_its_like=bool(found[1]))
        return ability._replace(save=save)
    return None


def _waking(ability: Ability, text: Unread) -> Ability | None:
    is_there = text.take(rf"This effect ends for a creature if the creature {_WOKEN}{END}")
    return _changing(ability, ends_at=("harm",)) if is_there else None


def _while_poisoned(ability: Ability, text: Unread) -> Ability | None:
    lead = rf"(?:While poisoned in this way|Until this poison ends), {SOMEONE} "
    if not (_gives(ability, "poisoned") and text.take(lead)):
        return None
    part = PlannedCondition("", part_of="poisoned")
    if found := text.take(rf"is ({CONDITIONS}){END}"):
        return _adding(ability, part._replace(name=found[1]))
    if found := text.take(
        rf"(can take either an action [^.]+ not both), and can't take reactions{END}"
    ):
        return _adding(ability, part._replace(name=NO_REACTIONS, note=found[1]))
    if text.take(r"can't regain hit points(?:, and it )?"):
        ability = _adding(ability, part._replace(name=NO_HEALING))
    if text.take(END):
        return ability
    ongoing = _ongoing(text, "takes ", _AT_ITS_START + END)
    return _changing(ability, ongoing=ongoing) if ongoing else None


def _by_a_bad_failure(ability: Ability, text: Unread) -> Ability | None:
    found = text.take(
        r"If (?:the (?:target fails the )?saving throw(?: fails)? by 5 or more"
        rf"|its saving throw result is ([0-9]) or lower), {SOMEONE} (?:is also|falls) "
        rf"({CONDITIONS}) "
        r"(?:for the same duration|while poisoned in this way)"
        rf"((?:, or until it|\. The target wakes up if it) {_WOKEN})?{END}"
    )
    if not (found and ability.save and ability.save.inflicted):
        return None
    at_most = int(found[1]) if found[1] else -5  # Below 0, it counts from the DC.
    worse = PlannedCondition(found[2], part_of=ability.save.inflicted[0].name, at_most=at_most)
    return _adding(ability, worse._replace(ends_at=("harm",)) if found[3] else worse)


def _stable_at_zero(ability: Ability, text: Unread) -> Ability | None:
    if not text.take(
        r"(?:If the poison damage reduces the target to 0 hit points, the target|A "
        r"creature reduced "
        r"to 0 hit points by [\w ]+?) is stable but poisoned for 1 hour, even after regaining hit "
        rf"points, and (?:is )?paralyzed while poisoned in this way{END}"
    ):
        return None
    paralyzed = PlannedCondition("paralyzed", part_of="poisoned")
    return ability._replace(at_zero=(PlannedCondition("poisoned", ROUNDS_IN["hour"]), paralyzed))


def _drained_maximum(ability: Ability, text: Unread) -> Ability | None:
    if found := text.take(
        r"The target's hit point maximum is reduced by an amount equal to the "
        rf"(?:({KINDS}) )?damage taken(, and {THE_MONSTER} regains hit points equal to "
        rf"that amount)?{END}"
    ):
        return ability._replace(drain=Drain(found[1] or "", heals=bool(found[2])))
    if ability.drain is None:
        return None
    if text.take(rf"(?:The|This) reduction lasts until {SOMEONE} finishes a long rest{END}"):
        return ability._replace(drain=ability.drain._replace(until_a_long_rest=True))
    dies = rf"The target dies if this \w+ reduces its hit point maximum to 0{END}"
    later = rf"(?:{_FOR_THE_NOTE}|The \w+ can have no more than ){_SENTENCE}{END}"
    return ability if text.take(dies) or text.take(later) else None


def _rot(ability: Ability, text: Unread) -> Ability | None:
    found = text.take(rf"The cursed target can't regain hit points, and ({_SENTENCE}){END}")
    if not (found and (given := ability.conditions_given)):
        return None
    return _adding(_noting(ability, found[1]), PlannedCondition(NO_HEALING, part_of=given[0].name))


def _noting(ability: Ability, words: str) -> Ability:
    first, *others = ability.conditions_given
    note = "; ".join(filter(None, (first.note, words[:1].lower() + words[1:])))
    return _giving(ability, (first._replace(note=note), *others))


def _for_the_note(ability: Ability, text: Unread) -> Ability | None:
    found = (
        text.take(rf"((?={_FOR_THE_NOTE}){_SENTENCE}){END}") if ability.conditions_given else None
    )
    return _noting(ability, found[1]) if found else None


def _catching_fire(ability: Ability, text: Unread) -> Ability | None:
    lead = (
        r"If the target is a creature or a flammable object, it ignites\. Until a "
        r"creature takes an "
        r"action to douse the fire, the target takes "
    )
    part = phrases.one_damage(text, lead)
    if not (part and (when := text.take(rf" at the (start|end) of each of its turns{END}"))):
        return None
    ongoing = Ongoing("start" if when[1] == "start" else "end", str(part.dice), part.kind)
    return _adding(
        ability, PlannedCondition("burning", note="an action douses it", ongoing=ongoing)
    )


def _grapple_instead(ability: Ability, text: Unread) -> Ability | None:
    found = text.take(
        rf"Instead of dealing damage, {THE_MONSTER} can grapple the target \((escape DC "
        rf"[0-9]+)\){END}"
    )
    return found and ability._replace(may_grapple=(PlannedCondition(GRAPPLED, note=found[1]),))


def _while_grappled(ability: Ability, text: Unread) -> Ability | None:
    """The wordings that say more than `phrases.grapple` knows."""
    part = PlannedCondition("restrained", part_of=GRAPPLED)
    if not _gives(ability, GRAPPLED):
        return None
    if ongoing := _ongoing(
        text, "In addition, at the start of each of the target's turns, the target takes ", END
    ):
        return _changing(ability, ongoing=ongoing)
    if not text.take(r"Until (?:this|the) grapple ends, the target is restrained"):
        return None
    ability = _adding(ability, part)
    if text.take(r", blinded, and at risk of suffocating"):
        ability = _adding(ability, part._replace(name="blinded", note="it may suffocate"))
    if found := text.take(rf", and ({THE_MONSTER} can't [^.,]+){END}"):
        return _noting(ability, found[1])
    ongoing = _ongoing(text, " and takes ", _AT_ITS_START + END)
    return _changing(ability, ongoing=ongoing) if ongoing else None


def _swallowed(ability: Ability, text: Unread) -> Ability | None:
    if not _gives(ability, SWALLOWED):
        return None
    if ongoing := _ongoing(
        text,
        r"(?:While swallowed, the \w+|(?:A|The) swallowed \w+) is blinded and "
        r"restrained, it has total "
        rf"cover against attacks and other effects outside {THE_MONSTER}, and it takes ",
        rf" at the start of each of {THE_MONSTER}'s turns{END}",
    ):
        parts = (PlannedCondition(name, part_of=SWALLOWED) for name in ("blinded", "restrained"))
        return _changing(_adding(ability, *parts), ongoing=ongoing._replace(by_its_source=True))
    if found := text.take(
        rf"If {THE_MONSTER} takes ([0-9]+) damage or more on a single turn from [\w ]+, "
        rf"{THE_MONSTER} must succeed on a DC ([0-9]+) Constitution saving throw at "
        r"the end of that "
        rf"turn or regurgitate {_SENTENCE}{END}"
    ):
        return ability._replace(retches=(int(found[1]), int(found[2])))
    if found := text.take(rf"((?:The|A) \w+ can have only one \w+ swallowed at a time){END}"):
        return _noting(ability, found[1])
    dies = rf"If {THE_MONSTER} dies, a swallowed creature is no longer restrained {_SENTENCE}{END}"
    return ability if text.take(dies) else None


def _cures(ability: Ability, text: Unread) -> Ability | None:
    words = r"In addition, the touch removes all diseases and neutralizes all poisons [^.]+"
    return ability._replace(cures=("diseased", "poisoned")) if text.take(words + END) else None


_READERS: tuple[Reader, ...] = (
    *(_of_no_consequence, _repeated_save, _immunity, _waking, _while_poisoned, _by_a_bad_failure),
    *(_stable_at_zero, _drained_maximum, _rot, _catching_fire, _grapple_instead, _while_grappled),
    *(_swallowed, _cures, _for_the_note),
)
