"""A combatant's sheet: how it stands, what it can do, and then what it is."""

from functools import partial

from tracker.commands.selection import Selection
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
from tracker.tui.panes import article
from tracker.tui.panes.looks import health_style
from tracker.tui.panes.sheet_actions import rows as action_rows
from tracker.tui.state import Other, ScreenState
from tracker.views import fight

_LONGEST_BAR = 14


def actors_pane(state: ScreenState, who: Combatant | None, view: Viewport) -> Pane:
    if who is None:
        key = state.keymap.key("character")
        rows = cells.wrapped(f"{key} adds a character, field by field.", view.width, "dim")
        return Pane("Sheet", rows, click_elsewhere=state.click("character"))
    encounter, game = state.session.encounter, state.session.game
    rows = _reminders(encounter, who, view.width) + _how_it_stands(encounter, game, who, view.width)
    offered = game.choices.on_sheet(encounter, who)
    of_actions, by_row = action_rows(encounter, offered, view.width, with_keys=True)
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
    made = rows(session.encounter, session.game, who, view.width)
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


def rows(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    made = _how_it_stands(encounter, game, who, width)
    offered = [action for action in game.choices.on_sheet(encounter, who) if action.who == who.id]
    made += action_rows(encounter, offered, width, with_keys=False)[0]
    made += [_counter_row(counter, width) for counter in _other_counters(game, who, offered)]
    return made + _what_it_is(game, who, width)


def whole(encounter: Encounter, game: Game, who: Combatant, width: int) -> list[Row]:
    """For a page of its own, with the text of all that is on it."""
    made = rows(encounter, game, who, width)
    for action in game.choices.on_sheet(encounter, who):
        if action.who == who.id and action.article.paragraphs:
            made += [(), *article.rows(action.article, width)]
    return made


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
        made += _hanging(
            f"! {held.title}: {details}" if details else f"! {held.title}", width, "warn"
        )
        if not game.bestiary and (means := game.pack.condition(held.name).means):
            made += cells.wrapped(means, width, "dim", indent=2)
    return made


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


def _health(game: Game, who: Combatant, width: int) -> list[Row]:
    health, summary = game.score.health(who), fight.row_summary(game, who)
    if health is None:
        return [cells.text(summary, "bold")] if summary else []
    said = summary or game.score.state(who)
    length = max(min(width - len(said) - 1, _LONGEST_BAR), 0)
    return [(*cells.bar(health, length, health_style(health), "█", "░"), (f" {said}", "bold"))]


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
