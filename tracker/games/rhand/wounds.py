"""Physical Damage (PD) on the sheet, the roll to stay conscious, and the time to heal."""

from typing import NamedTuple

from tracker.engine.facade import (
    ZERO_TO_99,
    Combatant,
    Field,
    Pack,
    Resolution,
    TableRow,
    counted,
    gm,
    party_only,
)

_WEEKS_FOR_DISABLING = 4


class Wound(NamedTuple):
    """What one hit does to its victim."""

    location: str
    pd: int
    disabled: bool


def _knockout_row(pack: Pack, total_pd: int, kv: int) -> TableRow:
    return pack.tables["knockout"].at(round(total_pd / max(kv, 1), 9))


def stays_conscious(
    resolution: Resolution,
    pack: Pack,
    who: Combatant | None,
    total_pd: int,
    kv: int,
    at_once: bool = False,
) -> bool:
    """`kv` is its Knockout Value. With `at_once` the tracker rolls, and asks nothing."""
    row = _knockout_row(pack, total_pd, kv)
    if "needs" not in row.data:
        return True
    step = resolution.steps.play("Knockout", who)
    field = Field("knockout_needs", "int", label="to stay conscious, needs")
    cell, stand_in = pack.tables["knockout"].figure(row, "needs"), row.stand_in and not at_once
    needs = resolution.rule(field, row.data["needs"], stand_in=stand_in, figure=cell)
    rolled = resolution.roll(
        "knockout", ZERO_TO_99, by=who, at_once=at_once, step=step, alike=lambda x: x >= needs
    ).total
    conscious = resolution.outcome("conscious", rolled >= needs)
    resolution.results["knockout_needs"] = needs
    mark = "~" if row.stand_in and field.name not in resolution.draft.overrides else ""
    step.decide("conscious" if conscious else "knocked out", f"{mark}{needs}")
    resolution.say(
        "{who} stays conscious{sums}." if conscious else "{who} is knocked out{sums}.",
        who=who or "The target",
        sums=gm(" ({rolled:02} against {mark}{needs})", rolled=rolled, mark=mark, needs=needs),
    )
    return conscious


def write_down(
    resolution: Resolution, pack: Pack, who: Combatant, wound: Wound, total_pd: int, conscious: bool
) -> None:
    who = resolution.now(who)
    if wound.pd:
        earlier = pack.value(who, "wounds") or []
        described = f"{wound.location} {wound.pd} PD".strip()
        resolution.write(who, pd=total_pd, wounds=[*earlier, described])
    limbs = pack.value(who, "disabled") or []
    if wound.disabled and wound.location not in limbs:
        resolution.write(who, disabled=[*limbs, wound.location])
    if not conscious:
        resolution.write(who, conscious=False)


def time_to_heal(pack: Pack, who: Combatant) -> str:
    """Empty for the unhurt and the dead. Taking PD for the Damage Total makes it a stand-in."""
    pd, table = pack.value(who, "pd"), pack.tables["healing_weeks"]
    if pd <= 0 or who.has("dead"):
        return ""
    row = table.band(pd)
    weeks = (row or table.rows[-1]).value
    if pack.value(who, "disabled"):
        weeks += _WEEKS_FOR_DISABLING
    return f"{'' if row else 'over '}~{counted(weeks, 'week')}"


def list_survivors(resolution: Resolution) -> None:
    for who in resolution.encounter.combatants:
        if time := time_to_heal(resolution.game.pack, who):
            resolution.say_phrase(party_only(who, "{who} heals in {time}.", who=who, time=time))
