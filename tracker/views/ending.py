"""The end of a fight: how everyone has fared, and what the game does next."""

from collections import Counter
from collections.abc import Iterator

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
    sides = encounter.sides()
    for side in sorted(sides, key=is_party, reverse=True):
        texts = [
            (
                _standing(game, who),
                f"{hits[who.id]} of {tries[who.id]}" * bool(tries[who.id]),
                ", ".join(held.title for held in who.conditions),
            )
            for who in sides[side]
        ]
        used = [n for n in range(len(_HEADINGS)) if any(each[n] for each in texts)]
        lines = [
            TableLine(_cell(who.name), [_cell(each[n]) for n in used])
            for who, each in zip(sides[side], texts, strict=True)
        ]
        yield Table(side.capitalize(), [_HEADINGS[n] for n in used], lines)


def _standing(game: Game, who: Combatant) -> str:
    return ", ".join(filter(None, (game.score.state(who), game.score.summary(who))))


def _cell(text: str) -> Cell:
    return Cell("", Field("", "text"), text)
