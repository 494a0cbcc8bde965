"""What a combatant can do, and which of it is the usual thing."""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_letters
from typing import Literal, NamedTuple

from tracker.engine.game import reactions
from tracker.engine.game.bestiary import Article
from tracker.engine.game.ground import Ground
from tracker.engine.game.reactions import Reaction
from tracker.engine.game.score import Score
from tracker.engine.game.sheet_rules import SheetRules
from tracker.model.areas import Template
from tracker.model.encounter import Combatant, Encounter, Record
from tracker.model.picture import Ring
from tracker.packs.pack import Action
from tracker.text import Number

FUMBLE = "fumble"  # The action that has a key of its own, in every game.
MORE = "0"  # The key that comes before a letter.
_DIGITS = "123456789"

Aim = Literal["foe", "friend", "wounded", "anyone", "pointed at", "themselves", "nobody"]
Picks = Literal["all", "foes", "allies"]


class SheetAction(NamedTuple):
    """A weapon, a stat block's action or a spell: an action of the game with its keys filled in.

    With no `action` it is only text, such as a trait. They are made afresh for each look.
    """

    who: int  # The id of whoever would do it.
    article: Article
    action: str = ""
    values: Mapping[str, str] = {}
    aim: Aim = "nobody"
    section: str = ""
    counter: str = ""  # The one that it spends.
    brief: bool = False  # Its name is all that a sheet shows, beside the others of its section.
    key: str = ""
    asks: str = ""  # A key of its action, whose value is typed before all else.


class Coverage(NamedTuple):
    """How an action is aimed on the map, in its own game's unit."""

    template: Template | None = None  # Without one, the GM says what shape it has.
    range: Number = 0  # How far off its point may be. 0 is any distance.
    picks: Picks = "all"  # Among those who are within it.
    is_fixed: bool = False  # Its shape is its weapon's, and its own rules find who is caught.
    rings: tuple[Ring, ...] = ()


class Intent(NamedTuple):
    what: SheetAction
    doer: Combatant  # Not always the actor: a legendary action is another's.
    targets: list[Combatant]


def with_keys(listed: Sequence[SheetAction], taken: Collection[str] = ()) -> list[SheetAction]:
    """The first nine that are not brief get a digit, and the others `0` and a letter."""
    digits = iter(_DIGITS)
    letters = (MORE + letter for letter in ascii_letters if MORE + letter not in taken)

    def key_for(each: SheetAction) -> str:
        return ("" if each.brief else next(digits, "")) or next(letters, "")

    return [each._replace(key=key_for(each)) if each.action else each for each in listed]


class Choices:
    """The role of a game that offers actions. As it stands, a sheet offers its weapons.

    Its Game makes it. `intent.py` adds the targets.
    """

    def __init__(self, score: Score, sheets: SheetRules, ground: Ground) -> None:
        self.pack, self.score, self._sheets = score.pack, score, sheets
        self.ground = ground

    def on_sheet(self, encounter: Encounter, who: Combatant) -> list[SheetAction]:
        """All that can be done in its turn, each with its key. A lost weapon is only text,
        and no other takes its digit."""
        records = self.pack.value(who, self.pack.gear) or []
        weapons = [self._of_weapon(who, record) for record in records]
        keyed = with_keys([*weapons, *self.granted(who)])
        return [
            SheetAction(who.id, each.article) if who.has_lost(each.article.title) else each
            for each in keyed
        ]

    def common(self, who: Combatant) -> list[SheetAction]:
        """What anyone can do, and so no sheet lists. Each has the same key for everyone."""
        return []

    def granted(self, who: Combatant) -> list[SheetAction]:
        """What it can do for as long as one of its conditions lasts."""
        actions = filter(None, map(self.pack.actions.get, self.pack.granted_to(who)))
        return [
            self.plain(who, each)._replace(article=Article(each.label, each.summary))
            for each in actions
        ]

    def reactions(self, who: Combatant, named: Collection[str] = ()) -> list[Reaction]:
        """Also those that it cannot take now. `named` are any that the GM has said it takes."""
        return list(reactions.of_the_pack(self.score, who))

    def _of_weapon(self, who: Combatant, record: Record) -> SheetAction:
        gist = self.pack.sheet[self.pack.gear].gist(self._sheets.filled_in(self.pack.gear, record))
        article = Article(record["name"], gist)
        action = self.pack.actions.get(self.action_for_gear(who, record))
        if action is None:
            return SheetAction(who.id, article)
        return self.plain(who, action)._replace(
            article=article, values=self.keys_for(action, record)
        )

    def _gear_keys(self, action: Action) -> list[str]:
        return [
            key.name for key in action.keys.values() if key.field and key.field == self.pack.gear
        ]

    def keys_for(self, action: Action, record: Record) -> Mapping[str, str]:
        """Those that say that it is done with this weapon."""
        return dict.fromkeys(self._gear_keys(action)[:1], str(record["name"]))

    def plain(self, who: Combatant, action: Action, name: str = "") -> SheetAction:
        """With none of its keys filled in. A borrowed one has its `pack.action` as `name`."""
        aim = self.aim_of(who, action, {})
        return SheetAction(who.id, Article(action.label), name or action.name, aim=aim)

    def aim_of(self, who: Combatant, action: Action, values: Mapping[str, str]) -> Aim:
        """Whom it is for, with these keys."""
        if action.targets in ("none", "themselves"):
            return "nobody" if action.targets == "none" else "themselves"
        if not action.helps:
            return "foe"
        heals = action.rule is None or any(effect.heal for _, effect in action.rule.effects())
        return "wounded" if heals else "friend"

    def coverage_of(
        self, encounter: Encounter, who: Combatant, action: Action, values: Mapping[str, str]
    ) -> Coverage | None:
        """With these keys. None for what has no area."""
        picks: Picks = "allies" if action.helps else "all"
        return Coverage(action.area, picks=picks) if action.is_an_area else None

    def is_exposed(self, who: Combatant) -> bool:
        """Whether an area that lies over it can catch it. A fallen foe is let be."""
        return not (who.has("dead") or (self.score.down(who) and not who.in_party))

    def needs_care(self, who: Combatant) -> bool:
        """Whether first aid, or healing, would do it any good."""
        return self.score.health(who) not in (None, 1) and not (who.has("dead") or who.is_away)

    def for_several(self, what: SheetAction) -> SheetAction:
        """The same, as it is done against a marked group."""
        return what

    def why_no_action(self, who: Combatant) -> str:
        """What keeps one who is not down from attacking, as words to follow `is`. Or nothing."""
        return ""

    def by_name(self, who: Combatant) -> SheetAction | None:
        """An action for what no sheet lists, such as any spell. It `asks` for the name."""
        return None

    def usual(
        self, encounter: Encounter, actor: Combatant, targets: int, reacting: bool
    ) -> SheetAction | None:
        """What cannot wait, such as a grenade at its feet. Then, for several targets, an action
        that takes several; for one, what it last aimed at one, or else what its weapon is for."""
        actions = list(self.pack.actions.values())
        found = [each for each in actions if each.name != FUMBLE]
        found = [each for each in found if not self.pack.conditions_that_grant(each.name)]
        pressing = self.pressing_action(encounter, actor)
        if not pressing and targets < 2:
            pressing = self.action_in_reach(actor, self.ground.to_the_nearest_foe(encounter, actor))
        urgent = [each for each in found if each.name == pressing]
        for_several = [each for each in found if targets > 1 and self._suits_a_group(actor, each)]
        last = actor.last_stack.action if actor.last_stack else ""
        habit = [
            each for each in found if each.name == last and each.targets == "one" and each.reaction
        ]
        fitting = urgent or for_several or habit or found or actions
        held = self.in_hand(actor)
        suited = self.action_for_gear(actor, held[0]) if held else self.pack.default_action
        chosen = [each for each in fitting if each.name == suited] or fitting
        return self.plain(actor, chosen[0]) if chosen else None

    def _suits_a_group(self, actor: Combatant, action: Action) -> bool:
        """One that is done with a weapon needs the right one, unless the sheet lists none."""
        uses = [self.action_for_gear(actor, record) for record in self.in_hand(actor)]
        has_the_gear = action.name in uses or not (uses and self._gear_keys(action))
        return action.targets == "many" and not action.helps and has_the_gear

    def in_hand(self, who: Combatant) -> list[Record]:
        """Its weapons, less those that it has lost."""
        records = self.pack.value(who, self.pack.gear) or []
        return [record for record in records if not who.has_lost(record["name"])]

    def pressing_action(self, encounter: Encounter, actor: Combatant) -> str:
        """The name of an action that cannot wait, if there is one."""
        return ""

    def action_in_reach(self, actor: Combatant, distance: float) -> str:
        """The action that a foe so near on the map calls for, such as a blow. It beats habit."""
        return ""

    def action_for_gear(self, actor: Combatant, record: Record) -> str:
        """The name of the action that is done with this weapon, or the like."""
        own = record.get("action")  # A pack's weapons may have a column for it.
        return (
            own if isinstance(own, str) and own in self.pack.actions else self.pack.default_action
        )

    def those_who_would(
        self, encounter: Encounter, action: str, selected: Combatant
    ) -> list[Combatant]:
        """Who does an action whose targets are `themselves`, where nobody is marked."""
        return [selected]
