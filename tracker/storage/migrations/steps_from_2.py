"""The steps of an entry of format 1 or 2, which kept lines, totals, rolls and rulings apart.

Each of those lists keeps its order, and nothing is left out.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tracker.model.steps import LoggedRoll, Ruling, StackLine, Step
from tracker.storage import codec
from tracker.storage.migrations.plain_data import Table
from tracker.text import capitalised


class _Placed(NamedTuple):
    ruling: Ruling
    after: int  # How many rolls came before it; for a total, how many lines of the stack.


def taken_from(entry: Table, where: str) -> tuple[Step, ...]:
    lines = codec.read(tuple[StackLine, ...], entry.pop("stack", []), f"{where}.stack")
    rolls = codec.read(tuple[LoggedRoll, ...], entry.pop("rolls", []), f"{where}.rolls")
    totals, rulings = (_placed(entry, key, where) for key in ("totals", "rulings"))
    return tuple(_paired(list(_stacks(lines, totals)), _throws(rolls, rulings)))


def _placed(entry: Table, key: str, where: str) -> list[_Placed]:
    tables = codec.read(tuple[Table, ...], entry.pop(key, []), f"{where}.{key}")
    afters = [codec.read(int, each.pop("after", 0), f"{where}.{key}") for each in tables]
    rulings = codec.read(tuple[Ruling, ...], list(tables), f"{where}.{key}")
    return list(map(_Placed, rulings, afters))


def _stacks(lines: tuple[StackLine, ...], totals: list[_Placed]) -> Iterator[Step]:
    done = 0
    for (label, value, stand_in, overridden), after in totals:
        *loose, own = list(_runs(lines[done:after])) or [Step("")]
        yield from loose
        yield Step(label, lines=own.lines, sum=value, stand_in=stand_in, overridden=overridden)
        done = max(done, after)
    yield from _runs(lines[done:])


def _runs(lines: tuple[StackLine, ...]) -> Iterator[Step]:
    for stack, run in groupby(lines, key=lambda line: line.stack):
        yield Step(stack.capitalize() or "Lines", lines=tuple(run))


def _throws(rolls: tuple[LoggedRoll, ...], rulings: list[_Placed]) -> list[Step]:
    """The first step has no roll, but the rulings that came before any."""
    steps = [Step("Choices")]
    steps += [Step(capitalised(x.label), rolls=(x,), total=x.total) for x in rolls]
    for ruling, after in rulings:
        place = min(max(after, 0), len(rolls))
        steps[place] = steps[place]._replace(rulings=(*steps[place].rulings, ruling))
    return steps


def _paired(stacks: list[Step], throws: list[Step]) -> Iterator[Step]:
    """A roll goes with the next stack that comes to its dice."""
    choices, *rolled = throws
    yield from [choices] if choices.rulings else []
    for throw in rolled:
        sums = [stack.sum for stack in stacks]
        if throw.rolls[0].dice not in sums:
            yield throw
            continue
        place = sums.index(throw.rolls[0].dice)
        yield from stacks[:place]
        yield stacks[place]._replace(rolls=throw.rolls, total=throw.total, rulings=throw.rulings)
        del stacks[: place + 1]
    yield from stacks
