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


def standings(encounter: Encounter, game: Game, log: SavedLog) -> Table:
    """Each side under its name, the party first."""
    tries, hits = Counter[int | None](), Counter[int | None]()
    for attacker, hit, made in _attacks(log):
        hits[attacker] += hit
        tries[attacker] += made
    texts = {
        who.id: (
            _standing(game, who),
            f"{hits[who.id]} of {tries[who.id]}" if tries[who.id] else "",
            ", ".join(held.title for held in who.conditions),
        )
        for who in encounter.combatants
    }
    used = [n for n in range(len(_HEADINGS)) if any(each[n] for each in texts.values())]
    sides, lines = encounter.sides(), []
    for side in sorted(sides, key=is_party, reverse=True):
        lines.append(TableLine(_cell(side.capitalize()), is_a_heading=True))
        for who in sides[side]:
            lines.append(TableLine(_cell(who.name), [_cell(texts[who.id][n]) for n in used]))
    return Table("", [_HEADINGS[n] for n in used], lines)


def _attacks(log: SavedLog) -> Iterator[tuple[int | None, int, int]]:
    """Whose, how many hit, and how many were made. A horde's are each member's own."""
    hordes = set(log.holding("attempts = ["))
    for entry in log.values(["verdict"], hordes):
        for each in entry.get("verdict", {}).get("attempts", ()):
            yield each["id"], each.get("hits", 0), each.get("attacks", 0)
    others = (place for place in log.holding("outcome") if place not in hordes)
    for entry in log.values(["actor", "outcome"], others):
        if attacks := attacks_in(entry.get("outcome", {})):
            yield entry.get("actor"), *attacks


def _standing(game: Game, who: Combatant) -> str:
    return ", ".join(filter(None, (game.score.state(who), game.score.summary(who))))


def _cell(text: str) -> Cell:
    return Cell("", Field("", "text"), text)
