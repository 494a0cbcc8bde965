"""What is prepared for a fight: surprise, waves, cues, and markers in the order."""

from collections.abc import Sequence

from tracker import limits
from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.values import Flag, LastNumber, Name, RestOfLine, Whole
from tracker.commands.parameters.who import Several
from tracker.commands.selection import Selection
from tracker.engine.play import rounds
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Cue
from tracker.text import Number

_OFF = "off"


def _refuse_a_past_round(context: CommandContext, number: int) -> None:
    if context.encounter.over:
        raise Refused("the fight is over")
    if number <= (latest := context.encounter.latest_round):
        raise Refused(f"the next round to come is {latest + 1}, not {number}")


@command(
    "wave",
    Section.PREPARING,
    "they arrive as that round starts, and are hidden until then; 0 is now",
    Whole("number", label="ROUND", hint="the round in which they arrive; 0 for now"),
    Several("who", optional=True, selection=Selection.MARKED_OR_COPIES),
    takes=Takes.ROLLS,
    example="wave 3 g1,g2",
)
def wave(context: CommandContext, number: int, who: Sequence[Combatant] = ()) -> None:
    """With nobody named, it is those who were added last."""
    encounter = context.encounter
    if not encounter.combatants:
        raise Refused("nobody is in the fight yet: add the wave first")
    unowned = [each for each in encounter.combatants if each.owner not in encounter.by_id]
    latest = max(unowned, key=lambda each: each.seniority)
    members = list(who) or names.added_with(encounter, latest)
    if number == 0:
        let_in_now(context, members)
        return
    _refuse_a_past_round(context, number)
    if any(each.id == encounter.turn for each in members):
        raise Refused("one of them is acting: pass the turn on first")
    rounds.hold_back(context, members, until=number)
    context.hint(f"{names.of(members)} will arrive in round {number}.")


@command(
    "surprise",
    Section.PREPARING,
    "they are surprised, until their first turn has passed",
    Several("who", selection=Selection.MARKED_OR_SIDE),
    takes=Takes.ROLLS,
    example="surprise goblins",
)
def surprise(context: CommandContext, who: list[Combatant]) -> None:
    rounds.surprise(context, [each for each in who if not each.marker] or who)


def let_in_now(context: CommandContext, members: Sequence[Combatant]) -> None:
    if not (waiting := [each for each in members if each.arrives]):
        raise Refused(f"{names.of(members)} will not arrive later: `wave 2` has them do so")
    rounds.let_in(context, waiting)
    if context.encounter.round:
        rounds.roll_for_newcomers(context)


@command(
    "cue",
    Section.PREPARING,
    "a note for the start of a round; `off` takes that round's away",
    Whole("number", label="ROUND", hint="a round and the note, as in: 3 The roof falls in"),
    RestOfLine("text", hint="some text, for the GM alone"),
    example="cue 3 The roof falls in",
    bookkeeping=True,
)
def cue(context: CommandContext, number: int, text: str) -> None:
    cues = context.encounter.cues
    if text.casefold() == _OFF:
        if not any(each.round == number for each in cues):
            raise Refused(f"round {number} has no cue")
        context.update(cues=tuple(each for each in cues if each.round != number))
        context.say_to_gm("Round {number} has no cue any more.", number=number)
        return
    _refuse_a_past_round(context, number)
    if len(cues) >= limits.CUES:
        raise Refused(f"a fight holds at most {limits.CUES} cues")
    context.update(cues=tuple(sorted([*cues, Cue(number, text)], key=lambda each: each.round)))
    context.say_to_gm("For round {number}: {text}", number=number, text=text)


@command(
    "marker",
    Section.PREPARING,
    "something that has a turn but is no creature",
    Name("name", hint="a name and its initiative, as in: Rising tide 10"),
    LastNumber("initiative", hint="its initiative"),
    Flag("hidden", key="hidden"),
    example="marker Rising tide 10",
)
def marker(context: CommandContext, name: str, initiative: Number, hidden: bool = False) -> None:
    made = context.change(rounds.add_marker(context, name, initiative), hidden=hidden)
    if context.encounter.round:
        context.say("{marker} has a turn.", marker=made)
    else:
        context.say_to_gm("{marker} has a turn.", marker=made)
