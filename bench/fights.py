"""Large fights to measure, made by playing them."""

from pathlib import Path
from random import Random

from tracker.commands.scope import Environment
from tracker.session import demos
from tracker.session.session import Session


def make(folder: Path, name: str, combatants: int, entries: int) -> Path:
    """Of every six entries two are attacks with their whole stacks, and two are turns."""
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = Session.new(environment, name, "generic")
    sheet = 'hp=9000 ac=14 attacks="Longsword +5 1d8+3; Javelin +5 1d6+3"'
    for line in (f"add Hero x5 side=party {sheet}", f"add Orc x{combatants - 5} {sheet}", "start"):
        session.run_line(line)
    while len(session.log) < entries:
        one, other = (
            f"#{who.id}" for who in environment.random.sample(session.encounter.combatants, 2)
        )
        attack = f'attack {one} {other} cover=half mod="+1 high ground"'
        script = ("next", attack, f"damage {one} 3", "next", attack, f"condition {other} prone 2")
        session.run_line(script[len(session.log) % len(script)])
    path = environment.saves / f"{name}.toml"
    session.save_as(path).close()
    return path


def of_game(folder: Path, rules: str, combatants: int, entries: int) -> Path:
    """A game's demo, with more foes and with notes in its log, at the same first turn."""
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = demos.demo(environment, rules)
    session.run_line(f"add Extra x{combatants - len(session.encounter.combatants)} init=-9")
    while len(session.log) < entries:
        session.run_line("note The torches gutter.")
    path = environment.saves / f"{rules}.toml"
    session.save_as(path).close()
    return path
