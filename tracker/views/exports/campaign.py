"""The fights of a campaign as one account, in Markdown, CSV or JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import asdict

from tracker.text import counted, percent
from tracker.views import json_data
from tracker.views.exports import export, markdown, standings, story
from tracker.views.exports.chapters import Chapter, Fight, of_fights
from tracker.views.exports.standings import DecidingRoll, Standing

# These would give away the foes' figures, so the players do not read them.
_FOR_THE_GM = ("dealt", "chance")


def account(title: str, fights: Iterable[Fight], form: str, players: bool) -> str:
    """The fights that have begun, in the order that they did."""
    chapters = of_fights(fights, players)
    if form == "md":
        return _markdown(title, chapters, players)
    if form == "csv":
        stories = {f"{number}. {each.title}": each.story for number, each in enumerate(chapters, 1)}
        return export.csv_of_fights(stories, players)
    return json_data.dumps(_json(title, chapters, players))


def _markdown(title: str, chapters: list[Chapter], players: bool) -> str:
    lines = [f"# {markdown.escaped(title)}"]
    if not chapters:
        lines += ["", "No fight has begun yet."]
    for chapter in chapters:
        lines += ["", *story.of_chapter(chapter, level=2)]
    if rows := [_row(standing, players) for standing in standings.of_chapters(chapters, players)]:
        lines += ["", "## Who dealt and took what", ""]
        lines += markdown.table(["Who", "Dealt", "Took"], rows)
    for heading, rolls in standings.luck(chapters).items():
        if rolls:
            lines += ["", f"## The {heading} rolls", ""]
            lines += [markdown.item(_roll_text(roll, players)) for roll in rolls]
    return "\n".join(lines) + "\n"


def _row(standing: Standing, players: bool) -> Sequence[str]:
    """The points that foes took are figures of theirs, which the players do not read."""
    dealt = _harm_text(0 if players else standing.dealt, standing.blows_dealt)
    return standing.name, dealt, _harm_text(standing.taken, standing.blows_taken)


def _harm_text(points: int, blows: int) -> str:
    if not blows:
        return "nothing"
    return f"{points} in {counted(blows, 'blow')}" if points else counted(blows, "blow")


def _roll_text(roll: DecidingRoll, players: bool) -> str:
    """The chance would give a foe's figures away."""
    chance = "" if players else f", with a chance of {percent(roll.chance)}"
    return f"{roll.fight}, round {roll.round}{chance}: {roll.text}"


def _json(title: str, chapters: list[Chapter], players: bool) -> dict[str, Any]:
    def readable(fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if not (players and key in _FOR_THE_GM)}

    data: dict[str, Any] = {
        "title": title,
        "fights": [export.as_json(chapter, players) for chapter in chapters],
        "standings": [readable(asdict(each)) for each in standings.of_chapters(chapters, players)],
    }
    for name, rolls in standings.luck(chapters).items():
        data[name] = [readable(roll._asdict()) for roll in rolls]
    return data
