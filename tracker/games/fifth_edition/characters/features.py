"""A combatant's features: those of its classes, those of its sheet, and what anyone can do."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import Combatant, Counter, Pack, Refused, key_of
from tracker.games.fifth_edition.characters import casters
from tracker.games.fifth_edition.reading import row_abilities, rows
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes
from tracker.games.fifth_edition.reading.rows import Figures, Filling, Row
from tracker.games.fifth_edition.srd import classes
from tracker.games.fifth_edition.srd.classes import Levels

TABLE, FIELD = "class_features", "own_features"
_WITHOUT_LIMIT = 9999  # As the SRD's table has a barbarian's rages at level 20.
_MOST_REMEMBERED = 512


class Feature(NamedTuple):
    """One row, with the figures of whoever has it."""

    row: Row
    figures: Figures = Figures()

    def ability(self, option: str = "") -> Ability:
        made = row_abilities.read(self.row, self.figures, option)
        save = made.save and made.save._replace(is_magic=self.row.keys.get("magic") is True)
        counter = self.row.keys.get("counter", made.name if "uses" in self.row else "")
        return made._replace(is_a_feature=True, counter=counter, save=save)

    @property
    def lacks_the_score_for_its_uses(self) -> bool:
        return self.figures.mod is None and "{mod}" in self.row.text("uses")

    def counter(self) -> Counter | None:
        """None also where its number goes by a figure that the sheet lacks."""
        try:
            filling = Filling(self.row, self.figures)
            most = max(filling.whole(self.row.text("uses", "0")), 1)
        except Refused:
            return None
        if "uses" not in self.row or filling.wants or most >= _WITHOUT_LIMIT:
            return None
        short_from = self.row.keys.get("short_from", classes.HIGHEST_LEVEL + 1)
        is_short = self.row.keys.get("reset") == "short" or self.figures.level >= short_from
        return Counter(self.ability().counter, most, most, "short" if is_short else "long")


class Features(NamedTuple):
    """All those of one sheet."""

    by_name: dict[str, Feature]
    abilities: list[Ability]

    def that_take(self, takes: Takes) -> list[Ability]:
        return [each for each in self.abilities if each.takes is takes]

    def that_does(self, mechanic: Mechanic) -> Ability | None:
        return next((each for each in self.abilities if mechanic in each.does), None)

    def counters(self) -> list[Counter]:
        """Of two with one name, as a cleric's and a paladin's, the larger."""
        found = sorted(filter(None, map(Feature.counter, self.by_name.values())), key=_most)
        return list({counter.name: counter for counter in found}.values())


def _most(counter: Counter) -> int:
    return counter.most


_NONE = Features({}, [])
_FIGURES = ("class", "level", "spell_dc", "spell_attack", "str", "dex", "con", "int", "wis", "cha")
_remembered: dict[tuple[object, ...], tuple[object, Features]] = {}


def of(pack: Pack, who: Combatant) -> Features:
    sheet = who.sheet
    if "class" not in sheet and FIELD not in sheet:
        return _NONE
    lists = pack.tables[TABLE], sheet.get(FIELD)
    key = (*map(id, lists), *map(str, map(sheet.get, _FIGURES)))
    if (found := _remembered.get(key)) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        by_name = {each.row.name: each for each in _read(pack, evolve(who, conditions=()))}
        features = Features(by_name, [each.ability() for each in by_name.values()])
        found = _remembered[key] = lists, features
    return found[1]


def _read(pack: Pack, who: Combatant) -> Iterator[Feature]:
    """A record of the sheet's lies over the table's row of its name."""
    table, own = rows.by_name(pack.tables[TABLE]), classes.on_a_sheet(who.sheet)
    records = {key_of(each["name"]): Row(each) for each in pack.value(who, FIELD) or ()}
    for key, row in table.items():
        levels = _class_that_gives(row, own)
        if levels or key in records:
            row = row.under(records.pop(key)) if key in records else row
            yield Feature(row, _figures(pack, who, row, levels))
    yield from (Feature(row, _figures(pack, who, row, None)) for row in records.values())


def _class_that_gives(row: Row, own: tuple[Levels, ...]) -> Levels | None:
    """A subclass has to be named, unless the row is for all who name none."""
    for needed in classes.read(row.text("class")):
        for levels in (x for x in own if x.name == needed.name and x.level >= needed.level):
            by_default = row.flag("by_default") and not levels.subclass
            if needed.subclass in levels.subclass or by_default:
                return levels
    return None


def _figures(pack: Pack, who: Combatant, row: Row, levels: Levels | None) -> Figures:
    """One who has it without its class has it as one of that class and its own level would."""
    caster = casters.by_the_sheet(pack, who, score=row.text("score"))
    if levels is None and (usual := classes.read(row.text("class"))):
        levels = Levels(usual[0].name, max(caster.level, usual[0].level, 1))
    is_known = levels is not None and levels.name in classes.NAMES
    level = levels.level if levels else caster.level
    others = classes.own_figures(levels) if levels and is_known else {}
    others |= {
        "half_level": str(level // 2),
        "five_a_level": str(5 * level),
        "attacks": str(max(classes.attacks(classes.on_a_sheet(who.sheet)), 2)),
    }
    return Figures(caster.needs, caster.bonus, caster.modifier, level, others=(*others.items(),))


def common(pack: Pack) -> dict[str, Feature]:
    """What anyone can do, by the letter of each."""
    return _common(tuple(rows.by_name(pack.tables[TABLE]).values()))


@lru_cache(maxsize=8)
def _common(table: tuple[Row, ...]) -> dict[str, Feature]:
    return {row.text("letter"): Feature(row) for row in table if "letter" in row}


def named(pack: Pack, who: Combatant, name: str) -> Feature | None:
    found = (*of(pack, who).by_name.values(), *common(pack).values())
    return next((each for each in found if key_of(each.row.name) == key_of(name)), None)
