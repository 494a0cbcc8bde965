"""The verdict of a resolution, with what it has done to whom."""

from tracker.engine.run.events import Harmed
from tracker.engine.run.resolution import Resolution
from tracker.model.encounter import Combatant
from tracker.model.steps import NO_HARM, Affected, Verdict


def so_far(resolution: Resolution) -> Verdict | None:
    if (verdict := resolution.verdict) is None:
        return None
    harmed = {event.who for event in resolution.events if isinstance(event, Harmed)}
    involved = harmed | {who.id for who in (resolution.actor, *resolution.targets) if who}
    involved.update(*({x.actor, *x.targets} for x in resolution.draft.interruptions))
    before, after = resolution.start.by_id, resolution.encounter.combatants
    changes = [
        _change(resolution, before[who.id], who)
        for who in after
        if who.id in involved and who.id in before
    ]
    fallen_first = sorted(filter(None, changes), key=lambda each: not each.down)
    verdict = verdict._replace(affected=tuple(fallen_first))
    could_harm = resolution.finished and resolution.could_harm and resolution.targets
    if could_harm and not (verdict.affected or verdict.effects):
        return verdict._replace(effects=(NO_HARM,))
    return verdict


def _change(resolution: Resolution, old: Combatant, new: Combatant) -> Affected | None:
    """None where it took no harm, and nothing shows."""
    score, had = resolution.game.score, {held.title for held in old.conditions}
    was, now = score.in_brief(old), score.in_brief(new)
    harms = (event for event in resolution.events if isinstance(event, Harmed))
    points = sum(event.harm.amount for event in harms if event.who == new.id)
    change = Affected(
        id=new.id,
        name=new.name,
        took=points if score.takes_points else 0,
        was="" if was == now else was,
        now="" if was == now else now,
        gained=tuple(held.title for held in new.conditions if held.title not in had),
        down=score.down(new) and not score.down(old),
    )
    return change if points or change.now or change.gained or change.down else None
