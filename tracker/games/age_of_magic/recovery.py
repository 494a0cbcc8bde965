"""After the fight: first aid, the shock roll that each wound calls for once, and weeks of rest."""

from collections import Counter
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Pack,
    Refused,
    Resolution,
    Stack,
    aside,
    conditions,
    counted,
    figure,
    listed,
    party_only,
    ready,
    signed,
)
from tracker.games.age_of_magic import rolls, wounds

AID_TALLY = "first aid, "  # Before the wound that it was given for.
_AID, _MARGIN_FOR_MORE_AID = 2, 2
_WEEKS_FOR_A_LEVEL = 2
_ODD_WEEK = "weeks of rest toward the next level"  # A tally.


class FreshWound(NamedTuple):
    """One whose shock is still to be rolled."""

    level: str
    number: int  # Among the combatant's fresh wounds of that level.
    needs: Number

    @property
    def title(self) -> str:
        return f"{self.level} wound" + (f" {self.number}" if self.number > 1 else "")

    @property
    def aid_tally(self) -> str:
        return AID_TALLY + self.title


def past_shock(pack: Pack, who: Combatant) -> list[str]:
    """Those of its wounds whose shock has been rolled."""
    held = Counter(wounds.held_by(pack, who))
    return list((held & Counter(pack.value(who, "past_shock") or [])).elements())


def due(pack: Pack, who: Combatant) -> list[FreshWound]:
    """The worst comes first. The dead have none."""
    held = Counter(wounds.held_by(pack, who))
    if held[wounds.FATAL]:
        return []
    fresh = held - Counter(past_shock(pack, who))
    return [
        FreshWound(row.name, number + 1, row.data["needs"])
        for row in reversed(pack.tables["shock_by_wound"].rows)
        for number in range(fresh[row.name])
    ]


def remind(resolution: Resolution, pack: Pack) -> None:
    party = resolution.encounter.party
    wounded = [
        who for who in party if rolls.has_figures(pack, who, "wp", "combat") and due(pack, who)
    ]
    if wounded:
        resolution.say_to_gm("Shock is due for {who}, after any first aid.", who=wounded)


def _patients(context: ActionContext) -> list[Combatant]:
    if not context.in_own_game:
        raise Refused(f"{context.action.label} needs the wounds of {context.pack.title}")
    return context.targets or [context.actor]


def first_aid(context: ActionContext) -> None:
    resolution = context.resolution
    patient = context.target or context.actor
    fresh = due(context.pack, patient) if context.in_own_game else []
    first_roll = f"first aid, {fresh[0].title}" if fresh else "first aid"
    basic, dice = rolls.close(context, rolls.with_skill(context, first_roll, {}))
    if fresh:
        rolls.show_chances(context, basic, dice, rolls.to_reach(fresh[0].needs), goal="help")
    else:
        context.block(f"no wound of {patient.name} has shock to come")
    for wound in fresh:
        resolution.show_answer("", f"the {wound.title} needs", figure(wound.needs), is_usual=True)
    ready(context)

    helped = 0
    for wound in fresh:
        total = rolls.total_of(context, f"first aid, {wound.title}", dice)
        earned = _AID + int((total - wound.needs) // _MARGIN_FOR_MORE_AID)
        field = Field("aid", "int", label="bonus against shock", min=0)
        aid = resolution.rule(field, earned if total >= wound.needs else 0, of=wound.title)
        resolution.tally(patient, wound.aid_tally, aid or None)
        resolution.decide(f"{signed(aid)} against shock" if aid else "no help", wound.needs)
        helped += bool(aid)
        sums = f": {figure(total)} against {figure(wound.needs)}, for {signed(aid)} against shock"
        context.say(
            "{medic} {verb} {patient}'s {level} wound{sums}.",
            medic=context.actor,
            verb="tends" if aid else "cannot help",
            patient=patient,
            level=wound.level,
            sums=aside(party_only(context.actor, "{sums}", sums=sums)),
        )
    resolution.show_verdict("Tended" if helped else "Failure", bool(helped))


def shock(context: ActionContext) -> None:
    resolution, patients = context.resolution, _patients(context)
    wounded = [who for who in patients if due(context.pack, who)]
    if not wounded:
        raise Refused(f"no wound of {listed([who.name for who in patients])} has shock to come")
    risked = context.setting("dice")
    dice = {
        who.id: [_shock_dice(context, who, wound, risked) for wound in due(context.pack, who)]
        for who in wounded
    }
    ready(context)

    worsened = sum(_roll_for_wounds(context, who, dice[who.id]) for who in wounded)
    sums = f"{counted(worsened, 'wound')} worse" if worsened else ""
    resolution.show_verdict("Shock" if worsened else "Stable", not worsened, sums)


def _shock_dice(context: ActionContext, who: Combatant, wound: FreshWound, risked: int) -> Dice:
    stack = Stack(context, "roll", f"shock, {wound.title}", dice=True, of=who)
    key = f"{wound.level}{wound.number}"
    stack.stat("wp", who)
    stack.stat("combat", who)
    if aid := who.tallies.get(wound.aid_tally):
        stack.add(f"aid_{key}", "first aid", aid, by_the_gm=True)
    stack.extras()
    against = f"against {figure(wound.needs)}"
    return rolls.close_risking(stack, f"shock_{key}", risked, against)


def _roll_for_wounds(context: ActionContext, who: Combatant, dice: list[Dice]) -> int:
    """Returns how many of them have worsened."""
    resolution, pack = context.resolution, context.pack
    held, settled, worsened = list(pack.value(who, "wounds")), past_shock(pack, who), 0
    for wound, its_dice in zip(due(pack, who), dice, strict=True):
        total = resolution.roll("{who}'s shock, " + wound.title, its_dice, who=who, by=who).total
        withstood = resolution.outcome("withstood", total >= wound.needs, of=who.name)
        level = wound.level if withstood else wounds.shifted(pack, wound.level, 1)
        held[held.index(wound.level)] = level
        settled.append(level)
        resolution.decide("no worse" if withstood else f"becomes {level}", wound.needs)
        worsened += not withstood
        resolution.tally(who, wound.aid_tally, None)
        resolution.say(
            "Shock: {who}'s {wound} wound {fate}{sums}.",
            who=who,
            wound=wound.level,
            fate="gets no worse" if withstood else f"becomes {level}",
            sums=aside(
                party_only(who, " ({total} against {needs})", total=total, needs=wound.needs)
            ),
        )
    resolution.write(who, wounds=held, past_shock=settled)
    return worsened


def weeks_to_heal(pack: Pack, who: Combatant) -> int:
    """0 for the unhurt, and for the dead."""
    worst, levels = wounds.worst(pack, who), pack.tables["wounds"].names
    if worst is None or worst.name == wounds.FATAL:
        return 0
    return (levels.index(worst.name) + 1) * _WEEKS_FOR_A_LEVEL - who.tallies.get(_ODD_WEEK, 0)


def recuperate(context: ActionContext) -> None:
    patients, weeks = _patients(context), context.setting("weeks")
    ready(context)
    for who in patients:
        _rest(context, who, weeks)


def _rest(context: ActionContext, who: Combatant, weeks: int) -> None:
    resolution, pack = context.resolution, context.pack
    held = wounds.held_by(pack, who)
    if wounds.FATAL in held:
        resolution.say("{who} is past healing.", who=who)
        return
    levels, odd = divmod(who.tallies.get(_ODD_WEEK, 0) + weeks, _WEEKS_FOR_A_LEVEL)
    lessened = (wounds.shifted(pack, wound, -levels) for wound in held)
    left = [wound for wound in lessened if wound != wounds.NONE]
    resolution.tally(who, _ODD_WEEK, odd if odd and left else None)
    resolution.write(who, wounds=left or None, past_shock=left or None)
    resolution.say(
        "{who} rests for {time}. Wounds left: {left}.",
        who=who,
        time=counted(weeks, "week"),
        left=listed(left) or "none",
    )
    conditions.take_off(resolution, who, "unconscious")
