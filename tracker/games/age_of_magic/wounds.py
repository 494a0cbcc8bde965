"""Wounds, from a scratch to a fatal one. A sheet keeps a list of them."""

from tracker.engine.facade import Combatant, Number, Pack, Part, Resolution, TableRow, party_only

NONE = "none"
FATAL = "fatal"


def for_excess(pack: Pack, excess: Number) -> str:
    """The wound that so much damage over resistance leaves."""
    return pack.tables["wounds"].at(excess).name if excess > 0 else NONE


def in_words(wound: str) -> str:
    return {NONE: "no wound", "scratch": wound}.get(wound, f"{wound} wound")


def held_by(pack: Pack, who: Combatant) -> list[str]:
    """The worst comes last."""
    held = pack.value(who, "wounds") or []
    return [level for level in pack.tables["wounds"].names for name in held if name == level]


def worst(pack: Pack, who: Combatant) -> TableRow | None:
    held = held_by(pack, who)
    return pack.tables["wounds"].named(held[-1]) if held else None


def penalty(pack: Pack, who: Combatant) -> Number:
    wound = worst(pack, who)
    return wound.data["penalty"] if wound else 0


def shifted(pack: Pack, wound: str, levels: int) -> str:
    """So many levels worse; or better, below 0."""
    ladder = (NONE, *pack.tables["wounds"].names)
    return ladder[min(max(0, ladder.index(wound) + levels), len(ladder) - 1)]


def penalty_to_show(wound: TableRow) -> Number:
    """That of a fatal wound is not worth telling, since its victim rolls no more."""
    return 0 if wound.name == FATAL else wound.data["penalty"]


def suffer(
    resolution: Resolution, pack: Pack, who: Combatant, wound: str, cause: Part = ""
) -> None:
    if wound == NONE:
        resolution.say("{who} is not wounded{cause}.", who=who, cause=cause)
        return
    held = pack.value(resolution.now(who), "wounds") or []
    resolution.write(who, wounds=[*held, wound])
    cost = penalty_to_show(pack.tables["wounds"].named(wound))
    resolution.say(
        "{who} takes a {wound}{cost}{cause}.",
        who=who,
        wound=in_words(wound),
        cost=party_only(who, " ({penalty:+})", penalty=cost) if cost else "",
        cause=cause,
    )
