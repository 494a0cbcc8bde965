"""How a combatant stands: the rows above its sheet's layout, and the last one below."""

from attrs import evolve

from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.model import space
from tracker.model.effects import READIED
from tracker.model.encounter import FOES, PARTY, Combatant, Encounter
from tracker.text import figure
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.panes.health import health_style
from tracker.views import fight

_LONGEST_BAR = 14
_MOST_ROWS_OF_RULES = 3


def reminders(encounter: Encounter, who: Combatant, width: int) -> list[Row]:
    """All of this turn's, whomever they are about."""
    made = []
    for each in encounter.standing_reminders:
        about = "" if each.about == who.id else f"{encounter.by_id[each.about].name}: "
        made += hanging(f"» {about}{each.text}", width, "warn bold")
    for other in encounter.combatants:
        for held in other.conditions:
            if held.name == READIED and other.id != who.id:
                made += hanging(f"» {other.name} has readied: {held.note}", width, "warn bold")
    return made


def rows(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    return [row for row, _ in with_details(encounter, game, who, width)]


def with_details(
    encounter: Encounter, game: Game, who: Combatant, width: int
) -> list[tuple[Row, bool]]:
    """Each row with whether it can be done without, as the end of a long list of rules can."""
    made = [(row, False) for row in _health(game, who, width) + _pools(game, who, width)]
    for held in who.conditions:
        details = ", ".join(descriptions.in_full(encounter, game.pack, held))
        title = fight.title_of(held)
        said = hanging(f"! {title}: {details}" if details else f"! {title}", width, "warn")
        is_long = bool(held.rules) and len(said) > _MOST_ROWS_OF_RULES + 1
        made += ((row, is_long and n >= _MOST_ROWS_OF_RULES) for n, row in enumerate(said))
        if not game.bestiary and (means := game.pack.condition(held.name).means):
            made += ((row, False) for row in cells.wrapped(means, width, "dim", indent=2))
    return made + [(row, False) for row in _speed_and_zones(encounter, game, who, width)]


def _speed_and_zones(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    made = []
    if speed := descriptions.speed_now(game.pack, who):
        made += hanging(f"! speed now {speed}", width, "warn")
    for zone in (each for each in encounter.zones if each.on == who.id):
        does = descriptions.what_a_zone_does(encounter, game.pack, evolve(zone, on=None))
        made += hanging(f"{fight.ZONE} {zone.name}: {', '.join(does)}".rstrip(": "), width, "warn")
    return made


def _health(game: Game, who: Combatant, width: int) -> list[Row]:
    health, summary = game.score.health(who), fight.row_summary(game, who)
    said = summary or ("" if health is None else game.score.state(who))
    length = min(width - len(said) - 1, _LONGEST_BAR)
    if health is None or length < 1:
        return cells.wrapped(said, width, "bold") if said else []
    return [(*cells.bar(health, length, health_style(health), "█", "░"), (f" {said}", "bold"))]


def _pools(game: Game, who: Combatant, width: int) -> list[Row]:
    made = []
    for name in game.pack.pools:
        now, most, _ = game.score.points_in(who, name)
        if now is not None:
            said, share = f" {now}/{most} {game.pack.sheet[name].title}", now / (most or 1)
            length = max(min(width - len(said), _LONGEST_BAR), 0)
            made.append((*cells.bar(share, length, "party"), (said, "")))
    return made


def facts(who: Combatant) -> str:
    """The two usual sides go without saying."""
    said = ["no creature"] if who.marker else [] if who.side in (PARTY, FOES) else [who.side]
    if who.group and who.group != who.side:
        said.append(who.group)
    if who.hidden:
        said.append("hidden")
    if who.position:
        x, y = map(figure, who.position)
        said.append(f"at {x}, {y} {space.ARROWS[who.facing]}")
    return " · ".join(said)


def hanging(text: str, width: int, style: str = "") -> list[Row]:
    if cells.width(cells.text(text)) <= width and "\n" not in text:
        return [cells.text(text, style)]
    first, *rest = cells.wrap(text, width - 2)
    return [cells.text(first, style), *(cells.text(f"  {line}", style) for line in rest)]
