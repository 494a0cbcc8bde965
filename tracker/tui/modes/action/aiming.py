"""Aiming an area on the whole screen's map. It leads back to the builder."""

from math import dist

from attrs import evolve

from tracker.engine.game import aiming
from tracker.engine.game.aiming import AIM, AREA, Aiming, AimPoint
from tracker.engine.run.undertaking import Undertaking
from tracker.errors import Refused
from tracker.model import areas, space
from tracker.model.areas import Template
from tracker.model.encounter import Combatant
from tracker.model.scale import Body
from tracker.text import figure, in_units, marked
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing
from tracker.tui.modes.action.builder_view import BuilderView
from tracker.tui.modes.arrows import stepped
from tracker.tui.modes.base import ClosingMode
from tracker.tui.panes import battle_map
from tracker.tui.panes.map_grid import Lit
from tracker.views.map import scene

_FIRST_RADIUS = 2  # Cells, where the GM has yet to say what shape it has.
_USUAL_DIRECTION = 0


def open_if_called_for(view: BuilderView) -> None:
    """For a breath or a spell whose shape is known, unless the GM has marked its targets."""
    found = view.builder.context.aiming
    is_open = view.answer is None and not (view.reopened or view.state.marks)
    if (
        found
        and is_open
        and found.coverage.template
        and not (found.area or found.coverage.is_fixed)
    ):
        view.state.mode = AimMode(view)


class AimMode(ClosingMode):
    """Nothing of it reaches the builder before Enter."""

    place = Place.PAGE

    def __init__(self, view: BuilderView) -> None:
        super().__init__(view.state, back=view)
        context = view.builder.context
        assert isinstance(context.undertaking, Undertaking) and context.aiming
        self._view, self._map = view, battle_map.WholeMap()
        self._game, self._encounter = context.game, context.undertaken_in
        self._chosen, self._actor = context.undertaking.chosen, context.undertaking.actor
        self._name = context.using or self._chosen.action.label
        self._scale = self._game.ground.scale
        self._values, coverage = dict(view.builder.draft.values), context.aiming.coverage
        self._is_fixed = coverage.is_fixed
        self._template = coverage.template or Template("circle", _FIRST_RADIUS * self._scale.step)
        if coverage.template is None:
            self._values[AREA] = str(self._template)
        shaped = coverage._replace(template=self._template)
        self._aim = context.aiming.aim or aiming.likeliest(
            self._game, self._encounter, self._actor, shaped, context.targets
        )

    @property
    def _aimed(self) -> Aiming | None:
        """None while a cone or a line points at the actor's own place."""
        values = self._values | {AIM: str(self._aim)}
        try:
            return aiming.of(self._game, self._encounter, self._chosen, self._actor, values)
        except Refused:
            return None

    def key(self, key: str) -> None:
        if point := stepped(self._aim.point, key, self._scale):
            self._aim = self._aim._replace(point=point)
        elif key == "t":
            self._aim_at_the_next()
        elif key in ("[", "]") and self._template.shape == "wall":
            self._turn(1 if key == "]" else -1)
        elif key in ("c", "+", "-") and not self._is_fixed:
            self._reshape(key)
        elif key in ("enter", "tab"):
            self._take()
            if key == "tab":
                self._view.key(key)
        elif key == "escape":
            self.close()
        else:
            raise does_nothing(key, "while aiming: Enter takes the aim, and Esc leaves it")

    def _aim_at_the_next(self) -> None:
        """Foes first, and of them the nearest."""
        actor, ground = self._actor, self._game.ground
        others = [x for x in self._encounter.creatures if x.id != actor.id and x.position]
        others = [who for who in others if self._game.choices.is_exposed(who)]
        others.sort(key=lambda who: (actor.allied(who), ground.distance(actor, who)))
        if not (places := list(dict.fromkeys(who.position for who in others if who.position))):
            raise Refused("nobody else is on the map")
        now = places.index(self._aim.point) if self._aim.point in places else -1
        self._aim = self._aim._replace(point=places[(now + 1) % len(places)])

    def _turn(self, eighths: int) -> None:
        area = (aimed := self._aimed) and aimed.area
        now = round(area.heading / 45) if area else _USUAL_DIRECTION
        self._aim = AimPoint(self._aim.point, (now + eighths) % len(space.COMPASS))

    def _reshape(self, key: str) -> None:
        shape, size, width = self._template
        if key == "c":
            shape, width = areas.SHAPES[(areas.SHAPES.index(shape) + 1) % len(areas.SHAPES)], 0
        else:
            size = max(size + self._scale.step * (1 if key == "+" else -1), self._scale.step)
        self._template = Template(shape, size, width)
        self._values[AREA] = str(self._template)

    def _take(self) -> None:
        """A range that was typed would say otherwise than the aim."""
        builder = self._view.builder
        values = {key: text for key, text in self._values.items() if key != "range"}
        draft = evolve(builder.draft, values=values | {AIM: str(self._aim)})
        self._view.change(builder.request.with_draft(draft))
        self._view.follow_builder()
        self.close()

    def pane(self, view: Viewport) -> Pane:
        aimed, actor, scale = self._aimed, self._actor, self._scale
        blast = aimed.blast(self._name, actor) if aimed else None
        shown = scene.for_the_gm(evolve(self._encounter, blast=blast), self._game)
        caught = aimed.caught if aimed else ()
        has_a_point = self._template.shape != "around"
        cell = scale.cell_of(self._aim.point) if has_a_point else None
        lit, width = Lit(actor.id, {who.id for who in caught}, cell), self._map.key_width(view)
        above = [cells.text(f"Caught: {len(caught) or 'nobody'}", "title")]
        for who in caught[: view.height - 2]:
            if aimed and (token := shown.token_of(who.id)):
                above.append(battle_map.row_of(scale, token, lit, self._note(aimed, who), width))
        own = Body(actor.position or self._aim.point, self._game.ground.across(actor))
        extremes = blast.area.extremes(scale) if blast else []
        wanted = [Body(self._aim.point) if has_a_point else own, *map(Body, extremes), own]
        above += [(), *battle_map.those_off_the_map(self._encounter, width)]
        made = self._map.pane(shown, lit, wanted, above, view)
        return made._replace(title=f"{self._name}: {actor.name}")

    def _note(self, aimed: Aiming, who: Combatant) -> str:
        side = "ally" if who.allied(self._actor) and aimed.coverage.picks != "allies" else ""
        away = dist(
            *map(self._scale.on_the_plane, (self._aim.point, who.position or self._aim.point))
        )
        rings = (x for x in aimed.coverage.rings if space.tenths(away) <= x.radius)
        ring = next((marked(each.label, each.stand_in) for each in rings), "")
        return f"{side} {ring}".strip()

    def notice(self, width: int) -> list[Row]:
        aimed, unit, point = self._aimed, self._scale.unit, self._aim.point
        said, doubt = self._template.in_words(unit), ""
        if aimed is None:
            doubt = f": aim it away from {self._actor.name}"
        elif self._template.shape != "around":
            said += f" at {figure(point.x)},{figure(point.y)}"
            said += f", {in_units(aimed.distance, unit)} away" if aimed.distance else ""
            if aimed.is_out_of_range:
                doubt = f": out of a range of {figure(aimed.coverage.range)}"
        return [((f" {self._name}", "key"), (f", {said}", ""), (doubt, "warn"))]

    def footer(self) -> FooterKeys:
        keys = [("arrows", "aim"), ("t", "target"), ("Enter", "take")]
        keys += [("[ ]", "turn")] if self._template.shape == "wall" else []
        keys += [] if self._is_fixed else [("+ -", "size"), ("c", "shape")]
        return [*keys, ("Tab", "roll"), ("Esc", "by hand")]
