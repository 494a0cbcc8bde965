"""The verdict of a resolution, with what it has done to whom."""

from tracker.engine.run.events import Harmed
from tracker.engine.run.resolution import Resolution
from tracker.model.encounter import Combatant
from tracker.model.log import Verdict


def so_far(resolution: Resolution) -> Verdict | None:
    if (verdict := resolution.verdict) is None:
        return None
    harmed = {event.who for event in resolution.events if isinstance(event, Harmed)}
    involved = harmed | {who.id for who in (resolution.actor, *resolution.targets) if who}
    before, after = resolution.start.by_id, resolution.encounter.combatants
    changes = [
        _change(resolution, before[who.id], who)
        for who in after
        if who.id in involved and who.id in before
    ]
    effects = [*filter(None, changes), *verdict.effects]
    if resolution.finished and resolution.forecasts and resolution.targets and not effects:
        effects = ["no harm done"]
    return verdict._replace(effects=tuple(effects))


def _change(resolution: Resolution, old: Combatant, new: Combatant) -> str:
    """Such as `Mara takes 11: 28/28 → 17/28, prone`. Empty where nothing shows."""
    if old.sheet is new.sheet and old.conditions is new.conditions:
        return ""
    game, facts, had = resolution.game, [], {held.title for held in old.conditions}
    was, now = (game.score.summary(who) or game.score.state(who) for who in (old, new))
    if was != now:
        facts.append(f"{was} → {now}")
    facts += [held.title for held in new.conditions if held.title not in had]
    if game.score.down(new) and not game.score.down(old) and now != "down":
        facts.append("down")
    harms = (event for event in resolution.events if isinstance(event, Harmed))
    points = sum(event.harm.amount for event in harms if event.who == new.id)
    takes = f" takes {points}" if points and game.score.takes_points else ""
    return f"{new.name}{takes}: {', '.join(facts)}" if facts else ""
