"""The list of encounters, by campaign and then by how far each has come."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from rich.cells import cell_len

from tracker.storage.saves_folder import campaigns
from tracker.storage.saves_folder.listing import Listed, Stage
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport

_NO_CAMPAIGN = "In no campaign"
_STAGE_WIDTH = 10


def in_order(saves: Sequence[Listed]) -> list[Listed]:
    """From the latest first. The prepared stand by name, as they were probably numbered."""
    shelves = list(dict.fromkeys(campaigns.shelf_of(save.path) for save in saves))

    def rank(save: Listed) -> tuple[int, int, str]:
        name = save.title.casefold() if save.stage == "prepared" else ""
        return shelves.index(campaigns.shelf_of(save.path)), get_args(Stage).index(save.stage), name

    return sorted(saves, key=rank)


def campaign_of(save: Listed, saves_folder: Path) -> str:
    shelf = campaigns.shelf_of(save.path)
    if shelf.parent == saves_folder:
        return shelf.name
    return _NO_CAMPAIGN if shelf == saves_folder else str(shelf)


def pane(
    title: str,
    saves: Sequence[Listed],
    others: Sequence[tuple[str, str]],
    saves_folder: Path,
    cursor: int,
    view: Viewport,
    pick: Callable[[int], None],
) -> Pane:
    """`others` are the label and the note of each row that follows the saves."""
    saves_folder = Path(os.path.realpath(saves_folder))
    labels = [*(save.title for save in saves), *(label for label, _ in others)]
    name_width = min(max(map(cell_len, labels), default=0) + 2, view.width // 3)
    rows: list[Row] = []
    places: dict[int, int] = {}  # The place in the list of each row that can be picked.
    last_campaign = last_stage = ""

    def add(stage: str, label: str, note: str) -> None:
        name = cells.pad(cells.cut(label, name_width - 1), name_width)
        row = ((stage.ljust(_STAGE_WIDTH), "bold"), (name, ""), (note, "dim"))
        places[len(rows)] = len(places)
        rows.append(cells.cursor_row(row, view.width, places[len(rows)] == cursor))

    for save in saves:
        if (campaign := campaign_of(save, saves_folder)) != last_campaign:
            rows += [()] if rows else []
            rows.append(cells.text(cells.cut(campaign, view.width), "title"))
            last_campaign, last_stage = campaign, ""
        add("" if save.stage == last_stage else save.stage.capitalize(), save.title, _facts(save))
        last_stage = save.stage
    rows += [()] if rows and others else []
    for label, note in others:
        add("", label, note)
    row = next((row for row, place in places.items() if place == cursor), 0)
    clicks = {row: partial(pick, place) for row, place in places.items()}
    rows = rows or [cells.text("Nothing fits that.", "dim")]
    view = cells.following(view, len(rows), max(row - 1, 0), row)
    return cells.scrolled(title, rows, view, clicks)


def _facts(save: Listed) -> str:
    when = time.strftime("%d %b %H:%M", time.localtime(save.changed))
    if not save.rules:
        return f"{when}  cannot be read"
    round_now = f"round {save.round}" if save.stage == "running" else ""
    return "  ".join(filter(None, (when, save.rules, round_now, save.party)))
