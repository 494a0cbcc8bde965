"""A combatant's sheet, to be read. The actor's leads with what it can do, and a target's with
what protects it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from tracker.commands.selection import Selection
from tracker.engine.game.choices import SheetAction
from tracker.engine.game.game import Game
from tracker.engine.game.intent import likely_targets
from tracker.engine.game.sheet_figures import counters_of
from tracker.model import counters
from tracker.model.copies import with_fields
from tracker.model.encounter import Combatant, Counter, Encounter
from tracker.model.request import Request
from tracker.packs.layout import Placed
from tracker.text import key_of
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes.articles import article_rows
from tracker.tui.panes.sheets import actions, drawing, standing
from tracker.tui.panes.sheets.canvas import Canvas
from tracker.tui.state import ScreenState
from tracker.views.sheets.blocks import Actions, Block, Figures, Table
from tracker.views.sheets.sheet import Sheet

Role = Literal["actor", "target", "selected"]
_MOST_KNOWN = 200


class Shown(NamedTuple):
    """Whose sheet a pane shows, and as what."""

    who: Combatant
    role: Role


class Line(NamedTuple):
    row: Row
    keys: str = ""  # Those that a click on it stands for.
    gives_way: bool = False  # Where room is short. An empty row does so first.


class Drawn(NamedTuple):
    lines: list[Line]
    foremost: int  # How many of those that never give way matter most.
    is_whole: bool

    @property
    def needs(self) -> int:
        return sum(not line.gives_way for line in self.lines)

    @property
    def details(self) -> int:
        return sum(line.gives_way and bool(line.row) for line in self.lines)

    def within(self, height: int) -> list[Line]:
        close = [line for line in self.lines if line.row]
        fitting = (lines for lines in (self.lines, close) if len(lines) <= height)
        return next(fitting, [line for line in close if not line.gives_way])


def in_view(state: ScreenState) -> tuple[Shown | None, Shown | None]:
    """The actor's sheet, and that of its target or of the selected."""
    under_way = state.mode.resolution()
    if under_way and under_way.actor:
        present = under_way.start.by_id
        actor = present[under_way.actor.id]
        likely = [
            present[who.id] for who in under_way.aimed_at or under_way.targets if who.id != actor.id
        ]
    elif (selected := state.selected) is None:
        return None, None
    elif selected.id != (actor := state.actor()).id:
        return Shown(actor, "actor"), Shown(selected, "selected")
    else:
        likely = [who for who in state.chosen(Selection.POINTED_AT) if who.id != actor.id]
        likely = likely or likely_targets(state.session.game, state.session.encounter, actor)
    return Shown(actor, "actor"), Shown(likely[0], "target") if likely else None


def drawn(encounter: Encounter, game: Game, shown: Shown, width: int) -> Drawn:
    who, acts = shown.who, shown.role == "actor"
    above = list(map(Line, standing.reminders(encounter, who, width) if acts else []))
    standing_rows = standing.with_details(encounter, game, who, width)
    above += (Line(row, gives_way=is_a_detail) for row, is_a_detail in standing_rows)
    lines, foremost, is_whole = _laid_out(encounter, game, who, acts, width)
    return Drawn([*above, *lines], sum(not x.gives_way for x in above) + foremost, is_whole)


def nobodys_pane(state: ScreenState, view: Viewport) -> Pane:
    key = state.keymap.key("character")
    rows = cells.wrapped(f"{key} makes a character or a foe.", view.width, "dim")
    return Pane("Sheet", rows, click_elsewhere=state.click("character"))


def pane(state: ScreenState, shown: Shown, sheet: Drawn, view: Viewport) -> Pane:
    who, encounter, game = shown.who, state.session.encounter, state.session.game
    lines = sheet.within(view.height)
    clicks = {y: partial(_use, state, who, x.keys) for y, x in enumerate(lines) if x.keys}
    role: str = shown.role
    if who != encounter.by_id.get(who.id):  # As in a correction. The list shows the present.
        role = "at that moment"
    elif role == "actor":
        role = "acting" if encounter.acting and who.shares_turn(encounter.acting) else ""
    name = cells.name(who.name, view.width - len(f", {role}  ")).rstrip()
    made = cells.scrolled(f"{name}, {role}" if role else name, [x.row for x in lines], view, clicks)
    left_out = sum(bool(x.row) for x in sheet.lines) > sum(bool(x.row) for x in lines)
    has_more = made.last_top > 0 or left_out or not sheet.is_whole
    made = made._replace(
        caption=game.sheets.caption(who) or ("" if who.marker else who.side),
        note=_note(state, shown) if has_more else "",
        click_elsewhere=partial(_point_at, state, who),
    )
    return cells.explaining_stand_ins(made)


def _note(state: ScreenState, shown: Shown) -> str:
    """The key opens the sheet of the selected."""
    is_at_hand = state.mode is state.main and shown.who is state.selected
    return f"{state.keymap.key('sheet')}: more" if is_at_hand else "more"


def _use(state: ScreenState, who: Combatant, keys: str) -> None:
    """A weapon's digit, or `$` and a counter's name."""
    if state.mode is not state.main:
        return
    if keys.startswith("$"):
        state.session.submit(Request("spend", {"who": [who.id], "name": keys[1:]}))
        return
    for key in keys:
        state.mode.key(key)


def _point_at(state: ScreenState, who: Combatant) -> None:
    if state.mode is state.main:
        state.main.point_at(who)


def whole(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    """For a page of its own, with the text of all that is on it."""
    canvas, offered = Canvas(width), _own_actions(encounter, game, who)
    canvas.rows += standing.rows(encounter, game, who, width)
    for counter in _other_counters(game, who, offered):
        habits = f" {counters.habits(counter)}"
        canvas.rows.append(((counter.name, "dim"), *actions.gauge(counter), (habits, "dim")))
    canvas.rows += _worked_out(game, who, width)
    for block in Sheet(game, who).all_blocks():
        canvas.rows += [()] if canvas.rows and canvas.rows[-1] else []
        if isinstance(block, Actions):
            canvas.rows += actions.rows(encounter, offered, width, with_keys=False)[0]
        drawing.draw(canvas, block)
    made = [*canvas.rows, (), *_notes(who, width)]
    for action in (action for action in offered if action.article.paragraphs):
        made += [(), *article_rows(action.article, width)]
    return made


# By whose it is, whether it acts, and its width; with what it rests on. A key changes few sheets.
_known: dict[tuple[int, bool, int], tuple[object, Drawn]] = {}


def _laid_out(encounter: Encounter, game: Game, who: Combatant, acts: bool, width: int) -> Drawn:
    """Only the actions of a stat block hang on the others in the fight, or on whose turn it is."""
    at_any_turn = with_fields(who, turn_started=0, turn_ended=0, acted_in=0)
    key, rests_on = (who.id, acts, width), (game, at_any_turn, acts and game.bestiary and encounter)
    known = _known.get(key)
    if known is None or known[0] != rests_on:
        if len(_known) > _MOST_KNOWN:
            _known.clear()
        known = _known[key] = rests_on, _Layout(encounter, game, who, acts, width).drawn()
    return known[1]


class _Layout:
    """Draws all of a sheet that lies below its health and its conditions."""

    def __init__(
        self, encounter: Encounter, game: Game, who: Combatant, acts: bool, width: int
    ) -> None:
        self._encounter, self._game, self._who, self._acts = encounter, game, who, acts
        self._canvas, self._keys = Canvas(width), dict[int, str]()
        offered = game.choices.on_sheet(encounter, who)
        self._offered = offered if acts else [each for each in offered if each.who == who.id]

    def drawn(self) -> Drawn:
        game, who, canvas, layout = self._game, self._who, self._canvas, self._game.pack.layout
        digits = {each.article.title: each.key for each in self._offered} if self._acts else {}
        sheet = Sheet(game, who, digits=digits)
        first: Sequence[Placed] = layout.offence if self._acts else layout.defence
        second: Sequence[Placed] = layout.defence if self._acts else layout.offence
        self._draw(sheet.blocks(first))
        self._counters()
        canvas.rows += _worked_out(game, who, canvas.width)
        foremost = len(canvas.rows) - len(canvas.further_rows)
        self._draw(sheet.blocks(second))
        self._draw([*sheet.blocks(layout.figures), *sheet.other_blocks()])
        lines = [
            Line(row, self._keys.get(y, ""), y in canvas.further_rows)
            for y, row in enumerate(canvas.rows + _notes(who, canvas.width))
        ]
        return Drawn(lines, foremost, canvas.is_whole)

    def _draw(self, blocks: Sequence[Block]) -> None:
        canvas = self._canvas
        for place, block in enumerate(blocks):
            if canvas.rows and not (
                place and isinstance(block, Figures) and isinstance(blocks[place - 1], Figures)
            ):
                with canvas.further():
                    canvas.add([])
            top = len(canvas.rows)
            if isinstance(block, Actions):
                rows, keys = actions.rows(self._encounter, self._offered, canvas.width, self._acts)
                canvas.rows += rows
                self._keys |= {top + row: key for row, key in keys.items() if self._acts}
            drawing.draw(canvas, block)
            for line in block.lines if isinstance(block, Table) else ():
                if line.sign:
                    self._keys[canvas.spots[line.name.key].row] = line.sign

    def _counters(self) -> None:
        for counter in _other_counters(self._game, self._who, self._offered):
            if self._acts:
                self._keys[len(self._canvas.rows)] = f"${counter.name}"
            self._canvas.rows.append(((counter.name, "dim"), *actions.gauge(counter)))


def _own_actions(encounter: Encounter, game: Game, who: Combatant) -> list[SheetAction]:
    return [action for action in game.choices.on_sheet(encounter, who) if action.who == who.id]


def _other_counters(game: Game, who: Combatant, offered: Sequence[SheetAction]) -> list[Counter]:
    """Those that do not stand beside an action."""
    shown = {key_of(action.counter) for action in offered if action.who == who.id}
    return [each for each in counters_of(game.pack, who) if key_of(each.name) not in shown]


def _worked_out(game: Game, who: Combatant, width: int) -> list[Row]:
    figures = [] if who.marker else game.sheets.worked_out(who)
    return cells.flow((((f"{label} ", "dim"), (x, "bold")) for label, x in figures), width, gap=3)


def _notes(who: Combatant, width: int) -> list[Row]:
    notes = standing.hanging(f"Notes: {who.notes}", width) if who.notes else []
    return notes + (cells.wrapped(facts, width, "dim") if (facts := standing.facts(who)) else [])
