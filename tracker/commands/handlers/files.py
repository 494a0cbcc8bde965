"""Commands that reach other files: packs, imports, exports, and the save itself."""

import os
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.commands.context import CommandContext, SessionControl
from tracker.commands.declaration import Runs, Section, command
from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Choice, Flag, Text
from tracker.commands.roster import arrivals, imports
from tracker.commands.scope import Scope
from tracker.engine.run.narration import Paragraphs
from tracker.errors import Refused
from tracker.model.request import Request
from tracker.packs.fields import Field
from tracker.packs.pack import Pack
from tracker.storage import places
from tracker.storage.files import disk
from tracker.text import counted, read_choice
from tracker.views import EXPORT_FORMATS


@command(
    "rules",
    Section.ENCOUNTER,
    "switch to another pack, or read this one afresh",
    Choice("pack", lambda scope: scope.environment.packs.names(), hint="the name of a pack"),
    bookkeeping=True,
)
def rules(context: CommandContext, pack: str) -> None:
    packs = context.scope.environment.packs
    old, new = context.game.pack, packs.game(pack, afresh=True).pack
    # A field may have come through several switches unharmed, so any game may be its owner.
    owners = [old, *(packs.game(name).pack for name in packs.bundled)]
    everyone = context.encounter.combatants
    context.put(*(evolve(who, sheet=_refitted(who.sheet, new, owners)) for who in everyone))
    context.update(rules=new.name, base="" if new.base == new.name else new.base)
    context.say_to_gm("The rules are now {title}.", title=new.title)


def _suits(field: Field, value: Any) -> bool:
    """Records with columns that the field lacks are another game's."""
    return field.fits(value) and (field.kind != "records" or field.accepts(value))


def _refitted(sheet: Mapping[str, Any], new: Pack, owners: list[Pack]) -> dict[str, Any]:
    """The sheet under new rules. `owners` are the packs that a field may be of, the old one first.

    A value that does not suit the new game's field stays as `GAME:field`. One that was put aside
    like that for the new game comes back.
    """
    old, prefix = owners[0], f"{new.base}:"
    refitted = {f"{old.base}:{key}": v for key, v in sheet.items() if prefix + key in sheet}
    for spelt, value in sheet.items():
        key = spelt.removeprefix(prefix)
        if prefix + spelt in sheet:
            continue
        if key in new.sheet and not _suits(new.sheet[key], value):
            fitting = [p for p in owners if key in p.sheet and _suits(p.sheet[key], value)]
            # Anything fits a field of text, so that says the least about whose it is.
            likeliest = [p for p in fitting if p.sheet[key].kind != "text"]
            owner = (likeliest or fitting or [old])[0]
            key = f"{owner.base}:{key}"
        refitted[key] = value
    return refitted


@command(
    "import",
    Section.ENCOUNTER,
    "bring in combatants; pasting a stat block does so too",
    Text("file", hint="the name of a file or a folder"),
    Choice(
        "to",
        lambda _: ("fight", "library"),
        key="to",
        label="library",
        switches={"library": "library"},
    ),
    Choice(
        "init",
        lambda _: ("bonus", "result"),
        key="init",
        label="result",
        switches={"init-is-result": "result"},
    ),
    Choice(
        "bad", lambda _: ("refuse", "skip"), key="bad", label="skip", switches={"skip-bad": "skip"}
    ),
    runs=Runs.AT_ONCE,
    example="import party.csv",
)
def import_file(
    session: SessionControl,
    scope: Scope,
    file: str,
    to: str = "fight",
    init: str = "bonus",
    bad: str = "refuse",
) -> str | Request:
    path = places.path_of(file)
    options = imports.Options(init_is_result=init == "result", skip_bad=bad == "skip")
    roster = imports.read(path, scope.game, scope.library, options)
    if to == "library":
        return imports.into_library(scope.library, roster, path.stem)
    return imports.into_fight(roster, f"in {path.name or path}")


@command(
    imports.BRING_IN,
    Section.UNLISTED,
    "what `import` has read, so that its entry plays again without the file",
    Parameter("creatures"),
    Parameter("report"),
)
def bring_in_roster(context: CommandContext, creatures: list[dict[str, Any]], report: str) -> None:
    context.kind = "import"
    context.hint(Paragraphs(report))
    arrivals.bring_in(context, list(map(arrivals.Arrival.of_record, creatures)))


@command(
    "export",
    Section.ENCOUNTER,
    "write the log, or the whole campaign's, as .md, .csv or .json",
    Text("file", hint="the name of a file"),
    Flag("players", key="players", switches={"players": "yes"}),
    Flag("campaign", key="campaign", switches={"campaign": "yes"}),
    Choice("form", lambda _: EXPORT_FORMATS, key="format", listed=False),
    runs=Runs.AT_ONCE,
    example="export notes.md",
)
def export(
    session: SessionControl,
    scope: Scope,
    file: str,
    players: bool = False,
    campaign: bool = False,
    form: str = "",
) -> str:
    from tracker.commands import campaign_export  # These two would slow every launch.
    from tracker.views.exports import export as exports

    if file.casefold().startswith(("players ", "-p ")):
        raise Refused("for the players' version write players=yes; for that name, begin with ./")
    path = places.unreserved(places.path_of(file))
    form = form or read_choice("format", path.suffix[1:].casefold() or "md", EXPORT_FORMATS)
    if os.path.lexists(path):
        raise Refused(f"{path} exists already: choose another name")
    left_out: list[str] = []
    if campaign and session.path:
        session.refuse_to_leave_unsaved()
        text, left_out = campaign_export.of_folder(
            scope.environment, session.path.parent, form, players
        )
    else:
        text = exports.export(scope.encounter, session.log, form, players)
    # Spreadsheets read a file as UTF-8 only if it opens with a BOM.
    disk.write_text(path, "\ufeff" + text if form == "csv" else text)
    whose = "The players' version of the log" if players else "The GM's log, secrets included,"
    return " ".join([f"{whose} is in {path}.", *left_out])


@command(
    "saveas",
    Section.ENCOUNTER,
    "save somewhere else from now on",
    Text("save", hint="a name or a path"),
    runs=Runs.AT_ONCE,
)
def save_as(session: SessionControl, scope: Scope, save: str) -> str:
    path = scope.new_save(save)
    said = f"Saving to {path} from now on."
    if left_behind := session.move_to(path):
        said += f" The first {counted(left_behind, 'entry', 'entries')} stay in the old file alone."
    return said


@command(
    "reload", Section.ENCOUNTER, "take up a change made to the file from outside", runs=Runs.AT_ONCE
)
def reload(session: SessionControl, scope: Scope) -> str:
    return f"Read the file afresh. What was on screen is kept as {session.reload().name}."
