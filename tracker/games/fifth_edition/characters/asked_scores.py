"""A score that a feature goes by and the sheet lacks: it is asked for once, and kept."""

from attrs import evolve

from tracker.engine.facade import ActionContext, Combatant, Pace


def with_its_score(context: ActionContext, who: Combatant, score: str, why: str) -> Combatant:
    """A typed line cannot be asked, and goes without."""
    resolution = context.resolution
    if resolution.pace is Pace.UNATTENDED and f"{score}.{who.id}" not in resolution.draft.values:
        return who
    field, label = context.pack.sheet[score], f"{who.name}'s {score.capitalize()} score, for {why}"
    asked = evolve(field, name=f"{score}.{who.id}", label=label, default=None)
    resolution.write(who, **{score: resolution.ask_for_sheet(asked, is_kept=True)})
    resolution.put(context.fight_game.sheets.after_edit(who, resolution.now(who)))
    return resolution.now(who)
