"""Playing requests as the session does, with nobody to ask and nothing logged."""

from collections.abc import Callable, Sequence

from tracker.commands import action_requests
from tracker.commands.library_context import LibraryContext
from tracker.commands.scope import Scope
from tracker.dice.rolling import DiceResult
from tracker.engine.game.game import GameAction
from tracker.engine.play.play import play_of
from tracker.engine.play.tactics import YES, Act
from tracker.engine.run.stops import STACK_IS_OPEN, Pending, Stop
from tracker.engine.run.unworded import Unworded
from tracker.engine.stacks import ranges
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.model.request import Draft, Pace, Request
from tracker.session import running
from tracker.simulation.tape import Tape

NEXT = Request("next")


class Objection(Refused):
    """The rules would let the GM go on with a warning. A simulated combatant keeps to them."""


class Run(Unworded, LibraryContext):
    """One request in a simulated fight. The game's tactics answer its questions."""

    def __init__(self, runner: "Runner", scope: Scope, request: Request, rolls: bool) -> None:
        super().__init__(scope, request.command, request.draft, Pace.UNATTENDED)
        self._runner, self._rolls, self.wants_chances = runner, rolls, not rolls
        self.left_to_gm = False  # Whether it did harm that no sheet takes.
        self.met_rolls: list[Stop] = []

    def pause(self, stop: Stop) -> None:
        if stop is STACK_IS_OPEN and not self._rolls:
            raise Pending(stop)

    def _result_for(self, stop: Stop, at_once: bool) -> DiceResult:
        self.met_rolls.append(stop)
        if watch := self._runner.watch:
            watch(stop)
        return self._runner.tape.roll(stop.dice)

    def object_to(self, text: str) -> None:
        """Once a die is cast the action stands, or those that began badly would be lost."""
        if not self.met_rolls:
            raise Objection(text)

    def is_in_vain(self) -> None:
        self.object_to("it would affect nobody")

    def leave_open(self, who: Combatant) -> None:
        self.left_to_gm = True

    def would_defend(self, who: Combatant, key: str, name: str) -> bool:
        if does := self._rolls and self._runner.tactics.would_defend(who, name):
            self._values[key] = YES
        return does

    def _answer(self, stop: Stop, must: bool) -> str:
        answer = self._runner.tactics.answer(self, stop)
        if answer is None and stop.assuming and stop.key not in self._values:
            self.assume(stop.assuming)
        return super()._answer(stop if answer is None else stop._replace(default=answer), must)

    def answer_to_an_offer(self, stop: Stop) -> str:
        return self._answer(stop, must=False)

    def assume(self, words: str) -> None:
        if words and words not in self._runner.tactics.SAID_ALREADY:
            self._runner.assumed.add(words)


class Runner:
    """Runs requests with the dice of one tape. It lasts for one simulation."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.game, self.tape = scope, scope.game, Tape()
        self.tactics = play_of(scope.game).tactics_class(scope.game)
        self.assumed: set[str] = set()  # What the rules' own defaults have taken for granted.
        self.watch: Callable[[Stop], None] | None = None  # It is told of each roll.

    def context(self, encounter: Encounter, request: Request, rolls: bool = True) -> Run:
        return Run(self, self.scope._replace(encounter=encounter), request, rolls)

    def run(self, encounter: Encounter, request: Request) -> Run:
        """It is finished, or else refused. Only a finished one has moved the tape on."""
        place = self.tape.place
        run = running.run_in(self.context(encounter, request), request)
        if run.refusal:
            self.tape.place = place
        return run

    def up_to_the_dice(self, encounter: Encounter, request: Request) -> Run:
        place = self.tape.place
        run = running.run_in(self.context(encounter, request, rolls=False), request)
        self.tape.place = place
        return run

    def request(
        self, encounter: Encounter, act: Act, actor: Combatant, targets: Sequence[Combatant]
    ) -> Request:
        """A range that neither the map nor an earlier action gives is the game's usual one."""
        is_known = (
            encounter.ranges and targets and ranges.is_remembered(encounter, actor, targets[0])
        )
        draft = Draft(values=dict(act.values), assumes_range=not is_known)
        draft = self.tactics.filled_in(draft, act, actor, targets[0]) if targets else draft
        chosen = GameAction(self.game, self.game.pack.actions[act.action])
        return action_requests.request_for(chosen, actor, targets, draft)
