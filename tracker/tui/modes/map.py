"""Placing, moving and turning combatants. A move is one log entry, once it is kept."""

from functools import partial

from attrs import evolve

from tracker.commands.parameters.course import AWAY, TOWARD, course_by
from tracker.commands.parameters.values import OFF_THE_MAP
from tracker.errors import Refused
from tracker.model import names, space
from tracker.model.encounter import Combatant
from tracker.model.places import ZERO_POINT
from tracker.model.request import Pace, Request
from tracker.model.scale import Body
from tracker.text import figure, in_units, read_number
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.arrows import stepped
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Choice, Prompt, picker
from tracker.tui.panes.battle_map import WholeMap, those_off_the_map
from tracker.tui.panes.map_grid import Lit
from tracker.tui.state import ScreenState
from tracker.views.map import scene


@on_key("map")
def open_map(state: ScreenState) -> None:
    state.mode = MapMode(state)


class MapMode(ClosingMode):
    place = Place.PAGE

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._ground, self._map = state.session.game.ground, WholeMap()
        self._lift()

    def _lift(self) -> None:
        """One who is not on the map yet starts where there is room, beside its side or anyone."""
        self._who = who = self.state.someone()
        encounter, self._facing = self.state.session.encounter, who.facing
        placed = sorted(
            (x for x in encounter.creatures if x.position), key=who.allied, reverse=True
        )
        near = next((each.position for each in placed if each.position), ZERO_POINT)
        self._position = who.position or self._ground.gathered(encounter, [who], near)[who.id]

    @property
    def _moved(self) -> Combatant:
        return evolve(self._who, position=self._position, facing=self._facing)

    def _submit(self, command: str, **arguments: object) -> None:
        """A zone on its way may call for a roll. The builder then takes the map's place."""
        request = Request(command, {"who": [self._who.id], **arguments})
        submit(self.state, request, Pace.ROLL_THE_REST)

    def _put_down(self) -> bool:
        """Whether the map is still open."""
        if (self._who.position, self._who.facing) != (self._position, self._facing):
            self._submit("place", position=list(self._position), facing=self._facing)
        return self.state.mode is self

    def key(self, key: str) -> None:
        command = self.state.keymap.command(key)
        if position := stepped(self._position, key, self._ground.scale):
            self._position = position
        elif key in ("[", "]"):
            self._facing = (self._facing + (1 if key == "]" else -1)) % len(space.COMPASS)
        elif key in ("tab", "shift+tab", "t", "a", "enter") or command == "map":
            if self._put_down():
                self._go_on(key)
        elif key == "x":
            self._take_off()
        elif command == "apart":
            self._ask_how_far_apart()
        elif key == "escape":
            self.close()
        else:
            raise does_nothing(key, "on the map: Enter keeps the move, Esc drops it")

    def _go_on(self, key: str) -> None:
        """Once the move is kept."""
        if key in ("tab", "shift+tab"):
            self.state.step_selection(1 if key == "tab" else -1)
            self._lift()
        elif key in ("t", "a"):
            self._lift()
            self._ask_for_whom(TOWARD if key == "t" else AWAY)
        else:
            self.close()

    def _ask_how_far_apart(self) -> None:
        def accept(text: str) -> None:
            self.state.session.submit(Request("apart", {"distance": read_number(text)}))
            self.state.mode = MapMode(self.state)

        hint = f"how many {self._ground.scale.unit} lie between them"
        self.state.mode = Prompt(self.state, "set both sides out", accept, hint=hint, back=self)

    def _take_off(self) -> None:
        if self._who.position is None:
            raise Refused(f"{self._who.name} is not on the map yet: Esc leaves it off")
        self.close_and(partial(self._submit, "place", position=OFF_THE_MAP))

    def _ask_for_whom(self, relation: str) -> None:
        state, who, unit = self.state, self._who, self.state.session.game.pack.scale.unit
        others = (each for each in state.session.encounter.combatants if each.id != who.id)
        far = {x.id: self._ground.distance(self._moved, x) or 0 for x in others if x.position}
        if not far:
            raise Refused("nobody else is on the map")
        everyone = state.session.encounter.by_id
        foes_first = sorted(far, key=lambda other: (who.allied(everyone[other]), far[other]))
        choices = [Choice(everyone[n].name, f"{figure(far[n])} {unit}", n) for n in foes_first]
        label = f"{who.name} moves {'toward' if relation == TOWARD else 'away from'}"
        then = partial(self._ask_how_far, relation, label)
        state.mode = picker(state, label, choices, then, back=self)

    def _ask_how_far(self, relation: str, label: str, other: Choice) -> None:
        state, unit = self.state, self.state.session.game.pack.scale.unit

        def accept(text: str) -> None:
            course = course_by(relation, other.value, read_number(text) if text else None)
            state.mode = state.main
            self._submit("move", course=course)

        hint = f"how many {unit}" + ("; Enter alone goes all the way" if relation == TOWARD else "")
        state.mode = Prompt(state, f"{label} {other.label}", accept, hint=hint, back=self)

    def pane(self, view: Viewport) -> Pane:
        session, moved = self.state.session, self._moved
        encounter = session.encounter.put(moved)
        shown = scene.for_the_gm(encounter, session.game, first=moved.id)
        above = those_off_the_map(encounter, WholeMap.key_width(view))
        wanted = [Body(self._position, self._ground.across(moved))]
        return self._map.pane(shown, Lit(moved.id), wanted, above, view)

    def notice(self, width: int) -> list[Row]:
        was, now, scale = self._who.position, self._position, self._ground.scale
        how = "at"
        if was and was != now:
            how = f"moves {in_units(scale.distance(was, now), scale.unit)} to"
        said = f" {how} {figure(now.x)}, {figure(now.y)}, facing {space.COMPASS[self._facing]}"
        others = self._ground.in_the_way_of(self.state.session.encounter, self._moved)
        shared = f", where {names.of(others)} stands" if others else ""
        return [((f" {self._who.name}", "key"), (said, ""), (shared, "warn"))]

    def footer(self) -> FooterKeys:
        return [
            ("arrows", "move"),
            ("t", "toward"),
            ("a", "away"),
            ("Tab", "next"),
            (self.state.keymap.key("apart"), "set out"),
            ("[ ]", "turn"),
            ("Shift", "×5"),
            ("x", "off"),
            ("Enter", "keep"),
            ("Esc", "drop"),
        ]
