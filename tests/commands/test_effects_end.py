"""In random play, no effect outlives its end, and each leaves its bearer as it found it.

TRACKER_FUZZ=50 plays fifty times as many fights.
"""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.commands.random_play import lasting_line
from tests.support import ready_made
from tracker import games
from tracker.commands.library import fields
from tracker.errors import Refused
from tracker.model import timers, zones

pytestmark = pytest.mark.usefixtures("no_odds")
SEEDS = range(int(os.environ.get("TRACKER_FUZZ", 1)))
EARNED = ("init_stars", "init_bonus", "ranks")
# The fields in which the games keep harm, such as worn armour; and what Irongaard's rolls earn.
HARM = {
    *("hp", "temp_hp", "wounds", "wound", "body", "locations", "pd", "sanity", "damage_taken"),
    *("armour", "stuns", "blood_lost", "disabled", "conscious", *EARNED),
}


def a_line(random, session):
    who = f"#{random.choice(session.encounter.combatants).id}"
    recent = session.log[-random.randint(1, 6)].id
    others = (
        *["next"] * 7,
        *("back", "undo", "undo", "redo", "rest long", f"erase {recent}", f"erase {recent}"),
        f"amend {recent} {lasting_line(random, session)}",
        *(f"damage {who} {random.choice((1, 4, 40))}", f"heal {who} 9", f"flee {who}"),
        *(f"condition {who} unconscious 1", f"place {who} {random.randint(-8, 8)},0"),
    )
    return lasting_line(random, session) if random.random() < 0.45 else random.choice(others)


def check_each_is_within_its_end(session):
    encounter, score = session.encounter, session.game.score
    assert timers.expire(encounter)[1] == []
    effects = [zone.effect for zone in encounter.zones]
    for who in encounter.combatants:
        effects += who.conditions
        names = [held.name for held in who.conditions]
        assert all(held.part_of in names for held in who.conditions if held.part_of)
        assert all(zones.with_id(encounter, held.zone) for held in who.conditions if held.zone)
        assert who.summoned == ("summoned" in names)
        assert bool(who.true_form) == any(name.startswith("shaped as") for name in names)
    for effect in effects:
        assert effect.ends is None or effect.ends.round >= encounter.round
        if effect.held_by:
            holder = encounter.by_id[effect.held_by]
            assert not (score.down(holder) or holder.has("unconscious") or holder.has_fled)
            is_a_spell = session.game.bestiary and effect.name not in ("grappled", "swallowed")
            assert holder.has("concentrating") or not is_a_spell
    assert all(zone.on in encounter.by_id for zone in encounter.zones if zone.on)


def check_the_line_has_ended_its_own(session, line, before):
    """Those that last until harm or a rest."""
    hurt = {blow.victim for blow in session.log[-1].blows if blow.points}
    for who in session.encounter.combatants:
        had = before.by_id[who.id].conditions if who.id in before.by_id else ()
        ends = {end for held in who.conditions if held in had for end in held.until}
        assert not (line.startswith("damage") and who.id in hurt and "harm" in ends)
        if line == "rest long" and who in session.encounter.party and not who.is_away:
            assert not ends & {"short_rest", "long_rest"}
            assert not any(held.ends for held in who.conditions)


LEARNT = "has_cast"  # A spell that was cast stays at hand.


def but_for_harm(sheet):
    return {key: value for key, value in sheet.items() if key not in (*HARM, LEARNT)}


def in_the_library(session, who):
    """As it would go back, but for what is left of its counters and its armour."""
    kept = fields.of_combatant(session.scope, who).items()
    return {
        key: value
        for key, value in kept
        if not key.startswith(("counter.", "armour", *EARNED, LEARNT))
    }


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_no_effect_outlives_its_end_or_leaves_a_trace(shared_environment, rules, seed):
    random = Random(f"{rules} {seed}")
    shared_environment.random.seed(seed)
    session = ready_made(shared_environment, rules)
    for _ in range(6):
        session.run_line("note The fight as it began.")
    start, most_at_once = session.encounter, 0
    kept = {who.id: in_the_library(session, who) for who in start.combatants}
    for _ in range(80):
        line, before = a_line(random, session), session.encounter
        with suppress(Refused):
            session.run_line(line)
            check_each_is_within_its_end(session)
            check_the_line_has_ended_its_own(session, line, before)
        everyone = session.encounter.combatants
        most_at_once = max(most_at_once, sum(len(who.conditions) for who in everyone))
        for who in (each for each in everyone if each.id in kept):
            assert in_the_library(session, who) == kept[who.id], line
    assert most_at_once > 2

    for _ in session.encounter.zones:  # As one goes, a namesake's title changes.
        for title in list(zones.by_title(session.encounter))[:1]:
            session.run_line(f'zone "{title}" off')
    for who in session.encounter.combatants:
        with suppress(Refused):
            session.run_line(f"clear #{who.id} all")
    assert session.encounter.zones == ()
    assert session.encounter.by_id.keys() == start.by_id.keys()
    for who in session.encounter.combatants:
        was = start.by_id[who.id]
        assert but_for_harm(who.sheet) == but_for_harm(was.sheet)
        assert session.game.score.maximum(who) == session.game.score.maximum(was)
