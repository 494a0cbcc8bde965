"""Parsing TOML within limits, with messages that a GM can act on."""

import re
from typing import Any

import tomli

from tracker import limits
from tracker.errors import Refused

_CONTAINERS = (dict, list)
_LONG_NUMBER = re.compile(r"0[xob]\w{1000}")
# Characters that come with text pasted from a web page or a chat, and are hard to spot.
_ADVICE_FOR_PASTED = {
    "\u00a0": "a no-break space: type a plain one",
    "“”‘’": "curly quotes: type straight ones",
    "−–": "a dash for a minus sign: type -",
    "`": "a code fence: delete that line",
}


def check_bulk(text: str) -> None:
    """Refuse TOML that would take too long to parse, going by its punctuation."""
    if sum(map(text.count, "[{")) > limits.TOML_TABLES:
        raise Refused(f"too large: a file holds at most {limits.TOML_TABLES:,} tables and lists")
    if sum(map(text.count, "=,.")) > limits.VALUES:
        raise Refused(f"too large: a file holds at most {limits.VALUES:,} values")


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > limits.TOML_TABLES:
        check_bulk(text)
    try:
        data = tomli.loads(text)
        if len(text) > 1000 and _LONG_NUMBER.search(text):
            repr(data)  # Fails where a number is too long even to quote in a message.
    except tomli.TOMLDecodeError as error:
        cause = _syntax_error_cause(text, error)
        raise Refused(f"line {error.lineno}: not valid TOML: {cause}") from None
    except RecursionError:
        raise Refused(f"nested more than {limits.NESTING} deep") from None
    except ValueError:
        raise Refused(f"a number is at most {limits.NUMBER:,}") from None
    except MemoryError:
        raise Refused("too large for this machine's memory") from None
    if sum(map(text.count, "[{.")) >= limits.NESTING:  # Each level takes one of these.
        check_nesting(data)
    return data


def _syntax_error_cause(text: str, error: tomli.TOMLDecodeError) -> str:
    nearby = text[max(0, error.pos - 1) : error.pos + 3]
    for characters, advice in _ADVICE_FOR_PASTED.items():
        if any(character in nearby for character in characters):
            return advice
    return error.msg


def check_nesting(data: object, most: int = limits.NESTING) -> None:
    """Goes level by level, since recursion would overflow on the very data that it refuses."""
    level = [data]
    for _ in range(most + 1):
        values: list[object] = []
        for item in level:
            if isinstance(item, _CONTAINERS):
                values.extend(item.values() if isinstance(item, dict) else item)
        level = [value for value in values if isinstance(value, _CONTAINERS)]
        if not level:
            return
    raise Refused(f"nested more than {most} deep")
