"""What there is to look up in a fight."""

from collections.abc import Sequence

from tracker.engine.game.bestiary import Article
from tracker.engine.game.game import Game
from tracker.model.encounter import Combatant, Encounter


def to_look_up(encounter: Encounter, game: Game, first: Sequence[Combatant]) -> list[Article]:
    """What is on the sheets of the `first`, then the conditions in play, and then all the rest."""
    rules = game.pack.conditions.items()
    of_the_game = [Article(name, "condition", [("", x.means)]) for name, x in rules if x.means]
    of_the_game += game.bestiary.articles() if game.bestiary else []
    by_key: dict[str, Article] = {}
    for article in of_the_game:
        by_key.setdefault(game.pack.condition_key(article.title), article)

    def conditions_of(who: Combatant) -> list[Article]:
        keys = (game.pack.condition_key(held.name) for held in who.conditions)
        return [by_key[key] for key in keys if key in by_key]

    found = []
    for who in first:
        on_sheet = (each.article for each in game.choices.on_sheet(encounter, who))
        found += [*conditions_of(who), *(each for each in on_sheet if each.paragraphs)]
    found += [article for who in encounter.combatants for article in conditions_of(who)]
    each_once = {(each.title, tuple(each.paragraphs)): each for each in (*found, *of_the_game)}
    return list(each_once.values())


def nothing_in(game: Game) -> str:
    return f"{game.pack.title} has no spells or conditions with a text to look up"
