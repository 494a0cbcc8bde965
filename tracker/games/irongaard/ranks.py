"""A combatant's rank with a group of weapons, and the stars that raise it."""

from typing import NamedTuple

from tracker.engine.facade import ActionContext, Pack, Record, Written, counted, party_only

STARS_TO_RISE = 5


class Proficiency(NamedTuple):
    """The rank and stars that count for one aim. The GM may have typed them over the sheet's."""

    group: str
    rank: str
    stars: int


def _with_stars(rank: str, stars: int) -> str:
    return f"{rank} {'★' * stars}".strip()


def progress(pack: Pack, held: Record) -> str:
    """Such as `swords, veteran ★★★★, 1 more for champ`."""
    ladder, stars = pack.tables["melee"].names, min(held.get("stars", 0), STARS_TO_RISE - 1)
    rank = held.get("rank", ladder[0])
    higher = [f"{STARS_TO_RISE - stars} more for {x}" for x in ladder[ladder.index(rank) + 1 :]]
    return ", ".join([held["name"], _with_stars(rank, stars), *higher[:1]])


def _on_sheet(context: ActionContext, group: str) -> Record:
    ranks = context.sheets.records(context.actor, "ranks")
    return next((held for held in ranks if held["name"].casefold() == group.casefold()), {})


def choose(context: ActionContext, group: str) -> Proficiency:
    """Gives the rank its line in the builder."""
    held = _on_sheet(context, group)
    name = held.get("name", group)
    line, rank = context.line_for("rank", held.get("rank"), "sheet")
    if context.given("rank") is not None and "rank" not in held:
        _write_down(context, name, "rank", rank)
    stars = context.given("stars")
    if stars is None:
        stars = held.get("stars", 0)
    else:
        _write_down(context, name, "stars", stars)
    context.resolution.show(line._replace(detail=_with_stars(rank, stars)))
    return Proficiency(group, rank, stars)


def _write_down(context: ActionContext, group: str, key: str, value: str | int) -> None:
    """A repeat of the action must read it from the sheet, where a star may have changed it."""
    context.sheets.put(context.actor, f"ranks.{key}", value, group)
    context.resolution.not_to_repeat.add(key)


def earn_star(context: ActionContext, proficiency: Proficiency, kind: str) -> None:
    who, group = context.actor, proficiency.group
    held = _on_sheet(context, group)
    # A rank that is typed for this one roll does not replace the sheet's.
    rank, stars = held.get("rank", proficiency.rank), proficiency.stars + 1
    if stars < STARS_TO_RISE:
        reward = f"a star ({counted(stars, 'star')} with {group})"
    else:
        ladder = context.pack.tables[kind].names
        rank, stars = ladder[min(ladder.index(rank) + 1, len(ladder) - 1)], 0
        reward = f"a fifth star, and now ranks as {rank} with {group}"
    context.result(rank=rank, stars=stars)
    name = held.get("name", group)
    context.sheets.put(who, "ranks.rank", rank, name)
    context.sheets.put(who, "ranks.stars", stars, name)
    earns = party_only(who, "{who} earns {reward}.", who=who, reward=Written(reward))
    context.resolution.say_detail("{earns}", earns=earns)
    context.resolution.show_effect(f"{who.name} earns {reward}")
