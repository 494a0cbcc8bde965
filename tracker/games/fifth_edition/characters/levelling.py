"""Keeping a sheet's class, its level and its counters in step with each other."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.facade import Combatant, Counter, Pack, key_of, unknown
from tracker.games.fifth_edition.characters import casters, features
from tracker.games.fifth_edition.srd import classes


def settled(sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A class with its level gives `level`, and a new `level` is that of a single class."""
    text, level = sheet.get("class"), sheet.get("level")
    if (
        not isinstance(text, str)
        or not 1 <= (total := classes.total_level(text)) <= classes.HIGHEST_LEVEL
    ):
        return sheet
    if "level" in given and type(level) is int:
        return sheet | {"class": classes.at_level(text, level)}
    return sheet | {"level": total} if "class" in given or level is None else sheet


def counters(pack: Pack, who: Combatant) -> list[Counter]:
    return [*classes.slots(classes.on_a_sheet(who.sheet)), *features.of(pack, who).counters()]


def brought_up_to_date(
    held: Sequence[Counter], before: Sequence[Counter], after: Sequence[Counter]
) -> tuple[Counter, ...]:
    """From what its sheet gave `before` to what it gives now. What is spent stays spent.

    One that the GM has given, changed or taken off stays so.
    """
    kept, old, new = ({key_of(x.name): x for x in each} for each in (held, before, after))
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        own, was = kept.get(key), old.get(key)
        if own is None and key in new:
            kept[key] = new[key]
        elif own is not None and was is not None and own.most == was.most:
            if counter := new.get(key):
                kept[key] = counter._replace(now=max(counter.most - (own.most - own.now), 0))
            else:
                del kept[key]
    return tuple(kept.values())


def doubts(pack: Pack, who: Combatant, given: Collection[str]) -> Iterator[str]:
    if not {"class", "level", features.FIELD}.intersection(given):
        return
    text, level = str(pack.value(who, "class") or ""), pack.value(who, "level")
    named, known = classes.read(text), classes.on_a_sheet(who.sheet)
    for each in named:
        if each.name not in classes.NAMES and (each.level or not known):
            yield f"That gives no slots or features: {unknown('class', each.name, classes.NAMES)}"
        elif each.name in classes.NAMES and all(x.name != each.name for x in known):
            yield f"A {each.name} gets nothing without a level, as in `{each.name} 5`."
    if (total := classes.total_level(text)) and level and total != level:
        yield f"Its classes come to level {total}, not {level}: say which has the difference."
    for feature in features.of(pack, who).by_name.values():
        ability = feature.ability()
        if feature.lacks_the_score_for_its_uses or (ability.zone and feature.figures.mod is None):
            score = casters.by_the_sheet(pack, who, score=feature.row.text("score")).score
            yield f"{ability.name} goes by {score.capitalize()}: give {score}=…"
        if ability.unread.startswith("Its row"):
            yield f"{ability.name}: {ability.unread}"
