"""The initiative list. It scrolls by items, and only the rows in sight are made."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

from rich.cells import cell_len

from tracker.model import zones
from tracker.model.effects import Zone
from tracker.model.encounter import Combatant, Cue, Fuse
from tracker.model.names import split_number
from tracker.tui import cells
from tracker.tui.cells import ListedRow, Pane, Row, Viewport
from tracker.tui.panes import initiative_rows
from tracker.tui.panes.initiative_rows import LEAD, Columns
from tracker.tui.state import ScreenState
from tracker.views import fight, order

_MARKS = {"full": "●", "half": "½"}
_NOT_SHOWN = "◌"
_LEAST_FOR_NAMES = 8  # Columns. With fewer, a zone says only how many are in it.
_HAS_ACTED = "✓"
_FALLEN = "down: "


class InitiativeList:
    """Made for one state of the fight and of the selection."""

    def __init__(self, state: ScreenState, earlier: "InitiativeList | None" = None) -> None:
        """It takes over the rows of an `earlier` list of the same fight, with another selection."""
        self._state, self._selected = state, state.selected
        self._encounter, self._game = state.session.encounter, state.session.game
        self._acting = self._encounter.acting
        self._made: dict[object, list[Row]] = earlier._made if earlier else {}
        self._columns: dict[int, Columns] = {}

    @cached_property
    def _order(self) -> order.Order:
        opened = {*self._state.marks, self._selected.id} if self._selected else set()
        return order.of(self._encounter, self._game, self._state.keeping_their_places(), opened)

    def needs(self, width: int, most: int) -> int:
        """The rows that would show all of it. They are not counted exactly beyond the `most`."""
        items = self._order.items
        if not items or len(items) > most:
            return len(items) + 1
        columns = self._columns_at(width)
        rows = sum(len(self._rows_of(place, columns)) for place in range(len(items)))
        return rows + len(self._foot(width))

    def pane(self, view: Viewport) -> Pane:
        state, items, below = self._state, self._order.items, self._foot(view.width)
        most = max(view.height // 3, view.height - len(items), 1)
        foot = [row() for row in below[:most]]
        if len(below) > most:
            foot[-1] = cells.text(f"{'':{LEAD}}and {len(below) - most + 1} more", "dim")
        if self._selected is None:
            advice = f"Nobody yet. {state.keymap.key('add')} adds someone."
            rows = cells.wrapped(advice, view.width, "dim")
            return Pane("Initiative", rows + foot, click_elsewhere=state.click("add"))
        height, columns = max(view.height - len(foot), 1), self._columns_at(view.width)
        if len(items) > height or self.needs(view.width, view.height) > view.height:
            columns = columns._replace(names_may_stand_above=False)
        top, listed = self._in_sight(view._replace(height=height), columns)
        shown = listed[:height]
        clicks = {y: partial(self._point_at, items[x.place][0]) for y, x in enumerate(shown)}
        if self._order.fallen:
            clicks[len(shown)] = partial(self._point_at, self._order.fallen[0])
        return Pane(
            "Initiative",
            [each.row for each in shown] + foot,
            note=self._note(shown),
            top=top,
            last_top=top + len(items) - 1 - _last_whole(listed, height),
            clicks=clicks,
        )

    def _point_at(self, who: Combatant) -> None:
        self._state.mode.point_at(who)

    def _in_sight(self, view: Viewport, columns: Columns) -> tuple[int, list[ListedRow]]:
        items, height = self._order.items, view.height
        wanted = next(place for place, item in enumerate(items) if item[0] is self._selected)
        top = min(view.top, len(items) - 1)
        if view.follows_keys and not top <= wanted < top + height:
            top = wanted - height // 4  # It turns a page, rather than move every row at every key.
        top = max(min(top, len(items) - height), 0) if view.follows_keys else top
        listed = self._rows_from(top, height, columns)
        while view.follows_keys and top < wanted and _last_whole(listed, height) < wanted:
            top += 1  # Some take several rows.
            listed = self._rows_from(top, height, columns)
        return top, listed

    def _rows_from(self, top: int, height: int, columns: Columns) -> list[ListedRow]:
        listed: list[ListedRow] = []
        for place in range(top, len(self._order.items)):
            if len(listed) >= height:
                break
            listed += [ListedRow(place, row) for row in self._rows_of(place, columns)]
        return listed

    def _columns_at(self, width: int) -> Columns:
        if width not in self._columns:
            everyone = [self._facts_of(item) for item in self._order.items]
            self._columns[width] = initiative_rows.columns_for(everyone, width)
        return self._columns[width]

    def _facts_of(self, item: Sequence[Combatant]) -> order.Facts:
        first = order.facts_of(self._game, item[0])
        if len(item) == 1:
            return first
        are_alike = all(order.facts_of(self._game, who).figures == first.figures for who in item)
        name = f"{split_number(first.name)[0]} ×{len(item)}"
        return first._replace(name=name, out=False, figures=first.figures if are_alike else "")

    def _rows_of(self, place: int, columns: Columns) -> list[Row]:
        item = self._order.items[place]
        first, ids = item[0], tuple([who.id for who in item])
        key = ids, first is self._selected, self._state.marks.get(first.id), columns
        if (rows := self._made.get(key)) is None:
            rows = self._made[key] = self._laid_out(item, columns)
        return rows

    def _laid_out(self, item: Sequence[Combatant], columns: Columns) -> list[Row]:
        facts = self._facts_of(item)
        lead = self._lead(item[0], facts, is_a_fold=len(item) > 1)
        if len(item) == 1:
            conditions = tuple(fight.condition_tags(self._encounter, item[0]))
            base = "selected" if item[0] is self._selected else ""
            return initiative_rows.of_one(lead, facts, conditions, base, columns)
        each = [order.facts_of(self._game, who) for who in item]
        held = Counter(
            tag
            for who, its in zip(item, each, strict=True)
            for tag in (*its.status, *fight.condition_tags(self._encounter, who))
            if not its.may_shrink
        )
        tags = tuple(f"{count} {tag}" for tag, count in held.items())
        if acted := sum(fight.has_acted(self._encounter, who) for who in item):
            tags = (f"{acted} {'has' if acted == 1 else 'have'} acted", *tags)
        return initiative_rows.of_a_fold(
            lead, facts, tuple(map(initiative_rows.dot, each)), tags, columns
        )

    def _lead(self, who: Combatant, facts: order.Facts, is_a_fold: bool) -> Row:
        has_turn = self._acting is not None and who.shares_turn(self._acting)
        score, mark = facts.initiative or "–", self._mark(who)
        score = "★" if score == "joker" else score
        return (
            ("▶" if has_turn else " ", "key"),
            ("›" if who is self._selected else " ", "bold"),
            (" " if is_a_fold and mark == _HAS_ACTED else mark, "warn"),
            (f"{score:>3}{'┃' if who.group else ' '}", "bold" if has_turn else "dim"),
        )

    def _mark(self, who: Combatant) -> str:
        if share := self._state.marks.get(who.id):
            return _MARKS[share]
        if fight.has_acted(self._encounter, who):
            return _HAS_ACTED
        return _NOT_SHOWN if order.facts_of(self._game, who).is_not_shown_yet else " "

    def _note(self, shown: list[ListedRow]) -> str:
        if self._state.marks:
            return f"{len(self._state.marked)} marked"
        if (acting := self._acting) and acting.group:
            mates = [x for x in self._encounter.mates(acting) if self._game.score.fights_on(x)]
            if acted := sum(fight.has_acted(self._encounter, who) for who in mates):
                return f"{_HAS_ACTED} {acted} of {len(mates)} acted"
        in_sight = (self._order.items[each.place][0] for each in shown)
        has_the_sign = any(who.unrevealed and self._mark(who) == _NOT_SHOWN for who in in_sight)
        return f"{_NOT_SHOWN} {fight.NOT_SHOWN} to players" if has_the_sign else ""

    def _foot(self, width: int) -> list[Callable[[], Row]]:
        """The fallen, and what is still to come, stay in sight below the others.

        A row is laid out only if there is room for it.
        """
        encounter, everyone = self._encounter, self._encounter.by_id
        rows = [partial(self._fallen, width)] if self._order.fallen else []
        rows += (partial(_fuse, fuse, width) for fuse in encounter.fuses)
        titled = zones.by_title(encounter).items()
        rows += (
            partial(self._zone, title, zone, width)
            for title, zone in sorted(titled, key=lambda each: not self._in_zones[each[1].id])
            if not (zone.on in everyone and everyone[zone.on].arrives)
        )
        return [*rows, *(partial(_cue, cue, width) for cue in fight.cues_to_come(encounter))]

    def _fallen(self, width: int) -> Row:
        said = cells.some_of([who.name for who in self._order.fallen], width - len(_FALLEN) - 3)
        return (f"   {_FALLEN}", "bad"), (said, "dim")

    @cached_property
    def _in_zones(self) -> dict[int, list[Combatant]]:
        return zones.members(self._encounter)

    def _zone(self, title: str, zone: Zone, width: int) -> Row:
        fallen = {who.id for who in self._order.fallen}
        inside = tuple(who.name for who in self._in_zones[zone.id] if who.id not in fallen)
        return _zone(title, inside, fight.length_left(self._encounter, zone.effect), width)


@lru_cache(maxsize=64)
def _zone(title: str, inside: tuple[str, ...], length: str, width: int) -> Row:
    name = cells.cut(f"{fight.ZONE:>6} {title}{length}", width)
    room = width - cell_len(name) - 2
    who = cells.some_of(inside, room) if inside and room >= _LEAST_FOR_NAMES else ""
    count = f"{len(inside)} in" if inside else ""
    count = count if room >= len(count) else ""
    return ((name, "warn"), (f"  {who or count}".rstrip(), "dim"))


def _last_whole(listed: list[ListedRow], height: int) -> int:
    return listed[-1].place - 1 if len(listed) > height else listed[-1].place


def _fuse(fuse: Fuse, width: int) -> Row:
    name, due = f"{'✹':>6} {fuse.name}", f" end of {fuse.round}"
    return cells.spread(cells.text(name, "bad bold"), cells.text(due, "bad"), width)


def _cue(cue: Cue, width: int) -> Row:
    due = f" round {cue.round}"
    words = cells.cut(f"{'»':>6} {cue.text}", width - len(due))
    return cells.spread(cells.text(words, "dim"), cells.text(due, "dim"), width)
