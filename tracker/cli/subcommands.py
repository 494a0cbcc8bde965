"""The commands that print, and need no screen."""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tracker.cli import check_file, script
from tracker.cli.output import columns, say, warn, write
from tracker.commands import campaign_export
from tracker.commands.scope import Environment
from tracker.engine.game import descriptions
from tracker.engine.game.sheet_figures import counters_of
from tracker.errors import Refused, quoted
from tracker.model.encounter import Combatant
from tracker.model.request import Request
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage import places
from tracker.storage.packs import pack_copy
from tracker.storage.saves import store
from tracker.storage.saves_folder import listing
from tracker.text import one_line
from tracker.views import entries, fight, json_data, rulebook
from tracker.views.exports import export

_LATEST_SHOWN = 10


def _read(environment: Environment, name: str) -> Session:
    session = Session.read(environment, places.find_save(environment.saves, name))
    warn(session.notice)
    return session


def list_saves(environment: Environment) -> None:
    found = [x for x in listing.saves(environment.home, environment.saves) if not x.is_put_away]
    columns(
        (str(s.path), s.title, s.rules or "unreadable", f"round {s.round}", s.party) for s in found
    )
    if not found:
        say("No saved encounters yet. Try `tracker demo`, or `tracker new SAVE`.")


def show(environment: Environment, args: Namespace) -> None:
    session = _read(environment, args.save)
    encounter, game, log = session.encounter, session.game, session.log
    if args.json:
        write(json_data.dumps(json_data.of_encounter(encounter, game, log)))
        return
    pinned = ", ".join(descriptions.of_the_scene(encounter, game.pack).values())
    heading = (encounter.title, game.pack.title, fight.stage(encounter), pinned)
    say(" · ".join(filter(None, heading)))
    columns(_combatant_cells(session, who) for who in encounter.combatants)
    say(*(f"  {fuse.name}: goes off at the end of round {fuse.round}" for fuse in encounter.fuses))
    say(*(f"  For round {cue.round}: {cue.text}" for cue in fight.cues_to_come(encounter)))
    if latest := [log[index] for index in range(len(log))[-_LATEST_SHOWN:]]:
        say("", *(f"{x.round} {entries.text_with_fate(x)} [{x.id}]" for x in latest))


def _combatant_cells(session: Session, who: Combatant) -> list[str]:
    encounter, game = session.encounter, session.game
    return [
        "▶" if encounter.acting and who.shares_turn(encounter.acting) else " ",
        fight.initiative_of(game, who) or "–",
        who.name,
        fight.row_summary(game, who),
        fight.all_tags(encounter, game, who),
        ", ".join(f"{c.name} {c.now}/{c.most}" for c in counters_of(game.pack, who)),
    ]


def simulate(environment: Environment, args: Namespace) -> None:
    from tracker.cli import simulate

    simulate.run(_read(environment, args.save), args)


def resolve(environment: Environment, args: Namespace) -> None:
    pairs = [("rolls", args.rolls)] if args.rolls else []
    for word in args.keys:
        key, equals, value = one_line(word).partition("=")
        if not (key and equals):
            raise Refused(f"expected KEY=VALUE, not {quoted(word)}")
        pairs.append((key, value))
    entry = demos.resolve(environment, args.action, pairs)
    if args.json:
        write(json_data.dumps(json_data.of_resolution(entry)))
    else:
        rows = entries.workings(entry)
        columns((r.label if r.is_a_heading else f"  {r.label}", r.detail, r.value) for r in rows)
        say("", entry.text)


def export_log(environment: Environment, args: Namespace) -> None:
    if folder := _campaign_named(environment, args.save):
        text, left_out = campaign_export.of_folder(environment, folder, args.format, args.players)
        warn(*left_out)
        write(text)
        return
    session = _read(environment, args.save)
    write(export.export(session.encounter, session.log, args.format, args.players))


def _campaign_named(environment: Environment, name: str) -> Path | None:
    """A save of that name comes first."""
    if places.existing_save(environment.saves, name):
        return None
    folders = (places.path_of(name), environment.saves / name)
    return next(filter(os.path.isdir, folders), None)


def copy(environment: Environment, args: Namespace) -> None:
    session = _read(environment, args.save)
    session.submit(Request("copy", {"save": args.new}))
    session.close()
    say(f"Made {session.path}")


def restore(environment: Environment, args: Namespace) -> None:
    path = places.find_save(environment.saves, args.save)
    aside = store.Store(path).restore()
    say(f"{path} is the last good copy again. What was there is kept as {aside}")


def rules(environment: Environment, args: Namespace) -> None:
    packs = environment.packs
    match args.words:
        case []:
            columns(_pack_cells(environment, name) for name in packs.names())
            say("", f"House packs go in {packs.folder}; `tracker rules copy PACK` starts one.")
        case ["copy", parent, *name] if len(name) <= 1:
            path = pack_copy.start(packs, parent, name[0] if name else None)
            say(str(path), f"Edit that file, then play it with --rules {path.stem}")
        case [word] if word != "copy":
            say(*(line.text for line in rulebook.page(packs.game(word).pack)))
        case _:
            raise Refused("expected: tracker rules [PACK], or tracker rules copy PACK [NAME]")


def _pack_cells(environment: Environment, name: str) -> tuple[str, str, str]:
    try:
        pack = environment.packs.game(name).pack
    except Refused:
        return name, "broken", f"see: tracker check {environment.packs.path(name)}"
    return name, pack.title, ", ".join(pack.actions)


def check(environment: Environment, args: Namespace) -> None:
    say(*check_file.check(environment, args.file, args.rules).split("\n"))


SUBCOMMANDS: dict[str, Callable[[Environment, Namespace], None]] = {
    "do": script.do,
    "show": show,
    "simulate": simulate,
    "resolve": resolve,
    "import": script.import_file,
    "export": export_log,
    "copy": copy,
    "restore": restore,
    "rules": rules,
    "check": check,
}
