"""Reading a saving throw from an action's text, as either edition words it."""

import re

from tracker.games.fifth_edition.reading import phrases
from tracker.games.fifth_edition.reading.abilities import Ability, PlannedCondition, Save
from tracker.games.fifth_edition.reading.phrases import (
    CONDITIONS,
    END,
    OF_NO_CONSEQUENCE,
    SOMEONE,
    Unread,
)

_SCORES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma"
# "must make a DC 12 Dexterity saving throw", of 2014.
IN_A_SENTENCE = (
    rf"(?:must (?:succeed on|make(?: on)?)|makes) a DC ([0-9]{{1,2}}) ({_SCORES}) (?i:saving throw)"
    r"( against this magic| against disease)?"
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
_REPEATS = (
    rf"{SOMEONE} can repeat the saving throw at the end of each of its turns, ending the "
    rf"(?:effect|poison) on itself on a success{END}"
)
_IMMUNE_AFTERWARDS = (
    r"If a (?:creature|target)'s saving throw is successful(?: or the effect ends for it)?, the "
    rf"(?:creature|target) is immune to [^.]+ for the next 24 hours{END}"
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
    bare = Save(head[2][:3].lower(), int(head[1]), is_magic=head[3] == " against this magic")
    save = _consequences(bare, text)
    if save is None:
        return ability._replace(save=bare)
    while text.left:
        if text.take(_REPEATS):
            again = (each._replace(repeats=True) for each in save.inflicted)
            save = save._replace(inflicted=tuple(again))
        elif text.take(_IMMUNE_AFTERWARDS):
            save = save._replace(only_once=True)
        elif not text.take(OF_NO_CONSEQUENCE):
            break
    if _SECOND_THOUGHTS.search(text.left):
        return ability._replace(save=bare)
    if save.damage and _HALF_LATER.match(text.left):
        save = save._replace(half=True)
    return ability._replace(save=save, unread=text.left)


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
