"""The keys that give commands, unless the GM's settings say otherwise."""

# They stand apart from the commands, so that the first frame can show them without loading those.
DEFAULT_KEYS = {
    # Turns
    "next": "n", "back": "b", "initiative": "i", "delay": "w", "resume": "W", "earlier": "<",
    "later": ">", "group": "g", "ungroup": "G", "end": "E", "onward": "J",
    # Actions
    "resolve": "r", "actions": "R", "react": "!", "horde": "*", "readied": "y", "repeat": ".",
    "fumble": "f", "overrule": "o", "stack": "S", "roll": "D", "scene": "s", "result": "V",
    # Combatants
    "add": "a", "character": "A", "set": "e", "damage": "d", "heal": "h", "temp": "T",
    "condition": "c", "clear": "C", "counter": "#", "spend": "$", "pickup": "p", "rest": "z",
    "zone": "Z", "hide": "H", "flee": "X", "remove": "x", "keep": "K",
    # Preparing
    "party": "B", "surprise": "^", "wave": "@", "cue": "Q", "marker": "M", "simulate": "=",
    # Selecting
    "down": "j down", "up": "k up", "find": "/", "mark": "space", "half": "%", "unmark": "escape",
    "sheet": "v",
    # The map
    "map": "m", "apart": "F",
    # The encounter
    "undo": "u", "redo": "U", "log": "l", "lookup": "L", "note": "N", "encounters": "O",
    "share": "I", "tables": "t",
    # The tracker
    "prompt": ":", "palette": "ctrl+p P", "help": "?", "quit": "q",
}  # fmt: skip
