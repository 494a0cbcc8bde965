"""The keys of `condition` that say what it does: its level, its edges, and what goes on."""

from collections.abc import Mapping
from typing import Any, get_args

from tracker.commands.parameters.base import Parameter
from tracker.commands.parameters.values import Choice, Text
from tracker.errors import Refused, unknown
from tracker.model.encounter import Moment, Ongoing
from tracker.packs.formula_names import COUNTER, HARM, LEVEL, Names
from tracker.packs.pack import Pack
from tracker.packs.reading.load_conditions import EDGES
from tracker.packs.reading.shapes import formula_of
from tracker.text import read_choice

PARAMETERS: tuple[Parameter, ...] = (
    Text("level", key="level", label="N"),
    Text("hurts", key="hurts", label="DICE"),
    Text("heals", key="heals", label="DICE", listed=False),
    Text("remind", key="remind", label="TEXT"),
    Choice("kind", lambda scope: scope.game.pack.kinds, key="kind", listed=False),
    Choice("when", lambda scope: get_args(Moment), key="when", listed=False),
    Choice("edge", lambda scope: EDGES, key="edge", listed=False),
    Choice("edge_against", lambda scope: EDGES, key="edge_against", listed=False),
)
OF_ONGOING = ("hurts", "heals", "remind", "kind", "when")


def read_ongoing(pack: Pack, name: str, given: Mapping[str, Any]) -> Ongoing | None:
    """What is not given comes from the pack's rule for the condition."""
    if not given:
        return None
    rule = pack.condition(name)
    ongoing = Ongoing(**{"when": rule.when, "kind": rule.kind, **given})
    if not (ongoing.hurts or ongoing.heals or ongoing.remind):
        raise Refused("`kind` and `when` go with hurts=, heals= or remind=")
    dice, _, last = ongoing.hurts.rpartition(" ")
    if pack.kinds and last.isalpha() and dice[-1:].isalnum():  # As in `1d6 fire`.
        ongoing = ongoing._replace(hurts=dice, kind=read_choice("kind of damage", last, pack.kinds))
    for key, text in (("hurts", ongoing.hurts), ("heals", ongoing.heals)):
        if text:
            _check_formula(pack, key, text, ongoing.when)
    return ongoing if ongoing.hurts else ongoing._replace(kind="")


def _check_formula(pack: Pack, key: str, text: str, when: Moment) -> None:
    usable = Names(pack.sheet, "", {}).usable([LEVEL, HARM] if when == "harm" else [LEVEL])
    try:
        formula = formula_of(text)
        for name in formula.names():
            if name not in usable and not name.startswith(COUNTER):
                raise Refused(unknown("field", name, usable))
        formula.check_fixed_parts()
    except Refused as why:
        raise Refused(f"{key}: {why}") from None
