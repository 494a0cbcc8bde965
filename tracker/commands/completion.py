"""What could come next on a prompt line."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.commands import action_keys, action_requests
from tracker.commands.action_requests import NAMED_ACTION
from tracker.commands.declaration import Command
from tracker.commands.parameters.base import Parameter, beginning_with
from tracker.commands.parameters.who import Several
from tracker.commands.registry import command_named, listed_commands
from tracker.commands.scope import Scope
from tracker.commands.words import Word, quote, split
from tracker.engine.game.choices import FUMBLE
from tracker.errors import Refused


def complete(scope: Scope, line: str) -> tuple[int, list[str]]:
    """Where the last word starts, and what it could become."""
    words = split(line, unfinished=True)
    # A space ends a word, unless it is within quotes.
    if not words or split(line + "x", unfinished=True)[-1].start == len(line):
        words.append(Word("", start=len(line)))
    found: list[str] = []
    with suppress(Refused):
        found = _completions(scope, words)
    return words[-1].start, found


def _completions(scope: Scope, words: list[Word]) -> list[str]:
    name, last = words[0].text.casefold(), words[-1]
    if len(words) == 1:
        own = beginning_with(last.text, [*scope.game.pack.actions, *listed_commands()])
        return own or beginning_with(
            last.text, (each.name for each in action_requests.borrowed(scope))
        )
    command = listed_commands().get(name) or command_named(NAMED_ACTION)
    keys = _keys(scope, name, command)
    if last.key:
        values = beginning_with(last.text, keys.get(last.key.casefold(), []))
        return [f"{last.key}={quote(value)}" for value in values]
    parameter = _parameter_after(command, [word for word in words[1:-1] if not word.key], scope)
    plain = map(quote, parameter.complete(last.text, scope)) if parameter else ()
    return [*plain, *beginning_with(last.text, (f"{key}=" for key in keys))]


def _parameter_after(command: Command, words: Sequence[Word], scope: Scope) -> Parameter | None:
    """The one that the next word would be for."""
    for parameter in (each for each in command.positional if each.listed):
        if not words or isinstance(parameter, Several):
            return parameter
        words = words[max(1, parameter.count_words(words, (), scope)) :]
    return None


def _keys(scope: Scope, name: str, command: Command) -> dict[str, list[str]]:
    if command.name in (NAMED_ACTION, FUMBLE):
        chosen = (
            action_requests.fumble(scope) if name == FUMBLE else action_requests.find(scope, name)
        )
        return action_keys.known_keys(chosen) if chosen else {}
    keys = {key: parameter.complete("", scope) for key, parameter in command.keyed.items()}
    return keys | (command.pairs.known(scope) if command.pairs else {})
