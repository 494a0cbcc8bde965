"""Offering a reaction between a roll and its consequence, on one key.

Only one that could change the outcome is offered. On a line nobody is asked: `react=NAME` says who
takes what. A defence that the rules have chosen before the dice is the same question, which
`defences.py` asks earlier.
"""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from tracker.dice.notation import Dice
from tracker.engine.effects import kinds
from tracker.engine.game.reactions import Reaction
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import BuilderLine, Option, Setting, Stop
from tracker.errors import Refused, unknown
from tracker.model.encounter import Combatant
from tracker.text import Number, capitalised, figure, key_of, listed, signed

REACT, NONE, ASK = "react", "none", "ask"
ATTACKED, HIT, FALLS_SHORT = "{who} attacks you", "{who} hits you", "Your roll falls short"
_NOT_NEEDED = "it would have changed nothing"


def with_letters(options: Sequence[Option]) -> tuple[Option, ...]:
    """Each gets the first letter of its label that no other has."""
    found: list[Option] = []
    for option in options:
        letters = (x for x in option.label.lower() + ascii_lowercase if x in ascii_lowercase)
        free = (x for x in letters if all(x != other.letter for other in found))
        found.append(option._replace(letter=next(free, "")))
    return tuple(found)


def question(key: str, who: Combatant, label: str, options: Sequence[Option], default: str) -> Stop:
    lettered = with_letters(options)
    return Stop(
        "question", key, label, options=lettered, default=default, chooser=who.id, occasion=ATTACKED
    )


def declared(resolution: Resolution, key: str = REACT) -> list[str]:
    """The names, or their beginnings, that the GM has given ahead."""
    has_its_own = key == REACT and resolution.action is not None and key in resolution.action.keys
    text = "" if has_its_own else resolution.draft.values.get(key, "")
    return [word.strip() for word in text.split(",") if word.strip() not in ("", ASK)]


def is_meant(typed: str, name: str) -> bool:
    """Each word that is typed begins one of the name's, as in `smite 2`."""
    words = key_of(name).split("_")
    return all(any(word.startswith(part) for word in words) for part in key_of(typed).split("_"))


def is_declared(resolution: Resolution, name: str, key: str = REACT) -> bool:
    return any(is_meant(word, name) for word in declared(resolution, key))


def know_of(resolution: Resolution, name: str, hindrance: str = "") -> None:
    """One that `react=` may name in this action, whether or not it comes to be offered."""
    resolution.reactions_known.setdefault(name, hindrance or _NOT_NEEDED)


def of(resolution: Resolution, who: Combatant) -> list[Reaction]:
    """The reactions that it could take against the action under way."""
    action = resolution.action.name if resolution.action else ""
    if resolution.actor is None or resolution.actor.id == who.id:
        return []
    # Only of a single target can the GM's word mean that it has one which its sheet lacks.
    is_the_only_one = not resolution.horde and [x.id for x in resolution.targets] == [who.id]
    known = resolution.game.choices.reactions(who, declared(resolution) if is_the_only_one else ())
    for each in known:
        know_of(resolution, each.name, each.hindrance)
    return [each for each in known if each.answers(action) and not each.hindrance]


def show_line(resolution: Resolution, who: Combatant, known: Sequence[Reaction]) -> None:
    """For saying ahead that one is taken wherever it matters, so that the odds count it."""
    if not known or any(line.key == REACT for line in resolution.steps.unsorted_lines()):
        return
    options = (
        Option(ASK, "offered if it matters"),
        *(Option(each.name, each.name, _gist(each)) for each in known),
        Option(NONE, NONE),
    )
    current = next((x for x in options[1:] if is_declared(resolution, x.value)), options[0])
    setting = Setting("choice", current.value, options, is_a_defence=True)
    detail = f"{listed([x.name for x in known], 'or')}, if it matters"
    line = BuilderLine(REACT, "reaction", current.label, setting=setting)
    resolution.show(line._replace(detail=detail, assumed=True) if current.value == ASK else line)
    resolution.not_to_repeat.add(REACT)


def _gist(reaction: Reaction) -> str:
    if reaction.defence:
        return f"{signed(reaction.defence)} to its defence"
    less = f"{reaction.less} less" if reaction.less != Dice() else ""
    times = f"×{figure(reaction.times)}" if reaction.times != 1 else ""
    return ", ".join(filter(None, (less, times)))


def expected_defence(resolution: Resolution, known: Sequence[Reaction]) -> Number:
    """What those that are declared will add to the number that an attack needs."""
    return max((x.defence for x in known if is_declared(resolution, x.name)), default=0)


def choose(
    resolution: Resolution,
    who: Combatant,
    situation: str,
    would: Mapping[str, str],
    occasion: str,
    key: str = REACT,
) -> str:
    """One of these names, or none. `would` says what each would do. `key` gives one ahead.

    The `situation` is for the GM, and the `occasion` for a player's phone.
    """
    if not would:
        return ""
    if declared(resolution, key):
        name = next((name for name in would if is_declared(resolution, name, key)), NONE)
    else:
        options = [Option(name, name, words) for name, words in would.items()]
        if resolution.horde and resolution.actor:
            aimed_at = listed([each.name for each in resolution.targets]) or who.name
            situation = f"{resolution.actor.name} → {aimed_at}: {situation}"
        stop = question(f"{key}.{who.id}", who, situation, options, default=NONE)
        passing = Option(NONE, NONE, f"{who.name} lets it pass")
        assuming = "with no reaction" if key == REACT else "with nothing added to a hit"
        stop = stop._replace(options=(passing, *stop.options), assuming=assuming, occasion=occasion)
        name = resolution.answer_to_an_offer(stop)
        label = f"{who.name}'s reaction" if key == REACT else f"{who.name} adds"
        resolution.show_answer(stop.key, label, name, is_usual=True)
    if name in would and key == REACT:
        resolution.reactions_known[name] = ""
    return name if name in would else ""


def offer(
    resolution: Resolution,
    who: Combatant,
    situation: str,
    would: Mapping[Reaction, str],
    occasion: str = HIT,
) -> Reaction | None:
    """As `choose`. One that is taken is paid for, and has the step in hand."""
    if resolution.actor is None:
        return None
    name = choose(
        resolution, who, situation, {x.name: words for x, words in would.items()}, occasion
    )
    if (taken := next((each for each in would if each.name == name), None)) is None:
        return None
    step = resolution.steps.play(taken.name, who)
    resolution.rules.take_reaction(resolution, who, taken, resolution.actor)
    resolution.steps.in_hand = step
    return taken


def against_a_hit(
    resolution: Resolution, who: Combatant, turning: Sequence[Reaction], sums: str
) -> Number:
    """What it adds to its defence, with one of those that would turn the hit. 0 if it does not."""
    attack = resolution.steps.in_hand
    taken = offer(resolution, who, f"Hit, {sums}", dict.fromkeys(turning, "would turn it"))
    if taken:
        line = BuilderLine("", "defence", value=Dice(bonus=taken.defence), stack="target")
        resolution.show(line._replace(source="reaction"))
        resolution.decide("turns the hit")
    resolution.steps.in_hand = attack
    return taken.defence if taken else 0


def against_harm(resolution: Resolution, who: Combatant, points: int) -> int:
    """Offer a reaction that lessens damage. Returns the points that are left."""
    if not (points and resolution.game.pack.reactions):
        return points
    known = [x for x in of(resolution, resolution.now(who)) if not (x.defence or x.moment)]
    would = {x: words for x in known if (words := _would_leave(x, points))}
    before = resolution.steps.in_hand
    if (taken := offer(resolution, who, f"{points} damage", would)) is None:
        return points
    step = resolution.steps.in_hand
    less = resolution.roll(f"{{who}}'s {taken.name}", taken.less, who=who, by=who, step=step).total
    left = _left(taken, points, less)
    step.decide(f"{points} becomes {left}")
    resolution.steps.in_hand = before
    if before.total != points or before.name != kinds.TAKES:
        kinds.show_rolled(resolution, who, "", points)
    cut = BuilderLine("", taken.name, value=Dice(bonus=left - points), source="reaction")
    kinds.show_on_the_way(resolution, who, [cut])
    return left


def _left(reaction: Reaction, points: int, less: Number) -> int:
    return int(round(max(points - max(less, 0), 0) * reaction.times, 6))


def _would_leave(reaction: Reaction, points: int) -> str:
    """Empty where it would take nothing off."""
    if reaction.less.terms:
        return f"would take {reaction.less} off it"
    left = _left(reaction, points, reaction.less.bonus)
    return f"would make it {left}" if left < points else ""


def account_for_the_declared(resolution: Resolution, known: Mapping[str, str]) -> None:
    """Once the action is done. `known` says why each was not taken, if it was not."""
    for word in (each for each in declared(resolution) if each != NONE):
        meant = {name: why for name, why in known.items() if is_meant(word, name)}
        if not known:
            raise Refused(f"the target has no reaction to this: leave out {REACT}=")
        if not meant:
            raise Refused(unknown("reaction of the target", word, known))
        if all(meant.values()):
            name, why = next(iter(meant.items()))
            resolution.hint(f"{capitalised(name)} was not used: {why}.")
