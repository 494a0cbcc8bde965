"""House packs that were written for release 1.0 or 2.0. Their files stay as they are."""

from typing import Any

from tracker.storage.migrations import own_names
from tracker.storage.migrations.plain_data import Table, table_in, tables_in, tables_within

# What the `rules copy` of release 1.0 wrote for Irongaard, whose own figures are known since.
_STAND_INS = {
    ("options", "columns"): ["1", "2", "3", "4", "5", "6"],
    ("tables", "movements"): {
        "rows": [{"name": "stationary", "column": 1}, {"name": "run", "column": 3}]
    },
}
_INITIATIVE = {"dice": "d10", "add": ["init_bonus"]}


def upgrade(pack: Table, game: str, inherited: Table) -> list[str]:
    """Change a pack's unchecked data in place. Returns the names that it has made.

    `game` is the bundled game at its root, if any, and `inherited` all that it extends.
    """
    _translate_precedence(pack)
    if game == "irongaard":
        _drop_untouched_stand_ins(pack)
        _drop_repeated_kinds(pack)
    if game == "5e":
        _translate_whole_text(pack)
    if game == "d6":
        _keep_own_groups_whole(pack, inherited)
    if game == "generic":
        _keep_own_column_in_place(pack)
    return own_names.rename_in_pack(pack, game, inherited)


def _translate_precedence(pack: Table) -> None:
    """`gives_way` and `yields` let a pack that extended this one redefine something."""
    for section in ("actions", "groups", "sheet"):
        for table in tables_within(pack.get(section)):
            if isinstance(table.get("gives_way"), bool):
                del table["gives_way"]
            if isinstance(table.get("yields"), bool) and table.pop("yields"):
                table.setdefault("rare", True)
                table.setdefault("in_the_form", not table.get("passing"))


def _translate_whole_text(pack: Table) -> None:
    """A spell's `whole_text` left all but its roll to the GM, as `rest` does."""
    spells = table_in(pack, "tables", "spells")
    table_in(spells, "columns").pop("whole_text", None)
    for row in (*tables_in(spells, "rows"), *tables_in(spells, "more")):
        if row.pop("whole_text", False):
            row["rest"] = "All that its text says."


def _drop_untouched_stand_ins(pack: Table) -> None:
    """One that the GM has left as it was is no house rule, and must not hide the game's figures."""
    untouched = [
        (section, key)
        for (section, key), stand_in in _STAND_INS.items()
        if table_in(pack, section).get(key) == stand_in
    ]
    has_its_initiative = pack.get("initiative") == _INITIATIVE
    if len(untouched) + has_its_initiative >= 2:  # One alone may be the GM's own choice.
        for section, key in untouched:
            del pack[section][key]
        if has_its_initiative:
            del pack["initiative"]
    if (initiative := table_in(pack, "initiative")).get("dice") == _INITIATIVE["dice"]:
        initiative.setdefault("stand_in", True)


def _drop_repeated_kinds(pack: Table) -> None:
    kind: dict[str, Any] = table_in(pack, "sheet", "weapons", "columns", "kind")
    if kind.get("choices") == ["melee", "missile"]:
        del kind["choices"]


def _keep_own_groups_whole(pack: Table, inherited: Table) -> None:
    """The game's groups of these names are newer, and must lend it nothing."""
    blank = {"actions": [], "stack": "", "letter": "", "label": "", "scene": False}
    for name in ("smoke", "light", "called", "aiming"):
        own, below = table_in(pack, "groups", name), table_in(inherited, "groups", name)
        if own_names.is_a_group_of_its_own(own, below):
            own.update(blank | own)


def _keep_own_column_in_place(pack: Table) -> None:
    """`generic` has no code, so a column of the GM's may keep the name `kind`."""
    columns = table_in(pack, "sheet", "attacks", "columns")
    names = list(columns)
    if isinstance(columns.get("kind"), dict):
        columns["kind"] = {"of_damage": False} | columns["kind"]
        for later in names[names.index("kind") + 1 :]:  # The game's is rare, and so comes last.
            table_in(columns, later).setdefault("rare", True)
