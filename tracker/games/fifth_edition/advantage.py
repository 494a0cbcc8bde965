"""Advantage and disadvantage, with where each comes from. Any of the one cancels the other."""

from tracker.engine.facade import ActionContext, BuilderLine, Combatant, Dice, parse

ADVANTAGE, DISADVANTAGE, NONE = "advantage", "disadvantage", "none"
_DICE = {ADVANTAGE: "2d20kh1", DISADVANTAGE: "2d20kl1", NONE: "d20"}
THE_BETTER_OF_TWO = parse(_DICE[ADVANTAGE])

Reason = tuple[str, str]  # Which of the two, and why.


def _given_by_the_gm(who: Combatant) -> list[Reason]:
    """A condition's own `edge=` counts on every roll."""
    return [(held.edge, held.name) for held in who.conditions if held.edge]


def _exhausted(context: ActionContext, who: Combatant, level: int) -> list[Reason]:
    is_so = context.home.level_of(who, "exhaustion") >= level
    return [(DISADVANTAGE, "exhaustion")] if is_so else []


def _from(context: ActionContext, who: Combatant, edge: str, *names: str) -> list[Reason]:
    return [(edge, name) for name in names if context.home.held(who, name)]


def on_an_attack(context: ActionContext, target: Combatant | None, near: bool) -> list[Reason]:
    rule, who = context.pack.condition, context.actor
    found: list[Reason] = [(x.edge or rule(x.name).edge, x.name) for x in who.conditions]
    for held in target.conditions if target else ():
        found.append((held.edge_against or rule(held.name).edge_against, f"{held.name} target"))
    if target and context.home.held(target, "prone"):
        found.append((ADVANTAGE if near else DISADVANTAGE, "prone target"))
    return [*(each for each in found if each[0]), *_exhausted(context, who, 3)]


def on_a_save(context: ActionContext, who: Combatant, score: str) -> list[Reason]:
    found = [*_given_by_the_gm(who), *_exhausted(context, who, 3)]
    if score == "dex":
        found += _from(context, who, DISADVANTAGE, "restrained")
        found += _from(context, who, ADVANTAGE, "dodging")
    return found


def on_a_check(context: ActionContext, who: Combatant) -> list[Reason]:
    troubles = _from(context, who, DISADVANTAGE, "frightened", "poisoned")
    return [*_given_by_the_gm(who), *troubles, *_exhausted(context, who, 1)]


def _net(reasons: list[Reason]) -> tuple[str, str]:
    edges, sources = {edge for edge, _ in reasons}, ", ".join(why for _, why in reasons)
    if len(edges) > 1:
        return NONE, f"{sources} cancel"
    return next(iter(edges), NONE), sources


def d20(context: ActionContext, reasons: list[Reason], of: Combatant | None = None) -> Dice:
    """With its line. The GM's own advantage is one more reason, and `none` puts them all aside."""
    has_key = "edge" in context.keys and (of is None or len(context.targets) < 2)
    picked = context.given("edge") if "edge" in context.keys else None
    if picked == NONE:
        reasons = []
    edge, source = _net([*reasons, (picked, "yours")] if picked and reasons else reasons)
    edge = edge if reasons else picked or NONE
    if has_key:
        line, _ = context.line_for("edge", edge, source)
        context.resolution.lines.append(line._replace(detail=edge, source=source))
    elif source:
        label = f"{of.name}'s edge" if of else "edge"
        context.resolution.lines.append(BuilderLine("", label, edge, source=source))
    return parse(_DICE[edge])
