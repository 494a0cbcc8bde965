"""The initiative list. It scrolls by combatants, and only the rows in sight are made."""

from functools import lru_cache, partial
from typing import NamedTuple

from rich.cells import cell_len

from tracker.engine.game.game import Game
from tracker.model.encounter import Combatant, Cue, Fuse
from tracker.tui import cells
from tracker.tui.cells import ListedRow, Pane, Row, Viewport
from tracker.tui.state import ScreenState
from tracker.views import fight

_LEAD = 7  # The width of the signs for the turn, the selection and a mark, and of initiative.
_BAR = 4
_SHORTEST_NAME, _ROOMY_NAME = 8, 10
_MARKS = {None: " ", "full": "●", "half": "½"}


class _Columns(NamedTuple):
    width: int
    name: int
    has_bars: bool


class _Facts(NamedTuple):
    """What a row says that follows from the combatant alone."""

    name: str
    in_party: bool
    summary: str
    health: float | None
    out: bool
    status: tuple[str, ...]


# A key changes few combatants. Each is kept with its facts, so that its `id` is not used again.
_known: dict[int, tuple[Combatant, Game, _Facts]] = {}
_MOST_KNOWN = 500


def pane(state: ScreenState, view: Viewport) -> Pane:
    encounter = state.session.encounter
    everyone, selected = encounter.combatants, state.selected
    # What is still to come, a fuse or a cue, stays in sight at the foot of the list.
    cues = fight.cues_to_come(encounter)
    fuses = [_fuse(fuse, view.width) for fuse in encounter.fuses]
    foot = [*fuses, *(_cue(cue, view.width) for cue in cues)][: max(view.height // 3, 1)]
    if selected is None:
        advice = f"Nobody yet. {state.keymap.key('add')} adds someone."
        rows = cells.wrapped(advice, view.width, "dim")
        return Pane("Initiative", rows + foot, click_elsewhere=state.click("add"))
    height = max(view.height - len(foot), 1)
    wanted = next(place for place, who in enumerate(everyone) if who is selected)
    top = min(view.top, len(everyone) - 1)
    if view.follows_keys and not top <= wanted < top + height:
        top = wanted - height // 4  # It turns a page, rather than move every row at every key.
    top = max(min(top, len(everyone) - height), 0) if view.follows_keys else top
    listed = _rows_from(state, top, view.width, height)
    while view.follows_keys and top < wanted and _last_whole(listed, height) < wanted:
        top += 1  # Some take several rows.
        listed = _rows_from(state, top, view.width, height)
    out_of_sight = len(everyone) - 1 - _last_whole(listed, height)
    shown, unlisted = listed[:height], len(everyone) - 1 - listed[-1].place
    return Pane(
        "Initiative",
        [each.row for each in shown] + foot,
        note=f"{len(state.marked)} marked" if state.marks else "",
        top=top,
        last_top=top + out_of_sight,
        needs=top + len(listed) + unlisted + len(fuses) + len(cues),
        clicks={y: partial(_point_at, state, everyone[x.place]) for y, x in enumerate(shown)},
    )


def _point_at(state: ScreenState, who: Combatant) -> None:
    state.mode.point_at(who)


def _last_whole(listed: list[ListedRow], height: int) -> int:
    return listed[-1].place - 1 if len(listed) > height else listed[-1].place


def _facts(game: Game, who: Combatant) -> _Facts:
    if (known := _known.get(id(who))) and known[1] is game:
        return known[2]
    if len(_known) > _MOST_KNOWN:
        _known.clear()
    facts = _Facts(
        who.name,
        who.in_party,
        summary=fight.row_summary(game, who),
        health=game.score.health(who),
        out=not game.score.fights_on(who),
        status=tuple(fight.status_tags(game, who)),
    )
    _known[id(who)] = who, game, facts
    return facts


def _rows_from(state: ScreenState, top: int, width: int, height: int) -> list[ListedRow]:
    encounter, game, selected = state.session.encounter, state.session.game, state.selected
    some = encounter.combatants[top : top + height]
    summaries = [_facts(game, who).summary for who in some]
    if game.pack.summary:  # So that armour classes, or the like, stand one below the other.
        widest = max(map(len, summaries))
        summaries = [summary and summary.rjust(widest) for summary in summaries]
    columns = _columns(width, some, summaries)
    listed: list[ListedRow] = []
    for place, (who, summary) in enumerate(zip(some, summaries, strict=True), top):
        if len(listed) >= height:
            break
        lead, conditions = _lead(state, who, who is selected), fight.condition_tags(encounter, who)
        rows = _rows(lead, _facts(game, who), summary, tuple(conditions), who is selected, columns)
        listed += [ListedRow(place, row) for row in rows]
    return listed


def _columns(width: int, some: tuple[Combatant, ...], summaries: list[str]) -> _Columns:
    """A long name is cut before any row loses its health or its armour class."""
    longest = max(cell_len(who.name) for who in some)
    room = width - _LEAD - 1 - max(map(cell_len, summaries))
    has_bars = room - _BAR - 1 >= min(longest, _ROOMY_NAME)
    name = min(longest, max(room - _BAR - 1 if has_bars else room, _SHORTEST_NAME))
    return _Columns(width, name, has_bars)


def _fuse(fuse: Fuse, width: int) -> Row:
    name, due = f"{'✹':>6} {fuse.name}", f" end of {fuse.round}"
    return cells.spread(cells.text(name, "bad bold"), cells.text(due, "bad"), width)


def _cue(cue: Cue, width: int) -> Row:
    due = f" round {cue.round}"
    words = cells.cut(f"{'»':>6} {cue.text}", width - len(due))
    return cells.spread(cells.text(words, "dim"), cells.text(due, "dim"), width)


def _lead(state: ScreenState, who: Combatant, selected: bool) -> Row:
    acting = state.session.encounter.acting
    has_turn = acting is not None and who.shares_turn(acting)
    score = fight.initiative_of(state.session.game, who) or "–"
    score = "★" if score == "joker" else score
    return (
        ("▶" if has_turn else " ", "key"),
        ("›" if selected else " ", "bold"),
        (_MARKS[state.marks.get(who.id)], "warn"),
        (f"{score:>3}{'┃' if who.group else ' '}", "bold" if has_turn else "dim"),
    )


@lru_cache(maxsize=256)
def _rows(
    lead: Row,
    who: _Facts,
    summary: str,
    conditions: tuple[str, ...],
    selected: bool,
    columns: _Columns,
) -> list[Row]:
    """One row, and up to two more for conditions that do not fit on it."""
    width, health, out, base = columns.width, who.health, who.out, "selected" if selected else ""
    name = (cells.name(who.name, columns.name) + " ", name_style(out, who.in_party))
    row: Row = (*lead, name)
    tags = [*who.status, *conditions]
    if columns.has_bars and "down" in tags:
        tags.remove("down")
        row += (("down ", "bad"),)
    elif columns.has_bars and health is not None:
        row += (*cells.bar(health, _BAR, health_style(health)), (" ", ""))
    if cells.width(row) + cell_len(summary) > width:
        summary, tags = "", [summary, *tags]
    unhurt_or_style = "" if health in (None, 1) else health_style(health)
    row += ((summary, "dim" if out else unhurt_or_style),)
    if health == 1 and not (summary or tags):
        row += (("unhurt", "dim"),)
    said = ", ".join(tags)
    if not said or cells.width(row) + cell_len(said) + 1 <= width:
        return [cells.fit((*row, (f" {said}" if summary else said, "warn")), width, base)]
    more = cells.wrapped(said, width, "warn", indent=_LEAD + 1)[:2]
    return [cells.fit(each, width, base) for each in (row, *more)]


def health_style(health: float | None) -> str:
    if health is None or health > 0.5:
        return "good"
    return "warn" if health > 0.25 else "bad"


def name_style(down: bool, in_party: bool) -> str:
    if down:
        return "dim"
    return "party bold" if in_party else ""
