"""Random play in every game, in which all that the players get is searched for the GM's secrets.

The test keeps its own list of what is secret. TRACKER_FUZZ=50 plays fifty times as many fights.
"""

import json
import os
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from attrs import evolve

from tests.commands.random_play import random_line
from tests.support import ready_made, script_of
from tracker import games
from tracker.errors import Refused
from tracker.model.effects import Condition, Zone
from tracker.session.session import Session
from tracker.text import pattern_for_any
from tracker.views import EXPORT_FORMATS
from tracker.views.exports import campaign, export
from tracker.views.exports.chapters import Fight
from tracker.views.for_players import players

SEEDS = range(int(os.environ.get("TRACKER_FUZZ", 1)))
SECRET = re.compile(r"qz[a-z]+", re.IGNORECASE)  # Every secret word begins so.
TELLS_OF_NO_SECRET = re.compile("is not wounded|throws a grenado")
COMINGS_AND_GOINGS = ("remove", "add", "summon", "become", "rules")


class Plot:
    """A fight with foes of which the players must learn nothing, or nothing true."""

    def __init__(self, environment, rules, seed):
        self.random, self.numbers = Random(f"{rules} {seed}"), count()
        environment.random.seed(seed)
        demo = ready_made(environment, rules).encounter
        self.models = [who for who in demo.combatants if not who.in_party]
        self.session = Session.new(environment, "Qztitle", rules)
        script = script_of(rules)["lines"]
        self.do(*(line for line in script if line.startswith(("add", "place"))))
        self.plotters = set()

    def do(self, *lines):
        for line in lines:
            self.session.run_line(line)
            assert SECRET.findall(self.all_they_get()) == [], (line, self.session.log[-1].text)

    def all_they_get(self, with_exports=False):
        encounter, game, log = self.session.encounter, self.session.game, self.session.log
        texts = [json.dumps(players.view(encounter, game, log, 12).for_the_page())]
        for form in EXPORT_FORMATS if with_exports else ():
            texts.append(export.export(encounter, log, form, players=True))
            texts.append(campaign.account("Fen", [Fight(encounter, game, log)], form, players=True))
        return " ".join(texts)

    def word(self):
        return "Qz" + "".join(chr(ord("a") + int(digit)) for digit in str(next(self.numbers)))

    def add_a_plotter(self):
        """In the steps that a GM would take: it is added first, and made a secret afterwards."""
        name, pack = self.word(), self.session.game.pack
        self.do(f"add {name} at={self.random.randint(-5, 5)},3")
        who = next(x for x in self.session.encounter.combatants if x.name == name)
        self.plotters.add(who.id)
        sheet = self.with_secret_weapons(self.random.choice(self.models).sheet)
        self.session.scope = self.session.scope._replace(
            encounter=self.session.encounter.put(evolve(who, sheet=sheet))
        )
        if "lair" in pack.actions:
            self.do(f"lair {name}")
        ways = (f"hide {name}", f"wave 900 {name}", *[f"set {name} shown_as=Nun"] * 3)
        self.do(self.random.choice(ways), f"title The den of the {name.lower()}s")

    def with_secret_weapons(self, sheet):
        gear = [x for x in (self.session.game.pack.gear, "actions") if x in sheet]
        return sheet | {x: [each | {"name": self.word()} for each in sheet[x]] for x in gear}

    def a_line(self):
        present = [x for x in self.session.encounter.combatants if x.id in self.plotters]
        if present and self.random.random() < 0.3:
            who, word = f"#{self.random.choice(present).id}", self.word()
            foe = f"#{self.random.choice(self.session.encounter.combatants).id}"
            own = self.random.choice([*self.session.game.pack.actions, "fumble"])
            lines = (
                *[f"{own} {who} {foe}"] * 4,
                f"set {who} name={word}",
                f"zone {word} 2 hurts=1 when=enter,start secret=yes in={foe}",
                f"zone mist by={who} with={word} on={who} in={foe} hurts=1",
                f"condition {foe} hexed 2 hurts=1 by={who} with={word}",
                f"zone {word} at=0,0 radius=9 secret=yes",
                f"zone haze by={who} with={word} on={who} radius=9",
                f"readied {who} {word}",
                f"{own} {who},{foe} {foe}",
                f'condition {foe} "St. {word}" 2 hurts=1 secret=yes',
                self.random.choice((f"remove {who}", f"flee {who}", f"damage {who},{foe} 9")),
            )
            return self.random.choice(lines)
        line = random_line(self.random, self.session)
        return "next" if line.startswith(("hide", "wave", "set")) else line


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_no_secret_word_reaches_the_players(environment, rules, seed):
    plot = Plot(environment, rules, seed)
    plot.add_a_plotter()
    for step in range(60):
        if step == 5 and not plot.session.encounter.round:
            plot.do("start")
        if step % 15 == 10 and plot.session.encounter.acting:
            plot.add_a_plotter()
        try:
            plot.do(plot.a_line())
        except Refused:
            continue
        if step % 20 == 0:
            assert SECRET.findall(plot.all_they_get(with_exports=True)) == []
    plot.do("end")
    assert SECRET.findall(plot.all_they_get(with_exports=True)) == []
    assert SECRET.search(export.export(plot.session.encounter, plot.session.log, "md", False))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_a_condition_or_a_weapon_can_be_made_a_secret_afterwards(environment, rules, seed):
    """The tracker goes by the parts of each sentence. This searches the words.

    `weapon` and `attack` are what an unnamed one is called, and also ordinary words.
    A mistyped `on fire` may leave a condition that is called `on`.
    """
    session, random = ready_made(environment, rules), Random(f"{rules} {seed}")
    conditions, weapons, places = set(), set(), set()
    for _ in range(150):
        line = random_line(random, session)
        with suppress(Refused):
            session.run_line("next" if line.startswith(COMINGS_AND_GOINGS) else line)
        places |= {zone.name for zone in session.encounter.zones}
        for who in session.encounter.combatants:
            conditions |= {held.name for held in who.conditions}
            weapons |= set(session.game.sheets.belongings_of(who))
    secrets = tuple(Condition(name, secret=True) for name in conditions)
    zones = tuple(Zone(0, Condition(name, secret=True)) for name in places)
    everyone = session.encounter.combatants
    for untold, changed in (
        (conditions - {"fled", "on"}, [evolve(who, conditions=secrets) for who in everyone]),
        (
            weapons - {"weapon", "attack"},
            [evolve(x, sheet=x.sheet | {"shown_as": "Nun"}) for x in everyone],
        ),
    ):
        for form in ("md", "csv"):
            encounter = evolve(session.encounter.put(*changed), zones=zones)
            told = export.export(encounter, session.log, form, players=True)
            assert "Nun" in told or "Round" in told
            told = TELLS_OF_NO_SECRET.sub("", told)
            assert re.findall(rf".*\b(?:{pattern_for_any(untold)})\b.*", told) == []
