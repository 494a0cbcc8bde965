"""What the log keeps of a resolution's steps."""

from collections.abc import Iterator

from tracker.dice.notation import Dice
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.steps import CHOICES, SPENDS, OpenStep
from tracker.engine.run.stops import LATER, TARGET, BuilderLine
from tracker.model.steps import Ruling, StackLine, Step


def of(resolution: Resolution, whole: bool = False) -> tuple[Step, ...]:
    """In the order of play. Unless it is to be `whole`, what made no difference is left out."""
    in_order = sorted(resolution.steps.begun, key=lambda step: (step.name == SPENDS, step.place))
    logged = (of_step(resolution, step, whole) for step in in_order if whole or step.has_counted)
    return tuple(filter(_says_something, logged))


def _says_something(step: Step) -> bool:
    return step._replace(total=step.total or None) != Step(step.name, step.who, step.at)


def of_step(resolution: Resolution, step: OpenStep, whole: bool = False) -> Step:
    known = [line for line in step.lines if not line.unknown]
    counted = known if step.added_to_the_told is None else list(step.added_to_the_told)
    made = Step(
        name=step.name or CHOICES,
        who=step.who.name if step.who else "",
        at=step.at.name if step.at and step.at.id not in _only_target(resolution) else "",
        rolls=tuple(line.roll for line in known if line.roll),
        total=step.total,
        against=step.against,
        outcome=step.outcome,
        change=step.change,
        table=step.table.name if step.table else "",
        row=step.row,
        lines=tuple(_stack_lines(counted, whole)),
        sum=step.calculation,
        rulings=tuple(_rulings(resolution, step, known)),
    )
    if (added_up := step.sum) is None or added_up.unknown or added_up.value is None:
        return made
    if made.total is None and not added_up.value.terms:
        made = made._replace(total=added_up.value.bonus)
    is_plain = str(added_up.value) == made.stack_total or not (made.lines or added_up.overridden)
    return made._replace(
        sum=made.sum if is_plain else str(added_up.value),
        stand_in=added_up.stand_in,
        overridden=added_up.overridden,
    )


def _only_target(resolution: Resolution) -> list[int]:
    return [who.id for who in resolution.targets] if len(resolution.targets) == 1 else []


def _stack_lines(lines: list[BuilderLine], whole: bool) -> Iterator[StackLine]:
    for line in lines:
        if line.kind != "line" or line.value is None:
            continue
        if whole or line.value != Dice() or line.overridden or line.stand_in or line.explains:
            source = "scene" if line.pinned else line.source
            value, marks = line.value.plain, (line.stand_in, line.overridden)
            # A cost's detail is what there was before it, which would mislead afterwards.
            detail = "" if line.stack == "counter" and not whole else line.detail
            yield StackLine(line.label, value, line.stack, detail, source, *marks)


def _rulings(resolution: Resolution, step: OpenStep, lines: list[BuilderLine]) -> Iterator[Ruling]:
    for line in lines:
        if line.value is None and _is_worth_keeping(resolution, step, line):
            source = f" ({line.source})" if line.explains and line.source else ""
            yield Ruling(line.label, line.detail + source, line.stand_in, line.overridden)


def _is_worth_keeping(resolution: Resolution, step: OpenStep, line: BuilderLine) -> bool:
    """What the rules found by themselves is told by the step's outcome."""
    if line.overridden or line.explains:
        return True
    if line.kind == "ruling":
        return line.stand_in and "~" not in f"{step.outcome}{step.against}"
    if line.kind == "answer":
        return not line.assumed and line.detail != step.outcome
    is_told_elsewhere = line.key == TARGET or line.detail == resolution.using
    return line.key in resolution.draft.values and line.source != LATER and not is_told_elsewhere
