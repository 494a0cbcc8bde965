"""Several attacks in one action, each with its own target: a multiattack, or a spell's rays."""

from collections.abc import Sequence
from itertools import cycle

from tracker.engine.facade import (
    NOBODY,
    ActionContext,
    BuilderLine,
    Combatant,
    Option,
    Pace,
    Setting,
    counters,
    forecast,
    names,
    options_for,
    ready,
)
from tracker.games.fifth_edition.attacks import attack_odds, strike
from tracker.games.fifth_edition.reading.abilities import Ability, Tie

Aimed = tuple[Ability, Combatant]


def aim(context: ActionContext, abilities: Sequence[Ability], tie: Tie = "") -> list[Aimed]:
    """The targets take their turns. Each attack has a line, on which another may be picked."""
    resolution, actor = context.resolution, context.actor
    aimed: list[Aimed] = []
    if not context.targets:
        context.block("there is nobody to aim at: mark or name someone")
    others = (who for who in resolution.encounter.creatures if who.id != actor.id)
    options = options_for(sorted(others, key=actor.allied))
    for number, (ability, usual) in enumerate(zip(abilities, cycle(context.targets)), 1):
        if aimed and tie == "each follows a hit":
            aimed.append((ability, aimed[0][1]))
            continue
        key = f"at{number}"
        given = resolution.draft.values.get(key)
        who = names.find(resolution.encounter, given) if given else usual
        setting = Setting("choice", names.ids([who]), options)
        resolution.show(BuilderLine(key, f"{ability.name} at", who.name, setting=setting))
        resolution.not_to_repeat.add(key)
        if tie == "different targets" and any(other.id == who.id for _, other in aimed):
            context.warn(f"{ability.name} needs another target than {who.name}, and is left out")
        else:
            aimed.append((ability, who))
    return aimed


def _afresh(context: ActionContext, who: Combatant) -> ActionContext:
    one = context.aimed_at(who)
    one.placed_groups.clear()
    return one


def _show_odds(context: ActionContext, aimed: Sequence[Aimed], tie: Tie) -> None:
    """The lines are those of the first attack. What the GM sets there holds for them all."""
    resolution, trial = context.resolution, forecast.trial_of(context)
    first = _afresh(context, aimed[0][1])
    strikes = [strike.build(first, aimed[0][0])]
    context.filled_stacks |= first.filled_stacks
    context.placed_groups |= first.placed_groups
    for ability, who in aimed[1:]:
        if not context.lacks("ac", who):
            strikes.append(strike.build(_afresh(trial, who), ability))
    several = len({who.id for _, who in aimed}) > 1
    resolution.other_chances_caption = "Hits"
    for each in strikes:
        whom = f" at {each.target.name}" if several and each.target else ""
        resolution.show_other_chance(each.ability.name + whom, each.chance)
    if len(strikes) == len(aimed):
        attack_odds.show_for_several(context, strikes, tie)


def _in_place_of(context: ActionContext, fallen: Combatant, number: int) -> Combatant | None:
    """On a line, where nobody can be asked, the attack is not made."""
    resolution, actor = context.resolution, context.actor
    foes = (x for x in resolution.encounter.combatants if not x.allied(actor))
    standing = [who for who in foes if context.fight_game.score.fights_on(who)]
    options = [*options_for(standing), Option(NOBODY, NOBODY), *options_for([fallen])]
    key, question = f"instead{number}", f"{fallen.name} is down: attack whom?"
    if resolution.pace is Pace.UNATTENDED and key not in resolution.draft.values:
        return None
    answer = resolution.ask_option(key, question, options, must=True)
    return None if answer == NOBODY else names.find(resolution.encounter, answer)


def play(context: ActionContext, aimed: Sequence[Aimed], tie: Tie = "") -> None:
    """Each attack is built as it comes, since an earlier one may have changed things."""
    resolution, hits, made = context.resolution, 0, 0

    def is_down(who: Combatant) -> bool:
        return context.fight_game.score.down(resolution.now(who))

    stood = {who.id for _, who in aimed if not context.fight_game.score.down(who)}
    attacked: dict[int, Combatant] = {}
    replaced: dict[int, Combatant | None] = {}
    for number, (ability, meant) in enumerate(aimed, 1):
        has_fallen = meant.id in stood and is_down(meant)
        if made and tie == "each follows a hit" and (hits < made or has_fallen):
            break
        who = replaced.get(meant.id, meant)
        if who and who.id in stood and is_down(who):
            stood.remove(who.id)
            who = replaced[meant.id] = _in_place_of(context, who, number)
            if who and not is_down(who):
                stood.add(who.id)
        if who:
            attacked[who.id] = who
            one = _afresh(forecast.trial_of(context) if number == 1 else context, who)
            built = strike.build(one, ability)  # The first has its lines already.
            ammunition = counters.spend_for(resolution, context.actor, [ability.name])
            counters.spend_as_shown(resolution, context.actor, ammunition)
            hits, made = hits + strike.play(_afresh(context, who), built), made + 1
    resolution.targets = tuple(attacked.values()) or resolution.targets
    resolution.show_verdict(f"{hits} of {made}", hits > 0, "attacks hit")
    for key in ("target", "total", "critical", "damage"):
        resolution.results.pop(key, None)
    context.result(hit=hits > 0, hits=hits, attacks=made)


def get_ready(context: ActionContext, abilities: Sequence[Ability], tie: Tie = "") -> list[Aimed]:
    """Aim the attacks, show their odds, and wait for the GM to start rolling."""
    aimed = aim(context, abilities, tie)
    if aimed:
        _show_odds(context, aimed, tie)
    ready(context)
    return aimed
