"""Keys that no setting changes, by where they work. Help and the manual list them."""

FIXED_KEYS: dict[str, dict[str, str]] = {
    "Between actions": {
        "1 to 9": "open the builder with the weapon that has this number on the actor's sheet",
        "0, and a letter": "a spell or a legendary action, where there are stat blocks",
    },
    "In the builder": {
        "letter, digit": "go to that line, and pick that option; a measured line takes a number",
        "arrows": "go to a line, and step through its options",
        "/": "pick an option, or a target, by name",
        "+ or -": "a line of your own, such as -2 slippery deck; Tab chooses its stack",
        "=": "type over the line, the roll or the outcome under the cursor",
        "*": "pin the line to the scene, or unpin it",
        "Delete": "put the line back as it was",
        "&": "keep this stack under a name",
        "Enter": "on to the dice; at a roll, the tracker rolls",
        "7, 3 4, =17": "at a roll: what the dice show, each face, or the final total",
        "Tab": "the tracker rolls all that is left, but stops for another player's own roll",
        "Backspace": "back a step",
        "Esc": "drop the action, with nothing changed; undo brings it back",
    },
    "At the prompt": {
        "Tab": "complete a command, a name, a key or a value",
        "up, down": "earlier lines, or the list above the prompt",
        "alt+left, alt+right": "move by a word; also with Option or Ctrl",
        "alt+backspace, ctrl+w": "delete a word",
        "ctrl+u": "delete the line",
        "ctrl+n": "a new line, in a note",
    },
    "On the map": {
        "arrows, hjkl": "move the selected a step; with Shift, five",
        "t, a": "move it toward someone, or away from them",
        "[ ]": "turn it",
        "Tab": "keep that, and go on to the next",
        "x": "take it off the map",
        "Enter, Esc": "keep the move and leave, or drop it",
    },
    "In the list of encounters": {
        "Enter, Esc": "open it; go back to the fight",
        "n, N, d": "a new encounter in this campaign; a new campaign; a demo",
        "/": "search by title, campaign, game or character",
        "r, c, m": "rename it; copy it as it was before round 1; move it to a campaign",
        "x, p": "put it away, or bring it back; see those that are put away",
        "u": "take back the last of these",
    },
    "In the log": {
        "j k, PgUp PgDn": "move through the entries",
        "Enter": "open the entry's whole stack and rolls",
        "e": "reopen the entry, to correct it",
        "x": "erase the entry",
        "/": "show only the entries with these words",
    },
}
