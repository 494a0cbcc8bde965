"""A resolution in few words: its verdict, a row for each step, or a table of its targets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracker.dice.notation import amount
from tracker.errors import Refused
from tracker.model import names
from tracker.model.log import Entry
from tracker.model.steps import (
    NO_HARM,
    Affected,
    Attempt,
    LoggedRoll,
    Ruling,
    StackLine,
    Step,
    Verdict,
)
from tracker.model.wording import Purpose, text_of
from tracker.text import Number, as_a_sentence, figure, from_to, marked

_LEAST_FOR_A_TABLE = 2
_MOST_NAMED = 2  # Victims, in one line.


def who_at_whom(entry: Entry) -> str:
    whom = ", ".join(names.in_short(entry.target_names))
    if entry.verdict and entry.verdict.attempts:
        return names.in_a_word([each.name for each in entry.verdict.attempts])
    if entry.actor_name in entry.target_names[:1]:  # As when each of several does it for itself.
        return whom
    is_named = 0 < len(entry.targets) <= _MOST_NAMED
    return f"{entry.actor_name} → {whom}" if is_named else entry.actor_name


# The verdict


def effects_of(verdict: Verdict) -> list[str]:
    return [*map(_of_affected, verdict.affected), *verdict.effects]


def _of_affected(each: Affected) -> str:
    """Such as `Mara takes 11: 28/28 → 17/28, prone`."""
    facts = [f"{each.was} → {each.now}"] if each.now else []
    facts += [*each.gained, *(["down"] if each.down and each.now != "down" else [])]
    who = f"{each.name} takes {each.took}" if each.took else each.name
    return f"{who}: {', '.join(facts)}" if facts else who if each.took else f"{who} is hurt"


def _fate(each: Affected) -> str:
    """Such as `11 → down`, `30 → 1, prone` or `killed`."""
    is_a_word = each.now.replace(" ", "").isalpha()
    now = "down" if each.down and not is_a_word else each.now
    change = from_to(each.was, now).removeprefix("unhurt → ") if each.now else now
    return change if each.down else ", ".join(filter(None, (change, *each.gained)))


def in_a_line(entry: Entry) -> str:
    """Such as `Wren: Fireball, 29 fire. 5 down, 2 hurt.`"""
    verdict = entry.verdict
    if verdict is None or not entry.actor_name:
        return _in_its_own_words(entry)
    what = entry.using or entry.kind.rpartition(".")[2].replace("_", " ")
    who = who_at_whom(entry) if len(entry.targets) == 1 or verdict.attempts else entry.actor_name
    word = verdict.word[:1].lower() + verdict.word[1:]
    word += f" {verdict.sums}" if "attacks" in entry.outcome else ""
    effects = (each for each in verdict.effects if verdict.success or each != NO_HARM)
    toll = toll_of(entry, verdict) or twists_of(entry) or next(effects, "")
    is_said_anyway = word == what or ("row" in entry.outcome and word in toll)
    did = what if is_said_anyway else f"{what}, {word}"
    toll = toll or (verdict.sums if is_said_anyway else "")
    return f"{who}: {did}." + (f" {as_a_sentence(toll)}" if toll else "")


def _in_its_own_words(entry: Entry) -> str:
    """As the turn passes, the upkeep gives way to anything else that has happened."""
    victims = {blow.victim for blow in entry.blows}
    if len(victims) > _MOST_NAMED:
        down = len(victims.intersection(entry.fallen))
        changed = {change.path.split("/")[1] for change in entry.changes if "/" in change.path}
        struck = sum(str(victim) not in changed for victim in victims)
        counts = ((down, "down"), (len(victims) - down - struck, "hurt"), (struck, "struck"))
        toll = ", ".join(f"{count} {word}" for count, word in counts if count)
        return f"{entry.actor_name or entry.kind.capitalize()}: {toll}."
    news = [x for x in entry.sentences if x.purpose not in (Purpose.UPKEEP, Purpose.HINT)]
    purposes = {each.purpose for each in news}
    return text_of(news) if purposes > {Purpose.NEW_TURN} else entry.story or entry.text


def twists_of(entry: Entry) -> str:
    """Such as a complication, unless the verdict has it already."""
    told = " ".join(entry.verdict.effects).casefold() if entry.verdict else ""
    twists = (each for each in entry.sentences if each.purpose is Purpose.TWIST)
    return text_of(each for each in twists if each.text.casefold().rstrip(".") not in told)


def toll_of(entry: Entry, verdict: Verdict) -> str:
    """What it did to whom, such as `5 down, 2 hurt`."""
    hurt = {blow.victim for blow in entry.blows}
    others = [each for each in verdict.affected if each.id != entry.actor or each.id in hurt]
    if len(others) == 1:
        aimed_at = entry.targets or (entry.actor,)
        is_as_aimed = aimed_at == (others[0].id,) and "row" not in entry.outcome
        fate = _fate(others[0]) or (f"takes {others[0].took}" if others[0].took else "hurt")
        return fate if is_as_aimed else f"{others[0].name}: {fate}"
    words = [_in_a_word(x) if x.down or x.id in hurt else _fate(x) for x in others]
    in_order = sorted(set(words), key=lambda word: (word != "down", word != "hurt", word))
    return ", ".join(f"{words.count(word)} {word}" for word in in_order)


def _in_a_word(victim: Affected) -> str:
    """Points may leave no mark, as where they fall short of a wound."""
    return "down" if victim.down else "struck" if victim.took and not _fate(victim) else "hurt"


# A row for each step


class StepRow(NamedTuple):
    title: str
    total: str
    dice: str  # With what they showed.
    outcome: str
    by: str  # Whose it is, where the title leaves that out.
    notes: list[str]  # What the GM chose or overruled.


def row_of(step: Step, only_target: str = "") -> StepRow:
    """The name of the entry's `only_target` stands apart, so that the titles make a column."""
    title = step.name if step.who in ("", only_target) else f"{step.who}: {step.name}"
    is_fixed = not step.rolls and step.total is not None
    total = step.stack_total if step.total is None else figure(step.total)
    dice = _of_rolls(step)
    against = "" if step.against == "" else f"vs {_figure(step.against)}"
    outcome = ": ".join(
        filter(None, (against, ", ".join(filter(None, (step.outcome, step.change)))))
    )
    notes = [text for ruling in step.rulings if (text := _of_ruling(ruling))]
    return StepRow(
        title=f"{title} → {step.at}" if step.at else title,
        total=marked(total, step.stand_in and (is_fixed or step.total is None)),
        dice=marked(dice, step.stand_in and bool(dice)),
        outcome=outcome,
        by=step.who if step.who == only_target else "",
        notes=["overridden", *notes] if step.overridden else notes,
    )


def _figure(value: str | Number) -> str:
    return value if isinstance(value, str) else figure(value)


def _of_rolls(step: Step) -> str:
    """They are shown as a sum only where they are one, and not where the better counts."""
    each = list(map(_of_roll, step.rolls))
    if not each or step.total in (None, sum(roll.total for roll in step.rolls)):
        return " + ".join(each)
    is_calculated = step.sum and step.sum != step.rolls[0].dice
    return (f"{step.sum}: " if is_calculated else "") + ", ".join(each)


def _of_roll(roll: LoggedRoll) -> str:
    return f"{roll.dice} [{'overridden' if roll.overridden else roll.faces or figure(roll.shown)}]"


def _of_ruling(ruling: Ruling) -> str:
    """Empty for a plain no."""
    value = marked(ruling.value, ruling.stand_in)
    if ruling.overridden:
        return f"{ruling.label}: {value} (overridden)"
    return {"yes": ruling.label, "no": ""}.get(value, f"{ruling.label}: {value}")


def says_it_again(step: Step) -> bool:
    """Whether its lines only repeat its number or its dice, as `fire +8d6` does for `8d6`."""
    if any(
        x.overridden or x.stand_in or x.source not in ("", "sheet", "typed") for x in step.lines
    ):
        return False
    if step.rolls:
        return [_signed(x.value) for x in step.lines] == [_signed(x.dice) for x in step.rolls]
    is_bare = all(line.source == "sheet" or not line.detail for line in step.lines)
    return is_bare and [line.value for line in step.lines] == [step.total]


def value_of(line: StackLine) -> str:
    return marked(_signed(line.value), line.stand_in)


def _signed(value: str | Number) -> str:
    """What has been typed into the save, and is no amount, stays as it is."""
    try:
        return amount(value).signed()
    except Refused:
        return str(value)


def line_in_brief(line: StackLine, with_detail: bool, whose: str = "") -> str:
    """Such as `range +4 (8 m, medium)`. One that adds nothing is there for its detail."""
    details = [line.detail] if line.detail not in ("", whose) else []
    if line.value == 0 and details and not (line.overridden or line.stand_in):
        return f"{line.label}: {details[0]}"
    details = [*(details if with_detail else []), *(["overridden"] if line.overridden else [])]
    return f"{line.label} {value_of(line)}" + (f" ({', '.join(details)})" if details else "")


# A row for each target


class TargetTable(NamedTuple):
    shared: list[Step]  # Those that are of nobody in particular, such as one roll of damage.
    further: list[Step]  # Those that only a few have had.
    headings: list[str]
    rows: list[list[str]]  # A name, a cell for each heading, and what has become of it.


def table_of(entry: Entry) -> TargetTable | None:
    """None unless several have each had the same step, as a save."""
    if entry.verdict and entry.verdict.attempts:
        return _of_a_horde(entry.verdict.attempts)
    columns = _columns(entry)
    if not columns or entry.verdict is None or "attacks" in entry.outcome:
        return None
    harmed = (x for x in entry.verdict.affected if x.id != entry.actor or x.now)
    fates = {each.name: _fate(each) for each in harmed}
    everyone = dict.fromkeys([*(who for column in columns.values() for who in column), *fates])
    *earlier, last = columns.values()
    rows = []
    for who in everyone:
        # Where there is harm, the last column is about that, and what became of it says the rest.
        fate = fates.get(who) or (last[who].outcome if entry.blows and who in last else "")
        cells = [_cell(column, who, with_outcome=True) for column in earlier]
        rows.append([who, *cells, _cell(last, who, with_outcome=not entry.blows), fate])
    in_the_table = [step for column in columns.values() for step in column.values()]
    shared = [step for step in entry.steps if not (step.who or step.at)]
    further = [x for x in entry.steps if x.outcome and x not in (*shared, *in_the_table)]
    return TargetTable(shared, further, list(columns), rows)


def _of_a_horde(attempts: Sequence[Attempt]) -> TargetTable:
    """A row for each who has acted. Copies go by their numbers, under their name."""
    kinds = {names.split_number(each.name)[0] for each in attempts}
    rows = []
    for each in attempts:
        number = names.split_number(each.name)[1] if len(kinds) == 1 else None
        took = sum(victim.took for victim in each.affected if victim.name == each.at)
        fates = (
            _news_of(victim) if victim.name == each.at else _of_affected(victim)
            for victim in each.affected
        )
        is_one_roll = re.match(r"(\S+) against (\S+?)(?:[,;]|$| or less)", each.sums)
        roll = f"{is_one_roll[1]:>2} vs {is_one_roll[2]}" if is_one_roll else ""
        word = each.word.lower().removesuffix(" hit") if each.word != "Hit" else "hit"
        word = word.replace("critical", "crit") + (f" {took}" if took else "")
        cells = [each.at, roll, word, ", ".join(filter(None, fates))]
        rows.append([f"#{number}" if number else each.name, *cells])
    return TargetTable(
        [], [], ["At", "Roll", "Harm" if any(x.affected for x in attempts) else ""], rows
    )


def _news_of(victim: Affected) -> str:
    """Its hit points are summed up above the table, so a row has only a wound, or what is new."""
    has_only_lost_points = victim.took and not victim.down and victim.now[:1].isdigit()
    return ", ".join(victim.gained) if has_only_lost_points else _fate(victim)


def _columns(entry: Entry) -> dict[str, dict[str, Step]]:
    """By the name of the step, and then by whom it is about. What only a few have is no column."""
    columns: dict[str, dict[str, Step]] = {}
    for step in entry.steps:
        if (who := step.who or step.at) and (step.outcome or step.change):
            columns.setdefault(step.name, {}).setdefault(who, step)
    longest = max(map(len, columns.values()), default=0)
    return {
        name: column
        for name, column in columns.items()
        if longest >= _LEAST_FOR_A_TABLE
        and (2 * len(column) > longest or any(step.change for step in column.values()))
    }


def _cell(column: dict[str, Step], who: str, with_outcome: bool) -> str:
    """A number that is the same for all goes without saying."""
    if (step := column.get(who)) is None:
        return ""
    total = "" if step.total is None else figure(step.total).rjust(2)
    varies = step.against != "" and any(x.against != step.against for x in column.values())
    said = [total, f"vs {_figure(step.against)}" if varies else ""]
    said += [step.outcome if with_outcome else "", "(overridden)" if step.is_overruled else ""]
    return " ".join(filter(None, said))
