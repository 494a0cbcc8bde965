"""`Z`: a digit puts the selected into a zone or takes them out, and any other text makes one."""

from tracker.commands import parser
from tracker.commands.registry import command_named
from tracker.commands.selection import Selection
from tracker.commands.words import quote
from tracker.engine.effects.conditions import with_its_rule
from tracker.engine.effects.zones import as_the_pack_has_it
from tracker.engine.game import descriptions
from tracker.model import names, zones
from tracker.model.effects import Condition, Zone
from tracker.model.request import Request
from tracker.tui.mode import DIGITS
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, ListPrompt
from tracker.tui.state import ScreenState

_HINT = "a new one: flames hurts=1d6 when=enter,start, or smoke 3 -2"


@on_key("zone")
def open_the_list(state: ScreenState) -> None:
    state.mode = _ZoneList(state)


class _ZoneList(ListPrompt):
    def __init__(self, state: ScreenState) -> None:
        self._encounter, self._pack = state.session.encounter, state.session.game.pack
        self._who = state.chosen(Selection.MARKED) if state.selected else []
        self._marked, self._zones = state.marked, zones.by_title(self._encounter)
        label = (
            f"zone {names.in_a_word([who.name for who in self._who])}" if self._zones else "zone"
        )
        hint = f"a digit or Enter: in or out; Del ends it; or {_HINT}" if self._zones else _HINT
        super().__init__(state, label, self._fitting, self._take, hint)

    def _fitting(self, text: str) -> list[Choice]:
        """What is typed narrows the list, until it is the name of none."""
        found = []
        for place, (title, zone) in enumerate(self._zones.items()):
            if title.casefold().startswith(text.strip().casefold()):
                digit = DIGITS[place] if place < len(DIGITS) and not text else " "
                does = descriptions.what_a_zone_does(self._encounter, self._pack, zone)
                way = "leave" if self._are_in(zone) else "enter"
                found.append(Choice(f"{digit} {way} {title}", ", ".join(does), title))
        return found + self._new_ones(text.strip(), has_choices=bool(found))

    def _new_ones(self, text: str, has_choices: bool) -> list[Choice]:
        """The game's own that are not in the fight yet, and then whatever has been typed."""
        inside = f", with {names.of(self._marked)} in it" if self._marked else ""
        standing = {title.casefold() for title in self._zones}
        found = []
        for name in self._pack.zones:
            if name not in standing and name.startswith(text.casefold()):
                zone = as_the_pack_has_it(
                    self._pack, with_its_rule(self._pack, Condition(name)), None
                )
                does = descriptions.what_a_zone_does(self._encounter, self._pack, zone)
                found.append(Choice(f"  {name}", f"new: {', '.join(does)}{inside}", name))
        if text.casefold() not in self._pack.zones and (text or not (has_choices or found)):
            found.append(Choice(f"  {text or 'NAME'}", f"a new zone{inside}"))
        return found

    def _are_in(self, zone: Zone) -> bool:
        touched = [who for who in self._who if zones.touches(zone, who)]
        return bool(touched) and all(zones.is_in(who, zone) for who in touched)

    def _take(self, text: str, choice: Choice | None) -> None:
        state = self.state
        if choice and choice.value in self._zones:
            way = "leave" if self._are_in(self._zones[choice.value]) else "enter"
            request = Request(way, {"who": [who.id for who in self._who], "zone": choice.value})
        else:
            given = {"inside": [who.id for who in self._marked]} if self._marked else {}
            text = quote(choice.value) if choice and choice.value else text
            request = parser.read_arguments(command_named("zone"), text, state.scope, given)
        submit(state, request)
        state.marks = {}

    def key(self, key: str) -> None:
        titles = list(self._zones)
        if self.editor.text or not titles:
            super().key(key)
        elif key in DIGITS[: len(titles)]:
            self.close_and(self._take, "", self.choices[DIGITS.index(key)])
        elif key == "delete" and self.cursor < len(titles):
            request = Request("zone", {"name": titles[self.cursor], "off": "off"})
            self.close_and(submit, self.state, request)
        else:
            super().key(key)
