"""Ways to look into a log entry, and to write a table down."""


def stack(entry):
    return {line.label: line.value for line in entry.stack}


def stand_ins(entry):
    """The labels of all that is marked `~`."""
    return {x.label for x in (*entry.stack, *entry.totals, *entry.rulings) if x.stand_in}


def totals(entry):
    return {total.label: total.value for total in entry.totals}


def rolled(entry):
    return [(roll.label, roll.dice) for roll in entry.rolls]


def each_roll(bands):
    """From {(low, high): row}, every (roll, row)."""
    return [(roll, row) for (low, high), row in bands.items() for roll in range(low, high + 1)]


def both_ends(bands):
    """From {(low, high): row}, the first and the last roll of each, as (roll, row)."""
    return [(roll, row) for ends, row in bands.items() for roll in sorted(set(ends))]


def public_words(entry):
    """What the players may read of it, without the names."""
    parts = (part for sentence in entry.public for part in (*sentence.parts, " "))
    return "".join(getattr(part, "words", part) for part in parts if not isinstance(part, int))
