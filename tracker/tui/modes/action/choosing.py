"""Opening the builder: for whom, at whom, and with which action."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from tracker.commands import action_requests
from tracker.commands.selection import Selection
from tracker.engine.game import intent
from tracker.engine.game.choices import MORE, Intent, SheetAction
from tracker.errors import Refused
from tracker.model import counters
from tracker.model.encounter import Combatant
from tracker.model.request import Pace, Request
from tracker.session import closing_in
from tracker.tui.mode import DIGITS, Mode
from tracker.tui.modes.action import aiming, line_editors
from tracker.tui.modes.action.builder import BuilderMode
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import A_MOVE_INTO_REACH, ON_THE_SHEET, on_key
from tracker.tui.modes.prompt import Choice, ListPrompt, picker
from tracker.tui.panes.sheets.actions import counter_of
from tracker.tui.state import ScreenState

Begin = Callable[[SheetAction], None]


def _begin(state: ScreenState, what: SheetAction) -> None:
    aimed = intent.aimed(state.session.game, state.session.encounter, what, state.pointing())
    _open(state, action_requests.request_of(state.scope, aimed))


def _open(state: ScreenState, request: Request) -> None:
    submit(state, request)
    if isinstance(state.mode, BuilderMode):
        aiming.open_if_called_for(state.mode)


@on_key(A_MOVE_INTO_REACH)
def close_in(state: ScreenState, view: BuilderMode) -> None:
    """The move is an entry of its own. If it calls for a roll, the blow has to be begun again."""
    blow, marks = evolve(view.builder.request, based_on=None), state.marks
    moves = closing_in.requests(view.builder.context)
    view.close()
    for move in moves:
        submit(state, move, Pace.ROLL_THE_REST)
        if state.mode is not state.main:
            return
    state.marks = marks
    submit(state, blow)


def _mind_a_stray_number(state: ScreenState) -> None:
    if isinstance(state.mode, BuilderMode):
        state.mode.has_only_had_digits = True


def _ask_for_the_name(state: ScreenState, begin: Begin, what: SheetAction, begun: str = "") -> None:
    begin(what)
    view = state.mode
    if isinstance(view, BuilderMode) and (place := view.place_of_key(what.asks)) is not None:
        view.go_to(place)
        state.mode = line_editors.NameEditor(view, view.lines[place], begun)


@on_key(ON_THE_SHEET)
def begin_by_key(state: ScreenState, key: str) -> None:
    """A digit begins what stands beside it on the actor's sheet. `0` lists all that it can do."""
    actor, choices = state.actor(), state.session.game.choices
    offered = [each for each in choices.on_sheet(state.session.encounter, actor) if each.action]
    offered += choices.common(actor)
    if key == MORE and offered:
        by_name = choices.by_name(actor)
        state.mode = ActionList(state, actor, offered, by_name, partial(_begin, state))
    elif found := next((each for each in offered if each.key == key), None):
        _begin(state, found)
        _mind_a_stray_number(state)
    else:
        raise Refused(f"{actor.name}'s sheet has nothing under {key}")


class ActionList(ListPrompt):
    """All that can be done, each with its text. An action's own key picks it."""

    def __init__(
        self,
        state: ScreenState,
        actor: Combatant,
        offered: list[SheetAction],
        by_name: SheetAction | None,
        begin: Begin,
        back: Mode | None = None,
    ) -> None:
        listed = [self._row(state, actor, each, partial(begin, each)) for each in offered]
        self._keys: dict[str, Callable[[], None]] = {
            each.key.removeprefix(MORE): partial(begin, each) for each in offered
        }
        self._ask_for_a_name: Callable[..., None] | None = None
        if by_name:
            self._ask_for_a_name = partial(_ask_for_the_name, state, begin, by_name)
            title, gist, _ = by_name.article
            self._keys[MORE] = self._ask_for_a_name
            listed.insert(0, Choice(f"{MORE} {title}", gist, self._ask_for_a_name))
        self._was_refused = False
        hint = "a letter or a digit picks one"
        super().__init__(state, actor.name, lambda text: listed, self._pick, hint, back)

    def _pick(self, text: str, choice: Choice | None) -> None:
        self.choices[self.cursor].value()

    @staticmethod
    def _row(
        state: ScreenState, actor: Combatant, what: SheetAction, begin: Callable[[], None]
    ) -> Choice:
        counter = counter_of(state.session.encounter, what)
        label = f"{what.key.removeprefix(MORE):1} {what.article.title}"
        note = [counters.gauge(counter)] if counter else []
        if what.who != actor.id:
            note.append(state.session.encounter.by_id[what.who].name)
        return Choice(label, " ".join(note), begin, article=lambda: what.article)

    def key(self, key: str) -> None:
        """A letter that picks nothing begins a name, or else is refused with its whole word."""
        in_a_word, self._was_refused = self._was_refused and key != MORE, False
        if key in self._keys and not in_a_word:
            self.close()
            self._keys[key]()
            if key in DIGITS:
                _mind_a_stray_number(self.state)
        elif len(key) == 1 and key.islower() and self._ask_for_a_name:
            self.close()
            self._ask_for_a_name(key)
        elif len(key) == 1:
            self._was_refused = True
            raise Refused(f"this list has no {key}: the arrows pick, and Esc goes back")
        else:
            super().key(key)


@on_key("repeat")
def repeat(state: ScreenState) -> None:
    scope, actor = state.scope, state.actor()
    targets = state.chosen(Selection.POINTED_AT) or action_requests.targets_to_repeat(scope, actor)
    stack = action_requests.without_old_range(action_requests.last_stack(actor), targets)
    _open(state, action_requests.request_from_stack(state.session, scope, stack, actor, targets))


@on_key("react")
def react(state: ScreenState) -> None:
    selected = state.someone()
    if state.session.encounter.acting is None:
        raise Refused("nobody is acting yet, so whoever is selected may act")
    state.reacting_id = None if state.reacting_id == selected.id else selected.id


@on_key("horde")
def begin_for_a_horde(state: ScreenState) -> None:
    """With what its first would usually do to one target."""
    game, encounter, pointing = state.session.game, state.session.encounter, state.pointing()
    members = intent.horde_of(game, encounter, pointing)
    if not members or (len(members) < 2 and not pointing.actor.group):
        name = pointing.actor.name
        raise Refused(f"{name} has no like to act with: mark those who attack together")
    what = game.choices.usual(encounter, members[0], 1, pointing.reacting)
    if what is None:
        raise Refused(f"this game has no actions: {state.keymap.key('actions')} borrows one")
    targets = [] if what.aim == "nobody" else intent.targets_of_a_horde(game, encounter, pointing)
    request = action_requests.request_of(state.scope, Intent(what, members[0], targets))
    submit(state, action_requests.by_a_horde(request, members))


@on_key("resolve")
def begin_usual_action(state: ScreenState) -> None:
    usual = intent.usual(state.session.game, state.session.encounter, state.pointing())
    if usual is None:
        raise Refused(f"this game has no actions: {state.keymap.key('actions')} borrows one")
    _open(state, action_requests.request_of(state.scope, usual))


@on_key("actions")
def pick_action(state: ScreenState) -> None:
    scope, actor = state.scope, state.actor()
    choices = [
        Choice(each.action.label, each.action.summary, each) for each in action_requests.own(scope)
    ]
    common = scope.game.choices.common(actor)
    choices += (Choice(each.article.title, each.article.gist, each) for each in common)
    for name, stack in scope.encounter.saved_stacks.items():
        gist = " ".join([stack.action, *(f"{key}={text}" for key, text in stack.values.items())])
        choices.append(Choice(name, f"kept stack: {gist}"))
    borrowed = [
        Choice(each.name, each.action.summary, each) for each in action_requests.borrowed(scope)
    ]

    def begin(choice: Choice) -> None:
        if isinstance(choice.value, SheetAction):
            _begin(state, choice.value)
        elif chosen := choice.value:
            name = chosen.action.name if chosen.game is scope.game else chosen.name
            _begin(state, chosen.game.choices.plain(actor, chosen.action, name))
        else:
            targets = [who.id for who in state.chosen(Selection.POINTED_AT)]
            arguments = {"stack": choice.label, "actor": actor.id, "targets": targets}
            submit(state, Request("use", arguments))

    state.mode = picker(state, f"{actor.name}'s action", choices, begin, rare=borrowed)
