"""Ways to look into a log entry, and to write a table down."""


def stack(entry):
    return {line.label: line.value for line in entry.stack}


def stand_ins(entry):
    """The labels of all that is marked `~`. A step's name stands for its sum, or its outcome."""
    marked = {x.label for step in entry.steps for x in (*step.lines, *step.rulings) if x.stand_in}
    return marked | {x.name for x in entry.steps if x.stand_in or "~" in f"{x.outcome}{x.against}"}


def totals(entry):
    return {step.name: step.stack_total for step in entry.steps}


def rolled(entry):
    return [(roll.label, roll.dice) for roll in entry.rolls]


def each_roll(bands):
    """From {(low, high): row}, every (roll, row)."""
    return [(roll, row) for (low, high), row in bands.items() for roll in range(low, high + 1)]


def both_ends(bands):
    """From {(low, high): row}, the first and the last roll of each, as (roll, row)."""
    return [(roll, row) for ends, row in bands.items() for roll in sorted(set(ends))]
