"""Ready-made fights, and single actions with no fight around them."""

from typing import Any

from tracker import games
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.model.encounter import FOES, PARTY, Combatant, Encounter
from tracker.model.log import Entry
from tracker.model.request import Draft, Pace
from tracker.session.session import Session
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused
from tracker.storage.library.index import Library


def script_of(game: str) -> dict[str, Any]:
    """A bundled game's demo: its `title`, and the prompt `lines` that set it up."""
    return disk.read_toml(games.folder(game) / "demo.toml")


def demo(environment: Environment, rules: str) -> Session:
    """A fresh copy, not yet saved anywhere. A house pack plays the demo of the game it extends."""
    pack = environment.packs.game(rules).pack
    if not pack.has_bundled_base:
        raise Refused(f"{rules} has no demo: `tracker new SAVE --rules {rules}` starts a fight")
    script = script_of(pack.base)
    base = "" if pack.base == rules else pack.base
    setup = Session(environment, Encounter(script["title"], rules, base=base, demo=True))
    # The GM's own creatures of the same names must not change the demo.
    setup.scope = setup.scope._replace(library=Library(environment.home, pack, bundled_only=True))
    for line in script["lines"]:
        setup.run_line(line)
    return Session(environment, setup.encounter, setup.log)


def saved(session: Session) -> Session:
    """A demo, under a name of its own in the saves folder."""
    folder = session.environment.saves
    return session.save_as(unused(folder, f"demo-{session.encounter.rules}"))


def resolve(environment: Environment, name: str, pairs: list[tuple[str, str]]) -> Entry:
    """One action, among three blank sheets: whoever acts, an opponent and a companion."""
    from tracker.commands import action_keys, action_requests
    from tracker.engine.odds import query
    from tracker.session import running

    pack, dot, _ = name.rpartition(".")
    if not dot:
        raise Refused(f"name the action as PACK.ACTION, such as {games.DEFAULT}.attack, not {name}")
    actor = Combatant(1, "Actor", PARTY, tie=1, placeholder=True)
    target = Combatant(2, "Target", FOES, tie=2, placeholder=True)
    companion = Combatant(3, "Companion", PARTY, tie=3, placeholder=True)
    empty = Session.new(environment, name, pack).encounter
    session = Session(environment, empty.put(actor, target, companion))
    chosen = action_requests.needed(session.scope, name)
    targets = [] if chosen.action.targets == "none" else [target]
    request = action_requests.request_for(chosen, actor, targets, Draft(assumes_range=True))
    request = action_keys.with_pairs(request, chosen, pairs, session.scope)
    context = session.rehearse(request, Pace.UNATTENDED)
    entry = running.entry_of(context, request, 1, environment.clock(), whole=True)
    return session.with_odds(entry, query.before_the_dice(context))[0]
