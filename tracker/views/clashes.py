"""Attacks and blasts in the words of the story: who struck whom, and who fell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.model import names
from tracker.model.log import Entry
from tracker.model.steps import NO_HARM, Affected
from tracker.model.wording import Purpose
from tracker.text import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ENDINGS = (
    ("man", "men"),
    ("lf", "lves"),
    ("rf", "rves"),
    ("ief", "ieves"),
    ("ey", "eys"),
    ("y", "ies"),
)
_DEAD = "dead"


def is_a_clash(entry: Entry) -> bool:
    is_whole = entry.actor_name and entry.targets and entry.target_names and entry.verdict
    return bool(is_whole) and any(each.purpose is Purpose.CLASH for each in entry.sentences)


def is_an_attack(entry: Entry) -> bool:
    """As against a blast, which catches all of its targets at once."""
    aims_at_each = len(entry.targets) == 1 or "attacks" in entry.outcome
    return is_a_clash(entry) and entry.attacks is not None and aims_at_each


def told(clashes: Sequence[Entry], twists: Sequence[str]) -> str:
    """One clash, or attacks by copies of one creature. `twists` come before what they led to."""
    first, affected = clashes[0], _added_up(clashes)
    hurt = {blow.victim for entry in clashes for blow in entry.blows}
    if not is_an_attack(first):
        head = _blast(first, bool(affected))
    elif len(clashes) > 1 or _horde_of(first) or first.attacks not in ((0, 1), (1, 1)):
        head = _volley(clashes)
    elif not _succeeds(first):
        head = f"{first.actor_name} misses {first.target_names[0]}{_with(first)}"
    else:
        victim = affected.get(first.targets[0], Affected(first.targets[0], first.target_names[0]))
        head = _hit(first, victim)
        # Its harm and its fall are told by now, which leaves its conditions.
        affected[victim.id] = Affected(victim.id, victim.name, gained=_gains(victim))
        hurt.discard(victim.id)
    fates = "; ".join(_fates(list(affected.values()), hurt))
    if twists:
        return " ".join([f"{head}.", *twists, *([f"{fates}."] if fates else [])])
    return f"{head}: {fates}." if fates else f"{head}."


def _added_up(clashes: Sequence[Entry]) -> dict[int, Affected]:
    """What an attacker gains by its own attack, such as a lost knife, is no part of the story."""
    found: dict[int, Affected] = {}
    for entry in clashes:
        for each in entry.verdict.affected if entry.verdict else ():
            if each.id == entry.actor:
                each = each._replace(gained=())
            if before := found.get(each.id):
                took, gained = before.took + each.took, before.gained + each.gained
                each = each._replace(took=took, gained=gained, down=before.down or each.down)
            found[each.id] = each
    return found


def _with(entry: Entry) -> str:
    if entry.using in ("", "attack"):  # It may be called just that.
        return ""
    return f" with {'the ' if entry.using[:1].islower() else ''}{entry.using}"


def _succeeds(entry: Entry) -> bool:
    success = entry.verdict.success if entry.verdict else None
    return bool(entry.outcome.get("hit") if success is None else success)


def _does_no_harm(entry: Entry) -> bool:
    return entry.verdict is not None and NO_HARM in entry.verdict.effects


def _hit(entry: Entry, victim: Affected) -> str:
    how = ", a critical hit" if entry.outcome.get("critical") else ""
    if victim.took:
        how += f"{',' if how else ''} for {victim.took} damage"
    elif victim.now and not victim.down:
        how += f" ({victim.now})"
    elif _does_no_harm(entry):
        how += ", to no effect"
    verb = "fells" if victim.down else "hits"
    return f"{entry.actor_name} {verb} {victim.name}{_with(entry)}{how}"


def _horde_of(entry: Entry) -> list[str]:
    return [each.name for each in entry.verdict.attempts] if entry.verdict else []


def _volley(attacks: Sequence[Entry]) -> str:
    actors = (name for entry in attacks for name in _horde_of(entry) or [entry.actor_name])
    attackers = list(dict.fromkeys(actors))
    whom = _together([name for entry in attacks for name in entry.target_names])
    hits, made = (sum(each) for each in zip(*(x.attacks or (0, 1) for x in attacks), strict=True))
    who, s = (attackers[0], "s") if len(attackers) == 1 else (_so_many(attackers), "")
    often = f" {_times(made)}" if made != len(attackers) else ""
    result = f"hit{s} {'each time' if hits == made else _times(hits)}"
    result = result if hits else "misses" if s else "miss"
    return f"{who} attack{s} {whom}{often}, and {result}"


def _blast(entry: Entry, does_anything: bool) -> str:
    """It may catch others than it was aimed at, so after a miss only its fates name anyone."""
    who, whom = entry.actor_name, _together(entry.target_names)
    aims = f"{who} aims at {whom}{_with(entry)}"
    if "hit" in entry.outcome and not _succeeds(entry):
        return f"{aims}, and {'it strays' if does_anything else 'misses'}"
    if _does_no_harm(entry):
        return f"{aims}, to no effect"
    return aims if len(entry.targets) == 1 else f"{who} catches {whom}{_with(entry)}"


def _gains(each: Affected) -> tuple[str, ...]:
    """Of one who falls, only death is worth telling."""
    return tuple(name for name in dict.fromkeys(each.gained) if name == _DEAD or not each.down)


def _fates(affected: list[Affected], hurt: set[int]) -> Iterator[str]:
    """Those who fare alike are told of together, and the fallen come first."""
    alike: dict[tuple[bool, int, bool, tuple[str, ...]], list[str]] = defaultdict(list)
    for each in sorted(affected, key=lambda each: (not each.down, each.id)):
        took, is_hurt = 0 if each.down else each.took, each.id in hurt and not each.down
        alike[each.down, took, is_hurt, _gains(each)].append(each.name)
    for (down, took, is_hurt, gained), these in alike.items():
        s, are = ("s", "is") if len(these) == 1 else ("", "are")
        states = ["hurt", *gained] if is_hurt and not took else list(gained)
        facts = [f"fall{s}"] if down else [f"take{s} {took} damage"] if took else []
        if facts := [*facts, *([f"{are} {listed(states)}"] if states else [])]:
            yield f"{_together(these)} {' and '.join(facts)}"


def _together(these: Sequence[str]) -> str:
    return names.listed_in_short(list(dict.fromkeys(these)))


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{_number(count)} times"


def _so_many(copies: Sequence[str]) -> str:
    """`Six Goblins`. A name that may not end in its noun, as `Swarm of Rats`, gets no plural."""
    kind = names.split_number(copies[0])[0]
    are_alike = all(names.split_number(each)[0] == kind for each in copies)
    if " of " in kind or not (are_alike and kind.replace(" ", "").isalpha() and kind.isascii()):
        return _together(copies)
    plurals = (kind.removesuffix(one) + many for one, many in _ENDINGS if kind.endswith(one))
    usual = kind + ("es" if kind.endswith(("s", "x", "ch", "sh")) else "s")
    plural = usual if kind.casefold().endswith(("human", "shaman")) else next(plurals, usual)
    return f"{_number(len(copies)).capitalize()} {plural}"
