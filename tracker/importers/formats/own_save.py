"""The combatants of one of the tracker's own saves, as they stand."""

import re
from pathlib import Path

from tracker.errors import Refused
from tracker.importers.d20.book_wording import GAME
from tracker.importers.d20.placing import has_stat_blocks
from tracker.importers.roster_builder import Creature, RosterBuilder
from tracker.model import carrying, counters
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.fields import find_field
from tracker.storage.codec import to_plain
from tracker.storage.saves import savefile

CONDITIONS = "conditions"  # The key of a record that holds them, as a save spells them.
_FORMAT = re.compile(r"^format ?= ?[0-9]", re.MULTILINE)
_RULES = re.compile(r"^rules ?= ?[\"']", re.MULTILINE)
_HEAD = 8192


def recognises(text: str) -> bool:
    return bool(_FORMAT.search(text, 0, _HEAD) and _RULES.search(text, 0, _HEAD))


def read(text: str, builder: RosterBuilder) -> str:
    path = builder.path or Path("text")
    try:
        encounter, _ = savefile.loads(text.encode(errors="replace"), path, builder.pack_named)
    except Refused as why:
        raise Refused(str(why).removeprefix(f"{path}: ")) from None
    builder.note("initiative and positions stay with that fight")
    builder.written_for = encounter.base or encounter.rules
    for who in sorted(encounter.combatants, key=lambda each: each.seniority):
        if who.marker:
            builder.note("left out, as no creature", who.name)
        elif who.summoned:
            builder.note("left out, as summoned", who.name)
        else:
            builder.put(_record(encounter, who.as_itself, builder.written_for, builder))
    return "a save"


def _record(encounter: Encounter, who: Combatant, game: str, builder: RosterBuilder) -> Creature:
    own = {"side": who.side, "notes": who.notes, "hidden": who.hidden, "group": who.group}
    record: Creature = {"name": who.name} | {key: value for key, value in own.items() if value}
    for key, value in who.sheet.items():
        field = find_field(builder.headings.fields, key)
        is_foreign_class = key == "class" and game != GAME and has_stat_blocks(builder)
        if is_foreign_class or (field and not (field.name == key and field.accepts(value))):
            key = f"{game}:{key}"
            builder.note("kept under their own game's name", key)
        record[key] = value
    record |= {f"{counters.FIELD}.{each.name}": counters.spelt(each) for each in who.counters}
    if lasting := carrying.lasting_conditions(encounter, who, new_ids={}):
        record[CONDITIONS] = [to_plain(held) for held in lasting]
    for held in who.conditions:
        if held.name not in (each.name for each in lasting):
            builder.note("conditions that end with that fight", f"{held.name} ({who.name})")
    return record
