"""The odds to the end of an action: whether each target ends up unharmed, hurt or down."""

from collections.abc import Callable, Iterable, Sequence
from math import prod

from tracker.dice.notation import Dice
from tracker.engine.effects import kinds
from tracker.engine.odds import outlook
from tracker.engine.odds.outlook import Uncounted
from tracker.engine.odds.trial import Fork, PossibleRoll, Trial
from tracker.engine.run.events import Harm, Harmed
from tracker.engine.run.forecasts import DOWN, HURT, UNHARMED, Forecast, Forecasts, Outlook
from tracker.engine.run.stops import Pending
from tracker.engine.stacks.action_context import ActionContext
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.text import listed

# It is given a trial of the action, on which it may build stacks and read sheets as the action
# itself would, and leave no trace.
Count = Callable[[ActionContext, Combatant], Outlook]

_MOST_FORECAST = 12
_MOST_TRIALS = 150


def trial_of(context: ActionContext) -> ActionContext:
    return context.copy_onto(Trial(context.resolution))


def show(
    context: ActionContext,
    count: Count,
    *,
    others: Callable[[], Sequence[Combatant]] = tuple,
    assuming: str = "",
) -> None:
    """For the targets, and any `others` who are at risk.

    Call it before `ready`, for the builder and the log. Call it again after a roll to keep the
    builder's odds up to date.
    """
    as_it_stands = trial_of(context)

    def forecasts() -> list[Forecast]:
        everyone = {who.id: who for who in (*as_it_stands.targets, *others())}
        first_few = list(everyone.values())[:_MOST_FORECAST]
        found = (_forecast(as_it_stands, count, who) for who in first_few)
        return [each for each in found if each.outlook or each.why_not]

    resolution = context.resolution
    resolution.forecasts.append(Forecasts(forecasts, len(resolution.rolls), assuming))


def _forecast(context: ActionContext, count: Count, who: Combatant) -> Forecast:
    if lacking := [title for titles in context.lacking.values() for title in titles]:
        return Forecast(who.name, None, f"needs {context.actor.name}'s {listed(lacking)}")
    try:
        counted = count(trial_of(context), who)
    except Pending as pending:
        return Forecast(who.name, None, f"needs {pending.stop.label}")
    except (Uncounted, Refused) as why:
        return Forecast(who.name, None, str(why))
    if context.fight_game.score.down(who):
        return Forecast(who.name, DOWN)
    whole = sum(counted)  # It is 1, but for the errors of floats.
    return Forecast(who.name, Outlook(*(round(share / whole, 12) for share in counted)))


def of_points(
    trial: ActionContext, who: Combatant, points: int, part: str = "", kind: str = ""
) -> Outlook:
    """What `ActionContext.deal` would do."""
    rules = trial.harm_rules
    if not rules.score.takes_points:
        raise Uncounted
    points = kinds.points_after(points, kinds.lines_for(trial.resolution, who, points, kind))
    harm = trial.new_harm(points, rules.nearest_part(part), kind=kind)
    if rules.harm_is_simple(who):
        return rules.outlook(who, harm)
    known = _played.in_the_setting_of(trial)
    if (who.id, harm) not in known:
        known[who.id, harm] = by_playing(
            trial, who, lambda x: rules.take_damage(x.resolution, who, harm)
        )
    return known[who.id, harm]


class _Played:
    """What each harm came to when it was played through, for as long as the setting is the same.

    The builder runs an action again at each key, and most keys only change how likely a harm is.
    """

    def __init__(self) -> None:
        self._encounter: Encounter | None = None
        self._setting: object = None
        self._outlooks: dict[tuple[int, Harm], Outlook] = {}

    def in_the_setting_of(self, trial: ActionContext) -> dict[tuple[int, Harm], Outlook]:
        run, draft = trial.resolution, trial.resolution.draft
        people = [who.id for who in (run.actor, *run.targets) if who]
        setting = (
            trial.fight_game,
            run.pace,
            id(run.action),
            people,
            draft.values,
            draft.overrides,
        )
        if run.encounter is not self._encounter or setting != self._setting:
            self._encounter, self._setting, self._outlooks = run.encounter, setting, {}
        return self._outlooks


_played = _Played()


def of_any_points(
    trial: ActionContext,
    who: Combatant,
    chances: Iterable[tuple[float, int]],
    part: str = "",
    kind: str = "",
) -> Outlook:
    """Through each of these amounts. Once one is sure to fell it, so are all that are higher."""
    by_points: dict[int, float] = {}
    for chance, points in chances:
        by_points[points] = by_points.get(points, 0) + chance
    if trial.harm_rules.harm_is_simple(who):
        return outlook.rising(by_points, lambda points: of_points(trial, who, points, part, kind))
    parts, fate = [], UNHARMED
    for tried, points in enumerate(sorted(by_points)):
        if fate != DOWN:
            if tried > _MOST_TRIALS:
                raise outlook.TooLong
            fate = of_points(trial, who, points, part, kind)
        parts.append((by_points[points], fate))
    return outlook.mixed(parts)


def of_damage(trial: ActionContext, who: Combatant, dice: Dice, part: str = "") -> Outlook:
    """What `ActionContext.roll_damage` would do."""
    if dice == Dice():
        raise Uncounted("the damage is not on the sheet")
    chances = ((chance, int(max(0, total))) for chance, total in outlook.totals(dice))
    return of_any_points(trial, who, chances, part)


def by_playing(
    context: ActionContext, who: Combatant, play: Callable[[ActionContext], object]
) -> Outlook:
    """Play a part of the action with every roll that it could have. This suits few rolls alone."""
    scripts: list[tuple[PossibleRoll, ...]] = [()]
    played = []
    for script in scripts:  # The list grows as rolls are found.
        trial = Trial(context.resolution, script)
        try:
            play(context.copy_onto(trial))
        except Fork as fork:
            scripts += [(*script, throw) for throw in fork.throws]
            if len(scripts) > _MOST_TRIALS:
                raise outlook.TooLong from None
        else:
            played.append((prod(throw.chance for throw in script), _fate(trial, who)))
    return outlook.mixed(played)


def _fate(trial: Trial, who: Combatant) -> Outlook:
    if trial.game.score.down(trial.now(who)):
        return DOWN
    if trial.game.pack.wounds:  # Harm that brings no condition does nothing.
        return (
            UNHARMED if trial.now(who).conditions == trial.start.by_id[who.id].conditions else HURT
        )
    harms = (event for event in trial.events if isinstance(event, Harmed))
    return HURT if any(each.who == who.id and each.harm.amount for each in harms) else UNHARMED
