"""What is aimed at: how large it is, how fast it moves, and how well it can be seen."""

from tracker.engine.facade import ActionContext, Combatant, Stack, TableRow

_A_PERSON, _AN_AREA = "1m", "area"
_FIGHTING = "normal"
_ALSO_CALLED = {"chest": "torso"}  # The table of pain has the one word, and that of size the other.


def add_size(context: ActionContext, stack: Stack, is_an_area: bool = False) -> TableRow:
    """That of the part which is aimed at, or else that of the target."""
    if is_an_area:
        area = _AN_AREA if _AN_AREA in context.pack.tables["size"].names else None
        return stack.pick("size", area, "target")
    if of_part := _size_of_part(context):
        return stack.pick("size", of_part, "aimed at")
    return stack.pick("size", _size_of(context, context.target), "target")


def add_speed_and_weather(context: ActionContext, stack: Stack, target: Combatant | None) -> None:
    stack.pick("speed", _speed_of(context, target), "target")
    stack.pick("visibility")
    stack.pick("wind")


def words_of(spot: str | None) -> list[str]:
    """`spot` is what was aimed at, in the GM's words, such as `left leg`."""
    return (spot or "").casefold().replace("-", " ").split()


def _size_of_part(context: ActionContext) -> str | None:
    """A part of the body has the size that the table gives it as an example of."""
    parts = {_ALSO_CALLED.get(word, word) for word in words_of(context.given("at"))}
    rows = context.pack.tables["size"].rows
    return next((row.name for row in rows if parts.intersection(row.means.split(", "))), None)


def _size_of(context: ActionContext, target: Combatant | None) -> str | None:
    """A person's, unless its sheet names another. A house pack may have dropped that size."""
    if target is None or target.placeholder:
        return None
    sizes = context.pack.tables["size"].names
    on_sheet = target.sheet.get("size")
    return next((str(size) for size in (on_sheet, _A_PERSON) if size in sizes), None)


def _speed_of(context: ActionContext, target: Combatant | None) -> str | None:
    """That of combat, for one who is up in a fight. A house pack may have its own default."""
    encounter, table = context.resolution.encounter, context.pack.tables["speed"]
    if target is None or table.default or _FIGHTING not in table.names:
        return None
    is_up = not (target.marker or context.fight_game.score.down(target))
    return _FIGHTING if is_up and encounter.round and not encounter.over else None
