"""The head of a stat block in text: its labelled lines and its six scores."""

import re

from tracker.errors import Refused, quoted
from tracker.games.fifth_edition.for_importers import KINDS
from tracker.importers.d20.abilities import ABILITIES, ability_named
from tracker.importers.d20.book_wording import challenge_named, kind_in
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.stat_block_5e import text_features
from tracker.importers.formats.stat_block_5e.text_lines import Line

# Each label, with the name of its fact.
_LABELS = {
    r"armou?r class|ac": "ac",
    r"hit points|hp": "hp",
    r"initiative": "initiative",
    r"speed": "speed",
    r"saving throws|saves": "saves",
    r"skills": "skills",
    r"(?:damage )?vulnerabilit(?:ies|y)": "damage_vulnerabilities",
    r"(?:damage )?resistances?": "damage_resistances",
    r"condition immunit(?:ies|y)": "condition_immunities",
    r"(?:damage )?immunit(?:ies|y)": "damage_immunities",
    r"senses": "senses",
    r"languages?": "languages",
    r"challenge(?: rating)?|cr": "challenge",
    r"proficiency bonus": "proficiency_bonus",
    r"gear|equipment": "gear",
    r"size(?=:)": "size",
    r"type(?=:)": "type",
    r"alignment(?=:)": "alignment",
}
_LABELLED = re.compile(
    "(?:{})(?:$|[ :]++|[.] (?=[0-9]))".format(
        "|".join(f"(?P<{fact}>{x})" for x, fact in _LABELS.items())
    ),
    re.IGNORECASE,
)
# Small capitals come out of a PDF with spaces in them, as in `S tr`.
_ABILITY = "|".join(f"{name}|{' ?'.join(name[:3])}" for name in ABILITIES)
_ONLY_SCORES = re.compile(
    rf"(?:{_ABILITY}|mod(?:ifier)?|save|ability|score|[-+–—0-9(),:; ])++", re.IGNORECASE
)
_NAMED_SCORE = re.compile(
    rf"({_ABILITY}):? ?([0-9]{{1,2}})\b(?: ?\(?[-+] ?[0-9]{{1,2}}\)?(?: ([-+]?[0-9]{{1,2}})\b)?)?",
    re.IGNORECASE,
)
_BARE_SCORE = re.compile(r"(?<![-+(0-9])[0-9]{1,2}\b")
_ROW_OF_SAVES = re.compile(r"\bSave((?: [-+][0-9]{1,2}){6})$", re.IGNORECASE)
_INITIATIVE = re.compile(r"\bInitiative:? ", re.IGNORECASE)
_BONUS = re.compile(r"[-+]? ?[0-9]{1,2}")
_CHALLENGE = re.compile(r"[0-9]/[0-9]|[0-9]{1,2}(?:\.[0-9]+)?|[½¼⅛]")
_XP = re.compile(r"XP ([0-9][0-9,]{0,9})|\b([0-9][0-9,]{0,9}) ?XP")
_LINES_AHEAD = 3


def has_label(text: str) -> bool:
    return bool(_LABELLED.match(text))


def read(lines: list[Line], monster: Monster) -> int:
    """Returns how many of these lines, which follow the name, belong to the head."""
    parts: dict[str, list[str]] = {}  # The lines of each fact.
    fact, length = "", 0
    for place, line in enumerate(lines):
        if label := _new_label(line, parts):
            fact, text = label
        elif _is_of_the_scores(line.text, parts):
            fact, text = "scores", line.text
        elif "hp" in parts and _ends_the_head(line, fact, parts[fact][-1]):
            if not _interrupts_the_head(line, lines[place + 1 : place + 1 + _LINES_AHEAD], parts):
                break
            fact, text = "description", line.text
        elif "ac" not in parts and "hp" not in parts:
            fact, text = _fact_above_the_figures(line.text, fact, parts), line.text
        else:
            text = line.text
        parts.setdefault(fact, []).append(text)
        length += 1
    _fill(monster, {fact: " ".join(texts).strip(" ,;") for fact, texts in parts.items()})
    return length


def _new_label(line: Line, parts: dict[str, list[str]]) -> tuple[str, str] | None:
    """Its fact and its text, if the line has a label that the block has not had yet."""
    label = _LABELLED.match(line.text)
    if label is None or label.lastgroup is None or label.lastgroup in parts:
        return None
    text = line.text[label.end() :]
    is_a_trait = line.has_bold_name and not text[:1].isdigit()
    return None if is_a_trait else (label.lastgroup, text)


def _fact_above_the_figures(text: str, last_fact: str, parts: dict[str, list[str]]) -> str:
    """Under the name stand its size and type, and perhaps a description."""
    if last_fact and (text[0].islower() or parts[last_fact][-1].endswith(",")):
        return last_fact
    is_type = kind_in(text) or not (text.endswith(".") or ":" in text)
    return "type" if is_type and "type" not in parts else "description"


def _interrupts_the_head(line: Line, following: list[Line], parts: dict[str, list[str]]) -> bool:
    """As `Maneuver DC 14` does, a line with an unknown label that has known ones below it."""
    if line.heading or line.has_bold_name or text_features.section_of(line):
        return False
    return not line.text.endswith(".") and any(
        each.text[0].isupper() and not each.text.endswith(".") and _new_label(each, parts)
        for each in following
    )


def _is_of_the_scores(text: str, parts: dict[str, list[str]]) -> bool:
    return bool(_ONLY_SCORES.fullmatch(text)) and ("scores" in parts or text[0].isalpha())


def _ends_the_head(line: Line, fact: str, last_text: str) -> bool:
    """Otherwise the line carries on the one before."""
    if text_features.section_of(line) or line.heading or line.has_bold_name:
        return True
    if not last_text or last_text.endswith((",", ";")):
        return False
    is_complete = fact in ("scores", "challenge", "proficiency_bonus", "description")
    return is_complete or bool(text_features.split_off_name(line))


def _fill(monster: Monster, facts: dict[str, str]) -> None:
    armour_class, *initiative = _INITIATIVE.split(facts.pop("ac", ""), maxsplit=1)
    monster.ac = armour_class.removeprefix("AC ")
    if bonus := _BONUS.match(facts.pop("initiative", "".join(initiative)).replace("–", "-")):
        monster.init_bonus = bonus[0]
    monster.hp = facts.pop("hp", None)
    _read_scores(monster, facts.pop("scores", "").replace("–", "-"))
    for name, save in re.findall(r"(\w{3})\w* ?([-+–] ?[0-9]+)", facts.pop("saves", "")[:200]):
        if ability := ability_named(name):
            monster.saves[ability] = save
    facts |= kind_in(facts.get("type", ""))
    if challenge := _CHALLENGE.match(written := facts.get("challenge", "")):
        facts["challenge"] = challenge_named(challenge[0])
        if xp := _XP.search(written):
            facts["xp"] = (xp[1] or xp[2]).replace(",", "")
    facts.pop("proficiency_bonus", None)  # It follows from the challenge.
    _part_the_immunities(facts)
    monster.facts |= facts


def _read_scores(monster: Monster, text: str) -> None:
    """Either each name with its figures, or the six names and then the six scores."""
    named = _NAMED_SCORE.findall(text)
    if len(named) == len(ABILITIES):
        for name, score, save in named:
            ability = ability_named(name.replace(" ", "")) or ""
            monster.scores[ability], monster.saves[ability] = score, save
    elif len(scores := _BARE_SCORE.findall(text)) == len(ABILITIES):
        monster.scores = dict(zip(ABILITIES, scores, strict=True))
        if saves := _ROW_OF_SAVES.search(text):
            monster.saves |= zip(ABILITIES, saves[1].split(), strict=True)
    elif text:
        raise Refused(f"expected six ability scores, not {quoted(text)}")


def _part_the_immunities(facts: dict[str, str]) -> None:
    """Since 2024 they share a line: `Poison, Psychic; Charmed, Frightened`."""
    if "condition_immunities" in facts or "damage_immunities" not in facts:
        return
    damage, _, last = facts["damage_immunities"].rpartition(";")
    if not re.search(rf"\b(?:{KINDS}|damage)\b", last, re.IGNORECASE):
        facts["damage_immunities"], facts["condition_immunities"] = damage, last.strip()
