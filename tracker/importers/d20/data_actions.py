"""Actions and traits as JSON and YAML list them: each a name and a text, perhaps with figures."""

import re

from tracker.importers import markup
from tracker.importers.cells import is_blank, is_dice
from tracker.importers.d20.monster import Feature, Strike
from tracker.importers.json_values import (
    JsonObject,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)

_LEGENDARY_USES = re.compile(r"can take ([0-9]) legendary|Legendary Action Uses: ([0-9])", re.I)


def features(actions: object) -> list[Feature]:
    return [feature(action) for action in objects_in(actions)]


def feature(action: JsonObject) -> Feature:
    name = plain(as_text(value_at(action, "name"))).rstrip(".") or "Attack"
    text = plain(as_text(first_value(action, "desc", "Content", "description")))
    usage = value_at(action, "Usage")
    limit = usage.strip("() ") if isinstance(usage, str) else ""
    return Feature(name=name, text=text, limit=limit, strike=_strike(action, name, text))


def plain(text: str) -> str:
    """Without Markdown's emphasis."""
    return markup.with_line_breaks(markup.without_emphasis(text)).strip()


def legendary_uses(text: str) -> str:
    """How many legendary actions it has in a round, if this says so."""
    found = _LEGENDARY_USES.search(text[:300])
    return (found[1] or found[2]) if found else ""


def _strike(action: JsonObject, name: str, text: str) -> Strike | None:
    bonus = value_at(action, "attack_bonus")
    # Older data gives a bonus of 0 to breath weapons and the like.
    if is_blank(bonus) or (str(bonus) == "0" and text):
        return None
    parts = [part for part in objects_in(value_at(action, "damage")) if not value_at(part, "dc")]
    dice = (_damage_dice(part) for part in parts or [action])  # Older data has them on the action.
    damage = "+".join(filter(None, dice)).replace(" ", "")
    is_sound = damage.isdigit() or is_dice(damage)
    return Strike(name, as_whole(bonus, f"the bonus of {name}"), damage if is_sound else "")


def _damage_dice(damage: JsonObject) -> str:
    """If there is a choice, such as one hand or two, the first option is taken."""
    if options := objects_in(value_at(damage, "from", "options") or value_at(damage, "from")):
        damage = options[0]
    dice = as_text(value_at(damage, "damage_dice"))
    bonus = as_whole(value_at(damage, "damage_bonus"), "damage_bonus")
    return f"{dice}{bonus:+}" if dice and bonus else dice
