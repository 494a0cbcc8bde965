"""Points besides health, such as sanity."""

from tracker.engine import conditions
from tracker.engine.narration import party_only
from tracker.engine.resolution import Resolution
from tracker.model.encounter import Combatant, Condition


def change(resolution: Resolution, who: Combatant, name: str, by: int) -> None:
    """They stay between 0 and their most. At 0 comes the pool's condition, if it has one."""
    pack, who = resolution.game.pack, resolution.now(who)
    points, title = resolution.game.score.points_in(who, name), pack.sheet[name].title.lower()
    if points.now is None:
        resolution.confide(
            "For the GM to apply to {who}, whose sheet has no {pool}: {by:+}.",
            who=who,
            pool=title,
            by=by,
        )
        return
    left = max(0, min(points.now + by, points.most))
    resolution.write(who, **{name: left})
    resolution.say(
        "{who} {verb} {amount}{pool}{score}.",
        who=who,
        verb="regains" if by > 0 else "loses",
        amount=party_only(who, "{points} ", points=abs(by)),
        pool=title,
        score=party_only(who, " ({left}/{most})", left=left, most=points.most),
    )
    resolution.show_effect(f"{who.name}'s {title}: {points.now} → {left}")
    empty = pack.pools[name].empty
    if empty and not left and not who.has(empty):
        conditions.announce(resolution, who, conditions.afflict(resolution, who, Condition(empty)))
