"""YAML as lists, dicts and plain text, within the limits."""

from functools import partial
from typing import Any

import yaml

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers.json_values import objects_in, with_texts_changed
from tracker.storage.files.toml_parsing import check_nesting

_BaseLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS = {"null": None, "true": True, "false": False}


class NotYaml(Refused):
    """The text breaks YAML's grammar, rather than one of the limits."""


class ListWithLines(list[Any]):
    """A list that knows the line of each item."""

    lines: list[int]


def load_all(text: str, first_line: int) -> list[Any]:
    """Every scalar stays text, so that the name No does not become False, nor 010 become 8."""
    loader: Any = partial(_Loader, first_line=first_line)
    try:
        documents = list(yaml.load_all(text, loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        line = first_line + (mark.line if mark else 0)
        raise NotYaml(f"line {line}: not valid YAML: {cause}") from None
    except UnicodeError:
        raise Refused(f"line {first_line}: not valid YAML: an escape is no character") from None
    for document in documents:
        check_nesting(document)  # Aliases can nest it deeper than it is written.
    return documents


def with_constants(value: Any) -> Any:
    """`load_all` leaves `null`, `true` and `false` as text. Here they are as in JSON."""
    return with_texts_changed(value, lambda text: _CONSTANTS.get(text.lower(), text))


class _Loader(_BaseLoader):  # type: ignore[misc]
    """PyYAML's loader of plain text, with the limits. One is made for each call of `load_all`."""

    def __init__(self, text: str, first_line: int) -> None:
        super().__init__(text)
        self.first_line = first_line
        self.depth = self.aliases = self.size = 0
        self.sizes: dict[yaml.Node, int] = {}  # Roughly in characters, with aliases written out.

    def descend_resolver(self, parent: yaml.Node, index: object) -> None:
        """Called on the way into each value, before deep nesting can overflow libyaml's stack."""
        if self.depth > limits.NESTING:
            raise self._refused(parent, f"nested more than {limits.NESTING} deep")
        self.depth += 1

    def ascend_resolver(self) -> None:
        self.depth -= 1

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """A node that comes again is an alias. A few of those can stand for gigabytes."""
        if node in self.sizes:
            self.aliases += 1
            self.size += self.sizes[node]
            if self.aliases > limits.YAML_ALIASES:
                raise self._refused(node, f"YAML has at most {limits.YAML_ALIASES} aliases")
            if self.size > limits.PROSE:
                raise self._refused(node, "too large once its aliases are written out")
            return self._value(node)
        size_before = self.size
        value = self._value(node)
        self.size += len(value) + 1
        self.sizes[node] = self.size - size_before
        return value

    def _value(self, node: yaml.Node) -> Any:
        if isinstance(node, yaml.ScalarNode):  # Most nodes are, and PyYAML is slow to find that.
            return "" if node.value == "~" else node.value
        return super().construct_object(node)

    def construct_sequence(self, node: yaml.Node) -> ListWithLines:
        items = ListWithLines(super().construct_sequence(node))
        items.lines = [self.first_line + item.start_mark.line for item in node.value]
        return items

    def construct_mapping(self, node: yaml.Node) -> dict[str, Any]:
        """PyYAML would keep only the last of two creatures that are both listed under `3:`."""
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key, value = self.construct_object(key_node), self.construct_object(value_node)
            if not isinstance(key, str):
                raise self._refused(key_node, f"{quoted(key)} cannot be a key")
            if key == "<<":
                for source in objects_in(value):
                    merged = source | merged
            elif mapping.setdefault(key, value) != value:
                both = f"{quoted(mapping[key])} and {quoted(value)}"
                raise self._refused(key_node, f"{quoted(key)} is both {both}")
        return merged | mapping

    def _refused(self, node: yaml.Node, why: str) -> Refused:
        return Refused(f"line {self.first_line + node.start_mark.line}: {why}")
