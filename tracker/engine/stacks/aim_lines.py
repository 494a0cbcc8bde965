"""The lines of an action that can be aimed on the map, and the blast that it leaves there."""

from tracker.engine.game.aiming import AIM, AREA, SPARE, Aiming
from tracker.engine.run.events import Event, FightEnded, TurnEnded
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import NOBODY, BuilderLine, Setting
from tracker.engine.stacks.action_context import ActionContext
from tracker.model import names
from tracker.text import figure, in_units


def show(context: ActionContext, aiming: Aiming) -> None:
    resolution, unit = context.resolution, context.fight_game.pack.scale.unit
    resolution.not_to_repeat |= {AIM, SPARE}
    setting = Setting("text", str(aiming.aim or ""), wants="a position such as 10,-5, or a name")
    if aiming.area is None:
        resolution.show(BuilderLine(AIM, AIM, "at a point on the map", setting=setting))
        return
    resolution.show(BuilderLine(AIM, AIM, aiming.area.template.in_words(unit), setting=setting))
    if given := resolution.draft.values.get(AREA):
        own = Setting("text", given, wants="a shape and a size, such as cone 15")
        resolution.show(BuilderLine(AREA, AREA, given, setting=own))
    if not aiming.coverage.is_fixed:
        _show_the_spared(resolution, aiming)
        if aiming.is_out_of_range:
            away, most = in_units(aiming.distance, unit), figure(aiming.coverage.range)
            context.point_out(f"the aim point is {away} away, out of a range of {most}")
        resolution.update(blast=aiming.blast(context.action.label, context.actor))


def _show_the_spared(resolution: Resolution, aiming: Aiming) -> None:
    if aiming.caught or aiming.spared:
        given = resolution.draft.values.get(SPARE, "")
        setting = Setting("text", given, wants="whom it leaves out, with commas between")
        detail = names.of(aiming.spared) or NOBODY
        resolution.show(BuilderLine(SPARE, "spares", detail, setting=setting, assumed=not given))


def leave_on_the_map(context: ActionContext) -> None:
    """Once the action is done, and until the turn ends. What has become a zone shows as that."""
    resolution, encounter = context.resolution, context.resolution.encounter
    if (blast := encounter.blast) is None:
        return
    is_a_zone = any(zone.area == blast.area for zone in encounter.zones)
    if is_a_zone or blast.area.shape == "around" or encounter.acting is None:
        resolution.update(blast=None)
    elif blast.area == context.area:
        resolution.update(blast=blast._replace(name=resolution.using or blast.name))


def on_event(resolution: Resolution, event: Event) -> None:
    if resolution.encounter.blast and isinstance(event, TurnEnded | FightEnded):
        resolution.update(blast=None)
