"""Names that a house pack gave to something of its own, and that its game's code now needs.

Releases 1.0 and 2.0 let a pack redefine these. Its own becomes `house_NAME`: in the pack as it is
read, in an older save that is played by it, and in the library.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from tracker.packs.pack import Pack
from tracker.storage.migrations.plain_data import Table, list_in, table_in, tables_in, tables_within

_HOUSE = "house_"
# By game, and by the table of a pack that they stand in.
_NEEDED = {
    "5e": {
        "sheet": "class spells has_cast own_features",
        "sheet.attacks.columns": "range long_range reach",
    },
    "age-of-magic": {
        "actions": "melee shoot take_aim grenado check first_aid shock recuperate",
        "groups": "soak",
        "sheet": "combat melee shooting wp medicine reaction past_shock",
        "sheet.items.columns": "use bonus parry cost strikes effective",
        "actions.throw.keys": "soak",
    },
    "d6": {
        "actions": "melee full_dodge full_parry declare act force_point medpac",
        "groups": "cover",
        "sheet": "armour_energy scale times_treated",
        "sheet.weapons.columns": "difficulty",
        "actions.grenade.keys": "points dodge_points resist_points",
        "actions.shot.keys": "stun prone protection energy "
        "points damage_points dodge_points resist_points",
        "actions.skill.keys": "points",
        "actions.damage.keys": "energy stun resist_points",
    },
    "irongaard": {
        "sheet": "init_stars defence_rolls",
        "actions.aim.keys": "defend_with defence_dice defence_needs",
    },
    "rhand": {
        "actions": "melee dodge wound",
        "sheet": "strength weapon_actions",
        "sheet.weapons.columns": "least_strength",
    },
    "utaemia": {
        "actions": "hurl morale recover",
        "sheet": "constitution height attacks blood_lost",
    },
}
# Tables and groups share one set of names, so a pack's own of either kind may be in the way.
_NEWER_TABLES = {
    "5e": "class_features confused_turns",
    "age-of-magic": "action_point_costs long_shots melee_reactions pain_by_part pain_by_weapon "
    "pain_by_wound pain_results shock_by_wound",
    "d6": "cover_strengths difficulty_levels listed_blasters listed_melee_weapons scale_steps "
    "through_cover",
    "rhand": "blow_defences blow_figures blow_strokes healing_weeks",
}
_NEWER_GROUPS = {"d6": "cover smoke light called aiming"}
_NAME_TABLES = ("table", "on_hit", "on_miss", "then", "locations")
_NAME_ACTIONS = ("default_action", "like", "actions", "for")
_HOLD_NO_FORMULA = (
    *_NAME_ACTIONS,
    *("name", "label", "source", "text", "means", "verb", "remind", "kind", "table"),
    *("choices", "aliases", "default", "condition", "extends", "procedure", "stack"),
)


def _needed(game: str) -> Iterator[tuple[list[str], str]]:
    for path, names in _NEEDED.get(game, {}).items():
        yield from ((path.split("."), name) for name in names.split())
    for name in _NEWER_TABLES.get(game, "").split():
        yield from ((["tables"], name), (["groups"], name))
    yield from ((["tables"], name) for name in _NEWER_GROUPS.get(game, "").split())


# In the pack


def rename_in_pack(pack: Table, game: str, inherited: Table) -> list[str]:
    """Returns the new names."""
    renamed = []
    for path, name in _needed(game):
        holder, below = table_in(pack, *path), table_in(inherited, *path)
        own = holder.get(name)
        follows_its_parent = _HOUSE + name in below
        is_its_own = isinstance(own, dict) and _is_its_own(path, own, table_in(below, name))
        if _HOUSE + name in holder or not (follows_its_parent or is_its_own):
            continue
        _rename_key(holder, name)
        _rename_mentions(pack, path, name)
        if isinstance(own, dict) and not follows_its_parent:
            # An action keeps its label, by which the log knows its rolls.
            label = name.capitalize() if path == ["actions"] else f"house {name}"
            own.setdefault("label", label.replace("_", " "))
            if path == ["actions"]:
                own.setdefault("summary", f"this pack's own; on a line, {_HOUSE}{name}")
            renamed.append(_HOUSE + name)
    return list(dict.fromkeys(renamed))


def _is_its_own(path: list[str], own: Table, games: Table) -> bool:
    """As against a change to the game's. For a field or a key, that repeats what the game says."""
    if path == ["actions"]:
        return any(own[key] != games.get(key) for key in own.keys() & {"dice", "table", "like"})
    if path == ["groups"]:
        return is_a_group_of_its_own(own, games)
    if path == ["tables"]:
        return _is_a_table_of_its_own(own, games)
    said = games.keys() - {"rare", "in_the_form", "default"}
    is_alike = all(own.get(key) == games[key] for key in said)
    return not (games and is_alike and own.get("kind") == games.get("kind"))


def is_a_group_of_its_own(own: Table, games: Table) -> bool:
    """Other figures for the same rows are a change to the game's."""
    rows, games_rows = ([row.get("name") for row in tables_in(x, "rows")] for x in (own, games))
    stands_elsewhere = own.keys() & {"actions", "stack"} and own.get("stack") != games.get("stack")
    return bool(rows and (rows != games_rows or stands_elsewhere))


def _is_a_table_of_its_own(own: Table, games: Table) -> bool:
    """It has another shape than the game's, or its rows have nothing in common with that one's."""
    if not (rows := list(tables_in(own, "rows"))):
        return False
    if not games or any(own[key] != games.get(key) for key in own.keys() & {"dice", "columns"}):
        return True
    names, columns = list_in(games, "names"), table_in(games, "columns")
    has_other_names = bool(names) and not any(row.get("name") in names for row in rows)
    return has_other_names or (bool(columns) and not any(columns.keys() & row for row in rows))


def _rename_key(table: Table, name: str) -> None:
    """In its place, since columns have an order."""
    if name in table:
        renamed = {_HOUSE + key if key == name else key: value for key, value in table.items()}
        table.clear()
        table.update(renamed)


def _rename_mentions(pack: Table, path: list[str], name: str) -> None:
    if path[0] == "sheet":
        word = rf"(?<=\.){name}\b" if path[1:] else rf"(?<![\w-]){name}\b"
        for table in tables_within(pack):
            for key in table.keys() - {*_HOLD_NO_FORMULA}:
                is_a_sentence = key == "summary" and table is not pack
                table[key] = table[key] if is_a_sentence else _renamed_in(table[key], word, name)
    elif path in (["actions"], ["tables"]):
        for table in tables_within(pack):
            for key in table.keys() & (_NAME_ACTIONS if path == ["actions"] else _NAME_TABLES):
                table[key] = _renamed_in(table[key], f"^{name}$", name)


def _renamed_in(value: Any, pattern: str, name: str) -> Any:
    if isinstance(value, list):
        return [_renamed_in(item, pattern, name) for item in value]
    return re.sub(pattern, _HOUSE + name, value) if isinstance(value, str) else value


# In saves and in the library


def _renamed(pack: Pack) -> Iterator[tuple[list[str], str]]:
    for path, name in _needed(pack.base if pack.has_bundled_base else ""):
        columns = pack.sheet[path[1]].columns if path[0] == "sheet" and path[1:] else ()
        groups = [each for each, table in pack.tables.items() if table.actions]
        held = {"actions": pack.actions, "groups": groups, "sheet": pack.sheet}
        if _HOUSE + name in held.get(".".join(path), [column.name for column in columns]):
            yield path, name


def rename_in_save(save: Table, pack: Pack) -> None:
    """Wherever it stands: in the present state, in a change, or in a request."""
    for path, name in _renamed(pack):
        for table in list(tables_within(save)):
            if path == ["actions"] and table.get("action") in (name, f"{pack.name}.{name}"):
                table["action"] = table["action"].removesuffix(name) + _HOUSE + name
            elif path == ["groups"]:
                _rename_group(table, name)
            elif path[0] == "sheet":
                _rename_on_sheets(table, path, name)


def _rename_group(table: Table, name: str) -> None:
    for key in ("scene", "keys", "pins", "overrides"):
        _rename_key(table_in(table, key), name)
    if table.get("at") == f"scene/{name}":
        table["at"] = f"scene/{_HOUSE}{name}"
    elif str(table.get("at")).endswith("/last/keys"):
        for side in ("was", "now"):
            _rename_key(table_in(table, side), name)


def _rename_on_sheets(table: Table, path: list[str], name: str) -> None:
    at, sheets = str(table.get("at")), [table_in(table, key) for key in ("sheet", "held", "given")]
    if path[1:]:
        lists = [tables_in(sheet, path[1]) for sheet in sheets]
        lists += [tables_in(table, x) for x in ("was", "now") if at.endswith(f"/sheet/{path[1]}")]
        sheets = [record for records in lists for record in records]
    elif at.endswith(f"/sheet/{name}"):
        table["at"] = at.removesuffix(name) + _HOUSE + name
    elif isinstance(typed := table.get("fields"), list):
        table["fields"] = [_renamed_pair(pair, name) for pair in typed]
    for sheet in sheets:
        _rename_key(sheet, name)


def _renamed_pair(pair: Any, name: str) -> Any:
    return [_HOUSE + name, *pair[1:]] if isinstance(pair, list) and pair[:1] == [name] else pair


def renamed_creature(creature: Mapping[str, Any], pack: Pack) -> Mapping[str, Any]:
    """A library file has no format, so it is taken to use the names that the pack's file does."""
    if not pack.remarks:
        return creature
    renamed = deepcopy(dict(creature))
    for path, name in (each for each in _renamed(pack) if each[0][0] == "sheet"):
        for holder in tables_in(renamed, path[1]) if path[1:] else [renamed]:
            if _HOUSE + name not in holder:
                _rename_key(holder, name)
    return renamed
