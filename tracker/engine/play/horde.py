"""Several doing the same action in one entry, each with its own target, stacks and dice."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from attrs import evolve

from tracker.engine.effects import endings, summons
from tracker.engine.game.game import GameAction
from tracker.engine.game.score import Score
from tracker.engine.play.perform import perform, play_procedure
from tracker.engine.run import parts, verdict
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stages import stage
from tracker.engine.run.stops import (
    NOBODY,
    STACK_IS_OPEN,
    TARGET,
    Blocked,
    BuilderLine,
    Pending,
    Replay,
    Setting,
    options_for,
)
from tracker.engine.run.undertaking import Undertaking
from tracker.engine.stacks import reach, reactions
from tracker.engine.stacks.own_lines import own_line_key
from tracker.engine.turns import turns
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.model.log import attacks_in
from tracker.model.request import Draft, Pace
from tracker.model.steps import Attempt, Verdict
from tracker.text import read_whole

SHARE = "share"  # The key that says how many go for each target.
_MOST_PREVIEWED = 8  # Targets whose chances the builder shows.


class _Order(NamedTuple):
    """What one of them is to do."""

    who: Combatant
    target: Combatant | None

    @property
    def targets(self) -> list[Combatant]:
        return [self.target] if self.target else []


def act_together(
    resolution: Resolution,
    chosen: GameAction,
    members: Sequence[Combatant],
    targets: Sequence[Combatant],
) -> None:
    """Those of them who cannot act are left out, and so are fallen targets while any stands."""
    score, action = resolution.game.score, chosen.action
    if not (able := tuple(who for who in members if _can_join_in(score, who))):
        raise Refused(f"none of {names.of(members)} can act")
    standing = [who for who in targets if action.helps or score.fights_on(who)] or targets
    undertaking = resolution.undertaking = Undertaking(chosen, able[0], tuple(standing), able)
    resolution.action, resolution.action_pack = action, chosen.game.pack
    resolution.actor, resolution.targets = able[0], undertaking.targets
    whom = f" → {names.of(standing)}" if standing else ""
    resolution.title = f"{action.label}: {names.in_a_word([who.name for who in able])}{whom}"
    orders = _orders(resolution, undertaking)
    _show_targets(resolution, undertaking, orders)
    if resolution.pace is Pace.STEP_BY_STEP and STACK_IS_OPEN.key not in resolution.draft.accepted:
        _show_the_first_stack(resolution, undertaking, orders)
    resolution.pause(STACK_IS_OPEN)
    _play(resolution, undertaking, orders)


def _can_join_in(score: Score, who: Combatant) -> bool:
    return not (score.is_helpless(who) or score.loses_its_turn(who))


def _shared_out_evenly(resolution: Resolution, undertaking: Undertaking) -> list[_Order]:
    """On the map, one who stands beside any of the targets goes for that."""
    ground, orders = resolution.game.ground, list[_Order]()
    for who, usual in zip(undertaking.horde, cycle(undertaking.targets)):
        beside = [each for each in undertaking.targets if ground.are_neighbours(who, each)]
        attacked = [order.target for order in orders]
        orders.append(_Order(who, min(beside, key=attacked.count, default=usual)))
    return orders or [_Order(who, None) for who in undertaking.horde]


def _orders(resolution: Resolution, undertaking: Undertaking) -> list[_Order]:
    """They take the targets in turn, unless the GM has said how many go for each."""
    members, targets, draft = undertaking.horde, undertaking.targets, resolution.draft
    text = "" if SHARE in undertaking.chosen.action.keys else draft.values.get(SHARE, "")
    if not (text and targets):
        return _shared_out_evenly(resolution, undertaking)
    counts = [read_whole(word) for word in text.replace(",", " ").split()]
    if len(counts) != len(targets) or min(counts) < 0 or sum(counts) != len(members):
        raise Blocked(
            f"share out all {len(members)}, with a number for each of {names.of(targets)}",
            give=SHARE,
        )
    aimed = (who for who, count in zip(targets, counts, strict=True) for _ in range(count))
    return list(map(_Order, members, aimed))


def _show_targets(resolution: Resolution, undertaking: Undertaking, orders: list[_Order]) -> None:
    targets = undertaking.targets
    if undertaking.chosen.action.targets == "none":
        return
    foes = [x for x in resolution.encounter.creatures if not x.allied(undertaking.actor)]
    setting = Setting("choice", names.ids(targets) or NOBODY, options_for(foes))
    resolution.show(BuilderLine(TARGET, "targets", names.of(targets) or NOBODY, setting=setting))
    if len(targets) > 1:
        counts = [str(sum(order.target is who for order in orders)) for who in targets]
        detail = ", ".join(f"{n} at {who.name}" for n, who in zip(counts, targets, strict=True))
        setting = Setting("text", " ".join(counts), wants="how many go for each, as in 6 4 2")
        is_assumed = SHARE not in resolution.draft.values
        resolution.show(
            BuilderLine(SHARE, "shared out", detail, setting=setting, assumed=is_assumed)
        )


def _run_the_part(part: Resolution, undertaking: Undertaking, order: _Order) -> Resolution:
    """Run one's action, as far as it goes."""
    part.is_a_part, part.horde = True, undertaking.horde
    targets = [part.now(who) for who in order.targets]
    return part.run(lambda _: perform(part, undertaking.chosen, part.now(order.who), targets))


def _show_the_first_stack(
    resolution: Resolution, undertaking: Undertaking, orders: list[_Order]
) -> None:
    """What the GM sets there holds for them all. A target's chance is its first attacker's."""
    shared = evolve(parts.shared_by_all(resolution.draft), typed_rolls=())
    firsts = {order.target and order.target.id: order for order in reversed(orders)}
    in_order = [order for order in orders if any(order is first for first in firsts.values())]
    previews = [
        _run_the_part(resolution.new_part(shared, Pace.STEP_BY_STEP, Replay()), undertaking, order)
        for order in in_order[:_MOST_PREVIEWED]
    ]
    first = previews[0]
    for step in first.steps.begun:
        step.lines = [line for line in step.lines if line.key != TARGET]
    resolution.steps.take_in(first.steps.begun)
    resolution.using, resolution.could_harm = first.using, first.could_harm
    resolution.not_to_repeat, resolution.reach = first.not_to_repeat, first.reach
    reach.mind_a_horde(resolution, ((x.who, x.target) for x in orders if x.target))
    resolution.other_chances_caption = f"Each {first.chance.of}" if first.chance.of else ""
    for order, preview in zip(in_order, previews, strict=False):
        if preview.chance.of:
            at = f"at {order.target.name}" if order.target else preview.chance.of
            resolution.show_other_chance(at, preview.chance.value)
    for preview in previews:
        if preview.refusal:
            raise preview.refusal
        if preview.pending not in (None, STACK_IS_OPEN):
            raise Pending(preview.pending or STACK_IS_OPEN)


def _play(resolution: Resolution, undertaking: Undertaking, orders: list[_Order]) -> None:
    """One whose target has fallen holds its attack, for the GM to aim it anew."""
    score, shared = resolution.game.score, parts.shared_by_all(resolution.answered())
    done: list[Resolution] = []
    held_back: list[Combatant] = []
    for order in (_as_aimed(resolution, each) for each in orders):
        if _has_fallen(resolution, order.target):
            held_back.append(order.who)
            continue
        who = _take_its_turn(resolution, undertaking, order.who)
        if score.is_helpless(who) or summons.is_over(who):
            continue
        prefix = parts.prefix_of(who)
        part = _run_the_part(parts.new(resolution, prefix, shared), undertaking, order)
        for step in part.steps.begun:
            step.at = step.at or (order.target if step.who is None and step.is_played else None)
        resolution.using = resolution.using or part.using
        resolution.could_harm |= part.could_harm
        parts.take_in(resolution, part, prefix, shared)
        done.append(part)
        shared = _without_the_pinned(shared)
    _sum_up(resolution, done, held_back)


def _take_its_turn(resolution: Resolution, undertaking: Undertaking, who: Combatant) -> Combatant:
    """Its own starts now, if one of them has the turn. So what befalls it then comes first."""
    acting = resolution.encounter.acting
    if acting and any(each.shares_turn(acting) for each in undertaking.horde):
        turns.start_turn(resolution, resolution.now(who))
    return resolution.now(who)


def _as_aimed(resolution: Resolution, order: _Order) -> _Order:
    """A correction may have given it another target."""
    if (text := resolution.draft.values.get(parts.prefix_of(order.who) + TARGET)) is None:
        return order
    return order._replace(target=None if text == NOBODY else names.find(resolution.encounter, text))


@stage
def _has_fallen(resolution: Resolution, target: Combatant | None) -> bool:
    is_down = resolution.game.score.down
    return target is not None and is_down(resolution.now(target)) and not is_down(target)


def _without_the_pinned(draft: Draft) -> Draft:
    """The first of them has put those lines into the scene."""
    numbered = enumerate(draft.own_lines, 1)
    lines = tuple(line for number, line in numbered if not draft.pins.get(own_line_key(number)))
    return evolve(draft, own_lines=lines, pins={}) if draft.pins else draft


def _sum_up(resolution: Resolution, done: list[Resolution], held_back: list[Combatant]) -> None:
    known: dict[str, str] = {}
    for part in done:
        known |= {name: why for name, why in part.reactions_known.items() if known.get(name) != ""}
    reactions.account_for_the_declared(resolution, known)
    attacked = {who.id for part in done for who in part.targets}
    resolution.targets = tuple(who for who in resolution.targets if who.id in attacked)
    tallies = list(filter(None, (attacks_in(part.results) for part in done)))
    hits, made = sum(hits for hits, _ in tallies), sum(made for _, made in tallies)
    if tallies:
        resolution.results.update(hit=hits > 0, hits=hits, attacks=made)
    verb = "attacks hit" if resolution.could_harm else "succeed"
    word, sums = (f"{hits} of {made}", verb) if tallies else (str(len(done)), "have acted")
    attempts = tuple(filter(None, map(_attempt, done)))
    resolution.verdict = Verdict(word, hits > 0 if tallies else None, sums, attempts=attempts)
    for effect in dict.fromkeys(x for part in done if part.verdict for x in part.verdict.effects):
        resolution.show_effect(effect)
    if held_back:
        said = f"{names.listed_in_short([who.name for who in held_back])} held back"
        resolution.show_effect(f"{said}: their target fell")
        resolution.hint(f"{said}, and may still act: their target fell.")


def _attempt(part: Resolution) -> Attempt | None:
    if part.actor is None:
        return None
    told = verdict.so_far(part) or Verdict("")
    at, tally = names.of(part.targets), attacks_in(part.results) or (0, 0)
    said = told.word, told.success, told.sums, told.affected
    return Attempt(part.actor.id, part.actor.name, at, *said, *tally)


def play_for_the_odds(trial: Resolution, undertaking: Undertaking) -> None:
    """In a trial they all go by the same draft, so none needs a resolution of its own."""
    trial.horde = undertaking.horde
    orders = _orders(trial, undertaking)
    for place in trial.each_in_turn([order.target or order.who for order in orders]):
        order = orders[place]
        trial.play_stage(partial(_try, trial, undertaking, order), (SHARE, order.who.id))


def _try(trial: Resolution, undertaking: Undertaking, order: _Order) -> None:
    if _has_fallen(trial, order.target):
        return
    who = trial.now(order.who)
    if who.conditions:  # Nothing else that a turn's start does bears on the odds.
        who = _take_its_turn(trial, undertaking, who)
    if trial.game.score.is_helpless(who):
        return
    target = order.target and trial.now(order.target)
    uses = endings.uses_of_an_attack(trial.game.pack, who, target)
    context = play_procedure(trial, Undertaking(undertaking.chosen, who, tuple(order.targets)))
    endings.after_an_attack(trial, uses, hit=False)
    trial.ask_afresh()
    if context.defence_to_ask and context.defence_to_ask[1].key not in trial.draft.values:
        trial.assume("if nobody chooses another defence")
