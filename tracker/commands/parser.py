"""From a prompt line to a request, by the command's declared parameters. And back again."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tracker import limits
from tracker.commands import action_keys, action_requests
from tracker.commands.declaration import Command, Takes
from tracker.commands.parameters.base import Parameter, Trailing
from tracker.commands.parameters.values import RestOfLine
from tracker.commands.registry import command_named, listed_commands
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote, running_on, split
from tracker.engine.game.choices import FUMBLE
from tracker.errors import Refused, quoted, unknown
from tracker.model.request import Draft, Request
from tracker.text import listed, one_line

_SWITCH = re.compile(r"(?:--|—|–)([a-z][a-z-]*)")


def head(line: str) -> tuple[str, str]:
    """The command's name, and the rest of the line."""
    name, _, rest = one_line(line).strip().removeprefix(":").strip().partition(" ")
    return name.casefold(), rest.strip()


def read_line(line: str, scope: Scope, keep_breaks: bool = False) -> Request:
    """With `keep_breaks`, a note may have several lines. Otherwise they become spaces."""
    if len(line) > limits.LINE:
        raise Refused(f"a line has at most {limits.LINE:,} characters")
    name, rest = head(line)
    if command := listed_commands().get(name):
        as_typed = line.strip().partition(" ")[2]
        return _read_command(command, as_typed if keep_breaks and "\n" in line else rest, scope)
    if (chosen := action_requests.find(scope, name)) is None:
        raise _no_such_word(name, scope)
    by_several = chosen.action.targets == "themselves"
    command = command_named(
        action_requests.ACTION_OF_SEVERAL if by_several else action_requests.NAMED_ACTION
    )
    return read_arguments(command, rest, scope, {"action": name})


def _read_command(command: Command, text: str, scope: Scope) -> Request:
    """Where it fails, the GM may have meant the game's action of the same name."""
    try:
        return read_arguments(command, text, scope)
    except Refused as why:
        pack = scope.game.pack
        if command.name not in pack.actions or command.name == FUMBLE:
            raise
        raise Refused(f"{why}. For the game's action, write {pack.name}.{command.name}") from None


def _no_such_word(name: str, scope: Scope) -> Refused:
    if elsewhere := [each.name for each in action_requests.of_other_games(scope, name)]:
        return Refused(f"this game has no {name}: borrow one, as {listed(elsewhere, 'or')}")
    return Refused(unknown("command", name, [*listed_commands(), *scope.game.pack.actions]))


def read_arguments(
    command: Command, text: str, scope: Scope, given: Mapping[str, Any] | None = None
) -> Request:
    """`given` are arguments that are known already, such as the selected combatant."""
    arguments = dict(given or {})
    positional = [each for each in command.positional if each.name not in arguments]
    if positional and isinstance(last := positional[-1], RestOfLine):
        text = text if last.several_lines else one_line(text)
        words, pairs = _split_before_rest(command, positional, text.strip())
    else:
        words, pairs = _split(command, one_line(text), scope)
    for parameter, own in _share_out(command, positional, words, scope):
        arguments[parameter.name] = parameter.read(own, scope)
    for_draft = _read_pairs(command, pairs, scope, arguments)
    for parameter in command.parameters:
        if parameter.required and parameter.name not in arguments:
            raise Refused(_missing(command, parameter, scope))
    return Request(command.name, arguments, _read_draft(command, for_draft, scope))


def _missing(command: Command, parameter: Parameter, scope: Scope) -> str:
    what = parameter.hint_for("", scope) or parameter.usage()
    if command.example:
        return f"{command.name} needs {what}; as in: {command.example}"
    return f"{command.name} needs {what}; write: {command.name} {command.usage}"


def _split(command: Command, text: str, scope: Scope) -> tuple[list[Word], list[Word]]:
    """The plain words, and the `key=value` ones."""
    found = split(text)
    if command.pairs and command.pairs.values_run_on:
        found = running_on(found)
    else:
        found = _with_whole_values(command, _with_switches_as_keys(command, found), scope)
    return [word for word in found if not word.key], [word for word in found if word.key]


def _with_whole_values(command: Command, words: list[Word], scope: Scope) -> list[Word]:
    """A value may take one word more, but not the only plain one, which is then a name."""
    found: list[Word] = []
    has_a_name = False
    for word in words:
        before = found[-1] if found else Word("")
        parameter = None if " " in before.text else command.keyed.get(before.key.casefold())
        if has_a_name and parameter and parameter.runs_on_to(word, scope):
            found[-1] = before._replace(text=f"{before.text} {word.text}")
        else:
            found.append(word)
            has_a_name = has_a_name or not word.key
    return found


def _with_switches_as_keys(command: Command, words: list[Word]) -> list[Word]:
    """`--players` and `--format csv` mean at the prompt what they mean on the command line."""
    switches = {
        switch: Word(value, key=each.key)
        for each in command.parameters
        for switch, value in each.switches.items()
    }
    found, left = [], iter(words)
    for word in left:
        switch = None if word.quoted or word.key else _SWITCH.fullmatch(word.text)
        if switch is None:
            found.append(word._replace(key=word.key.removeprefix("--")))
        elif switch[1] in switches:
            found.append(switches[switch[1]])
        elif switch[1] in (*command.keyed, "rolls") and (value := next(left, None)):
            found.append(value._replace(key=switch[1]))
        else:
            raise Refused(f"{word.text} is not known here: write KEY=VALUE, or put it in quotes")
    return found


def _split_before_rest(
    command: Command, positional: Sequence[Parameter], text: str
) -> tuple[list[Word], list[Word]]:
    """One word for each earlier parameter, then any of the command's keys, then all the rest."""
    words: list[Word] = []
    pairs: list[Word] = []
    rest = ""
    for word in split(text, unfinished=True):
        if word.key.casefold() in command.keyed:
            pairs.append(word)
        elif len(words) < len(positional) - 1:
            words.append(word)
        else:
            rest = text[word.start :]
            break
    return [*words, Word(rest)] if rest else words, pairs


def _share_out(
    command: Command, positional: Sequence[Parameter], words: list[Word], scope: Scope
) -> list[tuple[Parameter, list[Word]]]:
    """Which words are whose. Those that stand last are known by their look, in any order."""
    for parameter in positional:
        words = parameter.regroup(words, scope)
    leading = [each for each in positional if not isinstance(each, Trailing)]
    trailing = [each for each in positional if isinstance(each, Trailing)]
    last_shares: list[tuple[Parameter, list[Word]]] = []
    while len(words) > sum(each.required for each in leading):
        if (owner := next((each for each in trailing if each.fits(words[-1])), None)) is None:
            break
        trailing.remove(owner)
        last_shares.append((owner, [words[-1]]))
        words = words[:-1]
    shares = []
    for index, parameter in enumerate(leading):
        count = parameter.count_words(words, leading[index + 1 :], scope) if words else 0
        if count:
            shares.append((parameter, words[:count]))
        words = words[count:]
    if words:
        raise Refused(f"{command.name} takes nothing more, not {quoted(joined(words))}")
    return shares + last_shares


def _read_pairs(
    command: Command, pairs: list[Word], scope: Scope, arguments: dict[str, Any]
) -> list[Word]:
    """Put each pair among the arguments. Returns those that are for the draft instead."""
    for_draft, others = [], []
    for pair in pairs:
        key = pair.key.casefold()
        is_for_dice = key == "rolls" or key.endswith(":")  # The second is an override.
        if parameter := command.keyed.get(key):
            arguments[parameter.name] = parameter.read([pair._replace(key="")], scope)
        elif command.pairs and (key != "rolls" or command.takes is Takes.NOTHING):
            others.append(pair)
        elif command.takes is Takes.FUSE_KEYS or (command.takes is Takes.ROLLS and is_for_dice):
            for_draft.append(pair)
        else:
            rolls = [] if command.takes is Takes.NOTHING else ["rolls"]
            raise Refused(unknown("key", key, [*command.keyed, *rolls]))
    if command.pairs and others:
        arguments[command.pairs.name] = command.pairs.read(others, scope)
    return for_draft


def _read_draft(command: Command, pairs: list[Word], scope: Scope) -> Draft:
    fuses = scope.encounter.fuses if pairs and command.takes is Takes.FUSE_KEYS else ()
    chosen = action_requests.find(scope, fuses[0].action) if fuses else None
    return action_keys.read_draft(chosen, [(pair.key, pair.text) for pair in pairs], Draft())


def spell(request: Request, scope: Scope) -> str:
    """A line that says what a request does, for the GM to edit."""
    command = command_named(request.command)
    words = [command.name]
    for parameter in command.parameters:
        if parameter.name in request.arguments:
            text = parameter.spell(request.arguments[parameter.name], scope)
            words.append(f"{parameter.key}={text}" if parameter.key else text)
    # Its dice come from the entry by themselves.
    words += (f"{quote(key)}:={quote(text)}" for key, text in request.draft.overrides.items())
    return " ".join(words).strip()
