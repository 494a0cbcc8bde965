"""The end of a fight: how everyone has fared, and what the game does next."""

from collections import Counter
from collections.abc import Iterator

from rich.cells import cell_len

from tracker.engine.game.game import Game
from tracker.model.encounter import Combatant, Encounter, is_party
from tracker.model.log import attacks_in
from tracker.packs.fields import Field
from tracker.storage.saves.saved_log import SavedLog
from tracker.views.sheets.blocks import Cell, Table, TableLine

_HEADINGS = ("How it stands", "Hits", "Conditions")


def standings(encounter: Encounter, game: Game, log: SavedLog) -> Iterator[Table]:
    """One for each side, the party first."""
    tries, hits = Counter[int | None](), Counter[int | None]()
    for entry in log.values(["actor", "outcome"], log.holding("outcome")):
        if attacks := attacks_in(entry.get("outcome", {})):
            hits[entry.get("actor")] += attacks[0]
            tries[entry.get("actor")] += attacks[1]
    texts = {
        who.id: (
            who.name,
            _standing(game, who),
            f"{hits[who.id]} of {tries[who.id]}" * bool(tries[who.id]),
            ", ".join(held.title for held in who.conditions),
        )
        for who in encounter.combatants
    }
    sizes = [max(map(cell_len, column)) for column in zip(*texts.values(), strict=True)]
    used = [n for n, size in enumerate(sizes) if n and size]
    sides = encounter.sides()
    for side in sorted(sides, key=is_party, reverse=True):
        own = (texts[who.id] for who in sides[side])
        lines = [TableLine(_cell(each[0]), [_cell(each[n]) for n in used]) for each in own]
        headings = [_HEADINGS[n - 1].ljust(sizes[n]) for n in used]  # So all sides' line up.
        yield Table(side.capitalize().ljust(sizes[0]), headings, lines)


def _standing(game: Game, who: Combatant) -> str:
    return ", ".join(filter(None, (game.score.state(who), game.score.summary(who))))


def _cell(text: str) -> Cell:
    return Cell("", Field("", "text"), text)
