"""Large fights to measure, made by playing them."""

from pathlib import Path
from random import Random

from tracker.commands.scope import Environment
from tracker.session import demos
from tracker.session.session import Session


def lines(combatants: int, entries: int) -> list[str]:
    """Of every six entries two are attacks with their whole stacks, and two are turns."""
    random, sheet = Random(1), 'hp=9000 ac=14 attacks="Longsword +5 1d8+3; Javelin +5 1d6+3"'
    made = [f"add Hero x5 side=party {sheet}", f"add Orc x{combatants - 5} {sheet}", "start"]
    while len(made) < entries:
        one, other = (f"#{n}" for n in random.sample(range(1, combatants + 1), 2))
        attack = f'attack {one} {other} cover=half mod="+1 high ground"'
        script = ("next", attack, f"damage {one} 3", "next", attack, f"condition {other} prone 2")
        made.append(script[len(made) % len(script)])
    return made


def make(folder: Path, name: str, combatants: int, entries: int) -> Path:
    environment = Environment(folder / "home", folder / "saves", Random(1))
    return _saved(Session.new(environment, name, "generic"), name, lines(combatants, entries))


def with_a_horde(folder: Path, entries: int) -> Path:
    """Twelve goblins are about to act against three characters, in fifth edition."""
    environment = Environment(folder / "home", folder / "saves", Random(1))
    party = [f"add {name} side=party hp=90 ac=16 init=1" for name in ("Ana", "Bo", "Cy")]
    script = [*party, "add Goblin x12 init=20 group=yes", "add Extra x15 init=-9", "start"]
    script += ["note The torches gutter."] * (entries - len(script))
    return _saved(Session.new(environment, "horde", "5e"), "horde", script)


def of_game(folder: Path, rules: str, combatants: int, entries: int) -> Path:
    """A game's demo, with more foes and with notes in its log, at the same first turn."""
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = demos.demo(environment, rules)
    script = [f"add Extra x{combatants - len(session.encounter.combatants)} init=-9"]
    script += ["note The torches gutter."] * (entries - len(session.log) - 1)
    return _saved(session, rules, script)


def _saved(session: Session, name: str, script: list[str]) -> Path:
    for line in script:
        session.run_line(line)
    path = session.environment.saves / f"{name}.toml"
    session.save_as(path).close()
    return path
