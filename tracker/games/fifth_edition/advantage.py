"""Advantage and disadvantage, with where each comes from. Any of the one cancels the other."""

from collections.abc import Collection, Iterator

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Condition,
    Dice,
    Game,
    Stack,
    parse,
)
from tracker.games.fifth_edition import creature_kinds, in_force, states
from tracker.games.fifth_edition.in_force import InForce
from tracker.games.fifth_edition.reading.clauses import Rule

ADVANTAGE, DISADVANTAGE, NONE = "advantage", "disadvantage", "none"
_DICE = {ADVANTAGE: "2d20kh1", DISADVANTAGE: "2d20kl1", NONE: "d20"}
THE_BETTER_OF_TWO, THE_WORSE_OF_TWO = parse(_DICE[ADVANTAGE]), parse(_DICE[DISADVANTAGE])

Reason = tuple[str, str]  # Which of the two, and why.


def _given_by_the_gm(who: Combatant) -> list[Reason]:
    """A condition's own `edge=` counts on every roll."""
    return [(held.edge, held.name) for held in who.conditions if held.edge]


def count_on_edges(stack: Stack, who: Combatant) -> None:
    """For a save or a check. One that lasts until it is used then ends."""
    for held in (each for each in who.conditions if each.edge):
        stack.step.count_on(who, held)


def _enfeebled(game: Game, who: Combatant, score: str) -> list[Reason]:
    return _from(game, who, DISADVANTAGE, states.ENFEEBLED) if score == "str" else []


def _exhausted(game: Game, who: Combatant, level: int) -> list[Reason]:
    is_so = game.pack.level_of(who, states.EXHAUSTION) >= level
    return [(DISADVANTAGE, states.EXHAUSTION)] if is_so else []


def _from(game: Game, who: Combatant, edge: str, *names: str) -> list[Reason]:
    return [(edge, name) for name in names if game.pack.held(who, name)]


def _counts(game: Game, held: Condition, bearer: Combatant, other: Combatant | None) -> bool:
    """In an attack between the two. Some conditions depend on who sees whom."""
    name = game.pack.condition_key(held.name)
    if name == "invisible":
        is_seen = other and states.sees(game, other, bearer)
        return states.is_invisible(game, bearer) and not is_seen
    if name == "frightened":
        return not states.ignores(game, bearer, name)
    if name == "blinded" and other:
        return not states.sees(game, bearer, other)
    if name == states.DODGING and other:
        return states.dodges(game, bearer) and states.sees(game, bearer, other)
    return states.sees(game, other, bearer) if name == "outlined" and other else True


def clauses_on_an_attack(context: ActionContext, nature: Collection[str]) -> Iterator[InForce]:
    """The attacker's, and then the target's."""
    game, who, target = context.fight_game, context.actor, context.target
    for each in in_force.of(context.pack, who, Rule.ATTACKS):
        is_in_time = not (each.clause.in_turn and context.is_out_of_turn)
        if is_in_time and set(each.clause.which) <= set(nature) and _is_among(game, each, target):
            yield each
    if target:
        for each in in_force.of(context.pack, target, Rule.ATTACKS_AT_IT):
            if _is_among(game, each, who):
                yield each


def _is_among(game: Game, each: InForce, other: Combatant | None) -> bool:
    """Whether the other party to an attack is one of whom the clause speaks."""
    if other is None or not each.clause.others:
        return not each.clause.others
    own_words = {
        "its source": other.id == each.held.source_id,
        "its source's allies": other.id != each.held.source_id and not other.allied(each.bearer),
        "those who go by sight": states.goes_by_sight(game, other, each.bearer),
    }
    return any(
        own_words[words] if words in own_words else creature_kinds.is_a(game, other, words)
        for words in each.clause.others
    )


def _by_sight(game: Game, who: Combatant, target: Combatant) -> Iterator[Reason]:
    """Being blinded or invisible has reasons of its own."""
    if states.is_concealed(who) or states.is_concealed(target):
        if not states.sees(game, who, target):
            yield DISADVANTAGE, "unseen target"
        if not states.sees(game, target, who):
            yield ADVANTAGE, "unseen attacker"


def against_its_kind(game: Game, target: Combatant, kinds: Collection[str]) -> list[Reason]:
    """For the actor's roll, where its ability is harder on these kinds of creature."""
    kind = creature_kinds.first_that_it_is(game, target, kinds)
    return [(ADVANTAGE, f"a target {kind}")] if kind else []


def on_an_attack(
    context: ActionContext, near: bool, nature: Collection[str], these: Collection[InForce]
) -> list[Reason]:
    """`these` are the clauses that bear on it."""
    target = context.target
    game, rule, who = context.fight_game, context.pack.condition, context.actor
    own = (held for held in who.conditions if _counts(game, held, who, target))
    found: list[Reason] = [(x.edge or rule(x.name).edge, x.name) for x in own]
    if target:
        for held in (each for each in target.conditions if _counts(game, each, target, who)):
            found.append((held.edge_against or rule(held.name).edge_against, f"{held.name} target"))
        if states.is_prone(game, target):
            found.append((ADVANTAGE if near else DISADVANTAGE, "prone target"))
        found += _by_sight(game, who, target)
    found += in_force.edges(each for each in these if each.clause.rule is Rule.ATTACKS)
    found += in_force.edges((x for x in these if x.clause.rule is Rule.ATTACKS_AT_IT), " target")
    found += _enfeebled(game, who, "str" if "str" in nature else "")
    return [*(each for each in found if each[0]), *_exhausted(game, who, 3)]


def on_a_shot(context: ActionContext, within_reach: list[Combatant]) -> list[Reason]:
    """A foe beside the shooter spoils it, if that foe sees it and can act."""
    game, who = context.fight_game, context.actor
    foes = (other for other in within_reach if not other.allied(who))
    hindering = (foe for foe in foes if states.can_act(game, foe) and states.sees(game, foe, who))
    return [(DISADVANTAGE, "a foe within 5 ft")] if any(hindering) else []


def on_a_save(game: Game, who: Combatant, score: str) -> list[Reason]:
    found = [*_given_by_the_gm(who), *_exhausted(game, who, 3), *_enfeebled(game, who, score)]
    if score == "dex":
        found += _from(game, who, DISADVANTAGE, "restrained")
        found += [(ADVANTAGE, states.DODGING)] if states.dodges(game, who) else []
    return found


def clauses_on_a_save(
    game: Game, who: Combatant, score: str, against: Collection[str]
) -> Iterator[InForce]:
    for each in in_force.of(game.pack, who, Rule.SAVES):
        clause = each.clause
        is_for_it = (score or "death") in clause.which or not clause.which
        is_against_it = not clause.others or not set(clause.others).isdisjoint(against)
        is_off_guard = clause.if_alert and (
            states.first_of(game, who, "blinded", "deafened") or states.incapacity_of(game, who)
        )
        if is_for_it and is_against_it and not is_off_guard:
            yield each


def clauses_on_a_check(game: Game, who: Combatant, score: str, skill: str) -> list[InForce]:
    these = in_force.of(game.pack, who, Rule.CHECKS)
    return [x for x in these if not x.clause.which or {score, skill}.intersection(x.clause.which)]


def on_a_check(game: Game, who: Combatant, score: str, skill: str) -> list[Reason]:
    troubles = _from(game, who, DISADVANTAGE, "frightened", "poisoned")
    troubles = [each for each in troubles if not states.ignores(game, who, each[1])]
    troubles += _enfeebled(game, who, score)
    troubles += in_force.edges(clauses_on_a_check(game, who, score, skill))
    return [*_given_by_the_gm(who), *troubles, *_exhausted(game, who, 1)]


def _net(reasons: list[Reason]) -> tuple[str, str]:
    edges = {edge for edge, _ in reasons}
    sources = ", ".join(dict.fromkeys(why for _, why in reasons))
    if len(edges) > 1:
        return NONE, f"{sources} cancel"
    return next(iter(edges), NONE), sources


def dice_for(reasons: list[Reason]) -> Dice:
    return parse(_DICE[_net(reasons)[0]])


def d20(
    context: ActionContext,
    reasons: list[Reason],
    of: Combatant | None = None,
    is_the_actions_own: bool = True,
) -> Dice:
    """With its line. The GM's own advantage is one more reason, and `none` puts them all aside.

    That is for the action's own roll, and not for a save that follows a hit.
    """
    takes_key = is_the_actions_own and "edge" in context.keys
    has_key = takes_key and (of is None or len(context.targets) < 2)
    picked = context.given("edge") if takes_key else None
    if picked == NONE:
        reasons = []
    edge, source = _net([*reasons, (picked, "yours")] if picked and reasons else reasons)
    edge = edge if reasons else picked or NONE
    if has_key:
        line, _ = context.line_for("edge", edge, source)
        context.resolution.show(
            line._replace(detail=edge, source=source, explains=bool(source) or edge != NONE)
        )
    elif source:
        context.resolution.show(BuilderLine("", "edge", edge, source=source, explains=True))
    return parse(_DICE[edge])
