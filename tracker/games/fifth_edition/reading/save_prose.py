"""Reading a saving throw from an action's text, as either edition words it."""

import re

from tracker.games.fifth_edition.reading import phrases, sequels
from tracker.games.fifth_edition.reading.abilities import Ability, Drain, PlannedCondition, Save
from tracker.games.fifth_edition.reading.phrases import (
    CONDITIONS,
    END,
    SOMEONE,
    THE_MONSTER,
    Unread,
)

_SCORES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma"
# "must make a DC 12 Dexterity saving throw", of 2014.
IN_A_SENTENCE = (
    rf"(?:must (?:succeed on|make(?: on)?)|makes) a DC ([0-9]{{1,2}}) ({_SCORES}) (?i:saving throw)"
    r"( against this magic| against disease| against being magically petrified)?"
)
# "Dexterity Saving Throw: DC 12, each creature in a cone. Failure:", of 2024.
UNDER_LABELS = (
    rf"({_SCORES}) (?i:Saving Throw): ?DC ([0-9]{{1,2}})\b(?:[^:]{{0,400}}?(?<!First) Failure: ?)?"
)
_FAILED, _SUCCEEDED = r"a fail(?:ed save|ure)", r"a success(?:ful (?:one|save))?"
_HALF = r"half(?: as much| that| the)?(?: damage)?"
_TAKES = rf"(?:,? taking |\. {SOMEONE} takes )"
_FOR_HALF = rf" on {_FAILED},? or {_HALF} on {_SUCCEEDED}"
_HALF_IN_THE_NEXT = rf"\. On {_SUCCEEDED}, {SOMEONE} takes {_HALF}"
_HALF_ON_SUCCESS = rf"(?<!or )Success: ?(?i:Half damage)(?: only)?(?:{END}|(?P<more>,? and ))"
_HALF_LATER = re.compile(r"[^.]*\bsucce[^.]*\bhalf (?:as much |the |that )?damage")
_SLOWED = (
    r"can't use reactions, its speed is halved, and it can't make more than one attack "
    r"on its turn\. "
    r"In addition, [\w ]+ either an action or a bonus action on its turn, (?:but )?not both\. "
    r"These effects last"
)
_WEAKENED = (
    r" or have disadvantage on Strength-based attack rolls, Strength checks, and Strength saving "
    r"throws"
)
_TURNS_TO_STONE = (
    rf"begins to turn to stone and is restrained\. {SOMEONE} must repeat the saving "
    r"throw at the end "
    r"of its next turn\. On a success, the effect ends(?: on the target)?\. On a failure, "
    rf"{SOMEONE} is petrified(?: until freed by [^.]+)?"
)
_DRAINED = (
    r" or (?:have its hit point maximum|its hit point maximum is) reduced by an "
    r"amount equal to the "
    r"damage taken"
)
_MAGIC = re.compile(r"(?<!non-)\b(?:magic|Magic(?! action))")
# Where these are among the unread words, they may change what came before.
_SECOND_THOUGHTS = re.compile(r"\binstead\b|can repeat|On a success")


def read(ability: Ability, words: str) -> Ability | None:
    """Not where other dice come first, or where it is the creature itself that has to save."""
    in_a_sentence = re.search(IN_A_SENTENCE, words)
    heads = filter(None, (in_a_sentence, re.search(UNDER_LABELS, words)))
    head = min(heads, key=lambda each: each.start(), default=None)
    if head is None or re.search(r"[0-9]d[0-9]|swallow|DC [0-9]", words[: head.start()]):
        return None
    read_rest = from_sentence if head is in_a_sentence else from_labels
    found = read_rest(ability, head, Unread(words[head.end() :]))
    is_magic = _MAGIC.search(words) is not None
    return found._replace(save=found.save and found.save._replace(is_magic=is_magic))


def from_sentence(ability: Ability, head: re.Match[str], text: Unread) -> Ability:
    """Where what comes of it is not understood, the save is still rolled."""
    bare = Save(head[2][:3].lower(), int(head[1]), is_magic="magic" in (head[3] or ""))
    text.take(rf", unless {THE_MONSTER} is incapacitated(?=\. On a fail)")
    if text.take(_DRAINED + END):
        made = ability._replace(save=bare, drain=Drain())
    elif save := _without_damage(bare, text) or _consequences(bare, text):
        made = ability._replace(save=save)
    else:
        return ability._replace(save=bare)
    made = sequels.read_on(made, text)
    if made.save is None or _SECOND_THOUGHTS.search(text.left):
        return ability._replace(save=bare)
    if made.save.damage and _HALF_LATER.match(text.left):
        return made._replace(save=made.save._replace(half=True))
    return made


def _without_damage(save: Save, text: Unread) -> Save | None:
    """A push, a curse or the like, to the end of the sentence. Otherwise it takes nothing."""
    before, failing = text.left, rf"\. On {_FAILED}, {SOMEONE} "
    given: PlannedCondition | None = None
    if push := text.take(
        rf"(?: or be |{failing}is )(pushed|pulled) (?:up to )?([0-9]{{1,3}}) feet "
        rf"(?:away from|toward) {THE_MONSTER}( and knocked prone)?(?={END})"
    ):
        save = save._replace(push=int(push[2]) * (1 if push[1] == "pushed" else -1))
        given = PlannedCondition("prone") if push[3] else None
    elif curse := text.take(r" or be (cursed with [\w ]{1,40})"):
        given = PlannedCondition(curse[1], secret=True)
    elif text.take(rf" or be swallowed by {THE_MONSTER}(?={END})"):
        given = PlannedCondition(sequels.SWALLOWED)
    elif text.take(failing + _SLOWED):
        given = PlannedCondition("lethargic")
    elif text.take(_WEAKENED):
        given = PlannedCondition("enfeebled")
    elif text.take(" or have its speed reduced to 0"):
        given = PlannedCondition("stuck fast")
    elif text.take(failing + _TURNS_TO_STONE):
        given = PlannedCondition("restrained", repeats=True, worsens_to="petrified")
    elif named := text.take(rf"{failing}is ({CONDITIONS})"):
        given = PlannedCondition(named[1])
    inflicted = (phrases.lasting(given, text),) if given else ()
    if (push or given) and text.take(END):
        return save._replace(inflicted=inflicted)
    text.left = before
    return None


def _consequences(save: Save, text: Unread) -> Save | None:
    """To the end of the sentence."""
    for lead, end in (
        (_TAKES, _FOR_HALF),
        (rf"\. On {_FAILED}, {SOMEONE} takes ", _HALF_IN_THE_NEXT),
    ):
        if damage := phrases.damage(text, lead):
            return save._replace(damage=damage, half=True) if text.take(end + END) else None
    damage = phrases.damage(text, " or take ")
    joint = " and" if damage else " or"
    given = text.take(
        rf"{joint} (?:be|become|fall|have the) (?:knocked |magically )?(?i:({CONDITIONS}))"
        r"(?: condition)?"
    )
    inflicted = (phrases.lasting(PlannedCondition(given[1].casefold()), text),) if given else ()
    if (damage or given) and text.take(END):
        return save._replace(damage=damage, inflicted=inflicted)
    return None


def from_labels(ability: Ability, head: re.Match[str], text: Unread) -> Ability:
    """`text` is what follows `Failure:`."""
    bare = Save(head[1][:3].lower(), int(head[2]))
    damage = phrases.damage(text)
    if damage and not text.take(rf", and |{END}"):
        return ability._replace(save=bare)
    before = text.left
    inflicted = phrases.condition_had(text) if text.take(SOMEONE + " ") else ()
    if not inflicted:
        text.left = before
    unread, halves = re.subn(
        _HALF_ON_SUCCESS, lambda found: "Success: " if found["more"] else "", text.left, count=1
    )
    if not (damage or inflicted) or _SECOND_THOUGHTS.search(unread):
        return ability._replace(save=bare)
    save = bare._replace(damage=damage, half=bool(damage and halves), inflicted=inflicted)
    return ability._replace(save=save, unread=unread.strip())
