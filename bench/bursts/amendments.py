"""One blow is corrected again and again, each time to one point more, while the fight goes on."""

from collections import Counter

from bench.bursts.base import ENTRIES, Burst, Loss, note, numbers_in
from bench.bursts.turns import EVERYDAY_KEYS
from tracker.model.log import index_of
from tracker.session.session import Session

_BLOW = ENTRIES + 1  # The id of its entry.
_VICTIM = "#7"


class Amendments(Burst):
    @staticmethod
    def prepare(session: Session) -> None:
        session.run_line(f"damage {_VICTIM} 1")
        session.run_line(f"attack #1 {_VICTIM} rolls=19,4")  # Each correction rewrites this too.

    def keys(self) -> list[str]:
        pieces = []
        for points in range(2, 10):
            pieces.append(f":amend {_BLOW} damage {_VICTIM} {points}\r\r")
            pieces.append(self.random.choice(EVERYDAY_KEYS) + note(points))
        return pieces

    def check(self, session: Session, drawn: str) -> Counter[str]:
        # The first correction says that it was 1 point, the second that it was 2, and so on.
        shown = max(numbers_in(drawn, r"It was: Orc 2 takes ([0-9]+) damage"), default=0)
        saved = sum(entry.corrects == _BLOW for entry in session.log)
        if saved < shown:
            raise Loss(f"{shown} corrections were shown, and {saved} saved")
        blow = session.log[index_of(session.log, _BLOW)]
        if blow.request is None or blow.request.arguments["amount"] != 1 + saved:
            raise Loss(f"after {saved} corrections the entry reads: {blow.text}")
        return Counter({"corrections shown": shown})
