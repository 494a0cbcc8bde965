"""What there is to look up in a fight."""

from collections.abc import Sequence

from tracker.engine.deeds import Article
from tracker.engine.sheet_rules import SheetRules
from tracker.model.encounter import Combatant, Encounter


def to_look_up(encounter: Encounter, game: SheetRules, first: Sequence[Combatant]) -> list[Article]:
    """What is on the sheets of the `first`, then the conditions in play, and then all the rest."""
    of_the_game = game.articles()
    by_key: dict[str, Article] = {}
    for article in of_the_game:
        by_key.setdefault(game.pack.condition_key(article.title), article)

    def conditions_of(who: Combatant) -> list[Article]:
        keys = (game.pack.condition_key(held.name) for held in who.conditions)
        return [by_key[key] for key in keys if key in by_key]

    found = []
    for who in first:
        found += [*conditions_of(who), *(deed.article for deed in game.deeds(encounter, who))]
    found += [article for who in encounter.combatants for article in conditions_of(who)]
    each_once = {(each.title, tuple(each.paragraphs)): each for each in (*found, *of_the_game)}
    return list(each_once.values())


def nothing_in(game: SheetRules) -> str:
    return f"{game.pack.title} has no texts to look up: a pack gives a condition one with `means`"
