"""Random characters use random features and spells. TRACKER_FUZZ=50 plays fifty times as many."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from tests.commands.test_effects_end import check_each_is_within_its_end
from tests.engine.odds.test_against_real_plays import Comparison
from tests.support import Fight, public_words, request_of
from tracker.commands.words import quote
from tracker.errors import Refused
from tracker.games.fifth_edition.srd import classes, data
from tracker.model.request import Pace

SEEDS = range(2 * int(os.environ.get("TRACKER_FUZZ", 1)))
SECRET_DC = 47  # No other figure that the players may see comes to this, with `against` before it.
REACTIONS = ("shield", "uncanny", "deflect", "cutting", "inspiration", "indomitable", "counter")
MONSTERS = [each["name"] for each in data.monsters()]


def a_fight(environment, random):
    lines = []
    for name in ("Ana", "Bo", "Cy"):
        own = ", ".join(f"{x} {random.randint(1, 10)}" for x in random.sample(classes.NAMES, 2))
        scores = " ".join(
            f"{x}={random.randint(8, 18)}" for x in ("str", "dex", "wis", "cha", "int")
        )
        weapon = 'attacks="Rapier +6 1d8+3 piercing"'
        lines.append(f'add {name} side=party class="{own}" hp=45 ac=14 {scores} {weapon}')
    lines += (
        f"add {quote(name)} spell_attack=5 spell_dc=13" for name in random.sample(MONSTERS, 2)
    )
    lines.append(f"add Witch hp=45 ac=12 level=9 spell_dc={SECRET_DC} spell_attack=5 int=10")
    fight = Fight.new(environment, "5e", *lines, "start")
    for row, who in enumerate(fight.encounter.creatures if random.random() < 0.5 else ()):
        fight.do(f"place #{who.id} {5 * random.randint(0, 3)},{5 * row}")
    return fight.do(*["note Nothing before this is undone."] * 20)


def an_action(random, session):
    everyone, choices = session.encounter.creatures, session.game.choices
    actor = random.choice([session.encounter.acting, *everyone])
    whom = ",".join(f"#{x.id}" for x in random.sample(everyone, random.choice((1, 1, 1, 2))))
    offered = [x for x in choices.on_sheet(session.encounter, actor) if x.action]
    what = random.choice([*offered * 3, *choices.common(actor)])
    words = [what.action, f"#{what.who}", whom]
    words += (f"{key}={quote(text)}" for key, text in what.values.items())
    if random.random() < 0.4:
        spell = random.choice(session.game.pack.tables["spells"].names)
        words = ["cast", f"#{actor.id}", whom, f"with={quote(spell)}"]
    words += [f"creature={random.choice(('Wolf', 'Ape'))}"] * (words[0] in ("cast", "act"))
    words += [f"react={random.choice(REACTIONS)}"] * (random.random() < 0.15)
    words += [f"plus={random.choice(('smite', 'stunning', 'sneak'))}"] * (random.random() < 0.1)
    return " ".join(words)


def a_line(random, session):
    who = f"#{random.choice(session.encounter.creatures).id}"
    others = (
        *["next"] * 8,
        "back",
        "undo",
        f"damage {who} 12",
        f"heal {who} 30",
        f"surprise {who}",
    )
    return an_action(random, session) if random.random() < 0.55 else random.choice(others)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_keeps_its_secrets_resumes_and_is_undone(environment, seed):
    random = Random(seed)
    environment.random.seed(seed)
    fight = a_fight(environment, random)
    start, first = fight.encounter, len(fight.session.log)
    for _ in range(90):
        with suppress(Refused):
            fight.do(a_line(random, fight.session))
            check_each_is_within_its_end(fight.session)
    entries = list(fight.session.log)[first:]
    assert sum(entry.kind.endswith(("cast", "act")) for entry in entries) > 10
    assert not re.search(f"(against|DC) {SECRET_DC}", public_words(*entries))
    end = fight.encounter
    assert fight.resume().encounter == end
    assert fight.do(*["undo"] * sum(not entry.undone for entry in entries)).encounter == start


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
def test_the_odds_hold_under_any_effects(environment, seed):
    random, comparison = Random(f"odds {seed}"), Comparison(times=150)
    session = a_fight(environment, random).session
    while comparison.actions < 30:
        with suppress(Refused):
            session.run_line(a_line(random, session))
            if any(who.summoned for who in session.encounter.creatures):
                session.run_line("undo")  # One that falls is gone, and has no fate to compare.
            line = an_action(random, session)
            if (play := session.rehearse(request_of(session, line), Pace.UNATTENDED)).finished:
                comparison.add(session, line, play)
    assert comparison.without < comparison.actions
