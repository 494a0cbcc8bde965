"""Fitting a monster to a game's sheet: whole where the sheet has stat blocks, and else as text."""

import re

from tracker.games.fifth_edition.for_importers import Ability, read_ability
from tracker.importers.cells import is_blank
from tracker.importers.d20 import whole_block
from tracker.importers.d20.book_wording import GAME, as_bonus, modifier, with_remarks
from tracker.importers.d20.monster import Feature, Monster, Strike
from tracker.importers.d20.whole_block import played_text, report
from tracker.importers.json_values import JsonObject, as_text
from tracker.importers.records import with_distinct_names
from tracker.importers.roster_builder import GivenValue, RosterBuilder, lenient_values
from tracker.text import MINUSES, signed

_WITH_ITS_ARMOUR = re.compile(r"([0-9]+) ?\(([^()]+)\)")


def add(monster: Monster, where: str, builder: RosterBuilder) -> None:
    builder.add(where, monster.name, given_values(monster, builder))


def given_values(monster: Monster, builder: RosterBuilder) -> list[GivenValue]:
    bonus = monster.init_bonus
    if is_blank(bonus):
        bonus = modifier(monster.scores.get("dexterity"))
    has_signs = monster.sections or monster.scores or monster.facts.get("challenge")
    if monster.is_of_fifth_edition and has_signs:
        builder.written_for = GAME
    strikes, armour_class = list(monster.strikes), monster.ac
    if whole_block.suits(builder):
        facts = whole_block.facts(monster, builder)
        if worn := _WITH_ITS_ARMOUR.fullmatch(as_text(armour_class)):
            armour_class, facts["armour"] = worn[1], _together(worn[2], facts.get("armour"))
    else:
        strikes += _strikes_in_actions(monster, builder)
        facts = _facts_as_text(monster, builder)
        builder.holds_stat_blocks |= monster.is_of_fifth_edition and bool(monster.sections)
    attacks = with_distinct_names([_record(each, builder) for each in strikes])
    figures = [
        GivenValue("hp", monster.hp),
        GivenValue("ac", armour_class),
        GivenValue("init_bonus", bonus),
    ]
    return [*figures, *monster.given_values, *lenient_values({"attacks": attacks, **facts})]


def _record(strike: Strike, builder: RosterBuilder) -> JsonObject:
    record = {"name": strike.name, "bonus": signed(strike.bonus)}
    if strike.damage:
        record["damage"] = strike.damage
    if strike.kind in builder.kinds_of_damage:
        record["kind"] = strike.kind
    return record


def _strikes_in_actions(monster: Monster, builder: RosterBuilder) -> list[Strike]:
    """Each action that rolls to hit, with the damage that every hit deals."""
    strikes = []
    for feature in monster.sections.get("actions", ()):
        ability = read_ability(feature.name, played_text(feature))
        if attack := ability.attack:
            dice = "+".join(str(part.dice).translate(MINUSES) for part in attack.damage)
            kinds = {part.kind for part in attack.damage}
            kind = kinds.pop() if len(kinds) == 1 else ""
            strikes.append(Strike(feature.name, attack.bonus, dice, kind))
        report(_as_such_a_sheet_plays_it(ability), monster, builder)
    return strikes


def _as_such_a_sheet_plays_it(ability: Ability) -> Ability:
    """It has attacks alone, with no saves, conditions or choice of damage."""
    attack = ability.attack
    has_more = attack is None or attack.other_damage or ability.save or ability.inflicted
    return Ability(ability.name, attack=attack, unread=ability.text if has_more else ability.unread)


def _facts_as_text(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    saves = (
        f"{name[:3].title()} {as_bonus(bonus)}"
        for name, bonus in monster.saves.items()
        if not is_blank(bonus)
    )
    facts: dict[str, object] = {"saves": ", ".join(saves), **monster.scores, **monster.facts}
    if "armour" in facts:  # Other games mean protection by that.
        facts["ac_note"] = _together(facts.pop("armour"), facts.get("ac_note"))
    if builder.kinds_of_damage:
        facts |= whole_block.guards_of(monster)
    for section, features in monster.sections.items():
        facts[section] = "\n".join(map(_paragraph, features))
    return facts


def _together(*remarks: object) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(as_text, remarks))))


def _paragraph(feature: Feature) -> str:
    return f"{with_remarks(as_text(feature.name), feature.limit)}. {feature.text}".strip()
