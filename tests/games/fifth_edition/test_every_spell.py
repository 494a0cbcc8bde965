"""All the SRD's spells, cast at their own slot and the ninth, and held against their text."""

import re
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

from tracker.commands.words import quote
from tracker.games.fifth_edition.reading.abilities import Mechanic
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import data, spells
from tracker.model import timers
from tracker.session.session import Session

PAGE = Path(__file__).parents[3] / "docs" / "games" / "5e.md"
SLOTS = " ".join(f'"counter.slot {level}"=1' for level in range(1, 10))
FAILS = " ".join(f"{x}_save=-99" for x in ("str", "dex", "con", "int", "wis", "cha"))
ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
# What the target is, where a humanoid in good health would not do.
TARGETS = {
    "Animal Friendship": "type=beast int=2",
    "Dominate Beast": "type=beast",
    "Dispel Evil and Good": "type=fiend",
    "Divine Word": "hp=45",
    "Power Word Kill": "hp=100",
    "Power Word Stun": "hp=150",
    "Revivify": "hp=0/9",
    "Spare the Dying": "hp=0/9",
    "Sleep": "hp=1",
    "Color Spray": "hp=1",
}
CREATURES = {"Conjure Woodland Beings": "Sprite", "Conjure Minor Elementals": "Azer"}
# Their texts have dice that are no part of a casting, such as those of a mishap or of a summons.
NOT_ROLLED = ("Dimension Door", "Prismatic Spray", "Animate Objects", "Confusion")
OF_ANY_SCORE = "Bestow Curse"
IN_A_STORM = "Call Lightning"  # Its option has one die more.


class Played(NamedTuple):
    dice: set  # Each as its number and its sides.
    saves: set
    lengths: set  # In rounds, of all that it has begun.
    halves: set
    spent: set
    text: str


def dice_in(text):
    return {(int(n), int(sides)) for n, sides in re.findall(r"\b(\d+)d(\d+)", text)}


def all_dice_in(text):
    return dice_in(re.sub(r"\bd(?=\d)", "1d", text))


def fight_for(environment, name, level):
    session = Session.new(environment, "A fight", "5e")
    caster = f"add Wren side=party hp=90 ac=12 level={level} int=10 spell_dc=15 spell_attack=99"
    session.run_line(f"{caster} init=20 {SLOTS}")
    session.run_line(f"add Dummy hp=9000 ac=1 cr=20 init=5 {FAILS}")
    if name in TARGETS:
        session.run_line(f"set Dummy {TARGETS[name]}")
    session.run_line("start")
    return session


def keys_for(spell, option):
    creature = {Mechanic.SHAPES, Mechanic.SUMMONS} & set(spell.does) and not spell.creatures.named
    return " ".join(
        [
            f"with={quote(spell.name)}",
            f"option={quote(option)}" if option else "",
            f"creature={CREATURES.get(spell.name, 'Wolf')}" if creature else "",
            "hit:=yes critical:=no" if spell.attack else "",
            f"rolls={','.join(['10,=9'] * spell.times)}"
            if spell.attack and spell.times > 1
            else "",
        ]
    )


def effects_in(encounter):
    held = [held for who in encounter.combatants for held in who.conditions]
    return [*held, *(zone.effect for zone in encounter.zones)]


def play(environment, name, slot, level, option, later_option):
    """The casting, any use of it again, and whatever comes of it in the next round."""
    session = fight_for(environment, name, level)
    pack, first = session.game.pack, len(session.log)
    spell = spells.ability(pack, name, Caster(), slot, option)
    session.run_line(f"cast Wren Dummy {keys_for(spell, option)} {f'slot={slot}' * bool(slot)}")
    encounter, wren = session.encounter, session.encounter.party[0]
    effects = effects_in(encounter)
    lengths = {timers.rounds_left(encounter, x.ends) for x in effects if x.ends}
    if spell.again:
        later = spells.ability(pack, name, Caster(), slot, later_option, is_later=True)
        session.run_line(f"cast Wren Dummy {keys_for(later, later_option)} slot=0")
    if encounter.zones and "enter" in encounter.zones[0].when:
        session.run_line(f"leave Dummy {quote(name)}")
        session.run_line(f"enter Dummy {quote(name)}")
    for _ in range(2):
        session.run_line("next")
    rolls = [roll for entry in list(session.log)[first:] for roll in entry.rolls]
    of_the_spell = [x.dice for x in rolls if re.search("damage|healing|hit points", x.label)]
    words = [" ".join((*x.rules, x.note, *(str(m.amount) for m in x.modifiers))) for x in effects]
    words += (x.ongoing.hurts for x in effects if x.ongoing)
    saves = {x.save.ability for x in effects if x.save}
    for text in (*words, *(roll.label for roll in rolls)):
        saves |= {x.lower() for x in re.findall(r"\b(Str|Dex|Con|Int|Wis|Cha) save\b", text)}
    return Played(
        all_dice_in(" ".join([*of_the_spell, *words])),
        saves,
        lengths,
        {spell.save.half} if spell.save and spell.save.damage else set(),
        {counter.name for counter in wren.counters if not counter.now and "slot" in counter.name},
        session.log[first].text,
    )


def in_every_way(environment, pack, name, slot, level=1):
    options = spells.ability(pack, name, Caster(), slot).options or [""]
    later = spells.ability(pack, name, Caster(), slot, is_later=True).options or [""]
    ways = zip(options, later, strict=True) if options == later else product(options, later)
    plays = [play(environment, name, slot, level, *way) for way in ways]
    merged = (set().union(*part) for part in zip(*(each[:-1] for each in plays), strict=True))
    return Played(*merged, plays[0].text)


def grown(spell, base, slot):
    """The dice that the text allows at this slot, and those of them that have to be among them."""
    higher, steps = " ".join(spell["higher_level"]), slot - spell["level"]
    steps //= 2 if "every two slot" in higher else 1
    growth = dice_in(higher) if steps else set()
    more = {(n + steps * by, sides) for n, sides in base for by, own in growth if own == sides}
    return base | more, more


def lengths_in(spell, slot):
    texts = [spell["duration"], *spell["desc"], *spell["higher_level"] * (slot > spell["level"])]
    text = " ".join(texts).replace("a year and a day", "366 days").replace("1 year", "365 days")
    found = re.findall(r"(\d+) (round|minute|hour|day)", text)
    turns = {1, 2} if re.search("next turn|that turn|turns in a row", text) else set()
    return {int(number) * ROUNDS_IN[unit] for number, unit in found} | turns


@pytest.fixture(scope="module")
def pack(shared_environment):
    return shared_environment.packs.pack("5e")


@pytest.mark.sweep
@pytest.mark.parametrize("name", data.spell_names())
def test_a_spell_does_as_its_text_says(shared_environment, pack, name):
    spell, is_whole = data.spell(name), not spells.ability(pack, name, Caster()).unread
    text = " ".join(spell["desc"])
    in_the_text = dice_in(re.sub(r"(roll|becomes) a (d[48])\b(?! to)", r"1\2", text))
    scores = set(re.findall(r"\b(str|dex|con|int|wis|cha)\w* saving throw", text.lower()))
    scores |= set(re.findall(r"saving throw of (wis)", text.lower()))
    for slot in dict.fromkeys((spell["level"], 9 if spell["level"] else 0)):
        played = in_every_way(shared_environment, pack, name, slot)
        assert f"casts {name}" in played.text
        assert "does nothing" not in played.text
        assert played.spent == ({f"slot {slot}"} if slot else set())

        allowed, more = grown(spell, in_the_text, slot)
        allowed |= {(n + 1, sides) for n, sides in allowed if name == IN_A_STORM}
        assert played.dice <= allowed
        if is_whole and more:
            assert played.dice & more
        elif (
            is_whole
            and name not in (*NOT_ROLLED, IN_A_STORM)
            and not (spell["level"] == 0 and "5th" in text)
        ):
            assert in_the_text <= played.dice

        assert played.saves <= scores or name == OF_ANY_SCORE
        if is_whole and re.search(r"must (?:\w+ ){1,4}\w+ saving throw", text):
            assert played.saves
        if is_whole and played.halves and name not in ("Feeblemind", "Heat Metal"):
            assert played.halves == {"half as much" in text}

        assert played.lengths <= lengths_in(spell, slot)
        if spell["concentration"] and slot == spell["level"] and played.lengths:
            number, unit = re.search(r"(\d+) (round|minute|hour)", spell["duration"]).groups()
            assert max(int(number) * ROUNDS_IN[unit], 2) in played.lengths


@pytest.mark.parametrize(
    "name", [x for x in data.spell_names() if "17th level" in str(data.spell(x)["desc"])]
)
def test_a_cantrip_grows_with_its_casters_level(shared_environment, pack, name):
    text = " ".join(data.spell(name)["desc"])
    first = re.search(r"(\d+)d(\d+)", text)
    for level, times in ((4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)):
        spell = spells.ability(pack, name, Caster(level=level))
        dice = (spell.attack or spell.save).damage[0].dice.times(spell.times)
        assert all_dice_in(str(dice)) == {(int(first[1]) * times, int(first[2]))}


def test_the_page_counts_the_spells_as_they_are_played(pack):
    listed = pack.tables["spells"].names
    assert set(listed) <= set(data.spell_names())
    abilities = (spells.ability(pack, name, Caster()) for name in listed)
    tally = Counter("in part" if each.unread else "whole" for each in abilities)
    counts = [tally["whole"], tally["in part"], len(data.spell_names()) - len(listed)]
    page = PAGE.read_text("utf-8").partition("| Spells | Number |")[2]
    assert list(map(int, re.findall(r"\| (\d+) \|$", page, re.M)[:3])) == counts
    assert sum(counts) == 319
