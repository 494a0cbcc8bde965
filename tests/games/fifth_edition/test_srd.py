"""Every monster and spell of the SRD, through the real procedures."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.support import request_of
from tracker.commands.words import quote
from tracker.dice import odds
from tracker.dice.notation import parse
from tracker.games.fifth_edition.reading import phrases, stat_block
from tracker.games.fifth_edition.srd import data
from tracker.model.request import Pace
from tracker.session.session import Session

MONSTERS = data.monsters()
PAGE = Path(__file__).parents[3] / "docs" / "games" / "5e.md"
ONLY_THE_HELD = "(One|[Ee]ach|slams) creatures? grappled by|it is grappling"


def facing_a_dummy(environment, name):
    session = Session.new(environment, "A fight", "5e")
    session.run_line(f"add {quote(name)}")
    session.run_line(
        "add Dummy side=party hp=9000 ac=1 " + "str_save=-99 dex_save=-99 con_save=-99"
    )
    session.run_line("set Dummy int_save=-99 wis_save=-99 cha_save=-99")
    return session, session.encounter.by_id[1]


def played(session, line):
    resolution = session.rehearse(request_of(session, line), Pace.UNATTENDED)
    assert resolution.finished, f"{line}: {resolution.refusal}"
    return resolution


def average(code):
    dice = parse(code)
    spread = odds.spread(dice.terms)
    return sum(total * ways for total, ways in spread.totals()) // sum(spread.ways) + dice.bonus


def averages_in(text):
    return [int(x) for x in re.findall(r"(\d+) \(\d+ ?d ?\d", text)]


def dice_to_come(who):
    """What its conditions will deal in later turns, and by their notes on later days."""
    for held in who.conditions:
        yield from [held.ongoing.hurts] if held.ongoing and held.ongoing.hurts else []
        yield from re.findall(r"\d+d\d+", held.note)


@pytest.mark.exhaustive
def test_every_action_rolls_the_averages_that_its_text_prints(shared_environment):
    wrong, tally = set(), Counter()
    for monster in MONSTERS:
        session, who = facing_a_dummy(shared_environment, monster["name"])
        sections = stat_block.of(session.game.pack, who).sections
        for ability in (
            *sections["actions"],
            *sections["reactions"],
            *sections["legendary_actions"],
        ):
            tally[ability.automation] += 1
            sure = "hit:=yes critical:=no" if ability.attack else ""
            if not ability.routines and re.search(ONLY_THE_HELD, ability.text.split("Hit:")[0]):
                sure += " affected:=yes"
            resolution = played(session, f"act #1 Dummy with={quote(ability.name)} {sure}")
            if ability.unread:
                assert ability.unread.split()[0] in resolution.text
            if ability.routines:
                assert resolution.results["attacks"] > 0
                continue
            text = phrases.tidied(ability.text).removesuffix(phrases.tidied(ability.unread))
            printed = averages_in(text)
            if "makes one bite attack against" in text:
                bite = next(x for x in sections["actions"] if x.name == "Bite")
                printed = averages_in(bite.text) + printed
            rolled = [
                average(x.dice) for x in resolution.rolls if x.label.endswith(("damage", "healing"))
            ]
            rolled += map(average, dice_to_come(resolution.encounter.party[0]))
            if ability.attack and len(ability.attack.other_damage) and len(printed) > 1:
                del printed[1]
            if ability.does_something and ability.unread != ability.text and rolled != printed:
                wrong.add((monster["name"], ability.name, str(rolled), str(printed)))
    assert len(MONSTERS) == 334
    assert not wrong, "\n".join(map(str, sorted(wrong)))
    counts = [tally[each] for each in ("automatic", "partly", "text")]
    table = PAGE.read_text("utf-8").partition("| Actions | Number |")[2]
    assert list(map(int, re.findall(r"\| (\d+) \|$", table, re.M)[:3])) == counts


@pytest.mark.parametrize(
    "monster", [x for x in MONSTERS if "spellcasting" in str(x)], ids=lambda x: x["name"]
)
def test_the_spells_read_from_the_text_are_those_of_the_data(shared_environment, monster):
    session, who = facing_a_dummy(shared_environment, monster["name"])
    castings = [x["spellcasting"] for x in monster["special_abilities"] if "spellcasting" in x]
    known = stat_block.of(session.game.pack, who).spells
    listed = {spell["name"] for casting in castings for spell in casting["spells"]}
    assert {data.spell(each.name)["name"] for each in known} == listed
    slots = {f"slot {n}": most for x in castings for n, most in x.get("slots", {}).items() if most}
    assert slots == {each.name: each.most for each in who.counters if "slot" in each.name}


def test_any_text_can_be_added_and_used(shared_environment):
    """Texts of the SRD, cut up and spliced."""
    random, texts = Random(5), [x["desc"] for each in MONSTERS for x in each["actions"]]
    for _ in range(150):
        one, other = (random.choice(texts).split(" ") for _ in range(2))
        text = " ".join(
            one[: random.randrange(len(one) + 1)] + other[random.randrange(len(other)) :]
        )
        session, _ = facing_a_dummy(shared_environment, "Orc")
        session.run_line(f"set Orc actions.Odd.text={quote(text)}")
        played(session, "act Orc Dummy with=Odd")
