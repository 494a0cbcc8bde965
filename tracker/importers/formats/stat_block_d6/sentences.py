"""Telling a sentence that mentions dice from the pairs of a stat block."""

import re

REACH = 200  # How far to each side of a value the words are looked at.
# No skill or piece of equipment has one of these in its name.
_SENTENCE_WORDS = {
    *("he", "she", "it", "they", "you", "his", "her", "its", "their", "your", "who"),
    *("is", "was", "were", "has", "have", "can", "must", "if", "when"),
}
_SMALL_WORDS = _SENTENCE_WORDS | {
    *("a", "an", "the", "this", "that", "we", "which", "are", "be", "will", "may", "does"),
    *("or", "but", "for", "of", "to", "with", "at", "by", "from", "on", "in"),
}
# Nor does a skill's name begin or end with these.
_FIRST_WORDS = {"a", "an", "the", "this", "that", "any", "anyone", "each", "every", "make", "roll"}
_LAST_WORDS = _SMALL_WORDS | {
    *("takes", "take", "deals", "deal", "rolls", "roll", "gets", "get", "adds", "add"),
    *("gains", "gain", "than", "extra", "about"),
}
_CLAUSE_END = re.compile(r"[,;|•\n]|\. ")
_BRACKETS = re.compile(r"\([^()]*+\)")
_CHOICE = re.compile(r" ?(?:\([^()]*+\) ?)?or [0-9]++d", re.IGNORECASE)
_WORDS_TO_CLAUSE_END = re.compile(r"(?: [a-z][a-z'’-]*+)++(?:[.,;!?\n]|$)")


def is_sentence(line: str) -> bool:
    """A name such as `Warden of the Deep` has small words too, but few others in lower case."""
    words = _BRACKETS.sub("", line[: 5 * REACH]).split()
    lower_case = [word.strip(".,;:") for word in words if word.islower()]
    small = sum(word in _SMALL_WORDS for word in lower_case)
    if line.rstrip().endswith((".", "!", "?")):
        return len(lower_case) - small >= 2 and (small > 0 or len(lower_case) >= 4)
    return small >= 2 and len(lower_case) - small >= 3


def leads_into_code(before: str) -> bool:
    """Whether the words before a code are a clause, such as `the crate falls for`, and no label."""
    clause = _CLAUSE_END.split(before[-REACH:].rstrip(" :="))[-1]
    written = clause.strip(" -:").split()
    words = [word.casefold() for word in written]
    if not words:
        return False
    if words[-1] in _LAST_WORDS or not _SENTENCE_WORDS.isdisjoint(words):
        return True
    begins_with_name = len(words) > 1 and written[1][0].isupper()  # Such as `The Butcher`.
    return words[0] in _FIRST_WORDS and not begins_with_name


def offers_choice(after: str) -> bool:
    """As after the first code of `2D (a farmhand) or 3D`."""
    return _CHOICE.match(after) is not None


def runs_on(after: str) -> bool:
    """As after the code of `Dodge 3D avoids it.`"""
    return not after.startswith(" except") and _WORDS_TO_CLAUSE_END.match(after) is not None
