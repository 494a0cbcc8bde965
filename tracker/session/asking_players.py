"""The rolls and choices that the tracker awaits of players, as far as they may know of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tracker.commands.context import CommandContext
from tracker.commands.scope import Scope
from tracker.dice import rolling
from tracker.dice.terms import Dice
from tracker.engine.play.play import play_of
from tracker.engine.run.stops import Option, Stop, Thrower
from tracker.engine.run.undertaking import Undertaking
from tracker.engine.stacks import told_totals
from tracker.engine.turns import deck
from tracker.errors import Refused
from tracker.model import secrets
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.pack import Pack
from tracker.session import called_totals
from tracker.session.builder import Builder
from tracker.text import capitalised, percent, read_number
from tracker.views.for_players.disguises import Disguises

_MOST_AT_ONCE = 12


class Ask(NamedTuple):
    """One value that is wanted of a player."""

    key: str  # That of its step, or the name of whoever rolls initiative.
    of: tuple[Combatant, ...]  # Any of these may answer: several, where a side rolls as one.
    label: str
    wants: str
    check: Callable[[str], object]  # Refuses what cannot be the answer.
    dice: str = ""  # Without any bonus.
    chance: str = ""
    takes_letters: bool = False
    natural: int | None = None  # For a total: the face of the die that the player can also tell of.
    options: tuple[Option, ...] = ()  # For a choice. The phone sends the number of one, from 1.

    def answer_for(self, sent: str) -> str:
        """As the builder takes it."""
        return self.options[int(sent) - 1].value if self.options else sent

    def in_words(self, answer: str) -> str:
        return next((each.label for each in self.options if each.value == answer), answer)


def for_initiative(scope: Scope) -> list[Ask]:
    pack = scope.game.pack
    wants = (
        "your card, such as KS or 10h" if pack.initiative.cards else "your total, with its bonus"
    )
    return [
        Ask(
            key=roller.name,
            of=seen,
            label="Initiative" + (", one roll for you all" if roller.members[1:] else ""),
            wants=wants,
            check=partial(_check_initiative, pack),
            takes_letters=pack.initiative.cards,
        )
        for roller in play_of(scope.game).initiative.rollers(scope.encounter.creatures)
        if (seen := tuple(who for who in roller.members if who.in_party and not who.hidden))
    ]


def _check_initiative(pack: Pack, text: str) -> None:
    """It goes into a line with the others', so it has to be one word."""
    if " " in text or "," in text:
        raise Refused("send it as one word, with no space or comma")
    deck.read(pack, text)


def in_the_builder(builder: Builder) -> list[Ask]:
    """The step at hand, and the same roll of other players that follows it, such as their saves."""
    if builder.stop and builder.stop.chooser:
        return list(_choice(builder.context, builder.stop))
    asks: list[Ask] = []
    for trial, stop in _stops_alike(builder):
        who = _thrower(trial.context, stop)
        if who is None or any(who.id == ask.of[0].id for ask in asks):
            break
        ask = _ask(trial.context, stop, who)
        asks.append(ask._replace(check=partial(_check_by_trying, trial, stop, ask)))
    return asks


def _check_by_trying(builder: Builder, stop: Stop, ask: Ask, text: str) -> None:
    """The tracker's own reason is worded for the GM, and may tell of secrets."""
    ask.check(text)
    try:
        builder.attempt(builder.with_answer(stop, text))
    except Refused:
        raise Refused(f"{text} cannot be taken here: send {ask.wants}") from None


def _choice(context: CommandContext, stop: Stop) -> Iterator[Ask]:
    """None while the players do not know of the actor: the very offer would tell of it."""
    encounter, actor, disguises = context.encounter, context.actor, Disguises(context.encounter)
    who, acting = encounter.by_id.get(stop.chooser or 0), _those_who_act(context)
    if not (who and who.in_party) or not disguises.unknown.isdisjoint({who.id, *acting}):
        return
    secret_ones = (held for held in who.conditions if held.secret)
    untold = {name for held in secret_ones for name in context.game.pack.granted_by(held)}
    involved = (encounter.by_id[each] for each in acting if each in encounter.by_id)
    is_plain = not any(_has_a_secret(encounter, x) for x in (who, *involved, *context.targets))
    options = tuple(
        Option(each.value, label, disguises.if_harmless(each.note) if is_plain else "")
        for each in stop.options
        if each.value not in untold and (label := disguises.if_harmless(each.label))
    )
    if len(options) < 2:
        return
    name = disguises.name_of(actor.id) if actor and len(acting) == 1 else "Someone"
    label = stop.occasion.replace("{who}", name)
    yield Ask(
        stop.key, (who,), label, "one of these", partial(_check_option, options), options=options
    )


def _those_who_act(context: CommandContext) -> set[int]:
    horde = context.undertaking.horde if isinstance(context.undertaking, Undertaking) else ()
    return {who.id for who in (context.actor, *horde) if who}


def _check_option(options: Sequence[Option], text: str) -> None:
    if text not in (str(number) for number in range(1, len(options) + 1)):
        raise Refused("pick one of the buttons")


def _stops_alike(builder: Builder) -> Iterator[tuple[Builder, Stop]]:
    """Later ones are found by trying the action on, with results that are thrown away."""
    trial, first = builder.fork(), builder.stop
    for _ in range(_MOST_AT_ONCE):
        stop = trial.stop
        if not (first and first.thrower and stop and stop.thrower):
            return
        if _purpose_of(stop.thrower) != _purpose_of(first.thrower):
            return
        yield trial.fork(), stop
        if not stop.players_own:
            return
        try:
            trial.take(trial.with_answer(stop, ""), trial.context.pace)
        except Refused:
            return


def _purpose_of(thrower: Thrower) -> str:
    """Such as `Dex save`, whether it is asked for as dice or as a total."""
    return thrower.purpose.removeprefix("{who}'s ")


def _thrower(context: CommandContext, stop: Stop) -> Combatant | None:
    who = called_totals.thrower_of(context, stop)
    return who if who and who.in_party and not who.hidden else None


def _ask(context: CommandContext, stop: Stop, who: Combatant) -> Ask:
    label, chance = _label(context.encounter, stop), _chance(context, stop)
    if context.aside.startswith(lead := f"{who.name}: "):  # What the roll is for.
        purpose = Disguises(context.encounter).if_harmless(context.aside.removeprefix(lead))
        label += f" ({purpose})" if purpose else ""
    if stop.kind == "total":
        check_figure = partial(told_totals.read, natural=stop.natural)
        return Ask(
            key=stop.key,
            of=(who,),
            label=label,
            wants="your total" + (", such as 11 or 11 fire" if stop.sample_words else ""),
            check=_check_total if stop.sample_words else check_figure,
            chance=chance,
            takes_letters=bool(stop.sample_words),
            natural=stop.natural,
        )
    is_card, span = rolling.is_card(stop.dice), rolling.span(stop.dice)
    if (reading := called_totals.reading_of(context, stop)).as_total:
        wants, dice = "your total, with all that is on your sheet", _in_words(reading.whole.bare)
        return Ask(stop.key, (who,), label, wants, partial(_check_called, reading), dice, chance)
    no_bonus = ", without your bonus" if stop.dice.bonus else ""
    return Ask(
        key=stop.key,
        of=(who,),
        label=label,
        wants=span if is_card else f"what the dice show{no_bonus}: {span}",
        check=partial(rolling.read, stop.dice.bare),
        dice="" if is_card else _in_words(stop.dice.bare),
        chance=chance,
        takes_letters=is_card,
    )


def _in_words(dice: Dice) -> str:
    """`2d20, the lower`, since a player need not know the notation."""
    term, *others = dice.terms
    if others or not term.keep:
        return str(dice)
    word = ("high" if term.keep > 0 else "low") + ("er" if term.number == 2 else "est")
    how_many = f" {abs(term.keep)}" if abs(term.keep) > 1 else ""
    return f"{term._replace(keep=0)}, the {word}{how_many}"


def _check_called(reading: called_totals.Reading, text: str) -> None:
    """The GM's message would tell of the GM's own lines."""
    read_number(text)
    try:
        reading.read(text)
    except Refused:
        raise Refused(f"by your sheet this roll cannot come to {text}: tell the GM") from None


def _check_total(text: str) -> None:
    read_number(next(iter(text.split()), ""))


def _label(encounter: Encounter, stop: Stop) -> str:
    assert stop.thrower
    purpose = _purpose_of(stop.thrower)
    subject = encounter.by_id.get(stop.thrower.subject or 0)
    is_known = subject and not secrets.is_unknown(encounter, subject)
    name = Disguises(encounter).name_of(subject.id) if subject and is_known else "someone"
    label = Disguises(encounter).if_harmless(purpose).replace("{who}", name) or "your roll"
    return capitalised(label)


def _has_a_secret(encounter: Encounter, who: Combatant) -> bool:
    return secrets.is_a_secret(encounter, who) or any(held.secret for held in who.conditions)


def _chance(context: CommandContext, stop: Stop) -> str:
    """The action's own chance belongs to its actor's first roll. None is told that has a secret."""
    assert stop.thrower
    roller = context.encounter.by_id.get(stop.thrower.who or 0)
    involved = filter(None, (roller, context.actor, *context.targets))
    if any(_has_a_secret(context.encounter, who) for who in involved):
        return ""
    if stop.thrower.chance is not None:
        return f"succeeds: {percent(stop.thrower.chance)}"
    is_first = not context.rolls and stop.kind == "roll" and not stop.players_own
    if is_first and context.chance.value is not None and "save" not in context.chance.of:
        return f"{context.chance.of}: {percent(context.chance.value)}"
    return ""
