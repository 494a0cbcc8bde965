"""Who is in the fight: adding, removing and editing combatants."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.commands.call import Call
from tracker.commands.sheet_edits import Edit
from tracker.commands.words import Args, everyone, joined
from tracker.dice.notation import parse
from tracker.errors import Refused, shown, unknown
from tracker.fight import names, order
from tracker.fight.model import Combatant
from tracker.files.library import Library
from tracker.rules import turns
from tracker.rules.play import Play, gm
from tracker.text import listed, read_name

_COPIES = re.compile(r"[x×]([0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?)", re.IGNORECASE)


def add(play: Play, call: Call) -> None:
    words, count = call.args.words, "1"
    if len(words) > 1 and not words[-1].quoted and (found := _COPIES.fullmatch(words[-1].text)):
        words, count = words[:-1], found[1]
    if not words:
        raise Refused("name who joins, as in: add Goblin x4 hp=7")
    name, library = read_name(joined(words)), call.session.library
    pairs = [(key, value) for key, value in call.args.pairs if key != "rolls"]
    item = library.get(name)
    if item and item.members is not None:
        if count != "1":
            raise Refused(f"{shown(item.name)} is a party, which joins once")
        members = Counter(item.members).items()
        creatures = [{**_member(library, item.name, each), "count": n} for each, n in members]
    else:
        creatures = [{**(item.data if item else {"name": name}), "count": count}]
    try:
        bring_in(play, creatures, pairs, bool(item))
    except Refused as why:
        given = any(str(why).startswith(f"{key}:") for key, _ in pairs)
        if item and item.path and not given:
            raise Refused(f"{item.path}: {item.name}: {why}") from None
        raise


def _member(library: Library, party: str, name: str) -> Mapping[str, Any]:
    item = library.get(name)
    if item is None or item.members is not None:
        known = (item.name for item in library.items.values())
        raise Refused(f"the party {shown(party)} has an {unknown('member', name, known)}")
    return {"side": "party", **item.data}


def bring_in(
    play: Play,
    creatures: Iterable[Mapping[str, Any]],
    pairs: Iterable[tuple[str, str]] = (),
    from_library: bool = False,
) -> None:
    """Each creature has a `name`, perhaps a `count`, and fields. `pairs` go on top of them all."""
    joined: list[Combatant] = []
    remarks: dict[str, None] = {}
    for creature in creatures:
        name = read_name(str(creature["name"]))
        count = play.roll(
            f"how many {name}", parse(str(creature.get("count", 1))), at_once=True
        ).total
        if count < 1:
            raise Refused(f"the number of copies is at least 1, not {count}")
        if len(play.encounter.combatants) + count > limits.COMBATANTS:
            raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants")
        own = {key: value for key, value in creature.items() if key not in ("name", "count")}
        overridden = {key.casefold() for key, _ in pairs}
        overridden |= {f"max_{key}" for key in overridden}
        fields = [*((k, v) for k, v in own.items() if k not in overridden), *pairs]
        if "name" in overridden:
            raise Refused("the name comes first, as in: add Goblin hp=7")
        play.encounter, called = names.new_names(play.encounter, name, int(count))
        copies = []
        for each in called:
            number = play.new_id()
            edit = Edit(play, Combatant(number, each, tie=number), fields)
            remarks |= {r: None for r in edit.new_fields if r.split()[0].casefold() in overridden}
            copies.append(edit.who)
        _seat(play, copies, name)
        joined += copies
    for hidden in (False, True):
        if these := [who for who in joined if who.hidden == hidden]:
            verb = "join" if len(these) > 1 else "joins"
            how = gm(", from the library" * from_library + ", hidden" * hidden)
            play.say(f"{listed([who.name for who in these])} {verb} the fight{how}.", *these)
    for remark in remarks:
        play.confide(remark)
    if play.encounter.round:
        turns.roll_for_newcomers(play)
        if play.encounter.turn is None and not play.encounter.over:
            turns.hand_to(play, turns.top(play))


def _seat(play: Play, copies: list[Combatant], name: str) -> None:
    """Newcomers fall in with their group, or with a side that shares one turn."""
    first, everyone_else = copies[0], play.encounter.combatants
    group = f"{name} group" if first.group.casefold() == "yes" else first.group
    allies = [who for who in everyone_else if who.allied(first)]
    if not group and first.initiative is None:
        group = next((who.group for who in allies if who.group == who.side), "")
    phase = allies[0].phase if allies else 0
    leader = next((who for who in everyone_else if group and who.group == group), None)
    place = leader.place if leader else first.place._replace(phase=phase)
    seated = (
        evolve(c.placed(place), group=group) if group else evolve(c, phase=phase) for c in copies
    )
    play.encounter = play.encounter.put(*seated)


def remove(play: Play, call: Call) -> None:
    turns.remove(play, everyone(play.encounter, call.args.words))


def set_fields(play: Play, call: Call) -> None:
    args = Args.of(call.args.rest, running_on=True)
    chosen = everyone(play.encounter, args.words)
    pairs = [(key, value) for key, value in args.pairs if key != "rolls"]
    if not pairs:
        raise Refused("say what to set, as in: set Mara init=18")
    for who in chosen:
        old = play.now(who)
        edit = Edit(play, old, pairs)
        _replace(play, old, edit.who)
        play.confide(f"{old.name}: {', '.join(edit.said)}.")
        for remark in edit.new_fields:
            play.confide(remark)


def _replace(play: Play, old: Combatant, new: Combatant) -> None:
    encounter = play.encounter
    if new.name != old.name:
        if any(
            c.id != new.id and c.name.casefold() == new.name.casefold()
            for c in encounter.combatants
        ):
            raise Refused(f"someone is called {shown(new.name)} already")
        encounter = names.claimed(encounter, new.name)
    encounter = encounter.put(evolve(new, group=old.group))
    if new.group != old.group:
        encounter = order.ungrouped(encounter, [new])
        mates = [c for c in encounter.combatants if new.group and c.group == new.group]
        place = mates[0].place if mates else encounter.by_id[new.id].place
        encounter = encounter.put(new.placed(place))
    if new.initiative != old.initiative:
        seated = encounter.by_id[new.id]
        encounter = order.moved(encounter, seated, seated.place._replace(initiative=new.initiative))
    play.encounter = encounter


def hide(play: Play, call: Call) -> None:
    for who in everyone(play.encounter, call.args.words):
        play.change(who, hidden=not who.hidden)
        play.say(
            f"{who.name} {'comes into view' if who.hidden else 'is hidden from the players'}.", who
        )
