"""The weeks that wounds take to heal."""

from tracker.engine.facade import Combatant, Pack, Resolution, counted, party_only

_WEEKS_FOR_DISABLING = 4


def time_for(pack: Pack, who: Combatant) -> str:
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
        if time := time_for(resolution.game.pack, who):
            resolution.say_phrase(party_only(who, "{who} heals in {time}.", who=who, time=time))
