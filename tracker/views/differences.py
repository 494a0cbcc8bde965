"""How one state of the fight differs from another, in words, for a correction."""

from collections.abc import Iterator

from tracker.engine.game.game import Game
from tracker.engine.game.sheet_figures import counters_of
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.fields import show_value
from tracker.text import figure, signed
from tracker.views import fight


def between(before: Encounter, after: Encounter, game: Game) -> Iterator[str]:
    if _turn(before) != _turn(after):
        yield f"The turn: {_turn(before)} → {_turn(after)}."
    for who in before.combatants:
        if who.id not in after.by_id:
            yield f"{who.name} is no longer in the fight."
    for who in after.combatants:
        if (old := before.by_id.get(who.id)) is None:
            yield f"{who.name} is in the fight."
        elif changed := _changed_facts(
            _facts_of_combatant(before, game, old), _facts_of_combatant(after, game, who)
        ):
            yield f"{old.name}: {changed}."
    if changed := _changed_facts(_facts_of_the_fight(before), _facts_of_the_fight(after)):
        yield f"Also: {changed}."


def _turn(encounter: Encounter) -> str:
    whose = f", {encounter.acting.name}" if encounter.acting else ""
    return fight.stage(encounter) + whose


def _changed_facts(old: dict[str, str], new: dict[str, str]) -> str:
    return "; ".join(
        f"{label} {old.get(label) or 'none'} → {new.get(label) or 'none'}"
        for label in old | new
        if old.get(label, "") != new.get(label, "")
    )


def _facts_of_combatant(encounter: Encounter, game: Game, who: Combatant) -> dict[str, str]:
    facts = {
        "name": who.name,
        "side": who.side,
        "group": who.group,
        "initiative": fight.initiative_of(game, who),
        "conditions": fight.all_tags(encounter, game, who),
        "position": ", ".join(map(figure, who.position or ())),
        "notes": who.notes,
    }
    for key, value in who.sheet.items():
        field = game.pack.sheet.get(key)
        facts[field.title if field else key] = field.show(value) if field else show_value(value)
    if change := game.score.change_of_maximum(who):
        facts["change of the maximum"] = signed(change)
    return facts | {f"{c.name} left": f"{c.now}/{c.most}" for c in counters_of(game.pack, who)}


def _facts_of_the_fight(encounter: Encounter) -> dict[str, str]:
    return {
        "title": encounter.title,
        "rules": encounter.rules,
        "scene": ", ".join([*encounter.scene.values(), *(m.label for m in encounter.scene_lines)]),
        "about to go off": ", ".join(f"{x.name} (round {x.round})" for x in encounter.fuses),
    }
