"""The steps that a save goes through, one format at a time."""

from collections.abc import Callable
from contextlib import suppress

from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.packs.pack import Pack
from tracker.storage.migrations import from_1, from_2, own_names
from tracker.storage.migrations.plain_data import Table


def upgrade(save: Table, version: int, pack_named: Callable[[str], Pack] | None) -> list[Entry]:
    """Change the data of a save of this format, in place, into the present format's.

    Its log is taken out of it, and returned.
    """
    pack = None
    with suppress(Refused):  # The save opens without its pack too.
        pack = pack_named(str(save.get("rules"))) if pack_named else None
    if version < 2:
        from_1.upgrade(save)
    from_2.upgrade(save, health=pack.health if pack else "hp")
    if pack:
        own_names.rename_in_save(save, pack)
    return from_2.entries_of(save)
