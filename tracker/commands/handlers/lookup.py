"""Looking up a condition, a trait or a spell."""

from tracker.commands.context import SessionControl
from tracker.commands.declaration import Runs, Section, command
from tracker.commands.parameters.values import Text
from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.text import read_choice
from tracker.views import articles


@command(
    "lookup",
    Section.ENCOUNTER,
    "read what a condition, a trait or a spell does",
    Text("name", hint="a condition, a trait or a spell"),
    runs=Runs.AT_ONCE,
    example="lookup prone",
)
def lookup(session: SessionControl, scope: Scope, name: str) -> str:
    found = articles.to_look_up(scope.encounter, scope.game, scope.encounter.combatants)
    if not found:
        raise Refused(articles.nothing_in(scope.game))
    by_title = {article.title: article for article in reversed(found)}
    return by_title[read_choice("name", name, by_title)].text
