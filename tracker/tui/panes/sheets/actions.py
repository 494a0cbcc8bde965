"""A stat block's actions, spells and traits, as a sheet lists them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from tracker.engine.game.bestiary import Article
from tracker.engine.game.choices import SheetAction
from tracker.model import counters
from tracker.model.encounter import Counter, Encounter
from tracker.text import key_of
from tracker.tui import cells
from tracker.tui.cells import Row


def counter_of(encounter: Encounter, action: SheetAction) -> Counter | None:
    held = encounter.by_id[action.who].counters if action.counter else ()
    return next((each for each in held if key_of(each.name) == key_of(action.counter)), None)


def gauge(counter: Counter | None) -> Row:
    if counter is None:
        return ()
    return cells.text(f" {counters.gauge(counter)}", "good" if counter.now else "bad bold")


def rows(
    encounter: Encounter, listed: Sequence[SheetAction], width: int, with_keys: bool
) -> tuple[list[Row], Mapping[int, str]]:
    """With the keys of the action that each row stands for, where that is just one."""
    made: list[Row] = []
    keys = {}
    for section, these in groupby(listed, key=lambda action: action.section):
        held = [(action, counter_of(encounter, action)) for action in these]
        if held[0][0].brief:
            made += _brief(section, held, width, with_keys)
            continue
        made += [cells.text(section, "title")] if made else []
        heads = [(*_name(action, own, with_keys), *gauge(own)) for action, own in held]
        size = max((x for x in map(cells.width, heads) if x < width // 2), default=0)
        for (action, _), head in zip(held, heads, strict=True):
            keys[len(made)] = action.key
            padded = (*head, (" " * (size - cells.width(head)), ""))
            made += _with_gist(padded, action.article, width)
    return made, keys


def _name(action: SheetAction, counter: Counter | None, with_key: bool) -> Row:
    has_a_column = with_key and (action.key or not action.brief)
    key = cells.text(f"{action.key:1} ", "key") if has_a_column else ()
    is_at_hand = (action.action or action.article.paragraphs) and (counter is None or counter.now)
    style = "" if action.brief else "bold"
    return (*key, (action.article.title, style if is_at_hand else "dim"))


def _with_gist(head: Row, article: Article, width: int) -> list[Row]:
    """It is cut short only where there is a text to look up."""
    room = width - cells.width(head) - 1
    if article.paragraphs:
        return [(*head, (f" {cells.cut(article.gist, room) if room > 1 else ''}", ""))]
    if len(article.gist) <= room or not article.gist:
        return [(*head, (f" {article.gist}", ""))]
    return [head, *cells.wrapped(article.gist, width, indent=3)]


def _brief(
    section: str, held: list[tuple[SheetAction, Counter | None]], width: int, with_keys: bool
) -> list[Row]:
    """A counter that they all spend, such as a level's slots, stands once, by the heading."""
    shared = held[0][1] if len({counter for _, counter in held}) == 1 else None
    heading = ((section, "title"), *gauge(shared))
    items = ((*_name(x, own, with_keys), *(() if shared else gauge(own))) for x, own in held)
    return cells.flow([heading, *items], width, gap=1 if with_keys and held[0][0].key else 2)
