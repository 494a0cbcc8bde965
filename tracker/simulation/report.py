"""A simulation's figures, for the panel, the command line and JSON."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from tracker.simulation.account import Account, Followed
from tracker.simulation.outset import NOBODY
from tracker.simulation.plan import Plan
from tracker.simulation.tally import Estimate, Tally
from tracker.text import listed, percent, percents

UNDECIDED = "undecided"
_PLACES = 4


class Share(NamedTuple):
    """Of the fights, for one side or for those that are undecided."""

    key: str
    name: str
    estimate: Estimate
    in_words: str  # Rounded so that all of them add up.


class Fate(NamedTuple):
    who: Followed
    falls: Estimate
    dies: Estimate
    loses: Estimate


class Report(NamedTuple):
    """The figures so far, of at least one fight, with the words to show them in."""

    account: Account
    tally: Tally

    def shares(self) -> list[Share]:
        """The undecided have one only where there are any."""
        sides = self.account.sides | ({NOBODY: UNDECIDED} if self.tally.wins[NOBODY] else {})
        found = [self.tally.share(self.tally.wins[key]) for key in sides]
        words = percents(each.value for each in found)
        return list(map(Share, sides, sides.values(), found, words))

    def fates(self) -> list[Fate]:
        tally, followed = self.tally, self.account.followed
        losses = tally.losses([who.health for who in followed])
        return [
            Fate(who, tally.share(tally.falls[who.id]), tally.share(tally.deaths[who.id]), loss)
            for who, loss in zip(followed, losses, strict=True)
        ]

    def fates_to_show(self) -> list[Fate]:
        """The party's. Without a party, everyone's."""
        fates = self.fates()
        return [each for each in fates if each.who.in_party] or fates

    def tells_of_death(self) -> bool:
        has_a_party = any(who.in_party for who in self.account.followed)
        can_die = self.account.knows_death and has_a_party
        return can_die or any(each.dies.value for each in self.fates_to_show())

    def assumed(self) -> list[str]:
        defaults = sorted(each for each in self.tally.defaults if each.startswith("with"))
        said = [f"It is played {listed(defaults)}."] if defaults else []
        if len(defaults) < len(self.tally.defaults):
            said.append("Where the tracker would ask you something, it takes the usual answer.")
        return [*self.account.assumed, *said]

    def warnings(self) -> list[str]:
        stoppages = (f"The turn could not pass on: {x}." for x in sorted(self.tally.stoppages))
        return [*stoppages, *self.account.warnings]

    def fights_in_words(self) -> str:
        fights = self.tally.fights
        return f"{fights:,} fights" if fights > 1 else f"{fights} fight"

    def length_in_words(self) -> str:
        (rounds, margin), (least, most) = self.tally.length(), self.tally.usual_lengths()
        usually = f"{least} to {most}" if least < most else str(least)
        return f"{rounds:.1f} rounds ±{_tenths_up(margin)}, mostly {usually}"


def margin_of(share: Estimate) -> str:
    """In points, and never less than it is."""
    return f"±{ceil(round(share.margin * 100, 6))}"


def _tenths_up(margin: float) -> str:
    return f"{ceil(round(margin * 10, 6)) / 10:.1f}"


def loss_in_words(fate: Fate) -> tuple[str, str]:
    """The figure, and its margin with what that is of."""
    (lost, margin), who = fate.loses, fate.who
    figure, within = str(abs(round(lost))), f"±{ceil(round(margin, 6))}"
    if not (who.health or round(lost)):
        return "–", "is down"
    if round(lost) < 0:
        return "0", f"gains {figure}{'' if who.is_in_points else '%'} {within}"
    return (figure, f"{within} of {who.health}") if who.is_in_points else (f"{figure}%", within)


def as_rows(report: Report) -> Iterator[list[list[str]]]:
    """Tables for the command line."""
    yield [[x.name, x.in_words, margin_of(x.estimate)] for x in report.shares()]
    yield [[f"It lasts {report.length_in_words()}, over {report.fights_in_words()}."]]
    dies = report.tells_of_death()
    rows = [["", "falls", "dies", "health lost"] if dies else ["", "falls", "health lost"]]
    for fate in report.fates_to_show():
        estimates = (fate.falls, fate.dies) if dies else (fate.falls,)
        shares = (f"{percent(each.value)} {margin_of(each)}" for each in estimates)
        rows.append([fate.who.title, *shares, " ".join(loss_in_words(fate))])
    yield rows


def as_json(report: Report, plan: Plan) -> dict[str, Any]:
    tally, fates, account = report.tally, report.fates(), report.account
    wins = {name: tally.share(tally.wins[key]) for key, name in account.sides.items()}
    return {
        "fights": tally.fights,
        "wins": {name: each.value for name, each in wins.items()},
        "undecided": tally.share(tally.wins[NOBODY]).value,
        "margin": round(max(each.margin for each in wins.values()), _PLACES),
        "rounds": round(tally.length().value, _PLACES),
        "falls": {each.who.name: each.falls.value for each in fates},
        "dies": {each.who.name: each.dies.value for each in fates if each.who.in_party},
        "health_lost": {each.who.name: round(each.loses.value, _PLACES) for each in fates},
        "targets": plan.targets,
        "seed": plan.seed,
        "stand_ins": [who.name for who in account.followed if who.is_a_stand_in],
        "assumed": report.assumed(),
        "not_played": [*report.warnings(), *account.not_played],
    }
