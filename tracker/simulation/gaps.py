"""What the sheets lack for a simulation, and what on them it does not use."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.play.tactics import Tactic, Use
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.simulation.outset import Outset
from tracker.simulation.policy import Policy


class Gap(NamedTuple):
    who: Combatant
    words: str
    is_grave: bool = False  # The figures mean little while it stands.


def those_to_leave_out(outset: Outset, policy: Policy) -> list[Gap]:
    """One who cannot fall would keep its side from ever losing. A whole side of such stays in."""
    reasons = {who.id: _why_it_cannot_fall(outset, policy, who) for who in outset.followed}
    found = []
    for who in (who for who in outset.followed if reasons[who.id]):
        if not all(reasons[each.id] for each in outset.followed if each.allied(who)):
            also = "" if _is_armed(outset, policy, who) else ", and has nothing to attack with"
            found.append(Gap(who, f"is left out, since it {reasons[who.id]}{also}", is_grave=True))
    return found


def _why_it_cannot_fall(outset: Outset, policy: Policy, who: Combatant) -> str:
    if policy.tactics.score.health(who) is None:
        return "has no hit points on its sheet"
    lack = ""
    for foe in _kinds_of_foe(outset, policy, who):
        for act in (act for each in _hostile(policy, foe) for act in each.acts):
            if not (lack := _lack_of(policy, who, policy.appraiser.refusal(act, foe, who))):
                return ""
    return lack


def _lack_of(policy: Policy, who: Combatant, refusal: str) -> str:
    """Such as `has no AC`, where that is what the refusal says of this one."""
    name = policy.appraiser.kind_of(who).name
    return refusal.removeprefix(f"{name} ") if refusal.startswith(f"{name} has no ") else ""


def _kinds_of_foe(outset: Outset, policy: Policy, who: Combatant) -> list[Combatant]:
    foes = [other for other in outset.followed if not other.allied(who)]
    return list({id(policy.appraiser.kind_of(each)): each for each in reversed(foes)}.values())


def _hostile(policy: Policy, who: Combatant) -> list[Tactic]:
    return [each for each in policy.all_of(who) if not each.heals]


def _is_armed(outset: Outset, policy: Policy, who: Combatant) -> bool:
    """With something that its own sheet has all the figures for."""
    return any(
        not (why := policy.appraiser.worth(act, who, foe).why_not) or _lack_of(policy, foe, why)
        for tactic in _hostile(policy, who)
        for act in tactic.acts
        for foe in _kinds_of_foe(outset, policy, who)
    )


def of(outset: Outset, policy: Policy) -> list[Gap]:
    """It tries all that each can do, which may take a moment."""
    score = policy.tactics.score
    counted = (x for x in outset.followed if x.in_party or x.arrives or score.fights_on(x))
    lairs = (who for who in outset.encounter.combatants if who.marker and who.owner)
    party_first = sorted([*counted, *lairs], key=lambda who: not who.in_party)
    return [gap for who in party_first for gap in _of_one(outset, policy, who)]


def _of_one(outset: Outset, policy: Policy, who: Combatant) -> Iterator[Gap]:
    tactics, foes = policy.tactics, _kinds_of_foe(outset, policy, who)
    if not who.marker and (why := _why_it_cannot_fall(outset, policy, who)):
        yield Gap(who, f"{why}, and cannot fall", is_grave=True)
    useful = [each for each in _hostile(policy, who) if _is_of_use(policy, each, who, foes)]
    lacking = {
        (tactic.name, why): bool(_lack_of(policy, foe, why))
        for tactic in _hostile(policy, who)
        for act in tactic.acts
        for foe in foes
        if (why := policy.appraiser.worth(act, who, foe).why_not)
    }
    is_grave = not who.marker
    if not _is_armed(outset, policy, who):
        yield Gap(who, f"has nothing to attack with{tactics.what_it_lacks(who)}", is_grave)
    elif not (lacking or any(each.use is not Use.AFTER_ANOTHER for each in useful)):
        yield Gap(who, "has nothing that would tell on these foes", is_grave)
    for (name, why), is_the_foes in sorted(lacking.items()):
        unused_how = "is not used on all" if is_the_foes else "is not used"
        yield Gap(who, f"{name} {unused_how}, since {why}")
    known = {each.name for each in (*useful, *policy.heals(who))} | {name for name, _ in lacking}
    known |= {name for each in useful for act in each.acts for _, name in act.values}
    unused = [x for x in tactics.names_on_the_sheet(outset.encounter, who) if x not in known]
    parts = (x for x in tactics.not_played(who) if not x.endswith(tuple(unused)))
    if left := [*dict.fromkeys(unused), *parts]:
        yield Gap(who, ", ".join(left))


def _is_of_use(policy: Policy, tactic: Tactic, who: Combatant, foes: list[Combatant]) -> bool:
    """Whether it does anything to a foe, or might to one that has some condition."""
    worths = (policy.appraiser.worth(act, who, foe) for act in tactic.acts for foe in foes)
    return any(x.harm or x.hindrance or (x.is_ruled_out and not x.why_not) for x in worths)


def in_words(gaps: list[Gap]) -> list[str]:
    """Those with the same to tell share a sentence."""
    by_words: dict[str, list[str]] = {}
    for gap in gaps:
        by_words.setdefault(gap.words, []).append(gap.who.name)
    return [f"{names.in_a_word(these)}: {words}." for words, these in by_words.items()]
