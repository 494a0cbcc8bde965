"""Counters: giving one, and spending it."""

from collections.abc import Sequence

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, command
from tracker.commands.parameters.base import Suggestion, Trailing
from tracker.commands.parameters.values import LastNumber, Name, Text
from tracker.commands.parameters.who import Who
from tracker.commands.scope import Scope
from tracker.commands.words import Word, quote
from tracker.engine.effects import counters
from tracker.engine.game.sheet_figures import counters_of
from tracker.errors import Refused
from tracker.model import counters as model_counters
from tracker.model.encounter import Combatant, Counter
from tracker.text import is_number, key_of, listed, read_choice

_OFF = "off"


class _Size(Trailing):
    """`20`, `17/20` or `off`."""

    def fits(self, word: Word) -> bool:
        is_an_amount = is_number(word.text.partition("/")[0])
        return not word.quoted and (is_an_amount or word.text.casefold() == _OFF)


@command(
    "counter",
    Section.COMBATANTS,
    "give a counter, such as arrows or spell slots; or change one",
    Who("who"),
    Name("name", hint="a name, how many, and what it is for: arrows 20 for=bow"),
    _Size("size", label="20 | 17/20 | off", optional=True),
    Text("spent_by", key="for", label="WEAPON"),
    Text("reset", key="reset", label="turn|round|short|long"),
    Text("recharge", key="recharge", label="5"),
    example="counter Ana arrows 20 for=bow",
    bookkeeping=True,
)
def counter(
    context: CommandContext, who: list[Combatant], name: str, size: str = "", **settings: str
) -> None:
    """One that it has already keeps whatever is not given anew."""
    for owner in who:
        if size.casefold() == _OFF:
            _take_away(context, owner, _named(context.scope, owner, name))
            continue
        held = counters_of(context.game.pack, owner)
        made = next((each for each in held if key_of(each.name) == key_of(name)), None)
        if made is None and not size:
            raise Refused(f"say how many, as in: {name} 20")
        made = made or Counter(name, now=0, most=0)
        if size:
            now, most = model_counters.read_amount(size)
            made = made._replace(now=now, most=most)
        for key, text in settings.items():
            made = model_counters.with_setting(made, "for" if key == "spent_by" else key, text)
        if "spent_by" in settings:
            made = made._replace(
                spent_by=tuple(_spender_named(context, owner, x) for x in made.spent_by)
            )
        context.put(model_counters.put(owner, made))
        context.say_to_gm("{who} has {counter}.", who=owner, counter=model_counters.described(made))


def _take_away(context: CommandContext, owner: Combatant, gone: Counter) -> None:
    if gone not in owner.counters:
        raise Refused(f"everyone has {gone.name} in {context.game.pack.title}")
    context.put(model_counters.without(owner, gone.name))
    context.say_to_gm("{who} no longer counts {name}.", who=owner, name=gone.name)


def _spender_named(context: CommandContext, owner: Combatant, text: str) -> str:
    """A weapon, an action or a defence, by its beginning or by a part that only one has."""
    pack = context.game.pack
    gear = pack.sheet.get(pack.gear)
    rules = (action.rule for action in pack.actions.values() if action.rule)
    weapons = (key for action in pack.actions.values() if (key := action.keys.get("weapon")))
    offered = context.game.choices.on_sheet(context.encounter, owner)
    known = [
        *(record["name"] for record in pack.value(owner, pack.gear) or []),
        *(x.values["weapon"] for x in offered if x.who == owner.id and "weapon" in x.values),
        *(pack.tables[gear.table].names if gear and gear.table else ()),
        *(choice for key in weapons for choice in key.choices),
        *pack.actions,
        *(rule.opposed.label for rule in rules if rule.opposed),
        counters.REACTION,
    ]
    first_spellings = {key_of(each): each for each in reversed(known)}
    spenders = list(reversed(first_spellings.values()))
    matching = [each for each in spenders if key_of(text) in key_of(each)]
    return matching[0] if len(matching) == 1 else read_choice("weapon or action", text, spenders)


def _held(scope: Scope, owners: Sequence[Combatant]) -> list[Counter]:
    held = {c.name: c for who in owners for c in counters_of(scope.game.pack, who)}
    if not held:
        whom = listed([who.name for who in owners])
        raise Refused(f"there is no counter on {whom}: `counter` gives one")
    return list(held.values())


def _named(scope: Scope, owner: Combatant, name: str) -> Counter:
    held = {each.name: each for each in _held(scope, [owner])}
    return held[read_choice(f"counter of {owner.name}", name, held)]


class _HeldCounter(Name):
    def options(self, scope: Scope) -> list[str]:
        return [each.name for each in _held(scope, scope.subjects or scope.encounter.combatants)]

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        """`a2` is two arrows. A word of a name comes before an amount, so `2` finds `slot 2`."""
        held, text = _held(scope, scope.subjects), text.strip()
        start = text.rstrip("0123456789").removesuffix("-")
        found = []
        for word, how_many in dict.fromkeys([(text, ""), (start.strip(), text[len(start) :])]):
            for each in (c for c in held if f" {word}".casefold() in f" {c.name}".casefold()):
                note = f"{model_counters.gauge(each)}  spend {how_many or 1}"
                found.append(Suggestion(each.name, note, f"{_in_quotes(each.name)} {how_many}"))
        return found


def _in_quotes(name: str) -> str:
    """So that the 2 of `slot 2` is not taken for how many."""
    return quote(f"{name} ")


@command(
    "spend",
    Section.COMBATANTS,
    "spend from a counter; below 0 gives some back",
    Who("who"),
    _HeldCounter("name", hint="a counter, and how many if not 1"),
    LastNumber("count", label="N", optional=True, whole=True),
    example="spend Ana arrows 2",
)
def spend(
    context: CommandContext, who: list[Combatant], name: str, count: int | None = None
) -> None:
    for owner in who:
        whole_name = key_of(f"{name} {count}")
        if count and whole_name in (key_of(each.name) for each in _held(context.scope, [owner])):
            spent, how_many = _named(context.scope, owner, whole_name), 1  # Such as `slot 2`.
        else:
            spent, how_many = _named(context.scope, owner, name), 1 if count is None else count
        if not how_many or (how_many < 0 and spent.now == spent.most):
            raise Refused(
                f"that would change nothing: {owner.name} has {model_counters.described(spent)}"
            )
        counters.change(context, owner, spent, -how_many)
