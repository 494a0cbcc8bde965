"""Who wins: other processes play the fight out while this is open, and the foes can be changed."""

from tracker.model.request import Pace
from tracker.simulation import outset, plan
from tracker.simulation.report import Report
from tracker.simulation.targets import TARGET_RULES
from tracker.simulation.what_if import WhatIf
from tracker.simulation.workers import Workers
from tracker.text import as_a_sentence, capitalised
from tracker.tui import cells
from tracker.tui.cells import Pane, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing, moved
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import ClosingMode
from tracker.tui.panes import who_wins
from tracker.tui.state import ScreenState

FIGHTS = 10_000  # By then each chance is within a point.
NICENESS = 19  # The lowest priority, so that the GM's keys come first.
_SEED = 0  # Always the same, so that the same fight shows the same figures.
_WORTH_COMPARING = 0.15  # The widest margin of a figure that is kept beside another.
_STEPS = {"+": 1, "right": 1, "-": -1, "left": -1}


class WhoWins(ClosingMode):
    place = Place.PAGE

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        outset.check(state.session.encounter)
        self._what_if, self._workers = WhatIf(state.scope), Workers(state.wake, NICENESS)
        self._plan = plan.for_the_fight_in(state.session, state.simulated_targets, _SEED)
        kinds = enumerate(self._what_if.kinds)
        self._cursor = next((n for n, foes in kinds if state.selected in foes.copies), 0)
        self._as_it_is: Report | None = None
        self._top, self._last_top, self._height = 0, 0, 1
        self._begin()

    def _begin(self) -> None:
        scope = self.state.scope.at(self._what_if.encounter)
        self._workers.begin(scope, self._plan, range(FIGHTS))

    def on_leaving(self) -> None:
        self._workers.close()

    def key(self, key: str) -> None:
        kinds = self._what_if.kinds
        if key in ("escape", "q") or self.state.keymap.command(key) == "simulate":
            self.close()
        elif key == "enter":
            self._make_it_so()
        elif key in _STEPS and kinds:
            self._try(_STEPS[key])
        elif key == "t":
            self._take_the_next_rule()
        elif key in ("j", "k", "up", "down"):
            self._cursor, self._top = moved(key, self._cursor, len(kinds), page=1) or 0, 0
        elif (top := moved(key, self._top, self._last_top + 1, self._height - 1)) is not None:
            self._top = 0 if key == " " and top == self._top else top
        else:
            raise does_nothing(key, "here: + and - try another number of foes, and Esc closes")

    def _try(self, change: int) -> None:
        if self._what_if.request is None and (report := self._workers.report()):
            is_sharper = self._as_it_is is None or report.tally.fights > self._as_it_is.tally.fights
            if is_sharper and max(x.estimate.margin for x in report.shares()) <= _WORTH_COMPARING:
                self._as_it_is = report
        self._what_if.change(self._cursor, change)
        self._top = 0
        self._begin()

    def _take_the_next_rule(self) -> None:
        following = TARGET_RULES[(TARGET_RULES.index(self._plan.targets) + 1) % len(TARGET_RULES)]
        self._plan, self._as_it_is = self._plan._replace(targets=following), None
        self.state.simulated_targets = following
        self._begin()

    def _make_it_so(self) -> None:
        if request := self._what_if.request:
            self.close_and(submit, self.state, request, Pace.ROLL_THE_REST)
            self.state.selected_id = self.state.session.encounter.turn or self.state.selected_id
        else:
            self.close()

    def pane(self, view: Viewport) -> Pane:
        report, what_if = self._workers.report(), self._what_if
        failure, bestiary = self._workers.failure, self.state.session.game.bestiary
        shown = who_wins.Shown(
            report=None if failure else report,
            waiting=as_a_sentence(capitalised(failure)) if failure else "Playing the first fight…",
            before=self._as_it_is if what_if.request else None,
            what_if=what_if,
            cursor=self._cursor,
            budgets=bestiary.budgets(what_if.encounter) if bestiary else [],
        )
        top = self._top if view.follows_keys else view.top
        made = cells.scrolled("Who wins", who_wins.rows(shown, view.width), view._replace(top=top))
        self._top, self._last_top, self._height = made.top, made.last_top, view.height
        fights = report.fights_in_words() if report else ""
        progress = fights if self._workers.is_done else f"{fights or 'no fights'} so far"
        has_stand_ins = report and any(who.is_a_stand_in for who in report.account.followed)
        return made._replace(
            caption=" · ".join(filter(None, (f"{self._plan.targets} targets", progress))),
            note="~ a stand-in, by its level" if has_stand_ins else "",
        )

    def footer(self) -> FooterKeys:
        is_changed = self._what_if.request is not None
        return [
            ("j k", "foe"),
            ("+", "more"),
            ("-", "fewer"),
            *([("Enter", "make it so")] if is_changed else []),
            ("t", "targets"),
            ("Space", "read on"),
            ("Esc", "drop" if is_changed else "close"),
        ]
