"""Fights to simulate, and plain play through a session to hold a simulation against."""

from random import Random

from attrs import evolve

from tracker.games.fifth_edition.srd import data
from tracker.games.fifth_edition.srd.spells import is_of_class
from tracker.model.request import Pace
from tracker.session.session import Session
from tracker.simulation.fight import Fight
from tracker.simulation.plan import Plan
from tracker.simulation.simulation import Simulation
from tracker.simulation.tally import Tally
from tracker.storage import changes

CLASSES = {
    "barbarian": 'str=18 attacks="Greataxe +7 1d12+4 slashing"',
    "bard": 'cha=17 dex=14 attacks="Rapier +5 1d8+2 piercing"',
    "cleric": "wis=17",
    "druid": "wis=17",
    "fighter": 'str=18 attacks="Longsword +7 1d8+4 slashing; Longbow +4 1d8+1 piercing"',
    "monk": "dex=18 wis=16",
    "paladin": 'str=18 cha=16 attacks="Warhammer +7 1d8+4 bludgeoning"',
    "ranger": 'dex=18 wis=14 attacks="Longbow +9 1d8+4 piercing"',
    "rogue": 'dex=18 attacks="Shortsword +7 1d6+4 piercing"',
    "sorcerer": "cha=18",
    "warlock": "cha=18",
    "wizard": "int=18",
}


def simulated(fight, targets="random", seed=0, have_acted=()):
    return Simulation(fight.session.scope, Plan(targets, seed, have_acted))


def tally_of(simulation, fights):
    tally = Tally()
    for number in range(fights):
        simulation.add_to(tally, number)
    return tally


def random_lines(seed, on_the_map=None):
    """Monsters of the SRD against others, or against characters with any of their spells."""
    random = Random(seed)
    monsters = sorted(data.monsters(), key=lambda each: each["challenge_rating"])
    place = random.randrange(len(monsters))
    near = [each["name"] for each in monsters[max(place - 25, 0) : place + 25]]
    lines = [
        f'add "{name}" x{random.randint(1, 2)} side=foes{random.choice(["", "", " group=yes"])}'
        for name in random.sample(near, random.randint(1, 2))
    ]
    if random.random() < 0.4:
        lines.append(f'add "{random.choice(near)}" x{random.randint(1, 3)} side=others')
    else:
        level = min(max(round(monsters[place]["challenge_rating"]) + 1, 1), 20)
        lines += [_character(random, name, level) for name in ("Ana", "Bo", "Cy")]
    if random.random() < 0.5 if on_the_map is None else on_the_map:
        lines.append(f"apart {random.choice([5, 30, 60])}")
    return lines + ["start"] * random.randint(0, 1)


def _character(random, name, level):
    if random.random() < 0.25:
        return f"add {name} side=party level={level}"
    kind = random.choice(list(CLASSES))
    own = [each for each in data.spell_names() if is_of_class(each, kind)]
    spells = ", ".join(random.sample(own, min(len(own), 10)))
    sheet = f"class={kind} level={level} hp={8 * level + 4} ac=16 {CLASSES[kind]}"
    return f"add {name} side=party {sheet}" + (f' spells="{spells}"' if spells else "")


def through_the_session(environment, simulation, number):
    """Gives each request to a session too, with its dice and answers, and compares the two."""
    start = simulation.outset.encounter
    session = Session(environment, start)

    class Compared(Fight):
        def take(self, request, run):
            entry = session.submit(request.with_draft(run.answered()), Pace.UNATTENDED).entry
            assert entry.request.draft.rolls.keys() == run.answered().rolls.keys(), entry.text
            undrawn = (evolve(each, blast=None) for each in (session.encounter, run.encounter))
            differences = changes.between(*undrawn)
            assert not differences, (differences, entry.text)
            super().take(request, run)

    return simulation.play_in_full(number, Compared), session.log
