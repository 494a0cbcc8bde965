"""A text to read, such as a spell."""

from tracker.engine.game.bestiary import Article
from tracker.tui import cells
from tracker.tui.cells import Row


def article_rows(article: Article, width: int) -> list[Row]:
    """A paragraph that is only its lead is a heading."""
    made = cells.wrapped(article.title, width, "title")
    made += cells.wrapped(article.gist, width, "dim") if article.gist else []
    for lead, text in article.paragraphs:
        if not text:
            made.append(cells.text(cells.cut(lead, width), "title"))
            continue
        first, *rest = cells.wrap(f"{lead} {text}".strip(), width)
        made.append(((first[: len(lead)], "bold"), (first[len(lead) :], "")))
        made += map(cells.text, rest)
    return made
