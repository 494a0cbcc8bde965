"""Random actions in random fights, and what comes of them when they are really played."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial

from tests.support import ready_made, request_of
from tracker.commands import action_requests
from tracker.commands.context import CommandContext
from tracker.engine.play import rounds
from tracker.engine.run.events import Harmed
from tracker.errors import Refused
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Mechanic
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import data, spells
from tracker.model.request import Draft, Pace
from tracker.session.session import Session

TROUBLES = (
    "lucky +1",
    "unlucky -2",
    "guided edge=advantage",
    "cursed when=harm hurts=d3",
    "mending when=harm heals=2",
)
VALUES = {
    "flag": ("yes", "no"),
    "dice": ("1d6", "2d4+1", "d10+3"),
    "code": ("2D", "3D+1", "5D"),
    "int": (1, 2, 3, 5, 8, 13),
    "number": (1, 2, 4, 7, 12),
}
MOST_TRIES = 60


class Draws:
    """The fights of one game. `random` decides them, and the environment's own dice play them."""

    def __init__(self, environment, rules, random):
        self.environment, self.rules, self.random = environment, rules, random
        self.demos = [ready_made(environment, rules), ready_made(environment, rules, on_map=False)]
        self.creatures = list(self.demos[0].library.items)
        self.actions = list(action_requests.own(self.demos[0].scope))

    def of(self, action, creature=None, keys="", as_a_horde=False):
        """A session, a line for this action that can be played in it, and one play of that."""
        for tries in range(MOST_TRIES):
            with suppress(Refused):
                session, actor, targets = self._fight(action, creature)
                words = [action.name, *(f"#{who.id}" for who in (actor, *targets)), keys]
                if as_a_horde:
                    others = [x for x in session.encounter.creatures if x not in (actor, *targets)]
                    words[1] += "".join(f",#{who.id}" for who in self.random.sample(others, 2))
                words += self._keys(action, keys, fill=tries > 2 or self.random.random() < 0.3)
                line = " ".join(words)
                if (play := session.rehearse(request_of(session, line), Pace.UNATTENDED)).finished:
                    return session, line, play
        raise AssertionError(f"{action.name} {creature} {keys} could not be played")

    def borrowed(self):
        """A few of the others can only be played in their own games."""
        while True:
            with suppress(AssertionError):
                return self.of(self.random.choice([*action_requests.borrowed(self.demos[0])]))

    def _fight(self, action, creature):
        random, demo = self.random, self.random.choice(self.demos)
        session = Session(self.environment, demo.encounter)
        added = [creature] if creature else []
        added += random.sample(self.creatures, min(3, len(self.creatures)))
        for name in added:
            session.run_line(f'add "{name}" side={random.choice(["foes", "foes", "party"])}')
        everyone = sorted(session.encounter.creatures, key=lambda who: -who.id)[:8]
        actor = everyone[len(added) - 1] if creature else random.choice(everyone)
        most = {"none": 0, "one": 1}.get(action.action.targets, random.choice([1, 1, 2, 3]))
        targets = random.sample([who for who in everyone if who is not actor], most)
        for who in (actor, *targets):
            self._trouble(session, who, wounds=who is not actor or random.random() < 0.3)
        if action.action.name == "throw_back":
            session.run_line(
                f"d6.grenade #{targets[0].id if targets else actor.id} range=9 fuse=5 skill=4D"
            )
        return session, actor, targets

    def _trouble(self, session, who, wounds):
        random, game = self.random, session.game
        if wounds and random.random() < 0.7:
            points = game.score.hit_points(who).now
            near_its_end = max(0, points - random.randint(1, 25)) if points else 0
            session.run_line(f"damage #{who.id} {near_its_end or random.randint(0, 6)}")
        if game.pack.health and random.random() < 0.1:
            session.run_line(f"temp #{who.id} {random.randint(1, 6)}")
        own = [f'"{name}"' for name in game.pack.conditions]
        for _ in range(random.choice([0, 0, 1, 1, 2])):
            session.run_line(f"condition #{who.id} {random.choice([*own, *TROUBLES])}")

    def _keys(self, action, given, fill):
        """With `fill`, also the figures that a sheet may lack."""
        random, pack = self.random, action.game.pack
        for group in pack.groups(action.action.name):
            if group.name == "range" or random.random() < 0.15:
                yield f"{group.name}={random.choice(group.names)}"
        for name, field in action.action.keys.items():
            values = field.choices or VALUES.get(field.kind, ())
            values = [x for x in values if field.accepts(str(x))]
            is_lacking = field.default is None and (
                field.field or name in ("damage", "id", "dc", "skill", "dice")
            )
            share = 0.9 if name in ("range", "distance") or (fill and is_lacking) else 0.1
            if name == "lands":  # Most rolls of a toss would refuse any one distance.
                continue
            if name == "dodgers" and random.random() < 0.2:
                yield "dodgers=all"
            elif values and f"{name}=" not in given and random.random() < share:
                yield f'{name}="{random.choice(values)}"'

    def whole_srd(self):
        """Each action of each monster, and each spell: the action, who does it, and its keys."""
        session, by_name = self.demos[0], {each.action.name: each for each in self.actions}
        for name in self.creatures:
            added = session.rehearse(request_of(session, f'add "{name}"'), Pace.UNATTENDED)
            who = max(added.encounter.combatants, key=lambda each: each.id)
            for ability in stat_block.of(session.game.pack, who).abilities:
                held = " affected:=yes" * (
                    "it is grappling" in ability.text and bool(ability.attack)
                )
                yield by_name["act"], name, f'with="{ability.name}"{held}'
        for name in data.spell_names():
            spell = spells.ability(session.game.pack, name, Caster())
            if Mechanic.SUMMONS not in spell.does:  # Those who come have no odds.
                shape = " creature=Wolf" * (Mechanic.SHAPES in spell.does)
                yield by_name["cast"], "Archmage", f'with="{name}"{shape}'


def played(session, line, times):
    """By name, how often each fate came. Any fuse that it sets goes off."""
    request, score, found = request_of(session, line), session.game.score, defaultdict(Counter)
    for _ in range(times):
        runs = [session.rehearse(request, Pace.UNATTENDED)]
        assert runs[0].finished, runs[0].refusal
        for fuse in runs[0].encounter.fuses:
            if fuse not in session.encounter.fuses:
                scope = session.scope.at(runs[-1].encounter)
                later = CommandContext(scope, "next", Draft(), Pace.UNATTENDED)
                runs.append(later.run(partial(rounds.go_off, fuse=fuse)))
        events = [event for run in runs for event in run.events]
        harmed = {each.who for each in events if isinstance(each, Harmed) and each.harm.amount}
        for before in session.encounter.combatants:
            after = runs[-1].encounter.by_id[before.id]
            shows = not session.game.pack.wounds or after.conditions != before.conditions
            fate = "hurt" if after.id in harmed and shows else "unharmed"
            found[after.name]["down" if score.down(after) else fate] += 1
    return found
