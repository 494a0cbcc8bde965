"""Several attacks in one action, each with its own target: a multiattack, or a spell's rays."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from math import prod

from attrs import field, frozen

from tracker.engine.facade import (
    NOBODY,
    ActionContext,
    BuilderLine,
    Combatant,
    Option,
    Pace,
    Setting,
    counters,
    is_forestalled,
    names,
    options_for,
    ready,
    stage,
)
from tracker.games.fifth_edition.attacks import ranges, strike, striking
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
        resolution.show(
            BuilderLine(key, f"{ability.name or 'attack'} at", who.name, setting=setting)
        )
        resolution.not_to_repeat.add(key)
        if tie == "different targets" and any(other.id == who.id for _, other in aimed):
            context.warn(f"{ability.name} needs another target than {who.name}, and is left out")
        else:
            aimed.append((ability, who))
    return aimed


def _context_for_one_attack(context: ActionContext, who: Combatant) -> ActionContext:
    one = context.aimed_at(who)
    one.placed_groups.clear()
    return one


def _show_chances(context: ActionContext, aimed: Sequence[Aimed], tie: Tie) -> None:
    """The lines are those of the first attack. What the GM sets there holds for them all."""
    resolution, (ability, who) = context.resolution, aimed[0]
    first = _context_for_one_attack(context, who)
    strikes = [(strike.build(first, ability), who)]
    context.filled_stacks |= first.filled_stacks
    context.lacking = first.lacking
    context.placed_groups |= first.placed_groups
    for ability, who in aimed[1:]:
        if not context.lacks("ac", who):
            strikes.append((_built_unseen(context, ability, who), who))
    several = len({who.id for _, who in aimed}) > 1
    resolution.other_chances_caption = "Hits"
    for each, who in strikes:
        whom = f" at {who.name}" if several else ""
        resolution.show_other_chance(each.ability.name + whom, each.chance)
    chances = [each.chance for each, _ in strikes if each.chance is not None]
    if len(chances) == len(aimed):
        needed = chances[:1] if tie == "each follows a hit" else chances
        resolution.show_chance(1 - prod(1 - each for each in needed), "one hits, or more")


def _built_unseen(context: ActionContext, ability: Ability, who: Combatant) -> strike.Strike:
    with context.resolution.off_the_record():
        return strike.build(_context_for_one_attack(context, who), ability)


def _in_place_of(context: ActionContext, fallen: Combatant, number: int) -> Combatant | None:
    """On a line, where nobody can be asked, the attack is not made."""
    resolution, actor = context.resolution, context.actor
    key, question = f"instead{number}", f"{fallen.name} is down: attack whom?"
    nobody_to_ask = resolution.pace is Pace.UNATTENDED or resolution.is_a_trial
    if nobody_to_ask and key not in resolution.draft.values:
        if resolution.pace is not Pace.UNATTENDED:
            resolution.assume("if no attack moves on to another")
        return None
    foes = (x for x in resolution.encounter.combatants if not x.allied(actor))
    standing = [who for who in foes if context.fight_game.score.fights_on(who)]
    options = [*options_for(standing), Option(NOBODY, NOBODY), *options_for([fallen])]
    answer = resolution.ask_option(key, question, options, must=True)
    return None if answer == NOBODY else names.find(resolution.encounter, answer)


@frozen
class _Made:
    """One attack of several."""

    hit: bool = field(eq=False)  # For the wording.
    ends_it: bool


@stage
def _is_down(context: ActionContext, who: Combatant) -> bool:
    return context.fight_game.score.down(context.resolution.now(who))


@stage
def _built(
    context: ActionContext, ability: Ability, who: Combatant, is_first: bool
) -> strike.Strike:
    """The first has its lines already."""
    if is_first:
        return _built_unseen(context, ability, who)
    return strike.build(_context_for_one_attack(context, who), ability)


@stage
def _attack(context: ActionContext, aimed: Aimed, is_first: bool, tie: Tie) -> _Made:
    resolution, (ability, who) = context.resolution, aimed
    built = _built(context, ability, who, is_first)
    ammunition = counters.spend_for(resolution, context.actor, [ability.name])
    counters.spend_as_shown(resolution, context.actor, ammunition)
    hit = striking.play(_context_for_one_attack(context, who), built, who)
    return _Made(hit, ends_it=tie == "each follows a hit" and not hit)


def _goes_on(context: ActionContext) -> bool:
    """To a further attack, before which another may interrupt. The attacker may have fallen."""
    resolution = context.resolution
    resolution.begin_an_attack()
    if is_forestalled(resolution, context.actor):
        return False
    has_fallen = _is_down(context, context.actor)
    return not has_fallen or context.fight_game.score.down(resolution.start.by_id[context.actor.id])


def _order_of_play(context: ActionContext, aimed: Sequence[Aimed]) -> Iterable[int]:
    targets = [who for _, who in aimed]
    # A foe who falls beside the shooter no longer spoils its shots at the others.
    shoots = any(each.attack and not each.attack.melee for each, _ in aimed)
    if shoots and any(strike.is_beside(context, who) for who in targets):
        return range(len(aimed))
    return context.resolution.each_in_turn(targets)


@stage
def play(context: ActionContext, aimed: Sequence[Aimed], tie: Tie = "") -> None:
    """Each attack is built as it comes, since an earlier one may have changed things."""
    resolution, hits, made = context.resolution, 0, 0
    stood = {who.id for _, who in aimed if not context.fight_game.score.down(who)}
    attacked: dict[int, Combatant] = {}
    replaced: dict[int, Combatant | None] = {}
    for place in _order_of_play(context, aimed):
        number, (ability, meant) = place + 1, aimed[place]
        if place and not _goes_on(context):
            break
        who = replaced.get(meant.id, meant)
        if who and who.id in stood and _is_down(context, who):
            if tie == "each follows a hit":
                break
            stood.remove(who.id)
            who = replaced[meant.id] = _in_place_of(context, who, number)
            if who and not _is_down(context, who):
                stood.add(who.id)
        if who:
            attacked[who.id] = who
            attack = _attack(context, (ability, who), number == 1, tie)
            hits, made = hits + attack.hit, made + 1
            if attack.ends_it:
                break
    resolution.targets = tuple(attacked.values()) or resolution.targets
    resolution.show_verdict(f"{hits} of {made}", hits > 0, "attacks hit")
    for key in ("target", "total", "critical", "damage"):
        resolution.results.pop(key, None)
    context.result(hit=hits > 0, hits=hits, attacks=made)


def get_ready(context: ActionContext, abilities: Sequence[Ability], tie: Tie = "") -> list[Aimed]:
    """Aim the attacks, show their odds, and wait for the GM to start rolling."""
    aimed = aim(context, abilities, tie)
    for ability, who in aimed:
        ranges.mind_an_attack(context, ability, who)
    if aimed:
        _show_chances(context, aimed, tie)
    ready(context)
    return aimed
