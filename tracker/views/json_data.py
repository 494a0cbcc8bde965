"""The JSON that the command line prints. Programs rely on each of these fields."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from tracker.dice import cards
from tracker.engine.game import descriptions
from tracker.engine.game.game import Game
from tracker.engine.game.sheet_figures import counters_of
from tracker.model import space, timers, zones
from tracker.model.encounter import Combatant, Counter, Encounter
from tracker.model.log import Entry, Forecast
from tracker.model.secrets import is_hidden
from tracker.model.steps import Ruling
from tracker.storage.codec import to_plain
from tracker.views import fight

_STEERS_A_TERMINAL = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_on_one_line = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def dumps(data: object) -> str:
    return _printable(json.dumps(data, ensure_ascii=False, indent=2))


def dumps_with_log(data: Mapping[str, Any]) -> str:
    """Each entry of its `log` gets one line, since indenting is several times slower."""
    head = (f'  "{key}": {_on_one_line(value)},' for key, value in data.items() if key != "log")
    log = ",".join(f"\n    {_on_one_line(entry)}" for entry in data["log"])
    return _printable("\n".join(["{", *head, f'  "log": [{log}', "  ]", "}"]))


def _printable(text: str) -> str:
    return _STEERS_A_TERMINAL.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _chances(forecast: Forecast) -> dict[str, Any]:
    return forecast.chances | ({"about": True} if forecast.about else {})


def _forecast(entry: Entry) -> dict[str, Any] | None:
    """That of the first target."""
    first = next((each for each in entry.forecasts if each.who in entry.target_names[:1]), None)
    return _chances(first) if first else None


def _totals(entry: Entry) -> Iterator[dict[str, Any]]:
    """Each says `after` how many lines of the stack it comes."""
    lines = 0
    for step in entry.steps:
        lines += len(step.lines)
        if step.stack_total:
            yield _placed(
                Ruling(step.name, step.stack_total, step.stand_in, step.overridden), lines
            )


def _rulings(entry: Entry) -> Iterator[dict[str, Any]]:
    """Each says `after` how many rolls it comes."""
    rolls = 0
    for step in entry.steps:
        rolls += len(step.rolls)
        yield from (_placed(ruling, rolls) for ruling in step.rulings)
        if step.outcome:
            yield _placed(Ruling(step.name, step.outcome, stand_in="~" in step.outcome), rolls)


@lru_cache(maxsize=1024)
def _placed(ruling: Ruling, after: int) -> dict[str, Any]:
    plain: dict[str, Any] = to_plain(ruling)
    return plain | ({"after": after} if after else {})


def _attempts(entry: Entry) -> Iterator[dict[str, Any]]:
    for each in entry.verdict.attempts if entry.verdict else ():
        damage = sum(victim.took for victim in each.affected if victim.id != each.id)
        yield {"who": each.name, "at": each.at, "hit": bool(each.success), "damage": damage}


def of_entry(entry: Entry) -> dict[str, Any]:
    where_they_apply = {
        "who": entry.actor_name or None,
        "at": list(entry.target_names) or None,
        "chance": entry.chance,
        "forecast": _forecast(entry),
        "forecasts": [{"who": each.who} | _chances(each) for each in entry.forecasts] or None,
        "totals": list(_totals(entry)) or None,
        "rulings": list(_rulings(entry)) or None,
        "outcome": entry.outcome or None,
        "attempts": list(_attempts(entry)) or None,
        "picture": to_plain(entry.picture),
        "erased": entry.erased or None,
        "corrected_by": entry.corrected_by,
        "corrects": entry.corrects,
    }
    return {
        "id": entry.id,
        "round": entry.round,
        "time": entry.time,
        "kind": entry.kind,
        "text": entry.text,
        "stack": [line._asdict() for line in entry.stack],
        "rolls": [roll._asdict() for roll in entry.rolls],
        **{key: value for key, value in where_they_apply.items() if value is not None},
    }


def of_resolution(entry: Entry) -> dict[str, Any]:
    data = of_entry(entry)
    kept = {key: data[key] for key in ("stack", "rolls", "text", "forecast") if key in data}
    return kept | {"chance": entry.chance} | entry.outcome


def _of_counter(counter: Counter) -> dict[str, Any]:
    settings = {"for": list(counter.spent_by), "reset": counter.reset, "recharge": counter.recharge}
    return {"now": counter.now, "max": counter.most} | {k: v for k, v in settings.items() if v}


def of_combatant(encounter: Encounter, game: Game, who: Combatant) -> dict[str, Any]:
    defaults = {name: field.default for name, field in game.pack.sheet.items()}
    sheet, card = defaults | who.sheet, descriptions.card_of(game.pack, who.initiative)
    if game.score.change_of_maximum(who) and f"max_{game.pack.health}" in sheet:
        sheet[f"max_{game.pack.health}"] = game.score.maximum(who)
    secrets = [held.name for held in who.conditions if held.secret]
    later = {
        "counters": {c.name: _of_counter(c) for c in counters_of(game.pack, who)},
        "levels": {held.name: held.level for held in who.conditions if held.level},
        **({"card": cards.name(card)} if card else {}),
        **({"marker": True} if who.marker else {}),
        **({"arrives": who.arrives} if who.arrives else {}),
        **({"secrets": secrets} if secrets else {}),
        **({"acted": True} if fight.has_acted(encounter, who) else {}),
    }
    # Where the GM has a field of the same name, that keeps it.
    later = {f"tracker:{key}" if key in sheet else key: value for key, value in later.items()}
    core = {
        "id": who.id,
        "name": who.name,
        "initiative": who.initiative,
        "side": who.side,
        "group": who.group or None,
        "hidden": is_hidden(encounter, who),
        "delayed": who.delayed,
        "down": game.score.down(who),
        "conditions": [held.name for held in who.conditions],
        "timers": {c.name: timers.rounds_left(encounter, c.ends) for c in who.conditions if c.ends},
        "lost": {held.lost_item: held.note for held in who.conditions if held.lost_item},
        "notes": who.notes,
        "at": to_plain(who.position),
        "facing": space.COMPASS[who.facing],
    }
    return sheet | later | core


def _zones(encounter: Encounter) -> Iterator[dict[str, Any]]:
    members = zones.members(encounter)
    for title, zone in zones.by_title(encounter).items():
        yield {"name": title, "inside": [who.name for who in members[zone.id]]}


def of_encounter(encounter: Encounter, game: Game, log: Iterable[Entry]) -> dict[str, Any]:
    return {
        "title": encounter.title,
        "rules": encounter.rules,
        "round": encounter.round,
        "turn": encounter.acting.name if encounter.acting else None,
        "over": encounter.over,
        "scene": encounter.scene | {m.label: m.amount for m in encounter.scene_lines},
        "reminders": [
            {"who": encounter.by_id[each.about].name, "text": each.text}
            for each in encounter.standing_reminders
        ],
        "cues": [cue._asdict() for cue in encounter.cues],
        **({"difficulty": game.bestiary.difficulty(encounter)} if game.bestiary else {}),
        "combatants": [of_combatant(encounter, game, who) for who in encounter.combatants],
        "fuses": [{"name": fuse.name, "round": fuse.round} for fuse in encounter.fuses],
        "zones": list(_zones(encounter)),
        # A program that knows only of `undone` must pass over an erased entry too.
        "log": [of_entry(entry) | {"undone": entry.undone or entry.erased} for entry in log],
    }
