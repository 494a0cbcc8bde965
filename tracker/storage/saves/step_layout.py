"""A step as a save spells it: in one short table, where the codec would nest several.

Both ways work on plain data. `lengthened` passes over what it does not expect, for the codec to
refuse by name.
"""

from typing import Any

Table = dict[str, Any]

_USUAL_STACK = "roll"
_OF_A_ROLL = ("dice", "shown", "faces", "typed")
_IN_ORDER = ("name", "who", "at", *_OF_A_ROLL, "total", "against", "outcome", "change")
_STAND_IN = "~"


def shortened(step: Table) -> Table:
    short = dict(step)
    if rolls := short.pop("rolls", None):
        first, *further = rolls
        if first["total"] != step.get("total") or first.get("overridden"):
            short["rolls"] = rolls
        else:
            short |= {key: first[key] for key in _OF_A_ROLL if key in first}
            short |= {} if first["label"] == _usual_label(step) else {"roll": first["label"]}
            short |= {"rolls": further} if further else {}
    if lines := short.pop("lines", None):
        stack = lines[0].get("stack", "")
        short["lines"] = _by_label(lines, stack, step.get("who", ""))
        short |= {} if stack == _usual_stack(step) else {"stack": stack}
    return {key: short[key] for key in _IN_ORDER if key in short} | short


def lengthened(short: Any) -> Any:
    if not isinstance(short, dict):
        return short
    step = dict(short)
    if "dice" in step and isinstance(further := step.get("rolls", []), list):
        first = {key: step.pop(key) for key in _OF_A_ROLL if key in step}
        first |= {"label": step.pop("roll", _usual_label(step)), "total": step.get("total", 0)}
        step["rolls"] = [first, *further]
    if isinstance(lines := step.get("lines"), dict):
        stack, whose = step.pop("stack", _usual_stack(step)), step.get("who", "")
        step["lines"] = [_line(label, value, stack, whose) for label, value in lines.items()]
    return step


def _usual_label(step: Table) -> str:
    name = str(step.get("name")).lower()
    return f"{step['who']}'s {name}" if "who" in step else name


def _usual_stack(step: Table) -> str:
    """A roll's is `roll`, a difficulty's is `target`, and some are called as their steps are.

    These names are part of the format: a save leaves out the stack that is found here.
    """
    name = str(step.get("name")).lower()
    if name in ("damage", "resistance", "armour", "soak", "pain"):
        return name
    return "target" if name in ("difficulty", "against") else _USUAL_STACK


def _by_label(lines: list[Table], stack: str, whose: str) -> Table:
    table: Table = {}
    for place, line in enumerate(lines, 1):
        label = line["label"] if line["label"] not in table else f"{line['label']} #{place}"
        while label in table:
            label += "#"
        forms = (
            x for x in _short_forms(line) if _line(label, x, stack, whose) == {"stack": ""} | line
        )
        table[label] = next(forms, {"stack": ""} | line)
    return table


def _short_forms(line: Table) -> list[Any]:
    """`9` is a figure of the sheet. Any other is `[4, "8 m"]`, or `[4, "poor", "scene"]`."""
    value = f"{_STAND_IN}{line['value']}" if line.get("stand_in") else line["value"]
    said = [value, line.get("detail", ""), line.get("source", "")]
    return [value, said[:1], said[:2], said]


def _line(label: str, short: Any, stack: str, whose: str) -> Any:
    if isinstance(short, dict):
        return {"label": label, "stack": stack} | short
    said = short if isinstance(short, list) else [short, whose, "sheet"]
    if not 0 < len(said) <= 3:
        return short
    line = {"label": label, "stack": stack, "value": said[0]}
    line |= {key: x for key, x in zip(("detail", "source"), said[1:], strict=False) if x != ""}
    if isinstance(said[0], str) and said[0].startswith(_STAND_IN):
        figure = said[0].removeprefix(_STAND_IN)
        is_whole = figure.removeprefix("-").isdecimal() and len(figure) < 10
        line |= {"value": int(figure) if is_whole else figure, "stand_in": True}
    return line
