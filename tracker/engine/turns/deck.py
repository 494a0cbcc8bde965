"""Initiative by cards. A card's initiative is its rank, with its suit after the point."""

from collections.abc import Iterable

from tracker.dice import cards, rolling
from tracker.engine.effects import conditions
from tracker.engine.game.descriptions import card_of
from tracker.engine.run.events import Event, RoundEnded
from tracker.engine.run.narration import state
from tracker.engine.run.resolution import Resolution
from tracker.model.effects import Condition, Timer
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.pack import Pack
from tracker.text import Number, is_number, read_number


def initiative_of(card: int) -> Number:
    return card / 10


def read(pack: Pack, text: str) -> Number:
    """An initiative as it is typed."""
    is_card = pack.initiative.cards and not is_number(text)
    return initiative_of(cards.read(text)) if is_card else read_number(text)


def left_in(encounter: Encounter) -> list[int]:
    """A word that is no card, as in a save that was mended by hand, is passed over."""
    names, left = encounter.deck.split(), []
    for card in cards.DECK:
        if cards.name(card) in names:
            names.remove(cards.name(card))
            left.append(card)
    return left or list(cards.DECK)


def take_out(resolution: Resolution, card: int) -> None:
    """A card from a real deck may be out of the tracker's already."""
    left = [cards.name(each) for each in left_in(resolution.encounter)]
    if cards.name(card) in left:
        left.remove(cards.name(card))
    resolution.update(deck=" ".join(left))


def take_out_typed(resolution: Resolution, initiatives: Iterable[Number]) -> None:
    pack = resolution.game.pack
    typed = [card for each in initiatives if (card := card_of(pack, each))]
    for card in typed:
        take_out(resolution, card)
    for card in sorted({x for x in typed if typed.count(x) > 1} - set(cards.JOKERS)):
        resolution.hint(f"{cards.name(card)} was typed more than once.")


def draw(resolution: Resolution, who: Combatant, group: str = "") -> Number:
    """A deck that has run out is whole again, less the cards that have just been dealt."""
    deck = left_in(resolution.encounter)
    if not resolution.encounter.deck:
        dealt = {roll.shown for roll in resolution.rolls if roll.dice == cards.A_CARD}
        deck = [card for card in deck if card not in dealt] or deck
        resolution.update(deck=" ".join(map(cards.name, deck)))
    label, whose = (f"{group}'s card", None) if group else ("{who}'s card", who)
    card = int(
        resolution.roll(label, rolling.one_card(deck), who=whose, by=who, at_once=True).shown
    )
    take_out(resolution, card)
    return initiative_of(card)


def give_jokers_their_due(resolution: Resolution, dealt_to: list[Combatant]) -> None:
    """A joker that the GM has replaced with a real card gives nothing."""
    pack, this_round = resolution.game.pack, Timer(max(resolution.encounter.round, 1))
    name = pack.initiative.joker
    if not name:
        return
    for who in map(resolution.now, dealt_to):
        held = resolution.game.pack.held(who, name)
        if card_of(pack, who.initiative) in cards.JOKERS:
            conditions.afflict(resolution, who, Condition(name, this_round), if_held="replace")
            resolution.say("{who} has a joker.", state(name), who=who)
        elif held and held.ends == this_round:
            conditions.take_off(resolution, who, name)


def on_event(resolution: Resolution, event: Event) -> None:
    """The deck is shuffled after a round in which a joker has been dealt."""
    if not isinstance(event, RoundEnded):
        return
    if not set(cards.JOKERS) <= set(left_in(resolution.encounter)):
        resolution.update(deck="")
        resolution.say("The deck is shuffled.")
