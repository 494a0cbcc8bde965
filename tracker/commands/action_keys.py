"""The keys of an action on a line: `key=value`, `key:=value`, `rolls=`, `mod=` and the like."""

from collections.abc import Sequence

from attrs import evolve

from tracker.commands.scope import Scope
from tracker.engine.game import aiming
from tracker.engine.game.game import GameAction
from tracker.engine.play.horde import SHARE
from tracker.engine.run.stops import NOBODY, TARGET, options_of
from tracker.engine.stacks import own_lines
from tracker.engine.stacks.own_lines import own_line_key, read_line
from tracker.engine.stacks.reactions import REACT
from tracker.errors import Refused, unknown
from tracker.model import names
from tracker.model.request import Draft, Request
from tracker.packs.pack import KEYS_OF_EVERY_ACTION
from tracker.packs.tables import Table
from tracker.text import read_choice

Pair = tuple[str, str]


def with_pairs(
    request: Request, chosen: GameAction, pairs: Sequence[Pair], scope: Scope
) -> Request:
    """The request with these keys read into it: its targets, and all else into its draft."""
    for key, text in pairs:
        if key.casefold() == TARGET:
            targets = [] if text in ("", NOBODY) else names.find_many(scope.encounter, text)
            request = request.with_arguments(targets=[who.id for who in targets])
    others = [(key, text) for key, text in pairs if key.casefold() != TARGET]
    is_shared_out = any(key.casefold() == SHARE for key, _ in others)
    if is_shared_out and SHARE in _unchecked_keys(chosen) and "horde" not in request.arguments:
        raise Refused("share= is for several who act together, as in: attack goblins Ana,Bo")
    return request.with_draft(read_draft(chosen, others, request.draft))


def read_draft(chosen: GameAction | None, pairs: Sequence[Pair], draft: Draft) -> Draft:
    """The draft with these keys added. Without an action there are only rolls and overrides."""
    pins: list[str] = []
    lines = list(draft.own_lines)
    for spelt, text in pairs:
        key = spelt.casefold().replace("-", "_")
        if key.endswith(":"):
            draft = draft.with_override(spelt[:-1], text)
        elif key == "rolls":
            rolls = filter(str.strip, text.split(","))
            draft = evolve(draft, typed_rolls=(*draft.typed_rolls, *rolls))
        elif chosen is None:
            raise Refused(unknown("key", spelt, ["rolls"]))
        elif key == "mod":
            lines.append(read_line(text, chosen.action.stacks))
        elif key in _line_keys(chosen):
            lines.append(own_lines.line_for(chosen.action, key, text))
        elif key == "pin":
            pins = [
                read_choice("line", name, [*_groups(chosen), "mod"]) for name in text.split(",")
            ]
        elif key in _unchecked_keys(chosen):
            draft = draft.with_value(key, text)
        else:
            draft = draft.with_value(key, _checked_value(chosen, key, spelt, text))
    if "mod" in pins:
        pins.remove("mod")
        pins += [own_line_key(number) for number in range(1, len(lines) + 1)]
    return evolve(draft, own_lines=tuple(lines), pins=draft.pins | dict.fromkeys(pins, True))


def _groups(chosen: GameAction) -> dict[str, Table]:
    return {group.name: group for group in chosen.game.pack.groups(chosen.action.name)}


def _unless_the_packs_own(chosen: GameAction, *keys: str) -> list[str]:
    """Without any that the pack has as a key or a group of this action."""
    taken = {*chosen.action.keys, *_groups(chosen)}
    return [key for key in keys if key not in taken]


def _line_keys(chosen: GameAction) -> list[str]:
    """The keys that add a line of the GM's own to a stack."""
    return _unless_the_packs_own(chosen, own_lines.HARDER, own_lines.EASIER)


def _unchecked_keys(chosen: GameAction) -> list[str]:
    """The keys whose values are passed on as typed, for the action itself to check."""
    return [*_unless_the_packs_own(chosen, REACT, SHARE), *_aiming_keys(chosen)]


def _aiming_keys(chosen: GameAction) -> tuple[str, ...]:
    return aiming.KEYS if aiming.has_the_keys(chosen) else ()


def _checked_value(chosen: GameAction, key: str, spelt: str, text: str) -> str:
    groups, fields = _groups(chosen), chosen.action.keys
    if key in groups and not groups[key].is_a_measure(text):
        return groups[key].named(text).name
    if key in fields:
        try:
            fields[key].read(text)
        except Refused as why:
            raise Refused(f"{key}: {why}") from None
    elif key not in groups:
        raise Refused(
            unknown(
                "key", spelt, [*fields, *groups, *KEYS_OF_EVERY_ACTION, *_line_keys(chosen), REACT]
            )
        )
    return text


def known_keys(chosen: GameAction) -> dict[str, list[str]]:
    """For completion: each key, with the values that it is known to take."""
    fields = {k: [o.value for o in options_of(field)] for k, field in chosen.action.keys.items()}
    groups = {name: list(group.names) for name, group in _groups(chosen).items()}
    free = ("rolls", "mod", *_line_keys(chosen), REACT, *_aiming_keys(chosen))
    return fields | groups | {key: [] for key in free}
