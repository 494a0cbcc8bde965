"""YAML as lists, dicts and plain text, within the limits."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers.json_values import objects_in, with_texts_changed
from tracker.importers.size_limits import clipped

_CONSTANTS = {"null": None, "true": True, "false": False}


class NotYaml(Refused):
    """The text breaks YAML's grammar, rather than one of the limits."""


class ListWithLines(list[Any]):
    """A list that knows the line of each item."""

    def __init__(self) -> None:
        self.lines: list[int] = []


def load_all(text: str, first_line: int) -> list[Any]:
    """Every scalar stays text, so that the name No does not become False, nor 010 become 8."""
    import yaml

    events = yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    builder = _ValueReader(events, first_line)
    try:
        return [
            builder.value(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        line = first_line + (mark.line if mark else 0)
        raise NotYaml(f"line {line}: not valid YAML: {cause}") from None
    except UnicodeError:
        raise Refused(f"line {first_line}: not valid YAML: an escape is no character") from None


def with_constants(value: Any) -> Any:
    """`load_all` leaves `null`, `true` and `false` as text. Here they are as in JSON."""
    return with_texts_changed(value, lambda text: _CONSTANTS.get(text.lower(), text))


class _Anchor(NamedTuple):
    """A value marked `&name`, with what each alias of it adds to the document."""

    value: Any
    size: int  # Roughly its characters, with its own aliases written out.
    height: int  # The levels of nesting inside it.


class _ValueReader:
    """Builds values from the parser's events, for one call of `load_all`.

    It measures the values as if aliases were written out, since a few can stand for gigabytes.
    """

    def __init__(self, events: Iterator[Any], first_line: int) -> None:
        self.events = events
        self.first_line = first_line
        self.anchors: dict[str, _Anchor] = {}
        self.aliases = self.size = self.deepest = 0

    def value(self, event: Any, depth: int) -> Any:
        """The value that starts with `event`."""
        size_before, deepest_before = self.size, self.deepest
        self.deepest = depth
        if depth > limits.NESTING:
            raise self._refused(event, f"nested more than {limits.NESTING} deep")
        value: Any
        match type(event).__name__:
            case "AliasEvent":
                value = self._alias(event, depth)
            case "ScalarEvent":
                value = "" if event.value == "~" else event.value
                self.size += len(value) + 1
            case "SequenceStartEvent":
                value = ListWithLines()
                for item in self._until("SequenceEndEvent"):
                    value.append(self.value(item, depth + 1))
                    value.lines.append(self.first_line + item.start_mark.line)
            case _:
                value = self._mapping(depth)
        if event.anchor:
            self.anchors[event.anchor] = _Anchor(
                value=value, size=self.size - size_before + 1, height=self.deepest - depth
            )
        self.deepest = max(deepest_before, self.deepest)
        return value

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            raise self._refused(event, f"nothing above is marked &{clipped(event.anchor)}")
        anchor = self.anchors[event.anchor]
        self.aliases += 1
        self.size += anchor.size
        self.deepest = depth + anchor.height
        if self.aliases > limits.YAML_ALIASES:
            raise self._refused(event, f"YAML has at most {limits.YAML_ALIASES} aliases")
        if self.size > limits.PROSE or self.deepest > limits.NESTING:
            raise self._refused(event, "too large once its aliases are written out")
        return anchor.value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._until("MappingEndEvent"):
            key, value = self.value(event, depth + 1), self.value(next(self.events), depth + 1)
            if not isinstance(key, str):
                raise self._refused(event, f"{quoted(key)} cannot be a key")
            if key == "<<":
                for source in objects_in(value):
                    merged = source | merged
            elif mapping.setdefault(key, value) != value:
                both = f"{quoted(mapping[key])} and {quoted(value)}"
                raise self._refused(event, f"{quoted(key)} is both {both}")
        return merged | mapping

    def _until(self, end: str) -> Iterator[Any]:
        while type(event := next(self.events)).__name__ != end:
            yield event

    def _refused(self, event: Any, why: str) -> Refused:
        return Refused(f"line {self.first_line + event.start_mark.line}: {why}")
