"""A roll of a player's whose figures are on no sheet here: the player says the total."""

from tracker.engine.facade import Combatant, Number, Refused, Resolution, Thrower, read_number


def total(
    resolution: Resolution, who: Combatant, what: str, title: str, against: Number | None = None
) -> tuple[Number | None, bool]:
    """None where the dice are to be rolled instead. With whether anyone was asked.

    `what` is a word for its key, and `title` the name of its step.
    """
    if not who.in_party:
        return None, False
    key, label = f"total_{what}.{who.id}", f"{who.name}'s {title}"
    thrower = Thrower(who.id, title)  # With no chance: the sheet lacks the figures for one.
    question = label if against is None else f"{label} against {against}"
    text = resolution.players_total(key, question, thrower)
    if not text:
        return None, key in resolution.draft.values
    try:
        said = read_number(text.removeprefix("="))
    except Refused as why:
        raise Refused(f"{label}: {why}") from None
    resolution.steps.play(title, who)
    return resolution.take_told(key, label, said, text), True
