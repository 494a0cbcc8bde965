"""Moving the turn, and the order of turns."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Name
from tracker.commands.parameters.who import Several, by_id
from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.commands.words import Word, joined
from tracker.engine.play import rounds
from tracker.engine.play.play import play_of
from tracker.engine.turns import deck, turns
from tracker.engine.turns.initiative import Roller
from tracker.errors import Refused
from tracker.model import names, order
from tracker.model.encounter import Combatant, Encounter
from tracker.text import Number, counted, listed

_TO_BE_ROLLED = ("-", "?")


@command("next", Section.TURNS, "next turn", takes=Takes.FUSE_KEYS, depends_on_turn=True)
def next_turn(context: CommandContext) -> None:
    rounds.advance(context)


@command(
    "back",
    Section.TURNS,
    "back a turn, restoring what ran out",
    bookkeeping=True,
    depends_on_turn=True,
)
def back(context: CommandContext) -> None:
    rounds.retreat(context)


def _rollers(scope: Scope) -> list[Roller]:
    turns.need_someone(scope.encounter)
    return play_of(scope.game).initiative.rollers(scope.encounter.creatures)


class _Results(Parameter):
    """Typed in the order of the rollers, and kept by the id of each roller's first member."""

    def read(self, words: Sequence[Word], scope: Scope) -> list[dict[str, Number]]:
        texts, rollers = joined(words).replace(",", " ").split(), _rollers(scope)
        if len(texts) > len(rollers):
            who = listed([roller.name for roller in rollers])
            raise Refused(f"that is {counted(len(texts), 'result')} for {len(rollers)}: {who}")
        results: list[dict[str, Number]] = []
        for roller, text in zip(rollers, texts, strict=False):
            total = {} if text in _TO_BE_ROLLED else {"total": deck.read(scope.game.pack, text)}
            results.append({"who": roller.members[0].id, **total})
        return results

    def resolve(self, argument: Any, scope: Scope) -> dict[int, Number | None]:
        return {by_id(each["who"], scope).id: each.get("total") for each in argument}

    def spell(self, argument: Any, scope: Scope) -> str:
        return " ".join(str(each.get("total", "-")) for each in argument)

    def hint_for(self, text: str, scope: Scope) -> str:
        typed, told = text.replace(",", " ").split(), []
        for place, roller in enumerate(_rollers(scope)):
            if roller.members[0].in_party or place <= len(typed):
                told.append(f"{roller.name} {typed[place] if place < len(typed) else '…'}")
        if scope.game.pack.initiative.cards:
            return f"{', '.join(told)}: such as KS, 10h or joker; the tracker deals the rest"
        return f"{', '.join(told)}; the tracker rolls the rest"


@command(
    "initiative",
    Section.TURNS,
    "type the party's initiative, and roll the rest",
    _Results("results", label="17 14 9", optional=True, asked=True),
    takes=Takes.ROLLS,
)
def initiative(context: CommandContext, results: dict[int, Number | None] | None = None) -> None:
    """Whoever is named or has none rolls. If that is nobody, everyone rolls afresh."""
    before, rollers, results = context.encounter, _rollers(context.scope), results or {}
    named = {r.name: results[c.id] for r in rollers for c in r.members if c.id in results}
    typed = {name: total for name, total in named.items() if total is not None}
    lacking = [
        roller
        for roller in rollers
        if roller.name in named or any(who.initiative is None for who in roller.members)
    ]
    opened = turns.opener(context)
    # The GM has just typed what the players rolled, and means the tracker to roll the rest.
    context.draft = evolve(context.draft, asking=context.draft.asking._replace(party_rolls=False))
    context.play.initiative.roll(context, lacking or rollers, typed)
    opens = turns.opener(context)
    if opened and opens and before.turn == opened.id != opens.id:
        turns.hand_to(context, opens)  # At the top of a round, new initiative decides who opens it.
    elif before.acting and _gone_by(context.encounter) - _gone_by(before):
        name = before.acting.name
        context.hint(f"The turn stays with {name}: go back for those who have moved above.")


def _gone_by(encounter: Encounter) -> set[int]:
    """Those whose turn in this round has passed."""
    return {who.id for who in takewhile(lambda c: c.id != encounter.turn, encounter.combatants)}


@command(
    "start", Section.TURNS, "roll what initiative is lacking, and begin round 1", takes=Takes.ROLLS
)
def start(context: CommandContext) -> None:
    rounds.start(context)


@command(
    "delay",
    Section.TURNS,
    "whoever is acting waits",
    Several("who", label="WHO", optional=True, selection=None),
    takes=Takes.FUSE_KEYS,
    depends_on_turn=True,
)
def delay(context: CommandContext, who: Sequence[Combatant] = ()) -> None:
    acting = context.encounter.acting
    if who and (acting is None or not who[0].shares_turn(acting)):
        raise Refused(f"it is not {who[0].name}'s turn: only whoever is acting can delay")
    rounds.delay(context)


@command(
    "resume",
    Section.TURNS,
    "one who waited steps in now",
    Several("who", label="WHO", optional=True, selection=Selection.SELECTED_IF_WAITING),
    takes=Takes.ROLLS,
    depends_on_turn=True,
)
def resume(context: CommandContext, who: Sequence[Combatant] = ()) -> None:
    waiting = [each for each in context.encounter.combatants if each.delayed]
    if not waiting:
        raise Refused("nobody is delaying")
    who = who or waiting
    if not all(each.shares_turn(who[0]) for each in who):
        raise Refused(f"say who steps in: {listed([each.name for each in who], 'or')}")
    turns.step_in(context, who[0])


_TIED = Several("who", label="WHO", selection=Selection.SELECTED)


@command("earlier", Section.TURNS, "move up among ties", _TIED, bookkeeping=True)
def earlier(context: CommandContext, who: list[Combatant]) -> None:
    context.encounter, other = order.swapped(context.encounter, who[0], step=-1)
    context.say_to_gm("{who} now goes before {other}.", who=who[0], other=other)


@command("later", Section.TURNS, "move down among ties", _TIED, bookkeeping=True)
def later(context: CommandContext, who: list[Combatant]) -> None:
    context.encounter, other = order.swapped(context.encounter, who[0], step=1)
    context.say_to_gm("{who} now goes after {other}.", who=who[0], other=other)


@command(
    "group",
    Section.TURNS,
    "the marked share one turn",
    Several("who"),
    Name("name", key="name"),
)
def group(context: CommandContext, who: list[Combatant], name: str = "") -> None:
    encounter = context.encounter
    taken = {other.group for other in encounter.combatants if other not in who}
    stem, _ = names.split_number(who[0].name)
    called = names.group_called(encounter, name or f"{stem} group")
    if not name and called in taken:
        called = f"{who[0].name}'s group"
    if len(who) < 2 and called not in taken:
        raise Refused("a group needs two or more: mark them, or name them")
    _share_a_turn(context, who, called)


def _share_a_turn(context: CommandContext, members: list[Combatant], name: str) -> None:
    context.encounter = order.grouped(order.ungrouped(context.encounter, members), members, name)
    verb = "share" if len(members) > 1 else "has"
    context.say_to_gm("{members} {verb} a turn, as {name}.", members=members, verb=verb, name=name)


@command("ungroup", Section.TURNS, "a turn of its own again", Several("who"))
def ungroup(context: CommandContext, who: list[Combatant]) -> None:
    members = [each for each in who if each.group]
    if not members:
        raise Refused("nobody there is in a group")
    context.encounter = order.ungrouped(context.encounter, members)
    context.say_to_gm("A turn of their own for {members}.", members=members)


@command("sides", Section.TURNS, "each side shares one turn")
def sides(context: CommandContext) -> None:
    turns.need_someone(context.encounter)
    for side, members in context.encounter.sides().items():
        _share_a_turn(context, members, side)
