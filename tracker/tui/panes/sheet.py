"""A combatant's sheet: how it stands, what it can do, and then what it is."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from tracker.commands.selection import Selection
from tracker.engine.game.bestiary import Article
from tracker.engine.game.choices import SheetAction
from tracker.engine.game.descriptions import what_it_does
from tracker.engine.game.game import Game
from tracker.engine.game.intent import likely_targets
from tracker.engine.game.sheet_figures import counters_of
from tracker.model import counters, space, timers
from tracker.model.encounter import Combatant, Counter, Encounter
from tracker.model.request import Request
from tracker.packs.fields import Field, show_value
from tracker.text import figure, key_of
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes.initiative import health_style
from tracker.tui.state import ScreenState
from tracker.views import fight

_LONGEST_BAR = 14


class Other(NamedTuple):
    """Whose sheet is shown beside the actor's."""

    who: Combatant
    role: Literal["target", "selected"]


def in_view(state: ScreenState) -> tuple[Combatant | None, Other | None]:
    """Whose sheets are shown: the actor's, and that of its target or of the selected."""
    under_way = state.mode.resolution()
    if under_way and under_way.actor:
        present = under_way.start.by_id
        targets = [present[who.id] for who in under_way.targets if who.id != under_way.actor.id]
        return present[under_way.actor.id], Other(targets[0], "target") if targets else None
    if (selected := state.selected) is None:
        return None, None
    actor = state.actor()
    if selected.id != actor.id:
        return actor, Other(selected, "selected")
    likely = [who for who in state.chosen(Selection.POINTED_AT) if who.id != actor.id]
    likely = likely or likely_targets(state.session.game, state.session.encounter, actor)
    return actor, Other(likely[0], "target") if likely else None


def actors_pane(state: ScreenState, who: Combatant | None, view: Viewport) -> Pane:
    if who is None:
        key = state.keymap.key("character")
        rows = cells.wrapped(f"{key} adds a character, field by field.", view.width, "dim")
        return Pane("Sheet", rows, click_elsewhere=state.click("character"))
    encounter, game = state.session.encounter, state.session.game
    rows = _reminders(encounter, who, view.width) + _how_it_stands(encounter, game, who, view.width)
    offered = game.choices.on_sheet(encounter, who)
    of_actions, by_row = _action_rows(encounter, offered, view.width, with_keys=True)
    clicks = {len(rows) + n: partial(_press, state, x.key) for n, x in by_row.items() if x.key}
    rows += of_actions
    for counter in _other_counters(game, who, offered):
        spend = Request("spend", {"who": [who.id], "name": counter.name})
        clicks[len(rows)] = partial(_submit, state, spend)
        rows.append(_counter_row(counter, view.width))
    acting = encounter.acting is not None and who.shares_turn(encounter.acting)
    must_show = len(rows) if offered and game.bestiary else 0
    rows += _what_it_is(game, who, view.width)
    pane = cells.scrolled(f"{who.name}, acting" if acting else who.name, rows, view, clicks)
    return pane._replace(click_elsewhere=partial(_point_at, state, who), insists_on=must_show)


def _other_counters(game: Game, who: Combatant, offered: list[SheetAction]) -> list[Counter]:
    """Those that do not stand beside an action."""
    shown = {key_of(action.counter) for action in offered if action.who == who.id}
    return [each for each in counters_of(game.pack, who) if key_of(each.name) not in shown]


def others_pane(state: ScreenState, other: Other, view: Viewport) -> Pane:
    session, who = state.session, other.who
    made = _rows(session.encounter, session.game, who, view.width)
    pane = cells.scrolled(f"{who.name}, {other.role}", made, view)
    return pane._replace(click_elsewhere=partial(_point_at, state, who))


def _press(state: ScreenState, keys: str) -> None:
    for key in keys if state.mode is state.main else "":
        state.mode.key(key)


def _submit(state: ScreenState, request: Request) -> None:
    if state.mode is state.main:
        state.session.submit(request)


def _point_at(state: ScreenState, who: Combatant) -> None:
    if state.mode is state.main:
        state.main.point_at(who)


def _rows(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    made = _how_it_stands(encounter, game, who, width)
    offered = [action for action in game.choices.on_sheet(encounter, who) if action.who == who.id]
    made += _action_rows(encounter, offered, width, with_keys=False)[0]
    made += [_counter_row(counter, width) for counter in _other_counters(game, who, offered)]
    return made + _what_it_is(game, who, width)


def whole(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    """For a page of its own, with the text of all that is on it."""
    made = _rows(encounter, game, who, width)
    for action in game.choices.on_sheet(encounter, who):
        if action.who == who.id and action.article.paragraphs:
            made += [(), *article_rows(action.article, width)]
    return made


def article_rows(article: Article, width: int) -> list[Row]:
    """A text to read, such as a spell. A paragraph that is only its lead is a heading."""
    made = cells.wrapped(article.title, width, "title")
    made += cells.wrapped(article.gist, width, "dim") if article.gist else []
    for lead, text in article.paragraphs:
        if not text:
            made.append(cells.text(cells.cut(lead, width), "title"))
            continue
        first, *rest = cells.wrap(f"{lead} {text}".strip(), width)
        made.append(((first[: len(lead)], "bold"), (first[len(lead) :], "")))
        made += map(cells.text, rest)
    return made


# How it stands


def _reminders(encounter: Encounter, who: Combatant, width: int) -> list[Row]:
    """All of this turn's, whomever they are about."""
    made = []
    for each in encounter.standing_reminders:
        about = "" if each.about == who.id else f"{encounter.by_id[each.about].name}: "
        made += _hanging(f"» {about}{each.text}", width, "warn bold")
    return made


def _how_it_stands(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    made = _health(game, who, width) + _pools(game, who, width)
    for held in who.conditions:
        ends = timers.describe(encounter, held.ends) if held.ends else ""
        holder = encounter.by_id.get(held.held_by or 0)
        by = f"held by {holder.name}" if holder else ""
        details = ", ".join(filter(None, (*what_it_does(game.pack, held), held.note, by, ends)))
        said = f"{held.title}: {details}" if details else held.title
        made += _hanging(f"! {said}", width, "warn")
        if not game.bestiary and (means := game.pack.condition(held.name).means):
            made += cells.wrapped(means, width, "dim", indent=2)
    return made


def _health(game: Game, who: Combatant, width: int) -> list[Row]:
    health, summary = game.score.health(who), fight.row_summary(game, who)
    if health is None:
        return [cells.text(summary, "bold")] if summary else []
    said = summary or game.score.state(who)
    length = max(min(width - len(said) - 1, _LONGEST_BAR), 0)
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


def _counter_row(counter: Counter, width: int) -> Row:
    gauge = (f"{counters.gauge(counter)} ", "bold" if counter.now else "bad bold")
    row: Row = ((f"{counter.name} ", ""), gauge)
    return (*row, (cells.cut(counters.habits(counter), width - cells.width(row)), "dim"))


# What it can do


def counter_of(encounter: Encounter, action: SheetAction) -> Counter | None:
    held = encounter.by_id[action.who].counters if action.counter else ()
    return next((each for each in held if key_of(each.name) == key_of(action.counter)), None)


def _gauge(counter: Counter | None) -> Row:
    if counter is None:
        return ()
    return cells.text(f" {counters.gauge(counter)}", "good" if counter.now else "bad bold")


def _action_name(action: SheetAction, counter: Counter | None, with_key: bool) -> Row:
    has_a_column = with_key and (action.key or not action.brief)
    key = cells.text(f"{action.key:1} ", "key") if has_a_column else ()
    is_at_hand = (action.action or action.article.paragraphs) and (counter is None or counter.now)
    style = "" if action.brief else "bold"
    return (*key, (action.article.title, style if is_at_hand else "dim"))


def _action_rows(
    encounter: Encounter, listed: Sequence[SheetAction], width: int, with_keys: bool
) -> tuple[list[Row], Mapping[int, SheetAction]]:
    """With the action that each row stands for, where that is just one."""
    made: list[Row] = []
    by_row = {}
    for section, these in groupby(listed, key=lambda action: action.section):
        held = [(action, counter_of(encounter, action)) for action in these]
        if held[0][0].brief:
            made += _brief_actions(section, held, width, with_keys)
            continue
        made += [cells.text(section, "title")] if made else []
        for action, counter in held:
            by_row[len(made)] = action
            head = (*_action_name(action, counter, with_keys), *_gauge(counter))
            made += _with_gist(head, action.article, width)
    return made, by_row


def _with_gist(head: Row, article: Article, width: int) -> list[Row]:
    """It is cut short only where there is a text to look up."""
    room = width - cells.width(head) - 1
    if article.paragraphs:
        return [(*head, (f" {cells.cut(article.gist, room) if room > 1 else ''}", "dim"))]
    if len(article.gist) <= room or not article.gist:
        return [(*head, (f" {article.gist}", ""))]
    return [head, *cells.wrapped(article.gist, width, indent=3)]


def _brief_actions(
    section: str, held: list[tuple[SheetAction, Counter | None]], width: int, with_keys: bool
) -> list[Row]:
    """A counter that they all spend, such as a level's slots, stands once, by the heading."""
    shared = held[0][1] if len({counter for _, counter in held}) == 1 else None
    heading = ((section, "title"), *_gauge(shared))
    items = (
        (*_action_name(d, own, with_keys), *(() if shared else _gauge(own))) for d, own in held
    )
    return cells.flow([heading, *items], width, gap=1 if with_keys and held[0][0].key else 2)


# What it is


def _what_it_is(game: Game, who: Combatant, width: int) -> list[Row]:
    figures = [] if who.marker else [*game.sheets.worked_out(who), *_figures(game, who)]
    made = _side_by_side(figures, width)
    for field in game.pack.sheet.values():
        if field.name not in (game.pack.gear, *game.sheets.shown_apart):
            made += _section(field.title, _listed(game, who, field), width)
    made += _section("Notes", [who.notes] if who.notes else [], width)
    return made + cells.wrapped(_facts(who), width, "dim")


def _facts(who: Combatant) -> str:
    facts = ["no creature" if who.marker else who.side]
    if who.group and who.group != who.side:
        facts.append(who.group)
    if who.hidden:
        facts.append("hidden")
    if who.position:
        x, y = map(figure, who.position)
        facts.append(f"at {x}, {y} {space.ARROWS[who.facing]}")
    return " · ".join(facts)


def _figures(game: Game, who: Combatant) -> list[tuple[str, str]]:
    """The label and the value of each field that is one figure, apart from hit points."""
    pack, found = game.pack, []
    in_the_bar = {pack.health, f"max_{pack.health}", f"temp_{pack.health}", *pack.summary}
    in_the_bar |= {*game.sheets.shown_apart}
    in_the_bar |= {prefix + name for name in pack.pools for prefix in ("", "max_")}
    misfits = {title: show_value(value) for title, _, value in pack.misfits(who)}
    for field in (field for field in pack.sheet.values() if field.title not in misfits):
        value = pack.value(who, field.name)
        idle = (field.passing or field.rare) and value in (None, field.default)
        if field.kind not in ("records", "list") and field.name not in in_the_bar and not idle:
            found.append((field.title, "–" if value is None else field.show(value)))
    others = ((name, value) for name, value in who.sheet.items() if name not in pack.sheet)
    found += misfits.items()
    return found + [(name.replace("_", " "), show_value(value)) for name, value in others]


def _side_by_side(pairs: list[tuple[str, str]], width: int) -> list[Row]:
    """What is too long for a row gets rows of its own."""
    items: list[Row] = []
    for label, value in pairs:
        item = ((f"{label} ", "dim"), (value, "bold"))
        if cells.width(item) >= width:
            items += [cells.fit(row, width) for row in cells.wrapped(f"{label}: {value}", width)]
        else:
            items.append(item)
    return cells.flow(items, width)


def _listed(game: Game, who: Combatant, field: Field) -> list[str]:
    """The lines of a field that is a list, or records. Any other field has none."""
    if field.kind == "list" and (value := game.pack.value(who, field.name)):
        return [", ".join(value)]
    records = game.sheets.describe_records(who, field.name) if field.kind == "records" else []
    return [f"{name}: {gist}" if gist else name for name, gist in records]


def _section(title: str, texts: list[str], width: int) -> list[Row]:
    heading = [cells.text(title, "title")] if texts else []
    return heading + [row for text in texts for row in _hanging(f" {text}", width)]


def _hanging(text: str, width: int, style: str = "") -> list[Row]:
    if len(text) < width and "\n" not in text:
        return [cells.text(text, style)]
    first, *rest = cells.wrap(text.strip(), width - 2)
    indent = " " * (len(text) - len(text.lstrip()))
    return [cells.text(indent + first, style), *(cells.text(f"  {line}", style) for line in rest)]
