"""Damage against Strength, and the wound ladder."""

from tracker.dice.notation import Dice, amount, parse
from tracker.fight import timers
from tracker.fight.model import Combatant, Condition, Modifier
from tracker.games.d6 import rolls
from tracker.rules import conditions
from tracker.rules.act import Act
from tracker.rules.fields import Field
from tracker.rules.pack import Pack
from tracker.rules.play import Play, gm
from tracker.text import Number, counted, figure

LADDER = (
    "none",
    "stunned",
    "wounded",
    "wounded-twice",
    "incapacitated",
    "mortally-wounded",
    "killed",
)
_WORSENS = {
    ("wounded", "wounded"): "wounded-twice",
    ("wounded-twice", "wounded"): "incapacitated",
    ("incapacitated", "wounded"): "mortally-wounded",
    ("incapacitated", "incapacitated"): "mortally-wounded",
    ("mortally-wounded", "incapacitated"): "killed",
    ("mortally-wounded", "mortally-wounded"): "killed",
}
DYING = "rounds_dying"


def after(before: str, result: str) -> str:
    return _WORSENS.get((before, result)) or max(before, result, key=rung)


def rung(wound: str) -> int:
    return LADDER.index(wound) if wound in LADDER else 0


def resist(act: Act, who: Combatant, damage: Dice, resistance: Dice | None = None) -> None:
    play, table = act.play, act.pack.tables["wounds"]
    resistance = resistance or rolls.resistance_dice(act, who)
    dealt = rolls.flagged(play, f"damage to {who.name}", damage)
    resisted = rolls.flagged(play, f"{who.name}'s resistance", resistance)
    field = Field("result", "choice", choices=table.names)
    result = play.rule(field, table.at(dealt.total - resisted.total).name, of=who.name)
    known = act.known("wound", who) if "wound" in act.keys else None
    before = known.value if known else act.sheets.get(who, "wound") or "none"
    play.results.setdefault("wound", after(before, result))
    sums = f"{damage}: {figure(dealt.total)} against {figure(resisted.total)}"
    sums += ", a complication" * (dealt.complication or resisted.complication)
    if act.native:
        suffer(play, act.pack, who, before, result, sums, amount(act.stat("strength", who).value))
    elif result == "none":
        play.say(f"{who.name} is unharmed{gm(f' ({sums})')}.", who)
    else:
        act.for_gm(who, f"{result.replace('-', ' ')} ({sums})")


def suffer(
    play: Play, pack: Pack, who: Combatant, before: str, result: str, sums: str, strength: Dice
) -> None:
    now = after(before, result)
    who = play.write(who, wound=None if now == "none" else now)
    this_round = timers.timer(play.encounter, 1, None, "round")
    said = {"none": "unharmed", "stunned": "stunned"}.get(result, now.replace("-", " "))
    if result != "none" and now == before and rung(now) >= rung("incapacitated"):
        said = f"still {now.replace('-', ' ').replace('killed', 'dead')}"
    elif result == "stunned":
        stuns = pack.value(who, "stuns") + 1
        play.write(who, stuns=stuns)
        ends = this_round._replace(round=this_round.round + 1)
        stun = Condition("stunned", ends, (Modifier("stunned", "-1D"),))
        conditions.afflict(play, who, stun, again=True)
        if stuns >= strength.pool:
            conditions.afflict(play, who, Condition("unconscious"))
            said += " and falls unconscious"
    elif result != "none":
        conditions.afflict(play, who, Condition("prone"))
        if now in ("wounded", "wounded-twice"):
            conditions.afflict(play, who, Condition("out of actions", this_round))
    play.say(f"{who.name} is {said}{gm(f' ({sums})')}.", who)


def cling_to_life(play: Play, who: Combatant) -> None:
    rounds = who.counts.get(DYING, 0) + 1
    play.change(who, counts=who.counts | {DYING: rounds})
    # Two dice are never less than 2, so nobody is asked to roll for nothing.
    total: Number = play.roll(f"{who.name} clings to life", parse("2D")).total if rounds > 2 else 2
    spent = counted(rounds, "round")
    sums = gm(f" ({figure(total)} against {spent})" if rounds > 2 else f" ({spent}: no risk yet)")
    if play.outcome("dies", total < rounds, of=who.name):
        play.write(who, wound="killed")
        play.say(f"{who.name} dies{sums}.", who)
    else:
        play.say(f"{who.name} clings to life{sums}.", who)
