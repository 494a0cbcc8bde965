"""What a command's key does unless it has a handler of its own: all from its declaration."""

from functools import partial
from typing import Any

from tracker.commands import parser
from tracker.commands.declaration import Command
from tracker.commands.forms import sheet_form
from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.creature import Creature
from tracker.commands.parameters.values import RestOfLine
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.commands.words import Word
from tracker.model.encounter import Combatant
from tracker.model.request import Request
from tracker.session.unfinished import Unfinished
from tracker.text import listed
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import A_SHEETS_FORM
from tracker.tui.modes.prompt import Choice, ListPrompt, Prompt
from tracker.tui.state import ScreenState

_MOST_NAMED = 3
_USES_THE_MARKS = (Selection.MARKED, Selection.MARKED_OR_COPIES, Selection.MARKED_OR_SIDE)
_SOURCES = (Selection.HARMER, Selection.HEALER)


def begin(state: ScreenState, command: Command) -> None:
    """The selection fills the parameters that name combatants. A prompt asks for the rest."""
    given: dict[str, Any] = {}
    subjects: list[Combatant] = []
    for parameter in command.parameters:
        if parameter.selection and (chosen := state.chosen(parameter.selection)):
            given[parameter.name] = parameter.read_selection(chosen)
            subjects = subjects or chosen
    wanted = [p for p in command.parameters if p.name not in given and (p.required or p.asked)]
    if wanted:
        scope = state.scope._replace(subjects=tuple(subjects))
        _ask(state, command, given, wanted[0], scope)
    else:
        _submit(state, command, Request(command.name, given))


def _submit(state: ScreenState, command: Command, request: Request) -> None:
    if begun := sheet_form.in_place_of_a_blank(request):
        state.invoke(A_SHEETS_FORM, left=Unfinished([begun], cell=""))
        return
    submit(state, request)
    if any(parameter.selection in _USES_THE_MARKS for parameter in command.parameters):
        state.marks = {}


def _ask(
    state: ScreenState, command: Command, given: dict[str, Any], first: Parameter, scope: Scope
) -> None:
    def choices(text: str) -> list[Choice]:
        scope.library.refresh()
        suggestions = first.suggest(text, scope) or []
        return [Choice(each.label, each.note, each.text, each.article) for each in suggestions]

    def accept(text: str, choice: Choice | None = None) -> None:
        text = choice.value if choice else text
        if first.key:  # What is typed is the value of that one key.
            value = {first.name: first.read([Word(text)], scope)} if text else {}
            _submit(state, command, Request(command.name, given | value))
        else:
            _submit(state, command, parser.read_arguments(command, text, scope, given))

    first.hint_for("", scope)  # Whatever would refuse the prompt does so before it opens.
    scope.library.refresh()
    label = f"{command.name} {_whom(state, command, scope)}{_by_whom(state, command)}".strip()
    hint = partial(first.hint_for, scope=scope)
    if first.suggest("", scope) is None:
        prompt = state.mode = Prompt(state, label, accept, hint)
    else:
        prompt = state.mode = ListPrompt(state, label, choices, accept, hint)
    prompt.takes_lines = isinstance(first, RestOfLine) and first.several_lines
    prompt.takes_stat_block = isinstance(first, Creature)
    state.say(" · ".join(first.warnings(scope)), "warn")


def _by_whom(state: ScreenState, command: Command) -> str:
    sources = (each.selection for each in command.parameters if each.selection in _SOURCES)
    return "".join(f", by {who.name}" for each in sources if each for who in state.chosen(each))


def _whom(state: ScreenState, command: Command, scope: Scope) -> str:
    if len(scope.subjects) > _MOST_NAMED:
        return f"{len(scope.subjects)} {'marked' if state.marks else 'copies'}"
    takes_halves = any(each.selection is Selection.HALF_MARKED for each in command.parameters)
    halves = state.chosen(Selection.HALF_MARKED) if takes_halves else []
    return listed([f"{who.name} (½)" if who in halves else who.name for who in scope.subjects])
