"""The end of a fight."""

from itertools import product

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, command
from tracker.commands.library import progress
from tracker.engine.effects import endings
from tracker.engine.game.game import Game
from tracker.engine.run.events import FightEnded
from tracker.engine.run.narration import Phrase, gm, phrase
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.text import counted

_STANDING, _FLED, _FALLEN = "Standing", "Fled", "Fallen"


@command("end", Section.TURNS, "end the fight, with a summary")
def end(context: CommandContext) -> None:
    if context.encounter.over:
        raise Refused("the fight is over already: `again` starts the next one")
    endings.with_the_last_round(context)
    encounter, game = context.encounter, context.game
    context.update(over=True, turn=None, ended_at=encounter.acting and encounter.acting.place)
    context.say("The fight ends after {rounds}.", rounds=counted(encounter.round, "round"))
    # The hidden get sentences of their own, so that the players can read the others.
    for fate, hidden in product((_STANDING, _FLED, _FALLEN), (False, True)):
        alike = (who for who in encounter.creatures if _fate(game, who) == fate)
        these = [who for who in alike if (who.hidden or who.unrevealed) == hidden]
        if these:
            context.say(
                "{fate}{hidden}: {these}.",
                *these,
                fate=fate,
                hidden=", hidden" if hidden else "",
                these=[
                    _with_health(c, "" if fate == _FALLEN else game.score.summary(c)) for c in these
                ],
            )
    context.fire(FightEnded(encounter.round))

    def to_the_library() -> None:
        progress.take_back(context)
        progress.mention_namesakes(context)

    context.at_commit = to_the_library


def _fate(game: Game, who: Combatant) -> str:
    if who.has_fled:
        return _FLED
    return _FALLEN if game.score.down(who) else _STANDING


def _with_health(who: Combatant, health: str) -> Phrase:
    return phrase("{who}{health}", who=who, health=gm(" ({text})", text=health) if health else "")
