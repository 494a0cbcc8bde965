"""Commands that only move about the screen. Their handlers are in `tui`."""

from tracker.commands.declaration import Section, screen_command
from tracker.commands.parameters.values import Choice, Text, Whole

screen_command("down", Section.SELECTING, "select the next")
screen_command("up", Section.SELECTING, "select the previous")
screen_command("find", Section.SELECTING, "select by name")
screen_command("mark", Section.SELECTING, "mark for a group action")
screen_command("half", Section.SELECTING, "mark for a half share")
screen_command("unmark", Section.SELECTING, "clear the marks, and select whoever is acting")
screen_command("sheet", Section.SELECTING, "read the whole sheet")
screen_command("character", Section.COMBATANTS, "add a character, field by field")
screen_command("result", Section.ACTIONS, "read the last result whole")
screen_command("settings", Section.TRACKER, "what is asked for, and the colours")
screen_command("onward", Section.TURNS, "pick the party's next fight")
screen_command("simulate", Section.PREPARING, "who wins: play the fight out, from how it stands")
screen_command("encounters", Section.ENCOUNTER, "the list of encounters")
screen_command(
    "share",
    Section.ENCOUNTER,
    "show the fight on the players' phones; stop; make a new address; or move them here",
    Choice("switch", lambda _: ("on", "off", "new", "here"), label="off|new|here", optional=True),
    Text("host", key="host", label="ADDRESS"),
    Whole("port", key="port", label="N"),
)
screen_command("tables", Section.ENCOUNTER, "read the game's tables")
screen_command("prompt", Section.TRACKER, "type a command")
screen_command("palette", Section.TRACKER, "search all commands")
screen_command("theme", Section.TRACKER, "pick the colours")
screen_command("help", Section.TRACKER, "these keys")
screen_command("quit", Section.TRACKER, "quit; the fight is saved already")
