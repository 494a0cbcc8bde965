"""The key under which each field of the model is saved.

These keys are the file format. A field may be renamed freely, by changing only its name here. To
add, drop or rename a key, raise `savefile.FORMAT` and write a step in `migrations/`.
"""

from tracker.dice.rolling import DiceResult
from tracker.model import areas, effects, encounter, log, picture, places, request, steps


def _keys(same: str, **fields_by_key: str) -> dict[str, str]:
    """Keys that are spelt like their fields, and then those that are not."""
    return {key: key for key in same.split()} | fields_by_key


SAVED_KEYS: dict[type, dict[str, str]] = {
    encounter.Encounter: _keys(
        "title rules base round turn over demo next_id scene scene_lines ranges combatants fuses "
        "lapsed reminders deck cues party_from ended_at past_names zones blast",
        reached="latest_round",
        unseen="left_hidden",
        disguised="left_disguised",
        numbers="copy_numbers",
        stacks="saved_stacks",
        counts="tallies",
    ),
    encounter.Combatant: _keys(
        "id name side initiative tie other_place group hidden delayed notes facing sheet "
        "conditions counters origin marker arrives joined_as turn_started turn_ended own_name "
        "unrevealed owner acted_in summoned true_form",
        phase="precedence",
        at="position",
        counts="tallies",
        last="last_stack",
    ),
    places.Point: _keys("x y"),
    places.Place: _keys("initiative tie", phase="precedence"),
    effects.Modifier: _keys("label amount stack"),
    effects.Timer: _keys("round edge anchor place round_seconds"),
    effects.Condition: _keys(
        "name ends modifiers note absent level edge edge_against ongoing held_by save secret "
        "source until part_of zone keeps resist immune vulnerable max_hp speed grants rules",
        item="lost_item",
        at="item_position",
        taken_by="item_holder",
    ),
    effects.RepeatedSave: _keys("ability needs magic worsens_to when times"),
    effects.Source: _keys("who strength", **{"with": "using"}),
    effects.Zone: _keys(
        "id effect when gives side spares on radius area struck struck_in", at="position"
    ),
    areas.Area: _keys("shape size width heading across", at="position"),
    areas.Blast: _keys("name area owner rings"),
    encounter.TrueForm: _keys("sheet lent_counters"),
    effects.Ongoing: _keys("when hurts kind heals remind by_its_source"),
    encounter.Counter: _keys("name now reset recharge", **{"max": "most", "for": "spent_by"}),
    encounter.Reminder: _keys("round turn about text"),
    encounter.Cue: _keys("round text"),
    encounter.PastName: _keys("who name"),
    encounter.Lapsed: _keys("id condition place zone", who="bearer", was="bearer_was"),
    encounter.SavedStack: _keys("action targets overrides", keys="values", lines="own_lines"),
    encounter.Origin: _keys("name rules file bundled held given rolled"),
    encounter.Fuse: _keys("id name round action owner radius data", at="position", mapped="on_map"),
    log.Entry: _keys(
        "id round time kind undone erased corrected_by actor targets chance steps outcome picture "
        "changes library request corrects other_versions forecasts assuming verdict blows fallen",
        redo="can_redo",
        who="actor_name",
        at="target_names",
        **{"with": "using"},
    ),
    log.Change: _keys("was now", at="path"),
    steps.Step: _keys(
        "name who at rolls total against outcome change table row lines sum stand_in overridden "
        "rulings"
    ),
    steps.StackLine: _keys("label value stack detail source stand_in overridden"),
    steps.LoggedRoll: _keys("label dice shown total typed faces overridden"),
    steps.Ruling: _keys("label value stand_in overridden"),
    steps.Verdict: _keys("word success sums affected effects attempts"),
    steps.Attempt: _keys("id name at word success sums affected hits attacks"),
    steps.Affected: _keys("id name took was now gained down"),
    log.Forecast: _keys("who unharmed hurt down about"),
    log.Blow: _keys("victim points source"),
    log.LibraryEdit: _keys("file kind name was now"),
    log.LibraryWrite: _keys("file edits copy checksum"),
    picture.Picture: _keys("caption marks centre rings unit cells lit"),
    picture.Mark: _keys("label glyph note", at="position"),
    picture.Ring: _keys("radius label stand_in"),
    request.Request: _keys("command arguments draft unattended"),
    request.Interruption: _keys("at prefix action actor targets after_the_roll", lines="own_lines"),
    request.Draft: _keys(
        "overrides pins rolls assumes_range interruptions", keys="values", lines="own_lines"
    ),
    DiceResult: _keys("shown total faces typed complication final overruled"),
}

# These matter only while a request is under way, but for sentences, which `saves/marks.py` writes.
NEVER_SAVED: dict[type, set[str]] = {
    log.Entry: {"sentences"},
    encounter.Combatant: {"placeholder"},
    request.Request: {"based_on"},
    request.Draft: {"typed_rolls", "accepted", "asking"},
}
