"""A stat block as text: on a sheet, and in the list of what can be added."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tracker.engine.facade import Article, Combatant, Pack, kinds
from tracker.games.fifth_edition import figures
from tracker.games.fifth_edition.reading.abilities import SCORES
from tracker.games.fifth_edition.reading.stat_block import SECTIONS
from tracker.games.fifth_edition.srd import classes

_GUARDS = {"resist": "Resists", "immune": "Immune to", "vulnerable": "Vulnerable to"}


def tags_of(entry: Mapping[str, Any]) -> list[str]:
    words = re.findall(r"[^\s(),]+", str(entry.get("type", "")).casefold())
    challenge = [f"cr{entry['cr']}"] if "cr" in entry else []
    return [*challenge, *words, *str(entry.get("size", "")).casefold().split()]


def caption(sheet: Mapping[str, Any]) -> str:
    """Such as `Large giant, CR 5`."""
    what = " ".join(str(sheet[key]).partition(" (")[0] for key in ("size", "type") if key in sheet)
    ranks = (f"{x} {sheet[x.casefold()]}" for x in ("CR", "Level") if x.casefold() in sheet)
    own = [f"{each.name} {each.level}" for each in classes.on_a_sheet(sheet)]
    if own and "cr" not in sheet:
        return ", ".join(own).capitalize()
    return ", ".join(filter(None, (what.capitalize(), *ranks)))


def _scores(pack: Pack, who: Combatant) -> list[tuple[str, str]]:
    """Each that the sheet has a figure for, with its save."""
    return [
        (x.capitalize(), f"{who.sheet.get(x, '–')}/{figures.save_bonus(pack, who, x):+}")
        for x in SCORES
        if figures.has_figures_for(who, x)
    ]


def _paragraphs(pack: Pack, who: Combatant) -> Iterator[tuple[str, str]]:
    def said(*names: str) -> str:
        first, *others = (str(who.sheet.get(name, "")) for name in names)
        return " ".join([first, *(f"({each})" for each in others if each)]).strip()

    facts = {
        "AC": said("ac", "armour"),
        "Hit points": said("hp", "hit_dice"),
        "Speed": said("speed"),
        "Scores and saves": "  ".join(" ".join(each) for each in _scores(pack, who)),
        "Skills": said("skills"),
        **{word: ", ".join(kinds.words_in(who.sheet.get(x))) for x, word in _GUARDS.items()},
        "Senses": said("senses"),
        "Languages": said("languages"),
        "Attacks": pack.sheet["attacks"].show(who.sheet.get("attacks", "")),
    }
    yield from ((lead, text) for lead, text in facts.items() if text)
    for field, title in SECTIONS.items():
        records = pack.value(who, field) or []
        if records:
            yield title, ""
        for record in records:
            limit = f" ({record['limit']})" if "limit" in record else ""
            yield f"{record['name']}{limit}.", record.get("text") or "–"


def article(pack: Pack, entry: Mapping[str, Any]) -> Article:
    sheet = {key: value for key, value in entry.items() if key != "name"}
    what = " ".join(str(sheet[key]) for key in ("size", "type") if key in sheet)
    challenge = f"challenge {sheet['cr']}" if "cr" in sheet else ""
    worth = f"{sheet['xp']} XP" if "xp" in sheet else ""
    gist = ", ".join(filter(None, (what, str(sheet.get("alignment", "")), challenge, worth)))
    return Article(entry["name"], gist, list(_paragraphs(pack, Combatant(0, "", sheet=sheet))))
