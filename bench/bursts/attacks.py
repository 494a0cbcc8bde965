"""Attacks made step by step in the builder, with typed dice.

Each has a number, which its own line and its dice give away wherever they are drawn.
"""

import re
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from bench.bursts.base import Burst, Loss, note
from tracker.model.request import Draft
from tracker.session.session import Session
from tracker.session.unfinished import UnfinishedRecord
from tracker.text import Number

_DAMAGE_BONUS = 3  # Of the longsword that everyone has.


class Stage(IntEnum):
    NOT_BEGUN = 0
    OWN_LINE_ADDED = 1
    ATTACK_DIE_ENTERED = 2
    DAMAGE_DIE_TYPED = 3  # And not yet entered.
    LOGGED = 4

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Progress(NamedTuple):
    """How far the burst has come. A later one is the greater."""

    attack: int
    stage: Stage

    def __str__(self) -> str:
        return f"attack {self.attack}, {self.stage}"


_NOTHING = Progress(0, Stage.NOT_BEGUN)


def _attack_die(attack: int) -> int:
    """Always a hit, and never a critical one."""
    return 10 + attack


def _damage_die(attack: int) -> int:
    return attack


class Attacks(Burst):
    longest_piece = 0.3

    def keys(self) -> list[str]:
        pieces = []
        for attack in range(1, 4):
            pieces += [f"r+1 step{attack}\r", f"\r{_attack_die(attack)}\r"]
            pieces += [f"{_damage_die(attack)}", "\r" + note(attack + 1)]
        return pieces

    def check(self, session: Session, drawn: str) -> Counter[str]:
        logged, reopened = _logged(session), _reopened(session)
        if reopened != _NOTHING and reopened.attack != logged.attack + 1:
            raise Loss(f"the log ends at {logged}, and the fight reopens at {reopened}")
        shown, on_disk = _shown(drawn), max(logged, reopened)
        if on_disk < shown:
            raise Loss(f"the screen was at {shown}, and the disk is at {on_disk}")
        checked = Counter({"attacks shown in the builder": shown.attack})
        if shown > logged:
            checked[f"half-finished attacks reopened, last shown with the {shown.stage}"] += 1
        return checked


def _shown(drawn: str) -> Progress:
    seen = [_NOTHING]
    for attack in re.findall(r"step([0-9]) +\+1", drawn):
        seen.append(Progress(int(attack), Stage.OWN_LINE_ADDED))
    for die in re.findall(r"([0-9]+) → [0-9]+, typed", drawn):
        seen.append(Progress(int(die) - _attack_die(0), Stage.ATTACK_DIE_ENTERED))
    for die, total in re.findall(r"the dice show ([0-9]), total ([0-9]+) ", drawn):
        if int(total) == int(die) + _DAMAGE_BONUS:
            seen.append(Progress(int(die) - _damage_die(0), Stage.DAMAGE_DIE_TYPED))
    return max(seen)


def _logged(session: Session) -> Progress:
    requests = [entry.request for entry in session.log if entry.request]
    drafts = [request.draft for request in requests if _attack_of(request.draft)]
    for attack, draft in enumerate(drafts, 1):
        if _dice_of(draft) != [_attack_die(attack), _damage_die(attack)]:
            raise Loss(f"attack {attack} is logged with the dice {_dice_of(draft)}")
    return Progress(len(drafts), Stage.LOGGED)


def _reopened(session: Session) -> Progress:
    """Where the builder stands when the fight is opened again."""
    left = UnfinishedRecord(session).recover()
    if left is None or left.dropped or left.outdated:
        return _NOTHING
    draft = session.rehearse(left.steps[-1], left.pace).answered()
    if not (attack := _attack_of(draft)):
        return _NOTHING
    if _dice_of(draft) != [_attack_die(attack)]:
        return Progress(attack, Stage.OWN_LINE_ADDED)
    if left.typed != str(_damage_die(attack)):
        return Progress(attack, Stage.ATTACK_DIE_ENTERED)
    return Progress(attack, Stage.DAMAGE_DIE_TYPED)


def _attack_of(draft: Draft) -> int:
    """Its number, or 0 if it is none of this burst's."""
    for line in draft.own_lines:
        if line.label.startswith("step"):
            return int(line.label.removeprefix("step"))
    return 0


def _dice_of(draft: Draft) -> list[Number]:
    return [roll.shown for roll in draft.rolls.values() if roll.typed]
