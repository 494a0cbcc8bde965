"""What odds are wanted for: an action, the fight that it starts from, and what the GM has said."""

from attrs import evolve, field, frozen

from tracker.engine.game.game import Games
from tracker.engine.run import parts
from tracker.engine.run.resolution import AN_ATTACK, GameRules, Resolution
from tracker.engine.run.undertaking import GoingOff, Undertaking
from tracker.model.encounter import Encounter
from tracker.model.request import Asking, Draft, Pace


@frozen
class Query:
    """One is taken from a run of an action. Those that are equal have the same odds."""

    encounter: Encounter = field(eq=id)
    undertaking: Undertaking | GoingOff
    draft: Draft
    pace: Pace
    games: Games = field(eq=False)
    rules: GameRules = field(eq=False)

    @property
    def start(self) -> Encounter:
        undertaking = self.undertaking
        return undertaking.encounter if isinstance(undertaking, GoingOff) else self.encounter

    @property
    def targets(self) -> list[int]:
        undertaking = self.undertaking
        return [] if isinstance(undertaking, GoingOff) else [x.id for x in undertaking.targets]


def from_here(resolution: Resolution) -> Query | None:
    """With the rolls and the answers so far. None for what is no action, or cannot be played."""
    draft = resolution.answered()
    is_a_horde = isinstance(resolution.undertaking, Undertaking) and resolution.undertaking.horde
    is_in_parts = any(each.at != AN_ATTACK for each in draft.interruptions)
    if is_in_parts or (is_a_horde and any(map(parts.is_of_a_part, (*draft.rolls, *draft.values)))):
        return None  # A trial has no parts, so it could not tell whose these answers are.
    return _query(resolution, draft)


def before_the_dice(resolution: Resolution) -> Query | None:
    """Without the rolls, or anything that the GM said or overrode on seeing them."""
    draft = resolution.answered()
    rulings = {line.key for line in resolution.lines if line.kind == "ruling"}
    rulings.update(resolution.action.outcomes if resolution.action else ())
    overrides = {
        key: text
        for key, text in draft.overrides.items()
        if key not in rulings and key.partition("#")[0] not in rulings
    }
    values = {key: x for key, x in draft.values.items() if not _came_later(resolution, draft, key)}
    return _query(
        resolution,
        evolve(draft, values=values, overrides=overrides, rolls={}, accepted=frozenset()),
    )


def _came_later(resolution: Resolution, draft: Draft, key: str) -> bool:
    """Whether it answered a question in play. A request from the log does not say which did."""
    if (question := resolution.questions.get(key)) is None:
        return False
    is_a_key = resolution.action is not None and key in resolution.action.keys
    may_be_ahead = question.kind != "total" and (is_a_key or resolution.pace is Pace.UNATTENDED)
    return key in draft.accepted or not may_be_ahead


def _query(resolution: Resolution, draft: Draft) -> Query | None:
    if resolution.undertaking is None or resolution.refusal:
        return None
    return Query(
        encounter=resolution.undertaken_in,
        undertaking=resolution.undertaking,
        draft=evolve(
            draft,
            values={k: text for k, text in draft.values.items() if not parts.is_of_a_part(k)},
            rolls={k: roll for k, roll in draft.rolls.items() if not parts.is_of_a_part(k)},
            interruptions=(),
            typed_rolls=(),
            accepted=draft.accepted.intersection(draft.values),
            asking=Asking(),
        ),
        pace=Pace.UNATTENDED if resolution.pace is Pace.UNATTENDED else Pace.ROLL_THE_REST,
        games=resolution.games,
        rules=resolution.rules,
    )
