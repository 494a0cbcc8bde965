"""Placing, moving and turning combatants. A move is one log entry, once it is kept."""

from functools import partial

from attrs import evolve

from tracker.commands.parameters.course import AWAY, TOWARD, course_by
from tracker.commands.parameters.values import OFF_THE_MAP
from tracker.errors import Refused
from tracker.model import space
from tracker.model.encounter import Combatant
from tracker.model.places import ZERO_POINT
from tracker.model.request import Request
from tracker.text import figure, read_number
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Choice, Prompt, picker
from tracker.tui.panes import battle_map
from tracker.tui.state import ScreenState

_NORTH, _EAST, _SOUTH, _WEST = 0, 2, 4, 6
_WAYS = {"up": _NORTH, "right": _EAST, "down": _SOUTH, "left": _WEST}
_WAYS |= {"k": _NORTH, "l": _EAST, "j": _SOUTH, "h": _WEST}
_STEPS_WITH_SHIFT = 5


@on_key("map")
def open_map(state: ScreenState) -> None:
    state.mode = MapMode(state)


class MapMode(ClosingMode):
    place = Place.ACROSS

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._step = state.session.game.pack.scale.step
        self._lift()

    def _lift(self) -> None:
        """One who is not on the map yet starts at the first free spot east of its middle."""
        self._who = who = self.state.someone()
        self._position, self._facing = who.position or ZERO_POINT, who.facing
        taken = {other.position for other in self.state.session.encounter.combatants}
        while who.position is None and self._position in taken:
            self._position = space.stepped(self._position, _EAST, self._step)

    def _place(self, **arguments: object) -> None:
        self.state.session.submit(Request("place", {"who": [self._who.id], **arguments}))

    def _put_down(self) -> None:
        if (self._who.position, self._who.facing) != (self._position, self._facing):
            self._place(position=list(self._position), facing=self._facing)

    def key(self, key: str) -> None:
        if (way := _WAYS.get(key.removeprefix("shift+").casefold())) is not None:
            steps = 1 if key in _WAYS else _STEPS_WITH_SHIFT
            self._position = space.stepped(self._position, way, steps * self._step)
        elif key in ("[", "]"):
            self._facing = (self._facing + (1 if key == "]" else -1)) % len(space.COMPASS)
        elif key in ("tab", "shift+tab"):
            self._put_down()
            self.state.step_selection(1 if key == "tab" else -1)
            self._lift()
        elif key in ("t", "a"):
            self._put_down()
            self._lift()
            self._ask_for_whom(TOWARD if key == "t" else AWAY)
        elif key == "x":
            self._take_off()
        elif key == "enter" or self.state.keymap.command(key) == "map":
            self._put_down()
            self.close()
        elif key == "escape":
            self.close()
        else:
            raise does_nothing(key, "on the map: Enter keeps the move, Esc drops it")

    def _take_off(self) -> None:
        if self._who.position is None:
            raise Refused(f"{self._who.name} is not on the map yet: Esc leaves it off")
        self._place(position=OFF_THE_MAP)
        self.close()

    def _ask_for_whom(self, relation: str) -> None:
        state, who, unit = self.state, self._who, self.state.session.game.pack.scale.unit
        others = (each for each in state.session.encounter.combatants if each.id != who.id)
        far = {x.id: space.distance(self._position, x.position) for x in others if x.position}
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
            state.session.submit(Request("move", {"who": [self._who.id], "course": course}))
            state.mode = state.main

        hint = f"how many {unit}" + ("; Enter alone goes all the way" if relation == TOWARD else "")
        state.mode = Prompt(state, f"{label} {other.label}", accept, hint=hint, back=self)

    def point_at(self, who: Combatant) -> None:
        self._put_down()
        self.state.selected_id = who.id
        self._lift()

    def pane(self, view: Viewport) -> Pane:
        session = self.state.session
        moved = evolve(self._who, position=self._position, facing=self._facing)
        return battle_map.pane(session.encounter.put(moved), session.game, moved, view)

    def notice(self, width: int) -> list[Row]:
        was, now, unit = self._who.position, self._position, self.state.session.game.pack.scale.unit
        how = f"moves {figure(space.distance(was, now))} {unit} to" if was and was != now else "at"
        said = f" {how} {figure(now.x)}, {figure(now.y)}, facing {space.COMPASS[self._facing]}"
        return [((f" {self._who.name}", "key"), (said, ""))]

    def footer(self) -> FooterKeys:
        return [
            ("arrows", "move"),
            ("t", "toward"),
            ("a", "away"),
            ("Tab", "next"),
            ("[ ]", "turn"),
            ("Shift", "×5"),
            ("x", "off"),
            ("Enter", "keep"),
            ("Esc", "drop"),
        ]
