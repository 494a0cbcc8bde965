"""One action as a part of a resolution: an attack of a horde's, or an interruption.

A part is a resolution of its own, with its own actor, stacks and dice. Its keys stand in the draft
of the whole behind a prefix, as in `7/attack d20`. So answering, going back, saving and correcting
need to know nothing of parts.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from attrs import evolve

from tracker.engine.run.events import Harmed
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.steps import CHOICES
from tracker.engine.run.stops import STACK_IS_OPEN, Pending
from tracker.engine.run.undertaking import Opening, Undertaking
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.model.request import Draft, Interruption, prefixed

_Item = TypeVar("_Item")
_OF_A_PART = re.compile("!?[0-9]+/")


def is_of_a_part(key: str) -> bool:
    return _OF_A_PART.match(key) is not None


def prefix_of(who: Combatant) -> str:
    return f"{who.id}/"


def _within(table: Mapping[str, _Item], prefix: str) -> dict[str, _Item]:
    return {key.removeprefix(prefix): x for key, x in table.items() if key.startswith(prefix)}


def shared_by_all(draft: Draft) -> Draft:
    """The draft without anything that belongs to one of its parts."""

    def plain(table: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in table.items() if not is_of_a_part(key)}

    accepted = frozenset(key for key in draft.accepted if not is_of_a_part(key))
    values, overrides = plain(draft.values), plain(draft.overrides)
    return evolve(
        draft, values=values, overrides=overrides, accepted=accepted, rolls={}, interruptions=()
    )


def new(whole: Resolution, prefix: str, shared: Draft) -> Resolution:
    """A part with its share of the draft. It does not wait at its stack: the GM has had that."""
    given = whole.answered()
    accepted = _within(dict.fromkeys(given.accepted), prefix)
    draft = evolve(
        shared,
        values=shared.values | _within(given.values, prefix),
        overrides=shared.overrides | _within(given.overrides, prefix),
        rolls=_within(given.rolls, prefix),
        typed_rolls=given.typed_rolls,
        accepted=shared.accepted | {STACK_IS_OPEN.key, *accepted},
        interruptions=tuple(
            each._replace(at=each.at.removeprefix(prefix), prefix=each.prefix.removeprefix(prefix))
            for each in given.interruptions
            if each.at.startswith(prefix)
        ),
    )
    replay = evolve(whole.replay, earlier_rolls=_within(whole.replay.earlier_rolls, prefix))
    part = whole.new_part(draft, whole.pace, replay)
    part.is_a_part = True
    return part


def take_in(whole: Resolution, part: Resolution, prefix: str, shared: Draft) -> None:
    """Add to the whole all that the part has done. If the part has stopped, so does the whole."""
    whole.take_answers_of(part, prefix, shared)
    whole.take_up_from(part)
    for step in part.steps.begun:
        step.uses = []
        step.lines = [x._replace(key=prefix + x.key) if x.key else x for x in step.lines]
        if part.finished and step.who is None:
            step.who, step.name = part.actor, step.name or CHOICES
    whole.steps.take_in(part.steps.begun)
    if part.refusal:
        raise part.refusal
    if part.pending:
        whole.steps.in_hand, whole.actor, whole.chance = part.steps.in_hand, part.actor, part.chance
        whole.aside, whole.aimed_at = part.aside, part.targets
        whole.opening = _opening_within(whole, part, prefix)
        raise Pending(part.pending._replace(key=prefix + part.pending.key))


def _opening_within(whole: Resolution, part: Resolution, prefix: str) -> Opening | None:
    if (own := part.opening) is None:
        return None
    return Opening(
        at=prefix + own.at,
        encounter=own.encounter,
        events=len(whole.events) - len(part.events) + own.events,
        rolls=len(whole.rolls) - len(part.rolls) + own.rolls,
        within=prefix + own.within,
    )


def opening_of(stopped: Resolution) -> Opening:
    """Where an action would come in that interrupts it now.

    That is before the attack under way, whose dice stand, unless someone has been hurt since.
    """
    opening, key = stopped.opening, stopped.pending.key if stopped.pending else ""
    if opening and not any(isinstance(x, Harmed) for x in stopped.events[opening.events :]):
        return opening
    return Opening(key, stopped.encounter, 0, -1, opening.within if opening else "")


def with_interruption(stopped: Resolution, draft: Draft, other: Resolution) -> Draft:
    """The `draft` that it has stopped at, with this finished action coming in."""
    if not isinstance(undertaking := other.undertaking, Undertaking):
        raise Refused("only an action can interrupt another")
    opening, theirs = opening_of(stopped), other.answered()
    prefix = f"{opening.within}!{len(draft.interruptions) + 1}/"
    interruption = Interruption(
        at=opening.at,
        prefix=prefix,
        action=undertaking.chosen.name,
        actor=undertaking.actor.id,
        targets=tuple(who.id for who in undertaking.targets),
        own_lines=theirs.own_lines,
        after_the_roll=len(stopped.rolls) > opening.rolls or _has_a_total(stopped, opening),
    )
    return evolve(
        draft,
        values=draft.values | prefixed(prefix, other.taken_as_given | theirs.values),
        overrides=draft.overrides | prefixed(prefix, theirs.overrides),
        rolls=draft.rolls | prefixed(prefix, theirs.rolls),
        accepted=draft.accepted | {prefix + key for key in theirs.accepted},
        interruptions=(*draft.interruptions, interruption),
    )


def _has_a_total(stopped: Resolution, opening: Opening) -> bool:
    """A player may have told one, in place of a roll."""
    told = (key for key, stop in stopped.questions.items() if stop.kind == "total")
    return any(key.startswith(opening.within) and key in stopped.draft.values for key in told)


def is_forestalled(resolution: Resolution, actor: Combatant) -> bool:
    """Whether an interruption before its roll has left it unable to go on. It says so."""
    score, at = resolution.game.score, resolution.opening.at if resolution.opening else ""
    came_first = any(x.at == at and not x.after_the_roll for x in resolution.draft.interruptions)
    if not (came_first and score.is_helpless(resolution.now(actor))):
        return False
    resolution.say_twist("{who} is stopped before it can act.", who=actor)
    resolution.show_verdict("Stopped", False)
    return True
