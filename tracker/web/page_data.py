"""The players' view as the plain data that the page reads."""

from typing import Any

from tracker.views.for_players.players import PlayersView

STORY_LINES = 12


def of_view(view: PlayersView) -> dict[str, Any]:
    combatants = [
        who._asdict() | {"conditions": [each._asdict() for each in who.conditions]}
        for who in view.combatants
    ]
    return view._asdict() | {
        "combatants": combatants,
        "fuses": [fuse._asdict() for fuse in view.fuses],
        "story": view.story[-STORY_LINES:],
    }
