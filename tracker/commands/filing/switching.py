"""Switching an encounter to another pack."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.commands.call import Call
from tracker.errors import Refused
from tracker.rules.play import Play
from tracker.text import listed, read_choice


def rules(play: Play, call: Call) -> None:
    packs = call.session.world.packs
    if not call.args.words:
        raise Refused(f"name the pack: {listed(packs.names(), 'or')}")
    pack = packs.game(read_choice("pack", call.args.text, packs.names()), afresh=True).pack
    old = play.game.pack.base

    def refitted(sheet: Mapping[str, Any]) -> dict[str, Any]:
        # What means something else in the new game stays, under the old game's name.
        own = {key.removeprefix(f"{pack.base}:"): value for key, value in sheet.items()}
        clashes = {key for key in own if key in pack.sheet and not pack.sheet[key].fits(own[key])}
        kept = {f"{old}:{k}": v for k, v in sheet.items() if f"{pack.base}:{k}" in sheet}
        return kept | {f"{old}:{key}" if key in clashes else key: v for key, v in own.items()}

    refit = (evolve(who, sheet=refitted(who.sheet)) for who in play.encounter.combatants)
    play.encounter = play.encounter.put(*refit)
    play.update(rules=pack.name, base="" if pack.base == pack.name else pack.base)
    play.confide(f"The rules are now {pack.title}.")
